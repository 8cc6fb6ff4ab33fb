//! The edges of trees and graphs, which drawing one number at a time would seldom shape.

use super::choices::Choices;
use bouton_format::{Domains, GraphKind, Interval, Value, VarId};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy)]
enum Tree {
    Random,
    Path,
    Star,
    Binary,
    /// A path with short branches.
    Deep,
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

/// The two ends of `count` edges of a graph that is of all these kinds. They start with a tree, so a
/// graph with enough edges is connected, unless it need not be and is chosen to be scattered.
pub(super) fn edges(
    domains: &Domains,
    [first, second]: [VarId; 2],
    count: usize,
    kinds: &[GraphKind],
    choices: &mut Choices,
) -> [Vec<Value>; 2] {
    let nodes = domains.hull(&[first, second]);
    let total = usize::try_from(nodes.count()).unwrap_or(usize::MAX);
    let mut edges = ascending_edges(total, count, kinds, choices);
    let is_directed = kinds.contains(&GraphKind::Acyclic);
    // A program may take the labels of a DAG to be in order.
    if choices.one_in(2) || is_directed && !choices.one_in(4) {
        relabel(&mut edges, total, choices);
        shuffle(&mut edges, choices);
    }
    let can_exceed = |[high, low]: [VarId; 2]| {
        let (above, lowest) = (Interval::at_least(nodes.min + 1), Interval::point(nodes.min));
        domains.may_take(&[(high, above), (low, lowest)])
    };
    let larger_first = match [[first, second], [second, first]].map(can_exceed) {
        [true, true] if is_directed => None,
        [true, true] => choices.pick(&[Some(false), Some(false), None, Some(true)]),
        [first_can, _] => Some(first_can),
    };
    let oriented = |[u, v]: [usize; 2]| {
        if larger_first.is_some_and(|larger| larger != (u > v)) { [v, u] } else { [u, v] }
    };
    [0, 1].map(|end| edges.iter().map(|&edge| nodes.min + oriented(edge)[end] as Value).collect())
}

/// Each leads to a later node, if it is no loop, so they have no directed cycle.
fn ascending_edges(
    total: usize,
    count: usize,
    kinds: &[GraphKind],
    choices: &mut Choices,
) -> Vec<[usize; 2]> {
    use Tree::{Binary, Broom, Deep, Fork, Path, Random, Star};
    let tree = choices.pick(&[Random, Random, Path, Path, Star, Binary, Deep, Fork, Broom]);
    let spans = kinds.iter().any(|kind| matches!(kind, GraphKind::Tree | GraphKind::Connected));
    let children = (1..total).take(if spans || !choices.one_in(3) { count } else { 0 });
    let mut edges =
        Vec::from_iter(children.map(|child| [parent(tree, child, total, choices), child]));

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
    let extra =
        choices.pick(&[Extra::Random, Extra::Random, Extra::Cycle, Extra::Clique, Extra::Near]);
    let is_dense = is_simple && count >= total.saturating_mul(total) / 4;
    let mut all_pairs = (1..total).flat_map(|v| (0..v).map(move |u| [u, v]));
    let mut shaped: Box<dyn Iterator<Item = [usize; 2]>> = match extra {
        Extra::Clique => Box::new(all_pairs),
        Extra::Near => Box::new((1..total).flat_map(|gap| (gap..total).map(move |v| [v - gap, v]))),
        _ if is_dense => {
            let mut all = Vec::from_iter(&mut all_pairs);
            shuffle(&mut all, choices);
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
    shuffle(&mut labels, choices);
    edges.iter_mut().for_each(|edge| *edge = edge.map(|node| labels.get(node).map_or(0, |&it| it)));
}

fn shuffle<T>(items: &mut [T], choices: &mut Choices) {
    for last in (1..items.len()).rev() {
        items.swap(last, choices.below(last + 1));
    }
}
