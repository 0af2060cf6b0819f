//! What rules mean.

const LIMITS: [i64; 2] = [3, 9];

fn halves(value: i64, by: u32) -> (u8, u8) {
    ((value >> by) as u8, value as u8 & 15)
}

isa_core::isa! {
    target Toy = "toy";

    format Flags: 16 {
        0..8 => opcode, 8 => s: bool, 9 => t: bool = true, .. => reserved,
        syntax "{mnemonic}" s(" s") t(" t");
    }
    format Pair: 24 { 0..=7 => opcode, 8..=15 => a: u8, 16..=23 => b: i8, syntax "{mnemonic} {a}, {b}"; }
    format Wide: 128 { 0..8 => opcode, 8..72 => a: u64, .. => reserved, syntax "{mnemonic} {a}"; }

    Flags {
        1 => one_of { rule (s == !t) "exactly one"; },
        2 => implies { rule (!s || t) "`s` needs `t`"; },
    }
    Wide {
        3 => small { rule (a < 10) "small"; },
        4 => square { rule (a * a * a > a) "grows"; },
    }
    Pair {
        5 => multiple { rule (a % b == 0) "a multiple"; },
        6 => guarded { rule (b == 0 || a / b == 2) "twice"; },
        7 => shifted { rule (1 << b <= a) "a power"; },
        8 => masked { rule (a & !0x0f == 0 && (!(a as u8) >> 4) == 15) "low bits"; },
        9 => matched {
            rule (let sum = a + b; match (a, sum) { (0, _) => true, (1..=3 | 7, 10..) if b != 9 => true, _ => false })
                "a pattern";
        },
        10 => called { rule (halves(a, 4).0 as i64 == self::LIMITS[b as usize] && a.count_ones() > 1) "a call"; },
        11 => chosen { rule (if b < 0 { matches!(a, 1 | 2) } else { (4..8).contains(&a) }) "a choice"; },
    }
}

fn holds(builder: impl Build<Toy>) -> bool {
    Instruction::new(builder).is_ok()
}

#[test]
fn not_on_a_flag_is_logical() {
    assert_eq!(
        [one_of().t(true), one_of().s().t(false), one_of().s(), one_of().t(false)].map(holds),
        [true, true, false, false]
    );
    assert_eq!([implies().t(false), implies().s(), implies().s().t(false)].map(holds), [true, true, false]);
}

#[test]
fn a_wide_field_is_unsigned_and_nothing_overflows() {
    assert_eq!([9, 10, u64::MAX].map(|a| holds(small(a))), [true, false, false]);
    assert_eq!([1, 2, 1 << 40, u64::MAX].map(|a| holds(square(a))), [false, true, true, false]);
}

#[test]
fn a_rule_without_a_value_is_broken() {
    assert_eq!([(6, 3), (6, -4), (6, 0)].map(|(a, b)| holds(multiple(a, b))), [true, false, false]);
    assert_eq!([(6, 3), (6, 2), (6, 0)].map(|(a, b)| holds(guarded(a, b))), [true, false, true]);
    assert_eq!([(8, 3), (8, 4), (8, 100), (8, -1)].map(|(a, b)| holds(shifted(a, b))), [true, false, false, false]);
    assert!(format!("{:#}", Instruction::<Toy>::decode(&[5, 1, 0]).unwrap()).starts_with(".byte"));
}

#[test]
fn the_rest_is_rust() {
    assert_eq!([15, 16].map(|a| holds(masked(a, 0))), [true, false]);
    assert_eq!(
        [(0, 0), (7, 3), (1, 9), (3, 6), (4, 20)].map(|(a, b)| holds(matched(a, b))),
        [true, true, false, false, false]
    );
    assert_eq!(
        [(0x31, 0), (0x91, 1), (0x31, 1), (0x31, 2)].map(|(a, b)| holds(called(a, b))),
        [true, true, false, false]
    );
    assert_eq!([(2, -1), (4, -1), (7, 0), (8, 0)].map(|(a, b)| holds(chosen(a, b))), [true, false, true, false]);
}
