//! Code may only read the constant banks that its cubin has.

use alloc::collections::BTreeMap;

use isa_core::module::Module;
use isa_kernel::elf::constants::ET_REL;
use isa_kernel::graph::Graph;
use isa_kernel::hazard::Report;

use crate::Processor;

/// The driver fills bank 0, and keeps bank 1 for itself.
const OF_THE_DRIVER: u32 = 0b11;

/// Masks of banks.
#[derive(Debug)]
pub(super) struct Banks {
    shared: u32,
    /// By the index of a section of code.
    own: BTreeMap<usize, u32>,
}

impl Banks {
    /// Only a linked cubin has all of its banks.
    pub fn of(module: &Module) -> Option<Self> {
        module.header.filter(|header| header.kind != ET_REL)?;
        let sections = || module.sections.iter().enumerate();
        let code = BTreeMap::from_iter(sections().filter_map(|(at, it)| Some((it.name.strip_prefix(".text.")?, at))));
        let mut banks = Self { shared: OF_THE_DRIVER, own: BTreeMap::new() };
        for name in module.sections.iter().filter_map(|section| section.name.strip_prefix(".nv.constant")) {
            let (number, owner) = name.split_once('.').unwrap_or((name, ""));
            let bank = number.parse().ok().and_then(|number| 1_u32.checked_shl(number)).unwrap_or(0);
            *code.get(owner).map_or(&mut banks.shared, |&section| banks.own.entry(section).or_default()) |= bank;
        }
        Some(banks)
    }

    /// The graph must be a kernel's, since a function sees the banks of whichever calls it.
    pub fn check<T: Processor>(&self, graph: &Graph<'_, T>, report: &mut Report<T>) {
        let present = self.shared | self.own.get(&graph.section()).unwrap_or(&0);
        let fields = T::FIELDS;
        let paths: [&[T::Field]; 5] = [
            &[fields.b, fields.value, fields.bank],
            &[fields.c, fields.value, fields.bank],
            &[fields.constant, fields.bank],
            &[fields.target, fields.bank],
            &[fields.handle, fields.bank],
        ];
        for at in graph.order().iter().flat_map(|&block| graph.blocks()[block].range.clone()) {
            let instruction = graph.instruction(at);
            let bank = paths.into_iter().find_map(|path| instruction.bits_of(path));
            if let Some(bank) = bank.filter(|bank| present >> bank & 1 == 0) {
                report.broken_rule(at, &format_args!("reads the constant bank {bank}, which the cubin lacks"));
            }
        }
    }
}
