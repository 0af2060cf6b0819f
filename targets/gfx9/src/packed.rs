//! Packed math, dot products and matrix products.

isa_core::part! { packed {
    format Vop3pWord {
        is unit = Unit::Vector;
        use ReadsExec;
        16..23 => opcode,
        23..32 => 0b110100111,
        .. => ignored,
    }

    /// Two operations at once, or a dot product. A `Mix` has `neg` and `abs` on its sources, and its `op_sel_hi` says
    /// which are 16 bits wide.
    format Vop3p<A, B, C, With, OpSel: bool, Mix: bool, Sources = if(C: 3, _: 2)>: 64 {
        use Vop3pWord;
        use Bus<A, B, C, With>;
        0..8 => vdst: write A.Target,
        use KeepsPart<With.Writes>;
        15 => clamp: bool,
        if (Mix) {
            32..41 ++ 0b0 ++ 61 ++ 8 => src0: read SignedSource<First<A, With>>,
            41..50 ++ 0b0 ++ 62 ++ 9 => src1: read SignedSource<B>,
            50..59 ++ 0b0 ++ 63 ++ 10 => src2: read SignedSource<C>,
            text signs = "";
        } else {
            32..41 ++ 0b0 => src0: read Source<First<A, With>>,
            41..50 ++ 0b0 => src1: read Source<B>,
            50..59 ++ 0b0 => src2: read Source<C>,
            /// Negates the low half of each source.
            61..(61 + Sources) => neg_lo: [u1; Sources] = 0,
            /// Negates the high half of each source.
            8..(8 + Sources) => neg_hi: [u1; Sources] = 0,
            text signs = any([" neg_lo:{neg_lo}"] [" neg_hi:{neg_hi}"]);
        }
        use PackedHalves<Sources, OpSel, Mix>;
        // LLVM takes this bit for a selection of the result's half, so no compiled code shows that it is none.
        if (OpSel) { is moves_result if (op_sel_hi & 1 == 1); }
        if (OpSel) { text halves = any([" op_sel:{op_sel}"] [" op_sel_hi:{op_sel_hi}"]); } else { text halves = ""; }
        syntax "{mnemonic}" operands("{vdst}" "{src0}" "{src1}" "{src2}") any(halves signs clamp(" clamp"));
    }

    family Packed<A, B, C = none, With = Plain, OpSel: bool = true> {
        Vop3p<A, B, C, With, OpSel, Mix = false> | "_e64",
    }
    family Mixed<Writes: Write = Write::Whole> {
        Vop3p<F16, F16, F16, Has<Writes = Writes>, OpSel = true, Mix = true> | "_e64",
    }

    /// A move between a vector register and an accumulator.
    format Vop3pMove<D, A>: 64 {
        use Vop3pWord;
        0..8 => vdst: write D,
        use NoHalves;
        32..41 ++ 0b0 => src0: read Source<A>,
        syntax "{mnemonic} {vdst}, {src0}";
    }
    family AccumulatorMove<D, A> { Vop3pMove<D, A> | "_e64" }
    let Accumulator = Like<Registers<1>, Vector = Agpr, Target = Agpr>;

    format MatrixWord<A, B, Passes, Kind: Class> {
        use Vop3pWord;
        is class = Kind;
        is passes = Passes;
        /// The log of how many blocks share one block of the first matrix.
        8..11 => cbsz: u3 = 0,
        /// Which block they share.
        11..15 => abid: u4 = 0,
        32..40 ++ 59 => src0: read Data<A.count>,
        40 => 1,
        41..49 ++ 60 => src1: read Data<B.count>,
        49 => 1,
        syntax "{mnemonic} {vdst}, {src0}, {src1}, {src2}" any([" cbsz:{cbsz}"] [" abid:{abid}"] last);
    }

    /// The matrix that is added, or a constant for each element.
    layout Addend<N, Elements: Numbers>: 10 {
        case { 0..8 ++ 9 => value: Data<N>, 8 => 1 }
        case { 0..9 => value: Inline<Elements>, 9 => ignored }
        if (N == 2) { case { 0..9 => value: Sgpr<2> only(235..254), 9 => ignored } }
    }

    /// A dense matrix product.
    format Mfma<
        D, A, B, Passes, Kind: Class, Elements: Numbers = if(Kind == Class::DoubleMfma: Numbers::F64, _: Numbers::B32),
    >: 64 {
        use MatrixWord<A, B, Passes, Kind>;
        use OneFile<15>;
        0..8 ++ 15 => vdst: write Data<D.count>,
        50..59 ++ 15 => src2: read Addend<D.count, Elements>,
        if (Elements == Numbers::F64) {
            /// Negates each matrix.
            61..64 => neg: [u1; 3] = 0,
            text last = [" neg:{neg}"];
        } else {
            /// How the lanes of the second matrix are rearranged.
            61..64 => blgp: u3 = 0,
            text last = [" blgp:{blgp}"];
        }
        rule (D.count <= 4 || src2 & 256 == 0 || !(1..D.count).contains(&((src2 & 255) - (vdst & 255)).abs()))
            "the addend must be the destination, or lie apart from it";
        if (D.count > 4) { is clobbers_early; }
        accumulates src2;
    }

    /// A sparse matrix product, whose third source says which elements there are.
    format Smfmac<D, A, B, Passes>: 64 {
        use MatrixWord<A, B, Passes, Class::NarrowMfma>;
        0..8 ++ 15 => vdst: update Data<D.count>,
        50..59 => src2: read Vgpr + 256,
        text last = "";
    }

    family Dense<D, A, B, Passes, Kind: Class = Class::NarrowMfma> { Mfma<D, A, B, Passes, Kind> | "_e64" }
    family Sparse<D, A, B, Passes> { Smfmac<D, A, B, Passes> | "_e64" }

    Packed {
        #[on(gfx9)] {
            0x11 => v_pk_min_f16<PackedF16, PackedF16>,
            0x12 => v_pk_max_f16<PackedF16, PackedF16>,
        }
        #[on(cdna)] {
            0x23 => v_dot2_f32_f16<PackedF16, PackedF16, B32, OpSel = false> { is class = Class::Dot; },
            0x26 => v_dot2_i32_i16<B32, B32, B32, OpSel = false> { is class = Class::Dot; },
            0x27 => v_dot2_u32_u16<B32, B32, B32, OpSel = false> { is class = Class::Dot; },
            0x28 => v_dot4_i32_i8<B32, B32, B32, OpSel = false> { is class = Class::Dot; },
            0x2a => v_dot8_i32_i4<B32, B32, B32, OpSel = false> { is class = Class::Dot; },
            0x30 => v_pk_fma_f32<PackedB32, PackedB32, PackedB32>,
            0x31 => v_pk_mul_f32<PackedB32, PackedB32>,
            0x32 => v_pk_add_f32<PackedB32, PackedB32>,
            0x33 => v_pk_mov_b32<PackedB32, PackedB32>,
        }
    }

    #[on(Gfx900)]
    Mixed {
        0x20 => v_mad_mix_f32,
        0x21 => v_mad_mixlo_f16<Writes = Write::Part>,
        0x22 => v_mad_mixhi_f16<Writes = Write::Part>,
    }

    #[on(cdna)]
    Dense {
        0x3e => v_mfma_f32_16x16x8_xf32<B128, B64, B64, 4> alias v_mfma_f32_16x16x8xf32,
        0x3f => v_mfma_f32_32x32x4_xf32<B512, B64, B64, 8> alias v_mfma_f32_32x32x4xf32,
        0x40 => v_mfma_f32_32x32x1_2b_f32<B1024, B32, B32, 16, Class::FloatMfma> alias v_mfma_f32_32x32x1f32,
        0x41 => v_mfma_f32_16x16x1_4b_f32<B512, B32, B32, 8, Class::FloatMfma> alias v_mfma_f32_16x16x1f32,
        0x42 => v_mfma_f32_4x4x1_16b_f32<B128, B32, B32, 2, Class::FloatMfma> alias v_mfma_f32_4x4x1f32,
        0x44 => v_mfma_f32_32x32x2_f32<B512, B32, B32, 16, Class::FloatMfma> alias v_mfma_f32_32x32x2f32,
        0x45 => v_mfma_f32_16x16x4_f32<B128, B32, B32, 8, Class::FloatMfma> alias v_mfma_f32_16x16x4f32,
        0x48 => v_mfma_f32_32x32x4_2b_f16<B1024, B64, B64, 16> alias v_mfma_f32_32x32x4f16,
        0x49 => v_mfma_f32_16x16x4_4b_f16<B512, B64, B64, 8> alias v_mfma_f32_16x16x4f16,
        0x4a => v_mfma_f32_4x4x4_16b_f16<B128, B64, B64, 2> alias v_mfma_f32_4x4x4f16,
        0x4c => v_mfma_f32_32x32x8_f16<B512, B64, B64, 8> alias v_mfma_f32_32x32x8f16,
        0x4d => v_mfma_f32_16x16x16_f16<B128, B64, B64, 4> alias v_mfma_f32_16x16x16f16,
        0x50 => v_mfma_i32_32x32x4_2b_i8<B1024, B32, B32, 16> alias v_mfma_i32_32x32x4i8,
        0x51 => v_mfma_i32_16x16x4_4b_i8<B512, B32, B32, 8> alias v_mfma_i32_16x16x4i8,
        0x52 => v_mfma_i32_4x4x4_16b_i8<B128, B32, B32, 2> alias v_mfma_i32_4x4x4i8,
        0x56 => v_mfma_i32_32x32x16_i8<B512, B64, B64, 8> alias v_mfma_i32_32x32x16i8,
        0x57 => v_mfma_i32_16x16x32_i8<B128, B64, B64, 4> alias v_mfma_i32_16x16x32i8,
        0x5d => v_mfma_f32_32x32x4_2b_bf16<B1024, B64, B64, 16>
            alias v_mfma_f32_32x32x4bf16 alias v_mfma_f32_32x32x4bf16_1k,
        0x5e => v_mfma_f32_16x16x4_4b_bf16<B512, B64, B64, 8>
            alias v_mfma_f32_16x16x4bf16 alias v_mfma_f32_16x16x4bf16_1k,
        0x5f => v_mfma_f32_4x4x4_16b_bf16<B128, B64, B64, 2> alias v_mfma_f32_4x4x4bf16 alias v_mfma_f32_4x4x4bf16_1k,
        0x60 => v_mfma_f32_32x32x8_bf16<B512, B64, B64, 8> alias v_mfma_f32_32x32x8bf16 alias v_mfma_f32_32x32x8bf16_1k,
        0x61 => v_mfma_f32_16x16x16_bf16<B128, B64, B64, 4>
            alias v_mfma_f32_16x16x16bf16 alias v_mfma_f32_16x16x16bf16_1k,
        0x6e => v_mfma_f64_16x16x4_f64<B256, B64, B64, 8, Class::DoubleMfma> alias v_mfma_f64_16x16x4f64,
        0x6f => v_mfma_f64_4x4x4_4b_f64<B64, B64, B64, 4, Class::DoubleMfma> alias v_mfma_f64_4x4x4f64,
        0x70 => v_mfma_f32_16x16x32_bf8_bf8<B128, B64, B64, 4>,
        0x71 => v_mfma_f32_16x16x32_bf8_fp8<B128, B64, B64, 4>,
        0x72 => v_mfma_f32_16x16x32_fp8_bf8<B128, B64, B64, 4>,
        0x73 => v_mfma_f32_16x16x32_fp8_fp8<B128, B64, B64, 4>,
        0x74 => v_mfma_f32_32x32x16_bf8_bf8<B512, B64, B64, 8>,
        0x75 => v_mfma_f32_32x32x16_bf8_fp8<B512, B64, B64, 8>,
        0x76 => v_mfma_f32_32x32x16_fp8_bf8<B512, B64, B64, 8>,
        0x77 => v_mfma_f32_32x32x16_fp8_fp8<B512, B64, B64, 8>,
    }

    #[on(cdna)]
    AccumulatorMove {
        0x58 => v_accvgpr_read_b32<Vgpr, Accumulator> alias v_accvgpr_read,
        0x59 => v_accvgpr_write_b32<Agpr, B32> alias v_accvgpr_write,
    }

    #[on(cdna)]
    Sparse {
        0x62 => v_smfmac_f32_16x16x32_f16<B128, B64, B128, 4> alias v_smfmac_f32_16x16x32f16,
        0x64 => v_smfmac_f32_32x32x16_f16<B512, B64, B128, 8> alias v_smfmac_f32_32x32x16f16,
        0x66 => v_smfmac_f32_16x16x32_bf16<B128, B64, B128, 4> alias v_smfmac_f32_16x16x32bf16,
        0x68 => v_smfmac_f32_32x32x16_bf16<B512, B64, B128, 8> alias v_smfmac_f32_32x32x16bf16,
        0x6a => v_smfmac_i32_16x16x64_i8<B128, B64, B128, 4> alias v_smfmac_i32_16x16x64i8,
        0x6c => v_smfmac_i32_32x32x32_i8<B512, B64, B128, 8> alias v_smfmac_i32_32x32x32i8,
        0x78 => v_smfmac_f32_16x16x64_bf8_bf8<B128, B64, B128, 4> alias v_smfmac_f32_16x16x64bf8bf8,
        0x79 => v_smfmac_f32_16x16x64_bf8_fp8<B128, B64, B128, 4> alias v_smfmac_f32_16x16x64bf8fp8,
        0x7a => v_smfmac_f32_16x16x64_fp8_bf8<B128, B64, B128, 4> alias v_smfmac_f32_16x16x64fp8bf8,
        0x7b => v_smfmac_f32_16x16x64_fp8_fp8<B128, B64, B128, 4> alias v_smfmac_f32_16x16x64fp8fp8,
        0x7c => v_smfmac_f32_32x32x32_bf8_bf8<B512, B64, B128, 8> alias v_smfmac_f32_32x32x32bf8bf8,
        0x7d => v_smfmac_f32_32x32x32_bf8_fp8<B512, B64, B128, 8> alias v_smfmac_f32_32x32x32bf8fp8,
        0x7e => v_smfmac_f32_32x32x32_fp8_bf8<B512, B64, B128, 8> alias v_smfmac_f32_32x32x32fp8bf8,
        0x7f => v_smfmac_f32_32x32x32_fp8_fp8<B512, B64, B128, 8> alias v_smfmac_f32_32x32x32fp8fp8,
    }
} }
