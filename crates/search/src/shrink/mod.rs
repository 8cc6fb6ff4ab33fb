//! Makes a failing input smaller, knowing only its format and whether an input still fails.

mod graphs;
mod lists;
mod shrinker;
mod values;

#[cfg(test)]
mod tests;

pub(crate) use lists::halve_cases;
pub use shrinker::Shrinking;
pub(crate) use shrinker::{Passes, Shrinker, Step, Stop, TestScope, Tested, shrink};
pub use values::smaller_values;

impl Passes<'_> {
    /// The place among the general steps at which the lists are short, and the values are not yet.
    pub(crate) const AFTER_THE_LISTS: usize = 3;

    /// The passes that suit any format.
    pub(crate) fn general() -> Self {
        Self {
            opening: vec![&lists::drop_cases],
            steps: vec![
                &values::flatten,
                &graphs::contract_edges,
                &lists::drop_rows,
                &values::flatten_spans,
                &values::change_lines,
                &values::lower_all,
                &values::even_out_pairs,
                &values::lower_each,
                &values::lower_pairs,
                &lists::drop_cases,
            ],
            when_stalled: vec![&values::swap_neighbours, &values::search_each],
            may_batch: true,
        }
    }
}
