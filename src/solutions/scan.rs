//! Converts plain text, which is only digits and ASCII spaces, into a batch of numbers.
//!
//! A scan never fails. It stops before anything unusual, and leaves that to the reader.

use super::avx2;

/// The most text that one scan covers. A batch of this size stays in the first-level cache.
pub(super) const SPAN: usize = 8192;
/// The vector scan loads this many bytes before the end of a number.
pub(super) const MARGIN: usize = 16;
/// A number and its space take two bytes or more, and the vector scan writes past the last one.
const CAPACITY: usize = SPAN / 2 + 40;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Scanner {
    /// AVX2 where the processor has it, and otherwise the portable scan.
    Vector,
    /// Chosen only to compare it with the vector path.
    #[allow(dead_code)]
    Portable,
}

/// A scan found this many numbers, each with a space after it, in this many bytes of plain text.
#[derive(Clone, Copy, Default)]
pub(super) struct Found {
    pub(super) numbers: usize,
    pub(super) bytes: usize,
}

pub(super) struct Batch {
    pub(super) numbers: [u64; CAPACITY],
    /// Working space for the vector scan.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub(super) spare: [u64; CAPACITY],
}

impl Batch {
    pub(super) fn new() -> Self {
        Batch { numbers: [0; CAPACITY], spare: [0; CAPACITY] }
    }

    /// Scans the text that follows `MARGIN` bytes of anything. It must not start with a digit.
    pub(super) fn scan(&mut self, scanner: Scanner, margin_and_text: &[u8]) -> Found {
        let window = &margin_and_text[..margin_and_text.len().min(MARGIN + SPAN)];
        let found = match scanner {
            Scanner::Vector => avx2::scan(window, self),
            Scanner::Portable => Found::default(),
        };
        if found.numbers == 0 { self.scan_portably(&window[MARGIN..]) } else { found }
    }

    fn scan_portably(&mut self, text: &[u8]) -> Found {
        let (mut found, mut value, mut digits) = (Found::default(), 0_u64, 0);
        for (index, &byte) in text.iter().enumerate() {
            match byte {
                // Nineteen digits cannot overflow.
                b'0'..=b'9' if digits < 19 => {
                    value = value * 10 + u64::from(byte - b'0');
                    digits += 1;
                }
                b' ' | b'\t'..=b'\r' if digits == 0 => {}
                b' ' | b'\t'..=b'\r' => {
                    self.numbers[found.numbers] = value;
                    found = Found { numbers: found.numbers + 1, bytes: index + 1 };
                    (value, digits) = (0, 0);
                }
                _ => break,
            }
        }
        found
    }
}

/// Counts LF, CRLF and CR in text that ends with none of them.
pub(super) fn line_breaks(scanner: Scanner, text: &[u8]) -> usize {
    let (seen, breaks) = match scanner {
        Scanner::Vector => avx2::line_breaks(text),
        Scanner::Portable => (0, 0),
    };
    let ends_line =
        |&(&byte, &next): &(&u8, &u8)| byte == b'\n' || (byte == b'\r' && next != b'\n');
    breaks + text[seen..].iter().zip(&text[seen + 1..]).filter(ends_line).count()
}
