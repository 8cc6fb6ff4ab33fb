//! Finds where two outputs first differ, and quotes that place.

use super::leniency::Leniency;
use crate::report::{CONTEXT, Focus, abridge_around, excerpt_around, lines};
use anstyle::Style;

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
pub(super) fn differing_words(
    leniency: Leniency,
    expected: &[u8],
    actual: &[u8],
) -> Option<[Focus; 2]> {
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
