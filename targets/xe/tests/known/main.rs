//! Known values, which need no tool.

mod accesses;
mod builders;
mod text;

/// Bytes, their text in iga64's syntax, and their text in brw's.
const VECTORS: &str = include_str!("../vectors.tsv");
