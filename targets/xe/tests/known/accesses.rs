//! The registers that instructions read and write.

use isa_core::{Extent, Flow, Parser, Role};
use isa_xe::{Instruction, Syntax, XeHpg};
use pretty_assertions::assert_eq;

fn parse(text: &str) -> Instruction<XeHpg> {
    Parser::new().syntax(Syntax::Iga).parse(text).expect(text)
}

/// The reads and the writes, sorted. `~` marks a partial write, `@` a predicated one, and `?` an unknown count.
fn used(text: &str) -> [String; 2] {
    let mut used = [Vec::new(), Vec::new()];
    for access in parse(text).accesses() {
        let mark = match (access.role, access.extent) {
            (Role::Read | Role::Write, Extent::Whole) => "",
            (Role::Update, Extent::Partial) => "~",
            (Role::Update, Extent::Predicated) => "@",
            other => panic!("{text}: {other:?}"),
        };
        let name = access.registers.to_string().replace('g', "r");
        let doubt = if access.count_is_known { "" } else { "?" };
        used[usize::from(access.role != Role::Read)].push(format!("{name}{doubt}{mark}"));
    }
    used.map(|mut names| {
        names.sort();
        names.join(" ")
    })
}

#[track_caller]
fn assert_uses(rows: &[(&str, &str, &str)]) {
    for &(text, reads, writes) in rows {
        assert_eq!(used(text), [reads, writes], "{text}");
    }
}

/// Unless a test says otherwise, the registers are those that `iga64 -d -Xprint-deps` reports.
#[test]
fn each_family_covers_its_real_widths() {
    assert_uses(&[
        ("add (16|M0) r2.0<1>:w r10.4<16;8,2>:w r20.1<1;1,0>:d", "r10..r12 r20..r22", "r2"),
        ("mad (16|M0) r2.0<1>:f r10.0<1;0>:f r20.3<0;0>:f r30.0<1>:f", "r10..r11 r20 r30..r31", "r2..r3"),
        ("bfn.(s0^s1^s2) (8|M0) r2.0<1>:ud r10.0<8;1>:ud r20.0<1;0>:ud r30.0<0>:ud", "r10 r20 r30", "r2"),
        ("math.inv (16|M0) r2.0<1>:f r10.0<1;1,0>:f", "r10..r11", "r2..r3"),
        ("dpas.8x4 (8|M0) r40:f r44:f r50:bf r60.0:bf", "r44..r47 r50..r57 r60..r63", "r40..r43"),
        ("dpas.8x8 (8|M0) r40:d r70:d r50:s4 r60.0:b", "r50..r53 r60..r67 r70..r77", "r40..r47"),
        ("dpas.4x4 (8|M0) r40:d r70:d r50:b r60.0:b", "r50..r53 r60..r63 r70..r73", "r40..r43"),
        ("dpasw.8x8 (8|M0) r40:d r70:d r50:b r60.0:b", "r50..r57 r60..r67 r70..r77", "r40..r47"),
        ("send.ugm (16|M0) null r10 r30:2 0x0 0x04000504", "r10..r11 r30..r31", ""),
    ]);
}

#[test]
fn a_write_that_leaves_bytes_out_is_partial() {
    assert_uses(&[
        ("mov (8|M0) r2.0<1>:d 0:w", "", "r2"),
        ("mov (32|M0) r2.0<1>:b 0:w", "", "r2"),
        ("mov (1|M0) r2.7<1>:d 0:w", "", "r2~"),
        ("mov (8|M0) r2.0<1>:w 0:w", "", "r2~"),
        ("mov (8|M0) r2.4<1>:d 0:w", "", "r2..r3~"),
        ("mov (16|M0) r2.0<2>:d 0:w", "", "r2..r5~"),
        ("mov (1|M0) r2.0<1>:q 5:q", "", "r2~"),
        ("mov (8|M0) a0.0<1>:uw 0:w", "", "a0~"),
        ("mov (16|M0) a0.0<1>:uw 0:w", "", "a0"),
        ("mad (8|M0) r2.0<2>:hf 1.0:hf r3.0<0;0>:hf 1.0:hf", "r3", "r2~"),
        ("math.inv (4|M0) r2.0<1>:f r3.0<1;1,0>:f", "r3", "r2~"),
        ("madm (4|M0) r2.nomme:f r3.nomme:f r4.nomme:f r5.nomme:f", "r3 r4 r5", "r2~"),
        ("dpas.8x1 (8|M0) r40:bf r70:bf r50:bf r60.0:bf", "r50..r57 r60 r70", "r40~"),
    ]);
}

