//! The exact layout: a file must be the very text that its own values render to.

use crate::error::InvalidInput;

/// Compares a file with its clean text, piece by piece, and keeps the first difference.
#[derive(Default)]
pub(crate) struct Strict {
    lines_passed: usize,
    pub(crate) difference: Option<InvalidInput>,
}

impl Strict {
    pub(crate) fn refuse(&mut self, rule: &str) {
        self.difference.get_or_insert_with(|| InvalidInput::new(self.lines_passed + 1, rule));
    }

    /// `ending` names the last line, if `wanted` is all that is left of the clean text.
    pub(crate) fn compare(&mut self, found: [&[u8]; 2], wanted: &[u8], ending: Option<&str>) {
        if self.difference.is_some() {
            return;
        }
        let found = || found.into_iter().flatten().copied();
        let same = found().zip(wanted).take_while(|(found, wanted)| found == *wanted).count();
        self.lines_passed += wanted[..same].iter().filter(|&&byte| byte == b'\n').count();
        let mut rest = found().skip(same);
        let rule = match ((rest.next(), rest.next()), &wanted[same..], ending) {
            ((None, _), [], _) => return,
            ((None, _), [b'\n', ..], _) if same > 0 && wanted[same - 1] == b'\n' => {
                "an empty line is missing at the end"
            }
            ((None, _), [b'\n', ..], _) => "the last line must end with a newline",
            ((Some(_), _), [], Some(ending)) => {
                return self.refuse(&format!("nothing may follow {ending}"));
            }
            ((Some(b'\r'), _), ..) => "lines must end with LF alone, with no CR",
            ((Some(b'!'..), _), [b'\n', ..], _) => {
                "an array of no values must leave its line empty"
            }
            ((Some(b'+' | b'-' | b'0'..=b'9'), _), ..) => {
                "numbers must have no sign and no leading zero"
            }
            ((Some(b'\n'), _), [b' ', ..], _) => "the numbers of a case must be on one line",
            ((Some(b'\n'), _), ..) => "blank lines are not allowed",
            ((Some(b' '), Some(b'!'..=b'~')), [b'\n', ..], _) => "the line has too many numbers",
            ((Some(b' '), _), ..) => "spaces go only between numbers, one at a time",
            _ => "only plain spaces and newlines may separate numbers",
        };
        self.refuse(rule);
    }
}
