//! The directives that LLVM has for AMDHSA.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::marker::PhantomData;
use core::ops::Range;

use isa_core::listing::{Dialect, Directives, Line};
use isa_core::module::{
    Binding, Definition, Error, Evaluator, Expression, Fixup, Function, Module, Place, Section, Side, Slot, Symbol,
};
use isa_core::{Instruction, Label};
use isa_kernel::elf::constants::{STV_DEFAULT, STV_PROTECTED};

use super::chip::TargetId;
use super::descriptor::{self, Descriptor, Values};
use super::survey::Usage;
use super::{Processor, functions, metadata, relocation};
use crate::dialect::Llvm;

const DEFAULT_VERSION: u8 = 6;
const NEXT_VECTOR: &str = ".amdgcn.next_free_vgpr";
const NEXT_SCALAR: &str = ".amdgcn.next_free_sgpr";

/// One `.amdhsa_kernel`. Its fields may name what is defined later.
struct Described {
    code: Label,
    descriptor: Label,
    /// Whether the source has defined the descriptor's symbol itself, and so says all about both symbols.
    is_declared: bool,
    fields: BTreeMap<&'static str, (Expression, Range<u32>)>,
    span: Range<u32>,
}

/// The registers that the instructions so far name. Few sources ask, so they are decoded only then.
#[derive(Default)]
struct Seen {
    code: Vec<u8>,
    usage: Usage,
}

impl Seen {
    fn usage<T: Processor>(&mut self) -> &mut Usage {
        Instruction::<T>::decode_all(&self.code).flatten().for_each(|(_, it)| self.usage.note(0, &it));
        self.code.clear();
        &mut self.usage
    }
}

/// The state of a source for the target `T`.
pub struct Hsa<T> {
    /// The chip that the caller, or a `.target`, asks for.
    asked: Option<TargetId>,
    id: Option<TargetId>,
    version: u8,
    kernels: Vec<Described>,
    /// The `.amdhsa_kernel` whose end has not come, and whether an instruction stands in it.
    open: Option<(Described, bool)>,
    notes: Vec<u8>,
    seen: RefCell<Seen>,
    target: PhantomData<T>,
}

impl<T> Default for Hsa<T> {
    fn default() -> Self {
        Self {
            asked: None,
            id: None,
            version: DEFAULT_VERSION,
            kernels: Vec::new(),
            open: None,
            notes: Vec::new(),
            seen: RefCell::default(),
            target: PhantomData,
        }
    }
}

impl<T: Processor> Hsa<T> {
    /// For a source that must be for this chip.
    ///
    /// # Errors
    /// If the chip has other instructions.
    pub fn for_variant(name: &str) -> Result<Self, Error> {
        Ok(Self { asked: Some(TargetId::named::<T>(name).map_err(Error::new)?), ..Self::default() })
    }

    fn id(&self) -> TargetId {
        self.id.or(self.asked).unwrap_or(TargetId::new::<T>())
    }

    fn target(&mut self, line: &mut Line<'_>) -> Result<(), Error> {
        let id = TargetId::parse::<T>(&String::from_utf8_lossy(&line.string()?)).map_err(|why| line.error(why))?;
        let differs = |asked: Option<bool>, own: Option<bool>| asked.is_some() && asked != own;
        if let Some(asked) = self.asked
            && (asked.model != id.model || differs(asked.xnack, id.xnack) || differs(asked.sramecc, id.sramecc))
        {
            return Err(line.error(format!("this source is being assembled for `{}`", asked.text())));
        }
        match self.id.replace(id) {
            Some(earlier) if earlier != id => Err(line.error("an earlier line has another id")),
            _ => Ok(()),
        }
    }

    /// The `.target` that every source may have names the chip too, so the object must not be for its sibling.
    fn plain_target(&mut self, line: &mut Line<'_>) -> Result<(), Error> {
        let name = line.skip()?.trim_matches('"').to_lowercase();
        let id = TargetId::parse::<T>(&name).or_else(|_| TargetId::named::<T>(&name));
        let id = id.ok().filter(|id| self.id.or(self.asked).is_none_or(|known| known.model == id.model));
        self.asked.get_or_insert(id.ok_or_else(|| line.error("this source is for another target"))?);
        Ok(())
    }

