//! The VOP3 format, in which every vector ALU instruction can be written.

isa_core::part! { #[doc(hidden)] pub rdna_valu {
    // Everything but the sources. `Dpp` says whether a DPP word follows.
    format Vop3Word<D, A, B, C, With, Dpp: bool> {
        is unit = Unit::Vector;
        if (With.Masked) { use ReadsExec; }
        shared 11..15 "`op_sel` contradicts a `.l` or `.h`";
        if (With.WritesExec) {
            use WritesExec;
            // LLVM writes the code of `exec_lo` here.
            0..8 => unused_vdst: u8 unused = 126,
        } else if (D.Half) {
            0..8 ++ 14 => vdst: write Register<D, HalfBit::Own>,
            keeps vdst;
            use KeepsPart<With.Writes>;
        } else {
            if (With.Writes == Write::Whole) { 0..8 => vdst: write D.Target } else { 0..8 => vdst: update D.Target }
            use KeepsPart<With.Writes>;
            use ScalarResultOf<D>;
        }
        if (C == Mask) { is reads_mask; }
        if (With.Carry) { 8..15 => sdst: write Sdst<LaneMask> }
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
        .. => reserved,
        use UnusedSources<B, C>;
        use OpSelBits<D, A, B, C, With, Dpp>;
        syntax "{mnemonic}" operands("{vdst}" "{sdst}" "{src0}" "{src1}" "{src2}")
            any(op_sel [" byte_sel:{byte_sel}"] clamp(" clamp") ["{omod}"] tail unused_sources);
    }

    format OpSelBits<
        D, A, B, C, With, Dpp: bool,
        Halves: bool = (With.OpSel == OpSel::Halves && AnyHalf<D, A, B, C>), Sources = if(C: 3, B: 2, _: 1),
    > {
        if (Halves && D && D != Mask) {
            /// Takes the high half of each source, and last of the destination.
            11..(11 + Sources) ++ 14 => op_sel: [u1; (Sources + 1)] = 0,
        }
        // A comparison's result has no halves, but LLVM prints a place for it in the plain encoding.
        else if (Halves && D && !Dpp) { 11..13 ++ 0b0 => op_sel: [u1; 3] = 0 }
        else if (Halves || With.OpSel == OpSel::Flags) { 11..13 => op_sel: [u1; 2] = 0 }
        else if (With.OpSel == OpSel::WithAddend) { 11..13 ++ 0b0 ++ 14 => op_sel: [u1; 4] = 0 }
        else if (With.OpSel == OpSel::AddendAndResult) { 11..13 => ignored, 0b00 ++ 13..15 => op_sel: [u1; 4] = 0 }
        else if (With.OpSel == OpSel::SourceByte) {
            /// Which byte is converted, or written.
            12 ++ 11 => byte_sel: u2 = 0,
        }
        else if (With.OpSel == OpSel::ResultByte) { 13..15 => byte_sel: u2 = 0 }

        // llvm-objdump shows no halves for an instruction that has a short encoding too, or that cannot clamp.
        25 => long_only: bool view,
        if ((Halves || With.OpSel == OpSel::WithAddend) && HasDpp<D, A, B, C, With>) {
            text op_sel = (
                listed if (long_only == 0 || !With.Clamp && With.Writes == Write::Whole) => "" | [" op_sel:{op_sel}"]
            );
        } else {
            text op_sel = [" op_sel:{op_sel}"];
        }
    }

    let Long<T> = Signed<T, Source<T, Literal = true>, Bits = 42>;
    let FromLane<T> = Signed<T, Register<T, HalfBit::Own>, Bits = 9>;

    /// Up to three sources of any kind, with modifiers. A carry takes the bits of `abs` and `op_sel`.
    format Vop3<D, A, B, C, With>: 64 {
        use Vop3Word<D, A, B, C, With, Dpp = false>;
        use OneLiteral<64>;
        use Bus<A, B, C, With>;
        // Each source is SRC, its bit of OPSEL, the literal, NEG and ABS.
        if (With.Carry) {
            32..41 ++ 0b0 ++ 64..96 ++ 61 ++ 0b0 => src0: read Long<A>,
            41..50 ++ 0b0 ++ 64..96 ++ 62 ++ 0b0 => src1: read Long<B>,
            50..59 ++ 0b0 ++ 64..96 ++ 63 ++ 0b0 => src2: read Long<C>,
        } else {
            32..41 ++ 11 ++ 64..96 ++ 61 ++ 8 => src0: read Long<A>,
            41..50 ++ 12 ++ 64..96 ++ 62 ++ 9 => src1: read Long<B>,
            50..59 ++ 13 ++ 64..96 ++ 63 ++ 10 => src2: read Long<C>,
        }
        text tail = "";
    }

    // RDNA 3 reads the second source of a DPP instruction only from a vector register.
    let BesideDpp<T> = on(gfx110: if(T: VectorOnly<T>, _: none), _: T);

    // With a DPP word, which holds the first source and leaves no room for a literal.
    format Vop3WithDpp<D, A, B, C, With> {
        require (HasDpp<D, A, B, C, With>);
        use Vop3Word<D, A, B, C, With, Dpp = true>;
        use Bus<none, B, C, With>;
        if (With.Carry) {
            64..72 ++ 0b000 => src0: read FromLane<A>,
            41..50 ++ 0b000 => src1: read SignedSource<BesideDpp<B>>,
            50..59 ++ 0b000 => src2: read SignedSource<C>,
        } else {
            64..72 ++ 11 ++ 61 ++ 8 => src0: read FromLane<A>,
            41..50 ++ 12 ++ 62 ++ 9 => src1: read SignedSource<BesideDpp<B>>,
            50..59 ++ 13 ++ 63 ++ 10 => src2: read SignedSource<C>,
        }
    }

    /// `Vop3`, with the first source from another lane of the row.
    format Vop3Dpp<D, A, B, C, With>: 96 { use Vop3WithDpp<D, A, B, C, With>; use Dpp16<D, Src0 = 32, At = 64>; }
    /// `Vop3`, with the first source from another lane of eight.
    format Vop3Dpp8<D, A, B, C, With>: 96 { use Vop3WithDpp<D, A, B, C, With>; use Dpp8<Src0 = 32, At = 64>; }

    family LongDpp<D, A, B, C, With> { Vop3Dpp<D, A, B, C, With> "_e64_dpp", Vop3Dpp8<D, A, B, C, With> "_e64_dpp" }
    family LongOnly<D, A, B = none, C = none, With = Plain> {
        Vop3<D, A, B, C, With> | "_e64",
        LongDpp<D, A, B, C, With>,
    }
} }
