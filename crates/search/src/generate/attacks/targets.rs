//! Finds the variables of a format that an attack can fill.

use crate::generate::structure::{
    EdgeList, extent_of, is_distinct, is_tied_to_its_row, order_of, running_list,
};
use bouton_format::{Domains, Format, GraphKind, Interval, Kind, ListId, Value, VarId};

/// With fewer values than this in a list, even a quadratic program is quick.
const LEAST_LENGTH: Value = 1024;

pub(super) fn most_rows(format: &Format, list: ListId) -> Value {
    Domains::new(format).rows(list).max
}

/// Whether the variable is a long list of numbers that are free to be any of so many. Those that name
/// nodes or positions are no keys, unless they are a permutation.
pub(super) fn holds_keys(format: &Format, id: VarId, least_values: Value) -> bool {
    let (variable, list) = (&format.variables[id], running_list(format, id));
    variable.is_integer()
        && variable.members.is_empty()
        && variable.range.count() >= least_values
        && most_rows(format, list) >= LEAST_LENGTH
        && order_of(format, id).is_none()
        && (is_distinct(format, id)
            || extent_of(format, id).is_none() && !is_tied_to_its_row(format, id))
        && !EdgeList::declared(format).iter().any(|graph| graph.ends.contains(&id))
}

pub(super) fn is_a_long_word(format: &Format, id: VarId) -> bool {
    let variable = &format.variables[id];
    matches!(&variable.kind, Kind::Letter { alphabet } if alphabet.len() > 1)
        && most_rows(format, variable.list) >= LEAST_LENGTH
}

/// If the variable is a cell of a grid with walls, its values for an open cell and for a wall.
pub(super) fn floor_and_wall(format: &Format, id: VarId) -> Option<[Value; 2]> {
    let variable = &format.variables[id];
    let rows = format.lists[variable.list].parent;
    let signs = match &variable.kind {
        Kind::Letter { alphabet } => {
            let any_of = |signs: &[u8]| {
                signs.iter().find_map(|sign| alphabet.iter().position(|it| it == sign))
            };
            // A word of any letters or digits is no maze.
            [any_of(b".0")?, any_of(b"#*Xx1").filter(|_| alphabet.len() < 10)?]
                .map(|it| it as Value)
        }
        _ if variable.range == Interval::new(0, 1) => [0, 1],
        _ => return None,
    };
    let is_wide = |list| most_rows(format, list) >= LEAST_LENGTH.isqrt();
    (is_wide(rows) && is_wide(variable.list) && format.has_case_sizes()).then_some(signs)
}

/// The first large graph that is a tree, or else that is free to have cycles.
pub(super) fn graph_of(format: &Format, is_a_tree: bool) -> Option<EdgeList> {
    EdgeList::likely(format).into_iter().find(|graph| {
        graph.kinds.contains(&GraphKind::Tree) == is_a_tree
            && most_rows(format, graph.list) >= LEAST_LENGTH
            && format.variables[graph.ends[0]].range.count() > 2 * LEAST_LENGTH.isqrt()
    })
}

pub(super) fn weight_of(format: &Format, graph: &EdgeList) -> Option<VarId> {
    let is_weight = |id: &VarId| !graph.ends.contains(id) && format.variables[*id].range.max > 100;
    format.numbers().filter(|&id| format.variables[id].list == graph.list).find(is_weight)
}
