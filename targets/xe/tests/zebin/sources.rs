//! Zebins from text.

use isa_core::listing::Assembler;
use isa_harness::Random;
use isa_xe::zebin::{self, Emit, Kernel, Object, Supplied};
use isa_xe::{Code, Simd, Syntax, XeHpg};

use crate::writer::{ended, with_data_and_functions};
use crate::{END, assemble, assemble_in, assert_has, assert_same, info, relocations};

const DESCRIBED: &str = ".kernel k, 16\n.local_ids\n.value 2\n.value 12, 16\n.buffer\n.surface\n.local_buffer 4\n\
    .supplied group_count\n.slm 100\n.scratch 1024\n.group_size 16, 2\n.large_registers\n.entry\n";

pub fn described() -> Vec<u8> {
    assemble(&format!("{DESCRIBED}{}", END.replace("10 {EOT,A@1}", "00 {EOT}"))).unwrap()
}

#[test]
fn directives_make_what_rust_makes() {
    let mut kernel = Kernel::new("k", Simd::S16).unwrap();
    kernel.local_ids().unwrap();
    kernel.parameter(2, 2).and(kernel.parameter(12, 16)).and(kernel.buffer_parameter()).and(kernel.surface()).unwrap();
    kernel
        .shared_memory_parameter(4)
        .and(kernel.supplied(Supplied::GroupCount))
        .and(kernel.shared_memory(100, 4))
        .unwrap();
    kernel.scratch(1024).unwrap().block_size([16, 2, 1]).unwrap().large_registers();
    let file = zebin::write(&[(&kernel, &ended(Code::new()))]).unwrap();
    assert_eq!(info(&described()), info(&file));
    assert_eq!(crate::section(&described(), ".text.k"), crate::section(&file, ".text.k"));
}

#[test]
fn operands_and_data_hold_addresses() {
    let code = "mov (1|M0) r9.0<1>:ud (t@lo):ud\nmov (1|M0) r9.1<1>:ud ((t+4)>>32):ud\n";
    let data = ".rodata\n.long 0\n.globl t\n.type t, @object\nt: .quad 1\n.data\n.quad t\n";
    let found = relocations(&assemble(&format!(".kernel k, 8\n.entry\n{code}{END}{data}")).unwrap());
    let expected = [(".text.k", 60, 2, "t+0"), (".text.k", 76, 3, ".data.const.8+0"), (".data.global", 0, 1, "t+0")];
    assert_eq!(found, expected.map(|(section, at, kind, to)| (section.into(), at, kind, to.into())));
}

fn with_info(code: &str, environment: &str) -> String {
    let info = format!("kernels:\n  - name: k\n    execution_env:\n      simd_size: 8\n      {environment}\n");
    format!(".section .text.k\n{code}{END}.ze_info\n{info}.end_ze_info\n")
}

#[test]
fn ze_info_takes_labels_however_it_is_saved() {
    let source = with_info("nop\n.balign 64\nskip:\n", "offset_to_skip_per_thread_data_load: skip # größe");
    let file = assemble(&source).unwrap();
    assert_has(&info(&file), "data_load: 64 # größe\n");
    assert_same(&assemble(&source.replace('\n', "\r\n\t")).unwrap(), &file);
}

#[test]
fn a_source_gives_the_same_zebin_in_both_syntaxes() {
    for file in [described(), with_data_and_functions()] {
        let object = Object::<XeHpg>::read(&file).unwrap();
        assert_same(&object.write().unwrap(), &file);
        for syntax in [Syntax::Brw, Syntax::Iga] {
            assert_same(&assemble_in(syntax, &object.to_source(syntax)).unwrap(), &file);
        }
    }
}

#[test]
fn mistakes_are_placed() {
    let kernel = |code: &str| format!(".kernel k, 8\n.entry\n{code}\n{END}");
    let skip = "offset_to_skip_per_thread_data_load: skip";
    for (source, cause) in [
        (".kernel k, 4\n".into(), "1: a thread has 8, 16 or 32 lanes"),
        (".kernel k, 8\n.buffer\n".into(), "1: `.entry` is missing"),
        (".kernel k, 8\nnop\n.entry\n".into(), "3: code and data cannot stand between"),
        (".kernel k, 8\n.buffer\n.local_ids\n.entry\n".into(), "3: kernel `k`: the local IDs come before"),
        (".kernel k, 8\n.supplied time\n.entry\n".into(), "2: expected one of global_id_offset"),
        (kernel(".buffer"), "3: this stands between"),
        (kernel("call (1|M0) r9.0 nowhere"), "3: a branch or a call must stay"),
        (kernel("l: mov (1|M0) r9.0<1>:ud (l@lo):ud"), "3: the driver gives only the addresses of data"),
        (kernel("mov (1|M0) r9.0<1>:ud (t):ud") + ".data\nt: .long 0\n", "3: an address takes 8 bytes"),
        (kernel("") + ".lcomm big, 0x7fffffff\n", "64 MiB"),
        (format!("nop\n{}", kernel("")), "belongs to no kernel"),
        (kernel("") + &with_info("", ""), "cannot have those too"),
        (with_info("nop\nskip:\n", skip), "5: threads start at multiples of 64"),
        (with_info("", skip), "3: expected a number, or a label"),
        (with_info("sync.bar null\n", "barrier_count: 0"), "needs `barrier_count: 1`"),
        (with_info("", "a: &a [1]\n      b: *a"), "3: line 6 of `.ze_info`: the driver does not read aliases"),
        (with_info("", &format!("a: {}{}", "[".repeat(99), "]".repeat(99))), "nesting is limited"),
        (with_info("", "").replace(".text.k", ".text.other"), "no code in a section `.text.k`"),
    ] {
        assert_has(&assemble(&source).unwrap_err(), cause);
    }
    for syntax in [Syntax::Brw, Syntax::Iga] {
        for source in [DESCRIBED, ".ze_info\na: b\n.end_ze_info\n"] {
            let errors = Assembler::<XeHpg>::new().syntax(syntax).assemble(source).unwrap_err();
            assert!(errors.iter().all(|error| error.message().contains("--emit object")));
        }
    }
    let errors = zebin::assemble(Assembler::<XeHpg>::new().syntax(Syntax::Iga), &kernel(""), Emit::Relocatable);
    assert_has(errors.unwrap_err()[0].message(), "use `--emit object`");
}

#[test]
fn other_products_are_named() {
    let mut file = described();
    let at = file.windows(10).position(|bytes| bytes == b"IntelGT\0\xf6\x04").unwrap() + 8;
    for (product, name) in [(1271_u16, "Ponte Vecchio"), (29, "Tiger Lake"), (999, "family 999"), (0, "does not name")]
    {
        file[at..at + 2].copy_from_slice(&product.to_le_bytes());
        assert_has(Object::<XeHpg>::read(&file).unwrap_err().message(), name);
    }
}

#[test]
fn a_damaged_zebin_is_refused_or_keeps_its_kernels() {
    let mut random = Random::seeded();
    for file in [described(), with_data_and_functions()].iter().cycle().take(isa_harness::sample_count(1000)) {
        let mut file = file.clone();
        let at = random.bits() as usize % file.len();
        file[at] = random.bits() as u8;
        let Ok(object) = Object::<XeHpg>::read(&file) else { continue };
        for written in object.write().into_iter().chain(assemble(&object.to_source(Syntax::Iga))) {
            let again = Object::<XeHpg>::read(&written).map(|again| again.kernels().ok());
            assert_eq!(again, Ok(object.kernels().ok()), "byte {at}");
        }
    }
}
