//! SOPK: scalar instructions with a register and a 16-bit immediate.

isa_core::part! { #[doc(hidden)] pub amdgpu_sopk {
    /// A scalar operation with a 16-bit immediate.
    format Sopk<D, Immediate, Writes: Write = Write::Whole>: 32 {
        use ScalarDestination<D, Writes>;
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
        is class = Class::SetRegister;
        16..23 => sdst: read Sdst<1>,
        syntax "{mnemonic} {simm16}, {sdst}";
        is has_side_effect;
    }

    layout Word: 32 {
        case { 0..32 => value: i32 only(-16..65) }
        case { 0..32 => value: b32, syntax "{value:#x}"; }
    }

    /// `s_setreg_imm32_b32`, whose value follows it.
    format SopkLiteral: 64 {
        use Sopk<none, Hwreg>;
        is class = Class::SetRegister;
        32..64 => imm32: Word,
        syntax "{mnemonic} {simm16}, {imm32}";
        is has_side_effect;
    }

    Sopk by(gfx8, gfx9, rdna) {
        [0x00, 0x00, 0x00] => s_movk_i32<B32, SignedHex>,
        [0x01, 0x01, 0x02] => s_cmovk_i32<B32, SignedHex> { reads SCC; predicated; },
        [0x0f, 0x0f, 0x10] => s_mulk_i32<B32, SignedHex, Writes = Write::Update>,
        [0x11, 0x11, 0x11] => s_getreg_b32<B32, Hwreg> { is class = Class::GetRegister; is has_side_effect; },
        [   _, 0x15, 0x14] => s_call_b64<B64, BranchTarget> { flow Call; },
    }

    SopkSet by(gfx8, gfx9, rdna) {
        [0x12, 0x12, 0x12] => s_setreg_b32,
    }

    SopkLiteral by(gfx8, gfx9, rdna) {
        [0x14, 0x14, 0x13] => s_setreg_imm32_b32,
    }
} }
