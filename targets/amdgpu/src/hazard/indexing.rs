//! After `s_set_gpr_idx_on`, vector instructions reach more registers than their bits say.

use isa_core::Operand;
use isa_kernel::graph::{self, Edge, Forward, Graph, Join, Root};

use super::summary::Summary;
use super::tags::{M0, VALU, VGPR, WRITES, class};
use crate::Class;
use crate::code_object::Processor;

/// Whether `src0`, `src1`, `src2` and `vdst` may be indexed, unless indexing is surely off.
#[derive(Clone, Copy, PartialEq)]
struct Mode(Option<[bool; 4]>);

impl Join for Mode {
    fn join(&mut self, other: &Self) -> bool {
        let both = self.0.zip(other.0).map(|(own, other)| core::array::from_fn(|at| own[at] || other[at]));
        let joined = Self(both.or(self.0).or(other.0));
        core::mem::replace(self, joined) != joined
    }
}

struct Indexing<'a, 'm, T: Processor> {
    graph: &'a Graph<'m, T>,
    summary: &'a mut Summary,
    modes: [T::Field; 4],
}

pub fn widen<T: Processor>(graph: &Graph<'_, T>, summary: &mut Summary) {
    if let Some(modes) = T::FACTS.index_modes.filter(|_| summary.has(class(Class::StartIndexing))) {
        graph::forward(graph, &mut Indexing { graph, summary, modes });
    }
}

impl<T: Processor> Indexing<'_, '_, T> {
    /// The mode in a field of an instruction, if it has that field.
    fn given(&self, index: usize, field: T::Field) -> Option<[bool; 4]> {
        let instruction = self.graph.instruction(index);
        instruction.get::<Operand>(field)?;
        Some(self.modes.map(|part| instruction.get_part(&[field, part]).unwrap_or(true)))
    }

    fn widen(&mut self, index: usize, mode: [bool; 4]) {
        let fields = &T::FACTS.fields;
        let [src0, src1, src2] = fields.sources;
        for used in self.summary.uses_mut(index).iter_mut().filter(|it| it.has(VGPR)) {
            let Some(access) = used.access(self.graph, index) else { continue };
            // A sum in the destination is also the third source.
            let indexed = [(src0, mode[0]), (src1, mode[1]), (src2, mode[2]), (fields.vdst, mode[3])];
            let is_sum = mode[2] && access.is_of(fields.vdst) && !used.has(WRITES);
            if is_sum || indexed.into_iter().any(|(field, is_on)| is_on && access.is_of(field)) {
                used.widen::<T>();
            }
        }
    }
}

impl<T: Processor> Forward for Indexing<'_, '_, T> {
    type State = Mode;

    fn start(&mut self, _: usize, _: Root) -> Mode {
        Mode(None)
    }

    fn pass(&mut self, Mode(mode): &mut Mode, block: usize, is_settled: bool) {
        let fields = &T::FACTS.fields;
        for index in self.graph.blocks()[block].range.clone() {
            let step = &self.summary.steps[index];
            match (step.class, *mode) {
                (Some(Class::StartIndexing), _) => *mode = self.given(index, fields.ssrc1),
                (Some(Class::StopIndexing), _) | (_, None) => *mode = None,
                (Some(Class::ChangeIndexing), _) => *mode = self.given(index, fields.simm16).or(*mode),
                (_, Some(now)) => {
                    if is_settled && step.has(VALU) {
                        self.widen(index, now);
                    }
                    // The mode is kept in `m0`.
                    if self.summary.uses(index).iter().any(|it| it.has(M0) && it.has(WRITES)) {
                        *mode = Some([true; 4]);
                    }
                }
            }
        }
    }

    fn cross(&mut self, state: &Mode, _: Edge) -> Option<Mode> {
        Some(*state)
    }
}
