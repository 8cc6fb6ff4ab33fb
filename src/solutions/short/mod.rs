//! The solutions to learn from. Each stands alone, and `bouton source --short` adds its `main`.

pub(crate) mod hdu1850;
pub(crate) mod hdu2176;
pub(crate) mod swust99;
