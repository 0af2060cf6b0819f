//! Cubins through their sources and back, as they are and with `NOP`s added, in the eyes of NVIDIA's tools.

use std::collections::BTreeMap;

use crate::cuda::{self, listed, run};
use crate::{collapse_blanks, tools};
use isa_core::listing::Assembler;
use isa_nvidia::Processor;
use isa_nvidia::cubin::{self, Emit, Object};

use super::{is_ampere, library, ptx};

const NOP: &str = "[B------:R-:W-:-:S01] NOP\n";

fn assembled<T: Processor>(source: &str, name: &str) -> String {
    let assembled = cubin::assemble::<T>(Assembler::new(), source, Emit::Object);
    tools::file("ours.cubin", assembled.unwrap_or_else(|errors| panic!("{name}: {:?}", errors[0])).bytes)
}

/// cuobjdump remarks on an empty `.debug_frame`, so its messages are no fault.
fn dump(option: &str, cubin: &str) -> String {
    tools::output(cuda::tool("cuobjdump").args([option, cubin]))
}

/// nvdisasm remarks on the format of a cubin from before CUDA 13, and must have nothing else to say.
fn disassembled(cubin: &str) -> String {
    let ran = tools::run(cuda::tool("nvdisasm").args(["-hex", cubin]));
    assert!(
        ran.code == Some(0)
            && ran.messages.trim().lines().all(|it| it.contains("Old format") || it.contains("previous warnings")),
        "{}",
        ran.messages
    );
    ran.output
}

/// `-elf` without the sections' places in the file, and the sizes of the tables of names.
fn contents(dump: &str) -> Vec<String> {
    let (table, rest) = dump.split_once("\n.section").unwrap();
    let row = |line: &str| {
        let skipped = if line.contains("STRTAB") { 1..3 } else { 1..2 };
        let words = line.split_whitespace().enumerate().filter(|(at, _)| !skipped.contains(at) || line.contains('='));
        Vec::from_iter(words.map(|(_, word)| word)).join(" ")
    };
    table.lines().map(row).chain(rest.lines().map(String::from)).collect()
}

fn assert_same<S: PartialEq + std::fmt::Debug>(what: &str, ours: &[S], theirs: &[S]) {
    if let Some(at) = (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at)) {
        let context = &theirs[at.saturating_sub(3)..at];
        panic!("{what}: {:?} in place of {:?}, after {context:?}", ours.get(at), theirs.get(at));
    }
}

fn hex(text: &str) -> Option<usize> {
    usize::from_str_radix(text.strip_prefix("0x")?, 16).ok()
}

/// The instructions of a section, but for `NOP`s, and the places that nvdisasm gives a label.
#[derive(Default)]
struct Function {
    code: Vec<(usize, String)>,
    labels: Vec<usize>,
    /// Those of them that start a function.
    starts: Vec<usize>,
}

impl Function {
    /// How many instructions lie in front of an offset.
    fn rank(&self, offset: usize) -> usize {
        self.code.partition_point(|(at, _)| *at < offset)
    }

    /// An instruction's text, with ranks in place of the offsets that nvdisasm prints as numbers.
    fn text(&self, rank: usize) -> String {
        let (offset, text) = &self.code[rank];
        if let Some((jump, rest)) = text.split_once(" -0x").filter(|_| text.contains("BRX")) {
            let (distance, targets) = rest.split_once(' ').unwrap();
            return format!("{jump} from {} {targets}", offset + 16 - usize::from_str_radix(distance, 16).unwrap());
        }
        let Some((head, last)) = text.rsplit_once(' ').filter(|_| text.contains("MOV")) else { return text.clone() };
        let Some(number) = hex(last) else { return text.clone() };
        let near = &self.code[rank.saturating_sub(20)..self.code.len().min(rank + 20)];
        if near.iter().any(|(at, text)| *at == number && text.starts_with("LEPC")) {
            return format!("{head} at {}", self.rank(number));
        }
        let call = self.code[rank..].iter().take(200).find(|(_, text)| text.contains("CALL."));
        let follows_call =
            self.code[..self.rank(number)].last().filter(|(at, it)| at + 16 == number && it.contains("CALL"));
        // A function with one caller may make its return address itself, in the register of its `RET`.
        let register = head.split(' ').nth(1).unwrap_or_default().replace(',', " ");
        let returns = self.code[rank..].iter().take(8).any(|(_, it)| it.contains("RET") && it.contains(&register));
        match follows_call.filter(|_| returns).or(call) {
            Some((call, _)) if number == call + 16 => format!("{head} after {}", self.rank(*call)),
            Some((_, call)) if call.contains(" R") && number != 0 && self.starts.contains(&number) => {
                format!("{head} function {}", self.rank(number))
            }
            _ => text.clone(),
        }
    }
}

