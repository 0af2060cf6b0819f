//! Differences from LLVM that have a name, and the instructions that it cannot decode.

use isa_core::{Instruction, Named, Target};

use super::Chip;
use crate::{Comparison, hex, unhex};

pub const RDNA: &str = "wave32 wave64";

/// A difference of some chips.
pub struct Listed<C> {
    pub chips: &'static str,
    pub reason: &'static str,
    /// It is always compared, so no draw can miss the difference. A chip takes the lines that it has.
    pub example: &'static str,
    pub fits: fn(&C) -> bool,
}

impl Chip {
    pub(super) fn allowing<C: std::fmt::Debug>(self, list: &[Listed<C>]) -> Comparison<C> {
        let own = list.iter().filter(|it| self.is_in(it.chips));
        Comparison::allowing(&Vec::from_iter(own.map(|it| (it.reason, it.fits))))
    }

    pub(super) fn examples<C>(self, list: &'static [Listed<C>]) -> impl Iterator<Item = &'static str> {
        list.iter().filter(move |it| self.is_in(it.chips)).flat_map(|it| it.example.lines())
    }
}

/// An instruction of any chip.
#[derive(Debug)]
pub struct Sample {
    pub opcode: &'static str,
    pub encoding: &'static str,
    /// As hex.
    pub bytes: String,
    pub text: String,
}

/// An instruction's hex as a number.
pub fn word(bytes: &str) -> u128 {
    unhex(bytes).iter().rfold(0, |word, &byte| word << 8 | u128::from(byte))
}

impl Sample {
    pub fn of<T: Target>(it: &Instruction<T>) -> Self {
        Self {
            opcode: it.opcode().name(),
            encoding: it.encoding().name(),
            bytes: hex(&it.bytes()),
            text: it.to_string(),
        }
    }

    pub fn word(&self) -> u128 {
        word(&self.bytes)
    }

    fn last_dword(&self) -> u128 {
        word(&self.bytes[self.bytes.len() - 8..])
    }

    /// Whether the opcode is one of these words.
    pub fn is(&self, opcodes: &str) -> bool {
        opcodes.split_whitespace().any(|it| it == self.opcode)
    }

    /// A DPP control that LLVM decodes as if it were the code of a source.
    pub fn misread_dpp_control(&self) -> Option<u128> {
        let is_affected = match self.encoding {
            "Vop1Dpp8" => true,
            "Vop2Dpp8" => self.is("v_fmac_f16 v_fmac_f32"),
            "Vop3Dpp" | "Vop3Dpp8" => self.is("v_cvt_pk_bf8_f32 v_cvt_pk_fp8_f32"),
            "Vop3pDpp" | "Vop3pDpp8" => self.is("v_fma_mixlo_f16 v_fma_mixhi_f16"),
            _ => false,
        };
        let mask = if self.encoding.ends_with("Dpp8") { 0xff_ffff } else { 0x1ff };
        Some(self.last_dword() >> 8 & mask).filter(|control| is_affected && (0x80..=0xff).contains(control))
    }

    /// A constant of `fmaak` or its like that LLVM decodes as if it were the code of a source.
    pub fn misread_constant(&self) -> Option<u128> {
        let has_constant = ["fmaak_", "fmamk_", "madak_", "madmk_"].iter().any(|name| self.text.contains(name));
        Some(self.last_dword()).filter(|constant| has_constant && (0x80..=0xff).contains(constant))
    }

    fn returns_into_accumulators(&self) -> bool {
        self.text.split(' ').nth(1).is_some_and(|destination| destination.starts_with('a'))
    }

    pub fn is_f64_atomic_with_sc1(&self) -> bool {
        let atomics = "flat_atomic_add_f64_rtn flat_atomic_max_f64_rtn flat_atomic_min_f64_rtn \
            global_atomic_add_f64_rtn global_atomic_max_f64_rtn global_atomic_min_f64_rtn";
        self.is(atomics) && self.returns_into_accumulators() && self.text.ends_with(" sc1")
    }

    pub fn is_float_sum_into_accumulators(&self) -> bool {
        self.is("global_atomic_add_f32_rtn global_atomic_pk_add_f16_rtn") && self.returns_into_accumulators()
    }
}

/// LLVM has neither text nor effects for these.
pub const NOT_DECODED: &[Listed<Sample>] = &[
    Listed {
        chips: "all",
        reason: "`fmaak`, `madmk` and their like, for f16 or in a pair: it crashes on the constant 0xff",
        example: "v_madmk_f16 v4, v1, 0xff, v2\nv_fmamk_f16 v4.l, v1.l, 0xff, v2.l",
        fits: |it| it.misread_constant() == Some(0xff) && (it.opcode.ends_with("_f16") || it.encoding == "Vopd"),
    },
    Listed {
        chips: RDNA,
        reason: "the DPP control 0xff: in some instructions it takes that for a literal that must follow",
        example: "v_trunc_f16_dpp v0.l, v70.h dpp8:[7,7,3,0,0,0,0,0]",
        fits: |it| it.misread_dpp_control() == Some(0xff),
    },
    Listed {
        chips: "942",
        reason: "an f64 atomic that returns into accumulators: it does not decode one with `sc1`",
        example: "flat_atomic_min_f64 a[244:245], v[70:71], a[36:37] sc0 sc1",
        fits: Sample::is_f64_atomic_with_sc1,
    },
    Listed {
        chips: "942",
        reason: "`global_atomic_add_f32` and `global_atomic_pk_add_f16` into accumulators: it does not decode them",
        example: "global_atomic_add_f32 a241, v159, a95, s[8:9] sc0",
        fits: Sample::is_float_sum_into_accumulators,
    },
];
