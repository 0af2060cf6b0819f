//! A long listing remembers what it has printed or read. None of that may show.

use isa_core::listing::{Assembler, Disassembler};
use isa_core::{Instruction, Named, Target};
use isa_tests::{Random, assert_none, for_every_target, samples};

for_every_target! {
    each_line_is_what_its_instruction_prints,
    lines_that_come_again_assemble_to_their_bytes,
}

/// Each sample, what a flipped bit makes of it, and the sample again: a bit that a phrase reads unnoticed gives stale text.
fn near_repeats<T: Target>(flips: usize) -> Vec<Instruction<T>> {
    let (mut random, mut all) = (Random::seeded(), Vec::new());
    for sample in samples::<T>(1) {
        all.push(sample);
        for _ in 0..flips {
            let (mut bytes, bit) = (sample.bytes().to_vec(), random.bits() as usize % (8 * sample.size()));
            bytes[bit / 8] ^= 1 << (bit % 8);
            all.extend(Instruction::<T>::decode(&bytes));
        }
        all.push(sample);
    }
    all
}

fn code<T: Target>(all: &[Instruction<T>]) -> Vec<u8> {
    all.iter().flat_map(|it| it.bytes().to_vec()).collect()
}

fn listing<T: Target>(mut disassembler: Disassembler<T>, code: &[u8]) -> String {
    let mut text = Vec::new();
    code.chunks(1001).for_each(|chunk| disassembler.write(chunk, &mut text));
    disassembler.finish(&mut text);
    String::from_utf8(text).unwrap()
}

fn each_line_is_what_its_instruction_prints<T: Target>() {
    let all = near_repeats::<T>(12);
    for (&syntax, plain) in T::Syntax::ALL.iter().flat_map(|syntax| [(syntax, false), (syntax, true)]) {
        let text = listing(Disassembler::<T>::new().syntax(syntax).plain(plain), &code(&all));
        assert_eq!(text.lines().count(), all.len());
        let mut address = 0;
        let differing = all.iter().zip(text.lines()).filter_map(|(it, line)| {
            let shown = it.display().at(address).syntax(syntax);
            let alone = if plain { format!("{shown}") } else { format!("{shown:#}") };
            address += it.size() as u64;
            (line != alone).then(|| format!("{line} for {alone}"))
        });
        assert_none(&differing.collect::<Vec<_>>(), all.len());
    }
}

/// Where targets are absolute, the same branch has other bytes at each address.
fn lines_that_come_again_assemble_to_their_bytes<T: Target>() {
    let code = code(&near_repeats::<T>(1));
    for &syntax in T::Syntax::ALL {
        let text = listing(Disassembler::<T>::new().syntax(syntax), &code);
        assert!(Assembler::<T>::new().syntax(syntax).assemble(&text).unwrap().bytes() == code);
    }
}

#[test]
fn a_repeated_absolute_target_is_another_distance_each_time() {
    let assembly = Assembler::<isa_sm90::Sm90a>::new().assemble(&distinct_then("BRA 0x0 ;\n")).unwrap();
    let distances = assembly
        .bytes()
        .chunks(16)
        .skip(300)
        .map(|bytes| Instruction::<isa_sm90::Sm90a>::decode(bytes).unwrap().targets().next().unwrap());
    assert_eq!(distances.collect::<Vec<_>>(), [-300 * 16, -301 * 16, -302 * 16]);
}

/// Enough different lines for the assembler to start remembering, and then `line` three times.
fn distinct_then(line: &str) -> String {
    (0..300).map(|at| format!("MOV R0, {at:#x} ;\n")).collect::<String>() + &line.repeat(3)
}
