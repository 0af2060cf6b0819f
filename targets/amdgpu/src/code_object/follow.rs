//! Turns the addresses in an object that has been read into labels and fixups.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::{Binding, Error, Expression, Module, Padding, Section, Side, Slot, Symbol, Term};
use isa_core::{Instruction, Label};
use isa_kernel::elf::constants::{ET_REL, SHT_NOTE};
use isa_kernel::follow::{Follower, data_ranges};
use isa_kernel::source::{PINNED_BY_DEBUG, is_debug};

use super::descriptor::{self, CODE_ALIGNMENT, Descriptor, ENTRY};
use super::getpc::{self, Addend, SLOT, Sequence};
use super::relocation::*;
use super::{Processor, link};

/// A relocation as the file has it.
#[derive(Clone, Copy)]
struct Stored {
    kind: u32,
    symbol: Option<Label>,
    addend: i64,
}

struct Reader<'m, T: Processor> {
    follower: Follower<'m>,
    /// The loaded sections of a linked object.
    by_address: BTreeMap<u64, usize>,
    /// The addresses of the symbols that end a section of data, such as `__init_array_end`.
    ends: BTreeSet<u64>,
    /// By section and offset, those that have not been followed yet.
    relocations: BTreeMap<(usize, usize), Stored>,
    /// The symbols that a linker may replace.
    globals: BTreeSet<Label>,
    code: Vec<Vec<(usize, Instruction<T>)>>,
    /// The first address that could point anywhere.
    lost: Option<String>,
}

/// Follows every address, or pins what it may point to.
pub fn follow<T: Processor>(module: &mut Module) -> Result<(), Error> {
    module.retain_sections(|section| !link::is_derived(section));
    // Labels stand in for the sections' symbols, and the writer makes those again.
    let signatures = BTreeSet::from_iter(module.sections.iter().filter_map(|section| section.group));
    module.symbols.retain(|symbol| symbol.kind != Symbol::SECTION || signatures.contains(&symbol.label));
    let descriptors = Vec::from_iter(
        descriptor::find(module).iter().map(|it| (it.symbol.label, it.place.section, it.place.offset, it.descriptor)),
    );
    let mut reader = Reader::<T>::new(module)?;
    let entries = Vec::from_iter(descriptors.iter().filter_map(|&(label, section, offset, descriptor)| {
        Some((reader.entry(label, section, offset, &descriptor)?, descriptor))
    }));
    (0..reader.code.len()).for_each(|section| reader.code(section));
    reader.other_relocations();
    reader.align(&entries);
    let Reader { follower, lost, .. } = reader;
    follower.finish();
    pin(module, lost);
    Ok(())
}

/// Once one address is lost, every distance must stay. Otherwise the linker is free to choose new addresses.
fn pin(module: &mut Module, lost: Option<String>) {
    let debug = module.sections.iter().find(|section| is_debug(section) && section.size() != 0).map(|section| {
        format!(
            "{PINNED_BY_DEBUG} in `{:.200}` has addresses; `.strip_debug` in the source, or `Object::strip_debug`, \
             removes it",
            section.name
        )
    });
    let reason = lost.or_else(|| module.sections.iter().find_map(|section| section.pinned.clone())).or(debug);
    for section in &mut module.sections {
        if reason.is_none() || section.kind == SHT_NOTE || section.flags & Section::LOADED == 0 {
            section.address = None;
        } else if section.pinned.is_none() {
            section.pinned.clone_from(&reason);
        }
    }
}