/// What the tools show, with each offset of an instruction replaced by that instruction's rank.
fn meaning(cubin: &str, listing: &str) -> Vec<String> {
    let sections = Vec::from_iter(listing.split("\t.section\t").map(|text| (text.split(',').next().unwrap(), text)));
    let mut functions = BTreeMap::<&str, Function>::new();
    let mut lines = Vec::new();
    for (name, text) in sections.iter().filter_map(|(name, text)| Some((name.strip_prefix(".text.")?, text))) {
        let function = functions.entry(name).or_default();
        let mut next = 0;
        let mut follows_label = false;
        for line in text.lines() {
            if let Some((offset, text)) = listed(line) {
                next = offset + 16;
                let may_idle = function.code.last().is_none_or(|(_, text)| text.contains("CALL"));
                if text != "NOP" {
                    function.code.push((offset, text));
                } else if follows_label && !may_idle {
                    lines.push("a label names a NOP".into());
                }
                follows_label = false;
            } else if line.ends_with(':') || line.contains(".size") {
                function.labels.push(next);
                function.starts.extend(line.starts_with('$').then_some(next));
                follows_label = line.starts_with(".L");
                lines.push(format!("{line} {}", function.code.len()));
            }
        }
        assert!(next.is_multiple_of(128), "{cubin}: {name} is not padded");
        lines.extend((0..function.code.len()).map(|rank| function.text(rank)));
    }
    for (name, text) in sections.iter().filter(|(name, _)| !name.starts_with(".text.") && *name != ".debug_frame") {
        let Some(function) = name.strip_prefix(".nv.constant2.").map(|name| &functions[name]) else {
            lines.extend(text.lines().map(String::from));
            continue;
        };
        let bytes = text.lines().filter_map(|line| line.split_once(".byte")).flat_map(|(_, bytes)| bytes.split(','));
        let bytes = Vec::from_iter(bytes.map(|byte| hex(byte.trim()).unwrap() as u8));
        for word in bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word) as usize) {
            let is_place = word != 0 && function.labels.contains(&word);
            lines.push(if is_place { format!("rank {}", function.rank(word)) } else { word.to_string() });
        }
    }
    let dump = dump("-elf", cubin);
    let relocations = dump.split_once(".section .rela.debug_frame").map_or("", |(_, rest)| rest).lines().skip(1);
    let addends = BTreeMap::from_iter(relocations.map_while(|line| {
        let words = Vec::from_iter(line.split_whitespace());
        Some((hex(words.first()?)?, hex(words.last()?)?))
    }));
    let mut next = 0;
    for frame in dump.split(" Debug Frame ").skip(1) {
        let field = |name: &str| frame.split_once(name).unwrap().1.split_whitespace().next().unwrap();
        let start = next;
        next += 12 + field("length:").parse::<usize>().unwrap();
        if frame.starts_with("Common") {
            continue;
        }
        let name = field("function:");
        let function = &functions[name];
        let mut place = addends.get(&(start + 20)).copied().unwrap_or_else(|| hex(field("initial_location:")).unwrap());
        let end = place + hex(field("address_range:")).unwrap();
        lines.push(format!("{name} from {} to {}", function.rank(place), function.rank(end)));
        for step in frame.lines().filter_map(|line| line.split_once("DW_CFA_advance_loc4 delta ")) {
            place = (place + 4 * step.1.trim().parse::<usize>().unwrap()) % (1 << 32);
            lines.push(format!("step to {}", function.rank(place)));
        }
    }
    lines
}

