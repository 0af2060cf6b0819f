//! What an object says about its kernels' arguments and registers, and keeping that true after an edit.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::{Error, Evaluator, Module, Piece};
use isa_kernel::elf::constants::SHT_NOTE;
use isa_kernel::elf::notes;
use isa_kernel::{Argument, ArgumentKind, Kernel};

use super::Processor;
use super::chip::TargetId;
use super::descriptor::{self, Descriptor, SIZE};
use super::metadata::{self, Node, Value};
use super::survey::{self, Usage};

const KERNELS: &str = "amdhsa.kernels";

/// A metadata note.
struct Document {
    section: usize,
    range: core::ops::Range<usize>,
    root: Node,
}

fn documents(module: &Module) -> Result<Vec<Document>, Error> {
    let mut all = Vec::new();
    for (section, it) in module.sections.iter().enumerate().filter(|(_, section)| section.kind == SHT_NOTE) {
        for note in notes(&it.bytes).filter(metadata::is_metadata) {
            let damaged = || module.error_at(section, note.range.start, 0..0, "the metadata is damaged");
            all.push(Document {
                section,
                root: metadata::unpack(note.description).ok_or_else(damaged)?,
                range: note.range,
            });
        }
    }
    Ok(all)
}

fn number(map: &Node, key: &str) -> Option<u32> {
    map.get(key)?.number()
}

fn argument(entry: &Node) -> Option<Argument> {
    let kind = match entry.get(".value_kind")?.text()? {
        "by_value" => ArgumentKind::Value,
        "global_buffer" => ArgumentKind::Buffer,
        kind if kind.starts_with("hidden_") => ArgumentKind::Hidden(kind.into()),
        kind => ArgumentKind::Other(kind.into()),
    };
    let mut argument = Argument::new(number(entry, ".offset")?, number(entry, ".size")?, kind);
    argument.name = entry.get(".name").and_then(Node::text).map(String::from);
    Some(argument)
}

/// One for each descriptor. The metadata has the exact counts of registers, which a descriptor rounds up.
pub fn kernels<T: Processor>(module: &Module) -> Result<Vec<Kernel>, Error> {
    let traits = &T::TRAITS;
    let documents = documents(module)?;
    let entries = documents.iter().flat_map(|document| document.root.items(KERNELS));
    let mut entries = BTreeMap::from_iter(entries.filter_map(|entry| Some((entry.get(".symbol")?.text()?, entry))));
    let mut found = descriptor::find(module);
    found.sort_by_key(|it| it.place);
    let nothing = Node::from(Value::Nil);
    let kernel = |found: &descriptor::Found<'_>| {
        let entry = entries.remove(&*found.symbol.name).unwrap_or(&nothing);
        let descriptor = &found.descriptor;
        let mut kernel = Kernel::default();
        kernel.name = found.name.into();
        kernel.arguments = entry.items(".args").iter().map(argument).collect::<Option<_>>().ok_or_else(|| {
            Error::new(format!("the kernel `{:.200}`: an argument lacks its kind, offset or size", found.name))
        })?;
        kernel.arguments.sort_by_key(|argument| argument.offset);
        kernel.lanes = descriptor.lanes(traits);
        kernel.vector_registers = number(entry, ".vgpr_count").unwrap_or(descriptor.vectors(traits));
        kernel.scalar_registers = number(entry, ".sgpr_count").or(descriptor.scalars(traits)).unwrap_or(0);
        kernel.shared_memory = descriptor.get("group_segment_fixed_size", traits);
        kernel.stack = descriptor.get("private_segment_fixed_size", traits);
        let size = entry.items(".reqd_workgroup_size").iter().map(Node::number).collect::<Option<Vec<_>>>();
        kernel.block_size = size.and_then(|size| size.try_into().ok());
        kernel.most_threads = number(entry, ".max_flat_workgroup_size");
        Ok(kernel)
    };
    found.iter().map(kernel).collect()
}

