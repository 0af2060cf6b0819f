//! Instructions with one or two sources.

isa_core::part! { alu {
    format Computes<
        Saturates: bool = true, Cond = none, Order = InOrder, Guarded: bool = true, Does: Action = Action::Computes,
    > {
        use Header<Order, Guarded, Does>;
        use Accumulates<Does>;
        use InSteps;
        use Compactable;
        if (Order == InOrder) { is engine = Engine::Alu; }
        /// Also writes the result to the accumulator.
        33 => acc_write: bool,
        if (Saturates) {
            /// Clamps the result to its type's range, or to 0.0 to 1.0.
            34 => saturate: bool,
        }
        if (Does == Action::Selects) {
            22..24 ++ 92..96 => condition: Cond = 0,
        } else {
            22..24 ++ 92..96 => condition: write Cond from(channel / 4)
                covers(crate::extents::flag_halves(size, channel)) = 0,
            keeps condition if (!crate::extents::fills_flag(size, channel));
        }
        .. => ignored,
        text function = "";
        #[on(Brw)] text extra = acc_write(" AccWrEnable");
        #[on(Brw)] text head = guard "{mnemonic}" saturate(".sat") debug function ["{condition}"] "({size}) {dst} ";
        #[on(Iga)] text first = acc_write("AccWrEn");
        #[on(Iga)] text head = guard "{mnemonic}" function width ["{condition}"] " " saturate("(sat)") "{dst} ";
    }

    /// A comparison that chooses between two sources, and writes no flag.
    layout Selection: 6 {
        /// The predicate chooses.
        case none { 0..2 => ignored, 2..6 => 0, syntax ""; }
        /// This test chooses.
        case new {
            2..6 => test: Test,
            0..2 => flag: Flag = F0_0,
            #[on(Brw)] syntax ".{test}" exact([".{flag}"]);
            #[on(Iga)] syntax " ({test}){flag}";
        }
    }

    layout OnlySource<Kind>: 63 {
        case { 0..30 => value: Regioned<Kind>, 30..62 => ignored, 62 => 0 }
        case { 0..4 ++ 30..62 => value: Imm, 4..30 => ignored, 62 => 1 }
    }

    layout LastSource<Kind>: 37 {
        case { 0..30 => value: Regioned<Kind>, 30..36 => ignored, 36 => 0 }
        case { 0..36 => value: Imm, 36 => 1 }
    }

    format Writes<Saturates: bool = true, Cond = none, Order = InOrder, Does: Action = Action::Computes> {
        use Computes<Saturates, Cond, Order, Does = Does>;
        use WritesIp;
        is clobbers_early if (size + dst.ty % 4 + dst.stride > 6);
        36..40 ++ 48..64 ++ 35 => dst: write Destination covers(1 << size),
    }

    /// One source, which may be an immediate.
    format Unary<Kind = Arithmetic, Saturates: bool = true, Cond = Condition, TakesBf: bool = false>: 128 {
        use Writes<Saturates, Cond>;
        40..44 ++ 64..88 ++ 44..46 ++ 96..128 ++ 46 => src0: read OnlySource<Kind> covers(1 << size),
        is has_regions;
        rule (TakesBf || dst.ty != Type::BF && src0.ty != Type::BF) "this instruction has no `bf` type";
        use FirstScalar;
        syntax head "{src0}" scalars options;
    }

    /// One source, which is an immediate of 64 bits.
    format Wide<Ty, Value>: 128 {
        use Writes;
        40..44 => (Ty), 46 => 1,
        96..128 ++ 64..96 => src0: Value,
        if (Ty == Type::DF) { is literal = Literal::Double; } else { is literal = Literal::QuadWord; }
    }

    /// Two sources, of which the second may be an immediate.
    format Binary<
        Kind = Arithmetic, Saturates: bool = true, Cond = Condition, TakesBf: bool = false,
        Does: Action = Action::Computes,
    >: 128 {
        use Writes<Saturates, Cond, InOrder, Does>;
        46 => 0,
        40..44 ++ 64..88 ++ 44..46 => src0: read Regioned<Kind> covers(1 << size),
        88..92 ++ 96..128 ++ 47 => src1: read LastSource<Kind> covers(1 << size),
        is has_regions;
        rule (TakesBf || dst.ty != Type::BF && src0.ty != Type::BF && src1.ty != Type::BF)
            "this instruction has no `bf` type";
        use FirstScalar;
        96..98 ++ 113..120 => src1_region: u9 view,
        #[on(Brw)] syntax head "{src0} {src1}" options;
        #[on(Iga)] syntax head "{src0} {src1}" scalars (input size = Simd::S1, src1_region = 0 => "" | "") options;
    }

    Unary {
        /// The fractional part.
        0x43 => frc<Saturates = false>,
        /// Rounds up.
        0x44 => rndu,
        /// Rounds down.
        0x45 => rndd,
        /// Rounds to the nearest integer, ties to even.
        0x46 => rnde,
        /// Rounds toward zero.
        0x47 => rndz,
        /// Counts leading zeros.
        0x4a => lzd,
        /// Finds the first significant bit from the top.
        0x4b => fbh<Unmodified, Saturates = false, Cond = none>,
        /// Finds the first set bit from the bottom.
        0x4c => fbl<Unmodified, Saturates = false, Cond = none>,
        /// Counts set bits.
        0x4d => cbit<Unmodified, Saturates = false, Cond = none>,
        /// Copies, and converts between types.
        0x61 => mov<TakesBf = true> { is purpose = Purpose::Copies; },
        /// Inverts each bit.
        0x64 => not<Logic, Saturates = false>,
        /// Reverses the order of the bits.
        0x77 => bfrev<Unmodified, Saturates = false, Cond = none>,
    }

    Wide {
        /// Moves an unsigned 64-bit immediate.
        0x61 => mov_uq<Type::UQ, u64 | input(i64)> = "mov" {
            #[on(Brw)] syntax head glued("{src0:#018x}") "UQ" options;
            #[on(Iga)] syntax head "{src0:#X}:uq" options;
        },
        /// Moves a signed 64-bit immediate.
        0x61 => mov_q<Type::Q, i64 | input(u64)> = "mov" {
            #[on(Brw)] syntax head glued("{src0:u#018x}") "Q" options;
            #[on(Iga)] syntax head "{src0}:q" options;
        },
        /// Moves a double-precision immediate.
        0x61 => mov_df<Type::DF, Float<64>> = "mov" { syntax head "{src0}" options; },
    }

    Binary {
        /// Adds.
        0x40 => add<TakesBf = true>,
        /// Multiplies.
        0x41 => mul<TakesBf = true> {
            36..40 ++ 48..64 ++ 35 => dst: write Destination<Product = true> covers(1 << size),
            is purpose = Purpose::Multiplies;
        },
        /// The average of two integers, rounded up.
        0x42 => avg,
        /// Multiplies, and adds the accumulator.
        0x48 => mac<TakesBf = true> { reads ACC0 covers(crate::extents::packed(1 << size, dst.ty)); },
        /// The high half of a product, after `mul` has left the low half in the accumulator.
        0x49 => mach<Saturates = false, Cond = none, Does = Action::FinishesProduct>,
        /// Adds, with the carry going to the accumulator.
        0x4e => addc<Unmodified, Saturates = false, Does = Action::Carries>,
        /// Subtracts, with the borrow going to the accumulator.
        0x4f => subb<Unmodified, Does = Action::Carries>,
        /// Selects a source, by the predicate or by comparing the two.
        0x62 => sel<Cond = Selection, TakesBf = true, Does = Action::Selects> { is purpose = Purpose::Chooses; },
        /// Moves elements chosen by index.
        0x63 => movi<Cond = none> { is purpose = Purpose::Gathers; },
        /// Bitwise and.
        0x65 => and<Logic, Saturates = false>,
        /// Bitwise or.
        0x66 => or<Logic, Saturates = false>,
        /// Bitwise exclusive or.
        0x67 => xor<Logic, Saturates = false>,
        /// Shifts right, filling with zeros.
        0x68 => shr,
        /// Shifts left.
        0x69 => shl,
        /// Shifts right, filling with the sign.
        0x6c => asr,
        /// Rotates right.
        0x6e => ror<Unmodified, Saturates = false>,
        /// Rotates left.
        0x6f => rol<Unmodified, Saturates = false>,
        /// Compares.
        0x70 => cmp<Saturates = false, TakesBf = true> { is purpose = Purpose::Compares; },
        /// Compares, with the rules for NaN that minimum and maximum need.
        0x71 => cmpn<Saturates = false> { is purpose = Purpose::Compares; },
        /// Makes the mask of a bit field, for `bfi2`.
        0x79 => bfi1<Unmodified, Saturates = false, Cond = none>,
    }
}}
