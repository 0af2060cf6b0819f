//! Flat, global and scratch memory.

isa_core::part! { flat {
    // `Lds` sets the bit that sends the result to the data share.
    format FlatWord<Segment, Access, Result, Values, Lds: bool = false> {
        use VectorAccess<Access, Flat = (Segment == FlatSegment)>;
        if (Segment == ScratchSegment) { is scratch; }
        if (!Result) { is stores; }
        use Policy<Access, Glc = 16, Slc = 17, Sc1 = 25>;
        use ReadsExec;
        use OneFile<55>;
        #[not(cdna3)] 13 => Lds,
        14..16 => Segment,
        18..25 => opcode,
        26..32 => 0b110111,
        40..48 ++ 55..(55 + AccBits) => vdata: read Data<Values.count>,
        56..64 ++ 55..(55 + AccBits) => vdst: write Data<Result.count>,
        if (Access == LoadPart) { keeps vdst; }
        .. => ignored,
        if (Lds) { reads M0; builder "_lds"; text lds = " lds"; } else { text lds = ""; }
        syntax "{mnemonic}" operands("{vdst}" "{vaddr}" "{vdata}" "{saddr}")
            any([" " ("offset" | input "inst_offset") ":{offset}"] policy lds);
    }

    /// An access through an address in any segment.
    format Flat<Access, Result, Values = none>: 64 {
        use FlatWord<FlatSegment, Access, Result, Values>;
        0..12 => offset: on(gfx8: u12 only(0), _: u12) = 0,
        32..40 => vaddr: read Vector<2>,
        absent saddr;
        #[not(cdna3)] reads FLAT_SCRATCH;
    }

    /// An access to global memory, at a 64-bit address or at an offset from a scalar one.
    format Global<Access, Result, Values = none, Lds: bool = false>: 64 {
        use FlatWord<GlobalSegment, Access, Result, Values, Lds>;
        0..13 => offset: i13 = 0,
        32..40 => vaddr: read Vector<_> given(1 + (saddr == NoBase) as i64),
        // LLVM takes `exec` only for a load into the data share.
        48..55 => saddr: read Base<if(Result || Values: NotExec<2>, _: Sdst<2>)>,
    }

    /// An access to the lane's private memory.
    format Scratch<Access, Result, Values = none, Lds: bool = false>: 64 {
        use FlatWord<ScratchSegment, Access, Result, Values, Lds>;
        0..13 => offset: i13 = 0,
        #[not(cdna3)] 32..40 => vaddr: read VectorOrOff given(saddr == NoBase),
        #[on(cdna3)] 32..40 ++ 13 => vaddr: read Optional,
        48..55 => saddr: read Base<Sdst<1>>,
        #[not(cdna3)] reads FLAT_SCRATCH;
    }

    family GlobalLoad { Global<Load, B32>, #[not(cdna3)] Global<Load, none, Lds = true> }
    family ScratchLoad { Scratch<Load, B32>, #[not(cdna3)] Scratch<Load, none, Lds = true> }

    Flat {
        0x10 => flat_load_ubyte<Load, B32>,
        0x11 => flat_load_sbyte<Load, B32>,
        0x12 => flat_load_ushort<Load, B32>,
        0x13 => flat_load_sshort<Load, B32>,
        0x14 => flat_load_dword<Load, B32>,
        0x15 => flat_load_dwordx2<Load, B64>,
        0x16 => flat_load_dwordx3<Load, B96>,
        0x17 => flat_load_dwordx4<Load, B128>,
        0x18 => flat_store_byte<Store, none, B32>,
        0x1a => flat_store_short<Store, none, B32>,
        0x1c => flat_store_dword<Store, none, B32>,
        0x1d => flat_store_dwordx2<Store, none, B64>,
        0x1e => flat_store_dwordx3<Store, none, B96>,
        0x1f => flat_store_dwordx4<Store, none, B128>,
        #[on(gfx9)] {
            0x19 => flat_store_byte_d16_hi<Store, none, B32>,
            0x1b => flat_store_short_d16_hi<Store, none, B32>,
            0x20 => flat_load_ubyte_d16<LoadPart, B32>,
            0x21 => flat_load_ubyte_d16_hi<LoadPart, B32>,
            0x22 => flat_load_sbyte_d16<LoadPart, B32>,
            0x23 => flat_load_sbyte_d16_hi<LoadPart, B32>,
            0x24 => flat_load_short_d16<LoadPart, B32>,
            0x25 => flat_load_short_d16_hi<LoadPart, B32>,
        }
    }

    FlatAtomic {
        0x40 => flat_atomic_swap<B32>,
        0x41 => flat_atomic_cmpswap<B32, B64>,
        0x42 => flat_atomic_add<B32>,
        0x43 => flat_atomic_sub<B32>,
        0x44 => flat_atomic_smin<B32>,
        0x45 => flat_atomic_umin<B32>,
        0x46 => flat_atomic_smax<B32>,
        0x47 => flat_atomic_umax<B32>,
        0x48 => flat_atomic_and<B32>,
        0x49 => flat_atomic_or<B32>,
        0x4a => flat_atomic_xor<B32>,
        0x4b => flat_atomic_inc<B32>,
        0x4c => flat_atomic_dec<B32>,
        0x60 => flat_atomic_swap_x2<B64>,
        0x61 => flat_atomic_cmpswap_x2<B64, B128>,
        0x62 => flat_atomic_add_x2<B64>,
        0x63 => flat_atomic_sub_x2<B64>,
        0x64 => flat_atomic_smin_x2<B64>,
        0x65 => flat_atomic_umin_x2<B64>,
        0x66 => flat_atomic_smax_x2<B64>,
        0x67 => flat_atomic_umax_x2<B64>,
        0x68 => flat_atomic_and_x2<B64>,
        0x69 => flat_atomic_or_x2<B64>,
        0x6a => flat_atomic_xor_x2<B64>,
        0x6b => flat_atomic_inc_x2<B64>,
        0x6c => flat_atomic_dec_x2<B64>,
        #[on(cdna2)] {
            0x4f => flat_atomic_add_f64<B64> { use OnFloats; },
            0x50 => flat_atomic_min_f64<B64> { use OnFloats; },
            0x51 => flat_atomic_max_f64<B64> { use OnFloats; },
        }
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
        #[on(gfx9)] {
            0x15 => global_load_dwordx2<Load, B64>,
            0x16 => global_load_dwordx3<Load, B96>,
            0x17 => global_load_dwordx4<Load, B128>,
            0x18 => global_store_byte<Store, none, B32>,
            0x19 => global_store_byte_d16_hi<Store, none, B32>,
            0x1a => global_store_short<Store, none, B32>,
            0x1b => global_store_short_d16_hi<Store, none, B32>,
            0x1c => global_store_dword<Store, none, B32>,
            0x1d => global_store_dwordx2<Store, none, B64>,
            0x1e => global_store_dwordx3<Store, none, B96>,
            0x1f => global_store_dwordx4<Store, none, B128>,
            0x20 => global_load_ubyte_d16<LoadPart, B32>,
            0x21 => global_load_ubyte_d16_hi<LoadPart, B32>,
            0x22 => global_load_sbyte_d16<LoadPart, B32>,
            0x23 => global_load_sbyte_d16_hi<LoadPart, B32>,
            0x24 => global_load_short_d16<LoadPart, B32>,
            0x25 => global_load_short_d16_hi<LoadPart, B32>,
        }
        #[on(cdna3)] {
            0x26 => global_load_lds_ubyte<Load, none> { reads M0; },
            0x27 => global_load_lds_sbyte<Load, none> { reads M0; },
            0x28 => global_load_lds_ushort<Load, none> { reads M0; },
            0x29 => global_load_lds_sshort<Load, none> { reads M0; },
            0x2a => global_load_lds_dword<Load, none> { reads M0; },
        }
        #[on(Gfx950)] {
            0x7d => global_load_lds_dwordx4<Load, none> { reads M0; },
            0x7e => global_load_lds_dwordx3<Load, none> { reads M0; },
        }
    }

    GlobalAtomic {
        #[on(gfx9)] {
            0x40 => global_atomic_swap<B32>,
            0x41 => global_atomic_cmpswap<B32, B64>,
            0x42 => global_atomic_add<B32>,
            0x43 => global_atomic_sub<B32>,
            0x44 => global_atomic_smin<B32>,
            0x45 => global_atomic_umin<B32>,
            0x46 => global_atomic_smax<B32>,
            0x47 => global_atomic_umax<B32>,
            0x48 => global_atomic_and<B32>,
            0x49 => global_atomic_or<B32>,
            0x4a => global_atomic_xor<B32>,
            0x4b => global_atomic_inc<B32>,
            0x4c => global_atomic_dec<B32>,
            0x60 => global_atomic_swap_x2<B64>,
            0x61 => global_atomic_cmpswap_x2<B64, B128>,
            0x62 => global_atomic_add_x2<B64>,
            0x63 => global_atomic_sub_x2<B64>,
            0x64 => global_atomic_smin_x2<B64>,
            0x65 => global_atomic_umin_x2<B64>,
            0x66 => global_atomic_smax_x2<B64>,
            0x67 => global_atomic_umax_x2<B64>,
            0x68 => global_atomic_and_x2<B64>,
            0x69 => global_atomic_or_x2<B64>,
            0x6a => global_atomic_xor_x2<B64>,
            0x6b => global_atomic_inc_x2<B64>,
            0x6c => global_atomic_dec_x2<B64>,
        }
        #[on(cdna2)] {
            0x4f => global_atomic_add_f64<B64> { use OnFloats; },
            0x50 => global_atomic_min_f64<B64> { use OnFloats; },
            0x51 => global_atomic_max_f64<B64> { use OnFloats; },
        }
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
        #[on(gfx9)] {
            0x15 => scratch_load_dwordx2<Load, B64>,
            0x16 => scratch_load_dwordx3<Load, B96>,
            0x17 => scratch_load_dwordx4<Load, B128>,
            0x18 => scratch_store_byte<Store, none, B32>,
            0x19 => scratch_store_byte_d16_hi<Store, none, B32>,
            0x1a => scratch_store_short<Store, none, B32>,
            0x1b => scratch_store_short_d16_hi<Store, none, B32>,
            0x1c => scratch_store_dword<Store, none, B32>,
            0x1d => scratch_store_dwordx2<Store, none, B64>,
            0x1e => scratch_store_dwordx3<Store, none, B96>,
            0x1f => scratch_store_dwordx4<Store, none, B128>,
            0x20 => scratch_load_ubyte_d16<LoadPart, B32>,
            0x21 => scratch_load_ubyte_d16_hi<LoadPart, B32>,
            0x22 => scratch_load_sbyte_d16<LoadPart, B32>,
            0x23 => scratch_load_sbyte_d16_hi<LoadPart, B32>,
            0x24 => scratch_load_short_d16<LoadPart, B32>,
            0x25 => scratch_load_short_d16_hi<LoadPart, B32>,
        }
        #[on(cdna3)] {
            0x26 => scratch_load_lds_ubyte<Load, none> { reads M0; },
            0x27 => scratch_load_lds_sbyte<Load, none> { reads M0; },
            0x28 => scratch_load_lds_ushort<Load, none> { reads M0; },
            0x29 => scratch_load_lds_sshort<Load, none> { reads M0; },
            0x2a => scratch_load_lds_dword<Load, none> { reads M0; },
        }
    }
} }
