//! The pass that takes nodes out of a graph.

use super::lists::{labels, merge_ends};
use super::shrinker::{Shrinker, Step};
use bouton_format::{
    Edges, Expr, Format, GraphKind, Input, ListId, Rule, Value, VarId, remove_rows,
};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// Merges the ends of some edges. That keeps a graph connected, which dropping them would not.
pub(super) fn contract_edges(shrinker: &mut Shrinker) -> Step {
    let format = shrinker.format;
    let mut graphs = Vec::from_iter(format.constraints.iter().filter_map(|it| match &it.rule {
        Rule::Edges(edges) => Graph::of(format, edges),
        _ => None,
    }));
    graphs.dedup_by_key(|graph| graph.list);
    for graph in graphs {
        // Most failures come down to one case, and so to one graph.
        let edges = |input: &Input| input.instances(graph.list).last().map_or(0, |rows| rows.len());
        shrinker.each_span(edges, |shrinker, span| {
            shrinker.edit(|input| graph.contract(input, span))
        })?;
    }
    Ok(())
}

/// One whose nodes and edges are each counted by a value of the row around it.
struct Graph<'a> {
    format: &'a Format,
    list: ListId,
    ends: [VarId; 2],
    first_node: Value,
    nodes: VarId,
    edges: VarId,
}

impl<'a> Graph<'a> {
    fn of(format: &'a Format, rule: &Edges) -> Option<Self> {
        let (list, [first, last]) =
            (format.variables[rule.ends[0]].list, rule.node_bounds(format)?);
        let (Expr::Constant(first_node), &[nodes], &Expr::Variable(edges)) =
            (first, &last.variables()[..], &format.lists[list].count)
        else {
            return None;
        };
        let is_around = |id: VarId| format.variables[id].list == format.lists[list].parent;
        (rule.kind != GraphKind::Tree && nodes != edges && is_around(nodes) && is_around(edges))
            .then_some(Self { format, list, ends: rule.ends, first_node, nodes, edges })
    }

    fn contract(&self, input: &mut Input, span: Range<usize>) {
        let (format, parent) = (self.format, self.format.lists[self.list].parent);
        let outer = input.row_count(parent) - 1;
        let rows_of =
            |input: &Input, list| input.rows_under(format, parent, outer..outer + 1, list);
        let edge = |input: &Input, row: usize| self.ends.map(|end| input.columns[end][row]);

        let contracted = rows_of(input, self.list).skip(span.start).take(span.len());
        let mut merged = merge_ends(input, self.ends, contracted);
        let mut gone = Vec::from_iter(merged.followers());
        gone.sort_unstable();
        for id in labels(format, self.nodes).into_iter().filter(|&id| id != self.nodes) {
            let rows = rows_of(input, format.variables[id].list);
            for label in &mut input.columns[id][rows] {
                let leader = merged.leader(*label);
                *label = leader - gone.partition_point(|&node| node < leader) as Value;
            }
        }
        input.columns[self.nodes][outer] -= gone.len() as Value;

        let mut seen = FxHashSet::default();
        let is_spare = |&row: &usize| matches!(edge(input, row), [u, v] if u == v || !seen.insert([u.min(v), u.max(v)]));
        let spare = FxHashSet::from_iter(rows_of(input, self.list).filter(is_spare));
        input.columns[self.edges][outer] -= spare.len() as Value;
        remove_rows(format, input, self.list, &|row| spare.contains(&row));
        for &list in &format.lists[parent].children {
            if format.lists[list].count == Expr::Variable(self.nodes) {
                let rows = rows_of(input, list);
                let node = |row: usize| self.first_node + (row - rows.start) as Value;
                remove_rows(format, input, list, &|row| {
                    rows.contains(&row) && gone.binary_search(&node(row)).is_ok()
                });
            }
        }
    }
}
