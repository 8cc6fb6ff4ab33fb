//! Splits a user's file into words, as a stream.
//!
//! It shares nothing with the solutions' reader, accepts the same forms, and is the reference that
//! the reader is fuzzed against.

use crate::interval::Value;
use crate::model::MAX_VALUES;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::collections::VecDeque;
use std::io::{self, Read};

/// How many bytes of a word a message quotes.
pub(crate) const QUOTED: usize = 32;
const BLOCK: u64 = 1 << 16;
const CTRL_Z: u8 = 0x1A;
/// The no-break space in UTF-8 and Latin-1, and the full-width space in UTF-8 and GBK.
const WIDE_SPACES: [&[u8]; 4] = [b"\xC2\xA0", b"\xA0", b"\xE3\x80\x80", b"\xA1\xA1"];

pub(crate) struct Token {
    /// The spaces before it.
    pub(crate) gap: Vec<u8>,
    /// Its start: as much as the longest valid word, or a quotation, needs.
    pub(crate) text: Vec<u8>,
    pub(crate) line: usize,
    /// The number that it spells, or why it spells none.
    pub(crate) number: Result<Value, &'static str>,
}

impl Default for Token {
    fn default() -> Self {
        Self { gap: Vec::new(), text: Vec::new(), line: 1, number: Ok(0) }
    }
}

pub(crate) struct Tokens<'a> {
    source: Box<dyn Read + 'a>,
    block: Vec<u8>,
    start: usize,
    ended: bool,
    line: usize,
    signed: bool,
    longest_word: usize,
    pub(crate) has_byte_order_mark: bool,
    /// The token taken last.
    pub(crate) current: Token,
    ahead: VecDeque<Token>,
    /// Kept so that its buffers are used again.
    spare: Token,
    /// The spaces after the last token, once the end is reached.
    pub(crate) final_gap: Option<Vec<u8>>,
}

impl<'a> Tokens<'a> {
    /// `longest_word` is 0 if there are only numbers.
    pub(crate) fn new(
        mut file: impl Read + 'a,
        signed: bool,
        longest_word: usize,
    ) -> io::Result<Self> {
        let mut start = Vec::new();
        file.by_ref().take(3).read_to_end(&mut start)?;
        let mark = Encoding::for_bom(&start);
        // UTF-8 is left undecoded, so that a message can quote a byte that is not UTF-8.
        let utf16 = mark.map(|(encoding, _)| encoding).filter(|&encoding| encoding != UTF_8);
        if mark.is_some() && utf16.is_none() {
            start.clear();
        }
        let source = DecodeReaderBytesBuilder::new()
            .encoding(utf16)
            .bom_sniffing(false)
            .build(io::Cursor::new(start).chain(file));
        Ok(Self {
            source: Box::new(source),
            block: Vec::new(),
            start: 0,
            ended: false,
            line: 1,
            signed,
            longest_word,
            has_byte_order_mark: mark.is_some(),
            current: Token::default(),
            ahead: VecDeque::new(),
            spare: Token::default(),
            final_gap: None,
        })
    }

    /// Makes the next token current. Returns whether there is one.
    pub(crate) fn advance(&mut self) -> io::Result<bool> {
        self.peek(0)?;
        let Some(next) = self.ahead.pop_front() else { return Ok(false) };
        self.spare = std::mem::replace(&mut self.current, next);
        Ok(true)
    }

    pub(crate) fn peek(&mut self, offset: usize) -> io::Result<Option<&Token>> {
        while self.ahead.len() <= offset && self.final_gap.is_none() {
            let mut token = std::mem::take(&mut self.spare);
            self.read_gap(&mut token)?;
            if self.rest()?.is_empty() {
                self.final_gap = Some(token.gap);
            } else {
                self.read_word(&mut token)?;
                self.ahead.push_back(token);
            }
        }
        Ok(self.ahead.get(offset))
    }

    /// The line of the next token, or else the one on which the file ends.
    pub(crate) fn next_line(&mut self) -> io::Result<usize> {
        Ok(self.peek(0)?.map(|next| next.line).unwrap_or(self.line))
    }

