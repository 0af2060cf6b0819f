//! From an ELF file to a module.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::Label;
use isa_core::module::{
    Binding, Definition, Error, Expression, Fixup, Header, Link, MAX_ALIGNMENT, Module, Section, Side, Slot, Symbol,
};
use object::LittleEndian as Le;
use object::elf::{self, FileHeader64, SectionHeader64, Sym64};
use object::read::elf::{FileHeader, SectionHeader};

type Headers<'a> = &'a [SectionHeader64<Le>];

/// Machines, and their own types of sections that have no bytes in the file: global, local and shared memory in a
/// relocatable cubin. They are read as `SHT_NOBITS`.
const OTHER_ZEROS: [(u16, u32); 3] = [(190, 0x7000_0007), (190, 0x7000_0009), (190, 0x7000_000a)];

/// What [`read`] gives.
#[derive(Clone, Debug)]
pub struct Read {
    /// Each relocation is a fixup of its own type, at the byte that it names. Nothing else is followed yet.
    pub module: Module,
    /// The first thing that the module does not hold, so that it can be listed and not written back.
    pub flaw: Option<Error>,
}

/// Whether a file starts like an ELF file.
pub fn is_elf(start: &[u8]) -> bool {
    start.starts_with(&elf::ELFMAG)
}

struct Reader<'a> {
    file: &'a [u8],
    headers: Headers<'a>,
    module: Module,
    flaw: Option<Error>,
    /// How many more bytes may be copied. Names and sections that overlap could otherwise make a small file huge.
    budget: usize,
    /// The labels of the symbols in each symbol table, by the table's index in the file.
    tables: BTreeMap<usize, Vec<Option<Label>>>,
}

fn invalid(place: &str, why: impl core::fmt::Display) -> Error {
    Error::new(format!("{place}: {why}"))
}

/// Reads a file. A section's index in the module is one less than in the file, which has a null section first.
///
/// # Errors
/// If it is damaged. The message names the part.
pub fn read(file: &[u8]) -> Result<Read, Error> {
    let header = FileHeader64::<Le>::parse(file).map_err(|why| invalid("the header", why))?;
    header.endian().map_err(|_| invalid("the header", "the file is not little-endian"))?;
    let headers = header.section_headers(Le, file).map_err(|why| invalid("the table of sections", why))?;
    let mut module = Module::new();
    module.header = Some(Header {
        kind: header.e_type(Le),
        machine: header.e_machine(Le),
        os_abi: header.e_ident.os_abi,
        abi_version: header.e_ident.abi_version,
        flags: header.e_flags(Le),
    });
    module.version = header.e_version(Le);
    let budget = file.len().saturating_mul(16).saturating_add(1 << 16);
    let mut reader = Reader { file, headers, module, flaw: None, budget, tables: BTreeMap::new() };
    if headers.len() > 1 {
        let names = header.shstrndx(Le, file).map_err(|why| invalid("the header", why))? as usize;
        reader.sections(names)?;
        reader.symbols()?;
        reader.relocations()?;
        reader.links(names)?;
    }
    Ok(Read { module: reader.module, flaw: reader.flaw })
}

/// Gives the table of the symbols' names its bytes back, in the module that was read from `file`. The writer then
/// only adds to them.
pub(crate) fn keep_strings(file: &[u8], module: &mut Module) -> Option<()> {
    let headers = FileHeader64::<Le>::parse(file).ok()?.section_headers(Le, file).ok()?;
    let link = headers.iter().find(|it| it.sh_type(Le) == elf::SHT_SYMTAB)?.sh_link(Le);
    let Link::Section(index) = module.sections.iter().find(|it| it.kind == elf::SHT_SYMTAB)?.link else { return None };
    module.sections[index].bytes = headers.get(link as usize)?.data(Le, file).ok()?.into();
    Some(())
}

impl<'a> Reader<'a> {
    fn note_flaw(&mut self, message: impl FnOnce() -> String) {
        self.flaw.get_or_insert_with(|| Error::new(message()));
    }

    fn spend(&mut self, len: usize) -> Result<(), Error> {
        self.budget =
            self.budget.checked_sub(len).ok_or_else(|| Error::new("its sections overlap, or its names do"))?;
        Ok(())
    }

