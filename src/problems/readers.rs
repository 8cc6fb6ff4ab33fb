//! Differential testing of the solutions' reader against the harness's plain parser.

use crate::harness::{Case, Layout, Statement, parse};
use crate::solutions::reader::Reader;
use crate::solutions::scan::Scanner;
use std::io::{self, Read};

/// The cases that were read, and the message that ended the reading.
type Reading = (Vec<Case>, Result<(), String>);

/// Reads any bytes in both layouts with the vector path, the portable path and the plain parser.
///
/// The first two get them in reads of `read_sizes`, over and over. A size of 0 stands for an
/// interrupted read, followed by one that takes all it can.
///
/// # Errors
/// They did not all give the same numbers and the same error.
pub fn compare_readers(bytes: &[u8], read_sizes: &[usize]) -> Result<(), String> {
    for layout in [Layout::Counted, Layout::Pair] {
        let plain = read_plainly(bytes, layout);
        for scanner in [Scanner::Vector, Scanner::Portable] {
            let input = &mut Pieces { bytes, sizes: read_sizes.iter().cycle(), interrupted: false };
            let fast = read_as_shipped(input, layout, scanner);
            if fast != plain {
                return Err(format!(
                    "{layout:?} layout:\nplain parser: {plain:?}\n{scanner:?} path: {fast:?}"
                ));
            }
        }
    }
    Ok(())
}

fn read_plainly(bytes: &[u8], layout: Layout) -> Reading {
    let widest =
        Statement { name: "", layout, count: 1..=10_000_000, values: 0..=u64::MAX, sample: &[] };
    let mut cases = Vec::new();
    let end = parse::parse(bytes, &widest, |_| None, &mut cases);
    (cases, end.map_err(|error| error.to_string()))
}

fn read_as_shipped(input: &mut dyn Read, layout: Layout, scanner: Scanner) -> Reading {
    let (mut cases, mut output) = (Vec::new(), io::sink());
    let mut reader = Reader::new(input, &mut output);
    reader.scanner = scanner;
    let end = match layout {
        Layout::Counted => reader.each_position(|piles, _| {
            cases.push(piles.to_vec());
            Ok(())
        }),
        Layout::Pair => reader.each_case(|reader| {
            let Some(first) = reader.number()? else { return Ok(false) };
            cases.push(vec![first, reader.number()?.ok_or_else(|| reader.cut_short(1, 2))?]);
            Ok(true)
        }),
    };
    (cases, end.map_err(|error| error.to_string()))
}

struct Pieces<'a, Sizes> {
    bytes: &'a [u8],
    sizes: Sizes,
    interrupted: bool,
}

impl<'a, Sizes: Iterator<Item = &'a usize>> Read for Pieces<'a, Sizes> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = if std::mem::take(&mut self.interrupted) { None } else { self.sizes.next() };
        if size == Some(&0) {
            self.interrupted = true;
            return Err(io::ErrorKind::Interrupted.into());
        }
        let size = size.map_or(buffer.len(), |&size| size.min(buffer.len()));
        self.bytes.read(&mut buffer[..size])
    }
}
