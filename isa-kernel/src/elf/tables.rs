//! Fills the placeholders of a module: its symbols, their names, and its relocations.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use isa_core::Label;
use isa_core::module::{Binding, Definition, Error, Evaluator, Half, Link, Module, Section, Side, Symbol};
use object::elf::{self, Rela64, Sym64};
use object::pod::bytes_of;
use object::{I64, LittleEndian as Le, U16, U32, U64};

use super::{Entry, SYMBOL_INDEX, is_placeholder};

/// Appends a name to a string table, and returns where it starts.
pub(super) fn add_name(table: &mut Vec<u8>, name: &str) -> Result<u32, Error> {
    if name.contains('\0') || table.len() > u32::MAX as usize {
        return Err(Error::new(format!("the name `{name:.200}` has a zero byte, or the names pass 4 GiB")));
    }
    table.resize(table.len().max(1), 0);
    let start = if name.is_empty() { 0 } else { table.len() };
    table.extend(name.bytes().chain((start != 0).then_some(0)));
    Ok(start as u32)
}

/// The index of the placeholder that `is_it` accepts. It is added with this name if there is none.
fn placeholder(module: &mut Module, name: &str, kind: u32, is_it: impl Fn(&Section) -> bool) -> usize {
    module.sections.iter().position(|it| it.kind == kind && is_placeholder(it) && is_it(it)).unwrap_or_else(|| {
        module.sections.push(Section { name: name.into(), kind, alignment: 1, ..Section::default() });
        module.sections.len() - 1
    })
}

/// The entry of a symbol, with a name that starts at `name` in its table.
///
/// # Errors
/// If its value or its size is not one that ELF can hold.
pub fn symbol_entry(
    module: &Module,
    evaluator: &mut Evaluator<'_>,
    symbol: &Symbol,
    name: u32,
) -> Result<[u8; 24], Error> {
    let placed = |error: Error| {
        Error::new(format!("the symbol `{:.200}`: {}", symbol.name, error.message())).at(symbol.span.clone())
    };
    let value = evaluator.value(&symbol.label.into()).map_err(placed)?;
    let (section, address) = match (value.plus, value.plus.and_then(|label| module.place(label))) {
        _ if value.minus.is_some() || value.half != Half::Whole || value.relocation.is_some() => {
            return Err(placed(Error::new("its value is neither a number nor an address")));
        }
        (None, _) => (elf::SHN_ABS, 0),
        (Some(label), None) if label == symbol.label => (elf::SHN_UNDEF, symbol.hint),
        (Some(label), None) => {
            return Err(placed(Error::new(format!("the label {} is not defined", module.name_of(label)))));
        }
        (_, Some(place)) => (
            place.section as u16 + 1,
            module.sections[place.section].address.unwrap_or(0).wrapping_add(place.offset as u64),
        ),
    };
    let size = symbol.size.as_ref().map_or(Ok(0), |size| evaluator.number(size)).map_err(placed)?;
    let binding = match symbol.binding {
        Binding::Local => elf::STB_LOCAL,
        Binding::Global => elf::STB_GLOBAL,
        Binding::Weak => elf::STB_WEAK,
    };
    let entry = Sym64 {
        st_name: U32::new(Le, name),
        st_info: binding << 4 | symbol.kind & 15,
        st_other: symbol.other,
        st_shndx: U16::new(Le, section),
        st_value: U64::new(Le, address.wrapping_add_signed(value.addend)),
        st_size: U64::new(Le, size as u64),
    };
    Ok(bytes_of(&entry).try_into().unwrap_or_default())
}

