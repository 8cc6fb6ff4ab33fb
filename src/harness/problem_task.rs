//! Turns a [`Problem`] into a task. No other part of the harness asks which [`Layout`] it has.

use super::check::{Oracle, Reference, ShrinkCandidates, Task, Validity};
use super::format::{Format, FormatError, Input, Interval, Sample, Value, is_valid, parse, render};
use super::format_task::load;
use super::generate::OwnShape;
use super::problem::{Layout, Problem, ShrinkCandidatesOf, Statement};
use super::shape::{Case, Draw};
use crate::{Answer, Unjudged};
use std::cell::RefCell;
use std::sync::Arc;

/// Whether a layout of one case is repeated to the end of the input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeated {
    No,
    ToTheEnd,
}

/// The statement in the notation.
fn notation(statement: &Statement, repeated: Repeated) -> String {
    let (min, max) = (statement.values.start(), statement.values.end());
    match (statement.layout, repeated) {
        (Layout::Counted, _) => {
            let (min_count, max_count) = (statement.count.start(), statement.count.end());
            format!(
                "repeat until 0:\n  m\n  a[m]\n{min_count} <= m <= {max_count}\n{min} <= a <= {max}\n"
            )
        }
        (Layout::Pair, Repeated::No) => format!("M N\n{min} <= M, N <= {max}\n"),
        (Layout::Pair, Repeated::ToTheEnd) => {
            format!("repeat until EOF: M N\n{min} <= M, N <= {max}\n")
        }
    }
}

/// `own` are the problem's constraints, and `added` the user's.
pub(crate) fn format(
    statement: &Statement,
    repeated: Repeated,
    own: &str,
    added: &[String],
) -> Result<Arc<Format>, FormatError> {
    thread_local! {
        /// A fuzzer asks for the same few formats on each run.
        static RECENT: RefCell<Vec<(String, Arc<Format>)>> = RefCell::default();
    }
    let text = notation(statement, repeated) + own;
    let key = format!("{text}{added:?}{:?}", statement.sample);
    if let Some(known) = RECENT.with_borrow(|recent| {
        recent.iter().find(|(known, _)| *known == key).map(|(_, format)| format.clone())
    }) {
        return Ok(known);
    }
    let mut format =
        if added.is_empty() { parse(&text)? } else { load(&text, statement.name, added)? };
    for id in format.case_sizes().chain(format.numbers()).collect::<Vec<_>>() {
        format.variables[id].label =
            Some(if format.variables[id].is_size { "the count" } else { "the value" });
    }
    let is_allowed =
        |case: &&[u64]| input_of(&format, &[*case]).is_some_and(|input| is_valid(&format, &input));
    let sample: Vec<&[u64]> =
        statement.sample.iter().copied().filter(is_allowed).take(format.max_cases()).collect();
    let sample = input_of(&format, &sample).filter(|_| !sample.is_empty());
    let as_text =
        |input| Sample { input: render(&format, input), cases: input.cases(&format), answer: None };
    format.samples = sample.iter().map(as_text).collect();
    let format = Arc::new(format);
    RECENT.with_borrow_mut(|recent| {
        recent.insert(0, (key, format.clone()));
        recent.truncate(4);
    });
    Ok(format)
}

/// Gives nothing if a case has more or fewer numbers than the layout takes.
pub(crate) fn input_of(format: &Format, cases: &[impl AsRef<[u64]>]) -> Option<Input> {
    let mut input = Input::empty(format);
    if let Some((list, count)) = format.cases.zip(format.case_count()) {
        input.columns[count].push(cases.len() as Value);
        input.ends[list].push(cases.len());
    }
    for case in cases.iter().map(AsRef::as_ref) {
        if let Some((count, piles)) = format.case_sizes().zip(format.numbers()).next() {
            input.columns[count].push(case.len() as Value);
            input.columns[piles].extend(case.iter().map(|&pile| Value::from(pile)));
            let end = input.columns[piles].len();
            input.ends[format.variables[piles].list].push(end);
        } else if case.len() == format.numbers().count() {
            format
                .numbers()
                .zip(case)
                .for_each(|(id, &number)| input.columns[id].push(number.into()));
        } else {
            return None;
        }
    }
    Some(input)
}

