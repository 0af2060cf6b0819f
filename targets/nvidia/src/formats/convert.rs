//! Conversions. A builder's name ends in its types, the result's first.

isa_core::part! { #[doc(hidden)] pub nvidia_convert {
    let OneHalf<Imm> = Kind<Imm, Neg = true, Abs = true, ByHalf = true, Spaced = true>;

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
    modifier FloatType: 3 { F16 = 1, #[default] F32, #[not(sm8x)] Bf16 = 4 "BF16" }

    format Converting<On, Long: bool> {
        if (Long) { use OnFloats<On, Unit::LongFunction>; } else { use OnFloats<On, Unit::Function>; }
    }

    format FromFloat<From, Count, On> {
        use Db<From.Source, On, Count>; use Ftz; use Converting<On, Long = (Count == 2 || From == Double)>;
        84..87 => (From.code),
    }

    format RoundedToInteger<Modes = IntegerRound> {
        /// The rounding.
        78..80 => round: Modes = 0,
        text round = [".{round}"];
    }

    /// Converts between float types.
    format F2f<To, From, On = Variable>: 128 {
        use FromFloat<From, To.Source.count, On>; use Rounded;
        75..78 => (To.code),
        syntax head ftz types round " {d}, {b}";
    }
    F2f {
        0x104 => f2f_f16_f32<Half, Single> = "F2F" { text types = ".F16.F32"; },
        #[not(sm8x)] 0x104 => f2f_f16_bf16<Half, Brain> = "F2F" { text types = ".F16.BF16"; },
        0x104 => f2f_f32_f16<Single, Half> = "F2F" { text types = ".F32.F16"; },
        #[not(sm8x)] 0x104 => f2f_f32_bf16<Single, Brain> = "F2F" { text types = ".F32.BF16"; },
        #[not(sm8x)] 0x104 => f2f_bf16_f16<Brain, Half> = "F2F" { text types = ".BF16.F16"; },
        0x104 => f2f_bf16_f32<Brain, Single> = "F2F" { text types = ".BF16.F32"; },
        0x110 => f2f_f16_f64<Half, Double> = "F2F" { text types = ".F16.F64"; },
        0x110 => f2f_f32_f64<Single, Double> = "F2F" { text types = ".F32.F64"; },
        #[not(sm8x)] 0x110 => f2f_bf16_f64<Brain, Double> = "F2F" { text types = ".BF16.F64"; },
        0x110 => f2f_f64_f16<Double, Half> = "F2F" { text types = ".F64.F16"; },
        0x110 => f2f_f64_f32<Double, Single> = "F2F" { text types = ".F64.F32"; },
        #[not(sm8x)] 0x110 => f2f_f64_bf16<Double, Brain> = "F2F" { text types = ".F64.BF16"; },
    }

    /// Rounds a float to an integral value.
    format Frnd<T, On = Variable>: 128 {
        use FromFloat<T, T.Source.count, On>; use RoundedToInteger;
        75..78 => (T.code),
        syntax head ftz from round " {d}, {b}";
    }
    Frnd {
        0x107 => frnd_f16<Half> = "FRND" { text from = ".F16"; },
        0x107 => frnd_f32<Single> = "FRND" { text from = ""; },
        #[not(sm8x)] 0x107 => frnd_bf16<Brain> = "FRND" { text from = ".BF16"; },
        0x113 => frnd_f64<Double> = "FRND" { text from = ".F64"; },
    }

    format NanToZero<At> {
        /// Converts NaN to zero.
        (At) => ntz: bool,
    }

    /// Converts a float to an integer.
    format F2i<From, To64: bool = false, On = Variable>: 128 {
        use FromFloat<From, Count = (1 + To64), On = On>; use RoundedToInteger; use NanToZero<At = 77>;
        if (To64) {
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
        0x105 => f2i_f16<Half> = "F2I" { text from = ".F16"; },
        0x105 => f2i_f32<Single> = "F2I" { text from = ""; },
        #[not(sm8x)] 0x105 => f2i_bf16<Brain> = "F2I" { text from = ".BF16"; },
        0x111 => f2i_f64<Double> = "F2I" { text from = ".F64"; },
        0x111 => f2i_64_f16<Half, To64 = true> = "F2I" { text from = ".F16"; },
        0x111 => f2i_64_f32<Single, To64 = true> = "F2I" { text from = ""; },
        #[not(sm8x)] 0x111 => f2i_64_bf16<Brain, To64 = true> = "F2I" { text from = ".BF16"; },
        0x111 => f2i_64_f64<Double, To64 = true> = "F2I" { text from = ".F64"; },
    }

    // An integer type: its code, and what it is as a source.
    let OneByte = Kind<never, ByByte = true, Spaced = true>;
    let OneShort = Kind<never, ByHalf = true, Spaced = true>;
    let FromU8 = { code = 0, Source = OneByte };
    let FromS8 = { code = 1, Source = OneByte };
    let FromU16 = { code = 2, Source = OneShort };
    let FromS16 = { code = 3, Source = OneShort };
    let FromU32 = { code = 4, Source = Kind<u32> };
    let FromS32 = { code = 5, Source = Kind<i32> };
    let FromU64 = { code = 6, Source = Kind<u32, Count = 2> };
    let FromS64 = { code = 7, Source = Kind<i32, Count = 2> };

    /// Converts an integer to a float.
    format I2f<From, To64: bool = false, On = Variable>: 128 {
        use Db<From.Source, On, Count = (1 + To64)>; use Rounded;
        74 ++ 84..86 => (From.code),
        if (To64) {
            75..78 => (Double.code),
            text to = ".F64";
        } else {
            /// The result's type.
            75..78 => to_float: FloatType,
            text to = [".{to_float}"];
        }
        syntax head to from round " {d}, {b}";
        use Converting<On, Long = (To64 || From.Source.count == 2)>;
    }
    I2f {
        0x106 => i2f_u8<FromU8> = "I2F" { text from = ".U8"; },
        0x106 => i2f_s8<FromS8> = "I2F" { text from = ".S8"; },
        0x106 => i2f_u16<FromU16> = "I2F" { text from = ".U16"; },
        0x106 => i2f_s16<FromS16> = "I2F" { text from = ".S16"; },
        0x106 => i2f_u32<FromU32> = "I2F" { text from = ".U32"; },
        0x106 => i2f_s32<FromS32> = "I2F" { text from = ""; },
        0x112 => i2f_u64<FromU64> = "I2F" { text from = ".U64"; },
        0x112 => i2f_s64<FromS64> = "I2F" { text from = ".S64"; },
        0x112 => i2f_f64_u8<FromU8, To64 = true> = "I2F" { text from = ".U8"; },
        0x112 => i2f_f64_s8<FromS8, To64 = true> = "I2F" { text from = ".S8"; },
        0x112 => i2f_f64_u16<FromU16, To64 = true> = "I2F" { text from = ".U16"; },
        0x112 => i2f_f64_s16<FromS16, To64 = true> = "I2F" { text from = ".S16"; },
        0x112 => i2f_f64_u32<FromU32, To64 = true> = "I2F" { text from = ".U32"; },
        0x112 => i2f_f64_s32<FromS32, To64 = true> = "I2F" { text from = ""; },
        0x112 => i2f_f64_u64<FromU64, To64 = true> = "I2F" { text from = ".U64"; },
        0x112 => i2f_f64_s64<FromS64, To64 = true> = "I2F" { text from = ".S64"; },
    }

    format NearestOrZero<At> {
        /// The rounding.
        (At)..(At + 2) => round: Round only(Rn, Rz) = 0,
        text round = [".{round}"];
    }

    /// Converts a 32-bit integer to a float, with fixed latency.
    format I2fp<From, On = Fixed>: 128 {
        use Db<From.Source, On>; use NearestOrZero<At = 78>; use OnFloats<On, Unit::Alu>;
        74 ++ 84..86 => (From.code),
        75..78 => (Single.code),
        syntax head types round " {d}, {b}";
    }
    #[not(sm80)]
    I2fp {
        0x045 => i2fp_u32<FromU32> = "I2FP" { text types = ".F32.U32"; },
        0x045 => i2fp_s32<FromS32> = "I2FP" { text types = ".F32.S32"; },
    }

    /// A narrow integer type.
    modifier NarrowType: 3 { U8, S8, U16, S16, U2, S2, U4, S4 }

    /// Narrows an integer, with saturation.
    format I2i<On = Fixed>: 128 {
        use Db<SignedInt, On>; use OnFloats<On, Unit::Alu>;
        76..78 ++ 0b0 => to_narrow: NarrowType,
        syntax head ".{to_narrow}.S32.SAT {d}, {b}";
    }
    I2i { 0x038 => i2i = "I2I" }

    /// How a packed integer is clamped.
    modifier Clamp: 2 {
        #[not(sm8x)] { #[default] None "NOSAT", Sat "SAT" }
        #[on(sm8x)] { Sat = 0 "SAT", #[default] None "NOSAT" }
        SatRelu = 2 "SATRELU",
    }

    format HighOfC {
        /// Takes the high half of `c`.
        72 => high: bool,
    }

    /// Narrows `a` and `b`, and packs them below bits of `c`.
    format I2ip<To, On = Fixed>: 128 {
        use Dabc<Plain, SignedInt, Plain, On>; use OnFloats<On, Unit::Alu>;
        /// The clamping.
        #[not(sm80)]
        74..76 => clamp: Clamp,
        text clamp = [".{clamp}"];
        #[on(sm80)] text clamp = ".SAT";
        if (On.uniform) { text clamp = (clamp = Clamp::SatRelu => ".RELU" | [".{clamp}"]); }
        76..79 => to_narrow: To,
        syntax head ".{to_narrow}.S32" clamp " {d}, {a}, {b}, {c}" kept;
    }
    I2ip {
        0x039 => i2ip<NarrowType only(U8, S8, U16, S16)> = "I2IP" { use HighOfC; text kept = high(".H1"); },
        0x039 => i2ip_4<NarrowType only(U4, S4)> = "I2IP" { 72..74 => 2, text kept = ".24"; },
        0x039 => i2ip_2<NarrowType only(U2, S2)> = "I2IP" { 72..74 => 3, text kept = ".28"; },
    }

    let Unmarked = Kind<Float32>;
    let Merged = Kind<Float32, Spaced = true>;

    format Relu {
        /// Clamps a negative result to zero.
        75 => relu: bool,
    }

    /// Converts `a` and `b` to bytes, and packs them below a half of `c`.
    format F2ipForm<On, Swapped: bool>: 128 {
        use Dabc<Plain, Unmarked, Merged, On, Swapped>; use OnFloats<On, Unit::Alu>;
        use HighOfC; use NanToZero<At = 74>; use Relu; use RoundedToInteger<IntegerRound only(Nearest, Trunc)>;
        76 => to_byte: ByteType,
        syntax head ".{to_byte}.F32" round ntz(".NTZ") relu(".RELU") " {d}, {a}, {b}, {c}" high(".H1");
    }
    family F2ip<On = Fixed> { F2ipForm<On, Swapped = false>, F2ipForm<On, Swapped = true> }
    F2ip { #[not(sm80)] 0x043 => f2ip = "F2IP" }
} }
