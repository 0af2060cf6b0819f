isa_core::isa! {
    target Toy = "toy";
    register Reg "r" 0..32 {}
    modifier Size: 1 { Byte, Half, Word }
    format Fixed: 8 { 0..4 => opcode, 4..8 => 0x1f, syntax "{mnemonic}"; }
    format Typed: 8 { 0..4 => opcode, 4..8 => a: Reg, syntax "{mnemonic} {a}"; }
    format Preset: 8 { 0..4 => opcode, 4..8 => a: u4 = 16, syntax "{mnemonic}" [" {a}"]; }
    Fixed { 0 => halt, 16 => stop }
    Typed { 1 => push }
    Preset { 2 => wait }
}

fn main() {}