impl<'m, T: Processor> Reader<'m, T> {
    fn new(module: &'m mut Module) -> Result<Self, Error> {
        let mut relocations = BTreeMap::new();
        for (index, section) in module.sections.iter().enumerate().filter(|(_, section)| !is_debug(section)) {
            for fixup in &section.fixups {
                let Slot::Relocation(kind) = fixup.slot else { continue };
                let value = fixup.aim.to_expression();
                let number = |term: &Term| if let Term::Number(number) = term { Some(*number) } else { None };
                let addend = value.terms().iter().find_map(number).unwrap_or(0);
                let stored = Stored { kind, symbol: value.labels().next(), addend };
                if fixup.offset + size(kind) > section.bytes.len() {
                    return Err(module.error_at(index, fixup.offset, 0..0, "this relocation passes its section's end"));
                }
                // With `--emit-relocs`, a pointer has a dynamic relocation and a static one.
                let earlier = if kind == NONE { None } else { relocations.insert((index, fixup.offset), stored) };
                if earlier.is_some_and(|it| ![it.kind, kind].iter().all(|kind| matches!(*kind, ABS64 | RELATIVE64))) {
                    return Err(module.error_at(index, fixup.offset, 0..0, "two relocations change these bytes"));
                }
            }
        }
        for section in module.sections.iter_mut().filter(|section| !is_debug(section)) {
            section.fixups.retain(|fixup| matches!(fixup.slot, Slot::Relocation(NONE)));
        }
        let is_linked = module.header.is_some_and(|header| header.kind != ET_REL);
        let loaded = module.sections.iter().enumerate().filter(|(_, it)| is_linked && it.size() != 0 && !is_debug(it));
        let loaded = loaded.filter(|(_, section)| section.kind != SHT_NOTE);
        let ends = module.symbols.iter().filter_map(|symbol| module.place(symbol.label)).filter_map(|place| {
            let section = &module.sections[place.section];
            let is_end = place.offset != 0 && place.offset == section.size();
            section.address.filter(|_| is_end)?.checked_add(place.offset as u64)
        });
        let ends = ends.collect();
        let by_address = loaded.filter_map(|(index, section)| Some((section.address?, index))).collect();
        let globals = module.symbols.iter().filter(|it| it.binding != Binding::Local).map(|it| it.label).collect();
        let mut follower = Follower::new(module);
        let code = Vec::from_iter((0..follower.module.sections.len()).map(|section| {
            if follower.module.sections[section].is_code() { follower.instructions::<T>(section) } else { Vec::new() }
        }));
        Ok(Self { follower, by_address, ends, relocations, globals, code, lost: None })
    }

    fn lose(&mut self, section: usize, offset: usize, what: &str) {
        let name = &self.follower.module.sections[section].name;
        self.lost.get_or_insert_with(|| format!("{what} at `{name:.200}`+{offset:#x} cannot be followed"));
    }

    /// The label of a place, unless that is outside its section or inside an instruction.
    fn label(&mut self, section: usize, offset: i64) -> Option<Label> {
        let offset = usize::try_from(offset).ok().filter(|&it| it <= self.follower.module.sections[section].size())?;
        let before = &self.code[section][..self.code[section].partition_point(|(start, _)| *start < offset)];
        let is_inside = before.last().is_some_and(|(start, instruction)| start + instruction.size() > offset);
        (!is_inside).then(|| self.follower.label(section, offset, Side::Start))
    }

    fn at_address(&mut self, address: u64) -> Option<Label> {
        let (&start, &section) = self.by_address.range(..=address).next_back()?;
        // Either of two sections that touch may be meant, and they may part.
        (address != start || !self.ends.contains(&address)).then_some(())?;
        self.label(section, (address - start) as i64)
    }

    /// What lies at a distance from a place. Only a linked object's distances can leave their section.
    fn at_distance(&mut self, section: usize, offset: usize, distance: i64) -> Option<Label> {
        let offset = (offset as i64).wrapping_add(distance);
        match self.follower.module.sections[section].address {
            Some(start) => self.at_address(start.wrapping_add_signed(offset)),
            None => self.label(section, offset),
        }
    }

    /// A symbol plus an addend. It stays that where a linker may replace the symbol, or an index leaves its array.
    fn target(&mut self, symbol: Label, addend: i64) -> Option<Expression> {
        let Some(place) = self.follower.module.place(symbol) else { return Some(Expression::from(symbol) + addend) };
        let is_data = !self.follower.module.sections[place.section].is_code();
        let label = match self.globals.contains(&symbol) {
            true if is_data || addend == 0 => return Some(Expression::from(symbol) + addend),
            _ => self.label(place.section, (place.offset as i64).wrapping_add(addend)),
        };
        label.map(Expression::from).or_else(|| is_data.then(|| Expression::from(symbol) + addend))
    }

