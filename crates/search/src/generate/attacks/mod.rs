//! Inputs that are built against a well-known algorithm, which no pattern would make by chance.
//!
//! `table` lists them. This file makes recipes of them, and fills the lists of an input.

mod graphs;
mod numbers;
mod table;
mod targets;

#[cfg(test)]
mod tests;

use super::choices::Choices;
use super::edges::oriented_ends;
use super::generator::Generator;
use super::pattern::Pattern;
use super::recipe::{GREATEST, LEAST, Recipe, Style};
use super::structure::{EdgeList, extent_of, running_list};
use crate::report::Verdict;
use bouton_format::{Format, Instance, Interval, Value, VarId};
use graphs::{Edge, Room};
use table::ATTACKS;
use targets::{floor_and_wall, graph_of, holds_keys, is_a_long_word, most_rows, weight_of};

#[derive(Debug)]
pub(crate) struct Attack {
    /// What the input holds.
    pub(crate) name: &'static str,
    /// It follows "The usual cause is", and ends with the remedy.
    pub(crate) explanation: &'static str,
    /// What such a program gets.
    pub(crate) verdict: Verdict,
    shape: Shape,
}

#[derive(Debug)]
enum Shape {
    /// Gives so many numbers within a range, which must hold at least `least_values`.
    Numbers { least_values: Value, make: fn(Interval, usize) -> Vec<Value> },
    /// Gives edges from lower nodes to higher ones, with none twice.
    Graph { needs_weights: bool, make: fn(Room, &mut Choices) -> Vec<Edge> },
    /// Gives the parent of a node.
    Tree(fn(usize) -> usize),
    /// Says whether the cell at a row and a column is a wall, in a grid of this width.
    Grid(fn([usize; 2], usize) -> bool),
    Words {
        /// Takes which of the words it is, and a position in it. All else is the first letter.
        has_second_letter: fn(usize, usize) -> bool,
        /// Takes the greatest length. Gives, for each input, that of its first word and of the others.
        lengths: fn(Value) -> Vec<[Value; 2]>,
    },
}

/// No attack, but the control for one on trees, since a random tree may be deep too.
static SHALLOW_TREE: Attack = Attack {
    name: "",
    explanation: "",
    verdict: Verdict::TimeLimit,
    shape: Shape::Tree(|child| (child - 1) / 2),
};

/// For each attack that suits the format, its recipes. A problem's own shapes take their place.
pub(super) fn recipes(generator: Generator) -> Vec<Recipe> {
    let attacks = if generator.shapes.is_empty() { ATTACKS } else { &[] };
    attacks.iter().flat_map(|attack| attack.recipes(generator)).collect()
}

impl Attack {
    fn recipes(&'static self, generator: Generator) -> Vec<Recipe> {
        let format = generator.format;
        let plain = Recipe::new(1, GREATEST, Style::All(Pattern::Uniform));
        let longest = Recipe { attack: Some(self), ..plain }.pin(generator.lengths(), GREATEST);
        let has = |suits: &dyn Fn(VarId) -> bool| format.contents().any(suits);
        match self.shape {
            Shape::Numbers { least_values, .. } => {
                Vec::from_iter(has(&|id| holds_keys(format, id, least_values)).then_some(longest))
            }
            Shape::Graph { needs_weights, .. } => {
                let graph = graph_of(format, false)
                    .filter(|it| !needs_weights || weight_of(format, it).is_some());
                Vec::from_iter(graph.map(|graph| with_spare_edges(generator, &graph, longest)))
            }
            Shape::Tree(_) => Vec::from_iter(graph_of(format, true).map(|_| longest)),
            Shape::Grid(_) => {
                Vec::from_iter(has(&|id| floor_and_wall(format, id).is_some()).then_some(longest))
            }
            Shape::Words { lengths, .. } if has(&|id| is_a_long_word(format, id)) => {
                of_words(generator, lengths, &longest)
            }
            Shape::Words { .. } => Vec::new(),
        }
    }

    /// Plain inputs of the same size. They include sorted and equal values, since the lists of attacks
    /// have stretches of both. If one of them is as bad, the attack explains nothing.
    pub(super) fn controls(&self, recipe: &Recipe) -> Vec<Recipe> {
        let (patterns, attack): (&[Pattern], _) = match self.shape {
            Shape::Numbers { .. } => {
                (&[Pattern::Uniform, Pattern::Ascending, Pattern::Least], None)
            }
            Shape::Grid(_) => (&[Pattern::Uniform, Pattern::Least], None),
            Shape::Tree(_) => (&[Pattern::Uniform], Some(&SHALLOW_TREE)),
            Shape::Graph { .. } | Shape::Words { .. } => (&[Pattern::Uniform], None),
        };
        let control = |&pattern| Recipe { style: Style::All(pattern), attack, ..recipe.clone() };
        patterns.iter().map(control).collect()
    }

