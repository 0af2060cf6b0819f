//! The directives that describe a kernel in a source.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::Label;
use isa_core::listing::{Directives, Line};
use isa_core::module::{Definition, Error, Globals, Module, Place, Section, Side, Symbol};

use super::build::{self, Entry};
use super::file::{HIGH_HALF, LOW_HALF};
use super::kernel::Kernel;
use super::survey::Survey;
use super::update;
use crate::Processor;

struct Declared<T> {
    kernel: Kernel<T>,
    code: usize,
    symbol: Label,
    span: Range<u32>,
}

/// `.kernel`, and the directives that describe the last one.
#[derive(Default)]
pub struct KernelDirectives<T> {
    kernels: Vec<Declared<T>>,
    /// The offsets of the last kernel's parameters and shared variables.
    offsets: BTreeMap<String, i64>,
    /// Every name that has been one of those.
    spans: BTreeMap<String, Range<u32>>,
}

impl<T: Processor> KernelDirectives<T> {
    fn start(&mut self, line: &mut Line<'_>) -> Result<(), Error> {
        let name = line.word()?;
        let symbol = line.label(&name);
        if !matches!(line.module().definition(symbol), Definition::Unbound) {
            return Err(line.error(format!("`{name:.200}` is defined twice")));
        }
        let kernel = Kernel::new(&name);
        kernel.check().map_err(|error| line.error(error.message))?;
        let module = line.module();
        let code = module.sections.len();
        module.sections.push(Section::new(&format!(".text.{name}")));
        module.define(symbol, Definition::At(Place { section: code, offset: 0, side: Side::Start }));
        line.enter(code);
        self.kernels.push(Declared { kernel, code, symbol, span: line.last() });
        self.offsets.clear();
        Ok(())
    }

    /// One to `N` numbers.
    fn numbers<const N: usize>(&self, line: &mut Line<'_>, most: u32) -> Result<[Option<u32>; N], Error> {
        let mut numbers = [None; N];
        for (index, number) in numbers.iter_mut().enumerate() {
            if index == 0 || line.eat(",") {
                *number = Some(line.number(0..=most.into(), Some(self))? as u32);
            }
        }
        Ok(numbers)
    }

    fn kernel(&mut self, line: &Line<'_>) -> Result<&mut Kernel<T>, Error> {
        let last = self.kernels.last_mut().map(|declared| &mut declared.kernel);
        last.ok_or_else(|| Error::new("this describes a kernel, so `.kernel NAME` comes first").at(line.span()))
    }

    /// `NAME, size[, alignment]`. Without an alignment, it is the largest up to 8 that divides the size.
    fn variable(&mut self, line: &mut Line<'_>) -> Result<(), Error> {
        let name = line.word()?;
        if self.offsets.contains_key(&name) {
            return Err(line.error("the kernel has this name already"));
        }
        self.spans.insert(name.clone(), line.last());
        line.comma()?;
        let [size, alignment] = self.numbers(line, u32::MAX)?;
        let size = size.unwrap_or(0);
        let alignment = alignment.unwrap_or(1 << size.trailing_zeros().min(3));
        let kernel = self.kernel(line)?;
        let offset = match line.name() {
            ".param" => {
                kernel.parameter(size, alignment).map(|_| T::TRAITS.bank().parameters + kernel.parameter_bytes() - size)
            }
            _ => kernel.shared_memory(size, alignment),
        };
        self.offsets.insert(name, offset.map_err(|error| Error::new(error.message).at(line.span()))?.into());
        Ok(())
    }
}

impl<T: Processor> Directives for KernelDirectives<T> {
    fn directive(&mut self, line: &mut Line<'_>) -> Result<bool, Error> {
        let kernel = match line.name() {
            ".kernel" => return self.start(line).map(|()| true),
            ".param" | ".shared" => return self.variable(line).map(|()| true),
            ".stack" => {
                let bytes = line.number(0..=u32::MAX.into(), Some(self))?;
                self.kernel(line)?.stack(bytes as u32)
            }
            ".registers" => {
                let count = line.number(0..=u8::MAX.into(), Some(self))?;
                self.kernel(line)?.registers(count as u8)
            }
            ".block_size" | ".cluster_size" => {
                let size = self.numbers(line, u32::MAX)?.map(|number| number.unwrap_or(1));
                let kernel = self.kernel(line)?;
                if line.name() == ".block_size" { kernel.block_size(size) } else { kernel.cluster_size(size) }
            }
            _ => return Ok(false),
        };
        kernel.check().map(|()| true).map_err(|error| Error::new(error.message).at(line.span()))
    }

    fn predefined(&self, name: &str) -> Option<i64> {
        self.offsets.get(name).copied()
    }

    fn relocation(&self, name: &str) -> Option<u32> {
        [("lo", LOW_HALF), ("hi", HIGH_HALF)].into_iter().find(|(own, _)| *own == name).map(|(_, kind)| kind)
    }

    fn finish(&mut self, module: &mut Module, names: &[Symbol]) -> Result<(), Error> {
        let Some(first) = self.kernels.first() else { return update::update::<T>(module) };
        if module.header.is_some() {
            return Err(Error::new("a source with `.elf_header` states its own attributes, and cannot have `.kernel`")
                .at(first.span.clone()));
        }
        let mut defined = names.iter().filter(|it| !matches!(module.definition(it.label), Definition::Unbound));
        if let Some(span) = defined.find_map(|it| self.spans.get(&it.name)) {
            return Err(Error::new("a label has this name too").at(span.clone()));
        }
        if let Some(symbol) = module.symbols.iter().find(|symbol| symbol.is_imported) {
            return Err(Error::new("a source with `.kernel` cannot import a symbol").at(symbol.span.clone()));
        }
        let is_stray = |(index, section): &(usize, &Section)| {
            section.is_code() && section.size() != 0 && self.kernels.binary_search_by_key(index, |it| it.code).is_err()
        };
        if let Some((_, section)) = module.sections.iter().enumerate().find(is_stray) {
            let message = format!("the code in `{:.200}` is in no kernel; put it after a `.kernel`", section.name);
            return Err(Error::new(message).at(first.span.clone()));
        }
        // The assembler finds the same fault next, and knows the labels' names.
        if module.resolve(Globals::Final).is_err() {
            return Ok(());
        }
        build::resolve(module)?;
        build::check(self.kernels.iter().map(|it| &it.kernel)).map_err(|error| Error::new(error.message))?;
        let survey = |it: &Declared<T>| {
            let survey = Survey::of(&it.kernel, &module.sections[it.code].bytes);
            survey.map_err(|message| Error::new(message).at(it.span.clone()))
        };
        let surveys = self.kernels.iter().map(survey).collect::<Result<Vec<_>, _>>()?;
        let entries = self.kernels.iter().map(|it| Entry { kernel: &it.kernel, code: it.code, symbol: it.symbol });
        build::complete(module, &Vec::from_iter(entries), &surveys)
    }
}
