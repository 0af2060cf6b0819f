isa_core::isa! {
    target Toy = "toy";
    target Next = "next";
    format Plain: 8 { 0..8 => opcode, syntax "{mnemonic}"; }
    Plain by(Toy, Next) { [1, 2, 3] => too_many }
}

fn main() {}
