//! What spans the crates. `ISA_SEED` and `ISA_SAMPLES` widen the search.

mod allocation;
mod changes;
mod code;
mod far_jumps;
mod forms;
mod hazards;
mod listings;
mod properties;
