//! Zebins from Rust.

use isa_harness::{hex, rows};
use isa_xe::Simd::*;
use isa_xe::zebin::{self, ArgumentKind, Data, Kernel, Object, Payload, Supplied};
use isa_xe::*;
use pretty_assertions::assert_eq;

use crate::{assert_has, info, relocations, section, symbols};

pub fn ended(mut code: Code<XeHpg>) -> Program<XeHpg> {
    code.push(send(S8, NULL, r![127], NULL, Message::gateway(Gateway::Open)).no_mask().eot()).unwrap();
    code.finish().unwrap()
}

fn alone(kernel: &Kernel, code: Code<XeHpg>) -> Result<Vec<u8>, String> {
    zebin::write(&[(kernel, &ended(code))]).map_err(|error| error.to_string())
}

#[test]
fn the_prologue_is_oclocs() {
    for [lanes, has_ids, size, skip, expected] in rows(include_str!("prologues.tsv"), |_| true) {
        let simd = [("8", S8), ("16", S16), ("32", S32)].into_iter().find(|it| it.0 == lanes).unwrap().1;
        let mut kernel = Kernel::new("k", simd).unwrap();
        if has_ids == "1" {
            kernel.local_ids().unwrap();
        }
        kernel.parameter(size.parse().unwrap(), 4).unwrap();
        let file = alone(&kernel, Code::new()).unwrap();
        let code = section(&file, ".text.k");
        let entry = expected.len() / 2;
        assert_eq!(hex(&code[..entry]), expected, "{lanes} lanes, {size} bytes");
        let wait = Instruction::<XeHpg>::decode(&code[entry..]).unwrap();
        assert_eq!(wait.display().syntax(Syntax::Iga).to_string(), "sync.allwr null {A@1}");
        let functions = [("k", 0, entry + 32), ("_entry", entry, 32)];
        assert_eq!(symbols(&file), functions.map(|(name, at, size)| (name.into(), ".text.k".into(), at, size)));
        assert_eq!(info(&file).contains(&format!("per_thread_data_load: {skip}\n")), has_ids == "1");
    }
}

/// ocloc's code for SIMD32 finds byte 76 of the arguments in r9.3.
#[test]
fn arguments_land_after_the_local_ids() {
    let mut kernel = Kernel::new("k", S32).unwrap();
    assert_eq!(kernel.local_ids().unwrap(), [r![1], r![3], r![5]]);
    let place = |Payload { register, byte, .. }| (register, byte);
    assert_eq!(place(kernel.parameter(1, 1).unwrap()), (r![7], 0));
    assert_eq!(place(kernel.buffer_parameter().unwrap()), (r![7], 8));
    assert_eq!([kernel.surface().unwrap(), kernel.surface().unwrap()], [0, 1]);
    kernel.parameter(60, 4).unwrap();
    for _ in 0..2 {
        assert_eq!(place(kernel.supplied(Supplied::EnqueuedLocalSize).unwrap()), (r![9], 12));
    }
    assert_eq!(kernel.first_free_register(), 10);
    assert_eq!([kernel.shared_memory(3, 1).unwrap(), kernel.shared_memory(8, 8).unwrap()], [0, 8]);
    kernel.scratch(2048).unwrap().block_size([32, 2, 1]).unwrap();

    let file = alone(&kernel, Code::new()).unwrap();
    let read = Object::<XeHpg>::read(&file).unwrap().kernels().unwrap().remove(0);
    assert_eq!((read.lanes, read.shared_memory, read.stack, read.block_size), (32, 16, 64, Some([32, 2, 1])));
    let last = read.arguments.last().unwrap();
    assert_eq!((last.offset, last.size, &last.kind), (76, 12, &ArgumentKind::Hidden("enqueued_local_size".into())));
    assert_has(&info(&file), "bti_value: 1\n        arg_index: 3\n");
}

#[test]
fn code_is_padded_and_the_note_names_the_product() {
    for (size, padded) in [(544, 704), (672, 832), (1712, 1856), (4672, 4800)] {
        let mut code = Code::new();
        (0..size / 16 - 4).for_each(|_| _ = code.push(nop()).unwrap());
        let file = alone(&Kernel::new("k", S8).unwrap(), code).unwrap();
        assert_eq!((symbols(&file)[0].3, section(&file, ".text.k").len()), (size, padded));
        let note = hex(&section(&file, ".note.intelgt.compat"));
        assert!(note.starts_with("080000000400000001000000496e74656c475400f6040000"));
    }
}

