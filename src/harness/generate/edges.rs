//! The edges of trees and graphs, which drawing one number at a time would seldom shape.

use super::choices::Choices;
use crate::harness::format::{Domains, Interval, Value, VarId};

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
}

/// The two ends of `count` edges. They start with a tree, so a graph with enough edges is connected,
/// unless it is chosen to be scattered.
pub(super) fn edges(
    domains: &Domains,
    [first, second]: [VarId; 2],
    count: usize,
    is_tree: bool,
    choices: &mut Choices,
) -> [Vec<Value>; 2] {
    let nodes = domains.hull(&[first, second]);
    let total = usize::try_from(nodes.count()).unwrap_or(usize::MAX);
    let tree = choices.pick(&[
        Tree::Random,
        Tree::Path,
        Tree::Star,
        Tree::Random,
        Tree::Binary,
        Tree::Deep,
        Tree::Fork,
    ]);
    let is_dense = !is_tree && count >= total.saturating_mul(total) / 4;
    let mut edges: Vec<[usize; 2]> = if is_dense {
        let mut all: Vec<_> = (0..total).flat_map(|v| (0..v).map(move |u| [u, v])).collect();
        shuffle(&mut all, choices);
        all
    } else if is_tree || !choices.one_in(3) {
        (1..total).take(count).map(|child| [parent(tree, child, total, choices), child]).collect()
    } else {
        Vec::new()
    };
    edges.resize_with(count, || [choices.below(total), choices.below(total)]);

    if total <= count + 1 && choices.one_in(2) {
        let mut labels: Vec<usize> = (0..total).collect();
        shuffle(&mut labels, choices);
        shuffle(&mut edges, choices);
        edges.iter_mut().for_each(|edge| *edge = edge.map(|node| labels[node]));
    }
    let can_exceed = |[high, low]: [VarId; 2]| {
        let (above, lowest) = (Interval::at_least(nodes.min + 1), Interval::point(nodes.min));
        domains.may_take(&[(high, above), (low, lowest)])
    };
    let larger_first = match [[first, second], [second, first]].map(can_exceed) {
        [true, true] => choices.pick(&[Some(false), Some(false), None, Some(true)]),
        [first_can, _] => Some(first_can),
    };
    let oriented = |[u, v]: [usize; 2]| {
        if larger_first.is_some_and(|larger| larger != (u > v)) { [v, u] } else { [u, v] }
    };
    [0, 1].map(|end| edges.iter().map(|&edge| nodes.min + oriented(edge)[end] as Value).collect())
}

fn parent(tree: Tree, child: usize, total: usize, choices: &mut Choices) -> usize {
    match tree {
        Tree::Random => choices.below(child),
        Tree::Fork if child == total / 10 + 2 => child / 2 - 1,
        Tree::Path | Tree::Fork => child - 1,
        Tree::Star => 0,
        Tree::Binary => (child - 1) / 2,
        Tree::Deep => child - 1 - choices.below(child.min(3)),
    }
}

fn shuffle<T>(items: &mut [T], choices: &mut Choices) {
    for last in (1..items.len()).rev() {
        items.swap(last, choices.below(last + 1));
    }
}
