//! Turns a failed run into a report: shrinks it, confirms it, and says which case is wrong and why.

use super::answers::Answered;
use super::evaluate::{Counterexample, Miss, Runner};
use super::explain::{SPACING, differing_line, explain_case, only_spacing_differs};
use super::minimize::smallest;
use super::reference::{MAX_OUTPUT, Reference};
use super::task::{Error, Task};
use crate::generate::Role;
use crate::panics::place_of_panic;
use crate::report::{Basis, Failure, Verdict};
use crate::shrink::Shrinking;
use bouton_format::{Input, keep_cases};

const RERUNS: usize = 3;
/// An input of several cases with more values than this may be larger than any that a judge has.
const USUAL_WEIGHT: usize = 100;
const USUAL_OUTPUT: usize = 1 << 20;

const FLAKY: &str = "The program is flaky: given this input again, it did something else. \
                     Look for an uninitialised variable, or a run close to a limit.";
const CHANGED_BY_ITS_PANIC: &str = "After this panic it no longer fails in the same way, so the input is not shrunk. \
    Look for state that outlives a call, such as a lock that the panic has poisoned.";
const SILENT: &str =
    "Only a build with run-time checks shows this. A judge may or may not punish it.";
const UNBOUNDED: &str = "The statement does not bound the number of cases, their total size or the \
                         length of the output, so a judge's own tests may be smaller than this.";

pub(super) fn diagnose(
    runner: &Runner,
    input: Input,
    found: Counterexample,
    may_shrink: bool,
) -> Result<Failure, Error> {
    let (task, format) = (runner.task, &*runner.task.format);
    // No other input would have an answer like it.
    let rests_on_a_given_answer = found.miss.verdict.rests_on_the_answer()
        && !task.reference.gives_answers()
        && found.test.right_answer().is_some();
    let has_changed = may_shrink && is_changed_by_its_panic(runner, &found)?;
    let (input, mut found, mut shrinking) = if !may_shrink || has_changed || rests_on_a_given_answer
    {
        (input, found, Shrinking::NotAsked)
    } else if format.is_free_text() {
        (input, found, Shrinking::NoFormat)
    } else {
        smallest(runner, input, found)?
    };
    if found.test.expected.is_none()
        && let Answered::Part(part, test) = task.answered_part(&input, Role::Limit, None)?
        && *part == input
    {
        found.test = test;
        task.confirm_answer(&mut found.test)?;
    }
    let flaky = has_changed || is_flaky(runner, &found)?;
    let mut explanation = match runner.candidate.inspector {
        Some(inspector) if found.miss.is_silent => {
            found.miss.outcome.stdout =
                runner.candidate.subject.run(&found.test.text, MAX_OUTPUT)?.stdout;
            let located = inspector.locate(&found.test.text)?;
            vec![located.unwrap_or_else(|| cause(task, &found) + "."), SILENT.to_owned()]
        }
        _ if has_changed => vec![cause(task, &found), CHANGED_BY_ITS_PANIC.to_owned()],
        _ if !flaky || input.cases(format) == 1 => explain(runner, &input, &found)?,
        _ => vec![cause(task, &found)],
    };
    let Counterexample { test, miss } = found;
    let (expected, basis) = match test.expected {
        Some(expected) => (expected.text, expected.basis),
        None if task.reference.is_absent() => (String::new(), Basis::NoReference),
        None => (String::new(), Basis::BeyondReference),
    };
    if flaky && !has_changed {
        explanation.push(FLAKY.to_owned());
        if shrinking == Shrinking::Smallest {
            shrinking = Shrinking::Settled;
        }
    }
    let is_large =
        input.cases(format) > 1 && input.weight() > USUAL_WEIGHT || expected.len() > USUAL_OUTPUT;
    if shrinking != Shrinking::NotAsked && format.is_open_ended() && is_large {
        explanation.push(UNBOUNDED.to_owned());
    }
    Ok(Failure {
        verdict: miss.verdict,
        focus: task
            .leniency
            .first_difference(expected.as_bytes(), &miss.outcome.stdout)
            .unwrap_or(0),
        input: test.text,
        expected,
        basis,
        actual: miss.outcome.stdout,
        stderr: miss.outcome.stderr,
        explanation: explanation.join("\n"),
        shrinking,
        flaky,
        is_silent: miss.is_silent,
        generator_seed: None,
    })
}

