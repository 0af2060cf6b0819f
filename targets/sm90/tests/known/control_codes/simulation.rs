//! Random programs, run on a machine that shares nothing with the model: a late access stays open until a wait proves
//! that it is done.

use isa_core::Instruction;
use isa_harness::{Random, check, sample_count};
use isa_sm90::Sm90a;
use isa_sm90::cubin::hazard;
use proptest::collection::vec;
use proptest::prelude::*;

use super::{instructions, module};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Add,
    Multiply,
    Double,
    Compare,
    Load,
    SharedLoad,
    Store,
    Reciprocal,
    Branch,
}

use Kind::*;

const KINDS: [Kind; 9] = [Add, Multiply, Double, Compare, Load, SharedLoad, Store, Reciprocal, Branch];
/// Stands for P0 among the registers' numbers.
const P0: u8 = 100;

#[derive(Clone, Debug)]
struct Line {
    kind: Kind,
    /// Even registers.
    d: u8,
    a: u8,
    target: usize,
    /// The stall, the write and read barriers, and the wait mask.
    control: Option<[u8; 4]>,
}

impl Line {
    fn is_late(&self) -> bool {
        matches!(self.kind, Load | SharedLoad | Store | Reciprocal)
    }

    fn reads(&self) -> Vec<u8> {
        match self.kind {
            Branch => vec![P0],
            Store => vec![self.a, self.d],
            _ => vec![self.a],
        }
    }

    fn writes(&self) -> Option<u8> {
        match self.kind {
            Branch | Store => None,
            Compare => Some(P0),
            _ => Some(self.d),
        }
    }

    fn text(&self, count: usize) -> String {
        let Self { d, a, .. } = self;
        let text = match self.kind {
            Add => format!("IADD3 R{d}, R{a}, 0x1, RZ"),
            Multiply => format!("FMUL R{d}, R{a}, 2"),
            Double => format!("DADD R{d}, R{a}, 1"),
            Compare => format!("ISETP.GE.AND P0, PT, R{a}, RZ, PT"),
            Load => format!("LDG.E R{d}, desc[UR4][R{a}.64]"),
            SharedLoad => format!("LDS R{d}, [R{a}]"),
            Store => format!("STS [R{a}], R{d}"),
            Reciprocal => format!("MUFU.RCP R{d}, R{a}"),
            Branch => format!("@P0 BRA {:#x}", 16 * (self.target % count)),
        };
        let Some([stall, write, read, wait]) = self.control else { return text };
        let barrier = |letter: char, number: u8, may: bool| {
            if may && number < 6 { format!(" {letter}{number}") } else { String::new() }
        };
        let waits = String::from_iter((0..6).filter(|at| wait >> at & 1 != 0).map(|at| at.to_string()));
        let yields = if stall == 0 || stall > 11 { " Y" } else { "" };
        let barriers = barrier('W', write, self.is_late() && self.kind != Store) + &barrier('R', read, self.is_late());
        format!("S{stall}{yields}{barriers} B{waits}: {text}")
    }
}

fn control(instruction: &Instruction<Sm90a>) -> [u8; 4] {
    let bits = u128::from_le_bytes(instruction.bytes()[..].try_into().unwrap()) >> 105;
    [bits & 15, bits >> 5 & 7, bits >> 8 & 7, bits >> 11 & 63].map(|part| part as u8)
}

/// The least that ptxas leaves from a write to a read.
fn latency(writer: Kind, reader: Kind) -> u32 {
    match (writer, reader) {
        (Compare, _) => 13,
        (Double, Double) => 8,
        (Double, Load | SharedLoad | Store) => 7,
        (Double, Reciprocal) => 6,
        (Double, _) => 10,
        (_, Double) => 6,
        (Add, Add | Compare) | (Multiply, Multiply) | (_, Reciprocal) => 4,
        _ => 5,
    }
}

struct Open {
    kind: Kind,
    register: u8,
    is_write: bool,
    barriers: u8,
}

/// Whether a path, whose branches `choices` decides, comes to a register too early.
fn races(lines: &[Line], code: &[Instruction<Sm90a>], mut choices: u64) -> bool {
    let is_memory = |kind: Kind| matches!(kind, Load | SharedLoad | Store);
    let mut open = Vec::<Open>::new();
    let mut written = [None; P0 as usize + 1];
    let mut now = 0;
    let mut at = 0;
    for _ in 0..200 {
        let Some(line) = lines.get(at) else { break };
        let [stall, write, read, wait] = control(&code[at]);
        open.retain(|it| it.barriers & wait == 0);
        let is_in_order = |it: &Open| it.kind == line.kind && line.kind != Load;
        let is_slower = |it: &Open| it.kind == line.kind || (is_memory(it.kind) && line.kind == SharedLoad);
        let is_early = |it: &Open| {
            let may_overwrite = if it.is_write { [it.kind, line.kind] == [SharedLoad; 2] } else { is_slower(it) };
            (it.is_write && line.reads().contains(&it.register))
                || (line.writes() == Some(it.register) && !may_overwrite)
        };
        let is_unready = |&register: &u8| {
            written[usize::from(register)].is_some_and(|(kind, then)| now - then < latency(kind, line.kind))
        };
        if open.iter().any(is_early) || line.reads().iter().any(is_unready) {
            return true;
        }
        let barriers = |is_write: bool| (1 << write | if is_write { 0 } else { 1 << read }) & 63;
        for it in &mut open {
            if is_in_order(it) || (!it.is_write && is_memory(it.kind) && is_memory(line.kind)) {
                it.barriers |= barriers(it.is_write);
            }
        }
        let accesses = line.reads().into_iter().map(|it| (it, false)).chain(line.writes().map(|it| (it, true)));
        for (register, is_write) in accesses.filter(|_| line.is_late() && stall != 0) {
            open.push(Open { kind: line.kind, register, is_write, barriers: barriers(is_write) });
        }
        if let Some(register) = line.writes() {
            written[usize::from(register)] = (!line.is_late()).then_some((line.kind, now));
        }
        now += if stall == 0 { 50 } else { u32::from(stall) };
        choices = choices.rotate_right(u32::from(line.kind == Branch));
        at = if line.kind == Branch && choices & 1 != 0 { line.target % lines.len() } else { at + 1 };
    }
    false
}