/// Makes each entry name a symbol: for a label that has none, that of its section.
fn name_entries(module: &mut Module, entries: &mut [Entry]) {
    let mut is_symbol = vec![false; module.labels().len()];
    let mut of_section = vec![None; module.sections.len()];
    for symbol in &module.symbols {
        is_symbol[symbol.label.index()] = true;
        if let Some(place) =
            module.place(symbol.label).filter(|place| symbol.kind == Symbol::SECTION && place.offset == 0)
        {
            of_section[place.section].get_or_insert(symbol.label);
        }
    }
    for entry in entries {
        let Some(place) = entry.label.filter(|label| !is_symbol[label.index()]).and_then(|label| module.place(label))
        else {
            continue;
        };
        entry.addend = entry.addend.wrapping_add(place.offset as i64);
        entry.label = Some(*of_section[place.section].get_or_insert_with(|| {
            let label = module.label_at(place.section, 0, Side::End);
            module.symbols.push(Symbol { kind: Symbol::SECTION, ..Symbol::new(label, "") });
            label
        }));
    }
}

/// The tables of relocations, by the section that they are for and by their type.
type Relocations = BTreeMap<(usize, u32), usize>;

/// An entry without an addend goes to a table without addends, where there is one.
fn table_of(entry: &Entry, tables: &Relocations) -> (usize, u32) {
    let short = (entry.section, elf::SHT_REL);
    let is_short = entry.addend == 0 && !entry.shows_addend && tables.contains_key(&short);
    if is_short { short } else { (entry.section, elf::SHT_RELA) }
}

/// Adds the tables that are missing.
fn relocation_sections(module: &mut Module, entries: &[Entry]) -> Relocations {
    let all = module
        .sections
        .iter()
        .enumerate()
        .filter(|(_, it)| is_placeholder(it) && matches!(it.kind, elf::SHT_RELA | elf::SHT_REL));
    let mut known =
        Relocations::from_iter(all.filter_map(|(index, it)| {
            if let Link::Section(of) = it.info { Some(((of, it.kind), index)) } else { None }
        }));
    for entry in entries.iter().filter(|entry| entry.kind != SYMBOL_INDEX) {
        known.entry(table_of(entry, &known)).or_insert_with(|| {
            let of = &module.sections[entry.section];
            let flags = u64::from(elf::SHF_INFO_LINK) | of.flags & u64::from(elf::SHF_GROUP);
            let name = format!(".rela{}", of.name);
            let info = Link::Section(entry.section);
            module.sections.push(Section {
                name,
                kind: elf::SHT_RELA,
                flags,
                info,
                group: of.group,
                ..Section::default()
            });
            module.sections.len() - 1
        });
    }
    known
}

/// What the section headers still need.
pub(super) struct Tables {
    /// The index of the table of the sections' names.
    pub section_names: usize,
    /// The number of each label's symbol, or zero.
    pub numbers: Vec<u32>,
}

