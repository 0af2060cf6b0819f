//! Makes the attributes of a cubin that was read hold for its code again: exits, registers and barriers.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use isa_core::module::{Error, Evaluator, Expression, Fixup, Globals, Link, Module, Piece, Side, Slot, Symbol};
use isa_core::{Flow, Instruction};

use super::file::is_kernel;
use super::graph::{Graph, SIZE};
use super::records::{self, Record, Records};
use super::survey::{MAX_EXITS, Survey};
use super::{data, registers};
use crate::Processor;

/// Where older cubins have the count of barriers, in the flags of the code's section.
const BARRIERS_AT: u32 = 20;

/// A section of code, with what it needs and what the attributes grant.
#[derive(Default)]
struct Function {
    /// The index of its symbol.
    symbol: usize,
    survey: Survey,
    /// The offsets of words that are no instruction that we know.
    unknown: BTreeSet<u32>,
    registers: u32,
    has_calls: bool,
    /// The section and the offset of its count of registers, and that count.
    granted: Option<(usize, usize, u32)>,
    /// The section of its attributes.
    information: Option<usize>,
    records: Vec<Record>,
}

impl Function {
    fn record(&self, attribute: u8) -> Option<&Record> {
        self.records.iter().find(|record| record.attribute == attribute)
    }

    fn barriers(&self, module: &Module, code: usize) -> u8 {
        let in_flags = (module.sections[code].flags >> BARRIERS_AT & 31) as u8;
        self.record(records::NUM_BARRIERS).map_or(in_flags, |record| record.value as u8)
    }
}

/// `Format::update`.
pub fn update<T: Processor>(module: &mut Module) -> Result<(), Error> {
    data::adopt(module)?;
    let mut functions = functions::<T>(module)?;
    // A kernel's counts cover what it calls in other sections.
    let mut registers = 0;
    let mut barriers = 0;
    for (&code, it) in functions.iter().filter(|(_, it)| !is_kernel(&module.symbols[it.symbol])) {
        if it.granted.is_none_or(|(.., count)| it.registers > count) {
            registers = registers.max(it.registers);
        }
        if it.survey.barriers > it.barriers(module, code) {
            barriers = barriers.max(it.survey.barriers);
        }
    }
    for function in functions.values_mut().filter(|function| function.has_calls) {
        function.registers = function.registers.max(registers);
        function.survey.barriers = function.survey.barriers.max(barriers);
    }
    // Counts are changed in place, so they come before anything moves a record.
    for (&code, function) in functions.iter().filter(|(_, function)| !function.survey.changes_registers) {
        raise_registers(module, code, function).map_err(|why| refusal(module, function.symbol, &why))?;
    }
    for (&code, function) in &functions {
        rewrite_records(module, code, function)?;
    }
    if functions.values().any(|function| function.survey.changes_registers) {
        module.resolve(Globals::Final)?;
    }
    for (&code, function) in functions.iter().filter(|(_, function)| function.survey.changes_registers) {
        check_changes::<T>(module, code, function).map_err(|why| refusal(module, function.symbol, &why))?;
    }
    Ok(())
}

fn refusal(module: &Module, symbol: usize, why: &str) -> Error {
    let Symbol { name, span, .. } = &module.symbols[symbol];
    Error::new(format!("`{name:.200}`: {why}")).at(span.clone())
}

/// By the indices of their sections.
fn functions<T: Processor>(module: &Module) -> Result<BTreeMap<usize, Function>, Error> {
    let mut functions = BTreeMap::new();
    for (index, symbol) in module.symbols.iter().enumerate().filter(|(_, it)| it.kind == Symbol::FUNCTION) {
        let Some(place) = module.place(symbol.label).filter(|it| module.sections[it.section].is_code()) else {
            continue;
        };
        if is_kernel(symbol) && place.offset != 0 {
            return Err(refusal(module, index, "a kernel starts its section, so new code goes after its label"));
        }
        if place.offset == 0 && (is_kernel(symbol) || !functions.contains_key(&place.section)) {
            functions.insert(place.section, Function { symbol: index, ..Function::default() });
        }
    }
    for (&code, function) in &mut functions {
        let bytes = &module.sections[code].bytes;
        if !bytes.len().is_multiple_of(SIZE) {
            return Err(refusal(module, function.symbol, "its code is not a whole number of instructions"));
        }
        for (offset, word) in (0..).step_by(SIZE).zip(bytes.chunks(SIZE)) {
            let Ok(instruction) = Instruction::<T>::decode(word) else {
                function.unknown.insert(offset as u32);
                continue;
            };
            function.survey.note(offset, instruction);
            function.registers = function.registers.max(registers::need(&instruction));
            function.has_calls |= instruction.flow_if_taken() == Flow::Call && instruction.targets().next().is_none();
        }
    }
    for index in (0..module.sections.len()).filter(|&index| module.sections[index].kind == records::INFORMATION) {
        let records = records::read(module, index)?;
        for record in records.iter().filter(|it| it.attribute == records::REGCOUNT && it.words.len() == 2) {
            if !module.sections[index].fixups_at(record.place(1)).is_empty() {
                let why = "a count of registers must be a number that is known by its line";
                return Err(module.error_at(index, record.place(1), 0..0, why));
            }
            let place = record.symbol(module, index).and_then(|label| module.place(label));
            if let Some(function) = place.filter(|it| it.offset == 0).and_then(|it| functions.get_mut(&it.section)) {
                function.granted = Some((index, record.place(1), record.words[1]));
            }
        }
        if let Some(function) = records::code_of(module, index).and_then(|code| functions.get_mut(&code)) {
            (function.information, function.records) = (Some(index), records);
        }
    }
    Ok(functions)
}

