//! Which names are not integers. The layout needs to know that before the constraints are read.

use super::name::Name;
use super::syntax::{Cell, Clause, Field, Keyword, LayoutLine, Link, Span, Statement, Term};
use super::warnings::warning;
use crate::harness::format::{Comparator, FormatError, Operator};
use std::collections::HashMap;

/// More would not fit in 64 bits beside a whole part.
const MAX_DECIMALS: u32 = 18;

#[derive(Clone, PartialEq)]
pub(super) enum Declared {
    Word(Vec<u8>),
    Choice(Vec<String>),
    Real(u32),
}

#[derive(Default)]
pub(super) struct Kinds(HashMap<String, Declared>);

impl Kinds {
    pub(super) fn of(&self, name: &Name) -> Option<&Declared> {
        self.0.get(&name.general().text).or(self.0.get(name.stem()))
    }

    pub(super) fn read(
        statements: &mut [Statement],
        warnings: &mut Vec<FormatError>,
    ) -> Result<Self, FormatError> {
        let mut kinds = Self::default();
        for Statement { clause, span, .. } in statements {
            let Clause::Rule(keyword, names) = clause else { continue };
            let declared = match keyword {
                Keyword::Alphabet(written) => {
                    *written = without_brackets(written).to_owned();
                    warnings.extend(stray_sign(written, span));
                    let fix = "list printable ASCII letters, with ranges such as \"a-z0-9\"";
                    Declared::Word(
                        alphabet(written.as_bytes())
                            .map_err(|cause| FormatError::new(span.clone(), cause, fix))?,
                    )
                }
                Keyword::Set(members)
                    if members.iter().any(|it| matches!(it, Term::Quoted(..))) =>
                {
                    Declared::Choice(words(members, span)?)
                }
                Keyword::Real(decimals @ 1..=MAX_DECIMALS) => Declared::Real(*decimals),
                Keyword::Real(_) => {
                    let cause = format!("a real number has from 1 to {MAX_DECIMALS} decimals");
                    return Err(FormatError::new(
                        span.clone(),
                        cause,
                        "an integer needs no such line",
                    ));
                }
                _ => continue,
            };
            names.iter().try_for_each(|name| kinds.declare(name, &declared, span))?;
        }
        Ok(kinds)
    }

    /// A second alphabet or set, as from `--where`, narrows the first.
    fn declare(
        &mut self,
        name: &Name,
        declared: &Declared,
        span: &Span,
    ) -> Result<(), FormatError> {
        let is_possible =
            match (self.0.entry(name.general().text).or_insert(declared.clone()), declared) {
                (Declared::Word(known), Declared::Word(letters)) => keep_common(known, letters),
                (Declared::Choice(known), Declared::Choice(words)) => keep_common(known, words),
                (known, declared) => known == declared,
            };
        let cause = format!("`{}` is left with nothing that it can be", name.text);
        let fix = "list its letters, such as \"a-z0-9\", or its words or its decimals, in one line";
        if is_possible { Ok(()) } else { Err(FormatError::new(span.clone(), cause, fix)) }
    }
}

fn keep_common<T: PartialEq>(known: &mut Vec<T>, others: &[T]) -> bool {
    known.retain(|it| others.contains(it));
    !known.is_empty()
}

fn spelling(member: &Term) -> Option<String> {
    match member {
        Term::Quoted(word, _) => Some(word.clone()),
        _ => member.integer().map(|number| number.to_string()),
    }
}

pub(super) fn is_a_word(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_graphic())
}

fn words(members: &[Term], span: &Span) -> Result<Vec<String>, FormatError> {
    let mut words = Vec::new();
    for member in members {
        let word = spelling(member).filter(|word| is_a_word(word)).ok_or_else(|| {
            let cause = "a word cannot be empty, or hold a space or a letter that is not ASCII";
            FormatError::new(span.clone(), cause, "list words as in `c in {\"LEFT\", \"RIGHT\"}`")
        })?;
        words.extend((!words.contains(&word)).then_some(word));
    }
    Ok(words)
}

/// `"[a-z]"` is written as in a regular expression. `"[]"` and `"([{}])"` are brackets.
fn without_brackets(written: &str) -> &str {
    let inner = written.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let is_a_class = |inner: &&str| {
        inner.contains(char::is_alphanumeric) && !inner.contains(['[', ']', '(', ')'])
    };
    inner.filter(is_a_class).unwrap_or(written)
}

