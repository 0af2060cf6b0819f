//! Random instructions of every form.

use isa_core::{Instruction, Named, Target};

use crate::{Random, sample_count};

/// How often a form is sampled before it counts as having nothing that is wanted.
const TRIES: usize = 500;

/// Whether an instruction keeps its rules and has exact text in a syntax, and so is not printed as raw data. One
/// with bits in an unused field does not count, as no builder and no vendor's text makes it.
pub fn has_text_in<T: Target>(instruction: &Instruction<T>, syntax: T::Syntax) -> bool {
    let text = format!("{:#}", instruction.display().syntax(syntax));
    !text.starts_with('.') && !text.contains(" unused_")
}

/// [`has_text_in`] every syntax.
pub fn has_text<T: Target>(instruction: &Instruction<T>) -> bool {
    T::Syntax::ALL.iter().all(|&syntax| has_text_in(instruction, syntax))
}

/// The opcode and the encoding of every form.
pub fn form_names<T: Target>() -> impl Iterator<Item = (T::Opcode, T::Encoding)> {
    (0..).map_while(Instruction::<T>::form_name)
}

/// For each form, `count` instructions that `keep` takes. A form that rarely gives one has fewer, or none.
pub fn draw<T: Target>(count: usize, keep: impl Fn(&Instruction<T>) -> bool) -> Vec<Vec<Instruction<T>>> {
    let mut random = Random::seeded();
    let of_form = |form| {
        let drawn = (0..TRIES + 4 * count).filter_map(|_| Instruction::sample(form, || random.bits()));
        drawn.filter(&keep).take(count).collect()
    };
    (0..Instruction::<T>::form_count()).map(of_form).collect()
}

/// As [`draw`] with [`sample_count`], in one list. It fails if a form has none.
#[track_caller]
pub fn samples_of_every_form<T: Target>(usual: usize, keep: impl Fn(&Instruction<T>) -> bool) -> Vec<Instruction<T>> {
    let drawn = draw(sample_count(usual), keep);
    let empty = Vec::from_iter(form_names::<T>().zip(&drawn).filter(|(_, all)| all.is_empty()).map(|(name, _)| name));
    assert!(empty.is_empty(), "these forms have no sample: {empty:?}");
    drawn.concat()
}

/// Instructions of every form. They decode, but some break a rule.
pub fn samples<T: Target>(usual: usize) -> Vec<Instruction<T>> {
    samples_of_every_form(usual, |_| true)
}

/// The instructions one after another.
pub fn bytes_of<T: Target>(instructions: &[Instruction<T>]) -> Vec<u8> {
    instructions.iter().flat_map(|it| it.bytes().to_vec()).collect()
}
