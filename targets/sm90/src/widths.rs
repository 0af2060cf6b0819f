//! How many registers an operand spans, from the codes of the modifiers that decide it.

fn pick(counts: &[u8], code: i64) -> i64 {
    usize::try_from(code).ok().and_then(|code| counts.get(code)).map_or(1, |&count| count.into())
}

/// By `Size`.
pub(crate) fn access(size: i64) -> i64 {
    pick(&[1, 1, 1, 1, 1, 2, 4], size)
}

/// By `AtomicType`.
pub(crate) fn atomic(ty: i64) -> i64 {
    pick(&[1, 1, 2, 2, 4], ty)
}

/// By `AtomicFloat`.
pub(crate) fn float_atomic(ty: i64) -> i64 {
    pick(&[1, 2, 4, 1, 2, 4, 1, 1, 1, 1, 2, 4, 1, 2, 4, 2], ty)
}

/// By `SurfaceAtomicType`.
pub(crate) fn surface_atomic(ty: i64) -> i64 {
    pick(&[1, 1, 2, 1, 1, 2, 1, 2], ty)
}

/// By `SurfaceDimension`.
pub(crate) fn coordinates(dimension: i64) -> i64 {
    pick(&[1, 1, 2, 2, 3, 3], dimension)
}

/// A tile of 8 rows, which is always the first shape, or one of 16.
pub(crate) fn small_or_large(shape: i64) -> i64 {
    if shape == 0 { 2 } else { 4 }
}

/// Whether an `HMMA` has the larger of the two values of K that its type allows.
fn hmma_is_deep(shape: i64, input_type: i64, sparse: i64) -> bool {
    const TF32: i64 = 2;
    shape == if input_type == TF32 { sparse } else { 1 + 2 * sparse }
}

pub(crate) fn hmma_a(shape: i64, input_type: i64, sparse: i64) -> i64 {
    2 << i64::from(hmma_is_deep(shape, input_type, sparse))
}

pub(crate) fn hmma_b(shape: i64, input_type: i64, sparse: i64) -> i64 {
    hmma_a(shape, input_type, sparse) / (2 - sparse)
}

pub(crate) fn imma_a(shape: i64, sparse: i64) -> i64 {
    pick(&[1, 1, 2, 1, 2, 4, 8], shape) / (1 + sparse)
}

pub(crate) fn imma_b(shape: i64) -> i64 {
    pick(&[1, 1, 2, 1, 1, 2, 4], shape)
}

pub(crate) fn dmma_b(shape: i64) -> i64 {
    pick(&[2, 2, 4, 8], shape)
}

/// The accumulator of the `index`th N of `IGMMA` and `BGMMA`: 8, 16, 24, 32, and then in steps of 16.
pub(crate) fn integer_gmma(index: i64) -> i64 {
    if index < 3 { 4 * (index + 1) } else { 8 * (index - 1) }
}