/// Checks a cubin, and returns how many kernels it has.
fn check<T: Processor>(cubin: &str) -> usize {
    let file = std::fs::read(cubin).unwrap();
    let object = Object::<T>::read(&file).unwrap_or_else(|error| panic!("{cubin}: {error}"));
    let source = object.to_source(Default::default());
    assert_eq!(source.lines().find(|line| line.starts_with(".pinned")), None, "{cubin}");
    let same = assembled::<T>(&source, cubin);
    assert!(std::fs::read(&same).unwrap() == object.write().unwrap(), "{cubin}: the source gives another file");
    let listing = disassembled(cubin);
    let lines = |text: &str| Vec::from_iter(text.lines().map(String::from));
    assert_same(cubin, &lines(&disassembled(&same)), &lines(&listing));
    assert_same(cubin, &contents(&dump("-elf", &same)), &contents(&dump("-elf", cubin)));
    assert_same(cubin, &lines(&dump("-sass", &same)), &lines(&dump("-sass", cubin)));
    let resources = dump("-res-usage", cubin);
    assert_eq!(dump("-res-usage", &same), resources, "{cubin}");

    let kernels = object.kernels().unwrap();
    for kernel in &kernels {
        let usage = collapse_blanks(resources.split_once(&format!("Function {}:", kernel.name)).unwrap().1);
        assert!(usage.starts_with(&format!("REG:{} ", kernel.vector_registers)), "{cubin}: {kernel:?}");
        let shared: u32 = usage.split_once("SHARED:").unwrap().1.split(' ').next().unwrap().parse().unwrap();
        assert_eq!(
            kernel.shared_memory,
            shared.saturating_sub(if is_ampere::<T>() { 0 } else { 1024 }),
            "{cubin}: {}",
            kernel.name
        );
    }
    let expected = meaning(cubin, &listing);
    for period in [usize::MAX, 3] {
        let mut edited = String::new();
        let mut count = 0;
        for (number, line) in source.lines().enumerate() {
            edited.extend([line, "\n"]);
            let is_kernel = line.strip_suffix(':').is_some_and(|name| kernels.iter().any(|it| it.name == name));
            count += usize::from(is_kernel);
            // Behind an absolute call, nvdisasm would need a second label for the return address.
            let is_open = line.contains(":R") && !line.ends_with("NOP") && !line.contains("CALL.ABS");
            if is_kernel || number % period == 1 && is_open {
                edited += NOP;
            }
        }
        assert_eq!(count, kernels.len());
        let edited = assembled::<T>(&edited, cubin);
        let moved = disassembled(&edited);
        assert!(kernels.is_empty() || moved != listing);
        assert_same(&format!("{cubin} with NOPs, as {edited}"), &meaning(&edited, &moved), &expected);
        assert_eq!(dump("-res-usage", &edited), resources, "{cubin}");
    }
    kernels.len()
}

/// ptxas warns of a function that calls itself.
fn compiled<T: Processor>(source: &str, options: &[&str]) -> String {
    let cubin = tools::file("ptxas.cubin", "");
    let source = ptx::file::<T>(source);
    tools::output(cuda::tool("ptxas").args(["-arch", T::NAME, "-o", &cubin, &source]).args(options));
    cubin
}

/// Also through nvlink, as relocatable code.
pub fn addresses_move_with_the_code_of_ptxas_and_nvlink<T: Processor>() {
    let addresses = ptx::ADDRESSES;
    for source in [addresses, ptx::POINTERS, ptx::MBARRIERS] {
        for level in ["-O3", "-O0"] {
            assert!(check::<T>(&compiled::<T>(source, &[level])) > 0);
        }
    }
    let relocatable = compiled::<T>(addresses, &["-c"]);
    let object = Object::<T>::read(&std::fs::read(&relocatable).unwrap()).unwrap();
    let rewritten = assembled::<T>(&object.to_source(Default::default()), &relocatable);
    assert!(std::fs::read(&rewritten).unwrap() == object.write().unwrap());
    assert_same(&rewritten, &contents(&dump("-elf", &rewritten)), &contents(&dump("-elf", &relocatable)));
    let [theirs, ours] = [relocatable, rewritten].map(|input| {
        let linked = tools::file("linked.cubin", "");
        tools::output(cuda::tool("nvlink").args(["-arch", T::NAME, "-o", &linked, &input]));
        linked
    });
    assert_eq!(dump("-sass", &ours), dump("-sass", &theirs));
    assert_eq!(check::<T>(&theirs), 2);
}

