//! VOP3P: packed math and dot products. Each crate declares `Packed` and `Mixed`.

isa_core::part! { #[doc(hidden)] pub amdgpu_vop3p {
    // OP_SEL and OP_SEL_HI. In a `Mix`, the second says which sources are 16 bits wide.
    format PackedHalves<Sources, OpSel: bool, Mix: bool> {
        if (OpSel) {
            11..(11 + Sources) => op_sel: [u1; Sources] = 0,
            if (Sources == 3) {
                /// Takes the high half of each source for the high half of the result.
                59..61 ++ 14 => op_sel_hi: [u1; 3] = if(Mix: 0b000, _: 0b111),
            } else {
                59..61 => op_sel_hi: [u1; 2] = 0b11,
                14 => unused_op_sel_hi: u1 unused = 1,
            }
        } else { use NoHalves; }
        use UnusedHalves;
    }
    format NoHalves { 14 ++ 59..61 => unused_op_sel_hi: u3 unused = 0b111, use UnusedHalves; }
    // LLVM sets these bits, and SP3 clears them.
    format UnusedHalves { text unused_halves = exact([" unused_op_sel_hi:{unused_op_sel_hi}"]); }

    // LLVM 22 writes 0 for a source that is not used, and later versions 0x80.
    format UnusedSources<B, C> {
        if (!B) { 41..50 => unused_src1: u9 unused = 0 }
        if (!C) { 50..59 => unused_src2: u9 unused = 0 }
        text unused_sources = exact([" unused_src1:{unused_src1:#x}"] [" unused_src2:{unused_src2:#x}"]);
    }

    Packed by(gfx8, gfx9, rdna) {
        [   _, 0x00, 0x00] => v_pk_mad_i16<B32, B32, B32>,
        [   _, 0x01, 0x01] => v_pk_mul_lo_u16<B32, B32>,
        [   _, 0x02, 0x02] => v_pk_add_i16<B32, B32>,
        [   _, 0x03, 0x03] => v_pk_sub_i16<B32, B32>,
        [   _, 0x04, 0x04] => v_pk_lshlrev_b16<B32, B32, With = Reversed>,
        [   _, 0x05, 0x05] => v_pk_lshrrev_b16<B32, B32, With = Reversed>,
        [   _, 0x06, 0x06] => v_pk_ashrrev_i16<B32, B32, With = Reversed>,
        [   _, 0x07, 0x07] => v_pk_max_i16<B32, B32>,
        [   _, 0x08, 0x08] => v_pk_min_i16<B32, B32>,
        [   _, 0x09, 0x09] => v_pk_mad_u16<B32, B32, B32>,
        [   _, 0x0a, 0x0a] => v_pk_add_u16<B32, B32>,
        [   _, 0x0b, 0x0b] => v_pk_sub_u16<B32, B32>,
        [   _, 0x0c, 0x0c] => v_pk_max_u16<B32, B32>,
        [   _, 0x0d, 0x0d] => v_pk_min_u16<B32, B32>,
        [   _, 0x0e, 0x0e] => v_pk_fma_f16<PackedF16, PackedF16, PackedF16>,
        [   _, 0x0f, 0x0f] => v_pk_add_f16<PackedF16, PackedF16>,
        [   _, 0x10, 0x10] => v_pk_mul_f16<PackedF16, PackedF16>,
        [   _, on(dot: 0x29), 0x17] => v_dot4_u32_u8<B32, B32, B32, OpSel = false> { is class = Class::Dot; },
        [   _, on(dot: 0x2b), 0x19] => v_dot8_u32_u4<B32, B32, B32, OpSel = false> { is class = Class::Dot; },
    }

    Mixed by(gfx8, gfx9, rdna) {
        [   _, on(dot: 0x20), 0x20] => v_fma_mix_f32,
        [   _, on(dot: 0x21), 0x21] => v_fma_mixlo_f16<Writes = Write::Part>,
        [   _, on(dot: 0x22), 0x22] => v_fma_mixhi_f16<Writes = Write::Part>,
    }
} }
