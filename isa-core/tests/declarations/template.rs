isa_core::isa! {
    target Toy = "toy";
    format Unknown: 8 { 0..4 => opcode, 4..8 => a: u4, syntax "{mnemonic} {a}" ", {b}"; }
    format Omitted: 8 { 0..4 => opcode, 4..8 => a: u4, syntax "{mnemonic}"; }
    format Required: 8 { 0..4 => opcode, 4..8 => a: u4, syntax "{mnemonic}" [" {a}"]; }
    format Silent: 8 { 0..8 => opcode }
    Unknown { 0 => add }
    Omitted { 1 => sub }
    Required { 2 => mul }
    Silent { 3 => nop }
}

fn main() {}
