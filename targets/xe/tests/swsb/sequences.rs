//! Short sequences. What stands in `[[ ]]` is missing from the code that is given, and is what a fix must place.
//!
//! The dependencies are those that iga64, ocloc or Mesa wait for. `iga64.rs` holds the sequences against the first.

use pretty_assertions::assert_eq;

use crate::{assemble, check, fix, lines};

/// Spells out the short forms of the sequences. `int 2 4` adds to r4 and writes r2, and `load 2 4` has its address there.
fn expand(line: &str) -> String {
    let (line, options) = line.split_at(line.find('{').unwrap_or(line.len()));
    let text = match Vec::from_iter(line.split_whitespace())[..] {
        ["int", to, from] => format!("add (8|M0) r{to}.0<1>:d r{from}.0<1;1,0>:d 1:w"),
        ["float", to, from] => format!("add (8|M0) r{to}.0<1>:f r{from}.0<1;1,0>:f 1.0:f"),
        ["sum", to, a, b] => format!("add (8|M0) r{to}.0<1>:d r{a}.0<1;1,0>:d r{b}.0<1;1,0>:d"),
        ["inv", to, from] => format!("math.inv (8|M0) r{to}.0<1>:f r{from}.0<1;1,0>:f"),
        ["load", to, at] => format!("send.ugm (8|M0) r{to} r{at} null:0 0x0 0x62180500"),
        ["store", at, from] => format!("send.ugm (8|M0) null r{at} r{from}:1 0x0 0x620E0504"),
        ["load.slm", to, at] => format!("send.slm (8|M0) r{to} r{at} null:0 0x0 0x02180500"),
        ["store.slm", at, from] => format!("send.slm (8|M0) null r{at} r{from}:1 0x0 0x020E0504"),
        ["dpas", to, a, b] => format!("dpas.8x8 (8|M0) r{to}:f r{to}:f r{a}:hf r{b}.0:hf"),
        ["end"] => "(W) send.gtwy (8|M0) null r127 null:0 0x0 0x02000010".into(),
        ["wait"] => "(W) sync.nop null".into(),
        _ => line.into(),
    };
    format!("{text} {options}\n")
}

/// The source without the cures, and with them.
pub fn sources(sequence: &str) -> [String; 2] {
    let parts = || sequence.split("[[").flat_map(|part| part.split("]]"));
    let texts = [String::from_iter(parts().step_by(2)), String::from_iter(parts())];
    texts.map(|text| text.split('\n').flat_map(|line| line.split(" / ")).map(expand).collect())
}

