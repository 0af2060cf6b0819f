//! The vendors' listings, as they are and after an edit. Edited ones are expected to give what the vendor's assembler
//! makes of the same program with labels.

use pretty_assertions::assert_eq;

use crate::{assembled, assert_has, hex, isa, refused};

const OBJDUMP: &str = "k.o:\tfile format elf64-amdgpu

Disassembly of section .text:

0000000000001800 <one>:
\ts_nop 0                 // 000000001800: BF800000
\ts_mov_b32 s0, 1         // 000000001804: BE800081
\ts_cbranch_scc0 1        // 000000001808: BFA10001 <one+0x10>
\ts_cbranch_scc1 65532    // 00000000180C: BFA2FFFC <one>
\ts_endpgm                // 000000001810: BFB00000
";

fn without(listing: &str, word: &str) -> String {
    listing.lines().filter(|line| !line.contains(word)).collect::<Vec<_>>().join("\n")
}

fn inserted(listing: &str, line: &str, before: &str) -> String {
    assert_has(listing, before);
    listing.replace(before, &format!("{line}\n{before}"))
}

#[test]
fn amd_branches_follow_their_lines() {
    let copy = "s_nop 7 // 000000001800: BF800000";
    for (source, bytes) in [
        (OBJDUMP.into(), "000080bf810080be0100a1bffcffa2bf0000b0bf"),
        (inserted(OBJDUMP, "s_nop 7", "s_cbranch_scc1"), "000080bf810080be0200a1bf070080bffbffa2bf0000b0bf"),
        (inserted(OBJDUMP, copy, "s_cbranch_scc1"), "000080bf810080be0200a1bf070080bffbffa2bf0000b0bf"),
        (without(OBJDUMP, "s_mov"), "000080bf0100a1bffdffa2bf0000b0bf"),
        (OBJDUMP.replace("s0, 1 ", "s0, 0x100"), "000080bfff0080be000100000100a1bffbffa2bf0000b0bf"),
        (OBJDUMP.replace("65532", "65533"), "000080bf810080be0100a1bffdffa2bf0000b0bf"),
        (OBJDUMP.replace("65532", "one"), "000080bf810080be0100a1bffcffa2bf0000b0bf"),
    ] {
        assert_eq!(assembled("gfx1200", &source), bytes, "{source}");
        let relisted = isa("asm -t gfx1200", &source).out;
        assert_eq!(assembled("gfx1200", &relisted), bytes, "{relisted}");
    }
}

#[test]
fn a_branch_is_refused_if_its_target_is_in_doubt() {
    let twin = "s_nop 0 // 000000001800: BF800000";
    for (source, cause) in [
        (without(OBJDUMP, "s_nop"), "is gone"),
        (without(OBJDUMP, "s_endpgm"), "is gone"),
        (inserted(OBJDUMP, twin, "s_mov"), "addresses repeat"),
        (
            inserted(OBJDUMP, "s_nop 7", "s_cbranch_scc1").replace("scc0 1 ", "scc0 0 ").replace("65532", "65533"),
            "moved",
        ),
    ] {
        assert_has(&refused("gfx1200", source), cause);
    }
}

#[test]
fn a_part_of_a_listing_may_branch_out_of_it() {
    let part = "s_cbranch_scc1 17 // 000000001810: BFA20011 <one+0x58>\ns_nop 0 // 000000001814: BF800000\n";
    let run = isa("asm -t gfx1200 -o -", part);
    assert_eq!(hex(&run.bytes), "1100a2bf000080bf");
    assert_has(&run.err, "leaves the pasted lines");
    assert_has(&refused("gfx1200", inserted(part, "s_nop 7", "s_nop 0")), "not in this source");
}

#[test]
fn llvm_mc_and_our_own_listings_are_followed_too() {
    let mc = "s_branch 1 ; encoding: [0x01,0x00,0xa0,0xbf]\ns_nop 0 ; encoding: [0x00,0x00,0x80,0xbf]
s_endpgm ; encoding: [0x00,0x00,0xb0,0xbf]";
    let ours = isa("asm -t gfx1200", "s_branch 1\ns_nop 0\ns_endpgm").out;
    for listing in [mc, &ours] {
        assert_eq!(assembled("gfx1200", inserted(listing, "s_nop 7", "s_nop 0")), "0200a0bf070080bf000080bf0000b0bf");
    }
}

