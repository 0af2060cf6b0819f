//! Holds the SWSB that we place against the registers that `iga64 -Xprint-deps` lists, on a machine of the tests' own.
//!
//! `XE_CODE` may name a file with more kernels, one after the other.

use std::process::Command;

use isa_harness::{Random, bytes_of, collapse_blanks, tools};
use isa_xe::{Field, Instruction, Swsb, Wait, XeHpg, sync};

use crate::machine::{self, Bytes, Line};
use crate::{assemble, check, compile, fix, instructions, sequences};

const PROGRAM: &str = "
__attribute__((overloadable)) float8 intel_sub_group_f16_f16_matrix_mad_k16(int8, int8, float8);
__attribute__((noinline)) int f(global int *p, int x) { return x < 2 ? p[x] : f(p, x - 1) * f(p, x - 2); }
kernel void calls(global int *p) { int i = get_global_id(0); if (p[i] & 1) p[i] = f(p, p[i]); else p[i + 1] = f(p, i); }
kernel void loops(global float *p, local float *l, int n) {
    int i = get_global_id(0);
    float a[8], sum = 0;
    for (int j = 0; j < 8; j++) a[j] = p[i + 64 * j];
    for (int j = 0; j < n; j++) {
        if (p[j + i] > sum) { l[i] = native_sin(sum); a[(int)p[j] & 7] += 1; } else sum += l[j] / p[j];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    p[i] = sum + a[n & 7] + atomic_inc((global int *)p) * (long)n;
}
__attribute__((intel_reqd_sub_group_size(8))) kernel void chains(global float8 *c, global int8 *a, int n) {
    int i = get_global_id(0);
    float8 x = 0, y = c[i];
    for (int j = 0; j < n; j++) {
        x = intel_sub_group_f16_f16_matrix_mad_k16(a[i + j], a[i], x);
        y = intel_sub_group_f16_f16_matrix_mad_k16(a[i + 9 * j], a[i], y);
    }
    c[i] = x + y;
}";

/// Adds a set such as `r2:3,r7[0-3,8],f0[2]`.
fn add(bytes: &mut Bytes, mut set: &str) {
    while !set.is_empty() {
        let (name, rest) = set.split_at(set.find(['[', ',']).unwrap_or(set.len()));
        let (spans, rest) = rest.strip_prefix('[').map_or(("0-31", rest), |rest| rest.split_once(']').unwrap());
        set = rest.trim_start_matches(',');
        let span = |span: &str| {
            let (first, last) = span.split_once('-').unwrap_or((span, span));
            first.parse::<u32>().unwrap()..=last.parse().unwrap()
        };
        let mask = spans.split(',').flat_map(span).fold(0, |mask, byte| mask | 1 << byte);
        let (name, count) = name.split_once(':').unwrap_or((name, "1"));
        let (file, first) = name.split_at(name.find(char::is_numeric).unwrap());
        let [first, count] = [first, count].map(|digits| digits.parse::<u32>().unwrap());
        (first..first + count).for_each(|number| *bytes.entry(format!("{file}{number}")).or_default() |= mask);
    }
}

/// Where iga64's sets are not what the hardware does.
fn correct(line: &mut Line) {
    let words = Vec::from_iter(line.text.split_whitespace().skip_while(|word| word.starts_with('(')));
    // It lists nothing for an indirect operand.
    let mut operands = words.iter().filter(|word| word.contains(':'));
    if operands.next().is_some_and(|dst| dst.contains("r[")) {
        add(&mut line.writes, "r0:128");
    }
    if operands.any(|source| source.contains("r[")) {
        add(&mut line.reads, "r0:128");
    }
    // It gives the way back a double word for each channel. There are two in all.
    if ["call", "calla", "ret"].contains(&words[0]) {
        let (register, sub) = words[2].split_once('.').unwrap();
        let own = if words[0] == "ret" { &mut line.reads } else { &mut line.writes };
        own.retain(|name, _| !name.starts_with('r'));
        own.insert(register.into(), 0xff << (4 * sub.parse::<u32>().unwrap()));
    }
}

fn listing(code: &[u8]) -> Vec<Line> {
    let options = ["-d", "-n", "-q", "-p=12p71", "-Xprint-deps", "-Xprint-pc", &tools::file("code.krn", code)];
    let mut lines = Vec::new();
    let mut next = Line::default();
    for text in tools::output(Command::new("iga64").args(options)).lines() {
        if let Some(sets) = text.strip_prefix("//") {
            for (operand, set) in sets.split('}').filter_map(|it| it.trim_start_matches([',', ' ']).split_once(":{")) {
                add(if operand.starts_with('s') { &mut next.reads } else { &mut next.writes }, set);
            }
        } else if let Some((offset, text)) = text.strip_prefix("/* [").and_then(|rest| rest.split_once(']')) {
            next.offset = i64::from_str_radix(offset, 16).unwrap();
            next.text = collapse_blanks(text.split_once("*/").unwrap().1.split("//").next().unwrap());
            correct(&mut next);
            lines.push(std::mem::take(&mut next));
        }
    }
    lines
}

/// The same instruction without its waits and its token. A `sync` keeps its size, so that branches stay right.
fn bare(instruction: Instruction<XeHpg>) -> Instruction<XeHpg> {
    match instruction.get(Field::Wait) {
        Some(Wait::AllRead | Wait::AllWritten) => {
            let idle = Instruction::new(sync(Wait::Nop)).unwrap();
            if instruction.is_compact() { idle.compact_if_possible() } else { idle }
        }
        _ => instruction.with(Field::Swsb, Swsb::none()).unwrap_or(instruction),
    }
}

fn strip(code: &[u8]) -> Vec<u8> {
    bytes_of(&Vec::from_iter(instructions(code).map(|(_, instruction)| bare(instruction))))
}

fn kernels(options: &str) -> Vec<Vec<u8>> {
    let object = compile(PROGRAM, options);
    assert_eq!(object.check(), [], "{options}");
    let code = |name| bytes_of(&Vec::from_iter(object.instructions(name).unwrap().into_iter().map(|(_, it)| it)));
    ["calls", "loops", "chains"].map(code).into()
}

#[test]
#[ignore = "needs ocloc and iga64"]
fn what_we_place_covers_the_dependencies_that_iga64_lists() {
    let mut all = Vec::from_iter(["", "-cl-opt-disable", "-cl-intel-256-GRF-per-thread"].into_iter().flat_map(kernels));
    all.extend(std::env::var("XE_CODE").map(|path| std::fs::read(path).unwrap()));
    let mut random = Random::seeded();
    let mut reached = 0;
    let mut total = 0;
    for code in all {
        assert_eq!(check(&code), []);
        let stripped = strip(&code);
        assert!(machine::run(&listing(&stripped), 0, 1, &mut random).is_err());
        let lines = listing(&fix(&stripped).unwrap());
        let ends = lines.iter().enumerate().filter(|(_, line)| line.text.contains("EOT"));
        let starts = [0].into_iter().chain(ends.map(|(at, _)| at + 1));
        let runs = starts.flat_map(|start| machine::run(&lines, start, 40, &mut random).unwrap());
        reached += std::collections::BTreeSet::from_iter(runs).len();
        total += lines.len();
    }
    println!("The paths have reached {reached} of {total} instructions.");
}

/// In straight code each wait that a check asks for is needed, so the machine must miss any one of them.
#[test]
#[ignore = "needs iga64"]
fn the_machine_stops_without_any_one_wait() {
    let mut random = Random::seeded();
    let mut removed = 0;
    for (words, sequence) in sequences::FOUND {
        let cured = assemble(&sequences::sources(sequence)[1]);
        machine::run(&listing(&cured), 0, 20, &mut random).unwrap();
        // The machine knows no special registers, and no call that it cannot follow.
        if ["control", "follows", "unknown code", "takes no token"].contains(words) {
            continue;
        }
        for (offset, instruction) in instructions(&cured) {
            let mut weaker = cured.clone();
            weaker[offset..][..instruction.size()].copy_from_slice(&bare(instruction).bytes());
            if check(&weaker).iter().any(|finding| finding.cause.is_some()) {
                assert!(machine::run(&listing(&weaker), 0, 40, &mut random).is_err(), "{instruction} in {sequence}");
                removed += 1;
            }
        }
    }
    println!("The machine has missed each of {removed} waits.");
    assert!(removed > 0);
}

#[test]
#[ignore = "needs iga64"]
fn iga64s_own_waits_for_the_sequences_are_accepted() {
    let found = sequences::FOUND.iter().map(|(_, sequence)| sequence);
    for sequence in found.chain(sequences::ONLY_PLACED).chain(sequences::SAFE) {
        let source = tools::file("code.asm", &sequences::sources(sequence)[0]);
        let output = tools::file("code.krn", "");
        tools::output(Command::new("iga64").args(["-a", "-q", "-p=12p71", "-Xauto-deps", &source, "-o", &output]));
        assert_eq!(check(&std::fs::read(output).unwrap()), [], "{sequence}");
    }
}