#[test]
fn an_answer_is_whole_only_if_it_fills_its_registers() {
    assert_uses(&[
        ("send.ugm (16|M0) r20 r10 null:0 0x0 0x04200500", "r10..r11", "r20..r21"),
        ("send.ugm (4|M0) r20 r10 null:0 0x0 0x02201500", "r10", "r20..r21~"),
        ("send.ugm (8|M0) r20 r10 null:0 0x0 0x02100300", "r10", "r20~"),
        ("send.ugm (8|M0) r20 r10 null:0 0x0 0x02100B00", "r10", "r20"),
        ("send.ugm (8|M0) r20 r10 null:0 0x0 0x02205502", "r10", "r20..r21"),
        ("send.ugm (1|M0) r20 r10 null:0 0x0 0x0210B500", "r10", "r20~"),
        ("send.ugm (1|M0) r20 r10 null:0 0x0 0x0210C500", "r10", "r20"),
        ("send.slm (1|M0) r20 r10 r11:1 0x0 0x0210050C", "r10 r11", "r20~"),
        ("send.dc0 (8|M0) r20 r10 null:0 0x0 0x021842FD", "r10", "r20"),
        ("send.dc0 (8|M0) r20 r10 null:0 0x0 0x021840FD", "r10", "r20~"),
        ("send.smpl (16|M0) r30 r10 null:0 0x0 0x08840203", "r10..r13", "r30..r37"),
    ]);
}

#[test]
fn a_predicate_may_turn_every_write_off_except_in_sel() {
    assert_uses(&[
        ("(f0.0) mov (8|M0) r2.0<1>:d 0:w", "f0.0", "r2@"),
        ("(~f0.1) add (16|M0) (lt)f0.1 r2.0<1>:w r3.0<0;1,0>:w 1:w {AccWrEn}", "f0.1 r3", "acc0@ f0.1@ r2@"),
        ("(W&f1.0) send.ugm (16|M0) r20 r10 null:0 0x0 0x04200500", "f1.0 r10..r11", "r20..r21@"),
        ("(f0.0) sel (8|M0) r2.0<1>:f r3.0<1;1,0>:f 0.0:f", "f0.0 r3", "r2"),
        ("(f0.0) sel (4|M0) r2.0<1>:f r3.0<1;1,0>:f 0.0:f", "f0.0 r3", "r2~"),
        ("sel (8|M0) (lt)f0.0 r2.0<1>:f r3.0<1;1,0>:f 0.0:f", "r3", "r2"),
        // As in Mesa. iga64 has it write the flag.
        ("csel (8|M0) (lt)f0.0 r2.0<1>:f r3.0<1;0>:f r4.0<1;0>:f r5.0<1>:f", "r3 r4 r5", "r2"),
    ]);
}

#[test]
fn the_channels_choose_the_halves_of_a_flag() {
    for (width, flag, halves, mark) in [
        ("1|M0", "f0.0", "f0.0", "~"),
        ("8|M8", "f1.0", "f1.0", "~"),
        ("8|M24", "f1.0", "f1.1", "~"),
        ("16|M0", "f0.1", "f0.1", ""),
        ("16|M16", "f0.0", "f0.1", ""),
        ("16|M16", "f0.1", "f1.0", ""),
        ("32|M0", "f0.0", "f0.0 f0.1", ""),
        ("32|M0", "f1.0", "f1.0 f1.1", ""),
        // These bits would lie past the last flag.
        ("16|M16", "f1.1", "f1.1", "~"),
    ] {
        let written = halves.to_owned() + mark;
        assert_uses(&[
            (&format!("({flag}) goto ({width}) 16 16"), halves, ""),
            (&format!("cmp ({width}) (lt){flag} null<1>:w r3.0<0;1,0>:w 1:w"), "r3", &written),
            (&format!("add3 ({width}) (eq){flag} null<1>:w 1:w r3.0<0;0>:w 1:w"), "r3", &written),
            (&format!("bfn.(s0^s1^s2) ({width}) (eq){flag} null<1>:w 1:w r3.0<0;0>:w 1:w"), "r3", &written),
        ]);
    }
    assert_uses(&[("math.rsqtm (8|M16) (eo)f0.0 r2.nomme:f r3.nomme:f", "r3", "f0.1~ r2")]);
}

