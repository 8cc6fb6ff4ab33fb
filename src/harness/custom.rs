//! The harness for a problem that a user describes in the notation.

use super::check::{Candidate, Error, Reference, ReferenceProgram, Subject, Task, replay_inputs};
use super::format::{Format, FormatError, Input, MAX_VALUES, is_valid, parse, read_whole, render};
use super::generate::{Choices, Generator, Length, Recipe, Style, Sweep, pack, seeded};
use super::report::Report;
use arbitrary::Unstructured;
use std::str::FromStr;
use std::sync::Arc;

/// The lengths and ceilings at which some valid input is looked for, and how often at each.
const WITNESS_SCALES: [(usize, i128); 4] =
    [(3, 9), (12, 1000), (100, Recipe::NO_CEILING), (3, Recipe::NO_CEILING)];
const WITNESS_TRIES: usize = 8;
/// A fuzzer gains more from many short runs than from a few long ones.
const FUZZED_LENGTH: usize = 64;
const FUZZED_CASES: usize = 4;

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
fn usable(text: &str) -> Result<Format, FormatError> {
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
fn witness(format: &Format) -> Option<Input> {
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

/// An input format in the notation of `docs/formats.md`, for drawing inputs from a fuzzer's bytes.
///
/// ```
/// use bouton::harness::FuzzFormat;
///
/// let format: FuzzFormat = "n\n1 <= n <= 100".parse()?;
/// let slow = |input: &str| (1..=input.trim().parse().unwrap()).sum::<u32>().to_string();
/// let fast = |input: &str| input.trim().parse().map(|n: u32| n * n / 2 + 1).unwrap().to_string();
/// let failure = (0..=255).find_map(|byte| format.compare(&[byte; 64], &slow, &fast).unwrap().failure);
/// assert_eq!(failure.unwrap().input, "3\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FuzzFormat(Arc<Format>);

impl FromStr for FuzzFormat {
    type Err = FormatError;

    fn from_str(notation: &str) -> Result<Self, FormatError> {
        usable(notation).map(|format| Self(Arc::new(format.as_one_case().unwrap_or(format))))
    }
}

impl FuzzFormat {
    /// The valid input that the bytes stand for, with lists of up to 64 values where the format
    /// allows so few. Bytes that lead to a dead end give the smallest input.
    pub fn draw(&self, bytes: &[u8]) -> String {
        render(&self.0, &self.input(bytes))
    }

    /// Runs both programs on that input, and shrinks any failure of `subject`.
    ///
    /// # Errors
    /// The reference failed, or a program could not be run.
    pub fn compare(
        &self,
        bytes: &[u8],
        reference: &dyn Subject,
        subject: &dyn Subject,
    ) -> Result<Report, Error> {
        let task = task(self.0.clone(), Some(ReferenceProgram::new(reference, reference, None)));
        replay_inputs(&task, &Candidate::new(subject), [Ok(self.input(bytes))], true)
    }

    fn input(&self, bytes: &[u8]) -> Input {
        let (format, mut bytes) = (&*self.0, Unstructured::new(bytes));
        let mut source = || bytes.arbitrary().unwrap_or(0);
        let choices = &mut Choices(&mut source);
        let mut cases = Vec::new();
        for _ in 0..=choices.below(format.max_cases().min(FUZZED_CASES)) {
            let (length, ceiling) = (
                FUZZED_LENGTH >> choices.below(6),
                Recipe::NO_CEILING >> (choices.below(2) * choices.below(65)),
            );
            cases.extend(Generator { format, shapes: &[] }.case(
                Recipe { length: Length::UpTo(length), ceiling, style: Style::Any },
                choices,
            ));
        }
        pack(format, &cases)
            .into_iter()
            .next()
            .or_else(|| witness(format))
            .expect("a format is accepted only if it has an input")
    }
}
