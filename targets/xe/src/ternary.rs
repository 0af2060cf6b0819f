//! Instructions with three sources. Bit 39 makes all their types floats or all integers.

isa_core::part! { ternary {
    /// Where the elements of one of the first two of three sources lie: in rows `V` apart, of elements `H` apart.
    modifier Strides: 4 {
        #[default] V1H0 = 4 "<1,1,0>" / "<1;0>",
        V0H0 = 0 "<0,1,0>" / "<0;0>", V0H1 "<0,1,1>" / "<0;1>", V0H2 "<0,1,2>" / "<0;2>", V0H4 "<0,1,4>" / "<0;4>",
        V1H1 = 5 "<1,1,1>" / "<1;1>", V1H2 "<1,1,2>" / "<1;2>", V1H4 "<1,1,4>" / "<1;4>",
        V4H0 "<4,4,0>" / "<4;0>", V4H1 "<4,4,1>" / "<4;1>", V4H2 "<4,2,2>" / "<4;2>", V4H4 "<4,1,4>" / "<4;4>",
        V8H0 "<8,8,0>" / "<8;0>", V8H1 "<8,8,1>" / "<8;1>", V8H2 "<8,4,2>" / "<8;2>", V8H4 "<8,2,4>" / "<8;4>",
    }

    // It is never indirect, and has one bit for its stride.
    layout TernaryDestination: 20 {
        5 => ignored,
        case { 0..4 ++ 0b01 ++ 6..20 ++ 0b0 => value: Destination, 4 => 0 }
        case { 0..4 ++ 0b10 ++ 6..20 ++ 0b0 => value: Destination, 4 => 1 }
    }

    format TernaryElement<Types, Last: bool> {
        if (Last) {
            use Strided<Types>;
            #[on(Brw)] text place = "{register}"
                (input ".{sub}" | if (sub != 0 || stride == 0) => ".{sub}" | "");
        } else {
            use Element<Types>;
            12..20 ++ 6 => register: Register from(crate::extents::start(register, ty, sub))
                covers(crate::extents::implied(register, outer, ty, sub, strides)),
            #[on(Brw)] text place = "{register}"
                (input ".{sub}" | if (sub != 0 || strides == 0) => ".{sub}" | "");
        }
    }

    layout TernaryRegister<Kind, Last: bool = false>: 24 {
        use Modifiers<Kind, At = 22>;
        if (Last) {
            4..6 => stride: Stride,
            20..22 => 0,
            #[on(Brw)] text shape = (stride = 0 => "<0,1,0>" | stride = 1 => "<1,1,1>" | stride = 2 => "<2,1,2>" | stride = 3 => "<4,1,4>"
                | input stride = 1 => "<8,8,1>" | input stride = 1 => "<4,4,1>");
            #[on(Iga)] text shape = "<{stride}>";
            #[on(Iga)] text bare = (stride = 0 => "{register}.{sub}" | "{register}");
        } else {
            4..6 ++ 20..22 => strides: Strides,
            text shape = "{strides}";
            #[on(Iga)] text bare = (strides = 0 => "{register}.{sub}" | "{register}");
        }
        #[on(Brw)] syntax sign place shape kind;
        #[on(Iga)] syntax sign (place shape | input bare) kind;
        case { use TernaryElement<Bytes4, Last>; }
        case { use TernaryElement<Bytes2, Last>; }
        case { use TernaryElement<Bytes8, Last>; }
        case { use TernaryElement<Bytes1, Last>; }
        #[input] case { use PastTheEnd; }
    }

    layout TernarySource<Kind, Last: bool = false>: 25 {
        case { 0..24 => value: TernaryRegister<Kind, Last>, 24 => 0 }
        case { 0..20 => value: Imm16, 20..24 => ignored, 24 => 1 }
    }

    format Three<
        Saturates: bool, Cond, Guarded: bool = true, TakesBf: bool = false, Does: Action = Action::Computes,
    > {
        use Computes<Saturates, Cond, InOrder, Guarded, Does>;
        use WritesIp;
        // Bit 4 doubles the stride.
        is clobbers_early if (size + dst.ty % 4 + (dst >> 4 & 1) > 5);
        shared 39 "three sources and their destination are all floats or all integers";
        36..40 ++ 48..64 => dst: write TernaryDestination covers(1 << size),
        rule (TakesBf || dst.ty != Type::BF && src0.ty != Type::BF && src1.ty != Type::BF && src2.ty != Type::BF)
            "this instruction has no `bf` type";
        64..66 ++ 35 ++ 43 => src0_strides: u4 view,
        96..98 ++ 83 ++ 91 => src1_strides: u4 view,
        112..114 => src2_stride: u2 view,
        #[on(Brw)] syntax head "{src0} {src1} {src2}" options;
        // As in `FirstScalar`.
        #[on(Iga)] syntax head "{src0} {src1} {src2}" (input size = Simd::S1, src0_strides = 0 => "" | "")
            (input size = Simd::S1, src1_strides = 0 => "" | "") (input size = Simd::S1, src2_stride = 0 => "" | "") options;
    }

    /// Three sources, of which the first and the last may be 16-bit immediates.
    format Ternary<
        Kind = Arithmetic, Saturates: bool = true, Cond = Condition, Guarded: bool = true, TakesBf: bool = false,
        Does: Action = Action::Computes,
    >: 128 {
        use Three<Saturates, Cond, Guarded, TakesBf, Does>;
        40..43 ++ 39 ++ 64..80 ++ 35 ++ 43..47 => src0: read TernarySource<Kind> covers(1 << size),
        88..91 ++ 39 ++ 96..112 ++ 83 ++ 91 ++ 86..88 => src1: read TernaryRegister<Kind> covers(1 << size),
        80..83 ++ 39 ++ 112..128 ++ 0b00 ++ 84..86 ++ 47 => src2: read TernarySource<Kind, Last = true>
            covers(1 << size),
    }

    Ternary {
        /// Adds three integers.
        0x52 => add3,
        /// Adds the dot product of four bytes in each of the last two sources to the first.
        0x58 => dp4a<Unmodified>,
        /// Adds the product of the last two sources to the first.
        0x5b => mad<TakesBf = true>,
        /// Selects one of the first two sources by testing the last.
        0x72 => csel<Cond = Selection, Guarded = false, Does = Action::Selects> { is purpose = Purpose::Compares; },
        /// Extracts a bit field.
        0x78 => bfe<Unmodified, Saturates = false, Cond = none>,
        /// Inserts a bit field under the mask that `bfi1` made.
        0x7a => bfi2<Unmodified, Saturates = false, Cond = none>,
    }
}}
