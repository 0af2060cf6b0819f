//! Where llvm-mc 22 and we differ on purpose.

use super::Case;
use crate::amdgpu::listed::{Listed, RDNA};

const INVALID_OPERAND: &str = "invalid operand for instruction";

impl Case {
    /// By llvm-mc's own assembler, our text is right and its disassembler's is not.
    fn is_misprinted(&self) -> bool {
        self.theirs.as_ref() == Ok(&self.sample.bytes) && self.their_round_trip != self.theirs
    }

    /// llvm-mc refuses our text with this message.
    fn is_refused(&self, message: &str) -> bool {
        self.theirs.as_ref().is_err_and(|it| it == message)
    }

    /// Whether an operand starts in one of these ways, behind any `-`.
    fn has_operand(&self, starts: &[&str]) -> bool {
        self.sample.text.split(' ').any(|word| starts.iter().any(|it| word.trim_start_matches('-').starts_with(it)))
    }

    /// The numbers in each `lit(…)`.
    fn forced_literals(&self) -> impl Iterator<Item = u32> {
        let digits = self.sample.text.split("lit(0x").skip(1).filter_map(|rest| rest.split(')').next());
        digits.map(|digits| u32::from_str_radix(digits, 16).unwrap())
    }

    /// The one word of the two texts that differs, if there is just one: its index, and theirs.
    fn only_other_word(&self) -> Option<(usize, &str)> {
        let [ours, theirs] = [&self.sample.text, &self.their_text].map(|text| Vec::from_iter(text.split(' ')));
        let mut differing = (0..ours.len()).filter(|&at| ours.get(at) != theirs.get(at));
        let at = differing.next().filter(|_| ours.len() == theirs.len() && differing.next().is_none())?;
        Some((at, theirs[at]))
    }

    /// The bits in which llvm-mc's encoding of our text differs from the instruction.
    fn other_bits(&self) -> Option<u128> {
        Some(super::word(self.theirs.as_ref().ok()?) ^ self.sample.word())
    }
}

/// Its disassembler prints other text.
pub const PRINTED: &[Listed<Case>] = &[
    Listed {
        chips: RDNA,
        reason: "`s_delay_alu`: it prints a comment for a value without a name, and we print the number",
        example: "s_delay_alu 0x787",
        fits: |it| it.sample.is("s_delay_alu") && it.their_text.contains("/* invalid inst") && it.is_misprinted(),
    },
    Listed {
        chips: RDNA,
        reason: "`s_delay_alu`: it drops the reserved bits 11 to 15",
        example: "s_delay_alu 0x5520",
        fits: |it| it.sample.is("s_delay_alu") && it.sample.word() & 0xf800 != 0 && it.is_misprinted(),
    },
    Listed {
        chips: RDNA,
        reason: "`s_sendmsg` and its like: it names the message, and drops the bits 8 to 15",
        example: "s_sendmsghalt 22660",
        fits: |it| {
            it.sample.is("s_sendmsg s_sendmsghalt s_sendmsg_rtn_b32 s_sendmsg_rtn_b64")
                && it.sample.word() & 0xff00 != 0
                && it.their_text.contains("sendmsg(MSG_")
                && it.is_misprinted()
        },
    },
    Listed {
        chips: RDNA,
        reason: "a negated `lit(…)`: it prints `-lit(…)`, which it does not read",
        example: "v_cmp_nge_f32_e64 s0, v1, neg(lit(0x15))\nv_cmp_nge_f32_e64 s[0:1], v1, neg(lit(0x15))",
        fits: |it| {
            let theirs = it.forced_literals().fold(it.sample.text.clone(), |text, value| {
                text.replace(&format!("neg(lit({value:#x}))"), &format!("-lit({value:#x})"))
            });
            it.their_text == theirs && it.their_round_trip.is_err()
        },
    },
    Listed {
        chips: "gfx12",
        reason: "`v_cndmask_b32_dpp`: it closes the `|…|` of `src1` behind the mask",
        example: "v_cndmask_b32_dpp v0, v1, |v2|, vcc_lo row_mirror\nv_cndmask_b32_dpp v0, v1, |v2|, vcc row_mirror",
        fits: |it| {
            (it.sample.opcode, it.sample.encoding) == ("v_cndmask_b32", "Vop2Dpp")
                && it.their_text.replace('|', "") == it.sample.text.replace('|', "")
                && it.is_misprinted()
        },
    },
    Listed {
        chips: "1150 gfx12",
        reason: "`v_fmac_f16` and `v_fmac_f32` with DPP: it prints the code of an inline constant in `src1`",
        example: "v_fmac_f32_e64_dpp v42, v94, -15 row_xmask:13",
        fits: |it| {
            let code = format!("{:#x}", it.sample.word() >> 41 & 0x1ff);
            it.sample.is("v_fmac_f16 v_fmac_f32")
                && matches!(it.sample.encoding, "Vop3Dpp" | "Vop3Dpp8")
                && it.only_other_word().is_some_and(|(at, theirs)| at == 3 && theirs.contains(&code))
        },
    },
    Listed {
        chips: RDNA,
        reason: "a DPP control from 0x80 to 0xff: in some instructions it takes that for an inline constant",
        example: "v_floor_f32_dpp v2, v7 dpp8:[1,2,2,0,0,0,0,0]",
        fits: |it| {
            let is_control = |word: &str| word.starts_with("dpp8:") || word.starts_with("quad_perm:");
            it.sample.misread_dpp_control().is_some()
                && it.sample.text.split(' ').filter(|word| !is_control(word)).all(|word| it.their_text.contains(word))
                && it.is_misprinted()
        },
    },
    Listed {
        chips: "all",
        reason: "`fmaak`, `madmk` and their like: it takes a constant from 0x80 to 0xff for the code of an inline one",
        example: "v_madmk_f16 v244, v1, 0xaa, v152\nv_fmamk_f16 v4.l, v1.l, 0xaa, v2.l",
        fits: |it| it.sample.misread_constant().is_some() && it.is_misprinted(),
    },
];

