//! What a program can ask of an instruction beyond its registers and its flow. A cubin's attributes come from these,
//! and each chip's timings are a table over the units.

isa_core::types! { #[doc(hidden)] pub nvidia_properties {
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

    /// It reads or writes the tensor memory.
    property uses_tensor_memory: bool;

    /// It allocates or frees columns of the tensor memory.
    property manages_tensor_memory: bool;

    /// How many blocks share its use of the tensor memory: 1 or 2.
    property tensor_blocks: u8;

    /// It multiplies integers in the tensor memory.
    property multiplies_tensor_integers: bool;

    /// It takes over a cluster that has not started.
    property takes_cluster: bool;

    /// It reads the copies that several GPUs have at one address.
    property reads_multimem: bool;

    /// What ties an instruction to an architecture.
    enum IsaClass {
        /// It uses the descriptor of a texture, a surface or a tensor, or copies in bulk.
        Descriptors,
        /// It is specific to the architecture.
        Specific,
        /// Not even the other chips of its Blackwell family have it.
        Exclusive,
    }

    /// Its class in a cubin's record of compatibility. Most instructions have none.
    property isa_class: IsaClass;

    /// Who multiplies a sparse matrix, and of which elements.
    enum SparseProduct {
        /// A warp, of 16-bit floats or TF32.
        WarpFloat,
        /// A warp, of bytes.
        WarpInteger,
        /// A warp, of floats that take a byte each.
        WarpFp8,
        /// A warp, of packed 4-bit floats.
        WarpFp4,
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
        /// `mbarrier.arrive`
        Arrive,
        /// `mbarrier.arrive.noComplete`
        ArriveNoComplete,
        /// `mbarrier.arrive_drop`
        ArriveDrop,
        /// `mbarrier.arrive_drop.noComplete`
        ArriveDropNoComplete,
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

    /// It sleeps until a barrier object changes its phase.
    property sleeps_on_mbarrier: bool;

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

    /// It has a field `descriptor`, which nvdisasm does not print and a text may leave out.
    property hides_descriptor: bool;

    /// It gives its own address.
    property reads_own_address: bool;

    /// It adds its register `base` to the place that it names, and goes there.
    property adds_to_origin: bool;

    /// Instructions that are scheduled alike.
    enum Unit {
        /// Logic, comparisons, moves, and additions of integers.
        Alu,
        /// Those of them that sm_120a can also run in the pipeline for floats.
        DualAlu,
        /// Additions and moves of 64 bits.
        LongAlu,
        /// Comparisons of 64 bits.
        LongCompare,
        /// `R2P`
        ToPredicates,
        /// `R2UR`
        ToUniform,
        /// `CREDUX`
        Reduction,
        /// `VOTE`
        Vote,
        /// `ELECT`
        Elect,
        /// Arithmetic on floats, and products of integers.
        Fma,
        /// Arithmetic on pairs of floats.
        PairFma,
        /// Products of 64 bits.
        Wide,
        /// No instruction, but the low half of the pair that a `Wide` writes, which is ready first.
        WideLowResult,
        /// No instruction, but the high half of what a `Wide` adds, which is read last.
        WideHighAddend,
        /// Arithmetic on pairs of halves.
        Half,
        /// Arithmetic on halves that gives a float.
        HalfToFloat,
        /// `HFMA2.MMA`
        HalfTensor,
        /// Arithmetic on doubles.
        Double,
        /// `CLMAD`
        Carryless,
        /// `CS2R`, and reads of an address of code.
        State,
        /// `CS2R.32`
        NarrowState,
        /// A warp's product of matrices with 8 rows.
        SmallMma,
        /// One with 16 rows, whose A takes two registers.
        Mma,
        /// One whose A takes four.
        LargeMma,
        /// `IMMA` on sm_100a.
        SlowMma,
        /// `DMMA`
        DoubleMma,
        /// A warpgroup's product of matrices.
        Gmma,
        /// `WARPGROUP.ARRIVE`
        WarpgroupArrive,
        /// `WARPGROUP.DEPBAR` and `WARPGROUP.WAIT`
        WarpgroupWait,
        /// Arithmetic of the uniform datapath.
        Uniform,
        /// Its arithmetic on floats, and its conversions.
        UniformFloat,
        /// `UMOV`
        UniformMove,
        /// `ULDC`
        UniformLoad,
        /// `LDCU`
        UniformConstant,
        /// `VOTEU`
        UniformVote,
        /// Branches, returns, and `BSYNC`.
        Branch,
        /// Calls, and what else may switch to other threads of the warp.
        Switch,
        /// A branch through uniform registers.
        UniformBranch,
        /// `EXIT`
        Exit,
        /// What tells the hardware something and goes on, such as `BSSY`.
        Signal,
        /// `PMTRIG`
        Trigger,
        /// `BMOV`
        WarpState,
        /// `ENDCOLLECTIVE`
        EndCollective,
        /// `DEPBAR`
        Depbar,
        /// Approximations, counts of bits, and conversions of up to 32 bits.
        Function,
        /// Conversions from or to 64 bits.
        LongFunction,
        /// `FCHK`
        FloatCheck,
        /// `LDC`, `S2R`, `MATCH` and the like.
        Query,
        /// `S2UR`
        UniformQuery,
        /// Generic, global and local loads.
        Load,
        /// Those that other threads' stores are ordered with.
        StrongLoad,
        /// `LDGSTS`
        Copy,
        /// Loads from shared memory, and `MOVM`.
        SharedLoad,
        /// `SHFL`
        Shuffle,
        /// Stores and reductions.
        Store,
        /// Atomics with a result.
        Atomic,
        /// `SYNCS`
        BarrierObject,
        /// `SYNCS` in the uniform datapath.
        UniformBarrierObject,
        /// What has an address, and no known order with other accesses.
        OtherMemory,
        /// Textures.
        Texture,
        /// Surfaces.
        Surface,
        /// Loads and stores of the tensor memory accelerator.
        Tile,
        /// `UTMACMDFLUSH`
        Flush,
        /// Its other instructions.
        Bulk,
        /// `LDTM`
        TensorLoad,
        /// `STTM`
        TensorStore,
        /// What else works on the tensor memory, beside the threads.
        TensorCore,
        /// `BAR`
        BlockBarrier,
        /// The barrier of a cluster.
        ClusterBarrier,
        /// `MEMBAR` within a block.
        BlockMembar,
        /// Any other, and `CGAERRBAR`.
        Membar,
        /// `ERRBAR`
        ErrorBarrier,
        /// `FENCE`
        Fence,
        /// What acts on all of the data cache.
        WholeCache,
        /// What acts on the cache of constants or of instructions.
        CodeCache,
        /// `USETMAXREG.TRY_ALLOC`
        MoreRegisters,
        /// `USETMAXREG.DEALLOC`
        FewerRegisters,
        /// `USETSHMSZ`
        SharedSize,
        /// No instruction, but the guard of any.
        Guard,
        /// It has a fixed latency, of which nothing is known.
        OtherFixed,
        /// It has a variable latency, and no known order with anything.
        OtherVariable,
    }

    /// How it is scheduled. Every instruction has one.
    property unit: Unit;

    /// It cannot set a write barrier.
    property lacks_write_barrier: bool;

    /// It cannot set a read barrier.
    property lacks_read_barrier: bool;

    /// It cannot wait for a scoreboard.
    property lacks_wait_mask: bool;

    /// Its `b` has the place of `c` in the reuse cache.
    property reuses_b_as_c: bool;

    /// One of the two barriers of a control code.
    enum Barrier {
        /// That for the results.
        Write,
        /// That for the sources.
        Read,
    }

    /// It closes a group of asynchronous copies, and this barrier stands for them.
    property closes_group: Barrier;

    /// It closes a group of a warpgroup's products.
    property closes_products: bool;
} }
