//! Rows that are the edges of a graph, on all the nodes that the bounds allow.

use super::components::Components;
use super::distinct::first_repeat;
use super::meaning::{Breach, Meaning, NextRow, Progress, Rows};
use crate::constraint::{Constraint, Edges, GraphKind, Rule};
use crate::domains::{Conflict, Domains};
use crate::input::fingerprint;
use crate::{Comparator, Comparison, Expr, Format, Interval, ListId, Operator, Value, VarId};
use rustc_hash::{FxHashMap, FxHashSet};

/// How many edges are followed to see whether a new one closes a cycle. Validation follows all.
const EDGES_FOLLOWED: usize = 64;

fn undirected([u, v]: [Value; 2]) -> [Value; 2] {
    [u.min(v), u.max(v)]
}

impl Edges {
    fn spans(&self) -> bool {
        matches!(self.kind, GraphKind::Tree | GraphKind::Connected)
    }

    fn chosen(&self, domains: &Domains) -> Option<[Value; 2]> {
        Some([domains.of(self.ends[0]).only_value()?, domains.of(self.ends[1]).only_value()?])
    }

    /// The comparisons on each of its rows, and whether each speaks of an end.
    fn comparisons<'a>(&self, format: &'a Format) -> Vec<(&'a Comparison, bool)> {
        let list = format.variables[self.ends[0]].list;
        let of_the_rows = |constraint: &'a Constraint| match &constraint.rule {
            Rule::Each(each) if constraint.list == list => {
                Some((each, each.variables().iter().any(|id| self.ends.contains(id))))
            }
            _ => None,
        };
        format.constraints.iter().filter_map(of_the_rows).collect()
    }

    /// What the ends can be, once the values around the list are chosen. There may be no such value.
    fn nodes(&self, mut domains: Domains) -> Interval {
        let (format, list) = (domains.format, domains.format.variables[self.ends[0]].list);
        let comparisons = self.comparisons(format);
        // As often as there are links in the longest chain.
        for (each, has_an_end) in comparisons.iter().cycle().take(comparisons.len().pow(2)) {
            if domains.enforce(each, list).is_err() && *has_an_end {
                return Interval::new(1, 0);
            }
        }
        domains.hull(&self.ends)
    }

    fn nodes_of(&self, rows: &Rows) -> Value {
        let mut domains = Domains::new(rows.format);
        for list in rows.format.outwards(rows.constraint.within).map(|id| &rows.format.lists[id]) {
            for &variable in list.variables.iter().chain(&list.position) {
                domains.set(variable, rows.outer_value(variable));
            }
        }
        self.nodes(domains).count()
    }

    /// The first node and the last, if the ends are held by one plain bound on each side.
    pub fn node_bounds(&self, format: &Format) -> Option<[Expr; 2]> {
        let list = format.variables[self.ends[0]].list;
        let is_outer =
            |it: &Expr| it.variables().iter().all(|&id| format.variables[id].list != list);
        let is_an_end = |it: &Expr| matches!(it, Expr::Variable(id) if self.ends.contains(id));
        let (mut lows, mut highs) = (Vec::new(), Vec::new());
        for (Comparison { left, comparator, right }, has_an_end) in self.comparisons(format) {
            let (comparator, bound) = match (is_an_end(left), is_an_end(right)) {
                (left, right) if left && right || !has_an_end => continue,
                (true, false) if is_outer(right) => (*comparator, right.clone()),
                (false, true) if is_outer(left) => (comparator.flipped(), left.clone()),
                _ => return None,
            };
            match comparator {
                Comparator::AtMost => highs.push(bound),
                Comparator::Less => highs.push(bound.plus(-1)),
                Comparator::AtLeast => lows.push(bound),
                Comparator::Greater => lows.push(bound.plus(1)),
                Comparator::Equal | Comparator::Unequal => return None,
            }
        }
        let [u, v] = self.ends.map(|end| format.variables[end].stated);
        lows.extend(
            [u.min, v.min].into_iter().filter(|&it| it > Interval::ALL.min).map(Expr::Constant),
        );
        highs.extend(
            [u.max, v.max].into_iter().filter(|&it| it < Interval::ALL.max).map(Expr::Constant),
        );
        lows.dedup();
        highs.dedup();
        match (&lows[..], &highs[..]) {
            ([first], [last]) => Some([first.clone(), last.clone()]),
            _ => None,
        }
    }
}

