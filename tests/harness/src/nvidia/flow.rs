//! `flow()` and `targets()` against nvdisasm's graphs.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::cuda::run;
use crate::{Comparison, Difference};
use isa_core::{Flow, Instruction};
use isa_nvidia::Processor;

use super::ptx::{self, ptxas};
use super::{is_one_of, library};
use crate::cuda::listed_bytes;

/// The offset of each instruction, with those of its successors.
type Graph = BTreeMap<usize, BTreeSet<usize>>;

/// An instruction, and where each side has it go.
#[derive(Debug)]
struct Step {
    #[expect(dead_code, reason = "a failure shows it")]
    place: String,
    opcode: String,
    next: usize,
    targets: BTreeSet<usize>,
    ours: BTreeSet<usize>,
    theirs: BTreeSet<usize>,
}

const DIFFERENCES: &[Difference<Step>] = &[
    ("the table of targets of `BRX` and `BRXU` is not in the instruction", |it| {
        matches!(&*it.opcode, "brx" | "brxu") && it.ours.is_subset(&it.theirs)
    }),
    ("nvdisasm gives the function that `CALL.REL` calls a graph of its own", |it| {
        it.opcode == "call_rel" && it.ours == &it.theirs | &it.targets
    }),
    ("nvdisasm goes on behind `BPT.TRAP`, from which no thread comes back", |it| {
        it.opcode == "bpt" && it.ours.is_empty() && it.theirs == [it.next].into()
    }),
];

/// The graph of a function in nvdisasm's output for dot, whose blocks list their instructions with offsets.
fn graph(cluster: &str) -> Graph {
    let mut graph = Graph::new();
    let mut blocks = HashMap::new();
    let lines: Vec<_> = cluster.lines().collect();
    for pair in lines.windows(2).filter(|pair| pair[1].starts_with("[label=")) {
        let offset = |row: &str| usize::from_str_radix(row.split_once(":\\ ")?.0.rsplit('>').next()?, 16).ok();
        let offsets: Vec<_> = pair[1].split("\\l").filter_map(offset).collect();
        for (at, &offset) in offsets.iter().enumerate() {
            graph.insert(offset, offsets.get(at + 1).copied().into_iter().collect());
        }
        blocks.insert(pair[0].trim_matches('"'), (offsets[0], offsets[offsets.len() - 1]));
    }
    for (from, to) in lines.iter().filter(|line| line.starts_with('"')).filter_map(|line| line.split_once(" -> ")) {
        let [from, to] = [from, to].map(|end| blocks[end.split('"').nth(1).unwrap()]);
        graph.get_mut(&from.1).unwrap().insert(to.0);
    }
    graph
}

/// Walks from the start of a kernel, and notes where the result is not `theirs`.
fn walk<T: Processor>(comparison: &mut Comparison<Step>, kernel: &str, code: &[u8], theirs: &Graph) {
    let mut reached = BTreeSet::new();
    let mut work = vec![0];
    while let Some(offset) = work.pop() {
        if !reached.insert(offset) {
            continue;
        }
        let instruction = Instruction::<T>::decode(&code[offset..]).unwrap();
        let targets: BTreeSet<_> = instruction.targets().map(|distance| (offset as i64 + distance) as usize).collect();
        let mut ours = targets.clone();
        if matches!(instruction.flow(), Flow::Next | Flow::Branch | Flow::Call) {
            ours.insert(offset + 16);
        }
        let Some(theirs) = theirs.get(&offset) else {
            comparison.fault(format!("{kernel}+{offset:#x} {instruction}: only we reach it"));
            continue;
        };
        work.extend(&ours);
        if is_one_of(&instruction, "brx brxu bpt") {
            work.extend(theirs);
        }
        if ours != *theirs {
            let place = format!("{kernel}+{offset:#x} {instruction}");
            let opcode = format!("{:?}", instruction.opcode());
            comparison.differs(&Step { place, opcode, next: offset + 16, targets, ours, theirs: theirs.clone() });
        }
    }
    for offset in theirs.keys().filter(|offset| !reached.contains(offset)) {
        comparison.fault(format!("{kernel}+{offset:#x}: only nvdisasm reaches it"));
    }
}

/// Compares every kernel of a cubin, and returns the number of instructions.
fn compare<T: Processor>(comparison: &mut Comparison<Step>, cubin: &str) -> usize {
    let listing = run("cuobjdump", &["-sass"], cubin);
    let functions = listing.split("Function : ").skip(1).map(|function| function.split_once('\n').unwrap());
    let codes: HashMap<_, _> = functions.map(|(name, lines)| (name, listed_bytes(lines))).collect();
    let dot = run("nvdisasm", &["-bbcfg", "-poff"], cubin);
    // The functions that a kernel calls follow it, and lie in its section.
    let mut kernels = Vec::new();
    for (name, cluster) in dot.split("subgraph \"cluster_").skip(1).map(|cluster| cluster.split_once('"').unwrap()) {
        if codes.contains_key(name) {
            kernels.push((name, Graph::new()));
        }
        kernels.last_mut().unwrap().1.extend(graph(cluster));
    }
    assert_eq!(kernels.len(), codes.len());
    for (name, graph) in &kernels {
        walk::<T>(comparison, &format!("{cubin} {name}"), &codes[name], graph);
    }
    kernels.iter().map(|(_, graph)| graph.len()).sum()
}

/// `CUBINS` can name a directory with more cubins.
pub fn a_walk_that_trusts_flow_gives_nvdisasms_graph<T: Processor>() {
    let source = ptx::statements::<T>();
    let mut cubins = vec![ptxas::<T>(&source, "-O3"), ptxas::<T>(&source, "-O0")];
    cubins.extend(library::<T>());
    let mut comparison = Comparison::allowing(DIFFERENCES);
    let count: usize = cubins.iter().map(|cubin| compare::<T>(&mut comparison, cubin)).sum();
    comparison.finish();
    println!("{count} instructions in {} cubins", cubins.len());
    assert!(count > 15_000);
}
