//! What an object says about a kernel, in terms that all vendors share.

use alloc::string::String;
use alloc::vec::Vec;

/// A kernel's arguments and resources. What its format does not say is zero or `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernel {
    /// Its name, which is also that of its function.
    pub name: String,
    /// In the order of their offsets.
    pub arguments: Vec<Argument>,
    /// The lanes that run together.
    pub lanes: u32,
    /// The registers that hold a value for each lane.
    pub vector_registers: u32,
    /// The registers that hold one value for all lanes.
    pub scalar_registers: u32,
    /// The bytes of static shared memory of a block.
    pub shared_memory: u32,
    /// The bytes of private memory of a thread.
    pub stack: u32,
    /// The only size of a block that it may be started with.
    pub block_size: Option<[u32; 3]>,
    /// The most threads of a block.
    pub most_threads: Option<u32>,
}

/// One argument of a [`Kernel`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Argument {
    /// Its name in the kernel's source.
    pub name: Option<String>,
    /// Where it lies among the arguments.
    pub offset: u32,
    /// Its size in bytes.
    pub size: u32,
    /// What it is.
    pub kind: ArgumentKind,
}

/// What an [`Argument`] is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArgumentKind {
    /// Bytes that the caller gives. A cubin does not tell pointers from these.
    #[default]
    Value,
    /// A pointer to global memory.
    Buffer,
    /// What the driver supplies, by the vendor's name for it.
    Hidden(String),
    /// Anything else that the caller gives, such as an image, by the vendor's name for it.
    Other(String),
}

impl Argument {
    /// One without a name.
    pub fn new(offset: u32, size: u32, kind: ArgumentKind) -> Self {
        Self { name: None, offset, size, kind }
    }
}
