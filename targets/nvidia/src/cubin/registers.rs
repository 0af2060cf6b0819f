//! How many registers a kernel's threads start with, and whether its code stays within them.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use isa_core::{Access, Instruction};

use super::Kernel;
use super::graph::{Graph, describe};
use crate::{Processor, RegisterChange, property};

/// ptxas asks for two registers more than the code names, and for four at least.
const SPARE: u32 = 2;
const LEAST: u32 = 4;
const MOST: u32 = 255;
/// A thread gets its registers in groups of this size.
const GROUP: u32 = 8;
const LEAST_WITH_USETMAXREG: u32 = 24;
const MOST_WITH_USETMAXREG: u32 = 256;
const PER_BLOCK: u32 = 65_536;
/// A block's warps are dealt to four schedulers, each with a quarter of the registers.
const THREADS_PER_ROUND: u32 = 4 * 32;

/// The count for the kernel's attributes.
pub(super) fn count<T: Processor>(kernel: &Kernel<T>, code: &[Instruction<T>], graph: &Graph) -> Result<u8, String> {
    let needed = needs(code)?.into_iter().fold(LEAST, u32::max);
    let is_changed = code.iter().any(|instruction| instruction.property(property::REGISTER_CHANGE).is_some());
    let count = match kernel.registers.map(u32::from) {
        None if is_changed => return Err("with `USETMAXREG`, `registers` must be given".into()),
        None => needed,
        Some(given) if is_changed => check_changes(code, graph, given).map(|()| given)?,
        Some(given) if given < needed => return Err(format!("the code needs {needed} registers, not {given}")),
        Some(given) => given,
    };
    kernel.block_size.map_or(Ok(()), |size| check_block(size.into_iter().product(), count))?;
    Ok(count as u8)
}

/// Refuses a count that a block of so many threads cannot have.
pub(super) fn check_block(threads: u32, count: u32) -> Result<(), String> {
    let most = PER_BLOCK / threads.clamp(1, PER_BLOCK).next_multiple_of(THREADS_PER_ROUND) / GROUP * GROUP;
    if count > most {
        return Err(format!("a block has 65,536 registers, so {threads} threads can have {most} each, not {count}"));
    }
    Ok(())
}

/// Refuses a need that no thread can meet. The message lacks its subject.
pub(super) fn check_last(need: u32) -> Result<(), String> {
    if need > MOST {
        return Err(format!("uses R{}, and a kernel's last register is R{}", need - SPARE - 1, MOST - SPARE - 1));
    }
    Ok(())
}

fn needs<T: Processor>(code: &[Instruction<T>]) -> Result<Vec<u32>, String> {
    let checked = |(index, need): (usize, u32)| {
        check_last(need).map(|()| need).map_err(|why| format!("{} {why}", describe(code, index)))
    };
    code.iter().map(need).enumerate().map(checked).collect()
}

/// How many registers a thread must have to run it.
pub(super) fn need<T: Processor>(instruction: &Instruction<T>) -> u32 {
    let mut need = 0;
    instruction.visit_accesses(|Access { registers, .. }| {
        if registers.file() == "Reg" {
            need = need.max(registers.index() + registers.count() + SPARE);
        }
    });
    need
}

/// The count that a `USETMAXREG` sets, unless it is in a uniform register.
fn new_count<T: Processor>(instruction: &Instruction<T>) -> Option<u32> {
    instruction.property(property::REGISTER_CHANGE).and_then(|_| instruction.get(T::FIELDS.count))
}

fn grows<T: Processor>(instruction: &Instruction<T>) -> bool {
    instruction.property(property::REGISTER_CHANGE) == Some(RegisterChange::Grows)
}

/// As ptxas does, holds each instruction to the fewest registers that any path to it leaves.
pub(super) fn check_changes<T: Processor>(code: &[Instruction<T>], graph: &Graph, start: u32) -> Result<(), String> {
    let needs = needs(code)?;
    if start < LEAST_WITH_USETMAXREG {
        return Err(format!("with `USETMAXREG`, a thread starts with at least 24 registers, not {start}"));
    }
    let is_valid =
        |count: u32| count.is_multiple_of(GROUP) && (LEAST_WITH_USETMAXREG..=MOST_WITH_USETMAXREG).contains(&count);
    if let Some(index) = code.iter().position(|instruction| new_count(instruction).is_some_and(|it| !is_valid(it))) {
        return Err(format!("{} needs a multiple of 8 from 24 to 256", describe(code, index)));
    }
    // Code behind a jump through a register has no known path, so any count may hold there.
    let largest = code.iter().map(|instruction| count_after(instruction, start)).fold(start, u32::max);
    for (index, known) in fewest(code, graph, start).into_iter().enumerate() {
        let has = known.unwrap_or(largest);
        let fault = match new_count(&code[index]) {
            Some(count) if !grows(&code[index]) && count > has => format!("cannot grow {has} registers to {count}"),
            Some(count) if grows(&code[index]) && known.is_some() && count < has => {
                format!("cannot shrink {has} registers to {count}")
            }
            _ if needs[index] > has => format!("needs {} registers, and a thread may have {has} there", needs[index]),
            _ => continue,
        };
        return Err(format!("{} {fault}", describe(code, index)));
    }
    Ok(())
}

/// A request counts as granted, since code repeats it until it is.
fn count_after<T: Processor>(instruction: &Instruction<T>, before: u32) -> u32 {
    let set = new_count(instruction).unwrap_or(if grows(instruction) { MOST_WITH_USETMAXREG } else { before });
    if set > before && instruction.is_predicated() { before } else { set }
}

/// The fewest registers that a thread can have in front of each instruction that a known path reaches.
fn fewest<T: Processor>(code: &[Instruction<T>], graph: &Graph, start: u32) -> Vec<Option<u32>> {
    let mut counts = vec![None; code.len()];
    let mut work = vec![(0, start)];
    while let Some((index, count)) = work.pop() {
        if counts[index].is_none_or(|known| count < known) {
            counts[index] = Some(count);
            let after = count_after(&code[index], count);
            work.extend(graph.successors(index).map(|successor| (successor, after)));
        }
    }
    counts
}