/// Raises the counts of one kernel to its usage. Returns whether its metadata has changed.
fn raise<T: Processor>(
    usage: &Usage,
    id: TargetId,
    descriptor: &mut Descriptor,
    entry: &mut Node,
) -> Result<bool, String> {
    let traits = &id.traits::<T>();
    let has_xnack = id.reserves_xnack();
    let old = *descriptor;
    let has_flat_scratch = usage.flat_scratch || old.get("user_sgpr_flat_scratch_init", traits) != 0;
    let scalars = usage.scalars.named + traits.named_scalars(usage.vcc, has_flat_scratch, has_xnack);
    let first = old.first_accumulator(traits).unwrap_or(0).max(usage.vectors.named.next_multiple_of(4));
    // Indexing may reach accumulators that no instruction names.
    let accumulators = usage.accumulators.named.max(number(entry, ".agpr_count").unwrap_or(0).min(256));
    let has_accumulators = accumulators != 0 && old.first_accumulator(traits).is_some();
    let vectors = if has_accumulators { first + accumulators } else { usage.vectors.named.max(accumulators) };
    descriptor.set_registers(
        scalars.max(old.scalars(traits).unwrap_or(0)),
        vectors.max(old.vectors(traits)),
        first,
        traits,
    );
    let fitting = |it: &Descriptor| {
        traits.fitting_threads(it.vectors(traits), it.lanes(traits), it.get("workgroup_processor_mode", traits) != 0)
    };
    let promised = number(entry, ".max_flat_workgroup_size").unwrap_or(super::MAX_THREADS);
    if fitting(descriptor) < promised.min(fitting(&old)) {
        let fitting = fitting(descriptor);
        return Err(format!("with {vectors} vector registers a block has at most {fitting} threads, not {promised}"));
    }
    let mut has_changed = false;
    for (key, count) in [(".sgpr_count", scalars), (".vgpr_count", vectors), (".agpr_count", accumulators)] {
        if let Some(node) = entry.get_mut(key).filter(|node| node.number().is_some_and(|old| old < count)) {
            (*node, has_changed) = (count.into(), true);
        }
    }
    Ok(has_changed)
}

/// Raises each kernel's counts of registers to what it and its callees now use.
pub fn update<T: Processor>(module: &mut Module) -> Result<(), Error> {
    let id = TargetId::of::<T>(module);
    let mut documents = documents(module)?;
    let mut evaluator = Evaluator::new(module);
    let found = descriptor::find(module);
    let found = Vec::from_iter(found.iter().filter_map(|it| Some((it, it.entry(module, &mut evaluator)?))));
    let starts = Vec::from_iter(found.iter().map(|(_, start)| *start));
    let usages = survey::functions::<T>(module, &starts);
    let starts = BTreeSet::from_iter(starts);
    // A call through a pointer may reach any function that is no kernel.
    let others = usages.iter().filter(|(start, _)| !starts.contains(start));
    let anywhere = others.fold(Usage::default(), |all, (_, usage)| all.with(*usage));

    let mut entries = BTreeMap::new();
    for (index, document) in documents.iter_mut().enumerate() {
        let Some(Value::List(items)) = document.root.get_mut(KERNELS).map(|it| &mut it.value) else { continue };
        entries.extend(items.iter_mut().filter_map(|it| Some((String::from(it.get(".symbol")?.text()?), (index, it)))));
    }
    let mut changed = BTreeSet::new();
    let mut descriptors = Vec::new();
    for (found, start) in found {
        let Some(&usage) = usages.get(&start) else { continue };
        let usage = if usage.leaves { usage.with(anywhere) } else { usage };
        let mut descriptor = found.descriptor;
        let mut nothing = Node::from(Value::Nil);
        let (document, entry) = entries.remove(&found.symbol.name).unwrap_or((0, &mut nothing));
        let has_changed = raise::<T>(&usage, id, &mut descriptor, entry)
            .map_err(|why| Error::new(format!("the kernel `{:.200}`: {why}", found.name)))?;
        changed.extend(has_changed.then_some(document));
        descriptors.push((found.place, descriptor));
    }
    for (place, descriptor) in descriptors {
        module.sections[place.section].bytes[place.offset..][..SIZE].copy_from_slice(&descriptor.0);
    }
    let changed = Vec::from_iter(changed.into_iter().map(|index| &documents[index]));
    for own in changed.chunk_by(|a, b| a.section == b.section) {
        let piece = |it: &&Document| Piece { range: it.range.clone(), bytes: it.root.note(), ..Piece::default() };
        module.splice(own[0].section, own.iter().map(piece).collect())?;
    }
    Ok(())
}
