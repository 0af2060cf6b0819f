//! Sources of cubins, and edits. `vendor/sources.rs` has NVIDIA's tools look at the same.

use isa_core::listing::Assembler;
use isa_core::module::Slot;
use isa_harness::{Random, program};
use isa_sm90::cubin::{self, Data, Edit, Emit, Kernel, Object};
use isa_sm90::*;
use pretty_assertions::assert_eq;

fn assembled(source: &str) -> Result<Vec<u8>, String> {
    let assembled = cubin::assemble::<Sm90a>(Assembler::new(), source, Emit::Object);
    assembled.map(|it| it.bytes).map_err(|errors| format!("{:?}", errors[0]))
}

fn object(source: &str) -> Object<Sm90a> {
    Object::read(&assembled(source).unwrap()).unwrap()
}

fn source(object: &Object<Sm90a>) -> String {
    object.to_source(Default::default())
}

fn written(object: &Object<Sm90a>) -> Object<Sm90a> {
    Object::read(&object.write().unwrap()).unwrap()
}

fn listing(object: &Object<Sm90a>, count: usize) -> Vec<String> {
    let code = written(object).instructions("k").unwrap();
    code.iter().take(count).map(|(at, it)| it.display().at(at.offset() as u64).to_string()).collect()
}

fn bytes(object: &Object<Sm90a>, section: &str) -> Vec<u8> {
    let module = isa_kernel::elf::read(&object.write().unwrap()).unwrap().module;
    module.sections[module.section(section).unwrap()].bytes.clone()
}

fn has_record(object: &Object<Sm90a>, record: &[u8]) -> bool {
    bytes(object, ".nv.info.k").windows(record.len()).any(|window| window == record)
}

fn insert(object: &mut Object<Sm90a>, index: usize, lines: &[&str]) -> Result<(), String> {
    let before = object.instructions("k").unwrap()[index].0;
    object.apply(Edit::new().insert(before, &program(lines))).map_err(|error| error.to_string())
}

