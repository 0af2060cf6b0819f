use isa_gfx12::*;

fn main() {
    let _ = v_add_f32(v![0], v![2:3], 1.0);
    let _ = s_load_b32(v![0], s![0:1]);
    let _ = s_load_b32(s![0], s![0:1]).th(StoreHint::Nt);
}
