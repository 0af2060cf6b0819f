//! Reads `.ze_info`, the YAML that describes a zebin's kernels.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::{Error, Module, Section};
use isa_kernel::{Argument, ArgumentKind, Kernel};

use super::CODE_STEM;
use super::yaml::{self, Node};

/// The type of the section.
pub(super) const KIND: u32 = 0xff00_0011;

/// The version that we write.
pub(super) const VERSION: &str = "1.15";

/// The type of a fixup in `.ze_info`: the decimal number there is its label's offset in the code. No file has it.
pub(super) const CODE_OFFSET: u32 = u32::MAX - 1;

/// What the address at which a thread starts is a multiple of.
pub(super) const START_ALIGNMENT: usize = 64;

pub(super) const SKIP_KEY: &str = "offset_to_skip_per_thread_data_load";

/// The keys that say where in its code a kernel's threads may start.
const START_KEYS: [&str; 3] = [SKIP_KEY, "offset_to_skip_set_ffid_gp", "actual_kernel_start_offset"];

/// The index of `.ze_info`, which is added if there is none.
pub(super) fn section(module: &mut Module) -> usize {
    module.sections.iter().position(|section| section.kind == KIND).unwrap_or_else(|| {
        module.sections.push(Section { kind: KIND, ..Section::new(".ze_info") });
        module.sections.len() - 1
    })
}

/// How many registers each kernel has, by the index of its code. What is damaged is left out.
pub(crate) fn register_counts(module: &Module) -> BTreeMap<usize, u32> {
    let Ok(Some(info)) = Info::of(module) else { return BTreeMap::new() };
    let kernels = info.kernels(module).unwrap_or_default();
    kernels.iter().filter_map(|(kernel, section)| Some((*section, kernel.registers().ok()?))).collect()
}

/// A module's `.ze_info`.
pub(super) struct Info<'m> {
    /// Its index.
    pub section: usize,
    pub text: &'m str,
    root: Node<'m>,
}

/// One kernel of it.
pub(super) struct Entry<'i> {
    pub name: &'i str,
    pub node: &'i Node<'i>,
    pub environment: &'i Node<'i>,
}

impl<'i> Entry<'i> {
    pub fn registers(&self) -> Result<u32, Error> {
        Ok(self.environment.number_of("grf_count")?.unwrap_or(128))
    }

    /// The values that are offsets in its code.
    pub fn starts(&self) -> impl Iterator<Item = &'i Node<'i>> + use<'i> {
        let is_start = |[key, _]: &&[Node<'_>; 2]| key.text().is_some_and(|key| START_KEYS.contains(&key));
        self.environment.entries().filter(is_start).map(|[_, value]| value)
    }
}

/// The kernels of a text, whose names all differ.
pub(super) fn entries<'i>(root: &'i Node<'i>) -> Result<Vec<Entry<'i>>, Error> {
    let mut names = BTreeSet::new();
    let entry = |node: &'i Node<'i>| match (node.text_of("name"), node.get("execution_env")) {
        (Some(name), _) if !names.insert(name) => Err(node.error(&format!("the kernel `{name:.200}` comes twice"))),
        (Some(name), Some(environment)) if environment.get("simd_size").is_some() => {
            Ok(Entry { name, node, environment })
        }
        _ => Err(node.error("a kernel needs a `name`, and an `execution_env` with a `simd_size`")),
    };
    root.items_of("kernels")?.iter().map(entry).collect()
}

impl<'m> Info<'m> {
    pub fn of(module: &'m Module) -> Result<Option<Self>, Error> {
        let mut all = module.sections.iter().enumerate().filter(|(_, section)| section.kind == KIND);
        let Some((section, Section { bytes, .. })) = all.next() else { return Ok(None) };
        if all.next().is_some() {
            return Err(Error::new("there is more than one `.ze_info`"));
        }
        let text = str::from_utf8(bytes)
            .map_err(|why| module.error_at(section, why.valid_up_to(), 0..0, "this is not text in UTF-8"))?;
        Ok(Some(Self { section, text, root: yaml::parse(text.trim_end_matches('\0'))? }))
    }

