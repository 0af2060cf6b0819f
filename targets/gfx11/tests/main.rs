//! The tests are one program, so that what is generic over a chip is compiled once for each.

#[macro_use]
mod chips;

mod effects;
mod known;
mod llvm;
mod objects;
mod programs;
mod waits;
