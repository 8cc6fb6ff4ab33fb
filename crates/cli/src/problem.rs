//! The problem that a command is about: a built-in one, or a format file.

use crate::built_in::BuiltIn;
use crate::streams;
use anyhow::{Result, ensure};
use bouton_format::{Format, FormatError};
use bouton_notation::{FirstReading, plain_form};
use bouton_program::{Language, files};
use bouton_search::{
    Layout, Problem, ReferenceProgram, Repeated, Statement, Task, load, load_first_reading,
    problem_task, task,
};
use clap::builder::{PossibleValue, TypedValueParser};
use std::any::TypeId;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const OTHER_PROBLEMS: &str =
    "For any other problem, make a format file with `bouton draft STATEMENT`, or write one, such as

    C
    repeat C: n m
    1 <= C <= 100
    1 <= n, m <= 1000

or bring a generator, and compare your program with a brute force or an accepted one:

    bouton check format.txt mine.cpp --against brute.cpp
    bouton check mine.cpp --against brute.cpp --gen gen.py";

const FIRST_IS_LISTED: &str = "The listing has the first reading of each. Nothing is judged by this file until it says which is meant.";

/// A problem, as it was typed.
#[derive(Clone)]
pub enum Target {
    BuiltIn(&'static BuiltIn),
    File(PathBuf),
    /// Nothing describes its inputs. It goes by the name of the program.
    FreeText(PathBuf),
}

/// A built-in name wins over a file of that name. The default parser knows no such name, until
/// [`with_built_ins`] replaces it.
#[derive(Clone, Default)]
pub struct TargetParser(&'static [BuiltIn]);

/// Lets each argument that is a [`Target`] name one of these problems.
pub fn with_built_ins(command: clap::Command, built_ins: &'static [BuiltIn]) -> clap::Command {
    command.mut_subcommands(|subcommand| {
        subcommand.mut_args(|arg| {
            let is_a_target = arg.get_value_parser().type_id() == TypeId::of::<Target>();
            if is_a_target { arg.value_parser(TargetParser(built_ins)) } else { arg }
        })
    })
}

impl TypedValueParser for TargetParser {
    type Value = Target;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        typed: &OsStr,
    ) -> Result<Target, clap::Error> {
        let built_in = self.0.iter().find(|built_in| built_in.is_called(typed));
        Ok(built_in.map_or_else(|| Target::File(typed.into()), Target::BuiltIn))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|built_in| PossibleValue::new(built_in.name()))))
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
    fn applied_to(self, statement: Statement) -> Result<Statement> {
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
        Ok(Statement { count: min..=max, values: *statement.values.start()..=largest, ..statement })
    }
}

impl Target {
    pub(crate) fn built_in(&self) -> Option<&'static BuiltIn> {
        if let Self::BuiltIn(built_in) = self { Some(built_in) } else { None }
    }

    pub(crate) fn is_format(path: &Path) -> bool {
        read_format(path, load_first_reading).is_ok()
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::BuiltIn(built_in) => built_in.name().to_owned(),
            Self::File(path) | Self::FreeText(path) => files::name(path),
        }
    }

    /// A built-in problem's format, or how a format file is read. Any second reading goes to
    /// standard error.
    pub fn notation(&self) -> Result<String> {
        let Self::File(path) = self else {
            let task = self.load(LimitFlags::default(), &[])?.task(None, false)?;
            return Ok(task.format().text().to_owned());
        };
        let FirstReading { format, ambiguities } = read_format(path, load_first_reading)?;
        if let Some(ambiguities) = ambiguities {
            streams::complain(format_args!("{ambiguities}\n\n{FIRST_IS_LISTED}"));
        }
        Ok(plain_form(&format))
    }

    pub(crate) fn load(&self, limits: LimitFlags, constraints: &[String]) -> Result<LoadedProblem> {
        Ok(match self {
            Self::BuiltIn(BuiltIn { problem, .. }) => {
                let statement = limits.applied_to(problem.statement())?;
                LoadedProblem::BuiltIn(*problem, statement, constraints.to_vec())
            }
            Self::FreeText(_) => {
                ensure!(
                    limits == LimitFlags::default() && constraints.is_empty(),
                    "with no format, there are no limits to change; edit the generator instead"
                );
                LoadedProblem::FreeText
            }
            Self::File(path) => {
                let format = read_format(path, |text, name| load(text, name, constraints))?;
                ensure!(
                    limits == LimitFlags::default(),
                    "for a format, set limits with --where, as in --where 'n <= 8'"
                );
                LoadedProblem::Own(Arc::new(format))
            }
        })
    }
}

/// `parse` takes the file's text and its name.
fn read_format<T>(
    path: &Path,
    parse: impl FnOnce(&str, &str) -> Result<T, FormatError>,
) -> Result<T> {
    let name = files::name(path);
    ensure!(
        path.exists(),
        "'{name}' is neither a file nor a built-in problem (hdu2176, hdu1850, swust99).\n{OTHER_PROBLEMS}"
    );
    let text = files::decode(&files::read(path)?);
    let parsed = parse(&text, &name);
    ensure!(
        parsed.is_ok() || !["Sample Input", "样例输入", "<html"].iter().any(|it| text.contains(it)),
        "{name} looks like a whole statement. `bouton draft` makes a format file from one"
    );
    ensure!(
        parsed.is_ok() || Language::of(path).is_none(),
        "{name} stands where the problem should, but is a program. If a stray word follows it: \
         each path needs its own --input, and a command needs quotes.\n{OTHER_PROBLEMS}"
    );
    Ok(parsed?)
}

/// A problem, once it is read.
pub(crate) enum LoadedProblem {
    BuiltIn(&'static dyn Problem, Statement, Vec<String>),
    Own(Arc<Format>),
    FreeText,
}

impl LoadedProblem {
    /// A strict program is our own solution, which takes many cases in a run.
    pub(crate) fn task<'a>(
        &self,
        reference: Option<ReferenceProgram<'a>>,
        is_strict: bool,
    ) -> Result<Task<'a>> {
        match self {
            Self::BuiltIn(problem, statement, constraints) => {
                ensure!(
                    reference.is_none(),
                    "a built-in problem has its own oracle; for --against, save its format with `bouton list NAME`"
                );
                let repeated = if is_strict { Repeated::ToTheEnd } else { Repeated::No };
                Ok(problem_task(*problem, statement, repeated, constraints)?)
            }
            Self::Own(format) => Ok(task(format.clone(), reference)),
            Self::FreeText => Ok(task(Arc::new(Format::free_text()), reference)),
        }
    }
}
