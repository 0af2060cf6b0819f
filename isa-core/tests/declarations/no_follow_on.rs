isa_core::isa! {
    target Toy = "toy";
    register Reg "r" 0..8 macro r;
    format Plain: 16 { 0..8 => opcode, 8..11 => a: Rge, .. => reserved, syntax "{mnemonic} {a}"; }
    Plain { 1 => first, 2 => second }
}

fn main() {
    let mut code = Code::<Toy>::new();
    code.push(first(r![1])).unwrap();
    code.push(second(Reg::new(2).unwrap())).unwrap();
}
