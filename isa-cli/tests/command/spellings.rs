//! Other ways to write an instruction, with the bytes of llvm-mc and iga64.

use crate::{assembled, assert_has, hex, isa, refused};

#[test]
fn gfx942_reads_what_llvm_mc_does() {
    for (source, bytes) in [
        ("v_accvgpr_write acc3, 0", "0340d9d380000018"),
        ("v_mul_lo_i32 v0, v1, v2", "000085d201050200"),
        ("v_mov_b32_sdwa v1, v2 dst_sel:0 dst_unused:2 src0_sel:5", "f902027e02100500"),
        ("v_mov_b32 v0, -0x1.8p-1", "ff02007e000040bf"),
        ("v_add_f32_e64 v0, - 1.0, v1", "000001d1f3020200"),
        ("s_nop_e32 0", "000080bf"),
        ("v_readlane_b32_e32 s0, v1, 0", "000089d201010100"),
        ("v_fmamk_f32_e32 v0, v1, 1.5, v2", "0105002e0000c03f"),
        ("ds_read_b32 v0, v1 nogds", "00006cd801000000"),
        ("v_mov_b32 v0, v1,", "0103007e"),
        ("V0 = 7\nv_mov_b32 v0, V0", "8702007e"),
    ] {
        assert_eq!(assembled("gfx942", source), bytes, "{source}");
    }
}

#[test]
fn gfx900_reads_what_llvm_mc_does() {
    for (source, bytes) in [
        ("buffer_load_dword v0, off, s[0:3], 0 noglc", "000050e000000080"),
        ("v_madmk_f32_e32 v0, v1, 1.5, v2", "0105002e0000c03f"),
    ] {
        assert_eq!(assembled("gfx900", source), bytes, "{source}");
    }
}

#[test]
fn gfx1200_reads_what_llvm_mc_does() {
    for (source, bytes) in [
        ("s_load_dwordx4 s[4:7], s[2:3], s0", "014100f400000000"),
        ("global_load_dword_addtid v1, s[2:3]", "02000aee0100000000000000"),
        ("x = 1\nv_add_f32_e64 v0, -v[x], -v2", "000003d501050260"),
    ] {
        assert_eq!(assembled("gfx1200", source), bytes, "{source}");
    }
}

#[test]
fn xe_reads_what_iga64_does() {
    for (source, bytes) in [
        ("load.ugm.d32.a32.ca.ca (16|M0) r11:2 bti[0][r3:2] {A@2,$4}", "31a404000000140b940300fa00000006"),
        ("load.ugm.d32x8t.a64 (1|M0) r10:1 [r3:1]", "3100000000000c0a0c0300fb00003000"),
        ("load_quad.tgm.d32.xyz.a32 (8|M0) r10:3 ss[0x12000][r3:2]", "3100030020011c0a140304da00001c04"),
        ("store.ugm.d16u32.a32.wt.wb (16|M0) bss[a0.2][r3:2] r20:2 {ExBSO}", "3100040080020200940308f614140202"),
        ("(W&f0.0) atomic_icas.slm.d32.a32 (16|M0) null:0 [r3:2] r20:4", "3100048100000000140324ea24140000"),
        ("atomic_iinc.ugm.d32.a64 (16|M0) r8:2 [r3:4] null", "3100040000001408240310fb00000000"),
        ("add (8|M0) r2:f r3:f r4.0:f", "40000300a00a05020403100a04040000"),
        ("add (1|M0) r2:ud r3:ud r4<1;1,0>:ud", "40000000200205020403000204041000"),
        ("mov (8|M0) r2:ud ce:ud", "61000300200205020040000000000000"),
        ("mov (1|M0) r2:f r[a0.1-32]:f", "61000000a00a0502801f110000000000"),
        ("mad (8|M0) r2:f r3:f r4.1:f r5:f", "5b000300a80204020403020224040505"),
        ("mad (1|M0) r2:f r3:f r4:f r5:f", "5b000000a00204020403020204040405"),
        ("mov (8|M0) r2:d 1<<2+1:d", "61000300604605020000000008000000"),
        ("mov (8|M0) r2:d (-8>>1)+010:d", "61000300604605020000000006000000"),
        ("mov (8|M0) r2:f 0x1p3:f", "61000300a04a05020000000000000041"),
        ("sync.nop", "01000000000001000000000000000000"),
    ] {
        assert_eq!(assembled("xe-hpg --syntax iga", source), bytes, "{source}");
    }
}

#[test]
fn unused_bits_have_text_that_can_be_edited() {
    for (bytes, text, edited) in [
        ("000003d501050202", "v_add_f32_e64 v0, v1, v2 unused_src2:0x80", "008003d501050202"),
        ("e0000fcce0070218", "v_pk_add_f16 v224, v224, v3 unused_op_sel_hi:0", "e0800fcce0070218"),
    ] {
        assert_eq!(isa("dis -t gfx1200 --hex", bytes).out.trim(), text);
        assert_eq!(assembled("gfx1200", format!("{text} clamp")), edited);
    }
}

#[test]
fn a_dual_instruction_may_read_a_register_twice_from_rdna4_on() {
    let line = "v_dual_add_f32 v0, v2, v4 :: v_dual_mul_f32 v1, v2, v5";
    assert_eq!(assembled("gfx1200", line), "020906c9020b0000");
    assert_has(&refused("gfx1200", line.replace("v2, v5", "v6, v5")), "different banks");
}

#[test]
fn a_whole_listing_of_nvdisasm_gives_its_code() {
    let listing = "\t.target\tsm_90a\n\t.elftype\t@\"ET_REL\"\n\t.section\t.nv.info,\"\",@\"SHT_CUDA_INFO\"
.L_1:\n /*0004*/ .word index@(one)\n\t.section\t.text.one,\"ax\",@progbits\none:
 /*0000*/ LDC R0, c[R0+`((table + -0x8000))] ; /* 0x0080000000007b82 */\n /* 0x000e640000000800 */\n";
    let run = isa("asm -o -", listing);
    assert_eq!(hex(&run.bytes), "827b0000000080000008000000640e00", "{}", run.err);
    assert_has(&run.err, "leaves out the sections");
    assert_has(&run.err, "no relocations");
    assert_has(&refused("sm_90a", listing.replace("LDC R0", "LDC R1")), "a linker fills this in");
}

#[test]
fn messages_name_what_is_missing() {
    assert_has(&refused("sm_90a", "LDG.E R5, [R22.64]"), "desc[UR4]");
    let errors = refused("xe-hpg --syntax iga", "add (8|M0) r2:d r3:d 1:d {F@2,$3}");
    assert_has(&errors, "beside a token");
    assert!(!errors.contains("did you mean"));
}