/// The callee gets its return address in R6, and R4 only looks like one.
const CALL: &str = "
    .kernel k
    start:
        MOV R6, `(back - start)
        MOV R4, 0x40
        @P0 EXIT
        CALL.REL.NOINC `(f)
    back:
        EXIT
    f:  IMAD.MOV.U32 R2, RZ, RZ, R6
        MOV R3, 0x0
        RET.REL.NODEC R2 `(start)";

#[test]
fn a_return_address_moves_and_an_equal_number_does_not() {
    let mut edited = object(CALL);
    insert(&mut edited, 0, &["NOP"]).unwrap();
    insert(&mut edited, 4, &["NOP"]).unwrap();
    let by_source = object(&source(&object(CALL)).replace("\nk:\n", "\nk:\nNOP\nNOP\n"));
    assert_eq!(listing(&edited, 3), ["NOP", "MOV R6, 0x60", "MOV R4, 0x40"]);
    assert_eq!(listing(&by_source, 4)[2..], ["MOV R6, 0x60", "MOV R4, 0x40"]);
    for object in [edited, by_source] {
        let code = listing(&object, 10);
        assert_eq!([&code[5], &code[9]], ["CALL.REL.NOINC 0x70", "RET.REL.NODEC R2 0x0"]);
        assert!(bytes(&object, ".text.k").len().is_multiple_of(128));
    }
}

/// ptxas does this to a function that has one caller.
#[test]
fn a_return_address_that_the_callee_makes_moves() {
    let mut object = object(".kernel k\nCALL.REL.NOINC 0x20; EXIT; MOV R6, 0x10; RET.REL.NODEC R6 0x0");
    insert(&mut object, 0, &["NOP"]).unwrap();
    assert_eq!(listing(&object, 4)[3], "MOV R6, 0x20");
}

#[test]
fn a_guarded_return_address_counts_while_its_guard_is_the_calls() {
    let code = |between: &str| {
        let call = "@P0 CALL.REL.NOINC 0x50; EXIT; RET.REL.NODEC R6 0x0";
        object(&format!(".kernel k\nS2R R6, SR_TID.X; @P0 MOV R6, 0x40; {between}; {call}"))
    };
    let mut kept = code("ISETP.NE.AND P1, PT, R0, RZ, PT");
    insert(&mut kept, 0, &["NOP"]).unwrap();
    assert_eq!(listing(&kept, 3)[2], "@P0 MOV R6, 0x50");
    assert!(
        insert(&mut code("ISETP.NE.AND P0, PT, R0, RZ, PT"), 0, &["NOP"]).unwrap_err().contains("cannot be traced")
    );
}

#[test]
fn what_cannot_be_followed_pins_the_code() {
    for (code, reason) in [
        ("LEPC R2; EXIT", "whose uses are not known"),
        ("NOP; BRX R2 -0x20", "the targets of `BRX R2 -0x20` at 0x10 cannot be found"),
        ("NOP; JMX R2", "goes to an address that is not known"),
        ("NOP; RET.REL.NODEC R2 0x10", "does not count from the start"),
        ("NOP; IADD3 R2, R2, 0x10, RZ; RET.REL.NODEC R2 0x0", "cannot be traced"),
        ("NOP; MOV R2, 0x10; RET.REL.NODEC R2 0x0", "follows no call"),
    ] {
        let mut object = object(&format!(".kernel k\n{code}"));
        assert!(insert(&mut object, 0, &["NOP"]).unwrap_err().contains(reason), "{code}");
        assert_eq!(assembled(&source(&object)).unwrap(), object.write().unwrap());
        assert!(assembled(&source(&object).replace("\nk:\n", "\nk:\nNOP\n")).unwrap_err().contains(reason), "{code}");
    }
    let mut unknown = object(&source(&object(CALL)).replace("0x3604", "0xf004"));
    assert!(insert(&mut unknown, 0, &["NOP"]).unwrap_err().contains("the attribute 0xf0 is not known"));
}

#[test]
fn a_jump_table_moves_and_the_constant_behind_it_does_not() {
    let plain = object(
        ".kernel k
         LDC R2, c[0x2][R0+0x4]; BRX R2 -0x20; EXIT; EXIT
         .section .nv.constant2.k, \"a\"
         .long 0x20, 0x30, 0x20, 0x30",
    );
    let record = ".short 0x3404, 20\n.long 0x10, 0, 2, 0x30, 0x20\n.short 0x3604";
    let mut object = object(&source(&plain).replace(".short 0x3604", record));
    insert(&mut object, 1, &["NOP"]).unwrap();
    assert_eq!(listing(&object, 3)[2], "BRX R2 -0x30");
    assert_eq!(bytes(&object, ".nv.constant2.k"), [0x20_u32, 0x40, 0x30, 0x30].map(u32::to_le_bytes).concat());
    assert!(has_record(&object, &[0x14_3404_u32, 0x20, 0, 2, 0x40, 0x30].map(u32::to_le_bytes).concat()));
}

#[test]
fn exits_registers_and_barriers_follow_an_edit() {
    let plain = object(".kernel k\n.block_size 1024\n@P0 EXIT\nMOV R0, RZ\nEXIT");
    let mut edited = plain.clone();
    let first = edited.instructions("k").unwrap()[0].0;
    edited.apply(Edit::new().remove(first)).unwrap();
    assert!(has_record(&edited, &[4, 0x1c, 4, 0, 0x10, 0, 0, 0]));
    insert(&mut edited, 0, &["MOV R40, RZ", "BAR.SYNC 0x3", "@P1 EXIT"]).unwrap();
    let text = source(&plain);
    let first = text.lines().find(|line| line.ends_with("@P0 EXIT")).unwrap();
    let by_source = object(&text.replace(first, "MOV R40, RZ\nBAR.SYNC 0x3\n@P1 EXIT"));
    for object in [&edited, &by_source] {
        assert!(has_record(object, &[4, 0x1c, 8, 0, 0x20, 0, 0, 0, 0x40, 0, 0, 0]));
        assert!(has_record(object, &[2, 0x4c, 4, 0]));
        assert_eq!(written(object).kernels().unwrap()[0].vector_registers, 43);
    }
    assert!(insert(&mut edited, 0, &["MOV R62, RZ"]).unwrap_err().contains("can have 64 each, not 65"));
    assert!(assembled(&text.replace("\nk:\n", "\nNOP\nk:\n")).unwrap_err().contains("after its label"));
    let mut changing = object(".kernel k\n.registers 64\nUSETMAXREG.DEALLOC.CTAPOOL 0x18\nEXIT");
    assert!(insert(&mut changing, 1, &["MOV R30, RZ"]).unwrap_err().contains("may have 24 there"));
}

#[test]
fn directives_give_the_cubin_that_rust_gives() {
    let text = "
        .kernel k
        .param count, 4
        .param data, 8
        .shared tile, 100, 16
        .stack 32
        .registers 40
        .block_size 8, 4
        .cluster_size 2
        LDC.64 R2, c[0x0][data]
        LDS R0, [R2+tile]
        MOV R1, count
        EXIT";
    let mut kernel = Kernel::new("k");
    let _ = (kernel.parameter(4, 4), kernel.parameter(8, 8), kernel.shared_memory(100, 16));
    kernel.stack(32).registers(40).block_size([8, 4, 1]).cluster_size([2, 1, 1]);
    let mut code = Function::<Sm90a>::new();
    code.push(ldc(r![2:3], Constant::new(0, 0x218)).size(Size::B64)).unwrap();
    code.push(lds(r![0], r![2]).offset(0x400)).unwrap();
    code.push(mov(r![1], 0x210)).unwrap();
    code.push(exit()).unwrap();
    assert!(assembled(text).unwrap() == cubin::write(&[(&kernel, &code.finish().unwrap())]).unwrap());
    let [read] = &object(text).kernels().unwrap()[..] else { panic!() };
    assert_eq!(Vec::from_iter(read.arguments.iter().map(|it| (it.offset, it.size))), [(0, 4), (8, 8)]);
    assert_eq!((read.vector_registers, read.shared_memory, read.stack), (40, 100, 32));
    assert_eq!(read.block_size, Some([8, 4, 1]));
}

#[test]
fn the_source_in_the_manual_assembles() {
    let manual = include_str!("../../../../docs/targets/cubins.md");
    let text = manual.split_once("```text").unwrap().1.split_once("```").unwrap().0;
    assert_eq!(object(text).kernels().unwrap()[0].arguments.len(), 1);
}

#[test]
fn a_wrong_source_is_refused() {
    for (text, message) in [
        ("EXIT", "needs a kernel"),
        ("NOP\n.kernel k\nEXIT", "is in no kernel"),
        (".stack 8", "`.kernel NAME` comes first"),
        (".kernel k\nEXIT\n.kernel k\nEXIT", "defined twice"),
        (".kernel k\nNOP", "must end with an exit"),
        (".kernel k\n.param a, 4\n.param a, 4\nEXIT", "has this name already"),
        (".kernel k\n.param a, 4\na: EXIT", "a label has this name too"),
        (".kernel k\n.param a, 4, 3\nEXIT", "an alignment of"),
        (".kernel k\n.block_size 64, 32\nEXIT", "1,024 threads"),
        (".kernel k\nBRA `(nowhere)", "`nowhere` is not defined"),
        (".kernel k\nBRA `(.Lnowhere)", "`.Lnowhere` is not defined"),
        (".kernel k\nEXIT\n.kernel m\nBRA `(k)", "its own kernel"),
        (".kernel k\nMOV R0, `(x + 4)\nEXIT\n.data\nx: .long 1", "low or high half"),
        (".kernel k\nEXIT\n.rodata\n.zero 65537", "64 KiB"),
    ] {
        let error = assembled(text).unwrap_err();
        assert!(error.contains(message), "{text}: {error}");
    }
    assert!(cubin::assemble::<Sm90a>(Assembler::new(), ".kernel k\nEXIT", Emit::Relocatable).is_err());
    let raw = Assembler::<Sm90a>::new().assemble(".kernel k\nEXIT").unwrap_err();
    assert!(format!("{raw:?}").contains("--emit object"));
}

