use isa_core::Data;
use isa_gfx9::code_object::{self, Denormals, Hidden, Input, Kernel, Object, Rounding, Setting, Writer};
use isa_gfx9::*;
use isa_harness::amdgpu::sources::*;
use isa_harness::program;

use super::assert_refused;

fn calling(name: &str, spoils_the_address: bool) -> Program<Gfx900> {
    let mut code = Code::new();
    let callee = code.symbol(name);
    let after = code.label();
    code.push(s_getpc_b64(s![4:5])).unwrap();
    code.bind(after).unwrap();
    code.push(s_add_u32(s![4], s![4], (callee - after).low())).unwrap();
    code.push(s_addc_u32(s![5], s![5], (callee - after).high())).unwrap();
    if spoils_the_address {
        code.push(s_mov_b32(s![5], 0)).unwrap();
    }
    code.push(s_swappc_b64(s![30:31], s![4:5])).unwrap();
    code.push(s_endpgm()).unwrap();
    code.finish().unwrap()
}

fn library() -> Program<Gfx900> {
    let mut code = Function::new();
    let function = code.symbol("function");
    code.bind(function).unwrap();
    code.push(v_mov_b32(v![40], s![50])).unwrap();
    code.push(s_setpc_b64(s![30:31])).unwrap();
    code.data(Data::constant(&[0; 8]).aligned(8).named("pointer").address(0, 8, function)).unwrap();
    code.data(Data::variable(&[1, 2, 3, 4]).named("variable")).unwrap();
    code.data(Data::zeroed(100).aligned(64).named("zeros")).unwrap();
    code.finish().unwrap()
}

#[test]
fn programs_link_and_callees_count() {
    let kernel = Kernel::new("k");
    let library = library();
    let write = |code: &Program<Gfx900>| Writer::new().kernel(&kernel, code).program(&library).write();
    let file = write(&calling("function", false)).unwrap();
    let function = at_symbol(&file, "function").1;
    assert_eq!(computed_addresses::<Gfx900>(&file, "k"), [function]);
    assert_eq!(at_symbol(&file, "variable").0, [1, 2, 3, 4]);
    assert_eq!(at_symbol(&file, "zeros").1 % 64, 0);
    let module = stored(&file);
    let pointer = &module.sections[module.section(".data.rel.ro").unwrap()].fixups[0];
    assert_eq!(pointer.aim.to_expression().as_number(), Some(function as i64));
    let read = &Object::<Gfx900>::read(&file).unwrap().kernels().unwrap()[0];
    assert_eq!((read.vector_registers, read.scalar_registers), (41, 51 + 4));

    assert_refused(write(&calling("function", true)), "`scalar_registers` must be given");
    assert_refused(write(&calling("variable", false)), "`scalar_registers` must be given");
    assert_refused(write(&calling("missing", false)), "no program defines the symbol `missing`");
}

#[test]
fn hidden_parameters_lie_where_clang_puts_them() {
    let mut kernel = Kernel::<Gfx942>::new("k");
    kernel.inputs_from(&[Input::Parameters]).unwrap();
    kernel.buffer_parameter().unwrap();
    kernel.parameter(4, 4).unwrap();
    let hidden = [Hidden::Queue, Hidden::BlockCountX, Hidden::RemainderZ, Hidden::GridAxes, Hidden::Heap];
    assert_eq!(hidden.map(|it| kernel.hidden_parameter(it)), [216, 16, 38, 80, 112]);
    assert_refused(kernel.parameter(4, 4), "before the hidden ones");
    let file = code_object::write(&[(&kernel, &program(&["s_endpgm"]))]).unwrap();
    assert_eq!(at_symbol(&file, "k.kd").0[8..12], 272_u32.to_le_bytes());
    let read = &Object::<Gfx942>::read(&file).unwrap().kernels().unwrap()[0];
    let places = Vec::from_iter(read.arguments.iter().map(|it| (it.offset, it.size)));
    assert_eq!(places, [(0, 8), (8, 4), (16, 4), (38, 2), (80, 2), (112, 8), (216, 8)]);
}

#[test]
fn settings_reach_the_descriptor_and_the_header() {
    let mut kernel = Kernel::<Gfx942>::new("k");
    for setting in [
        Setting::Rounding32(Rounding::Zero),
        Setting::Denormals32(Denormals::Flush),
        Setting::SplitBlocks(true),
        Setting::DynamicStack(true),
    ] {
        kernel.set(setting).unwrap();
    }
    assert_refused(kernel.set(Setting::RoundRobin(true)), "gfx942 has no setting");
    let code = program(&["s_endpgm"]);
    let file = Writer::new().kernel(&kernel, &code).xnack(false).sramecc(true).write().unwrap();
    assert_eq!(at_symbol(&file, "k.kd").0[44..60], [0x10000, 0xac3000, 1, 0x800].map(u32::to_le_bytes).concat());
    assert_eq!(stored(&file).header.unwrap().flags, 0xe4c);
    assert_refused(Writer::<Gfx803>::new().xnack(true).write(), "gfx803 has no `xnack`");
}

#[test]
fn gfx90a_gets_a_register_after_the_amount_of_a_wide_shift() {
    fn count<T: isa_gfx9::code_object::Processor + isa_gfx9::code_object::Format>(amount: u32) -> Result<u32, String> {
        let program = isa_harness::program::<T>(&[&format!("v_lshrrev_b64 v[0:1], v{amount}, v[2:3]"), "s_endpgm"]);
        let file = isa_gfx9::code_object::write(&[(&Kernel::new("k"), &program)]).map_err(|error| error.to_string())?;
        Ok(Object::<T>::read(&file).unwrap().kernels().unwrap()[0].vector_registers)
    }
    assert_eq!([count::<isa_gfx9::Gfx90a>(6), count::<isa_gfx9::Gfx90a>(7), count::<Gfx942>(7)], [Ok(7), Ok(9), Ok(8)]);
    assert!(count::<isa_gfx9::Gfx90a>(255).unwrap_err().contains("257 vector registers"));
}

#[test]
fn gfx950_has_more_shared_memory() {
    assert_eq!(Kernel::<isa_gfx9::Gfx950>::new("k").shared_memory(160 << 10, 4), Ok(0));
    assert!(Kernel::<isa_gfx9::Gfx950>::new("k").shared_memory((160 << 10) + 1, 4).is_err());
    assert!(Kernel::<Gfx942>::new("k").shared_memory((64 << 10) + 1, 4).is_err());
}
