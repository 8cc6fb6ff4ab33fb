//! Puts off Ctrl-C and its kin until processes and temporary files are cleaned up.

use signal_hook::consts::signal;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

/// The signal that came, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on, a signal that would end the process only makes [`check`] fail.
pub(crate) fn hold() -> io::Result<()> {
    let catch = |number: i32| {
        signal_hook::flag::register_usize(number, Arc::clone(&CAUGHT), number as usize).map(drop)
    };
    #[cfg(unix)]
    {
        catch(signal::SIGQUIT)?;
        // A write past `ulimit -f` then fails like any other.
        signal_hook::flag::register(signal::SIGXFSZ, Arc::default())?;
        if !under_nohup() {
            catch(signal::SIGHUP)?;
        }
    }
    catch(signal::SIGINT)?;
    catch(signal::SIGTERM)
}

#[cfg(unix)]
fn under_nohup() -> bool {
    #[cfg(target_os = "linux")]
    if let Ok(status) = procfs::process::Process::myself().and_then(|us| us.status()) {
        return status.sigign & (1 << (signal::SIGHUP - 1)) != 0;
    }
    false
}

pub(crate) fn check() -> io::Result<()> {
    match CAUGHT.load(Ordering::Relaxed) {
        0 => Ok(()),
        _ => Err(io::Error::other("interrupted")),
    }
}

/// Dies of the signal that was put off, if one was, so that a shell loop around us stops too.
pub(crate) fn release() {
    if let number @ 1.. = CAUGHT.load(Ordering::Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(number as i32);
    }
}
