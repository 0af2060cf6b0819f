isa_core::isa! {
    target Toy = "toy";
    format Short: 16 { 0..4 => opcode, 4..12 => a: u8, syntax "{mnemonic} {a}"; }
    format Long: 16 { 0..4 => opcode, 4..20 => a: u16, syntax "{mnemonic} {a}"; }
    Short { 0 => push }
    Long { 1 => pull }
}

fn main() {}
