isa_core::isa! {
    target Toy = "toy";
    let Loop = Loop | u4;
    format Checked: 8 { 0..4 => opcode, 4..8 => a: u4, rule (b < 3) "small"; syntax "{mnemonic} {a}"; }
    format Typed<T>: 8 { 0..4 => opcode, 4..8 => a: T, syntax "{mnemonic} {a}"; }
    Checked { 0 => add, #[on(Tiny)] 1 => sub }
    Typed { 2 => mul<Reg>, 3 => div }
    Missing { 4 => rem }
}

fn main() {}
