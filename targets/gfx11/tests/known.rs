//! The tables beside this file.

use isa_core::Target;
use isa_harness::amdgpu::{check_accesses, check_vectors};

for_every_chip! {
    text_and_bytes_are_those_of_llvm_mc,
    every_family_reports_its_reads_and_writes,
}

fn text_and_bytes_are_those_of_llvm_mc<T: Target>(chip: Chip) {
    check_vectors::<T>(include_str!("vectors.tsv"), chip);
}

fn every_family_reports_its_reads_and_writes<T: Target>(chip: Chip) {
    check_accesses::<T>(include_str!("accesses.tsv"), chip);
}

#[test]
fn builders_give_what_their_text_does() {
    use isa_gfx11::*;
    macro_rules! same {
        ($($builder:expr => $text:literal,)*) => {
            $(assert_eq!($builder.build::<Gfx1100>().unwrap(), $text.parse().unwrap(), $text);)*
        };
    }
    same! {
        s_waitcnt_vscnt(NULL, 3) => "s_waitcnt_vscnt null, 3",
        s_waitcnt_depctr(WaitAlu::new().va_vdst(0)) => "s_waitcnt_depctr depctr_va_vdst(0)",
        s_load_b32(s![4], s![0:1]).soffset(M0).offset(4).dlc() => "s_load_b32 s4, s[0:1], m0 offset:4 dlc",
        buffer_load_b32(v![0], Off::Off, s![4:7], 7).glc().slc() => "buffer_load_b32 v0, off, s[4:7], 7 glc slc",
        global_atomic_add_u32_rtn(v![0], v![1], v![2], s![2:3]) => "global_atomic_add_u32 v0, v1, v2, s[2:3] glc",
        scratch_store_b32(v![0], v![1], Off::Off) => "scratch_store_b32 v0, v1, off",
        ds_load_b32(v![0], v![1]).gds() => "ds_load_b32 v0, v1 gds",
        image_load(v![0], v![4:5], s![8:15]).dmask(1).dim(Dim::D2) => "image_load v0, v[4:5], s[8:15] dmask:1 dim:2D",
        image_load(v![0], [v![4], v![5]], s![8:15]).dmask(1).dim(Dim::D2)
            => "image_load v0, [v4, v5], s[8:15] dmask:1 dim:2D",
        image_sample_d(v![0], (v![1], v![3], v![5], v![7], v![8:12]), s![8:15], s![0:3]).dmask(1).dim(Dim::D3)
            => "image_sample_d v0, [v1, v3, v5, v7, v[8:12]], s[8:15], s[0:3] dmask:1 dim:3D",
        lds_direct_load(v![1]).wait_va_vdst(3) => "lds_direct_load v1 wait_vdst:3",
        v_wmma_f32_16x16x16_f16(v![16:23], v![0:7], v![8:15], 1.0_f32)
            => "v_wmma_f32_16x16x16_f16 v[16:23], v[0:7], v[8:15], 1.0",
    }
    assert!(image_load(v![0], v![4:6], s![8:15]).dmask(1).dim(Dim::D2).build::<Gfx1100>().is_err());
    let beside_dpp = || v_add_f32(v![0], v![1], s![2]).dpp(Dpp::row_shl(1));
    assert!(beside_dpp().build::<Gfx1100>().is_err() && beside_dpp().build::<Gfx1150>().is_ok());
}
