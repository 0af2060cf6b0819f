//! The kernel descriptor: the 64 bytes that tell the hardware how to start a kernel.

use super::Entry;
use super::inputs::Input;
use super::processor::{Family, Traits};

pub(super) const SIZE: usize = 64;

const KEEPS_DENORMALS: u32 = 0b1111 << 16;
const DX10_CLAMP: u32 = 1 << 21;
const IEEE_MODE: u32 = 1 << 23;
const WORKGROUP_PROCESSOR_MODE: u32 = 1 << 29;
const MEMORY_ORDERED: u32 = 1 << 30;
const FORWARD_PROGRESS: u32 = 1 << 31;
const WAVE32: u32 = 1 << 10;

/// A count as the hardware takes it: in granules, less one.
fn granules(count: u32, granule: u32) -> u32 {
    count.max(1).div_ceil(granule) - 1
}

/// `distance` leads from the descriptor to the code.
pub(super) fn write(entry: &Entry<'_>, distance: u64, traits: &Traits) -> [u8; SIZE] {
    let options = entry.options;
    let inputs = entry.options.inputs();
    let granule = if traits.family == Family::Cdna3 || traits.lanes == 32 { 8 } else { 4 };
    let mode: u32 = match traits.family {
        Family::Rdna4 => WORKGROUP_PROCESSOR_MODE | MEMORY_ORDERED | FORWARD_PROGRESS,
        _ => granules(entry.registers.scalars, 8) << 6 | DX10_CLAMP | IEEE_MODE,
    };
    let resources1 = granules(entry.registers.all_vectors(), granule) | KEEPS_DENORMALS | mode;
    let resources2 = u32::from(options.stack > 0 || inputs.has(Input::StackOffset))
        | inputs.scalars_before(Input::BlockX) << 1
        | inputs.flags(Input::BlockX, Input::BlockZ) << 7
        | inputs.last_axis() << 11;
    let resources3: u32 = match traits.family {
        Family::Gcn => 0,
        Family::Cdna3 => granules(entry.registers.first_accumulator(), 4),
        // How many cache lines of code are fetched before the start.
        Family::Rdna4 => (entry.code.len().div_ceil(128).min(255) as u32) << 4,
    };
    let properties =
        inputs.flags(Input::StackBuffer, Input::FlatScratchInit) | if traits.lanes == 32 { WAVE32 } else { 0 };

    let mut bytes = [0; SIZE];
    bytes[16..24].copy_from_slice(&distance.to_le_bytes());
    for (at, word) in [
        (0, options.shared),
        (4, options.stack),
        (8, options.parameter_bytes()),
        (44, resources3),
        (48, resources1),
        (52, resources2),
        (56, properties),
    ] {
        bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
    }
    bytes
}
