//! Builders and kernels. The expected bytes are llvm-mc's.

use isa_core::Build;
use isa_gfx9::code_object::{Input, Kernel};
use isa_gfx9::*;
use isa_harness::amdgpu::objects::objection;

fn hex(builder: impl Build<Gfx900>) -> String {
    isa_harness::built(builder)
}

#[track_caller]
fn refuses(builder: impl Build<Gfx900>, words: &str) {
    isa_harness::refuses(builder, words);
}

#[test]
fn the_operands_choose_the_shortest_encoding() {
    assert_eq!(hex(v_add_f32(v![0], s![2], v![1])), "02020002");
    assert_eq!(hex(v_add_f32(v![0], v![1], s![2])), "000001d101050000");
    assert_eq!(hex(v_add_f32(v![0], v![1], v![2]).dpp(Dpp::row_bcast15()).bound_ctrl()), "fa040002014209ff");
    assert_eq!(hex(v_or_b32(v![0], v![1].sext(), v![2]).src0_sel(Part::Byte2)), "f904002801160a06");
    assert_eq!(hex(v_add_co_u32(v![0], VCC, v![1], v![2])), "01050032");
    assert_eq!(hex(v_add_co_u32(v![0], s![4:5], v![1], v![2])), "000419d101050200");
    assert_eq!(hex(s_load_dword(s![0], s![2:3]).offset(8)), "010002c008000000");
    assert_eq!(hex(s_load_dword(s![0], s![2:3]).soffset(s![5])), "010000c005000000");
    assert_eq!(hex(s_load_dword(s![0], s![2:3]).soffset(s![5]).offset(8)), "014002c00800000a");
}

#[test]
fn an_encoding_can_be_forced() {
    assert_eq!(hex(v_add_f32(v![0], s![2], v![1]).encoding(Encoding::Vop3)), "000001d102020200");
    refuses(v_add_f32(v![0], v![1], s![2]).encoding(Encoding::Vop2), "src1");
}

#[test]
fn immediates_and_memory_operands_are_typed_values() {
    assert_eq!(hex(s_waitcnt().vmcnt(35)), "738f8cbf");
    assert_eq!(hex(s_sendmsg(Message::Interrupt)), "010090bf");
    assert_eq!(hex(s_sendmsg(Sendmsg::gs(GsOp::Emit, 1))), "220190bf");
    assert_eq!(hex(flat_atomic_add_rtn(v![0], v![2:3], v![4])), "000009dd02040000");
    assert_eq!(hex(image_sample(v![0:1], v![4:5], s![8:15], s![0:3]).dmask(3)), "000380f004000200");
}

#[test]
fn an_integer_keeps_to_the_range_of_its_operand() {
    assert_eq!(hex(s_cmpk_lt_i32(s![0], -25536)), "409c00b3");
    assert_eq!(hex(s_cmpk_lt_u32(s![0], 40000)), "409c00b6");
    assert_eq!(hex(v_max3_u16(v![0], 0xffff, v![1], v![2])), "0000f9d1c1020a04");
    refuses(s_addk_i32(s![0], 40000), "simm16");
    refuses(s_cmpk_lt_i32(s![0], 40000), "simm16");
    refuses(s_cmpk_lt_u32(s![0], -1), "simm16");
    refuses(s_nop(-1), "simm16");
    refuses(global_load_dword(v![0], v![1], s![2:3]).offset(4096), "offset");
    refuses(v_add_i16(v![0], 0xffff, v![1]), "is signed");
    refuses(v_mad_u64_u32(v![0:1], VCC, -1, v![2], 0), "is unsigned");
}

