//! Instructions that are added to a zebin.

use isa_xe::zebin::{self, Data, Edit, Object};
use isa_xe::*;

use crate::{END, assemble, assert_has, info, relocations, section, symbols};

fn kernel(code: &str) -> Vec<u8> {
    assemble(&format!(".kernel k, 8\n.local_ids\n.entry\n{code}\n{END}")).unwrap()
}

fn nops(count: usize) -> Program<XeHpg> {
    let mut code = Code::new();
    (0..count).for_each(|_| _ = code.push(nop()).unwrap());
    code.finish().unwrap()
}

fn insert(file: &[u8], before: usize, code: &Program<XeHpg>) -> Result<Vec<u8>, String> {
    let mut object = Object::<XeHpg>::read(file).unwrap();
    let all = object.instructions("k").unwrap();
    let (location, _) = all.iter().find(|(location, _)| location.offset() == before).unwrap();
    object.apply(Edit::new().insert(*location, code)).and_then(|()| object.write()).map_err(|error| error.to_string())
}

/// The prologue has 144 bytes up to the padding, `_entry` is at 224, and the body at 240.
#[test]
fn offsets_symbols_branches_and_the_tail_move() {
    let file = kernel(".Ltop: nop\n(W&f0.0) jmpi .Ltop");
    for (count, skip) in [(1, 192), (3, 192), (4, 256), (60, 1152)] {
        let edited = insert(&insert(&file, 256, &nops(2)).unwrap(), 16, &nops(count)).unwrap();
        assert_has(&info(&edited), &format!("data_load: {skip}\n"));
        let places = Vec::from_iter(symbols(&edited).into_iter().map(|(.., offset, size)| (offset, size)));
        assert_eq!(places, [(0, skip + 128), (skip + 32, 96)]);
        let code = section(&edited, ".text.k");
        assert!(Instruction::<XeHpg>::decode(&code[skip + 96..]).unwrap().targets().eq([-48]));
        assert_eq!(code[skip + 128..], [0; 128]);
    }
}

#[test]
fn new_code_brings_its_data_and_its_needs() {
    let mut code = Code::new();
    let counter = code.data(Data::zeroed(4).named("counter")).unwrap();
    zebin::load_address(&mut code, r![100], counter).unwrap();
    code.push(sync(Wait::Barrier)).unwrap();
    let edited = insert(&kernel(""), 240, &code.finish().unwrap()).unwrap();
    assert_eq!(
        relocations(&edited),
        [(252, 2), (268, 3)].map(|(at, kind)| (".text.k".into(), at, kind, "counter+0".into()))
    );
    assert_eq!(section(&edited, ".data.global"), [0; 4]);
    assert_has(&info(&edited), "barrier_count: 1\n");
    assert_has(&info(&edited), "data_load: 192\n");
}

#[test]
fn what_cannot_be_followed_pins_the_code() {
    for (code, why) in [
        ("(W) mov (1|M0) r9.0<1>:ud ip<0;1,0>:ud", "uses `ip`"),
        ("(W) add (1|M0) ip<1>:ud r9.0<0;1,0>:ud 16:d", "uses `ip`"),
        ("(W) jmpi r9.0", "cannot be followed"),
        ("call (1|M0) r9.0 r8.0", "cannot be followed"),
        ("calla (1|M0) r9.0 64", "cannot be followed"),
        ("call (1|M0) r9.0 16", "to learn its address"),
        ("(W) jmpi 8", "cannot be made a label"),
        ("f: nop\n.pushsection .data\nd: .quad 0\n.reloc d, 1, f+16\n.popsection", "counts bytes from a symbol"),
        (".pushsection .debug_line\n.long 0\n.popsection", "debugging information"),
    ] {
        let file = kernel(code);
        assert_has(&insert(&file, 240, &nops(1)).unwrap_err(), why);
        let source = Object::<XeHpg>::read(&file).unwrap().to_source(Syntax::Iga);
        crate::assert_same(&assemble(&source).unwrap(), &file);
        assert_has(&assemble(&source.replace("\nk:\n", "\nk:\nnop\n")).unwrap_err(), why);
    }
    let mut object = Object::<XeHpg>::read(&kernel(".pushsection .debug_line\n.long 0\n.popsection")).unwrap();
    object.strip_debug();
    assert!(insert(&object.write().unwrap(), 240, &nops(1)).is_ok());
}

#[test]
fn half_a_nop_cannot_keep_the_start_aligned() {
    let mut code = Code::new();
    code.push(sync(Wait::Nop).compacted()).unwrap();
    let short = code.finish().unwrap();
    assert_has(&insert(&kernel(""), 16, &short).unwrap_err(), "padding");
    assert_eq!(section(&insert(&kernel(""), 240, &short).unwrap(), ".text.k").len(), 448);
}
