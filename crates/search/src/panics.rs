//! Catches a panic of the code under test, quietly and with its line.
//!
//! `catch_unwind` alone is not enough, because the panic hook runs first. libfuzzer-sys installs
//! one that aborts, and the default one would print a message for each step of shrinking.

use crate::lock;
use crate::report::escape;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, Once};
use std::thread::{self, ThreadId};

/// A call of [`catch_panic`] that has not returned yet.
struct Call {
    thread: ThreadId,
    first_panic: Option<String>,
}

static CALLS: Mutex<Vec<Call>> = Mutex::new(Vec::new());

/// Calls `function`. If it panics, the error is a sentence with the place and the message, which is
/// safe to print. Any panic outside such a call still goes to the earlier hook.
pub fn catch_panic<T>(function: impl FnOnce() -> T) -> Result<T, String> {
    let thread = begin_call();
    let result = panic::catch_unwind(AssertUnwindSafe(function));
    let first_panic = end_call(thread);
    result.map_err(|_| first_panic.unwrap_or_else(|| "It panicked.".to_owned()))
}

/// The place in the source, if `cause` is an error of [`catch_panic`].
pub(crate) fn place_of_panic(cause: &str) -> Option<&str> {
    cause.strip_prefix("It panicked at ")?.split(": ").next()
}

fn begin_call() -> ThreadId {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let thread = thread::current().id();
    lock(&CALLS).push(Call { thread, first_panic: None });
    thread
}

fn end_call(thread: ThreadId) -> Option<String> {
    let mut calls = lock(&CALLS);
    let innermost = calls.iter().rposition(|call| call.thread == thread)?;
    calls.remove(innermost).first_panic
}

fn install_hook() {
    let earlier_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // A fuzzer runs one input at a time, so there any other thread was started by the code
        // under test, as is usual for a larger stack. Elsewhere it may be another test's.
        let is_its_call = |call: &&mut Call| cfg!(fuzzing) || call.thread == thread::current().id();
        if let Some(call) = lock(&CALLS).iter_mut().rfind(is_its_call)
            && can_unwind(panic)
        {
            let sentence = || format!("It {panic}").replacen('\n', " ", 1);
            call.first_panic.get_or_insert_with(|| escape(sentence().as_bytes()));
        } else {
            earlier_hook(panic);
        }
    }));
}

/// A panic that cannot unwind, as when `get_unchecked` is out of range, ends the process. Its
/// message must be printed now. Only the `Debug` form tells of that on stable Rust.
fn can_unwind(panic: &PanicHookInfo) -> bool {
    cfg!(panic = "unwind") && !format!("{panic:?}").contains("can_unwind: false")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_given_with_its_line_to_the_innermost_call() {
        let (inner, line) = catch_panic(|| (catch_panic(|| panic!("{}", 7)), line!())).unwrap();
        let said: String = inner.unwrap_err();
        assert!(said.starts_with(&format!("It panicked at {}:{line}:", file!())), "{said}");
        assert!(said.ends_with(": 7"), "{said}");
    }
}
