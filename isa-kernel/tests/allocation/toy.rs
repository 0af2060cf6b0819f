//! A machine with four lanes under a mask, and an operand of each kind that makes allocation hard.

use isa_core::module::{Module, Place, Symbol};
use isa_kernel::follow::Follower;
use isa_kernel::graph::{Control, Root};
use isa_kernel::hazard::{Model, Review};
use isa_kernel::{Hazards, Machine, Pool, Usage};

isa_core::isa! {
    target Toy = "toy" padding(0, 0, 0, 0);
    register Reg "r" 0..64 align(2) range("[", ":", "]") macro r;
    register Mask "m" 0..16 macro m;
    mark neg;

    layout Signed: 7 { case { 0..6 => value: Reg, 6 => neg: bool, syntax neg("-") "{value}"; } }
    layout Move: 12 { case new { 0..6 => to: write Reg, 6..12 => from: read Reg = 0, syntax "{to} = {from}"; } }
    layout Two: 12 { #[list] case { 0..6 => first: Reg, 6..12 => second: Reg, syntax "[{first}, {second}]"; } }

    format Op: 32 { 0..8 => opcode, .. => reserved, }
    format Set: 32 { use Op; 8..14 => to: write Reg, 16..32 => value: u16, syntax "{mnemonic} {to}, {value}"; }
    format Low: 32 { use Op; 8..11 => to: write Reg only(0..8), 16..32 => value: u16, syntax "{mnemonic} {to}, {value}"; }
    format Mix: 32 {
        use Op; 8..14 => to: write Reg, 16..23 => a: read Signed, 24..30 => b: read Reg,
        syntax "{mnemonic} {to}, {a}, {b}";
    }
    format Grow: 32 { use Op; 8..14 => to: update Reg, 16..28 => by: read Two, syntax "{mnemonic} {to}, {by}"; }
    format Swap: 32 { use Op; 8..14 => to: write Reg<2>, 16..22 => from: read Reg<2>, syntax "{mnemonic} {to}, {from}"; }
    format Pair: 32 {
        use Op; 8..14 => to: write Reg, 14..20 => from: read Reg, 20..32 => second: Move,
        rule ((to ^ second.to) & 1 != 0) "one result must be even and the other odd";
        syntax "{mnemonic} {to} = {from}, {second}";
    }
    format Show: 32 { use Op; 8..14 => from: read Reg, syntax "{mnemonic} {from}"; }
    format Save: 32 { use Op; 8..12 => to: write Mask, syntax "{mnemonic} {to}"; }
    format Restore: 32 { use Op; 8..12 => from: read Mask, syntax "{mnemonic} {from}"; }
    format Branch: 32 { 0..8 => opcode, 8..32 => to: offset<24, 1, 0>, flow Branch; syntax "{mnemonic} {to}"; }
    format Far: 32 { use Op; flow Call; syntax "{mnemonic}"; }
    format End: 32 { use Op; flow End; syntax "{mnemonic}"; }

    Set { 1 => set }
    Low { 2 => set_low }
    Mix { 3 => mix }
    Grow { 4 => grow }
    Swap { 5 => swap }
    Pair { 6 => pair }
    Show { 7 => show, 8 => keep_odd }
    Save { 9 => save }
    Restore { 10 => restore, 11 => flip }
    Branch { 12 => if_none, 13 => again }
    Far { 14 => call_far }
    End { 15 => end }
}

pub struct NoHazards;

impl Control<Toy> for NoHazards {
    fn root(&self, _: &Symbol, _: Place) -> Option<Root> {
        Some(Root::Function)
    }
}

impl Model<Toy> for NoHazards {
    fn new(_: &Module) -> Self {
        Self
    }

    fn review(&self, _: &mut Review<'_, Toy>) {}

    fn follow(_: &mut Follower<'_>, _: usize, _: &[(usize, Instruction<Toy>)]) {}
}

impl Hazards for Toy {
    type Model = NoHazards;
}

impl Machine for Toy {
    const POOLS: &'static [Pool] = &[Pool::of::<Reg>(64), Pool::of::<Mask>(16).shared()];

    fn widens_lanes(instruction: Instruction<Self>, _: &[isa_core::Access]) -> bool {
        instruction.encoding() == Encoding::Restore
    }

    fn clobbers_early(instruction: Instruction<Self>, _: &[isa_core::Access]) -> bool {
        instruction.opcode() == Opcode::Swap
    }

    fn has_banks(instruction: Instruction<Self>) -> bool {
        instruction.opcode() == Opcode::Pair
    }

    fn occupancy(usage: &Usage<Self>) -> u32 {
        64 / usage.count::<Reg>().max(1)
    }
}
