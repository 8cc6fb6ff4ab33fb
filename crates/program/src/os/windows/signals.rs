//! The keys that end us, and the exceptions that end a program.

use super::kernel;
use std::io;
use std::process::ExitStatus;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use windows_sys::Win32::Foundation as status;

static CAUGHT: AtomicBool = AtomicBool::new(false);

/// It has a thread of its own. If the window is being closed, we are ended as soon as it returns.
extern "system" fn on_console_event(_event: u32) -> i32 {
    CAUGHT.store(true, Relaxed);
    std::thread::sleep(Duration::from_secs(4));
    true.into()
}

pub(crate) fn catch_endings() -> io::Result<()> {
    kernel::handle_console_events(on_console_event)
}

pub(crate) fn caught_ending() -> Option<i32> {
    CAUGHT.load(Relaxed).then_some(status::STATUS_CONTROL_C_EXIT)
}

pub(crate) fn die_of(status: i32) {
    std::process::exit(status);
}

/// A sentence, if the program did not exit of its own accord.
pub(crate) fn cause_of_death(status: ExitStatus) -> Option<String> {
    let code = status.code()?;
    let cause = match code {
        status::STATUS_ACCESS_VIOLATION => "an access violation",
        status::STATUS_STACK_OVERFLOW => "a stack overflow",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        status::STATUS_INTEGER_OVERFLOW => "an overflow in a division",
        status::STATUS_HEAP_CORRUPTION => "a damaged heap",
        status::STATUS_STACK_BUFFER_OVERRUN => "an abort or a buffer overrun",
        status::STATUS_ILLEGAL_INSTRUCTION
        | status::STATUS_PRIVILEGED_INSTRUCTION
        | status::STATUS_BREAKPOINT => "an illegal instruction or a trap",
        // These are the system's own errors. An exit code such as -1 is not among them.
        _ if code as u32 >> 16 == 0xC000 => "an exception",
        _ => return None,
    };
    Some(format!("It was ended by {cause} ({code:#X})."))
}

/// The loader's errors look like crashes, but are no fault of the program's code.
pub(super) fn why_it_could_not_start(status: ExitStatus) -> Option<&'static str> {
    matches!(
        status.code()?,
        status::STATUS_DLL_NOT_FOUND
            | status::STATUS_ENTRYPOINT_NOT_FOUND
            | status::STATUS_INVALID_IMAGE_FORMAT
            | status::STATUS_DLL_INIT_FAILED
    )
    .then_some(
        "a DLL that it needs is missing or unfit; put its compiler's folder first on the PATH",
    )
}
