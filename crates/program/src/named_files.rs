//! Input and output in files that the problem names, as on USACO and in NOIP.

use crate::limits::{Limits, MAX_OUTPUT};
use crate::os;
use crate::run::{Finished, Running, too_much_output};
use std::fmt::{self, Display, Formatter};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;
use std::str::FromStr;

/// Even where no answer measures the output, it must not fill the disk.
const LONGEST_FILE: usize = 1 << 30;
const EXPECTED: &str =
    "expected a name such as add, for add.in and add.out, or two such as input.txt,output.txt";

/// The names of the two files, which are in the program's own folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedFiles {
    pub(crate) input: String,
    pub(crate) output: String,
}

impl FromStr for NamedFiles {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let names = Vec::from_iter(typed.split([',', '，']).map(str::trim));
        let is_a_name = |name: &&str| name.contains(char::is_alphanumeric);
        let has_a_folder = |name: &&str| name.contains(['/', '\\', ':']);
        let (input, output) = match names[..] {
            _ if !names.iter().all(is_a_name)
                || typed.starts_with('-')
                || typed.contains(char::is_control) =>
            {
                return Err(EXPECTED);
            }
            _ if names.iter().any(has_a_folder) => {
                return Err("the files are in the program's own folder, so give only their names");
            }
            [input, output] if input.eq_ignore_ascii_case(output) => {
                return Err("the two names must differ");
            }
            [input, output] => (input.to_owned(), output.to_owned()),
            [name] => match name.strip_suffix(".in").unwrap_or(name) {
                stem if stem.contains('.') => return Err(EXPECTED),
                stem => (format!("{stem}.in"), format!("{stem}.out")),
            },
            _ => return Err(EXPECTED),
        };
        Ok(Self { input, output })
    }
}

/// As short as it can be typed.
impl Display for NamedFiles {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.stem() {
            stem if stem.parse().as_ref() == Ok(self) => f.write_str(stem),
            _ => write!(f, "{},{}", self.input, self.output),
        }
    }
}

impl NamedFiles {
    /// `add` of `add.in`.
    pub(crate) fn stem(&self) -> &str {
        self.input.split('.').next().unwrap_or_default()
    }

    pub(crate) fn write_input(&self, folder: &Path, input: &[u8]) -> io::Result<()> {
        fs::write(folder.join(&self.input), input)
            .map_err(|error| io::Error::other(format!("cannot write {}: {error}", self.input)))
    }

    /// Replaces `output` by the start of the output file, if there is one. That is a byte longer
    /// than `output_cap`, if the file is.
    pub(crate) fn read_output(
        &self,
        folder: &Path,
        output_cap: usize,
        output: &mut Vec<u8>,
    ) -> io::Result<()> {
        let path = folder.join(&self.output);
        if path.is_file() {
            let mut bytes = Vec::new();
            File::open(path)?
                .take(output_cap.min(MAX_OUTPUT) as u64 + 1)
                .read_to_end(&mut bytes)?;
            *output = os::as_printed(bytes);
        }
        Ok(())
    }

    /// Runs `command`, which starts in `folder`.
    pub(crate) fn run(
        &self,
        command: &mut Command,
        folder: &Path,
        input: &[u8],
        limits: Limits,
        output_cap: usize,
    ) -> io::Result<Finished> {
        self.write_input(folder, input)?;
        let (path, most) = (folder.join(&self.output), output_cap.min(LONGEST_FILE) as u64);
        let flood = || path.metadata().is_ok_and(|file| file.len() > most).then(too_much_output);
        // Beside a file, standard output may well be a long log.
        let mut running = Running::start(command, None, limits, output_cap.max(MAX_OUTPUT))?;
        let stopped = running.watch(flood)?;
        let mut finished = running.finish(stopped.or_else(flood))?;
        finished.lacks_output_file = !path.is_file();
        let outcome = &mut finished.outcome;
        self.read_output(folder, output_cap, &mut outcome.stdout)?;
        if outcome.stdout.len() > output_cap {
            outcome.stdout.truncate(output_cap + 1);
            outcome.fault = Some(too_much_output());
        }
        Ok(finished)
    }
}

#[test]
fn names_are_read_as_people_type_them() {
    let read = |typed: &str| typed.parse().ok().map(|files: NamedFiles| files.to_string());
    for typed in ["add", "add.in", "add.in,add.out", "add.in, add.out", "add.in，add.out"] {
        assert_eq!(read(typed).as_deref(), Some("add"), "{typed}");
    }
    assert_eq!(read("input.txt,output.txt").as_deref(), Some("input.txt,output.txt"));
    for typed in ["", "input.txt", "a,", "a,A", "a,b,c", "../a", "a.in,..", "C:a", "a\n.in,b"] {
        assert_eq!(read(typed), None, "{typed}");
    }
}