/// These follow Mesa's `flags_read`. iga64 takes no notice of the group.
#[test]
fn a_group_reads_the_bits_that_it_combines() {
    assert_uses(&[
        ("(f0.0.anyv) goto (8|M0) 16 16", "f0.0 f1.0", ""),
        ("(f0.0.allv) goto (16|M16) 16 16", "f0.1 f1.1", ""),
        ("(f0.0.anyv) goto (32|M0) 16 16", "f0.0 f0.1 f1.0 f1.1", ""),
        ("(f1.1.allv) goto (8|M0) 16 16", "f0.1 f1.1", ""),
        ("(f0.1.any16h) goto (1|M0) 16 16", "f0.1", ""),
        ("(f0.0.any32h) goto (1|M0) 16 16", "f0.0 f0.1", ""),
        ("(f1.0.all32h) goto (16|M16) 16 16", "f1.0 f1.1", ""),
        ("(f1.0.all32h) goto (32|M0) 16 16", "f1.0 f1.1", ""),
    ]);
}

#[test]
fn a_flag_as_an_operand_is_the_same_register() {
    assert_uses(&[
        ("mov (1|M0) f0.1<1>:uw f1.0<0;1,0>:uw", "f1.0", "f0.1"),
        ("mov (1|M0) f1.0<1>:ud f0.0<0;1,0>:ud", "f0.0 f0.1", "f1.0 f1.1"),
        ("mov (1|M0) f1.3<1>:ub f0.1<0;1,0>:ub", "f0.0", "f1.1~"),
        ("mov (2|M0) f0.0<1>:ud 0:w", "", "f0.0 f0.1 f1.0 f1.1"),
    ]);
    let read = parse("(f0.0) goto (16|M16) 16 16").reads().next().unwrap();
    let overlaps = |text| parse(text).writes().any(|written| written.overlaps(read));
    assert!(overlaps("mov (1|M0) f0.1<1>:uw 0:w") && !overlaps("mov (1|M0) f0.0<1>:uw 0:w"));
}

#[test]
fn accumulators_are_as_wide_as_their_values() {
    let sources = "r3.0<0;1,0>:d r4.0<0;1,0>:d";
    for (start, options, reads, writes) in [
        ("mul (8|M0) acc0.0<1>:d", "", "", "acc0 acc1"),
        ("mul (16|M0) acc0.0<1>:ud", "", "", "acc0 acc1 acc2 acc3"),
        ("mul (1|M0) acc0.0<1>:d", "", "", "acc0~"),
        ("mul (8|M0) acc2.0<1>:f", "", "", "acc2"),
        ("mul (8|M0) r2.0<1>:d", "", "", "r2"),
        ("add (8|M0) acc0.0<1>:d", "", "", "acc0"),
        ("add (16|M16) acc2.0<1>:f", "", "", "acc2 acc3"),
        ("add (8|M8) r2.0<1>:f", "{AccWrEn}", "", "acc0 r2"),
        ("add (32|M0) r2.0<1>:f", "{AccWrEn}", "", "acc0 acc1 acc2 acc3 r2..r5"),
        ("mac (16|M0) r2.0<1>:f", "", "acc0 acc1 ", "r2..r3"),
        ("mach (1|M0) r2.0<1>:d", "", "acc0 ", "acc0~ r2~"),
        ("mach (8|M8) r2.0<1>:d", "{AccWrEn}", "acc0 acc1 ", "acc0 acc1 r2"),
        ("mach (16|M0) r2.0<1>:d", "", "acc0 acc1 acc2 acc3 ", "acc0 acc1 acc2 acc3 r2..r3"),
        ("addc (16|M0) r2.0<1>:ud", "{AccWrEn}", "", "acc0 acc1 r2..r3"),
        ("addc (1|M0) r2.3<1>:ud", "{AccWrEn}", "", "acc0~ r2~"),
        // iga64 has these write all of `acc0`, which cannot be relied on without the option.
        ("addc (8|M0) r2.0<1>:ud", "", "", "acc0~ r2"),
        ("subb (8|M0) r2.0<1>:ud", "", "", "acc0~ r2"),
    ] {
        assert_uses(&[(&format!("{start} {sources} {options}"), &format!("{reads}r3 r4"), writes)]);
    }
}

