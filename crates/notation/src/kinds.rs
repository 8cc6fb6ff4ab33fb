//! Which names are not integers. The layout needs to know that before the constraints are read.

use crate::name::{Name, Span};
use crate::syntax::{Assertion, Clause, Keyword, Term};
use crate::warnings::stray_sign;
use bouton_format::FormatError;
use std::collections::HashMap;

/// More would not fit in 64 bits beside a whole part.
const MAX_DECIMALS: u32 = 18;

#[derive(Clone, PartialEq)]
pub(crate) enum Declared {
    Word(Vec<u8>),
    Choice(Vec<String>),
    Real(u32),
}

#[derive(Default)]
pub(crate) struct Kinds(HashMap<String, Declared>);

impl Kinds {
    pub(crate) fn of(&self, name: &Name) -> Option<&Declared> {
        self.0.get(&name.general().text).or(self.0.get(name.stem()))
    }

    pub(crate) fn read(
        assertions: &mut [Assertion],
        warnings: &mut Vec<FormatError>,
    ) -> Result<Self, FormatError> {
        let mut kinds = Self::default();
        for Assertion { clause, span, .. } in assertions {
            let Clause::Rule(keyword, names) = clause else { continue };
            let declared = match keyword {
                Keyword::Alphabet(written) => {
                    *written = without_brackets(written).to_owned();
                    warnings.extend(stray_sign(written, span));
                    let fix = "list printable ASCII letters, with ranges such as \"a-z0-9\", and a plain `-` last";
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

pub(crate) fn spelling(member: &Term) -> Option<String> {
    match member {
        Term::Quoted(word, _) => Some(word.clone()),
        _ => member.integer().map(|number| number.to_string()),
    }
}

pub(crate) fn is_a_word(word: &str) -> bool {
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
