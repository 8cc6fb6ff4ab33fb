//! Shrinks a failure, by evaluating each candidate.

use super::error::Error;
use super::evaluation::{Counterexample, Evaluation, Program, Runs, Terms};
use super::passes::{prove_smallest, try_fresh_cases, try_own_candidates, try_smallest};
use super::question::Budget;
use super::subject::Candidate;
use super::task::Task;
use crate::shrink::{
    Passes, Shrinker, Shrinking, Step, Stop, TestScope, Tested, halve_cases, shrink,
};
use bouton_format::{Input, keep_cases};
use std::time::Duration;

const BACKSTOP: Duration = Duration::from_secs(30);
/// Without an oracle each try may be two runs, and a search has a clock already.
const BACKSTOP_WITH_PROGRAM: Duration = Duration::from_secs(15);

/// Most steps of shrinking are failures, and cold runs of those would take most of its time. So warm
/// runs decide each step, and are overruled if cold ones do not fail the result.
pub(super) fn smallest(
    task: &Task,
    candidate: &Candidate,
    found: Counterexample,
) -> Result<(Counterexample, Shrinking), Error> {
    let minimizer = Minimizer { task, candidate, model: &found };
    if !found.verdict.is_costly() {
        let (guess, end) = minimizer.shrink(Runs::Warm)?;
        let Some(guess) = guess else { return Ok((found, end)) };
        // It is put to the reference even if that has since failed on smaller inputs.
        if let Ok(confirmed) = minimizer.fails_alike(&guess.input, Budget::Full, Runs::Cold)? {
            return Ok((confirmed, end));
        } else if task.is_now_shared(&found)? {
            return Ok((found, end));
        }
    }
    let (best, end) = minimizer.shrink(Runs::WarmThenCold)?;
    Ok((best.unwrap_or(found), end))
}

#[derive(Clone, Copy)]
struct Minimizer<'a> {
    task: &'a Task<'a>,
    candidate: &'a Candidate<'a>,
    /// The failure that is being shrunk.
    model: &'a Counterexample,
}

impl Minimizer<'_> {
    /// Gives a smaller failure, if it finds one.
    fn shrink(&self, runs: Runs) -> Result<(Option<Counterexample>, Shrinking), Error> {
        let task = self.task;
        let own_candidates = |shrinker: &mut Shrinker| try_own_candidates(task, shrinker);
        let fresh_cases = |shrinker: &mut Shrinker| try_fresh_cases(task, shrinker);
        let stop_at_cases = |_: &mut Shrinker| Err(Stop(Shrinking::CasesOnly));
        // One case that does not count would hide all the others of a batch.
        let may_batch = task.validator.is_none() && !task.format.constrains_the_answer();
        let mut passes = Passes { may_batch, ..Passes::general() };
        if self.model.verdict.is_costly() {
            passes.opening = vec![&halve_cases, &stop_at_cases];
        } else {
            let prove = &prove_smallest as &dyn Fn(&mut Shrinker) -> Step;
            passes.opening.extend([prove, &try_smallest, prove]);
            passes.steps.insert(Passes::AFTER_THE_LISTS, &own_candidates);
            passes.when_stalled.insert(0, prove);
            passes.when_stalled.push(&fresh_cases);
        }
        let (mut best, mut error) = (None, None);
        let mut test = |input: &Input, scope| {
            let budget = if scope == TestScope::Whole { Budget::Rationed } else { Budget::ByCase };
            match self.fails_alike(input, budget, runs) {
                Ok(Ok(found)) if scope == TestScope::Whole => best = Some(found),
                Ok(Ok(_)) => {}
                Ok(Err(tested)) => return tested,
                Err(trouble) => {
                    error = Some(trouble);
                    return Tested::Broken;
                }
            }
            Tested::Fails
        };
        let backstop = if task.reference.is_oracle() { BACKSTOP } else { BACKSTOP_WITH_PROGRAM };
        let (_, end) = shrink(&task.format, self.model.input.clone(), &passes, backstop, &mut test);
        error.map_or(Ok((best, end)), Err)
    }

    /// The failure, if the input fails as the model does. A batch of candidates, which has a budget
    /// by case, may fail in any way.
    fn fails_alike(
        &self,
        input: &Input,
        budget: Budget,
        runs: Runs,
    ) -> Result<Result<Counterexample, Tested>, Error> {
        let (Self { task, candidate, model }, is_batch) = (*self, budget == Budget::ByCase);
        let is_compared = task.reference.is_oracle() || model.verdict.rests_on_the_answer();
        let needs_answer = is_compared && !model.needs_checks && !task.reference.is_absent();
        let checks = candidate.inspector.filter(|_| model.needs_checks);
        let program = checks.map_or(Program::Plain(candidate), Program::Checked);
        let spent = if needs_answer { budget } else { task.budget_to_run(budget) };
        let terms = Terms { needs_answer, ..Terms::new(program, spent, runs) };
        let evaluation = match task.evaluate(input, terms) {
            // A helper that breaks on one candidate must not cost the failure at hand.
            Err(Error::Reference { .. } | Error::Helper { .. }) => {
                return Ok(Err(Tested::Unknown));
            }
            evaluation => evaluation?,
        };
        if let Some(is_usable) = evaluation.usable_cases().filter(|_| is_batch) {
            let usable = keep_cases(&task.format, input, |case| is_usable[case]);
            return self.fails_alike(&usable, budget, runs);
        }
        Ok(match evaluation {
            Evaluation::Failed(found) if found.margin(task) < model.margin(task) => {
                Err(Tested::Unknown)
            }
            Evaluation::Failed(found) if found.verdict == model.verdict => Ok(*found),
            Evaluation::Failed(found) if is_batch && !found.verdict.is_costly() => Ok(*found),
            Evaluation::Unanswered(_, run) if needs_answer || run.is_none() => Err(Tested::Unknown),
            Evaluation::Inspected { is_finished: false } => Err(Tested::Unknown),
            _ => Err(Tested::Passes),
        })
    }
}
