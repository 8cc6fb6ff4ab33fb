//! Cuts a list into up to three phases, in each of which its values follow other patterns.

use super::choices::Choices;

pub(super) const MAX_PHASES: usize = 3;

/// Where a phase may start, in a list of so many rows. They ascend.
const STARTS: [fn(usize) -> usize; 5] =
    [|_| 1, |rows| rows / 10, |rows| rows / 2, |rows| rows * 2 / 3, |rows| rows - 1];

/// The default is a single phase, which runs forward.
#[derive(Clone, Default)]
pub(super) struct Phases {
    /// For each phase but the first, its index in `STARTS`.
    starts: Vec<usize>,
    is_reversed: [bool; MAX_PHASES],
}

/// Where a row stands within its phase.
#[derive(Clone, Copy)]
pub(super) struct InPhase {
    pub(super) phase: usize,
    pub(super) position: usize,
    pub(super) rows: usize,
}

impl Phases {
    pub(super) fn random(choices: &mut Choices) -> Self {
        let borders = 0..choices.pick(&[0, 0, 1, 1, 2]);
        let mut starts = Vec::from_iter(borders.map(|_| choices.pick(&[0, 1, 2, 2, 2, 3, 4, 4])));
        starts.sort_unstable();
        Self { starts, is_reversed: std::array::from_fn(|_| choices.one_in(3)) }
    }

    pub(super) fn count(&self) -> usize {
        self.starts.len() + 1
    }

    pub(super) fn locate(&self, position: usize, rows: usize) -> InPhase {
        let (mut phase, mut start, mut end) = (0, 0, rows);
        for border in self.starts.iter().map(|&index| STARTS[index](rows)) {
            if border > position {
                end = end.min(border);
            } else {
                (phase, start) = (phase + 1, start.max(border));
            }
        }
        let position = if self.is_reversed[phase] { end - 1 - position } else { position - start };
        InPhase { phase, position, rows: end - start }
    }
}
