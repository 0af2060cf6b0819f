//! What the driver must know about a kernel, and where its arguments land.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use isa_core::Label;
use isa_core::module::{Error, Expression, Module, Section, Side, Symbol};

use super::CODE_STEM;
use super::info::{SKIP_KEY, VERSION};
use super::prologue::{Prologue, REGISTER, prologue};
use crate::{Grf, Simd};

const MAX_PAYLOAD: u32 = 2048;
/// The later entries of the binding table have fixed meanings.
const MAX_SURFACES: usize = 240;
const MAX_SLM: u32 = 64 << 10;
const MAX_SCRATCH: u32 = 256 << 10;
const MAX_GROUP: u32 = 1024;

/// Where an argument is when a kernel's body starts. A long one goes on in the next registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Payload {
    /// The register of its first byte.
    pub register: Grf<1>,
    /// That byte's offset in the register. Divided by a type's size, it is what `.sub` takes.
    pub byte: u32,
}

/// An argument that the driver gives. Each has a double word for x, y and z, but for the number of dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Supplied {
    /// What is added to each global ID.
    GlobalIdOffset,
    /// The size of this group.
    LocalSize,
    /// The size of a group as it was asked for, which the last may fall short of.
    EnqueuedLocalSize,
    /// The size of the grid.
    GlobalSize,
    /// The number of groups.
    GroupCount,
    /// The number of dimensions.
    WorkDimensions,
}

impl Supplied {
    pub(super) const ALL: [Self; 6] = [
        Self::GlobalIdOffset,
        Self::LocalSize,
        Self::EnqueuedLocalSize,
        Self::GlobalSize,
        Self::GroupCount,
        Self::WorkDimensions,
    ];

