//! Says which case of an input is wrong, and how its output differs from the right one.

use super::error::Error;
use super::evaluation::{Counterexample, Evaluation, Program, Runs, Terms};
use super::leniency::{Leniency, same_but_for_spaces};
use super::question::Budget;
use super::reference::{Oracle, Reference};
use super::subject::Candidate;
use super::task::Task;
use crate::report::{
    CONTEXT, Emphasis, Focus, Verdict, abridge, abridge_around, excerpt_around, lines,
};
use anstyle::Style;
use bouton_format::{Format, Input, keep_cases, render};

/// An input of several cases with more values than this may be larger than any that a judge has.
pub(super) const USUAL_WEIGHT: usize = 100;
const SPACING: &str = "Only the spacing or the line breaks differ.";

/// What is wrong, as far as the run itself shows.
pub(super) fn cause(task: &Task, found: &Counterexample) -> String {
    let (outcome, expected) = (&found.run.outcome, found.answer().as_bytes());
    let stated = outcome.fault.as_ref().map(|fault| &fault.cause).or(found.remark.as_ref());
    let by_lines = || differing_line(task.comparison.leniency, expected, &outcome.stdout);
    stated.cloned().unwrap_or_else(by_lines)
}

/// Only an oracle answers case by case. A program's output is never split, since the rows of a
/// `repeat` need not be independent. `wrong_case` gets the index of any case that is named.
pub(super) fn explain(
    task: &Task,
    candidate: &Candidate,
    found: &Counterexample,
    wrong_case: &mut Option<usize>,
) -> Result<Vec<String>, Error> {
    let (format, input) = (&*task.format, &found.input);
    let (Reference::Oracle(oracle), None) = (&task.reference, &input.verbatim) else {
        return Ok(vec![cause(task, found)]);
    };
    let in_words =
        |found| explain_last_case(task, &**oracle, found).unwrap_or_else(|| cause(task, found));
    if input.cases(format) == 1 {
        return Ok(vec![in_words(found)]);
    } else if found.verdict.is_costly() {
        return Ok(vec![cause(task, found)]);
    }
    // Outputs do not mark where a case ends, so this bisects for the shortest start that fails.
    let terms = Terms::new(Program::Plain(candidate), Budget::Ample, Runs::WarmThenCold);
    let failure = |input: &Input| task.evaluate(input, terms).map(Evaluation::failure);
    let start = |cases: usize| keep_cases(format, input, |case| case < cases);
    let (mut passing, mut failing) = (0, input.cases(format));
    while passing + 1 < failing {
        let middle = passing.midpoint(failing);
        *if failure(&start(middle))?.is_some() { &mut failing } else { &mut passing } = middle;
    }
    let Some(again) = failure(&start(failing))?.filter(|it| it.verdict == found.verdict) else {
        return Ok(vec![cause(task, found)]);
    };
    *wrong_case = Some(failing - 1);
    let outcome = &again.run.outcome;
    if outcome.fault.is_none() && same_but_for_spaces(again.answer().as_bytes(), &outcome.stdout) {
        return Ok(vec![format!("Case {failing}: {SPACING}")]);
    }
    let mut explanation = vec![format!("Case {failing}: {}", in_words(&again))];
    if failing > 1 && failure(&keep_cases(format, input, |case| case == failing - 1))?.is_none() {
        explanation.push(match again.input.weight() {
            ..=USUAL_WEIGHT => format!(
                "Case {failing} passes alone, and fails only after another one. \
                 Look for state left over from the case before, or output between cases."
            ),
            _ => format!("Case {failing} passes alone. Look for an array or a counter that earlier cases fill, or leave dirty."),
        });
    }
    Ok(explanation)
}

/// Explains a wrong answer to the last case, where the cases before it pass by themselves.
fn explain_last_case(task: &Task, oracle: &dyn Oracle, found: &Counterexample) -> Option<String> {
    if found.verdict != Verdict::WrongAnswer || found.remark.is_some() {
        return None;
    }
    let (input, last) = (&found.input, found.input.cases(&task.format) - 1);
    let (expected, actual) = (found.answer(), &*found.run.outcome.stdout);
    let leniency = task.comparison.leniency;
    let wanted = oracle.answer(input, last).ok()?.value;
    let earlier = expected.lines().count().saturating_sub(wanted.lines().count().max(1));
    if leniency.first_difference(expected.as_bytes(), actual).is_some_and(|line| line < earlier) {
        return None;
    }
    let printed: Vec<&[u8]> = lines(actual).skip(earlier).collect();
    let got = printed.join(&b'\n');
    if got.is_empty() {
        Some("You print nothing for this case.".to_owned())
    } else if same_but_for_spaces(&got, wanted.as_bytes()) {
        Some(SPACING.to_owned())
    } else if got.eq_ignore_ascii_case(wanted.as_bytes()) {
        Some("Only the letter case differs.".to_owned())
    } else {
        let printed: Vec<String> = printed.into_iter().map(abridge).collect();
        oracle.explain(input, last, &printed.iter().map(String::as_str).collect::<Vec<_>>())
    }
}

