//! Differential testing and fuzzing for Nim and Euclid's difference game.

#[clippy::msrv = "1.63"]
pub mod solutions;