#[test]
fn the_words_hold_what_the_text_does_not_show() {
    let line = |text: &str| format!("{text} // 000000000000: D532480C 00000110");
    assert_eq!(assembled("gfx1200", line("V_ADD_F16_e64  v12,v16, s0")), "0c4832d510010000");
    assert_eq!(assembled("gfx1200", line("s_nop 0")), "000080bf");
    assert_eq!(assembled("gfx1200", line("v_add_f16_e64 v13.h, v16.h, s0")), "0d4832d510010000");
    assert_eq!(assembled("gfx1200", line("v_add_f16_e64 v12.l, v16.h, s0")), "0c0832d510010000");
    let short = "v_add_f16_e32 v0, v129/*Invalid register*/, v2// 000000000000: 64000581";
    assert_eq!(assembled("gfx1200", short), "81050064");
    // llvm-objdump rounds the odd register down.
    assert_has(
        &refused("gfx1200", "s_nand_b64 s[58:59], s[28:29], s[24:25] // 000000000000: 8EBA191C"),
        "`.long 0x8eba191c",
    );
    // Here llvm-objdump prints `op_sel:[1,0,1]`, so its absence is an edit.
    assert_eq!(assembled("gfx1200", "v_add_nc_u16 v1, v2, v3 // 000000000050: D7034801 00020702"), "010003d702070200");
    for edited in ["v_add_f16_e64 v13, v16, s0", "v_mul_f16 v12, v16, v1"] {
        assert_has(&refused("gfx1200", line(edited)), "v_add_f16_e64 v12.h, v16.h, s0");
    }
}

#[test]
fn zero_padding_is_kept() {
    let listing = |gap: &str| format!("s_endpgm // 000000000000: BF810000\n{gap}\n0000000000000008 <two>:\ns_nop 1");
    for gap in ["v_cndmask_b32_e32 v0, s0, v0, vcc // 000000000004: 00000000", "\t\t..."] {
        assert_eq!(assembled("gfx900", listing(gap)), "000081bf00000000010080bf");
    }
}

const CUOBJDUMP: &str = "\tcode for sm_90a\n\t\tFunction : one
  /*0000*/      MOV R2, 0x1 ;  /* 0x0000000100027802 */\n    /* 0x000fe20000000f00 */
  /*0010*/      NOP ;          /* 0x0000000000007918 */\n    /* 0x000fc00000000000 */
  /*0020*/ @!P0 BRA 0x0 ;      /* 0xfffffffc00f48947 */\n    /* 0x000fea000383ffff */\n\t\t..........\n";

#[test]
fn nvidia_listings_give_their_control_codes_and_addresses() {
    let [mov, nop] = ["0278020001000000000f000000e20f00", "18790000000000000000000000c00f00"];
    let bytes = format!("{mov}{nop}4789f400fcffffffffff830300ea0f00");
    assert_eq!(assembled("sm_90a", CUOBJDUMP), bytes);
    assert_eq!(assembled("sm_90a", CUOBJDUMP.replace(' ', "\u{a0}")), bytes);
    assert_eq!(assembled("sm_90a", CUOBJDUMP.replace("* 0x", "*\t0x")), bytes);
    assert_eq!(assembled("sm_90a", isa("asm -t sm_90a", CUOBJDUMP.repeat(2)).out), bytes.repeat(2));
    let longer = inserted(CUOBJDUMP, "[B------:R-:W-:Y:S00] NOP;", "/*0010*/");
    assert_eq!(assembled("sm_90a", longer), format!("{mov}{nop}{nop}4789f000fcffffffffff830300ea0f00"));
    let nvdisasm = "\t.target\tsm_90a\n\t.section\t.text.one,\"ax\",@progbits\n\t.align\t128\none:\n.L_x_1:
  /*0070*/  BRA `(.L_x_1);  /* 0xfffffffc00fc7947 */\n    /* 0x000fc0000383ffff */\n";
    assert_eq!(assembled("sm_90a", nvdisasm), "4779fc00fcffffffffff830300c00f00");
}

#[test]
fn a_control_code_stays_only_with_its_operation_and_registers() {
    assert_has(&assembled("sm_90a", CUOBJDUMP.replace("0x1 ;", "0x2 ;")), "0278020002000000000f000000e20f00");
    assert_has(&refused("sm_90a", CUOBJDUMP.replace("R2", "R3")), "[B------:R-:W-:-:S01] MOV R2, 0x1");
    // Another operation gets a code of its own, in place of this stall of 5.
    let other = CUOBJDUMP.replace("MOV R2, 0x1", "NOP").replace("0x000fe2", "0x000fea");
    assert!(other.contains("0x000fea0000000f00"));
    assert!(assembled("sm_90a", other).starts_with(&assembled("sm_90a", "[B------:R-:W-:-:S01] NOP;")));
}

#[test]
fn intel_listings_can_be_pasted() {
    let bytes = "2e00030000c0000020000000100000002f000300004000000000000010000000";
    let iga = "L0:\n/* [0000] */   goto (8|M0)   L16   L32   // out\nL16:\n   join (8|M0)   L32\nL32:\n";
    assert_eq!(assembled("xe-hpg --syntax iga", iga), bytes);
    let brw =
        "goto(8) JIP: LABEL0\n  UIP: LABEL1 { align1 1Q };\nLABEL0:\njoin(8) JIP: LABEL1 { align1 1Q };\nLABEL1:\n";
    assert_eq!(assembled("xe-hpg", brw), bytes);
    let numeric = "/* [0000] */ goto (8|M0) 16 32\n/* [0010] */ join (8|M0) 16\nnop\n/* [0020] */ nop\n";
    let moved = "2e00030000c0000030000000100000002f000300004000000000000020000000";
    assert_eq!(assembled("xe-hpg --syntax iga", numeric)[..64], *moved);
}