pub(super) fn differing_line(leniency: Leniency, expected: &[u8], actual: &[u8]) -> String {
    let Some([in_expected, in_actual]) = differing_words(leniency, expected, actual) else {
        return "Only the ends of the lines differ.".to_owned();
    };
    let quote = |text, Focus { line, bytes }| match lines(text).nth(line) {
        Some(line) => format!("\"{}\"", abridge_around(line, bytes, Style::new())),
        None => "absent".to_owned(),
    };
    let number = in_expected.line + 1;
    let (wanted, got) = (quote(expected, in_expected), quote(actual, in_actual));
    format!("Line {number} of the output should be {wanted}, and is {got}.")
}

/// Both outputs, each abridged around their first difference.
pub(super) fn excerpts(leniency: Leniency, one: &[u8], other: &[u8]) -> [String; 2] {
    let [in_one, in_other] = differing_words(leniency, one, other).unwrap_or_default();
    [(one, in_one), (other, in_other)].map(|(text, it)| excerpt_around(text, &it, Style::new()))
}

/// The first word of each output that differs. Of a long word, it is the part from the difference on.
fn differing_words(leniency: Leniency, expected: &[u8], actual: &[u8]) -> Option<[Focus; 2]> {
    let line = leniency.first_difference(expected, actual)?;
    let texts = [expected, actual].map(|text| lines(text).nth(line).unwrap_or_default());
    let columns = wrong_word(leniency, texts).unwrap_or_else(|| differing_columns(leniency, texts));
    let is_ink = |byte: &&u8| !byte.is_ascii_whitespace();
    let is_in_a_word = (0..2).any(|side| texts[side].get(columns[side]).filter(is_ink).is_some());
    Some([0, 1].map(|side| {
        let (before, after) = texts[side].split_at(columns[side]);
        let back = before.iter().rev().take_while(|byte| is_in_a_word && is_ink(byte)).count();
        let rest = if back == 0 { after.trim_ascii_start() } else { after };
        let end = texts[side].len() - rest.len() + rest.iter().take_while(is_ink).count();
        let is_short = end - before.len() + back <= CONTEXT;
        Focus { line, bytes: before.len() - if is_short { back } else { 0 }..end }
    }))
}

/// Where each line first differs within a word, which matters more than any spacing before it.
fn wrong_word(leniency: Leniency, lines: [&[u8]; 2]) -> Option<[usize; 2]> {
    let [wanted, got] = lines.map(|line| {
        let words = line
            .split(u8::is_ascii_whitespace)
            .scan(0, |next, word| Some((std::mem::replace(next, *next + word.len() + 1), word)));
        words.filter(|(_, word)| !word.is_empty())
    });
    let ((start, wanted), (other_start, got)) =
        wanted.zip(got).find(|(a, b)| leniency.first_difference(a.1, b.1).is_some())?;
    let [column, other_column] = differing_columns(leniency, [wanted, got]);
    Some([start + column, other_start + other_column])
}

/// The first byte of each line that differs. Under a tolerance, equal numbers may differ in length.
fn differing_columns(leniency: Leniency, lines: [&[u8]; 2]) -> [usize; 2] {
    let is_in_number = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
    let [wanted, got] = lines.map(|it| it.chunk_by(|a, b| is_in_number(a) == is_in_number(b)));
    let mut columns = [0, 0];
    for (wanted, got) in wanted.zip(got) {
        let is_wrong = match is_in_number(&wanted[0]) {
            true => leniency.first_difference(wanted, got).is_some(),
            false => wanted != got,
        };
        if is_wrong {
            let is_same =
                |(a, b): &(&u8, &u8)| a == b || leniency.ignores_case && a.eq_ignore_ascii_case(b);
            let common = wanted.iter().zip(got).take_while(is_same).count();
            return columns.map(|column| column + common);
        }
        columns = [columns[0] + wanted.len(), columns[1] + got.len()];
    }
    columns
}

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
