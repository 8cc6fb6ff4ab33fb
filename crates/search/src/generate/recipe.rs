//! What kind of input to make.

use super::attacks::Attack;
use super::pattern::Pattern;
use bouton_format::{MAX_VALUES, Value, VarId};

/// These are beyond any bound, so the nearest allowed value is the bound itself.
pub(crate) const GREATEST: Value = 1 << 65;
pub(super) const LEAST: Value = -GREATEST;
/// Above this length, an input is costly.
pub(super) const LONG: usize = 1100;

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    /// A length that is not pinned is one of this many least values.
    pub(super) length: usize,
    /// How far from 0 the other values may go.
    pub(super) ceiling: Value,
    pub(super) style: Style,
    /// Where two apply, the later wins.
    pub(super) pins: Vec<Pin>,
    /// How many values the input may have beyond the fewest possible.
    pub(super) room: usize,
    /// It fills the variables that suit it, and the style is for the others.
    pub(super) attack: Option<&'static Attack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Any of the others, chosen anew for each input.
    Any,
    /// Each variable has a pattern of its own.
    Mixed,
    /// The same, with plainer patterns, which may change part way through a list.
    Phased,
    All(Pattern),
    /// One of the shapes that the problem brings.
    Own(usize),
}

/// A value that a variable is to have, as nearly as the constraints allow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pin {
    pub(super) variable: VarId,
    pub(super) value: Value,
    /// Without one, it is for every row.
    pub(super) spot: Option<Spot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    First,
    Early,
    Middle,
    Last,
}

impl Spot {
    pub(super) const ALL: [Self; 4] = [Self::Last, Self::First, Self::Early, Self::Middle];

    pub(super) fn position(self, rows: usize) -> usize {
        match self {
            Self::First => 0,
            Self::Early => rows / 10,
            Self::Middle => rows / 2,
            Self::Last => rows - 1,
        }
    }
}

impl Recipe {
    pub(crate) fn new(length: usize, ceiling: Value, style: Style) -> Self {
        Self { length, ceiling, style, pins: Vec::new(), room: MAX_VALUES, attack: None }
    }

    pub(crate) fn pin(mut self, variables: impl IntoIterator<Item = VarId>, value: Value) -> Self {
        self.pins.extend(variables.into_iter().map(|variable| Pin { variable, value, spot: None }));
        self
    }

    pub(super) fn pin_one(mut self, variable: VarId, value: Value, spot: Spot) -> Self {
        self.pins.push(Pin { variable, value, spot: Some(spot) });
        self
    }

    pub(crate) fn within(self, room: usize) -> Self {
        Self { room, ..self }
    }

    pub(super) fn pinned(&self, variable: Option<VarId>) -> Option<Value> {
        self.pins.iter().rfind(|pin| Some(pin.variable) == variable).map(|pin| pin.value)
    }
}
