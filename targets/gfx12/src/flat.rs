//! Flat, global and scratch memory.

isa_core::part! { flat {
    let Transposed<N> = (N / LaneMask);

    /// A scalar base address, or `off` for none.
    layout Base<Bases>: 7 {
        case { 0..0 => value: Off, 0..7 => 124 }
        case { 0..7 => value: Bases except(NULL) }
    }

    // `Result` and `Data` count registers.
    format FlatWord<Segment, Access, Result, Data> {
        use Policy<Access>;
        use ReadsExec;
        14..22 => opcode,
        24..26 => Segment,
        26..32 => 0b111011,
        32..40 => vdst: write Vgpr<Result>,
        if (Access == LoadPart) { keeps vdst; }
        55..63 => vdata: read Vgpr<Data>,
        72..96 => offset: i24 = 0,
        .. => reserved,
        syntax "{mnemonic}" operands("{vdst}" "{vaddr}" "{vdata}" "{saddr}") any([" offset:{offset}"] policy);
    }

    /// An access through an address in any segment.
    format Flat<Access, Result, Data = none>: 96 {
        use FlatWord<0, Access, Result, Data>;
        0..7 => 124,
        0..0 => saddr: none,
        64..72 => vaddr: read Vgpr<2>,
    }

    /// An access to global memory, at a 64-bit address or at an offset from a scalar one.
    format Global<Access, Result, Data = none>: 96 {
        use FlatWord<2, Access, Result, Data>;
        0..7 => saddr: read Base<NotExec<2>>,
        64..72 => vaddr: read Vgpr<_> given(1 + (saddr == NULL) as i64),
    }

    /// An access to global memory at each lane's number.
    format GlobalByLane<Access>: 96 {
        if (Access == Store) { use FlatWord<2, Store, none, 1>; } else { use FlatWord<2, Load, 1, none>; }
        0..7 => saddr: read Base<Sdst<2>>,
        0..0 => vaddr: none,
    }

    /// A cache operation.
    format GlobalControl: 96 {
        use FlatWord<2, Load, none, none>;
        0..7 => 124,
        0..0 => saddr: none,
        0..0 => offset: none,
        0..0 => vaddr: none,
    }

    /// An access to the lane's private memory.
    format Scratch<Access, Result, Data = none>: 96 {
        use FlatWord<1, Access, Result, Data>;
        0..7 => saddr: read Base<Sdst<1> except(EXEC_HI)>,
        64..72 ++ 49 => vaddr: read Optional,
    }

    family FlatAtomic<Result, Data> { Flat<Atomic, none, Data>, Flat<Returning, Result, Data> }
    family GlobalAtomic<Result, Data> { Global<Atomic, none, Data>, Global<Returning, Result, Data> }

    Flat {
        0x10 => flat_load_u8<Load, 1>,
        0x11 => flat_load_i8<Load, 1>,
        0x12 => flat_load_u16<Load, 1>,
        0x13 => flat_load_i16<Load, 1>,
        0x14 => flat_load_b32<Load, 1>,
        0x15 => flat_load_b64<Load, 2>,
        0x16 => flat_load_b96<Load, 3>,
        0x17 => flat_load_b128<Load, 4>,
        0x18 => flat_store_b8<Store, none, 1>,
        0x19 => flat_store_b16<Store, none, 1>,
        0x1a => flat_store_b32<Store, none, 1>,
        0x1b => flat_store_b64<Store, none, 2>,
        0x1c => flat_store_b96<Store, none, 3>,
        0x1d => flat_store_b128<Store, none, 4>,
        0x1e => flat_load_d16_u8<LoadPart, 1>,
        0x1f => flat_load_d16_i8<LoadPart, 1>,
        0x20 => flat_load_d16_b16<LoadPart, 1>,
        0x21 => flat_load_d16_hi_u8<LoadPart, 1>,
        0x22 => flat_load_d16_hi_i8<LoadPart, 1>,
        0x23 => flat_load_d16_hi_b16<LoadPart, 1>,
        0x24 => flat_store_d16_hi_b8<Store, none, 1>,
        0x25 => flat_store_d16_hi_b16<Store, none, 1>,
    }

    FlatAtomic {
        0x33 => flat_atomic_swap_b32<1, 1>,
        0x34 => flat_atomic_cmpswap_b32<1, 2>,
        0x35 => flat_atomic_add_u32<1, 1>,
        0x36 => flat_atomic_sub_u32<1, 1>,
        0x37 => flat_atomic_sub_clamp_u32<1, 1> alias flat_atomic_csub_u32,
        0x38 => flat_atomic_min_i32<1, 1>,
        0x39 => flat_atomic_min_u32<1, 1>,
        0x3a => flat_atomic_max_i32<1, 1>,
        0x3b => flat_atomic_max_u32<1, 1>,
        0x3c => flat_atomic_and_b32<1, 1>,
        0x3d => flat_atomic_or_b32<1, 1>,
        0x3e => flat_atomic_xor_b32<1, 1>,
        0x3f => flat_atomic_inc_u32<1, 1>,
        0x40 => flat_atomic_dec_u32<1, 1>,
        0x41 => flat_atomic_swap_b64<2, 2>,
        0x42 => flat_atomic_cmpswap_b64<2, 4>,
        0x43 => flat_atomic_add_u64<2, 2>,
        0x44 => flat_atomic_sub_u64<2, 2>,
        0x45 => flat_atomic_min_i64<2, 2>,
        0x46 => flat_atomic_min_u64<2, 2>,
        0x47 => flat_atomic_max_i64<2, 2>,
        0x48 => flat_atomic_max_u64<2, 2>,
        0x49 => flat_atomic_and_b64<2, 2>,
        0x4a => flat_atomic_or_b64<2, 2>,
        0x4b => flat_atomic_xor_b64<2, 2>,
        0x4c => flat_atomic_inc_u64<2, 2>,
        0x4d => flat_atomic_dec_u64<2, 2>,
        0x50 => flat_atomic_cond_sub_u32<1, 1>,
        0x51 => flat_atomic_min_num_f32<1, 1> alias flat_atomic_fmin alias flat_atomic_min_f32,
        0x52 => flat_atomic_max_num_f32<1, 1> alias flat_atomic_fmax alias flat_atomic_max_f32,
        0x56 => flat_atomic_add_f32<1, 1>,
        0x59 => flat_atomic_pk_add_f16<1, 1>,
        0x5a => flat_atomic_pk_add_bf16<1, 1>,
    }

    Global {
        0x10 => global_load_u8<Load, 1>,
        0x11 => global_load_i8<Load, 1>,
        0x12 => global_load_u16<Load, 1>,
        0x13 => global_load_i16<Load, 1>,
        0x14 => global_load_b32<Load, 1>,
        0x15 => global_load_b64<Load, 2>,
        0x16 => global_load_b96<Load, 3>,
        0x17 => global_load_b128<Load, 4>,
        0x18 => global_store_b8<Store, none, 1>,
        0x19 => global_store_b16<Store, none, 1>,
        0x1a => global_store_b32<Store, none, 1>,
        0x1b => global_store_b64<Store, none, 2>,
        0x1c => global_store_b96<Store, none, 3>,
        0x1d => global_store_b128<Store, none, 4>,
        0x1e => global_load_d16_u8<LoadPart, 1>,
        0x1f => global_load_d16_i8<LoadPart, 1>,
        0x20 => global_load_d16_b16<LoadPart, 1>,
        0x21 => global_load_d16_hi_u8<LoadPart, 1>,
        0x22 => global_load_d16_hi_i8<LoadPart, 1>,
        0x23 => global_load_d16_hi_b16<LoadPart, 1>,
        0x24 => global_store_d16_hi_b8<Store, none, 1>,
        0x25 => global_store_d16_hi_b16<Store, none, 1>,
        0x53 => global_load_block<LoadPart, 32> { reads M0; },
        0x54 => global_store_block<Store, none, 32> { reads M0; },
        0x57 => global_load_tr_b128<Load, Transposed<4>>,
        0x58 => global_load_tr_b64<Load, Transposed<2>>,
    }

    GlobalByLane {
        0x28 => global_load_addtid_b32<Load>,
        0x29 => global_store_addtid_b32<Store>,
    }

    GlobalControl {
        0x2b => global_inv,
        0x2c => global_wb,
        0x4f => global_wbinv,
    }

    GlobalAtomic {
        0x33 => global_atomic_swap_b32<1, 1>,
        0x34 => global_atomic_cmpswap_b32<1, 2>,
        0x35 => global_atomic_add_u32<1, 1>,
        0x36 => global_atomic_sub_u32<1, 1>,
        0x37 => global_atomic_sub_clamp_u32<1, 1> alias global_atomic_csub alias global_atomic_csub_u32,
        0x38 => global_atomic_min_i32<1, 1>,
        0x39 => global_atomic_min_u32<1, 1>,
        0x3a => global_atomic_max_i32<1, 1>,
        0x3b => global_atomic_max_u32<1, 1>,
        0x3c => global_atomic_and_b32<1, 1>,
        0x3d => global_atomic_or_b32<1, 1>,
        0x3e => global_atomic_xor_b32<1, 1>,
        0x3f => global_atomic_inc_u32<1, 1>,
        0x40 => global_atomic_dec_u32<1, 1>,
        0x41 => global_atomic_swap_b64<2, 2>,
        0x42 => global_atomic_cmpswap_b64<2, 4>,
        0x43 => global_atomic_add_u64<2, 2>,
        0x44 => global_atomic_sub_u64<2, 2>,
        0x45 => global_atomic_min_i64<2, 2>,
        0x46 => global_atomic_min_u64<2, 2>,
        0x47 => global_atomic_max_i64<2, 2>,
        0x48 => global_atomic_max_u64<2, 2>,
        0x49 => global_atomic_and_b64<2, 2>,
        0x4a => global_atomic_or_b64<2, 2>,
        0x4b => global_atomic_xor_b64<2, 2>,
        0x4c => global_atomic_inc_u64<2, 2>,
        0x4d => global_atomic_dec_u64<2, 2>,
        0x50 => global_atomic_cond_sub_u32<1, 1>,
        0x51 => global_atomic_min_num_f32<1, 1> alias global_atomic_fmin alias global_atomic_min_f32,
        0x52 => global_atomic_max_num_f32<1, 1> alias global_atomic_fmax alias global_atomic_max_f32,
        0x56 => global_atomic_add_f32<1, 1>,
        0x59 => global_atomic_pk_add_f16<1, 1>,
        0x5a => global_atomic_pk_add_bf16<1, 1>,
        0x73 => global_atomic_ordered_add_b64<2, 2>,
    }

    Scratch {
        0x10 => scratch_load_u8<Load, 1>,
        0x11 => scratch_load_i8<Load, 1>,
        0x12 => scratch_load_u16<Load, 1>,
        0x13 => scratch_load_i16<Load, 1>,
        0x14 => scratch_load_b32<Load, 1>,
        0x15 => scratch_load_b64<Load, 2>,
        0x16 => scratch_load_b96<Load, 3>,
        0x17 => scratch_load_b128<Load, 4>,
        0x18 => scratch_store_b8<Store, none, 1>,
        0x19 => scratch_store_b16<Store, none, 1>,
        0x1a => scratch_store_b32<Store, none, 1>,
        0x1b => scratch_store_b64<Store, none, 2>,
        0x1c => scratch_store_b96<Store, none, 3>,
        0x1d => scratch_store_b128<Store, none, 4>,
        0x1e => scratch_load_d16_u8<LoadPart, 1>,
        0x1f => scratch_load_d16_i8<LoadPart, 1>,
        0x20 => scratch_load_d16_b16<LoadPart, 1>,
        0x21 => scratch_load_d16_hi_u8<LoadPart, 1>,
        0x22 => scratch_load_d16_hi_i8<LoadPart, 1>,
        0x23 => scratch_load_d16_hi_b16<LoadPart, 1>,
        0x24 => scratch_store_d16_hi_b8<Store, none, 1>,
        0x25 => scratch_store_d16_hi_b16<Store, none, 1>,
        0x53 => scratch_load_block<LoadPart, 32> { reads M0; },
        0x54 => scratch_store_block<Store, none, 32> { reads M0; },
    }
} }
