//! What the vendors' fences have in common.

/// The threads among which a fence orders memory. Each target's module `fence` takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scope {
    /// Those of one workgroup, which NVIDIA calls a block.
    Group,
    /// Those of the GPU.
    Device,
    /// Those of the host and of other devices too.
    System,
}
