//! From kernels and programs in Rust to a code object.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use isa_core::module::{
    Binding, Definition, Evaluator, Expression, Fixup, Globals, Module, Place, Section, Side, Slot, Symbol,
};
use isa_core::{Label, Program};
use isa_kernel::elf::constants::STV_PROTECTED;
use isa_kernel::hazard;
use isa_kernel::link::{Linker, name_functions};

use super::chip::TargetId;
use super::descriptor::{self, CODE_ALIGNMENT, Descriptor, Values};
use super::kernel::{Options, Parameter};
use super::metadata::{self, Node, Value};
use super::processor::Traits;
use super::survey::{self, Spot, Usage};
use super::{Error, Input, Kernel, ObjectError, Processor, link};

const VERSION: u8 = 5;
// The indices of the first two sections.
const DESCRIPTORS: usize = 0;
const TEXT: usize = 1;

/// The parts of one code object. Their programs reach each other's functions and data through `Code::symbol`.
#[derive(Clone, Debug)]
pub struct Writer<'a, T: Processor> {
    kernels: Vec<(&'a Kernel<T>, &'a Program<T>)>,
    programs: Vec<&'a Program<T>>,
    id: TargetId,
}

/// A code object with these kernels, for the chip that the target is named after. Registers are counted in the code.
///
/// # Errors
/// If a name is invalid or comes twice, a size is out of range, some code is not an instruction or could run past
/// its end, a number of registers is too small or is not given where the code does not show it, a symbol is not
/// defined, or a [check](hazard::check) finds a missing wait, a hazard or a broken rule.
pub fn write<T: Processor>(kernels: &[(&Kernel<T>, &Program<T>)]) -> Result<Vec<u8>, Error> {
    Writer { kernels: kernels.into(), ..Writer::new() }.write()
}

/// As [`write()`], for the [chip](Writer::chip) of this name.
///
/// # Errors
/// As those two.
pub fn write_for<T: Processor>(chip: &str, kernels: &[(&Kernel<T>, &Program<T>)]) -> Result<Vec<u8>, Error> {
    Writer { kernels: kernels.into(), ..Writer::new() }.chip(chip)?.write()
}

impl<T: Processor> Default for Writer<'_, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, T: Processor> Writer<'a, T> {
    /// An object with nothing in it, which runs with XNACK and SRAMECC on or off.
    pub fn new() -> Self {
        Self { kernels: Vec::new(), programs: Vec::new(), id: TargetId::new::<T>() }
    }

    /// Adds a kernel, which starts with its program's first instruction.
    pub fn kernel(&mut self, kernel: &'a Kernel<T>, program: &'a Program<T>) -> &mut Self {
        self.kernels.push((kernel, program));
        self
    }

    /// Adds a program that has only functions or data.
    pub fn program(&mut self, program: &'a Program<T>) -> &mut Self {
        self.programs.push(program);
        self
    }

    /// Chooses among the chips that have the target's instructions, by a name as HIP's `gcnArchName` and `with_chip!`
    /// have it: `gfx1201`, `gfx12-generic` or `gfx90c:xnack-`. The driver loads an object only on the chip that it names.
    ///
    /// # Errors
    /// If the chip has other instructions or another size of wave, or lacks a feature that follows its name.
    pub fn chip(&mut self, name: &str) -> Result<&mut Self, Error> {
        let name = if T::TRAITS.is_second_wave_size() { name.replacen("-wave64", "", 1) } else { name.into() };
        let id = TargetId::named::<T>(&name).map_err(ObjectError::new)?;
        self.id = TargetId { xnack: id.xnack.or(self.id.xnack), sramecc: id.sramecc.or(self.id.sramecc), ..id };
        Ok(self)
    }

    /// Declares that it runs only with replays after page faults on, or only with them off.
    pub fn xnack(&mut self, is_on: bool) -> &mut Self {
        self.id.xnack = Some(is_on);
        self
    }

