//! A machine whose loads are done only after a `wait`, and its model.

use isa_core::Role;
use isa_core::module::{Assumption, Module, Place, Symbol};
use isa_kernel::follow::Follower;
use isa_kernel::graph::{Change, Control, Exit, Graph, Join, Root, Sparse};
use isa_kernel::hazard::{Hazard, Model, Report, Review, Transfer};
use isa_kernel::{Hazards, Pool, Usage};

isa_core::isa! {
    target Toy = "toy" padding(0x01, 0, 0, 0);
    register Reg "r" 0..4 macro r;

    format Plain: 32 { 0..8 => opcode, .. => reserved, syntax "{mnemonic}"; }
    format Load: 32 { 0..8 => opcode, 8..10 => to: write Reg, .. => reserved, syntax "{mnemonic} {to}"; }
    format Use: 32 { 0..8 => opcode, 8..10 => from: read Reg, .. => reserved, syntax "{mnemonic} {from}"; }
    format Paced: 32 {
        0..8 => opcode, 8..12 => pace: u4 named warn("no pace") = 15, .. => reserved, syntax "{mnemonic}" [" {pace}"];
    }
    format Jump: 32 { 0..8 => opcode, 8..32 => target: offset<24, 1, 0>, flow Jump; syntax "{mnemonic} {target}"; }
    format Branch: 32 { 0..8 => opcode, 8..32 => target: offset<24, 1, 0>, flow Branch; syntax "{mnemonic} {target}"; }
    format Call: 32 { 0..8 => opcode, 8..32 => target: offset<24, 1, 0>, flow Call; syntax "{mnemonic} {target}"; }
    format Return: 32 { 0..8 => opcode, .. => reserved, flow Return; syntax "{mnemonic}"; }
    format Anywhere: 32 { 0..8 => opcode, .. => reserved, flow Jump; syntax "{mnemonic}"; }
    format End: 32 { 0..8 => opcode, .. => reserved, flow End; syntax "{mnemonic}"; }

    Plain { 1 => nop, 2 => wait, 3 => forbidden, 4 => here }
    Load { 5 => load }
    Use { 6 => consume }
    Paced { 7 => paced }
    Jump { 8 => jump }
    Branch { 9 => branch }
    Call { 10 => call }
    Return { 11 => ret }
    Anywhere { 12 => anywhere }
    End { 13 => end }
}

pub static INSTANT: Assumption = Assumption { name: "instant", meaning: "a load takes no time" };

impl Hazards for Toy {
    type Model = Machine;
}

impl isa_kernel::Machine for Toy {
    const POOLS: &'static [Pool] = &[];

    fn occupancy(_: &Usage<Self>) -> u32 {
        1
    }
}

pub struct Machine;

impl Control<Toy> for Machine {
    fn root(&self, _: &Symbol, _: Place) -> Option<Root> {
        Some(Root::Function)
    }
}

impl Model<Toy> for Machine {
    fn new(_: &Module) -> Self {
        Self
    }

    fn review(&self, review: &mut Review<'_, Toy>) {
        review.pass(|graph, report| report.flow(graph, &mut Loads(graph)));
        review.pass(|graph, report| {
            for index in graph.indices() {
                if graph.instruction(index).opcode() == Opcode::Forbidden {
                    report.broken_rule(index, &"is forbidden");
                } else if graph.has_stand_in(index) {
                    report.change(Change::Replace(index, paced().pace(1).build().unwrap()));
                }
            }
        });
    }

    fn follow(follower: &mut Follower<'_>, section: usize, code: &[(usize, Instruction<Toy>)]) {
        if code.iter().any(|(_, instruction)| instruction.opcode() == Opcode::Here) {
            follower.pin(section, || "`here` gives an address".into());
        }
    }
}

#[derive(Clone)]
struct Pending(Option<usize>);

impl Join for Pending {
    fn join(&mut self, _: &Self) -> bool {
        false
    }
}

struct Loads<'a, 'm>(&'a Graph<'m, Toy>);

impl Transfer<Toy> for Loads<'_, '_> {
    type State = Sparse<u32, Pending>;

    fn start(&mut self, _: usize, root: Root) -> Self::State {
        let mut state = Sparse::default();
        (0..4).filter(|_| root == Root::Function).for_each(|register| state.insert(register, Pending(None)));
        state
    }

    fn step(&mut self, state: &mut Self::State, at: usize, exit: Option<Exit>, report: &mut Report<Toy>) {
        let access = self.0.accesses(at).first();
        let needed = match access {
            Some(access) if access.role == Role::Read => state.get(access.registers.index()),
            _ => state.entries().first().map(|(_, pending)| pending).filter(|_| exit == Some(Exit::Unknown)),
        };
        if let Some(&Pending(cause)) = needed {
            let register = access.map(|access| access.registers);
            let hazard = Hazard { at, cause, register, problem: &"comes too early" };
            report.hazard(hazard, || [Change::Insert(at, wait().build().unwrap())]);
        }
        if needed.is_some() || self.0.instruction(at).opcode() == Opcode::Wait {
            *state = Sparse::default();
        }
        if let Some(access) = access.filter(|access| access.role == Role::Write && !self.0.assumes(at, &INSTANT)) {
            state.insert(access.registers.index(), Pending(Some(at)));
        }
    }

    fn remembers(&self, state: &Self::State, cause: usize, _: Option<RegisterRange>) -> bool {
        state.entries().iter().any(|(_, pending)| pending.0 == Some(cause))
    }
}
