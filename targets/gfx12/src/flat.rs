//! Flat, global and scratch memory.

isa_core::part! { flat {
    // A transposed matrix is spread over the wave, so that 64 lanes hold it in half the registers.
    let Transposed<T> = Words<(T.count / LaneMask)>;

    format FlatWord<Segment, Access, Result, Data> {
        use VectorAccess<Access, Flat = (Segment == FlatSegment)>;
        if (Segment == ScratchSegment) { is scratch; }
        use Policy<Access>;
        use ReadsExec;
        14..22 => opcode,
        24..26 => Segment,
        26..32 => 0b111011,
        32..40 => vdst: write Vgpr<Result.count>,
        if (Access == LoadPart) { keeps vdst; }
        55..63 => vdata: read Vgpr<Data.count>,
        72..96 => offset: i24 = 0,
        .. => reserved,
        syntax "{mnemonic}" operands("{vdst}" "{vaddr}" "{vdata}" "{saddr}") any([" offset:{offset}"] policy);
    }

    /// An access through an address in any segment.
    format Flat<Access, Result, Data = none>: 96 {
        use FlatWord<FlatSegment, Access, Result, Data>;
        0..7 => NoBase,
        absent saddr;
        64..72 => vaddr: read Vgpr<2>,
    }

    /// An access to global memory, at a 64-bit address or at an offset from a scalar one.
    format Global<Access, Result, Data = none>: 96 {
        use FlatWord<GlobalSegment, Access, Result, Data>;
        0..7 => saddr: read Base<NotExec<2>>,
        64..72 => vaddr: read Vgpr<_> given(1 + (saddr == NoBase) as i64),
    }

    /// An access to global memory at each lane's number.
    format GlobalByLane<Access>: 96 {
        if (Access == Store) { use FlatWord<GlobalSegment, Store, none, B32>; }
        else { use FlatWord<GlobalSegment, Load, B32, none>; }
        0..7 => saddr: read Base<Sdst<2>>,
        absent vaddr;
    }

    /// A cache operation.
    format GlobalControl: 96 {
        use FlatWord<GlobalSegment, Load, none, none>;
        is class = Class::CacheControl;
        0..7 => NoBase,
        absent saddr, offset, vaddr;
        is loads = false; is has_side_effect;
    }

    /// An access to the lane's private memory.
    format Scratch<Access, Result, Data = none>: 96 {
        use FlatWord<ScratchSegment, Access, Result, Data>;
        0..7 => saddr: read Base<Sdst<1> except(EXEC_HI)>,
        64..72 ++ 49 => vaddr: read Optional,
    }

    FlatAtomic {
        0x37 => flat_atomic_sub_clamp_u32<B32> alias flat_atomic_csub_u32,
        0x50 => flat_atomic_cond_sub_u32<B32>,
        0x51 => flat_atomic_min_num_f32<B32> alias flat_atomic_fmin alias flat_atomic_min_f32,
        0x52 => flat_atomic_max_num_f32<B32> alias flat_atomic_fmax alias flat_atomic_max_f32,
    }

    Global {
        0x53 => global_load_block<LoadPart, B1024> { reads M0; },
        0x54 => global_store_block<Store, none, B1024> { reads M0; },
        0x57 => global_load_tr_b128<Load, Transposed<B128>>,
        0x58 => global_load_tr_b64<Load, Transposed<B64>>,
    }

    GlobalControl {
        0x2b => global_inv,
        0x2c => global_wb { is queue = Queue::Store; },
        0x4f => global_wbinv { is queue = Queue::Store; },
    }

    GlobalAtomic {
        0x37 => global_atomic_sub_clamp_u32<B32> alias global_atomic_csub alias global_atomic_csub_u32,
        0x50 => global_atomic_cond_sub_u32<B32>,
        0x51 => global_atomic_min_num_f32<B32> alias global_atomic_fmin alias global_atomic_min_f32,
        0x52 => global_atomic_max_num_f32<B32> alias global_atomic_fmax alias global_atomic_max_f32,
        0x73 => global_atomic_ordered_add_b64<B64>,
    }

    Scratch {
        0x53 => scratch_load_block<LoadPart, B1024> { reads M0; },
        0x54 => scratch_store_block<Store, none, B1024> { reads M0; },
    }
} }
