//! Shrinks a failure, by running the programs on each candidate.

use super::answers::Answered;
use super::evaluate::{Counterexample, Runner};
use super::passes::{prove_smallest, try_fresh_cases, try_own_candidates, try_smallest};
use super::task::Error;
use crate::generate::Role;
use crate::shrink::{
    Passes, Shrinker, Shrinking, Step, Stop, TestScope, Tested, drop_cases, shrink,
};
use bouton_format::Input;
use std::borrow::Cow;
use std::time::Duration;

const BACKSTOP: Duration = Duration::from_secs(30);
/// Without an oracle each try may be two runs, and a search has a clock already.
const BACKSTOP_WITH_PROGRAM: Duration = Duration::from_secs(15);

/// Most steps of shrinking are failures, and cold runs of those would take most of its time. So warm
/// runs decide each step, and are overruled if cold ones do not fail the result.
pub(super) fn smallest(
    runner: &Runner,
    input: Input,
    found: Counterexample,
) -> Result<(Input, Counterexample, Shrinking), Error> {
    if !found.miss.verdict.is_costly() {
        let (shrunk, _, end) = shrink_by(Runs::Unconfirmed, runner, input.clone(), &found)?;
        if shrunk == input {
            return Ok((input, found, end));
        }
        // Like a sample, it is put to the reference even if that has since failed on smaller ones.
        if let Ok(found) = fails_alike(Runs::Confirmed, runner, &shrunk, Role::Sample, &found)? {
            return Ok((shrunk, found, end));
        }
    }
    let (shrunk, best, end) = shrink_by(Runs::Confirmed, runner, input, &found)?;
    Ok((shrunk, best.unwrap_or(found), end))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Runs {
    Confirmed,
    Unconfirmed,
}

/// Also gives the run of the result, if that is another input.
fn shrink_by(
    runs: Runs,
    runner: &Runner,
    input: Input,
    model: &Counterexample,
) -> Result<(Input, Option<Counterexample>, Shrinking), Error> {
    let task = runner.task;
    let shrink_candidates = |shrinker: &mut Shrinker| try_own_candidates(task, shrinker);
    let fresh_cases = |shrinker: &mut Shrinker| try_fresh_cases(task, shrinker);
    // One case that does not count would hide all the others of a batch.
    let may_batch = !task.has_validator() && !task.format.constrains_the_answer();
    let mut passes = Passes { may_batch, ..Passes::general() };
    if model.miss.verdict.is_costly() {
        passes.opening = vec![&drop_cases, &stop_at_cases];
    } else {
        passes.opening.extend([
            &prove_smallest as &dyn Fn(&mut Shrinker) -> Step,
            &try_smallest,
            &prove_smallest,
        ]);
        passes.steps.insert(Passes::AFTER_THE_LISTS, &shrink_candidates);
        passes.when_stalled.insert(0, &prove_smallest);
        passes.when_stalled.push(&fresh_cases);
    }
    let (mut best, mut error) = (None, None);
    let role = |scope| if scope == TestScope::AnyCase { Role::Batch } else { Role::Ordinary };
    let mut test = |input: &Input, scope| match fails_alike(runs, runner, input, role(scope), model)
    {
        Ok(Ok(found)) if scope == TestScope::Whole => {
            best = Some(found);
            Tested::Fails
        }
        Ok(Ok(_)) => Tested::Fails,
        Ok(Err(tested)) => tested,
        // A checker that breaks on one candidate must not cost the failure at hand.
        Err(Error::NoVerdict { .. }) => Tested::Unknown,
        Err(trouble) => {
            error = Some(trouble);
            Tested::Broken
        }
    };
    let backstop = if task.reference.is_oracle() { BACKSTOP } else { BACKSTOP_WITH_PROGRAM };
    let (input, end) = shrink(&task.format, input, &passes, backstop, &mut test);
    error.map_or(Ok((input, best, end)), Err)
}

fn stop_at_cases(_: &mut Shrinker) -> Step {
    Err(Stop(Shrinking::CasesOnly))
}

/// The run, if the input fails as `model` does. A batch may fail in any way.
fn fails_alike(
    runs: Runs,
    runner: &Runner,
    input: &Input,
    role: Role,
    model: &Counterexample,
) -> Result<Result<Counterexample, Tested>, Error> {
    let will_do = |part: &Input| role == Role::Batch || part == input;
    let Some(input) = runner.task.valid_part(input)?.filter(|part| will_do(part)) else {
        return Ok(Err(Tested::Passes));
    };
    let (task, is_silent) = (runner.task, model.miss.is_silent);
    let unanswered = task.unanswered(&input);
    if !is_silent && runner.has_passed(&unanswered.text) {
        return Ok(Err(Tested::Passes));
    }
    let is_compared = task.reference.is_oracle() || model.miss.verdict.rests_on_the_answer();
    let needs_answer = task.format.constrains_the_answer()
        || is_compared && !is_silent && !task.reference.is_absent();
    let (input, mut test) = match needs_answer {
        false => (Cow::Borrowed(&*input), unanswered),
        true => match task.answered_part(&input, role, None)? {
            Answered::Part(part, test) if will_do(&part) => (part, test),
            _ => return Ok(Err(Tested::Unknown)),
        },
    };
    if task.unmet_answer_rule(&test).is_some() {
        return Ok(Err(Tested::Passes));
    }
    let found = match (runs, is_silent) {
        (Runs::Confirmed, true) => runner.inspect(test)?,
        (Runs::Unconfirmed, true) => runner.inspect_unconfirmed(test)?,
        (Runs::Unconfirmed, false) => runner.run_unconfirmed(&test)?,
        (Runs::Confirmed, false) => match runner.run(&mut test)? {
            None if needs_answer && test.expected.is_none() => return Ok(Err(Tested::Unknown)),
            found => found,
        },
    };
    Ok(match found {
        Some(found) if role == Role::Batch && !found.miss.verdict.is_costly() => Ok(found),
        Some(found) if found.miss.verdict == model.miss.verdict => {
            runner.reference_fault(&input, &found)?.map_or(Ok(found), |_| Err(Tested::Unknown))
        }
        _ => Err(Tested::Passes),
    })
}
