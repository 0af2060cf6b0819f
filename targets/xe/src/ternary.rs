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

    format TernaryElement<Last, Shift, Types> {
        if (Last) {
            use Strided<Shift, Types>;
            #[on(Brw)] text place = "{register}"
                (input ".{sub}" | if (sub != 0 || stride == 0) => ".{sub}" | "");
        } else {
            use Element<Shift, Types>;
            12..20 ++ 6 => register: Register from(crate::rules::start(register, ty, sub))
                covers(crate::rules::implied(register, outer, ty, sub, strides)),
            #[on(Brw)] text place = "{register}"
                (input ".{sub}" | if (sub != 0 || strides == 0) => ".{sub}" | "");
        }
    }

    layout TernaryRegister<Kind, Last>: 24 {
        use Modifiers<Kind, 22>;
        if (Last) {
            4..6 => stride: Stride,
            20..22 => 0,
            #[on(Brw)] text shape = (stride = 0 => "<0,1,0>" | stride = 1 => "<1,1,1>" | stride = 2 => "<2,1,2>" | stride = 3 => "<4,1,4>"
                | input stride = 1 => "<8,8,1>" | input stride = 1 => "<4,4,1>");
            #[on(Iga)] text shape = "<{stride}>";
        } else {
            4..6 ++ 20..22 => strides: Strides,
            text shape = "{strides}";
        }
        syntax sign place shape kind;
        case { use TernaryElement<Last, 2, Bytes4>; }
        case { use TernaryElement<Last, 1, Bytes2>; }
        case { use TernaryElement<Last, 3, Bytes8>; }
        case { use TernaryElement<Last, 0, Bytes1>; }
        #[input] case { use PastTheEnd; }
    }

    layout TernarySource<Kind, Last>: 25 {
        case { 0..24 => value: TernaryRegister<Kind, Last>, 24 => 0 }
        case { 0..20 => value: Imm16, 20..24 => ignored, 24 => 1 }
    }

    format Three<Sat, Cond, Guard = Predicate, Bf = 0, Does = Ordinary> {
        use Computes<Sat, Cond, InOrder, Guard, Does>;
        use WritesIp;
        shared 39 "three sources and their destination are all floats or all integers";
        36..40 ++ 48..64 => dst: write TernaryDestination covers(1 << size),
        rule (Bf == 1 || dst.ty != Type::BF && src0.ty != Type::BF && src1.ty != Type::BF && src2.ty != Type::BF)
            "this instruction has no `bf` type";
        syntax head "{src0} {src1} {src2}" options;
    }

    /// Three sources, of which the first and the last may be 16-bit immediates.
    format Ternary<Kind = Arithmetic, Sat = bool, Cond = Condition, Guard = Predicate, Bf = 0, Does = Ordinary>: 128 {
        use Three<Sat, Cond, Guard, Bf, Does>;
        40..43 ++ 39 ++ 64..80 ++ 35 ++ 43..47 => src0: read TernarySource<Kind, 0> covers(1 << size),
        88..91 ++ 39 ++ 96..112 ++ 83 ++ 91 ++ 86..88 => src1: read TernaryRegister<Kind, 0> covers(1 << size),
        80..83 ++ 39 ++ 112..128 ++ 0b00 ++ 84..86 ++ 47 => src2: read TernarySource<Kind, 1> covers(1 << size),
    }

    Ternary {
        /// Adds three integers.
        0x52 => add3,
        /// Adds the dot product of four bytes in each of the last two sources to the first.
        0x58 => dp4a<Unmodified>,
        /// Adds the product of the last two sources to the first.
        0x5b => mad<Bf = 1>,
        /// Selects one of the first two sources by testing the last.
        0x72 => csel<Cond = Selection, Guard = none, Does = Selecting>,
        /// Extracts a bit field.
        0x78 => bfe<Unmodified, none, none>,
        /// Inserts a bit field under the mask that `bfi1` made.
        0x7a => bfi2<Unmodified, none, none>,
    }
}}
