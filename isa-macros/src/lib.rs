//! The `isa!` macro. Use it through `isa-core`.
