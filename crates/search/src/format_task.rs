//! Turns a user's format file into a task.

use crate::check::{Reference, ReferenceProgram, Task};
use crate::generate::{Choices, End, GREATEST, Generator, Recipe, Sources, Style, Sweep, seeded};
use arbitrary::Unstructured;
use bouton_format::{
    Format, FormatError, GivenAnswer, Input, MAX_VALUES, Sample, is_valid, read_whole, render,
};
use bouton_notation::{FirstReading, first_reading, narrow};
use std::sync::Arc;

/// How many random inputs are tried, when neither the sweep nor a sample shows a valid one.
const WITNESS_TRIES: usize = 16;
/// A fuzzer gains more from many short runs than from a few long ones.
const FUZZED_LENGTH: usize = 64;

/// Reads a format, with more constraints after its own. A line with two readings is an error.
pub fn load(text: &str, file_name: &str, constraints: &[String]) -> Result<Format, FormatError> {
    let mut own = load_first_reading(text, file_name)?.only()?;
    for answer in own.samples.iter_mut().flat_map(|sample| &mut sample.answer) {
        answer.place = format!("{file_name}:{}", answer.place);
    }
    with_constraints(own, file_name, constraints)
}

/// Reads a format whose lines may have two readings. It is for showing, and never for judging.
pub fn load_first_reading(text: &str, file_name: &str) -> Result<FirstReading, FormatError> {
    let named = |error: FormatError| error.in_text(text).with_origin(file_name, usize::MAX);
    let FirstReading { format, ambiguities } = first_reading(text).map_err(named)?;
    match unworkable(&format) {
        None => Ok(FirstReading { format, ambiguities: ambiguities.map(named) }),
        Some(fault) => Err(named(fault.and(ambiguities))),
    }
}

/// A sample that breaks the added constraints is dropped.
pub(crate) fn with_constraints(
    own: Format,
    file_name: &str,
    constraints: &[String],
) -> Result<Format, FormatError> {
    if constraints.is_empty() {
        return Ok(own);
    }
    let start = own.text().trim_end().to_owned() + "\n";
    let text = format!("{start}{}\n", constraints.join("\n"));
    let workable = |format: Format| unworkable(&format).map_or(Ok(format), Err);
    let named = |error: FormatError| error.in_text(&text).with_origin(file_name, start.len());
    let mut narrowed = narrow(&own, &text).and_then(workable).map_err(named)?;
    let is_allowed = |sample: &Sample| {
        let is_excluded =
            |answer: &GivenAnswer| narrowed.unmet_answer_rule(Some(&answer.text)).is_some();
        read_whole(&narrowed, &sample.input).is_ok_and(|sample| is_valid(&narrowed, &sample))
            && !sample.answer.as_ref().is_some_and(is_excluded)
    };
    narrowed.samples = own.samples.into_iter().filter(is_allowed).collect();
    Ok(narrowed)
}

/// Arithmetic on bounds misses some contradictions, so a format must also give an input.
fn unworkable(format: &Format) -> Option<FormatError> {
    if witness(format).is_some() {
        return None;
    }
    let counts: Vec<usize> = (0..format.constraints.len()).collect();
    let workable =
        counts.partition_point(|&count| witness(&format.with_first_constraints(count)).is_some());
    Some(match workable.checked_sub(1) {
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
    })
}

/// Some valid input: the smallest, or else the sample, or else a random one.
fn witness(format: &Format) -> Option<Input> {
    let mut source = seeded(0, 0);
    let (generator, choices) = (Generator::new(format, &[]), &mut Choices(&mut source));
    // Where even the smallest input is long, each try is costly.
    let tries = if format.min_weight() > 1000 { 1 } else { WITNESS_TRIES };
    let mut ceilings = [9, 1000, GREATEST].into_iter().cycle().take(tries);
    let random =
        |ceiling| generator.input(&Recipe::new(3, ceiling, Style::Any).within(10_000), choices);
    let smallest = Sweep::new(format).inputs().next();
    smallest.or_else(|| format.sample_inputs().pop()).or_else(|| ceilings.find_map(random))
}

/// Without a reference, only given answers and a checker can show an output to be wrong.
pub fn task<'a>(format: Arc<Format>, reference: Option<ReferenceProgram<'a>>) -> Task<'a> {
    let reference =
        reference.map_or(Reference::Absent, |program| Reference::Program(Box::new(program)));
    Task::new(format, reference)
}

/// A few short inputs, from the smallest up, for someone who is writing a format.
pub fn preview(task: &Task, seed: u64, count: usize) -> Vec<String> {
    let format = &*task.format;
    let mut sources = Sources::short(task.generator(), false, seed);
    let drawn = std::iter::from_fn(|| sources.draw(End::NEVER)).map(|drawn| drawn.made.input);
    let mut inputs: Vec<Input> =
        drawn.take((4 * count).min(MAX_VALUES / format.min_weight() + count)).collect();
    inputs.extend(inputs.is_empty().then(|| witness(format)).flatten());
    // The shortest few show little, and the longest are hard to read.
    inputs.sort_by(|a, b| a.compare(b, format));
    let step = (inputs.len() * 3 / 4 / count).max(1);
    inputs.iter().step_by(step).take(count).map(|input| render(format, input)).collect()
}

/// The valid input that a fuzzer's bytes stand for. The format must have come from [`load`].
pub fn input_from_bytes(format: &Format, bytes: &[u8]) -> Input {
    let mut bytes = Unstructured::new(bytes);
    let mut source = || bytes.arbitrary().unwrap_or(0);
    let choices = &mut Choices(&mut source);
    let (length, ceiling) =
        (FUZZED_LENGTH >> choices.below(6), GREATEST >> (choices.below(2) * choices.below(65)));
    let recipe = Recipe::new(length, ceiling, Style::Any).within(8 * FUZZED_LENGTH);
    Generator::new(format, &[])
        .input(&recipe, choices)
        .or_else(|| witness(format))
        .expect("a format is accepted only if it has an input")
}
