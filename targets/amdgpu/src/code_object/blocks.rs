//! Descriptors and metadata as the directives that make them.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::{Evaluator, Module, Operator, Section, Symbol, Term};
use isa_kernel::elf::constants::{STV_DEFAULT, STV_PROTECTED};
use isa_kernel::elf::notes;
use isa_kernel::source::{Block, Names};

use super::chip::TargetId;
use super::descriptor::{self, Found, SIZE};
use super::{Processor, metadata};

/// The descriptors and the notes that their directives make again, bit for bit.
pub fn blocks<T: Processor>(module: &Module, names: &Names<'_>) -> Vec<Block> {
    let has_xnack = TargetId::of::<T>(module).reserves_xnack();
    let symbols = BTreeMap::from_iter(module.symbols.iter().map(|symbol| (symbol.label, symbol)));
    // How many symbols each place with a label has.
    let mut places = BTreeMap::new();
    for (label, place) in module.labels().filter_map(|label| Some((label, module.place(label)?))) {
        *places.entry((place.section, place.offset)).or_insert(0) += usize::from(symbols.contains_key(&label));
    }
    let mut evaluator = Evaluator::new(module);
    let kernel = |found: Found<'_>| {
        let Found { symbol, place, .. } = found;
        let range = place.offset..place.offset + SIZE;
        let [Term::Label(code), Term::Label(own), Term::Operator(Operator::Subtract)] =
            *found.distance(module)?.terms()
        else {
            return None;
        };
        let code = symbols.get(&code).filter(|code| code.name == found.name && own == symbol.label)?;
        let fixups = &module.sections[place.section].fixups;
        let before = |offset: usize| fixups.partition_point(|fixup| fixup.offset < offset);
        let is_whole = before(range.end) - before(range.start.saturating_sub(7)) == 1
            && places.range((place.section, range.start + 1)..(place.section, range.end)).next().is_none();
        (is_whole && names.is_own(code.label) && names.is_own(own)).then_some(())?;
        let values = found.descriptor.values(&T::TRAITS, has_xnack)?;
        let fields = String::from_iter(values.iter().map(|(name, value)| format!("    .amdhsa_{name} {value}\n")));
        let defines_symbols = places[&(place.section, place.offset)] == 1
            && (symbol.kind, symbol.binding, symbol.other) == (Symbol::OBJECT, code.binding, code.other)
            && (STV_DEFAULT + 1..=STV_PROTECTED).contains(&code.other)
            && symbol.size.as_ref().is_some_and(|size| evaluator.number(size) == Ok(SIZE as i64));
        let text = format!(".amdhsa_kernel {}\n{fields}.end_amdhsa_kernel\n", names.of(code.label));
        Some(Block { section: place.section, range, text, defines_symbols, makes_section: false })
    };
    let mut blocks = Vec::from_iter(descriptor::find(module).into_iter().filter_map(kernel));
    let has_no_label = |index: usize| places.range((index, 0)..(index + 1, 0)).next().is_none();
    let first = module.section(".note").filter(|&index| has_no_label(index));
    blocks.extend(first.and_then(|index| note_section(index, &module.sections[index])));
    blocks
}

fn note_section(index: usize, section: &Section) -> Option<Block> {
    let usual = metadata::section(Vec::new());
    let shape = |it: &Section| (it.kind, it.flags, it.alignment, it.address, it.fixups.len());
    let is_whole = notes(&section.bytes).last()?.range.end == section.bytes.len();
    (is_whole && shape(section) == shape(&usual)).then_some(())?;
    let text = notes(&section.bytes).map(|note| {
        Some(format!(".amdgpu_metadata\n{}.end_amdgpu_metadata\n", metadata::disassemble(&note, &section.bytes)?))
    });
    let text = text.collect::<Option<_>>()?;
    Some(Block { section: index, range: 0..section.bytes.len(), text, defines_symbols: false, makes_section: true })
}