    /// Follows a descriptor to its code.
    fn entry(&mut self, own: Label, section: usize, offset: usize, descriptor: &Descriptor) -> Option<(usize, usize)> {
        let target = match self.relocations.get(&(section, offset + ENTRY)).copied() {
            Some(Stored { kind: REL64, symbol: Some(symbol), addend }) => {
                self.target(symbol, addend.wrapping_sub(ENTRY as i64))
            }
            Some(_) => None,
            None => {
                let distance = i64::from_le_bytes(descriptor.0.as_chunks().0[ENTRY / 8]);
                self.at_distance(section, offset, distance).map(Expression::from)
            }
        };
        let Some(target) = target else {
            self.lose(section, offset, "the entry of the descriptor");
            return None;
        };
        self.relocations.remove(&(section, offset + ENTRY));
        let place = target.as_label().and_then(|label| self.follower.module.place(label));
        self.follower.hold(section, offset + ENTRY, Slot::Data(8), target - own);
        place.map(|place| (place.section, place.offset))
    }

    fn code(&mut self, section: usize) {
        let is_relocated = |offset: &usize| self.relocations.contains_key(&(section, *offset));
        let branches = self.code[section].iter().filter(|(at, it)| it.addresses().next().is_some() && is_relocated(at));
        for offset in Vec::from_iter(branches.map(|(offset, _)| *offset)) {
            self.relocation(section, offset);
        }
        self.follower.branches(section, &self.code[section]);
        let targets = self.code[section].iter().flat_map(|(at, it)| it.addresses().map(move |by| *at as i64 + by));
        let targets = BTreeSet::from_iter(targets);
        for index in 0..self.code[section].len() {
            let (offset, instruction) = self.code[section][index];
            if !getpc::starts(&instruction) {
                continue;
            }
            let sequence = getpc::sequence(&self.code[section][index..], |at| targets.contains(&(at as i64)));
            if sequence.and_then(|sequence| self.sequence(section, offset, &sequence)).is_none() {
                self.lose(section, offset, "the address that `s_getpc_b64` gives");
            }
        }
    }

    /// `start` is the offset of the `s_getpc_b64`, which gives the address after itself.
    fn sequence(&mut self, section: usize, start: usize, sequence: &Sequence) -> Option<()> {
        let &Sequence { low: Addend::Literal { offset: low, .. }, bias, subtracts, .. } = sequence else {
            return None;
        };
        let high = if let Addend::Literal { offset, .. } = sequence.high { Some(offset) } else { None };
        let stored = [Some(low), high].map(|offset| self.relocations.get(&(section, offset? + 4)).copied());
        let origin = self.follower.label(section, start, Side::Instruction);
        let target = match (stored, high) {
            ([None, None], _) => {
                let label = self.at_distance(section, start + 4, sequence.distance())?;
                // Only within a section does the distance keep its sign, and with it the high half.
                let is_near = self.follower.module.place(label)?.section == section;
                (is_near || high.is_some() && !subtracts && bias == 0).then(|| Expression::from(label))?
            }
            ([Some(first), Some(second)], Some(high)) if !subtracts && bias == 0 => {
                let addend = first.addend.wrapping_sub((low - start) as i64);
                let is_one =
                    first.symbol == second.symbol && addend == second.addend.wrapping_sub((high - start) as i64);
                let symbol = first.symbol.filter(|_| is_one)?;
                let target = match (first.kind, second.kind) {
                    (REL32_LO, REL32_HI) => self.target(symbol, addend)?,
                    (GOTPCREL32_LO, GOTPCREL32_HI) if addend == 0 => symbol.into(),
                    _ => return None,
                };
                [low, high].iter().for_each(|offset| _ = self.relocations.remove(&(section, offset + 4)));
                // A plain distance within one section would lose its relocation.
                let (symbol, addend) = target.as_label().map_or((symbol, addend), |label| (label, 0));
                let is_near = self.follower.module.place(symbol).is_some_and(|place| place.section == section);
                if first.kind == GOTPCREL32_LO || is_near || self.globals.contains(&symbol) {
                    for (offset, kind) in [(low, first.kind), (high, second.kind)] {
                        let way = Expression::from(self.follower.label(section, offset, Side::Instruction)) - origin;
                        self.follower.hold(
                            section,
                            offset,
                            SLOT,
                            Expression::from(symbol).relocated(kind) + way + addend,
                        );
                    }
                    return Some(());
                }
                target
            }
            _ => return None,
        };
        sequence.hold(&mut self.follower, section, start, target);
        Some(())
    }

