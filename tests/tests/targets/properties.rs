//! What holds for every instruction of every target.

use std::fmt::Write;

use isa_core::{Dynamic, Instruction, IntoOperand, Named, Parser, Target, Verifiable, Verifier};
use isa_harness::{
    LeftOut, assert_listed, assert_none, check, draw, has_text, has_text_in, sample_count, samples, seed,
    without_shortcuts,
};
use isa_tests::{for_every_family, for_every_target};
use proptest::prelude::*;
use proptest::sample::{Index, select};

const WITHOUT_TEXT: &[LeftOut] = &[LeftOut {
    targets: &["gfx900", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx950"],
    encoding: "SmemSecond",
    reason: "LLVM prints it as it prints `SmemRegister`, and assembles that text to the latter",
}];

for_every_target! {
    every_form_has_exact_text_and_passes_the_verifier,
}

for_every_family! {
    what_differs_in_a_bit_passes_the_verifier,
    what_plain_text_gives_is_never_raw_data,
    a_field_takes_the_value_that_it_is_set_to,
    damaged_text_is_refused_or_passes_the_verifier,
    shortcuts_change_no_meaning,
    decoding_and_printing_do_not_allocate,
    building_at_run_time_does_not_allocate,
}

/// The targets declare their syntaxes `checked`, so they trust a template to keep every bit. This is the check.
fn every_form_has_exact_text_and_passes_the_verifier<T: Verifiable>() {
    // A target with few forms has more fields in each.
    let count = sample_count(3.max(5_000 / Instruction::<T>::form_count()));
    let verified = Verifier::<T>::new().seed(seed()).samples(count).run().unwrap();
    assert_listed::<T>(verified.without_text, WITHOUT_TEXT);
}

/// Samples leave ignored bits zero, and are rarely compact.
fn what_differs_in_a_bit_passes_the_verifier<T: Verifiable>() {
    let flipped = |(sample, is_compact, bit): (Instruction<T>, bool, Index)| {
        let mut bytes = if is_compact { sample.compact_if_possible() } else { sample }.bytes().to_vec();
        let bit = bit.index(8 * bytes.len());
        bytes[bit / 8] ^= 1 << (bit % 8);
        Instruction::<T>::decode(&bytes).ok()
    };
    let neighbours = (select(samples::<T>(4)), any::<bool>(), any::<Index>()).prop_filter_map("invalid", flipped);
    check(4000 * sample_count(1), neighbours, |it| Ok(Verifier::check(it).map(drop)?));
}

/// The verifier is content with one instruction of a form that has text. This holds the others to it.
fn what_plain_text_gives_is_never_raw_data<T: Target>() {
    let all = samples::<T>(4);
    for &syntax in T::Syntax::ALL {
        let parser = Parser::<T>::new().syntax(syntax);
        let texts = all.iter().map(|it| it.display().syntax(syntax).to_string());
        let read = Vec::from_iter(texts.filter_map(|text| Some((parser.parse(&text).ok()?, text))));
        assert!(!read.is_empty());
        let raw = read.iter().filter(|(it, _)| !has_text_in(it, syntax));
        assert_none(raw.map(|(it, text)| format!("{syntax:?}: `{text}` gives {it:#}")));
    }
}

/// The values come from another instruction of the form.
fn a_field_takes_the_value_that_it_is_set_to<T: Verifiable>() {
    let mut faults = Vec::new();
    let mut changes = 0;
    let shown = |it: &Instruction<T>, field| it.fields().find(|own| own.0 == field).unwrap().1.to_string();
    for pair in draw::<T>(sample_count(2), has_text).iter().flat_map(|all| all.windows(2)) {
        for (field, value) in pair[1].fields().filter(|&(field, value)| shown(&pair[0], field) != value.to_string()) {
            let Ok(changed) = pair[0].with_exactly(field, value) else { continue };
            changes += 1;
            if shown(&changed, field) != value.to_string() {
                faults.push(format!("{field:?} of {:#} set to {value}: {changed:#}", pair[0]));
            }
        }
    }
    assert_none(faults);
    assert!(changes >= Instruction::<T>::form_count(), "only {changes} fields could be changed");
}

fn damaged_text_is_refused_or_passes_the_verifier<T: Verifiable>() {
    let texts = Vec::from_iter(draw::<T>(sample_count(1), has_text).concat().iter().map(|it| format!("{it:#}")));
    let inserted = proptest::option::of(select(Vec::from_iter("019-|[]:,. xvé".chars())));
    let damage = (any::<Index>(), select(&[0, 1, usize::MAX][..]), inserted);
    check(1000 * sample_count(1), (select(texts), damage), |(mut text, (at, removed, inserted))| {
        let at = at.index(text.len());
        text.replace_range(at..text.len().min(at.saturating_add(removed)), &String::from_iter(inserted));
        match text.parse::<Instruction<T>>() {
            Ok(parsed) => prop_assert!(Verifier::check(parsed)? || text.starts_with('.'), "`{text}` gives {parsed:#}"),
            Err(error) => prop_assert!(text.get(error.span()).is_some() && !error.message().is_empty(), "{error:?}"),
        }
        Ok(())
    });
}

fn shortcuts_change_no_meaning<T: Target>() {
    let all = samples::<T>(1);
    let inserted = select(&["", "", " ", ",", "0", "1", "0x", "-", "+1", ".", ":", "|", "A", "no"][..]);
    let damage = (any::<Index>(), 0..2_usize, inserted);
    let cases = (select(all), select(T::Syntax::ALL), any::<bool>(), damage);
    check(3000 * sample_count(1), cases, |(instruction, syntax, is_exact, (at, removed, inserted))| {
        let shown = instruction.display().syntax(syntax);
        let mut text = if is_exact { format!("{shown:#}") } else { shown.to_string() };
        let at = at.index(text.len());
        text.replace_range(at..at + removed, inserted);
        let parse = |text: &str| Parser::<T>::new().syntax(syntax).parse(text).ok();
        prop_assert_eq!(parse(&text), parse(&without_shortcuts(&text)), "`{}`", text);
        Ok(())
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

fn building_at_run_time_does_not_allocate<T: Target>() {
    let all = draw::<T>(2, has_text).concat();
    let counted = allocation_counter::measure(|| {
        for &instruction in &all {
            let found = instruction.to_dynamic().unwrap();
            let made = Dynamic::new(found.opcode(), found.operands()).encoding(instruction.encoding());
            let made = found.modifiers().fold(made, |made, (field, value)| made.with(field, value));
            assert_eq!(Instruction::new(made).unwrap(), instruction);
            let mut operands = [0.into_operand(); 16];
            let arity = operands.iter_mut().zip(found.operands()).map(|(place, operand)| *place = operand).count();
            let mut modifiers = [(T::Field::ALL[0], operands[0]); 32];
            let count = modifiers.iter_mut().zip(found.modifiers()).map(|(place, given)| *place = given).count();
            let unforced = found
                .modifiers()
                .fold(Dynamic::new(found.opcode(), found.operands()), |it, (field, value)| it.with(field, value));
            let borrowed = Instruction::<T>::from_operands(found.opcode(), &operands[..arity], &modifiers[..count]);
            assert_eq!(borrowed.unwrap(), Instruction::new(unforced).unwrap());
            assert!(Instruction::<T>::new(Dynamic::new(found.opcode(), [0.into_operand(); 200])).is_err());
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
