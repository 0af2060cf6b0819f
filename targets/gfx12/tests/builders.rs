//! Builders and kernels. The expected bytes are llvm-mc's.

use isa_core::{Build, IntoOperand};
use isa_gfx12::code_object::{Input, Kernel};
use isa_gfx12::*;
use isa_harness::amdgpu::objects::objection;

fn hex(builder: impl Build<Gfx1200>) -> String {
    isa_harness::built(builder)
}

#[track_caller]
fn refuses(builder: impl Build<Gfx1200>, words: &str) {
    isa_harness::refuses(builder, words);
}

#[test]
fn the_operands_choose_the_shortest_encoding() {
    assert_eq!(hex(v_add_f32(v![0], s![2], v![1])), "02020006");
    assert_eq!(hex(v_add_f32(v![0], v![1], s![2])), "000003d501050000");
    assert_eq!(hex(v_add_f32(v![0], -v![1].abs(), 2.5).clamp().omod(Omod::Mul2)), "008103d501ff012800002040");
    assert_eq!(hex(v_add_f32(v![0], v![1], v![2]).dpp(Dpp::row_shl(1)).row_mask(3)), "fa0400060101013f");
    assert_eq!(hex(v_add_f32(v![0], v![1], s![2]).dpp8([7, 6, 5, 4, 3, 2, 1, 0])), "000003d5e904000001773905");
    assert_eq!(hex(v_add_f16(v![0].hi(), v![1], v![2].hi())), "01050165");
    assert_eq!(hex(v_add_f16(v![200].hi(), v![1], v![2].hi())), "c85032d501050200");
    assert_eq!(hex(v_mov_b32(v![0], 1.0)), "f202007e");
}

#[test]
fn an_encoding_or_a_literal_can_be_forced() {
    assert_eq!(hex(v_add_f32(v![0], s![2], v![1]).encoding(Encoding::Vop3)), "000003d502020200");
    assert_eq!(hex(v_mov_b32(v![0], mark::lit(1.0))), "ff02007e0000803f");
    refuses(v_add_f32(v![0], v![1], s![2]).encoding(Encoding::Vop2), "src1");
}

#[test]
fn immediates_are_typed_values() {
    assert_eq!(hex(s_waitcnt().vmcnt(33).lgkmcnt(0)), "078489bf");
    assert_eq!(hex(s_wait_alu(WaitAlu::new().va_vcc(0))), "9dff88bf");
    assert_eq!(hex(s_delay_alu(Delay::new().instid0(Dependency::Valu2))), "020087bf");
    assert_eq!(hex(s_getreg_b32(s![1], Hwreg::new(HwregId::Mode).offset(4).size(2))), "010981b8");
    assert_eq!(hex(s_sendmsg(Message::DeallocVgprs)), "0300b6bf");
    assert_eq!(hex(ds_swizzle_b32(v![0], v![1]).offset(Swizzle::swap(4))), "1f10d4d801000000");
}

#[test]
fn memory_operands_follow_their_modifiers() {
    assert_eq!(
        hex(global_atomic_add_u32_rtn(v![0], v![2:3], v![4], Off::Off).scope(Scope::Dev)),
        "7c400dee0000180202000000"
    );
    let load = |dmask: u8| image_load(v![0:2], [v![4], v![5]], s![8:15]).dmask(dmask).dim(Dim::D2);
    assert_eq!(hex(load(0b0111)), "0100c0d10010000004050000");
    refuses(load(0b0011), "vdata");
    refuses(global_load_b32(v![0], v![2], Off::Off), "vaddr");
}

#[test]
fn vector_rules_have_their_messages() {
    refuses(v_fma_f32(v![0], 2.5, 3.5, v![1]), "one literal");
    refuses(v_fma_f32(v![0], s![0], s![1], s![2]), "constant bus");
    refuses(v_lshlrev_b64(v![0:1], s![0], s![2:3]), "constant bus");
    refuses(v_add_f16(v![0].hi(), v![1], v![2]).op_sel([0, 0, 0]), "contradicts");
    refuses(v_dot4_f32_fp8_fp8(v![0], v![1], v![2], v![3]).neg_lo([1, 0, 0]), "cannot be negated");
}

