//! The kinds of query, as in `1 l r x` and `2 l r`.

use crate::layout::{Field, Item, fields};
use crate::names::{Name, names_in};
use crate::sentence::{Role, Sentence};

const MAX_KINDS: usize = 12;

pub(crate) type Kinds = Vec<(String, Vec<Field>)>;

/// Those that the input section shows, or else those of the whole statement.
pub(crate) fn kinds(sentences: &[Sentence]) -> Kinds {
    let of_input = kinds_in(sentences.iter().filter(|it| it.role == Role::Input));
    let of_all = || kinds_in(sentences.iter().filter(|it| it.role != Role::Aside));
    of_input.or_else(of_all).unwrap_or_default()
}

/// A name that an earlier line of the layout has taken gets a 2 after it.
pub(crate) fn one_of(kinds: &Kinds, earlier: &[Item]) -> Item {
    let mut kinds = kinds.clone();
    for field in kinds.iter_mut().flat_map(|(_, fields)| fields) {
        field.name.extend(fields(earlier).iter().any(|it| it.name == field.name).then_some('2'));
    }
    Item::OneOf(kinds)
}

/// One kind alone is more likely a formula that happens to start with a digit.
fn kinds_in<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Option<Kinds> {
    let query = regex!(
        r"[$`](\d|[A-Z]+|[A-Z]?[a-z]{2,}|[-+?!*])(?:[$`] [$`]| )((?:[A-Za-z]{1,3}\d?(?:_\w|_\{[\w,]+\})? ?)+)[$`]"
    );
    let mut kinds = Kinds::new();
    for sentence in sentences {
        let bare = regex!(r"^[$`](\d|[a-z]{3,})()[$`] ?(?::|$)").captures_iter(&sentence.text);
        for found in query.captures_iter(&sentence.text).chain(bare) {
            // Any letter may number the queries, as in `x_q`.
            let names = names_in(&regex!(r"_[a-z]\b").replace_all(&found[2], "_i"));
            let field = |name: Name| Field {
                name: name.text,
                length: None,
                source: sentence.shown().into(),
            };
            if kinds.len() < MAX_KINDS && kinds.iter().all(|(tag, _)| *tag != found[1]) {
                kinds.push((found[1].to_owned(), names.into_iter().map(field).collect()));
            }
        }
    }
    (kinds.len() > 1).then_some(kinds)
}
