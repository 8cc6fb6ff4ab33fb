//! Turns a failed run into a report: shrinks it, and sees whether it repeats.

use super::checker_trial::CONVENTIONS;
use super::emphasis::emphasis;
use super::error::Error;
use super::evaluation::Counterexample;
use super::explain::{USUAL_WEIGHT, cause, explain};
use super::minimize::smallest;
use super::profile::Profiler;
use super::question::Budget;
use super::subject::{Candidate, Conditions, Outcome};
use super::task::Task;
use crate::panics::place_of_panic;
use crate::report::{Basis, Failure};
use crate::shrink::Shrinking;

const RERUNS: usize = 3;
const USUAL_OUTPUT: usize = 1 << 20;

const FLAKY: &str = "The program is flaky: given this input again, it did something else. \
                     Look for an uninitialised variable, or a run close to a limit.";
const CHANGED_BY_ITS_PANIC: &str = "After this panic it no longer fails in the same way, so the input is not shrunk. \
    Look for state that outlives a call, such as a lock that the panic has poisoned.";
const SILENT: &str =
    "Only a build with run-time checks shows this. A judge may or may not punish it.";
const UNCHECKED: &str = "The reference's own build with checks did not finish on this input, so an \
                         overflow in the reference is not ruled out.";
const UNTRIED: &str = "The checker has accepted no output yet, so it may be at fault instead.";
const EMPTY_ANSWER: &str =
    "The reference prints nothing here. If that is how it gives up, make it exit with 1.";
const UNBOUNDED: &str = "The statement does not bound the number of cases, their total size or the \
                         length of the output, so a judge's own tests may be smaller than this.";

/// Gives nothing if shrinking shows that the input may be invalid.
pub(super) fn diagnose(
    task: &Task,
    candidate: &Candidate,
    found: Counterexample,
    may_shrink: bool,
) -> Result<Option<Failure>, Error> {
    let (format, found_at, family) = (&*task.format, found.found_at, found.family.clone());
    // No other input would have an answer like it.
    let rests_on_a_given_answer = found.verdict.rests_on_the_answer()
        && !task.reference.gives_answers()
        && found.expected.as_ref().is_some_and(|expected| expected.basis.has_answer());
    let has_changed = may_shrink && is_changed_by_its_panic(candidate, &found)?;
    let (mut found, mut shrinking) = if !may_shrink || has_changed || rests_on_a_given_answer {
        (found, Shrinking::NotAsked)
    } else if format.is_free_text() {
        (found, Shrinking::NoFormat)
    } else {
        smallest(task, candidate, found)?
    };
    if task.is_now_shared(&found)? {
        return Ok(None);
    }
    task.add_answer(&mut found, Budget::FullUnlessOutgrown)?;
    let (flaky, cases) = (has_changed || is_flaky(candidate, &found)?, found.input.cases(format));
    let mut wrong_case = None;
    let mut explanation = match candidate.inspector {
        Some(inspector) if found.needs_checks => {
            let Outcome { stdout, dialogue, .. } = rerun(candidate, &found)?;
            (found.run.outcome.stdout, found.run.outcome.dialogue) = (stdout, dialogue);
            let located = inspector.locate(&found.text, Conditions::cold_with(found.answer()))?;
            vec![located.unwrap_or_else(|| cause(task, &found) + "."), SILENT.to_owned()]
        }
        _ if has_changed => vec![cause(task, &found), CHANGED_BY_ITS_PANIC.to_owned()],
        _ if !flaky || cases == 1 => explain(task, candidate, &found, &mut wrong_case)?,
        _ => vec![cause(task, &found)],
    };
    if flaky && !has_changed {
        explanation.push(FLAKY.to_owned());
        if shrinking == Shrinking::Smallest {
            shrinking = Shrinking::Settled;
        }
    }
    explanation.extend(doubts(task, &found, shrinking));
    let profile = Profiler { task, candidate, found: &found }.profile(family.as_ref(), may_shrink);
    let emphasis = emphasis(task, &found, wrong_case);
    let (expected, basis) = match found.expected {
        Some(expected) => (expected.text, expected.basis),
        None if task.reference.is_absent() => (String::new(), Basis::NoReference),
        None => (String::new(), Basis::BeyondReference),
    };
    let Outcome { stdout: actual, stderr, dialogue, .. } = found.run.outcome;
    Ok(Some(Failure {
        verdict: found.verdict,
        emphasis,
        input: found.text,
        expected,
        basis,
        transcript: dialogue.map(|dialogue| dialogue.transcript),
        profile,
        actual,
        stderr,
        explanation: explanation.join("\n"),
        shrinking,
        flaky,
        needs_checks: found.needs_checks,
        generator_seed: None,
        found_at,
    }))
}

/// The ways in which the fault may lie elsewhere.
fn doubts(task: &Task, found: &Counterexample, shrinking: Shrinking) -> Vec<String> {
    let is_untried = found.remark.is_some() && !task.comparison.reads_the_output();
    let is_empty = found.verdict.rests_on_the_answer()
        && task.reference.program().is_some()
        && found.expected.as_ref().is_some_and(|it| it.basis == Basis::Reference)
        && found.answer().trim().is_empty();
    let is_large = found.input.cases(&task.format) > 1 && found.input.weight() > USUAL_WEIGHT
        || found.answer().len() > USUAL_OUTPUT;
    let is_unbounded = shrinking != Shrinking::NotAsked && task.format.is_open_ended() && is_large;
    let doubts = [
        (is_untried, UNTRIED),
        (is_untried, CONVENTIONS),
        (is_empty, EMPTY_ANSWER),
        (found.is_answer_unchecked, UNCHECKED),
        (is_unbounded, UNBOUNDED),
    ];
    doubts.into_iter().filter(|(holds, _)| *holds).map(|(_, doubt)| doubt.to_owned()).collect()
}

fn rerun(candidate: &Candidate, found: &Counterexample) -> Result<Outcome, Error> {
    let conditions =
        Conditions { output_cap: found.output_cap, ..Conditions::cold_with(found.answer()) };
    Ok(candidate.run(&found.text, conditions)?.outcome)
}

/// A function in this process may be left so broken that any input fails, and would shrink to one.
fn is_changed_by_its_panic(candidate: &Candidate, found: &Counterexample) -> Result<bool, Error> {
    fn place(outcome: &Outcome) -> Option<&str> {
        place_of_panic(&outcome.fault.as_ref()?.cause)
    }
    let Some(first) = place(&found.run.outcome) else { return Ok(false) };
    Ok(place(&rerun(candidate, found)?) != Some(first))
}

fn is_flaky(candidate: &Candidate, found: &Counterexample) -> Result<bool, Error> {
    let reruns = match found.verdict {
        // The inspector has seen its finding repeat.
        _ if found.needs_checks => 0,
        verdict if verdict.is_costly() => 1,
        _ => RERUNS,
    };
    for _ in 0..reruns {
        if rerun(candidate, found)?.behaviour() != found.run.outcome.behaviour() {
            return Ok(true);
        }
    }
    Ok(false)
}
