//! What whole programs have on gfx11 alone. Expected bytes are llvm-mc 22's, and expected registers clang 22's.

use isa_gfx11::code_object::{self, Input, Kernel, Object, Processor, hazard};
use isa_gfx11::*;
use isa_harness::amdgpu::sources::*;
use isa_harness::amdgpu::waits;

#[test]
fn descriptors_have_the_bits_of_llvm() {
    let fields = "next_free_vgpr 128, next_free_sgpr 106, inst_pref_size 63, ieee_mode 0, shared_vgpr_count 15";
    assert_eq!(descriptor_words::<Gfx1100Wave64>(fields), Ok([0x3ff, 0xe02c001f, 0x80, 0]));
    for (refusal, why) in [
        (descriptor_words::<Gfx1100>(fields), "only waves of 64"),
        (descriptor_words::<Gfx1100Wave64>(&fields.replace("128", "140")), "more than 256"),
        (descriptor_words::<Gfx1100Wave64>(&fields.replace("63", "64")), "from 0 to 63"),
    ] {
        assert!(refusal.as_ref().unwrap_err().contains(why), "{refusal:?}");
    }
}

/// The registers of a block's x and y, and the number of user registers in the descriptor.
fn block_registers<T: Processor + code_object::Format>(chip: &str) -> ([u32; 2], u8) {
    let mut kernel = Kernel::<T>::new("k");
    let [_, x, y] = kernel.inputs([Input::Parameters, Input::BlockX, Input::BlockY]).unwrap();
    let file = code_object::write_for(chip, &[(&kernel, &isa_harness::program(&["s_endpgm"]))]).unwrap();
    assert!(Object::<T>::read(&file).is_ok());
    ([x.index(), y.index()], at_symbol(&file, "k.kd").0[52] >> 1 & 31)
}

#[test]
fn a_wave_of_32_on_rdna3_has_16_scalar_registers_set() {
    // gfx1101 and gfx1103 do not need that, but the registers are handed out before the chip is named.
    for chip in ["gfx1100", "gfx1101", "gfx1102", "gfx1103", "gfx11-generic"] {
        assert_eq!(block_registers::<Gfx1100>(chip), ([14, 15], 14), "{chip}");
    }
    assert_eq!(block_registers::<Gfx1100Wave64>("gfx1100"), ([2, 3], 2));
    assert_eq!(block_registers::<Gfx1150>("gfx1151"), ([2, 3], 2));
}

#[test]
fn a_kernel_with_fewer_is_a_finding_on_the_chips_that_need_them() {
    let findings = |chip: &str, users: u32| {
        let source = format!(
            ".amdgcn_target \"amdgcn-amd-amdhsa--{chip}\" ; .type k, @function ; k: s_endpgm ; .rodata ; .p2align 6 ; \
            .amdhsa_kernel k ; .amdhsa_next_free_vgpr 1 ; .amdhsa_next_free_sgpr 16 ; \
            .amdhsa_user_sgpr_count {users} ; .end_amdhsa_kernel"
        );
        hazard::check::<Gfx1100>(&waits::module::<Gfx1100>(&source)).len()
    };
    assert_eq!(["gfx1100", "gfx1101", "gfx1102", "gfx1103"].map(|chip| findings(chip, 14)), [1, 0, 1, 0]);
    assert_eq!([14, 15].map(|users| findings("gfx11-generic", users)), [1, 0]);
}

#[test]
fn a_wide_product_gets_registers_apart_from_its_sources() {
    let mut f = Function::<Gfx1100>::new();
    let address: Vgpr<2> = f.register();
    let index: Vgpr = f.register();
    f.constant(address, [0; 8]).unwrap();
    f.constant(index, [0; 4]).unwrap();
    f.add_scaled(address, address, index, 12).unwrap();
    f.push(global_store_b32(address, index, Off::Off)).unwrap();
    f.push(s_endpgm()).unwrap();
    assert_eq!(hazard::check::<Gfx1100>(f.finish().unwrap().module()), []);
}