fn programs(stated: f64) -> impl Strategy<Value = (Vec<Line>, Vec<u64>)> {
    let control = (0..16_u8, 0..12_u8, 0..12_u8, 0..64_u8, 0..64_u8).prop_map(|(s, w, r, a, b)| [s, w, r, a & b]);
    let line = (0..KINDS.len(), 0..5_u8, 0..5_u8, 0..64_usize, proptest::option::weighted(stated, control))
        .prop_map(|(kind, d, a, target, control)| Line { kind: KINDS[kind], d: 2 * d, a: 2 * a, target, control });
    (vec(line, 1..24), vec(any::<u64>(), 12))
}

fn assembled(lines: &[Line]) -> isa_core::module::Module {
    let texts = Vec::from_iter(lines.iter().map(|line| line.text(lines.len())));
    module(&Vec::from_iter(texts.iter().map(String::as_str).chain(["S5: EXIT"])))
}

#[test]
fn a_race_is_found_and_a_fix_only_strengthens() {
    check(400 * sample_count(1), programs(0.9), |(lines, paths)| {
        let mut module = assembled(&lines);
        let before = instructions(&module);
        let is_found = !hazard::check::<Sm90a>(&module).is_empty();
        prop_assert!(is_found || !paths.iter().any(|&path| races(&lines, &before, path)));

        hazard::fix::<Sm90a>(&mut module, None).unwrap();
        let after = instructions(&module);
        prop_assert!(!paths.iter().any(|&path| races(&lines, &after, path)));
        prop_assert_eq!(is_found, before != after);
        prop_assert_eq!(before.len(), after.len());
        for (old, new) in before.iter().zip(&after) {
            let [[stall, write, read, wait], now] = [old, new].map(control);
            prop_assert!(now[0] == 0 || (stall != 0 && now[0] >= stall));
            prop_assert!((write == 7 || now[1] == write) && (read == 7 || now[2] == read) && now[3] & wait == wait);
            prop_assert_eq!(old.to_string().replace(".reuse", ""), new.to_string().replace(".reuse", ""));
        }
        hazard::fix::<Sm90a>(&mut module, None).unwrap();
        prop_assert_eq!(instructions(&module), after);
        Ok(())
    });
}

#[test]
fn tangled_loops_without_any_barrier_are_found_and_fixed() {
    let mut random = Random::seeded();
    let mut below = |limit: usize| random.bits() as usize % limit;
    let line = |at: usize| {
        let kind = if at % 5 == 4 { Branch } else { [Load, SharedLoad, Store, Reciprocal][below(4)] };
        let [d, a] = [(); 2].map(|()| 2 * below(48) as u8);
        Line { kind, d, a, target: (at + below(140)).saturating_sub(100), control: Some([1, 7, 7, 0]) }
    };
    let lines = Vec::from_iter((0..2500).map(line));
    let mut module = assembled(&lines);
    assert!(!hazard::check::<Sm90a>(&module).is_empty());
    hazard::fix::<Sm90a>(&mut module, None).unwrap();
    let code = instructions(&module);
    assert!(!(0..50_u64).any(|path| races(&lines, &code, path.wrapping_mul(0x9e37_79b9_7f4a_7c15))));
    // Only a fix that has lost its patience gives a read barrier to all.
    assert!(lines.iter().zip(&code).all(|(line, it)| !line.is_late() || control(it)[2] != 7));
}

#[test]
fn a_tight_code_is_as_safe_as_the_drain_that_it_replaces() {
    for stated in [0.01, 0.3] {
        check(400 * sample_count(1), programs(stated), |(lines, paths)| {
            let drained = |line: &Line| Line { control: line.control.or(Some([0, 7, 7, 63])), ..line.clone() };
            let slow = assembled(&Vec::from_iter(lines.iter().map(drained)));
            let tight = assembled(&lines);
            let [slow_code, tight_code] = [&slow, &tight].map(instructions);
            prop_assert!(
                lines.iter().enumerate().all(|(at, it)| it.control.is_none() || slow_code[at] == tight_code[at])
            );
            if hazard::check::<Sm90a>(&slow).is_empty() {
                prop_assert_eq!(hazard::check::<Sm90a>(&tight), []);
                prop_assert!(!paths.iter().any(|&path| races(&lines, &tight_code, path)));
            }
            Ok(())
        });
    }
}