    /// Makes the current token the rest of its line, or about `most` bytes of it. The spaces at both
    /// ends are part of it, except one that follows another token. Any odd space becomes a tab.
    pub(crate) fn take_rest_of_line(
        &mut self,
        starts_the_file: bool,
        most: usize,
    ) -> io::Result<()> {
        let is_a_break = |byte: &u8| b"\r\n".contains(byte);
        let plain = |byte: u8| if byte == b' ' { byte } else { b'\t' };
        let Token { gap, text, line, .. } = &mut self.current;
        let start =
            gap.iter().rposition(is_a_break).map_or(usize::from(!starts_the_file), |it| it + 1);
        text.splice(..0, gap.drain(start.min(gap.len())..).map(plain));
        let line = *line;
        while self.current.text.len() <= most {
            self.peek(0)?;
            let next = self.ahead.front_mut().map(|next| &mut next.gap);
            let Some(gap) = next.or(self.final_gap.as_mut()) else { break };
            let end = gap.iter().position(is_a_break).unwrap_or(gap.len());
            self.current.text.extend(gap.drain(..end).map(plain));
            let Some(next) = self.ahead.front().filter(|next| next.line == line) else { break };
            self.current.text.extend(&next.text);
            self.ahead.pop_front();
        }
        Ok(())
    }

    /// The unread bytes at hand: enough for any space, unless the file ends first.
    fn rest(&mut self) -> io::Result<&[u8]> {
        if self.block.len() - self.start < 3 && !self.ended {
            self.block.drain(..std::mem::take(&mut self.start));
            self.ended =
                (self.source.by_ref().take(BLOCK).read_to_end(&mut self.block)? as u64) < BLOCK;
        }
        Ok(&self.block[self.start..])
    }

    fn space_width(&mut self) -> io::Result<Option<usize>> {
        Ok(match self.rest()? {
            [b' ' | b'\t'..=b'\r' | CTRL_Z, ..] => Some(1),
            [0..0x80, ..] => None,
            rest => {
                WIDE_SPACES.iter().find(|space| rest.starts_with(space)).map(|space| space.len())
            }
        })
    }

    fn read_gap(&mut self, token: &mut Token) -> io::Result<()> {
        token.gap.clear();
        token.number = Ok(0);
        let mut previous = 0;
        while let Some(width) = self.space_width()? {
            let byte = self.block[self.start];
            self.line += usize::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
            if byte == CTRL_Z {
                token.number = Err("the input goes on after a Ctrl-Z");
            }
            if token.gap.len() <= MAX_VALUES {
                token.gap.push(byte);
            }
            (previous, self.start) = (byte, self.start + width);
        }
        token.line = self.line;
        Ok(())
    }

    fn read_word(&mut self, token: &mut Token) -> io::Result<()> {
        token.text.clear();
        if token.number.is_ok() {
            token.number = self.read_number(&mut token.text)?;
        }
        // What should have been a number is quoted up to a plain space.
        while token.number.is_err() && token.text.len() <= self.longest_word.max(QUOTED) {
            let at_a_space = self.longest_word > 0 && self.space_width()?.is_some();
            match self.rest()? {
                [] | [b' ' | b'\t'..=b'\r', ..] => break,
                _ if at_a_space => break,
                _ => self.take(&mut token.text),
            }
        }
        Ok(())
    }

    fn read_number(&mut self, text: &mut Vec<u8>) -> io::Result<Result<Value, &'static str>> {
        let sign = self.rest()?[0];
        if sign == b'+' || (sign == b'-' && self.signed) {
            self.take(text);
        }
        let mut magnitude: Option<u64> = None;
        while let &[digit @ b'0'..=b'9', ..] = self.rest()? {
            let tens = magnitude.unwrap_or(0).checked_mul(10);
            magnitude = tens.and_then(|tens| tens.checked_add(u64::from(digit - b'0')));
            if magnitude.is_none() {
                return Ok(Err(if sign == b'-' {
                    "the number is too far below 0"
                } else {
                    "the number is above 2^64 - 1"
                }));
            }
            self.take(text);
        }
        let ends_here = self.space_width()?.is_some() || self.rest()?.is_empty();
        let signed = self.signed;
        Ok(match (magnitude.map(Value::from), self.rest()?.first()) {
            (Some(magnitude), _) if ends_here => {
                Ok(if sign == b'-' { -magnitude } else { magnitude })
            }
            (None, Some(b'-')) if !signed => Err("negative numbers are not allowed"),
            (_, Some(b'.')) => Err("decimals are not allowed"),
            (_, Some(b',')) => Err("commas are not allowed; separate numbers with spaces"),
            (_, Some(0)) => Err("a NUL byte; UTF-16 needs a byte-order mark"),
            _ => Err("this is not a number"),
        })
    }

    fn take(&mut self, text: &mut Vec<u8>) {
        if text.len() <= self.longest_word.max(QUOTED) {
            text.push(self.block[self.start]);
        }
        self.start += 1;
    }
}
