use isa_gfx12::*;

fn main() {
    let _ = v_and_b32(v![0], v![1], v![2]).omod(Omod::Mul2);
}
