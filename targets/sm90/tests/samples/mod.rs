//! Seeded random instructions.

use isa_sm90::*;

/// Up to `count` random instructions of every form, of those that `keep` takes.
pub fn samples(count: usize, keep: impl Fn(&Instruction<Sm90a>) -> bool) -> Vec<Instruction<Sm90a>> {
    let mut state: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut random = move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state.wrapping_mul(0x2545_f491_4f6c_dd1d)
    };
    let mut all = Vec::new();
    for form in 0..Instruction::<Sm90a>::form_count() {
        let before = all.len();
        all.extend((0..count * 1000).filter_map(|_| Instruction::sample(form, &mut random)).filter(&keep).take(count));
        assert!(all.len() > before, "form {form} has no sample");
    }
    all
}
