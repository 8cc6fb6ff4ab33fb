//! Hands a run that has failed to the judge, which would otherwise start with a second run.
//!
//! A function may keep state, so only its first failure is sure to be the real one.

use bouton_search::{Outcome, Subject, lock};
use std::io;
use std::sync::Mutex;

/// A program whose next run has been made already.
pub(super) struct Recorded<'a> {
    subject: &'a dyn Subject,
    next: Mutex<Option<Outcome>>,
}

impl<'a> Recorded<'a> {
    pub(super) fn new(subject: &'a dyn Subject, next: Outcome) -> Self {
        Self { subject, next: Mutex::new(Some(next)) }
    }
}

impl Subject for Recorded<'_> {
    fn run(&self, input: &str, output_cap: usize) -> io::Result<Outcome> {
        let recorded = lock(&self.next).take();
        recorded.map_or_else(|| self.subject.run(input, output_cap), Ok)
    }

    fn is_strict(&self) -> bool {
        self.subject.is_strict()
    }
}
