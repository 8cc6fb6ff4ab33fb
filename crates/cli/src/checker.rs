//! Runs a checker as testlib has it, and reads its verdict.

use bouton_program::Program;
use bouton_search::{Checker, Ruling, escape};
use std::io;
use std::sync::OnceLock;

/// The most characters of a checker's message that are kept.
const MAX_MESSAGE: usize = 300;
const CONVENTION: &str = "It must take the input, the output and the answer as three files, in that \
                          order, and exit with 0 for right and 1 for wrong, as in testlib.";

pub(crate) struct TestlibChecker {
    pub(crate) program: Program,
    accepts_junk: OnceLock<bool>,
}

impl TestlibChecker {
    pub(crate) fn new(program: Program) -> Self {
        Self { program, accepts_junk: OnceLock::new() }
    }

    pub(crate) fn note(&self) -> Option<String> {
        self.accepts_junk.get().filter(|accepts| **accepts).map(|_| format!(
            "The checker also accepts junk as an output, so it may accept anything. {CONVENTION} \
             HUSTOJ puts the answer before the output."
        ))
    }

    fn ask(&self, texts: [&[u8]; 3]) -> io::Result<Ruling> {
        let (outcome, exit_code) = self.program.run_on_files(texts)?;
        let said = String::from_utf8_lossy(&[outcome.stderr, outcome.stdout].concat()).into_owned();
        let message = said.split_whitespace().collect::<Vec<_>>().join(" ");
        let message = escape(message.chars().take(MAX_MESSAGE).collect::<String>().as_bytes());
        let says = || Ruling::Wrong(format!("The checker says: {message}"));
        Ok(match (outcome.fault.map(|fault| fault.cause), exit_code) {
            // With this, testlib makes the score its exit code.
            (_, Some(_)) if message.starts_with("partially correct") => says(),
            (None, _) => Ruling::Right,
            (Some(cause), Some(42 | 43)) => Ruling::Trouble(format!(
                "{cause} That is the convention of Kattis, which is not followed here. {CONVENTION}"
            )),
            (_, Some(1 | 2)) if message.is_empty() => {
                Ruling::Wrong("The checker refuses it, with no message.".to_owned())
            }
            (_, Some(1 | 2)) => says(),
            (Some(cause), _) => Ruling::Trouble(format!("{cause} {message}").trim_end().to_owned()),
        })
    }
}

impl Checker for TestlibChecker {
    fn check(&self, input: &[u8], output: &[u8], answer: &[u8]) -> io::Result<Ruling> {
        let ruling = self.ask([input, output, answer])?;
        if matches!(ruling, Ruling::Right) {
            let accepts = || {
                matches!(self.ask([input, junk_like(output).as_bytes(), answer]), Ok(Ruling::Right))
            };
            self.accepts_junk.get_or_init(accepts);
        }
        Ok(ruling)
    }
}

/// It has the shape of a right output, or else a checker that judges nothing might crash on it.
fn junk_like(output: &[u8]) -> String {
    let junk = |line: &str| "-987654321 ".repeat(line.split_whitespace().count().max(1)) + "\n";
    String::from_utf8_lossy(output).trim_end().split('\n').map(junk).collect()
}
