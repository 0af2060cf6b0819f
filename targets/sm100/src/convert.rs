//! Conversions between floats and packed ones, and those of sm_120a's uniform datapath.

isa_core::part! { convert {
    /// The type of packed floats. `E8` is an exponent alone, and `S2_6` a fixed point.
    modifier PackedType: 4 {
        F16, Bf16 "BF16", E2m1 = 3 "E2M1", Tf32 = 5 "TF32", E2m3 "E2M3", E3m2 "E3M2", E5m2 "E5M2", E4m3 "E4M3",
        S2f6 = 11 "S2_6", E8,
    }

    /// The type of the packed floats that are converted.
    modifier UnpackedType: 4 {
        F16 = 1, E5m2 "E5M2", E4m3 "E4M3", E2m1 = 5 "E2M1", E2m3 "E2M3", E3m2 "E3M2", Bf16 = 9 "BF16", S2f6 "S2_6", E8,
    }

    let Sixteen = PackedType only(F16, Bf16);
    let Eight = PackedType only(E2m1, E2m3, E3m2, E5m2, E4m3, S2f6, E8);

    // `Mode` is that of the text's last word. Without `From`, the sources are floats.
    format Packing<Mode, To, From = none> {
        use Relu;
        78 ++ 89..91 => (Mode),
        76 ++ 85..88 => to_packed: To,
        73..75 ++ 82..84 => from_packed: From,
        if (From) { text from = ".{from_packed}"; } else { text from = ".F32"; }
        text finite = "";
        text start = head finite relu(".RELU") ".{to_packed}" from;
    }

    format Finite {
        /// Gives the largest finite value for infinity.
        77 => sat_finite: bool,
        text finite = sat_finite(".SATFINITE");
    }

    /// Converts two floats, and packs them.
    format F2fpPackAb: 128 {
        use Dab<Plain, Unmarked>; use Packing<Mode = 0, To = Sixteen>; use Finite; use NearestOrZero<At = 79>;
        64..72 => RZ,
        syntax start ".PACK_AB" round " {d}, {a}, {b}";
    }
    F2fpPackAb { 0x03e => f2fp_pack_ab = "F2FP" }

    /// Converts a float to TF32.
    format F2fpPackB: 128 {
        use Db<Unmarked>; use Packing<Mode = 3, To = PackedType>; use Finite; use NearestOrZero<At = 79>;
        fix to_packed = PackedType::Tf32;
        24..32 => RZ,
        64..72 => RZ,
        syntax start ".PACK_B" round " {d}, {b}";
    }
    F2fpPackB { 0x03e => f2fp_pack_b = "F2FP" }

    /// Converts a float, and packs it with a half of `c`.
    format F2fpMergeForm<Swapped: bool>: 128 {
        use Alu; use D; use Bc<Unmarked, Merged, Fixed, Swapped>; use HighOfC;
        use Packing<Mode = 1, To = Sixteen>; use Finite; use NearestOrZero<At = 79>;
        24..32 => RZ,
        syntax start ".MERGE_C" round " {d}, {b}, {c}" high(".H1");
    }
    family F2fpMerge { F2fpMergeForm<Swapped = false>, F2fpMergeForm<Swapped = true> }
    F2fpMerge { 0x03e => f2fp_merge_c = "F2FP" }

    /// Converts two floats or two halves to small ones, and packs those with a part of `c`.
    format F2fpNarrowForm<From, Fixed6: bool, Swapped: bool>: 128 {
        use Alu; use D; use Bc<Unmarked, Merged, Fixed, Swapped>;
        if (From) {
            use Packing<Mode = 4, To = Eight, From = From>;
            24..32 => RZ,
            text sources = " {d}, {b}, {c}";
            text mode = ".UNPACK_B_MERGE_C";
        } else {
            use Packing<Mode = 5, To = Eight>; use A<Plain>;
            text sources = " {d}, {a}, {b}, {c}";
            text mode = ".PACK_AB_MERGE_C";
        }
        use Finite;
        if (Fixed6) {
            /// Lets a value that is too large wrap.
            77 => wraps: bool,
            absent sat_finite;
            fix to_packed = PackedType::S2f6;
            builder "_s2f6";
            text finite = (wraps = 0 => ".SATFINITE" | wraps = 1 => "");
            text round = "";
        } else {
            use HighOfC;
            76 ++ 85..88 => to_packed: Eight except(S2f6),
            /// The rounding.
            79..81 => round: Round except(Rm) = 0,
            when (to_packed != PackedType::E2m1 || (sat_finite == 1 && round == 0 && high == 0))
                "`.E2M1` needs `.SATFINITE`, and has no other rounding and no `.H1`";
            text round = [".{round}"];
        }
        syntax start mode round sources high(".H1");
    }
    family F2fpNarrow<From, Fixed6: bool = false> {
        F2fpNarrowForm<From, Fixed6, Swapped = false>, F2fpNarrowForm<From, Fixed6, Swapped = true>,
    }
    F2fpNarrow {
        0x03e => f2fp_pack_ab_merge_c<none> = "F2FP",
        0x03e => f2fp_pack_ab_merge_c<none, Fixed6 = true> = "F2FP",
        0x03e => f2fp_unpack_b_merge_c<UnpackedType only(F16, Bf16)> = "F2FP",
        0x03e => f2fp_unpack_b_merge_c<UnpackedType only(Bf16), Fixed6 = true> = "F2FP",
    }

    // Two nibbles are a byte of `b`, and other pairs a half.
    format PartOfB {
        /// Takes the high half of `b`.
        88 => high: bool,
        /// For `E2m1`, takes the second byte of that half.
        72 => odd: bool,
        when (odd == 0 || from_packed == UnpackedType::E2m1) "only `.E2M1` takes a byte";
        text part = (odd = 1, high = 1 => ".B3" | odd = 1, high = 0 => ".B1"
            | from_packed = UnpackedType::E2m1, odd = 0, high = 1 => ".B2" | odd = 0 => high(".H1"));
    }

    /// Widens two small floats.
    format F2fpUnpack: 128 {
        use Db<Merged>; use Packing<Mode = 2, To = Sixteen, From = UnpackedType except(F16, Bf16, S2f6)>; use PartOfB;
        when ((to_packed == PackedType::Bf16) == (from_packed == UnpackedType::E8)) "`.E8` alone becomes `.BF16`";
        when (relu == 0 || from_packed != UnpackedType::E8) "`.E8` has no `.RELU`";
        24..32 => RZ,
        64..72 => RZ,
        syntax start ".UNPACK_B {d}, {b}" part;
    }
    F2fpUnpack { 0x03e => f2fp_unpack_b = "F2FP" }

    /// The part of a register that holds two scales, or one for both.
    modifier ScalePart: 3 { #[default] H0, H1, B0, B1, B2, B3 }

    /// Widens two small floats, and multiplies them by the powers of two in `c`.
    format F2fpScaled<WithUniform: bool = false>: 128 {
        use Op<Fixed, WithUniform>; use D;
        use Packing<Mode = 2, To = PackedType, From = UnpackedType except(F16, Bf16, E8)>; use Finite; use PartOfB;
        fix to_packed = PackedType::Bf16;
        /// Where `c` has the scales.
        24..27 => scale_part: ScalePart,
        syntax start ".UNPACK_B {d}, {b}" part ", {c}.{scale_part}";
    }
    format ScaledB<At> { (At)..(At + 8) ++ 123 ++ 109 ++ 75 ++ 74 => b: read Slot<Plain, Fixed> }
    format ScalesC { 64..72 ++ 124 ++ 109 ++ 75 ++ 74 => c: read Slot<Plain, Fixed> }
    F2fpScaled {
        0x63e => f2fp_unpack_b_scaled = "F2FP" { use ScaledB<32>; use ScalesC; },
        0xa3e => f2fp_unpack_b_scaled = "F2FP" { 32..64 => b: Float32, use ScalesC; },
        0xe3e => f2fp_unpack_b_scaled = "F2FP" { use ScaledB<64>; 32..64 => c: Float32 },
        0x23e => f2fp_unpack_b_scaled<WithUniform = true> = "F2FP" { 32..40 => b: read UReg<1>, use ScalesC; },
        0x43e => f2fp_unpack_b_scaled<WithUniform = true> = "F2FP" { use ScaledB<64>; 32..40 => c: read UReg<1> },
    }

    #[on(sm100)] {
        /// Converts two floats with stochastic rounding, by the bits of `c`.
        format F2fpRandomForm<Mode, To, Swapped: bool>: 128 {
            use Dabc<Plain, Unmarked, Unmarked, Fixed, Swapped>; use Packing<Mode, To>; use Finite;
            81 => 1,
            syntax start mode ".RS {d}, {a}, {b}, {c}";
        }
        family F2fpRandom<Mode, To = Eight except(S2f6, E8)> {
            F2fpRandomForm<Mode, To, Swapped = false>, F2fpRandomForm<Mode, To, Swapped = true>,
        }
        F2fpRandom {
            0x03e => f2fp_pack_ab_rs<Mode = 0, To = Sixteen> = "F2FP" { text mode = ".PACK_AB"; },
            0x03e => f2fp_merge_c_rs<Mode = 1> = "F2FP" { text mode = ".MERGE_C"; },
            0x03e => f2fp_pack_ab_merge_c_rs<Mode = 5> = "F2FP" { text mode = ".PACK_AB_MERGE_C"; },
        }

        /// Converts the two nibbles of a byte to halves.
        format I2fpNibbles<WithUniform: bool = false>: 128 {
            use Op<Fixed, WithUniform>; use D; use NearestOrZero<At = 78>;
            /// Treats the nibbles as signed.
            74 => signed: bool,
            /// The byte of `b`.
            80..82 => byte: Byte,
            syntax head ".F16x2" (signed = 1 => ".S4x2" | ".U4x2") round " {d}, {b}" [".{byte}"];
        }
        I2fpNibbles {
            0x445 => i2fp_f16x2 = "I2FP" { use ScaledB<32>; },
            0xe45 => i2fp_f16x2<WithUniform = true> = "I2FP" { 32..40 => b: read UReg<1> },
        }
    }

    #[on(sm120)] {
        F2f<On = Uniform> {
            0x05b => uf2f_f16_f32<Half, Single> = "UF2F" { text types = ".F16.F32"; },
            0x05b => uf2f_f16_bf16<Half, Brain> = "UF2F" { text types = ".F16.BF16"; },
            0x05b => uf2f_f32_f16<Single, Half> = "UF2F" { text types = ".F32.F16"; },
            0x05b => uf2f_f32_bf16<Single, Brain> = "UF2F" { text types = ".F32.BF16"; },
            0x05b => uf2f_bf16_f16<Brain, Half> = "UF2F" { text types = ".BF16.F16"; },
            0x05b => uf2f_bf16_f32<Brain, Single> = "UF2F" { text types = ".BF16.F32"; },
        }
        Frnd<On = Uniform> {
            0x05d => ufrnd_f16<Half> = "UFRND" { text from = ".F16"; },
            0x05d => ufrnd_f32<Single> = "UFRND" { text from = ""; },
            0x05d => ufrnd_bf16<Brain> = "UFRND" { text from = ".BF16"; },
        }
        F2i<On = Uniform> {
            0x05c => uf2i_f16<Half> = "UF2I" { text from = ".F16"; },
            0x05c => uf2i_f32<Single> = "UF2I" { text from = ""; },
            0x05c => uf2i_bf16<Brain> = "UF2I" { text from = ".BF16"; },
        }
        I2f<On = Uniform> {
            0x05a => ui2f_u8<FromU8> = "UI2F" { text from = ".U8"; },
            0x05a => ui2f_s8<FromS8> = "UI2F" { text from = ".S8"; },
            0x05a => ui2f_u16<FromU16> = "UI2F" { text from = ".U16"; },
            0x05a => ui2f_s16<FromS16> = "UI2F" { text from = ".S16"; },
            0x05a => ui2f_u32<FromU32> = "UI2F" { text from = ".U32"; },
            0x05a => ui2f_s32<FromS32> = "UI2F" { text from = ""; },
        }
        I2fp<On = Uniform> {
            0x05e => ui2fp_u32<FromU32> = "UI2FP" { text types = ".F32.U32"; },
            0x05e => ui2fp_s32<FromS32> = "UI2FP" { text types = ".F32.S32"; },
        }
        I2i { 0x04e => ui2i<Uniform> = "UI2I" }
        I2ip<On = Uniform> {
            0x04f => ui2ip<NarrowType only(U8, S8, U16, S16)> = "UI2IP" { use HighOfC; text kept = high(".H1"); },
            0x04f => ui2ip_4<NarrowType only(U4, S4)> = "UI2IP" { 72..74 => 2, text kept = ".24"; },
            0x04f => ui2ip_2<NarrowType only(U2, S2)> = "UI2IP" { 72..74 => 3, text kept = ".28"; },
        }
        F2ip { 0x059 => uf2ip<Uniform> = "UF2IP" }
    }
} }
