//! Any bytes survive a listing. A long one remembers what it has printed or read, and none of that may show.

use isa_core::listing::{Assembler, Disassembler, Section};
use isa_core::{Instruction, Named, Target};
use isa_harness::{Random, assert_none, bytes_of, draw, has_text, sample_count, samples};
use isa_tests::for_every_family;

for_every_family! {
    any_bytes_survive_a_listing,
    what_has_text_is_listed_as_text,
    each_line_is_what_its_instruction_prints,
    lines_that_come_again_assemble_to_their_bytes,
}

/// The listings of some code in each syntax, with and without labels. Each must assemble to that code.
fn round_trips<T: Target>(code: &[u8]) -> Vec<String> {
    let round_trip = |(&syntax, labels)| {
        let mut text = Vec::new();
        Disassembler::<T>::new().syntax(syntax).labels(labels).write_section(&Section::new(code), &mut text);
        let text = String::from_utf8(text).unwrap();
        let assembly = Assembler::<T>::new().syntax(syntax).assemble(&text).unwrap_or_else(|errors| {
            let lines = errors.iter().map(|it| (it, text[it.span().start..].lines().next()));
            panic!("{:#?}", Vec::from_iter(lines.take(9)))
        });
        let differs =
            |(_, bytes): &(_, std::ops::Range<usize>)| code.get(bytes.clone()) != assembly.bytes().get(bytes.clone());
        assert_eq!(assembly.statements().find(differs).map(|(line, _)| &text[line]), None);
        assert!(assembly.bytes() == code);
        text
    };
    T::Syntax::ALL.iter().flat_map(|syntax| [(syntax, false), (syntax, true)]).map(round_trip).collect()
}

/// Valid instructions, half of them with a flipped bit, and now and then some noise.
fn any_bytes_survive_a_listing<T: Target>() {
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
    round_trips::<T>(&code);
}

/// A listing of nothing but raw data would survive too.
fn what_has_text_is_listed_as_text<T: Target>() {
    let all = draw::<T>(sample_count(1), has_text).concat();
    assert!(!all.is_empty());
    for text in round_trips::<T>(&bytes_of(&all)) {
        let is_instruction = |line: &&str| !line.starts_with('.') && !line.ends_with(':');
        assert_eq!(text.lines().filter(is_instruction).count(), all.len());
    }
}

/// Each sample, what a flipped bit makes of it, and the sample again: a bit that a phrase reads unnoticed gives stale text.
fn near_repeats<T: Target>(flips: usize) -> Vec<Instruction<T>> {
    let mut random = Random::seeded();
    let mut all = Vec::new();
    for sample in samples::<T>(1) {
        all.push(sample);
        for _ in 0..flips {
            let mut bytes = sample.bytes().to_vec();
            let bit = random.bits() as usize % (8 * sample.size());
            bytes[bit / 8] ^= 1 << (bit % 8);
            all.extend(Instruction::<T>::decode(&bytes));
        }
        all.push(sample);
    }
    all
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
        let text = listing(Disassembler::<T>::new().syntax(syntax).plain(plain), &bytes_of(&all));
        assert_eq!(text.lines().count(), all.len());
        let mut address = 0;
        let differing = all.iter().zip(text.lines()).filter_map(|(it, line)| {
            let shown = it.display().at(address).syntax(syntax);
            let alone = if plain { format!("{shown}") } else { format!("{shown:#}") };
            address += it.size() as u64;
            (line != alone).then(|| format!("{line} for {alone}"))
        });
        assert_none(differing);
    }
}

/// Where targets are absolute, the same branch has other bytes at each address.
fn lines_that_come_again_assemble_to_their_bytes<T: Target>() {
    let code = bytes_of(&near_repeats::<T>(1));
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

#[test]
fn a_stream_does_not_take_the_labels_from_a_later_section() {
    // llvm-mc's `s_mov_b32 s0, N`, and then its `s_branch -1`, which goes to itself.
    let moves = (1000..7000u32).flat_map(|number| [0xbe80_00ff, number]);
    let stream: Vec<u8> = moves.chain([0xbfa0_ffff]).flat_map(u32::to_le_bytes).collect();
    let mut disassembler = Disassembler::<isa_gfx12::Gfx1200>::new().labels(true);
    let mut text = Vec::new();
    disassembler.write(&stream, &mut text);
    disassembler.write_section(&Section::new(&stream[48_000..]), &mut text);
    assert!(String::from_utf8(text).unwrap().ends_with("s_branch 65535\nL48004:\ns_branch L48004\n"));
}

/// Lines with more phrases, and lines with more text, than a batch has room for.
mod wordy {
    isa_core::isa! {
        target Wordy = "wordy";
        format Many: 128 {
            0..4 => opcode,
            4..11 => a: u7,
            11..18 => b: u7,
            18..25 => c: u7,
            25..32 => d: u7,
            32..39 => e: u7,
            39..46 => f: u7,
            46..53 => g: u7,
            53..60 => h: u7,
            60..67 => i: u7,
            67..74 => j: u7,
            74..81 => k: u7,
            81..88 => l: u7,
            88..95 => m: u7,
            95..102 => n: u7,
            102..109 => o: u7,
            109..116 => p: u7,
            116..123 => q: u7,
            .. => reserved,
            syntax "{mnemonic} {a} {b} {c} {d} {e} {f} {g} {h} {i} {j} {k} {l} {m} {n} {o} {p} {q}";
        }
        format Long: 32 {
            0..4 => opcode,
            4..20 => a: u16,
            .. => reserved,
            text words = " and so on, and so forth, at a length that no real instruction comes near, and then some";
            syntax "{mnemonic} {a}" words words words;
        }
        Many { 1 => many }
        Long { 2 => long }
    }

    #[test]
    fn lines_that_do_not_fit_are_whole() {
        let words =
            " and so on, and so forth, at a length that no real instruction comes near, and then some".repeat(3);
        let many = (0..100u128).map(|a| ((a << 4 | 1).to_le_bytes().to_vec(), format!("many {a}{}", " 0".repeat(16))));
        let long =
            (0..20_000u32).map(|a| (((a / 2) << 4 | 2).to_le_bytes().to_vec(), format!("long {}{words}", a / 2)));
        let (code, lines): (Vec<_>, Vec<_>) = many.clone().chain(long).chain(many).unzip();
        let text = super::listing(super::Disassembler::<Wordy>::new(), &code.concat());
        assert!(text.lines().eq(&lines));
    }
}
