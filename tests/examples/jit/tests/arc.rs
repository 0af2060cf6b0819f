//! Runs the few instructions of the random programs from iga64's text, 16 channels at a time.
//!
//! A channel that is off waits for the thread to come to its place. Jumping past one is a fault, and so is work with
//! all of them off.

use std::collections::BTreeMap;

use isa_xe::zebin::Object;
use isa_xe::{Syntax, XeHpg};

use super::random::{NUMBER, THREADS};

const LANES: usize = 16;
/// Its low half is near a carry.
const OUT: u64 = 0x7f12_ffff_ff80;
/// The accumulator is kept as a register after the others.
const ACCUMULATOR: usize = 128;

struct Thread {
    words: Vec<u32>,
    flags: [bool; LANES],
    waits: [Option<i64>; LANES],
}

/// Where an operand's first element is, in its own size, and how far apart they are.
fn place(operand: &str) -> (usize, usize) {
    let operand = operand.replace("acc0", &format!("r{ACCUMULATOR}"));
    let numbers = Vec::from_iter(operand[1..].split(['.', '<', ';', '>']).map_while(|it| it.parse::<usize>().ok()));
    assert!(!operand.contains(';') || operand.contains(";1,0>"), "{operand}");
    (numbers[0] * if operand.ends_with(":uw") { 16 } else { 8 } + numbers[1], numbers[2])
}

impl Thread {
    fn get(&self, operand: &str, element: usize) -> u32 {
        if let Some(digits) = operand.strip_prefix("0x") {
            return u32::from_str_radix(digits.strip_suffix(":ud").unwrap(), 16).unwrap();
        }
        let (first, stride) = place(operand);
        let at = first + element * stride;
        if operand.ends_with(":uw") { self.words[at / 2] >> (at % 2 * 16) & 0xffff } else { self.words[at] }
    }

    /// Each channel writes before the next reads, so a result that lands on a later source shows.
    fn compute(&mut self, name: &str, operands: &[&str], element: usize) {
        let source = |at: usize| self.get(operands[at], element);
        let result = match name {
            "mov" => source(1),
            "add" => source(1).wrapping_add(source(2)),
            "and" => source(1) & source(2),
            "shl" => source(1) << source(2),
            "shr" => source(1) >> source(2),
            "addc" => {
                let (sum, carry) = source(1).overflowing_add(source(2));
                self.words[8 * ACCUMULATOR + element] = carry.into();
                sum
            }
            _ => panic!("cannot run {name} {operands:?}"),
        };
        let (first, stride) = place(operands[0]);
        self.words[first + element * stride] = result;
    }

    /// Returns where each channel has stored, and what.
    fn run(&mut self, lines: &BTreeMap<i64, String>) -> Vec<(u64, u32)> {
        let mut stored = Vec::new();
        let mut pc = 0;
        for _ in 0..100_000 {
            let after = *lines.range(pc + 1..).next().unwrap().0;
            self.waits.iter_mut().for_each(|wait| _ = wait.take_if(|place| *place == pc));
            assert!(self.waits.iter().flatten().all(|&place| place > pc), "a channel is left behind at {pc}");
            let mut words = Vec::from_iter(lines[&pc].split(" {").next().unwrap().split(' '));
            let prefix = if words[0].starts_with('(') { words.remove(0) } else { "" };
            if words[0].starts_with("sync") {
                pc = after;
                continue;
            }
            let (size, first) = words[1].trim_matches(['(', ')']).split_once("|M").unwrap();
            let [size, first] = [size, first].map(|number| number.parse::<usize>().unwrap());
            let on =
                Vec::from_iter((first..first + size).filter(|&lane| prefix == "(W)" || self.waits[lane].is_none()));
            let target = |at: usize| pc + words[at].parse::<i64>().unwrap();
            let mut park = |holds: Option<bool>, place: i64| {
                on.iter().filter(|&&lane| holds.is_none_or(|it| it == self.flags[lane])).for_each(|&lane| {
                    self.waits[lane] = Some(place);
                });
            };
            match (prefix, words[0]) {
                ("(f0.0)", "if") => park(Some(false), target(2)),
                ("", "else") => park(None, target(2)),
                ("(f0.0)", "break") => {
                    assert!(lines[&target(3)].starts_with("while"));
                    park(Some(true), target(3) + 16);
                }
                ("", "endif" | "while") => {}
                ("(W)", "send.gtwy") => return stored,
                _ if self.waits.iter().all(Option::is_some) => panic!("no channel is on at {pc}"),
                ("", "cmp") => on.iter().for_each(|&lane| {
                    let is_below = self.get(words[4], lane) < self.get(words[5], lane);
                    self.flags[lane] = if words[2] == "(lt)f0.0" { is_below } else { !is_below };
                }),
                ("", "send.ugm") => {
                    let [address, data] = [words[3], words[4]].map(|it| it[1..].split(':').next().unwrap());
                    let [address, data] = [address, data].map(|it| &self.words[8 * it.parse::<usize>().unwrap()..]);
                    let address = |lane: usize| u64::from(address[2 * lane + 1]) << 32 | u64::from(address[2 * lane]);
                    stored.extend(on.iter().map(|&lane| (address(lane), data[lane])));
                }
                ("" | "(W)", name) => on.iter().for_each(|&lane| self.compute(name, &words[2..], lane - first)),
                _ => panic!("cannot run {words:?}"),
            }
            let goes_on = self.waits.iter().any(|wait| wait.is_none_or(|place| place == after));
            pc = match words[0] {
                "while" if !on.is_empty() => target(2),
                "if" | "else" | "break" | "endif" if !goes_on => target(2),
                _ => after,
            };
        }
        panic!("the thread does not end");
    }
}

pub fn run(zebin: &[u8]) -> Vec<u32> {
    let code = Object::<XeHpg>::read(zebin).unwrap().instructions("_entry").unwrap();
    let mut end = 0;
    let lines = code.iter().map(|(_, instruction)| {
        end += instruction.size() as i64;
        (end - instruction.size() as i64, instruction.display().syntax(Syntax::Iga).to_string())
    });
    let mut lines = BTreeMap::from_iter(lines);
    lines.insert(end, String::new());
    let stores = (0..THREADS).step_by(LANES).flat_map(|first| {
        let mut thread =
            Thread { words: vec![0xdead_beef; 8 * (ACCUMULATOR + 1)], flags: [false; LANES], waits: [None; LANES] };
        // r1 has the local IDs, and r4 the arguments.
        (0..8).for_each(|pair| thread.words[8 + pair as usize] = (first + 2 * pair) * 0x1_0001 + 0x1_0000);
        thread.words[32..35].copy_from_slice(&[OUT as u32, (OUT >> 32) as u32, NUMBER]);
        thread.run(&lines)
    });
    let result = |((address, value), index): ((u64, u32), u64)| {
        assert_eq!(address, OUT + 4 * index);
        value
    };
    stores.zip(0..).map(result).collect()
}
