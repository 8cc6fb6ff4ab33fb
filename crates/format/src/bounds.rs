//! Works out what a format's constraints imply: each variable's range, and its part in the whole.

use crate::constraint::{Constraint, Edges, Element, GraphKind, Rule};
use crate::domains::Domains;
use crate::error::FormatError;
use crate::expr::{Comparator, Comparison, Expr, VarId};
use crate::interval::Interval;
use crate::model::{Format, Item, LARGEST};
use crate::variable::{Kind, ListId, ROOT};

/// Adds the constraints one at a time. Each that cannot be met is left out, and gives an error.
pub fn constrain(format: &mut Format, constraints: Vec<Constraint>) -> Vec<FormatError> {
    let all = of_lengths(format).into_iter().chain(constraints);
    let mut errors = Vec::from_iter(all.filter_map(|constraint| add(format, constraint).err()));
    errors.extend(implied(format).into_iter().filter_map(|it| add(format, it).err()));
    settle_ranges(format);
    mark_sizes(format);
    format.cases = case_list(format);
    for id in 0..format.variables.len() {
        format.variables[id].is_linked = format.variables[id].is_size
            || format.variables[id].is_tag()
            || format.constraints.iter().any(|constraint| links(format, constraint, id));
    }
    order_choices(format);
    errors
}

/// The range of each variable by these constraints alone, as if a length could be negative.
pub fn written_ranges<'a>(
    format: &Format,
    constraints: impl IntoIterator<Item = &'a Constraint>,
) -> Vec<Interval> {
    let mut format = format.clone();
    constraints.into_iter().for_each(|constraint| format.add_constraint(constraint.clone()));
    implied(&format).into_iter().for_each(|constraint| format.add_constraint(constraint));
    let mut domains = Domains::new(&format);
    // `constrain` names a conflict.
    let _ = domains.propagate(ROOT);
    (0..format.variables.len()).map(|id| domains.of(id)).collect()
}

fn implied(format: &Format) -> Vec<Constraint> {
    let by = |constraint: &Constraint| {
        let Constraint { within, span, .. } = constraint.clone();
        let comparisons = constraint.meaning().implied(format, constraint).into_iter();
        comparisons.map(move |it| Constraint::on_each_row(Rule::Each(it), within, &span))
    };
    format.constraints.iter().flat_map(by).collect()
}

fn add(format: &mut Format, constraint: Constraint) -> Result<(), FormatError> {
    let (span, before) = (constraint.span.clone(), format.clone());
    let fits = match constant_bound(&constraint.rule) {
        // The reader names a bound that is broken, and can do so only for what it reads as a number.
        Some((id, bound)) if format.variables[id].is_a_quantity() => {
            let variable = &mut format.variables[id];
            (variable.stated, variable.range) =
                (variable.stated.intersect(bound), variable.range.intersect(bound));
            !variable.range.is_empty()
        }
        _ => {
            format.add_constraint(constraint);
            true
        }
    };
    if fits && Domains::new(format).propagate(ROOT).is_ok() {
        return Ok(());
    }
    *format = before;
    let fix = "check its direction and its numbers against the statement";
    Err(FormatError::new(span, "no input can meet this, with the constraints before it", fix))
}

/// No list has a negative length, and no position is past its end.
fn of_lengths(format: &Format) -> Vec<Constraint> {
    let at_most = |left, right, list, blamed: VarId| {
        let rule = Rule::Each(Comparison::at_most(left, right));
        Constraint::on_each_row(rule, list, &format.variables[blamed].span)
    };
    let mut constraints = Vec::new();
    for (id, list) in format.lists.iter().enumerate().filter(|(_, list)| !list.is_alternative()) {
        if let Some(&variable) = list.count.variables().first() {
            constraints.push(at_most(Expr::Constant(0), list.count.clone(), list.parent, variable));
        }
        if let Some(position) = list.position {
            constraints.push(at_most(Expr::Variable(position), list.last(), id, position));
        }
    }
    constraints
}

fn constant_bound(rule: &Rule) -> Option<(VarId, Interval)> {
    let Rule::Each(Comparison { left, comparator, right }) = rule else { return None };
    match (left, *comparator, right) {
        (_, Comparator::Unequal, _) => None,
        (Expr::Variable(id), comparator, other) => {
            Some((*id, comparator.left_side(Interval::point(other.constant()?))))
        }
        (other, comparator, Expr::Variable(id)) => {
            Some((*id, comparator.flipped().left_side(Interval::point(other.constant()?))))
        }
        _ => None,
    }
}

