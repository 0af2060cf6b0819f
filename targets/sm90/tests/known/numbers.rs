//! A builder takes a number only if the instruction sees that number.

use std::ops::RangeInclusive;

use isa_sm90::*;
use pretty_assertions::assert_eq;

const SIGNED: RangeInclusive<i64> = -0x8000_0000..=0x7fff_ffff;
const UNSIGNED: RangeInclusive<i64> = 0..=0xffff_ffff;
const BITS: RangeInclusive<i64> = -0x8000_0000..=0xffff_ffff;

/// Both ends of the range build, and give the same word again from their text. The numbers beyond them are refused.
macro_rules! assert_takes {
    ($range:expr, $($n:ident => $builder:expr),+ $(,)?) => {$({
        let build = |$n: i64| Instruction::<Sm90a>::new($builder.control(Control::new(1)));
        let (least, most) = $range.into_inner();
        let taken = [least - 1, least, most, most + 1].map(|n| build(n).is_ok());
        assert_eq!(taken, [false, true, true, false], "{}", stringify!($builder));
        for instruction in [least, most].map(|n| build(n).unwrap()) {
            assert_eq!(format!("{instruction:#}").parse(), Ok(instruction));
        }
    })+};
}

#[test]
fn a_signed_source_has_the_signed_range() {
    assert_takes!(SIGNED,
        n => isetp(Compare::Lt, p![0], r![0], n),
        n => isetp_ex(Compare::Lt, p![0], r![0], n, p![1]),
        n => uisetp(Compare::Lt, up![0], ur![4], n),
        n => imad_wide(r![0:1], r![2], n, RZ),
        n => imad_hi(r![0], r![2], n, RZ),
        n => uimad_wide(ur![4:5], ur![6], n, URZ),
        n => uiadd3_64(ur![4:5], ur![6:7], n, URZ),
        n => imnmx(r![0], r![1], n, PT),
        n => vimnmx(r![0], r![1], n, PT),
        n => vimnmx3(r![0], r![1], n, r![2], PT),
        n => viaddmnmx(r![0], r![1], r![2], n, PT),
        n => vabsdiff(r![0], r![1], n, RZ),
        n => iabs(r![0], n),
        n => i2i(NarrowType::U8, r![0], n),
        n => i2ip(NarrowType::U8, r![0], r![1], n, RZ),
        n => i2f_s32(r![0], n),
    );
}

#[test]
fn an_unsigned_source_has_the_unsigned_range() {
    assert_takes!(UNSIGNED,
        n => isetp(Compare::Lt, p![0], r![0], n).unsigned(),
        n => uisetp(Compare::Lt, up![0], ur![4], n).unsigned(),
        n => imad_wide(r![0:1], r![2], n, RZ).unsigned(),
        n => imad_hi(r![0], r![2], n, RZ).unsigned(),
        n => uimad_wide(ur![4:5], ur![6], n, URZ).unsigned(),
        n => imnmx(r![0], r![1], n, PT).unsigned(),
        n => vimnmx(r![0], r![1], n, PT).lanes(Lanes::U32),
        n => vimnmx(r![0], r![1], n, PT).lanes(Lanes::S16x2),
        n => vimnmx3(r![0], r![1], n, r![2], PT).lanes(Lanes::U32),
        n => viaddmnmx(r![0], r![1], r![2], n, PT).lanes(Lanes::U32),
        n => vabsdiff(r![0], r![1], n, RZ).unsigned(),
        n => shf(Direction::Left, ShiftType::U32, r![0], r![1], n, RZ),
        n => sgxt(r![0], r![1], n),
        n => bmsk(r![0], r![1], n),
        n => nanosleep(n),
        n => i2f_u32(r![0], n),
    );
}

#[test]
fn either_sign_will_do_where_the_result_is_the_same() {
    assert_takes!(BITS,
        n => mov(r![0], n),
        n => iadd3(r![0], r![1], n, RZ),
        n => imad(r![0], r![1], n, r![2]).unsigned(),
        n => lop3(r![0], r![1], n, RZ, 0xc0),
        n => viaddmnmx(r![0], r![1], n, r![2], PT),
    );
}

#[test]
fn an_offset_is_signed_unless_it_is_the_whole_address() {
    assert_takes!(-0x80_0000..=0x7f_ffff,
        n => lds(r![0], r![1]).offset(n),
        n => lds(r![0], RZ).uniform(ur![4]).offset(n),
        n => ldg(r![0], r![2:3]).offset(n),
        n => ldg(r![0], r![2:3]).descriptor(ur![4:5]).offset(n),
    );
    assert_takes!(0..=0xff_ffff, n => lds(r![0], RZ).offset(n), n => stl(RZ, r![0]).offset(n));
    assert_takes!(SIGNED, n => ld(r![0], r![2:3]).offset(n));
    assert_takes!(UNSIGNED, n => ld(r![0], RZ).offset(n));
    assert_takes!(-0x8000..=0x7fff, n => ldc_bindless(r![0], ur![4:5]).index(r![1]).offset(n));
    assert_takes!(0..=0xffff, n => ldc_bindless(r![0], ur![4:5]).offset(n));
}

#[test]
fn an_unsigned_source_keeps_its_value_although_nvdisasm_prints_it_as_signed() {
    let product = imad_wide(r![0:1], r![2], 0xcccc_cccd_u32, RZ).unsigned().control(Control::new(1));
    let product = Instruction::<Sm90a>::new(product).unwrap();
    assert_eq!(product.to_string(), "IMAD.WIDE.U32 R0, R2, -0x33333333, RZ");
    assert_eq!(product.get(Field::B), Some(0xcccc_cccd_u32));
    assert_eq!("[B------:R-:W-:-:S01] IMAD.WIDE.U32 R0, R2, 0xcccccccd, RZ".parse(), Ok(product));
}

#[test]
fn text_is_refused_where_a_sign_would_be_extended() {
    for text in ["UIADD3.64 UR4, UR4, 0x80000000, URZ", "LDS R0, [R1+0x800000]", "LD.E R0, [R2+0x80000000]"] {
        assert!(text.parse::<Instruction<Sm90a>>().is_err(), "{text}");
    }
}