    fn start_kernel(&mut self, line: &mut Line<'_>) -> Result<(), Error> {
        let name = line.word()?;
        let code = line.label(&name);
        let descriptor = line.label(&format!("{name}.kd"));
        let span = line.last();
        let index = line.section();
        let module = line.module();
        let offset = module.sections[index].size();
        let is_declared = module.place(descriptor).is_some_and(|it| (it.section, it.offset) == (index, offset));
        let is_new = matches!(module.definition(descriptor), Definition::Unbound);
        self.open =
            Some((Described { code, descriptor, is_declared, fields: BTreeMap::new(), span: span.clone() }, false));
        if !is_new && !is_declared {
            return Err(line.error(format!("`{name:.200}.kd` is defined already")));
        }
        if is_new {
            let side = Side::After(module.sections[index].paddings.len() as u32);
            module.define(descriptor, Definition::At(Place { section: index, offset, side }));
        }
        let section = &mut module.sections[index];
        let distance = Fixup::new(offset + descriptor::ENTRY, Slot::Data(8), Expression::from(code) - descriptor);
        section.fixups.push(Fixup { span, ..distance });
        section.bytes.extend([0; descriptor::SIZE]);
        Ok(())
    }

    fn inside_kernel(&mut self, line: &mut Line<'_>) -> Result<(), Error> {
        if line.name() == ".end_amdhsa_kernel" {
            let has_code = self.open.as_ref().is_some_and(|(_, has_code)| *has_code);
            self.kernels.extend(self.open.take().map(|(kernel, _)| kernel));
            return if has_code { Err(line.error("an instruction stands in this `.amdhsa_kernel`")) } else { Ok(()) };
        }
        let Some(name) = line.name().strip_prefix(".amdhsa_").filter(|name| *name != "kernel") else {
            self.open = None;
            return Err(line.error("expected a field of `.amdhsa_kernel`, or `.end_amdhsa_kernel`"));
        };
        let field = descriptor::named(name, &T::TRAITS)
            .ok_or_else(|| line.error(format!("a descriptor for {} has no such field", T::NAME)))?;
        let value = (line.expression(Some(self))?, line.last());
        match self.open.as_mut().and_then(|(kernel, _)| kernel.fields.insert(field.name, value)) {
            Some(_) => Err(Error::new("this field is given twice").at(line.span())),
            None => Ok(()),
        }
    }

    /// A source resets the counts of registers between its kernels.
    fn set_count(&mut self, line: &mut Line<'_>) -> Result<bool, Error> {
        let Some(name) = [NEXT_VECTOR, NEXT_SCALAR].into_iter().find(|name| line.eat(name)) else { return Ok(false) };
        if !line.eat("=") {
            line.comma()?;
        }
        let count = line.number(0..=u32::MAX.into(), Some(self))? as u32;
        let usage = self.seen.get_mut().usage::<T>();
        if name == NEXT_VECTOR { &mut usage.vectors } else { &mut usage.scalars }.named = count;
        Ok(true)
    }

    fn write_descriptors(&self, module: &mut Module) -> Result<(), Error> {
        let has_xnack = TargetId::of::<T>(module).reserves_xnack();
        let mut evaluator = Evaluator::new(module);
        let mut made = Vec::new();
        for kernel in &self.kernels {
            let mut values = Values::new();
            for (&name, (value, span)) in &kernel.fields {
                values.insert(name, evaluator.number(value).map_err(|error| error.at(span.clone()))?);
            }
            let descriptor = Descriptor::new(&values, &T::TRAITS, has_xnack).map_err(|(name, why)| {
                Error::new(why).at(kernel.fields.get(name).map_or(&kernel.span, |(_, span)| span).clone())
            })?;
            made.extend(module.place(kernel.descriptor).map(|place| (place, descriptor)));
        }
        for (place, descriptor) in made {
            module.sections[place.section].bytes[place.offset..][..descriptor::SIZE].copy_from_slice(&descriptor.0);
        }
        Ok(())
    }

