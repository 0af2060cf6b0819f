//! Blackwell's cubins have their code a second time, in the Mercury format, which we can neither read nor write.
//!
//! A driver may build code from that copy, so it is kept only while it is true. A module that was read gets a section
//! with a fingerprint of its code, which its source shows too, and which no file has.

use isa_core::module::{Module, Section};

use super::graph::SIZE;

const FINGERPRINT: &str = ".isa.mercury_fingerprint";
/// Control codes and reuse flags change no result.
const MEANING: u128 = (1 << 105) - 1;

pub(super) fn is_mercury(section: &Section) -> bool {
    section.name.starts_with(".nv.merc") || section.name.starts_with(".nv.capmerc")
}

/// A hash of the words of all that is loaded, and of the counts that the copy's own tables depend on.
fn fingerprint(module: &Module) -> [u8; 16] {
    let mut hash = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d_u128;
    let mut add = |word: u128| hash = (hash ^ word).wrapping_mul(1 << 88 | 0x13b).rotate_left(37);
    add(module.sections.len() as u128);
    for section in module.sections.iter().filter(|it| it.flags & Section::LOADED != 0 && !is_mercury(it)) {
        add(section.size() as u128);
        for chunk in section.bytes.chunks(SIZE) {
            let word = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u128::from(byte));
            add(if section.is_code() { word & MEANING } else { word });
        }
    }
    hash.to_le_bytes()
}

/// For a module as it was read.
pub(super) fn note_code(module: &mut Module) {
    if module.sections.iter().any(is_mercury) {
        let bytes = fingerprint(module).into();
        module.sections.push(Section { bytes, ..Section::new(FINGERPRINT) });
    }
}

/// For a module whose fixups have been applied.
pub(super) fn drop_if_stale(module: &mut Module) {
    let Some(index) = module.section(FINGERPRINT) else { return };
    let noted = core::mem::take(&mut module.sections[index].bytes);
    module.retain_sections(|section| section.name != FINGERPRINT);
    if noted != fingerprint(module) {
        module.retain_sections(|section| !is_mercury(section));
    }
}
