//! The order and the addresses of a linked object's sections, and its segments.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::module::{Definition, Error, Link, Module, Place, Section};
use isa_kernel::elf::constants::*;
use isa_kernel::elf::{Contents, Segment};

const PAGE: u64 = 0x1000;
const HEADER_SIZE: u64 = 64;
const SEGMENT_SIZE: u64 = 56;
/// The GPU's addresses have so many bits.
const MAX_ADDRESS: u64 = 1 << 48;
/// Real objects have up to ten.
const MAX_SEGMENTS: usize = 1000;

/// Puts the sections in an order of their old indices. Returns the new index of each.
pub(super) fn reorder(module: &mut Module, order: &[usize]) -> Vec<usize> {
    let mut moved = vec![0; order.len()];
    order.iter().enumerate().for_each(|(new, &old)| moved[old] = new);
    module.sections = order.iter().map(|&old| core::mem::take(&mut module.sections[old])).collect();
    for link in module.sections.iter_mut().flat_map(|section| [&mut section.link, &mut section.info]) {
        if let Link::Section(index) = link {
            *index = moved[*index];
        }
    }
    for label in module.labels() {
        if let Some(place) = module.place(label) {
            module.define(label, Definition::At(Place { section: moved[place.section], ..place }));
        }
    }
    moved
}

fn access(section: &Section) -> u32 {
    let has = |flag: u64, access: u32| if section.flags & flag != 0 { access } else { 0 };
    PF_R | has(Section::WRITABLE, PF_W) | has(Section::EXECUTABLE, PF_X)
}

/// Notes and the loader's tables come first, then constants, code, variables and zeros.
fn rank(section: &Section) -> (u32, u8) {
    let within = match section.kind {
        SHT_NOTE => 0,
        SHT_DYNSYM | SHT_HASH | SHT_STRTAB | SHT_RELA | SHT_DYNAMIC => 1,
        SHT_NOBITS => 3,
        _ => 2,
    };
    (access(section), within)
}

/// The stretches of sections that one segment can load.
fn runs(sections: &[&Section]) -> Vec<Range<usize>> {
    let mut end = 0;
    let joins = |a: &&Section, b: &&Section| access(a) == access(b) && (a.kind != SHT_NOBITS || b.kind == SHT_NOBITS);
    let range = |run: &[&Section]| {
        end += run.len();
        end - run.len()..end
    };
    sections.chunk_by(joins).map(range).collect()
}

/// The addresses of loaded sections in this order, and their segments.
fn place(sections: &[&Section]) -> Result<(Vec<u64>, Vec<Segment>), Error> {
    let runs = runs(sections);
    let marked = sections.iter().enumerate().filter_map(|(index, section)| {
        let (kind, alignment) = match section.kind {
            SHT_DYNAMIC => (PT_DYNAMIC, 8),
            SHT_NOTE => (PT_NOTE, 4),
            _ => return None,
        };
        Some(Segment { kind, flags: access(section), alignment, contents: Contents::Sections(index..index + 1) })
    });
    let mut marked = Vec::from_iter(marked);
    marked.sort_by_key(|segment| segment.kind);
    let count = 1 + runs.len() + marked.len();
    if count > MAX_SEGMENTS {
        return Err(Error::new(format!("an object has at most {MAX_SEGMENTS} segments")));
    }
    let mut end = HEADER_SIZE + SEGMENT_SIZE * count as u64;
    // The first segment holds the file's headers too, if there is room before it.
    let has_headers = access(sections[0]) == PF_R && sections[0].address.is_none_or(|address| address >= end);
    end *= u64::from(has_headers);
    let table = Segment { kind: PT_PHDR, flags: PF_R, alignment: 8, contents: Contents::Table(HEADER_SIZE) };
    let mut segments = Vec::from_iter(has_headers.then_some(table));
    let mut addresses = Vec::new();
    for run in runs {
        let members = &sections[run.clone()];
        if run.start != 0 && members[0].address.is_none() {
            // No two segments share a page, and the file needs no gap.
            end = end.next_multiple_of(PAGE) + end % PAGE;
        }
        for section in members {
            let alignment = section.alignment.max(1) as u64;
            let address = section.address.unwrap_or(end.next_multiple_of(alignment));
            if address < end && section.size() != 0 || address > MAX_ADDRESS || !address.is_multiple_of(alignment) {
                let why = "overlaps the one before it, is not aligned, or lies too far";
                return Err(Error::new(format!(
                    "at its address {address:#x}, the section `{:.200}` {why}",
                    section.name
                )));
            }
            addresses.push(address.max(end));
            end = address.max(end) + section.size() as u64;
        }
        let alignment = members.iter().map(|section| section.alignment as u64).fold(PAGE, u64::max);
        let contents = if run.start == 0 && has_headers { Contents::Start(run) } else { Contents::Sections(run) };
        segments.push(Segment { kind: PT_LOAD, flags: access(members[0]), alignment, contents });
    }
    segments.extend(marked);
    Ok((addresses, segments))
}

/// Gives each loaded section an address. Returns the order of all sections, and the segments in terms of that.
pub(super) fn lay_out(module: &mut Module) -> Result<(Vec<usize>, Vec<Segment>), Error> {
    let sections = &module.sections;
    let (mut loaded, others): (Vec<_>, Vec<_>) =
        (0..sections.len()).partition(|&index| sections[index].flags & Section::LOADED != 0);
    let mut attempt = |are_tables_first: bool| {
        loaded.sort_by_key(|&index| match (sections[index].address, rank(&sections[index])) {
            (None, rank) if are_tables_first && rank <= (PF_R, 1) => (0, 0, rank),
            (Some(address), _) => (1, address, (0, u8::from(sections[index].size() != 0))),
            (None, rank) => (2, 0, rank),
        });
        place(&Vec::from_iter(loaded.iter().map(|&index| &sections[index])))
    };
    // Tables that have outgrown the room before the fixed sections go after them.
    let (addresses, segments) = attempt(true).or_else(|_| attempt(false))?;
    loaded.iter().zip(addresses).for_each(|(&index, address)| module.sections[index].address = Some(address));
    Ok(([loaded, others].concat(), segments))
}
