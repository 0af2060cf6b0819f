//! Joins kernels and programs to one module.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::vec::Vec;

use isa_core::module::{Binding, Error, Fixup, Module, Note, Section, Side, Symbol};
use isa_core::{Label, Target};
use isa_kernel::link::{Linker, name_functions};

use super::{Kernel, info};
use crate::{Instruction, Program, Wait, XeHpg, sync};

/// A program whose data is in the joint module, and whose code is still to be copied.
struct Part {
    module: Module,
    /// What each of its labels is in the joint module. Those in its code are not bound there.
    names: Vec<Label>,
}

fn offset_in_code(module: &Module, label: Label) -> Option<usize> {
    module.place(label).filter(|place| place.section == 0).map(|place| place.offset)
}

impl Part {
    fn new(program: &Program<XeHpg>, linker: &mut Linker) -> Result<Self, Error> {
        let mut module = program.module().clone();
        name_functions(&mut module);
        let (functions, others) = module.symbols.drain(..).partition(|symbol| symbol.kind == Symbol::FUNCTION);
        module.symbols = others;
        let names = linker.append(&module, |index, section| (index != 0).then(|| section.name.clone()), &[0])?;
        module.symbols = functions;
        Ok(Self { module, names })
    }

    /// Appends its code to a section, and returns its labels as that copy has them.
    fn copy(&self, to: &mut Module, section: usize) -> Result<Vec<Label>, Error> {
        let code = &self.module.sections[0];
        // After compacted instructions, the gap is no whole number of `nop`s.
        let short =
            Instruction::<XeHpg>::new(sync(Wait::Nop).compacted()).map_err(|why| Error::new(format!("{why}")))?;
        let target = &mut to.sections[section];
        let filler = if target.gap(code.alignment).is_multiple_of(XeHpg::PADDING.len()) {
            XeHpg::PADDING
        } else {
            &short.bytes()[..]
        };
        if !target.align(code.alignment.max(short.size()), filler) {
            return Err(to.error_at(section, to.sections[section].size(), 0..0, "the code ends inside an instruction"));
        }
        let start = target.size();
        target.bytes.extend(&code.bytes);
        target.notes.extend(code.notes.iter().map(|note| Note { offset: start + note.offset, ..note.clone() }));
        let labels = Vec::from_iter(self.module.labels().map(|label| match offset_in_code(&self.module, label) {
            Some(offset) => to.label_at(section, start + offset, Side::Start),
            None => self.names[label.index()],
        }));
        to.sections[section].fixups.extend(code.fixups.iter().map(|fixup| {
            let mut fixup = Fixup { offset: start + fixup.offset, ..fixup.clone() };
            fixup.rename(|label| labels[label.index()]);
            fixup
        }));
        to.symbols.extend(self.module.symbols.iter().map(|symbol| {
            let mut symbol = Symbol { label: labels[symbol.label.index()], binding: Binding::Local, ..symbol.clone() };
            symbol.size.iter_mut().for_each(|size| size.rename(|label| labels[label.index()]));
            symbol
        }));
        Ok(labels)
    }
}

/// For each undefined symbol that names a function, the parts that define it, with their own labels for it.
fn functions(module: &Module, parts: &[Part]) -> BTreeMap<Label, Vec<(usize, Label)>> {
    let wanted = module.symbols.iter().filter(|symbol| module.place(symbol.label).is_none());
    let wanted = BTreeMap::from_iter(wanted.map(|symbol| (&*symbol.name, symbol.label)));
    let mut functions = BTreeMap::<_, Vec<_>>::new();
    for (index, part) in parts.iter().enumerate() {
        for symbol in &part.module.symbols {
            if let Some(&label) = wanted.get(&*symbol.name) {
                functions.entry(label).or_default().push((index, symbol.label));
            }
        }
    }
    functions
}

pub(super) fn join(kernels: &[(&Kernel, &Program<XeHpg>)], shared: &[&Program<XeHpg>]) -> Result<Module, Error> {
    if kernels.is_empty() {
        return Err(Error::new("a zebin needs a kernel"));
    }
    let mut linker = Linker::new(Module::new());
    let programs = kernels.iter().map(|(_, program)| *program).chain(shared.iter().copied());
    let parts = programs.map(|program| Part::new(program, &mut linker)).collect::<Result<Vec<_>, _>>()?;
    let mut module = linker.module;
    let functions = functions(&module, &parts);
    if let Some((&label, _)) = functions.iter().find(|(_, parts)| parts.len() > 1) {
        return Err(Error::new(format!("the symbol {} is defined twice", module.name_of(label))));
    }
    let info = info::section(&mut module);
    for (own, (kernel, _)) in kernels.iter().enumerate() {
        let started = kernel.start(&mut module)?;
        let mut copies = BTreeMap::new();
        let mut wanted = BTreeSet::from([own]);
        while let Some(index) = wanted.pop_first() {
            let labels = parts[index].copy(&mut module, started.section)?;
            let called = Vec::from_iter(labels.iter().filter_map(|label| Some(functions.get(label)?[0].0)));
            copies.insert(index, labels);
            wanted.extend(called.into_iter().filter(|part| !copies.contains_key(part)));
        }
        let Section { fixups, .. } = &mut module.sections[started.section];
        let copied = |label: Label| functions.get(&label).map_or(label, |it| copies[&it[0].0][it[0].1.index()]);
        fixups.iter_mut().for_each(|fixup| fixup.rename(copied));
        kernel.finish(&started, &mut module, info);
    }
    module.symbols.retain(|symbol| !functions.contains_key(&symbol.label));
    Ok(module)
}
