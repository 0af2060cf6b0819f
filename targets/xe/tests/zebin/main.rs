//! Zebins. Expected values come from ocloc 22.43 and iga64.

mod edits;
mod ocloc;
mod sources;
mod writer;

use isa_core::listing::Assembler;
use isa_core::module::{Evaluator, Module, Slot};
use isa_kernel::elf;
use isa_xe::zebin::{self, Emit};
use isa_xe::{Syntax, XeHpg};

const END: &str = "(W) send.gtwy (8|M0) null r127 null:0 0x0 0x02000010 {EOT,A@1}\n";

fn assemble_in(syntax: Syntax, source: &str) -> Result<Vec<u8>, String> {
    let made = zebin::assemble(Assembler::<XeHpg>::new().syntax(syntax), source, Emit::Object);
    made.map(|made| made.bytes).map_err(|errors| format!("{}: {}", errors[0].line(), errors[0].message()))
}

fn assemble(source: &str) -> Result<Vec<u8>, String> {
    assemble_in(Syntax::Iga, source)
}

fn module(file: &[u8]) -> Module {
    elf::read(file).unwrap().module
}

fn section(file: &[u8], name: &str) -> Vec<u8> {
    let module = module(file);
    module.sections[module.section(name).expect(name)].bytes.clone()
}

fn info(file: &[u8]) -> String {
    String::from_utf8(section(file, ".ze_info")).unwrap()
}

/// The name, the section, the offset and the size of each symbol.
fn symbols(file: &[u8]) -> Vec<(String, String, usize, usize)> {
    let module = module(file);
    let all = module.symbols.iter().map(|symbol| {
        let place = module.place(symbol.label);
        let section = place.map_or("", |place| &module.sections[place.section].name);
        let size = symbol.size.as_ref().map_or(0, |size| size.as_number().unwrap() as usize);
        (symbol.name.clone(), section.into(), place.map_or(0, |place| place.offset), size)
    });
    all.collect()
}

/// The section, the offset, the type and the value of each relocation.
fn relocations(file: &[u8]) -> Vec<(String, usize, u32, String)> {
    let module = module(file);
    let all = module.sections.iter().flat_map(|section| section.fixups.iter().map(move |fixup| (section, fixup)));
    let all = all.map(|(section, fixup)| {
        let Slot::Relocation(kind) = fixup.slot else { panic!("{fixup:?}") };
        let value = Evaluator::new(&module).value(&fixup.aim.to_expression()).unwrap();
        let name = module.name_of(value.plus.unwrap()).replace('`', "");
        (section.name.clone(), fixup.offset, kind, format!("{name}+{}", value.addend))
    });
    all.collect()
}

#[track_caller]
fn assert_same(ours: &[u8], theirs: &[u8]) {
    let sections = |file: &[u8]| {
        let all = module(file).sections.into_iter();
        Vec::from_iter(all.map(|it| (it.name, it.kind, it.flags, it.link, it.info, it.bytes)))
    };
    assert!(sections(ours) == sections(theirs), "the sections differ");
    assert_eq!((module(ours).header, symbols(ours)), (module(theirs).header, symbols(theirs)));
    assert_eq!(relocations(ours), relocations(theirs));
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is missing from:\n{text}");
}
