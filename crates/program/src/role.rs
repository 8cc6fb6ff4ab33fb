//! What a program does for a check, if it is not the one under test.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HelperKind {
    Reference,
    Validator,
    Checker,
    Interactor,
    Generator,
}

impl HelperKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "generator",
        }
    }

    /// A validator for Kattis accepts an input with 42.
    pub(crate) fn other_success(self) -> Option<i32> {
        (self == Self::Validator).then_some(42)
    }
}
