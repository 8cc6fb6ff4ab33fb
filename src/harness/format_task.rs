//! Turns a user's format file into a task.

use super::check::{Reference, ReferenceProgram, Task};
use super::format::{Format, FormatError, Input, MAX_VALUES, is_valid, parse, read_whole, render};
use super::generate::{Choices, Generator, Length, Recipe, Style, Sweep, pack, seeded};
use std::sync::Arc;

/// The lengths and ceilings at which some valid input is looked for, and how often at each.
const WITNESS_SCALES: [(usize, i128); 4] =
    [(3, 9), (12, 1000), (100, Recipe::NO_CEILING), (3, Recipe::NO_CEILING)];
const WITNESS_TRIES: usize = 8;

/// Reads a format, with more constraints after its own. A sample that breaks those is dropped.
pub fn load(text: &str, file_name: &str, constraints: &[String]) -> Result<Format, FormatError> {
    let own = usable(text).map_err(|error| error.with_origin(file_name, usize::MAX))?;
    if constraints.is_empty() {
        return Ok(own);
    }
    let start = own.text().trim_end().to_owned() + "\n";
    let mut narrowed = usable(&format!("{start}{}\n", constraints.join("\n")))
        .map_err(|error| error.with_origin(file_name, start.len()))?;
    let is_allowed = |sample: &String| {
        read_whole(&narrowed, sample).is_ok_and(|sample| is_valid(&narrowed, &sample))
    };
    narrowed.samples = own.samples.into_iter().filter(is_allowed).collect();
    Ok(narrowed)
}

/// Arithmetic on bounds misses some contradictions, so a format must also give an input.
pub(super) fn usable(text: &str) -> Result<Format, FormatError> {
    let format = parse(text)?;
    if witness(&format).is_some() {
        return Ok(format);
    }
    let counts: Vec<usize> = (0..format.constraints.len()).collect();
    let workable =
        counts.partition_point(|&count| witness(&format.with_first_constraints(count)).is_some());
    let error = match workable.checked_sub(1) {
        Some(last) => {
            let fix = "check it against the statement; a promise that is rarely met by chance is for --valid";
            FormatError::new(
                format.constraints[last].span.clone(),
                "no input was found that meets this, with the constraints before it",
                fix,
            )
        }
        None => FormatError::new(
            0..0,
            "even the smallest input is too large",
            format!("an input can hold {} numbers and letters", MAX_VALUES),
        ),
    };
    Err(error.in_text(text))
}

/// Some valid input: the smallest, or else the sample, or else a random one.
pub(super) fn witness(format: &Format) -> Option<Input> {
    let mut source = seeded(0, 0);
    let (generator, choices) = (Generator { format, shapes: &[] }, &mut Choices(&mut source));
    // Where even the smallest input is long, each try is costly.
    let tries = if format.min_weight() > 1000 { 1 } else { WITNESS_TRIES * WITNESS_SCALES.len() };
    let mut scales = WITNESS_SCALES.into_iter().cycle().take(tries);
    let random = |(length, ceiling)| {
        generator.case(Recipe { length: Length::UpTo(length), ceiling, style: Style::Any }, choices)
    };
    let smallest = Sweep::for_each_length(format).flatten().next();
    smallest
        .or_else(|| read_whole(format, format.samples.first()?).ok())
        .or_else(|| scales.find_map(random))
}

/// Without a reference, the task can only read and show inputs.
pub fn task<'a>(format: Arc<Format>, reference: Option<ReferenceProgram<'a>>) -> Task<'a> {
    let reference =
        reference.map_or(Reference::Absent, |program| Reference::Program(Box::new(program)));
    Task::new(format, reference)
}

/// A few short inputs, from the smallest up, for someone who is writing a format.
pub fn preview(task: &Task, seed: u64, count: usize) -> Vec<String> {
    let mut source = seeded(seed, 0);
    let (generator, choices) = (task.varied_generator(), &mut Choices(&mut source));
    let format = generator.format;
    let mut inputs: Vec<Input> = Sweep::for_each_length(format).flatten().take(1).collect();
    for attempt in 0..20 * count {
        let (length, ceiling) = [(3, 9), (5, 99), (4, Recipe::NO_CEILING), (8, 999)][attempt % 4];
        let recipe = Recipe { length: Length::UpTo(length), ceiling, style: Style::Any };
        if inputs.len() < count {
            let cases: Vec<Input> =
                (0..=attempt % 3).filter_map(|_| generator.case(recipe, choices)).collect();
            inputs.extend(
                pack(format, &cases).into_iter().take(1).find(|input| !inputs.contains(input)),
            );
        }
    }
    inputs.iter().take(count).map(|input| render(format, input)).collect()
}
