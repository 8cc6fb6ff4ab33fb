//! Makes an edited input valid again, changing as little as it can.

use crate::build::build;
use crate::input::Input;
use crate::interval::Value;
use crate::model::{Format, MAX_VALUES};
use crate::proposer::{Place, Proposer};
use crate::validate::is_valid;
use crate::variable::{ListId, ROOT};
use std::ops::Range;

/// Takes a position in a list, the list's old length and its new one. Gives the old position whose
/// row is to stand there.
pub(crate) type RowMap<'a> = &'a dyn Fn(usize, usize, usize) -> usize;

/// The valid input that is most like an edited one. Lists are cut or padded to their counts.
pub fn repair(format: &Format, edited: Input) -> Option<Input> {
    if is_valid(format, &edited) {
        Some(edited)
    } else {
        resize(format, &edited, MAX_VALUES, &|position, _, _| position)
    }
}

/// As `repair`, but a list whose count was edited gets its rows through `row_map`. `extra` is as
/// for `build`.
pub fn resize(format: &Format, edited: &Input, extra: usize, row_map: RowMap) -> Option<Input> {
    build(format, &mut Likeness { format, model: edited, row_map }, extra)
}

/// Proposes the values of a model.
pub struct Likeness<'a> {
    pub format: &'a Format,
    pub model: &'a Input,
    pub row_map: RowMap<'a>,
}

impl Likeness<'_> {
    /// The rows of the model that stand for the instance of `list` around this place.
    pub fn rows(&self, list: ListId, place: &Place) -> Option<Range<usize>> {
        Some(self.model.rows(list, self.row(self.format.lists[list].parent, place)?))
    }

    fn row(&self, list: ListId, place: &Place) -> Option<usize> {
        if list == ROOT {
            return Some(0);
        }
        let mut rows = self.rows(list, place)?;
        let (position, old, new) = (place.positions[list], rows.len(), place.lengths[list]);
        rows.nth(if old == new || old == 0 { position } else { (self.row_map)(position, old, new) })
    }
}

impl Proposer for Likeness<'_> {
    fn value(&mut self, place: &Place) -> Value {
        let row = self.row(self.format.variables[place.variable].list, place);
        row.map_or(0, |row| self.model.columns[place.variable][row])
    }
}
