//! Packed math, dot products and matrix products.

isa_core::part! { packed {
    format Vop3pWord<Clamp> {
        use ReadsExec;
        15 => clamp: Clamp,
        16..23 => opcode,
        24..32 => 0xcc,
        .. => reserved,
    }

    // `Lo` and `Hi` have a bit for each source whose half can be negated.
    format Negation<Sources, Lo, Hi> {
        if (Lo) {
            /// Negates the low half of each source. For an integer, it says that the source is signed.
            61..(61 + Sources) => neg_lo: [u1; Sources] = 0,
        } else { 0..0 => neg_lo: none }
        if (Hi) {
            /// Negates the high half of each source.
            8..(8 + Sources) => neg_hi: [u1; Sources] = 0,
        } else { 0..0 => neg_hi: none }
        rule (neg_lo & !Lo == 0 && neg_hi & !Hi == 0) "that source cannot be negated";
    }

    format Halves<Sources, Selects, High> {
        if (Selects == 0) {
            14 ++ 59..61 => unused_op_sel_hi: u3 unused = 7,
            0..0 => op_sel: none,
            0..0 => op_sel_hi: none,
        } else {
            11..(11 + Sources) => op_sel: [u1; Sources] = 0,
            if (Sources == 3) {
                /// Takes the high half of each source for the high half of the result.
                59..61 ++ 14 => op_sel_hi: [u1; 3] = High,
            } else {
                59..61 => op_sel_hi: [u1; 2] = 3,
                14 => unused_op_sel_hi: u1 unused = 1,
            }
        }
        text tail = any([" op_sel:{op_sel}"] [" op_sel_hi:{op_sel_hi}"] [" neg_lo:{neg_lo}"]
            [" neg_hi:{neg_hi}"] clamp(" clamp") lanes);
        syntax "{mnemonic}" operands("{vdst}" "{src0}" "{src1}" "{src2}") tail;
    }

    // A `Mix` has `neg` and `abs` on its sources, and `op_sel_hi` says which are 16 bits wide.
    format PackedWord<C, Selects, Clamp, Negates, Mix, Kept> {
        use Vop3pWord<Clamp>;
        use Halves<(2 + (C != none)), Selects, (7 - 7 * Mix)>;
        use Negation<(2 + (C != none)), (Negates * (1 - Mix)), (Negates * (1 - Mix))>;
        0..8 => vdst: write Vgpr,
        use KeepsPart<Kept>;
        if (C == none) { 50..59 => ignored }
    }

    /// Two 16-bit operations at once, or a dot product.
    format Vop3p<A, B, C, Selects = 1, Clamp = bool, Negates = 0b111, Mix = 0, Kept = 0>: 64 {
        use PackedWord<C, Selects, Clamp, Negates, Mix, Kept>;
        use OneLiteral<64>;
        use Bus<A, B, C, Plain>;
        if (Mix) {
            32..41 ++ 0b0 ++ 64..96 ++ 61 ++ 8 => src0: read Long<A>,
            41..50 ++ 0b0 ++ 64..96 ++ 62 ++ 9 => src1: read Long<B>,
            50..59 ++ 0b0 ++ 64..96 ++ 63 ++ 10 => src2: read Long<C>,
        } else {
            32..41 ++ 0b0 ++ 64..96 => src0: read Source<A, 1>,
            41..50 ++ 0b0 ++ 64..96 => src1: read Source<B, 1>,
            50..59 ++ 0b0 ++ 64..96 => src2: read Source<C, 1>,
        }
        text lanes = "";
    }

    format PackedLanes<A, B, C, Selects, Clamp, Negates, Mix, Kept> {
        use PackedWord<C, Selects, Clamp, Negates, Mix, Kept>;
        if (Mix) {
            64..72 ++ 0b0 ++ 61 ++ 8 => src0: read Lane<A>,
            41..50 ++ 0b0 ++ 62 ++ 9 => src1: read BesideLane<VectorOnly<B>>,
            50..59 ++ 0b0 ++ 63 ++ 10 => src2: read BesideLane<C>,
        } else if (Clamp == none) {
            64..72 => src0: read Vgpr,
            41..50 => src1: read Vgpr + 256,
            50..59 => src2: read Vgpr + 256,
        } else {
            64..72 => src0: read Vgpr,
            41..50 ++ 0b0 => src1: read Source<B, 0>,
            50..59 ++ 0b0 => src2: read Source<C, 0>,
        }
    }

    /// `Vop3p`, with the first source from another lane of the row.
    format Vop3pDpp<A, B, C, Selects, Clamp, Negates, Mix, Kept>: 96 {
        use PackedLanes<A, B, C, Selects, Clamp, Negates, Mix, Kept>;
        use Lanes16<Plain, 32, 64>;
        use KeepsLanes;
    }
    /// `Vop3p`, with the first source from another lane of eight.
    format Vop3pDpp8<A, B, C, Selects, Clamp, Negates, Mix, Kept>: 96 {
        use PackedLanes<A, B, C, Selects, Clamp, Negates, Mix, Kept>;
        use Lanes8<Plain, 32, 64>;
    }

    family Packed<A, B, C, Selects = 1> { Vop3p<A, B, C, Selects> | "_e64" }
    family PackedWithLanes<A, B, C, Selects = 1, Clamp = bool, Negates = 0b111, Mix = 0, Kept = 0> {
        Vop3p<A, B, C, Selects, Clamp, Negates, Mix, Kept> | "_e64",
        Vop3pDpp<A, B, C, Selects, Clamp, Negates, Mix, Kept> "_e64_dpp",
        Vop3pDpp8<A, B, C, Selects, Clamp, Negates, Mix, Kept> "_e64_dpp",
    }
    let Either = Like<F16, Half = 0>;
    family Mixed<Kept> { PackedWithLanes<Either, Either, Either, Mix = 1, Kept = Kept> }

    // A matrix is spread over the wave, so that 64 lanes hold it in half the registers.
    let Matrix<N> = Vgpr<((N + LaneMask - 1) / LaneMask)>;
    #[on(wave32)] let Key<Narrow, Wide> = Narrow;
    #[on(wave64)] let Key<Narrow, Wide> = Wide;

    format MatrixWord<A, B, Clamp, NegLo, NegHi> {
        use Vop3pWord<Clamp>;
        use Negation<3, NegLo, NegHi>;
        14 ++ 59..61 => unused_op_sel_hi: u3 unused = 7,
        32..41 => src0: read Matrix<A> + 256,
        41..50 => src1: read Matrix<B> + 256,
        syntax "{mnemonic} {vdst}, {src0}, {src1}, {src2}"
            any([" index_key:{index_key}"] [" neg_lo:{neg_lo}"] [" neg_hi:{neg_hi}"] clamp(" clamp"));
    }

    /// A dense matrix product. `K` is the kind of a constant addend.
    format Wmma<D, A, B, K, Clamp = none, NegLo, NegHi>: 64 {
        use MatrixWord<A, B, Clamp, NegLo, NegHi>;
        0..8 => vdst: write Matrix<D>,
        50..59 => src2: read Matrix<D> + 256 | Inline<K> | Sgpr<((D + LaneMask - 1) / LaneMask)> only(NULL),
        0..0 => index_key: none,
    }

    /// A sparse matrix product, whose third source says which elements there are.
    format Swmmac<D, A, B, KeyBits, Clamp = none, NegLo, NegHi>: 64 {
        use MatrixWord<A, B, Clamp, NegLo, NegHi>;
        0..8 => vdst: update Matrix<D>,
        50..59 => src2: read Vgpr + 256,
        if (KeyBits == 2) {
            /// Which part of the third source holds the indices.
            11..13 => index_key: u2 = 0,
        } else if (KeyBits == 1) { 11 => index_key: u1 = 0 } else { 0..0 => index_key: none }
    }

    Packed {
        0x00 => v_pk_mad_i16<B32, B32, B32>,
        0x01 => v_pk_mul_lo_u16<B32, B32, none>,
        0x02 => v_pk_add_i16<B32, B32, none>,
        0x03 => v_pk_sub_i16<B32, B32, none>,
        0x04 => v_pk_lshlrev_b16<B32, B32, none>,
        0x05 => v_pk_lshrrev_b16<B32, B32, none>,
        0x06 => v_pk_ashrrev_i16<B32, B32, none>,
        0x07 => v_pk_max_i16<B32, B32, none>,
        0x08 => v_pk_min_i16<B32, B32, none>,
        0x09 => v_pk_mad_u16<B32, B32, B32>,
        0x0a => v_pk_add_u16<B32, B32, none>,
        0x0b => v_pk_sub_u16<B32, B32, none>,
        0x0c => v_pk_max_u16<B32, B32, none>,
        0x0d => v_pk_min_u16<B32, B32, none>,
        0x0e => v_pk_fma_f16<PackedF16, PackedF16, PackedF16>,
        0x0f => v_pk_add_f16<PackedF16, PackedF16, none>,
        0x10 => v_pk_mul_f16<PackedF16, PackedF16, none>,
        0x16 => v_dot4_i32_iu8<B32, B32, B32, Selects = 0> alias v_dot4_i32_i8,
        0x17 => v_dot4_u32_u8<B32, B32, B32, Selects = 0>,
        0x18 => v_dot8_i32_iu4<B32, B32, B32, Selects = 0> alias v_dot8_i32_i4,
        0x19 => v_dot8_u32_u4<B32, B32, B32, Selects = 0>,
        0x1b => v_pk_min_num_f16<PackedF16, PackedF16, none> alias v_pk_min_f16,
        0x1c => v_pk_max_num_f16<PackedF16, PackedF16, none> alias v_pk_max_f16,
        0x1d => v_pk_minimum_f16<PackedF16, PackedF16, none>,
        0x1e => v_pk_maximum_f16<PackedF16, PackedF16, none>,
    }

    PackedWithLanes {
        0x13 => v_dot2_f32_f16<PackedF16, PackedF16, B32>,
        0x1a => v_dot2_f32_bf16<PackedBf16, PackedBf16, B32>,
        0x24 => v_dot4_f32_fp8_bf8<B32, B32, B32, Selects = 0, Clamp = none, Negates = 0b100>,
        0x25 => v_dot4_f32_bf8_fp8<B32, B32, B32, Selects = 0, Clamp = none, Negates = 0b100>,
        0x26 => v_dot4_f32_fp8_fp8<B32, B32, B32, Selects = 0, Clamp = none, Negates = 0b100>,
        0x27 => v_dot4_f32_bf8_bf8<B32, B32, B32, Selects = 0, Clamp = none, Negates = 0b100>,
    }

    Mixed {
        0x20 => v_fma_mix_f32<0>,
        0x21 => v_fma_mixlo_f16<Partly>,
        0x22 => v_fma_mixhi_f16<Partly>,
    }

    Wmma {
        0x40 => v_wmma_f32_16x16x16_f16<8, 4, 4, 0, NegLo = 0b111, NegHi = 0b111>,
        0x41 => v_wmma_f32_16x16x16_bf16<8, 4, 4, 0, NegLo = 0b111, NegHi = 0b111>,
        0x42 => v_wmma_f16_16x16x16_f16<4, 4, 4, 2, NegLo = 0b111, NegHi = 0b111>,
        0x43 => v_wmma_bf16_16x16x16_bf16<4, 4, 4, 3, NegLo = 0b111, NegHi = 0b111>,
        0x44 => v_wmma_i32_16x16x16_iu8<8, 2, 2, 0, Clamp = bool, NegLo = 0b011, NegHi = 0b000>,
        0x45 => v_wmma_i32_16x16x16_iu4<8, 1, 1, 0, Clamp = bool, NegLo = 0b011, NegHi = 0b000>,
        0x46 => v_wmma_f32_16x16x16_fp8_fp8<8, 2, 2, 0, NegLo = 0b100, NegHi = 0b100>,
        0x47 => v_wmma_f32_16x16x16_fp8_bf8<8, 2, 2, 0, NegLo = 0b100, NegHi = 0b100>,
        0x48 => v_wmma_f32_16x16x16_bf8_fp8<8, 2, 2, 0, NegLo = 0b100, NegHi = 0b100>,
        0x49 => v_wmma_f32_16x16x16_bf8_bf8<8, 2, 2, 0, NegLo = 0b100, NegHi = 0b100>,
        0x4a => v_wmma_i32_16x16x32_iu4<8, 2, 2, 0, Clamp = bool, NegLo = 0b011, NegHi = 0b000>,
    }

    Swmmac {
        0x50 => v_swmmac_f32_16x16x32_f16<8, 4, 8, Key<1, 2>, NegLo = 0b011, NegHi = 0b011>,
        0x51 => v_swmmac_f32_16x16x32_bf16<8, 4, 8, Key<1, 2>, NegLo = 0b011, NegHi = 0b011>,
        0x52 => v_swmmac_f16_16x16x32_f16<4, 4, 8, Key<1, 2>, NegLo = 0b011, NegHi = 0b011>,
        0x53 => v_swmmac_bf16_16x16x32_bf16<4, 4, 8, Key<1, 2>, NegLo = 0b011, NegHi = 0b011>,
        0x54 => v_swmmac_i32_16x16x32_iu8<8, 2, 4, Key<1, 2>, Clamp = bool, NegLo = 0b011, NegHi = 0b000>,
        0x55 => v_swmmac_i32_16x16x32_iu4<8, 1, 2, Key<1, 1>, Clamp = bool, NegLo = 0b011, NegHi = 0b000>,
        0x56 => v_swmmac_i32_16x16x64_iu4<8, 2, 4, Key<0, 1>, Clamp = bool, NegLo = 0b011, NegHi = 0b000>,
        0x57 => v_swmmac_f32_16x16x32_fp8_fp8<8, 2, 4, Key<1, 2>, NegLo = 0b000, NegHi = 0b000>,
        0x58 => v_swmmac_f32_16x16x32_fp8_bf8<8, 2, 4, Key<1, 2>, NegLo = 0b000, NegHi = 0b000>,
        0x59 => v_swmmac_f32_16x16x32_bf8_fp8<8, 2, 4, Key<1, 2>, NegLo = 0b000, NegHi = 0b000>,
        0x5a => v_swmmac_f32_16x16x32_bf8_bf8<8, 2, 4, Key<1, 2>, NegLo = 0b000, NegHi = 0b000>,
    }
} }
