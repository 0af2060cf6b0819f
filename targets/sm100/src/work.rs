//! What Blackwell's uniform datapath does to memory and to the block's resources.

isa_core::part! { work {
    format UniformAccess {
        use Op<UniformVariable, WithUniform = true, WriteBarrier = false>;
        is unit = Unit::Bulk;
        is stores;
    }

    /// Fills shared memory with zeros.
    format Umemsets: 128 {
        use UniformAccess; use Offset;
        24..32 => base: read UReg<1>,
        32..40 => URZ,
        64..72 => length: read UReg<1>,
        syntax head ".64 [" (base = URZ, offset = 0 => "URZ" | base = URZ => "{offset:#x}" | "{base}" plus)
            "], URZ, {length}";
    }
    Umemsets { 0x3cb => umemsets = "UMEMSETS" }

    /// Takes over a cluster that has not started. `places` is a pair: where the answer goes, and its barrier object.
    format Ugetnextworkid: 128 {
        use UniformAccess;
        24..32 => places: read Leading,
        24..32 => second: Following view,
        /// Answers all blocks of the cluster.
        72 => broadcast: bool,
        syntax head (broadcast = 1 => ".BROADCAST" | ".SELFCAST") " [{places}], [{second}]";
        is unit = Unit::OtherMemory;
        is isa_class = IsaClass::Specific;
        is takes_cluster;
        is has_side_effect;
    }
    Ugetnextworkid { 0x3ca => ugetnextworkid = "UGETNEXTWORKID" }

    /// Gives up a count that keeps other blocks from starting, as `tcgen05.relinquish_alloc_permit` does.
    format Uvirtcount<WithUniform: bool = false>: 128 {
        use Op<Uniform, WithUniform>; syntax head ".DEALLOC.SMPOOL {count:#x}";
        is unit = Unit::OtherFixed;
        is has_side_effect;
    }
    Uvirtcount {
        0x84c => uvirtcount_dealloc = "UVIRTCOUNT" { 32..64 => count: u32 },
        0x44c => uvirtcount_dealloc<WithUniform = true> = "UVIRTCOUNT" { 24..32 => count: read UReg<1> },
    }

    #[on(sm100)] {
        format Releasing {
            use UniformAccess; use Offset;
            24..32 => base: read UReg<2> except(URZ),
            77..81 => order: Order only(StrongGpu, MmioGpu, StrongSys, MmioSys) given(true),
            /// When the L2 cache evicts the data.
            83..85 => l2_eviction: L2Eviction,
            text cache = ".NA" [".{l2_eviction}"];
            text rest = ".{order} [{base}" plus "], {data}";
        }

        /// Stores to a global address, asynchronously and after the earlier accesses.
        format Ustgr: 128 {
            use Releasing;
            /// How much is stored.
            73..76 => size: Size except(B128) = Size::B32,
            32..40 => data: read UReg<_> given(widths::access(size)),
            syntax head ".E" cache [".{size}"] rest;
        }
        Ustgr { 0x377 => ustgr = "USTGR" }

        /// Adds in the same way.
        format Uredgr: 128 {
            use Releasing;
            /// The type.
            73..76 => atomic_type: AtomicType only(U32, S32, U64) = 0,
            32..40 => data: read UReg<_> given(widths::atomic(atomic_type)),
            syntax head ".E.ADD" cache [".{atomic_type}"] rest;
            is loads;
        }
        Uredgr { 0x378 => uredgr = "UREDGR" }
    }
} }
