//! From a chip's name to its back end.

use crate::backend::{Compiled, Outcome};
use crate::jobs::Job;
use crate::{gfx9, gfx11, gfx12, nvidia, xe};

pub fn compile(chip: &str, job: &Job) -> Outcome<Compiled> {
    isa_gfx12::with_chip!(chip, T => job.lower::<gfx12::Rdna<T>>(chip))
        .or_else(|| isa_gfx11::with_chip!(chip, T => job.lower::<gfx11::Rdna<T>>(chip)))
        .or_else(|| isa_gfx9::with_chip!(chip, T => job.lower::<gfx9::Gcn<T>>(chip)))
        .unwrap_or_else(|| match chip {
            "sm_80" => job.lower::<nvidia::sm_80::Sass>(chip),
            "sm_86" => job.lower::<nvidia::sm_86::Sass>(chip),
            "sm_89" => job.lower::<nvidia::sm_89::Sass>(chip),
            "sm_90" | "sm_90a" => job.lower::<nvidia::sm_90a::Sass>(chip),
            "sm_100" | "sm_100a" => job.lower::<nvidia::sm_100a::Sass>(chip),
            "sm_120" | "sm_120a" => job.lower::<nvidia::sm_120a::Sass>(chip),
            "xe-hpg" => job.lower_elementwise::<xe::Arc>(chip),
            _ => Err(format!("there is no chip `{chip}`; `isa targets` lists them").into()),
        })
}
