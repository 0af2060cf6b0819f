//! Conversions. A builder's name ends in its types, the result's first.

isa_core::part! { convert {
    let OneHalf<Imm> = Kind<Imm, Neg = bool, Abs = bool, High = bool, Spaced = 1>;

    // A float type: its code, and what it is as a source.
    let Half = { code = 1, Source = OneHalf<Float16> };
    let Single = { code = 2, Source = F32 };
    let Double = { code = 3, Source = F64 };
    let Brain = { code = 4, Source = OneHalf<BFloat16> };

    /// How a float is rounded to an integer.
    modifier IntegerRound: 2 { #[default] Nearest "ROUND", Floor "FLOOR", Ceil "CEIL", Trunc "TRUNC" }

    /// An integer type of up to 32 bits.
    modifier IntegerType: 3 { U8, S8, U16, S16, U32, #[default] S32 }

    /// A float type of up to 32 bits.
    modifier FloatType: 3 { F16 = 1, #[default] F32, Bf16 = 4 "BF16" }

    format FromFloat<From, N> {
        use Db<From.Source, Variable, N>; use Ftz;
        84..87 => (From.code),
    }

    format RoundedToInteger<Modes = IntegerRound> {
        /// The rounding.
        78..80 => round: Modes = 0,
        text round = [".{round}"];
    }

    /// Converts between float types.
    format F2f<To, From>: 128 {
        use FromFloat<From, To.Source.count>; use Rounded;
        75..78 => (To.code),
        syntax head ftz types round " {d}, {b}";
    }
    F2f {
        0x104 => f2f_f16_f32<Half, Single> = "F2F" { text types = ".F16.F32"; },
        0x104 => f2f_f16_bf16<Half, Brain> = "F2F" { text types = ".F16.BF16"; },
        0x104 => f2f_f32_f16<Single, Half> = "F2F" { text types = ".F32.F16"; },
        0x104 => f2f_f32_bf16<Single, Brain> = "F2F" { text types = ".F32.BF16"; },
        0x104 => f2f_bf16_f16<Brain, Half> = "F2F" { text types = ".BF16.F16"; },
        0x104 => f2f_bf16_f32<Brain, Single> = "F2F" { text types = ".BF16.F32"; },
        0x110 => f2f_f16_f64<Half, Double> = "F2F" { text types = ".F16.F64"; },
        0x110 => f2f_f32_f64<Single, Double> = "F2F" { text types = ".F32.F64"; },
        0x110 => f2f_bf16_f64<Brain, Double> = "F2F" { text types = ".BF16.F64"; },
        0x110 => f2f_f64_f16<Double, Half> = "F2F" { text types = ".F64.F16"; },
        0x110 => f2f_f64_f32<Double, Single> = "F2F" { text types = ".F64.F32"; },
        0x110 => f2f_f64_bf16<Double, Brain> = "F2F" { text types = ".F64.BF16"; },
    }

    /// Rounds a float to an integral value.
    format Frnd<T>: 128 {
        use FromFloat<T, T.Source.count>; use RoundedToInteger;
        75..78 => (T.code),
        syntax head ftz from round " {d}, {b}";
    }
    Frnd {
        0x107 => frnd_f16<Half> = "FRND" { text from = ".F16"; },
        0x107 => frnd_f32<Single> = "FRND" { text from = ""; },
        0x107 => frnd_bf16<Brain> = "FRND" { text from = ".BF16"; },
        0x113 => frnd_f64<Double> = "FRND" { text from = ".F64"; },
    }

    format NanToZero<At> {
        /// Converts NaN to zero.
        (At) => ntz: bool,
    }

    /// Converts a float to an integer.
    format F2i<From, N>: 128 {
        use FromFloat<From, N>; use RoundedToInteger; use NanToZero<77>;
        if (N == 2) {
            /// Makes the result unsigned.
            !72 => unsigned: bool,
            75..77 => 3,
            text to = (unsigned = 1 => ".U64" | ".S64");
        } else {
            /// The result's type.
            72 ++ 75..77 => to_integer: IntegerType,
            text to = [".{to_integer}"];
        }
        syntax head ftz to from round ntz(".NTZ") " {d}, {b}";
    }
    F2i {
        0x105 => f2i_f16<Half, 1> = "F2I" { text from = ".F16"; },
        0x105 => f2i_f32<Single, 1> = "F2I" { text from = ""; },
        0x105 => f2i_bf16<Brain, 1> = "F2I" { text from = ".BF16"; },
        0x111 => f2i_f64<Double, 1> = "F2I" { text from = ".F64"; },
        0x111 => f2i_64_f16<Half, 2> = "F2I" { text from = ".F16"; },
        0x111 => f2i_64_f32<Single, 2> = "F2I" { text from = ""; },
        0x111 => f2i_64_bf16<Brain, 2> = "F2I" { text from = ".BF16"; },
        0x111 => f2i_64_f64<Double, 2> = "F2I" { text from = ".F64"; },
    }

    let OneByte = Kind<never, Part = Byte, Spaced = 1>;
    let OneShort = Kind<never, High = bool, Spaced = 1>;

    /// Converts an integer to a float. `From` counts U8, S8, U16 and so on.
    format I2f<K, From, N>: 128 {
        use Db<K, Variable, N>; use Rounded;
        74 ++ 84..86 => (From),
        if (N == 2) {
            75..78 => 3,
            text to = ".F64";
        } else {
            /// The result's type.
            75..78 => to_float: FloatType,
            text to = [".{to_float}"];
        }
        syntax head to from round " {d}, {b}";
    }
    I2f {
        0x106 => i2f_u8<OneByte, 0, 1> = "I2F" { text from = ".U8"; },
        0x106 => i2f_s8<OneByte, 1, 1> = "I2F" { text from = ".S8"; },
        0x106 => i2f_u16<OneShort, 2, 1> = "I2F" { text from = ".U16"; },
        0x106 => i2f_s16<OneShort, 3, 1> = "I2F" { text from = ".S16"; },
        0x106 => i2f_u32<Kind<u32>, 4, 1> = "I2F" { text from = ".U32"; },
        0x106 => i2f_s32<Kind<i32>, 5, 1> = "I2F" { text from = ""; },
        0x112 => i2f_u64<Kind<u32, 2>, 6, 1> = "I2F" { text from = ".U64"; },
        0x112 => i2f_s64<Kind<i32, 2>, 7, 1> = "I2F" { text from = ".S64"; },
        0x112 => i2f_f64_u8<OneByte, 0, 2> = "I2F" { text from = ".U8"; },
        0x112 => i2f_f64_s8<OneByte, 1, 2> = "I2F" { text from = ".S8"; },
        0x112 => i2f_f64_u16<OneShort, 2, 2> = "I2F" { text from = ".U16"; },
        0x112 => i2f_f64_s16<OneShort, 3, 2> = "I2F" { text from = ".S16"; },
        0x112 => i2f_f64_u32<Kind<u32>, 4, 2> = "I2F" { text from = ".U32"; },
        0x112 => i2f_f64_s32<Kind<i32>, 5, 2> = "I2F" { text from = ""; },
        0x112 => i2f_f64_u64<Kind<u32, 2>, 6, 2> = "I2F" { text from = ".U64"; },
        0x112 => i2f_f64_s64<Kind<i32, 2>, 7, 2> = "I2F" { text from = ".S64"; },
    }

    format NearestOrZero<At> {
        /// The rounding.
        (At)..(At + 2) => round: Round only(Rn, Rz) = 0,
        text round = [".{round}"];
    }

    /// Converts a 32-bit integer to a float, with fixed latency.
    format I2fp<Imm, Signed>: 128 {
        use Db<Kind<Imm>>; use NearestOrZero<78>;
        74 => (Signed),
        75..78 => 2,
        84..86 => 2,
        syntax head types round " {d}, {b}";
    }
    I2fp {
        0x045 => i2fp_u32<u32, 0> = "I2FP" { text types = ".F32.U32"; },
        0x045 => i2fp_s32<i32, 1> = "I2FP" { text types = ".F32.S32"; },
    }

    /// A narrow integer type.
    modifier NarrowType: 3 { U8, S8, U16, S16, U2, S2, U4, S4 }

    /// Narrows an integer, with saturation.
    format I2i: 128 {
        use Db<SignedInt>;
        76..78 ++ 0b0 => to_narrow: NarrowType,
        syntax head ".{to_narrow}.S32.SAT {d}, {b}";
    }
    I2i { 0x038 => i2i = "I2I" }

    /// How a packed integer is clamped.
    modifier Clamp: 2 { #[default] None "NOSAT", Sat "SAT", SatRelu "SATRELU" }

    format HighOfC {
        /// Takes the high half of `c`.
        72 => high: bool,
    }

    /// Narrows `a` and `b`, and packs them below bits of `c`.
    format I2ip<To, Kept>: 128 {
        use Dabc<Plain, SignedInt, Plain>;
        /// The clamping.
        74..76 => clamp: Clamp,
        76..79 => to_narrow: To,
        if (Kept) { 72..74 => (Kept) } else { use HighOfC; text kept = high(".H1"); }
        syntax head ".{to_narrow}.S32" [".{clamp}"] " {d}, {a}, {b}, {c}" kept;
    }
    I2ip {
        0x039 => i2ip<NarrowType only(U8, S8, U16, S16), 0> = "I2IP",
        0x039 => i2ip_4<NarrowType only(U4, S4), 2> = "I2IP" { text kept = ".24"; },
        0x039 => i2ip_2<NarrowType only(U2, S2), 3> = "I2IP" { text kept = ".28"; },
    }

    let Unsigned = Kind<Float32>;
    let Merged = Kind<Float32, Spaced = 1>;

    format Relu {
        /// Clamps a negative result to zero.
        75 => relu: bool,
    }

    /// Converts `a` and `b` to bytes, and packs them below a half of `c`.
    format F2ipForm<Swapped>: 128 {
        use Dabc<Plain, Unsigned, Merged, Fixed, Swapped>;
        use HighOfC; use NanToZero<74>; use Relu; use RoundedToInteger<IntegerRound only(Nearest, Trunc)>;
        76 => to_byte: ByteType,
        syntax head ".{to_byte}.F32" round ntz(".NTZ") relu(".RELU") " {d}, {a}, {b}, {c}" high(".H1");
    }
    family F2ip { F2ipForm<0>, F2ipForm<1> }
    F2ip { 0x043 => f2ip = "F2IP" }

    /// The type of packed floats.
    modifier PackedType: 3 { F16, Bf16 "BF16", Tf32 = 3 "TF32", E5m2 "E5M2", E4m3 "E4M3" }

    /// An 8-bit float type.
    modifier Fp8Type: 1 { E5m2 "E5M2", E4m3 "E4M3" }

    format Packing<Mode, Finite = bool> {
        use Relu;
        if (Mode == 0 || Mode == 1 || Mode == 3) { use NearestOrZero<79>; }
        /// Gives the largest finite value for infinity.
        77 => sat_finite: Finite,
        76 ++ 86..88 => to_packed: PackedType,
        78 ++ 89..91 => (Mode),
        text start = head sat_finite(".SATFINITE") relu(".RELU") ".{to_packed}";
    }

    /// Converts two floats, and packs them.
    format F2fpPackAb: 128 {
        use Dab<Plain, Unsigned>; use Packing<0>;
        64..72 => 255,
        syntax start ".F32.PACK_AB" round " {d}, {a}, {b}";
    }
    F2fpPackAb { 0x03e => f2fp_pack_ab = "F2FP" }

    /// Converts one float or two, and packs that with a half of `c`.
    format F2fpMergeForm<Both, Swapped>: 128 {
        use Alu; use D; use Bc<Unsigned, Merged, Fixed, Swapped>; use HighOfC; use Packing<(1 + 4 * Both)>;
        if (Both) { use A<Plain>; syntax start ".F32.PACK_AB_MERGE_C {d}, {a}, {b}, {c}" high(".H1"); }
        else { 24..32 => 255, syntax start ".F32.MERGE_C" round " {d}, {b}, {c}" high(".H1"); }
    }
    family F2fpMerge<Both> { F2fpMergeForm<Both, 0>, F2fpMergeForm<Both, 1> }
    F2fpMerge { 0x03e => f2fp_merge_c<0> = "F2FP", 0x03e => f2fp_pack_ab_merge_c<1> = "F2FP" }

    /// Converts a float to TF32.
    format F2fpPackB: 128 {
        use Db<Unsigned>; use Packing<3, none>;
        fix to_packed = PackedType::Tf32;
        24..32 => 255,
        64..72 => 255,
        syntax start ".F32.PACK_B" round " {d}, {b}";
    }
    F2fpPackB { 0x03e => f2fp_pack_b = "F2FP" }

    /// Widens two 8-bit floats.
    format F2fpUnpack: 128 {
        use Db<Merged>; use Packing<2, none>;
        24..32 => 255,
        64..72 => 255,
        73 => from_fp8: Fp8Type,
        74 => 1,
        /// Takes the high half of `b`.
        88 => high: bool,
        syntax start ".{from_fp8}.UNPACK_B {d}, {b}" high(".H1");
    }
    F2fpUnpack { 0x03e => f2fp_unpack_b = "F2FP" }

    /// Converts two halves, and packs them with a half of `c`.
    format F2fpUnpackMerge: 128 {
        use Alu; use D; use Bc<Unsigned, Merged>; use HighOfC; use Packing<4>;
        24..32 => 255,
        73 => 1,
        syntax start ".F16.UNPACK_B_MERGE_C {d}, {b}, {c}" high(".H1");
    }
    F2fpUnpackMerge { 0x03e => f2fp_unpack_b_merge_c = "F2FP" }

    /// Converts floats to halves and packs them, in the uniform datapath.
    format Uf2fp<Merges, Swapped = 0>: 128 {
        use Alu<Uniform>; use D<Uniform>; use NearestOrZero<79>;
        75..77 => 1,
        78 => (Merges),
        84..86 => 2,
        if (Merges) {
            use Bc<Unsigned, Unsigned, Uniform, Swapped>;
            if (Swapped) { text part = ""; } else { use HighOfC; text part = high(".H1"); }
            syntax head ".MERGE_C" round " {d}, {b}, {c}" part;
        } else {
            use A<Plain, Uniform>; use B<Unsigned, Uniform>;
            syntax head ".PACK_AB" round " {d}, {a}, {b}";
        }
    }
    Uf2fp {
        0x0ba => uf2fp_pack_ab<0> = "UF2FP",
        0x0ba => uf2fp_merge_c<1> = "UF2FP",
        0x0ba => uf2fp_merge_c<1, 1> = "UF2FP",
    }
} }
