isa_core::isa! {
    target Toy = "toy";
    register Reg "r" 0..8;
    modifier Port: 8 { Status = 200 }
    layout Short: 8 { case { 0..4 => value: u4, 4..8 => 0 } }
    format Number: 16 { 0..8 => opcode, 8..16 => x: Reg | u8, syntax "{mnemonic} {x}"; }
    format Pair: 16 { 0..8 => opcode, 8..16 => x: Reg | Reg<2>, syntax "{mnemonic} {x}"; }
    format Signs: 16 { 0..8 => opcode, 8..16 => x: u8 | i8, syntax "{mnemonic} {x}"; }
    format Case: 16 { 0..8 => opcode, 8..16 => x: Short | Reg + 12, syntax "{mnemonic} {x}"; }
    format Fine: 16 { 0..8 => opcode, 8..16 => x: Reg | Port | same(u8 only(8..256)), syntax "{mnemonic} {x}"; }
    Number { 1 => push }
    Pair { 2 => pop }
    Signs { 3 => add }
    Case { 4 => sub }
    Fine { 5 => out }
}

fn main() {}
