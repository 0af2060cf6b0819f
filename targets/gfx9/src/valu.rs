//! The VOP3 format, in which every vector ALU instruction can be written. The 32-bit formats, and what `D`, `A`, `B`,
//! `C` and `With` mean, are in `isa-amdgpu`.

isa_core::part! { valu {
    // Everything but the sources. The last element of `op_sel` is for the destination, and a 16-bit result with
    // `op_sel` leaves the other half as it was. Without, it clears the high half.
    format Vop3Word<D, With, OpSelLength = 0, Writes: Write = if(OpSelLength && D.Half: Write::Part, _: With.Writes)> {
        is unit = Unit::Vector;
        if (With.Masked) { use ReadsExec; }
        if (With.WritesExec) { use WritesExec; }
        if (Writes == Write::Whole) { 0..8 => vdst: write D.Target } else { 0..8 => vdst: update D.Target }
        use KeepsPart<Writes>;
        use ScalarResultOf<D>;
        if (With.Carry) { 8..15 => sdst: write Sdst<LaneMask> }
        if (OpSelLength) {
            /// Takes the high half of each source, and last of the destination.
            11..(10 + OpSelLength) ++ 14 => op_sel: [u1; OpSelLength] = 0,
            is moves_result if (op_sel >> (OpSelLength - 1 - (With.OpSel == OpSel::ResultByte) as i64) != 0);
        }
        if (With.Clamp) {
            /// Keeps the result between 0 and 1, or in the integer's range.
            15 => clamp: bool,
        }
        16..26 => opcode,
        26..32 => Vop3Encoding,
        if (With.Omod) {
            /// Scales the result.
            59..61 => omod: Omod,
        }
        .. => ignored,
    }

    /// Up to three sources of any kind but a literal, with modifiers. A carry takes the bits of `abs`.
    format Vop3<D, A, B, C, With, OpSelLength = 0>: 64 {
        use Vop3Word<D, With, OpSelLength>;
        use Bus<A, B, C, With>;
        use UnusedSources<B, C>;
        // Each source is SRC, no half, NEG and ABS.
        if (With.Carry) {
            32..41 ++ 0b0 ++ 61 ++ 0b0 => src0: read SignedSource<First<A, With>>,
            41..50 ++ 0b0 ++ 62 ++ 0b0 => src1: read SignedSource<B>,
            50..59 ++ 0b0 ++ 63 ++ 0b0 => src2: read SignedSource<C>,
        } else {
            32..41 ++ 0b0 ++ 61 ++ 8 => src0: read SignedSource<First<A, With>>,
            41..50 ++ 0b0 ++ 62 ++ 9 => src1: read SignedSource<B>,
            50..59 ++ 0b0 ++ 63 ++ 10 => src2: read SignedSource<C>,
        }
        syntax "{mnemonic}" operands("{vdst}" "{sdst}" "{src0}" "{src1}" "{src2}")
            any([" op_sel:{op_sel}"] clamp(" clamp") ["{omod}"] unused_sources);
    }

    /// `v_writelane_b32`, whose lane does not come over the constant bus if it is in `m0`.
    format Vop3Lane: 64 {
        use Vop3Word<B32, OneLane<Writes = Write::Part>>;
        is class = Class::WriteLane;
        32..41 ++ 0b0 => src0: read Source<ScalarOnly<B32>>,
        41..50 ++ 0b0 => src1: read Source<ScalarOnly<B32>>,
        rule (src1 == M0 || isa_amdgpu::__private::bus_reads([(src0, 1), (src1, 1), (0, 0), (0, 0)], FreeRegister) <= 1)
            "it reads more scalars than the constant bus carries, which is one";
        use UnusedSources<B32, none>;
        syntax "{mnemonic} {vdst}, {src0}, {src1}" unused_sources;
    }

    // From gfx9 on, instructions that have no 32-bit encoding can have `op_sel`.
    let OpSelLength<D, A, B, C, With> = on(gfx8: 0, _: if(
        With.OpSel == OpSel::ResultByte: 4,
        With.OpSel == OpSel::SourceByte || With.OpSel == OpSel::Halves && AnyHalf<D, A, B, C>: if(C: 4, _: 3),
        _: 0,
    ));

    family LongOnly<D, A, B = none, C = none, With = Plain> {
        Vop3<D, A, B, C, With, OpSelLength<D, A, B, C, With>> | "_e64",
    }
    family WriteLane { Vop3Lane | "_e64" | "_e32" }
} }
