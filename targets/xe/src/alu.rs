//! Instructions with one or two sources.

isa_core::part! { alu {
    format Computes<Sat, Cond, Order = InOrder, Guard = Predicate, Does = Ordinary> {
        use Header<Order, Guard, Does>;
        use Accumulates<Does>;
        use Compactable;
        /// Also writes the result to the accumulator.
        33 => acc_write: bool,
        /// Clamps the result to its type's range, or to 0.0 to 1.0.
        34 => saturate: Sat,
        if (Does.Selects) {
            22..24 ++ 92..96 => condition: Cond = 0,
        } else {
            22..24 ++ 92..96 => condition: write Cond from(channel / 4) covers(crate::rules::flag_halves(size, channel)) = 0,
            keeps condition if (!crate::rules::fills_flag(size, channel));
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

    format Writes<Sat, Cond, Order = InOrder, Does = Ordinary> {
        use Computes<Sat, Cond, Order, Predicate, Does>;
        use WritesIp;
        36..40 ++ 48..64 ++ 35 => dst: write Destination covers(1 << size),
    }

    /// One source, which may be an immediate.
    format Unary<Kind = Arithmetic, Sat = bool, Cond = Condition, Bf = 0>: 128 {
        use Writes<Sat, Cond>;
        40..44 ++ 64..88 ++ 44..46 ++ 96..128 ++ 46 => src0: read OnlySource<Kind> covers(1 << size),
        rule (Bf == 1 || dst.ty != Type::BF && src0.ty != Type::BF) "this instruction has no `bf` type";
        syntax head "{src0}" options;
    }

    /// One source, which is an immediate of 64 bits.
    format Wide<Code, Value>: 128 {
        use Writes<bool, none>;
        40..44 => (Code), 46 => 1,
        96..128 ++ 64..96 => src0: Value,
    }

    /// Two sources, of which the second may be an immediate.
    format Binary<Kind = Arithmetic, Sat = bool, Cond = Condition, Bf = 0, Does = Ordinary>: 128 {
        use Writes<Sat, Cond, InOrder, Does>;
        46 => 0,
        40..44 ++ 64..88 ++ 44..46 => src0: read Regioned<Kind> covers(1 << size),
        88..92 ++ 96..128 ++ 47 => src1: read LastSource<Kind> covers(1 << size),
        rule (Bf == 1 || dst.ty != Type::BF && src0.ty != Type::BF && src1.ty != Type::BF)
            "this instruction has no `bf` type";
        syntax head "{src0} {src1}" options;
    }

    Unary {
        /// The fractional part.
        0x43 => frc<Sat = none>,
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
        0x4b => fbh<Unmodified, none, none>,
        /// Finds the first set bit from the bottom.
        0x4c => fbl<Unmodified, none, none>,
        /// Counts set bits.
        0x4d => cbit<Unmodified, none, none>,
        /// Copies, and converts between types.
        0x61 => mov<Bf = 1>,
        /// Inverts each bit.
        0x64 => not<Logic, none>,
        /// Reverses the order of the bits.
        0x77 => bfrev<Unmodified, none, none>,
    }

    Wide {
        /// Moves an unsigned 64-bit immediate.
        0x61 => mov_uq<3, u64 | input(i64)> = "mov" {
            #[on(Brw)] syntax head glued("{src0:#018x}") "UQ" options;
            #[on(Iga)] syntax head "{src0:#X}:uq" options;
        },
        /// Moves a signed 64-bit immediate.
        0x61 => mov_q<7, i64 | input(u64)> = "mov" {
            #[on(Brw)] syntax head glued("{src0:u#018x}") "Q" options;
            #[on(Iga)] syntax head "{src0}:q" options;
        },
        /// Moves a double-precision immediate.
        0x61 => mov_df<11, Float<64>> = "mov" { syntax head "{src0}" options; },
    }

    Binary {
        /// Adds.
        0x40 => add<Bf = 1>,
        /// Multiplies.
        0x41 => mul<Bf = 1> { 36..40 ++ 48..64 ++ 35 => dst: write Destination<Product = 1> covers(1 << size), },
        /// The average of two integers, rounded up.
        0x42 => avg,
        /// Multiplies, and adds the accumulator.
        0x48 => mac<Bf = 1> { reads ACC0 covers(crate::rules::packed(1 << size, dst.ty)); },
        /// The high half of a product, after `mul` has left the low half in the accumulator.
        0x49 => mach<Sat = none, Cond = none, Does = Finishing>,
        /// Adds, with the carry going to the accumulator.
        0x4e => addc<Unmodified, none, Does = Carrying>,
        /// Subtracts, with the borrow going to the accumulator.
        0x4f => subb<Unmodified, Does = Carrying>,
        /// Selects a source, by the predicate or by comparing the two.
        0x62 => sel<Cond = Selection, Bf = 1, Does = Selecting>,
        /// Moves elements chosen by index.
        0x63 => movi<Cond = none>,
        /// Bitwise and.
        0x65 => and<Logic, none>,
        /// Bitwise or.
        0x66 => or<Logic, none>,
        /// Bitwise exclusive or.
        0x67 => xor<Logic, none>,
        /// Shifts right, filling with zeros.
        0x68 => shr,
        /// Shifts left.
        0x69 => shl,
        /// Shifts right, filling with the sign.
        0x6c => asr,
        /// Rotates right.
        0x6e => ror<Unmodified, none>,
        /// Rotates left.
        0x6f => rol<Unmodified, none>,
        /// Compares.
        0x70 => cmp<Sat = none, Bf = 1>,
        /// Compares, with the rules for NaN that minimum and maximum need.
        0x71 => cmpn<Sat = none>,
        /// Makes the mask of a bit field, for `bfi2`.
        0x79 => bfi1<Unmodified, none, none>,
    }
}}
