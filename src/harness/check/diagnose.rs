//! Turns a failed run into a report: shrinks it, confirms it, and says which case is wrong and why.

use super::explain::{SPACING, differing_line, explain_case, only_spacing_differs};
use super::passes::{prove_smallest, try_fresh_cases, try_own_candidates, try_smallest};
use super::reference::{MAX_OUTPUT, Reference};
use super::runner::{Counterexample, Miss, Runner};
use super::task::Error;
use crate::harness::format::{Input, keep_cases};
use crate::harness::report::{Failure, Verdict};
use crate::harness::shrink::{
    Passes, Scope, Shrinker, Shrinking, Step, Stop, Tested, drop_cases, shrink,
};
use std::time::{Duration, Instant};

const BACKSTOP: Duration = Duration::from_secs(30);
/// With a reference program each try is two runs, and a search has a clock already.
const BACKSTOP_WITH_PROGRAM: Duration = Duration::from_secs(15);
const RERUNS: usize = 3;
/// An input of several cases with more values than this may be larger than any that a judge has.
const USUAL_WEIGHT: usize = 100;
const USUAL_OUTPUT: usize = 1 << 20;

const FLAKY: &str = "The program is flaky: given this input again, it did something else. \
                     Look for an uninitialised variable, or a run close to a limit.";
const SILENT: &str =
    "Only a build with run-time checks shows this. A judge may or may not punish it.";
const UNBOUNDED: &str = "The statement does not bound the number of cases, their total size or the \
                         length of the output, so a judge's own tests may be smaller than this.";

/// Without `input`, which a very large file is too costly to be, only the text is known.
pub(super) fn diagnose(
    runner: &Runner,
    input: Option<Input>,
    found: Counterexample,
    may_shrink: bool,
) -> Result<Failure, Error> {
    let (input, mut found, mut shrinking) = match input {
        Some(input) if may_shrink => {
            smallest(runner, input, found).map(|(input, found, end)| (Some(input), found, end))?
        }
        input => (input, found, Shrinking::NotAsked),
    };
    if let (None, Some(input)) = (&found.test.expected, &input)
        && let Some((part, test)) = runner.answered_part(input.clone())?
        && part == *input
    {
        found.test = test;
        runner.confirm_answer(&mut found.test)?;
    }
    let flaky = is_flaky(runner, &found)?;
    let mut explanation = match (runner.candidate.inspector, &input) {
        (Some(inspector), _) if found.miss.is_silent => {
            found.miss.outcome.stdout =
                runner.candidate.subject.run(&found.test.text, MAX_OUTPUT)?.stdout;
            vec![
                inspector.locate(&found.test.text)?.unwrap_or_else(|| cause(&found) + "."),
                SILENT.to_owned(),
            ]
        }
        (_, Some(input)) if !flaky || input.cases(&runner.task.format) == 1 => {
            explain(runner, input, &found)?
        }
        _ => vec![cause(&found)],
    };
    if flaky {
        explanation.push(FLAKY.to_owned());
        if shrinking == Shrinking::Smallest {
            shrinking = Shrinking::Settled;
        }
    }
    let expected = found.test.expected.map(|expected| expected.text);
    let is_large = |input: &Input| {
        (input.cases(&runner.task.format) > 1 && input.weight() > USUAL_WEIGHT)
            || expected.as_ref().is_some_and(|text| text.len() > USUAL_OUTPUT)
    };
    if may_shrink && runner.task.format.is_open_ended() && input.as_ref().is_some_and(is_large) {
        explanation.push(UNBOUNDED.to_owned());
    }
    Ok(Failure {
        verdict: found.miss.verdict,
        input: found.test.text,
        is_answered: expected.is_some(),
        expected: expected.unwrap_or_default(),
        actual: found.miss.outcome.stdout,
        stderr: found.miss.outcome.stderr,
        explanation: explanation.join("\n"),
        shrinking,
        flaky,
        is_silent: found.miss.is_silent,
    })
}