/// One cubin of cuBLAS is so.
#[test]
fn attributes_belong_to_their_code_without_the_flag_that_says_so() {
    let text = source(&object(".kernel k\n.param a, 4\nEXIT"));
    let mut object = object(&text.replace(".nv.info.k, \"0x40\"", ".nv.info.k, \"\""));
    assert_eq!(object.module().sections[object.module().section(".nv.info.k").unwrap()].flags, 0);
    assert_eq!(object.kernels().unwrap()[0].arguments.len(), 1);
    insert(&mut object, 0, &["NOP"]).unwrap();
    assert!(has_record(&object, &[4, 0x1c, 4, 0, 0x10, 0, 0, 0]));
}

#[test]
fn another_chip_is_named() {
    let mut file = assembled(CALL).unwrap();
    file[49] = 80;
    assert!(Object::<Sm90a>::read(&file).unwrap_err().to_string().contains("for sm_80"));
    // An older cubin, with the version of its toolkit in place of ELF's.
    (file[8], file[20], file[48]) = (7, 123, 90);
    assert!(assembled(&source(&Object::read(&file).unwrap())).unwrap() == file);
}

/// The offset and the type of each relocation in the code, and the name of its symbol.
fn relocations(object: &Object<Sm90a>) -> Vec<(usize, u32, String)> {
    let object = written(object);
    let module = object.module();
    let fixups = module.sections[module.section(".text.k").unwrap()].fixups.iter();
    let name = |fixup: &isa_core::module::Fixup| module.name_of(fixup.aim.to_expression().labels().next().unwrap());
    fixups
        .filter_map(|it| if let Slot::Relocation(kind) = it.slot { Some((it.offset, kind, name(it))) } else { None })
        .collect()
}

