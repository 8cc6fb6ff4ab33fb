//! Puts a long input into words. They are read from the input itself, since constraints bend a recipe
//! and a mutant has none.

use super::structure::EdgeList;
use crate::report::{abridge, counted};
use bouton_format::{Format, Input, Kind, Value, VarId, Variable};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// Up to this many values are simply listed.
const FEW: usize = 5;
const MAX_CLAUSES: usize = 12;
const MAX_STRETCHES: usize = 3;

/// A clause for each variable or graph. It is empty if the input has no format.
pub(crate) fn describe(format: &Format, input: &Input) -> String {
    let graphs = Vec::from_iter(
        (EdgeList::likely(format).into_iter())
            .filter_map(|graph| Some((graph.ends, of_graph(format, &graph, input)?))),
    );
    let clause = |(id, variable): (VarId, &Variable)| match graphs
        .iter()
        .find(|(ends, _)| ends.contains(&id))
    {
        Some((ends, words)) => (ends[0] == id).then(|| words.clone()),
        None if variable.kind == Kind::Element => None,
        None => of_column(variable, &input.columns[id]),
    };
    let mut clauses = Vec::from_iter(format.variables.iter().enumerate().filter_map(clause));
    if clauses.len() > MAX_CLAUSES {
        clauses.splice(MAX_CLAUSES.., ["and so on".to_owned()]);
    }
    clauses.join("; ")
}

#[derive(Clone, Copy, PartialEq)]
enum Trend {
    Constant,
    Alternating,
    Ascending,
    Descending,
    Varied,
}

impl Trend {
    /// The most telling first.
    const PLAIN: [Self; 4] = [Self::Constant, Self::Alternating, Self::Ascending, Self::Descending];

    /// How many of the first values keep to it.
    fn length(self, values: &[Value]) -> usize {
        let holds = |&at: &usize| match self {
            Self::Constant => values[at] == values[at - 1],
            Self::Alternating => at < 2 || values[at] == values[at - 2],
            Self::Ascending => values[at] >= values[at - 1],
            Self::Descending => values[at] <= values[at - 1],
            Self::Varied => true,
        };
        1 + (1..values.len()).take_while(holds).count()
    }
}

/// Finds the stretches of at least `least` values that keep to the first trend, and looks for the other
/// trends between those.
fn stretches<'a>(values: &'a [Value], least: usize, trends: &[Trend]) -> Vec<(Trend, &'a [Value])> {
    let Some((&trend, others)) = trends.split_first() else {
        return Vec::from_iter((!values.is_empty()).then_some((Trend::Varied, values)));
    };
    let (mut found, mut gap, mut start) = (Vec::new(), 0, 0);
    while start < values.len() {
        let end = start + trend.length(&values[start..]);
        if end - start >= least {
            found.extend(stretches(&values[gap..start], least, others));
            found.push((trend, &values[start..end]));
            gap = end;
        }
        start = end;
    }
    found.extend(stretches(&values[gap..], least, others));
    found
}

fn of_column(variable: &Variable, values: &[Value]) -> Option<String> {
    let name = if variable.is_tag() { "the kind of line" } else { &variable.name };
    if let (Kind::Repeats, &[times]) = (&variable.kind, values) {
        return (times != 1).then(|| format!("`{name}` runs {times} times"));
    } else if values.len() <= FEW {
        let listed = Vec::from_iter(values.iter().map(|&value| printed(variable, value)));
        return (!values.is_empty()).then(|| format!("{name} = {}", listed.join(", ")));
    }
    let mut all =
        stretches(values, (values.len() / 20).max(2 * FEW).min(values.len()), &Trend::PLAIN);
    if all.len() > MAX_STRETCHES {
        all = stretches(values, values.len(), &Trend::PLAIN);
    }
    let counted_words = |&(trend, values): &(Trend, &[Value])| {
        format!(
            "{} for {}",
            of_stretch(variable, trend, values),
            counted(values.len() as u64, "value")
        )
    };
    Some(match all[..] {
        [(Trend::Constant, _)] if matches!(variable.kind, Kind::Letter { .. }) => {
            format!("every letter of {name} is {}", printed(variable, values[0]))
        }
        [(Trend::Constant, _)] => format!("{name} is always {}", printed(variable, values[0])),
        [(trend, _)] => format!("{name} {}", of_stretch(variable, trend, values)),
        _ => format!("{name} {}", Vec::from_iter(all.iter().map(counted_words)).join(", then ")),
    })
}

fn of_stretch(variable: &Variable, trend: Trend, values: &[Value]) -> String {
    let show = |value: &Value| printed(variable, *value);
    let [first, last] = [&values[0], &values[values.len() - 1]].map(show);
    let mut different = BTreeSet::new();
    let is_few = values.iter().all(|value| !different.insert(value) || different.len() <= FEW);
    match trend {
        _ if different.len() == 1 => format!("is {first}"),
        Trend::Alternating => format!("is {first} and {} in turn", show(&values[1])),
        Trend::Ascending => format!("ascends from {first} to {last}"),
        Trend::Descending => format!("descends from {first} to {last}"),
        _ if is_few => {
            format!("varies among {}", Vec::from_iter(different.into_iter().map(show)).join(", "))
        }
        _ => {
            let [least, greatest] = [values.iter().min(), values.iter().max()]
                .map(|it| it.map(show).unwrap_or_default());
            format!("varies between {least} and {greatest}")
        }
    }
}

fn printed(variable: &Variable, value: Value) -> String {
    match &variable.kind {
        Kind::Letter { alphabet } => format!("\"{}\"", abridge(&[alphabet[value as usize]])),
        Kind::Choice { words, .. } => format!("\"{}\"", abridge(words[value as usize].as_bytes())),
        _ => variable.printed(value).to_string(),
    }
}

/// Nothing for several graphs, or for rows that are neither called a graph nor form a tree.
fn of_graph(format: &Format, graph: &EdgeList, input: &Input) -> Option<String> {
    let edges = input.row_count(graph.list);
    if input.ends[graph.list].len() != 1 || edges <= FEW {
        return None;
    }
    let [from, to] = graph.ends.map(|end| &input.columns[end]);
    let mut arcs = Vec::from_iter(from.iter().zip(to).flat_map(|(u, v)| [(u, v), (v, u)]));
    arcs.sort_unstable();
    let degrees = || arcs.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len);
    let (nodes, degree) = (degrees().count(), degrees().max()?);
    let first = arcs[0].0;
    let (mut reached, mut level, mut depth) = (FxHashSet::from_iter([first]), vec![first], 0);
    loop {
        let neighbours = level.into_iter().flat_map(|node| {
            let own = &arcs[arcs.partition_point(|arc| arc.0 < node)..];
            own.iter().take_while(move |arc| arc.0 == node).map(|arc| arc.1)
        });
        level = neighbours.filter(|&node| reached.insert(node)).collect();
        if level.is_empty() {
            break;
        }
        depth += 1;
    }
    let most = format!("with up to {} at a node", counted(degree as u64, "edge"));
    let shape = match reached.len() == nodes && nodes == edges + 1 {
        true if degree == 2 => format!("a path of {nodes} nodes"),
        true if degree == edges => format!("a star of {nodes} nodes"),
        true => format!("a tree of {nodes} nodes that is {depth} deep from node {first}, {most}"),
        false if graph.kinds.is_empty() => return None,
        false => format!("a graph {most}"),
    };
    let [u, v] = graph.ends.map(|end| &format.variables[end].name);
    Some(format!("({u}, {v}) is {shape}"))
}