#[test]
fn rules_have_their_messages() {
    refuses(s_add_u32(s![0], 1000, 1001), "one literal");
    refuses(v_add_f32(v![0], s![1], s![2]), "constant bus");
    refuses(v_cndmask_b32(v![0], s![1], v![2], VCC), "constant bus");
    refuses(v_writelane_b32(v![0], s![1], s![2]), "constant bus");
    refuses(v_fma_f32(v![0], v![1], v![2], 2.5), "src2");
    refuses(s_set_gpr_idx_on(s![0], 16), "four bits");
    refuses(s_atc_probe_buffer(0, s![4:7]).offset(-4), "cannot be negative");
    refuses(buffer_load_dword(v![0], Off::Off, s![8:11], 0).offset(4096), "offset");
    refuses(v_interp_p1_f32(v![0], v![1], 33, Channel::X), "last attribute");
    refuses(v_interp_p2_f16(v![0], v![1], 0, Channel::X, v![2]).op_sel([0, 1, 0, 0]), "`high`");
    refuses(exp_compr(ExportTarget::Mrt0, v![0], v![1], v![2], v![2]), "twice");
    refuses(image_atomic_and(v![0], v![1], s![8:15]).dmask(2), "an atomic's `dmask`");
    refuses(image_gather4(v![0:3], v![4], s![8:15], s![0:3]).dmask(3), "one channel");
    refuses(image_load(v![255], v![4], s![8:15]).dmask(3), "past the last register");
}

#[test]
fn generations_differ_in_what_they_take() {
    isa_harness::refuses::<Gfx803>(s_waitcnt().vmcnt(35), "vmcnt");
    isa_harness::refuses::<Gfx942>(v_add_f64(v![1:2], v![4:5], 1.0), "vdst");
    isa_harness::refuses::<Gfx942>(v_mov_b64(v![0:1], v![2:3]).dpp(Dpp::row_shl(1)), "only `row_newbcast`");
    isa_harness::refuses::<Gfx942>(ds_write2_b32(v![0], v![1], a![2]), "all be `v` or all be `a`");
    isa_harness::refuses::<Gfx942>(ds_gws_init(v![1]), "must be even");
    isa_harness::refuses::<Gfx942>(v_mfma_f32_32x32x8_f16(a![0:15], v![0:1], v![2:3], a![2:17]), "lie apart");
    assert_eq!(isa_harness::built::<Gfx942>(v_mfma_f32_16x16x16_f16(a![0:3], v![0:1], v![2:3], 0)), "0080cdd300050202");
    let error = "global_load_dword v0, v[2:3], off".parse::<Instruction<Gfx803>>().unwrap_err().to_string();
    assert!(error.contains("gfx803"), "{error}");
}

#[test]
fn inputs_lie_where_clang_reads_them() {
    use Input::*;
    let places = Kernel::<Gfx900>::new("k").inputs([BlockX, StackBuffer, Parameters, BlockZ, ThreadY]).unwrap();
    assert_eq!(places.map(|it| it.to_string()), ["s6", "s[0:3]", "s[4:5]", "s7", "v1"]);
    let places = Kernel::<Gfx942>::new("k").inputs([Parameters, BlockX, ThreadY]).unwrap();
    assert_eq!(places.map(|it| it.to_string()), ["s[0:1]", "s2", "v0"]);
}

#[test]
fn registers_that_the_code_does_not_show_must_be_given() {
    let kernel = || Kernel::<Gfx900>::new("k");
    let sample = ["image_sample v0, v[4:5], s[8:15], s[0:3] dmask:1", "s_endpgm"];
    assert!(objection(&kernel(), &sample).contains("`vector_registers` must be given"));
    assert_eq!(objection(kernel().vector_registers(6), &sample), "");
    let indexed = ["s_set_gpr_idx_on s0, gpr_idx(SRC0)", "s_endpgm"];
    assert!(objection(&kernel(), &indexed).contains("`s_set_gpr_idx_on` at offset 0x0"));
    assert!(objection(Kernel::<Gfx942>::new("k").vector_registers(8), &indexed).contains("`accumulator_registers`"));
    assert!(objection(&kernel(), &["s_movreld_b32 s4, 0", "s_endpgm"]).contains("`scalar_registers`"));
}

#[test]
fn a_kernel_must_fit_the_hardware() {
    let kernel = || Kernel::<Gfx900>::new("k");
    assert!(objection(kernel().stack(16), &["s_endpgm"]).contains("`StackOffset`"));
    assert!(objection(kernel().block_size([1024, 1, 1]), &["v_mov_b32 v64, 0", "s_endpgm"]).contains("at most 768"));
    assert!(objection(kernel().scalar_registers(103), &["s_endpgm"]).contains("has 102 scalar registers"));
}
