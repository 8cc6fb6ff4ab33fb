//! Test files for a judge, chosen from the search's own kinds of input for what they catch.

use super::answers::TestCase;
use super::task::{Error, Task};
use crate::generate::{AnswerKind, End, Feedback, Pool, Role, Sources, topics};
use bouton_format::{Input, join_cases, keep_cases, render};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

/// With its output beside each input, and an index, this stays within 40 files.
const MAX_FILES: usize = 19;
const MAX_BYTES: usize = 19_900_000;
/// The most short inputs that are run to find rare answers, and how many of those are enough.
const EXPLORED: usize = 600;
const ENOUGH: usize = 6;
/// If a validator refuses the first batch for a file, this many cases are offered to it one by one.
const OFFERED_ALONE: usize = 48;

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
    let pool = explore(task, seed)?;
    let (mut files, mut bytes) = (Vec::<TestFile>::new(), 0);
    let mut times_answered = HashMap::<String, usize>::new();
    // Those that are refused, or are in a file already.
    let mut unwanted = HashSet::new();
    for topic in topics(task.generator(), &pool, seed) {
        // Of the inputs that would do, the one with the rarest answer is kept.
        let mut best = None::<(usize, TestFile)>;
        for (index, (mut purpose, whole)) in topic.enumerate() {
            let fingerprint = whole.fingerprint();
            if unwanted.contains(&fingerprint) {
                continue;
            }
            let Some(Accepted { input, answered }) = accepted_part(task, &whole, index == 0)?
            else {
                unwanted.insert(fingerprint);
                continue;
            };
            let text = render(&task.format, &input);
            if files.iter().any(|file| file.input == text) {
                unwanted.insert(fingerprint);
                continue;
            }
            let output = trusted_answer(task, &input, answered)?;
            let times = times_answered.get(&output).copied().unwrap_or(0);
            if best.as_ref().is_none_or(|(fewest, _)| times < *fewest) {
                let cases = input.cases(&task.format);
                if task.has_validator() && input != whole {
                    purpose = format!("what the validator left of: {purpose}");
                } else if task.format.constrains_the_answer() && input != whole {
                    purpose = format!("the cases that count of: {purpose}");
                }
                best = Some((times, TestFile { purpose, cases, input: text, output }));
            }
            if times * times_answered.len() < files.len().max(1) {
                break;
            }
        }
        let Some((_, file)) = best else { continue };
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

/// Learns which short inputs give which answers. A problem's own shapes already aim at each.
fn explore(task: &Task, seed: u64) -> Result<Pool, Error> {
    let mut sources = Sources::short(task.generator(), true, seed);
    for _ in 0..if task.shapes.is_empty() { EXPLORED } else { 0 } {
        let Some(drawn) = sources.draw(End::NEVER) else { break };
        let valid = part_that_counts(task, &drawn.input)?;
        let answer = valid.map(|it| trusted_answer(task, &it.input, it.answered)).transpose()?;
        let feedback = answer.map(|answer| Feedback::Answer(AnswerKind::of(&answer)));
        sources.learn(drawn, feedback.unwrap_or_default(), Duration::ZERO);
        if sources.pool.by_rarity().iter().rev().skip(1).map(Vec::len).sum::<usize>() >= ENOUGH {
            break;
        }
    }
    Ok(sources.pool)
}

struct Accepted {
    input: Input,
    /// With its answer, if that was needed to accept it.
    answered: Option<TestCase>,
}

fn accepted_part(task: &Task, input: &Input, is_first: bool) -> Result<Option<Accepted>, Error> {
    let (format, cases) = (&*task.format, input.cases(&task.format));
    if let Some(part) = part_that_counts(task, input)? {
        return Ok(Some(part));
    }
    let mut accepted = Vec::new();
    for index in (0..cases.min(OFFERED_ALONE)).filter(|_| is_first && cases > 1) {
        let case = keep_cases(format, input, |case| case == index);
        accepted.extend(part_that_counts(task, &case)?.map(|it| it.input));
    }
    if accepted.is_empty() {
        return Ok(None);
    }
    part_that_counts(task, &join_cases(format, accepted))
}

fn part_that_counts(task: &Task, input: &Input) -> Result<Option<Accepted>, Error> {
    let Some(part) = task.valid_part(input)? else { return Ok(None) };
    let needs_answer = task.format.constrains_the_answer();
    let answered = needs_answer.then(|| task.answered(&part, Role::Essential)).transpose()?;
    let counts = answered.as_ref().is_none_or(|test| task.unmet_answer_rule(test).is_none());
    Ok(counts.then(|| Accepted { input: part.into_owned(), answered }))
}

fn trusted_answer(task: &Task, input: &Input, answered: Option<TestCase>) -> Result<String, Error> {
    let test = answered.map_or_else(|| task.answered(input, Role::Essential), Ok)?;
    if let Some(defect) = task.reference_defect(input, &test.text)? {
        return Err(Error::Reference { input: test.text, cause: defect.cause + "." });
    }
    Ok(test.expected.map(|expected| expected.text).unwrap_or_default())
}
