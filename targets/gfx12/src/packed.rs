//! Packed math, dot products and matrix products.

isa_core::part! { packed {
    // What a product has, by its factors' elements.
    let Floats = { Clamp = false, NegLo = AllSources, NegHi = AllSources };
    let Floats8 = { Clamp = false, NegLo = Addend, NegHi = Addend };
    let Integers = { Clamp = true, NegLo = Factors, NegHi = NoSources };
    let SparseFloats = { Clamp = false, NegLo = Factors, NegHi = Factors };
    let SparseFloats8 = { Clamp = false, NegLo = NoSources, NegHi = NoSources };

    format Product<A, B, With> {
        use MatrixWord<With>;
        use NoHalves;
        32..41 => src0: read Matrix<A> + 256,
        41..50 => src1: read Matrix<B> + 256,
        text selection = any([" index_key:{index_key}"] unused_halves);
    }

    /// A dense matrix product.
    format Wmma<D, A, B, With, Elements: Numbers = Numbers::B32>: 64 {
        use Product<A, B, With>;
        0..8 => vdst: write Matrix<D>,
        50..59 => src2: read Matrix<D> + 256 | Inline<Elements> | Sgpr<Spread<D>> only(NULL),
        absent index_key;
        accumulates src2;
    }

    /// A sparse matrix product, whose third source says which elements there are.
    format Swmmac<D, A, B, With, KeyBits = on(wave32: 1, _: 2)>: 64 {
        use Product<A, B, With>;
        0..8 => vdst: update Matrix<D>,
        50..59 => src2: read Vgpr + 256,
        if (KeyBits == 2) {
            /// Which part of the third source holds the indices.
            11..13 => index_key: u2 = 0,
        } else if (KeyBits == 1) { 11 => index_key: u1 = 0 }
    }

    Packed {
        0x1b => v_pk_min_num_f16<PackedF16, PackedF16> alias v_pk_min_f16,
        0x1c => v_pk_max_num_f16<PackedF16, PackedF16> alias v_pk_max_f16,
        0x1d => v_pk_minimum_f16<PackedF16, PackedF16>,
        0x1e => v_pk_maximum_f16<PackedF16, PackedF16>,
    }

    PackedWithDpp {
        0x24 => v_dot4_f32_fp8_bf8<B32, B32, B32, With = Fp8Dot> { is class = Class::Dot; },
        0x25 => v_dot4_f32_bf8_fp8<B32, B32, B32, With = Fp8Dot> { is class = Class::Dot; },
        0x26 => v_dot4_f32_fp8_fp8<B32, B32, B32, With = Fp8Dot> { is class = Class::Dot; },
        0x27 => v_dot4_f32_bf8_bf8<B32, B32, B32, With = Fp8Dot> { is class = Class::Dot; },
    }

    Wmma {
        0x40 => v_wmma_f32_16x16x16_f16<B256, B128, B128, Floats>,
        0x41 => v_wmma_f32_16x16x16_bf16<B256, B128, B128, Floats>,
        0x42 => v_wmma_f16_16x16x16_f16<B128, B128, B128, Floats, Numbers::F16>,
        0x43 => v_wmma_bf16_16x16x16_bf16<B128, B128, B128, Floats, Numbers::Bf16>,
        0x44 => v_wmma_i32_16x16x16_iu8<B256, B64, B64, Integers>,
        0x45 => v_wmma_i32_16x16x16_iu4<B256, B32, B32, Integers>,
        0x46 => v_wmma_f32_16x16x16_fp8_fp8<B256, B64, B64, Floats8>,
        0x47 => v_wmma_f32_16x16x16_fp8_bf8<B256, B64, B64, Floats8>,
        0x48 => v_wmma_f32_16x16x16_bf8_fp8<B256, B64, B64, Floats8>,
        0x49 => v_wmma_f32_16x16x16_bf8_bf8<B256, B64, B64, Floats8>,
        0x4a => v_wmma_i32_16x16x32_iu4<B256, B64, B64, Integers>,
    }

    Swmmac {
        0x50 => v_swmmac_f32_16x16x32_f16<B256, B128, B256, SparseFloats>,
        0x51 => v_swmmac_f32_16x16x32_bf16<B256, B128, B256, SparseFloats>,
        0x52 => v_swmmac_f16_16x16x32_f16<B128, B128, B256, SparseFloats>,
        0x53 => v_swmmac_bf16_16x16x32_bf16<B128, B128, B256, SparseFloats>,
        0x54 => v_swmmac_i32_16x16x32_iu8<B256, B64, B128, Integers>,
        0x55 => v_swmmac_i32_16x16x32_iu4<B256, B32, B64, Integers, KeyBits = 1>,
        0x56 => v_swmmac_i32_16x16x64_iu4<B256, B64, B128, Integers, KeyBits = on(wave32: 0, _: 1)>,
        0x57 => v_swmmac_f32_16x16x32_fp8_fp8<B256, B64, B128, SparseFloats8>,
        0x58 => v_swmmac_f32_16x16x32_fp8_bf8<B256, B64, B128, SparseFloats8>,
        0x59 => v_swmmac_f32_16x16x32_bf8_fp8<B256, B64, B128, SparseFloats8>,
        0x5a => v_swmmac_f32_16x16x32_bf8_bf8<B256, B64, B128, SparseFloats8>,
    }
} }
