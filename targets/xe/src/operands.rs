//! Registers, types and regions, and the operands of ALU instructions.

isa_core::part! { operands {
    /// A general register of 32 bytes.
    register Grf "g" / "r" 0..256 macro r {}

    /// An architecture register.
    register Arf {
        #[constant] NULL = 0 * _ "null",
        A0 = 0x10 * _ "a0",
        ACC0 = 0x20 * _ "acc0", ACC1 = 0x21 * _ "acc1", ACC2 = 0x22 * _ "acc2", ACC3 = 0x23 * _ "acc3",
        ACC4 = 0x24 * _ "acc4", ACC5 = 0x25 * _ "acc5", ACC6 = 0x26 * _ "acc6", ACC7 = 0x27 * _ "acc7",
        MME0 = 0x28 "acc8" / "mme0", MME1 = 0x29 "acc9" / "mme1", MME2 = 0x2a "acc10" / "mme2",
        MME3 = 0x2b "acc11" / "mme3", MME4 = 0x2c "acc12" / "mme4", MME5 = 0x2d "acc13" / "mme5",
        MME6 = 0x2e "acc14" / "mme6", MME7 = 0x2f "acc15" / "mme7",
        F0 = 0x30 "f0" as F0_0, F1 = 0x31 "f1" as F1_0, CE = 0x40 "mask0" / "ce",
        MSG0 = 0x50 "ARF80" / "msg0", MSG1 = 0x51 "ARF81" / "msg1", MSG2 = 0x52 "ARF82" / "msg2",
        MSG3 = 0x53 "ARF83" / "msg3", MSG4 = 0x54 "ARF84" / "msg4", MSG5 = 0x55 "ARF85" / "msg5",
        MSG6 = 0x56 "ARF86" / "msg6", MSG7 = 0x57 "ARF87" / "msg7",
        SR0 = 0x70 "sr0", SR1 = 0x71 "sr1", CR0 = 0x80 "cr0", N0 = 0x90 "n0", IP = 0xa0 "ip", TDR0 = 0xb0 "tdr0",
        TM0 = 0xc0 "tm0", FC0 = 0xd0 "ARF208" / "fc0", FC1 = 0xd1 "ARF209" / "fc1", FC2 = 0xd2 "ARF210" / "fc2",
        FC3 = 0xd3 "ARF211" / "fc3", DBG0 = 0xf0 "ARF240" / "dbg0",
    }

    /// The type of an operand's elements.
    modifier Type: 4 {
        UB "UB" / "ub", UW "UW" / "uw", UD "UD" / "ud", UQ "UQ" / "uq", B "B" / "b", W "W" / "w", D "D" / "d", Q "Q" / "q",
        HF = 9 "HF" / "hf", F "F" / "f", DF "DF" / "df", BF = 13 "BF" / "bf",
    }

    /// The distance between elements.
    modifier Stride: 2 { H0 "0", #[default] H1 "1", H2 "2", H4 "4" }

    /// Where the elements of a source lie: in rows `V` elements apart, each of `W` elements that are `H` apart.
    /// In the `Vx` regions, each row has an address register of its own.
    modifier Region: 9 {
        // Each is stored as a logarithm. The common ones come first.
        for h in [0, 1, 2, 4], w in [1, 2, 4, 8, 16], v in [1, 0, 2, 4, 8, 16, 32] {
            "V{v}W{w}H{h}" = (h - h / 4 + 4 * ((w > 1) + (w > 2) + (w > 4) + (w > 8))
                + 32 * ((v > 0) + (v > 1) + (v > 2) + (v > 4) + (v > 8) + (v > 16)))
                "<{v},{w},{h}>" / "<{v};{w},{h}>"
        },
        for h in [0, 1, 2, 4], w in [1, 2, 4, 8, 16] {
            "VxW{w}H{h}" = (h - h / 4 + 4 * ((w > 1) + (w > 2) + (w > 4) + (w > 8)) + 32 * 15) "<VxH,{w},{h}>" / "<{w},{h}>"
        },
    }

    /// Gives the type of a register's elements.
    mark ty: Type;
    /// Gives the type of the elements of a factor of `dpas`.
    mark precision: Precision;
    /// Starts at this element of the register.
    mark sub: u5;
    /// Spaces the elements of a destination, or of the last of three sources.
    mark stride: Stride;
    /// Chooses the elements of a source of an instruction with one or two sources.
    mark region: Region;
    /// Chooses the elements of one of the first two of three sources.
    mark strides: Strides;
    /// Extends an operand of `madm`, `math_invm` or `math_rsqtm` by an accumulator.
    mark mme: Mme;
    /// Takes the absolute value.
    mark abs "(abs){}";
    /// Negates.
    mark neg;
    /// Inverts each bit of a source, or a predicate.
    mark not;

    let Register = Grf + 256 | Arf;
    let Bytes1 = { shift = 0, Names = Type only(UB, B), Sub = u5 };
    let Bytes2 = { shift = 1, Names = Type only(UW, W, HF, BF), Sub = u4 };
    let Bytes4 = { shift = 2, Names = Type only(UD, D, F), Sub = u3 };
    let Bytes8 = { shift = 3, Names = Type only(UQ, Q, DF), Sub = u2 };

    // The hardware counts subregisters in bytes, and the text in elements of 2^shift bytes.
    format Element<Types> {
        0..4 => ty: Types.Names,
        7..(7 + Types.shift) => ignored,
        (7 + Types.shift)..12 => sub: Types.Sub = 0,
        // These count their subregisters in bytes whatever the type, and only their first is of use.
        when (sub == 0 || !matches!(register, 0x40..0x60 | 0xa0 | 0xd0..0xe0));
        #[on(Brw)] text place = "{register}" [".{sub}"];
        #[on(Iga)] text place = "{register}"
                (input ".{sub}"
                | if (sub != 0 || (register != NULL && register != CE && register != IP)) => ".{sub}" | "");
        #[on(Brw)] text kind = "{ty}";
        #[on(Iga)] text kind = ":{ty}";
    }

    /// A register whose address is a word of `a0`, plus an offset in bytes.
    layout Indirect: 14 {
        /// Uses the word `address` of `a0`.
        case new {
            10..14 => address: u4,
            0..10 => offset: i10 = 0,
            // It reads `a0`, and may touch any general register.
            0b00010000 => addresses: read Arf covers(1),
            0b00000000 => first: Grf covers(0),
            keeps first;
            fix addresses = A0;
            fix first = 0;
            #[on(Brw)] syntax "g[a0" (input ".{address}" | address = 0 => "" | ".{address}") [" {offset}"] "]";
            #[on(Iga)] syntax "r[a0." glued("{address}") (input "{offset}" | [",{offset}"]) "]";
        }
    }

    format Addressed {
        0..4 => ty: Type,
        6..20 => register: Indirect,
        20 => 1,
        text place = "{register}";
        #[on(Brw)] text kind = "{ty}";
        #[on(Iga)] text kind = ":{ty}";
    }

    // Read last, so that an element past the register's end is not blamed on its type.
    format PastTheEnd {
        use Element<{ shift = 0, Names = Type, Sub = u5 }>;
        12..20 ++ 6 => register: Register,
        rule (sub << (ty % 4) < 32) "a register has 32 bytes, and this element lies past them";
        rule (false) "this register cannot have this subregister or region";
    }

    // The field that holds one of these layouts `covers` the number of channels, which is `outer` here.
    format Strided<Types, Product: bool = false> {
        use Element<Types>;
        12..20 ++ 6 => register: Register from(crate::extents::start(register, ty, sub))
            covers(crate::extents::strided(
                register, outer, crate::extents::stored(register, ty, Product), sub, stride)),
        keeps register
            if (crate::extents::has_gaps(register, outer, crate::extents::stored(register, ty, Product), sub, stride));
    }

    layout Destination<Product: bool = false>: 21 {
        4..6 => stride: Stride,
        20 => is_indirect: bool view,
        syntax place ("<{stride}>" | input "") kind;
        rule (stride != 0) "a destination's stride cannot be 0";
        case { use Strided<Bytes4, Product>; 20 => 0, }
        case { use Strided<Bytes2>; 20 => 0, }
        case { use Strided<Bytes8>; 20 => 0, }
        case { use Strided<Bytes1>; 20 => 0, }
        case { use Addressed; }
        #[input] case { use PastTheEnd; 20 => 0, }
    }

    // Which source modifiers an instruction has.
    let Arithmetic = { abs = true, neg = true, not = false };
    let Logic = { abs = true, neg = false, not = true };
    let Unmodified = { abs = false, neg = false, not = false };

    format Modifiers<Kind, At> {
        if (Kind.abs) { (At) => abs: bool } else { (At) => reserved }
        if (Kind.not) {
            (At + 1) => not: bool,
            #[on(Brw)] text sign = (not = 1 => "~" | input not = 1 => "-" | "") abs("(abs)");
            #[on(Iga)] text sign = (not = 1, abs = 1 => "-(abs)" | not = 1 => "~" | input not = 1 => "-" | abs("(abs)"));
        } else {
            if (Kind.neg) { (At + 1) => neg: bool } else { (At + 1) => reserved }
            text sign = neg("-") abs("(abs)");
        }
    }

    // A source without a region. It is a scalar if it names an element, or if the instruction has one channel.
    format Unshaped {
        #[on(Iga)] text bare = (
            region = Region::V0W1H0 => ("{register}.{sub}" | register = CE => "ce" | register = IP => "ip")
            | "{register}"
        );
    }

    format Direct<Types> {
        use Element<Types>;
        12..20 ++ 6 => register: Register from(crate::extents::start(register, ty, sub))
            covers(crate::extents::regioned(register, outer, ty, sub, region)),
        20 => 0,
        use Unshaped;
        when (region < Region::VxW1H0);
    }

    layout Regioned<Kind>: 30 {
        use Modifiers<Kind, At = 28>;
        4..6 ++ 21..28 => region: Region = Region::V1W1H0,
        #[on(Brw)] syntax sign place "{region}" kind;
        #[on(Iga)] syntax sign (place "{region}" | input bare) kind;
        case { use Direct<Bytes4>; }
        case { use Direct<Bytes2>; }
        case { use Direct<Bytes8>; }
        case { use Direct<Bytes1>; }
        case { use Addressed; text bare = (region = Region::V1W1H0 => place); }
        #[input] case { use PastTheEnd; use Unshaped; 20 => 0, }
    }

    // With one channel, a source whose text has no region is a scalar. All bits of that region are zero.
    format FirstScalar {
        64..66 ++ 81..88 => src0_region: u9 view,
        #[on(Brw)] text scalars = "";
        #[on(Iga)] text scalars = (input size = Simd::S1, src0_region = 0 => "" | "");
    }
}}
