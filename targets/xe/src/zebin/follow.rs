//! Finds the addresses that a zebin holds.

use alloc::format;
use alloc::vec::Vec;

use isa_core::module::{Error, Evaluator, Module, Padding, Section, Side, Slot, Symbol};
use isa_core::{Flow, Register, Target};
use isa_kernel::follow::Follower;
use isa_kernel::source::{PINNED_BY_DEBUG, is_debug};

use super::file::TAIL;
use super::info::{CODE_OFFSET, Info, START_ALIGNMENT};
use crate::{Encoding, IP, Instruction, Opcode, XeHpg};

/// The type of the sections that describe code to Intel's GTPin.
const GTPIN_INFO: u32 = 0xff00_0012;

/// A number in `.ze_info` that says where threads start.
struct Start {
    /// The section and the offset of its digits, if they stand there plainly.
    digits: Option<(usize, usize)>,
    code: usize,
    offset: usize,
}

fn starts(module: &Module) -> Result<Vec<Start>, Error> {
    let Some(info) = Info::of(module)? else { return Ok(Vec::new()) };
    if let Some(fixup) = module.sections[info.section].fixups.first() {
        return Err(module.error_at(info.section, fixup.offset, 0..0, "a relocation cannot change text"));
    }
    let mut starts = Vec::new();
    for (kernel, code) in info.kernels(module)? {
        for node in kernel.starts() {
            let offset = node.number()? as usize;
            let is_plain = info.text.get(node.range.clone()) == Some(&format!("{offset}"));
            let digits = is_plain.then_some((info.section, node.range.start));
            starts.extend((offset != 0).then_some(Start { digits, code, offset }));
        }
    }
    starts.sort_by_key(|start| (start.code, start.offset));
    Ok(starts)
}

pub(super) fn follow(module: &mut Module) -> Result<(), Error> {
    let starts = starts(module)?;
    let ends = code_ends(module);
    let mut follower = Follower::new(module);
    pin_offsets_from_symbols(&mut follower);
    let sections = &follower.module.sections;
    let has_debug = sections.iter().any(is_debug);
    let has_gtpin = sections.iter().any(|section| section.kind == GTPIN_INFO);
    for (section, end) in ends.into_iter().enumerate() {
        if !follower.module.sections[section].is_code() {
            continue;
        }
        let all = follower.instructions::<XeHpg>(section);
        follower.branches(section, &all);
        pin_hidden_addresses(&mut follower, section, &all);
        let own = &starts[starts.partition_point(|start| start.code < section)..];
        for &Start { digits, offset, .. } in own.iter().take_while(|start| start.code == section) {
            let is_sound =
                offset.is_multiple_of(START_ALIGNMENT) && all.binary_search_by_key(&offset, |it| it.0).is_ok();
            let Some((info, at)) = digits.filter(|_| is_sound) else {
                follower.pin(section, || format!("the offset {offset} in `.ze_info` cannot be made a label"));
                continue;
            };
            // A label without a symbol has a name that is plain in YAML.
            let label = follower.module.label_at(section, offset, Side::Start);
            follower.hold(info, at, Slot::Relocation(CODE_OFFSET), label);
            follower.align(section, offset, START_ALIGNMENT, XeHpg::PADDING);
            follower.label(section, offset, Side::Start);
        }
        keep_tail(&mut follower.module.sections[section], end);
        if has_gtpin {
            follower.pin(section, || "the information for GTPin may hold offsets".into());
        }
        // This comes last, so that stripping it unpins only what has no other reason.
        if has_debug {
            follower.pin(section, || format!("{PINNED_BY_DEBUG} holds addresses; `.strip_debug` drops it"));
        }
    }
    follower.finish();
    Ok(())
}

/// Pins a section whose `code` counts bytes in a way that no label can stand for.
pub(crate) fn pin_hidden_addresses(follower: &mut Follower<'_>, section: usize, code: &[(usize, Instruction<XeHpg>)]) {
    if let Some((offset, why)) = code.iter().find_map(|(offset, it)| Some((offset, hides_an_address(it)?))) {
        follower.pin(section, || format!("the instruction at {offset:#x} {why}"));
    }
}

fn hides_an_address(instruction: &Instruction<XeHpg>) -> Option<&'static str> {
    let flow = instruction.flow_if_taken();
    let mut uses_ip = false;
    instruction.visit_accesses(|access| uses_ip |= access.registers.overlaps(IP.range()));
    if uses_ip {
        Some("uses `ip`")
    } else if (instruction.opcode(), instruction.encoding()) == (Opcode::Calla, Encoding::CallRegister) {
        // Only a relocation or `ip` can have given it an absolute address.
        None
    } else if instruction.opcode() == Opcode::Call && instruction.targets().eq([instruction.size() as i64]) {
        Some("calls the next one, to learn its address")
    } else if matches!(flow, Flow::Jump | Flow::Branch | Flow::Call) && instruction.targets().next().is_none() {
        Some("goes to an address that cannot be followed")
    } else {
        None
    }
}

/// A relocation moves with its symbol, and what is added to that does not.
fn pin_offsets_from_symbols(follower: &mut Follower<'_>) {
    let module = &*follower.module;
    let mut evaluator = Evaluator::new(module);
    let mut pins = Vec::new();
    for section in module.sections.iter().filter(|section| !is_debug(section)) {
        for fixup in &section.fixups {
            let Ok(value) = evaluator.value(&fixup.aim.to_expression()) else { continue };
            let Some(place) = value.plus.and_then(|label| module.place(label)) else { continue };
            // In data, the driver adds the address to the bytes that are there.
            let has_stored = !section.is_code() && section.bytes[fixup.offset..].iter().take(8).any(|&byte| byte != 0);
            if module.sections[place.section].is_code() && (value.addend != 0 || has_stored) {
                pins.push(place.section);
            }
        }
    }
    pins.into_iter().for_each(|section| follower.pin(section, || "a relocation counts bytes from a symbol".into()));
}

/// For each section, where its last function ends.
fn code_ends(module: &Module) -> Vec<usize> {
    let mut ends = alloc::vec![0; module.sections.len()];
    for symbol in module.symbols.iter().filter(|symbol| symbol.kind == Symbol::FUNCTION) {
        let size = symbol.size.as_ref().and_then(|size| usize::try_from(size.as_number()?).ok());
        if let Some((place, size)) = module.place(symbol.label).zip(size) {
            ends[place.section] = ends[place.section].max(place.offset.saturating_add(size));
        }
    }
    ends
}

/// Makes a padding of the zeros that round the section's size up, after those that must always follow the code.
fn keep_tail(section: &mut Section, end: usize) {
    let offset = end.saturating_add(TAIL);
    let is_clear = section.bytes.get(end..).is_some_and(|tail| tail.iter().all(|&byte| byte == 0))
        && section.fixups.iter().all(|fixup| fixup.offset < end);
    if end != 0 && is_clear && offset.checked_next_multiple_of(START_ALIGNMENT) == Some(section.size()) {
        let len = section.size() - offset;
        section.paddings.push(Padding { offset, len, alignment: START_ALIGNMENT, filler: [0].into() });
    }
}
