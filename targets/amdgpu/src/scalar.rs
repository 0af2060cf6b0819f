//! The scalar formats and the data share's, which every generation lays out alike.

isa_core::part! { #[doc(hidden)] pub amdgpu_scalar {
    let ScalarSource<T> = Source<ScalarOnly<T>, 1>;
    let BranchTarget = offset<16, 4, 4>;

    // LLVM reads most 16-bit immediates with either sign, and prints their bits. Builders keep to the true range.
    let Unsigned16 = u16 | input(i16);

    /// A number in decimal up to 64, and in hexadecimal above.
    layout Small<Number = Unsigned16>: 16 {
        case { 0..16 => value: Number, syntax (output if (value as u16 <= 64) => "{value}" | "{value:u#x}"); }
    }
    layout Hex: 16 { case { 0..16 => value: Unsigned16, syntax "{value:#x}"; } }
    layout SignedHex: 16 { case { 0..16 => value: i16, syntax "{value:u#x}"; } }
    layout UnsignedHex: 16 { case { 0..16 => value: u16, syntax "{value:#x}"; } }

    format OneLiteral<At> {
        shared At..(At + 32) "an instruction has one literal, and another operand needs a different one";
    }

    format ScalarDestination<D, Kept> {
        if (Kept) { 16..23 => sdst: update Sdst<D.count> } else { 16..23 => sdst: write Sdst<D.count> }
        if (Kept == Partly) { keeps sdst; }
    }

    /// A scalar operation with one source.
    format Sop1<D, A, Kept = 0>: 32 {
        use ScalarDestination<D, Kept>;
        use OneLiteral<32>;
        0..8 ++ 0b00 ++ 32..64 => ssrc0: read ScalarSource<A>,
        8..16 => opcode,
        23..32 => 0b101111101,
        .. => ignored,
        syntax "{mnemonic}" operands("{sdst}" "{ssrc0}");
    }

    /// A scalar operation with two sources.
    format Sop2<D, A, B, Kept = 0>: 32 {
        use ScalarDestination<D, Kept>;
        use OneLiteral<32>;
        0..8 ++ 0b00 ++ 32..64 => ssrc0: read ScalarSource<A>,
        8..16 ++ 0b00 ++ 32..64 => ssrc1: read ScalarSource<B>,
        23..30 => opcode,
        30..32 => 0b10,
        .. => ignored,
        syntax "{mnemonic}" operands("{sdst}" "{ssrc0}" "{ssrc1}");
    }

    /// A scalar comparison.
    format Sopc<A, B>: 32 {
        use OneLiteral<32>;
        0..8 ++ 0b00 ++ 32..64 => ssrc0: read ScalarSource<A>,
        8..16 ++ 0b00 ++ 32..64 => ssrc1: read ScalarSource<B>,
        16..23 => opcode,
        23..32 => 0b101111110,
        syntax "{mnemonic} {ssrc0}, {ssrc1}";
    }

    // LLVM lets any 32-bit encoding be asked for by its suffix.
    family ScalarUnary<D, A, Kept = 0> { Sop1<D, A, Kept> | "_e32" }
    family ScalarBinary<D, A, B, Kept = 0> { Sop2<D, A, B, Kept> | "_e32" }

    /// A scalar operation with a 16-bit immediate.
    format Sopk<D, Immediate, Kept = 0>: 32 {
        use ScalarDestination<D, Kept>;
        0..16 => simm16: Immediate,
        23..28 => opcode,
        28..32 => 0b1011,
        .. => ignored,
        if (Immediate == BranchTarget) { text immediate = "{simm16:u}"; } else { text immediate = "{simm16}"; }
        syntax "{mnemonic}" operands("{sdst}" immediate);
    }

    /// `s_setreg_b32`, which names its register last.
    format SopkSet: 32 {
        use Sopk<none, Hwreg>;
        16..23 => sdst: read Sdst<1>,
        syntax "{mnemonic} {simm16}, {sdst}";
    }

    layout Word: 32 {
        case { 0..32 => value: i32 only(-16..65) }
        case { 0..32 => value: b32, syntax "{value:#x}"; }
    }

    /// `s_setreg_imm32_b32`, whose value follows it.
    format SopkLiteral: 64 {
        use Sopk<none, Hwreg>;
        32..64 => imm32: Word,
        syntax "{mnemonic} {simm16}, {imm32}";
    }

    /// Program control.
    format Sopp<Immediate = none>: 32 {
        0..16 => simm16: Immediate,
        16..23 => opcode,
        23..32 => 0b101111111,
        if (Immediate == BranchTarget) { syntax "{mnemonic} {simm16:u}"; } else { syntax "{mnemonic}" " {simm16}"; }
    }

    /// The end of a program, whose immediate is rarely used.
    format SoppEnd: 32 {
        use Sopp;
        0..16 => simm16: u16 = 0,
        flow End;
        syntax "{mnemonic}" [" {simm16}"];
    }

    // `Offsets` is `u16`, `Swizzle`, `none`, or 2 for two offsets of 8 bits.
    format DsOffsets<Offsets> {
        if (Offsets == 2) {
            0..8 => offset0: u8 = 0,
            8..16 => offset1: u8 = 0,
            text offsets = any([" offset0:{offset0}"] [" offset1:{offset1}"]);
        } else {
            /// Added to the address.
            0..16 => offset: Offsets = 0,
            text offsets = [" offset:{offset}"];
        }
        26..32 => 0b110110,
        use ReadsExec;
    }
} }
