//! The rules that no wait mends. Which lines break one follows Mesa's validator, and the others are as ocloc's.

use isa_harness::{Random, samples};
use isa_xe::XeHpg;

use crate::{assemble, check, fix};

/// Words of the finding, a line that has it, and a line like it that has none.
const RULES: &[[&str; 3]] = &[
    [
        "outside r112",
        "send.gtwy (8|M0) null r111 null:0 0x0 0x02000010 {EOT}",
        "send.gtwy (8|M0) null r112 null:0 0x0 0x02000010 {EOT}",
    ],
    [
        "outside r112",
        "send.gtwy (8|M0) null r130 null:0 0x0 0x02000010 {EOT}",
        "send.gtwy (8|M0) null r240 null:0 0x0 0x02000010 {EOT}",
    ],
    [
        "outside r112",
        "send.rc (8|M0) null r126 r2:1 0x0 0x02031400 {EOT}",
        "send.rc (8|M0) null r126 r127:1 0x0 0x02031400 {EOT}",
    ],
    [
        "overlap",
        "send.ugm (16|M0) null r2 r3:2 0x0 0x640E0504 {$0}",
        "send.ugm (16|M0) null r2 r4:2 0x0 0x640E0504 {$0}",
    ],
    [
        "`null` as a source",
        "add (8|M0) r2.0<1>:d r3.0<1;1,0>:d null<1;1,0>:d",
        "add (8|M0) null<1>:d r3.0<1;1,0>:d 1:w",
    ],
    ["`null` as a source", "mov (8|M0) r2.0<1>:d null<1;1,0>:d", "movi (8|M0) r2.0<1>:d r[a0.0]<1,0>:d null<1;1,0>:d"],
    ["no condition", "cmp (8|M0) null<1>:d r3.0<1;1,0>:d 0:w", "cmp (8|M0) (eq)f0.0 null<1>:d r3.0<1;1,0>:d 0:w"],
    ["no condition", "cmpn (8|M0) null<1>:f r3.0<1;1,0>:f 0.0:f", "cmpn (8|M0) (lt)f0.0 null<1>:f r3.0<1;1,0>:f 0.0:f"],
    [
        "no condition",
        "csel (8|M0) r2.0<1>:f r3.0<1;0>:f r4.0<1;0>:f r5.0<1>:f",
        "csel (8|M0) (eq)f0.0 r2.0<1>:f r3.0<1;0>:f r4.0<1;0>:f r5.0<1>:f",
    ],
    ["not both", "sel (8|M0) r2.0<1>:d r3.0<1;1,0>:d 0:w", "(f0.0) sel (8|M0) r2.0<1>:d r3.0<1;1,0>:d 0:w"],
    [
        "not both",
        "(f0.0) sel (8|M0) (lt)f0.0 r2.0<1>:d r3.0<1;1,0>:d 0:w",
        "sel (8|M0) (lt)f0.0 r2.0<1>:d r3.0<1;1,0>:d 0:w",
    ],
    ["more than two", "mov (32|M0) r2.0<1>:f 0.0:f", "mov (32|M0) r2.0<1>:w 0:w"],
    ["more than two", "mov (16|M0) r2.1<1>:d 0:w", "mov (8|M0) r2.1<1>:d 0:w"],
    ["more than two", "mov (16|M0) r2.0<1>:d r4.0<4;1,0>:d", "mov (4|M0) r2.0<1>:d r4.0<4;1,0>:d"],
    [
        "more than two",
        "add3 (16|M0) r2.0<1>:d r4.0<1;0>:d r6.0<1;0>:d r8.0<2>:d",
        "add3 (8|M0) r2.0<1>:d r4.0<1;0>:d r6.0<1;0>:d r8.0<2>:d",
    ],
    ["register 128, and the last is 127", "mov (16|M0) r127.0<1>:d 0:w", "mov (16|M0) r127.0<1>:d r128.0<1;1,0>:d"],
    ["register 256, and the last is 255", "mov (16|M0) r255.0<1>:d 0:w", "mov (16|M0) r254.0<1>:d 0:w"],
    [
        "the last is 127",
        "send.ugm (16|M0) r127 r2 null:0 0x0 0x64280500 {$0}",
        "send.ugm (16|M0) r126 r2 null:0 0x0 0x64280500 {$0}",
    ],
    [
        "the last is 127",
        "dpas.8x8 (8|M0) r121:f r8:f r16:hf r24.0:hf {$0}",
        "dpas.8x8 (8|M0) r120:f r8:f r16:hf r24.0:hf {$0}",
    ],
    [
        "the last is 255",
        "dpas.8x8 (8|M0) r249:f r8:f r16:hf r24.0:hf {$0}",
        "dpas.8x8 (8|M0) r248:f r8:f r16:hf r24.0:hf {$0}",
    ],
    [
        "a byte as a source",
        "add (8|M0) r2.0<1>:d r3.0<1;1,0>:d r4.0<1;1,0>:b",
        "add (8|M0) r2.0<1>:d r4.0<1;1,0>:b r3.0<1;1,0>:d",
    ],
    [
        "a byte as a source",
        "mad (8|M0) r2.0<1>:d r3.0<1;0>:d r4.0<1;0>:d r5.0<1>:ub",
        "mad (8|M0) r2.0<1>:d r3.0<1;0>:d r4.0<1;0>:d r5.0<1>:uw",
    ],
    [
        "by a double word",
        "mul (8|M0) r2.0<1>:d r3.0<1;1,0>:w r4.0<1;1,0>:d",
        "mul (8|M0) r2.0<1>:d r4.0<1;1,0>:d r3.0<1;1,0>:w",
    ],
    ["depth", "dpas.4x8 (8|M0) r8:f r8:f r16:hf r24.0:hf {$0}", "dpas.8x8 (8|M0) r8:f null:f r16:hf r24.0:hf {$0}"],
    [
        "size other than 8",
        "dpas.8x1 (16|M0) r8:f r8:f r16:hf r40.0:hf {$0}",
        "dpas.8x1 (8|M0) r8:f r8:f r16:hf r40.0:hf {$0}",
    ],
    [
        "its own `Atomic` chain",
        "dpas.8x8 (8|M0) r8:f r8:f r16:hf r24.0:hf {Atomic}\ndpas.8x8 (8|M0) r8:f r8:f r16:hf r28.0:hf {$0}",
        "dpas.8x8 (8|M0) r8:f r8:f r16:hf r24.0:hf {Atomic}\ndpas.8x8 (8|M0) r40:f r40:f r16:hf r28.0:hf {$0}",
    ],
    [
        "64 bits",
        "add (4|M0) r2.0<1>:df r3.0<1;1,0>:df r4.0<1;1,0>:df",
        "add (4|M0) r2.0<1>:f r3.0<1;1,0>:f r4.0<1;1,0>:f",
    ],
    ["64 bits", "mov (4|M0) r2.0<2>:d r3.0<1;1,0>:q", "mov (4|M0) r2.0<2>:d r3.0<2;1,0>:d"],
    ["64 bits", "mov (1|M0) r2.0<1>:ud 0x1:uq", "mov (1|M0) r2.0<1>:ud 0x1:ud"],
    ["takes a token", "mov (8|M0) r2.0<1>:d 0:w {$0}", "mov (8|M0) r2.0<1>:d 0:w {$0.dst}"],
    // Regions.
    ["wider than", "mov (4|M0) r2.0<1>:d r3.0<8;8,1>:d", "mov (8|M0) r2.0<1>:d r3.0<8;8,1>:d"],
    ["of width 1", "mov (8|M0) r2.0<1>:d r3.0<1;1,1>:d", "mov (8|M0) r2.0<1>:uw r3.0<2;1,2>:uw"],
    ["of one row", "mov (8|M0) r2.0<1>:d r3.0<4;8,1>:d", "mov (16|M0) r2.0<1>:d r4.0<0;8,1>:d"],
    ["one channel", "mov (1|M0) r2.0<1>:d r3.0<1;1,0>:d", "mov (1|M0) r2.0<1>:d r3.0<0;1,0>:d"],
    ["without strides", "mov (8|M0) r2.0<1>:d r3.0<0;8,0>:d", "mov (8|M0) r2.0<1>:d r3.0<1;4,0>:d"],
    ["crosses", "mov (8|M0) r2.0<1>:d r3.4<8;8,1>:d", "mov (8|M0) r2.0<1>:d r3.4<4;4,1>:d"],
    ["at least the size", "mov (8|M0) r2.0<1>:w r3.0<1;1,0>:d", "mov (8|M0) r2.0<2>:w r3.0<1;1,0>:d"],
    ["at least the size", "add (8|M0) r2.0<1>:b r3.0<1;1,0>:b 1:w", "mov (8|M0) r2.0<1>:b r3.0<1;1,0>:ub"],
    ["at least the size", "mov (8|M0) r2.0<1>:w r3.0<1;1,0>:hf", "mov (8|M0) r2.0<2>:w r3.0<1;1,0>:hf"],
    [
        "must start at a multiple of the size",
        "mov (8|M0) r2.1<2>:w r4.0<1;1,0>:d",
        "mov (8|M0) r2.1<4>:b r4.0<1;1,0>:d",
    ],
    [
        "float destination",
        "add (4|M0) r2.0<1>:f r3.4<1;1,0>:f 1.0:f",
        "add (4|M0) r2.4<1>:f r3.4<1;1,0>:f r4.1<0;1,0>:f",
    ],
    ["float destination", "mov (8|M0) r2.0<1>:f r3.0<1;1,0>:w", "mov (8|M0) r2.0<1>:f r3.0<1;1,0>:hf"],
    ["each row of a float", "mov (8|M0) r2.0<1>:f r[a0.0]<1,0>:f", "mov (8|M0) r2.0<1>:d r[a0.0]<1,0>:d"],
    ["16 bytes", "mov (8|M0) r2.4<1>:w 0x76543210:v", "mov (8|M0) r2.8<1>:w 0x76543210:v"],
    ["must be a word", "mov (8|M0) r2.0<1>:d 0x76543210:v", "mov (4|M0) r2.0<1>:f 0x30:vf"],
    [
        "half of its results",
        "math.inv (8|M0) r2.2<1>:f r4.0<0;1,0>:f {$0}",
        "math.inv (8|M0) r2.4<1>:f r4.0<0;1,0>:f {$0}",
    ],
];

#[test]
fn each_rule_is_found_and_stops_a_fix() {
    for [words, broken, sound] in RULES {
        let code = assemble(broken);
        let found = check(&code);
        assert!(found.iter().any(|it| it.problem.contains(words) && it.cures.is_empty()), "{broken}: {found:?}");
        assert!(fix(&code).unwrap_err().contains(words), "{broken}");
        assert_eq!(check(&assemble(sound)), [], "{sound}");
    }
}

/// Random fields make every kind of operand, with most rules broken.
#[test]
fn any_instructions_are_fixed_or_refused() {
    let all = samples::<XeHpg>(20);
    let mut random = Random::seeded();
    let mut fixed = 0;
    for first in &all {
        let second = all[random.bits() as usize % all.len()];
        let code = isa_harness::bytes_of(&[*first, second]);
        let is_curable = check(&code).iter().all(|finding| !finding.cures.is_empty());
        if let Ok(code) = fix(&code) {
            assert!(is_curable && check(&code).is_empty(), "{first} {second}");
            fixed += 1;
        }
    }
    assert!(fixed > 0);
}
