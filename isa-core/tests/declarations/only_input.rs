isa_core::isa! {
    target Toy = "toy";

    layout Count: 8 {
        #[input] case { 0..8 => value: u8, syntax "#{value}"; }
    }

    format Repeat: 16 {
        0..8 => count: Count,
        8..16 => opcode,
        syntax "{mnemonic} {count}";
    }
    Repeat { 1 => again }
}

fn main() {}
