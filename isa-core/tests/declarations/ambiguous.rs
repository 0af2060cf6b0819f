isa_core::isa! {
    target Toy = "toy";
    format Wide: 8 { 0..2 => opcode, 2..8 => a: u6, syntax "{mnemonic} {a}"; }
    format Narrow: 8 { 0..4 => opcode, 4..8 => a: u4, syntax "{mnemonic} {a}"; }
    Wide { 1 => jump }
    Narrow { 0b0101 => call, 0b0110 => push }
}

fn main() {}