    /// Declares that it runs only with error correction on, or only with it off.
    pub fn sramecc(&mut self, is_on: bool) -> &mut Self {
        self.id.sramecc = Some(is_on);
        self
    }

    /// The file.
    ///
    /// # Errors
    /// As [`write()`], and if the target lacks XNACK or SRAMECC.
    pub fn write(&self) -> Result<Vec<u8>, Error> {
        let traits = &self.id.traits::<T>();
        self.id.check().map_err(ObjectError::new)?;
        let mut module = Module::new();
        module.header = Some(self.id.header(VERSION.max(self.id.least_version())));
        let bytes = alloc::vec![0; descriptor::SIZE * self.kernels.len()];
        module.sections.push(Section { alignment: descriptor::SIZE, bytes, ..Section::new(".rodata") });
        module.sections.push(Section::new(".text"));
        let mut linker = Linker::new(module);
        let mut names = BTreeSet::new();
        let mut entries = Vec::new();
        for &(kernel, program) in &self.kernels {
            let options = &kernel.options;
            kernel.check()?;
            if !names.insert(&options.name) {
                return Err(options.error("another kernel has this name"));
            }
            let entry = append(&mut linker, program, Some(&options.name)).map_err(|why| options.error(why))?;
            let end = linker.module.sections[TEXT].size();
            entries.extend(entry.map(|entry| (entry, end - program.bytes().len()..end)));
        }
        for program in &self.programs {
            append(&mut linker, program, None).map_err(ObjectError::new)?;
        }
        let mut module = linker.module;
        if let Some(symbol) = module.symbols.iter().find(|symbol| symbol.name.ends_with(".kd")) {
            return Err(ObjectError::new(format!("`{:.200}` is a name for a descriptor", symbol.name)).into());
        }
        if let Some(symbol) = module.symbols.iter().find(|symbol| module.place(symbol.label).is_none()) {
            return Err(ObjectError::new(format!("no program defines the symbol `{:.200}`", symbol.name)).into());
        }
        let starts = Vec::from_iter(entries.iter().map(|(_, code)| (TEXT, code.start)));
        let usages: BTreeMap<Spot, Usage> = survey::functions::<T>(&module, &starts);
        let mut described = Vec::new();
        for (index, ((kernel, _), (entry, code))) in self.kernels.iter().zip(entries).enumerate() {
            let options = &kernel.options;
            let own = usages.range((TEXT, code.start)..(TEXT, code.end)).map(|(_, usage)| *usage);
            let has_xnack = self.id.reserves_xnack();
            let registers = Registers::of(own.fold(Usage::default(), Usage::with), options, traits, has_xnack);
            let registers = registers.map_err(|why| options.error(why))?;
            let made = Descriptor::new(&fields(options, &registers, code.len(), traits), traits, has_xnack);
            add_descriptor(&mut module, index, &options.name, entry, &made.map_err(|(_, why)| options.error(why))?);
            described.push(describe(options, &registers, traits));
        }
        let (line, tail) = traits.tail();
        let text = &mut module.sections[TEXT];
        text.align(line, &traits.filler());
        text.bytes.extend(traits.filler().repeat(tail / 4));
        let root = Node::map([
            ("amdhsa.kernels", Some(Node::list(described))),
            ("amdhsa.target", Some(self.id.text().as_str().into())),
            ("amdhsa.version", Some(Node::list([1, 2]))),
        ]);
        module.sections.push(metadata::section(root.note()));
        // The check follows the branches between programs too.
        module.resolve(Globals::Final)?;
        hazard::require::<T>(&module, hazard::HELP)?;
        Ok(link::write::<T>(module)?)
    }
}