/// A check finds these, with these words.
pub const FOUND: &[(&str, &str)] = &[
    // The pipes.
    ("reads `g2` before an earlier instruction has written it", "int 2 3 / int 4 2 [[{I@1}]]"),
    ("reads", "float 2 3 / int 5 6 / float 7 8 / int 4 2 [[{F@2}]]"),
    ("reads", "int 2 3 / int 9 9 / float 4 5 / float 8 8 / float 7 7 / sum 6 2 4 [[{A@2}]]"),
    ("writes `g3` before an earlier instruction has read it", "int 2 3 / float 3 4 [[{I@1}]]"),
    ("writes `g2` before an earlier instruction has written it", "float 2 3 / int 2 4 [[{F@1}]]"),
    ("`g3`", "add (16|M0) r2.0<1>:d r8.0<1;1,0>:d 1:w / int 4 3 [[{I@1}]]"),
    ("reads", "int 2 3 / [[wait {Compacted,I@1}]] / int 4 2 {I@2}"),
    ("reads", "float 2 3 / [[wait {Compacted,F@1}]] / int 4 2 {@1}"),
    ("reads", "int 2 3 / sync.nop null / int 4 2 [[{I@1}]]"),
    ("reads", "int 2 3 / (f0.0) goto (8|M0) L1 L1 / L1: / int 4 2 [[{I@2}]]"),
    ("`f0.0`", "(f0.0) mov (8|M0) r2.0<1>:f 1.0:f / cmp (8|M0) (lt)f0.0 null<1>:d r3.0<1;1,0>:d 0:w [[{F@1}]]"),
    ("`acc0`", "mov (8|M0) r2.0<1>:f acc0.0<1;1,0>:f / mov (8|M0) acc0.0<1>:d 0:w [[{F@1}]]"),
    ("control", "(W) or (1|M0) cr0.0<1>:ud cr0.0<0;1,0>:ud 0x4C0:uw [[{A@1}]] / int 2 3 [[{A@1}]]"),
    ("follows", "(W) mov (1|M0) r9.0<1>:ud sr0.0<0;1,0>:ud {A@1} / float 4 5 [[{A@1}]]"),
    (
        "`g2`",
        "load 2 3 {$0} / (W) mov (1|M0) r9.0<1>:ud sr0.0<0;1,0>:ud {A@1} / [[wait {Compacted,A@1}]] / sum 4 2 9 [[{$0.dst}]]",
    ),
    // The tokens.
    ("takes no token", "load 2 3 [[{$0}]] / inv 4 5 [[{$1}]] / dpas 8 16 24 [[{$2}]]"),
    ("takes no token", "load 2 3 {$0} / load 4 3 [[{$1}]]"),
    ("reads", "load 2 3 {$4} / int 4 2 [[{$4.dst}]]"),
    ("reads", "load 2 3 {$4} / [[wait {Compacted,$4.dst}]] / int 4 2 {$4.src}"),
    ("writes `g2`", "load 2 3 {$4} / int 2 5 [[{$4.dst}]]"),
    ("writes `g2`", "load 2 3 {$4} / [[wait {Compacted,$4.dst}]] / load 2 5 {$5}"),
    ("writes `g3`", "store 2 3 {$15} / int 3 5 [[{$15.src}]]"),
    ("writes `g3`", "store 2 3 {$1} / store 2 4 {$2} / int 3 5 [[{$1.src}]]"),
    ("writes `g3`", "store.slm 2 3 {$1} / [[wait {Compacted,$1.src}]] / load 3 5 {$2}"),
    ("reads", "load 2 3 {$1} / load 4 3 {$2} / [[wait {Compacted,$2.dst}]] / sum 5 2 4 [[{$1.dst}]]"),
    ("reads", "load 2 3 {$1} / load 4 3 {$2} / [[(W) sync.allwr ($1,$2)]] / store 2 4 {$3}"),
    ("reads", "load 2 3 {$1} / sync.allrd null / sync.allwr ($0,$2) / int 4 2 [[{$1.dst}]]"),
    ("reads", "load 2 3 {$1} / int 4 5 / sum 6 2 4 [[{@1,$1.dst}]]"),
    ("reads", "load 2 3 {$1} / float 4 5 / [[wait {Compacted,$1.dst}]] / sum 6 2 4 [[{F@1}]]"),
    ("reads", "int 3 4 / load 2 3 {[[A@1,]]$1}"),
    ("reads", "float 3 4 / inv 2 3 {[[@1,]]$1}"),
    ("reads", "int 3 4 / [[wait {Compacted,I@1}]] / inv 2 3 {$1}"),
    ("reads", "int 127 0 / end {EOT[[,A@1]]}"),
    ("reads", "load 127 0 {$0} / [[wait {Compacted,$0.dst}]] / end {EOT,A@1}"),
    // Chains of `dpas`, in front of which all waits go.
    ("`g40`", "load 40 2 {$0} / [[wait {Compacted,$0.dst}]] / dpas 8 24 32 {Atomic} / dpas 16 24 40 {$1}"),
    ("`g8`", "dpas 8 24 32 {Atomic} / dpas 16 24 36 [[{$0}]] / float 2 8 [[{$0.dst}]]"),
    ("`g8`", "dpas 8 24 32 {$0} / [[wait {Compacted,$0.dst}]] / dpas 8 40 32 {$1}"),
    // Indirect operands.
    ("`g9`", "load 9 3 {$0} / [[wait {Compacted,$0.dst}]] / mov (8|M0) r2.0<1>:d r[a0.0]<1;1,0>:d [[{A@1}]]"),
    ("`g3`", "store 3 4 {$0} / [[wait {Compacted,$0.src}]] / mov (8|M0) r[a0.0]<1>:d 0:w [[{A@1}]]"),
    // Loops, diamonds and calls.
    ("reads", "L1: / int 4 2 [[{$0.dst}]] / load 2 3 {A@1,$0} / (W&f0.0) jmpi L1"),
    ("reads", "load 2 3 {$0} / (W&f0.0) jmpi L1 / int 4 2 {$0.dst} / L1: / int 5 2 [[{$0.dst}]]"),
    (
        "reads",
        "(W&f0.0) jmpi L1 / load 2 3 {$0} / (W) jmpi L2 / L1: / load 2 4 {$1} / L2: / [[wait {Compacted,$1.dst}]] / int 5 2 [[{$0.dst}]]",
    ),
    (
        "reads",
        "(f0.0) if (8|M0) L1 L2 / load 2 3 {$0} / else (8|M0) L2 L2 / L1: / int 4 2 [[{$0.dst}]] / L2: / endif (8|M0) L3 / L3: / nop",
    ),
    (
        "writes",
        "(f0.0) goto (8|M0) L1 L1 / store 2 3 {$0} / goto (8|M0) L1 L2 / L1: / join (8|M0) L2 / int 3 4 [[{$0.src}]] / L2: / join (8|M0) L3 / L3: / nop",
    ),
    (
        "reads",
        "load 2 3 {$0} / [[wait {Compacted,$0.dst}]] / call (1|M0) r9.0 L4 [[{A@1}]] / end {EOT,A@1} / L4: / int 4 2 / ret (1|M0) r9.0 [[{A@1}]]",
    ),
    (
        "reads",
        "call (1|M0) r9.0 L4 {A@1} / int 4 2 / end {EOT,A@1} / L4: / load 2 3 {$0} / [[wait {Compacted,$0.dst}]] / ret (1|M0) r9.0 {A@1}",
    ),
    ("unknown code", "store 2 3 {$0} / [[wait {Compacted,$0.src}]] / calla (1|M0) r9.0 r8.0 {A@1} / int 4 5 [[{A@1}]]"),
];

