//! Arrays that a statement writes with no spaces, and that are therefore words.

use crate::alphabet;
use crate::kinds::spelling;
use crate::outline::refuse;
use crate::syntax::{Assertion, Cell, Clause, Field, Keyword, LayoutLine, Link, Term};
use bouton_format::{Comparator, FormatError};

/// `c_1c_2...c_n` is a word `c` of `n` letters, and a set of what each can be is its alphabet.
/// Gives the words whose letters the statement does not count from 1.
pub(crate) fn spell_out_words(
    layout: &mut [LayoutLine],
    assertions: &mut Vec<Assertion>,
) -> Result<Vec<String>, FormatError> {
    let mut shifted = Vec::new();
    for cell in layout.iter_mut().flat_map(|line| &mut line.cells) {
        let Cell::Field(Field { name, extents, is_glued: true, .. }) = cell else { continue };
        let Some(extent) = extents.pop() else { continue };
        let mut has_an_alphabet = false;
        for assertion in assertions.iter_mut() {
            let Clause::Rule(keyword, names) = &mut assertion.clause else { continue };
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
            return refuse(
                &name.span,
                "with no spaces this is a word, which needs its letters",
                fix,
            );
        }
        let length = extent.last.plus(1 - extent.first);
        shifted.extend((extent.first != 1).then(|| name.text.clone()));
        let link =
            Link::new(Term::Bars(Box::new(Term::Name(name.clone()))), Comparator::Equal, length);
        assertions.push(Assertion::new(Clause::Compare(vec![vec![link]]), &name.span));
    }
    Ok(shifted)
}

fn as_an_alphabet(members: &[Term]) -> Option<String> {
    let letters = members.iter().map(|it| spelling(it).filter(|letter| letter.len() == 1));
    Some(alphabet::spell(letters.collect::<Option<String>>()?.as_bytes()))
}
