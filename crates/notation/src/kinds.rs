//! Which names are not integers. The layout needs to know that before the constraints are read.

use crate::alphabet::{self, Ranges};
use crate::name::{Name, Span};
use crate::outline::refuse;
use crate::syntax::{Assertion, Clause, Keyword, Term};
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

    /// Notes what the assertion declares, and leaves an alphabet in it plainly spelled.
    pub(crate) fn read(&mut self, assertion: &mut Assertion) -> Result<(), FormatError> {
        let Assertion { clause: Clause::Rule(keyword, names), span, .. } = assertion else {
            return Ok(());
        };
        let declared = match keyword {
            Keyword::Alphabet(written) => {
                let fix = "list printable ASCII letters, with ranges such as \"a-z0-9\", and a plain `-` last";
                let mut letters = alphabet::letters(written, Ranges::Any)
                    .or_else(|cause| refuse(span, cause, fix))?;
                *written = alphabet::spell(&letters);
                // Small and short words are made of the first few letters, so a space comes second.
                if let Some(space @ 2..) = letters.iter().position(|&it| it == b' ') {
                    letters[1..=space].rotate_right(1);
                }
                Declared::Word(letters)
            }
            Keyword::Set(members) if members.iter().any(|it| matches!(it, Term::Quoted(..))) => {
                Declared::Choice(words(members, span)?)
            }
            Keyword::Real(decimals @ 1..=MAX_DECIMALS) => Declared::Real(*decimals),
            Keyword::Real(_) => {
                let cause = format!("a real number has from 1 to {MAX_DECIMALS} decimals");
                return refuse(span, cause, "an integer needs no such line");
            }
            _ => return Ok(()),
        };
        names.iter().try_for_each(|name| self.declare(name, &declared, span))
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
                (Declared::Word(known), Declared::Word(letters)) => {
                    keep_common(known, letters) && known != b" "
                }
                (Declared::Choice(known), Declared::Choice(words)) => keep_common(known, words),
                (known, declared) => known == declared,
            };
        let cause = format!("`{}` is left with nothing that it can be", name.text);
        let fix = "list its letters, such as \"a-z0-9\", or its words or its decimals, in one line";
        if is_possible { Ok(()) } else { refuse(span, cause, fix) }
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
        let word = spelling(member).filter(|it| it.split(' ').all(is_a_word)).ok_or_else(|| {
            let cause =
                "a member is one or more words of ASCII letters, with single spaces between";
            FormatError::new(span.clone(), cause, "list words as in `c in {\"LEFT\", \"RIGHT\"}`")
        })?;
        words.extend((!words.contains(&word)).then_some(word));
    }
    Ok(words)
}
