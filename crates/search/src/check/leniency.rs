//! How far an output may differ from the right one, and which flag would forgive a difference.

use crate::report::{first_difference_by, lines};

/// A number that is off by more than this is no matter of rounding.
const ROUNDING: f64 = 0.01;
/// An error above this is clear under any tolerance.
const CLEAR_ERROR: f64 = 0.1;

/// How two outputs differ, if a judge might forgive it. It displays as advice, with the flag that forgives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Difference {
    #[error("If the judge ignores letter case, which is all that differs, add --ignore-case.")]
    LetterCase,
    #[error("If the judge ignores spacing, which is all that differs, give a --checker.")]
    Spacing,
    #[error("The answer starts with a space or a blank line, which counts. Is the judge's so too?")]
    BlankStart,
    #[error("If the judge ignores the order, which is all that differs, give a --checker.")]
    Order,
    #[error("Only the last digits differ. If an error is allowed, give it as in --tolerance 1e-6.")]
    Rounding,
    #[error("If several answers are right, and yours may be one, give a --checker.")]
    Values,
    #[error("NaN is never within a tolerance.")]
    Nan,
}

/// By how much a wrong output misses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Margin {
    /// By up to ten times the tolerance.
    Narrow,
    /// By up to a thousand times.
    Wide,
    Clear,
}

/// What a judge forgives, beside blanks at the ends of lines.
#[derive(Clone, Copy, Default)]
pub struct Leniency {
    /// A number may be off by this, times the larger of 1 and its expected size.
    pub tolerance: Option<f64>,
    /// Whether `YES` and `yes` are the same.
    pub ignores_case: bool,
}

impl Leniency {
    /// The index of the first line that is wrong, missing or extra.
    pub(super) fn first_difference(self, expected: &[u8], actual: &[u8]) -> Option<usize> {
        first_difference_by(expected, actual, |wanted, got| match self.tolerance {
            Some(tolerance) => all_pairs(wanted, got, |wanted, got| {
                !is_nan(got) && (self.is_same(wanted, got) || is_close(wanted, got, tolerance))
            }),
            None => self.is_same(wanted, got),
        })
    }

    pub(super) fn margin(self, expected: &[u8], actual: &[u8]) -> Margin {
        let Some(tolerance) = self.tolerance else { return Margin::Clear };
        let is_within = |times: f64| {
            let wider = Self { tolerance: Some((times * tolerance).min(CLEAR_ERROR)), ..self };
            wider.first_difference(expected, actual).is_none()
        };
        match (is_within(10.0), is_within(1000.0)) {
            (true, _) => Margin::Narrow,
            (false, true) => Margin::Wide,
            (false, false) => Margin::Clear,
        }
    }

    fn is_same(self, wanted: &[u8], got: &[u8]) -> bool {
        if self.ignores_case { wanted.eq_ignore_ascii_case(got) } else { wanted == got }
    }

    /// Whether it has a number that nothing is close to.
    pub(super) fn sees_nan(self, output: &[u8]) -> bool {
        self.tolerance.is_some() && pieces(output).any(is_nan)
    }

    /// For outputs that it does not accept, the one way in which they differ, if there is just one.
    pub fn difference(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        let accepts = |lenient: Self| lenient.first_difference(expected, actual).is_none();
        let is_rounded = |wanted: &[u8], got: &[u8]| {
            let is_real = wanted.contains(&b'.') || got.contains(&b'.');
            self.is_same(wanted, got) || is_real && is_close(wanted, got, ROUNDING)
        };
        let is_all_rounded = |wanted: &[u8], got: &[u8]| all_pairs(wanted, got, is_rounded);
        if self.sees_nan(actual) {
            Some(Difference::Nan)
        } else if accepts(self) {
            None
        } else if accepts(Self { ignores_case: true, ..self }) {
            Some(Difference::LetterCase)
        } else if same_but_for_spaces(expected, actual) {
            let starts_blank = |text: &[u8]| text.first().is_some_and(u8::is_ascii_whitespace);
            Some(match starts_blank(expected) && !starts_blank(actual) {
                true => Difference::BlankStart,
                false => Difference::Spacing,
            })
        } else if sorted_words(expected) == sorted_words(actual) {
            Some(Difference::Order)
        } else if self.tolerance.is_none()
            && first_difference_by(expected, actual, is_all_rounded).is_none()
        {
            Some(Difference::Rounding)
        } else {
            let has_several = shape(expected).sum::<usize>() > 1;
            (has_several && shape(expected).eq(shape(actual))).then_some(Difference::Values)
        }
    }
}

/// Words and numbers, and what stands between them, so that `(1.5,2)` holds two numbers.
fn pieces(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
    text.chunk_by(move |a, b| is_in_word(a) == is_in_word(b))
}

