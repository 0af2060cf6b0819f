//! Assembles whole sources, looks into the objects, and compares them with LLVM's.

use std::process::Command;

use isa_core::listing::Assembler;
use isa_core::module::{Binding, Evaluator, Module, Section};
use isa_core::{Instruction, Named};
use isa_kernel::{Emit, Format, Object};
use pretty_assertions::assert_eq;

use super::{Chip, llvm};
use crate::tools;

/// The file of a source, or its first error after the number of its line.
pub fn assemble<T: Format>(source: &str, emit: Emit) -> Result<Vec<u8>, String> {
    let made = isa_kernel::assemble(Assembler::<T>::new(), source, emit);
    made.map(|made| made.bytes).map_err(|errors| format!("{}: {}", errors[0].line(), errors[0].message()))
}

/// The source of a file.
pub fn source_of<T: Format>(file: &[u8]) -> String {
    Object::<T>::read(file).unwrap().to_source(T::Syntax::ALL[0])
}

/// A file's sections and symbols as they are stored, with nothing followed.
pub fn stored(file: &[u8]) -> Module {
    isa_kernel::elf::read(file).unwrap().module
}

/// The bytes of a file from a symbol to the end of its section, and their address.
pub fn at_symbol(file: &[u8], name: &str) -> (Vec<u8>, u64) {
    let module = stored(file);
    let place = module.place(module.symbol(name).expect(name).label).unwrap();
    let section = &module.sections[place.section];
    (section.bytes.get(place.offset..).unwrap_or_default().into(), section.address.unwrap_or(0) + place.offset as u64)
}

/// The descriptor's words from `COMPUTE_PGM_RSRC3` on, for a kernel with these fields, which commas part.
pub fn descriptor_words<T: Format>(fields: &str) -> Result<[u32; 4], String> {
    let fields = String::from_iter(fields.split(", ").map(|field| format!(".amdhsa_{field}\n")));
    let source = format!("k:\n.rodata\n.amdhsa_kernel k\n{fields}.end_amdhsa_kernel\n.set later, 5\n");
    let (bytes, _) = at_symbol(&assemble::<T>(&source, Emit::Relocatable)?, "k.kd");
    Ok([11, 12, 13, 14].map(|at| u32::from_le_bytes(bytes.as_chunks().0[at])))
}

/// What each `s_getpc_b64` from a symbol on comes to, with the next two literals as the halves that are added.
pub fn computed_addresses<T: Format>(file: &[u8], name: &str) -> Vec<u64> {
    let (bytes, start) = at_symbol(file, name);
    let code = Vec::from_iter(Instruction::<T>::decode_all(&bytes).map(Result::unwrap));
    let address = |index: usize| {
        let long = code[index..].iter().filter(|(_, it)| it.size() == 8).take(2);
        let distance = Vec::from_iter(long.flat_map(|(offset, _)| &bytes[offset + 4..offset + 8]).copied());
        Some((start + code[index].0 as u64 + 4).wrapping_add(u64::from_le_bytes(distance.try_into().ok()?)))
    };
    (0..code.len()).filter(|&index| code[index].1.mnemonic() == "s_getpc_b64").filter_map(address).collect()
}

const PROGRAM: &str = r#"
    #define DEVICE __attribute__((device))
    DEVICE int counter = 5, zeros[100], *pointers[2] = {&counter, &zeros[3]};
    __attribute__((constant)) int table[4] = {1, 2, 3, 4};
    template <int N> DEVICE __attribute__((noinline)) int times(int x) { return x * N + table[x & 3]; }
    DEVICE int (*functions[2])(int) = {times<2>, times<3>};
    template <int N> __attribute__((global)) void scale(int *out) { *out = times<N>(*out); }
    template __attribute__((global)) void scale<7>(int *);
    extern "C" __attribute__((global)) void y(int *out, int n) { *out = functions[n](n) + *pointers[n] + counter++; }
"#;

/// The visible symbols, and the size of each loaded section with what its addresses name. With `has_bytes`, its
/// contents too.
fn facts(module: &Module, has_bytes: bool) -> Vec<String> {
    let mut evaluator = Evaluator::new(module);
    let place = |label| module.place(label).map(|place| (&module.sections[place.section].name, place.offset));
    let mut facts = vec![format!("{:?}", module.header)];
    for symbol in module.symbols.iter().filter(|symbol| symbol.binding != Binding::Local) {
        let size = symbol.size.as_ref().map(|size| evaluator.number(size));
        facts.push(format!(
            "{:?}",
            (&symbol.name, symbol.binding, symbol.kind, symbol.other, size, place(symbol.label))
        ));
    }
    for section in module.sections.iter().filter(|it| it.flags & Section::LOADED != 0 && it.size() != 0) {
        facts.push(format!("{:?}", (&section.name, section.size(), has_bytes.then_some(&section.bytes))));
        for fixup in &section.fixups {
            let places = Vec::from_iter(fixup.aim.to_expression().labels().map(place));
            facts.push(format!("{}+{}: {places:?}", section.name, fixup.offset));
        }
    }
    facts.sort();
    facts
}

/// Compiles a HIP program with these options. Its source must give the objects of llvm-mc and of ld.lld, and so must
/// the sources that we print of those.
pub fn agree_with_llvm<T: Format>(chip: Chip, options: &[&str]) {
    let mut clang = Command::new(std::env::var_os("CLANG").unwrap_or("clang-22".into()));
    clang.args("-x hip --cuda-device-only --no-gpu-bundle-output -nogpulib -nogpuinc -w -S -o -".split(' '));
    clang.arg(format!("--offload-arch={}", chip.name::<T>())).args(options).arg(tools::file("program.hip", PROGRAM));
    // The device library would define this.
    let source = tools::output(&mut clang) + ".rodata\n.p2align 2\n__oclc_ABI_version: .long 600\n";
    let [object, library] = ["llvm.o", "llvm.co"].map(|name| tools::file(name, ""));
    tools::output(chip.llvm_mc::<T>().args(["--filetype=obj", &tools::file("llvm.s", &source), "-o", &object]));
    tools::quietly(llvm("ld.lld").args(["-shared", &object, "-o", &library]));
    for (path, emit) in [(object, Emit::Relocatable), (library, Emit::Object)] {
        let theirs = std::fs::read(path).unwrap();
        let facts = |file: &[u8]| facts(Object::<T>::read(file).unwrap().module(), emit == Emit::Relocatable);
        for source in [&source, &source_of::<T>(&theirs)] {
            assert_eq!(facts(&assemble::<T>(source, emit).unwrap()), facts(&theirs), "{emit:?}");
        }
    }
}

/// As [`agree_with_llvm`], for each other chip that has the target's instructions.
pub fn variants_agree_with_llvm<T: Format>(chip: Chip, options: &[&str]) {
    T::variants().iter().skip(1).for_each(|variant| agree_with_llvm::<T>(chip.variant(variant.name), options));
}
