isa_core::isa! {
    target Toy = "toy";
    format Pair: 16 { 0..8 => opcode, 8..15 => a: u7, 15 => s: bool, syntax "{mnemonic} {a}" s(" s"); }
    Pair {
        1 => masked { rule (a & !s == 0) "a mask"; },
        2 => partless { rule (a.low == 0) "a part"; },
    }
}

fn main() {}
