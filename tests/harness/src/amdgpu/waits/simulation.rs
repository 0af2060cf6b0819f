//! Holds the check and the fix against a search along every path of random programs.
//!
//! The search knows a few instructions by their text, and shares nothing with the model.

use std::collections::HashSet;

use isa_amdgpu::code_object::{Format, hazard};
use isa_core::Instruction;
use isa_core::module::Module;
use proptest::collection::vec;
use proptest::prelude::*;

use super::{fixed, listing, module};
use crate::{check, sample_count};

/// How a family writes the instructions of the programs. `#` is a register's number or a count.
#[allow(missing_docs)]
pub struct Spelling {
    /// These three write `v#`, `v#` and `s#`.
    pub loads: [&'static str; 3],
    /// To vector memory and to the data share. They read `v#`.
    pub stores: [&'static str; 2],
    /// For each kind of load.
    pub waits: [&'static str; 3],
    /// Whether stores count among vector loads.
    pub counts_stores: bool,
    /// Whether later vector loads write a register after earlier ones.
    pub loads_write_in_order: bool,
    /// The wait states from a vector result to a DPP instruction that reads it.
    pub dpp_states: usize,
}

const VECTOR: usize = 0;
const SHARED: usize = 1;
const SCALAR: usize = 2;
/// No count in these programs is as high.
const MOST: usize = 14;

/// What the search knows of an instruction.
#[derive(Clone, Default)]
struct Line {
    text: String,
    reads: Vec<String>,
    writes: Option<String>,
    /// The kind of load that it is, or is counted with.
    queue: Option<usize>,
    counts: [Option<usize>; 3],
    next: Vec<usize>,
}

fn number(text: &str) -> usize {
    text.strip_prefix("0x").map_or(text.parse(), |digits| usize::from_str_radix(digits, 16)).unwrap()
}

impl Line {
    fn of(text: String, next: Vec<usize>, spelling: &Spelling) -> Self {
        let words = Vec::from_iter(text.split([' ', ',', '(', ')']).filter(|word| !word.is_empty()));
        let after = |name: &str| words.iter().position(|&word| word == name).map(|at| number(words[at + 1]));
        let both = after("s_wait_loadcnt_dscnt");
        let counts = [
            after("vmcnt").or(after("s_wait_loadcnt")).or(both.map(|both| both / 256)),
            after("lgkmcnt").or(after("s_wait_dscnt")).or(both.map(|both| both % 256)),
            after("lgkmcnt").or(after("s_wait_kmcnt")),
        ];
        let is_store = words[0].contains("store") || words[0].contains("write");
        let queue = ["buffer_", "ds_", "s_load"].iter().position(|start| text.starts_with(start));
        let queue = queue.filter(|&queue| !is_store || queue == SHARED || spelling.counts_stores);
        let is_register = |word: &&&str| word.starts_with(['v', 's']) && word[1..].parse::<u8>().is_ok();
        let mut reads = Vec::from_iter(words.iter().filter(is_register).map(|word| word.to_string()));
        let writes = (!is_store && !reads.is_empty()).then(|| reads.remove(0));
        Self { reads, writes, queue, counts, next, text }
    }

    fn is_added(&self) -> bool {
        ["s_wait", "s_nop", "s_delay_alu"].iter().any(|start| self.text.starts_with(start))
    }
}

fn read<T: Format>(module: &Module, spelling: &Spelling) -> Vec<Line> {
    let code = Vec::from_iter(Instruction::<T>::decode_all(&module.sections[0].bytes).map(Result::unwrap));
    let line = |(index, (offset, instruction)): (usize, &(usize, Instruction<T>))| {
        let target = |distance| code.iter().position(|(at, _)| *at as i64 == *offset as i64 + distance).unwrap();
        let goes_on = !matches!(instruction.mnemonic(), "s_branch" | "s_endpgm");
        let next = instruction.targets().map(target).chain(goes_on.then_some(index + 1));
        Line::of(instruction.to_string(), next.collect(), spelling)
    };
    code.iter().enumerate().map(line).collect()
}

/// Whether a path from `first` comes to a clash. `step` changes a number along the path, or else ends it.
fn search(
    code: &[Line],
    first: &Line,
    clashes: impl Fn(&Line) -> bool,
    step: impl Fn(&Line, usize) -> Option<usize>,
) -> bool {
    let mut seen = HashSet::new();
    let mut open = Vec::from_iter(first.next.iter().map(|&next| (next, 0)));
    while let Some((at, number)) = open.pop() {
        if clashes(&code[at]) {
            return true;
        }
        let Some(number) = step(&code[at], number) else { continue };
        open.extend(code[at].next.iter().map(|&next| (next, number)).filter(|&state| seen.insert(state)));
    }
    false
}

fn races(code: &[Line], spelling: &Spelling) -> bool {
    code.iter().any(|first| {
        let Some(result) = &first.writes else { return false };
        let Some(queue) = first.queue else {
            let clashes = |line: &Line| line.text.contains("_dpp") && line.reads.contains(result);
            let states = |line: &Line| 1 + line.text.strip_prefix("s_nop ").map_or(0, number);
            let step = |line: &Line, passed| Some(passed + states(line)).filter(|&all| all < spelling.dpp_states);
            return spelling.dpp_states != 0 && search(code, first, clashes, step);
        };
        let follows = |line: &Line| queue == VECTOR && line.queue == Some(VECTOR) && spelling.loads_write_in_order;
        let clashes = |line: &Line| line.reads.contains(result) || line.writes == first.writes && !follows(line);
        let step = |line: &Line, behind: usize| match line.counts[queue] {
            Some(count) if count <= behind => None,
            _ => Some(MOST.min(behind + usize::from(queue != SCALAR && line.queue == Some(queue)))),
        };
        search(code, first, clashes, step)
    })
}

/// `kind` chooses the instruction, and `target` is a line's number.
fn text(spelling: &Spelling, (kind, a, b, target): (usize, u8, u8, usize)) -> String {
    let pattern = match kind {
        0..5 => spelling.loads[kind % 3],
        5..7 => spelling.stores[kind - 5],
        7..13 => return spelling.waits[kind % 3].replace('#', &(a * b % 3).to_string()),
        13 | 14 => &format!("v_mov_b32 v#, v{b}"),
        15 => &format!("v_mov_b32 v#, s{b}"),
        16 => &format!("v_mov_b32_dpp v#, v{b} row_shl:1 bound_ctrl:1"),
        17 | 18 => &format!("s_cbranch_scc1 .L{target}"),
        _ => &format!("s_branch .L{target}"),
    };
    pattern.replace('#', &a.to_string())
}

/// A check finds something exactly if the search does. A fix ends every race, and in code without loops none of the
/// counts that it has chosen could be higher.
pub fn agrees_with_a_simulation<T: Format>(spelling: &Spelling) {
    check(400 * sample_count(1), vec((0..20_usize, 0..4_u8, 0..4_u8, 0..64_usize), 1..24), |drawn| {
        let line = |(at, &(kind, a, b, target)): (usize, &(usize, u8, u8, usize))| {
            format!(".L{at}: {} ; ", text(spelling, (kind, a, b, target % (drawn.len() + 1))))
        };
        let source = String::from_iter(drawn.iter().enumerate().map(line)) + &format!(".L{}: s_endpgm", drawn.len());
        let given = module::<T>(&source);
        let before = read::<T>(&given, spelling);
        let is_found = hazard::check::<T>(&given).iter().any(|it| !it.problem.contains("XNACK"));
        prop_assert_eq!(is_found, races(&before, spelling), "{}", source);

        let cured = fixed::<T>(given);
        let after = read::<T>(&cured, spelling);
        prop_assert!(!races(&after, spelling), "{source}");
        prop_assert_eq!(listing::<T>(&fixed::<T>(cured.clone())), listing::<T>(&cured), "{}", source);
        prop_assert_eq!(skeleton(&after).0, skeleton(&before).0, "{}", source);
        for (old, new) in skeleton(&before).1.into_iter().zip(skeleton(&after).1) {
            prop_assert!((0..3).all(|queue| new[queue] <= old[queue]), "{source}");
        }

        let has_loop = after.iter().enumerate().any(|(at, line)| line.next.iter().any(|&next| next <= at));
        if !has_loop && before.iter().all(|line| line.counts[VECTOR].is_none()) {
            for at in (0..after.len()).filter(|&at| after[at].counts[VECTOR].is_some()) {
                let mut looser = after.clone();
                looser[at].counts[VECTOR] = after[at].counts[VECTOR].map(|count| count + 1);
                prop_assert!(races(&looser, spelling), "{source}");
            }
        }
        Ok(())
    });
}

/// The instructions that a fix does not add, without their distances, and the counts that are waited for before each.
fn skeleton(code: &[Line]) -> (Vec<&str>, Vec<[usize; 3]>) {
    let runs = code.split_inclusive(|line| !line.is_added()).map(|run| {
        let last = &run[run.len() - 1].text;
        let least = |queue: usize| run.iter().filter_map(|line| line.counts[queue]).min().unwrap_or(usize::MAX);
        (if last.contains("branch") { last.split(' ').next().unwrap() } else { last }, [0, 1, 2].map(least))
    });
    runs.unzip()
}