fn raise_registers(module: &mut Module, code: usize, function: &Function) -> Result<(), String> {
    let needed = function.registers;
    let Some((section, offset, _)) = function.granted.filter(|(.., count)| needed > *count) else { return Ok(()) };
    registers::check_last(needed).map_err(|why| format!("the code {why}"))?;
    for record in [records::REQNTID, records::MAX_THREADS].into_iter().filter_map(|it| function.record(it)) {
        registers::check_block(record.words.iter().copied().fold(1, u32::saturating_mul), needed)?;
    }
    module.sections[section].bytes[offset..][..4].copy_from_slice(&needed.to_le_bytes());
    if let Some((section, limit)) = function.information.zip(function.record(records::MAXREG_COUNT)) {
        let raised = limit.value.max(needed as u16);
        if limit.words.is_empty() {
            module.sections[section].bytes[limit.offset + 2..][..2].copy_from_slice(&raised.to_le_bytes());
        }
    }
    if let Link::Number(info @ 0x100_0000..) = &mut module.sections[code].info {
        *info = *info & 0xff_ffff | needed << 24;
    }
    Ok(())
}

/// The count that such a kernel starts with is part of its plan, so it is never raised.
fn check_changes<T: Processor>(module: &Module, code: usize, function: &Function) -> Result<(), String> {
    if function.record(records::REG_RECONFIG).is_none() && is_kernel(&module.symbols[function.symbol]) {
        return Err("`USETMAXREG` needs the attribute REG_RECONFIG, which this kernel lacks".into());
    }
    let Some((.., count)) = function.granted.filter(|_| function.unknown.is_empty()) else { return Ok(()) };
    let decoded = Instruction::<T>::decode_all(&module.sections[code].bytes).map(|it| it.map(|(_, it)| it));
    let code = decoded.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
    registers::check_changes(&code, &Graph::of(&code)?, count)
}

fn rewrite_records(module: &mut Module, code: usize, function: &Function) -> Result<(), Error> {
    let Some(section) = function.information else { return Ok(()) };
    let end = module.sections[section].bytes.len();
    let piece = |attribute: u8, Records { bytes, fixups }: Records| {
        let range = function.record(attribute).map_or(end..end, |record| record.offset..record.end());
        Piece { range, bytes, fixups, ..Piece::default() }
    };
    let mut pieces = Vec::new();
    if function.survey.barriers > function.barriers(module, code) {
        if module.header.is_some_and(|header| header.abi_version < 8) {
            return Err(refusal(module, function.symbol, "a cubin from before CUDA 13 cannot be given more barriers"));
        }
        let mut new = Records::default();
        new.byte(records::NUM_BARRIERS, function.survey.barriers);
        pieces.push(piece(records::NUM_BARRIERS, new));
    }
    if let Some(exits) = changed_exits(module, section, function) {
        if exits.len() > MAX_EXITS {
            return Err(refusal(module, function.symbol, &format!("the code has more than {MAX_EXITS} exits")));
        }
        let mut new = Records::default();
        if !exits.is_empty() {
            new.words(records::EXIT_INSTR_OFFSETS, &exits);
        }
        let start = module.label_at(code, 0, Side::End);
        for (at, exit) in (4..).step_by(4).zip(exits) {
            let label = module.label_at(code, exit as usize, Side::Instruction);
            new.fixups.push(Fixup::new(at, Slot::Data(4), Expression::from(label) - start));
        }
        pieces.push(piece(records::EXIT_INSTR_OFFSETS, new));
    }
    pieces.sort_by_key(|piece| piece.range.start);
    if pieces.is_empty() { Ok(()) } else { module.splice(section, pieces).map(drop) }
}

/// The offsets of the exits, unless the attribute has just those.
fn changed_exits(module: &Module, section: usize, function: &Function) -> Option<Vec<u32>> {
    let record = function.record(records::EXIT_INSTR_OFFSETS);
    if record.is_none() && !is_kernel(&module.symbols[function.symbol]) {
        return None;
    }
    let mut evaluator = Evaluator::new(module);
    let mut listed = BTreeSet::new();
    for (record, word) in record.into_iter().flat_map(|it| (0..it.words.len()).map(move |word| (it, word))) {
        listed.insert(match module.sections[section].fixups_at(record.place(word)).first() {
            Some(fixup) => evaluator.number(&fixup.aim.to_expression()).ok().map(|offset| offset as u32),
            None => Some(record.words[word]),
        });
    }
    let unknown = listed.iter().flatten().filter(|offset| function.unknown.contains(offset));
    let exits = BTreeSet::from_iter(function.survey.exits.iter().chain(unknown).map(|&offset| Some(offset)));
    (exits != listed).then(|| exits.into_iter().flatten().collect())
}
