isa_core::isa! {
    target Toy = "toy";
    format Unused: 16 { 0..8 => opcode, 8..16 => a: Nope, syntax "{mnemonic} {a}"; }
    format Overlapping: 16 { 0..8 => opcode, 4..16 => a: u12, syntax "{mnemonic} {a}"; }
    format Generic<T>: 16 { 0..8 => opcode, 8..16 => a: T, syntax "{mnemonic} {b}"; }
    format Used: 16 { 0..8 => opcode, 8..16 => a: u8, syntax "{mnemonic} {a}"; }
    Used { 1 => op }
}

fn main() {}
