//! What whole programs have on gfx1200 alone. Expected bytes are llvm-mc 22's.

use isa_gfx12::code_object::{self, Emit, Kernel, Object};
use isa_gfx12::*;
use isa_harness::amdgpu::sources::*;

const PROGRAM: &str = "\
.type k, @function
.p2align 8
k:  s_getpc_b64 s[2:3]
    s_wait_alu 0xfffe
    s_sext_i32_i16 s3, s3
    s_add_co_u32 s2, s2, table@rel32@lo+12
    s_wait_alu 0xfffe
    s_add_co_ci_u32 s3, s3, table@rel32@hi+24
    s_endpgm
.size k, . - k
.p2alignl 7, 0xbf9f0000
.fill 96, 4, 0xbf9f0000
.rodata
.p2align 6
.amdhsa_kernel k
    .amdhsa_next_free_vgpr 1
    .amdhsa_next_free_sgpr 4
.end_amdhsa_kernel
table: .long 7
";

#[test]
fn descriptors_have_the_bits_of_llvm() {
    let fields = "next_free_vgpr 256, next_free_sgpr 106, inst_pref_size 1, round_robin_scheduling 1";
    assert_eq!(descriptor_words::<Gfx1200>(fields), Ok([0x10, 0xe02c001f, 0x80, 0x400]));
    let refusal = descriptor_words::<Gfx1200>(&format!("{fields}, wavefront_size32 0")).unwrap_err();
    assert!(refusal.starts_with("8: this contradicts the wave size"), "{refusal}");
}

#[test]
fn an_object_keeps_its_wave_size() {
    let file = assemble::<Gfx1200Wave64>(PROGRAM, Emit::Object).unwrap();
    assert!(Object::<Gfx1200>::read(&file).unwrap_err().message().contains("another mode"));
    let source = source_of::<Gfx1200Wave64>(&file);
    assert!(assemble::<Gfx1200>(&source, Emit::Object).unwrap_err().contains("waves of 32"));
    assert_eq!(
        assemble::<Gfx1200Wave64>(&source, Emit::Object).map(|again| at_symbol(&again, "k.kd")),
        Ok(at_symbol(&file, "k.kd"))
    );
}

#[test]
fn an_address_and_the_tail_follow_added_lines() {
    let source = source_of::<Gfx1200>(&assemble::<Gfx1200>(PROGRAM, Emit::Object).unwrap());
    let edited = source.replace("s_sext", &format!("{}s_sext", "s_nop 0\n".repeat(30)));
    let file = assemble::<Gfx1200>(&edited, Emit::Object).unwrap();
    assert_eq!(computed_addresses::<Gfx1200>(&file, "k"), [at_symbol(&file, "table").1]);
    assert_eq!(at_symbol(&file, "k").0.len(), 256 + 384);
}

#[test]
fn an_object_is_for_the_chip_that_is_named_and_stays_so() {
    let kernel = Kernel::<Gfx1200>::new("k");
    let program = isa_harness::program(&["s_endpgm"]);
    let identity = |file: &[u8]| stored(file).header.map(|it| (it.flags, it.abi_version));
    for (chip, flags, abi) in [("gfx1200", 0x48, 3), ("gfx1201", 0x4e, 3), ("gfx12-generic", 0x100_0059, 4)] {
        let file = code_object::write_for(chip, &[(&kernel, &program)]).unwrap();
        let source = source_of::<Gfx1200>(&file);
        assert_eq!(source.matches(&format!("amdgcn-amd-amdhsa--{chip}")).count(), 2, "{source}");
        let rewritten = Object::<Gfx1200>::read(&file).unwrap().write().unwrap();
        for file in [file, rewritten, assemble::<Gfx1200>(&source, Emit::Object).unwrap()] {
            assert_eq!(identity(&file), Some((flags, abi)), "{chip}");
        }
    }
    for (chip, why) in [("gfx942", "not for `gfx942`"), ("gfx1201:xnack+", "no `xnack`"), ("gfx1201-wave64", "not for")]
    {
        let refusal = code_object::write_for(chip, &[(&kernel, &program)]).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
    let old = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx12-generic\"\n.amdhsa_code_object_version 5";
    assert!(assemble::<Gfx1200>(old, Emit::Object).unwrap_err().contains("version 6"));
}
