mod alu {
    isa_core::part! { alu {
        format Pair: 16 { 0..4 => opcode, 4..12 => a: u8, 10..16 => b: u6, syntax "{mnemonic} {a}, {b}"; }
        Pair { 0 => add }
    } }
}

isa_core::isa! {
    include alu::alu;
    target Toy = "toy";
}

fn main() {
    // The builder exists in spite of the mistake, so there is no second error.
    let _ = add(1, 2);
}