/// A sign that is read as a letter, but stands where it would separate letters or make a range.
fn stray_sign(written: &str, span: &Span) -> Option<FormatError> {
    let bytes = written.as_bytes();
    let separates = |three: &&[u8]| {
        b",;/|~".contains(&three[1])
            && three[0].is_ascii_alphanumeric()
            && three[2].is_ascii_alphanumeric()
    };
    let is_a_list = bytes.len() > 2 && bytes.iter().skip(1).step_by(2).all(|&it| it == b',');
    let is_a_class = matches!(bytes, [b'[', inner @ .., b']'] | [b'[', inner @ .., b']', b'+' | b'*']
        if inner.iter().any(|it| !b"()[]{}<>".contains(it)));
    let sign = match bytes.windows(3).find(separates) {
        Some(three) => char::from(three[1]),
        None if written.contains("..") => '.',
        None if is_a_list => ',',
        None if is_a_class => '[',
        None => return None,
    };
    let fix = format!(
        "write only the letters, as in \"01\" or \"a-z\"; if `{sign}` is one of them, write it once, at the end"
    );
    Some(warning(span, format!("`{sign}` is read as a letter of this alphabet"), fix))
}

fn alphabet(mut written: &[u8]) -> Result<Vec<u8>, &'static str> {
    let mut letters = Vec::new();
    while let [first, rest @ ..] = written {
        let (range, rest) = match rest {
            [b'-', last, rest @ ..] => (*first..=*last, rest),
            _ => (*first..=*first, rest),
        };
        if range.is_empty() {
            return Err("a range of letters runs backwards");
        }
        for letter in range {
            if !letter.is_ascii_graphic() {
                return Err("a word cannot hold a space, or a letter that is not ASCII");
            } else if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        written = rest;
    }
    Ok(letters)
}

/// `c_1c_2...c_n` is a word `c` of `n` letters, and a set of what each can be is its alphabet.
/// Gives the words whose letters the statement does not count from 1.
pub(super) fn spell_out_words(
    layout: &mut [LayoutLine],
    statements: &mut Vec<Statement>,
) -> Result<Vec<String>, FormatError> {
    let mut shifted = Vec::new();
    for cell in layout.iter_mut().flat_map(|line| &mut line.cells) {
        let Cell::Field(Field { name, extents, is_glued: true, .. }) = cell else { continue };
        let Some(extent) = extents.pop() else { continue };
        let mut has_an_alphabet = false;
        for statement in statements.iter_mut() {
            let Clause::Rule(keyword, names) = &mut statement.clause else { continue };
            if names.iter().any(|it| it.stem() == name.stem()) {
                if let Keyword::Set(members) = keyword
                    && let Some(letters) = as_an_alphabet(members)
                {
                    *keyword = Keyword::Alphabet(letters);
                }
                has_an_alphabet |= matches!(keyword, Keyword::Alphabet(_));
            }
        }
        if !has_an_alphabet {
            let fix = format!(
                "add a line such as `{} in \"a-z\"`, or put spaces between the values of an array",
                name.text
            );
            return Err(FormatError::new(
                name.span.clone(),
                "with no spaces this is a word, which needs its letters",
                fix,
            ));
        }
        let length = match extent.last.without_offset() {
            (Some(base), offset) if offset.checked_add(1) == Some(extent.first) => base.clone(),
            _ if extent.first == 1 => extent.last,
            _ => Term::binary(Operator::Add, extent.last, Term::Number(1 - extent.first)),
        };
        shifted.extend((extent.first != 1).then(|| name.text.clone()));
        let link =
            Link::new(Term::Bars(Box::new(Term::Name(name.clone()))), Comparator::Equal, length);
        statements.push(Statement::new(Clause::Compare(vec![vec![link]]), &name.span));
    }
    Ok(shifted)
}

fn as_an_alphabet(members: &[Term]) -> Option<String> {
    let letters = members.iter().map(|it| spelling(it).filter(|letter| letter.len() == 1));
    let mut letters = letters.collect::<Option<Vec<String>>>()?;
    // Only at an end is it not a range.
    letters.sort_by_key(|letter| letter == "-");
    Some(letters.concat())
}
