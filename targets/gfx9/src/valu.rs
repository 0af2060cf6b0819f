//! The formats of the vector ALU, and the families of encodings that its instructions come in.

isa_core::part! { valu {
    // What an opcode has beside its operands' types.
    //   Select:   the length of `op_sel`, whose last element is for the destination.
    //   Kept:     1 if the destination is also a source, `Partly` if a part of it stays.
    //   Sdwa:     0 none, 1 all of it, 2 only whole destinations, 3 only the source's part,
    //             4 as 1 with `Unshown` signs.
    //   Direct:   the first source may be `src_lds_direct`.
    //   Implicit: a scalar that it reads without naming it, or zero.
    //   Exec:     it writes its result to `exec` too.
    //   Masked:   `exec` turns its lanes off.
    let Has<Clamp, Omod, Select, Kept, Dpp, Sdwa, Carry, Direct, Implicit, Exec = 0, Masked = 1> = {
        Clamp = Clamp, Omod = Omod, Select = Select, Kept = Kept, Dpp = Dpp, Sdwa = Sdwa, Carry = Carry,
        Direct = Direct, Implicit = Implicit, Exec = Exec, Masked = Masked,
    };
    let OneLane<Kept = 0> = Has<none, none, 0, Kept, never, 0, none, 1, 0, Masked = 0>;
    let Plain<Select = 0, Kept = 0, Dpp = Dpp, Sdwa = 1, Carry = none, Direct = 1, Implicit = 0> =
        Has<none, none, Select, Kept, Dpp, Sdwa, Carry, Direct, Implicit>;
    let Clamps<Select = 0, Kept = 0, Dpp = Dpp, Sdwa = 1, Carry = none, Direct = 1, Implicit = 0> =
        Has<bool, none, Select, Kept, Dpp, Sdwa, Carry, Direct, Implicit>;
    let Scales<Select = 0, Kept = 0, Dpp = Dpp, Sdwa = 1, Carry = none, Direct = 1, Implicit = 0> =
        Has<bool, Omod, Select, Kept, Dpp, Sdwa, Carry, Direct, Implicit>;

    let First<T, With> = Like<T, Scalar = T.Scalar | Sgpr<T.count> only((254 * With.Direct)..(255 * With.Direct))>;

    /// Which lane each lane reads.
    layout Dpp: 9 {
        /// The lane to read within each group of four.
        case quad_perm { 0..8 => lanes: [u2; 4], 8 => 0, syntax "quad_perm:{lanes}"; }
        case row_shl { 0..4 => lanes: u4 except(0), 4..9 => 0x10, syntax "row_shl:{lanes}"; }
        case row_shr { 0..4 => lanes: u4 except(0), 4..9 => 0x11, syntax "row_shr:{lanes}"; }
        case row_ror { 0..4 => lanes: u4 except(0), 4..9 => 0x12, syntax "row_ror:{lanes}"; }
        case wave_shl { 0..9 => 0x130, syntax "wave_shl:1"; }
        case wave_rol { 0..9 => 0x134, syntax "wave_rol:1"; }
        case wave_shr { 0..9 => 0x138, syntax "wave_shr:1"; }
        case wave_ror { 0..9 => 0x13c, syntax "wave_ror:1"; }
        case row_mirror { 0..9 => 0x140, syntax "row_mirror"; }
        case row_half_mirror { 0..9 => 0x141, syntax "row_half_mirror"; }
        case row_bcast15 { 0..9 => 0x142, syntax "row_bcast:15"; }
        case row_bcast31 { 0..9 => 0x143, syntax "row_bcast:31"; }
        /// One lane of each row, on gfx942.
        #[on(cdna)] case row_newbcast { 0..4 => lane: u4, 4..9 => 0x15, syntax "row_newbcast:{lane}"; }
    }

    /// A part of a register.
    modifier Part: 3 {
        for n in 0..4 { "Byte{n}" "BYTE_{n}" },
        for n in 0..2 { "Word{n}" "WORD_{n}" },
        #[default] Dword "DWORD",
    }

    /// What becomes of the bits of the destination that are not written.
    modifier Unused: 2 { Pad "UNUSED_PAD", Sext "UNUSED_SEXT", #[default] Preserve "UNUSED_PRESERVE" }

    format Bus<A, B, C, Other, Count> {
        rule (crate::bus_reads([(src0, A.count), (src1, B.count), (src2, C.count), (Other, Count)], FreeRegister) <= 1)
            "it reads more scalars than the constant bus carries, which is one";
    }

    // The three ways in which a 32-bit word gets its sources. `C` is the carry or mask that it reads from `vcc`.
    format Short<A, B, C, With> {
        use OneLiteral<32>;
        use Bus<A, none, C, With.Implicit, (With.Implicit != 0)>;
        0..9 ++ 0b0 ++ 32..64 => src0: read Source<First<A, With>, 1, 7, 1>,
        if (B) { 9..17 => src1: read B.Vector } else { 0..0 => src1: none }
        text tail = "";
    }

    format Lanes<D, A, B, With> {
        use Dpp16<32, With.Dpp>;
        if (D) { use KeepsLanes; }
        0..9 => 0xfa,
        32..40 ++ 52..54 => src0: read Signed<A, A.Vector, 8>,
        if (B) { 9..17 ++ 54..56 => src1: read Signed<B, B.Vector, 8> }
        .. => ignored,
        #[on(cdna)] if (D.count == 2 || A.count == 2) {
            rule (dpp >> 4 == 0x15) "a 64-bit operation has only `row_newbcast`";
        }
        // Old listings write `bound_ctrl:0` for the bit that is set.
        text tail = any(" {dpp}" masks bound_ctrl(" bound_ctrl:" ("1" | input "0")));
    }

    #[on(gfx9)] let SdwaSource<T> = Signed<T, Source<T, 0>, 10>;
    #[on(Gfx803)] let SdwaSource<T> = Signed<T, Source<VectorOnly<T>, 0>, 10>;

    /// A source whose `neg` and `abs` LLVM reads and does not print.
    layout Unshown<T>: 12 {
        .. => ignored,
        case { 0..12 => value: SdwaSource<T>, syntax (exact "{value}" | output "{value.value}"); }
    }

    format Parts<A, B, C, With> {
        use Bus<A, B, C, 0, 0>;
        if (With.Sdwa == 0) { 0..0 => sdwa: never }
        0..9 => 0xf9,
        if (With.Sdwa == 4) { 32..40 ++ !55 ++ 0b0 ++ 52..54 => src0: read Unshown<A> }
        else if (A.Neg || With.Sdwa == 3) { 32..40 ++ !55 ++ 0b0 ++ 52..54 => src0: read SdwaSource<A> }
        else { 32..40 ++ !55 ++ 0b0 ++ 51 ++ 0b0 => src0: read SdwaSource<Extends<A>> }
        /// The part of the first source that is read.
        48..51 => src0_sel: Part,
        if (B) {
            if (With.Sdwa == 4) { 9..17 ++ !63 ++ 0b0 ++ 60..62 => src1: read Unshown<B> }
            else if (B.Neg) { 9..17 ++ !63 ++ 0b0 ++ 60..62 => src1: read SdwaSource<B> }
            else { 9..17 ++ !63 ++ 0b0 ++ 59 ++ 0b0 => src1: read SdwaSource<Extends<B>> }
            /// The part of the second source that is read.
            56..59 => src1_sel: Part,
        } else { 0..0 => src1: none, 0..0 => src1_sel: none }
        .. => ignored,
        text parts = any((" src0_sel:{src0_sel}" | input "") (" src1_sel:{src1_sel}" | input ""));
    }

    format PartOfResult<D, With> {
        if (With.Sdwa == 3) {
            40..43 => 6,
            45 => clamp: bool,
            46..48 => omod: Omod,
            text tail = any(clamp(" clamp") ["{omod}"] parts);
        } else {
            /// The part of the destination that is written.
            40..43 => dst_sel: Part only((6 * (With.Sdwa == 2))..7),
            /// What becomes of the rest of the destination.
            43..45 => dst_unused: Unused,
            keeps vdst if (dst_sel != Part::Dword && dst_unused == Unused::Preserve);
            45 => clamp: bool,
            #[on(gfx9)] if (D.Neg) { 46..48 => omod: Omod } else { 0..0 => omod: none }
            #[on(Gfx803)] 0..0 => omod: none,
            text tail = any(clamp(" clamp") ["{omod}"] (" dst_sel:{dst_sel}" | input "")
                (" dst_unused:{dst_unused}" | input "") parts);
        }
    }

    format ShortDestination<D, With> {
        use ReadsExec;
        if (With.Kept) { 17..25 => vdst: update D.Target } else { 17..25 => vdst: write D.Target }
        use KeepsPart<With.Kept>;
        use ScalarResultOf<D>;
    }

    format Vop1Word<D, With> {
        use ShortDestination<D, With>;
        9..17 => opcode,
        25..32 => 0b0111111,
        0..0 => src2: none,
        syntax "{mnemonic}" operands("{vdst}" "{src0}") tail;
    }

    // The carry, in and out, is always `vcc`, which text may leave out.
    format Vop2Word<D, C, With> {
        use ShortDestination<D, With>;
        25..31 => opcode,
        31 => 0,
        if (With.Carry) {
            0b1101010 => sdst: write Vcc,
            #[on(gfx9)] text carry = (", {sdst}" | input "");
            #[on(Gfx803)] text carry = ", {sdst}";
        }
        else { text carry = ""; }
        if (C) { 0b1101010 => src2: read Vcc, text mask = (", {src2}" | input ""); }
        else { 0..0 => src2: none, text mask = ""; }
        syntax "{mnemonic} {vdst}" carry ", {src0}, {src1}" mask tail;
    }

    format VopcWord<With> {
        use ReadsExec;
        if (With.Exec) { writes EXEC; }
        0b1101010 => vdst: write Vcc,
        0..0 => src2: none,
        17..25 => opcode,
        25..32 => 0b0111110,
        syntax "{mnemonic} " ("{vdst}, " | input "") "{src0}, {src1}" tail;
    }

    /// One source, in 32 bits.
    format Vop1<D, A, With>: 32 { use Vop1Word<D, With>; use Short<A, none, none, With>; }
    /// One source, from another lane.
    format Vop1Dpp<D, A, With>: 64 { use Vop1Word<D, With>; use Lanes<D, A, none, With>; }
    /// One source, on parts of registers.
    format Vop1Sdwa<D, A, With>: 64 {
        use Vop1Word<D, With>;
        use Parts<A, none, none, With>;
        use PartOfResult<D, With>;
    }
    /// Two sources, in 32 bits.
    format Vop2<D, A, B, C, With>: 32 { use Vop2Word<D, C, With>; use Short<A, B, C, With>; }
    /// Two sources, the first from another lane.
    format Vop2Dpp<D, A, B, C, With>: 64 { use Vop2Word<D, C, With>; use Lanes<D, A, B, With>; }
    /// Two sources, on parts of registers.
    format Vop2Sdwa<D, A, B, C, With>: 64 {
        use Vop2Word<D, C, With>;
        use Parts<A, B, C, With>;
        use PartOfResult<D, With>;
    }
    /// A comparison, in 32 bits.
    format Vopc<A, B, With>: 32 { use VopcWord<With>; use Short<A, B, none, With>; }

    /// `vcc` has a code of its own here, and so its number has no text.
    layout SdwaMask: 8 {
        case { 0b1101010 => value: Vcc, 0..7 => ignored, 7 => 0 }
        case { 0..7 => value: Sdst<2>, 7 => 1, lossy (value == VCC); }
    }

    /// A comparison of parts of registers.
    format VopcSdwa<A, B, With>: 64 {
        use VopcWord<With>;
        use Parts<A, B, none, With>;
        #[on(gfx9)] if (1) { 40..48 => vdst: write SdwaMask, text tail = parts; }
        #[on(Gfx803)] if (1) {
            45 => clamp: bool,
            syntax "{mnemonic} " ("{vdst}, " | input "") "{src0}, {src1}" any(clamp(" clamp") parts);
        }
    }

    /// Two sources and a constant. `Last` says whether the constant is the addend, or a factor.
    format Vop2Literal<T, Last>: 64 {
        use Vop2<T, NoSigns<T>, T, none, Plain<Implicit = 255>>;
        32..64 => constant: Constant<T.K>,
        if (Last) { syntax "{mnemonic} {vdst}, {src0}, {src1}, {constant}"; }
        else { syntax "{mnemonic} {vdst}, {src0}, {constant}, {src1}"; }
    }

    let Long<T> = Signed<T, Source<T, 0>, 10>;

    format Vop3Word<D, With> {
        if (With.Masked) { use ReadsExec; }
        if (With.Exec) { writes EXEC; }
        if (With.Kept) { 0..8 => vdst: update D.Target } else { 0..8 => vdst: write D.Target }
        use KeepsPart<With.Kept>;
        use ScalarResultOf<D>;
        8..15 => sdst: write Sdst<With.Carry.count>,
        if (With.Select) {
            /// Takes the high half of each source, and last of the destination.
            11..(10 + With.Select) ++ 14 => op_sel: [u1; With.Select] = 0,
        } else { 0..0 => op_sel: none }
        /// Keeps the result between 0 and 1, or in the integer's range.
        15 => clamp: With.Clamp,
        16..26 => opcode,
        26..32 => 0b110100,
        /// Scales the result.
        59..61 => omod: With.Omod,
        .. => ignored,
    }

    /// Up to three sources of any kind but a literal, with modifiers. A carry takes the bits of `abs`.
    format Vop3<D, A, B, C, With>: 64 {
        use Vop3Word<D, With>;
        use Bus<A, B, C, With.Implicit, ((With.Implicit != 0) + (With.Implicit == 106))>;
        if (With.Carry) {
            32..41 ++ 0b0 ++ 61 ++ 0b0 => src0: read Long<First<A, With>>,
            41..50 ++ 0b0 ++ 62 ++ 0b0 => src1: read Long<B>,
            50..59 ++ 0b0 ++ 63 ++ 0b0 => src2: read Long<C>,
        } else {
            32..41 ++ 0b0 ++ 61 ++ 8 => src0: read Long<First<A, With>>,
            41..50 ++ 0b0 ++ 62 ++ 9 => src1: read Long<B>,
            50..59 ++ 0b0 ++ 63 ++ 10 => src2: read Long<C>,
        }
        syntax "{mnemonic}" operands("{vdst}" "{sdst}" "{src0}" "{src1}" "{src2}")
            any([" op_sel:{op_sel}"] clamp(" clamp") ["{omod}"]);
    }

    /// `v_writelane_b32`, whose lane does not come over the constant bus if it is in `m0`.
    format Vop3Lane: 64 {
        use Vop3Word<B32, OneLane<Kept = Partly>>;
        32..41 ++ 0b0 => src0: read Source<ScalarOnly<B32>, 0>,
        41..50 ++ 0b0 => src1: read Source<ScalarOnly<B32>, 0>,
        rule (src1 == M0 || crate::bus_reads([(src0, 1), (src1, 1), (0, 0), (0, 0)], FreeRegister) <= 1)
            "it reads more scalars than the constant bus carries, which is one";
        syntax "{mnemonic} {vdst}, {src0}, {src1}";
    }

    family Unary<D, A, With = Plain> {
        Vop1<D, A, With> "_e32",
        Vop3<D, A, none, none, With> + 0x140 "_e64",
        Vop1Sdwa<D, A, With> "_sdwa",
        Vop1Dpp<D, A, With> "_dpp",
    }

    family Binary<D, A, B, C = none, With = Plain> {
        Vop2<D, A, B, C, With> "_e32",
        Vop3<D, A, B, C, With> + 0x100 "_e64",
        Vop2Sdwa<D, A, B, C, With> "_sdwa",
        Vop2Dpp<D, A, B, C, With> "_dpp",
    }

    family Compare<A, B, With = Plain> {
        Vopc<A, B, With> "_e32",
        Vop3<Mask, A, B, none, With> "_e64",
        #[on(gfx9)] VopcSdwa<A, B, With> "_sdwa",
        #[on(Gfx803)] VopcSdwa<A, B, With> | "_sdwa",
    }

    family CompareExec<A, B, With = Plain> {
        Compare<A, B, Has<With.Clamp, none, 0, 0, never, With.Sdwa, none, 1, 0, Exec = 1>>,
    }

    family LongOnly<D, A, B = none, C = none, With = Plain> { Vop3<D, A, B, C, With> | "_e64" }
    family ShortOnly<D, A, With = Plain<Direct = 0>> { Vop1<D, A, With> | "_e32" }
    family WriteLane { Vop3Lane | "_e64" }

    /// No operands.
    format Vop1Bare: 32 {
        0..9 => unused_src0: u9 except(0xf9, 0xfa) unused = 0,
        9..17 => opcode,
        17..25 => ignored,
        25..32 => 0b0111111,
        syntax "{mnemonic}";
    }
    /// No operands, in 64 bits.
    format Vop3Bare: 64 { 16..26 => opcode, 26..32 => 0b110100, .. => ignored, syntax "{mnemonic}" exact("_e64"); }
    /// No operands, with the word of `Vop1Sdwa`.
    format SdwaBare: 64 {
        0..9 => 0xf9,
        9..17 => opcode,
        25..32 => 0b0111111,
        .. => ignored,
        syntax "{mnemonic}" exact("_sdwa");
    }
    family Bare { Vop1Bare | "_e32", Vop3Bare + 0x140 | "_e64" }
    family Idle { Bare, SdwaBare | "_sdwa", Vop1Dpp<none, none, Plain> | "_dpp" }
} }
