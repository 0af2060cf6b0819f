//! What holds for every instruction.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;

use isa_tables::Usage;

use crate::declared::{Dynamic, Named, Target};
use crate::encode::attempt::{Attempt, Verifiable};
use crate::instruction::{Instruction, Parser};
use crate::listing::Assembler;
use crate::operand::{BuildError, Operand};

/// Returns whether it has text in every syntax.
pub(super) fn check<T: Verifiable>(instruction: Instruction<T>) -> Result<bool, String> {
    let mut with_text = 0;
    for &syntax in T::Syntax::ALL {
        with_text += usize::from(reads_back(instruction, syntax)?);
    }
    if with_text == 0 {
        return Ok(false);
    }
    for next in [0, u8::MAX] {
        same("decoding it", Instruction::decode(&[&instruction.bytes()[..], &[next; 16]].concat()), instruction)?;
    }
    let frame = instruction.form().shape().frame();
    let changed = instruction.expanded() ^ frame.default();
    // Only text can give an `unused` field another value.
    if frame.own_fields().any(|field| field.usage() == Usage::Fixed && changed & field.mask() != 0) {
        return Ok(with_text == T::Syntax::ALL.len());
    }
    let call = instruction.to_dynamic().ok_or("`Dynamic` does not make it from its operands")?;
    same("the typed builder", typed(&call), instruction)?;
    let fields = frame.own_fields();
    for ((name, value), _) in instruction.fields().zip(fields).filter(|(_, field)| field.usage() != Usage::Fixed) {
        same(&format!("setting `{name:?}` to {value}"), instruction.with(name, value), instruction)?;
    }
    Ok(with_text == T::Syntax::ALL.len())
}

fn same<V: PartialEq + Debug, E: Debug>(what: &str, found: Result<V, E>, wanted: V) -> Result<(), String> {
    match found {
        Ok(found) if found == wanted => Ok(()),
        Ok(found) => Err(format!("{what} gives {found:?}")),
        Err(error) => Err(format!("{what} fails: {error:?}")),
    }
}

/// Returns whether the exact text is more than raw data.
fn reads_back<T: Target>(instruction: Instruction<T>, syntax: T::Syntax) -> Result<bool, String> {
    const ADDRESS: u64 = 0x1000;
    let text = format!("{:#}", instruction.display().at(ADDRESS).syntax(syntax));
    let has_text = !text.starts_with('.');
    // Raw data is read as bytes, which another form may claim first.
    let parsed = Parser::<T>::new().at(ADDRESS).syntax(syntax).parse(&text);
    if has_text {
        same(&format!("parsing `{text}`"), parsed, instruction)?;
    }
    let text = format!("{:#}", instruction.display().syntax(syntax));
    let assembled = Assembler::<T>::new().syntax(syntax).assemble(&text).map(|assembly| assembly.bytes().to_vec());
    same(&format!("assembling `{text}`"), assembled, instruction.bytes().to_vec())?;
    Ok(has_text)
}

/// Does what a typed builder does with these operands and methods.
fn typed<T: Verifiable>(call: &Dynamic<T>) -> Result<Instruction<T>, BuildError> {
    let isa = Instruction::<T>::isa();
    let (signatures, indices) = T::signatures();
    let signature =
        signatures[usize::from(u16::from_le_bytes(indices.as_chunks().0[usize::from(call.opcode.index())]))];
    let setting = |name: &str| call.settings().find(|it| T::Field::ALL[usize::from(it.field)].name() == name);
    let slot = |name: &&str| setting(name).map_or(Operand::__ABSENT, |it| it.value);
    let operands =
        Vec::from_iter(call.inputs().take(call.arity).map(|it| it.value).chain(signature.methods.iter().map(slot)));
    let forms = call.forms().flat_map(|index| {
        let form = isa.form(index);
        [form.shape().opcode().get(form.value()) as u16, index]
    });
    let forms = Vec::from_iter(forms.flat_map(u16::to_le_bytes));
    let mut attempt = Attempt::new(&operands, &forms, call.encoding);
    let succeeded = (signature.encode)(&mut attempt, 0);
    Instruction::from_encoded(&attempt.finish(succeeded)?)
}
