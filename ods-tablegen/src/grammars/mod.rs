//! The parsers of TableGen, and of the languages inside its strings.
//!
//! All stand in this crate because pest's code is many times slower without optimization.

#![allow(missing_docs)]

#[rustfmt::skip]
pub mod cpp;
#[rustfmt::skip]
pub mod format;
#[rustfmt::skip]
pub(crate) mod tablegen;
