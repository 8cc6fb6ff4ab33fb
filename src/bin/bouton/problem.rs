//! The problem that a command is about: a built-in one, or a format file.

use crate::name::{Name, NameParser};
use crate::streams;
use anyhow::{Result, ensure};
use bouton::harness::{Judge, Layout};
use bouton::internal::{Format, ReferenceProgram, Task, load, task};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A problem, as it was typed.
#[derive(Clone)]
pub(crate) enum Target {
    BuiltIn(Name),
    File(PathBuf),
}

/// A built-in name wins over a file of that name.
#[derive(Clone)]
pub(crate) struct TargetParser;

impl TypedValueParser for TargetParser {
    type Value = Target;

    fn parse_ref(
        &self,
        command: &clap::Command,
        _: Option<&clap::Arg>,
        typed: &OsStr,
    ) -> Result<Target, clap::Error> {
        if let Some(name) = Name::of(typed) {
            return Ok(Target::BuiltIn(name));
        } else if Path::new(typed).exists() {
            return Ok(Target::File(typed.into()));
        }
        let message = format!(
            "'{}' is neither a file nor a built-in problem (hdu2176, hdu1850, swust99).
For any other problem, describe its input in a format file, such as

    C
    repeat C: n m
    1 <= C <= 100
    1 <= n, m <= 1000

and compare your program with a brute force or an accepted one:

    bouton check format.txt mine.cpp --against brute.cpp
",
            streams::name(Path::new(typed))
        );
        Err(clap::Error::raw(ErrorKind::InvalidValue, message).with_cmd(command))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        NameParser.possible_values()
    }
}

/// The flags that replace a built-in statement's limits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct LimitFlags {
    pub(crate) min_count: Option<u32>,
    pub(crate) max_count: Option<u32>,
    pub(crate) max_value: Option<u64>,
}

impl LimitFlags {
    fn judge(self, name: Name) -> Result<Judge<'static>> {
        let statement = name.problem().statement();
        let min = self.min_count.map_or(*statement.count.start(), |count| count as usize);
        let max = self.max_count.map_or(*statement.count.end(), |count| count as usize);
        let largest = self.max_value.unwrap_or(*statement.values.end());
        let is_pair = statement.layout == Layout::Pair;
        let needed = statement.values.start() + u64::from(is_pair);
        ensure!(
            !is_pair || (min, max) == (2, 2),
            "a case of {} always has two numbers",
            statement.name
        );
        ensure!(min <= max, "--min-count ({min}) is above --max-count ({max})");
        ensure!(largest >= needed, "--max-value for {} must be at least {needed}", statement.name);
        Ok(Judge::new(name.problem()).with_limits(min..=max, *statement.values.start()..=largest))
    }
}

impl Target {
    pub(crate) fn built_in(&self) -> Option<Name> {
        if let Self::BuiltIn(name) = self { Some(*name) } else { None }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::BuiltIn(name) => name.as_str().to_owned(),
            Self::File(path) => streams::name(path),
        }
    }

    pub(crate) fn load(&self, limits: LimitFlags, constraints: &[String]) -> Result<LoadedProblem> {
        Ok(match self {
            Self::BuiltIn(name) => {
                LoadedProblem::BuiltIn(limits.judge(*name)?, constraints.to_vec())
            }
            Self::File(path) => {
                ensure!(
                    limits == LimitFlags::default(),
                    "for a format, set limits with --where, as in --where 'n <= 8'"
                );
                LoadedProblem::Own(Arc::new(load(
                    &streams::decode(&streams::read(path)?),
                    &self.name(),
                    constraints,
                )?))
            }
        })
    }
}

/// A problem, once it is read.
pub(crate) enum LoadedProblem {
    BuiltIn(Judge<'static>, Vec<String>),
    Own(Arc<Format>),
}

impl LoadedProblem {
    /// A strict program is our own solution, which takes many cases in a run.
    pub(crate) fn task<'a>(
        &self,
        reference: Option<ReferenceProgram<'a>>,
        is_strict: bool,
    ) -> Result<Task<'a>> {
        match self {
            Self::BuiltIn(judge, constraints) => {
                ensure!(
                    reference.is_none(),
                    "a built-in problem has its own oracle; for --against, save its format with `bouton list NAME`"
                );
                Ok(judge.task(is_strict, constraints)?)
            }
            Self::Own(format) => Ok(task(format.clone(), reference)),
        }
    }
}
