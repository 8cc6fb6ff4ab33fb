//! Test files for a judge, chosen from the search's own kinds of input for what they catch.

use super::blame::Verification;
use super::earned::conclude;
use super::error::Error;
use super::evaluation::{Evaluation, Program, Runs, Terms};
use super::gaps::missed_bounds;
use super::question::{Budget, Expected, Question};
use super::stats::Stats;
use super::task::Task;
use crate::generate::{AnswerKind, End, Family, Feedback, Pool, Sources, short_families, topics};
use crate::lock;
use crate::report::Gap;
use bouton_format::{Input, join_cases, keep_cases, render};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

/// With its output beside each input, and an index, this stays within 40 files.
const MAX_FILES: usize = 19;
const MAX_BYTES: usize = 19_900_000;
/// The most short inputs that are run to find rare answers, and how many of those are enough.
const EXPLORED: usize = 600;
const ENOUGH: usize = 6;
/// How many families are tried short, to choose those that get a long file.
const SCREENED: usize = 60;
/// If a validator refuses the first batch for a file, this many cases are offered to it one by one.
const OFFERED_ALONE: usize = 48;

const UNCHECKED: &str = "The reference's build with checks did not finish on every input, so an \
                         overflow in some answers is not ruled out.";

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

/// Up to 19 test files, which depend on the seed alone, and notes on what they leave out.
pub fn test_data(task: &Task, seed: u64) -> Result<(Vec<TestFile>, Vec<String>), Error> {
    task.try_validator()?;
    if let Some(helper_fault) = lock(&task.helper_fault).take() {
        return Err(helper_fault);
    }
    let (mut tried, mut written, mut notes) = (Stats::default(), Stats::default(), Vec::new());
    let pool = explore(task, seed, &mut tried)?;
    let screened = screen(task, seed, &mut notes)?;
    let (mut files, mut bytes) = (Vec::<TestFile>::new(), 0);
    let mut is_unchecked = false;
    let mut times_answered = HashMap::<String, usize>::new();
    // Those that are refused, or are in a file already.
    let mut unwanted = HashSet::new();
    for topic in topics(task.generator(), &pool, screened, seed) {
        // Of the inputs that would do, the one with the rarest answer is kept.
        let mut best = None::<(usize, TestFile, Answered)>;
        for (index, (mut purpose, whole)) in topic.inputs.enumerate() {
            let fingerprint = whole.fingerprint();
            if unwanted.contains(&fingerprint) {
                continue;
            }
            // What is left of a worst case is none.
            let may_cut = index == 0 && !topic.is_a_worst_case;
            let accepted = match accepted_part(task, &whole, may_cut, &mut tried) {
                Err(Error::Reference { cause, .. }) if topic.is_a_worst_case => {
                    notes.push(format!(
                        "One test is left out, since the reference fails on {purpose}. {cause}"
                    ));
                    None
                }
                accepted => accepted?,
            };
            let Some((input, expected)) = accepted else {
                unwanted.insert(fingerprint);
                continue;
            };
            let text = render(&task.format, &input);
            if files.iter().any(|file| file.input == text) {
                unwanted.insert(fingerprint);
                continue;
            }
            let output = expected.text.clone();
            let times = times_answered.get(&output).copied().unwrap_or(0);
            if best.as_ref().is_none_or(|(fewest, ..)| times < *fewest) {
                let cases = input.cases(&task.format);
                if task.validator.is_some() && input != whole {
                    purpose = format!("what the validator left of: {purpose}");
                } else if task.format.constrains_the_answer() && input != whole {
                    purpose = format!("the cases that count of: {purpose}");
                }
                best = Some((
                    times,
                    TestFile { purpose, cases, input: text, output },
                    (input, expected),
                ));
            }
            if times * times_answered.len() < files.len().max(1) {
                break;
            }
        }
        let Some((_, file, (input, expected))) = best else { continue };
        if bytes + file.input.len() + file.output.len() <= MAX_BYTES || files.is_empty() {
            bytes += file.input.len() + file.output.len();
            *times_answered.entry(file.output.clone()).or_default() += 1;
            if let Some(reference) = task.reference.program() {
                let question = Question::cold(&task.format, &input, &file.input);
                match task.verify_answer(reference, question, &expected, None)? {
                    Verification::Verified => {}
                    Verification::ChecksUnfinished => is_unchecked = true,
                    Verification::Withdrawn(why) => {
                        return Err(why.into_error().unwrap_or(Error::NoCases));
                    }
                }
            }
            written.compared(&task.format, &input, &expected);
            files.push(file);
        }
        if files.len() == MAX_FILES {
            break;
        }
    }
    files.sort_by_key(|file| file.input.len() > 100_000);
    tried.report.is_search = true;
    let mut gaps = conclude(task, tried, None)?.gaps;
    gaps.retain(|gap| matches!(gap, Gap::Refused { .. } | Gap::Excluded { .. }));
    // So few files cannot be asked to hold every bound, unless something kept one from them.
    if !gaps.is_empty() {
        gaps.extend(missed_bounds(task, &written).into_iter().flatten());
    }
    notes.extend(is_unchecked.then(|| UNCHECKED.to_owned()));
    let empty = files.iter().filter(|file| file.output.trim().is_empty()).count();
    notes.extend((empty > 0).then(|| format!("The answer is empty in {empty} of the tests.")));
    notes.extend(gaps.iter().chain(&written.usual_answer()).map(Gap::to_string));
    Ok((files, notes))
}

