//! Turns a [`Problem`] into a task. No other part of the harness asks which [`Layout`] it has.

use super::shape::{Case, Draw, Shape};
use super::{Layout, Problem, ShrinkCandidatesOf, Statement};
use crate::check::{
    Candidate, Error, Oracle, Reference, ShrinkCandidates, Subject, Task, replay_inputs,
};
use crate::format_task::with_constraints;
use crate::generate::OwnShape;
use crate::report::Report;
use crate::{Answer, Unjudged};
use bouton_format::{
    Format, FormatError, Input, Interval, InvalidInput, Keep, ReadError, Sample, Value, is_valid,
    read, render,
};
use bouton_notation::first_reading;
use std::cell::RefCell;
use std::sync::Arc;

/// Whether a layout of one case is repeated to the end of the input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeated {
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
fn format(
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
    // Nothing here was pasted, so a limit of 109 is just that.
    let mut format = with_constraints(first_reading(&text)?.format, statement.name, added)?;
    for id in format.case_sizes().chain(format.numbers()).collect::<Vec<_>>() {
        format.variables[id].label =
            Some(if format.variables[id].is_size { "the count" } else { "the value" });
    }
    let is_allowed =
        |case: &&[u64]| input_of(&format, &[*case]).is_some_and(|input| is_valid(&format, &input));
    let sample: Vec<&[u64]> =
        statement.sample.iter().copied().filter(is_allowed).take(format.max_cases()).collect();
    let sample = input_of(&format, &sample).filter(|_| !sample.is_empty());
    let as_text = |input| Sample {
        input: render(&format, input).into(),
        cases: input.cases(&format),
        answer: None,
    };
    format.samples = sample.iter().map(as_text).collect();
    let format = Arc::new(format);
    RECENT.with_borrow_mut(|recent| {
        recent.insert(0, (key, format.clone()));
        recent.truncate(4);
    });
    Ok(format)
}

/// Gives nothing if a case has more or fewer numbers than the layout takes.
fn input_of(format: &Format, cases: &[impl AsRef<[u64]>]) -> Option<Input> {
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
fn case_of(format: &Format, input: &Input, case: usize) -> Case {
    let numbers = format.numbers().flat_map(|id| input.in_case(format, id, case));
    numbers.map(|&number| number as u64).collect()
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

/// `added` are the user's constraints, in the notation.
pub fn problem_task<'a>(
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
    let shapes = problem.shapes().into_iter().map(|shape| own_shape(shared(), shape));
    let passes = problem.shrink_candidates().iter().map(|&pass| own_pass(shared(), pass));
    Ok(Task {
        shapes: shapes.collect(),
        shrink_candidates: passes.collect(),
        broken_rule: Some(Box::new(broken_rule)),
        file_format,
        ..Task::new(shared(), Reference::Oracle(Box::new(ProblemOracle(problem, shared()))))
    })
}

fn own_shape<'a>(format: Arc<Format>, Shape { name, make }: Shape) -> OwnShape<'a> {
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

/// The text of the cases. It is what their format renders, for a fraction of the work, which
/// counts in a fuzzer's inner loop.
pub fn render_cases(layout: Layout, cases: &[Case]) -> String {
    let mut text = String::new();
    for case in cases {
        if layout == Layout::Counted {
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
    text + if layout == Layout::Counted { "0\n" } else { "" }
}

/// Runs the program on these cases of a problem's task, as many at a time as one input may hold.
pub fn replay_cases(
    task: &Task,
    subject: &dyn Subject,
    cases: &[Case],
    may_shrink: bool,
) -> Result<Report, Error> {
    let runs = cases
        .chunks(task.format.max_cases())
        .map(|cases| input_of(&task.format, cases).ok_or(Error::NoCases));
    replay_inputs(task, &Candidate::new(subject), runs, may_shrink)
}

/// Gives each case of a file to `visit`, which may refuse it by naming a rule that it breaks.
pub fn read_cases(
    statement: &Statement,
    file: &[u8],
    visit: &mut dyn FnMut(Case) -> Result<(), &'static str>,
) -> Result<(), InvalidInput> {
    let format = format(statement, Repeated::ToTheEnd, "", &[])
        .map_err(|_| InvalidInput::new(1, "no case is valid within these limits"))?;
    let reading = read(&format, file, Keep::Nothing, &mut |case| visit(case_of(&format, case, 0)));
    reading.map(drop).map_err(ReadError::into_invalid)
}
