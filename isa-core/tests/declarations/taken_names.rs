isa_core::isa! {
    target Toy = "toy";
    register Reg "r" 0..8;
    mark index;
    format Plain: 16 { 0..8 => opcode, 8..16 => a: u8, syntax "{mnemonic} {a}"; }
    Plain { 1 => self }
}

fn main() {}
