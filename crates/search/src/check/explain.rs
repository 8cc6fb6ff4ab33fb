//! Says how a wrong output differs from the right one.

use super::evaluate::Counterexample;
use super::leniency::{Leniency, same_but_for_spaces};
use super::reference::Oracle;
use crate::report::{abridge, lines};
use bouton_format::Input;

pub(super) const SPACING: &str = "Only the spacing or the line breaks differ.";

pub(super) fn only_spacing_differs(found: &Counterexample) -> bool {
    found.miss.outcome.fault.is_none()
        && found.test.expected.as_ref().is_some_and(|expected| {
            same_but_for_spaces(expected.text.as_bytes(), &found.miss.outcome.stdout)
        })
}

/// Explains a wrong answer to the last case, where the cases before it pass by themselves.
pub(super) fn explain_case(
    leniency: Leniency,
    oracle: &dyn Oracle,
    input: &Input,
    last: usize,
    expected: &str,
    actual: &[u8],
) -> Option<String> {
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
    let Some(index) = leniency.first_difference(expected, actual) else {
        return "Only the ends of the lines differ.".to_owned();
    };
    let quote = |text| {
        lines(text).nth(index).map_or("absent".to_owned(), |line| format!("\"{}\"", abridge(line)))
    };
    format!(
        "Line {} of the output should be {}, and is {}.",
        index + 1,
        quote(expected),
        quote(actual)
    )
}
