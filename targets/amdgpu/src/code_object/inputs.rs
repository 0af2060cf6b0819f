//! The registers that hold something when a kernel starts.

use alloc::format;
use alloc::string::{String, ToString};

use isa_core::RegisterRange;

use super::processor::{Family, Traits};
use crate::models::Model;

/// A value that a kernel can find in registers when it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// The buffer descriptor of private memory, in four scalar registers. Only the chips before gfx942 have it.
    StackBuffer,
    /// The address of the dispatch packet, which has the sizes of the grid and of a block.
    DispatchPacket,
    /// The address of the queue.
    Queue,
    /// The address of the parameters.
    Parameters,
    /// The 64-bit number of the dispatch.
    DispatchId,
    /// The pair that `flat_scratch` is computed from. Only the chips before gfx942 have it.
    FlatScratchInit,
    /// The block's (workgroup's) first coordinate.
    BlockX,
    /// Its second. On gfx1200 it is the low half of its register.
    BlockY,
    /// Its third. On gfx1200 it is the high half of its register.
    BlockZ,
    /// The wave's offset in private memory. Only the chips before gfx942 have it.
    StackOffset,
    /// The thread's first coordinate in its block. From gfx90a on it is bits 0 to 9 of its register.
    ThreadX,
    /// Its second. From gfx90a on it is bits 10 to 19 of its register.
    ThreadY,
    /// Its third. From gfx90a on it is bits 20 to 29 of its register.
    ThreadZ,
}

/// How many scalar registers each input takes, in the order of `Input`, which is the hardware's.
const SCALARS: [u32; 10] = [4, 2, 2, 2, 2, 2, 1, 1, 1, 1];

/// The descriptor's field for each of those.
const FIELDS: [&str; 10] = [
    "user_sgpr_private_segment_buffer",
    "user_sgpr_dispatch_ptr",
    "user_sgpr_queue_ptr",
    "user_sgpr_kernarg_segment_ptr",
    "user_sgpr_dispatch_id",
    "user_sgpr_flat_scratch_init",
    "system_sgpr_workgroup_id_x",
    "system_sgpr_workgroup_id_y",
    "system_sgpr_workgroup_id_z",
    "system_sgpr_private_segment_wavefront_offset",
];

/// A set of inputs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inputs(u32);

impl Inputs {
    pub(super) fn of(inputs: &[Input]) -> Self {
        Self(inputs.iter().fold(0, |set, &input| set | 1 << input as u32))
    }

    pub(super) fn has(self, input: Input) -> bool {
        self.0 >> input as u32 & 1 == 1
    }

    /// The descriptor's fields that ask for them.
    pub(super) fn fields(self, traits: &Traits) -> impl Iterator<Item = (&'static str, i64)> {
        let flags = FIELDS.into_iter().enumerate().map(move |(at, name)| (name, i64::from(self.0 >> at & 1)));
        let users = self.scalars_before(Input::BlockX, traits);
        flags.chain([("system_vgpr_workitem_id", self.last_axis().into()), ("user_sgpr_count", users.into())])
    }

    /// Where a chip needs more registers to be set, unused ones lie in front of the block's coordinates.
    pub(super) fn scalars_before(self, input: Input, traits: &Traits) -> u32 {
        // A kernel gets its inputs' places before it is known which of its target's chips it is for.
        let any_chip = Traits { model: Model::named(traits.model.target), ..*traits };
        let unused = any_chip.least_inputs().saturating_sub(self.asked_before(Input::ThreadX));
        self.asked_before(input) + if input as u32 >= Input::BlockX as u32 { unused } else { 0 }
    }

    fn asked_before(self, input: Input) -> u32 {
        SCALARS.iter().take(input as usize).enumerate().map(|(at, count)| count * (self.0 >> at & 1)).sum()
    }

    /// The last of a thread's coordinates that is asked for.
    pub(super) fn last_axis(self) -> u32 {
        if self.has(Input::ThreadZ) { 2 } else { self.has(Input::ThreadY).into() }
    }

    pub(super) fn place(self, input: Input, traits: &Traits) -> Result<RegisterRange, String> {
        let [scalar, vector, trap] = traits.files;
        match (input, traits.family) {
            (Input::StackBuffer | Input::FlatScratchInit | Input::StackOffset, _) if !traits.is_gcn() => {
                return Err(format!("this target sets up private memory by itself, and has no `{input:?}`"));
            }
            (Input::BlockX, Family::Rdna4) => trap(9, 1),
            (Input::BlockY | Input::BlockZ, Family::Rdna4) => trap(7, 1),
            (Input::ThreadY, _) if !traits.packs_thread() => vector(1, 1),
            (Input::ThreadZ, _) if !traits.packs_thread() => vector(2, 1),
            (Input::ThreadX | Input::ThreadY | Input::ThreadZ, _) => vector(0, 1),
            _ => scalar(self.scalars_before(input, traits), SCALARS[input as usize]),
        }
        .map_err(|error| error.to_string())
    }
}