/// Adds a program. With the name of a `kernel`, that starts it, and its label is returned.
fn append<T: Processor>(
    linker: &mut Linker,
    program: &Program<T>,
    kernel: Option<&str>,
) -> Result<Option<Label>, String> {
    let mut falls_through = kernel.is_some();
    for decoded in program.instructions() {
        let (_, instruction) = decoded.map_err(|error| error.to_string())?;
        falls_through = survey::falls_through(&instruction).unwrap_or(falls_through || *instruction.bytes() == [0; 4]);
    }
    if falls_through {
        return Err("the code must end with `s_endpgm` or a jump".into());
    }
    let mut module = program.module().clone();
    let mut entry = None;
    if let Some(name) = kernel {
        let label = module.symbol(name).map(|symbol| symbol.label).unwrap_or_else(|| {
            let label = module.label(Definition::Unbound);
            module.symbols.push(Symbol { binding: Binding::Global, ..Symbol::new(label, name) });
            label
        });
        if module.place(label).is_some_and(|place| (place.section, place.offset) != (0, 0)) {
            return Err("its program has this symbol at another place than its start".into());
        }
        module.define(label, Definition::At(Place { section: 0, offset: 0, side: Side::Start }));
        module.sections[0].alignment = module.sections[0].alignment.max(CODE_ALIGNMENT);
        entry = Some(label);
    }
    name_functions(&mut module);
    module.symbols.iter_mut().for_each(|symbol| symbol.other = STV_PROTECTED);
    // The loader writes to constants that hold addresses.
    let mut evaluator = Evaluator::new(program.module());
    for section in module.sections[1..].iter_mut().filter(|section| section.flags & Section::WRITABLE == 0) {
        let is_address = |it: &Fixup| {
            evaluator.value(&it.aim.to_expression()).is_ok_and(|value| value.plus.is_some() && value.minus.is_none())
        };
        if section.fixups.iter().any(is_address) {
            (section.name, section.flags) = (".data.rel.ro".into(), section.flags | Section::WRITABLE);
        }
    }
    let names = linker.append(&module, |_, section| Some(section.name.clone()), &T::TRAITS.filler());
    let names = names.map_err(|error| error.to_string())?;
    Ok(entry.map(|label| names[label.index()]))
}

fn add_descriptor(module: &mut Module, index: usize, name: &str, entry: Label, descriptor: &Descriptor) {
    let offset = index * descriptor::SIZE;
    let label = module.label_at(DESCRIPTORS, offset, Side::Start);
    module.symbols.push(Symbol {
        binding: Binding::Global,
        kind: Symbol::OBJECT,
        other: STV_PROTECTED,
        size: Some((descriptor::SIZE as i64).into()),
        ..Symbol::new(label, format!("{name}.kd"))
    });
    let section = &mut module.sections[DESCRIPTORS];
    section.bytes[offset..][..descriptor::SIZE].copy_from_slice(&descriptor.0);
    section
        .fixups
        .insert(index, Fixup::new(offset + descriptor::ENTRY, Slot::Data(8), Expression::from(entry) - label));
}

/// How many registers of each file a kernel needs.
struct Registers {
    /// Without the named ones.
    scalars: u32,
    named_scalars: u32,
    vcc: bool,
    flat_scratch: bool,
    /// The accumulators follow the vector registers in one file.
    first_accumulator: u32,
    accumulators: u32,
    all_vectors: u32,
    /// The largest block whose registers fit.
    most_threads: u32,
}

impl Registers {
    fn of(mut usage: Usage, options: &Options, traits: &Traits, has_xnack: bool) -> Result<Self, String> {
        let inputs = options.inputs();
        usage.scalars.named = usage.scalars.named.max(inputs.scalars_before(Input::ThreadX, traits));
        usage.vectors.named = usage.vectors.named.max(1 + if traits.packs_thread() { 0 } else { inputs.last_axis() });
        let flat_scratch = usage.may_use_flat_scratch || inputs.has(Input::FlatScratchInit);
        let scalars = usage.scalars.count("scalar", options.scalars, traits.most_scalars())?;
        let vectors = usage.vectors.count("vector", options.vectors, 256)?;
        let most_accumulators = if traits.has_accumulators() { 256 } else { 0 };
        let accumulators = usage.accumulators.count("accumulator", options.accumulators, most_accumulators)?;
        let first_accumulator = vectors.next_multiple_of(4);
        let all_vectors = traits.all_vectors(vectors, accumulators);
        let fitting = traits.fitting_threads(all_vectors, traits.lanes, has_whole_processor(options));
        if options.block_size.is_some() && options.threads() > fitting {
            return Err(format!("with its vector registers, a block has at most {fitting} threads"));
        }
        Ok(Self {
            scalars,
            named_scalars: traits.named_scalars(usage.vcc, flat_scratch, has_xnack),
            vcc: usage.vcc,
            flat_scratch,
            first_accumulator,
            accumulators,
            all_vectors,
            most_threads: options.threads().min(fitting),
        })
    }
}

