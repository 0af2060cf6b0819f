//! Buffers, untyped and typed.

isa_core::part! { buffer {
    // What so many channels of 16 bits take. gfx8 does not pack them.
    let D16<Channels> = Words<on(gfx8: Channels, _: (Channels + 1) / 2)>;

    format BufferWord {
        use ReadsExec;
        0..12 => offset: u12 = 0,
        0b00 ++ 48..53 => rsrc: read Sdst<4>,
        56..64 ++ 0b00 => soffset: read Source<ScalarOnly<B32>>,
        .. => ignored,
    }

    format BufferAccess<Access, Values, Tfe: bool = false> {
        use BufferWord;
        /// The address has a byte offset.
        12 => offen: bool,
        /// The address has an index, before any offset.
        13 => idxen: bool,
        32..40 => vaddr: read VectorOrOff given(offen + idxen),
        if (!Values) { absent vdata; }
        else if (!Access.Reads) { 40..48 ++ 55..(55 + AccBits) => vdata: write Data<_> given(Values.count + tfe) }
        else if (Access.Writes) { 40..48 ++ 55..(55 + AccBits) => vdata: update Data<_> given(Values.count + tfe) }
        else { 40..48 ++ 55..(55 + AccBits) => vdata: read Data<Values.count> }
        // With `tfe`, the access writes its data or its failure, and leaves the rest.
        if (Access == LoadPart) { keeps vdata; } else if (Tfe) { keeps vdata if (tfe == 1); }
        if (Tfe) {
            /// Writes one more register, which says whether the access failed.
            55 => tfe: bool,
        }
        text address = any(idxen(" idxen") offen(" offen") [" offset:{offset}"]);
    }

    format MubufWord<Access, Lds: bool> {
        use VectorAccess<Access>;
        use Policy<Access, Glc = 14, Slc = 17, Sc1 = 15>;
        16 => Lds,
        18..25 => opcode,
        26..32 => 0b111000,
    }

    /// An access to a buffer.
    format Buffer<Access, Values>: 64 {
        use MubufWord<Access, Lds = false>;
        use BufferAccess<Access, Values, Tfe = on(gcn: (Access.Writes && !Access.Atomic), _: false)>;
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}, {soffset}" any(address policy tfe(" tfe") (input " nolds" | ""));
    }

    /// A load from a buffer into the data share.
    format BufferToLds: 64 {
        use MubufWord<Load, Lds = true>;
        use BufferAccess<Load, none>;
        reads M0;
        is stores;
        builder "_lds";
        syntax "{mnemonic} {vaddr}, {rsrc}, {soffset}" any(address policy " lds");
    }

    /// A store from the data share into a buffer.
    format BufferFromLds: 64 {
        use MubufWord<Store, Lds = true>;
        use BufferWord;
        reads M0;
        syntax "{mnemonic} {rsrc}, {soffset}" any([" offset:{offset}"] " lds" policy);
        is loads;
    }

    /// A cache operation.
    format BufferControl<Scoped: bool = false>: 64 {
        is unit = Unit::VectorMemory;
        is class = Class::CacheControl;
        use ReadsExec;
        if (Scoped) { 14 => sc0: bool, 15 => sc1: bool }
        18..25 => opcode,
        26..32 => 0b111000,
        .. => ignored,
        syntax "{mnemonic}" any(sc0(" sc0") sc1(" sc1"));
        is has_side_effect;
    }

    /// The widths of an element's channels.
    modifier DataFormat: 4 {
        Invalid "BUF_DATA_FORMAT_INVALID", #[default] Bits8 "BUF_DATA_FORMAT_8", Bits16 "BUF_DATA_FORMAT_16",
        Bits8x8 "BUF_DATA_FORMAT_8_8", Bits32 "BUF_DATA_FORMAT_32", Bits16x16 "BUF_DATA_FORMAT_16_16",
        Bits10x11x11 "BUF_DATA_FORMAT_10_11_11", Bits11x11x10 "BUF_DATA_FORMAT_11_11_10",
        Bits10x10x10x2 "BUF_DATA_FORMAT_10_10_10_2", Bits2x10x10x10 "BUF_DATA_FORMAT_2_10_10_10",
        Bits8x8x8x8 "BUF_DATA_FORMAT_8_8_8_8", Bits32x32 "BUF_DATA_FORMAT_32_32",
        Bits16x16x16x16 "BUF_DATA_FORMAT_16_16_16_16", Bits32x32x32 "BUF_DATA_FORMAT_32_32_32",
        Bits32x32x32x32 "BUF_DATA_FORMAT_32_32_32_32", Reserved15 "BUF_DATA_FORMAT_RESERVED_15",
    }

    /// What the bits of an element's channels mean.
    modifier NumberFormat: 3 {
        #[default] Unorm "BUF_NUM_FORMAT_UNORM", Snorm "BUF_NUM_FORMAT_SNORM", Uscaled "BUF_NUM_FORMAT_USCALED",
        Sscaled "BUF_NUM_FORMAT_SSCALED", Uint "BUF_NUM_FORMAT_UINT", Sint "BUF_NUM_FORMAT_SINT",
        Reserved6 "BUF_NUM_FORMAT_RESERVED_6", Float "BUF_NUM_FORMAT_FLOAT",
    }

    /// An access to a buffer, in a format that the instruction gives.
    format Tbuffer<Access, Values>: 64 {
        use VectorAccess<Access>;
        use Policy<Access, Glc = 14, Slc = 54, Sc1 = 53>;
        use BufferAccess<Access, Values>;
        15..19 => opcode,
        /// The widths of an element's channels.
        19..23 => dfmt: DataFormat,
        /// What their bits mean.
        23..26 => nfmt: NumberFormat,
        19..23 => dfmt_code: u4 view,
        23..26 => nfmt_code: u3 view,
        19..26 => format_code: u7 view,
        26..32 => 0b111010,
        text format = (
            input " format:{format_code}"
            | input " format:[" ("{dfmt}" (",{nfmt}" | "") | "{nfmt}" (",{dfmt}" | "")) "]"
            | output [" format:[" ["{dfmt}"] [(if (dfmt != DataFormat::Bits8) => "," | "") "{nfmt}"] "]"]
            | ""
        );
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}, "
            (
                input "dfmt:{dfmt_code}, " ("nfmt:{nfmt_code}, " | "") "{soffset}"
                | input "nfmt:{nfmt_code}, " ("dfmt:{dfmt_code}, " | "") "{soffset}"
                | "{soffset}" format
            ) any(address policy);
    }

    BufferLoad {
        0x10 => buffer_load_ubyte,
        0x11 => buffer_load_sbyte,
        0x12 => buffer_load_ushort,
        0x13 => buffer_load_sshort,
        0x14 => buffer_load_dword,
    }

    family WideBufferLoad<Values> { Buffer<Load, Values>, #[on(Gfx950)] BufferToLds }

    WideBufferLoad {
        0x16 => buffer_load_dwordx3<B96>,
        0x17 => buffer_load_dwordx4<B128>,
    }

    Buffer {
        0x08 => buffer_load_format_d16_x<Load, B32> { #[on(gfx9)] keeps vdata; },
        0x09 => buffer_load_format_d16_xy<Load, D16<2>>,
        0x0a => buffer_load_format_d16_xyz<Load, D16<3>> { #[on(gfx9)] keeps vdata; },
        0x0b => buffer_load_format_d16_xyzw<Load, D16<4>>,
        0x0c => buffer_store_format_d16_x<Store, B32>,
        0x0d => buffer_store_format_d16_xy<Store, D16<2>>,
        0x0e => buffer_store_format_d16_xyz<Store, D16<3>>,
        0x0f => buffer_store_format_d16_xyzw<Store, D16<4>>,
        0x15 => buffer_load_dwordx2<Load, B64>,
        0x18 => buffer_store_byte<Store, B32>,
        0x1a => buffer_store_short<Store, B32>,
        0x1c => buffer_store_dword<Store, B32>,
        0x1d => buffer_store_dwordx2<Store, B64>,
        0x1e => buffer_store_dwordx3<Store, B96>,
        0x1f => buffer_store_dwordx4<Store, B128>,
        #[on(gfx9)] {
            0x19 => buffer_store_byte_d16_hi<Store, B32>,
            0x1b => buffer_store_short_d16_hi<Store, B32>,
            0x20 => buffer_load_ubyte_d16<LoadPart, B32>,
            0x21 => buffer_load_ubyte_d16_hi<LoadPart, B32>,
            0x22 => buffer_load_sbyte_d16<LoadPart, B32>,
            0x23 => buffer_load_sbyte_d16_hi<LoadPart, B32>,
            0x24 => buffer_load_short_d16<LoadPart, B32>,
            0x25 => buffer_load_short_d16_hi<LoadPart, B32>,
            0x26 => buffer_load_format_d16_hi_x<LoadPart, B32>,
            0x27 => buffer_store_format_d16_hi_x<Store, B32>,
        }
    }

    #[not(cdna3)]
    BufferFromLds {
        0x3d => buffer_store_lds_dword,
    }

    BufferControl {
        #[not(cdna3)] {
            0x3e => buffer_wbinvl1,
            0x3f => buffer_wbinvl1_vol,
        }
        #[on(cdna2)] 0x28 => buffer_wbl2<Scoped = on(cdna3: true, _: false)>,
        #[on(Gfx90a)] 0x29 => buffer_invl2,
        #[on(cdna3)] 0x29 => buffer_inv<Scoped = true>,
    }

    BufferAtomic {
        0x40 => buffer_atomic_swap<B32>,
        0x41 => buffer_atomic_cmpswap<B64> { keeps vdata; },
        0x42 => buffer_atomic_add<B32>,
        0x43 => buffer_atomic_sub<B32>,
        0x44 => buffer_atomic_smin<B32>,
        0x45 => buffer_atomic_umin<B32>,
        0x46 => buffer_atomic_smax<B32>,
        0x47 => buffer_atomic_umax<B32>,
        0x48 => buffer_atomic_and<B32>,
        0x49 => buffer_atomic_or<B32>,
        0x4a => buffer_atomic_xor<B32>,
        0x4b => buffer_atomic_inc<B32>,
        0x4c => buffer_atomic_dec<B32>,
        0x60 => buffer_atomic_swap_x2<B64>,
        0x61 => buffer_atomic_cmpswap_x2<B128> { keeps vdata; },
        0x62 => buffer_atomic_add_x2<B64>,
        0x63 => buffer_atomic_sub_x2<B64>,
        0x64 => buffer_atomic_smin_x2<B64>,
        0x65 => buffer_atomic_umin_x2<B64>,
        0x66 => buffer_atomic_smax_x2<B64>,
        0x67 => buffer_atomic_umax_x2<B64>,
        0x68 => buffer_atomic_and_x2<B64>,
        0x69 => buffer_atomic_or_x2<B64>,
        0x6a => buffer_atomic_xor_x2<B64>,
        0x6b => buffer_atomic_inc_x2<B64>,
        0x6c => buffer_atomic_dec_x2<B64>,
        #[on(Gfx950)] 0x52 => buffer_atomic_pk_add_bf16<B32>,
        #[on(cdna2)] {
            0x4f => buffer_atomic_add_f64<B64> { use OnFloats; },
            0x50 => buffer_atomic_min_f64<B64> { use OnFloats; },
            0x51 => buffer_atomic_max_f64<B64> { use OnFloats; },
        }
    }

    Tbuffer {
        0x08 => tbuffer_load_format_d16_x<Load, B32> { #[on(gfx9)] keeps vdata; },
        0x09 => tbuffer_load_format_d16_xy<Load, D16<2>>,
        0x0a => tbuffer_load_format_d16_xyz<Load, D16<3>> { #[on(gfx9)] keeps vdata; },
        0x0b => tbuffer_load_format_d16_xyzw<Load, D16<4>>,
        0x0c => tbuffer_store_format_d16_x<Store, B32>,
        0x0d => tbuffer_store_format_d16_xy<Store, D16<2>>,
        0x0e => tbuffer_store_format_d16_xyz<Store, D16<3>>,
        0x0f => tbuffer_store_format_d16_xyzw<Store, D16<4>>,
    }
} }