#[test]
fn an_integer_keeps_to_the_range_of_its_operand() {
    assert_eq!(hex(s_addk_co_i32(s![0], -32768)), "008080b7");
    assert_eq!(hex(s_movk_i32(s![0], 32767)), "ff7f00b0");
    assert_eq!(hex(s_barrier_wait(-1)), "ffff94bf");
    assert_eq!(hex(s_sleep(65535)), "ffff83bf");
    assert_eq!(hex(s_cmp_lt_i32(s![0], i32::MIN)), "00ff04bf00000080");
    assert_eq!(hex(v_max_u32(v![0], u32::MAX, v![1])), "c1020028");
    assert_eq!(hex(v_max_u16(v![0], 0xffff, v![1])), "000009d7c1020200");
    assert_eq!(hex(v_mul_i32_i24(v![0], -(1 << 23), v![1])), "ff020012000080ff");
    assert_eq!(hex(v_mul_u32_u24(v![0], mark::lit(1 << 24), v![1])), "ff02001600000001");
    refuses(s_addk_co_i32(s![0], 40000), "-32768 to 32767");
    refuses(s_movk_i32(s![0], 32768), "simm16");
    refuses(s_cmovk_i32(s![0], 0xffff), "simm16");
    refuses(s_mulk_i32(s![0], -32769), "simm16");
    refuses(s_sleep(-1), "simm16");
    refuses(s_wait_loadcnt(-1), "simm16");
    refuses(s_delay_alu(-1), "simm16");
    refuses(s_branch(40000), "simm16");
    refuses(ds_load_b32(v![0], v![1]).offset(-4), "offset");
    refuses(s_cmp_lt_i32(s![0], 1_u32 << 31), "is signed");
    refuses(v_cvt_f32_i32(v![0], u32::MAX), "is signed");
    refuses(v_max_i16(v![0], 40000, v![1]), "-32768 to 32767");
    refuses(v_mul_i32_i24(v![0], 1 << 23, v![1]), "is signed");
    refuses(v_cmp_lt_i64(VCC_LO, u64::MAX, v![0:1]), "is signed");
    refuses(v_cvt_f32_u32(v![0], -1), "is unsigned");
    refuses(v_min_u16(v![0], -100, v![1]), "0 to 65535");
    refuses(v_mul_u32_u24(v![0], 1 << 24, v![1]), "is unsigned");
    refuses(v_cmp_lt_u64(VCC_LO, -1, v![0:1]), "is unsigned");
}

#[test]
fn an_integer_has_either_sign_where_the_result_is_the_same() {
    assert_eq!(hex(v_add_nc_u32(v![0], -100, v![1])), "ff02004a9cffffff");
    assert_eq!(hex(s_mul_i32(s![0], s![1], 0x9e37_79b9_u32)), "01ff0096b979379e");
    assert_eq!(hex(v_cmp_eq_u32(VCC_LO, -1, v![0])), "c100947c");
}

#[test]
fn a_double_must_fit_its_literal() {
    assert_eq!(hex(v_add_f64(v![0:1], 1.5, v![2:3])), "ff0400040000f83f");
    let cause = "only the high 32 bits of a double; the nearest that fits is 0.100000024_f32";
    refuses(v_add_f64(v![0:1], 0.1, v![2:3]), cause);
    refuses(v_add_f64(v![0:1], mark::lit(0.1), v![2:3]), cause);
    refuses(v_add_f64(v![0:1], mark::neg(0.1), v![2:3]), cause);
    let operands = [v![0:1].into_operand(), 0.1.into_operand(), v![2:3].into_operand()];
    refuses(Dynamic::new(Opcode::VAddF64, operands), cause);
    assert_eq!(hex(v_add_f64(v![0:1], 0.100000024_f32, v![2:3])), "ff0400049a99b93f");
    let parse = |number: &str| format!("v_add_f64 v[0:1], {number}, v[2:3]").parse::<Instruction<Gfx1200>>();
    for (number, nearest) in [
        ("0.1", "0.10000002384185791"),
        ("lit(0.1)", "0.10000002384185791"),
        ("|0.1|", "0.10000002384185791"),
        ("neg(0.1)", "-0.10000002384185791"),
        ("-3.1415", "-3.141500473022461"),
        ("1.7976931348623157e308", "1.7976922776554302e308"),
    ] {
        let error = parse(number).unwrap_err();
        assert!(error.message().ends_with(&format!("the nearest that fits is {nearest}")), "{error}");
        assert!(parse(nearest).is_ok(), "{nearest}");
    }
}

#[test]
fn pairs_keep_their_banks() {
    let pair = |second: Dual| v_dual_mul_f32(v![0], v![1], v![2], second);
    assert_eq!(hex(pair(Dual::mov_b32(v![3], v![4]))), "0105d0c804010200");
    refuses(pair(Dual::mov_b32(v![2], v![4])), "one destination must be even");
    refuses(pair(Dual::mov_b32(v![3], v![5])), "the first sources");
    refuses(pair(Dual::add_f32(v![3], v![4], v![6])), "the second sources");
    refuses(v_dual_fmac_f32(v![0], v![1], v![2], Dual::fmamk_f32(v![3], v![4], 2.5, v![8])), "one addend");
    refuses(v_dual_cndmask_b32(v![0], s![1], v![2], Dual::mov_b32(v![3], s![4])), "constant bus");
}

