//! Two vector operations in one instruction, for waves of 32.

/// Whether two sources are vector registers that `mask` puts in the same bank.
pub fn collide(x: i64, y: i64, mask: i64) -> bool {
    x & y & 256 != 0 && (x ^ y) & mask == 0
}

isa_core::part! { #[doc(hidden)] pub rdna_dual {
    let Operation<
        T = B32, Second = Vgpr, Accumulates: bool = false, Constant: ConstantAs = ConstantAs::Nothing,
        Vcc: bool = false,
    > = {
        T = Like<T, Scalar = Sgpr | Ttmp + 108>, Second = Second, Accumulates = Accumulates, Constant = Constant,
        Vcc = Vcc,
    };
    let Combines = Operation;
    let Moves = Operation<Second = none>;
    let Chooses = Operation<Vcc = true>;
    let Accumulates<T> = Operation<T, Accumulates = true>;
    let ScalesByConstant = Operation<Constant = ConstantAs::Factor>;
    let AddsConstant = Operation<Constant = ConstantAs::Addend>;

    // The opcodes that the rules name.
    let Op = { fmac = 0, fmaak = 1, fmamk = 2, mov = 8, cndmask = 9, dot2acc_f16 = 12, dot2acc_bf16 = 13 };

    format DualOperands<Kind, LiteralAt> {
        use OneLiteral<LiteralAt>;
        if (Kind.Constant != ConstantAs::Nothing) { LiteralAt..(LiteralAt + 32) => constant: Constant<Numbers::B32> }
        if (Kind.Vcc) { 0b1101010 => src2: read Sgpr only(VCC_LO), fix src2 = VCC_LO; }
        if (Kind.Constant == ConstantAs::Factor) { text sources = " {vdst}, {src0}, {constant}, {src1}"; }
        else if (Kind.Constant == ConstantAs::Addend) { text sources = " {vdst}, {src0}, {src1}, {constant}"; }
        else { text sources = " {vdst}, {src0}" ", {src1}"; }
    }

    format Second<Opcode, Kind> {
        use DualOperands<Kind, LiteralAt = 30>;
        0..5 => op: u5,
        fix op = Opcode;
        if (Kind.Accumulates) { 5..13 => vdst: update Vgpr } else { 5..13 => vdst: write Vgpr }
        13..22 ++ 0b0 ++ 30..62 => src0: read Source<Kind.T, Literal = true>,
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
        #[on(gfx11)] {
            case max_f32 { use Second<10, Combines>; text name = "v_dual_max_f32"; }
            case min_f32 { use Second<11, Combines>; text name = "v_dual_min_f32"; }
        }
        #[on(gfx12)] {
            case max_num_f32 { use Second<10, Combines>; text name = "v_dual_max_num_f32"; }
            case min_num_f32 { use Second<11, Combines>; text name = "v_dual_min_num_f32"; }
        }
        case dot2acc_f32_f16 { use Second<12, Accumulates<PackedF16>>; text name = "v_dual_dot2acc_f32_f16"; }
        case dot2acc_f32_bf16 { use Second<13, Accumulates<PackedBf16>>; text name = "v_dual_dot2acc_f32_bf16"; }
        case add_nc_u32 { use Second<16, Combines>; text name = "v_dual_add_nc_u32"; }
        case lshlrev_b32 { use Second<17, Combines>; text name = "v_dual_lshlrev_b32"; }
        case and_b32 { use Second<18, Combines>; text name = "v_dual_and_b32"; }
    }

    // Whether two moves read through different ports.
    let MovesApart = on(gfx11: false, _: true);
    // Whether a register that both operations name is read only once.
    let SharesReads = on(gfx11: false, _: true);

    /// Two operations at once.
    format Vopd<Kind>: 64 {
        is unit = Unit::Vector;
        use DualOperands<Kind, LiteralAt = 64>;
        use ReadsExec;
        shared 56 "one destination must be even and the other odd";
        0..9 ++ 0b0 ++ 64..96 => src0: read Source<Kind.T, Literal = true>,
        9..17 => src1: read Kind.Second,
        22..26 => opcode,
        26..32 => 0b110010,
        if (Kind.Accumulates) { 56..64 => vdst: update Vgpr } else { 56..64 => vdst: write Vgpr }
        17..22 ++ !56 ++ 49..56 ++ 32..49 ++ 64..96 => second: Dual,
        .. => ignored,
        rule (MovesApart && src1.present == 0 && second.op == Op.mov || SharesReads && src0 == second.src0
            || !isa_amdgpu::__private::collide(src0, second.src0, 3))
            "the first sources must be in different banks: their numbers differ modulo 4";
        rule (src1.present == 0 || Kind.Constant == ConstantAs::Factor || second.op == Op.fmamk || second.op == Op.mov
            || SharesReads && src1 == second.src1 || (src1 ^ second.src1) & 3 != 0)
            "the second sources must be in different banks: their numbers differ modulo 4";
        rule (
            let x = if Kind.Accumulates { vdst | 256 }
                else if Kind.Constant == ConstantAs::Factor { src1 | 256 } else { 0 };
            let accumulates = second.op == Op.fmac || second.op == Op.dot2acc_f16 || second.op == Op.dot2acc_bf16;
            let y = if accumulates { second.vdst | 256 } else if second.op == Op.fmamk { second.src1 | 256 } else { 0 };
            SharesReads && x == y || !isa_amdgpu::__private::collide(x, y, 1)
        ) "one addend must be even and the other odd";
        rule (
            let constant = Kind.Constant != ConstantAs::Nothing || second.op == Op.fmaak || second.op == Op.fmamk;
            let vcc = Kind.Vcc || second.op == Op.cndmask;
            let sources = [(src0, 1), (second.src0, 1), (LiteralCode, constant as i64), (VCC_LO, 2 * vcc as i64)];
            isa_amdgpu::__private::bus_reads(sources, FreeRegister) <= 2
        ) "it reads more scalars than the constant bus carries";
        #[on(gfx11)] is loses_interlock if (isa_amdgpu::__private::collide(src0, second.src0, 1)
            || src1.present == 1 && Kind.Constant != ConstantAs::Factor && second.op != Op.fmamk && second.op != Op.mov
                && (src1 ^ second.src1) & 1 == 0);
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
        #[on(gfx11)] { 10 => v_dual_max_f32<Combines>, 11 => v_dual_min_f32<Combines> }
        #[on(gfx12)] { 10 => v_dual_max_num_f32<Combines>, 11 => v_dual_min_num_f32<Combines> }
        12 => v_dual_dot2acc_f32_f16<Accumulates<PackedF16>>,
        13 => v_dual_dot2acc_f32_bf16<Accumulates<PackedBf16>>,
    }
} }