/// A check finds nothing in these, since one of Intel's tools writes such code. A fix is more careful.
pub const ONLY_PLACED: &[&str] = &[
    "L1: / int 4 2 [[{I@2}]] / int 2 3 / (W&f0.0) jmpi L1",
    "float 2 3 / (W&f0.0) jmpi L1 / float 8 9 / L1: / [[wait {Compacted,F@1}]] / float 4 2 {F@2}",
    "int 2 3 / nop / [[wait {Compacted,I@1}]] / int 4 2 {I@2}",
    "cmp (8|M0) (lt)f0.0 null<1>:f r3.0<1;1,0>:f 0.0:f / (f0.0) mov (8|M0) r2.0<1>:d 0:w [[{F@1}]]",
    "store 2 3 {$0} / [[wait {Compacted,$0.src}]] / load 3 4 {$1}",
    "store 2 3 {$1} / store 2 4 {$2} / int 4 5 {$2.src} / int 3 5 [[{$1.src}]]",
    "load.slm 2 3 {$0} / [[wait {Compacted,$0.dst}]] / store.slm 3 4 {$1}",
    "load 2 3 {$0} / (f0.0) send.ugm (8|M0) r4 r3 null:0 0x0 0x62180500 {$0} / int 5 2 [[{$0.dst}]]",
    "send.ugm (8|M0) r2 r40 null:0 0x0 a0.0 {$0} / int 50 32 [[{$0.dst}]]",
    "(W) mov (1|M0) a0.0<1>:ud r9.0<0;1,0>:ud / send.ugm (8|M0) r2 r40 null:0 0x0 a0.0 {[[A@1,]]$0}",
    "math.inv (1|M0) r2.0<1>:f r3.0<0;1,0>:f {$0} / mov (1|M0) r4.0<1>:f r2.1<0;1,0>:f [[{$0.dst}]]",
    "load 9 3 {$0} / (W) add (1|M0) a0.0<1>:uw r5.0<0;1,0>:uw 0x40:uw / [[wait {Compacted,$0.dst}]]
     mov (8|M0) r2.0<1>:d r[a0.0]<1;1,0>:d [[{A@1}]] / float 20 21 [[{A@1}]]",
    "(f0.0) goto (8|M0) L1 L1 / load 2 3 {$0} / goto (8|M0) L1 L2 / L1: / join (8|M0) L2 / int 4 2 [[{$0.dst}]] / L2: / nop",
    "end {EOT[[,A@1]]}",
];

/// These need nothing.
pub const SAFE: &[&str] = &[
    "int 2 3 / int 3 4 / int 2 5",
    "int 2 3 / float 4 3",
    "int 2 3 / int 4 2 {@1} / float 5 2",
    "int 2 3 / float 4 5 / load 8 9 {$0} / int 6 2 {I@1}",
    "mov (1|M0) r2.0<1>:d 0:w / mov (1|M0) r2.1<1>:f r2.2<0;1,0>:f",
    "mov (8|M0) r2.0<2>:w 0:w / mov (8|M0) r4.0<1>:d r2.1<2;1,0>:w",
    "cmp (8|M0) (lt)f0.0 null<1>:d r3.0<1;1,0>:d 0:w / (f0.0) mov (8|M0) r2.0<1>:d 0:w",
    "mul (8|M0) acc0.0<1>:d r3.0<1;1,0>:d 3:w / mach (8|M0) r2.0<1>:d r3.0<1;1,0>:d 3:d",
    "load 2 3 {$0} / int 4 3",
    "load 2 3 {$0} / int 4 2 {$0.dst} / int 3 2",
    "load 2 3 {$0} / load 4 2 {$0}",
    "load 2 3 {$0} / sync.nop null {$0} / int 4 2",
    "load 2 3 {$0} / store 4 5 {$9} / sync.allwr null / sum 5 2 2",
    "store 2 3 {$0} / sync.allrd ($0) / int 3 4",
    "load 2 3 {$0} / end {EOT,A@1}",
];

