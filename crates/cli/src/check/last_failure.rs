//! Remembers the input that failed, so that the next check of the same program tries it first.

use super::args::Args;
use super::findings::{Findings, Retried};
use super::generator_files::generator_digest;
use super::test_files::as_sample;
use crate::helpers::Helpers;
use crate::problem::Target;
use anyhow::Result;
use bouton_format::Sample;
use bouton_program::cache::{Entry, digest};
use bouton_search::{Candidate, Failure, Replay, Report, Task, Verdict};
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Serialize, Deserialize)]
struct Remembered {
    input: String,
    needs_answer: bool,
    /// The seed for which the generator prints it, if it heeds its seed.
    seed: Option<u32>,
    generator_files: Option<u128>,
}

pub(super) struct LastFailure<'a> {
    entry: Entry,
    args: &'a Args,
}

impl<'a> LastFailure<'a> {
    /// A built-in problem has none, since there the seed alone fixes the report.
    pub(super) fn of(args: &'a Args, target: &Target) -> Option<Self> {
        let problem = match target {
            Target::File(format) if args.input.is_empty() => format,
            Target::FreeText(_) => args.generator.as_ref()?,
            _ => return None,
        };
        // A command means another program in another folder.
        let whole = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let program = whole(args.file.as_deref().unwrap_or(Path::new(".")));
        let entry = Entry::new("failures", digest((whole(problem), program, &args.command)))?;
        Some(Self { entry, args })
    }

    /// Gives the report, if it still fails.
    pub(super) fn retry(
        &self,
        task: &Task,
        candidate: &Candidate,
        helpers: &Helpers,
        findings: &mut Findings,
    ) -> Result<Option<Report>> {
        let stored = self.args.seed.is_none().then(|| self.entry.read()).flatten();
        let Some(last) = stored.and_then(|bytes| serde_json::from_slice(&bytes).ok()) else {
            return Ok(None);
        };
        let mut replay = Replay::new(task, candidate);
        let sample = self.if_still_valid(&last, task, helpers)?;
        let failure = sample.as_ref().map_or(Ok(None), |sample| replay.judge_again(sample))?;
        let retried = match (&sample, &failure) {
            (None, _) => Retried::NotValid,
            (_, Some(_)) => Retried::StillFails,
            _ if !replay.has_survived() || last.needs_answer && !replay.has_compared() => {
                Retried::Unanswered
            }
            _ => Retried::NowPasses,
        };
        findings.retried = Some(retried);
        findings.notes.push(retried.to_string());
        let Some(mut failure) = failure else { return Ok(None) };
        failure.generator_seed = last.seed;
        Ok(Some(replay.finish(Some(failure))?))
    }

    /// With no format, only the generator vouches for an input: it prints it again, or if it takes
    /// no heed of its seed, it is unchanged. The same files may well hold another problem by now.
    fn if_still_valid(
        &self,
        last: &Remembered,
        task: &Task,
        helpers: &Helpers,
    ) -> Result<Option<Sample>> {
        let is_valid = match last.seed {
            _ if !task.format().is_free_text() => task.validate(last.input.as_bytes()).is_ok(),
            Some(seed) => helpers.generate(seed)? == last.input,
            None => last.generator_files == self.generator_files(None),
        } && task.objection(&last.input, false)?.is_none();
        Ok(is_valid.then(|| as_sample(task, last.input.clone(), 1)))
    }

    /// It is kept until it passes, is replaced, or is invalid for more than a `--where`.
    pub(super) fn update(&self, failure: Option<&Failure>, retried: Option<Retried>) {
        if let Some(failure) = failure {
            let (input, seed) = (failure.input.clone(), failure.generator_seed);
            let generator_files = self.generator_files(seed);
            let needs_answer = failure.verdict == Verdict::WrongAnswer;
            let json =
                serde_json::to_vec(&Remembered { input, needs_answer, seed, generator_files });
            json.ok().and_then(|json| self.entry.write(&json));
        } else if retried == Some(Retried::NowPasses)
            || retried == Some(Retried::NotValid) && self.args.problem_args.constraints.is_empty()
        {
            self.entry.remove();
        }
    }

    /// Only an input with no format and no seed depends on them.
    fn generator_files(&self, seed: Option<u32>) -> Option<u128> {
        let is_needed = seed.is_none() && matches!(self.args.problem, Some(Target::FreeText(_)));
        let generator = self.args.generator.as_deref().filter(|_| is_needed)?;
        Some(generator_digest(generator, &self.args.program_files()))
    }
}
