isa_core::isa! {
    target Toy = "toy";
    format Pair: 16 { 0..4 => opcode, 4..12 => a: u8, 10..16 => b: u6, syntax "{mnemonic} {a}, {b}"; }
    Pair { 0 => add }
}

fn main() {}
