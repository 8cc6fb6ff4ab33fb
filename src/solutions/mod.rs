//! What ships: the mathematics of both games, and the three judge programs.
//!
//! `bouton source` pastes these files into one. So they use `std` alone, name each other through
//! `super::`, keep their tests elsewhere, and compile on Rust 1.63 in every edition.

pub mod euclid;
pub mod hdu1850;
pub mod hdu2176;
pub mod nim;
pub mod swust99;

pub(crate) mod io;
#[cfg(feature = "harness")]
pub(crate) mod short;

pub use self::io::entry::{Solve, run};
pub use self::io::error::{BadInput, Error};
