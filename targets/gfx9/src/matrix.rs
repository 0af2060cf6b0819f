//! CDNA's products of matrices, and the moves to and from their accumulators.

/// The registers that hold a lane's 32 elements of a factor, by the code of their format.
pub(crate) fn registers(format: i64) -> i64 {
    match format {
        2 | 3 => 6,
        4 => 4,
        _ => 8,
    }
}

isa_core::part! { matrix {
    /// A move between a vector register and an accumulator.
    format Vop3pMove<D, A>: 64 {
        use Vop3pWord;
        0..8 => vdst: write D,
        use NoHalves;
        is class = Class::AccumulatorMove;
        32..41 ++ 0b0 => src0: read Source<A>,
        syntax "{mnemonic} {vdst}, {src0}" unused_halves;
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
        32..40 ++ 59 => src0: read Either<A.count>,
        40 => 1,
        41..49 ++ 60 => src1: read Either<B.count>,
        49 => 1,
        syntax "{mnemonic} {vdst}, {src0}, {src1}, {src2}" any([" cbsz:{cbsz}"] [" abid:{abid}"] last);
    }

    /// The matrix that is added, or a constant for each element.
    layout Addend<N, Elements: Numbers>: 10 {
        case { 0..8 ++ 9 => value: Either<N>, 8 => 1 }
        case { 0..9 => value: Inline<Elements>, 9 => ignored }
        if (N == 2) { case { 0..9 => value: Sgpr<2> only(235..254), 9 => ignored } }
    }

    /// A dense matrix product.
    format Mfma<
        D, A, B, Passes, Kind: Class, Elements: Numbers = if(Kind == Class::DoubleMfma: Numbers::F64, _: Numbers::B32),
    >: 64 {
        use MatrixWord<A, B, Passes, Kind>;
        #[on(Gfx908)] {
            0..8 => vdst: write Agpr<D.count>,
            // A constant does not work here.
            50..59 => src2: read Agpr<D.count> + 256,
        }
        #[not(Gfx908)] {
            use OneFile<15>;
            0..8 ++ 15 => vdst: write Either<D.count>,
            50..59 ++ 15 => src2: read Addend<D.count, Elements>,
        }
        if (Elements == Numbers::F64 && on(cdna3: true, _: false)) {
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
        0..8 ++ 15 => vdst: update Either<D.count>,
        50..59 => src2: read Vgpr + 256,
        text last = "";
    }

    family Dense<D, A, B, Passes, Kind: Class = Class::NarrowMfma> { Mfma<D, A, B, Passes, Kind> | "_e64" }
    family Sparse<D, A, B, Passes> { Smfmac<D, A, B, Passes> | "_e64" }

    // Before gfx942 the names do not say how many blocks there are, and floats go through the matrix core too.
    #[on(Gfx908, Gfx90a)]
    Dense {
        0x40 => v_mfma_f32_32x32x1f32<B1024, B32, B32, 16>,
        0x41 => v_mfma_f32_16x16x1f32<B512, B32, B32, 8>,
        0x42 => v_mfma_f32_4x4x1f32<B128, B32, B32, 2>,
        0x44 => v_mfma_f32_32x32x2f32<B512, B32, B32, 16>,
        0x45 => v_mfma_f32_16x16x4f32<B128, B32, B32, 8>,
        0x48 => v_mfma_f32_32x32x4f16<B1024, B64, B64, 16>,
        0x49 => v_mfma_f32_16x16x4f16<B512, B64, B64, 8>,
        0x4a => v_mfma_f32_4x4x4f16<B128, B64, B64, 2>,
        0x4c => v_mfma_f32_32x32x8f16<B512, B64, B64, 16>,
        0x4d => v_mfma_f32_16x16x16f16<B128, B64, B64, 8>,
        0x50 => v_mfma_i32_32x32x4i8<B1024, B32, B32, 16>,
        0x51 => v_mfma_i32_16x16x4i8<B512, B32, B32, 8>,
        0x52 => v_mfma_i32_4x4x4i8<B128, B32, B32, 2>,
        0x54 => v_mfma_i32_32x32x8i8<B512, B32, B32, 16>,
        0x55 => v_mfma_i32_16x16x16i8<B128, B32, B32, 8>,
        0x68 => v_mfma_f32_32x32x2bf16<B1024, B32, B32, 16>,
        0x69 => v_mfma_f32_16x16x2bf16<B512, B32, B32, 8>,
        0x6b => v_mfma_f32_4x4x2bf16<B128, B32, B32, 2>,
        0x6c => v_mfma_f32_32x32x4bf16<B512, B32, B32, 16>,
        0x6d => v_mfma_f32_16x16x8bf16<B128, B32, B32, 8>,
        #[on(Gfx90a)] {
            0x63 => v_mfma_f32_32x32x4bf16_1k<B1024, B64, B64, 16>,
            0x64 => v_mfma_f32_16x16x4bf16_1k<B512, B64, B64, 8>,
            0x65 => v_mfma_f32_4x4x4bf16_1k<B128, B64, B64, 2>,
            0x66 => v_mfma_f32_32x32x8bf16_1k<B512, B64, B64, 16>,
            0x67 => v_mfma_f32_16x16x16bf16_1k<B128, B64, B64, 8>,
            0x6e => v_mfma_f64_16x16x4f64<B256, B64, B64, 8, Class::DoubleMfma>,
            0x6f => v_mfma_f64_4x4x4f64<B64, B64, B64, 4, Class::DoubleMfma>,
        }
    }

    #[on(cdna3)]
    Dense {
        #[on(Gfx942)] 0x3e => v_mfma_f32_16x16x8_xf32<B128, B64, B64, 4> alias v_mfma_f32_16x16x8xf32,
        #[on(Gfx942)] 0x3f => v_mfma_f32_32x32x4_xf32<B512, B64, B64, 8> alias v_mfma_f32_32x32x4xf32,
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
        0x6e => v_mfma_f64_16x16x4_f64<B256, B64, B64, on(Gfx950: 16, _: 8), Class::DoubleMfma>
            alias v_mfma_f64_16x16x4f64,
        0x6f => v_mfma_f64_4x4x4_4b_f64<B64, B64, B64, 4, Class::DoubleMfma> alias v_mfma_f64_4x4x4f64,
        0x70 => v_mfma_f32_16x16x32_bf8_bf8<B128, B64, B64, 4>,
        0x71 => v_mfma_f32_16x16x32_bf8_fp8<B128, B64, B64, 4>,
        0x72 => v_mfma_f32_16x16x32_fp8_bf8<B128, B64, B64, 4>,
        0x73 => v_mfma_f32_16x16x32_fp8_fp8<B128, B64, B64, 4>,
        0x74 => v_mfma_f32_32x32x16_bf8_bf8<B512, B64, B64, 8>,
        0x75 => v_mfma_f32_32x32x16_bf8_fp8<B512, B64, B64, 8>,
        0x76 => v_mfma_f32_32x32x16_fp8_bf8<B512, B64, B64, 8>,
        0x77 => v_mfma_f32_32x32x16_fp8_fp8<B512, B64, B64, 8>,
        #[on(Gfx950)] {
            0x35 => v_mfma_f32_16x16x32_bf16<B128, B128, B128, 4> alias v_mfma_f32_16x16x32bf16,
            0x36 => v_mfma_i32_16x16x64_i8<B128, B128, B128, 4> alias v_mfma_i32_16x16x64i8,
            0x37 => v_mfma_f32_32x32x16_bf16<B512, B128, B128, 8> alias v_mfma_f32_32x32x16bf16,
            0x38 => v_mfma_i32_32x32x32_i8<B512, B128, B128, 8> alias v_mfma_i32_32x32x32i8,
            0x54 => v_mfma_f32_16x16x32_f16<B128, B128, B128, 4> alias v_mfma_f32_16x16x32f16,
            0x55 => v_mfma_f32_32x32x16_f16<B512, B128, B128, 8> alias v_mfma_f32_32x32x16f16,
        }
    }

    #[on(cdna)]
    AccumulatorMove {
        0x58 => v_accvgpr_read_b32<Vgpr, Accumulator> alias v_accvgpr_read,
        0x59 => v_accvgpr_write_b32<Agpr, on(Gfx908: Like<B32, Scalar = never>, _: B32)> alias v_accvgpr_write,
    }

    #[on(cdna3)]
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
        #[on(Gfx950)] {
            0x39 => v_smfmac_f32_16x16x64_bf16<B128, B128, B256, 4> alias v_smfmac_f32_16x16x64bf16,
            0x3a => v_smfmac_i32_16x16x128_i8<B128, B128, B256, 4> alias v_smfmac_i32_16x16x128i8,
            0x3b => v_smfmac_f32_16x16x128_bf8_bf8<B128, B128, B256, 4> alias v_smfmac_f32_16x16x128bf8bf8,
            0x3c => v_smfmac_f32_16x16x128_bf8_fp8<B128, B128, B256, 4> alias v_smfmac_f32_16x16x128bf8fp8,
            0x3d => v_smfmac_f32_16x16x128_fp8_bf8<B128, B128, B256, 4> alias v_smfmac_f32_16x16x128fp8bf8,
            0x43 => v_smfmac_f32_16x16x128_fp8_fp8<B128, B128, B256, 4> alias v_smfmac_f32_16x16x128fp8fp8,
            0x46 => v_smfmac_f32_32x32x32_bf16<B512, B128, B256, 8> alias v_smfmac_f32_32x32x32bf16,
            0x47 => v_smfmac_i32_32x32x64_i8<B512, B128, B256, 8> alias v_smfmac_i32_32x32x64i8,
            0x4b => v_smfmac_f32_32x32x64_bf8_bf8<B512, B128, B256, 8> alias v_smfmac_f32_32x32x64bf8bf8,
            0x4e => v_smfmac_f32_32x32x64_bf8_fp8<B512, B128, B256, 8> alias v_smfmac_f32_32x32x64bf8fp8,
            0x4f => v_smfmac_f32_32x32x64_fp8_bf8<B512, B128, B256, 8> alias v_smfmac_f32_32x32x64fp8bf8,
            0x53 => v_smfmac_f32_32x32x64_fp8_fp8<B512, B128, B256, 8> alias v_smfmac_f32_32x32x64fp8fp8,
            0x5a => v_smfmac_f32_16x16x64_f16<B128, B128, B256, 4> alias v_smfmac_f32_16x16x64f16,
            0x5b => v_smfmac_f32_32x32x32_f16<B512, B128, B256, 8> alias v_smfmac_f32_32x32x32f16,
        }
    }

    #[on(Gfx950)] {
        // A product of floats of 8, 6 or 4 bits, whose word starts at bit `At`. Its `abid` says whether it has scales.
        format SmallFloats<D, Passes, At, Scaled: bool> {
            is unit = Unit::Vector;
            is class = Class::NarrowMfma;
            is passes = Passes;
            is passes = (2 * Passes) if (cbsz < 2 || blgp < 2);
            use ReadsExec;
            use OneFile<(At + 15)>;
            At..(At + 8) ++ (At + 15) => vdst: write Either<D.count>,
            /// The elements of the first matrix: 0 for fp8, 1 for bf8, 2 for fp6, 3 for bf6 and 4 for fp4.
            (At + 8)..(At + 11) => cbsz: u3 = 0,
            (At + 11)..(At + 15) => Scaled,
            (At + 16)..(At + 23) => opcode,
            (At + 23)..(At + 32) => 0b110100111,
            (At + 32)..(At + 40) ++ (At + 59) => src0: read Either<_> given(crate::matrix::registers(cbsz)),
            (At + 40) => 1,
            (At + 41)..(At + 49) ++ (At + 60) => src1: read Either<_> given(crate::matrix::registers(blgp)),
            (At + 49) => 1,
            (At + 50)..(At + 59) ++ (At + 15) => src2: read Addend<D.count, Numbers::B32>,
            /// Those of the second.
            (At + 61)..(At + 64) => blgp: u3 = 0,
            if (D.count > 4) { is clobbers_early; }
            accumulates src2;
            text elements = any([" cbsz:{cbsz}"] [" blgp:{blgp}"]);
        }

        /// A dense product of small floats.
        format MfmaSmall<D, Passes>: 64 {
            use SmallFloats<D, Passes, At = 0, Scaled = false>;
            syntax "{mnemonic} {vdst}, {src0}, {src1}, {src2}" elements;
        }

        /// The same, after a word that loads a scale for each factor.
        format MfmaScaled<D, Passes>: 128 {
            use SmallFloats<D, Passes, At = 64, Scaled = true>;
            /// The low bit of the number of the byte that holds each scale.
            11..13 ++ 0b0 => op_sel: [u1; 3] = 0,
            14 => 0,
            16..23 => 0x2c,
            23..32 => 0b110100111,
            32..41 ++ 0b0 => scale0: read Source<B32>,
            41..50 ++ 0b0 => scale1: read Source<B32>,
            // Other versions of LLVM than 22 make constants here.
            rule (scale0 & scale1 & 256 != 0) "the scales must be vector registers";
            // With any other second word, the first is an instruction by itself.
            when (scale0 != LiteralCode);
            /// The high bit of that number.
            59..61 ++ 0b0 => op_sel_hi: [u1; 3] = 0,
            .. => ignored,
            syntax "{mnemonic} {vdst}, {src0}, {src1}, {src2}, {scale0}, {scale1}"
                any([" op_sel:{op_sel}"] (" op_sel_hi:{op_sel_hi}" | input "") elements);
        }

        /// That first word alone.
        format Vop3pScales: 64 {
            use Vop3pWord;
            use Bus<B32, B32, none, Plain>;
            absent src2;
            11..13 => op_sel: [u1; 2] = 0,
            14 => unused_op_sel_hi: u1 unused = 1,
            32..41 ++ 0b0 => src0: read Source<B32>,
            41..50 ++ 0b0 => src1: read Source<B32>,
            59..61 => op_sel_hi: [u1; 2] = 0b11,
            is has_side_effect;
            use UnusedHalves;
            syntax "{mnemonic} {src0}, {src1}" any([" op_sel:{op_sel}"] [" op_sel_hi:{op_sel_hi}"] unused_halves);
        }

        family OfSmallFloats<D, Passes> { MfmaSmall<D, Passes> | "_e64" }
        family Scaled<D, Passes> { MfmaScaled<D, Passes> | "_e64" }
        family LoadScales { Vop3pScales | "_e64" }

        OfSmallFloats {
            0x2d => v_mfma_f32_16x16x128_f8f6f4<B128, 4>,
            0x2e => v_mfma_f32_32x32x64_f8f6f4<B512, 8>,
        }

        Scaled {
            0x2d => v_mfma_scale_f32_16x16x128_f8f6f4<B128, 4>,
            0x2e => v_mfma_scale_f32_32x32x64_f8f6f4<B512, 8>,
        }

        LoadScales {
            0x2c => v_mfma_ld_scale_b32,
        }
    }
} }
