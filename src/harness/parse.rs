//! The plain parser, for users' files. It shares nothing with the solutions' reader, accepts the
//! same forms, and is the reference that the reader is fuzzed against.

use super::{Case, Judge, Layout, Statement};

const QUOTED: usize = 32;
const ASCII_SPACES: &[u8] = b" \t\n\x0B\x0C\r";
const CTRL_Z: u8 = 0x1A;
/// The no-break space in UTF-8 and Latin-1, and the full-width space in UTF-8 and GBK.
const WIDE_SPACES: [&[u8]; 4] = [b"\xC2\xA0", b"\xA0", b"\xE3\x80\x80", b"\xA1\xA1"];

/// A fault in an input file. It displays as one line with the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}{detail}")]
pub struct InvalidInput {
    line: usize,
    detail: String,
}

impl InvalidInput {
    pub(super) fn new(line: usize, rule: &str) -> Self {
        Self { line, detail: format!(": {rule}") }
    }
}

impl Judge<'_> {
    /// Reads the cases of a file, in any form that the judge binaries accept.
    ///
    /// # Errors
    /// The file is malformed, holds no case, or holds one outside the limits.
    pub fn read(&self, file: &[u8]) -> Result<Vec<Case>, InvalidInput> {
        let mut cases = Vec::new();
        parse(file, &self.statement, |case| self.problem.broken_rule(case), &mut cases)?;
        if cases.is_empty() {
            return Err(InvalidInput::new(1, "the input holds no case"));
        }
        Ok(cases)
    }
}

/// Adds each case to `cases`, up to the first fault.
pub(crate) fn parse(
    file: &[u8],
    statement: &Statement,
    broken_rule: impl Fn(&[u64]) -> Option<&'static str>,
    cases: &mut Vec<Case>,
) -> Result<(), InvalidInput> {
    let text = decode(file);
    let mut words = Words { rest: &text, word: &[], line: 1, case: 1 };
    loop {
        let count = match statement.layout {
            Layout::Pair => 2,
            Layout::Counted => match words.next()? {
                None | Some(0) => return Ok(()),
                Some(count) => {
                    let (fewest, most) = statement.count.clone().into_inner();
                    words.within("count", count, fewest as u64, most as u64)? as usize
                }
            },
        };
        let mut case = Case::new();
        while case.len() < count {
            let (least, most) = statement.values.clone().into_inner();
            match words.next()? {
                Some(number) => case.push(words.within("value", number, least, most)?),
                None if case.is_empty() && statement.layout == Layout::Pair => return Ok(()),
                None => {
                    let found = case.len();
                    let cause =
                        format!("the input ends after {found} of this case's {count} numbers");
                    return Err(words.refuse(&cause));
                }
            }
        }
        if let Some(rule) = broken_rule(&case) {
            return Err(words.refuse(rule));
        }
        cases.push(case);
        words.case += 1;
    }
}

fn decode(file: &[u8]) -> Vec<u8> {
    match encoding_rs::Encoding::for_bom(file) {
        Some((encoding, _)) if encoding != encoding_rs::UTF_8 => {
            encoding.decode(file).0.as_bytes().to_vec()
        }
        Some((_, mark)) => file[mark..].to_vec(),
        None => file.to_vec(),
    }
}

fn after_space(text: &[u8]) -> Option<&[u8]> {
    match text {
        [byte, rest @ ..] if ASCII_SPACES.contains(byte) || *byte == CTRL_Z => Some(rest),
        _ => WIDE_SPACES.iter().find_map(|space| text.strip_prefix(*space)),
    }
}

struct Words<'a> {
    rest: &'a [u8],
    word: &'a [u8],
    line: usize,
    case: usize,
}

impl Words<'_> {
    fn next(&mut self) -> Result<Option<u64>, InvalidInput> {
        let mut start = self.rest;
        while let Some(rest) = after_space(start) {
            start = rest;
        }
        if start.is_empty() {
            return Ok(None);
        }
        let gap = &self.rest[..self.rest.len() - start.len()];
        self.line += gap.iter().filter(|byte| b"\r\n".contains(byte)).count();
        self.line -= gap.windows(2).filter(|pair| pair == b"\r\n").count();

        let sign = usize::from(start[0] == b'+');
        let digits = start[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        (self.word, self.rest) = start.split_at(sign + digits);
        let ends_here = self.rest.is_empty() || after_space(self.rest).is_some();
        let cause = match (String::from_utf8_lossy(self.word).parse(), self.rest.first()) {
            _ if gap.contains(&CTRL_Z) => "the input goes on after a Ctrl-Z",
            (Ok(number), _) if ends_here => return Ok(Some(number)),
            (Err(_), _) if digits > 0 => "the number is above 2^64 - 1",
            (Err(_), Some(b'-')) => "negative numbers are not allowed",
            (_, Some(b'.')) => "decimals are not allowed",
            (_, Some(b',')) => "commas are not allowed; separate numbers with spaces",
            (_, Some(0)) => "a NUL byte; UTF-16 needs a byte-order mark",
            _ => "this is not a number",
        };
        self.word = start.split(|byte| ASCII_SPACES.contains(byte)).next().unwrap_or(start);
        Err(self.refuse(cause))
    }

    fn within(&self, what: &str, number: u64, least: u64, most: u64) -> Result<u64, InvalidInput> {
        if number < least {
            Err(self.refuse(&format!("the {what} is below {least}")))
        } else if number > most {
            Err(self.refuse(&format!("the {what} is above {most}")))
        } else {
            Ok(number)
        }
    }

    fn refuse(&self, cause: &str) -> InvalidInput {
        let text = String::from_utf8_lossy(&self.word[..self.word.len().min(QUOTED)]);
        let more = if self.word.len() > QUOTED { "..." } else { "" };
        let detail = format!(", case {}, at {text:?}{more}: {cause}", self.case);
        InvalidInput { line: self.line, detail }
    }
}
