//! Finds the mnemonics that llvm-mc has for a chip, and we lack.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use isa_core::{Instruction, Target};

use super::{Chip, llvm};
use crate::{assert_none, tools};

const FAMILIES: [&str; 10] = ["v", "s", "ds", "buffer", "tbuffer", "flat", "global", "scratch", "image", "lds"];

/// llvm-mc cannot list its mnemonics, but its library has them all among its strings.
static CANDIDATES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let library = tools::output(llvm("llvm-config").args(["--link-shared", "--libfiles"]));
    let bytes = std::fs::read(library.trim()).unwrap();
    let mut words = BTreeSet::new();
    for at in (1..bytes.len()).filter(|&at| bytes[at] == b'_' && bytes[at - 1].is_ascii_lowercase()) {
        for family in FAMILIES.into_iter().filter(|family| bytes[..at].ends_with(family.as_bytes())) {
            let start = at - family.len();
            let is_word = |byte: &&u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || **byte == b'_';
            let len = bytes[start..].iter().take(60).take_while(is_word).count();
            // In one table each has its length in front, and no end.
            let lengths = [len, len.min(bytes[start - 1].into())];
            words.extend(lengths.map(|len| String::from_utf8_lossy(&bytes[start..start + len]).into_owned()));
        }
    }
    // An encoding's suffix is taken off before the mnemonic is judged, so it says nothing here.
    words.retain(|word| word.contains('_') && !["_e32", "_e64", "_dpp", "_sdwa"].iter().any(|it| word.ends_with(it)));
    words.into_iter().collect()
});

/// llvm-mc judges a mnemonic before its operands, so a line needs none.
pub fn knows_every_mnemonic_of_llvm_mc<T: Target>(chip: Chip) {
    let messages = tools::run(chip.llvm_mc::<T>().arg(tools::file("mnemonics.s", CANDIDATES.join("\n")))).messages;
    let refusals = ["error: invalid instruction", "instruction not supported", "requires wavesize"];
    let is_unknown = |line: &&str| refusals.iter().any(|refusal| line.contains(refusal));
    let unknown: BTreeSet<usize> =
        messages.lines().filter(is_unknown).map(|line| line.split(':').nth(1).unwrap().parse().unwrap()).collect();
    let known = Vec::from_iter(CANDIDATES.iter().zip(1..).filter(|(_, line)| !unknown.contains(line)));
    assert!(known.len() > 900, "{}", known.len());
    let errors = known.into_iter().filter_map(|(word, _)| word.parse::<Instruction<T>>().err());
    assert_none(errors.map(|error| error.message().to_owned()).filter(|it| it.contains("has no instruction")));
}
