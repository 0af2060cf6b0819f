//! `bfn`: any boolean function of three sources.

isa_core::part! { boolean {
    /// The conditional modifier of `bfn`, which has fewer tests than other instructions.
    layout Outcome: 4 {
        /// No flag is written.
        case none { 0..2 => ignored, 2..4 => 0, syntax ""; }
        /// Whether the result is zero.
        case zero { 0..2 => flag: Flag, 2..4 => 1, #[on(Brw)] syntax ".z.{flag}"; #[on(Iga)] syntax " (eq){flag}"; }
        /// Whether the result is above zero.
        case positive { 0..2 => flag: Flag, 2..4 => 2, #[on(Brw)] syntax ".g.{flag}"; #[on(Iga)] syntax " (gt){flag}"; }
        /// Whether the result is below zero.
        case negative { 0..2 => flag: Flag, 2..4 => 3, #[on(Brw)] syntax ".l.{flag}"; #[on(Iga)] syntax " (lt){flag}"; }
    }

    /// A truth table in the place of the source modifiers.
    format Boolean: 128 {
        use Three<Saturates = false, Cond = none>;
        /// Bit `s0 + 2 * s1 + 4 * s2` is the result for those inputs.
        84..88 ++ 92..96 => table: u8,
        84..88 ++ 92..96 => formula: Formula view,
        22..24 ++ 44..46 => condition: write Outcome from(channel / 4)
            covers(crate::extents::flag_halves(size, channel)) = 0,
        40..43 ++ 39 ++ 64..80 ++ 35 ++ 43 ++ 0b00 ++ 46 => src0: read TernarySource<Unmodified> covers(1 << size),
        88..91 ++ 39 ++ 96..112 ++ 83 ++ 91 ++ 0b00 => src1: read TernaryRegister<Unmodified> covers(1 << size),
        80..83 ++ 39 ++ 112..128 ++ 0b0000 ++ 47 => src2: read TernarySource<Unmodified, Last = true> covers(1 << size),
        #[on(Brw)] text head = guard "{mnemonic}[{table:#x}]" debug ["{condition}"] "({size}) {dst} ";
        #[on(Iga)] text function = ("." "{formula}" | input ".{table:#x}");
    }

    Boolean {
        /// Applies a truth table to each bit of three sources.
        0x6b => bfn,
    }

    /// How IGA writes each truth table.
    modifier Formula: 8 {
        T00 "(zeros)", T01 "(~s0&~s1&~s2)", T02 "(s0&~s1&~s2)", T03 "(~s1&~s2)", T04 "(~s0&s1&~s2)", T05 "(~s0&~s2)",
        T06 "((s0^s1)&~s2)", T07 "((~s0|~s1)&~s2)", T08 "(s0&s1&~s2)", T09 "((s0^~s1)&~s2)", T0A "(s0&~s2)",
        T0B "((s0|~s1)&~s2)", T0C "(s1&~s2)", T0D "((~s0|s1)&~s2)", T0E "((s0|s1)&~s2)", T0F "(~s2)",
        T10 "(~s0&~s1&s2)", T11 "(~s0&~s1)", T12 "((s0^s2)&~s1)", T13 "((~s0|~s2)&~s1)", T14 "(~s0&(s1^s2))",
        T15 "(~s0&(~s1|~s2))", T16 "(s0^(s0&s1|s1^s2))", T17 "(~s0&~s1|(~s0|~s1)&~s2)", T18 "((s0^s2)&(s1^s2))",
        T19 "(s0^(s0&s2|~s1))", T1A "(s0^(s0|~s1)&s2)", T1B "(s0&~s2|~s0&~s1)", T1C "((s0&s2|s1)^s2)",
        T1D "(~s0&~s1|s1&~s2)", T1E "((s0|s1)^s2)", T1F "(~s0&~s1|~s2)", T20 "(s0&~s1&s2)", T21 "((s0^~s2)&~s1)",
        T22 "(s0&~s1)", T23 "((s0|~s2)&~s1)", T24 "((s0^s1)&(s1^s2))", T25 "(s0^(s0&s1|~s2))", T26 "(s0^(s0|~s2)&s1)",
        T27 "(s0&~s1|~s0&~s2)", T28 "(s0&(s1^s2))", T29 "(s0^(s0|~s1)&(s1^~s2))", T2A "(s0&(~s1|~s2))",
        T2B "(s0&~s1|(s0|~s1)&~s2)", T2C "((~s0&s2|s1)^s2)", T2D "((~s0|s1)^s2)", T2E "(s0&~s1|s1&~s2)",
        T2F "(s0&~s1|~s2)", T30 "(~s1&s2)", T31 "((~s0|s2)&~s1)", T32 "((s0|s2)&~s1)", T33 "(~s1)",
        T34 "((s0&s1|s2)^s1)", T35 "(~s0&~s2|~s1&s2)", T36 "((s0|s2)^s1)", T37 "(~s0&~s2|~s1)", T38 "((~s0&s1|s2)^s1)",
        T39 "((~s0|s2)^s1)", T3A "(s0&~s2|~s1&s2)", T3B "(s0&~s2|~s1)", T3C "(s1^s2)", T3D "(~s0&~s1|s1^s2)",
        T3E "(s0&~s1|s1^s2)", T3F "(~s1|~s2)", T40 "(~s0&s1&s2)", T41 "(~s0&(s1^~s2))", T42 "((s0^s1)&(s1^~s2))",
        T43 "((s0&s1|~s2)^s1)", T44 "(~s0&s1)", T45 "(~s0&(s1|~s2))", T46 "(s0^(s0&s2|s1))", T47 "(~s0&s1|~s1&~s2)",
        T48 "((s0^s2)&s1)", T49 "(s0^(s0&s2|s1^~s2))", T4A "(s0^(s0|s1)&s2)", T4B "((s0|~s1)^s2)", T4C "((~s0|~s2)&s1)",
        T4D "(~s0&s1|(~s0|s1)&~s2)", T4E "(s0&~s2|~s0&s1)", T4F "(~s0&s1|~s2)", T50 "(~s0&s2)", T51 "(~s0&(~s1|s2))",
        T52 "(s0^(s0&s1|s2))", T53 "(~s0&s2|~s1&~s2)", T54 "(~s0&(s1|s2))", T55 "(~s0)", T56 "(s0^(s1|s2))",
        T57 "(~s0|~s1&~s2)", T58 "(s0^(s0&~s1|s2))", T59 "(s0^(~s1|s2))", T5A "(s0^s2)", T5B "(s0^s2|~s0&~s1)",
        T5C "(~s0&s2|s1&~s2)", T5D "(~s0|s1&~s2)", T5E "(s0^s2|s1&~s2)", T5F "(~s0|~s2)", T60 "((s0^s1)&s2)",
        T61 "(s0^(s0&s1|s1^~s2))", T62 "(s0^(s0|s2)&s1)", T63 "((s0|~s2)^s1)", T64 "(s0^(s0&~s2|s1))",
        T65 "(s0^(s1|~s2))", T66 "(s0^s1)", T67 "(s0^s1|~s0&~s2)", T68 "(s0^(s0|s1)&(s1^~s2))", T69 "(s0^s1^~s2)",
        T6A "(s0^s1&s2)", T6B "(s0^s1&s2|~s1&~s2)", T6C "((~s0|~s2)^~s1)", T6D "(s0^(s1|~s2)|s1&~s2)",
        T6E "(s0^s1|s0&~s2)", T6F "(s0^s1|~s2)", T70 "((~s0|~s1)&s2)", T71 "(~s0&s2|(~s0|s2)&~s1)",
        T72 "(s0&~s1|~s0&s2)", T73 "(~s0&s2|~s1)", T74 "(~s0&s1|~s1&s2)", T75 "(~s0|~s1&s2)", T76 "(s0^s1|~s0&s2)",
        T77 "(~s0|~s1)", T78 "((~s0|~s1)^~s2)", T79 "(s0^(~s1|s2)|~s1&s2)", T7A "(s0^s2|s0&~s1)", T7B "(s0^s2|~s1)",
        T7C "(~s0&s1|s1^s2)", T7D "(~s0|s1^s2)", T7E "(s0^s1|s1^s2)", T7F "(~s0|~s1|~s2)", T80 "(s0&s1&s2)",
        T81 "((s0^~s1)&(s1^~s2))", T82 "(s0&(s1^~s2))", T83 "((~s0&s1|~s2)^s1)", T84 "((s0^~s2)&s1)",
        T85 "(s0^(s0&~s1|~s2))", T86 "(s0^(s0|s1)&(s1^s2))", T87 "((~s0|~s1)^s2)", T88 "(s0&s1)",
        T89 "(s0^(s0|~s2)&~s1)", T8A "(s0&(s1|~s2))", T8B "(s0&s1|~s1&~s2)", T8C "((s0|~s2)&s1)", T8D "(s0&s1|~s0&~s2)",
        T8E "(s0&s1|(s0|s1)&~s2)", T8F "(s0&s1|~s2)", T90 "((s0^~s1)&s2)", T91 "(s0^(s0&~s2|~s1))",
        T92 "(s0^(s0|s2)&(s1^s2))", T93 "((~s0|~s2)^s1)", T94 "(s0^(s0&~s1|s1^s2))", T95 "(s0^(~s1|~s2))",
        T96 "(s0^s1^s2)", T97 "(s0^(~s1|~s2)|~s1&~s2)", T98 "(s0^(s0|s2)&~s1)", T99 "(s0^~s1)", T9A "(s0^~s1&s2)",
        T9B "(s0^~s1|s0&~s2)", T9C "((s0|~s2)^~s1)", T9D "(s0^~s1|s1&~s2)", T9E "(s0^~s1&s2|s1&~s2)",
        T9F "(s0^~s1|~s2)", TA0 "(s0&s2)", TA1 "(s0^(s0|~s1)&~s2)", TA2 "(s0&(~s1|s2))", TA3 "(s0&s2|~s1&~s2)",
        TA4 "(s0^(s0|s1)&~s2)", TA5 "(s0^~s2)", TA6 "(s0^s1&~s2)", TA7 "(s0^~s2|s0&~s1)", TA8 "(s0&(s1|s2))",
        TA9 "(s0^~s1&~s2)", TAA "(s0)", TAB "(s0|~s1&~s2)", TAC "(s0&s2|s1&~s2)", TAD "(s0^~s2|s0&s1)",
        TAE "(s0|s1&~s2)", TAF "(s0|~s2)", TB0 "((s0|~s1)&s2)", TB1 "(s0&s2|~s0&~s1)", TB2 "(s0&s2|(s0|s2)&~s1)",
        TB3 "(s0&s2|~s1)", TB4 "((s0|~s1)^~s2)", TB5 "(s0^~s2|~s0&~s1)", TB6 "(s0^s1&~s2|~s1&s2)", TB7 "(s0^~s2|~s1)",
        TB8 "(s0&s1|~s1&s2)", TB9 "(s0^~s1|s0&s2)", TBA "(s0|~s1&s2)", TBB "(s0|~s1)", TBC "(s0&s1|s1^s2)",
        TBD "(s0^~s1|s1^s2)", TBE "(s0|s1^s2)", TBF "(s0|~s1|~s2)", TC0 "(s1&s2)", TC1 "((s0&~s1|s2)^~s1)",
        TC2 "((~s0&~s1|s2)^~s1)", TC3 "(s1^~s2)", TC4 "((~s0|s2)&s1)", TC5 "(~s0&~s2|s1&s2)", TC6 "((~s0|s2)^~s1)",
        TC7 "(~s0&s1|s1^~s2)", TC8 "((s0|s2)&s1)", TC9 "((s0|s2)^~s1)", TCA "(s0&~s2|s1&s2)", TCB "(s0&s1|s1^~s2)",
        TCC "(s1)", TCD "(~s0&~s2|s1)", TCE "(s0&~s2|s1)", TCF "(s1|~s2)", TD0 "((~s0|s1)&s2)", TD1 "(~s0&~s1|s1&s2)",
        TD2 "((~s0|s1)^~s2)", TD3 "(~s0&s2|s1^~s2)", TD4 "(~s0&s1|(~s0|s1)&s2)", TD5 "(~s0|s1&s2)",
        TD6 "(s0^(s1|s2)|s1&s2)", TD7 "(~s0|s1^~s2)", TD8 "(s0&s1|~s0&s2)", TD9 "(s0^~s1|s1&s2)", TDA "(s0^s2|s0&s1)",
        TDB "(s0^s2|s1^~s2)", TDC "(~s0&s2|s1)", TDD "(~s0|s1)", TDE "(s0^s2|s1)", TDF "(~s0|s1|~s2)",
        TE0 "((s0|s1)&s2)", TE1 "((s0|s1)^~s2)", TE2 "(s0&~s1|s1&s2)", TE3 "(s0&s2|s1^~s2)", TE4 "(s0&s2|~s0&s1)",
        TE5 "(s0^~s2|s1&s2)", TE6 "(s0^s1|s0&s2)", TE7 "(s0^s1|s1^~s2)", TE8 "(s0&s1|(s0|s1)&s2)",
        TE9 "(s0^~s1&~s2|s1&s2)", TEA "(s0|s1&s2)", TEB "(s0|s1^~s2)", TEC "(s0&s2|s1)", TED "(s0^~s2|s1)",
        TEE "(s0|s1)", TEF "(s0|s1|~s2)", TF0 "(s2)", TF1 "(~s0&~s1|s2)", TF2 "(s0&~s1|s2)", TF3 "(~s1|s2)",
        TF4 "(~s0&s1|s2)", TF5 "(~s0|s2)", TF6 "(s0^s1|s2)", TF7 "(~s0|~s1|s2)", TF8 "(s0&s1|s2)", TF9 "(s0^~s1|s2)",
        TFA "(s0|s2)", TFB "(s0|~s1|s2)", TFC "(s1|s2)", TFD "(~s0|s1|s2)", TFE "(s0|s1|s2)", TFF "(ones)",
    }
}}