/// Whether the edges can all be removed, each once no edge leads to its start.
fn is_acyclic(edges: impl Iterator<Item = [Value; 2]>) -> bool {
    let mut nodes = FxHashMap::<Value, (usize, Vec<Value>)>::default();
    for [from, to] in edges {
        nodes.entry(from).or_default().1.push(to);
        nodes.entry(to).or_default().0 += 1;
    }
    let mut free = Vec::from_iter(nodes.iter().filter(|(_, it)| it.0 == 0).map(|(&node, _)| node));
    while let Some((_, successors)) = free.pop().and_then(|node| nodes.remove(&node)) {
        for next in successors {
            let (incoming, _) = nodes.entry(next).or_default();
            *incoming -= 1;
            free.extend((*incoming == 0).then_some(next));
        }
    }
    nodes.is_empty()
}

impl Meaning for Edges {
    fn variables(&self) -> Vec<VarId> {
        self.ends.to_vec()
    }

    fn fault(&self, rows: &Rows) -> Option<Breach> {
        let edge = |row: usize| self.ends.map(|end| rows.input.columns[end][row]);
        match self.kind {
            GraphKind::Simple => {
                let a_loop = rows.range.clone().find(|&row| edge(row)[0] == edge(row)[1]);
                let a_repeat = first_repeat(rows.range.clone(), |row| undirected(edge(row)));
                a_loop.into_iter().chain(a_repeat).min().map(Breach::Row)
            }
            GraphKind::Tree | GraphKind::Connected => {
                let mut components = Components::default();
                let cycle =
                    rows.find(|row| !components.join(edge(row)) && self.kind == GraphKind::Tree);
                let is_whole = components.joins() as Value + 1 >= self.nodes_of(rows);
                cycle.or((!is_whole).then_some(Breach::Whole))
            }
            GraphKind::Acyclic if is_acyclic(rows.range.clone().map(edge)) => None,
            GraphKind::Acyclic => {
                let all = Vec::from_iter(rows.range.clone());
                let fine = all.partition_point(|&last| is_acyclic((all[0]..=last).map(edge)));
                Some(Breach::Row(all[fine]))
            }
        }
    }

    fn narrow_row(&self, domains: &mut Domains, list: ListId) -> Result<(), Conflict> {
        let [left, right] = self.ends.map(Expr::Variable);
        let no_loop = Comparison { left, comparator: Comparator::Unequal, right };
        if self.kind == GraphKind::Connected { Ok(()) } else { domains.enforce(&no_loop, list) }
    }

    fn narrow_around(&self, domains: &mut Domains, at: &Constraint) -> Result<(), Conflict> {
        let nodes = domains.hull(&self.ends).count();
        let most = match self.kind {
            GraphKind::Tree => nodes - 1,
            GraphKind::Simple => nodes.saturating_mul(nodes - 1) / 2,
            GraphKind::Connected | GraphKind::Acyclic => Value::MAX,
        };
        domains.limit_rows(at.list, at.within, Interval::at_most(most))
    }

    /// There are enough edges to join the nodes.
    fn implied(&self, format: &Format, at: &Constraint) -> Vec<Comparison> {
        let bounds = self.node_bounds(format).filter(|_| self.spans());
        Vec::from_iter(bounds.map(|[first, last]| {
            let needed = Expr::Binary(Operator::Subtract, Box::new([last, first]));
            Comparison::at_most(needed, format.lists[at.list].count.clone())
        }))
    }

