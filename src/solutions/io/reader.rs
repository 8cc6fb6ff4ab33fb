//! Reads cases as a stream, and says where they go wrong.
//!
//! Text is scanned in batches. Whatever stops a scan, such as the end of a block or a fault, is
//! read a byte at a time.

use super::backend::Backend;
use super::batch::{Batch, Found, MARGIN};
use super::decoder::Decoder;
use super::error::{BadInput, Error, QUOTED};
use super::scan::{WIDE_SPACES, line_breaks, scan};
use super::writer::Writer;
use std::io::{Read, Write};

/// The block doubles whenever a read fills it, so that a short run does not pay to clear it.
const FIRST_BLOCK: usize = 1 << 9;
const BLOCK: usize = 1 << 17;
const MAX_PILES: u64 = 10_000_000;
const CTRL_Z: u8 = 0x1A;

pub(crate) struct Reader<'a> {
    input: Decoder<'a>,
    /// Flushed before each read, so that someone who is typing sees each answer.
    pub(crate) output: Writer<'a>,
    backend: Backend,
    block: Vec<u8>,
    /// The unread part of `block`. A batch is part of it until `settle`.
    start: usize,
    end: usize,
    batch: Batch,
    taken: usize,
    found: Found,
    /// The latest number or offending text, and where it stands.
    word: Vec<u8>,
    line: u64,
    case: u64,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(
        backend: Backend,
        input: &'a mut dyn Read,
        output: &'a mut dyn Write,
    ) -> Self {
        Reader {
            input: Decoder::new(input),
            output: Writer::new(output),
            backend,
            block: vec![0; MARGIN + FIRST_BLOCK],
            start: MARGIN,
            end: MARGIN,
            batch: Batch::default(),
            taken: 0,
            found: Found::default(),
            word: Vec::new(),
            line: 1,
            case: 1,
        }
    }

    /// Calls `answer` until it finds no further case or fails, and writes out all it answered.
    pub(crate) fn each_case(
        &mut self,
        mut answer: impl FnMut(&mut Self) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        loop {
            match answer(self) {
                Ok(true) => self.case += 1,
                last => return self.output.flush().and(last.map(drop)),
            }
        }
    }

    /// Calls `answer` on each Nim position, until a count of 0 or the end of the input.
    pub(crate) fn each_position(
        &mut self,
        mut answer: impl FnMut(&mut [u64], &mut Writer) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut piles = Vec::new();
        self.each_case(|reader| {
            let count = match reader.number()? {
                None | Some(0) => return Ok(false),
                Some(count @ 1..=MAX_PILES) => count as usize,
                Some(_) => return Err(reader.refuse(&format!("the count is above {MAX_PILES}"))),
            };
            // A case that lies within the batch needs no copy.
            if count <= reader.found.numbers - reader.taken {
                let case = &mut reader.batch.numbers[reader.taken..][..count];
                reader.taken += count;
                return answer(case, &mut reader.output).map(|()| true);
            }
            piles.clear();
            while piles.len() < count {
                let ready = (reader.found.numbers - reader.taken).min(count - piles.len());
                if ready == 0 {
                    let pile = reader.number()?;
                    piles.push(pile.ok_or_else(|| reader.cut_short(piles.len(), count))?);
                } else {
                    piles.extend_from_slice(&reader.batch.numbers[reader.taken..][..ready]);
                    reader.taken += ready;
                }
            }
            answer(&mut piles, &mut reader.output).map(|()| true)
        })
    }

    /// The next number, or `None` at the end of the input.
    #[inline(always)]
    pub(crate) fn number(&mut self) -> Result<Option<u64>, Error> {
        if self.taken == self.found.numbers {
            self.next_batch();
            if self.found.numbers == 0 {
                return self.number_bytewise();
            }
        }
        self.taken += 1;
        Ok(Some(self.batch.numbers[self.taken - 1]))
    }

    #[inline(never)]
    fn next_batch(&mut self) {
        self.settle();
        let text = &self.block[self.start - MARGIN..self.end];
        self.found = scan(self.backend, text, &mut self.batch);
    }

    /// An error that points at the latest number.
    pub(crate) fn refuse(&mut self, cause: &str) -> Error {
        self.settle();
        let (line, case, text) = (self.line, self.case, self.word.clone());
        Error::Input(BadInput { line, case, text, cause: cause.to_owned() })
    }

    pub(crate) fn cut_short(&mut self, found: usize, count: usize) -> Error {
        self.refuse(&format!("the input ends after {found} of this case's {count} numbers"))
    }

    /// Moves past the numbers taken from the batch, and forgets the batch.
    fn settle(&mut self) {
        let text = &self.block[self.start..][..self.found.bytes];
        let ends_number =
            |&end: &usize| text[end - 1].is_ascii_digit() && !text[end].is_ascii_digit();
        let unread = self.found.numbers - self.taken;
        if let Some(end) = (1..text.len()).filter(ends_number).nth_back(unread) {
            let digits = text[..end].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
            let sign = usize::from(text[..end - digits].ends_with(b"+"));
            self.word.clear();
            self.word.extend_from_slice(&text[end - digits - sign..end]);
            self.line += line_breaks(self.backend, &text[..end]) as u64;
            self.start += end;
        }
        (self.taken, self.found) = (0, Found::default());
    }

    fn number_bytewise(&mut self) -> Result<Option<u64>, Error> {
        let (mut breaks, mut previous, mut after_ctrl_z) = (0, 0, false);
        while let Some(width) = self.space()? {
            let byte = self.block[self.start];
            breaks += u64::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
            after_ctrl_z |= byte == CTRL_Z;
            previous = byte;
            self.start += width;
        }
        if self.peek(0)?.is_none() {
            return Ok(None);
        }
        self.line += breaks;
        self.word.clear();
        let cause = if after_ctrl_z {
            "the input goes on after a Ctrl-Z"
        } else {
            match self.digits()? {
                Ok(number) => return Ok(Some(number)),
                Err(cause) => cause,
            }
        };
        while self.word.len() <= QUOTED {
            match self.peek(0)? {
                None | Some(b' ' | b'\t'..=b'\r') => break,
                Some(byte) => self.keep(byte),
            }
        }
        Err(self.refuse(cause))
    }

    /// Reads a number, or stops at the first byte that spoils it and gives the cause.
    fn digits(&mut self) -> Result<Result<u64, &'static str>, Error> {
        if self.peek(0)? == Some(b'+') {
            self.keep(b'+');
        }
        let mut number: Option<u64> = None;
        while let Some(byte @ b'0'..=b'9') = self.peek(0)? {
            let tens = number.unwrap_or(0).checked_mul(10);
            number = tens.and_then(|tens| tens.checked_add(u64::from(byte - b'0')));
            if number.is_none() {
                return Ok(Err("the number is above 2^64 - 1"));
            }
            self.keep(byte);
        }
        Ok(match (number, self.peek(0)?) {
            (Some(number), next) if next.is_none() || self.space()?.is_some() => Ok(number),
            (None, Some(b'-')) => Err("negative numbers are not allowed"),
            (_, Some(b'.')) => Err("decimals are not allowed"),
            (_, Some(b',')) => Err("commas are not allowed; separate numbers with spaces"),
            (_, Some(0)) => Err("a NUL byte; UTF-16 needs a byte-order mark"),
            _ => Err("this is not a number"),
        })
    }

    fn keep(&mut self, byte: u8) {
        if self.word.len() <= QUOTED {
            self.word.push(byte);
        }
        self.start += 1;
    }

    /// The width of the space that comes next, if one does.
    fn space(&mut self) -> Result<Option<usize>, Error> {
        let first = match self.peek(0)? {
            Some(b' ' | b'\t'..=b'\r' | CTRL_Z) => return Ok(Some(1)),
            first => first,
        };
        match WIDE_SPACES.iter().find(|space| Some(space[0]) == first) {
            Some(space) => {
                self.peek(space.len() - 1)?;
                Ok(self.block[self.start..self.end].starts_with(space).then_some(space.len()))
            }
            None => Ok(None),
        }
    }

    #[inline]
    fn peek(&mut self, offset: usize) -> Result<Option<u8>, Error> {
        if self.end - self.start > offset {
            Ok(Some(self.block[self.start + offset]))
        } else {
            self.read_up_to(offset)
        }
    }

    #[cold]
    fn read_up_to(&mut self, offset: usize) -> Result<Option<u8>, Error> {
        while self.end - self.start <= offset {
            self.output.flush()?;
            if self.end == self.block.len() {
                self.block.resize((2 * self.end).min(MARGIN + BLOCK), 0);
            }
            self.block.copy_within(self.start..self.end, MARGIN);
            (self.start, self.end) = (MARGIN, MARGIN + self.end - self.start);
            match self.input.read(&mut self.block[self.end..]).map_err(Error::Read)? {
                0 => return Ok(None),
                length => self.end += length,
            }
        }
        Ok(Some(self.block[self.start + offset]))
    }
}
