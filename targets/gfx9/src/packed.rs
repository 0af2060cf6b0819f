//! Packed math and dot products.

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
        use UnusedSources<B, C>;
        // LLVM takes this bit for a selection of the result's half, so no compiled code shows that it is none.
        if (OpSel) { is moves_result if (op_sel_hi & 1 == 1); }
        if (OpSel) { text halves = any([" op_sel:{op_sel}"] [" op_sel_hi:{op_sel_hi}"]); } else { text halves = ""; }
        syntax "{mnemonic}" operands("{vdst}" "{src0}" "{src1}" "{src2}")
            any(halves signs clamp(" clamp") unused_halves unused_sources);
    }

    family Packed<A, B, C = none, With = Plain, OpSel: bool = true> {
        Vop3p<A, B, C, With, OpSel, Mix = false> | "_e64",
    }
    family Mixed<Writes: Write = Write::Whole> {
        Vop3p<F16, F16, F16, Has<Writes = Writes>, OpSel = true, Mix = true> | "_e64",
    }

    let DotSelects = on(cdna3: false, _: true);

    Packed {
        #[on(gfx9)] {
            0x11 => v_pk_min_f16<PackedF16, PackedF16>,
            0x12 => v_pk_max_f16<PackedF16, PackedF16>,
        }
        #[on(dot)] {
            0x23 => v_dot2_f32_f16<PackedF16, PackedF16, B32, OpSel = DotSelects> { is class = Class::Dot; },
            0x26 => v_dot2_i32_i16<B32, B32, B32, OpSel = DotSelects> { is class = Class::Dot; },
            0x27 => v_dot2_u32_u16<B32, B32, B32, OpSel = DotSelects> { is class = Class::Dot; },
            0x28 => v_dot4_i32_i8<B32, B32, B32, OpSel = false> { is class = Class::Dot; },
            0x2a => v_dot8_i32_i4<B32, B32, B32, OpSel = false> { is class = Class::Dot; },
        }
        #[on(cdna2)] {
            0x30 => v_pk_fma_f32<PackedB32, PackedB32, PackedB32>,
            0x31 => v_pk_mul_f32<PackedB32, PackedB32>,
            0x32 => v_pk_add_f32<PackedB32, PackedB32>,
            0x33 => v_pk_mov_b32<PackedB32, PackedB32>,
        }
        #[on(Gfx950)] {
            0x1a => v_dot2_f32_bf16<PackedBf16, PackedBf16, B32, OpSel = false> { is class = Class::Dot; },
            0x1b => v_pk_minimum3_f16<PackedF16, PackedF16, PackedF16>,
            0x1c => v_pk_maximum3_f16<PackedF16, PackedF16, PackedF16>,
        }
    }

    #[on(Gfx900)]
    Mixed {
        0x20 => v_mad_mix_f32,
        0x21 => v_mad_mixlo_f16<Writes = Write::Part>,
        0x22 => v_mad_mixhi_f16<Writes = Write::Part>,
    }
} }
