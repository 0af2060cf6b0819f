//! RISC-V's base instruction set, to show that nothing in the language is tied to GPUs.
//!
//! It builds a loop that sums an array, and lists it. The encodings are from the unprivileged specification.

isa_core::isa! {
    /// The 32-bit base integer instruction set.
    target Rv32i = "rv32i" padding(0x13, 0x00, 0x00, 0x00);
    syntax Gnu = "gnu" comments("#") expressions;

    /// Integer registers.
    register X "x" 0..32;

    /// What a fence orders: device input and output, memory reads and writes.
    modifier Accesses: 4 {
        None "0", W "w", R "r", Rw "rw", O "o", Ow "ow", Or "or", Orw "orw",
        I "i", Iw "iw", Ir "ir", Irw "irw", Io "io", Iow "iow", Ior "ior", Iorw "iorw",
    }

    format Rd { 7..12 => rd: write X }
    format Rs1 { 15..20 => rs1: read X }
    format Rs2 { 20..25 => rs2: read X }

    /// Two registers.
    format Register: 32 {
        use Rd; use Rs1; use Rs2;
        0..7 => 0b0110011,
        12..15 ++ 25..32 => opcode,
        syntax "{mnemonic} {rd}, {rs1}, {rs2}";
    }

    /// A register and an immediate.
    format Immediate<Major = 0b0010011>: 32 {
        use Rd; use Rs1;
        0..7 => Major,
        12..15 => opcode,
        20..32 => imm: i12,
        syntax "{mnemonic} {rd}, {rs1}, {imm}";
    }

    /// A shift by a constant.
    format Shift: 32 {
        use Rd; use Rs1;
        0..7 => 0b0010011,
        12..15 ++ 25..32 => opcode,
        20..25 => shamt: u5,
        syntax "{mnemonic} {rd}, {rs1}, {shamt}";
    }

    /// A load, or a jump through a register.
    format Load<Major = 0b0000011>: 32 {
        use Immediate<Major>;
        syntax "{mnemonic} {rd}, {imm}({rs1})";
    }

    /// A store.
    format Store: 32 {
        use Rs1; use Rs2;
        0..7 => 0b0100011,
        12..15 => opcode,
        7..12 ++ 25..32 => imm: i12,
        syntax "{mnemonic} {rs2}, {imm}({rs1})";
    }

    /// A conditional branch.
    format Branch: 32 {
        use Rs1; use Rs2;
        0..7 => 0b1100011,
        12..15 => opcode,
        0b0 ++ 8..12 ++ 25..31 ++ 7 ++ 31 => target: offset<13, 1, 0>,
        flow Branch;
        syntax "{mnemonic} {rs1}, {rs2}, {target}";
    }

    /// The upper 20 bits of a constant.
    format Upper: 32 {
        use Rd;
        0..7 => opcode,
        12..32 => imm: u20,
        syntax "{mnemonic} {rd}, {imm}";
    }

    /// A jump that keeps the return address.
    format Jump: 32 {
        use Rd;
        0..7 => opcode,
        0b0 ++ 21..31 ++ 20 ++ 12..20 ++ 31 => target: offset<21, 1, 0>,
        flow Call;
        syntax "{mnemonic} {rd}, {target}";
    }

    /// A memory ordering.
    format Fence: 32 {
        0..7 => opcode,
        20..24 => successor: Accesses,
        24..28 => predecessor: Accesses,
        .. => reserved,
        syntax "{mnemonic} {predecessor}, {successor}";
    }

    /// A call of the environment.
    format System: 32 {
        0..7 => 0b1110011,
        20..32 => opcode,
        .. => reserved,
        syntax "{mnemonic}";
    }

    Register {
        0 => add, 0x100 => sub, 1 => sll, 2 => slt, 3 => sltu, 4 => xor, 5 => srl, 0x105 => sra, 6 => or, 7 => and,
    }
    Immediate { 0 => addi, 2 => slti, 3 => sltiu, 4 => xori, 6 => ori, 7 => andi }
    Shift { 1 => slli, 5 => srli, 0x105 => srai }
    Load { 0 => lb, 1 => lh, 2 => lw, 4 => lbu, 5 => lhu, 0 => jalr<0b1100111> { flow Call; } }
    Store { 0 => sb, 1 => sh, 2 => sw }
    Branch { 0 => beq, 1 => bne, 4 => blt, 5 => bge, 6 => bltu, 7 => bgeu }
    Upper { 0b0110111 => lui, 0b0010111 => auipc }
    Jump { 0b1101111 => jal }
    Fence { 0b0001111 => fence }
    System { 0 => ecall, 1 => ebreak }
}

/// Sums the words from `x10` up to `x11` into `x12`.
fn sum() -> Result<Program<Rv32i>, BuildError> {
    let [zero, back, next, end, total, word] = [0, 1, 10, 11, 12, 13].map(X::new);
    let zero = zero?;
    let next = next?;
    let total = total?;
    let word = word?;
    let mut code = Code::new();
    let again = code.label();
    let done = code.label();
    code.push(addi(total, zero, 0))?;
    code.bind(again)?;
    code.push(bgeu(next, end?, done))?;
    code.push(lw(word, 0, next))?;
    code.push(add(total, total, word))?;
    code.push(addi(next, next, 4))?;
    code.push(jal(zero, again))?;
    code.bind(done)?;
    code.push(jalr(zero, 0, back?))?;
    code.finish()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for decoded in sum()?.instructions() {
        let (offset, instruction) = decoded?;
        assert_eq!(instruction.to_string().parse::<Instruction<Rv32i>>()?, instruction);
        println!("{offset:4x}  {:02x?}  {instruction}", &*instruction.bytes());
    }
    Ok(())
}

/// The words are those that `llvm-mc -triple=riscv32` gives.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_loop_has_the_standard_encoding() {
        let words = [0x0000_0613_u32, 0x00b5_7a63, 0x0005_2683, 0x00d6_0633, 0x0045_0513, 0xff1f_f06f, 0x0000_8067];
        assert_eq!(sum().unwrap().bytes(), words.map(u32::to_le_bytes).concat());
    }

    #[test]
    fn each_format_reads_and_prints() {
        for (word, text) in [
            (0xfe51_2e23_u32, "sw x5, -4(x2)"),
            (0x4071_5093, "srai x1, x2, 7"),
            (0x0310_000f, "fence rw, w"),
            (0x1234_51b7, "lui x3, 74565"),
            (0x0010_0073, "ebreak"),
            (0x4031_00b3, "sub x1, x2, x3"),
        ] {
            assert_eq!(*text.parse::<Instruction<Rv32i>>().unwrap().bytes(), word.to_le_bytes());
            assert_eq!(Instruction::<Rv32i>::decode(&word.to_le_bytes()).unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_branch_target_must_be_even() {
        assert!("beq x1, x2, 3".parse::<Instruction<Rv32i>>().is_err());
    }
}
