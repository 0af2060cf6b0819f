//! What a cubin's attributes say about its kernels.

use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::vec::Vec;

use isa_core::module::{Error, Module};
use isa_kernel::{Argument, ArgumentKind, Kernel};

use super::file::is_kernel;
use super::records::{self, Record};
use crate::Processor;

const LANES: u32 = 32;
/// The stack of a kernel that calls itself.
const UNKNOWN_STACK: u32 = u32::MAX;

/// `Format::kernels`.
pub fn kernels<T: Processor>(module: &Module) -> Result<Vec<Kernel>, Error> {
    let mut kernels = Vec::new();
    let mut by_section = BTreeMap::new();
    let mut by_symbol = BTreeMap::new();
    for symbol in module.symbols.iter().filter(|symbol| is_kernel(symbol)) {
        let Some(place) = module.place(symbol.label) else { continue };
        if let Entry::Vacant(entry) = by_section.entry(place.section) {
            entry.insert(kernels.len());
        }
        by_symbol.insert(symbol.label, kernels.len());
        let mut kernel = Kernel::default();
        (kernel.name, kernel.lanes) = (symbol.name.clone(), LANES);
        kernels.push(kernel);
    }
    for (index, section) in module.sections.iter().enumerate() {
        let own = records::code_of(module, index).and_then(|code| by_section.get(&code));
        if let Some(&own) = own.filter(|_| section.name.starts_with(".nv.shared.")) {
            kernels[own].shared_memory = (section.size() as u32).saturating_sub(T::TRAITS.reserved_shared());
        }
        for record in records::read(module, index)? {
            let about = match record.attribute {
                records::REGCOUNT | records::FRAME_SIZE | records::MIN_STACK_SIZE => {
                    record.symbol(module, index).and_then(|symbol| by_symbol.get(&symbol))
                }
                _ => own,
            };
            about.into_iter().for_each(|&about| note(&mut kernels[about], &record));
        }
    }
    kernels.iter_mut().for_each(|kernel| kernel.arguments.sort_by_key(|argument| argument.offset));
    Ok(kernels)
}

fn note(kernel: &mut Kernel, record: &Record) {
    let argument = |place: u32, size: u32| Argument::new(place >> 16, size, ArgumentKind::Value);
    match (record.attribute, &record.words[..]) {
        (records::REGCOUNT, &[_, count]) => kernel.vector_registers = count,
        (records::FRAME_SIZE | records::MIN_STACK_SIZE, &[_, size]) if size != UNKNOWN_STACK => {
            kernel.stack = kernel.stack.max(size);
        }
        (records::KPARAM_INFO, &[_, place, size]) => kernel.arguments.push(argument(place, size >> 18)),
        (records::KPARAM_INFO_V2, &[_, place, size]) => kernel.arguments.push(argument(place, size & 0xffff)),
        (records::REQNTID, &[x, y, z]) => kernel.block_size = Some([x, y, z]),
        (records::MAX_THREADS, &[x, y, z]) => kernel.most_threads = Some(x.saturating_mul(y).saturating_mul(z)),
        _ => {}
    }
}