    fn progress<'a>(&'a self, _: &Format, _: &Constraint) -> Option<Box<dyn Progress + 'a>> {
        Some(match self.kind {
            GraphKind::Simple => Box::new(Seen(self, FxHashSet::default())),
            GraphKind::Acyclic => Box::new(Successors(self, FxHashMap::default())),
            GraphKind::Tree | GraphKind::Connected => Box::new(Forest::new(self)),
        })
    }
}

struct Seen<'a>(&'a Edges, FxHashSet<u64>);

impl Progress for Seen<'_> {
    fn restart(&mut self) {
        self.1 = FxHashSet::default();
    }

    fn allows(&mut self, _: VarId, domains: &Domains) -> bool {
        let edge = self.0.chosen(domains).map(undirected);
        edge.is_none_or(|edge| edge[0] != edge[1] && !self.1.contains(&fingerprint(edge)))
    }

    fn record(&mut self, _: ListId, domains: &Domains) {
        self.1.extend(self.0.chosen(domains).map(undirected).map(fingerprint));
    }
}

struct Successors<'a>(&'a Edges, FxHashMap<Value, Vec<Value>>);

impl Progress for Successors<'_> {
    fn restart(&mut self) {
        self.1 = FxHashMap::default();
    }

    fn allows(&mut self, _: VarId, domains: &Domains) -> bool {
        let Some([from, to]) = self.0.chosen(domains) else { return true };
        let (mut reached, mut done, mut budget) = (vec![to], 0, 0..EDGES_FOLLOWED);
        while done < reached.len() && !budget.is_empty() {
            for (next, _) in self.1.get(&reached[done]).into_iter().flatten().zip(&mut budget) {
                if !reached.contains(next) {
                    reached.push(*next);
                }
            }
            done += 1;
        }
        !reached.contains(&from)
    }

    fn record(&mut self, _: ListId, domains: &Domains) {
        if let Some([from, to]) = self.0.chosen(domains) {
            let successors = self.1.entry(from).or_default();
            if successors.len() < EDGES_FOLLOWED && !successors.contains(&to) {
                successors.push(to);
            }
        }
    }
}

struct Forest<'a> {
    rule: &'a Edges,
    components: Components,
    nodes: Interval,
    /// The nodes below this are all joined to the first.
    apart: Value,
    /// No edge can be spared for a cycle.
    must_join: bool,
}

impl<'a> Forest<'a> {
    fn new(rule: &'a Edges) -> Self {
        let components = Components::default();
        Self { rule, components, nodes: Interval::ALL, apart: 0, must_join: false }
    }
}

impl Progress for Forest<'_> {
    fn restart(&mut self) {
        *self = Self::new(self.rule);
    }

    fn narrow(&mut self, next: &mut NextRow, _: &mut Domains) -> Result<(), Conflict> {
        let (position, rows) = (next.positions[next.list], next.lengths[next.list]);
        if position == 0 {
            self.nodes = self.rule.nodes(next.any_row[next.list].clone());
            self.apart = self.nodes.min;
        }
        let missing = self.nodes.count() - 1 - self.components.joins() as Value;
        let left = (rows - position) as Value;
        self.must_join = missing == left || self.rule.kind == GraphKind::Tree;
        if missing > left { Err(Conflict) } else { Ok(()) }
    }

    fn allows(&mut self, _: VarId, domains: &Domains) -> bool {
        let edge = self.rule.chosen(domains).filter(|_| self.must_join);
        edge.is_none_or(|[u, v]| self.components.leader(u) != self.components.leader(v))
    }

    fn suggest(&mut self, from: Value) -> Option<Value> {
        let first = self.components.leader(self.nodes.min);
        while self.components.leader(self.apart) == first {
            self.apart += 1;
        }
        self.must_join.then_some(self.apart.max(from))
    }

    fn record(&mut self, _: ListId, domains: &Domains) {
        if let Some(edge) = self.rule.chosen(domains) {
            self.components.join(edge);
        }
    }
}
