//! The strict check of an input: it must be the very text that its own cases render to.

use super::{InvalidInput, Judge, Layout};

impl Judge<'_> {
    /// Checks a file against the statement's exact layout and its limits, and counts its cases.
    ///
    /// # Errors
    /// A rule that the file breaks, with the line.
    pub fn validate(&self, file: &[u8]) -> Result<usize, InvalidInput> {
        let (mut cases, layout) = (self.read(file)?, self.statement.layout);
        if layout == Layout::Pair {
            cases.truncate(1);
        }
        let clean = layout.render(&cases).into_bytes();
        let same = file.iter().zip(&clean).take_while(|(found, wanted)| found == wanted).count();
        let rule = match (&file[same..], &clean[same..]) {
            ([], []) => return Ok(cases.len()),
            ([], b"\n") => "the last line must end with a newline",
            ([], _) => "the input must end with a line that holds 0",
            (_, []) if layout == Layout::Pair => "nothing may follow the one pair",
            (_, []) => "nothing may follow the closing 0",
            ([0xEF | 0xFE | 0xFF, ..], _) => "the file must be ASCII, with no byte-order mark",
            ([b'\r', ..], _) => "lines must end with LF alone, with no CR",
            ([b'+' | b'0'..=b'9', ..], _) => "numbers must have no sign and no leading zero",
            ([b'\n', ..], [b' ', ..]) => "the numbers of a case must be on one line",
            ([b'\n', ..], _) => "blank lines are not allowed",
            ([b' ', b'0'..=b'9', ..], [b'\n', ..]) => "the line has too many numbers",
            ([b' ', ..], _) => "spaces go only between numbers, one at a time",
            _ => "only plain spaces and newlines may separate numbers",
        };
        let line = 1 + file[..same].iter().filter(|&&byte| byte == b'\n').count();
        Err(InvalidInput::new(line, rule))
    }
}