    fn data(&self, index: usize) -> Result<&'a [u8], Error> {
        let header = self.headers.get(index).ok_or_else(|| Error::new(format!("there is no section {index}")))?;
        header.data(Le, self.file).map_err(|why| invalid(&format!("section {index}"), why))
    }

    fn entries<P: object::Pod>(&self, index: usize) -> Result<&'a [P], Error> {
        let why = "its size is not a whole number of entries";
        object::pod::slice_from_all_bytes(self.data(index)?).map_err(|()| invalid(&format!("section {index}"), why))
    }

    fn name(&mut self, table: usize, offset: u32) -> Result<String, Error> {
        let rest = self.data(table)?.get(offset as usize..).unwrap_or_default();
        let len = rest.iter().position(|&byte| byte == 0);
        let name = &rest[..len
            .ok_or_else(|| invalid(&format!("section {table}"), format_args!("no name ends after {offset:#x}")))?];
        self.spend(name.len())?;
        let text = String::from_utf8_lossy(name).into_owned();
        if text.as_bytes() != name {
            self.note_flaw(|| format!("the name `{text:.200}` is not UTF-8"));
        }
        Ok(text)
    }

    /// The module's index of a section of the file.
    fn section(&self, index: usize) -> Option<usize> {
        index.checked_sub(1).filter(|_| index < self.headers.len())
    }

    fn sections(&mut self, names: usize) -> Result<(), Error> {
        let is_linked = self.module.header.is_some_and(|header| header.kind == elf::ET_DYN);
        for (index, header) in self.headers.iter().enumerate().skip(1) {
            let name = self.name(names, header.sh_name(Le))?;
            let machine = self.module.header.map_or(0, |header| header.machine);
            let is_zeros = OTHER_ZEROS.contains(&(machine, header.sh_type(Le)));
            let kind = if is_zeros { elf::SHT_NOBITS } else { header.sh_type(Le) };
            let bytes = if is_zeros { &[] } else { self.data(index)? };
            self.spend(bytes.len().saturating_mul(8))?;
            let flags = header.sh_flags(Le);
            let alignment = usize::try_from(header.sh_addralign(Le)).ok();
            let alignment = alignment.filter(|&it| it == 0 || it.is_power_of_two() && it <= MAX_ALIGNMENT);
            let zeros = if kind == elf::SHT_NOBITS { u32::try_from(header.sh_size(Le)).ok() } else { Some(0) };
            if alignment.is_none() || zeros.is_none() || kind == elf::SHT_SYMTAB_SHNDX {
                self.note_flaw(|| {
                    format!("the section `{name:.200}` has an alignment, a size or a type that cannot be written")
                });
            }
            let address = header.sh_addr(Le);
            self.module.sections.push(Section {
                name,
                kind,
                flags,
                alignment: alignment.unwrap_or(1),
                entry_size: header.sh_entsize(Le),
                address: (address != 0 || is_linked && flags & Section::LOADED != 0).then_some(address),
                bytes: bytes.into(),
                zeros: zeros.unwrap_or(0) as usize,
                ..Section::default()
            });
        }
        Ok(())
    }

    /// The dynamic symbols repeat some of the others, unless the file is stripped.
    fn symbols(&mut self) -> Result<(), Error> {
        let mut known = BTreeMap::new();
        for kind in [elf::SHT_SYMTAB, elf::SHT_DYNSYM] {
            let Some(table) = self.headers.iter().position(|header| header.sh_type(Le) == kind) else { continue };
            let mut labels = Vec::from([None]);
            for entry in self.entries::<Sym64<Le>>(table)?.iter().skip(1) {
                let name = self.name(self.headers[table].sh_link(Le) as usize, entry.st_name.get(Le))?;
                let label = known
                    .get(&name)
                    .copied()
                    .filter(|_| kind == elf::SHT_DYNSYM)
                    .unwrap_or_else(|| self.symbol(name.clone(), entry));
                if entry.st_bind() != elf::STB_LOCAL {
                    known.insert(name, label);
                }
                labels.push(Some(label));
            }
            self.tables.insert(table, labels);
        }
        Ok(())
    }

    fn symbol(&mut self, name: String, entry: &Sym64<Le>) -> Label {
        let value = entry.st_value.get(Le);
        let index = entry.st_shndx.get(Le);
        let kind = entry.st_type();
        let label = match (index, self.section(index.into()).filter(|_| index < elf::SHN_LORESERVE)) {
            (elf::SHN_UNDEF, _) => self.module.label(Definition::Unbound),
            (elf::SHN_ABS, _) => self.module.label(Definition::Equals((value as i64).into())),
            (_, Some(section)) => {
                let offset = value.wrapping_sub(self.module.sections[section].address.unwrap_or(0));
                let side = if kind == Symbol::SECTION { Side::End } else { Side::Start };
                if offset <= self.module.sections[section].size() as u64 {
                    self.module.label_at(section, offset as usize, side)
                } else {
                    let start = self.module.label_at(section, 0, Side::End);
                    self.module.label(Definition::Equals(Expression::from(start) + offset as i64))
                }
            }
            _ => {
                self.note_flaw(|| {
                    format!("the symbol `{name:.200}` lies in section {index:#x}, which cannot be written")
                });
                self.module.label(Definition::Unbound)
            }
        };
        let binding = match entry.st_bind() {
            elf::STB_LOCAL => Binding::Local,
            elf::STB_WEAK => Binding::Weak,
            elf::STB_GLOBAL => Binding::Global,
            other => {
                self.note_flaw(|| format!("the symbol `{name:.200}` has the binding {other}, which cannot be written"));
                Binding::Global
            }
        };
        let size = Some(entry.st_size.get(Le) as i64).filter(|&size| size != 0).map(Expression::from);
        let is_imported =
            index == elf::SHN_UNDEF && self.module.header.is_some_and(|header| header.kind != elf::ET_REL);
        self.module.symbols.push(Symbol {
            binding,
            kind,
            other: entry.st_other,
            size,
            is_imported,
            hint: if index == elf::SHN_UNDEF { value } else { 0 },
            ..Symbol::new(label, name)
        });
        label
    }

    fn label(&self, table: u32, index: u32) -> Option<Option<Label>> {
        if index == 0 { Some(None) } else { self.tables.get(&(table as usize))?.get(index as usize).copied() }
    }

    fn relocations(&mut self) -> Result<(), Error> {
        let sections = self.module.sections.iter().enumerate().filter(|(_, section)| section.size() != 0);
        let by_address = BTreeMap::from_iter(sections.filter_map(|(index, section)| Some((section.address?, index))));
        for (index, header) in self.headers.iter().enumerate() {
            let entries: Vec<elf::Rela64<Le>> = match header.sh_type(Le) {
                elf::SHT_RELA => self.entries(index)?.into(),
                elf::SHT_REL => self.entries::<elf::Rel64<Le>>(index)?.iter().map(|&entry| entry.into()).collect(),
                _ => continue,
            };
            for (number, entry) in entries.iter().enumerate() {
                let refuse = |why: &str| invalid(&format!("relocation {number} of section {index}"), why);
                let place = entry.r_offset.get(Le);
                let dynamic = || by_address.range(..=place).next_back().map(|(_, section)| *section);
                let section = self
                    .section(header.sh_info(Le) as usize)
                    .or_else(dynamic)
                    .ok_or_else(|| refuse("it has no section"))?;
                let label =
                    self.label(header.sh_link(Le), entry.r_sym(Le, false)).ok_or_else(|| refuse("it has no symbol"))?;
                let section = &mut self.module.sections[section];
                let offset = place.wrapping_sub(section.address.unwrap_or(0));
                let kind = entry.r_type(Le, false);
                if offset >= section.bytes.len() as u64 || kind == super::SYMBOL_INDEX {
                    return Err(refuse("it lies outside its section, or has no type"));
                }
                let addend = entry.r_addend.get(Le);
                let value = label.map_or(addend.into(), |label| Expression::from(label) + addend);
                // An empty span is no place in a source, but says in which order the file had its relocations.
                let span = number as u32..number as u32;
                section.fixups.push(Fixup { span, ..Fixup::new(offset as usize, Slot::Relocation(kind), value) });
            }
        }
        self.module.sections.iter_mut().for_each(|section| section.fixups.sort_by_key(|fixup| fixup.offset));
        Ok(())
    }

    /// Also empties the placeholders, and takes the groups apart.
    fn links(&mut self, names: usize) -> Result<(), Error> {
        let symbol_names =
            self.headers.iter().find(|it| it.sh_type(Le) == elf::SHT_SYMTAB).map(|it| it.sh_link(Le) as usize);
        for (index, header) in self.headers.iter().enumerate().skip(1) {
            let [kind, link, info] = [header.sh_type(Le), header.sh_link(Le), header.sh_info(Le)];
            let as_section = |number: u32| self.section(number as usize).map_or(Link::Number(number), Link::Section);
            let names_a_section = header.sh_flags(Le) & u64::from(elf::SHF_INFO_LINK) != 0
                || matches!(kind, elf::SHT_REL | elf::SHT_RELA);
            let links = (as_section(link), if names_a_section { as_section(info) } else { Link::Number(info) });
            if kind == elf::SHT_GROUP {
                let signature = self
                    .label(link, info)
                    .flatten()
                    .ok_or_else(|| invalid(&format!("section {index}"), "the group has no symbol"))?;
                for member in self.entries::<object::U32<Le>>(index)?.iter().skip(1) {
                    if let Some(member) = self.section(member.get(Le) as usize) {
                        self.module.sections[member].group = Some(signature);
                    }
                }
            }
            let section = &mut self.module.sections[index - 1];
            (section.link, section.info) = links;
            let is_made = matches!(kind, elf::SHT_SYMTAB | elf::SHT_RELA | elf::SHT_REL)
                || kind == elf::SHT_STRTAB && (index == names || Some(index) == symbol_names);
            if is_made && section.flags & Section::LOADED == 0 {
                (section.bytes, section.fixups) = (Vec::new(), Vec::new());
            }
        }
        if self.has_foreign_symbols() {
            self.note_flaw(|| "a symbol table is loaded, comes twice, or shares its names with the loader's".into());
        }
        self.module.retain_sections(|section| section.kind != elf::SHT_GROUP);
        Ok(())
    }

    /// The writer makes one symbol table and its names anew, which would leave any other user of those names behind.
    fn has_foreign_symbols(&self) -> bool {
        let sections = &self.module.sections;
        let of_kind = |kind: u32| sections.iter().filter(move |it| it.kind == kind);
        let has_new_names =
            |it: &Section| matches!(it.link, Link::Section(names) if super::is_placeholder(&sections[names]));
        of_kind(elf::SHT_SYMTAB).enumerate().any(|(at, it)| at > 0 || !super::is_placeholder(it))
            || of_kind(elf::SHT_DYNSYM).any(has_new_names)
    }
}
