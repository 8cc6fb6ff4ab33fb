//! Graphs that are slow to search from their first node. The last node is among the farthest, so
//! that a search which stops there saves nothing.

use crate::generate::choices::Choices;
use bouton_format::{Interval, Value};
use rustc_hash::FxHashSet;

/// How many nodes a random shortcut may skip. Of those tried, this was slowest for most kinds of SPFA.
const REACH: usize = 30;

/// Its two ends, and its weight.
pub(super) type Edge = ([usize; 2], Value);

/// What a graph may have. There are enough edges to join all the nodes.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) nodes: usize,
    pub(super) edges: usize,
    pub(super) heaviest: Value,
}

impl Room {
    fn edges_beyond_a_tree(self) -> usize {
        self.edges + 1 - self.nodes
    }

    /// How many nodes get a second edge, whose weight is up to twice that number.
    fn detours(self) -> usize {
        (self.heaviest / 2).min(self.edges_beyond_a_tree().min(self.nodes / 2) as Value) as usize
    }

    /// Joins each later node to `hub`.
    fn leaves(self, hub: usize) -> impl Iterator<Item = Edge> {
        (hub + 1..self.nodes).map(move |leaf| ([hub, leaf], self.heaviest))
    }
}

/// The farther a node is from the start, the shorter is the whole way through it to the hub.
pub(super) fn stale_entries(room: Room, _: &mut Choices) -> Vec<Edge> {
    let hub = room.detours() + 1;
    let way = |node: usize| [([0, node], node as Value), ([node, hub], 2 * (hub - node) as Value)];
    (1..hub).flat_map(way).chain(room.leaves(hub)).collect()
}

/// A shortcut is twice as long as the chain that it skips. The chain ends in a hub.
pub(super) fn misleading_shortcuts(room: Room, _: &mut Choices) -> Vec<Edge> {
    let hub = room.detours();
    let chain = (1..=hub).map(|node| ([node - 1, node], 1));
    let shortcuts = (2..=hub).map(|node| ([0, node], 2 * node as Value));
    chain.chain(shortcuts).chain(room.leaves(hub)).collect()
}

/// Random weights also defeat the usual tricks with the order of SPFA's queue.
pub(super) fn random_shortcuts(room: Room, choices: &mut Choices) -> Vec<Edge> {
    let each = room.edges_beyond_a_tree() / room.nodes.max(1);
    let mut skips = Vec::from_iter(2..2 + REACH.max(each));
    let mut edges = Vec::from_iter((1..room.nodes).map(|node| ([node - 1, node], 1)));
    for from in 0..room.nodes {
        choices.shuffle(&mut skips);
        for to in skips[..each].iter().map(|skip| from + skip).filter(|&to| to < room.nodes) {
            edges.push(([from, to], choices.uniform(Interval::new(1, room.heaviest))));
        }
    }
    edges
}

pub(super) fn lollipop(room: Room, _: &mut Choices) -> Vec<Edge> {
    let path = (1..room.nodes).map(|node| [node - 1, node]);
    let clique = (2..room.nodes).flat_map(|v| (0..v - 1).map(move |u| [u, v]));
    path.chain(clique).take(room.edges).map(|ends| (ends, room.heaviest)).collect()
}

/// Spends the other edges where they change no distance: among the last nodes, at the greatest weight.
pub(super) fn filled(mut edges: Vec<Edge>, room: Room) -> Vec<Edge> {
    let used = FxHashSet::from_iter(edges.iter().map(|&(ends, _)| ends));
    let pairs = (0..room.nodes).rev().flat_map(|u| (u + 1..room.nodes).map(move |v| [u, v]));
    let spare = pairs.filter(|ends| !used.contains(ends)).map(|ends| (ends, room.heaviest));
    edges.extend(spare.take(room.edges.saturating_sub(edges.len())));
    edges.resize(room.edges, ([0, 1], room.heaviest));
    edges
}
