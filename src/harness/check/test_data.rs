//! Test files for a judge, chosen from the search's own kinds of input for what they catch.

use super::runner::answered;
use super::task::{Error, Task};
use crate::harness::format::{Input, Value};
use crate::harness::generate::{
    LONGEST_OUTPUT, Length, Plan, Recipe, Style, Sweep, Work, bulk, pack, round_numbers, with_value,
};
use std::collections::HashMap;

/// With its output beside each input, and an index, this stays within 40 files.
const MAX_FILES: usize = 19;
const MAX_BYTES: usize = 19_900_000;
/// For a file of one short case, this many are made, and the one with the rarest answer is kept.
const CANDIDATES: usize = 12;
const SHORT_INPUT: usize = 100;
/// Where a table or a narrow type tends to end.
const TABLE_ENDS: [Value; 2] = [1000, 65_536];

/// An input for a judge, with the oracle's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestFile {
    /// What it probes.
    pub purpose: String,
    /// How many cases it holds.
    pub cases: usize,
    /// The input, in the statement's exact layout.
    pub input: String,
    /// The right output.
    pub output: String,
}

/// Up to 19 test files, which depend on the seed alone.
pub fn test_data(task: &Task, seed: u64) -> Result<Vec<TestFile>, Error> {
    let format = &*task.format;
    let (mut files, mut bytes) = (Vec::<TestFile>::new(), 0);
    let mut times_answered = HashMap::<String, usize>::new();
    for (purpose, inputs) in offers(task, seed) {
        let mut candidates = Vec::new();
        let is_short = |input: &Input| {
            task.varied_generator().format.max_cases() == 1 && input.weight() < SHORT_INPUT
        };
        let wanted = if inputs.iter().all(is_short) { CANDIDATES } else { 1 };
        for input in inputs {
            let Some(input) = task.valid_part(input)? else { continue };
            let test = answered(task, &input)?;
            if let Some(cause) = task
                .reference
                .program()
                .map(|program| program.reference_fault(format, &input, &test.text))
                .transpose()?
                .flatten()
            {
                return Err(Error::Reference { input: test.text, cause });
            }
            if files.iter().all(|file| file.input != test.text) {
                let output = test.expected.map(|expected| expected.text).unwrap_or_default();
                let is_new_answer = !times_answered.contains_key(&output);
                candidates.push(TestFile {
                    purpose: purpose.clone(),
                    cases: input.cases(format),
                    input: test.text,
                    output,
                });
                if is_new_answer || candidates.len() == wanted {
                    break;
                }
            }
        }
        let Some(file) =
            candidates.into_iter().min_by_key(|file| times_answered.get(&file.output).copied())
        else {
            continue;
        };
        if bytes + file.input.len() + file.output.len() <= MAX_BYTES || files.is_empty() {
            bytes += file.input.len() + file.output.len();
            *times_answered.entry(file.output.clone()).or_default() += 1;
            files.push(file);
        }
        if files.len() == MAX_FILES {
            break;
        }
    }
    files.sort_by_key(|file| file.input.len() > 100_000);
    if files.is_empty() { Err(Error::NoCases) } else { Ok(files) }
}

/// For each file that could be written, what it probes and the inputs that would do. The most
/// telling come first.
fn offers(task: &Task, seed: u64) -> impl Iterator<Item = (String, Vec<Input>)> {
    let generator = task.varied_generator();
    let format = generator.format;
    let (max_length, is_batched, styles) =
        (generator.max_length(), format.max_cases() > 1, generator.styles());
    let recipe = |length, ceiling, style| Recipe { length, ceiling, style };
    let each = |recipes| Work::Each { recipes, cases: usize::MAX };
    let mut works = vec![("the sample".to_owned(), Work::Sample)];
    if is_batched {
        works.push(("each tiny case after each other one".to_owned(), Work::Neighbours));
        let recipes = round_numbers()
            .into_iter()
            .take(50)
            .flat_map(|value| with_value(format, value))
            .collect();
        works.push(("round numbers and well-known constants".to_owned(), each(recipes)));
    } else {
        // Beside a small value an answer is often the trivial one, so its divisor comes first.
        let ends = TABLE_ENDS.map(|end| {
            (
                format!("the value {end}"),
                each(with_value(format, end).into_iter().skip(1).take(1).collect()),
            )
        });
        works.extend(ends);
    }
    if max_length > 0 {
        for &style in styles.iter().take(2) {
            let recipes = vec![recipe(Length::Exactly(max_length), Recipe::NO_CEILING, style)];
            works.push((format!("{}, in a very long case", generator.name(style)), each(recipes)));
        }
    }
    let whole_input =
        bulk(generator, &[]).into_iter().filter(|(purpose, _)| *purpose != LONGEST_OUTPUT);
    works.extend(whole_input.take(3).map(|(purpose, work)| (purpose.to_owned(), work)));
    for (length, ceiling) in [(100, Recipe::NO_CEILING), (8, 100), (4, 9)] {
        for &style in &styles {
            let cases = if is_batched { format.max_cases().min(200) } else { CANDIDATES };
            let small = if ceiling == Recipe::NO_CEILING { "" } else { ", kept small" };
            works.push((
                generator.name(style) + small,
                Work::Fill { recipe: recipe(Length::UpTo(length), ceiling, style), cases },
            ));
        }
    }
    works.push((
        "small values".to_owned(),
        Work::Fill { recipe: recipe(Length::UpTo(4), 9, Style::Any), cases: CANDIDATES },
    ));

    let smallest = |count: usize| {
        Sweep::for_each_length(format).take(8).flat_map(move |sweep| sweep.take(count))
    };
    let very_smallest: Vec<Input> = smallest(if is_batched { 200 } else { 1 }).collect();
    let mut planned = works.into_iter().enumerate().map(move |(stream, (purpose, work))| {
        (purpose, Plan::new([(generator, Vec::new())], seed).inputs(0, &work, stream))
    });
    let first = planned.next().into_iter().chain([(
        "the very smallest".to_owned(),
        pack(format, &very_smallest).into_iter().take(1).collect(),
    )]);
    // A format with few inputs may have given the same ones again and again.
    first
        .chain(planned)
        .chain(smallest(MAX_FILES).map(|case| ("a small case".to_owned(), vec![case])))
}
