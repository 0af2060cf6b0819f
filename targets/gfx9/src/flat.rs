//! Flat, global and scratch memory.

isa_core::part! { flat {
    /// A scalar base address, or `off` for none. `Exec` says whether it may start at `exec_lo`.
    layout Base<N, Exec>: 7 {
        case { 0..0 => value: Off, 0..7 => 127 }
        case { 0..7 => value: Sdst<N> except((126 + Exec)..128) }
    }

    // `Result` and `Values` count registers. `Lds` is 1 if a bit sends the result to the data share.
    format FlatWord<Segment, Access, Result, Values, Lds> {
        use Policy<Access, 16, 17, 25>;
        use ReadsExec;
        use OneFile<55>;
        #[on(gcn)] 13 => Lds,
        14..16 => Segment,
        18..25 => opcode,
        26..32 => 0b110111,
        40..48 ++ 55..(55 + Acc) => vdata: read Data<Values>,
        56..64 ++ 55..(55 + Acc) => vdst: write Data<Result>,
        if (Access == LoadPart) { keeps vdst; }
        .. => ignored,
        if (Lds) { reads M0; builder "_lds"; text lds = " lds"; } else { text lds = ""; }
        syntax "{mnemonic}" operands("{vdst}" "{vaddr}" "{vdata}" "{saddr}")
            any([" " ("offset" | input "inst_offset") ":{offset}"] policy lds);
    }

    /// An access through an address in any segment.
    format Flat<Access, Result, Values = none>: 64 {
        use FlatWord<0, Access, Result, Values, 0>;
        #[on(gfx9)] 0..12 => offset: u12 = 0,
        #[on(Gfx803)] 0..12 => offset: u12 only(0) = 0,
        32..40 => vaddr: read Vector<2>,
        0..0 => saddr: none,
        #[on(gcn)] reads FLAT_SCRATCH;
    }

    /// An access to global memory, at a 64-bit address or at an offset from a scalar one.
    format Global<Access, Result, Values = none, Lds = 0>: 64 {
        use FlatWord<2, Access, Result, Values, Lds>;
        0..13 => offset: i13 = 0,
        32..40 => vaddr: read Vector<_> given(1 + (saddr == 127) as i64),
        48..55 => saddr: read Base<2, (Result == none && Values == none)>,
    }

    /// An access to the lane's private memory.
    format Scratch<Access, Result, Values = none, Lds = 0>: 64 {
        use FlatWord<1, Access, Result, Values, Lds>;
        0..13 => offset: i13 = 0,
        #[on(gcn)] 32..40 => vaddr: read VectorOrOff given(saddr == 127),
        #[on(cdna)] 32..40 ++ 13 => vaddr: read Optional,
        48..55 => saddr: read Base<1, 1>,
        #[on(gcn)] reads FLAT_SCRATCH;
    }

    family GlobalLoad { Global<Load, 1>, #[on(gcn)] Global<Load, none, Lds = 1> }
    family ScratchLoad { Scratch<Load, 1>, #[on(gcn)] Scratch<Load, none, Lds = 1> }
    family FlatAtomic<Result, Values> { Flat<Atomic, none, Values>, Flat<Returning, Result, Values> }
    family GlobalAtomic<Result, Values> { Global<Atomic, none, Values>, Global<Returning, Result, Values> }

    Flat {
        0x10 => flat_load_ubyte<Load, 1>,
        0x11 => flat_load_sbyte<Load, 1>,
        0x12 => flat_load_ushort<Load, 1>,
        0x13 => flat_load_sshort<Load, 1>,
        0x14 => flat_load_dword<Load, 1>,
        0x15 => flat_load_dwordx2<Load, 2>,
        0x16 => flat_load_dwordx3<Load, 3>,
        0x17 => flat_load_dwordx4<Load, 4>,
        0x18 => flat_store_byte<Store, none, 1>,
        #[on(gfx9)] 0x19 => flat_store_byte_d16_hi<Store, none, 1>,
        0x1a => flat_store_short<Store, none, 1>,
        #[on(gfx9)] 0x1b => flat_store_short_d16_hi<Store, none, 1>,
        0x1c => flat_store_dword<Store, none, 1>,
        0x1d => flat_store_dwordx2<Store, none, 2>,
        0x1e => flat_store_dwordx3<Store, none, 3>,
        0x1f => flat_store_dwordx4<Store, none, 4>,
        #[on(gfx9)] 0x20 => flat_load_ubyte_d16<LoadPart, 1>,
        #[on(gfx9)] 0x21 => flat_load_ubyte_d16_hi<LoadPart, 1>,
        #[on(gfx9)] 0x22 => flat_load_sbyte_d16<LoadPart, 1>,
        #[on(gfx9)] 0x23 => flat_load_sbyte_d16_hi<LoadPart, 1>,
        #[on(gfx9)] 0x24 => flat_load_short_d16<LoadPart, 1>,
        #[on(gfx9)] 0x25 => flat_load_short_d16_hi<LoadPart, 1>,
    }

    FlatAtomic {
        0x40 => flat_atomic_swap<1, 1>,
        0x41 => flat_atomic_cmpswap<1, 2>,
        0x42 => flat_atomic_add<1, 1>,
        0x43 => flat_atomic_sub<1, 1>,
        0x44 => flat_atomic_smin<1, 1>,
        0x45 => flat_atomic_umin<1, 1>,
        0x46 => flat_atomic_smax<1, 1>,
        0x47 => flat_atomic_umax<1, 1>,
        0x48 => flat_atomic_and<1, 1>,
        0x49 => flat_atomic_or<1, 1>,
        0x4a => flat_atomic_xor<1, 1>,
        0x4b => flat_atomic_inc<1, 1>,
        0x4c => flat_atomic_dec<1, 1>,
        #[on(cdna)] 0x4d => flat_atomic_add_f32<1, 1>,
        #[on(cdna)] 0x4e => flat_atomic_pk_add_f16<1, 1>,
        #[on(cdna)] 0x4f => flat_atomic_add_f64<2, 2>,
        #[on(cdna)] 0x50 => flat_atomic_min_f64<2, 2>,
        #[on(cdna)] 0x51 => flat_atomic_max_f64<2, 2>,
        #[on(cdna)] 0x52 => flat_atomic_pk_add_bf16<1, 1>,
        0x60 => flat_atomic_swap_x2<2, 2>,
        0x61 => flat_atomic_cmpswap_x2<2, 4>,
        0x62 => flat_atomic_add_x2<2, 2>,
        0x63 => flat_atomic_sub_x2<2, 2>,
        0x64 => flat_atomic_smin_x2<2, 2>,
        0x65 => flat_atomic_umin_x2<2, 2>,
        0x66 => flat_atomic_smax_x2<2, 2>,
        0x67 => flat_atomic_umax_x2<2, 2>,
        0x68 => flat_atomic_and_x2<2, 2>,
        0x69 => flat_atomic_or_x2<2, 2>,
        0x6a => flat_atomic_xor_x2<2, 2>,
        0x6b => flat_atomic_inc_x2<2, 2>,
        0x6c => flat_atomic_dec_x2<2, 2>,
    }

    #[on(gfx9)]
    GlobalLoad {
        0x10 => global_load_ubyte,
        0x11 => global_load_sbyte,
        0x12 => global_load_ushort,
        0x13 => global_load_sshort,
        0x14 => global_load_dword,
    }

    Global {
        #[on(gfx9)] 0x15 => global_load_dwordx2<Load, 2>,
        #[on(gfx9)] 0x16 => global_load_dwordx3<Load, 3>,
        #[on(gfx9)] 0x17 => global_load_dwordx4<Load, 4>,
        #[on(gfx9)] 0x18 => global_store_byte<Store, none, 1>,
        #[on(gfx9)] 0x19 => global_store_byte_d16_hi<Store, none, 1>,
        #[on(gfx9)] 0x1a => global_store_short<Store, none, 1>,
        #[on(gfx9)] 0x1b => global_store_short_d16_hi<Store, none, 1>,
        #[on(gfx9)] 0x1c => global_store_dword<Store, none, 1>,
        #[on(gfx9)] 0x1d => global_store_dwordx2<Store, none, 2>,
        #[on(gfx9)] 0x1e => global_store_dwordx3<Store, none, 3>,
        #[on(gfx9)] 0x1f => global_store_dwordx4<Store, none, 4>,
        #[on(gfx9)] 0x20 => global_load_ubyte_d16<LoadPart, 1>,
        #[on(gfx9)] 0x21 => global_load_ubyte_d16_hi<LoadPart, 1>,
        #[on(gfx9)] 0x22 => global_load_sbyte_d16<LoadPart, 1>,
        #[on(gfx9)] 0x23 => global_load_sbyte_d16_hi<LoadPart, 1>,
        #[on(gfx9)] 0x24 => global_load_short_d16<LoadPart, 1>,
        #[on(gfx9)] 0x25 => global_load_short_d16_hi<LoadPart, 1>,
        #[on(cdna)] 0x26 => global_load_lds_ubyte<Load, none> { reads M0; },
        #[on(cdna)] 0x27 => global_load_lds_sbyte<Load, none> { reads M0; },
        #[on(cdna)] 0x28 => global_load_lds_ushort<Load, none> { reads M0; },
        #[on(cdna)] 0x29 => global_load_lds_sshort<Load, none> { reads M0; },
        #[on(cdna)] 0x2a => global_load_lds_dword<Load, none> { reads M0; },
    }

    GlobalAtomic {
        #[on(gfx9)] 0x40 => global_atomic_swap<1, 1>,
        #[on(gfx9)] 0x41 => global_atomic_cmpswap<1, 2>,
        #[on(gfx9)] 0x42 => global_atomic_add<1, 1>,
        #[on(gfx9)] 0x43 => global_atomic_sub<1, 1>,
        #[on(gfx9)] 0x44 => global_atomic_smin<1, 1>,
        #[on(gfx9)] 0x45 => global_atomic_umin<1, 1>,
        #[on(gfx9)] 0x46 => global_atomic_smax<1, 1>,
        #[on(gfx9)] 0x47 => global_atomic_umax<1, 1>,
        #[on(gfx9)] 0x48 => global_atomic_and<1, 1>,
        #[on(gfx9)] 0x49 => global_atomic_or<1, 1>,
        #[on(gfx9)] 0x4a => global_atomic_xor<1, 1>,
        #[on(gfx9)] 0x4b => global_atomic_inc<1, 1>,
        #[on(gfx9)] 0x4c => global_atomic_dec<1, 1>,
        #[on(cdna)] 0x4d => global_atomic_add_f32<1, 1>,
        #[on(cdna)] 0x4e => global_atomic_pk_add_f16<1, 1>,
        #[on(cdna)] 0x4f => global_atomic_add_f64<2, 2>,
        #[on(cdna)] 0x50 => global_atomic_min_f64<2, 2>,
        #[on(cdna)] 0x51 => global_atomic_max_f64<2, 2>,
        #[on(cdna)] 0x52 => global_atomic_pk_add_bf16<1, 1>,
        #[on(gfx9)] 0x60 => global_atomic_swap_x2<2, 2>,
        #[on(gfx9)] 0x61 => global_atomic_cmpswap_x2<2, 4>,
        #[on(gfx9)] 0x62 => global_atomic_add_x2<2, 2>,
        #[on(gfx9)] 0x63 => global_atomic_sub_x2<2, 2>,
        #[on(gfx9)] 0x64 => global_atomic_smin_x2<2, 2>,
        #[on(gfx9)] 0x65 => global_atomic_umin_x2<2, 2>,
        #[on(gfx9)] 0x66 => global_atomic_smax_x2<2, 2>,
        #[on(gfx9)] 0x67 => global_atomic_umax_x2<2, 2>,
        #[on(gfx9)] 0x68 => global_atomic_and_x2<2, 2>,
        #[on(gfx9)] 0x69 => global_atomic_or_x2<2, 2>,
        #[on(gfx9)] 0x6a => global_atomic_xor_x2<2, 2>,
        #[on(gfx9)] 0x6b => global_atomic_inc_x2<2, 2>,
        #[on(gfx9)] 0x6c => global_atomic_dec_x2<2, 2>,
    }

    #[on(gfx9)]
    ScratchLoad {
        0x10 => scratch_load_ubyte,
        0x11 => scratch_load_sbyte,
        0x12 => scratch_load_ushort,
        0x13 => scratch_load_sshort,
        0x14 => scratch_load_dword,
    }

    Scratch {
        #[on(gfx9)] 0x15 => scratch_load_dwordx2<Load, 2>,
        #[on(gfx9)] 0x16 => scratch_load_dwordx3<Load, 3>,
        #[on(gfx9)] 0x17 => scratch_load_dwordx4<Load, 4>,
        #[on(gfx9)] 0x18 => scratch_store_byte<Store, none, 1>,
        #[on(gfx9)] 0x19 => scratch_store_byte_d16_hi<Store, none, 1>,
        #[on(gfx9)] 0x1a => scratch_store_short<Store, none, 1>,
        #[on(gfx9)] 0x1b => scratch_store_short_d16_hi<Store, none, 1>,
        #[on(gfx9)] 0x1c => scratch_store_dword<Store, none, 1>,
        #[on(gfx9)] 0x1d => scratch_store_dwordx2<Store, none, 2>,
        #[on(gfx9)] 0x1e => scratch_store_dwordx3<Store, none, 3>,
        #[on(gfx9)] 0x1f => scratch_store_dwordx4<Store, none, 4>,
        #[on(gfx9)] 0x20 => scratch_load_ubyte_d16<LoadPart, 1>,
        #[on(gfx9)] 0x21 => scratch_load_ubyte_d16_hi<LoadPart, 1>,
        #[on(gfx9)] 0x22 => scratch_load_sbyte_d16<LoadPart, 1>,
        #[on(gfx9)] 0x23 => scratch_load_sbyte_d16_hi<LoadPart, 1>,
        #[on(gfx9)] 0x24 => scratch_load_short_d16<LoadPart, 1>,
        #[on(gfx9)] 0x25 => scratch_load_short_d16_hi<LoadPart, 1>,
        #[on(cdna)] 0x26 => scratch_load_lds_ubyte<Load, none> { reads M0; },
        #[on(cdna)] 0x27 => scratch_load_lds_sbyte<Load, none> { reads M0; },
        #[on(cdna)] 0x28 => scratch_load_lds_ushort<Load, none> { reads M0; },
        #[on(cdna)] 0x29 => scratch_load_lds_sshort<Load, none> { reads M0; },
        #[on(cdna)] 0x2a => scratch_load_lds_dword<Load, none> { reads M0; },
    }
} }
