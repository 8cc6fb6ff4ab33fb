//! Works out what to say of a long failing input: what it is like, whether a known attack explains
//! the failure, and how the time grows with the size.

use super::evaluation::{Counterexample, Program, Runs, Terms};
use super::question::Budget;
use super::subject::Candidate;
use super::task::Task;
use crate::Usage;
use crate::generate::{Family, describe, thinned};
use crate::report::{Profile, Timing, Verdict, is_long};
use bouton_format::{Input, Value};
use std::time::Duration;

/// Sizes are doubled from this fraction of the failing one.
const DOUBLINGS: u32 = 10;
const SIZES_SHOWN: usize = 3;
/// The doublings stop once a run has taken this fraction of the failing run's time.
const SLOW_ENOUGH: u32 = 12;

pub(super) struct Profiler<'a> {
    pub(super) task: &'a Task<'a>,
    pub(super) candidate: &'a Candidate<'a>,
    pub(super) found: &'a Counterexample,
}

impl Profiler<'_> {
    /// `origin` is the family of the input before it was shrunk. Only `may_edit` allows other inputs
    /// to be run.
    pub(super) fn profile(&self, origin: Option<&Family>, may_edit: bool) -> Profile {
        let found = self.found;
        let is_abridged = is_long(found.text.as_bytes());
        let recipe = (found.verdict.is_costly() && is_abridged)
            .then(|| describe(&self.task.format, &found.input));
        let is_timed = found.verdict == Verdict::TimeLimit && may_edit;
        Profile {
            recipe: recipe.filter(|words| !words.is_empty()),
            attack: origin.filter(|_| is_abridged).and_then(|family| self.attack(family)),
            growth: if is_timed { self.growth() } else { Vec::new() },
        }
    }

    /// The attack is named only if plainer inputs of its size do the program no harm.
    fn attack(&self, family: &Family) -> Option<String> {
        let found = self.found;
        let attack = family.attack().filter(|attack| attack.verdict == found.verdict)?;
        let mut slowest = Duration::ZERO;
        for control in family.controls() {
            slowest = slowest.max(self.usage_if_right(&self.input_of(&control)?)?.cpu);
        }
        let evidence = match found.verdict.is_costly() {
            true if 2 * slowest > found.run.usage.cpu => return None,
            true => format!("Plain inputs of that size take up to {:.2} s.", slowest.as_secs_f64()),
            false => "A random input of that size is answered right.".to_owned(),
        };
        Some(format!(
            "It was built to hold {}. {evidence}\nThe usual cause is {}",
            attack.name, attack.explanation
        ))
    }

    fn growth(&self) -> Vec<Timing> {
        let (found, generator) = (self.found, self.task.generator());
        let Some(longest) =
            generator.scales().into_iter().max_by_key(|&id| found.input.greatest(id))
        else {
            return Vec::new();
        };
        let mut timings = Vec::<Timing>::new();
        for divisor in (1..=DOUBLINGS).rev().map(|doublings| Value::pow(2, doublings)) {
            let input = match &found.family {
                Some(family) => self.input_of(&family.divided(divisor)),
                None => thinned(generator, &found.input, divisor),
            };
            let Some(input) = input else { continue };
            let size = input.greatest(longest);
            let before = timings.last().map_or(1, |timing| timing.size);
            if size <= before || size >= found.input.greatest(longest) {
                continue;
            }
            let Some(Usage { cpu, .. }) = self.usage_if_right(&input) else { break };
            timings.push(Timing {
                name: self.task.format.variables[longest].name.clone(),
                size,
                cpu,
                weight: input.weight(),
            });
            if cpu * SLOW_ENOUGH > found.run.usage.cpu && timings.len() >= SIZES_SHOWN {
                break;
            }
        }
        timings.split_off(timings.len().saturating_sub(SIZES_SHOWN))
    }

    fn input_of(&self, family: &Family) -> Option<Input> {
        family.input(self.task.generator().for_long_inputs())
    }

    /// Nothing unless the input is valid and the program gets through it. Trouble with it must not
    /// cost the failure at hand.
    fn usage_if_right(&self, input: &Input) -> Option<Usage> {
        let needs_answer = self.found.verdict.rests_on_the_answer();
        let budget =
            if needs_answer { Budget::Full } else { self.task.budget_to_run(Budget::Rationed) };
        let terms = Terms::new(Program::Plain(self.candidate), budget, Runs::Cold);
        let evaluation = self.task.evaluate(input, Terms { needs_answer, ..terms }).ok()?;
        Some(evaluation.survived_run()?.usage)
    }
}
