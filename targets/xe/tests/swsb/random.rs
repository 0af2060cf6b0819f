//! Random programs, whose SWSB is placed and then run on the machine.

use std::ops::Range;

use isa_harness::{Random, sample_count};
use isa_xe::Syntax;

use crate::machine::{self, Bytes, Line};
use crate::{assemble, check, fix, instructions, lines};

fn whole(registers: Range<u64>) -> Bytes {
    registers.map(|register| (format!("r{register}"), u32::MAX)).collect()
}

/// An instruction of a program with so many labels. Few registers make for many dependencies.
fn draw(random: &mut Random, labels: u64) -> Line {
    let mut below = |limit: u64| random.bits() % limit;
    let [a, b, c] = [(); 3].map(|()| 2 + below(12));
    let [ty, other] = [(); 2].map(|()| ["d", "f"][below(2) as usize]);
    let [label, far] = [(); 2].map(|()| below(labels));
    let [x, y] = [below(8), below(8)];
    let one = |register: u64| whole(register..register + 1);
    let both = |first: Bytes, second: Bytes| Bytes::from_iter(first.into_iter().chain(second));
    let dword = |register: u64, sub: u64| Bytes::from([(format!("r{register}"), 0xf << (4 * sub))]);
    let flag = || Bytes::from([("f0".into(), 1)]);
    let none = Bytes::new;
    let written = ["", "", "", "", "", "", "{I@3}", "{F@2}", "{$1.src}", "{$2.dst}"][below(10) as usize];
    let token = ["", "", "", "", "{$1}", "{$2}", "{I@2}", "{$3.dst}"][below(8) as usize];
    let (text, writes, reads) = match below(20) {
        0..4 => (
            format!("add (8|M0) r{a}.0<1>:{ty} r{b}.0<1;1,0>:{ty} r{c}.0<1;1,0>:{ty} {written}"),
            one(a),
            both(one(b), one(c)),
        ),
        4 | 5 => {
            (format!("mov (16|M0) r{a}.0<1>:{ty} r{b}.0<1;1,0>:{other} {written}"), whole(a..a + 2), whole(b..b + 2))
        }
        6 | 7 => (format!("mov (1|M0) r{a}.{x}<1>:{ty} r{b}.{y}<0;1,0>:{other}"), dword(a, x), dword(b, y)),
        8 => (
            format!("cmp (8|M0) (lt)f0.0 null<1>:{ty} r{b}.0<1;1,0>:{ty} r{c}.0<1;1,0>:{ty}"),
            flag(),
            both(one(b), one(c)),
        ),
        9 => (format!("(f0.0) mov (8|M0) r{a}.0<1>:{ty} r{b}.0<1;1,0>:{ty}"), one(a), both(one(b), flag())),
        10 | 11 => {
            (format!("send.ugm (16|M0) r{a} r{b} null:0 0x0 0x64280500 {token}"), whole(a..a + 2), whole(b..b + 2))
        }
        12 if a != b => {
            (format!("send.slm (8|M0) null r{a} r{b}:1 0x0 0x020E0504 {token}"), none(), both(one(a), one(b)))
        }
        13 => (format!("math.exp (8|M0) r{a}.0<1>:f r{b}.0<1;1,0>:f {token}"), one(a), one(b)),
        14 => {
            (format!("dpas.8x1 (8|M0) r{a}:f r{b}:f r8:hf r{c}.0:hf"), one(a), both(whole(8..16), both(one(b), one(c))))
        }
        15 if x == 0 => (format!("mov (8|M0) r{a}.0<1>:d r[a0.0]<1;1,0>:d"), one(a), whole(0..16)),
        15 if x == 1 => (format!("mov (8|M0) r[a0.0]<1>:d r{b}.0<1;1,0>:d"), whole(0..16), one(b)),
        16 => (format!("(W&f0.0) jmpi L{label}"), none(), flag()),
        17 if x < 2 => (format!("(W) jmpi L{label}"), none(), none()),
        17 => (format!("(f0.0) goto (8|M0) L{label} L{far}"), none(), flag()),
        18 => (format!("join (8|M0) L{label}"), none(), none()),
        _ => ("nop".into(), none(), none()),
    };
    Line { offset: 0, text, reads, writes }
}

/// A text without what a fix may change: its options, and the distances of a branch.
fn skeleton(text: &str) -> Vec<&str> {
    text.split('{').next().unwrap().split_whitespace().filter(|word| word.parse::<i64>().is_err()).collect()
}

fn is_sync(text: &str) -> bool {
    text.contains("sync.")
}

/// The lines of some code, with the bytes that those of its program use.
fn listing(code: &[u8], program: &[Line]) -> Vec<Line> {
    let mut program = program.iter();
    let lines = instructions(code).map(|(offset, instruction)| {
        let text = instruction.display().syntax(Syntax::Iga).to_string();
        let uses = if is_sync(&text) { Line::default() } else { program.next().unwrap().clone() };
        Line { offset: offset as i64, text, ..uses }
    });
    lines.collect()
}

#[test]
fn fixed_programs_do_not_race() {
    let mut random = Random::seeded();
    let mut racy = 0;
    let count = sample_count(200);
    for _ in 0..count {
        let len = 2 + random.bits() % 40;
        let program = Vec::from_iter((0..len).map(|_| draw(&mut random, len)));
        let source = String::from_iter(program.iter().enumerate().map(|(at, line)| format!("L{at}: {}\n", line.text)));
        let given = assemble(&source);
        racy += usize::from(machine::run(&listing(&given, &program), 0, 5, &mut random).is_err());

        let fixed = fix(&given).expect(&source);
        machine::run(&listing(&fixed, &program), 0, 10, &mut random)
            .unwrap_or_else(|race| panic!("{race} in\n{source}"));
        assert_eq!(check(&fixed), [], "{source}");
        assert_eq!(fix(&fixed).unwrap(), fixed, "{source}");
        let [before, after] = [&given, &fixed].map(|code| lines(code));
        let kept = after.iter().filter(|line| !is_sync(line));
        assert!(kept.map(|line| skeleton(line)).eq(before.iter().map(|line| skeleton(line))), "{source}");
    }
    assert!(racy > count / 2, "the machine stops only {racy} of {count} programs without waits");
}
