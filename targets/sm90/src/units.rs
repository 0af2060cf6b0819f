//! What the control codes depend on. Each chip's timings are a table over these.

isa_core::part! { units {
    /// Instructions that are scheduled alike.
    enum Unit {
        /// Logic, comparisons, moves, and additions of integers.
        Alu,
        /// `R2P`
        ToPredicates,
        /// `R2UR`
        ToUniform,
        /// `VOTE`
        Vote,
        /// `ELECT`
        Elect,
        /// Arithmetic on floats, and products of integers.
        Fma,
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
        /// `UMOV`
        UniformMove,
        /// `ULDC`
        UniformLoad,
        /// `VOTEU`
        UniformVote,
        /// Branches, calls, and what else may switch to other threads of the warp.
        Branch,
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
} }
