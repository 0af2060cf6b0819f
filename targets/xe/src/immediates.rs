//! Immediate operands.

isa_core::part! { immediates {
    #[on(Brw)] custom Float<Bits>: Bits = crate::literal::BrwFloat<Bits> accepts(float);
    #[on(Iga)] custom Float<Bits>: Bits = crate::literal::IgaFloat<Bits> accepts(float);
    #[on(Brw)] custom Quarters: 32 = crate::literal::BrwQuarters accepts(integer);
    #[on(Iga)] let Quarters = u32;
    #[on(Brw)] custom HexDoubleWord: 32 = crate::literal::BrwHexDoubleWord accepts(integer);

    // The vendors' text may give an integer with either sign: `65535W` is -1.
    let Word = i16 | input(u16);
    let UnsignedWord = u16 | input(i16);

    /// An immediate of up to 32 bits. A float is refused unless its type holds it exactly.
    layout Imm: 36 {
        /// A signed word.
        case w {
            0..4 => Type::W, 4..20 & 20..36 => value: Word,
            is literal = Literal::Word;
            #[on(Brw)] syntax glued("{value}") "W";
            #[on(Iga)] syntax "{value}:w";
        }
        /// An unsigned double word.
        case ud {
            0..4 => Type::UD, 4..36 => value: u32 | input(i32),
            is literal = Literal::DoubleWord;
            #[on(Brw)] syntax glued("{value:#010x}") "UD";
            #[on(Iga)] syntax "{value:#X}:ud";
        }
        /// A signed double word.
        case d {
            0..4 => Type::D, 4..36 => value: i32 | input(u32),
            is literal = Literal::DoubleWord;
            #[on(Brw)] 4..36 => hex: HexDoubleWord view,
            #[on(Brw)] syntax (glued("{value}") "D" | input "{hex}");
            #[on(Iga)] syntax "{value}:d";
        }
        /// An unsigned word.
        case uw {
            0..4 => Type::UW, 4..20 & 20..36 => value: UnsignedWord,
            is literal = Literal::Word;
            #[on(Brw)] syntax glued("{value:#06x}") "UW";
            #[on(Iga)] syntax "{value:#X}:uw";
        }
        /// A single-precision float.
        case f { 0..4 => Type::F, 4..36 => value: Float<32>, is literal = Literal::Single; syntax "{value}"; }
        /// A half-precision float.
        case hf { 0..4 => Type::HF, 4..20 & 20..36 => value: Float<16>, is literal = Literal::Half; syntax "{value}"; }
        /// Four 8-bit floats, the first in the lowest byte.
        case vf {
            0..4 => 8, 4..36 => value: Quarters,
            is literal = Literal::Quarters;
            #[on(Brw)] syntax "{value}";
            #[on(Iga)] syntax "{value:#X}:vf";
        }
        /// Eight signed 4-bit integers, the first in the lowest bits.
        case v {
            0..4 => 4, 4..36 => value: u32,
            is literal = Literal::Nibbles;
            #[on(Brw)] syntax glued("{value:#010x}") "V";
            #[on(Iga)] syntax "{value:#X}:v";
        }
        /// Eight unsigned 4-bit integers, the first in the lowest bits.
        case uv {
            0..4 => 0, 4..36 => value: u32,
            is literal = Literal::Nibbles;
            #[on(Brw)] syntax glued("{value:#010x}") "UV";
            #[on(Iga)] syntax "{value:#X}:uv";
        }
    }

    /// An immediate of an instruction with three sources.
    layout Imm16: 20 {
        /// A signed word.
        case w {
            0..4 => Type::W, 4..20 => value: Word, 4..20 => bits: UnsignedWord view,
            is literal = Literal::Word;
            #[on(Brw)] syntax glued("{bits}") "W";
            #[on(Iga)] syntax "{value}:w";
        }
        /// An unsigned word.
        case uw {
            0..4 => Type::UW, 4..20 => value: UnsignedWord,
            is literal = Literal::Word;
            #[on(Brw)] syntax glued("{value:#06x}") "UW";
            #[on(Iga)] syntax "{value:#X}:uw";
        }
        /// A half-precision float.
        case hf {
            0..4 => Type::HF, 4..20 => value: Float<16>, 4..20 => bits: u16 view,
            is literal = Literal::Half;
            #[on(Brw)] syntax glued("{bits:#06x}") "HF";
            #[on(Iga)] syntax "{value}";
        }
    }
}}
