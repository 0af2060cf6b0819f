//! The formats of the vector ALU, and the families of encodings that its instructions come in.

isa_core::part! { valu {
    // What an opcode has beside its operands' types.
    //   Select: what bits 11..15 are. 0 nothing, 1 `op_sel` for the sources and the destination, 2 two flags,
    //           3 as 1 with a place for a third source, 4 and 5 `byte_sel` for the source and for the destination,
    //           6 as 3 without the first two sources, 7 as 1 without the destination.
    //   Kept:   1 if the destination is also a source, `Partly` if a part of it stays, as the other half always does.
    //   Bus:    how many scalars it may read, of which `Implicit` is one if it is not zero.
    //   Masked: `exec` turns its lanes off.
    let Has<Clamp = none, Omod = none, Select = 0, Kept = 0, Dpp = Dpp, Carry = none, Bus = 2, Implicit = 0,
            Masked = 1> = {
        Clamp = Clamp, Omod = Omod, Select = Select, Kept = Kept, Dpp = Dpp, Carry = Carry, Bus = Bus,
        Implicit = Implicit, Masked = Masked,
    };
    let OneLane<Kept = 0> = Has<Kept = Kept, Dpp = never, Masked = 0>;
    let Plain<Select = 0, Kept = 0, Dpp = Dpp, Carry = none, Bus = 2, Implicit = 0> =
        Has<none, none, Select, Kept, Dpp, Carry, Bus, Implicit>;
    let Clamps<Select = 0, Kept = 0, Dpp = Dpp, Carry = none> = Has<bool, none, Select, Kept, Dpp, Carry>;
    let Scales<Select = 0, Kept = 0, Dpp = Dpp, Carry = none, Implicit = 0> =
        Has<bool, Omod, Select, Kept, Dpp, Carry, 2, Implicit>;

    /// Which lane each lane reads, within its row of 16.
    layout Dpp: 9 {
        /// The lane to read within each group of four.
        case quad_perm { 0..8 => lanes: [u2; 4], 8 => 0, syntax "quad_perm:{lanes}"; }
        case row_shl { 0..4 => lanes: u4 except(0), 4..9 => 0x10, syntax "row_shl:{lanes}"; }
        case row_shr { 0..4 => lanes: u4 except(0), 4..9 => 0x11, syntax "row_shr:{lanes}"; }
        case row_ror { 0..4 => lanes: u4 except(0), 4..9 => 0x12, syntax "row_ror:{lanes}"; }
        case row_mirror { 0..9 => 0x140, syntax "row_mirror"; }
        case row_half_mirror { 0..9 => 0x141, syntax "row_half_mirror"; }
        case row_share { 0..4 => lane: u4, 4..9 => 0x15, syntax "row_share:{lane}"; }
        case row_xmask { 0..4 => mask: u4, 4..9 => 0x16, syntax "row_xmask:{mask}"; }
    }

    format Lanes16<With, Code, At> {
        use Dpp16<At, With.Dpp>;
        Code..(Code + 9) => 0xfa,
        /// Reads lanes that are turned off, too.
        (At + 18) => fi: bool,
        .. => reserved,
        text lanes = any(" {dpp}" masks [" bound_ctrl:{bound_ctrl}"] [" fi:{fi}"]);
    }

    layout FetchInactive: 9 { case { 0b0 => value: bool, 0..9 => 0xe9 } case { 0b1 => value: bool, 0..9 => 0xea } }

    format Lanes8<With, Code, At> {
        Code..(Code + 9) => fi: FetchInactive = 0xe9,
        /// The lane to read within each group of eight.
        (At + 8)..(At + 32) => dpp8: [u3; 8] named,
        if (With.Dpp == never) { 0..0 => dpp: never }
        text lanes = any(" dpp8:{dpp8}" [" fi:{fi}"]);
    }

    // The three ways in which a 32-bit word gets its sources.
    format Short<A, B, With, Carry> {
        use OneLiteral<32>;
        0..9 ++ 0b0 ++ 32..64 => src0: read Source<A, 1, 7, 1>,
        if (B) { 9..17 => src1: read Register<B> }
        rule (crate::bus_reads([(src0, A.count), (106, Carry * LaneMask), (With.Implicit, With.Implicit.signum()),
            (0, 0)], FreeRegister) <= With.Bus)
            "it reads more scalars than the constant bus carries";
        text lanes = "";
    }
    format Short16<A, B, With> {
        use Lanes16<With, 0, 32>;
        32..40 ++ 52..54 => src0: read Signed<A, Register<A>, 8>,
        if (B) { 9..17 ++ 54..56 => src1: read Signed<B, Register<B>, 8> }
    }
    format Short8<A, B, With> {
        use Lanes8<With, 0, 32>;
        32..40 => src0: read Register<A>,
        if (B) { 9..17 => src1: read Register<B> }
    }

    format ShortDestination<D, With> {
        use ReadsExec;
        if (D.Vector == never) { 17..25 => vdst: write D.Target }
        else if (With.Kept) { 17..25 => vdst: update Register<D> }
        else { 17..25 => vdst: write Register<D> }
        use KeepsPart<With.Kept>;
        use ScalarResultOf<D>;
        if (D.Half) { keeps vdst; }
    }

    format Vop1Word<D, With> {
        use ShortDestination<D, With>;
        9..17 => opcode,
        25..32 => 0b0111111,
        syntax "{mnemonic}" operands("{vdst}" "{src0}") lanes;
    }

    // The carry, in and out, is always `vcc`, which text may leave out.
    format Vop2Word<D, C, With> {
        use ShortDestination<D, With>;
        25..31 => opcode,
        31 => 0,
        if (With.Carry) { 0b1101010 => sdst: write Vcc, text carry = (", {sdst}" | input ""); }
        else { text carry = ""; }
        if (C) { 0b1101010 => src2: read Vcc, text mask = (", {src2}" | input ""); } else { text mask = ""; }
        syntax "{mnemonic} {vdst}" carry ", {src0}, {src1}" mask lanes;
    }

    format VopcWord<D> {
        use ReadsExec;
        17..25 => opcode,
        25..32 => 0b0111110,
        if (D) { 0b1101010 => vdst: write Vcc, text result = ("{vdst}, " | input ""); }
        else { use WritesExec; text result = ""; }
        syntax "{mnemonic} " result "{src0}, {src1}" lanes;
    }

    /// One source, in 32 bits.
    format Vop1<D, A, With>: 32 { use Vop1Word<D, With>; use Short<A, none, With, 0>; }
    /// One source, from another lane of the row.
    format Vop1Dpp<D, A, With>: 64 { use Vop1Word<D, With>; use Short16<A, none, With>; use KeepsLanes; }
    /// One source, from another lane of eight.
    format Vop1Dpp8<D, A, With>: 64 { use Vop1Word<D, With>; use Short8<A, none, With>; }
    /// Two sources, in 32 bits.
    format Vop2<D, A, B, C, With>: 32 { use Vop2Word<D, C, With>; use Short<A, B, With, (C != none)>; }
    /// Two sources, the first from another lane of the row.
    format Vop2Dpp<D, A, B, C, With>: 64 { use Vop2Word<D, C, With>; use Short16<A, B, With>; use KeepsLanes; }
    /// Two sources, the first from another lane of eight.
    format Vop2Dpp8<D, A, B, C, With>: 64 { use Vop2Word<D, C, With>; use Short8<A, B, With>; }
    /// A comparison, in 32 bits.
    format Vopc<D, A, B, With>: 32 { use VopcWord<D>; use Short<A, B, With, 0>; }
    /// A comparison with another lane of the row.
    format VopcDpp<D, A, B, With>: 64 { use VopcWord<D>; use Short16<A, B, With>; }
    /// A comparison with another lane of eight.
    format VopcDpp8<D, A, B, With>: 64 { use VopcWord<D>; use Short8<A, B, With>; }

    /// Two sources and a constant. `Last` says whether the constant is the addend, or a factor.
    format Vop2Literal<T, Last>: 64 {
        use Vop2<T, NoSigns<T>, T, none, Plain>;
        32..64 => constant: Constant<T.K>,
        if (Last) { syntax "{mnemonic} {vdst}, {src0}, {src1}, {constant}"; }
        else { syntax "{mnemonic} {vdst}, {src0}, {constant}, {src1}"; }
    }

    format Vop3Word<D, A, B, C, With, Selects = With.Select> {
        if (With.Masked) { use ReadsExec; }
        shared 11..15 "`op_sel` contradicts a `.l` or `.h`";
        if (D == none && A) {
            use WritesExec;
            0..8 => unused_vdst: u8 unused = 126,
            0..0 => vdst: none,
        } else if (D.Half != 1) {
            if (With.Kept) { 0..8 => vdst: update D.Target } else { 0..8 => vdst: write D.Target }
            use KeepsPart<With.Kept>;
            use ScalarResultOf<D>;
        } else {
            0..8 ++ 14 => vdst: write Register<D, 8>,
            keeps vdst;
        }
        8..15 => sdst: write Sdst<With.Carry.count>,
        /// Keeps the result between 0 and 1, or in the integer's range.
        15 => clamp: With.Clamp,
        16..26 => opcode,
        26..32 => 0b110101,
        /// Scales the result.
        59..61 => omod: With.Omod,
        .. => reserved,
        // Later LLVM writes 0x80 for a source that is not used.
        if (A == none) { 32..41 => ignored }
        if (B == none) { 41..50 => ignored }
        if (C == none) { 50..59 => ignored }
        use Select<(1 + (B != none) + (C != none)), Selects>;
        // llvm-objdump shows no halves for an instruction that has a short encoding too, or that cannot clamp.
        25 => long_only: bool view,
        if (With.Select > 0 && With.Select < 4 && With.Dpp != never) {
            text select = (listed if (long_only == 0 || With.Clamp + With.Kept == 0) => "" | [" op_sel:{op_sel}"]);
        } else {
            text select = [" op_sel:{op_sel}"];
        }
        text tail = any(select [" byte_sel:{byte_sel}"] clamp(" clamp") ["{omod}"] lanes);
        syntax "{mnemonic}" operands("{vdst}" "{sdst}" "{src0}" "{src1}" "{src2}") tail;
    }

    format Select<Sources, Kind> {
        if (Kind == 1) {
            /// Takes the high half of each source, and last of the destination.
            11..(11 + Sources) ++ 14 => op_sel: [u1; (Sources + 1)] = 0,
        }
        else if (Kind == 2) { 11..13 => op_sel: [u1; 2] = 0 }
        else if (Kind == 3) { 11..13 ++ 0b0 ++ 14 => op_sel: [u1; 4] = 0 }
        else if (Kind == 7) { 11..13 ++ 0b0 => op_sel: [u1; 3] = 0 }
        else if (Kind == 6) { 11..13 => ignored, 0b00 ++ 13..15 => op_sel: [u1; 4] = 0 }
        else { 0..0 => op_sel: none }
        if (Kind == 4) {
            /// Which byte is converted, or written.
            12 ++ 11 => byte_sel: u2 = 0,
        }
        else if (Kind == 5) { 13..15 => byte_sel: u2 = 0 }
        else { 0..0 => byte_sel: none }
    }

    let Long<T> = Signed<T, Source<T, 1>, 42>;
    let Lane<T> = Signed<T, Register<T, 8>, 9>;
    let BesideLane<T> = Signed<T, Source<T, 0>, 10>;

    format Bus<A, B, C, With> {
        rule (crate::bus_reads([(src0, A.count), (src1, B.count), (src2, C.count),
            (With.Implicit, With.Implicit.signum() + (With.Implicit == VCC) as i64)], FreeRegister) <= With.Bus)
            "it reads more scalars than the constant bus carries";
    }

    /// Up to three sources of any kind, with modifiers. A carry takes the bits of `abs` and `op_sel`.
    format Vop3<D, A, B, C, With>: 64 {
        if (D == Mask && With.Select) { use Vop3Word<D, A, B, C, With, 7>; } else { use Vop3Word<D, A, B, C, With>; }
        use OneLiteral<64>;
        use Bus<A, B, C, With>;
        if (With.Carry) {
            32..41 ++ 0b0 ++ 64..96 ++ 61 ++ 0b0 => src0: read Long<A>,
            41..50 ++ 0b0 ++ 64..96 ++ 62 ++ 0b0 => src1: read Long<B>,
            50..59 ++ 0b0 ++ 64..96 ++ 63 ++ 0b0 => src2: read Long<C>,
        } else {
            32..41 ++ 11 ++ 64..96 ++ 61 ++ 8 => src0: read Long<A>,
            41..50 ++ 12 ++ 64..96 ++ 62 ++ 9 => src1: read Long<B>,
            50..59 ++ 13 ++ 64..96 ++ 63 ++ 10 => src2: read Long<C>,
        }
        text lanes = "";
    }

    format Vop3Lanes<D, A, B, C, With> {
        if (D == Mask && With.Select) { use Vop3Word<D, A, B, C, With, 2>; } else { use Vop3Word<D, A, B, C, With>; }
        use Bus<none, B, C, With>;
        if (With.Carry) {
            64..72 ++ 0b000 => src0: read Lane<A>,
            41..50 ++ 0b000 => src1: read BesideLane<B>,
            50..59 ++ 0b000 => src2: read BesideLane<C>,
        } else {
            64..72 ++ 11 ++ 61 ++ 8 => src0: read Lane<A>,
            41..50 ++ 12 ++ 62 ++ 9 => src1: read BesideLane<B>,
            50..59 ++ 13 ++ 63 ++ 10 => src2: read BesideLane<C>,
        }
    }

    /// `Vop3`, with the first source from another lane of the row.
    format Vop3Dpp<D, A, B, C, With>: 96 {
        use Vop3Lanes<D, A, B, C, With>;
        use Lanes16<With, 32, 64>;
        if (D && D != Mask) { use KeepsLanes; }
    }
    /// `Vop3`, with the first source from another lane of eight.
    format Vop3Dpp8<D, A, B, C, With>: 96 { use Vop3Lanes<D, A, B, C, With>; use Lanes8<With, 32, 64>; }

    family Long3<D, A, B, C, With> { Vop3Dpp<D, A, B, C, With> "_e64_dpp", Vop3Dpp8<D, A, B, C, With> "_e64_dpp" }

    family Unary<D, A, With = Plain> {
        Vop1<D, A, With> "_e32",
        Vop3<D, A, none, none, With> + 0x180 "_e64",
        Vop1Dpp<D, A, With> "_dpp",
        Vop1Dpp8<D, A, With> "_dpp",
        Long3<D, A, none, none, With> + 0x180,
    }

    family Binary<D, A, B, C = none, With = Plain> {
        Vop2<D, A, B, C, With> "_e32",
        Vop3<D, A, B, C, With> + 0x100 "_e64",
        Vop2Dpp<D, A, B, C, With> "_dpp",
        Vop2Dpp8<D, A, B, C, With> "_dpp",
        Long3<D, A, B, C, With> + 0x100,
    }

    family Compare<D, A, B, With = Plain> {
        Vopc<D, A, B, With> "_e32",
        Vop3<D, A, B, none, With> "_e64",
        VopcDpp<D, A, B, With> | "_dpp",
        VopcDpp8<D, A, B, With> | "_dpp",
        Long3<D, A, B, none, With>,
    }

    family LongOnly<D, A, B = none, C = none, With = Plain> { Vop3<D, A, B, C, With> | "_e64", Long3<D, A, B, C, With> }
    family ShortOnly<D, A, With = Plain> { Vop1<D, A, With> | "_e32" }

    /// No operands.
    format Vop1Bare: 32 { 0..9 | 17..25 => ignored, 9..17 => opcode, 25..32 => 0b0111111, syntax "{mnemonic}"; }
    /// No operands, in 64 bits.
    format Vop3Bare: 64 { 16..26 => opcode, 26..32 => 0b110101, .. => ignored, syntax "{mnemonic}" exact("_e64"); }
    family Bare { Vop1Bare | "_e32", Vop3Bare + 0x180 | "_e64" }
} }
