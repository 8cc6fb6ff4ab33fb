//! Says which case of an input is wrong, and how its output differs from the right one.

use super::difference::differing_line;
use super::error::Error;
use super::evaluation::{Counterexample, Evaluation, Program, Runs, Terms};
use super::leniency::same_but_for_spaces;
use super::question::Budget;
use super::reference::{Oracle, Reference};
use super::subject::Candidate;
use super::task::Task;
use crate::report::{Verdict, abridge, lines};
use bouton_format::{Input, keep_cases};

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
