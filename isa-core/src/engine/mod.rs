//! The table-driven code that all targets share. None of it is generic, so a program has it once.

pub(crate) mod batch;
pub(crate) mod decode;
mod diagnose;
pub(crate) mod effects;
pub(crate) mod encode;
pub(crate) mod explain;
pub(crate) mod inspect;
mod leaf;
pub(crate) mod mnemonic;
pub(crate) mod parse;
mod phrases;
mod plans;
pub(crate) mod print;
pub(crate) mod rust;
pub(crate) mod sample;
