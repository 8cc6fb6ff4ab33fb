//! The problems that the command knows by name. The binary supplies them.

use bouton_search::{Problem, Subject};
use std::ffi::OsStr;
use std::time::Duration;

/// A problem with an oracle and a solution of its own.
pub struct BuiltIn {
    pub problem: &'static dyn Problem,
    /// Its names besides that of its statement, in lower case.
    pub aliases: &'static [&'static str],
    /// What `check` judges when it is given no program.
    pub solution: &'static dyn Subject,
    /// The judge's CPU time and MiB of memory, where they are known.
    pub judges_limits: Option<(Duration, f64)>,
}

impl BuiltIn {
    pub fn name(&self) -> &'static str {
        self.problem.statement().name
    }

    /// Takes a name as judges write it, such as `HDU-2176`.
    pub fn is_called(&self, typed: &OsStr) -> bool {
        let typed = typed.to_string_lossy().replace(['-', '_', ' '], "").to_ascii_lowercase();
        typed == self.name() || self.aliases.contains(&&*typed)
    }
}
