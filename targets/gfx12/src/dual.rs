//! Two vector operations in one instruction, for waves of 32.

/// Whether two sources are vector registers that `mask` puts in the same bank.
pub(crate) fn collide(x: i64, y: i64, mask: i64) -> bool {
    x & y & 256 != 0 && (x ^ y) & mask == 0
}

isa_core::part! { dual {
    // `Constant` is where a constant stands among the sources: 1 before the second, 2 after it.
    let Half<T = B32, Second = Vgpr, Kept = 0, Constant = 0, Vcc = 0> = {
        T = Like<T, Scalar = Sgpr | Ttmp + 108>, Second = Second, Kept = Kept, Constant = Constant, Vcc = Vcc,
    };
    let Combines = Half;
    let Moves = Half<Second = none>;
    let Chooses = Half<Vcc = 1>;
    let Accumulates<T> = Half<T, Kept = 1>;
    let ScalesByConstant = Half<Constant = 1>;
    let AddsConstant = Half<Constant = 2>;

    format DualOperands<Kind, Literal> {
        use OneLiteral<Literal>;
        if (Kind.Constant) { Literal..(Literal + 32) => constant: Constant<0> }
        if (Kind.Vcc) { 0b1101010 => src2: read Sgpr only(VCC_LO), fix src2 = VCC_LO; }
        if (Kind.Constant == 1) { text sources = " {vdst}, {src0}, {constant}, {src1}"; }
        else if (Kind.Constant == 2) { text sources = " {vdst}, {src0}, {src1}, {constant}"; }
        else { text sources = " {vdst}, {src0}" ", {src1}"; }
    }

    format Second<Opcode, Kind> {
        use DualOperands<Kind, 30>;
        0..5 => op: u5,
        fix op = Opcode;
        if (Kind.Kept) { 5..13 => vdst: update Vgpr } else { 5..13 => vdst: write Vgpr }
        13..22 ++ 0b0 ++ 30..62 => src0: read Source<Kind.T, 1>,
        22..30 => src1: read Kind.Second,
        .. => ignored,
        syntax name sources;
    }

    /// The second operation of a `v_dual_…` instruction.
    layout Dual: 62 {
        case fmac_f32 { use Second<0, Accumulates<B32>>; text name = "v_dual_fmac_f32"; }
        case fmaak_f32 { use Second<1, AddsConstant>; text name = "v_dual_fmaak_f32"; }
        case fmamk_f32 { use Second<2, ScalesByConstant>; text name = "v_dual_fmamk_f32"; }
        case mul_f32 { use Second<3, Combines>; text name = "v_dual_mul_f32"; }
        case add_f32 { use Second<4, Combines>; text name = "v_dual_add_f32"; }
        case sub_f32 { use Second<5, Combines>; text name = "v_dual_sub_f32"; }
        case subrev_f32 { use Second<6, Combines>; text name = "v_dual_subrev_f32"; }
        case mul_dx9_zero_f32 { use Second<7, Combines>; text name = "v_dual_mul_dx9_zero_f32"; }
        case mov_b32 { use Second<8, Moves>; text name = "v_dual_mov_b32"; }
        case cndmask_b32 { use Second<9, Chooses>; text name = "v_dual_cndmask_b32"; }
        case max_num_f32 { use Second<10, Combines>; text name = "v_dual_max_num_f32"; }
        case min_num_f32 { use Second<11, Combines>; text name = "v_dual_min_num_f32"; }
        case dot2acc_f32_f16 { use Second<12, Accumulates<PackedF16>>; text name = "v_dual_dot2acc_f32_f16"; }
        case dot2acc_f32_bf16 { use Second<13, Accumulates<PackedBf16>>; text name = "v_dual_dot2acc_f32_bf16"; }
        case add_nc_u32 { use Second<16, Combines>; text name = "v_dual_add_nc_u32"; }
        case lshlrev_b32 { use Second<17, Combines>; text name = "v_dual_lshlrev_b32"; }
        case and_b32 { use Second<18, Combines>; text name = "v_dual_and_b32"; }
    }

    /// Two operations at once.
    format Vopd<Kind>: 64 {
        use DualOperands<Kind, 64>;
        use ReadsExec;
        shared 56 "one destination must be even and the other odd";
        0..9 ++ 0b0 ++ 64..96 => src0: read Source<Kind.T, 1>,
        9..17 => src1: read Kind.Second,
        22..26 => opcode,
        26..32 => 0b110010,
        if (Kind.Kept) { 56..64 => vdst: update Vgpr } else { 56..64 => vdst: write Vgpr }
        17..22 ++ !56 ++ 49..56 ++ 32..49 ++ 64..96 => second: Dual,
        .. => ignored,
        // Two moves read through different ports.
        rule (src1.present == 0 && second.op == 8 || !crate::dual::collide(src0, second.src0, 3))
            "the first sources must be in different banks: their numbers differ modulo 4";
        rule (src1.present == 0 || Kind.Constant == 1 || matches!(second.op, 2 | 8) || (src1 ^ second.src1) & 3 != 0)
            "the second sources must be in different banks: their numbers differ modulo 4";
        rule (
            let x = if Kind.Kept == 1 { vdst | 256 } else if Kind.Constant == 1 { src1 | 256 } else { 0 };
            let y = match second.op { 0 | 12 | 13 => second.vdst | 256, 2 => second.src1 | 256, _ => 0 };
            !crate::dual::collide(x, y, 1)
        ) "one addend must be even and the other odd";
        rule (
            let constant = Kind.Constant != 0 || matches!(second.op, 1 | 2);
            let vcc = Kind.Vcc != 0 || second.op == 9;
            crate::bus_reads([(src0, 1), (second.src0, 1), (255, constant as i64), (VCC_LO, 2 * vcc as i64)],
                FreeRegister) <= 2
        ) "it reads more scalars than the constant bus carries";
        syntax "{mnemonic}" sources " :: {second}";
    }

    #[on(wave32)]
    Vopd {
        0 => v_dual_fmac_f32<Accumulates<B32>>,
        1 => v_dual_fmaak_f32<AddsConstant>,
        2 => v_dual_fmamk_f32<ScalesByConstant>,
        3 => v_dual_mul_f32<Combines>,
        4 => v_dual_add_f32<Combines>,
        5 => v_dual_sub_f32<Combines>,
        6 => v_dual_subrev_f32<Combines>,
        7 => v_dual_mul_dx9_zero_f32<Combines>,
        8 => v_dual_mov_b32<Moves>,
        9 => v_dual_cndmask_b32<Chooses>,
        10 => v_dual_max_num_f32<Combines>,
        11 => v_dual_min_num_f32<Combines>,
        12 => v_dual_dot2acc_f32_f16<Accumulates<PackedF16>>,
        13 => v_dual_dot2acc_f32_bf16<Accumulates<PackedBf16>>,
    }
} }
