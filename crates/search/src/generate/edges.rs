//! The edges of trees and graphs, which drawing one number at a time would seldom shape.

use super::choices::Choices;
use super::structure::EdgeList;
use bouton_format::{Domains, Format, GraphKind, Value};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy)]
enum Tree {
    Random,
    Path,
    Star,
    Binary,
    /// A path with short branches.
    Deep,
    /// A path with a leaf at each node.
    Caterpillar,
    /// A path with one long branch.
    Fork,
    /// A path that ends in a star.
    Broom,
}

/// Where the edges beyond a tree go.
#[derive(Clone, Copy)]
enum Extra {
    Random,
    /// The first from the first node to the last, which makes a cycle of a path.
    Cycle,
    /// Between all of the first few nodes.
    Clique,
    /// Between nodes with near numbers, which keeps a path long.
    Near,
}

/// How the nodes are numbered, or the edges listed, beside the order in which they were made.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrangement {
    Forward,
    Backward,
    Shuffled,
}

/// All that is chosen for a graph before its size is known.
#[derive(Clone, Copy)]
pub(super) struct GraphShape {
    /// The edges start with this, so a graph with enough of them is connected.
    tree: Option<Tree>,
    extra: Extra,
    labels: Arrangement,
    rows: Arrangement,
    /// Where either is allowed. Without it, the end that was made later comes last.
    is_larger_first: Option<bool>,
    /// The end that must be the child.
    child_end: Option<usize>,
}

impl GraphShape {
    pub(super) fn random(format: &Format, graph: &EdgeList, choices: &mut Choices) -> Self {
        use Arrangement::{Backward, Forward, Shuffled};
        use Tree::{Binary, Broom, Caterpillar, Deep, Fork, Path, Random, Star};
        let trees = [Random, Random, Path, Path, Star, Binary, Deep, Caterpillar, Fork, Broom];
        let extras = [Extra::Random, Extra::Random, Extra::Cycle, Extra::Clique, Extra::Near];
        let (kinds, child_end) = (&graph.kinds, graph.child_end(format));
        let spans = kinds.iter().any(|kind| matches!(kind, GraphKind::Tree | GraphKind::Connected));
        let is_directed = kinds.contains(&GraphKind::Acyclic);
        let [labels, rows] = match choices.below(8) {
            // A program may take the labels of a DAG to be in order.
            _ if is_directed && !choices.one_in(3) => [Shuffled, Shuffled],
            0..3 => [Shuffled, Shuffled],
            3 => [Forward, Backward],
            4 => [Backward, choices.pick(&[Forward, Backward])],
            _ => [Forward, Forward],
        };
        let is_larger_first = choices.pick(&[Some(false), Some(false), None, Some(true)]);
        Self {
            tree: Some(choices.pick(&trees)).filter(|_| spans || !choices.one_in(3)),
            extra: choices.pick(&extras),
            labels,
            rows,
            is_larger_first: is_larger_first.filter(|_| !is_directed && child_end.is_none()),
            child_end,
        }
    }

    /// The two ends of `count` edges.
    pub(super) fn edges(
        self,
        graph: &EdgeList,
        domains: &Domains,
        count: usize,
        choices: &mut Choices,
    ) -> [Vec<Value>; 2] {
        let nodes = domains.hull(&graph.ends);
        let total = usize::try_from(nodes.count()).unwrap_or(usize::MAX);
        let mut edges = ascending_edges(self, total, count, &graph.kinds, choices);
        if self.child_end == Some(0) {
            edges.iter_mut().for_each(|edge| edge.reverse());
        }
        match self.labels {
            // Each child must stay above its parent.
            _ if self.child_end.is_some() && graph.is_larger_first(domains).is_some() => {}
            Arrangement::Forward => {}
            Arrangement::Backward => edges.iter_mut().flatten().for_each(|node| {
                *node = total.saturating_sub(*node + 1);
            }),
            Arrangement::Shuffled => relabel(&mut edges, total, choices),
        }
        match self.rows {
            Arrangement::Forward => {}
            Arrangement::Backward => edges.reverse(),
            Arrangement::Shuffled => choices.shuffle(&mut edges),
        }
        oriented_ends(&edges, graph, domains, self.is_larger_first)
    }
}

