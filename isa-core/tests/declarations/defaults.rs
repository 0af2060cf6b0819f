isa_core::isa! {
    target Toy = "toy";
    register Reg "r" 0..8;
    modifier Mode: 2 { Fast = 1, Slow }
    format Member: 16 { 0..8 => opcode, 8..10 => a: Mode = 0, .. => reserved, syntax "{mnemonic}" [" {a}"]; }
    format Odd: 16 { 0..8 => opcode, 0b0 ++ 8..15 => a: u8 = 3, 15 => reserved, syntax "{mnemonic}" [" {a}"]; }
    format Negative: 16 { 0..8 => opcode, 8..16 => a: u8 = (0 - 1), syntax "{mnemonic}" [" {a}"]; }
    format Positive: 16 { 0..8 => opcode, 8..16 => a: i8 = 200, syntax "{mnemonic}" [" {a}"]; }
    format Past: 16 { 0..8 => opcode, 8..16 => a: Reg = 9, syntax "{mnemonic}" [" {a}"]; }
    format Fixed: 16 { 0..8 => opcode, 8..16 => a: Reg, fix a = 9; syntax "{mnemonic} {a}"; }
    Member { 1 => one }
    Odd { 2 => two }
    Negative { 3 => three }
    Positive { 4 => four }
    Past { 5 => five }
    Fixed { 6 => six }
}

fn main() {}
