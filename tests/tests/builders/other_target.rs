use isa_gfx9::*;

fn main() {
    let _ = v_mov_b32(isa_gfx12::v![0], v![1]);
}