/// Learns which short inputs give which answers. A problem's own shapes already aim at each.
fn explore(task: &Task, seed: u64, tried: &mut Stats) -> Result<Pool, Error> {
    let mut sources = Sources::short(task.generator(), true, seed);
    for _ in 0..if task.shapes.is_empty() { EXPLORED } else { 0 } {
        let Some(drawn) = sources.draw(End::NEVER) else { break };
        let answered = part_that_counts(task, &drawn.made.input, tried)?;
        let feedback = answered.map(|(_, it)| Feedback::Answer(AnswerKind::of(&it.text)));
        sources.learn(drawn, feedback.unwrap_or_default(), None, Duration::ZERO);
        if sources.pool.by_rarity().iter().rev().skip(1).map(Vec::len).sum::<usize>() >= ENOUGH {
            break;
        }
    }
    Ok(sources.pool)
}

/// With no program to time, the answers tell which families are hard. One that is long and varied, to
/// an input that is too, means many queries of a large structure.
fn screen(
    task: &Task,
    seed: u64,
    notes: &mut Vec<String>,
) -> Result<Vec<(&'static str, Family)>, Error> {
    let variety = |text: &str| text.split_ascii_whitespace().collect::<HashSet<_>>().len();
    let mut answered = Vec::new();
    for (family, short) in short_families(task.generator(), seed).take(SCREENED) {
        match short.map(|short| part_that_counts(task, &short, &mut Stats::default())) {
            Some(Ok(Some((input, Expected { text, .. })))) => {
                let work = variety(&render(&task.format, &input)) * variety(&text);
                answered.push((work, (AnswerKind::of(&text).farthest(), work), family));
            }
            Some(Err(Error::Reference { cause, .. })) => {
                notes.push(format!(
                    "Few lists in phases were tried, since the reference fails on one. {cause}"
                ));
                break;
            }
            Some(Err(error)) => return Err(error),
            _ => {}
        }
    }
    let busiest = answered.iter().max_by_key(|(work, ..)| *work);
    let greatest = answered.iter().max_by_key(|(_, answer, _)| *answer);
    let chosen = [
        ("lists in phases, with many different values", busiest),
        ("lists in phases, with a great answer", greatest),
    ];
    Ok(chosen.into_iter().filter_map(|(purpose, best)| Some((purpose, best?.2.clone()))).collect())
}

/// An input with its answer.
type Answered = (Input, Expected);

fn accepted_part(
    task: &Task,
    input: &Input,
    may_cut: bool,
    tried: &mut Stats,
) -> Result<Option<Answered>, Error> {
    let (format, cases) = (&*task.format, input.cases(&task.format));
    if let Some(part) = part_that_counts(task, input, tried)? {
        return Ok(Some(part));
    }
    let mut accepted = Vec::new();
    for index in (0..cases.min(OFFERED_ALONE)).filter(|_| may_cut && cases > 1) {
        let case = keep_cases(format, input, |case| case == index);
        accepted.extend(part_that_counts(task, &case, tried)?.map(|(input, _)| input));
    }
    if accepted.is_empty() {
        return Ok(None);
    }
    part_that_counts(task, &join_cases(format, accepted), tried)
}

fn part_that_counts(
    task: &Task,
    input: &Input,
    tried: &mut Stats,
) -> Result<Option<Answered>, Error> {
    let evaluation = task.evaluate(input, Terms::new(Program::None, Budget::Ample, Runs::Cold))?;
    if let (Evaluation::Invalid(_), Some(is_valid)) = (&evaluation, evaluation.usable_cases()) {
        return part_that_counts(
            task,
            &keep_cases(&task.format, input, |case| is_valid[case]),
            tried,
        );
    }
    tried.record(&task.format, input, Program::None, &evaluation);
    match evaluation {
        Evaluation::Passed(expected, _) => Ok(Some((input.clone(), expected))),
        Evaluation::Unanswered(why, _) => Err(why.into_error().unwrap_or(Error::NoCases)),
        _ => Ok(None),
    }
}
