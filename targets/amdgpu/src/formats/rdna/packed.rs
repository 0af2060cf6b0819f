//! Packed math and dot products, and what matrix products have in common.

isa_core::part! { #[doc(hidden)] pub rdna_packed {
    format Vop3pWord<Clamp: bool> {
        is unit = Unit::Vector;
        use ReadsExec;
        if (Clamp) { 15 => clamp: bool }
        16..23 => opcode,
        24..32 => 0xcc,
        .. => reserved,
    }

    // Sets of sources, with a bit for each.
    let NoSources = 0b000;
    let Factors = 0b011;
    let Addend = 0b100;
    let AllSources = 0b111;

    // `Lo` and `Hi` are the sources whose half can be negated.
    format Negation<Sources, Lo, Hi> {
        if (Lo) {
            /// Negates the low half of each source. For an integer, it says that the source is signed.
            61..(61 + Sources) => neg_lo: [u1; Sources] = 0,
        }
        if (Hi) {
            /// Negates the high half of each source.
            8..(8 + Sources) => neg_hi: [u1; Sources] = 0,
        }
        rule (neg_lo & !Lo == 0 && neg_hi & !Hi == 0) "that source cannot be negated";
    }

    // What a packed opcode has. A `Mix` has `neg` and `abs` on its sources instead of `neg_lo` and `neg_hi`.
    let Packs<
        OpSel: bool = true, Clamp: bool = true, Negates = AllSources, Mix: bool = false, Writes: Write = Write::Whole,
    > = { OpSel = OpSel, Clamp = Clamp, Negates = Negates, Mix = Mix, Writes = Writes };
    let Fp8Dot = Packs<OpSel = false, Clamp = false, Negates = Addend>;

    format PackedWord<C, With, Sources = if(C: 3, _: 2)> {
        use Vop3pWord<With.Clamp>;
        use PackedHalves<Sources, With.OpSel, With.Mix>;
        use Negation<Sources, Lo = With.Negates, Hi = With.Negates>;
        0..8 => vdst: write Vgpr,
        use KeepsPart<With.Writes>;
        use UnusedSources<B32, C>;
        syntax "{mnemonic}" operands("{vdst}" "{src0}" "{src1}" "{src2}")
            any([" op_sel:{op_sel}"] [" op_sel_hi:{op_sel_hi}"] [" neg_lo:{neg_lo}"] [" neg_hi:{neg_hi}"]
                clamp(" clamp") tail unused_halves unused_sources);
    }

    /// Two 16-bit operations at once, or a dot product.
    format Vop3p<A, B, C, With>: 64 {
        use PackedWord<C, With>;
        use OneLiteral<64>;
        use Bus<A, B, C, Plain>;
        if (With.Mix) {
            32..41 ++ 0b0 ++ 64..96 ++ 61 ++ 8 => src0: read Long<A>,
            41..50 ++ 0b0 ++ 64..96 ++ 62 ++ 9 => src1: read Long<B>,
            50..59 ++ 0b0 ++ 64..96 ++ 63 ++ 10 => src2: read Long<C>,
        } else {
            32..41 ++ 0b0 ++ 64..96 => src0: read Source<A, Literal = true>,
            41..50 ++ 0b0 ++ 64..96 => src1: read Source<B, Literal = true>,
            50..59 ++ 0b0 ++ 64..96 => src2: read Source<C, Literal = true>,
        }
        text tail = "";
    }

    format Vop3pWithDpp<A, B, C, With> {
        use PackedWord<C, With>;
        if (With.Mix) {
            64..72 ++ 0b0 ++ 61 ++ 8 => src0: read FromLane<A>,
            41..50 ++ 0b0 ++ 62 ++ 9 => src1: read SignedSource<VectorOnly<B>>,
            50..59 ++ 0b0 ++ 63 ++ 10 => src2: read SignedSource<C>,
        } else if (With == Fp8Dot) {
            64..72 => src0: read Vgpr,
            41..50 => src1: read Vgpr + 256,
            50..59 => src2: read Vgpr + 256,
        } else {
            64..72 => src0: read Vgpr,
            41..50 ++ 0b0 => src1: read Source<BesideDpp<B>>,
            50..59 ++ 0b0 => src2: read Source<C>,
        }
    }

    /// `Vop3p`, with the first source from another lane of the row.
    format Vop3pDpp<A, B, C, With>: 96 { use Vop3pWithDpp<A, B, C, With>; use Dpp16<B32, Src0 = 32, At = 64>; }
    /// `Vop3p`, with the first source from another lane of eight.
    format Vop3pDpp8<A, B, C, With>: 96 { use Vop3pWithDpp<A, B, C, With>; use Dpp8<Src0 = 32, At = 64>; }

    // Nothing in `With` applies here.
    family Packed<A, B, C = none, With = Plain, OpSel: bool = true> { Vop3p<A, B, C, Packs<OpSel = OpSel>> | "_e64" }
    family PackedWithDpp<A, B, C, With = Packs> {
        Vop3p<A, B, C, With> | "_e64",
        Vop3pDpp<A, B, C, With> "_e64_dpp",
        Vop3pDpp8<A, B, C, With> "_e64_dpp",
    }
    let Either = Like<F16, Half = false>;
    family Mixed<Writes: Write = Write::Whole> {
        PackedWithDpp<Either, Either, Either, Packs<Negates = NoSources, Mix = true, Writes = Writes>>,
    }

    // A matrix is spread over the wave, so that 64 lanes hold it in half the registers. Rows give its size for 32.
    let Spread<T> = ((T.count + LaneMask - 1) / LaneMask);
    let Matrix<T> = Vgpr<Spread<T>>;

    format MatrixWord<With> {
        use Vop3pWord<With.Clamp>;
        is class = Class::Wmma;
        use Negation<Sources = 3, Lo = With.NegLo, Hi = With.NegHi>;
        syntax "{mnemonic} {vdst}, {src0}, {src1}, {src2}"
            any(selection [" neg_lo:{neg_lo}"] [" neg_hi:{neg_hi}"] clamp(" clamp"));
        is clobbers_early;
    }

    Packed {
        0x16 => v_dot4_i32_iu8<B32, B32, B32, OpSel = false> alias v_dot4_i32_i8 { is class = Class::Dot; },
        0x18 => v_dot8_i32_iu4<B32, B32, B32, OpSel = false> alias v_dot8_i32_i4 { is class = Class::Dot; },
    }

    PackedWithDpp {
        0x13 => v_dot2_f32_f16<PackedF16, PackedF16, B32> { is class = Class::Dot; },
        0x1a => v_dot2_f32_bf16<PackedBf16, PackedBf16, B32> { is class = Class::Dot; },
    }
} }