fn all_pairs(wanted: &[u8], got: &[u8], agree: impl Fn(&[u8], &[u8]) -> bool) -> bool {
    let mut got = pieces(got);
    pieces(wanted).all(|wanted| got.next().is_some_and(|got| agree(wanted, got)))
        && got.next().is_none()
}

fn parsed<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// As C, Python and Java print it. `Nan` is more likely a name.
fn is_nan(word: &[u8]) -> bool {
    matches!(word.strip_prefix(b"-").unwrap_or(word), b"nan" | b"NaN" | b"NAN")
}

fn is_close(wanted: &[u8], got: &[u8], tolerance: f64) -> bool {
    // A unit or a full stop may follow.
    let ends = wanted.iter().rev().zip(got.iter().rev());
    let suffix = ends.take_while(|(a, b)| a == b && !a.is_ascii_digit()).count();
    let (wanted, got) = (&wanted[..wanted.len() - suffix], &got[..got.len() - suffix]);
    let real = |word| parsed::<f64>(word).filter(|number| number.is_finite());
    let Some((a, b)) = real(wanted).zip(real(got)) else { return false };
    let scale = a.abs().max(1.0);
    match parsed::<i128>(wanted).zip(parsed(got)) {
        Some((a, b)) => a.abs_diff(b) as f64 <= tolerance * scale * (1.0 + f64::EPSILON),
        // Neither number is exact in binary, and an error of just the tolerance is allowed.
        None => (a - b).abs() <= (tolerance + 2.0 * f64::EPSILON) * scale,
    }
}

pub(super) fn same_but_for_spaces(a: &[u8], b: &[u8]) -> bool {
    let is_ink = |byte: &&u8| !byte.is_ascii_whitespace();
    a.iter().filter(is_ink).eq(b.iter().filter(is_ink))
}

/// How many words each line has.
fn shape(text: &[u8]) -> impl Iterator<Item = usize> {
    lines(text).map(|line| line.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()).count())
}

fn sorted_words(text: &[u8]) -> Vec<&[u8]> {
    let words = lines(text).flat_map(|line| line.split(u8::is_ascii_whitespace));
    let mut words: Vec<&[u8]> = words.filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words
}

#[cfg(test)]
mod tests {
    use super::Difference::*;
    use super::*;

    #[test]
    fn a_tolerance_is_absolute_below_1_and_relative_above() {
        for (tolerance, expected, actual, passes) in [
            (1e-6, "0.5", "0.500001", true),
            (1e-6, "0.5", "0.5000011", false),
            (1e-6, "0", "-0.0000001", true),
            (1e-6, "-2000000", "-2000002", true),
            (1e-6, "2000000", "2000003", false),
            (1e-6, "0.0000001 x=(1.5,2)", "1e-7 x=(1.5000001,2.0)", true),
            (1e-6, "It is 3.14. 2s", "It is 3.1400001. 2.0s", true),
            (1e-6, "2s", "2m", false),
            (1e-6, "Yes 1.0", "YES 1.0", false),
            (1e-6, "a1000000", "a1000001", false),
            (1e-6, "1 2", "1 2 3", false),
            (1e-6, "1 2", "1\n2", false),
            (1e-6, "1", "nan", false),
            (1e-6, "-nan", "-nan", false),
            (1e-6, "Nan inf", "Nan inf", true),
            (1e-6, "inf", "1e308", false),
            (0.0, "1.50", "1.5", true),
            (0.0, "1000000000000000000", "1000000000000000001", false),
        ] {
            let leniency = Leniency { tolerance: Some(tolerance), ignores_case: false };
            let difference = leniency.first_difference(expected.as_bytes(), actual.as_bytes());
            assert_eq!(difference.is_none(), passes, "{expected} against {actual}");
        }
    }

    #[test]
    fn a_flag_is_named_only_if_it_could_account_for_the_whole_difference() {
        for (expected, actual, advice) in [
            ("Yes", "YES", Some(LetterCase)),
            ("0.333333", "0.3333", Some(Rounding)),
            ("2.000", "2", Some(Rounding)),
            ("1 2", "1\n2", Some(Spacing)),
            ("1 2\n3", "3\n2 1", Some(Order)),
            ("\n1", "1", Some(BlankStart)),
            ("Yes 0.50", "YES 0.5", Some(Values)),
            ("1 3\n2", "2 2\n4", Some(Values)),
            ("1 3\n2", "2\n2 4", None),
            ("1000000", "1000001", None),
            ("0.5", "0.6", None),
        ] {
            let given = Leniency::default().difference(expected.as_bytes(), actual.as_bytes());
            assert_eq!(given, advice, "{expected} against {actual}");
        }
    }
}
