//! Packed math and matrix products.

isa_core::part! { packed {
    // What a product has, by its elements.
    let Floats = { Clamp = false, NegLo = AllSources, NegHi = AllSources, Halves = false };
    let Floats16 = { Clamp = false, NegLo = AllSources, NegHi = AllSources, Halves = true };
    let Integers = { Clamp = true, NegLo = AllSources, NegHi = AllSources, Halves = false };

    // LLVM reads and prints a constant addend by the size of the matrix, and not by its elements.
    let Addends = on(wave32: Numbers::F64, _: Numbers::B32);

    /// A matrix product. Every 16 lanes hold both factors whole, and each element of the result has a register's lane.
    format Wmma<Factor, With>: 64 {
        use MatrixWord<With>;
        0..8 => vdst: write Matrix<B256>,
        32..41 => src0: read Vgpr<Factor.count> + 256,
        41..50 => src1: read Vgpr<Factor.count> + 256,
        50..59 => src2: read Matrix<B256> + 256 | Inline<Addends> | Sgpr<Spread<B256>> only(NULL),
        accumulates src2;
        if (With.Halves) {
            /// The last says that the addend and the result are the high halves of their registers.
            11..14 => op_sel: [u1; 3] = 0,
            59..61 ++ 14 => op_sel_hi: [u1; 3] = 0b111,
            keeps vdst;
        } else { use NoHalves; absent op_sel, op_sel_hi; }
        use UnusedHalves;
        text selection = any([" op_sel:{op_sel}"] [" op_sel_hi:{op_sel_hi}"] unused_halves);
    }

    Packed {
        0x11 => v_pk_min_f16<PackedF16, PackedF16>,
        0x12 => v_pk_max_f16<PackedF16, PackedF16>,
    }

    Wmma {
        0x40 => v_wmma_f32_16x16x16_f16<B256, Floats>,
        0x41 => v_wmma_f32_16x16x16_bf16<B256, Floats>,
        0x42 => v_wmma_f16_16x16x16_f16<B256, Floats16>,
        0x43 => v_wmma_bf16_16x16x16_bf16<B256, Floats16>,
        0x44 => v_wmma_i32_16x16x16_iu8<B128, Integers>,
        0x45 => v_wmma_i32_16x16x16_iu4<B64, Integers>,
    }
} }
