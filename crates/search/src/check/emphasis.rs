//! Decides which parts of a failure's input and outputs its text must keep and mark.

use super::difference::{differing_line, differing_words};
use super::evaluation::Counterexample;
use super::leniency::same_but_for_spaces;
use super::task::Task;
use crate::report::{Emphasis, Verdict, lines};
use bouton_format::{Format, keep_cases, render};

pub(super) fn emphasis(task: &Task, found: &Counterexample, wrong_case: Option<usize>) -> Emphasis {
    let (expected, actual) = (found.answer().as_bytes(), &*found.run.outcome.stdout);
    let leniency = task.comparison.leniency;
    // Where a stopped run's output happens to end is no difference worth showing.
    let outputs =
        differing_words(leniency, expected, actual).filter(|_| !found.verdict.is_costly());
    let is_marked = found.expected.as_ref().is_some_and(|it| it.basis.has_answer())
        && task.comparison.checker.is_none()
        && task.interactor.is_none();
    let wrong_line = outputs.as_ref().map(|[focus, _]| focus.line);
    let wrong_line = wrong_line.filter(|_| is_marked && found.verdict == Verdict::WrongAnswer);
    let wrong_case =
        wrong_case.or_else(|| wrong_line.filter(|_| has_a_line_for_each_case(&task.format, found)));
    // The quotes of that line show where spaces are.
    let is_repeated = [expected, actual].iter().all(|text| lines(text).count() == 1)
        && !same_but_for_spaces(expected, actual);
    Emphasis {
        input_line: wrong_case.map_or(0, |case| line_of_case(&task.format, found, case)),
        outputs: outputs.unwrap_or_default(),
        is_marked,
        repetition: is_repeated.then(|| differing_line(leniency, expected, actual)),
    }
}

/// With no format, the first line of an input is taken for the number of its cases.
fn has_a_line_for_each_case(format: &Format, found: &Counterexample) -> bool {
    let cases = match format.is_free_text() {
        true => found.text.lines().next().and_then(|line| line.trim().parse().ok()),
        false => Some(found.input.cases(format)),
    };
    cases.filter(|&cases| cases > 1) == Some(lines(found.answer().as_bytes()).count())
}

/// Where an input is held as text, its cases are taken to be of one length.
fn line_of_case(format: &Format, found: &Counterexample, case: usize) -> usize {
    if found.input.verbatim.is_none() {
        return render(format, &keep_cases(format, &found.input, |it| it < case)).lines().count();
    }
    1 + case * found.text.lines().count().saturating_sub(1)
        / lines(found.answer().as_bytes()).count()
}
