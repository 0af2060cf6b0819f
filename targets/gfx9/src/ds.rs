//! The local and global data shares.

isa_core::part! { ds {
    format DsWord<Offsets: Offsets> {
        use DsOffsets<Offsets>;
        use OneFile<25>;
        17..25 => opcode,
        .. => ignored,
    }

    format AlwaysGlobal { 16 => 1, is queue = Queue::Gds; is class = Class::GlobalSync; is has_side_effect; }

    /// An access to a data share.
    format Ds<Access, D, A, B, Address: bool, Offsets: Offsets, Writes: Write, ReadsM0: bool, Gds: Gds>: 64 {
        if (ReadsM0) { reads M0; }
        use DsWord<Offsets>;
        if (Access) { use Touches<Access>; }
        // Only `ds_nop` has no offsets.
        if (Offsets != Offsets::None) { is queue = Queue::Lds; }
        if (Gds == Gds::Always) { use AlwaysGlobal; text gds = " gds"; }
        else if (Gds == Gds::Optional && on(gcn: true, _: false)) {
            /// Uses the global data share, whose bounds are in `m0`.
            16 => gds: bool,
            if (!ReadsM0) { reads M0 if (gds == 1); }
            is queue = Queue::Gds if (gds == 1);
            text gds = gds(" gds");
        } else { 16 => 0, text gds = (input " nogds" | ""); }
        if (Address) { 32..40 => addr: read Vgpr }
        40..48 ++ 25..(25 + AccBits) => data0: read Data<A.count>,
        48..56 ++ 25..(25 + AccBits) => data1: read Data<B.count>,
        56..64 ++ 25..(25 + AccBits) => vdst: write Data<D.count>,
        use KeepsPart<Writes>;
        syntax "{mnemonic}" operands("{vdst}" "{addr}" "{data0}" "{data1}") any(offsets gds);
    }

    /// An operation of the global wave sync, with a value.
    format DsSync: 64 {
        use DsWord<Offsets::One>;
        use AlwaysGlobal;
        32..40 ++ 25..(25 + AccBits) => data0: read Data<1>,
        #[on(cdna2)] rule (data0 & 1 == 0) "the register's number must be even";
        syntax "{mnemonic} {data0}" any(offsets " gds");
        use Touches<Atomic>;
    }

    /// Three registers from any number on, so that two such results fill the six of a matrix.
    #[on(Gfx950)]
    layout UnalignedTriple: 9 { case { 0..8 => value: Vgpr<3>, 8 => 0 } case { 0..8 => value: Agpr<3>, 8 => 1 } }

    DataShare {
        0x0d => ds_write_b32<none, B32, Access = Store>,
        0x0e => ds_write2_b32<none, B32, B32, Offsets = Offsets::Two, Access = Store>,
        0x0f => ds_write2st64_b32<none, B32, B32, Offsets = Offsets::Two, Access = Store>,
        0x10 => ds_cmpst_b32<none, B32, B32>,
        0x11 => ds_cmpst_f32<none, B32, B32>,
        0x12 => ds_min_f32<none, B32>,
        0x13 => ds_max_f32<none, B32>,
        0x1e => ds_write_b8<none, B32, Access = Store>,
        0x1f => ds_write_b16<none, B32, Access = Store>,
        0x2d => ds_wrxchg_rtn_b32<B32, B32>,
        0x2e => ds_wrxchg2_rtn_b32<B64, B32, B32, Offsets = Offsets::Two>,
        0x2f => ds_wrxchg2st64_rtn_b32<B64, B32, B32, Offsets = Offsets::Two>,
        0x30 => ds_cmpst_rtn_b32<B32, B32, B32>,
        0x31 => ds_cmpst_rtn_f32<B32, B32, B32>,
        0x32 => ds_min_rtn_f32<B32, B32>,
        0x33 => ds_max_rtn_f32<B32, B32>,
        0x34 => ds_wrap_rtn_b32<B32, B32, B32>,
        0x36 => ds_read_b32<B32>,
        0x37 => ds_read2_b32<B64, Offsets = Offsets::Two>,
        0x38 => ds_read2st64_b32<B64, Offsets = Offsets::Two>,
        0x39 => ds_read_i8<B32>,
        0x3a => ds_read_u8<B32>,
        0x3b => ds_read_i16<B32>,
        0x3c => ds_read_u16<B32>,
        0x4d => ds_write_b64<none, B64, Access = Store>,
        0x4e => ds_write2_b64<none, B64, B64, Offsets = Offsets::Two, Access = Store>,
        0x4f => ds_write2st64_b64<none, B64, B64, Offsets = Offsets::Two, Access = Store>,
        0x50 => ds_cmpst_b64<none, B64, B64>,
        0x51 => ds_cmpst_f64<none, B64, B64>,
        0x52 => ds_min_f64<none, B64>,
        0x53 => ds_max_f64<none, B64>,
        0x6d => ds_wrxchg_rtn_b64<B64, B64>,
        0x6e => ds_wrxchg2_rtn_b64<B128, B64, B64, Offsets = Offsets::Two>,
        0x6f => ds_wrxchg2st64_rtn_b64<B128, B64, B64, Offsets = Offsets::Two>,
        0x70 => ds_cmpst_rtn_b64<B64, B64, B64>,
        0x71 => ds_cmpst_rtn_f64<B64, B64, B64>,
        0x72 => ds_min_rtn_f64<B64, B64>,
        0x73 => ds_max_rtn_f64<B64, B64>,
        0x76 => ds_read_b64<B64>,
        0x77 => ds_read2_b64<B128, Offsets = Offsets::Two>,
        0x78 => ds_read2st64_b64<B128, Offsets = Offsets::Two>,
        0xde => ds_write_b96<none, B96, Access = Store>,
        0xdf => ds_write_b128<none, B128, Access = Store>,
        0xfe => ds_read_b96<B96>,
        0xff => ds_read_b128<B128>,
        0x98 => ds_gws_sema_release_all<Address = false, Gds = Gds::Always> { reads M0; },
        0x9a => ds_gws_sema_v<Address = false, Gds = Gds::Always> { reads M0; },
        0x9c => ds_gws_sema_p<Address = false, Gds = Gds::Always> { reads M0; },
        #[on(gfx9)] {
            0x54 => ds_write_b8_d16_hi<none, B32, Access = Store>,
            0x55 => ds_write_b16_d16_hi<none, B32, Access = Store>,
            0x56 => ds_read_u8_d16<B32, Writes = Write::Part>,
            0x57 => ds_read_u8_d16_hi<B32, Writes = Write::Part>,
            0x58 => ds_read_i8_d16<B32, Writes = Write::Part>,
            0x59 => ds_read_i8_d16_hi<B32, Writes = Write::Part>,
            0x5a => ds_read_u16_d16<B32, Writes = Write::Part>,
            0x5b => ds_read_u16_d16_hi<B32, Writes = Write::Part>,
            0x1d => ds_write_addtid_b32<none, B32, Address = false, ReadsM0 = true, Access = Store> {
                is addresses_by_m0;
            },
            0xb6 => ds_read_addtid_b32<B32, Address = false, ReadsM0 = true> { is addresses_by_m0; },
        }
        #[on(gcn)] {
            0x80 => ds_add_src2_u32,
            0x81 => ds_sub_src2_u32,
            0x82 => ds_rsub_src2_u32,
            0x83 => ds_inc_src2_u32,
            0x84 => ds_dec_src2_u32,
            0x85 => ds_min_src2_i32,
            0x86 => ds_max_src2_i32,
            0x87 => ds_min_src2_u32,
            0x88 => ds_max_src2_u32,
            0x89 => ds_and_src2_b32,
            0x8a => ds_or_src2_b32,
            0x8b => ds_xor_src2_b32,
            0x8d => ds_write_src2_b32,
            0x92 => ds_min_src2_f32,
            0x93 => ds_max_src2_f32,
            0x95 => ds_add_src2_f32,
            0xc0 => ds_add_src2_u64,
            0xc1 => ds_sub_src2_u64,
            0xc2 => ds_rsub_src2_u64,
            0xc3 => ds_inc_src2_u64,
            0xc4 => ds_dec_src2_u64,
            0xc5 => ds_min_src2_i64,
            0xc6 => ds_max_src2_i64,
            0xc7 => ds_min_src2_u64,
            0xc8 => ds_max_src2_u64,
            0xc9 => ds_and_src2_b64,
            0xca => ds_or_src2_b64,
            0xcb => ds_xor_src2_b64,
            0xcd => ds_write_src2_b64,
            0xd2 => ds_min_src2_f64,
            0xd3 => ds_max_src2_f64,
            0xbf => ds_ordered_count<B32, Gds = Gds::Always, Access = Atomic> { reads M0; },
        }
        #[on(cdna2)] {
            0x5c => ds_add_f64<none, B64>,
            0x7c => ds_add_rtn_f64<B64, B64>,
        }
        // These transpose a matrix of elements of so many bits.
        #[on(Gfx950)] {
            0xe0 => ds_read_b64_tr_b4<B64>,
            0xe1 => ds_read_b96_tr_b6<B96> { 56..64 ++ 25 => vdst: write UnalignedTriple },
            0xe2 => ds_read_b64_tr_b8<B64>,
            0xe3 => ds_read_b64_tr_b16<B64>,
        }
    }

    DsSync {
        0x99 => ds_gws_init { reads M0; is loads = false; },
        0x9b => ds_gws_sema_br { reads M0; },
        0x9d => ds_gws_barrier { reads M0; },
    }
} }
