//! Flat, global and scratch memory.

isa_core::part! { flat {
    format FlatWord<Segment, Access, Result, Data> {
        use VectorAccess<Access, Flat = (Segment == FlatSegment)>;
        if (Segment == ScratchSegment) { is scratch; }
        use Policy<Access, Slc = 15>;
        use ReadsExec;
        0..13 => offset: i13 = 0,
        16..18 => Segment,
        18..25 => opcode,
        26..32 => 0b110111,
        40..48 => vdata: read Vgpr<Data.count>,
        56..64 => vdst: write Vgpr<Result.count>,
        if (Access == LoadPart) { keeps vdst; }
        .. => ignored,
        syntax "{mnemonic}" operands("{vdst}" "{vaddr}" "{vdata}" "{saddr}") any([" offset:{offset}"] policy);
    }

    // The code of `off` is that of `null`, which LLVM reads too where the width of an address does not depend on it.
    layout BaseOrNull<Bases>: 7 {
        case { 0..7 => value: Base<Bases> }
        #[input] case { 0..7 => value: Bases only(NULL) }
    }

    /// An access through an address in any segment.
    format Flat<Access, Result, Data = none>: 64 {
        use FlatWord<FlatSegment, Access, Result, Data>;
        0..12 => offset: u12 = 0,
        32..40 => vaddr: read Vgpr<2>,
        48..55 => NoBase,
        absent saddr;
    }

    /// An access to global memory, at a 64-bit address or at an offset from a scalar one.
    format Global<Access, Result, Data = none>: 64 {
        use FlatWord<GlobalSegment, Access, Result, Data>;
        32..40 => vaddr: read Vgpr<_> given(1 + (saddr == NoBase) as i64),
        48..55 => saddr: read Base<NotExec<2>>,
    }

    /// An access to global memory at each lane's number.
    format GlobalByLane<Access>: 64 {
        if (Access == Store) { use FlatWord<GlobalSegment, Store, none, B32>; }
        else { use FlatWord<GlobalSegment, Load, B32, none>; }
        48..55 => saddr: read BaseOrNull<Sdst<2>>,
        absent vaddr;
    }

    /// An access to the lane's private memory.
    format Scratch<Access, Result, Data = none>: 64 {
        use FlatWord<ScratchSegment, Access, Result, Data>;
        32..40 ++ 55 => vaddr: read Optional,
        48..55 => saddr: read BaseOrNull<Sdst<1> except(EXEC_HI)>,
    }

    FlatAtomic {
        0x50 => flat_atomic_cmpswap_f32<B32, B64> alias flat_atomic_fcmpswap,
        0x51 => flat_atomic_min_f32<B32> alias flat_atomic_fmin,
        0x52 => flat_atomic_max_f32<B32> alias flat_atomic_fmax,
    }

    GlobalAtomic {
        0x37 => global_atomic_csub_u32<B32> alias global_atomic_csub,
        0x50 => global_atomic_cmpswap_f32<B32, B64> alias global_atomic_fcmpswap,
        0x51 => global_atomic_min_f32<B32> alias global_atomic_fmin,
        0x52 => global_atomic_max_f32<B32> alias global_atomic_fmax,
    }
} }