/// Many instructions have records of their own, with their offsets.
pub fn addresses_move_with_every_group_of_instructions<T: Processor>() {
    let statements = ptx::statements::<T>();
    for source in [&*statements, ptx::ATTRIBUTES] {
        assert!(check::<T>(&compiled::<T>(source, &["-O3"])) > 0);
    }
}

/// The texts and the relocation are those in what nvlink makes of `addresses.ptx`.
pub fn new_data_has_the_relocations_of_nvlink<T: Processor>() {
    let source = "
        .kernel k
            MOV R2, `(counter@lo)
            UMOV UR5, `(counter >> 32)
            MOV R4, `(squares + 4)
            LEPC R20, `(back)
            CALL.REL.NOINC `(leaf)
        back:
            EXIT
        .type leaf, @function
        leaf:
            RET.ABS.NODEC R20 0x0
        .rodata
        first: .long 7
        squares: .long 0, 1, 4, 9
        .bss
        counter: .zero 4
        .data
        .balign 8
        pointers: .quad counter, leaf";
    let halves = "MOV R20, `(back@lo)\nMOV R21, `(back >> 32)";
    let source = if is_ampere::<T>() { &source.replace("LEPC R20, `(back)", halves) } else { source };
    let cubin = assembled::<T>(source, "the source");
    let listing = collapse_blanks(&run("nvdisasm", &[], &cubin));
    for text in ["MOV R2, 32@lo(counter)", "UMOV UR5, 32@hi(counter)", "MOV R4, 0x8", ".dword counter", ".dword leaf"] {
        assert!(listing.contains(text), "{text}: {listing}");
    }
    assert!(run("cuobjdump", &["-res-usage"], &cubin).contains("GLOBAL:20 CONSTANT[3]:20"));
    assert_eq!(check::<T>(&cubin), 1);
}

/// We cannot move the addresses in them.
pub fn line_tables_pin_the_code_until_they_are_stripped<T: Processor>() {
    let source = ptx::POINTERS.replace("    setp", "    .loc 1 7 0\n    setp") + ".file 1 \"a.cu\"\n";
    let cubin = compiled::<T>(&source, &["-lineinfo"]);
    let source = Object::<T>::read(&std::fs::read(&cubin).unwrap()).unwrap().to_source(Default::default());
    assert_eq!(run("nvdisasm", &[], &assembled::<T>(&source, &cubin)), run("nvdisasm", &[], &cubin));
    let edited = source.replace("\nchooses:\n", &format!("\nchooses:\n{NOP}"));
    let errors = cubin::assemble::<T>(Assembler::new(), &edited, Emit::Object).unwrap_err();
    assert!(format!("{:?}", errors[0]).contains("`.strip_debug` removes it"), "{errors:?}");
    let stripped = assembled::<T>(&format!(".strip_debug\n{edited}"), &cubin);
    assert!(run("nvdisasm", &[], &stripped).lines().filter_map(listed).any(|it| it == (0, "NOP".into())));
    assert_eq!(dump("-res-usage", &stripped), dump("-res-usage", &cubin));
}

/// `CUBINS` names a directory of cubins.
pub fn addresses_move_with_the_code_of_a_library<T: Processor>() {
    let cubins = library::<T>();
    if cubins.is_empty() {
        return eprintln!("CUBINS names no directory with cubins for {}", T::NAME);
    }
    let counts = Vec::from_iter(cubins.iter().map(|cubin| std::panic::catch_unwind(|| check::<T>(cubin))));
    let kernels: usize = counts.iter().flatten().sum();
    eprintln!("{} of {} cubins pass, with {kernels} kernels", counts.iter().flatten().count(), counts.len());
    assert!(kernels > 0 && counts.iter().all(Result::is_ok));
}
