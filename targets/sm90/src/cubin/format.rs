//! Cubins as the object format of the target.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::Target;
use isa_core::module::{Error, Header, Module};
use isa_kernel::source::{Block, Names};
use isa_kernel::{Chip, Emit, Format};

use super::{describe, directives, file, follow, records, update};
use crate::Sm90a;

/// sm_90a runs all of sm_90.
const ARCHITECTURE: u32 = 90;

impl Format for Sm90a {
    type Directives = directives::KernelDirectives;

    const KEEPS_ORDER: bool = true;

    fn variants() -> alloc::vec::Vec<isa_kernel::Variant> {
        [isa_kernel::Variant { name: <Self as isa_core::Target>::NAME, products: "H100, H200, GH200" }].into()
    }

    fn chip(module: &Module) -> Chip {
        let Some(header) = module.header.filter(|header| header.machine == file::MACHINE) else { return Chip::Foreign };
        // The architecture moved by a byte in version 8 of the ABI.
        match header.flags >> (if header.abi_version >= 8 { 8 } else { 0 }) & 0xff {
            ARCHITECTURE => Chip::This,
            other => Chip::Other(format!("sm_{other}")),
        }
    }

    fn names_strings(module: &Module) -> bool {
        module.sections.iter().flat_map(file::pairs).any(|(.., is_string)| is_string)
    }

    fn follow(module: &mut Module) -> Result<(), Error> {
        follow::follow(module)
    }

    fn kernels(module: &Module) -> Result<Vec<isa_kernel::Kernel>, Error> {
        describe::kernels(module)
    }

    fn update(module: &mut Module) -> Result<(), Error> {
        update::update(module)
    }

    fn write(module: Module, emit: Emit) -> Result<Vec<u8>, Error> {
        let why = match module.header {
            _ if emit == Emit::Relocatable => "a source cannot become a relocatable cubin; use `--emit object`",
            Some(header) if Self::chip(&module) == Chip::This => return file::write(module, header),
            Some(_) => "`.elf_header` is not that of a cubin for this target",
            None => "a cubin needs a kernel; start one with `.kernel NAME`",
        };
        Err(Error::new(why))
    }

    fn preamble(module: &Module) -> String {
        let Header { kind, machine, os_abi, abi_version, flags } = module.header.unwrap_or(file::HEADER);
        format!(".target {}\n.elf_header {kind}, {machine}, {os_abi:#x}, {abi_version}, {flags:#x}\n", Self::NAME)
    }

    /// Each attribute starts a line that names it.
    fn blocks(module: &Module, _: &Names<'_>) -> Vec<Block> {
        let mut blocks = Vec::new();
        for (index, section) in module.sections.iter().enumerate() {
            for record in records::read(module, index).unwrap_or_default() {
                let range = record.offset..record.place(0);
                let is_free = range.clone().all(|offset| section.fixups_at(offset).is_empty());
                let block = |text| Block { section: index, range, text, defines_symbols: false, makes_section: false };
                blocks.extend(records::header_text(&record).filter(|_| is_free).map(block));
            }
        }
        blocks
    }

    fn relocation(kind: u32) -> Option<(&'static str, &'static str)> {
        file::relocation_name(kind)
    }
}
