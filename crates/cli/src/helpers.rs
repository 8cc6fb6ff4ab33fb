//! The programs that help to judge a problem of the user's own.

use crate::problem::LoadedProblem;
use crate::problem_args::ProblemArgs;
use anyhow::Result;
use bouton_format::plain_text;
use bouton_program::{
    Channel, CheckerProgram, HelperKind, InteractorProgram, Program, Settings, files,
    is_same_program,
};
use bouton_search::{Conditions, Error, Inspector, Leniency, ReferenceProgram, Task};
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// A brute force is stopped soon, since each time-out is time that the search loses.
const REFERENCE_TIME: Duration = Duration::from_secs(1);
const CHECKER_TIME: Duration = Duration::from_secs(2);
const INTERACTOR_TIME: Duration = Duration::from_secs(5);
const HELPER_TIME: Duration = Duration::from_secs(10);

/// The helpers that are not simply those of `ProblemArgs`, as they were typed.
#[derive(Default)]
pub(crate) struct Typed<'a> {
    pub(crate) reference: Option<&'a Path>,
    pub(crate) generator: Option<&'a Path>,
    pub(crate) interactor: Option<&'a Path>,
}

pub(crate) struct Helpers {
    reference: Option<Program>,
    validator: Option<Program>,
    is_validator_the_reference: bool,
    generator: Option<Program>,
    /// With an interactor there is none here, since the checker then belongs to that.
    checker: Option<CheckerProgram>,
    interactor: Option<Arc<InteractorProgram>>,
    leniency: Leniency,
}

impl Helpers {
    /// Of the user's limits, only a longer time applies to a helper.
    pub(crate) fn read(args: &ProblemArgs, typed: Typed, users: &Settings) -> Result<Self> {
        let users_time = users.time_limit.unwrap_or_default();
        let read = |role, typed: Option<&Path>| {
            let reads_an_input = matches!(role, HelperKind::Reference | HelperKind::Validator);
            let settings = Settings {
                channel: if reads_an_input { args.channel() } else { Channel::Streams },
                default_time_limit: match role {
                    HelperKind::Reference => users_time.max(REFERENCE_TIME),
                    HelperKind::Checker => users_time.max(CHECKER_TIME),
                    HelperKind::Interactor => (2 * users_time).max(INTERACTOR_TIME),
                    _ => HELPER_TIME,
                },
                sanitize: users.sanitize && role == HelperKind::Reference,
                warm: users.warm && reads_an_input,
                ..Settings::default()
            };
            typed.map(|typed| Program::typed(Some(role), typed, settings)).transpose()
        };
        let mut checker =
            read(HelperKind::Checker, args.checker.as_deref())?.map(CheckerProgram::new);
        let interactor = read(HelperKind::Interactor, typed.interactor)?;
        Ok(Self {
            reference: read(HelperKind::Reference, typed.reference)?,
            validator: read(HelperKind::Validator, args.valid.as_deref())?,
            is_validator_the_reference: (typed.reference)
                .is_some_and(|it| is_same_program(args.valid.as_deref(), &[], it)),
            generator: read(HelperKind::Generator, typed.generator)?,
            interactor: interactor.map(|it| Arc::new(InteractorProgram::new(it, checker.take()))),
            checker,
            leniency: args.leniency(),
        })
    }

    pub(crate) fn programs(&self) -> impl Iterator<Item = &Program> {
        let checker = self.checker.iter().map(CheckerProgram::program);
        let judges = checker.chain(self.interactor.iter().flat_map(|it| it.programs()));
        self.reference.iter().chain(&self.validator).chain(&self.generator).chain(judges)
    }

    /// The settings of the program under test, which talks to the interactor if there is one.
    pub(crate) fn connected(&self, users: Settings) -> Settings {
        let channel = self.interactor.clone().map_or(users.channel, Channel::Interactor);
        Settings { channel, ..users }
    }

    /// What the generator prints, or nothing if there is none.
    pub(crate) fn generate(&self, seed: u32) -> io::Result<String> {
        let Some(generator) = &self.generator else { return Ok(String::new()) };
        let mut outcome = generator.run_with_seed(seed)?;
        let printed = std::mem::take(&mut outcome.stdout);
        match outcome.complaint() {
            Some(mut cause) => {
                if cause.contains("No such file") && !generator.runs_in_users_folder() {
                    cause += "\nA file is run in an empty folder. To run it in yours, give it as a command, such as 'python3 gen.py'.";
                }
                if generator.has_seed_after_a_flag() {
                    cause += "\nThe seed was added as its last argument, where a flag may take it. Write {seed} in its place, as in './gen {seed} --sorted'.";
                }
                Err(io::Error::other(format!("the generator fails for seed {seed}. {cause}")))
            }
            None => Ok(plain_text(files::into_text(printed))),
        }
    }

    pub(crate) fn with_task<T>(
        &self,
        problem: &LoadedProblem,
        is_strict: bool,
        work: impl FnOnce(&Task) -> Result<T>,
    ) -> Result<T> {
        let generate = |seed| self.generate(seed);
        let reference = self.reference.as_ref();
        let reference = reference.map(|it| ReferenceProgram::new(it, Some(it), it.time_limit()));
        let mut task = problem.task(reference, is_strict)?.with_leniency(self.leniency);
        if let Some(validator) = &self.validator {
            task = task
                .with_validator(validator)
                .with_answers_from_validator(self.is_validator_the_reference);
        }
        if let Some(checker) = &self.checker {
            task = task.with_checker(checker);
        }
        if let Some(interactor) = &self.interactor {
            task = task.with_interactor(&**interactor);
        }
        if self.generator.is_some() {
            task = task.with_generator(&generate);
        }
        work(&task).map_err(|error| self.with_advice(error, problem))
    }

    fn with_advice(&self, mut error: anyhow::Error, problem: &LoadedProblem) -> anyhow::Error {
        if let (Some(Error::Reference { input, cause, .. }), Some(reference)) =
            (error.downcast_mut(), &self.reference)
        {
            // A cause of several lines has its place already.
            if !cause.contains('\n')
                && let Ok(Some(place)) = reference.locate(input, Conditions::COLD)
            {
                *cause += &format!("\n{place}");
            }
            *cause += match problem {
                _ if self.interactor.is_some() => {
                    "\nThe reference has no dialogue. It reads the input that the interactor gets, and prints the answer file. Most interactors need none, and then leave out --against."
                }
                LoadedProblem::FreeText => {
                    "\nCheck the reference. If the input is just too large for it, use smaller ones, or raise --time-limit."
                }
                _ => {
                    "\nFix the reference. Or if the input is too large for it or breaks a promise, leave it out with a limit such as --where 'n <= 8', or with --valid."
                }
            };
        }
        error
    }
}
