//! The local and global data shares.

isa_core::part! { ds {
    #[on(gcn)] let Gds = bool;
    #[on(cdna)] let Gds = none;

    format DsWord<Offsets> {
        use DsOffsets<Offsets>;
        use OneFile<25>;
        17..25 => opcode,
        .. => ignored,
    }

    /// An access to a data share. The first four parameters count registers.
    format Ds<D = none, Address = none, A = none, B = none, Offsets = u16, Global = Gds, Kept = 0, Bounded = 0>: 64 {
        if (Bounded) { reads M0; }
        use DsWord<Offsets>;
        if (Global == 1) { 16 => 1, text gds = " gds"; }
        else if (Global) {
            /// Uses the global data share, whose bounds are in `m0`.
            16 => gds: bool,
            if (Bounded == 0) { reads M0 if (gds == 1); }
            text gds = gds(" gds");
        } else { 16 => 0, text gds = ""; }
        32..40 => addr: read Vgpr<Address>,
        40..48 ++ 25..(25 + Acc) => data0: read Data<A>,
        48..56 ++ 25..(25 + Acc) => data1: read Data<B>,
        56..64 ++ 25..(25 + Acc) => vdst: write Data<D>,
        use KeepsPart<Kept>;
        syntax "{mnemonic}" operands("{vdst}" "{addr}" "{data0}" "{data1}") any(offsets gds);
    }

    /// An operation of the global wave sync, with a value.
    format DsSync: 64 {
        use DsWord<u16>;
        16 => 1,
        32..40 ++ 25..(25 + Acc) => data0: read Data<1>,
        #[on(cdna)] rule (data0 & 1 == 0) "the register's number must be even";
        syntax "{mnemonic} {data0}" any(offsets " gds");
    }

    // On gfx803, `m0` holds the end of the memory that may be used.
    family DsBounded<D = none, Address = none, A = none, B = none, Offsets = u16, Kept = 0> {
        #[on(Gfx803)] Ds<D, Address, A, B, Offsets, Gds, Kept, 1>,
        #[on(gfx9)] Ds<D, Address, A, B, Offsets, Gds, Kept, 0>,
    }

    DsBounded {
        0x00 => ds_add_u32<none, 1, 1>,
        0x01 => ds_sub_u32<none, 1, 1>,
        0x02 => ds_rsub_u32<none, 1, 1>,
        0x03 => ds_inc_u32<none, 1, 1>,
        0x04 => ds_dec_u32<none, 1, 1>,
        0x05 => ds_min_i32<none, 1, 1>,
        0x06 => ds_max_i32<none, 1, 1>,
        0x07 => ds_min_u32<none, 1, 1>,
        0x08 => ds_max_u32<none, 1, 1>,
        0x09 => ds_and_b32<none, 1, 1>,
        0x0a => ds_or_b32<none, 1, 1>,
        0x0b => ds_xor_b32<none, 1, 1>,
        0x0c => ds_mskor_b32<none, 1, 1, 1>,
        0x0d => ds_write_b32<none, 1, 1>,
        0x0e => ds_write2_b32<none, 1, 1, 1, Offsets = 2>,
        0x0f => ds_write2st64_b32<none, 1, 1, 1, Offsets = 2>,
        0x10 => ds_cmpst_b32<none, 1, 1, 1>,
        0x11 => ds_cmpst_f32<none, 1, 1, 1>,
        0x12 => ds_min_f32<none, 1, 1>,
        0x13 => ds_max_f32<none, 1, 1>,
        0x15 => ds_add_f32<none, 1, 1>,
        #[on(cdna)] 0x17 => ds_pk_add_f16<none, 1, 1>,
        #[on(cdna)] 0x18 => ds_pk_add_bf16<none, 1, 1>,
        0x1e => ds_write_b8<none, 1, 1>,
        0x1f => ds_write_b16<none, 1, 1>,
        0x20 => ds_add_rtn_u32<1, 1, 1>,
        0x21 => ds_sub_rtn_u32<1, 1, 1>,
        0x22 => ds_rsub_rtn_u32<1, 1, 1>,
        0x23 => ds_inc_rtn_u32<1, 1, 1>,
        0x24 => ds_dec_rtn_u32<1, 1, 1>,
        0x25 => ds_min_rtn_i32<1, 1, 1>,
        0x26 => ds_max_rtn_i32<1, 1, 1>,
        0x27 => ds_min_rtn_u32<1, 1, 1>,
        0x28 => ds_max_rtn_u32<1, 1, 1>,
        0x29 => ds_and_rtn_b32<1, 1, 1>,
        0x2a => ds_or_rtn_b32<1, 1, 1>,
        0x2b => ds_xor_rtn_b32<1, 1, 1>,
        0x2c => ds_mskor_rtn_b32<1, 1, 1, 1>,
        0x2d => ds_wrxchg_rtn_b32<1, 1, 1>,
        0x2e => ds_wrxchg2_rtn_b32<2, 1, 1, 1, Offsets = 2>,
        0x2f => ds_wrxchg2st64_rtn_b32<2, 1, 1, 1, Offsets = 2>,
        0x30 => ds_cmpst_rtn_b32<1, 1, 1, 1>,
        0x31 => ds_cmpst_rtn_f32<1, 1, 1, 1>,
        0x32 => ds_min_rtn_f32<1, 1, 1>,
        0x33 => ds_max_rtn_f32<1, 1, 1>,
        0x34 => ds_wrap_rtn_b32<1, 1, 1, 1>,
        0x35 => ds_add_rtn_f32<1, 1, 1>,
        0x36 => ds_read_b32<1, 1>,
        0x37 => ds_read2_b32<2, 1, Offsets = 2>,
        0x38 => ds_read2st64_b32<2, 1, Offsets = 2>,
        0x39 => ds_read_i8<1, 1>,
        0x3a => ds_read_u8<1, 1>,
        0x3b => ds_read_i16<1, 1>,
        0x3c => ds_read_u16<1, 1>,
        0x40 => ds_add_u64<none, 1, 2>,
        0x41 => ds_sub_u64<none, 1, 2>,
        0x42 => ds_rsub_u64<none, 1, 2>,
        0x43 => ds_inc_u64<none, 1, 2>,
        0x44 => ds_dec_u64<none, 1, 2>,
        0x45 => ds_min_i64<none, 1, 2>,
        0x46 => ds_max_i64<none, 1, 2>,
        0x47 => ds_min_u64<none, 1, 2>,
        0x48 => ds_max_u64<none, 1, 2>,
        0x49 => ds_and_b64<none, 1, 2>,
        0x4a => ds_or_b64<none, 1, 2>,
        0x4b => ds_xor_b64<none, 1, 2>,
        0x4c => ds_mskor_b64<none, 1, 2, 2>,
        0x4d => ds_write_b64<none, 1, 2>,
        0x4e => ds_write2_b64<none, 1, 2, 2, Offsets = 2>,
        0x4f => ds_write2st64_b64<none, 1, 2, 2, Offsets = 2>,
        0x50 => ds_cmpst_b64<none, 1, 2, 2>,
        0x51 => ds_cmpst_f64<none, 1, 2, 2>,
        0x52 => ds_min_f64<none, 1, 2>,
        0x53 => ds_max_f64<none, 1, 2>,
        #[on(gfx9)] 0x54 => ds_write_b8_d16_hi<none, 1, 1>,
        #[on(gfx9)] 0x55 => ds_write_b16_d16_hi<none, 1, 1>,
        #[on(gfx9)] 0x56 => ds_read_u8_d16<1, 1, Kept = Partly>,
        #[on(gfx9)] 0x57 => ds_read_u8_d16_hi<1, 1, Kept = Partly>,
        #[on(gfx9)] 0x58 => ds_read_i8_d16<1, 1, Kept = Partly>,
        #[on(gfx9)] 0x59 => ds_read_i8_d16_hi<1, 1, Kept = Partly>,
        #[on(gfx9)] 0x5a => ds_read_u16_d16<1, 1, Kept = Partly>,
        #[on(gfx9)] 0x5b => ds_read_u16_d16_hi<1, 1, Kept = Partly>,
        #[on(cdna)] 0x5c => ds_add_f64<none, 1, 2>,
        0x60 => ds_add_rtn_u64<2, 1, 2>,
        0x61 => ds_sub_rtn_u64<2, 1, 2>,
        0x62 => ds_rsub_rtn_u64<2, 1, 2>,
        0x63 => ds_inc_rtn_u64<2, 1, 2>,
        0x64 => ds_dec_rtn_u64<2, 1, 2>,
        0x65 => ds_min_rtn_i64<2, 1, 2>,
        0x66 => ds_max_rtn_i64<2, 1, 2>,
        0x67 => ds_min_rtn_u64<2, 1, 2>,
        0x68 => ds_max_rtn_u64<2, 1, 2>,
        0x69 => ds_and_rtn_b64<2, 1, 2>,
        0x6a => ds_or_rtn_b64<2, 1, 2>,
        0x6b => ds_xor_rtn_b64<2, 1, 2>,
        0x6c => ds_mskor_rtn_b64<2, 1, 2, 2>,
        0x6d => ds_wrxchg_rtn_b64<2, 1, 2>,
        0x6e => ds_wrxchg2_rtn_b64<4, 1, 2, 2, Offsets = 2>,
        0x6f => ds_wrxchg2st64_rtn_b64<4, 1, 2, 2, Offsets = 2>,
        0x70 => ds_cmpst_rtn_b64<2, 1, 2, 2>,
        0x71 => ds_cmpst_rtn_f64<2, 1, 2, 2>,
        0x72 => ds_min_rtn_f64<2, 1, 2>,
        0x73 => ds_max_rtn_f64<2, 1, 2>,
        0x76 => ds_read_b64<2, 1>,
        0x77 => ds_read2_b64<4, 1, Offsets = 2>,
        0x78 => ds_read2st64_b64<4, 1, Offsets = 2>,
        #[on(cdna)] 0x7c => ds_add_rtn_f64<2, 1, 2>,
        0x7e => ds_condxchg32_rtn_b64<2, 1, 2>,
        #[on(gcn)] 0x80 => ds_add_src2_u32<none, 1>,
        #[on(gcn)] 0x81 => ds_sub_src2_u32<none, 1>,
        #[on(gcn)] 0x82 => ds_rsub_src2_u32<none, 1>,
        #[on(gcn)] 0x83 => ds_inc_src2_u32<none, 1>,
        #[on(gcn)] 0x84 => ds_dec_src2_u32<none, 1>,
        #[on(gcn)] 0x85 => ds_min_src2_i32<none, 1>,
        #[on(gcn)] 0x86 => ds_max_src2_i32<none, 1>,
        #[on(gcn)] 0x87 => ds_min_src2_u32<none, 1>,
        #[on(gcn)] 0x88 => ds_max_src2_u32<none, 1>,
        #[on(gcn)] 0x89 => ds_and_src2_b32<none, 1>,
        #[on(gcn)] 0x8a => ds_or_src2_b32<none, 1>,
        #[on(gcn)] 0x8b => ds_xor_src2_b32<none, 1>,
        #[on(gcn)] 0x8d => ds_write_src2_b32<none, 1>,
        #[on(gcn)] 0x92 => ds_min_src2_f32<none, 1>,
        #[on(gcn)] 0x93 => ds_max_src2_f32<none, 1>,
        #[on(gcn)] 0x95 => ds_add_src2_f32<none, 1>,
        #[on(cdna)] 0xb7 => ds_pk_add_rtn_f16<1, 1, 1>,
        #[on(cdna)] 0xb8 => ds_pk_add_rtn_bf16<1, 1, 1>,
        #[on(gcn)] 0xc0 => ds_add_src2_u64<none, 1>,
        #[on(gcn)] 0xc1 => ds_sub_src2_u64<none, 1>,
        #[on(gcn)] 0xc2 => ds_rsub_src2_u64<none, 1>,
        #[on(gcn)] 0xc3 => ds_inc_src2_u64<none, 1>,
        #[on(gcn)] 0xc4 => ds_dec_src2_u64<none, 1>,
        #[on(gcn)] 0xc5 => ds_min_src2_i64<none, 1>,
        #[on(gcn)] 0xc6 => ds_max_src2_i64<none, 1>,
        #[on(gcn)] 0xc7 => ds_min_src2_u64<none, 1>,
        #[on(gcn)] 0xc8 => ds_max_src2_u64<none, 1>,
        #[on(gcn)] 0xc9 => ds_and_src2_b64<none, 1>,
        #[on(gcn)] 0xca => ds_or_src2_b64<none, 1>,
        #[on(gcn)] 0xcb => ds_xor_src2_b64<none, 1>,
        #[on(gcn)] 0xcd => ds_write_src2_b64<none, 1>,
        #[on(gcn)] 0xd2 => ds_min_src2_f64<none, 1>,
        #[on(gcn)] 0xd3 => ds_max_src2_f64<none, 1>,
        0xde => ds_write_b96<none, 1, 3>,
        0xdf => ds_write_b128<none, 1, 4>,
        0xfe => ds_read_b96<3, 1>,
        0xff => ds_read_b128<4, 1>,
    }

    Ds {
        0x14 => ds_nop<Offsets = none, Global = none> { reads M0; },
        #[on(gfx9)] 0x1d => ds_write_addtid_b32<none, none, 1, Bounded = 1>,
        0x3d => ds_swizzle_b32<1, 1, Offsets = Swizzle>,
        0x3e => ds_permute_b32<1, 1, 1, Global = none>,
        0x3f => ds_bpermute_b32<1, 1, 1, Global = none>,
        0x98 => ds_gws_sema_release_all<Global = 1> { reads M0; },
        0x9a => ds_gws_sema_v<Global = 1> { reads M0; },
        0x9c => ds_gws_sema_p<Global = 1> { reads M0; },
        #[on(gfx9)] 0xb6 => ds_read_addtid_b32<1, Bounded = 1>,
        0xbd => ds_consume<1, Bounded = 1>,
        0xbe => ds_append<1, Bounded = 1>,
        #[on(gcn)] 0xbf => ds_ordered_count<1, 1, Global = 1> { reads M0; },
    }

    DsSync {
        0x99 => ds_gws_init { reads M0; },
        0x9b => ds_gws_sema_br { reads M0; },
        0x9d => ds_gws_barrier { reads M0; },
    }
} }
