//! ELF files. Their headers hold what clang 22, ptxas 13.5 and ocloc write.

use object::write::{Object, Symbol, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, FileFlags, SectionKind, SymbolFlags, SymbolKind, SymbolScope};
use pretty_assertions::assert_eq;

use crate::{assembled, assert_has, isa, unhex};

/// A section's name, its bytes in hex, and the offsets and names of its symbols.
type Section<'a> = (&'a str, &'a str, &'a [(u64, &'a str)]);

fn elf(machine: u16, abi_version: u8, e_flags: u32, sections: &[Section<'_>]) -> Vec<u8> {
    let mut file = Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little);
    file.flags = FileFlags::Elf { os_abi: 0, abi_version, e_flags };
    for &(name, code, symbols) in sections {
        let (kind, symbol_kind) = match &name[..5] {
            ".text" => (SectionKind::Text, SymbolKind::Text),
            ".note" => (SectionKind::Note, SymbolKind::Data),
            _ => (SectionKind::ReadOnlyData, SymbolKind::Data),
        };
        let section = file.add_section(Vec::new(), name.into(), kind);
        file.append_section_data(section, &unhex(code), 4);
        for &(value, name) in symbols {
            let scope = SymbolScope::Dynamic;
            let section = SymbolSection::Section(section);
            let flags = SymbolFlags::None;
            file.add_symbol(Symbol {
                name: name.into(),
                value,
                size: 0,
                kind: symbol_kind,
                scope,
                weak: false,
                section,
                flags,
            });
        }
    }
    let mut bytes = file.write().unwrap();
    bytes[18..20].copy_from_slice(&machine.to_le_bytes());
    bytes
}

#[test]
fn an_amd_code_object_names_its_target_and_its_kernels() {
    let file = elf(224, 4, 0x12c, &[(".text", "000081bf000081bf", &[(0, "one"), (4, "t\u{1b}w*/o")])]);
    let run = isa("dis", &file);
    assert_eq!(run.out, "one:\ns_endpgm\n/* t\\u{1b}w*\\/o: */\ns_endpgm\n");
    assert_eq!(assembled("gfx900", run.out), "000081bf000081bf");
    assert_has(&isa("dis -t gfx1200", &file).err, "is for gfx900, and not for gfx1200");
}

#[test]
fn a_kernel_descriptor_gives_the_wave_size() {
    for (properties, text) in [("0004", "vcc_lo,"), ("0000", "vcc,")] {
        let descriptor = format!("{}{properties}{}", "00".repeat(56), "00".repeat(6));
        let file = elf(224, 4, 0x48, &[(".text", "0003947c", &[]), (".rodata", &descriptor, &[(0, "k.kd")])]);
        assert_has(&isa("dis", file).out, text);
    }
}

#[test]
fn each_kernel_of_a_cubin_starts_at_address_zero() {
    let spin = "4779fc00fcffffffffff830300c00f00";
    let file = elf(190, 8, 0x600_5a04, &[(".text.one", spin, &[(0, "one")]), (".text.two", spin, &[(0, "two")])]);
    assert_eq!(isa("dis --plain", &file).out.matches("BRA 0x0").count(), 2);
    for options in ["dis", "dis --labels"] {
        let run = isa(options, &file);
        assert_has(&run.out, "two:\n");
        assert_eq!(assembled("sm_90a", run.out), spin.repeat(2));
    }
}

#[test]
fn a_zebin_names_its_product() {
    let zebin = |product: &str| {
        let note = format!("080000000400000001000000496e74656c475400{product}");
        elf(
            205,
            1,
            0,
            &[(".text.one", "60000000000000000000000000000000", &[(0, "one")]), (".note.intelgt.compat", &note, &[])],
        )
    };
    assert_eq!(isa("dis --syntax iga", zebin("f6040000")).out, ".section .text.one\none:\nnop\n");
    assert_has(&isa("dis", zebin("21000000")).err, "product family 33, which is not supported");
}

#[test]
fn other_and_damaged_files_are_refused() {
    assert_has(&isa("dis", elf(190, 8, 0x600_4b04, &[])).err, "sm_75, which is not supported");
    let file = elf(224, 4, 0x48, &[(".text", "0000b0bf", &[(0, "one")])]);
    for len in (4..file.len()).step_by(37) {
        let run = isa("dis", &file[..len]);
        assert_eq!(run.status, 1);
        assert_has(&run.err, "is not valid");
    }
    assert_eq!(assembled("gfx1200", isa("dis -t gfx1200 --raw", &file).out), crate::hex(&file));
}

#[test]
fn chips_with_the_same_instructions_keep_their_own_objects() {
    let code = ".byte .amdgcn.gfx_generation_stepping, 0, 0x80, 0xbf\n";
    for (chip, other, machine, stepping) in [("gfx1201", "gfx1200", 0x4e, 1), ("gfx90c", "gfx900", 0x32, 12)] {
        let file = isa(&format!("asm -t {chip} --emit object -o -"), code).bytes;
        assert_eq!(file[48], machine);
        assert_has(&isa("dis", &file).out, &format!("s_nop {stepping}"));
        assert_has(&isa("objects", &file).out, &format!("object for {chip}"));
        assert_has(&isa(&format!("dis -t {other}"), &file).err, &format!("is for {chip}, and not for {other}"));
        assert_eq!(isa("fix -o -", &file).bytes[48], machine);
        let source = isa("dis --source", &file).out;
        assert_eq!(isa("asm --emit object -o -", &source).bytes[48], machine);
        assert_has(&isa(&format!("asm -t {other} --emit object -o -"), &source).err, "is being assembled for");
    }
    let generic = isa("asm --emit object -o -", ".amdgcn_target \"amdgcn-amd-amdhsa--gfx12-generic\"\ns_endpgm");
    assert_eq!(generic.bytes[48..52], [0x59, 0, 0, 1]);
}