#[test]
fn memory_rules_have_their_messages() {
    refuses(s_load_b32(s![0], s![2:3]).offset(1 << 23), "offset");
    refuses(s_buffer_load_b32(s![0], s![4:7]).offset(-4), "cannot be negative");
    refuses(buffer_load_b32(v![0], Off::Off, s![4:7], NULL).offset(-4), "cannot be negative");
    refuses(flat_load_b32(v![0], v![2:3]).th(LoadHint::Bypass), "th");
    refuses(flat_load_b32(v![0], v![2:3]).th(LoadHint::Reserved), "no `th` 7");
    refuses(s_prefetch_data(s![4:5], 0, M0, 32), "sdata");
    refuses(ds_param_load(v![0], 33, Channel::X), "last attribute");
    refuses(image_atomic_and(v![0], v![1], s![8:15]).dmask(2).dim(Dim::D1), "an atomic's `dmask`");
    refuses(image_gather4(v![0:3], v![4], s![8:15], s![0:3]).dmask(3).dim(Dim::D1), "one channel");
    refuses(image_gather4(v![0:2], v![4], s![8:15], s![0:3]).dmask(1).dim(Dim::D1).d16().tfe(), "both `d16` and `tfe`");
    refuses(image_msaa_load(v![0:3], v![4], s![8:15]).dmask(1).dim(Dim::D1), "multisampled");
    refuses(image_sample(v![0], [v![4]; 4], s![8:15], s![0:3]).dim(Dim::D2MsaaArray), "three coordinates");
    refuses(image_load_mip(v![0], [v![4]; 5], s![8:15]).dim(Dim::D2MsaaArray), "four parts");
}

#[test]
fn the_wave_size_is_part_of_the_target() {
    isa_harness::refuses::<Gfx1200Wave64>(v_cmp_eq_u32(Sgpr::span(4, 1).unwrap(), v![0], v![1]), "vdst");
    refuses(v_cmp_eq_u32(Sgpr::span(4, 2).unwrap(), v![0], v![1]), "vdst");
}

#[test]
fn inputs_lie_where_clang_reads_them() {
    use Input::*;
    let mut kernel: Kernel<Gfx1200> = Kernel::new("k");
    assert!(kernel.inputs([StackBuffer]).unwrap_err().to_string().contains("no `StackBuffer`"));
    let places = kernel.inputs([Parameters, DispatchPacket, BlockX, BlockZ, ThreadY]).unwrap();
    assert_eq!(places.map(|it| it.to_string()), ["s[2:3]", "s[0:1]", "ttmp9", "ttmp7", "v0"]);
    assert!(kernel.inputs([Queue]).unwrap_err().to_string().contains("at once"));
}

#[test]
fn a_kernel_is_checked() {
    let kernel = || Kernel::<Gfx1200>::new("k");
    let end = ["s_endpgm"];
    assert_eq!(objection(&kernel(), &["s_endpgm", "s_code_end", "s_nop 0"]), "");
    assert_eq!(objection(&kernel(), &[]), "kernel `k`: the code must end with `s_endpgm` or a jump");
    assert!(objection(&kernel(), &["s_endpgm", "s_cbranch_scc0 0"]).contains("must end"));
    assert!(objection(&Kernel::<Gfx1200>::new("a.kd"), &end).contains("a name is made of"));
    assert!(objection(kernel().block_size([32, 32, 2]), &end).contains("1 to 1,024 threads"));
    assert!(objection(kernel().stack(1 << 21), &end).contains("a stack has at most"));
    assert!(objection(kernel().accumulator_registers(4), &end).contains("has 0 accumulator registers"));
    assert!(kernel().parameter(4, 3).is_err() && kernel().parameter(u32::MAX, 4).is_err());
    assert!(kernel().shared_memory(65_537, 4).is_err());

    let mut code = Code::new();
    code.push(s_endpgm()).unwrap();
    let kernel = kernel();
    let program = code.finish().unwrap();
    assert!(code_object::write(&[(&kernel, &program); 2]).unwrap_err().to_string().contains("another kernel"));
}

#[test]
fn registers_that_the_code_does_not_show_must_be_given() {
    let kernel = || Kernel::<Gfx1200>::new("k");
    let indexed = ["s_nop 0", "v_movrels_b32 v0, v9", "s_endpgm"];
    assert!(objection(&kernel(), &indexed).contains("`v_movrels_b32_e32` at offset 0x4"));
    assert!(objection(kernel().vector_registers(9), &indexed).contains("needs 10 vector registers, not 9"));
    assert_eq!(objection(kernel().vector_registers(32), &indexed), "");
    let warns = ["image_sample v[6:7], v0, s[8:15], s[0:3] dmask:3 dim:1D lwe", "s_endpgm"];
    assert!(objection(kernel().vector_registers(8), &warns).contains("needs 9 vector registers, not 8"));
    let call = ["s_swappc_b64 s[30:31], s[4:5]", "s_endpgm"];
    assert!(objection(kernel().vector_registers(32), &call).contains("`scalar_registers` must be given"));
    assert_eq!(objection(kernel().vector_registers(32).scalar_registers(40), &call), "");
}
