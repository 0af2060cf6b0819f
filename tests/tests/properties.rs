//! What holds for every target. `ISA_SEED` and `ISA_SAMPLES` widen the search.

use std::fmt::Write;

use isa_core::listing::{Assembler, Disassembler, Section};
use isa_core::{Instruction, Named, Operand, Parser, Target};
use isa_tests::{Random, assert_none, for_every_target, has_text, hex, samples};

for_every_target! {
    every_form_has_an_instruction,
    instructions_decode_to_themselves,
    exact_text_parses_back,
    what_has_text_can_be_built,
    setting_a_field_to_its_value_changes_nothing,
    any_bytes_survive_a_listing,
    damaged_text_is_refused_or_decodes,
    decoding_and_printing_do_not_allocate,
}

fn check<T: Target>(usual: usize, failure: impl FnMut(&Instruction<T>) -> Option<String>) {
    let all = samples::<T>(usual);
    assert_none(&all.iter().filter_map(failure).collect::<Vec<_>>(), all.len());
}

fn every_form_has_an_instruction<T: Target>() {
    let mut random = Random::seeded();
    let forms = 0..Instruction::<T>::form_count();
    let empty = forms.filter(|&form| (0..20).all(|_| Instruction::<T>::sample(form, || random.bits()).is_none()));
    assert_eq!(empty.collect::<Vec<_>>(), []);
}

fn instructions_decode_to_themselves<T: Target>() {
    check::<T>(3, |it| {
        let decoded = Instruction::<T>::decode(&it.bytes());
        (decoded != Ok(*it)).then(|| format!("{} {it}: {decoded:?}", hex(&it.bytes())))
    });
}

fn exact_text_parses_back<T: Target>() {
    for &syntax in T::Syntax::ALL {
        check::<T>(4, |it| {
            let text = format!("{:#}", it.display().at(0x1000).syntax(syntax));
            let parsed = Parser::<T>::new().at(0x1000).syntax(syntax).parse(&text).map(|it| hex(&it.bytes()));
            (parsed != Ok(hex(&it.bytes()))).then(|| format!("{} {text}: {parsed:?}", hex(&it.bytes())))
        });
    }
}

/// `to_rust` builds the instruction from its operands, and gives nothing unless that makes the same bits.
fn what_has_text_can_be_built<T: Target>() {
    check::<T>(2, |it| (has_text(it) && it.to_rust().is_none()).then(|| format!("{} {it:#}", hex(&it.bytes()))));
}

fn setting_a_field_to_its_value_changes_nothing<T: Target>() {
    check::<T>(1, |it| {
        let changed =
            |(field, value): (T::Field, Operand)| Some((field, it.with(field, value).ok().filter(|new| new != it)?));
        it.fields()
            .filter(|_| has_text(it))
            .find_map(changed)
            .map(|(field, new)| format!("{field:?} of {it:#}: {new:#}"))
    });
}

/// Valid instructions, half of them with a flipped bit, and now and then some noise.
fn damaged_code<T: Target>() -> Vec<u8> {
    let mut random = Random::seeded();
    let mut code = Vec::new();
    for instruction in samples::<T>(2) {
        let start = code.len();
        let drawn = random.bits();
        code.extend_from_slice(&instruction.bytes());
        code[start + (drawn >> 8) as usize % instruction.size()] ^= (drawn as u8 & 1) << (drawn >> 32 & 7);
        if drawn.is_multiple_of(64) {
            code.extend([random.bits(), random.bits()].into_iter().flat_map(u64::to_le_bytes));
        }
    }
    code.push(0x5a);
    code
}

fn any_bytes_survive_a_listing<T: Target>() {
    let code = damaged_code::<T>();
    for (&syntax, labels) in T::Syntax::ALL.iter().flat_map(|syntax| [(syntax, false), (syntax, true)]) {
        let mut text = Vec::new();
        Disassembler::<T>::new().syntax(syntax).labels(labels).write_section(&Section::new(&code), &mut text);
        let text = String::from_utf8(text).unwrap();
        let assembly = Assembler::<T>::new().syntax(syntax).assemble(&text).unwrap_or_else(|errors| {
            panic!(
                "{:#?}",
                errors.iter().map(|it| (it, text[it.span().start..].lines().next())).take(9).collect::<Vec<_>>()
            )
        });
        let differs =
            |(_, bytes): &(_, std::ops::Range<usize>)| code.get(bytes.clone()) != assembly.bytes().get(bytes.clone());
        assert_eq!(assembly.statements().find(differs).map(|(line, _)| &text[line]), None);
        assert_eq!(assembly.bytes().len(), code.len());
    }
}

fn damaged_text_is_refused_or_decodes<T: Target>() {
    let mut random = Random::seeded();
    check::<T>(1, |it| {
        let mut text = format!("{it:#}").into_bytes();
        let drawn = random.bits();
        let at = (drawn >> 16) as usize % text.len();
        match drawn % 3 {
            0 => drop(text.remove(at)),
            1 => text.insert(at, b"019-|[]:,. xv"[(drawn >> 8) as usize % 13]),
            _ => text.truncate(at),
        }
        let text = String::from_utf8_lossy(&text);
        match text.parse::<Instruction<T>>() {
            Ok(parsed) => (Instruction::decode(&parsed.bytes()) != Ok(parsed)).then(|| format!("{text}: {parsed:#}")),
            Err(error) => {
                (text.get(error.span()).is_none() || error.message().is_empty()).then(|| format!("{text}: {error:?}"))
            }
        }
    });
}

fn decoding_and_printing_do_not_allocate<T: Target>() {
    let all = samples::<T>(1);
    let mut text = String::with_capacity(4096);
    let counted = allocation_counter::measure(|| {
        for instruction in &all {
            let decoded = Instruction::<T>::decode(&instruction.bytes()).unwrap();
            text.clear();
            write!(text, "{decoded} {decoded:#}").unwrap();
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn encoding_does_not_allocate() {
    use isa_gfx12::*;
    let counted = allocation_counter::measure(|| {
        assert!(v_add_f32(v![0], s![4], 1.5).clamp().build::<Gfx1200>().is_ok());
        assert!(v_fma_f32(v![0], 2.5, 3.5, v![1]).build::<Gfx1200>().is_err());
        assert!(s_delay_alu(Delay::new().instid0(Dependency::Valu1)).build::<Gfx1200>().is_ok());
    });
    assert_eq!(counted.count_total, 0);
}
