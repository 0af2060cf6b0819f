use isa_gfx9::*;

fn main() {
    let mut code = Code::<Gfx803>::new();
    let _ = code.push(v_pk_add_f16(v![0], v![1], v![2]));
}
