//! The choice between the vector routines and their portable twins.

#![macro_use]

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backend {
    /// AVX2 where the processor has it. This is what ships.
    Vector,
    /// What any other processor runs. It is chosen so that it can be fuzzed on this one.
    #[allow(dead_code)]
    Portable,
}

/// Calls a routine of `avx2`, if the backend allows that, the processor can run it, and there are
/// enough items to gain from it. Otherwise it gives `None`.
macro_rules! try_avx2 {
    ($backend:expr, $items:expr, $($routine:ident)::+($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        let result = if $backend == Backend::Vector && $items >= 8 && super::avx2::available() {
            // SAFETY: the processor has the features, and no routine asks for more.
            Some(unsafe { super::avx2::$($routine)::+($($argument),*) })
        } else {
            None
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = ($backend, None).1;
        #[cfg(test)]
        super::reached::record(stringify!($($routine)::+), &result);
        result
    }};
}
