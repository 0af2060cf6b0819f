//! Conversions between floats and packed ones. Blackwell has other codes for `F2FP`, and so declares its own.

isa_core::part! { #[doc(hidden)] pub nvidia_pack {
    #[not(blackwell)] {
        /// The type of packed floats.
        modifier PackedType: 3 { F16, Bf16 "BF16", #[on(sm89, sm90)] { Tf32 = 3 "TF32", E5m2 "E5M2", E4m3 "E4M3" } }

        /// An 8-bit float type.
        modifier Fp8Type: 1 { E5m2 "E5M2", E4m3 "E4M3" }

        // The modes of `F2FP`: the code, and whether there is a choice of rounding and of `.SATFINITE`.
        let PackAb = { code = 0, rounds = true, saturates = true };
        let MergeC = { code = 1, rounds = true, saturates = true };
        let UnpackB = { code = 2, rounds = false, saturates = false };
        let PackB = { code = 3, rounds = true, saturates = false };
        let UnpackBMergeC = { code = 4, rounds = false, saturates = true };
        let PackAbMergeC = { code = 5, rounds = false, saturates = true };

        format Packing<Mode> {
            use Relu;
            if (Mode.rounds) { use NearestOrZero<At = 79>; }
            if (Mode.saturates) {
                /// Gives the largest finite value for infinity.
                77 => sat_finite: bool,
            }
            76 ++ 86..88 => to_packed: PackedType,
            78 ++ 89..91 => (Mode.code),
            text start = head sat_finite(".SATFINITE") relu(".RELU") ".{to_packed}" from;
            text from = ".F32";
            #[on(sm80, sm86)]
            text start = head sat_finite(".SATFINITE") relu(".RELU") (to_packed = PackedType::Bf16 => ".BF16"
                | to_packed = PackedType::F16 => "");
        }

        /// Converts two floats, and packs them.
        format F2fpPackAb: 128 {
            use Dab<Plain, Unmarked>; use Packing<PackAb>;
            64..72 => RZ,
            syntax start ".PACK_AB" round " {d}, {a}, {b}";
        }
        F2fpPackAb { 0x03e => f2fp_pack_ab = "F2FP" }

        /// Converts one float or two, and packs that with a half of `c`.
        format F2fpMergeForm<Mode, Swapped: bool>: 128 {
            use Alu; use D; use Bc<Unmarked, Merged, Fixed, Swapped>; use HighOfC; use Packing<Mode>;
            if (Mode == PackAbMergeC) { use A<Plain>; syntax start ".PACK_AB_MERGE_C {d}, {a}, {b}, {c}" high(".H1"); }
            else { 24..32 => RZ, syntax start ".MERGE_C" round " {d}, {b}, {c}" high(".H1"); }
        }
        family F2fpMerge<Mode> { F2fpMergeForm<Mode, Swapped = false>, F2fpMergeForm<Mode, Swapped = true> }
        F2fpMerge {
            0x03e => f2fp_merge_c<MergeC> = "F2FP",
            #[on(sm89, sm90)] 0x03e => f2fp_pack_ab_merge_c<PackAbMergeC> = "F2FP",
        }

        #[on(sm89, sm90)] {
            /// Converts a float to TF32.
            format F2fpPackB: 128 {
                use Db<Unmarked>; use Packing<PackB>;
                fix to_packed = PackedType::Tf32;
                24..32 => RZ,
                64..72 => RZ,
                syntax start ".PACK_B" round " {d}, {b}";
            }
            F2fpPackB { 0x03e => f2fp_pack_b = "F2FP" }

            /// Widens two 8-bit floats.
            format F2fpUnpack: 128 {
                use Db<Merged>; use Packing<UnpackB>;
                24..32 => RZ,
                64..72 => RZ,
                73 => from_fp8: Fp8Type,
                74 => 1,
                /// Takes the high half of `b`.
                88 => high: bool,
                text from = ".{from_fp8}";
                syntax start ".UNPACK_B {d}, {b}" high(".H1");
            }
            F2fpUnpack { 0x03e => f2fp_unpack_b = "F2FP" }

            /// Converts two halves, and packs them with a half of `c`.
            format F2fpUnpackMergeForm<Swapped: bool>: 128 {
                use Alu; use D; use Bc<Unmarked, Merged, Fixed, Swapped>; use HighOfC; use Packing<UnpackBMergeC>;
                24..32 => RZ,
                73 => 1,
                text from = ".F16";
                syntax start ".UNPACK_B_MERGE_C {d}, {b}, {c}" high(".H1");
            }
            family F2fpUnpackMerge { F2fpUnpackMergeForm<Swapped = false>, F2fpUnpackMergeForm<Swapped = true> }
            F2fpUnpackMerge { 0x03e => f2fp_unpack_b_merge_c = "F2FP" }
        }
    }

    /// How many random bits a stochastic rounding adds.
    #[on(sm8x)]
    modifier RandomBits: 2 { B7 "7b", #[default] B8 "8b", B9 "9b", B10 "10b" }

    /// Converts with stochastic rounding, by the bits of `c`. ptxas is not seen to use it.
    #[on(sm8x)]
    format F2fpRandomForm<Merges: bool, Swapped: bool>: 128 {
        use Dabc<Plain, Unmarked, Merged, Fixed, Swapped>; use HighOfC; use Relu;
        /// Gives the largest finite value for infinity.
        77 => sat_finite: bool,
        78 => (Merges),
        81 => 1,
        /// Sets `.REG_RS`.
        82 => from_register: bool,
        /// How many bits are added.
        83..85 => random_bits: RandomBits,
        /// Sets `.LTN25`.
        85 => ltn25: bool,
        if (Merges) { text mode = ".MERGE_C"; } else { text mode = ".PACK_AB"; }
        syntax head sat_finite(".SATFINITE") relu(".RELU") mode ".RS" from_register(".REG_RS") [".{random_bits}"]
            ltn25(".LTN25") " {d}, {a}, {b}, {c}" high(".H1");
    }
    #[on(sm8x)] {
        family F2fpRandom<Merges: bool> {
            F2fpRandomForm<Merges, Swapped = false>, F2fpRandomForm<Merges, Swapped = true>,
        }
        F2fpRandom {
            0x03e => f2fp_pack_ab_rs<Merges = false> = "F2FP",
            0x03e => f2fp_merge_c_rs<Merges = true> = "F2FP",
        }
    }

    /// Converts floats to halves and packs them, in the uniform datapath.
    format Uf2fp<Merges: bool = false, Swapped: bool = false>: 128 {
        use Alu<Uniform>; use D<Uniform>; use NearestOrZero<At = 79>;
        75..77 => 1,
        78 => (Merges),
        84..86 => 2,
        if (Merges) {
            use Bc<Unmarked, Unmarked, Uniform, Swapped>;
            if (Swapped) { text part = ""; } else { use HighOfC; text part = high(".H1"); }
            syntax head ".MERGE_C" round " {d}, {b}, {c}" part;
        } else {
            use A<Plain, Uniform>; use B<Unmarked, Uniform>;
            syntax head ".PACK_AB" round " {d}, {a}, {b}";
        }
    }
    #[not(sm80, sm120)]
    Uf2fp {
        0x0ba => uf2fp_pack_ab = "UF2FP",
        0x0ba => uf2fp_merge_c<Merges = true> = "UF2FP",
        0x0ba => uf2fp_merge_c<Merges = true, Swapped = true> = "UF2FP",
    }
} }