/// Its assembler makes something else of our text.
pub const READ: &[Listed<Case>] = &[
    Listed {
        chips: RDNA,
        reason: "an f64 literal inside `|…|` or `neg(…)`: it prints that, but does not read it",
        example: "v_sqrt_f64_e64 v[2:3], |0xd8e9e1c3|",
        fits: |it| {
            it.sample.opcode.ends_with("_f64")
                && it.has_operand(&["|0x", "neg(0x", "|lit(", "neg(lit("])
                && it.is_refused(INVALID_OPERAND)
                && it.reads_back()
        },
    },
    Listed {
        chips: "all",
        reason: "a `lit(…)` of more than 16 bits in a 16-bit operand: it prints that, but does not read it",
        example: "v_sqrt_f16_e32 v112, lit(0x79594400)\nv_sqrt_f16_e32 v112.l, lit(0x79594400)",
        fits: |it| {
            (it.sample.opcode.contains("16") || it.sample.is("v_fma_mix_f32"))
                && it.forced_literals().any(|value| value > 0xffff)
                && it.is_refused(INVALID_OPERAND)
                && it.reads_back()
        },
    },
    Listed {
        chips: RDNA,
        reason: "`lit(…)` inside `|…|` or `neg(…)`: it drops the `lit`, and takes the inline constant",
        example: "v_rsq_f32_e64 v134, |lit(0x0)|",
        fits: |it| {
            const SOURCES_AND_LITERAL: u128 = 0xffff_ffff_07ff_ffff << 32;
            it.has_operand(&["|lit(", "neg(lit("])
                && it.other_bits().is_some_and(|bits| bits & !SOURCES_AND_LITERAL == 0)
                && it.reads_back()
        },
    },
    Listed {
        chips: "gfx12",
        reason: "an atomic with `TH_ATOMIC_NT_RETURN` and `SCOPE_SYS`: it prints that, but does not read it",
        example: "global_atomic_add_f32 v1, v[2:3], v4, off th:TH_ATOMIC_NT_RETURN scope:SCOPE_SYS",
        fits: |it| {
            it.sample.text.contains(" th:TH_ATOMIC_NT_RETURN scope:SCOPE_SYS")
                && it.is_refused("scope and th combination is not valid")
                && it.reads_back()
        },
    },
    Listed {
        chips: RDNA,
        reason: "`v_fmac_f16_e64` into a high half: it prints the `op_sel` for that, but does not read it",
        example: "v_fmac_f16_e64 v82.h, v1.l, v2.l",
        fits: |it| {
            it.sample.is("v_fmac_f16")
                && it.sample.text.contains(",0,1]")
                && it.is_refused("op_sel operand conflicts with 16-bit operand suffix")
                && it.ours.is_ok()
        },
    },
    Listed {
        chips: RDNA,
        reason: "an inline float in a 16-bit integer operand prints as a literal: where none fits, only we refuse it",
        example: "v_med3_u16 v116.l, 1.0, lit(0x1), v2.l",
        fits: |it| {
            ["_b16", "_i16", "_u16"].iter().any(|ty| it.sample.opcode.contains(ty))
                && it
                    .exact
                    .split(' ')
                    .zip(it.sample.text.split(' '))
                    .any(|(exact, plain)| exact.contains('.') && !exact.contains("0x") && plain.contains("0x"))
                && it.prints_alike()
                && it.ours.is_err()
                && it.other_bits() != Some(0)
        },
    },
    Listed {
        chips: "1150 gfx12",
        reason: "1/(2π) in `v_ldexp_f16` and `v_dot2_f32_bf16` with DPP: it prints that, but does not read it",
        example: "v_ldexp_f16_e64_dpp v20.l, v85.l, 0.15915494 row_mirror",
        fits: |it| {
            it.sample.is("v_ldexp_f16 v_dot2_f32_bf16")
                && it.sample.encoding.contains("Dpp")
                && it.sample.text.contains("0.15915494")
                && it.is_refused(INVALID_OPERAND)
                && it.reads_back()
        },
    },
    Listed {
        chips: "gfx12",
        reason: "1/(2π) as the addend of a product of bf16 matrices: it prints that, but does not read it",
        example: "v_wmma_bf16_16x16x16_bf16 v[0:3], v[4:7], v[8:11], 0.15915494\n\
            v_wmma_bf16_16x16x16_bf16 v[0:1], v[4:5], v[8:9], 0.15915494",
        fits: |it| {
            it.sample.is("v_wmma_bf16_16x16x16_bf16")
                && it.sample.text.contains("0.15915494")
                && it.is_refused(INVALID_OPERAND)
                && it.reads_back()
        },
    },
    Listed {
        chips: "gfx12w32",
        reason: "a pair that reads one register twice: only later versions take that",
        example: "v_dual_add_f32 v0, v2, v4 :: v_dual_mul_f32 v1, v2, v5",
        fits: |it| {
            let Some((first, second)) = it.sample.text.split_once(" :: ") else { return false };
            let is_shared = |word: &str| word.starts_with('v') && second.split([' ', ',']).any(|it| it == word);
            first.split([' ', ',']).skip(1).any(is_shared)
                && it.theirs.as_ref().is_err_and(|it| it.contains("different VGPR banks"))
                && it.reads_back()
        },
    },
    Listed {
        chips: "900 90a 942",
        reason: "`sext` around a constant in `v_ldexp_f16_sdwa`: it prints that, but does not read it",
        example: "v_ldexp_f16_sdwa v32, v1, sext(-7)",
        fits: |it| {
            (it.sample.opcode, it.sample.encoding) == ("v_ldexp_f16", "Vop2Sdwa")
                && it.sample.text.split_once(" sext(").is_some_and(|(_, rest)| !rest.starts_with(char::is_alphabetic))
                && it.is_refused("failed parsing operand.")
                && it.reads_back()
        },
    },
    Listed {
        chips: "942",
        reason: "an f64 atomic that returns into accumulators: it drops `sc1`",
        example: "flat_atomic_min_f64 a[244:245], v[70:71], a[36:37] sc0 sc1",
        fits: |it| it.sample.is_f64_atomic_with_sc1() && it.other_bits() == Some(1 << 25) && it.reads_back(),
    },
    Listed {
        chips: "942",
        reason: "`global_atomic_add_f32` and `global_atomic_pk_add_f16` into accumulators: it refuses them",
        example: "global_atomic_add_f32 a241, v159, a95, s[8:9] sc0",
        fits: |it| {
            it.sample.is_float_sum_into_accumulators()
                && it.is_refused("operands are not valid for this GPU or mode")
                && it.reads_back()
        },
    },
];
