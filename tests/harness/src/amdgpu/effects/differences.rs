//! Where our effects differ from LLVM's tables on purpose.
//!
//! Each difference corrects LLVM's answer from LLVM's own text, in this order, so we must differ in just that way.

use std::collections::BTreeSet;

use isa_core::Flow;

use super::{Answer, Effects, split};
use crate::amdgpu::listed::RDNA;

pub struct Difference {
    pub chips: &'static str,
    pub reason: &'static str,
    pub correct: fn(&Answer, &mut Effects),
}

const ALL: &str = "all";
const GRAPHICS: &str = "803 900 wave32 wave64";
const IMAGES: &str = "803 900 90a wave32 wave64";
const FROM_GFX9: &str = "900 90a 942 wave32 wave64";

const KEEP_A_HALF: &str = "3_f16 3_i16 3_u16 v_mad_f16 v_mad_i16 v_mad_u16 v_fma_f16 v_div_fixup_f16 v_add_i16 \
    v_sub_i16 v_mac_f16 v_madak_f16 v_madmk_f16 v_interp_p2_f16 v_bitop3_b16 v_ashr_pk v_cvt_sr_f16 \
    v_cvt_sr_bf16 v_cvt_scalef32_f16_";

const WRITE_A_PART: &str = "s_bitset v_writelane v_permlane16_b32 v_permlane16_var v_permlanex16 mixlo mixhi \
    v_cvt_pkaccum pk_fp8_ pk_bf8_ sr_fp8_ sr_bf8_ pk_fp4_ load_block";

impl Answer {
    fn mnemonic(&self) -> &str {
        self.text.split(' ').next().unwrap()
    }

    /// Whether the mnemonic contains one of these words.
    fn is(&self, words: &str) -> bool {
        words.split_whitespace().any(|word| self.mnemonic().contains(word))
    }

    fn has(&self, word: &str) -> bool {
        self.text.split([' ', ',']).any(|it| it == word)
    }

    fn operand(&self, at: usize) -> &str {
        self.text.split([' ', ',']).filter(|it| !it.is_empty()).nth(at + 1).unwrap_or_default()
    }

    /// What follows a modifier's name.
    fn value(&self, name: &str) -> Option<&str> {
        self.text.split(' ').find_map(|it| it.strip_prefix(name)?.strip_prefix(':'))
    }

    fn channels(&self) -> u32 {
        self.value("dmask").map_or(0, |mask| u32::from_str_radix(&mask[2..], 16).unwrap().count_ones())
    }

    fn loads_a_half(&self) -> bool {
        let is_odd_format = self.mnemonic().ends_with("_x") || self.mnemonic().ends_with("_xyz");
        let is_odd_image = self.has("d16") && !self.is("gather msaa") && self.channels() % 2 == 1;
        is_odd_image || self.is("d16") && (is_odd_format || !self.is("format"))
    }

    fn skips_lanes(&self) -> bool {
        self.value("row_mask").is_some()
            && !["row_mask:0xf", "bank_mask:0xf", "bound_ctrl:1"].iter().all(|it| self.has(it))
    }

    fn is_dpp(&self) -> bool {
        self.value("row_mask").is_some() || self.value("dpp8").is_some()
    }
}

/// Removes the registers that are listed as `entry`, unless another entry has them too.
fn forget(set: &mut BTreeSet<String>, listed: &[String], entry: &str) {
    let others: Vec<_> = listed.iter().filter(|it| *it != entry).flat_map(|it| split(it)).collect();
    set.retain(|register| others.contains(register) || !split(entry).contains(register));
}

fn forget_read(llvm: &Answer, effects: &mut Effects, entry: &str) {
    forget(&mut effects.reads, &llvm.reads, entry);
}

fn read_if(holds: bool, effects: &mut Effects, name: &str) {
    if holds {
        effects.reads.extend(split(name));
    }
}

/// The first operand is written in part, if it is written.
fn keep_if(holds: bool, llvm: &Answer, effects: &mut Effects) {
    if holds && !effects.writes.is_empty() && split(llvm.operand(0)).iter().any(|it| effects.writes.contains(it)) {
        effects.keep(llvm.operand(0));
    }
}