fn settle_ranges(format: &mut Format) {
    let mut domains = Domains::new(format);
    let _ = domains.propagate(ROOT);
    // `1 <= p <= n` is meant to bound `n`, even if the list of `p` may be empty.
    let mut meant = domains.clone();
    for constraint in &format.constraints {
        let _ =
            constraint.meaning().narrow_row(&mut meant, ROOT).and_then(|()| meant.propagate(ROOT));
    }
    let range = |id: VarId| {
        let (sure, mut meant) = (domains.of(id), meant.of(id));
        // A value that never comes needs no bound.
        if domains.rows_within(format.variables[id].list, ROOT).max < 1 {
            meant = Interval::point(sure.simplest());
        }
        Interval::new(
            if sure.min < -LARGEST { meant.min } else { sure.min },
            if sure.max > LARGEST { meant.max } else { sure.max },
        )
    };
    let mut ranges: Vec<Interval> = (0..format.variables.len()).map(range).collect();
    for constraint in &format.constraints {
        if let Rule::Element(Element { copy, of, .. }) = constraint.rule {
            ranges[copy] = ranges[copy].intersect(ranges[of]);
        }
    }
    format.variables.iter_mut().zip(ranges).for_each(|(variable, range)| variable.range = range);
}

/// Marks what lengths depend on, directly or as `m` does through `|s| = m`.
fn mark_sizes(format: &mut Format) {
    let mut sizes: Vec<VarId> =
        format.lists.iter().flat_map(|list| list.count.variables()).collect();
    for equation in format.comparisons().filter(|it| it.comparator == Comparator::Equal) {
        let is_a_size = |side: &Expr| matches!(side, Expr::Variable(id) if sizes.contains(id));
        if is_a_size(&equation.left) || is_a_size(&equation.right) {
            sizes.extend(equation.variables());
        }
    }
    // Its edges alone would leave such a graph with any number of nodes, and mostly with few.
    for constraint in &format.constraints {
        if let Rule::Edges(edges @ Edges { kind: GraphKind::Connected | GraphKind::Acyclic, .. }) =
            &constraint.rule
        {
            sizes.extend(edges.node_bounds(format).iter().flat_map(|[_, last]| last.variables()));
        }
    }
    for id in sizes {
        let variable = &mut format.variables[id];
        variable.is_size = variable.is_a_quantity();
    }
}

/// The outer `repeat` holds cases if there is nothing else but its count, and its rows are tied to
/// each other by no more than a limit on a sum. Whether the answers are independent is not known.
fn case_list(format: &Format) -> Option<ListId> {
    let (&[count], &[list]) = (&format.lists[ROOT].variables[..], &format.lists[ROOT].children[..])
    else {
        return None;
    };
    let is_untied = |constraint: &Constraint| {
        let is_a_limit =
            matches!(&constraint.rule, Rule::Total(sum) if sum.is_only_a_limit(format));
        !constraint.variables().contains(&count) && (!constraint.spans_the_input() || is_a_limit)
    };
    let counts_more =
        |other: ListId| other != list && format.lists[other].count.variables().contains(&count);
    let is_cases =
        matches!(format.layout[..], [Item::Repeat { .. }] | [Item::Line(_), Item::Repeat { .. }])
            && !matches!(&format.layout[0], Item::Line(fields) if fields.len() > 1)
            && format.lists[list].count == Expr::Variable(count)
            && matches!(format.variables[count].kind, Kind::Integer | Kind::Repeats)
            && format.variables[count].range.contains(1)
            && format.lists[list].position.is_none()
            && !(0..format.lists.len()).any(counts_more)
            && format.constraints.iter().all(is_untied);
    is_cases.then_some(list)
}

fn links(format: &Format, constraint: &Constraint, id: VarId) -> bool {
    let list = format.variables[id].list;
    let is_outer = |expr: &Expr| {
        expr.variables().iter().all(|&other| {
            format.variables[other].list != list
                && format.is_within(list, format.variables[other].list)
        })
    };
    match &constraint.rule {
        // Its domain already holds just the values that are allowed.
        Rule::Each(Comparison { left, comparator, right })
            if *comparator != Comparator::Unequal
                && [(left, right), (right, left)]
                    .iter()
                    .any(|(own, other)| **own == Expr::Variable(id) && is_outer(other)) =>
        {
            false
        }
        Rule::Each(_) | Rule::Either(_) | Rule::Among(_) => constraint.variables().contains(&id),
        Rule::NotClosing(_) => false,
        _ => list != constraint.list && format.is_within(constraint.list, list),
    }
}

/// Sizes come first, since they matter most. A modulus comes before what it divides, since
/// multiples are easier to find than divisors.
fn order_choices(format: &mut Format) {
    let sides = format.comparisons().flat_map(|it| [&it.left, &it.right]);
    let moduli: Vec<VarId> = sides.flat_map(Expr::moduli).collect();
    for list in &mut format.lists {
        list.variables.sort_by_key(|id| (!format.variables[*id].is_size, !moduli.contains(id)));
    }
}