#[track_caller]
fn assert_cured(sequence: &str) {
    let [given, cured] = sources(sequence).map(|source| assemble(&source));
    assert_eq!(check(&cured), [], "{sequence}");
    assert_eq!(lines(&fix(&given).unwrap()), lines(&cured), "{sequence}");
    assert_eq!(fix(&cured).unwrap(), cured, "{sequence}");
}

fn findings(sequence: &str) -> Vec<String> {
    check(&assemble(&sources(sequence)[0])).iter().map(ToString::to_string).collect()
}

#[test]
fn what_is_missing_is_found_and_placed() {
    for (words, sequence) in FOUND {
        let found = findings(sequence);
        assert!(found.iter().any(|finding| finding.contains(words)), "{sequence}: {found:?}");
        assert_cured(sequence);
    }
}

#[test]
fn a_fix_places_more_than_a_check_asks_for() {
    for sequence in ONLY_PLACED {
        assert_eq!(findings(sequence), [""; 0], "{sequence}");
        assert_cured(sequence);
    }
}

#[test]
fn safe_code_stays_as_it_is() {
    SAFE.iter().for_each(|sequence| assert_cured(sequence));
}

/// iga64 and Mesa wait up to 10 instructions back, and ocloc up to 11. The field holds 7.
#[test]
fn a_pipe_holds_only_so_many() {
    for (distance, is_found, cure) in [(7, true, "{I@7}"), (10, true, "{I@7}"), (11, false, "{I@7}"), (12, false, "")] {
        let sequence = format!("int 2 3 / {}float 4 2 [[{cure}]]", "int 8 9 / ".repeat(distance - 1));
        assert_eq!(findings(&sequence).len(), usize::from(is_found), "{distance}");
        assert_cured(&sequence);
    }
    assert_cured(&format!("float 2 3 / {}int 4 2 [[{{F@1}}]]", "int 8 9 / ".repeat(40)));
}

#[test]
fn tokens_are_taken_again_after_sixteen() {
    let load = |at: usize| format!("load {} 2 [[{{${}}}]] / ", 10 + at, at % 16);
    assert_cured(&format!("{}int 3 10 / int 4 11 [[{{$1.dst}}]]", String::from_iter((0..17).map(load))));
}

#[test]
fn a_wait_that_is_in_the_way_of_a_token_moves_to_a_sync() {
    for (given, cured) in [
        ("load 4 2 {$5.dst}", "wait {Compacted,$5.dst} / load 4 2 {$0}"),
        ("inv 4 2 {I@3}", "wait {Compacted,I@3} / inv 4 2 {$0}"),
        ("load 4 2 {I@3}", "load 4 2 {A@3,$0}"),
    ] {
        let [given, cured] = [given, cured].map(|sequence| assemble(&sources(sequence)[0]));
        assert_eq!(lines(&fix(&given).unwrap()), lines(&cured));
    }
}

#[test]
fn a_finding_has_both_instructions_the_path_and_the_cure() {
    let found = findings("load 2 3 {$0} / (W&f0.0) jmpi a / int 4 2 {$0.dst} / a: / int 5 2");
    let expected = ".text+0x30: `add (8|M0) r5.0<1>:d r2.0<1;1,0>:d 1:w` reads `g2` before an earlier instruction has \
        written it; that comes after `send.ugm (8|M0) r2 r3 null:0 0x0 0x62180500 {$0}` at .text+0x0; on the path where \
        `(W&f0.0) jmpi 32` at .text+0x10 is taken; put `add (8|M0) r5.0<1>:d r2.0<1;1,0>:d 1:w {$0.dst}` in place of it";
    assert_eq!(found, [expected]);
}

/// Each skipped `mov` may be the last in its pipe, so the states would grow with the code.
#[test]
fn many_paths_into_one_place_are_cured_by_one_wait() {
    let skipped = |at: usize| format!("(W&f0.0) jmpi a{at} / float {} 2 / a{at}: / ", 3 + at % 100);
    let fixed = fix(&assemble(&sources(&format!("{}float 2 3", String::from_iter((0..150).map(skipped))))[0])).unwrap();
    assert_eq!(lines(&fixed).iter().filter(|line| line.contains("A@1")).count(), 1);
    assert_eq!(fix(&fixed).unwrap(), fixed);
}