/// For each end, its value in each row. `is_larger_first` gives way to a constraint such as `u < v`.
pub(super) fn oriented_ends(
    edges: &[[usize; 2]],
    graph: &EdgeList,
    domains: &Domains,
    is_larger_first: Option<bool>,
) -> [Vec<Value>; 2] {
    let nodes = domains.hull(&graph.ends);
    let is_larger_first = graph.is_larger_first(domains).or(is_larger_first);
    let oriented = |[u, v]: [usize; 2]| {
        if is_larger_first.is_some_and(|larger| larger != (u > v)) { [v, u] } else { [u, v] }
    };
    [0, 1].map(|end| edges.iter().map(|&edge| nodes.min + oriented(edge)[end] as Value).collect())
}

/// Each leads to a later node, if it is no loop, so they have no directed cycle.
fn ascending_edges(
    GraphShape { tree, extra, .. }: GraphShape,
    total: usize,
    count: usize,
    kinds: &[GraphKind],
    choices: &mut Choices,
) -> Vec<[usize; 2]> {
    let branch = |child| Some([parent(tree?, child, total, choices), child]);
    let mut edges = Vec::from_iter((1..total).take(count).map_while(branch));

    let (branches, mut seen) = (edges.len(), FxHashSet::default());
    let (is_simple, may_loop) =
        (kinds.contains(&GraphKind::Simple), kinds == [GraphKind::Connected]);
    let mut add = |edges: &mut Vec<[usize; 2]>, [a, b]: [usize; 2]| {
        let edge @ [u, v] = [a.min(b), a.max(b)];
        let is_a_branch = || (1..=branches).contains(&v) && edges[v - 1] == edge;
        if (u != v || may_loop) && (!is_simple || !is_a_branch() && seen.insert(edge)) {
            edges.push(edge);
        }
    };
    let is_dense = is_simple && count >= total.saturating_mul(total) / 4;
    let mut all_pairs = (1..total).flat_map(|v| (0..v).map(move |u| [u, v]));
    let mut shaped: Box<dyn Iterator<Item = [usize; 2]>> = match extra {
        Extra::Clique => Box::new(all_pairs),
        Extra::Near => Box::new((1..total).flat_map(|gap| (gap..total).map(move |v| [v - gap, v]))),
        _ if is_dense => {
            let mut all = Vec::from_iter(&mut all_pairs);
            choices.shuffle(&mut all);
            Box::new(all.into_iter())
        }
        Extra::Cycle => Box::new([[0, total.saturating_sub(1)]].into_iter()),
        Extra::Random => Box::new([].into_iter()),
    };
    while edges.len() < count
        && let Some(edge) = shaped.next()
    {
        add(&mut edges, edge);
    }
    // A fuzzer's bytes may give one edge for ever, so what is still missing is left to `build`.
    let mut tries = 0..8 * count;
    while edges.len() < count && tries.next().is_some() {
        add(&mut edges, [choices.below(total), choices.below(total)]);
    }
    edges.resize(count, [0, 0]);
    edges
}

fn parent(tree: Tree, child: usize, total: usize, choices: &mut Choices) -> usize {
    match tree {
        Tree::Random => choices.below(child),
        Tree::Fork if child == total / 10 + 2 => child / 2 - 1,
        Tree::Path | Tree::Fork => child - 1,
        Tree::Star => 0,
        Tree::Binary => (child - 1) / 2,
        Tree::Deep => child - 1 - choices.below(child.min(3)),
        Tree::Caterpillar => (child - 1) / 2 * 2,
        Tree::Broom => (child - 1).min(total / 2),
    }
}

fn relabel(edges: &mut [[usize; 2]], total: usize, choices: &mut Choices) {
    // With far more nodes than edges, a table of labels would cost more than the graph.
    if total > 2 * edges.len() + 64 {
        let shift = choices.below(total);
        let turned = |node: usize| node.checked_sub(shift).unwrap_or_else(|| total - shift + node);
        return edges.iter_mut().for_each(|edge| *edge = edge.map(turned));
    }
    let mut labels: Vec<usize> = (0..total).collect();
    choices.shuffle(&mut labels);
    edges.iter_mut().for_each(|edge| *edge = edge.map(|node| labels.get(node).map_or(0, |&it| it)));
}
