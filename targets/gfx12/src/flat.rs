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

    Flat {
        0x10 => flat_load_u8<Load, B32>,
        0x11 => flat_load_i8<Load, B32>,
        0x12 => flat_load_u16<Load, B32>,
        0x13 => flat_load_i16<Load, B32>,
        0x14 => flat_load_b32<Load, B32>,
        0x15 => flat_load_b64<Load, B64>,
        0x16 => flat_load_b96<Load, B96>,
        0x17 => flat_load_b128<Load, B128>,
        0x18 => flat_store_b8<Store, none, B32>,
        0x19 => flat_store_b16<Store, none, B32>,
        0x1a => flat_store_b32<Store, none, B32>,
        0x1b => flat_store_b64<Store, none, B64>,
        0x1c => flat_store_b96<Store, none, B96>,
        0x1d => flat_store_b128<Store, none, B128>,
        0x1e => flat_load_d16_u8<LoadPart, B32>,
        0x1f => flat_load_d16_i8<LoadPart, B32>,
        0x20 => flat_load_d16_b16<LoadPart, B32>,
        0x21 => flat_load_d16_hi_u8<LoadPart, B32>,
        0x22 => flat_load_d16_hi_i8<LoadPart, B32>,
        0x23 => flat_load_d16_hi_b16<LoadPart, B32>,
        0x24 => flat_store_d16_hi_b8<Store, none, B32>,
        0x25 => flat_store_d16_hi_b16<Store, none, B32>,
    }

    FlatAtomic {
        0x33 => flat_atomic_swap_b32<B32>,
        0x34 => flat_atomic_cmpswap_b32<B32, B64>,
        0x35 => flat_atomic_add_u32<B32>,
        0x36 => flat_atomic_sub_u32<B32>,
        0x37 => flat_atomic_sub_clamp_u32<B32> alias flat_atomic_csub_u32,
        0x38 => flat_atomic_min_i32<B32>,
        0x39 => flat_atomic_min_u32<B32>,
        0x3a => flat_atomic_max_i32<B32>,
        0x3b => flat_atomic_max_u32<B32>,
        0x3c => flat_atomic_and_b32<B32>,
        0x3d => flat_atomic_or_b32<B32>,
        0x3e => flat_atomic_xor_b32<B32>,
        0x3f => flat_atomic_inc_u32<B32>,
        0x40 => flat_atomic_dec_u32<B32>,
        0x41 => flat_atomic_swap_b64<B64>,
        0x42 => flat_atomic_cmpswap_b64<B64, B128>,
        0x43 => flat_atomic_add_u64<B64>,
        0x44 => flat_atomic_sub_u64<B64>,
        0x45 => flat_atomic_min_i64<B64>,
        0x46 => flat_atomic_min_u64<B64>,
        0x47 => flat_atomic_max_i64<B64>,
        0x48 => flat_atomic_max_u64<B64>,
        0x49 => flat_atomic_and_b64<B64>,
        0x4a => flat_atomic_or_b64<B64>,
        0x4b => flat_atomic_xor_b64<B64>,
        0x4c => flat_atomic_inc_u64<B64>,
        0x4d => flat_atomic_dec_u64<B64>,
        0x50 => flat_atomic_cond_sub_u32<B32>,
        0x51 => flat_atomic_min_num_f32<B32> alias flat_atomic_fmin alias flat_atomic_min_f32,
        0x52 => flat_atomic_max_num_f32<B32> alias flat_atomic_fmax alias flat_atomic_max_f32,
    }

    Global {
        0x10 => global_load_u8<Load, B32>,
        0x11 => global_load_i8<Load, B32>,
        0x12 => global_load_u16<Load, B32>,
        0x13 => global_load_i16<Load, B32>,
        0x14 => global_load_b32<Load, B32>,
        0x15 => global_load_b64<Load, B64>,
        0x16 => global_load_b96<Load, B96>,
        0x17 => global_load_b128<Load, B128>,
        0x18 => global_store_b8<Store, none, B32>,
        0x19 => global_store_b16<Store, none, B32>,
        0x1a => global_store_b32<Store, none, B32>,
        0x1b => global_store_b64<Store, none, B64>,
        0x1c => global_store_b96<Store, none, B96>,
        0x1d => global_store_b128<Store, none, B128>,
        0x1e => global_load_d16_u8<LoadPart, B32>,
        0x1f => global_load_d16_i8<LoadPart, B32>,
        0x20 => global_load_d16_b16<LoadPart, B32>,
        0x21 => global_load_d16_hi_u8<LoadPart, B32>,
        0x22 => global_load_d16_hi_i8<LoadPart, B32>,
        0x23 => global_load_d16_hi_b16<LoadPart, B32>,
        0x24 => global_store_d16_hi_b8<Store, none, B32>,
        0x25 => global_store_d16_hi_b16<Store, none, B32>,
        0x53 => global_load_block<LoadPart, B1024> { reads M0; },
        0x54 => global_store_block<Store, none, B1024> { reads M0; },
        0x57 => global_load_tr_b128<Load, Transposed<B128>>,
        0x58 => global_load_tr_b64<Load, Transposed<B64>>,
    }

    GlobalByLane {
        0x28 => global_load_addtid_b32<Load>,
        0x29 => global_store_addtid_b32<Store>,
    }

    GlobalControl {
        0x2b => global_inv,
        0x2c => global_wb { is queue = Queue::Store; },
        0x4f => global_wbinv { is queue = Queue::Store; },
    }

    GlobalAtomic {
        0x33 => global_atomic_swap_b32<B32>,
        0x34 => global_atomic_cmpswap_b32<B32, B64>,
        0x35 => global_atomic_add_u32<B32>,
        0x36 => global_atomic_sub_u32<B32>,
        0x37 => global_atomic_sub_clamp_u32<B32> alias global_atomic_csub alias global_atomic_csub_u32,
        0x38 => global_atomic_min_i32<B32>,
        0x39 => global_atomic_min_u32<B32>,
        0x3a => global_atomic_max_i32<B32>,
        0x3b => global_atomic_max_u32<B32>,
        0x3c => global_atomic_and_b32<B32>,
        0x3d => global_atomic_or_b32<B32>,
        0x3e => global_atomic_xor_b32<B32>,
        0x3f => global_atomic_inc_u32<B32>,
        0x40 => global_atomic_dec_u32<B32>,
        0x41 => global_atomic_swap_b64<B64>,
        0x42 => global_atomic_cmpswap_b64<B64, B128>,
        0x43 => global_atomic_add_u64<B64>,
        0x44 => global_atomic_sub_u64<B64>,
        0x45 => global_atomic_min_i64<B64>,
        0x46 => global_atomic_min_u64<B64>,
        0x47 => global_atomic_max_i64<B64>,
        0x48 => global_atomic_max_u64<B64>,
        0x49 => global_atomic_and_b64<B64>,
        0x4a => global_atomic_or_b64<B64>,
        0x4b => global_atomic_xor_b64<B64>,
        0x4c => global_atomic_inc_u64<B64>,
        0x4d => global_atomic_dec_u64<B64>,
        0x50 => global_atomic_cond_sub_u32<B32>,
        0x51 => global_atomic_min_num_f32<B32> alias global_atomic_fmin alias global_atomic_min_f32,
        0x52 => global_atomic_max_num_f32<B32> alias global_atomic_fmax alias global_atomic_max_f32,
        0x73 => global_atomic_ordered_add_b64<B64>,
    }

    Scratch {
        0x10 => scratch_load_u8<Load, B32>,
        0x11 => scratch_load_i8<Load, B32>,
        0x12 => scratch_load_u16<Load, B32>,
        0x13 => scratch_load_i16<Load, B32>,
        0x14 => scratch_load_b32<Load, B32>,
        0x15 => scratch_load_b64<Load, B64>,
        0x16 => scratch_load_b96<Load, B96>,
        0x17 => scratch_load_b128<Load, B128>,
        0x18 => scratch_store_b8<Store, none, B32>,
        0x19 => scratch_store_b16<Store, none, B32>,
        0x1a => scratch_store_b32<Store, none, B32>,
        0x1b => scratch_store_b64<Store, none, B64>,
        0x1c => scratch_store_b96<Store, none, B96>,
        0x1d => scratch_store_b128<Store, none, B128>,
        0x1e => scratch_load_d16_u8<LoadPart, B32>,
        0x1f => scratch_load_d16_i8<LoadPart, B32>,
        0x20 => scratch_load_d16_b16<LoadPart, B32>,
        0x21 => scratch_load_d16_hi_u8<LoadPart, B32>,
        0x22 => scratch_load_d16_hi_i8<LoadPart, B32>,
        0x23 => scratch_load_d16_hi_b16<LoadPart, B32>,
        0x24 => scratch_store_d16_hi_b8<Store, none, B32>,
        0x25 => scratch_store_d16_hi_b16<Store, none, B32>,
        0x53 => scratch_load_block<LoadPart, B1024> { reads M0; },
        0x54 => scratch_store_block<Store, none, B1024> { reads M0; },
    }
} }