/// The numbers of one case, without their count.
pub(crate) fn case_of(format: &Format, input: &Input, case: usize) -> Case {
    let mut numbers = Case::new();
    for id in format.numbers() {
        let rows = input.rows_under(
            format,
            format.cases.unwrap_or_default(),
            case..case + 1,
            format.variables[id].list,
        );
        numbers.extend(input.columns[id][rows].iter().map(|&number| number as u64));
    }
    numbers
}

struct ProblemOracle<'a>(&'a dyn Problem, Arc<Format>);

impl Oracle for ProblemOracle<'_> {
    fn answer(&self, input: &Input, case: usize) -> Result<Answer<String>, Unjudged> {
        self.0.answer(&case_of(&self.1, input, case))
    }

    fn explain(&self, input: &Input, case: usize, printed: &[&str]) -> Option<String> {
        self.0.explain(&case_of(&self.1, input, case), printed)
    }
}

pub(crate) fn task<'a>(
    problem: &'a dyn Problem,
    statement: &Statement,
    repeated: Repeated,
    added: &[String],
) -> Result<Task<'a>, FormatError> {
    let run_format = format(statement, repeated, problem.constraints(), added)?;
    // In a file, it is `broken_rule` that words a fault against the problem's own constraints.
    let file_format = match run_format.cases {
        None => Some(format(statement, Repeated::ToTheEnd, "", added)?),
        Some(_) => None,
    };
    let shared = || run_format.clone();
    let broken_rule =
        |format: &Format, input: &Input, case| problem.broken_rule(&case_of(format, input, case));
    Ok(Task {
        shapes: problem
            .shapes()
            .into_iter()
            .map(|shape| own_shape(shared(), shape.name, shape.make))
            .collect(),
        shrink_candidates: problem
            .shrink_candidates()
            .iter()
            .map(|&shrink_candidates| own_pass(shared(), shrink_candidates))
            .collect(),
        validity: Validity::OfEachCase(Box::new(broken_rule)),
        file_format,
        ..Task::new(shared(), Reference::Oracle(Box::new(ProblemOracle(problem, shared()))))
    })
}

fn own_shape<'a>(
    format: Arc<Format>,
    name: &'static str,
    make: fn(&mut Draw) -> Case,
) -> OwnShape<'a> {
    let ranges = || format.numbers().map(|id| format.variables[id].range);
    let values = ranges().reduce(Interval::hull).unwrap_or(Interval::point(0));
    let counts = format
        .case_sizes()
        .next()
        .map_or(Interval::point(ranges().count() as Value), |count| format.variables[count].range);
    OwnShape {
        name,
        make: Box::new(move |length, ceiling, choices| {
            let (count, most) =
                (counts.nearest(length as Value) as usize, values.nearest(ceiling) as u64);
            input_of(&format, &[make(&mut Draw::new(count, values.min as u64, most, choices.0))])
        }),
    }
}

fn own_pass<'a>(
    format: Arc<Format>,
    shrink_candidates: ShrinkCandidatesOf,
) -> ShrinkCandidates<'a> {
    Box::new(move |input, is_cheap| {
        shrink_candidates(&case_of(&format, input, 0), is_cheap)
            .iter()
            .filter_map(|case| input_of(&format, &[case]))
            .collect()
    })
}

impl Layout {
    /// The text of the cases. It is what their format renders, for a fraction of the work, which
    /// counts in a fuzzer's inner loop.
    pub(super) fn render(self, cases: &[Case]) -> String {
        let mut text = String::new();
        for case in cases {
            if self == Self::Counted {
                text.push_str(itoa::Buffer::new().format(case.len()));
                text.push('\n');
            }
            for &number in case {
                text.push_str(itoa::Buffer::new().format(number));
                text.push(' ');
            }
            text.pop();
            text.push('\n');
        }
        text + if self == Self::Counted { "0\n" } else { "" }
    }

    pub(super) fn takes(self, count: &std::ops::RangeInclusive<usize>) -> bool {
        match self {
            Self::Counted => !count.is_empty() && !count.contains(&0),
            Self::Pair => *count == (2..=2),
        }
    }
}
