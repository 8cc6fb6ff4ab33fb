//! What a search looks for, which decides its opening and the shares of its sources.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Most show on short inputs.
    WrongAnswers,
    /// What the build with checks finds. Many show only at the limits, which therefore get several
    /// times their share.
    Defects,
}
