//! Seeded random instructions of every form.
//!
//! `ISA_SEED` and `ISA_SAMPLES` change the seed, and how many instructions of each form are drawn.

use isa_core::{Instruction, Named, Target};

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Instructions of every form that have exact text.
pub fn samples<T: Target>() -> Vec<Instruction<T>> {
    let mut state = setting("ISA_SEED", 1);
    let mut random = move || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    };
    let count = setting("ISA_SAMPLES", 20) as usize;
    let mut all = Vec::new();
    for form in 0..Instruction::<T>::form_count() {
        let drawn: Vec<Instruction<T>> =
            (0..4 * count).filter_map(|_| Instruction::sample(form, &mut random)).collect();
        assert!(!drawn.is_empty(), "form {form} has no sample");
        let before = all.len();
        let encoding = drawn[0].encoding().name();
        all.extend(drawn.iter().filter(|it| !format!("{it:#}").starts_with('.')).take(count));
        // That encoding has no text of its own.
        assert!(all.len() > before || encoding == "SmemSecond", "no sample of {} has text", drawn[0].mnemonic());
    }
    all
}