    /// Each kernel, with the index of its code.
    pub fn kernels(&self, module: &Module) -> Result<Vec<(Entry<'_>, usize)>, Error> {
        let mut sections = BTreeMap::new();
        for (index, section) in module.sections.iter().enumerate().filter(|(_, section)| section.is_code()) {
            if section.name.strip_prefix(CODE_STEM).is_some_and(|name| sections.insert(name, index).is_some()) {
                return Err(Error::new(format!("the section `{:.200}` comes twice", section.name)));
            }
        }
        let all = entries(&self.root)?.into_iter().map(|entry| match sections.get(entry.name) {
            Some(&section) => Ok((entry, section)),
            None => Err(entry.node.error(&format!("there is no code in a section `{CODE_STEM}{:.200}`", entry.name))),
        });
        all.collect()
    }

    pub fn describe(&self) -> Result<Vec<Kernel>, Error> {
        let extras = self.root.items_of("kernels_misc_info")?.iter();
        let extras = BTreeMap::from_iter(extras.filter_map(|node| Some((node.text_of("name")?, node))));
        entries(&self.root)?.iter().map(|entry| describe(entry, extras.get(entry.name).copied())).collect()
    }
}

fn describe(&Entry { name, node, environment }: &Entry<'_>, extra: Option<&Node<'_>>) -> Result<Kernel, Error> {
    let mut kernel = Kernel::default();
    kernel.name = name.into();
    kernel.arguments = arguments(node, extra)?;
    kernel.lanes = environment.number_of("simd_size")?.unwrap_or(0);
    kernel.vector_registers = environment.number_of("grf_count")?.unwrap_or(0);
    kernel.shared_memory = environment.number_of("slm_size")?.unwrap_or(0);
    if let [x, y, z] = environment.items_of("required_work_group_size")? {
        kernel.block_size = Some([x.number()?, y.number()?, z.number()?]);
    }
    for buffer in node.items_of("per_thread_memory_buffers")? {
        let sharers = if buffer.text_of("is_simt_thread") == Some("true") { 1 } else { kernel.lanes.max(1) };
        kernel.stack = kernel.stack.saturating_add(buffer.number_of("size")?.unwrap_or(0).div_ceil(sharers));
    }
    Ok(kernel)
}

fn arguments(kernel: &Node<'_>, extra: Option<&Node<'_>>) -> Result<Vec<Argument>, Error> {
    let mut names = BTreeMap::new();
    for node in extra.map_or(Ok(&[][..]), |extra| extra.items_of("args_info"))? {
        names.extend(node.number_of("index")?.zip(node.text_of("name")));
    }
    let mut all = Vec::new();
    for node in kernel.items_of("payload_arguments")? {
        let kind = match (node.text_of("arg_type"), node.text_of("addrspace")) {
            (None, _) => return Err(node.error("an argument needs an `arg_type`")),
            (Some("arg_byvalue"), _) => ArgumentKind::Value,
            (Some("buffer_address"), _) | (Some("arg_bypointer"), None | Some("global" | "constant")) => {
                ArgumentKind::Buffer
            }
            (Some("arg_bypointer"), Some(space)) => ArgumentKind::Other(space.into()),
            (Some(other), _) => ArgumentKind::Hidden(other.into()),
        };
        let index = node.number_of("arg_index")?;
        let [offset, size] = [node.number_of("offset")?, node.number_of("size")?].map(|it| it.unwrap_or(0));
        let mut argument = Argument::new(offset, size, kind);
        // One argument may have many entries, which would each copy a long name.
        argument.name = index.and_then(|index| names.get(&index)).map(|name| String::from_iter(name.chars().take(256)));
        all.push((index, argument));
    }
    // A buffer's entry in the binding table has no bytes. It counts only where the buffer has no address too.
    let has_address =
        |(_, argument): &&(Option<u32>, Argument)| argument.kind == ArgumentKind::Buffer && argument.size != 0;
    let addressed = BTreeSet::from_iter(all.iter().filter(has_address).map(|(index, _)| *index));
    all.retain(|(index, argument)| argument.size != 0 || !addressed.contains(index));
    all.sort_by_key(|(_, argument)| argument.offset);
    Ok(all.into_iter().map(|(_, argument)| argument).collect())
}
