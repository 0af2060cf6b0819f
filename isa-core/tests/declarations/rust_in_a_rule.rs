fn is_small(name: &str) -> bool {
    name.is_empty()
}

isa_core::isa! {
    target Toy = "toy";
    format Plain: 16 { 0..8 => opcode, 8..16 => a: u8, syntax "{mnemonic} {a}"; }
    Plain {
        1 => mistyped { rule (is_small(a)) "small"; },
        2 => missing { rule (a < crate::LIMIT) "small"; },
    }
}

fn main() {}
