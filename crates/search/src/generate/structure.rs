//! What the variables of a format stand for, as far as its constraints show.

use bouton_format::{
    Comparison, Distinct, Domains, Format, GraphKind, Interval, ListId, MAX_VALUES, Order, Rule,
    Value, VarId,
};

/// The list along which a variable's values run. For a line of a `one of`, that is the list of all
/// the lines.
pub(super) fn running_list(format: &Format, variable: VarId) -> ListId {
    let list = format.variables[variable].list;
    if format.lists[list].is_alternative() { format.lists[list].parent } else { list }
}

pub(super) fn order_of(format: &Format, variable: VarId) -> Option<&Order> {
    format.constraints.iter().find_map(|constraint| match &constraint.rule {
        Rule::Order(order) if order.variable == variable => Some(order),
        _ => None,
    })
}

pub(super) fn is_distinct(format: &Format, variable: VarId) -> bool {
    let mut rules = format.constraints.iter().map(|constraint| &constraint.rule);
    rules.any(|rule| matches!(rule, Rule::Distinct(Distinct(ids)) if ids[..] == [variable]))
}

/// The other variables of the comparisons that a variable is in.
fn compared_with(format: &Format, variable: VarId) -> impl Iterator<Item = VarId> {
    format
        .comparisons()
        .map(Comparison::variables)
        .filter(move |ids| ids.contains(&variable))
        .flatten()
        .filter(move |&id| id != variable)
}

/// As `l` is in `l <= r`, and `p` in `p_i < i`.
pub(super) fn is_tied_to_its_row(format: &Format, variable: VarId) -> bool {
    let list = running_list(format, variable);
    compared_with(format, variable).any(|other| running_list(format, other) == list)
}

/// The outer value that says how many things a variable can name, as `n` does in `1 <= u <= n`.
pub(super) fn extent_of(format: &Format, variable: VarId) -> Option<VarId> {
    compared_with(format, variable).find(|&id| {
        let other = &format.variables[id];
        !format.is_within(other.list, running_list(format, variable))
            && other.is_integer()
            && other.range.max <= MAX_VALUES as Value
            && other.range.max.abs_diff(format.variables[variable].range.max) <= 1
    })
}

/// Rows that are the edges of a graph.
pub(super) struct EdgeList {
    pub(super) list: ListId,
    pub(super) ends: [VarId; 2],
    /// What the constraints say that the graph is.
    pub(super) kinds: Vec<GraphKind>,
}

impl EdgeList {
    /// Which end is `distinct`, as the child is in a rooted tree.
    pub(super) fn child_end(&self, format: &Format) -> Option<usize> {
        self.ends.iter().position(|&end| is_distinct(format, end))
    }

    /// If the constraints decide it, whether the first end is the larger.
    pub(super) fn is_larger_first(&self, domains: &Domains) -> Option<bool> {
        let nodes = domains.hull(&self.ends);
        let (above, lowest) = (Interval::at_least(nodes.min + 1), Interval::point(nodes.min));
        let can_exceed = |high: usize| {
            domains.may_take(&[(self.ends[high], above), (self.ends[1 - high], lowest)])
        };
        match [0, 1].map(can_exceed) {
            [true, true] => None,
            [first_can, _] => Some(first_can),
        }
    }

    /// Those that a constraint calls a graph.
    pub(super) fn declared(format: &Format) -> Vec<Self> {
        let mut all = Vec::<Self>::new();
        for constraint in &format.constraints {
            let Rule::Edges(edges) = &constraint.rule else { continue };
            match all.iter_mut().find(|it| it.ends.iter().any(|end| edges.ends.contains(end))) {
                Some(known) if known.ends.iter().all(|end| edges.ends.contains(end)) => {
                    known.kinds.push(edges.kind);
                }
                Some(_) => {}
                None => all.push(Self {
                    list: constraint.list,
                    ends: edges.ends,
                    kinds: vec![edges.kind],
                }),
            }
        }
        all
    }

    /// Those too whose rows merely name two of `n` things, as a graph with loops is written.
    pub(super) fn likely(format: &Format) -> Vec<Self> {
        let mut all = Self::declared(format);
        for (list, own) in format.lists.iter().enumerate() {
            let mut pairs = own.variables.windows(2).map(|pair| Self {
                list,
                ends: [pair[0], pair[1]],
                kinds: Vec::new(),
            });
            if !own.is_alternative() && !all.iter().any(|known| known.list == list) {
                all.extend(pairs.find(|graph| may_be_ends(format, graph)));
            }
        }
        all
    }
}

fn may_be_ends(format: &Format, graph: &EdgeList) -> bool {
    let ([u, v], domains) = (graph.ends, Domains::new(format));
    let [first, second] = graph.ends.map(|id| &format.variables[id]);
    let lowest = Interval::point(first.range.min);
    // That is `l <= r`.
    let is_a_range = || {
        graph.is_larger_first(&domains).is_some() && domains.may_take(&[(u, lowest), (v, lowest)])
    };
    [first, second].iter().all(|end| end.is_integer() && !end.is_size)
        && first.range.max.abs_diff(second.range.max) <= 1
        && extent_of(format, u).or_else(|| extent_of(format, v)).is_some()
        && !is_a_range()
}