    /// Its name in `.ze_info` and in a source.
    pub fn name(self) -> &'static str {
        match self {
            Self::GlobalIdOffset => "global_id_offset",
            Self::LocalSize => "local_size",
            Self::EnqueuedLocalSize => "enqueued_local_size",
            Self::GlobalSize => "global_size",
            Self::GroupCount => "group_count",
            Self::WorkDimensions => "work_dimensions",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Value,
    Buffer,
    Surface,
    LocalBuffer { alignment: u32 },
    Supplied(Supplied),
}

#[derive(Clone, Copy, Debug)]
struct Argument {
    kind: Kind,
    offset: u32,
    size: u32,
}

/// What the driver must know about a kernel, beside its code. Barriers and `dpas` are found in the code.
///
/// The caller's arguments are numbered in the order in which they are added.
#[derive(Clone, Debug)]
pub struct Kernel {
    name: String,
    lanes: u32,
    has_local_ids: bool,
    arguments: Vec<Argument>,
    /// The end of the arguments.
    size: u32,
    slm: u32,
    scratch: u32,
    registers: u32,
    group_size: Option<[u32; 3]>,
}

/// The labels at the start of a kernel's section, and where its prologue ends.
pub(super) struct Started {
    pub section: usize,
    start: Label,
    entry: Label,
    skip: Option<usize>,
}

impl Kernel {
    /// A kernel without arguments, whose threads have so many lanes.
    ///
    /// # Errors
    /// If those are not 8, 16 or 32, or the driver could not read the name: it must not be empty, or have a control
    /// character, a backslash or both kinds of quote.
    pub fn new(name: impl Into<String>, simd: Simd) -> Result<Self, Error> {
        let name = name.into();
        let lanes = [(Simd::S8, 8), (Simd::S16, 16), (Simd::S32, 32)].into_iter().find(|(own, _)| *own == simd);
        let is_unreadable = |it: char| it.is_control() || matches!(it, '\\' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
        if name.is_empty() || name.contains(is_unreadable) || name.contains('"') && name.contains('\'') {
            let why = "must not be empty, or have a control character, a backslash or both kinds of quote";
            return Err(Error::new(format!("the kernel's name `{name:.200}` {why}")));
        }
        Ok(Self {
            lanes: lanes.ok_or_else(|| Error::new(format!("kernel `{name:.200}`: a thread has 8, 16 or 32 lanes")))?.1,
            name,
            has_local_ids: false,
            arguments: Vec::new(),
            size: 0,
            slm: 0,
            scratch: 0,
            registers: 128,
            group_size: None,
        })
    }

    fn error(&self, why: impl core::fmt::Display) -> Error {
        Error::new(format!("kernel `{:.200}`: {why}", self.name))
    }

    fn register(&self, index: u32) -> Result<Grf<1>, Error> {
        Grf::<1>::new(index).map_err(|why| self.error(why))
    }

    fn local_id_registers(&self) -> u32 {
        if self.has_local_ids { 3 * (2 * self.lanes).div_ceil(REGISTER) } else { 0 }
    }

    /// Asks for the local IDs, and returns where x, y and z start. Each is a word for each lane.
    ///
    /// # Errors
    /// If an argument has its place already, since they come first.
    pub fn local_ids(&mut self) -> Result<[Grf<1>; 3], Error> {
        if self.size != 0 && !self.has_local_ids {
            return Err(self.error("the local IDs come before the arguments"));
        }
        self.has_local_ids = true;
        let each = self.local_id_registers() / 3;
        Ok([self.register(1)?, self.register(1 + each)?, self.register(1 + 2 * each)?])
    }

    fn add(&mut self, kind: Kind, size: u32, alignment: u32) -> Result<Payload, Error> {
        let known = self.arguments.iter().find(|it| matches!(kind, Kind::Supplied(_)) && it.kind == kind);
        let offset = known.map_or(self.size.next_multiple_of(alignment), |known| known.offset);
        if offset.saturating_add(size) > MAX_PAYLOAD {
            return Err(self.error("the arguments take more than 2,048 bytes"));
        }
        if known.is_none() {
            self.arguments.push(Argument { kind, offset, size });
            self.size = offset + size;
        }
        Ok(Payload {
            register: self.register(1 + self.local_id_registers() + offset / REGISTER)?,
            byte: offset % REGISTER,
        })
    }

    /// Adds an argument whose bytes the caller gives.
    ///
    /// # Errors
    /// If the size is zero, the alignment is not a power of two up to 128, or the arguments pass 2,048 bytes.
    pub fn parameter(&mut self, size: u32, alignment: u32) -> Result<Payload, Error> {
        if size == 0 || !alignment.is_power_of_two() || alignment > 128 {
            return Err(self.error("a value has at least one byte, and an alignment that is a power of two up to 128"));
        }
        self.add(Kind::Value, size, alignment)
    }

    /// Adds a buffer in global memory, and returns where its 64-bit address is.
    ///
    /// # Errors
    /// If the arguments pass 2,048 bytes.
    pub fn buffer_parameter(&mut self) -> Result<Payload, Error> {
        self.add(Kind::Buffer, 8, 8)
    }

    /// Adds a buffer that the code reaches through the binding table, and returns its entry for `Surface::table`.
    ///
    /// # Errors
    /// If there are more than 240.
    pub fn surface(&mut self) -> Result<u8, Error> {
        let entry = self.arguments.iter().filter(|argument| argument.kind == Kind::Surface).count();
        if entry == MAX_SURFACES {
            return Err(self.error("the binding table has at most 240 entries"));
        }
        self.arguments.push(Argument { kind: Kind::Surface, offset: 0, size: 0 });
        Ok(entry as u8)
    }

    /// Adds shared local memory whose size the caller gives, and returns where its offset is, as 64 bits.
    ///
    /// # Errors
    /// If the alignment is not a power of two up to 128, or the arguments pass 2,048 bytes.
    pub fn shared_memory_parameter(&mut self, alignment: u32) -> Result<Payload, Error> {
        if !alignment.is_power_of_two() || alignment > 128 {
            return Err(self.error("a local buffer has an alignment that is a power of two up to 128"));
        }
        self.add(Kind::LocalBuffer { alignment }, 8, 8)
    }

    /// Asks for something that the driver knows. Asking again gives the same place.
    ///
    /// # Errors
    /// If the arguments pass 2,048 bytes.
    pub fn supplied(&mut self, what: Supplied) -> Result<Payload, Error> {
        self.add(Kind::Supplied(what), if what == Supplied::WorkDimensions { 4 } else { 12 }, 4)
    }

    /// The first register after the payload so far.
    pub fn first_free_register(&self) -> u32 {
        1 + self.local_id_registers() + self.size.div_ceil(REGISTER).max(1)
    }

    /// Adds static shared local memory, and returns its offset.
    ///
    /// # Errors
    /// If the alignment is not a power of two, or the memory passes 64 KiB.
    pub fn shared_memory(&mut self, size: u32, alignment: u32) -> Result<u32, Error> {
        let offset = self.slm.checked_next_multiple_of(alignment).filter(|_| alignment.is_power_of_two());
        let offset = (offset.filter(|offset| offset.saturating_add(size) <= MAX_SLM))
            .ok_or_else(|| self.error("shared local memory has at most 64 KiB, aligned to a power of two"))?;
        self.slm = offset + size;
        Ok(offset)
    }

    /// Sets the bytes of scratch space of each thread, for all its lanes.
    ///
    /// # Errors
    /// If they are more than 256 KiB.
    pub fn scratch(&mut self, size: u32) -> Result<&mut Self, Error> {
        if size > MAX_SCRATCH {
            return Err(self.error("a thread has at most 256 KiB of scratch space"));
        }
        self.scratch = size;
        Ok(self)
    }

    /// Makes the driver refuse any other size of a group.
    ///
    /// # Errors
    /// If that is empty, or more than 1,024 work items.
    pub fn block_size(&mut self, size: [u32; 3]) -> Result<&mut Self, Error> {
        if !(1..=MAX_GROUP).contains(&size.into_iter().fold(1, u32::saturating_mul)) {
            return Err(self.error("a group has from 1 to 1,024 work items"));
        }
        self.group_size = Some(size);
        Ok(self)
    }

    /// Gives each thread 256 registers, and not 128.
    pub fn large_registers(&mut self) -> &mut Self {
        self.registers = 256;
        self
    }

    /// Adds its section, with the prologue in it.
    pub(super) fn start(&self, module: &mut Module) -> Result<Started, Error> {
        let Prologue { program, skip, entry } =
            prologue(self.local_id_registers(), self.size.div_ceil(REGISTER)).map_err(|why| self.error(why))?;
        let section = module.sections.len();
        let bytes = program.bytes().into();
        module.sections.push(Section { bytes, ..Section::new(&format!("{CODE_STEM}{}", self.name)) });
        let [start, entry] = [0, entry].map(|offset| module.label_at(section, offset, Side::Start));
        Ok(Started { section, start, entry, skip })
    }

    /// Adds its symbols and its part of `.ze_info`, once its section is whole.
    pub(super) fn finish(&self, started: &Started, module: &mut Module, info: usize) {
        let end = module.label_at(started.section, module.sections[started.section].size(), Side::End);
        for (label, name) in [(started.start, &*self.name), (started.entry, "_entry")] {
            let size = Some(Expression::from(end) - label);
            module.symbols.push(Symbol { kind: Symbol::FUNCTION, size, ..Symbol::new(label, name) });
        }
        let mut text = String::new();
        if module.sections[info].bytes.is_empty() {
            text = format!("version: '{VERSION}'\nkernels:\n");
        }
        let _ = self.describe(started.skip, &mut text);
        module.sections[info].bytes.extend(text.bytes());
    }

    fn describe(&self, skip: Option<usize>, out: &mut String) -> core::fmt::Result {
        let Self { name, lanes, registers, slm, scratch, .. } = self;
        // The driver takes the quotes off, and knows no escapes.
        let quote = if name.contains('\'') { '"' } else { '\'' };
        writeln!(out, "  - name: {quote}{name}{quote}\n    execution_env:\n      grf_count: {registers}")?;
        writeln!(out, "      inline_data_payload_size: {REGISTER}\n      simd_size: {lanes}")?;
        if let Some(skip) = skip {
            writeln!(out, "      {SKIP_KEY}: {skip}")?;
        }
        if let Some([x, y, z]) = self.group_size {
            writeln!(out, "      required_work_group_size: [ {x}, {y}, {z} ]")?;
        }
        if *slm != 0 {
            writeln!(out, "      slm_size: {slm}")?;
        }
        self.describe_arguments(out)?;
        if self.has_local_ids {
            writeln!(out, "    per_thread_payload_arguments:\n      - arg_type: local_id\n        offset: 0")?;
            writeln!(out, "        size: {}", self.local_id_registers() * REGISTER)?;
        }
        if *scratch != 0 {
            writeln!(out, "    per_thread_memory_buffers:\n      - type: scratch\n        usage: spill_fill_space")?;
            writeln!(out, "        size: {scratch}")?;
        }
        Ok(())
    }

    fn describe_arguments(&self, out: &mut String) -> core::fmt::Result {
        let mut surfaces = Vec::new();
        let mut index = 0;
        out.extend((!self.arguments.is_empty()).then_some("    payload_arguments:\n"));
        for &Argument { kind, offset, size } in &self.arguments {
            let (name, pointer) = match kind {
                Kind::Supplied(what) => (what.name(), None),
                Kind::Value => ("arg_byvalue", None),
                Kind::Buffer => ("arg_bypointer", Some(["stateless", "global"])),
                Kind::Surface => ("arg_bypointer", Some(["stateful", "global"])),
                Kind::LocalBuffer { .. } => ("arg_bypointer", Some(["slm", "local"])),
            };
            writeln!(out, "      - arg_type: {name}\n        offset: {offset}\n        size: {size}")?;
            if let Some([mode, space]) = pointer {
                writeln!(out, "        addrmode: {mode}\n        addrspace: {space}\n        access_type: readwrite")?;
            }
            match kind {
                Kind::Supplied(_) => continue,
                Kind::Surface => surfaces.push(index),
                Kind::LocalBuffer { alignment } => writeln!(out, "        slm_alignment: {alignment}")?,
                Kind::Value | Kind::Buffer => {}
            }
            writeln!(out, "        arg_index: {index}")?;
            index += 1;
        }
        out.extend((!surfaces.is_empty()).then_some("    binding_table_indices:\n"));
        (surfaces.iter().enumerate())
            .try_for_each(|(entry, index)| writeln!(out, "      - bti_value: {entry}\n        arg_index: {index}"))
    }
}
