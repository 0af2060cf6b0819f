//! What a program can ask of an instruction beyond its registers and its flow. A cubin's attributes come from these.

isa_core::part! { properties {
    /// It does nothing, and may follow a kernel's last exit.
    property idles: bool;

    /// It ends the thread in the ordinary way, unlike a trap or a kill.
    property exits: bool;

    /// It lets dependent kernels start before the thread has ended.
    property exits_early: bool;

    /// It uses the barrier of the block that its field `id` names.
    property uses_block_barrier: bool;

    /// It moves a tile that a tensor map describes.
    property uses_tensor_map: bool;

    /// Which way the number of a thread's registers changes.
    enum RegisterChange {
        /// It asks for more.
        Grows,
        /// It gives some back.
        Shrinks,
    }

    /// It sets the number of a thread's registers to its field `count`.
    property register_change: RegisterChange;

    /// What ties an instruction to an architecture.
    enum IsaClass {
        /// It uses the descriptor of a texture, a surface or a tensor.
        Descriptors,
        /// It is specific to the architecture.
        Specific,
    }

    /// Its class in a cubin's record of compatibility. Most instructions have none.
    property isa_class: IsaClass;

    /// Who multiplies a sparse matrix, and of which elements.
    enum SparseProduct {
        /// A warp, of 16-bit floats or TF32.
        WarpFloat,
        /// A warp, of bytes.
        WarpInteger,
        /// A warpgroup, of 16-bit floats or TF32.
        WarpgroupFloat,
        /// A warpgroup, of 8-bit floats.
        WarpgroupFp8,
        /// A warpgroup, of bytes.
        WarpgroupInteger,
    }

    /// It multiplies by a sparse matrix.
    property sparse_product: SparseProduct;

    /// An operation of PTX on a barrier object in shared memory.
    enum Mbarrier {
        /// `mbarrier.init`
        Init,
        /// `mbarrier.arrive` or `mbarrier.arrive_drop`
        Arrive,
        /// `cp.async.mbarrier.arrive`
        CopyArrive,
        /// `mbarrier.test_wait`
        TestWait,
        /// `mbarrier.try_wait`
        TryWait,
        /// `mbarrier.expect_tx`
        ExpectTransactions,
        /// `mbarrier.complete_tx`
        CompleteTransactions,
        /// `mbarrier.inval`
        Invalidate,
    }

    /// The operation that ptxas records for it.
    property mbarrier: Mbarrier;

    /// How a value gets somewhere unchanged.
    enum Transfer {
        /// `d` gets `a`.
        FromA,
        /// `d` gets `b`.
        FromB,
        /// `d` gets `a` or `b`.
        FromEither,
        /// `d` gets `c`, if `a` is the zero register.
        FromAddend,
        /// `d` gets what lies at `constant`, with any `index` added.
        FromBank,
        /// `d` gets what lies in the thread's local memory.
        FromStack,
        /// `data` goes to the thread's local memory.
        ToStack,
    }

    /// It hands a value on. This is how an address in a register is traced to where it was made.
    property transfer: Transfer;

    /// It gives its own address.
    property reads_own_address: bool;

    /// It adds its register `base` to the place that it names, and goes there.
    property adds_to_origin: bool;
} }
