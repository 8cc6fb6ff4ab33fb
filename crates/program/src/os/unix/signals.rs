//! The signals that end us, and those that end a program.

use super::kernel;
use signal_hook::consts::signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::flag;
use signal_hook::low_level::{emulate_default_handler, signal_name};
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};

/// The signal that came, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub(crate) fn catch_endings() -> io::Result<()> {
    // A write past `ulimit -f` then fails like any other.
    flag::register(SIGXFSZ, Arc::default())?;
    let hang_up = (!kernel::is_under_nohup()).then_some(SIGHUP);
    for signal in [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up) {
        flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize)?;
    }
    Ok(())
}

pub(crate) fn caught_ending() -> Option<i32> {
    Some(CAUGHT.load(Relaxed) as i32).filter(|&signal| signal != 0)
}

pub(crate) fn die_of(signal: i32) {
    let _ = emulate_default_handler(signal);
}

/// A sentence, if the program did not exit of its own accord.
pub(crate) fn cause_of_death(status: ExitStatus) -> Option<String> {
    let number = status.signal()?;
    let name = signal_name(number).map_or_else(|| format!("signal {number}"), str::to_owned);
    Some(format!("It was killed by {name}."))
}