#[test]
fn kernels_share_data_and_count_their_functions() -> Result<(), Box<dyn std::error::Error>> {
    let end = || exit().control(Control::new(5));
    let mut other = Code::new();
    other.data(Data::constant(&[1; 12]))?;
    other.data(Data::zeroed(8).named("total"))?;
    other.push(end())?;
    let mut code = Code::new();
    let [total, function] = ["total", "f"].map(|name| code.symbol(name));
    let table = code.data(Data::constant(&[2; 8]).aligned(8))?;
    cubin::load_address(&mut code, r![2:3], total)?;
    cubin::load_address(&mut code, r![4:5], table + 4)?;
    assert_eq!(cubin::constant(&mut code, &[3], 1)?, Constant::new(2, 0));
    assert_eq!(cubin::constant(&mut code, &[4; 4], 4)?, Constant::new(2, 4));
    assert!(cubin::constant(&mut code, &[0; 0x8000], 4).is_err());
    cubin::call(&mut code, r![20:21], function)?;
    code.push(end())?;
    code.bind(function)?;
    code.push(mov(r![50], RZ).control(Control::new(1)))?;
    cubin::ret(&mut code, r![20:21])?;
    let [other, code] = [other.finish()?, code.finish()?];
    let kernel = Kernel::new("k");
    assert_eq!(cubin::write(&[(&kernel, &code)]).unwrap_err().to_string(), "the symbol `total` is not defined");

    let mut object = Object::read(&cubin::write(&[(&Kernel::new("other"), &other), (&kernel, &code)])?)?;
    assert_eq!(relocations(&object), [(0, 0x38, "`total`".into()), (0x10, 0x39, "`total`".into())]);
    let calls = ["MOV R4, 0x14", "MOV R5, 0x0", "LEPC R20, 0x60", "CALL.REL.NOINC 0x70"];
    assert_eq!(listing(&object, 6)[2..], calls);
    assert_eq!(bytes(&object, ".nv.constant3"), [&[1; 12][..], &[0; 4], &[2; 8]].concat());
    assert_eq!(bytes(&object, ".nv.constant2.k"), [3, 0, 0, 0, 4, 4, 4, 4]);
    assert_eq!(object.kernels()?[1].vector_registers, 53);

    let mut probe = Code::new();
    let count = probe.data(Data::variable(&[9; 4]).named("count"))?;
    cubin::load_address(&mut probe, r![6:7], count)?;
    let first = object.instructions("k")?[0].0;
    object.apply(Edit::new().insert(first, &probe.finish()?))?;
    assert_eq!(relocations(&object)[1..3], [(0x10, 0x39, "`count`".into()), (0x20, 0x38, "`total`".into())]);
    assert_eq!(bytes(&object, ".nv.global.init"), [9; 4]);
    assert_eq!(assembled(&source(&object))?, object.write()?);
    Ok(())
}

#[test]
fn a_damaged_cubin_is_no_panic() {
    let file = assembled(&format!("{CALL}\n.data\nx: .quad x, f")).unwrap();
    let mut random = Random::seeded();
    let mut read = 0;
    for _ in 0..isa_harness::sample_count(200) {
        let mut file = file.clone();
        for _ in 0..3 {
            let at = random.bits() as usize % file.len();
            file[at] = [random.bits() as u8, 0xff, 0, file[at] ^ 0x10][random.bits() as usize % 4];
        }
        let Ok(mut object) = Object::<Sm90a>::read(&file) else { continue };
        read += 1;
        let _ = (object.kernels(), object.write(), assembled(&source(&object)));
        if object.instructions("k").is_ok_and(|code| !code.is_empty()) {
            let _ = (insert(&mut object, 0, &["MOV R99, RZ", "@P0 EXIT"]), object.write());
        }
    }
    assert!(read > 0);
}
