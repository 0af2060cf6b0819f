//! How many registers an operand spans, from the codes of the modifiers that decide it.

fn pick(counts: &[u8], code: i64) -> i64 {
    usize::try_from(code).ok().and_then(|code| counts.get(code)).map_or(1, |&count| count.into())
}

/// By `Size`.
pub fn access(size: i64) -> i64 {
    pick(&[1, 1, 1, 1, 1, 2, 4], size)
}

/// By `AtomicType`.
pub fn atomic(ty: i64) -> i64 {
    pick(&[1, 1, 2, 2, 4, 2], ty)
}

/// By `AtomicFloat`.
pub fn float_atomic(ty: i64) -> i64 {
    pick(&[1, 2, 4, 1, 2, 4, 1, 1, 1, 1, 2, 4, 1, 2, 4, 2, 1, 1, 2, 4, 1, 2, 4], ty)
}

/// By `SurfaceAtomicType`.
pub fn surface_atomic(ty: i64) -> i64 {
    pick(&[1, 1, 2, 1, 1, 2, 1, 2], ty)
}

/// By `SurfaceDimension`.
pub fn coordinates(dimension: i64, uniform_index: i64) -> i64 {
    pick(if uniform_index == 0 { &[1, 1, 2, 2, 3, 3] } else { &[1, 1, 1, 2, 2, 3] }, dimension)
}

/// A tile of 8 rows, which is always the first shape, or one of 16.
pub fn small_or_large(shape: i64) -> i64 {
    if shape == 0 { 2 } else { 4 }
}

/// Whether an `HMMA` has the larger of the two values of K that its type allows.
fn hmma_is_deep(shape: i64, input_type: i64, sparse: i64) -> bool {
    const TF32: i64 = 2;
    shape == if input_type == TF32 { sparse } else { 1 + 2 * sparse }
}

/// A's registers in an `HMMA`.
pub fn hmma_a(shape: i64, input_type: i64, sparse: i64) -> i64 {
    2 << i64::from(hmma_is_deep(shape, input_type, sparse))
}

/// B's registers.
pub fn hmma_b(shape: i64, input_type: i64, sparse: i64) -> i64 {
    hmma_a(shape, input_type, sparse) / (2 - sparse)
}

/// Whether both factors are bytes or both nibbles, and the shape is one of PTX's for those. Ampere also has a sparse
/// one with 8 rows.
pub fn imma_exists(shape: i64, a: i64, b: i64, sparse: i64) -> bool {
    let depth = pick(&[1, 1, 2, 4, 1, 2, 4, 8], shape) >> sparse;
    let least = 1 << (a / 2);
    a / 2 == b / 2 && (depth == least || (shape >= 4 && depth == 2 * least))
}

/// A's registers in an `IMMA`. From the code 2 on, the elements are nibbles.
pub fn imma_a(shape: i64, element: i64, sparse: i64) -> i64 {
    (pick(&[1, 1, 2, 4, 2, 4, 8, 16], shape) >> (sparse + element / 2)).max(1)
}

/// B's registers.
pub fn imma_b(shape: i64, element: i64) -> i64 {
    (pick(&[1, 1, 2, 4, 1, 2, 4, 8], shape) >> (element / 2)).max(1)
}

/// By `DmmaShape`.
pub fn dmma_b(shape: i64) -> i64 {
    pick(&[2, 2, 4, 8], shape)
}

/// The accumulator of the `index`th N of `IGMMA` and `BGMMA`: 8, 16, 24, 32, and then in steps of 16.
pub fn integer_gmma(index: i64) -> i64 {
    if index < 3 { 4 * (index + 1) } else { 8 * (index - 1) }
}

/// The registers of a texture's result from the channel `first` on. Two 16-bit channels share one.
fn texels(channels: i64, texel_type: i64, first: i64) -> i64 {
    if texel_type == 0 { (i64::from(channels.count_ones()) - first).clamp(1, 2) } else { 1 }
}

/// The registers of the first two channels.
pub fn low_texels(channels: i64, texel_type: i64) -> i64 {
    texels(channels, texel_type, 0)
}

/// The registers of the other channels.
pub fn high_texels(channels: i64, texel_type: i64) -> i64 {
    texels(channels, texel_type, 2)
}

/// By `Dimension`. One more value can share the register of an array's index.
pub fn texture_coordinates(dimension: i64, has_more: bool) -> i64 {
    pick(&[1, 2, 3, 3, 2, 3, 1, 4], dimension) + i64::from(has_more && dimension < 4)
}

/// A texture's two sources, given `Lod` and the count of what else `b` holds.
pub fn texture_sources(dimension: i64, lod: i64, others: i64, scalar: i64) -> (i64, i64) {
    let a = texture_coordinates(dimension, lod >= 4);
    let b = pick(&[0, 0, 1, 1, 0, 1, 0], lod) + others;
    if scalar == 0 { (a, b.max(1)) } else { (1 + i64::from(a + b > 2), 1 + i64::from(a + b == 4)) }
}

/// The registers of one half of an access of 256 bits, which has a word for each bit of its half of the mask.
pub fn words(mask: i64) -> i64 {
    (mask & 15).count_ones().max(1).into()
}

/// The registers of a tensor's coordinates. Four rows at once have five.
pub fn tensor_coordinates(rank: i64, has_four_rows: bool) -> i64 {
    rank + if has_four_rows { 4 } else { 1 }
}

/// By `TensorShape` and `Repeats`.
pub fn tensor_rows(shape: i64, repeats: i64) -> i64 {
    pick(&[2, 4], shape) << repeats
}

/// As [`texture_sources`], for Blackwell's `Lod`. What a uniform register holds takes no room.
pub fn blackwell_texture(dimension: i64, lod: i64, others: i64, scalar: i64) -> (i64, i64) {
    let in_threads = if lod < 6 { lod } else { pick(&[0, 0, 0, 4, 2], lod - 6) };
    texture_sources(dimension, in_threads, others, scalar)
}
