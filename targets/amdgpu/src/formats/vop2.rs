//! VOP2: vector instructions with two sources. Each crate declares `Vop3`, and its SDWA or VOP3 DPP formats.

isa_core::part! { #[doc(hidden)] pub amdgpu_vop2 {
    // The carry, in and out, has no bits. It is always `vcc`, whose code is 0b1101010, and text may leave it out.
    format Vop2Word<D, C, With> {
        use ShortDestination<D, With>;
        25..31 => opcode,
        31 => 0,
        if (With.Carry) {
            0b1101010 => sdst: write Vcc,
            #[on(gfx8)] text carry = ", {sdst}";
            #[not(gfx8)] text carry = (", {sdst}" | input "");
        } else { text carry = ""; }
        if (C) { 0b1101010 => src2: read Vcc, text mask = (", {src2}" | input ""); } else { text mask = ""; }
        #[on(rdna)] if (C) { is reads_mask; }
        syntax "{mnemonic} {vdst}" carry ", {src0}, {src1}" mask tail;
    }

    /// Two sources, in 32 bits.
    format Vop2<D, A, B, C, With>: 32 { use Vop2Word<D, C, With>; use ShortSources<A, B, C, With>; }
    /// Two sources, the first from another lane.
    format Vop2Dpp<D, A, B, C, With>: 64 { use Vop2Word<D, C, With>; use Dpp16Sources<D, A, B, With>; }
    /// Two sources, the first from another lane of eight.
    #[on(rdna)] format Vop2Dpp8<D, A, B, C, With>: 64 { use Vop2Word<D, C, With>; use Dpp8Sources<D, A, B, With>; }

    /// Two sources and a constant, which is a factor or the addend.
    format Vop2Literal<T, Role: ConstantAs>: 64 {
        use Vop2<T, NoSigns<T>, T, none, Has<Implicit = LiteralCode>>;
        32..64 => constant: Constant<T.Numbers>,
        if (Role == ConstantAs::Addend) { syntax "{mnemonic} {vdst}, {src0}, {src1}, {constant}"; }
        else { syntax "{mnemonic} {vdst}, {src0}, {constant}, {src1}"; }
    }

    family WithConstant<T, Role: ConstantAs> { Vop2Literal<T, Role> | "_e32" }

    // Where these opcodes start among those of VOP3.
    let Vop2InVop3 = 0x100;

    family Binary<D, A, B, C = none, With = Plain> {
        Vop2<D, A, B, C, With> "_e32",
        Vop3<D, A, B, C, With> + Vop2InVop3 "_e64",
        #[not(rdna)] Vop2Sdwa<D, A, B, C, With> "_sdwa",
        Vop2Dpp<D, A, B, C, With> "_dpp",
        #[on(rdna)] { Vop2Dpp8<D, A, B, C, With> "_dpp", LongDpp<D, A, B, C, With> + Vop2InVop3 }
    }

    Binary by(gfx8, gfx9, rdna) {
        [0x00, 0x00, 0x01] => v_cndmask_b32<B32, Signs<B32>, Signs<B32>, Mask>,
        [0x01, 0x01, 0x03] => v_add_f32<F32, F32, F32, With = Scales>,
        [0x02, 0x02, 0x04] => v_sub_f32<F32, F32, F32, With = Scales>,
        [0x03, 0x03, 0x05] => v_subrev_f32<F32, F32, F32, With = Scales<LdsDirect = false>>,
        [0x05, 0x05, 0x08] => v_mul_f32<F32, F32, F32, With = Scales>,
        [0x06, 0x06, 0x09] => v_mul_i32_i24<B32, I24, I24, With = Clamps>,
        [0x07, 0x07, 0x0a] => v_mul_hi_i32_i24<B32, I24, I24>,
        [0x08, 0x08, 0x0b] => v_mul_u32_u24<B32, U24, U24, With = Clamps>,
        [0x09, 0x09, 0x0c] => v_mul_hi_u32_u24<B32, U24, U24>,
        [0x0c, 0x0c, 0x11] => v_min_i32<B32, I32, I32>,
        [0x0d, 0x0d, 0x12] => v_max_i32<B32, I32, I32>,
        [0x0e, 0x0e, 0x13] => v_min_u32<B32, U32, U32>,
        [0x0f, 0x0f, 0x14] => v_max_u32<B32, U32, U32>,
        [0x12, 0x12, 0x18] => v_lshlrev_b32<B32, B32, B32, With = Reversed>,
        [0x10, 0x10, 0x19] => v_lshrrev_b32<B32, B32, B32, With = Reversed>,
        [0x11, 0x11, 0x1a] => v_ashrrev_i32<B32, B32, I32, With = Reversed>,
        [0x13, 0x13, 0x1b] => v_and_b32<B32, B32, B32>,
        [0x14, 0x14, 0x1c] => v_or_b32<B32, B32, B32>,
        [0x15, 0x15, 0x1d] => v_xor_b32<B32, B32, B32>,
        [   _, on(dot: 0x3d), 0x1e] => v_xnor_b32<B32, B32, B32>,
        [   _, on(dot: 0x3b), 0x2b] => v_fmac_f32<F32, F32, F32, With = Accumulating>,
        [0x1f, 0x1f, 0x32] => v_add_f16<F16, F16, F16, With = Scales>,
        [0x20, 0x20, 0x33] => v_sub_f16<F16, F16, F16, With = Scales>,
        [0x21, 0x21, 0x34] => v_subrev_f16<F16, F16, F16, With = Scales<LdsDirect = false>>,
        [0x22, 0x22, 0x35] => v_mul_f16<F16, F16, F16, With = Scales>,
        [0x33, 0x33, 0x3b] => v_ldexp_f16<F16, F16, NoSigns<F16>, With = Scales>,
    }

    WithConstant by(gfx8, gfx9, rdna) {
        [   _, on(cdna3: 0x17), 0x2c] => v_fmamk_f32<F32, ConstantAs::Factor>,
        [   _, on(cdna3: 0x18), 0x2d] => v_fmaak_f32<F32, ConstantAs::Addend>,
    }
} }
