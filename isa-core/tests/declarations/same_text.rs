isa_core::isa! {
    target Toy = "toy";
    format Unnamed: 16 { 0..8 => opcode, 8..16 => a: u8, syntax "op {a}"; }
    format Named: 16 { 0..8 => opcode, 8..16 => a: u8, syntax "{mnemonic} {a}"; }
    Unnamed { 1 => first }
    Named { 2 => twice, 3 => twice }
}

fn main() {}
