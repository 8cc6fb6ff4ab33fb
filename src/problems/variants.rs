//! Every way in which we solve a problem, each as a program under test.

use crate::harness::{Outcome, Subject};
use crate::solutions::io::backend::Backend;
use crate::solutions::{self, Error, Solve, short};
use bouton_search::catching_panics;
use std::fmt;
use std::io::{self, Read, Write};

/// The code for one problem.
#[derive(Clone, Copy)]
pub struct Solution {
    shipped: Solve,
    on_backend: fn(Backend, &mut dyn Read, &mut dyn Write) -> Result<(), Error>,
    short: fn(&str, &mut String) -> Result<(), String>,
}

macro_rules! solution {
    ($name:ident) => {
        Solution {
            shipped: solutions::$name::solve,
            on_backend: solutions::$name::solve_on,
            short: short::$name::solve,
        }
    };
}

impl Solution {
    /// For HDU-2176.
    pub const HDU2176: Self = solution!(hdu2176);
    /// For HDU-1850.
    pub const HDU1850: Self = solution!(hdu1850);
    /// For SWUST OJ 99.
    pub const SWUST99: Self = solution!(swust99);

    /// Solves as a processor without AVX2 does.
    pub fn solve_portably(self, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
        (self.on_backend)(Backend::Portable, input, output)
    }

    /// The vector path, the portable path and the short solution.
    ///
    /// The first two get their input in reads of `read_sizes`, over and over. A size of 0 stands
    /// for an interrupted read, followed by one that takes all it can.
    pub fn variants(self, read_sizes: &[usize]) -> [Variant<'_>; 3] {
        [Kind::Vector, Kind::Portable, Kind::Short].map(|kind| Variant {
            solution: self,
            kind,
            read_sizes,
        })
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Vector,
    Portable,
    Short,
}

/// One way to solve a problem, held to the exact bytes.
#[derive(Clone, Copy)]
pub struct Variant<'a> {
    solution: Solution,
    kind: Kind,
    read_sizes: &'a [usize],
}

impl Variant<'_> {
    pub(super) fn solve(&self, bytes: &[u8], output: &mut Vec<u8>) -> Result<(), String> {
        let input =
            &mut Pieces { bytes, sizes: self.read_sizes.iter().cycle(), interrupted: false };
        let result = match self.kind {
            Kind::Vector => (self.solution.shipped)(input, output),
            Kind::Portable => self.solution.solve_portably(input, output),
            Kind::Short => {
                let mut text = String::new();
                let result = (self.solution.short)(&String::from_utf8_lossy(bytes), &mut text);
                *output = text.into_bytes();
                return result;
            }
        };
        result.map_err(|error| error.to_string())
    }
}

impl Subject for Variant<'_> {
    fn run(&self, input: &str, _output_cap: usize) -> io::Result<Outcome> {
        Ok(catching_panics(|stdout| self.solve(input.as_bytes(), stdout)))
    }

    fn is_strict(&self) -> bool {
        true
    }
}

impl fmt::Display for Variant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            Kind::Vector => write!(f, "the vector path, in reads of {:?}", self.read_sizes),
            Kind::Portable => write!(f, "the portable path, in reads of {:?}", self.read_sizes),
            Kind::Short => write!(f, "the short solution"),
        }
    }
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
