//! The constant bus, through which a vector instruction reads scalar registers and its literal.

const LITERAL: i64 = 255;

#[inline(always)]
fn code(source: i64) -> i64 {
    source & 0x1ff
}

/// Whether a source is an inline constant or a literal.
#[inline(always)]
pub fn is_constant(source: i64) -> bool {
    matches!(code(source), 128..=208 | 240..=248 | LITERAL)
}

/// How many different scalars the sources name. Each comes with its count of registers, which is zero if it is
/// absent. `free` is the code of a register that costs nothing.
#[inline(always)]
pub fn bus_reads(sources: [(i64, i64); 4], free: i64) -> i64 {
    let key = |(source, count): (i64, i64)| match code(source) {
        _ if count == 0 || code(source) == free => None,
        128..=208 | 240..=248 | 254 | 256.. => None,
        // These have one name for every width.
        special @ 209..254 => Some((special, 0)),
        other => Some((other, count)),
    };
    let [a, b, c, d] = [key(sources[0]), key(sources[1]), key(sources[2]), key(sources[3])];
    i64::from(a.is_some())
        + i64::from(b.is_some() && b != a)
        + i64::from(c.is_some() && c != a && c != b)
        + i64::from(d.is_some() && d != a && d != b && d != c)
}