fn has_whole_processor(options: &Options) -> bool {
    options.settings.get("workgroup_processor_mode") != Some(&0)
}

/// The fields of a kernel's descriptor. Those that the target lacks are not read.
fn fields(options: &Options, registers: &Registers, code: usize, traits: &Traits) -> Values {
    let fields = [
        ("group_segment_fixed_size", options.shared),
        ("private_segment_fixed_size", options.stack),
        ("kernarg_size", options.parameter_bytes()),
        ("enable_private_segment", options.has_stack().into()),
        ("next_free_vgpr", registers.all_vectors),
        ("next_free_sgpr", registers.scalars),
        ("accum_offset", registers.first_accumulator),
        ("reserve_vcc", registers.vcc.into()),
        ("reserve_flat_scratch", registers.flat_scratch.into()),
        ("float_denorm_mode_32", 3),
        // How many cache lines of code are fetched before the start.
        ("inst_pref_size", code.div_ceil(traits.tail().0).min(descriptor::most("inst_pref_size", traits)) as u32),
    ];
    let fields = fields.into_iter().map(|(name, value)| (name, value.into()));
    fields.chain(options.inputs().fields(traits)).chain(options.settings.clone()).collect()
}

fn argument(offset: u32, size: u32, kind: &str) -> Node {
    Node::map([
        (".address_space", (kind == "global_buffer").then(|| "global".into())),
        (".offset", Some(offset.into())),
        (".size", Some(size.into())),
        (".value_kind", Some(kind.into())),
    ])
}

/// A kernel's entry in the metadata.
fn describe(options: &Options, registers: &Registers, traits: &Traits) -> Node {
    let own = options.parameters.iter().map(|&Parameter { offset, size, is_buffer, .. }| {
        argument(offset, size, if is_buffer { "global_buffer" } else { "by_value" })
    });
    let hidden = options.hidden.iter().map(|hidden| hidden.layout());
    let hidden = hidden.map(|(kind, offset, size)| argument(options.hidden_start() + offset, size, kind));
    let least_alignment = if options.hidden.is_empty() { 4 } else { 8 };
    let alignment = options.parameters.iter().map(|it| it.alignment).fold(least_alignment, u32::max);
    let dynamic_stack = options.settings.get("uses_dynamic_stack").map(|&is_on| Value::Boolean(is_on != 0).into());
    Node::map([
        (".agpr_count", traits.has_accumulators().then(|| registers.accumulators.into())),
        (".args", Some(Node::list(own.chain(hidden)))),
        (".group_segment_fixed_size", Some(options.shared.into())),
        (".kernarg_segment_align", Some(alignment.into())),
        (".kernarg_segment_size", Some(options.parameter_bytes().into())),
        (".max_flat_workgroup_size", Some(registers.most_threads.into())),
        (".name", Some(options.name.as_str().into())),
        (".private_segment_fixed_size", Some(options.stack.into())),
        (".reqd_workgroup_size", options.block_size.map(Node::list)),
        (".sgpr_count", Some((registers.scalars + registers.named_scalars).into())),
        (".symbol", Some(format!("{}.kd", options.name).as_str().into())),
        (".uses_dynamic_stack", dynamic_stack),
        (".vgpr_count", Some(registers.all_vectors.into())),
        (".wavefront_size", Some(traits.lanes.into())),
        (".workgroup_processor_mode", traits.is_rdna().then(|| u32::from(has_whole_processor(options)).into())),
    ])
}
