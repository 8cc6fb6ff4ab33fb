//! How a command ends. The codes are the same for all of them.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Fine = 0,
    /// The program or the file under test is at fault.
    Found = 1,
    /// We could not do what was asked.
    Trouble = 2,
}
