//! The registers that instructions read and write.

use isa_core::{Flow, Parser, Role};
use isa_xe::{Instruction, Syntax, XeHpg};
use pretty_assertions::assert_eq;

fn parse(text: &str) -> Instruction<XeHpg> {
    Parser::new().syntax(Syntax::Iga).parse(text).expect(text)
}

/// Registers as the IGA syntax names them, sorted. A `?` follows those whose count is unknown.
fn used(text: &str, role: Role) -> String {
    let accesses = parse(text).accesses().into_iter().filter(|access| access.role == role);
    let mut names: Vec<String> = accesses
        .map(|access| access.registers.to_string().replace('g', "r") + if access.count_is_known { "" } else { "?" })
        .collect();
    names.sort();
    names.join(" ")
}

/// The registers are those that `iga64 -d -Xprint-deps` reports.
#[test]
fn each_family_covers_its_real_widths() {
    for (text, reads, writes) in [
        ("mov (16|M0) r2.0<2>:d r10.7<0;1,0>:d", "r10", "r2..r5"),
        ("(f0.1) add (16|M0) (lt)f0.1 r2.0<1>:w r10.4<16;8,2>:w r20.1<1;1,0>:d", "f0.1 r10..r12 r20..r22", "f0.1 r2"),
        ("sel (8|M0) (lt)f0.0 r2.0<1>:f r10.0<1;1,0>:f r11.0<1;1,0>:f", "r10 r11", "r2"),
        ("addc (8|M0) r2.0<1>:ud r10.0<1;1,0>:ud r11.0<1;1,0>:ud {AccWrEn}", "r10 r11", "acc0 r2"),
        ("mach (8|M0) r2.0<1>:d r10.0<1;1,0>:d r11.0<1;1,0>:d", "acc0 acc1 r10 r11", "acc0 acc1 r2"),
        ("mad (16|M0) r2.0<1>:f r10.0<1;0>:f r20.3<0;0>:f r30.0<1>:f", "r10..r11 r20 r30..r31", "r2..r3"),
        (
            "bfn.(s0^s1^s2) (16|M0) r2.0<1>:ud r10.0<8;1>:ud r20.0<1;0>:ud r30.0<0>:ud",
            "r10..r11 r20..r21 r30",
            "r2..r3",
        ),
        ("math.inv (16|M0) r2.0<1>:f r10.0<1;1,0>:f", "r10..r11", "r2..r3"),
        ("dpas.8x4 (8|M0) r40:f r44:f r50:bf r60.0:bf", "r44..r47 r50..r57 r60..r63", "r40..r43"),
        ("dpas.8x8 (8|M0) r40:d r70:d r50:s4 r60.0:b", "r50..r53 r60..r67 r70..r77", "r40..r47"),
        ("dpasw.8x8 (8|M0) r40:d r70:d r50:b r60.0:b", "r50..r57 r60..r67 r70..r77", "r40..r47"),
        ("send.ugm (16|M0) r20 r10 r30:2 0x0 0x0420050C", "r10..r11 r30..r31", "r20..r21"),
        ("call (8|M0) r5.0 r6.0", "r6", "r5"),
        ("ret (8|M0) r5.0", "r5", ""),
    ] {
        assert_eq!([used(text, Role::Read), used(text, Role::Write)], [reads, writes], "{text}");
    }
}

#[test]
fn what_the_bits_do_not_hold_is_unknown() {
    let indirect = "mov (8|M0) r2.0<1>:d r[a0.2]<1,0>:d";
    assert_eq!(used(indirect, Role::Read), "a0 r0?");
    let message = "send.ugm (8|M0) r10 r9 r11 a0.2 a0.0";
    assert_eq!([used(message, Role::Read), used(message, Role::Write)], ["a0 r11? r9?", "r10?"]);
}

#[test]
fn flow_is_reported() {
    for (text, flow) in [
        ("nop", Flow::Next),
        ("(W) jmpi 32", Flow::Jump),
        ("goto (8|M0) 16 32", Flow::Branch),
        ("call (8|M0) r5.0 32", Flow::Call),
        ("ret (8|M0) r5.0", Flow::Return),
        ("send.gtwy (8|M0) null r127 null:0 0x0 0x02000000", Flow::Next),
        ("send.gtwy (8|M0) null r127 null:0 0x0 0x02000000 {EOT}", Flow::End),
    ] {
        assert_eq!(parse(text).flow(), flow, "{text}");
    }
}
