use isa_gfx12::*;

fn main() {
    let _ = s![3:4];
    let _ = v![256];
}