    fn relocation(&mut self, section: usize, offset: usize) {
        let Some(Stored { kind, symbol, addend }) = self.relocations.remove(&(section, offset)) else { return };
        let is_code = self.follower.module.sections[section].is_code();
        let target = match (kind, symbol) {
            (RELATIVE64, _) => self.at_address(addend as u64).map(Expression::from),
            (ABS64 | ABS32 | ABS32_LO | ABS32_HI | REL16, Some(symbol)) => self.target(symbol, addend),
            // With an addend, this may be counted from anywhere.
            (REL32 | REL64, Some(symbol)) if !is_code && addend == 0 => self.target(symbol, 0),
            _ => None,
        };
        match target {
            Some(target) if size(kind) == 8 && kind != REL64 && !is_code => {
                self.follower.hold(section, offset, Slot::Data(8), target)
            }
            Some(target) => self.follower.hold(
                section,
                offset,
                Slot::Relocation(if kind == RELATIVE64 { ABS64 } else { kind }),
                target,
            ),
            None => {
                self.lose(section, offset, "the relocation");
                let value = symbol.map_or(addend.into(), |symbol| Expression::from(symbol) + addend);
                self.follower.hold(section, offset, Slot::Relocation(kind), value);
            }
        }
    }

    fn other_relocations(&mut self) {
        while let Some((&(section, offset), _)) = self.relocations.first_key_value() {
            self.relocation(section, offset);
        }
    }

    /// Keeps kernels, data and the end of the code aligned.
    fn align(&mut self, entries: &[((usize, usize), Descriptor)]) {
        let module = &*self.follower.module;
        let filler = T::TRAITS.filler();
        // A linker leaves zeros between its inputs. Only sizes tell those from data.
        let has_sizes = module.symbols.iter().all(|symbol| symbol.kind != Symbol::FUNCTION || symbol.size.is_some());
        let mut edges = Vec::new();
        for &((section, offset), descriptor) in entries {
            edges.push((section, offset, CODE_ALIGNMENT));
            // Where the firmware preloads arguments, it starts the kernel here.
            if descriptor.get("user_sgpr_kernarg_preload_length", &T::TRAITS) != 0 {
                edges.push((section, offset + CODE_ALIGNMENT, CODE_ALIGNMENT));
            }
        }
        let (line, tail) = T::TRAITS.tail();
        for (index, section) in module.sections.iter().enumerate().filter(|(_, it)| it.is_code() && tail != 0) {
            let start = section.bytes.len().checked_sub(tail);
            let start = start.filter(|&start| section.bytes[start..].chunks(4).all(|word| word == filler));
            edges.extend(start.map(|start| (index, start, line)));
        }
        let data = data_ranges(module);
        let objects =
            module.symbols.iter().filter(|it| it.kind == Symbol::OBJECT).filter_map(|it| module.place(it.label));
        let objects = BTreeSet::from_iter(objects.map(|place| (place.section, place.offset)));
        for (section, offset, alignment) in edges {
            let before = self.follower.module.sections[section].bytes.get(offset.wrapping_sub(4)..offset);
            let is_zeros = has_sizes && data[section].is_empty() && before == Some(&[0; 4]);
            let word = if is_zeros {
                &[0; 4]
            } else if before == Some(&filler) {
                &filler
            } else {
                T::PADDING
            };
            self.follower.align(section, offset, alignment, word);
        }
        // An object's own alignment is not recorded, so it keeps all that it has. Zeros before it may be data.
        for (index, offset) in objects {
            let section = &mut self.follower.module.sections[index];
            let alignment = section.alignment.min(1 << offset.trailing_zeros().min(20));
            if offset != 0 && alignment > 1 && section.kind != Section::ZEROS {
                let filler = if section.is_code() && alignment > 4 { T::PADDING } else { &[0] }.into();
                section.paddings.push(Padding { offset, len: 0, alignment, filler });
            }
        }
    }
}