pub(super) fn fill(module: &mut Module, mut entries: Vec<Entry>, keeps_order: bool) -> Result<Tables, Error> {
    name_entries(module, &mut entries);
    let relocations = relocation_sections(module, &entries);
    let mut groups = BTreeMap::<Label, Vec<u32>>::new();
    for (index, section) in module.sections.iter().enumerate() {
        if let Some(signature) = section.group {
            groups.entry(signature).or_insert_with(|| vec![elf::GRP_COMDAT]).push(index as u32 + 1);
        }
    }
    // A file may have one table for the names of both symbols and sections.
    let has_one_table =
        module.sections.iter().filter(|it| it.kind == elf::SHT_STRTAB && is_placeholder(it)).count() == 1;
    let symbols = placeholder(module, ".symtab", elf::SHT_SYMTAB, |_| true);
    let section_names = placeholder(module, ".shstrtab", elf::SHT_STRTAB, |it| has_one_table || it.name == ".shstrtab");
    let is_kept = |it: &Section| it.kind == elf::SHT_STRTAB && it.flags & Section::LOADED == 0 && !it.bytes.is_empty();
    let names = match module.sections[symbols].link {
        Link::Section(index) if is_kept(&module.sections[index]) => index,
        _ => placeholder(module, ".strtab", elf::SHT_STRTAB, |it| has_one_table || it.name != ".shstrtab"),
    };
    for (signature, members) in groups {
        let bytes = members.into_iter().flat_map(u32::to_le_bytes).collect();
        let group = Section {
            name: ".group".into(),
            kind: elf::SHT_GROUP,
            alignment: 4,
            entry_size: 4,
            bytes,
            ..Section::default()
        };
        module.sections.push(Section { link: Link::Section(symbols), info: Link::Symbol(signature), ..group });
    }
    if module.sections.len() >= usize::from(elf::SHN_LORESERVE) - 1 {
        return Err(Error::new("an object has at most 65,278 sections"));
    }

    if !keeps_order {
        module.symbols.sort_by_key(|symbol| symbol.binding != Binding::Local);
    }
    let mut numbers = vec![0; module.labels().len()];
    let mut table = vec![0; size_of::<Sym64<Le>>()];
    let kept = &module.sections[names].bytes;
    let mut text = if kept.is_empty() { vec![0] } else { kept.clone() };
    let strings = kept.split_inclusive(|&byte| byte == 0).scan(0, |next: &mut usize, string| {
        Some((string.strip_suffix(&[0])?, core::mem::replace(next, *next + string.len()) as u32))
    });
    let strings = BTreeMap::from_iter(strings);
    let mut evaluator = Evaluator::new(module);
    for (symbol, number) in module.symbols.iter().zip(1..) {
        numbers[symbol.label.index()] = number;
        let known = strings.get(symbol.name.as_bytes()).copied();
        let name = known
            .map_or_else(|| add_name(&mut text, &symbol.name), Ok)
            .map_err(|error| error.at(symbol.span.clone()))?;
        table.extend(symbol_entry(module, &mut evaluator, symbol, name)?);
    }
    let locals =
        module.symbols.iter().rposition(|symbol| symbol.binding == Binding::Local).map_or(1, |last| last as u32 + 2);
    // Older cubins have local symbols beyond the number that their table states.
    let locals = match module.sections[symbols].info {
        Link::Number(stated @ 1..) if keeps_order && module.version != 1 => stated.min(locals),
        _ => locals,
    };
    module.sections[names].bytes = text;
    let section = &mut module.sections[symbols];
    (section.bytes, section.link, section.info) = (table, Link::Section(names), Link::Number(locals));
    (section.alignment, section.entry_size) = (8, size_of::<Sym64<Le>>() as u64);

    for &index in relocations.values() {
        let section = &mut module.sections[index];
        (section.link, section.alignment) = (Link::Section(symbols), section.alignment.max(8));
        section.entry_size = if section.kind == elf::SHT_REL { 16 } else { 24 };
    }
    for entry in entries {
        relocate(module, &entry, &numbers, &relocations)?;
    }
    Ok(Tables { section_names, numbers })
}

fn relocate(module: &mut Module, entry: &Entry, numbers: &[u32], sections: &Relocations) -> Result<(), Error> {
    let refuse =
        |module: &Module, why: &str| Err(module.error_at(entry.section, entry.offset, entry.span.clone(), why));
    let number = entry.label.map_or(0, |label| numbers[label.index()]);
    if let Some(label) =
        entry.label.filter(|&label| number == 0 && matches!(module.definition(label), Definition::Unbound))
    {
        return refuse(module, &format!("the label {} is not defined", module.name_of(label)));
    }
    if entry.kind == SYMBOL_INDEX {
        match module.sections[entry.section].bytes.get_mut(entry.offset..entry.offset + 4).filter(|_| entry.addend == 0)
        {
            Some(bytes) => bytes.copy_from_slice(&number.to_le_bytes()),
            None => return refuse(module, "`@index` takes a symbol without an addend, and 4 bytes"),
        }
        return Ok(());
    }
    let address = module.sections[entry.section].address.unwrap_or(0);
    let table = &mut module.sections[sections[&table_of(entry, sections)]];
    let relocation = Rela64 {
        r_offset: U64::new(Le, address.wrapping_add(entry.offset as u64)),
        r_info: U64::new(Le, u64::from(number) << 32 | u64::from(entry.kind)),
        r_addend: I64::new(Le, entry.addend),
    };
    table.bytes.extend(&bytes_of(&relocation)[..table.entry_size as usize]);
    Ok(())
}