fn rename(effects: &mut Effects, name: &str, meaning: &str) {
    for set in [&mut effects.reads, &mut effects.partial] {
        if set.remove(name) {
            set.extend(split(meaning));
        }
    }
}

pub const DIFFERENCES: &[Difference] = &[
    // How LLVM models registers.
    Difference {
        chips: ALL,
        reason: "`mode` is a hardware register, which we do not report",
        correct: |_, effects| {
            effects.reads.remove("mode");
            effects.writes.remove("mode");
        },
    },
    Difference {
        chips: RDNA,
        reason: "`null` is a constant",
        correct: |_, effects| {
            effects.reads.retain(|it| !it.starts_with("sgpr_null"));
            effects.writes.retain(|it| !it.starts_with("sgpr_null"));
        },
    },
    Difference {
        chips: FROM_GFX9,
        reason: "LLVM has `m0` on every DS instruction, but from gfx9 on it does not bound the local data share",
        correct: |llvm, effects| {
            let uses_m0 = llvm.has("gds") || llvm.is("addtid append consume _param_ _direct_ ds_nop _fi_");
            if llvm.mnemonic().starts_with("ds_") && !uses_m0 {
                forget_read(llvm, effects, "*m0");
            }
        },
    },
    Difference {
        chips: "942 wave32 wave64",
        reason: "the hardware holds the scratch base of flat and scratch accesses",
        correct: |llvm, effects| {
            if !llvm.mnemonic().starts_with("s_") {
                forget_read(llvm, effects, "*flat_scr");
            }
        },
    },
    Difference {
        chips: RDNA,
        reason: "the tables say `exec` and `vcc` where only their low halves are used",
        correct: |llvm, effects| {
            let is_half = |name: &str| {
                llvm.lanes == 32 && !llvm.is("exec_b64 s_sendmsg s_subvector") || name == "*exec" && llvm.is("exec_b32")
            };
            for (set, listed) in [(&mut effects.reads, &llvm.reads), (&mut effects.writes, &llvm.writes)] {
                for name in
                    ["*exec", "*vcc"].into_iter().filter(|name| is_half(name) && listed.iter().any(|it| it == name))
                {
                    forget(set, listed, name);
                    set.insert(split(name).remove(0));
                }
            }
        },
    },
    Difference {
        chips: RDNA,
        reason: "from gfx10 on, `v_cmpx` does not write `vcc`",
        correct: |llvm, effects| {
            if llvm.is("v_cmpx") {
                effects.writes.retain(|it| !it.starts_with("vcc"));
            }
        },
    },
    Difference {
        chips: ALL,
        reason: "an instruction that does nothing in any lane does not depend on `exec`",
        correct: |llvm, effects| {
            if llvm.is("v_nop v_pipeflush v_illegal v_clrexcp") && !llvm.is_dpp() {
                effects.reads.clear();
            }
        },
    },
    Difference {
        chips: ALL,
        reason: "LLVM ties DPP's old value even where every lane is written",
        correct: |llvm, effects| {
            if let Some(old) = llvm.reads.first().filter(|it| it.starts_with('=') && llvm.is_dpp()) {
                forget_read(llvm, effects, old);
                effects.reads.extend(effects.partial.clone());
            }
        },
    },
    Difference {
        chips: "wave32",
        reason: "LLVM's disassembler ties the second half of a pair to its destination without that register's lowest bit",
        correct: |llvm, effects| {
            if let Some((_, second)) = llvm.text.split_once(" :: ")
                && second.contains("fmac") | second.contains("dot2acc")
            {
                effects.reads.retain(|it| !it.starts_with('v') || it.starts_with("vcc") || llvm.reads.contains(it));
                let is_sum = |at: usize| at == 1 || llvm.is("fmac dot2acc");
                effects.reads.extend((0..2).filter(|&at| is_sum(at)).map(|at| llvm.writes[at].clone()));
            }
        },
    },
    Difference {
        chips: IMAGES,
        reason: "LLVM gives every image atomic a result, even without the bit that asks for one",
        correct: |llvm, effects| {
            let returns = llvm.has("glc") || llvm.value("th").is_some_and(|it| it.contains("RETURN"));
            if llvm.is("image_atomic") && !returns {
                effects.writes.clear();
            }
        },
    },
    Difference {
        chips: GRAPHICS,
        reason: "an export does not read a source that is `off`, and a compressed one reads two registers",
        correct: |llvm, effects| {
            if llvm.mnemonic().starts_with("exp") {
                effects.reads.retain(|it| !it.starts_with('v') || llvm.has(it));
            }
        },
    },
    Difference {
        chips: "803 900 90a 942",
        reason: "`s_setvskip` has the format of a comparison, but does not write `scc`",
        correct: |llvm, effects| {
            if llvm.is("s_setvskip") {
                effects.writes.clear();
            }
        },
    },
    Difference {
        chips: "900 90a 942",
        reason: "a class test with SDWA writes the mask that it names, and not `vcc` too",
        correct: |llvm, effects| {
            if llvm.is("_class_") && llvm.is("_sdwa") {
                forget(&mut effects.writes, &llvm.writes, "*vcc");
            }
        },
    },
    // Registers that LLVM's tables leave out.
    Difference {
        chips: ALL,
        reason: "a write to a `src_…` name does not replace what it stands for",
        correct: |llvm, effects| keep_if(llvm.operand(0).starts_with("src_"), llvm, effects),
    },
    Difference {
        chips: ALL,
        reason: "`src_scc`, `src_vccz` and `src_execz` stand for `scc`, `vcc` and `exec`",
        correct: |_, effects| {
            rename(effects, "src_scc", "scc");
            rename(effects, "src_vccz", "vcc");
            rename(effects, "src_execz", "exec");
        },
    },
    Difference {
        chips: "803 900 wave32",
        reason: "`src_lds_direct` takes its address from `m0`",
        correct: |_, effects| rename(effects, "lds_direct", "m0"),
    },
    Difference {
        chips: RDNA,
        reason: "two relative moves lack `exec` in the tables",
        correct: |llvm, effects| {
            read_if(llvm.is("v_movrelsd_2 v_swaprel"), effects, if llvm.lanes == 32 { "exec_lo" } else { "exec" })
        },
    },
    Difference {
        chips: ALL,
        reason: "these add to their destination, which the tables do not tie",
        correct: |llvm, effects| read_if(llvm.is("v_pk_fmac v_interp_p2_f32_e64"), effects, llvm.operand(0)),
    },
    Difference {
        chips: IMAGES,
        reason: "`lwe` adds the register that `tfe` does, which LLVM's text leaves out",
        correct: |llvm, effects| {
            if llvm.has("lwe") && !llvm.has("tfe") {
                let last: u32 = split(llvm.operand(0)).last().unwrap()[1..].parse().unwrap();
                let status = format!("{}{}", &llvm.operand(0)[..1], (last + 1).min(255));
                if effects.writes.is_empty() {
                    effects.reads.insert(status);
                } else {
                    effects.keep(&status);
                }
            }
        },
    },
    Difference {
        chips: "803 900 gfx11",
        reason: "`m0` bounds every access to the global data share, and locates every attribute",
        correct: |llvm, effects| read_if(llvm.has("gds") || llvm.is("v_interp"), effects, "m0"),
    },
    Difference {
        chips: "900 90a",
        reason: "a scratch load into the data share has the base of the other scratch loads",
        correct: |llvm, effects| read_if(llvm.is("scratch_load") && llvm.has("lds"), effects, "flat_scratch"),
    },
    // Writes that LLVM's tables do not show as partial or predicated.
    Difference {
        chips: IMAGES,
        reason: "with `tfe` or `lwe` a part of the result is not written, so llc zeroes it first",
        correct: |llvm, effects| keep_if(llvm.has("tfe") || llvm.has("lwe"), llvm, effects),
    },
    Difference {
        chips: ALL,
        reason: "a DPP lane that is masked, or has no source, is not written",
        correct: |llvm, effects| keep_if(llvm.skips_lanes() && !llvm.is("v_cmp"), llvm, effects),
    },
    Difference {
        chips: "803 900 90a 942",
        reason: "`UNUSED_PRESERVE` keeps the rest of the destination",
        correct: |llvm, effects| {
            keep_if(llvm.has("dst_unused:UNUSED_PRESERVE") && !llvm.has("dst_sel:DWORD"), llvm, effects)
        },
    },
    Difference {
        chips: FROM_GFX9,
        reason: "a load of an odd number of 16-bit values keeps the last half",
        correct: |llvm, effects| keep_if(llvm.loads_a_half(), llvm, effects),
    },
    Difference {
        chips: ALL,
        reason: "a compare-and-swap returns one of its two values into their registers",
        correct: |llvm, effects| {
            keep_if(llvm.is("buffer_atomic_cmpswap s_atomic_cmpswap image_atomic_cmpswap"), llvm, effects)
        },
    },
    Difference {
        chips: ALL,
        reason: "these write some bits, some lanes, or the registers that `m0` chooses",
        correct: |llvm, effects| keep_if(llvm.is(WRITE_A_PART), llvm, effects),
    },
    Difference {
        chips: "900 90a 942",
        reason: "from gfx9 on, these 16-bit results keep the other half",
        correct: |llvm, effects| keep_if(llvm.is(KEEP_A_HALF) && !llvm.is("v_pk_"), llvm, effects),
    },
    Difference {
        chips: ALL,
        reason: "a relative destination is written only if `m0` is 0",
        correct: |llvm, effects| {
            if llvm.is("movreld movrelsd swaprel") && llvm.operand(0) != "null" {
                effects.keep(llvm.operand(0));
            }
            if llvm.is("swaprel") {
                effects.keep(llvm.operand(1));
            }
        },
    },
    Difference {
        chips: "803 900 90a 942",
        reason: "the index and its mode are parts of `m0`",
        correct: |llvm, effects| {
            if llvm.is("s_set_gpr_idx") && effects.writes.contains("m0") {
                effects.keep("m0");
            }
        },
    },
    Difference {
        chips: ALL,
        reason: "these may do nothing: a conditional move, a signal outside a workgroup, a swap of halves of 32 lanes",
        correct: |llvm, effects| {
            if llvm.is("s_cmov signal_isfirst") || llvm.is("v_permlane64") && llvm.lanes == 32 {
                effects.reads.extend(effects.writes.clone());
                effects.predicated.append(&mut effects.writes);
            }
        },
    },
    Difference {
        chips: "950",
        reason: "these take as many passes as their like, which LLVM keeps apart from their sources",
        correct: |llvm, effects| {
            effects.flags.extend(llvm.is("_2xpk16_ v_mfma_scale_f32_32x32").then(|| "early-clobber".into()))
        },
    },
    Difference {
        chips: "gfx11",
        reason: "a product with 16-bit results writes one half of each register",
        correct: |llvm, effects| keep_if(llvm.is("v_wmma_f16 v_wmma_bf16"), llvm, effects),
    },
    Difference {
        chips: "1150",
        reason: "the tables keep `v_mad_u64_u32` apart from its sources for all of gfx11, and llc only for RDNA 3",
        correct: |llvm, effects| {
            if llvm.is("v_mad_u64 v_mad_i64") {
                effects.flags.clear();
            }
        },
    },
    // Flow.
    Difference {
        chips: "gfx11",
        reason: "a loop over the halves of a wave keeps a half of `exec` in its register",
        correct: |llvm, effects| {
            if llvm.is("s_subvector") && llvm.operand(0) != "null" {
                effects.writes.extend(split(llvm.operand(0)));
            }
        },
    },
    Difference {
        chips: "803 900 90a 942",
        reason: "the tables do not say that a fork and a join change `exec`, and may branch",
        correct: |llvm, effects| {
            if llvm.is("_fork s_cbranch_join") {
                effects.reads.extend(split("exec"));
                effects.writes.extend(split("exec"));
                effects.flow = Flow::Branch;
            }
        },
    },
    Difference {
        chips: ALL,
        reason: "the tables do not say that these return from a trap",
        correct: |llvm, effects| {
            if llvm.is("s_rfe") {
                effects.flow = Flow::Return;
            }
        },
    },
    Difference {
        chips: RDNA,
        reason: "`s_code_end` is padding, and not the end of a program",
        correct: |llvm, effects| {
            if llvm.is("s_code_end") {
                effects.flow = Flow::Next;
            }
        },
    },
    Difference {
        chips: ALL,
        reason: "LLVM keeps these in place by saying that they use memory, where we say that they have a side effect",
        correct: |llvm, effects| {
            if llvm.is("s_wakeup prefetch s_waitcnt_") || ["exp", "export"].contains(&llvm.mnemonic()) {
                effects.flags.clear();
            }
        },
    },
];
