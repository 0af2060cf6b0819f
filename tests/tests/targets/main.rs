//! What spans the crates. `ISA_SEED` and `ISA_SAMPLES` widen the search.

mod code;
mod far_jumps;
mod hazards;
mod listings;
mod properties;
