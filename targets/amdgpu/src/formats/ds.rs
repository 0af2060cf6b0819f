//! DS: the data share. Each crate declares `Ds`.

isa_core::part! { #[doc(hidden)] pub amdgpu_ds {
    /// What the first 16 bits are.
    enum Offsets { One, Two, Swizzle, None }

    /// Whether an instruction can use the global data share, on chips that have the bit.
    enum Gds { Optional, Always, Never }

    format DsOffsets<Kind: Offsets> {
        if (Kind == Offsets::Two) {
            0..8 => offset0: u8 = 0,
            8..16 => offset1: u8 = 0,
            text offsets = any([" offset0:{offset0}"] [" offset1:{offset1}"]);
        } else {
            /// Added to the address.
            0..16 => offset: if(Kind == Offsets::One: u16, Kind == Offsets::Swizzle: Swizzle, _: none) = 0,
            text offsets = [" offset:{offset}"];
        }
        26..32 => 0b110110,
        use ReadsExec;
        is unit = Unit::DataShare;
    }

    // The types of the result and of the two data operands. On gfx8, `m0` holds the end of the memory that may be used.
    // `Access` is `none` where values only move between lanes.
    family DataShare<
        D = none, A = none, B = none, Address: bool = true, Offsets: Offsets = Offsets::One,
        Writes: Write = Write::Whole, Gds: Gds = Gds::Optional,
        ReadsM0: bool = on(gfx8: (Gds == Gds::Optional), _: false),
        Access = if(D && !A: Load, _: Atomic),
    > {
        #[on(gfx12)] Ds<Access, D, A, B, Address, Offsets, Writes, ReadsM0>,
        #[not(gfx12)] Ds<Access, D, A, B, Address, Offsets, Writes, ReadsM0, Gds>,
    }

    DataShare by(gfx8, gfx9, rdna) {
        [0x00, 0x00, 0x00] => ds_add_u32<none, B32>,
        [0x01, 0x01, 0x01] => ds_sub_u32<none, B32>,
        [0x02, 0x02, 0x02] => ds_rsub_u32<none, B32> alias on(gfx12: ds_subrev_u32),
        [0x03, 0x03, 0x03] => ds_inc_u32<none, B32>,
        [0x04, 0x04, 0x04] => ds_dec_u32<none, B32>,
        [0x05, 0x05, 0x05] => ds_min_i32<none, B32>,
        [0x06, 0x06, 0x06] => ds_max_i32<none, B32>,
        [0x07, 0x07, 0x07] => ds_min_u32<none, B32>,
        [0x08, 0x08, 0x08] => ds_max_u32<none, B32>,
        [0x09, 0x09, 0x09] => ds_and_b32<none, B32>,
        [0x0a, 0x0a, 0x0a] => ds_or_b32<none, B32>,
        [0x0b, 0x0b, 0x0b] => ds_xor_b32<none, B32>,
        [0x0c, 0x0c, 0x0c] => ds_mskor_b32<none, B32, B32>,
        [0x14, 0x14, 0x14] => ds_nop<Address = false, Offsets = Offsets::None, Gds = Gds::Never, Access = none> {
            reads M0; is has_side_effect;
        },
        [0x15, 0x15, 0x15] => ds_add_f32<none, B32>,
        [0x20, 0x20, 0x20] => ds_add_rtn_u32<B32, B32>,
        [0x21, 0x21, 0x21] => ds_sub_rtn_u32<B32, B32>,
        [0x22, 0x22, 0x22] => ds_rsub_rtn_u32<B32, B32> alias on(gfx12: ds_subrev_rtn_u32),
        [0x23, 0x23, 0x23] => ds_inc_rtn_u32<B32, B32>,
        [0x24, 0x24, 0x24] => ds_dec_rtn_u32<B32, B32>,
        [0x25, 0x25, 0x25] => ds_min_rtn_i32<B32, B32>,
        [0x26, 0x26, 0x26] => ds_max_rtn_i32<B32, B32>,
        [0x27, 0x27, 0x27] => ds_min_rtn_u32<B32, B32>,
        [0x28, 0x28, 0x28] => ds_max_rtn_u32<B32, B32>,
        [0x29, 0x29, 0x29] => ds_and_rtn_b32<B32, B32>,
        [0x2a, 0x2a, 0x2a] => ds_or_rtn_b32<B32, B32>,
        [0x2b, 0x2b, 0x2b] => ds_xor_rtn_b32<B32, B32>,
        [0x2c, 0x2c, 0x2c] => ds_mskor_rtn_b32<B32, B32, B32>,
        [0x3d, 0x3d, 0x35] => ds_swizzle_b32<B32, Offsets = Offsets::Swizzle, ReadsM0 = false, Access = none>,
        [0xbd, 0xbd, 0x3d] => ds_consume<B32, Address = false, ReadsM0 = true, Access = Atomic>,
        [0xbe, 0xbe, 0x3e] => ds_append<B32, Address = false, ReadsM0 = true, Access = Atomic>,
        [0x40, 0x40, 0x40] => ds_add_u64<none, B64>,
        [0x41, 0x41, 0x41] => ds_sub_u64<none, B64>,
        [0x42, 0x42, 0x42] => ds_rsub_u64<none, B64> alias on(gfx12: ds_subrev_u64),
        [0x43, 0x43, 0x43] => ds_inc_u64<none, B64>,
        [0x44, 0x44, 0x44] => ds_dec_u64<none, B64>,
        [0x45, 0x45, 0x45] => ds_min_i64<none, B64>,
        [0x46, 0x46, 0x46] => ds_max_i64<none, B64>,
        [0x47, 0x47, 0x47] => ds_min_u64<none, B64>,
        [0x48, 0x48, 0x48] => ds_max_u64<none, B64>,
        [0x49, 0x49, 0x49] => ds_and_b64<none, B64>,
        [0x4a, 0x4a, 0x4a] => ds_or_b64<none, B64>,
        [0x4b, 0x4b, 0x4b] => ds_xor_b64<none, B64>,
        [0x4c, 0x4c, 0x4c] => ds_mskor_b64<none, B64, B64>,
        [0x60, 0x60, 0x60] => ds_add_rtn_u64<B64, B64>,
        [0x61, 0x61, 0x61] => ds_sub_rtn_u64<B64, B64>,
        [0x62, 0x62, 0x62] => ds_rsub_rtn_u64<B64, B64> alias on(gfx12: ds_subrev_rtn_u64),
        [0x63, 0x63, 0x63] => ds_inc_rtn_u64<B64, B64>,
        [0x64, 0x64, 0x64] => ds_dec_rtn_u64<B64, B64>,
        [0x65, 0x65, 0x65] => ds_min_rtn_i64<B64, B64>,
        [0x66, 0x66, 0x66] => ds_max_rtn_i64<B64, B64>,
        [0x67, 0x67, 0x67] => ds_min_rtn_u64<B64, B64>,
        [0x68, 0x68, 0x68] => ds_max_rtn_u64<B64, B64>,
        [0x69, 0x69, 0x69] => ds_and_rtn_b64<B64, B64>,
        [0x6a, 0x6a, 0x6a] => ds_or_rtn_b64<B64, B64>,
        [0x6b, 0x6b, 0x6b] => ds_xor_rtn_b64<B64, B64>,
        [0x6c, 0x6c, 0x6c] => ds_mskor_rtn_b64<B64, B64, B64>,
        [0x35, 0x35, 0x79] => ds_add_rtn_f32<B32, B32>,
        [0x7e, 0x7e, 0x7e] => ds_condxchg32_rtn_b64<B64, B64>,
        [   _, on(cdna3: 0x17), on(gfx12: 0x9a)] => ds_pk_add_f16<none, B32>,
        [   _, on(cdna3: 0x18), on(gfx12: 0x9b)] => ds_pk_add_bf16<none, B32>,
        [   _, on(cdna3: 0xb7), on(gfx12: 0xaa)] => ds_pk_add_rtn_f16<B32, B32>,
        [   _, on(cdna3: 0xb8), on(gfx12: 0xab)] => ds_pk_add_rtn_bf16<B32, B32>,
        [0x3e, 0x3e, 0xb2] => ds_permute_b32<B32, B32, Gds = Gds::Never, Access = none>,
        [0x3f, 0x3f, 0xb3] => ds_bpermute_b32<B32, B32, Gds = Gds::Never, Access = none>,
    }
} }