    /// A descriptor is as visible as its code, which nothing may then replace.
    fn name_descriptors(&self, module: &mut Module) {
        let indices = BTreeMap::from_iter(module.symbols.iter().enumerate().map(|(index, it)| (it.label, index)));
        for kernel in self.kernels.iter().filter(|kernel| !kernel.is_declared) {
            let Some((&code, &own)) = indices.get(&kernel.code).zip(indices.get(&kernel.descriptor)) else { continue };
            let Symbol { binding, other, .. } = module.symbols[code];
            module.symbols[code].other |= if other & 3 == STV_DEFAULT { STV_PROTECTED } else { 0 };
            let symbol = &mut module.symbols[own];
            (symbol.kind, symbol.size) = (Symbol::OBJECT, Some((descriptor::SIZE as i64).into()));
            if symbol.binding == Binding::Local {
                symbol.binding = binding;
            }
            if symbol.other == STV_DEFAULT {
                symbol.other = other & 3;
            }
        }
    }
}

impl<T: Processor> Directives for Hsa<T> {
    fn directive(&mut self, line: &mut Line<'_>) -> Result<bool, Error> {
        match line.name() {
            _ if self.open.is_some() => self.inside_kernel(line)?,
            ".amdgcn_target" => self.target(line)?,
            ".target" => self.plain_target(line)?,
            ".amdhsa_code_object_version" => self.version = line.number(4..=6, Some(self))? as u8,
            ".amdhsa_kernel" => self.start_kernel(line)?,
            ".amdgpu_metadata" => {
                let (text, start) = line.body();
                let note = metadata::assemble(text, start).map_err(|error| error.at(line.span()))?;
                self.notes.extend(note);
            }
            ".wave64" if T::TRAITS.lanes == 64 => {}
            ".wave64" => return Err(line.error("this source is being assembled for waves of 32")),
            ".amdgpu_lds" => {
                let why = "no linker places these symbols; give shared memory fixed addresses, and its size in \
                    `.amdhsa_group_segment_fixed_size`";
                return Err(line.error(format!("`.amdgpu_lds` is not supported: {why}")));
            }
            ".set" | ".equ" => return self.set_count(line),
            name if name.starts_with(".amdhsa_") || name == ".end_amdhsa_kernel" => {
                return Err(line.error("no `.amdhsa_kernel` comes before"));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn instruction(&mut self, bytes: &[u8]) {
        self.seen.get_mut().code.extend_from_slice(bytes);
        if let Some((_, has_code)) = &mut self.open {
            *has_code = true;
        }
    }

    fn predefined(&self, name: &str) -> Option<i64> {
        Some(match name {
            NEXT_VECTOR => self.seen.borrow_mut().usage::<T>().vectors.named.into(),
            NEXT_SCALAR => self.seen.borrow_mut().usage::<T>().scalars.named.into(),
            _ => return Llvm.predefined(self.id().model.name, name),
        })
    }

    fn function(&self, name: &str) -> Option<&'static Function> {
        functions::named::<T>(name)
    }

    fn relocation(&self, name: &str) -> Option<u32> {
        relocation::asked_by(name)
    }

    fn finish(&mut self, module: &mut Module, _: &[Symbol]) -> Result<(), Error> {
        if let Some((kernel, _)) = &self.open {
            return Err(Error::new("`.end_amdhsa_kernel` is missing after this").at(kernel.span.clone()));
        }
        let id = self.id();
        if self.version < id.least_version() {
            let (name, least) = (id.model.name, id.least_version());
            return Err(Error::new(format!("{name} needs `.amdhsa_code_object_version {least}`")));
        }
        module.header.get_or_insert(id.header(self.version));
        self.write_descriptors(module)?;
        self.name_descriptors(module);
        if !self.notes.is_empty() {
            module.sections.push(metadata::section(core::mem::take(&mut self.notes)));
        }
        let code = module.sections.iter_mut().filter(|section| section.is_code());
        code.for_each(|section: &mut Section| section.alignment = section.alignment.max(4));
        Ok(())
    }
}
