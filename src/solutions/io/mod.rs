//! Fast, checked input and output for the judge programs.

// This comes first because the others use its macro.
pub(crate) mod backend;

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod decoder;
mod digits;
pub(crate) mod entry;
pub(crate) mod error;
pub(crate) mod moves;
#[cfg(test)]
pub(crate) mod reached;
pub(crate) mod reader;
mod scan;
#[cfg(test)]
mod tests;
mod writer;