/// A function in this process may be left so broken that any input fails, and would shrink to one.
fn is_changed_by_its_panic(runner: &Runner, found: &Counterexample) -> Result<bool, Error> {
    fn place(miss: &Miss) -> Option<&str> {
        place_of_panic(&miss.outcome.fault.as_ref()?.cause)
    }
    let Some(first) = place(&found.miss) else { return Ok(false) };
    Ok(runner.run_cold(&found.test)?.as_ref().and_then(place) != Some(first))
}

fn is_flaky(runner: &Runner, found: &Counterexample) -> Result<bool, Error> {
    let reruns = match found.miss.verdict {
        // The inspector has seen its finding repeat.
        _ if found.miss.is_silent => 0,
        verdict if verdict.is_costly() => 1,
        _ => RERUNS,
    };
    let is_same = |again: Miss| again.outcome.agrees_with(&found.miss.outcome);
    for _ in 0..reruns {
        if !runner.run_cold(&found.test)?.is_some_and(is_same) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What is wrong, as far as the run itself shows.
fn cause(task: &Task, found: &Counterexample) -> String {
    let Miss { outcome, remark, .. } = &found.miss;
    let stated = outcome.fault.as_ref().map(|fault| &fault.cause).or(remark.as_ref()).cloned();
    let expected = found.test.answer().as_bytes();
    stated.unwrap_or_else(|| differing_line(task.leniency, expected, &outcome.stdout))
}

/// Only an oracle answers case by case. A program's output is never split, since the rows of a
/// `repeat` need not be independent.
fn explain(runner: &Runner, input: &Input, found: &Counterexample) -> Result<Vec<String>, Error> {
    let (task, format) = (runner.task, &*runner.task.format);
    let cause = |found: &Counterexample| cause(task, found);
    let (Reference::Oracle(oracle), None) = (&task.reference, &input.verbatim) else {
        return Ok(vec![cause(found)]);
    };
    let in_words = |input: &Input, found: &Counterexample| {
        let (Miss { outcome, verdict, remark, .. }, last) = (&found.miss, input.cases(format) - 1);
        (*verdict == Verdict::WrongAnswer && remark.is_none())
            .then(|| {
                explain_case(
                    task.leniency,
                    &**oracle,
                    input,
                    last,
                    found.test.answer(),
                    &outcome.stdout,
                )
            })
            .flatten()
            .unwrap_or_else(|| cause(found))
    };
    if input.cases(format) == 1 {
        return Ok(vec![in_words(input, found)]);
    } else if found.miss.verdict.is_costly() {
        return Ok(vec![cause(found)]);
    }
    // Outputs do not mark where a case ends, so this bisects for the shortest start that fails.
    let run = |input: &Input| runner.run(&mut task.answered(input, Role::Essential)?);
    let start = |cases: usize| keep_cases(format, input, |case| case < cases);
    let (mut passing, mut failing) = (0, input.cases(format));
    while passing + 1 < failing {
        let middle = passing.midpoint(failing);
        *if run(&start(middle))?.is_some() { &mut failing } else { &mut passing } = middle;
    }
    let Some(again) =
        run(&start(failing))?.filter(|again| again.miss.verdict == found.miss.verdict)
    else {
        return Ok(vec![cause(found)]);
    };
    if only_spacing_differs(&again) {
        return Ok(vec![format!("Case {failing}: {SPACING}")]);
    }
    let mut explanation = vec![format!("Case {failing}: {}", in_words(&start(failing), &again))];
    if failing > 1 && run(&keep_cases(format, input, |case| case == failing - 1))?.is_none() {
        explanation.push(match start(failing).weight() {
            ..=USUAL_WEIGHT => format!(
                "Case {failing} passes alone, and fails only after another one. \
                 Look for state left over from the case before, or output between cases."
            ),
            _ => format!("Case {failing} passes alone. Look for an array or a counter that earlier cases fill, or leave dirty."),
        });
    }
    Ok(explanation)
}
