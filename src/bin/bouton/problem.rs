//! The problem that a command is about: a built-in one, or a format file.

use crate::name::{Name, NameParser};
use crate::program::Language;
use crate::streams;
use anyhow::{Result, ensure};
use bouton::harness::{Judge, Layout};
use bouton::internal::{Format, ReferenceProgram, Task, load, task};
use clap::builder::{PossibleValue, TypedValueParser};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const OTHER_PROBLEMS: &str = "For any other problem, describe its input in a format file, such as

    C
    repeat C: n m
    1 <= C <= 100
    1 <= n, m <= 1000

or bring a generator, and compare your program with a brute force or an accepted one:

    bouton check format.txt mine.cpp --against brute.cpp
    bouton check mine.cpp --against brute.cpp --gen gen.py";

/// A problem, as it was typed.
#[derive(Clone)]
pub(crate) enum Target {
    BuiltIn(Name),
    File(PathBuf),
    /// Nothing describes its inputs. It goes by the name of the program.
    FreeText(PathBuf),
}

/// A built-in name wins over a file of that name.
#[derive(Clone)]
pub(crate) struct TargetParser;

impl TypedValueParser for TargetParser {
    type Value = Target;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        typed: &OsStr,
    ) -> Result<Target, clap::Error> {
        Ok(Name::of(typed).map_or_else(|| Target::File(typed.into()), Target::BuiltIn))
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

    pub(crate) fn is_format(path: &Path) -> bool {
        Self::File(path.into()).read(LimitFlags::default(), &[]).is_ok()
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::BuiltIn(name) => name.as_str().to_owned(),
            Self::File(path) | Self::FreeText(path) => streams::name(path),
        }
    }

    /// Reads the problem, and shows its warnings.
    pub(crate) fn load(&self, limits: LimitFlags, constraints: &[String]) -> Result<LoadedProblem> {
        let problem = self.read(limits, constraints)?;
        problem.warnings()?.iter().for_each(streams::complain);
        Ok(problem)
    }

    fn read(&self, limits: LimitFlags, constraints: &[String]) -> Result<LoadedProblem> {
        Ok(match self {
            Self::BuiltIn(name) => {
                LoadedProblem::BuiltIn(limits.judge(*name)?, constraints.to_vec())
            }
            Self::FreeText(_) => {
                ensure!(
                    limits == LimitFlags::default() && constraints.is_empty(),
                    "with no format, there are no limits to change; edit the generator instead"
                );
                LoadedProblem::FreeText
            }
            Self::File(path) => {
                ensure!(
                    path.exists(),
                    "'{}' is neither a file nor a built-in problem (hdu2176, hdu1850, swust99).\n{OTHER_PROBLEMS}",
                    self.name()
                );
                ensure!(
                    limits == LimitFlags::default(),
                    "for a format, set limits with --where, as in --where 'n <= 8'"
                );
                let format =
                    load(&streams::decode(&streams::read(path)?), &self.name(), constraints);
                ensure!(
                    format.is_ok() || Language::of(path).is_none(),
                    "{} stands where the problem should, but is a program. If a stray word follows it: \
                     each path needs its own --input, and a command needs quotes.\n{OTHER_PROBLEMS}",
                    self.name()
                );
                LoadedProblem::Own(Arc::new(format?))
            }
        })
    }
}

/// A problem, once it is read.
pub(crate) enum LoadedProblem {
    BuiltIn(Judge<'static>, Vec<String>),
    Own(Arc<Format>),
    FreeText,
}

impl LoadedProblem {
    pub(crate) fn warnings(&self) -> Result<Vec<String>> {
        Ok(self.task(None, false)?.format().warnings().iter().map(ToString::to_string).collect())
    }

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
            Self::FreeText => Ok(task(Arc::new(Format::free_text()), reference)),
        }
    }
}
