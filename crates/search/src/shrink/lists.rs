//! The passes that make lists shorter.

use super::shrinker::{Shrinker, Step};
use bouton_format::{
    Comparator, Components, Edges, Expr, Format, GraphKind, Input, ListId, Rule, Value, VarId,
    keep_cases, remove_rows,
};
use std::ops::Range;

/// The most lists of one kind that are shortened in a round. Beyond that, `flatten` does it at once.
const MAX_LISTS: usize = 32;
/// Fewer cases than this are dropped one by one, even where each run is costly.
const FEW_CASES: usize = 32;

/// Most failing inputs are batches in which one case, or one pair of cases, matters.
pub(crate) fn drop_cases(shrinker: &mut Shrinker) -> Step {
    let format = shrinker.format;
    shrinker.each_span(
        |input| input.cases(format),
        |shrinker, span| {
            Ok(span.len() < shrinker.best().cases(format)
                && shrinker.edit(|input| {
                    *input = keep_cases(format, input, |case| !span.contains(&case))
                })?)
        },
    )
}

/// For a passed limit, this finds a case that is to blame alone. Finer steps through many cases would
/// only bring the run to the edge of the limit, where chance decides.
pub(crate) fn halve_cases(shrinker: &mut Shrinker) -> Step {
    let format = shrinker.format;
    while let cases @ FEW_CASES.. = shrinker.best().cases(format) {
        let mut keep_half = |is_first: bool| {
            shrinker.edit(|input| {
                *input = keep_cases(format, input, |case| (case < cases / 2) == is_first)
            })
        };
        if !keep_half(true)? && !keep_half(false)? {
            return Ok(());
        }
    }
    drop_cases(shrinker)
}

/// Drops the same positions from every list that one variable counts, and lowers the variable.
/// So a matrix loses a column, and parallel arrays stay in step.
pub(super) fn drop_rows(shrinker: &mut Shrinker) -> Step {
    let format = shrinker.format;
    for size in format.sizes() {
        let (min, labels) = (format.variables[size].range.min, labels(format, size));
        let column = &shrinker.best().columns[size];
        let rows: Vec<usize> =
            (0..column.len()).rev().filter(|&row| column[row] > min).take(MAX_LISTS).collect();
        for row in rows {
            let length = |input: &Input| {
                input.columns[size].get(row).map_or(0, |&length| length.max(0) as usize)
            };
            shrinker.each_span(length, |shrinker, span| {
                let cut = Cut { format, size, row, span };
                if ((length(shrinker.best()) - cut.span.len()) as Value) < min {
                    return Ok(false);
                }
                if !labels.is_empty() {
                    for renumber in [Cut::rank_labels, Cut::shift_labels] {
                        let renumbered = |input: &mut Input| {
                            cut.apply(input);
                            renumber(&cut, input, &labels);
                        };
                        if shrinker.edit(renumbered)? {
                            return Ok(true);
                        }
                    }
                }
                shrinker.edit(|input| cut.apply(input))
            })?;
        }
    }
    Ok(())
}

/// The numbers that may name a position in a list of this size, as nodes and indices do.
pub(super) fn labels(format: &Format, size: VarId) -> Vec<VarId> {
    let is_tied = |id| format.comparisons().any(|it| it.variables().contains(&id));
    let is_label = |&id: &VarId| {
        let (label, size) = (&format.variables[id], &format.variables[size]);
        label.range.max <= size.range.max && format.is_within(label.list, size.list) && is_tied(id)
    };
    format.numbers().filter(is_label).collect()
}

/// The nodes that the edges in these rows join, each set led by its least.
pub(super) fn merge_ends(
    input: &Input,
    ends: [VarId; 2],
    rows: impl Iterator<Item = usize>,
) -> Components {
    let mut merged = Components::default();
    for row in rows {
        let [u, v] = ends.map(|end| merged.leader(input.columns[end][row]));
        merged.join([u.max(v), u.min(v)]);
    }
    merged
}

/// The positions `span`, of all that `size` counts in one of its rows.
struct Cut<'a> {
    format: &'a Format,
    size: VarId,
    row: usize,
    span: Range<usize>,
}

