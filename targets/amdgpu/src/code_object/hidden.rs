//! The parameters that the driver adds after a kernel's own, as version 5 of the code object lays them out.

macro_rules! hidden {
    ($($(#[$doc:meta])* $variant:ident $name:literal $offset:literal $size:literal,)*) => {
        /// A value that the driver stores after a kernel's parameters.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Hidden {
            $($(#[$doc])* #[doc = concat!("It has ", $size, " bytes.")] $variant,)*
        }

        impl Hidden {
            /// Its name in the metadata, its offset among the hidden ones, and its size.
            pub(super) fn layout(self) -> (&'static str, u32, u32) {
                match self {
                    $(Self::$variant => (concat!("hidden_", $name), $offset, $size),)*
                }
            }
        }
    };
}

hidden! {
    /// The number of whole blocks along the first axis.
    BlockCountX "block_count_x" 0 4,
    /// The same along the second.
    BlockCountY "block_count_y" 4 4,
    /// The same along the third.
    BlockCountZ "block_count_z" 8 4,
    /// The threads of a whole block along the first axis.
    BlockSizeX "group_size_x" 12 2,
    /// The same along the second.
    BlockSizeY "group_size_y" 14 2,
    /// The same along the third.
    BlockSizeZ "group_size_z" 16 2,
    /// The threads of a last, partial block along the first axis.
    RemainderX "remainder_x" 18 2,
    /// The same along the second.
    RemainderY "remainder_y" 20 2,
    /// The same along the third.
    RemainderZ "remainder_z" 22 2,
    /// OpenCL's global offset along the first axis.
    GlobalOffsetX "global_offset_x" 40 8,
    /// The same along the second.
    GlobalOffsetY "global_offset_y" 48 8,
    /// The same along the third.
    GlobalOffsetZ "global_offset_z" 56 8,
    /// The number of the grid's axes.
    GridAxes "grid_dims" 64 2,
    /// The address of the buffer for `printf`.
    PrintfBuffer "printf_buffer" 72 8,
    /// The address of the buffer for calls to the host.
    HostcallBuffer "hostcall_buffer" 80 8,
    /// The address of what synchronizes cooperating grids.
    MultigridSync "multigrid_sync_arg" 88 8,
    /// The address of the heap's state.
    Heap "heap_v1" 96 8,
    /// The address of OpenCL's default queue on the device.
    DefaultQueue "default_queue" 104 8,
    /// The address of what links an enqueued kernel to its parent.
    CompletionAction "completion_action" 112 8,
    /// The bytes of dynamic shared memory.
    DynamicSharedSize "dynamic_lds_size" 120 4,
    /// The high half of private memory's flat address, for chips without a register for it.
    PrivateBase "private_base" 192 4,
    /// The same for shared memory.
    SharedBase "shared_base" 196 4,
    /// The address of the queue.
    Queue "queue_ptr" 200 8,
}

impl Hidden {
    /// The size of all of them, with what is reserved.
    pub(super) const BYTES: u32 = 256;
}
