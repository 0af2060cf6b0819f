//! `accesses()` against nvdisasm's table of life ranges.

use std::collections::BTreeSet;

use crate::cuda::{listed, run};
use crate::{Comparison, Difference, draw, has_text, samples_of_every_form, tools};
use isa_core::{Code, Extent, Flow, Instruction, RegisterRange, Role};
use isa_nvidia::Processor;
use isa_nvidia::cubin::{self, Kernel};

use super::{is_ampere, is_blackwell, is_one_of};

/// Whether it is written, its file, and its number.
type Use = (bool, &'static str, u32);

const FILES: [(&str, &str); 4] = [("GPR", "Reg"), ("PRED", "Pred"), ("UGPR", "UReg"), ("UPRED", "UPred")];

fn ours<T: Processor>(instruction: &Instruction<T>) -> BTreeSet<Use> {
    // nvdisasm shows a write that may leave the old value as a plain one, and lets the value live on.
    let reads = instruction.accesses().into_iter().filter(|it| it.role != Role::Write && it.extent == Extent::Whole);
    let uses = reads.map(|it| (false, it.registers)).chain(instruction.writes().map(|range| (true, range)));
    let tracked = uses.filter(|(_, range)| FILES.iter().any(|file| file.1 == range.file()));
    tracked
        .flat_map(|(written, range)| (0..range.count()).map(move |at| (written, range.file(), range.index() + at)))
        .collect()
}

/// The table beside each instruction has a column for each register, with its number written downwards at the top.
fn theirs(listing: &str) -> Vec<BTreeSet<Use>> {
    let cells = |line: &str| Some(line.split_once("// |")?.1.split('|').map(String::from).collect::<Vec<_>>());
    let mut header: Vec<Vec<String>> = listing.lines().filter_map(cells).take(6).collect();
    header.truncate(header.iter().position(|row| row[0].contains('#')).unwrap() + 1);
    let number = |table: usize, column: usize| {
        header[1..].iter().map(|row| row[table].as_bytes()[column] as char).collect::<String>().trim().parse().unwrap()
    };
    let uses = |line: &str| {
        let mut uses = BTreeSet::new();
        for (table, cell) in cells(line).unwrap().iter().enumerate() {
            let Some((_, file)) = FILES.iter().find(|file| file.0 == header[0][table].trim()) else { continue };
            for (column, mark) in cell.char_indices() {
                let roles = [(false, "vx"), (true, "^x")].into_iter().filter(|(_, marks)| marks.contains(mark));
                uses.extend(roles.map(|(written, _)| (written, *file, number(table, column))));
            }
        }
        uses
    };
    listing.lines().filter(|line| listed(line).is_some()).map(uses).collect()
}

/// A use that only one side reports.
#[derive(Debug)]
struct Only<T: Processor> {
    instruction: Instruction<T>,
    is_ours: bool,
    is_written: bool,
    file: &'static str,
    index: u32,
}

impl<T: Processor> Only<T> {
    fn is(&self, is_ours: bool, is_written: bool, file: &str) -> bool {
        (self.is_ours, self.is_written, self.file) == (is_ours, is_written, file)
    }

    fn has(&self, part: &str) -> bool {
        self.instruction.to_string().contains(part)
    }

    fn is_of(&self, opcodes: &str) -> bool {
        is_one_of(&self.instruction, opcodes)
    }
}

/// Where nvdisasm's table is incomplete, or contradicts its own text.
fn differences<T: Processor>() -> Vec<Difference<Only<T>>> {
    let mut all: Vec<Difference<Only<T>>> = vec![
        ("nvdisasm does not follow an operand that starts in UR0 to UR3", |it| {
            let ranges = it.instruction.accesses().into_iter().map(|access| access.registers);
            let mut low = ranges.filter(|range| range.file() == "UReg" && range.index() < 4);
            it.is_ours && it.file == "UReg" && low.any(|range| it.index < range.index() + range.count())
        }),
        ("nvdisasm does not follow the predicates of `PR` in `P2R` and `R2P`", |it| {
            it.is_of("p2r") && it.is(true, false, "Pred") || it.is_of("r2p") && it.is(true, true, "Pred")
        }),
        ("nvdisasm does not follow the predicates of `UPR` in `UP2UR` and `UR2UP`", |it| {
            it.is_of("up2ur") && it.is(true, false, "UPred") || it.is_of("ur2up") && it.is(true, true, "UPred")
        }),
        ("nvdisasm takes the condition of `LD`, `LDG` and `LDGSTS` to be written, even a negated one", |it| {
            (it.has("LD.") || it.has("LDG") || it.is_of("ld"))
                && it.is(false, true, "Pred")
                && it.instruction.to_string().ends_with(&format!("P{}", it.index))
        }),
        ("nvdisasm takes the address of `LDGSTS` for a pair, where it prints `.U32`", |it| {
            it.has("LDGSTS") && it.is(false, false, "Reg") && it.has(&format!("[R{}.U32", it.index.wrapping_sub(1)))
        }),
        (
            "nvdisasm takes the address of `LDL` and `STL` for a pair behind a descriptor, where it prints no `.64`",
            |it| {
                let names_first = |end: &str| it.has(&format!("[R{}{end}", it.index.wrapping_sub(1)));
                let is_described = format!("{:#}", it.instruction).contains("desc");
                it.is_of("ldl stl")
                    && is_described
                    && it.is(false, false, "Reg")
                    && (names_first("+") || names_first("]"))
            },
        ),
    ];
    let of_hopper: [Difference<Only<T>>; _] =
        [("nvdisasm has no counts for `HGMMA` with an F16 accumulator and the K of TF32, which no PTX gives", |it| {
            let shape = if it.has("HGMMA.SP") { "x16.F16" } else { "x8.F16" };
            it.has("HGMMA") && it.has(shape) && it.is_ours && it.file == "Reg"
        })];
    let of_blackwell: [Difference<Only<T>>; _] = [
        ("nvdisasm does not follow UR63 and those above it", |it| {
            let ranges = it.instruction.accesses().into_iter().map(|access| access.registers);
            let mut high = ranges.filter(|range| range.file() == "UReg" && range.index() + range.count() > 63);
            it.file == "UReg" && high.any(|range| it.index >= range.index())
        }),
        ("nvdisasm shows fewer of a texture's registers than ptxas fills and reads", |it| {
            it.is_ours && it.file == "Reg" && ["TEX", "TLD", "TXD"].iter().any(|name| it.has(name))
        }),
        ("nvdisasm has no count for the unpacking of 128 bits, which no PTX gives", |it| {
            it.is_ours && it.has(".128.TEXUNPACK")
        }),
        ("nvdisasm has no counts for four rows of a rank other than 2, which no PTX gives", |it| {
            it.is_ours && (it.has("GATHER4") || it.has("SCATTER4")) && !it.has(".2D")
        }),
    ];
    if is_blackwell::<T>() {
        all.extend(of_blackwell);
    } else if !is_ampere::<T>() {
        all.extend(of_hopper);
    }
    all
}

/// nvdisasm's listing of a kernel. The writer would refuse some of its registers, so the code replaces a filler.
fn life_ranges<T: Processor>(name: &str, instructions: &[Instruction<T>]) -> String {
    let parsed = |text: &str| text.parse::<Instruction<T>>().unwrap();
    let mut code = Code::<T>::new();
    for _ in instructions {
        code.push(parsed("[B------:R-:W-:-:S01] NOP")).unwrap();
    }
    code.push(parsed("[B------:R-:W-:-:S05] EXIT")).unwrap();
    let filler = code.finish().unwrap();
    let mut image = cubin::write(&[(Kernel::new(name).registers(255), &filler)]).unwrap();
    let start = image.windows(filler.bytes().len()).position(|window| window == filler.bytes()).unwrap();
    for (place, instruction) in image[start..].chunks_mut(16).zip(instructions) {
        place.copy_from_slice(&instruction.bytes());
    }
    run("nvdisasm", &["-c", "-plr", "-lrm", "narrow"], &tools::file("life.cubin", image))
}

/// We also count a `MOV` to some threads of a quad, and a texture's unused `d_high`, which nvdisasm does not.
pub fn a_value_outlives_a_write_where_it_does_for_nvdisasm<T: Processor>() {
    for text in [
        "MOV R4, R1",
        "@P0 MOV R4, R1",
        "@!P0 LDS R4, [R1]",
        "LDS.U8 R4, [R1]",
        "F2F.F16.F32 R4, R1",
        "MUFU.EX2.F16 R4, R1",
        "HADD2.F32 R4, -RZ, R1.H1_H1",
        "P2R.B1 R4, PR, R1, 0x3",
        "LDG.E R4, desc[UR4][R2.64], P1",
        "HMMA.1688.F16 R4, R8, R10, RZ, UP0",
        "HGMMA.64x8x16.F16 R4, gdesc[UR4], RZ, UP0",
        "@P0 HGMMA.64x8x16.F16 R4, gdesc[UR4], RZ",
    ]
    .into_iter()
    .filter(|text| !text.contains("HGMMA") || T::NAME == "sm_90a")
    .filter(|text| !(text.contains("HMMA") && is_ampere::<T>()))
    {
        let code = ["MOV R4, RZ", "NOP", text, "STS [RZ], R4"].map(|line| line.parse::<Instruction<T>>().unwrap());
        let listing = life_ranges::<T>("outlives", &code);
        let rows: Vec<_> = listing.lines().filter(|line| listed(line).is_some()).collect();
        let theirs = rows[1].as_bytes()[rows[0].find('^').unwrap()] == b':';
        assert_eq!(code[2].reads().any(|range| (range.file(), range.index()) == ("Reg", 4)), theirs, "{text}");
    }
}

/// For random instructions of every form that goes on to the next.
pub fn reads_and_writes_are_those_of_nvdisasms_life_ranges<T: Processor>() {
    // nvdisasm would follow a branch, and a random one leads nowhere.
    let stays = |instruction: &Instruction<T>| instruction.flow() == Flow::Next && instruction.addresses().count() == 0;
    let mut instructions = samples_of_every_form(12, has_text);
    if is_blackwell::<T>() {
        let is_low = |range: RegisterRange| range.file() != "UReg" || range.index() + range.count() <= 63;
        instructions.extend(draw::<T>(4, |it| it.reads().chain(it.writes()).all(is_low) && has_text(it)).concat());
    }
    instructions.retain(stays);
    assert!(instructions.len() > 3000);
    let mut comparison = Comparison::allowing(differences::<T>().leak());
    for part in instructions.chunks(500) {
        let theirs = theirs(&life_ranges::<T>("random", part));
        assert!(theirs.len() > part.len());
        for (&instruction, theirs) in part.iter().zip(theirs) {
            let ours = ours::<T>(&instruction);
            for only @ &(is_written, file, index) in ours.symmetric_difference(&theirs) {
                comparison.differs(&Only { instruction, is_ours: ours.contains(only), is_written, file, index });
            }
        }
    }
    comparison.finish();
}