impl Cut<'_> {
    fn rows(&self, input: &Input, list: ListId) -> Range<usize> {
        input.rows_under(
            self.format,
            self.format.variables[self.size].list,
            self.row..self.row + 1,
            list,
        )
    }

    /// The size, and those within its row that must equal it, as `|s|` in `|s| = m`.
    fn sizes(&self) -> Vec<VarId> {
        let format = self.format;
        let equations = format.comparisons().filter(|it| it.comparator == Comparator::Equal);
        let equals = equations.filter_map(|equation| match (&equation.left, &equation.right) {
            (&Expr::Variable(a), &Expr::Variable(b)) if a == self.size => Some(b),
            (&Expr::Variable(a), &Expr::Variable(b)) if b == self.size => Some(a),
            _ => None,
        });
        let inner = equals.filter(|&id| {
            format.variables[id].is_size
                && format.is_within(format.variables[id].list, format.variables[self.size].list)
        });
        inner.chain([self.size]).collect()
    }

    fn apply(&self, input: &mut Input) {
        let (format, sizes) = (self.format, self.sizes());
        for &size in &sizes {
            let rows = self.rows(input, format.variables[size].list);
            input.columns[size][rows]
                .iter_mut()
                .for_each(|length| *length -= self.span.len() as Value);
        }
        for list in (0..format.lists.len()).filter(|&list| {
            format.lists[list].count.variables().iter().any(|id| sizes.contains(id))
        }) {
            let mut goes = vec![false; input.row_count(list)];
            for parent_row in self.rows(input, format.lists[list].parent) {
                let rows = input.rows(list, parent_row);
                // A list of `n - 1` has no row for the first position, as a root has no parent.
                let lag = usize::from(
                    matches!(format.lists[list].count, Expr::Binary(..)) && self.span.start > 0,
                );
                rows.clone()
                    .skip(self.span.start - lag)
                    .take(self.span.len())
                    .for_each(|row| goes[row] = true);
                self.contract_edges(input, list, rows, &goes);
            }
            remove_rows(format, input, list, &|row| goes[row]);
        }
    }

    /// Merges the ends of each edge that goes, so that what is left is still a tree.
    fn contract_edges(&self, input: &mut Input, list: ListId, rows: Range<usize>, goes: &[bool]) {
        for constraint in
            self.format.constraints.iter().filter(|constraint| constraint.list == list)
        {
            let Rule::Edges(Edges { ends, kind: GraphKind::Tree }) = constraint.rule else {
                continue;
            };
            let mut merged = merge_ends(input, ends, rows.clone().filter(|&row| goes[row]));
            for end in ends {
                input.columns[end][rows.clone()]
                    .iter_mut()
                    .for_each(|node| *node = merged.leader(*node));
            }
        }
    }

    fn relabel(&self, input: &mut Input, labels: &[VarId], new_label: impl Fn(Value) -> Value) {
        for &id in labels {
            let rows = self.rows(input, self.format.variables[id].list);
            input.columns[id][rows].iter_mut().for_each(|label| *label = new_label(*label));
        }
    }

    /// Closes the gaps that the dropped values leave in a permutation, or among a tree's nodes.
    fn rank_labels(&self, input: &mut Input, labels: &[VarId]) {
        let used = labels
            .iter()
            .flat_map(|&id| &input.columns[id][self.rows(input, self.format.variables[id].list)]);
        let mut used: Vec<Value> = used.copied().collect();
        used.sort_unstable();
        used.dedup();
        let first = labels.iter().map(|&id| self.format.variables[id].range.min).min().unwrap_or(1);
        self.relabel(input, labels, |label| {
            first + used.partition_point(|&other| other < label) as Value
        });
    }

    /// Makes each index follow the element that it named.
    fn shift_labels(&self, input: &mut Input, labels: &[VarId]) {
        let (start, length) = (self.span.start as Value, self.span.len() as Value);
        self.relabel(
            input,
            labels,
            |label| if label > start { start.max(label - length) } else { label },
        );
    }
}
