//! The functions that LLVM's expressions have for counting registers.

use isa_core::module::Function;

use super::processor::Processor;

pub(super) fn named<T: Processor>(name: &str) -> Option<&'static Function> {
    let all: &'static [Function] = const {
        &[
            Function { name: "max", apply: |values| values.iter().copied().max() },
            Function { name: "or", apply: |values| values.iter().copied().reduce(|all, value| all | value) },
            Function { name: "alignto", apply: align_to },
            Function { name: "totalnumvgprs", apply: all_vectors::<T> },
            Function { name: "extrasgprs", apply: named_scalars::<T> },
            Function { name: "occupancy", apply: occupancy },
        ]
    };
    all.iter().find(|function| function.name == name)
}

fn unsigned<const N: usize>(values: &[i64]) -> Option<[u64; N]> {
    <[i64; N]>::try_from(values).ok().map(|values| values.map(|value| value as u64))
}

fn align_to(values: &[i64]) -> Option<i64> {
    let [value, alignment] = unsigned(values)?;
    Some(value.checked_next_multiple_of(alignment)? as i64)
}

fn all_vectors<T: Processor>(values: &[i64]) -> Option<i64> {
    let [accumulators, vectors] = unsigned(values)?;
    Some(match T::TRAITS.has_one_vector_file() && accumulators != 0 {
        true => vectors.checked_next_multiple_of(4)?.checked_add(accumulators)?,
        false => vectors.max(accumulators),
    } as i64)
}

fn named_scalars<T: Processor>(values: &[i64]) -> Option<i64> {
    let [vcc, flat_scratch, xnack] = unsigned(values)?.map(|value| value != 0);
    Some(T::TRAITS.named_scalars(vcc, flat_scratch, xnack).into())
}

/// The waves that fit in a SIMD. LLVM numbers gfx8 as the generation 7, and gfx10 as 9.
fn occupancy(values: &[i64]) -> Option<i64> {
    let [most, granule, file, generation, start, scalars, vectors] = unsigned(values)?;
    let passed = |limits: &[u64]| 10 - limits.iter().filter(|&&limit| scalars > limit).count() as u64;
    let by_scalars = match generation {
        _ if scalars == 0 => start,
        9.. => most,
        7.. => passed(&[80, 88, 100]),
        _ => passed(&[48, 56, 64, 72, 80]),
    };
    let by_vectors = match vectors {
        0 => start,
        _ if vectors < granule => most,
        _ => (file / vectors.checked_next_multiple_of(granule)?).max(1).min(most),
    };
    Some(start.min(by_scalars).min(by_vectors) as i64)
}
