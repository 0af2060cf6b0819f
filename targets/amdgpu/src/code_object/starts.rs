//! Where a module's kernels and functions start, and what its descriptors and its header say of how they run.

use alloc::collections::{BTreeMap, BTreeSet};

use isa_core::module::{Binding, Evaluator, Module, Place, Symbol};
use isa_kernel::graph::Root;

use super::chip::TargetId;
use super::survey::Spot;
use super::{Processor, descriptor};
use crate::models::GENERIC;

/// What a descriptor says of its kernel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kernel {
    pub lanes: u32,
    /// The vector registers of one lane, with its accumulators if they are in the same file.
    pub vectors: u32,
    pub has_stack: bool,
    /// Its launch can add to the size in the descriptor, so only a block that is split over compute units has none.
    pub may_have_lds: bool,
    /// Whether it asks for fewer scalar registers to be set than its chip needs.
    pub has_few_inputs: bool,
}

#[derive(Debug)]
pub(crate) struct Starts {
    kernels: BTreeMap<Spot, Kernel>,
    functions: BTreeSet<Spot>,
    /// Whether XNACK may be on.
    pub may_replay: bool,
    /// Whether the code may run on a chip of RDNA 3.5.
    pub may_be_rdna3_5: bool,
}

/// A local label without a type is only a place to branch to.
fn is_function(symbol: &Symbol) -> bool {
    symbol.kind == Symbol::FUNCTION || symbol.binding != Binding::Local && symbol.kind != Symbol::OBJECT
}

impl Starts {
    pub fn of<T: Processor>(module: &Module) -> Self {
        let id = TargetId::of::<T>(module);
        let mut evaluator = Evaluator::new(module);
        let kernels = BTreeMap::from_iter(descriptor::find(module).iter().filter_map(|found| {
            let is_on = |name: &str| found.descriptor.get(name, &T::TRAITS) != 0;
            let kernel = Kernel {
                lanes: found.descriptor.lanes(&T::TRAITS),
                vectors: found.descriptor.vectors(&T::TRAITS),
                has_stack: (is_on("enable_private_segment") || is_on("system_sgpr_private_segment_wavefront_offset"))
                    && (is_on("private_segment_fixed_size") || is_on("uses_dynamic_stack")),
                may_have_lds: !is_on("tg_split"),
                has_few_inputs: found.descriptor.inputs(&T::TRAITS) < id.traits::<T>().least_inputs(),
            };
            Some((found.entry(module, &mut evaluator)?, kernel))
        }));
        let places = module.symbols.iter().filter(|it| is_function(it)).filter_map(|it| module.place(it.label));
        let spots = places.filter(|it| module.sections[it.section].is_code()).map(|it| (it.section, it.offset));
        let functions = spots.filter(|spot| !kernels.contains_key(spot)).collect();
        let may_be_rdna3_5 = matches!(id.model.version, [11, minor, _] if minor == 5 || id.model.has(GENERIC));
        Self { kernels, functions, may_replay: id.reserves_xnack(), may_be_rdna3_5 }
    }

    pub fn kernel(&self, section: usize, offset: usize) -> Option<Kernel> {
        self.kernels.get(&(section, offset)).copied()
    }

    pub fn is_function(&self, spot: Spot) -> bool {
        self.functions.contains(&spot)
    }

    /// The offsets of the kernels and functions in a section, in no order.
    pub fn in_section(&self, section: usize) -> impl Iterator<Item = usize> {
        let all = (section, 0)..(section + 1, 0);
        self.kernels.range(all.clone()).map(|(spot, _)| spot).chain(self.functions.range(all)).map(|spot| spot.1)
    }

    pub fn root(&self, symbol: &Symbol, place: Place) -> Option<Root> {
        let kernel = self.kernel(place.section, place.offset).map(|_| Root::Kernel);
        kernel.or(is_function(symbol).then_some(Root::Function))
    }
}
