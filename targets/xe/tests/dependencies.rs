//! Compares `accesses()` on real code with what Intel's assembler says that it reads and writes:
//! `XE_CODE=code.bin cargo test -p isa-xe --test dependencies -- --ignored`.
//!
//! It needs `iga64` (Debian's libigc-tools) on the path.

use std::collections::BTreeSet;
use std::process::Command;

use isa_core::{Extent, Role};
use isa_harness::{Comparison, Difference, collapse_blanks, tools};
use isa_xe::{Instruction, XeHpg};

/// A register, by iga64's name or as half of a flag, and what is done with it.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Use(String, How);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum How {
    Read,
    Whole,
    Partial,
    Predicated,
}

/// A use that only one side reports.
#[derive(Debug)]
struct Only {
    text: String,
    is_ours: bool,
    register: String,
    how: How,
}

impl Only {
    /// We keep the old value of a general register alive, and iga64 does not.
    fn is_more_careful(&self) -> bool {
        self.register.starts_with('r') && self.how == if self.is_ours { How::Partial } else { How::Whole }
    }
}

const DIFFERENCES: &[Difference<Only>] = &[
    ("iga64 follows only the general, address, accumulator and flag registers", |it| {
        it.is_ours && ["cr0", "sr0", "tm0", "mask0"].contains(&it.register.as_str())
    }),
    ("a message sends all the registers that its lengths give, and iga64 counts the data that it expects", |it| {
        let kinds = ["typed surface write", "media block write", "untyped a64 atomic"];
        it.is_ours
            && it.how == How::Read
            && it.register.starts_with('r')
            && kinds.iter().any(|kind| it.text.contains(kind))
    }),
    ("an indirect operand may reach any general register, and iga64 reports none", |it| {
        it.is_ours && it.text.contains("r[a0") && it.register == "r0?"
    }),
    ("an indirect destination reads `a0`, which iga64 leaves out", |it| {
        it.is_ours && it.text.contains(") r[a0") && it.register == "a0" && it.how == How::Read
    }),
    ("`subb` only writes its borrow, as `addc` does its carry, and iga64 has it read too", |it| {
        !it.is_ours && it.text.contains("subb ") && it.register.starts_with("acc") && it.how == How::Read
    }),
    ("a call saves two double words and `ret` reads them, and iga64 counts one for each channel", |it| {
        let is_call_or_return = it.text.starts_with("call ") || it.text.starts_with("ret ");
        is_call_or_return && (it.is_more_careful() || !it.is_ours && it.text.contains(".2 "))
    }),
    ("the answer to a fence or a flush has no data, so nothing says that it fills its register", |it| {
        (it.text.contains("; fence") || it.text.contains("cache flush")) && it.is_more_careful()
    }),
    ("the size of a media block is in the header, not in the instruction", |it| {
        it.text.contains("media block read") && it.is_more_careful()
    }),
    ("eight samples of half precision fill half a register, and iga64 goes by the answer's length", |it| {
        it.text.contains("simd8 16b sample") && it.is_more_careful()
    }),
    ("a sampler's header can ask for a last register that is written only in part", |it| {
        it.text.contains("send.smpl") && it.text.contains("h+") && it.is_more_careful()
    }),
];

fn ours(instruction: &Instruction<XeHpg>) -> BTreeSet<Use> {
    let mut uses = BTreeSet::new();
    for access in instruction.accesses() {
        let how = match (access.role, access.extent) {
            (Role::Read, _) => How::Read,
            (_, Extent::Whole) => How::Whole,
            (_, Extent::Partial) => How::Partial,
            _ => How::Predicated,
        };
        let registers = access.registers;
        let doubt = if access.count_is_known { "" } else { "?" };
        if registers.is_numbered() {
            uses.extend((0..registers.count()).map(|at| Use(format!("r{}{doubt}", registers.index() + at), how)));
        } else {
            uses.insert(Use(format!("{registers}{doubt}"), how));
        }
    }
    uses
}

/// The registers of a set such as `r2:3,r7[0-3,8],f0[2]`, each with whether the set has all of its bytes.
fn registers(mut set: &str) -> Vec<(String, bool)> {
    let mut found = Vec::new();
    while !set.is_empty() {
        let (name, rest) = set.split_at(set.find(['[', ',']).unwrap_or(set.len()));
        let (spans, rest) = rest.strip_prefix('[').map_or(("0-31", rest), |rest| rest.split_once(']').unwrap());
        set = rest.trim_start_matches(',');
        let span = |span: &str| {
            let (first, last) = span.split_once('-').unwrap_or((span, span));
            first.parse::<u32>().unwrap()..=last.parse().unwrap()
        };
        let bytes: BTreeSet<u32> = spans.split(',').flat_map(span).collect();
        let (name, count) = name.split_once(':').unwrap_or((name, "1"));
        let (file, first) = name.split_at(name.find(char::is_numeric).unwrap());
        if file == "f" {
            let halves = [0, 1].map(|half| (half, bytes.range(2 * half..2 * half + 2).count()));
            found.extend(halves.iter().filter(|it| it.1 > 0).map(|(half, len)| (format!("{name}.{half}"), *len == 2)));
        } else {
            let first: u32 = first.parse().unwrap();
            found.extend((0..count.parse().unwrap()).map(|at| (format!("{file}{}", first + at), bytes.len() == 32)));
        }
    }
    found
}

/// The uses in comments such as `d:{r2}, d-fl:{f0[0]}`, which stand above the instruction `text`.
fn theirs(comments: &str, text: &str) -> BTreeSet<Use> {
    let is_predicated = text.starts_with('(') && !text.starts_with("(W)") && !text.contains(" sel ");
    let mut uses = BTreeSet::new();
    for (operand, set) in comments.split('}').filter_map(|it| it.trim_start_matches([',', ' ']).split_once(":{")) {
        let registers = registers(set);
        let how = match operand {
            _ if operand.starts_with('s') => How::Read,
            _ if is_predicated => How::Predicated,
            _ if registers.iter().all(|it| it.1) => How::Whole,
            _ => How::Partial,
        };
        uses.extend(registers.into_iter().map(|(name, _)| Use(name, how)));
    }
    uses
}

#[test]
#[ignore = "needs iga64, and real code in XE_CODE"]
fn accesses_agree_with_iga64() {
    let path = std::env::var("XE_CODE").expect("XE_CODE must name a file of Xe-HPG code");
    let listing = tools::output(Command::new("iga64").args(["-d", "-n", "-q", "-p=12p71", "-Xprint-deps", &path]));

    let code = std::fs::read(&path).unwrap();
    let mut rest = &code[..];
    let mut comments = String::new();
    let mut comparison = Comparison::allowing(DIFFERENCES);
    let mut compared = 0;
    let mut equal = 0;
    for line in listing.lines() {
        if let Some(comment) = line.strip_prefix("//") {
            comments += comment;
            continue;
        }
        let text = collapse_blanks(line);
        let instruction = Instruction::<XeHpg>::decode(rest).expect(&text);
        rest = &rest[instruction.size()..];
        let ours = ours(&instruction);
        let theirs = theirs(&std::mem::take(&mut comments), &text);
        for only @ Use(register, how) in ours.symmetric_difference(&theirs) {
            let is_ours = ours.contains(only);
            comparison.differs(&Only { text: text.clone(), is_ours, register: register.clone(), how: *how });
        }
        compared += 1;
        equal += usize::from(ours == theirs);
    }
    println!("{equal} of {compared} instructions agree.");
    assert!(rest.is_empty(), "iga64 stopped {} bytes before the end", rest.len());
    comparison.finish();
}