pub fn with_data_and_functions() -> Vec<u8> {
    let mut library = Code::new();
    let table = library.data(Data::constant(&[1; 16]).named("table")).unwrap();
    let function = library.symbol("f");
    library.bind(function).unwrap();
    zebin::load_address(&mut library, r![20], table).unwrap();
    library.push(ret(S1, r![10])).unwrap();

    let mut code = Code::new();
    let zeros = code.data(Data::zeroed(40)).unwrap();
    code.data(Data::variable(&[0; 8]).aligned(8).named("pointer").address(0, 8, zeros + 8)).unwrap();
    let function = code.symbol("f");
    code.push(call(S1, r![10], function)).unwrap();
    let caller = ended(code);
    let mut code = Code::new();
    let function = code.symbol("f");
    code.push(sync(Wait::Barrier)).unwrap();
    code.push(call(S1, r![10], function)).unwrap();
    let [one, two] = ["one", "two"].map(|name| Kernel::new(name, S8).unwrap());
    zebin::write_with(&[(&one, &caller), (&two, &ended(code))], &[&library.finish().unwrap()]).unwrap()
}

#[test]
fn data_has_relocations_and_each_caller_a_copy_of_a_function() {
    let file = with_data_and_functions();
    let expected = [
        (".text.one", 92, 2, "table+0"),
        (".text.one", 108, 3, "table+0"),
        (".text.two", 108, 2, "table+0"),
        (".text.two", 124, 3, "table+0"),
        (".data.global", 40, 1, ".data.global.8+0"),
    ];
    assert_eq!(relocations(&file), expected.map(|(section, at, kind, to)| (section.into(), at, kind, to.into())));
    assert_eq!((section(&file, ".data.const"), section(&file, ".data.global")), (vec![1; 16], vec![0; 48]));
    assert!(symbols(&file).contains(&(".data.global.8".into(), ".data.global".into(), 8, 0)));
    for (name, call) in [(".text.one", 48), (".text.two", 64)] {
        assert!(symbols(&file).contains(&("f".into(), name.into(), call + 32, 48)));
        assert!(Instruction::<XeHpg>::decode(&section(&file, name)[call..]).unwrap().targets().eq([32]));
    }
    let info = info(&file);
    let (one, two) = info.split_once("'two'").unwrap();
    assert_eq!([one, two].map(|text| text.contains("barrier_count: 1")), [false, true]);
}

#[test]
fn a_name_stays_a_name() {
    for name in ["true", "12", "a: b #c", "it's", "\"", "- [x]", " *a ", "größe", "_entry"] {
        let mut kernel = Kernel::new(name, S8).unwrap();
        kernel.local_ids().unwrap();
        let file = alone(&kernel, Code::new()).unwrap();
        let object = Object::<XeHpg>::read(&file).unwrap();
        assert_eq!(object.kernels().unwrap()[0].name, name);
        assert!(object.module().sections.iter().all(|section| section.pinned.is_none()), "{name}");
        crate::assert_same(&crate::assemble(&object.to_source(Syntax::Iga)).unwrap(), &file);
    }
    for name in ["", "a\nb: c", "a\\", "'\""] {
        assert!(Kernel::new(name, S8).is_err(), "{name}");
    }
}

#[test]
fn what_cannot_run_is_refused() {
    let mut kernel = Kernel::new("k", S8).unwrap();
    let program = ended(Code::new());
    let error = |kernels: &[(&Kernel, &Program<XeHpg>)]| zebin::write(kernels).unwrap_err().to_string();
    assert_has(&error(&[(&kernel, &program), (&kernel, &program)]), "comes twice");
    assert_has(&error(&[(&kernel, &Code::new().finish().unwrap())]), "EOT");
    assert_has(&error(&[]), "needs a kernel");

    let mut code = Code::new();
    let missing = code.symbol("missing");
    zebin::load_address(&mut code, r![3], missing).unwrap();
    assert_has(&alone(&kernel, code).unwrap_err(), "`missing` is not defined");

    let high = || {
        let mut code = Code::new();
        code.push(mov(S16, r![127].ty(Type::UD), Imm::ud(0))).unwrap();
        code.push(sync(Wait::Nop).swsb(Swsb::distance(1).pipe(Pipe::All))).unwrap();
        code
    };
    assert_has(&alone(&kernel, high()).unwrap_err(), "+0x30: this uses r128");
    assert_has(&info(&alone(kernel.large_registers(), high()).unwrap()), "grf_count: 256");

    kernel.parameter(2048, 4).unwrap();
    assert!(kernel.buffer_parameter().is_err() && kernel.local_ids().is_err() && kernel.parameter(0, 1).is_err());
    assert!(kernel.shared_memory(65537, 1).is_err() && kernel.shared_memory(1, 0).is_err());
    assert!(kernel.block_size([1 << 16, 1 << 16, 1]).is_err() && kernel.scratch(1 << 20).is_err());
    assert!(Kernel::new("k", S4).is_err());
}