/// iga64 leaves these registers out. brw's name for `mme0` is `acc8`.
#[test]
fn extended_operands_use_their_accumulators() {
    assert_uses(&[
        ("madm (8|M0) r2.mme1:f r3.mme2:f r4.nomme:f r5.mme7:f", "acc10 acc15 r3 r4 r5", "acc9~ r2"),
        ("math.invm (8|M0) (eo)f0.0 r2.mme0:f r3.nomme:f r4.mme3:f", "acc11 r3 r4", "acc8~ f0.0~ r2"),
    ]);
}

/// iga64 counts a double word for each channel, but Intel's compiler uses the rest of the register for other values.
#[test]
fn a_call_saves_two_double_words() {
    assert_uses(&[
        ("call (8|M0) r5.0 r6.7", "r6", "r5~"),
        ("call (1|M0) r5.7 32", "", "r5..r6~"),
        ("ret (8|M0) r5.2", "r5", ""),
        ("ret (1|M0) r5.7", "r5..r6", ""),
    ]);
}

#[test]
fn what_the_bits_do_not_hold_is_unknown() {
    assert_uses(&[
        ("mov (8|M0) r2.0<1>:d r[a0.2]<1,0>:d", "a0 r0?", "r2"),
        ("mov (8|M0) r[a0.2]<1>:d 0:w", "a0", "r0?~"),
        ("(f0.0) mov (8|M0) r[a0.2]<1>:d 0:w", "a0 f0.0", "r0?@"),
        ("send.ugm (8|M0) r10 r9 null:0 0x0 0x02000500", "r9", "r10?~"),
        ("send.ugm (8|M0) r10 r9 r11 a0.2 a0.0", "a0 r11? r9?", "r10?~"),
    ]);
}

#[test]
fn flow_is_reported() {
    for (text, flow, if_taken) in [
        ("nop", Flow::Next, Flow::Next),
        ("(f0.0) mov (8|M0) r2.0<1>:d 0:w", Flow::Next, Flow::Next),
        ("(W) jmpi 32", Flow::Jump, Flow::Jump),
        ("(W&~f0.0) jmpi 32", Flow::Branch, Flow::Jump),
        ("(W&f0.0) jmpi r2.0", Flow::Branch, Flow::Jump),
        ("goto (8|M0) 16 32", Flow::Branch, Flow::Branch),
        ("call (8|M0) r5.0 32", Flow::Call, Flow::Call),
        ("ret (8|M0) r5.0", Flow::Return, Flow::Return),
        ("(f0.0) ret (8|M0) r5.0", Flow::Branch, Flow::Return),
        ("send.gtwy (8|M0) null r127 null:0 0x0 0x02000000", Flow::Next, Flow::Next),
        ("send.gtwy (8|M0) null r127 null:0 0x0 0x02000000 {EOT}", Flow::End, Flow::End),
        ("(f0.0) send.gtwy (8|M0) null r127 null:0 0x0 0x02000000 {EOT}", Flow::Branch, Flow::End),
        ("add (1|M0) ip<1>:ud ip<0;1,0>:ud 32:d", Flow::Jump, Flow::Jump),
        ("(f0.0) mov (1|M0) ip<1>:ud r2.0<0;1,0>:ud", Flow::Branch, Flow::Jump),
        ("(f0.0) sel (1|M0) ip<1>:ud r2.0<0;1,0>:ud 0:w", Flow::Jump, Flow::Jump),
        ("add3 (1|M0) ip<1>:ud 1:w r2.0<0;0>:ud 1:w", Flow::Jump, Flow::Jump),
        ("mov (1|M0) r2.0<1>:ud ip<0;1,0>:ud", Flow::Next, Flow::Next),
        // The bits of these destinations hold the number of `ip`.
        ("mov (1|M0) r160.0<1>:ud 0:w", Flow::Next, Flow::Next),
        ("mov (1|M0) r[a0.10]<1>:ud 0:w", Flow::Next, Flow::Next),
    ] {
        assert_eq!([parse(text).flow(), parse(text).flow_if_taken()], [flow, if_taken], "{text}");
    }
}