fn smallest(
    runner: &Runner,
    input: Input,
    mut best: Counterexample,
) -> Result<(Input, Counterexample, Shrinking), Error> {
    let task = runner.task;
    let shrink_candidates = |shrinker: &mut Shrinker| try_own_candidates(task, shrinker);
    let fresh_cases = |shrinker: &mut Shrinker| try_fresh_cases(task, shrinker);
    let mut passes = Passes::general();
    if best.miss.verdict.is_costly() {
        passes.opening = vec![&drop_cases, &stop_at_cases];
    } else {
        passes.opening.extend([
            &prove_smallest as &dyn Fn(&mut Shrinker) -> Step,
            &try_smallest,
            &prove_smallest,
        ]);
        passes.steps.insert(2, &shrink_candidates);
        passes.when_stalled.insert(0, &prove_smallest);
        passes.when_stalled.push(&fresh_cases);
    }
    let mut error = None;
    let mut test = |input: &Input, scope| match fails_alike(runner, input, scope, &best) {
        Ok(Ok(found)) if scope == Scope::Whole => {
            best = found;
            Tested::Fails
        }
        Ok(Ok(_)) => Tested::Fails,
        Ok(Err(tested)) => tested,
        Err(trouble) => {
            error = Some(trouble);
            Tested::Broken
        }
    };
    let backstop =
        if task.reference.program().is_some() { BACKSTOP_WITH_PROGRAM } else { BACKSTOP };
    let started = Instant::now();
    let (mut input, mut end) = shrink(&task.format, input, &passes, backstop, &mut test);
    // If several rows are needed, they are likely to be one case, which the sweep can then list.
    if let Some(one_case) = &task.one_case
        && end == Shrinking::Settled
        && input.cases(&task.format) > 1
    {
        (input, end) =
            shrink(one_case, input, &passes, backstop.saturating_sub(started.elapsed()), &mut test);
    }
    error.map_or(Ok((input, best, end)), Err)
}

fn stop_at_cases(_: &mut Shrinker) -> Step {
    Err(Stop(Shrinking::CasesOnly))
}

/// The run, if the input fails as `model` does. A batch may fail in any way.
fn fails_alike(
    runner: &Runner,
    input: &Input,
    scope: Scope,
    model: &Counterexample,
) -> Result<Result<Counterexample, Tested>, Error> {
    let will_do = |part: &Input| scope == Scope::AnyCase || part == input;
    let Some(input) = runner.task.valid_part(input.clone())?.filter(will_do) else {
        return Ok(Err(Tested::Passes));
    };
    let mut test = runner.unanswered(&input);
    let (input, found) = if model.miss.is_silent {
        (input, runner.inspect(test)?)
    } else if runner.has_passed(&test.text) {
        (input, None)
    } else if runner.task.reference.program().is_some() && !model.miss.verdict.rests_on_the_answer()
    {
        (input, runner.run(&mut test)?)
    } else {
        let Some((part, mut test)) = runner.answered_part(input)?.filter(|(part, _)| will_do(part))
        else {
            return Ok(Err(Tested::Unknown));
        };
        match runner.run(&mut test)? {
            None if test.expected.is_none() => return Ok(Err(Tested::Unknown)),
            found => (part, found),
        }
    };
    Ok(match found {
        Some(found) if scope == Scope::AnyCase && !found.miss.verdict.is_costly() => Ok(found),
        Some(found) if found.miss.verdict == model.miss.verdict => {
            runner.reference_fault(&input, &found)?.map_or(Ok(found), |_| Err(Tested::Unknown))
        }
        _ => Err(Tested::Passes),
    })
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
        if !runner.try_on(&found.test)?.is_some_and(is_same) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What is wrong, as far as the run itself shows.
fn cause(found: &Counterexample) -> String {
    let expected = found.test.expected.as_ref().map_or("", |expected| &expected.text);
    let stated = found
        .miss
        .outcome
        .fault
        .as_ref()
        .map(|fault| fault.cause.clone())
        .or(found.miss.remark.clone());
    stated.unwrap_or_else(|| differing_line(expected.as_bytes(), &found.miss.outcome.stdout))
}

/// Only an oracle answers case by case. A program's output is never split, since the rows of a
/// `repeat` need not be independent.
fn explain(runner: &Runner, input: &Input, found: &Counterexample) -> Result<Vec<String>, Error> {
    let (format, Reference::Oracle(oracle)) = (&*runner.task.format, &runner.task.reference) else {
        return Ok(vec![cause(found)]);
    };
    let in_words = |input: &Input, found: &Counterexample| match &found.test.expected {
        Some(expected)
            if found.miss.verdict == Verdict::WrongAnswer && found.miss.remark.is_none() =>
        {
            explain_case(
                &**oracle,
                input,
                input.cases(format) - 1,
                &expected.text,
                &found.miss.outcome.stdout,
            )
            .unwrap_or_else(|| cause(found))
        }
        _ => cause(found),
    };
    if input.cases(format) == 1 {
        return Ok(vec![in_words(input, found)]);
    } else if found.miss.verdict.is_costly() {
        return Ok(vec![cause(found)]);
    }
    // Outputs do not mark where a case ends, so this bisects for the shortest start that fails.
    let run = |input: &Input| runner.run(&mut runner.answered(input)?);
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
