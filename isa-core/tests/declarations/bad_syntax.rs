isa_core::isa! {
    target Toy = "toy";
    format Arrow: 8 { 0..8 -> opcode }
    format Brace: 8 { 0..8 => opcode, syntax "{mnemonic"; }
    format Fine: 8 { 0..8 => opcode, syntax "{mnemonic}"; }
    Fine { 0 => nop }
}

fn main() {}
