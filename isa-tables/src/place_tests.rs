//! Places against a model that moves one bit at a time.

extern crate std;

use std::vec::Vec;

use isa_harness::check;
use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::{Bits, Offset, Piece, ones};

/// Up to four pieces that do not overlap, in any order. None crosses the middle of the word.
fn pieces() -> impl Strategy<Value = Vec<Piece>> {
    let lanes = subsequence(Vec::from_iter(0..8_u8), 1..=4).prop_shuffle();
    (lanes, [1..=16_u8, 1..=16, 1..=16, 1..=16], any::<[u8; 4]>()).prop_map(|(lanes, widths, shifts)| {
        let mut at = 0;
        let piece = |((lane, width), shift): ((u8, u8), u8)| {
            at += width;
            [16 * lane + shift % (17 - width), width, at - width]
        };
        lanes.into_iter().zip(widths).zip(shifts).map(piece).collect()
    })
}

#[test]
fn a_value_goes_to_its_bits_and_comes_back() {
    check(500, (pieces(), any::<[u64; 2]>(), any::<u128>()), |(pieces, [value, invert], other)| {
        let places = Vec::from_iter(pieces.iter().flat_map(|&[low, width, _]| low..low + width));
        let [value, invert] = [value, invert].map(|bits| bits & ones(places.len() as u8));
        let model = |bits: u64| places.iter().zip(0..).map(|(place, at)| u128::from(bits >> at & 1) << place).sum();
        let bits = Bits { pieces: pieces.leak(), constant_mask: 0, constant: 0, invert };
        assert_eq!([bits.spread(value), bits.mask(u64::MAX)], [model(value ^ invert), model(u64::MAX)]);
        assert_eq!(bits.get(other & !model(u64::MAX) | bits.spread(value)), value);
        Ok(())
    });
}

#[test]
fn an_offset_holds_just_the_distances_that_some_code_stands_for() {
    check(500, (1..=6_u8, 1..=4_u8, 0..=8_u8, -140..140_i64), |(width, unit, origin, distance)| {
        let offset = Offset { width, unit, origin };
        let half = 1_i64 << (width - 1);
        let steps = (-half..half).find(|steps| steps * i64::from(unit) + i64::from(origin) == distance);
        let stored = steps.map(|steps| steps.rem_euclid(2 * half) as u64);
        assert_eq!(offset.stored(distance), stored);
        assert!(stored.is_none_or(|stored| offset.distance(stored) == distance));
        Ok(())
    });
}
