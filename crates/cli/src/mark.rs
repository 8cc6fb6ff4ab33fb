//! Reads a verdict from what a checker says, for one that exits with 0 whatever it finds.

use bouton_program::CheckerRun;
use bouton_search::abridge;
use std::fmt::{self, Display, Formatter};

const WRONG: [&str; 3] = ["wa", "wrong", "incorrect"];
const RIGHT: [&str; 4] = ["ok", "ac", "accepted", "correct"];
const FULL_SCORES: [f64; 3] = [1.0, 10.0, 100.0];

/// The first word that a checker prints, or else writes to a file. It may be empty.
#[derive(Clone)]
pub(crate) struct Mark(String);

impl Mark {
    pub(crate) fn of(run: &CheckerRun) -> Self {
        let mut words = [&run.said].into_iter().chain(&run.written).flat_map(|text| words(text));
        Self(String::from_utf8_lossy(words.next().unwrap_or_default()).into_owned())
    }

    pub(crate) fn says_wrong(&self) -> bool {
        WRONG.contains(&&*self.letters())
    }

    /// Whether this mark for `output` is worse than that for a right answer. A sound checker may
    /// well print a cost, an error or a part of the output, so those do not count.
    pub(crate) fn is_below(&self, right: &Self, output: &[u8]) -> bool {
        if let (Ok(score), Ok(full)) = (self.0.parse::<f64>(), right.0.parse()) {
            return score < full && FULL_SCORES.contains(&full);
        }
        self.letters() != right.letters()
            && !RIGHT.contains(&&*self.letters())
            && !words(output).any(|word| word == self.0.as_bytes())
    }

    /// `Wrong` of `Wrong:`, and `cost` of `cost=5`.
    fn letters(&self) -> String {
        let mut runs = self.0.split(|it: char| !it.is_alphabetic());
        runs.find(|run| !run.is_empty()).unwrap_or_default().to_lowercase()
    }
}

impl Display for Mark {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match &*self.0 {
            "" => write!(f, "It does not say of this output what it says of the answer"),
            word => write!(f, "It says \"{}\" of this output", abridge(word.as_bytes())),
        }
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}
