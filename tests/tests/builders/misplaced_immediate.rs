use isa_xe::{Simd::S8, Type::D, *};

fn main() {
    let d = r![2].ty(D);
    let _ = add(S8, d, Imm::d(1), d);
    let _ = add3(S8, d, d, d, Imm::d(1));
}
