//! Matrix products on the systolic array.

isa_core::part! { systolic {
    /// How many stages of the array a product passes through.
    modifier Depth: 2 { D2 = 1 "2", D4 "4", D8 "8" }

    /// The type of a matrix's elements.
    modifier Precision: 6 {
        UB "UB" / "ub", B = 4 "B" / "b", HF = 9 "HF" / "hf", BF = 13 "BF" / "bf", U4 = 16 "U4" / "u4",
        S4 = 20 "S4" / "s4", U2 = 32 "U2" / "u2", S2 = 36 "S2" / "s2", U1 = 48 "U1" / "u1",
    }

    layout Sums<Registers>: 13 {
        case {
            0..4 => ty: Type except(DF) hidden,
            5..13 ++ 4 => register: Registers,
            syntax "{register}" (input ".0" | "");
        }
    }

    format Factor<Precisions> {
        0..6 => precision: Precisions,
        11..19 => register: Grf,
    }

    layout Factors<Last: bool = false>: 19 {
        #[on(Brw)] syntax "{register}" [".{sub}"] "<1,1,0>{precision}";
        #[on(Iga)] syntax "{register}" (input ".{sub}" | if (Last || sub != 0) => ".{sub}" | "") ":{precision}";
        case { use Factor<Precision only(UB, B)>; 6..11 => sub: u5 = 0, }
        case { use Factor<Precision only(HF, BF)>; 7..11 => sub: u4 = 0, 6 => ignored, }
        case { use Factor<Precision except(UB, B, HF, BF)>; 6..11 => sub: u5 = 0, fix sub = 0; }
    }

    /// A matrix product.
    format Systolic: 128 {
        use Computes<Saturates = false, Order = OutOfOrder, Guarded = false>;
        is engine = Engine::Systolic;
        shared 39 "the matrices are all floats or all integers";
        48..50 => depth: Depth,
        /// The rows of the result.
        43..46 => rows: u3 - 1,
        36..40 ++ 50 ++ 56..64 => dst: write Sums<Grf + 256> covers(crate::extents::packed((rows + 1) << size, dst.ty)),
        40..43 ++ 39 ++ 66 ++ 72..80 => src0: read Sums<Grf + 256 | Arf only(NULL)>
            covers(crate::extents::packed((rows + 1) << size, src0.ty)),
        88..91 ++ 39 ++ 86..88 ++ 99..112 => src1: read Factors
            covers(crate::extents::weights(size, depth, src1.precision, src2.precision)),
        80..83 ++ 39 ++ 84..86 ++ 115..128 => src2: read Factors<Last = true>
            covers(crate::extents::activations(rows + 1, depth, src2.precision, src1.precision, src2.sub)),
        keeps dst if (!crate::extents::fills((rows + 1) << size, dst.ty));
        98 => 1, 114 => 1, 46..48 | 51..56 | 67..72 => reserved,
        #[on(Brw)] syntax guard "{mnemonic}" debug glued(".{depth}x{rows}") "({size}) {dst}<1>{dst.ty} {src0}<1,1,0>{src0.ty} {src1} {src2}" options;
        #[on(Iga)] syntax guard "{mnemonic}" glued(".{depth}x{rows}") width " {dst}:{dst.ty} {src0}:{src0.ty} {src1} {src2}" options;
        // Each row of the result is written before the next one's sources are read.
        is clobbers_early if (rows > 0);
        accumulates src0;
    }

    Systolic {
        /// Adds the product of the last two sources, as matrices, to the first.
        0x59 => dpas,
        /// As `dpas`, with the last source shared by a fused pair of threads.
        0x5a => dpasw,
    }
}}
