isa_core::isa! {
    target Toy = "toy";
    format One: 8 { 0..4 => opcode, 4..8 => a: u4, syntax "{mnemonic} {a}"; }
    format Two: 8 { 0..4 => opcode, 4..6 => a: u2, 6..8 => b: u2, syntax "{mnemonic} {a}, {b}"; }
    One { 0 => add }
    Two { 1 => add }
}

fn main() {}
