//! Known values, which need no tool. `vendor/` has the comparisons with NVIDIA's tools.

mod builders;
mod control_codes;
mod cubin;
mod effects;
mod numbers;
mod objects;
mod vectors;
