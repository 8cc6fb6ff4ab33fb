//! The progress bar, which shows only on a terminal.

use anyhow::Result;
use bouton_search::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

pub(super) struct Bar {
    bar: ProgressBar,
    name: String,
}

impl Bar {
    pub(super) fn new(name: String) -> Result<Self> {
        let bar =
            ProgressBar::new(100).with_finish(ProgressFinish::AndClear).with_message("building");
        bar.set_style(
            ProgressStyle::with_template("{elapsed:>3} [{bar:30}] {msg}")?.progress_chars("=> "),
        );
        bar.enable_steady_tick(Duration::from_millis(200));
        Ok(Self { bar, name })
    }

    pub(super) fn show_test(&self, done: usize, all: usize) {
        self.bar.set_position((100 * done / all) as u64);
        self.bar.set_message(format!("{}: test {} of {all}", self.name, done + 1));
    }

    /// Keeps the bar out of what `print` prints.
    pub(super) fn hidden<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub(super) fn show(&self, progress: Progress) {
        self.bar.set_position((100.0 * progress.done) as u64);
        let stage = if progress.shrinking { ", shrinking a failure" } else { "" };
        self.bar.set_message(format!("{}: {} cases{stage}", self.name, progress.cases));
    }
}