    /// For each variable of the list that it fills, the value in each of the rows.
    pub(super) fn columns(
        &self,
        format: &Format,
        instance @ &Instance { list, rows, parent_position, domains }: &Instance,
        choices: &mut Choices,
    ) -> Vec<(VarId, Vec<Value>)> {
        let own = format.contents().filter(|&id| running_list(format, id) == list);
        let graph = |is_a_tree| graph_of(format, is_a_tree).filter(|graph| graph.list == list);
        match self.shape {
            Shape::Numbers { least_values, make } => {
                let keys = own.filter(|&id| holds_keys(format, id, least_values));
                keys.map(|id| (id, make(domains.hull(&[id]), rows))).collect()
            }
            Shape::Graph { make, .. } => graph(false)
                .map(|it| edge_columns(format, &it, make, instance, choices))
                .unwrap_or_default(),
            Shape::Tree(parent) => Vec::from_iter(graph(true).into_iter().flat_map(|tree| {
                let edges = Vec::from_iter((1..=rows).map(|child| [parent(child), child]));
                let is_larger_first = Some(tree.child_end(format) == Some(0));
                tree.ends.into_iter().zip(oriented_ends(&edges, &tree, domains, is_larger_first))
            })),
            Shape::Grid(is_wall) => Vec::from_iter(own.filter_map(|id| {
                let signs = floor_and_wall(format, id)?;
                let sign = |column| signs[usize::from(is_wall([parent_position, column], rows))];
                Some((id, (0..rows).map(sign).collect()))
            })),
            Shape::Words { has_second_letter, .. } => {
                let is_long = |&id: &VarId| is_a_long_word(format, id);
                Vec::from_iter(own.filter(is_long).map(|id| {
                    let word = (0..id).filter(is_long).count() + parent_position;
                    (id, (0..rows).map(|at| has_second_letter(word, at).into()).collect())
                }))
            }
        }
    }
}

/// A list of words gets two.
fn of_words(
    generator: Generator,
    lengths: fn(Value) -> Vec<[Value; 2]>,
    recipe: &Recipe,
) -> Vec<Recipe> {
    let format = generator.format;
    let words = format.variables.iter().filter(|it| it.letters().is_some());
    let counts = words.flat_map(|it| format.lists[it.list].count.variables());
    let counts = Vec::from_iter(counts.filter(|&id| Some(id) != generator.fixed_count));
    let sizes = Vec::from_iter(generator.lengths().into_iter().filter(|id| !counts.contains(id)));
    let longest = sizes.iter().map(|&id| generator.greatest(id)).max().unwrap_or(0);
    let with_lengths = |[first, others]: [Value; 2]| {
        let recipe = recipe.clone().pin(counts.clone(), 2).pin(sizes.clone(), others);
        recipe.pin(sizes.first().copied(), first)
    };
    lengths(longest).into_iter().map(with_lengths).collect()
}

/// With half as many nodes as edges. Of the other values that name a node, the first is taken to be
/// where a search starts, and the rest to be where it ends.
fn with_spare_edges(generator: Generator, graph: &EdgeList, recipe: Recipe) -> Recipe {
    let format = generator.format;
    let nodes = graph.ends.into_iter().find_map(|end| extent_of(format, end));
    let names_a_node = |&id: &VarId| {
        let [own, end] = [id, graph.ends[1]].map(|id| &format.variables[id]);
        own.list == format.lists[graph.list].parent
            && Some(id) != nodes
            && own.range.max.abs_diff(end.range.max) <= 1
    };
    let named = Vec::from_iter(format.numbers().filter(names_a_node));
    let recipe = recipe.pin(named.clone(), GREATEST).pin(named.first().copied(), LEAST);
    recipe.pin(nodes, most_rows(format, graph.list) / 2)
}

/// The edges are shuffled, so that it does not matter in which order a program keeps them.
fn edge_columns(
    format: &Format,
    graph: &EdgeList,
    make: fn(Room, &mut Choices) -> Vec<Edge>,
    &Instance { rows, domains, .. }: &Instance,
    choices: &mut Choices,
) -> Vec<(VarId, Vec<Value>)> {
    let weight = weight_of(format, graph);
    let room = Room {
        nodes: domains.hull(&graph.ends).count().clamp(0, rows as Value + 1) as usize,
        edges: rows,
        heaviest: weight.map_or(1, |id| domains.hull(&[id]).max.max(1)),
    };
    let mut edges = graphs::filled(make(room, choices), room);
    choices.shuffle(&mut edges);
    let (ends, weights): (Vec<[usize; 2]>, Vec<Value>) = edges.into_iter().unzip();
    let ends = graph.ends.into_iter().zip(oriented_ends(&ends, graph, domains, None));
    ends.chain(weight.map(|id| (id, weights))).collect()
}
