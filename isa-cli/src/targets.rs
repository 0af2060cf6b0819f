//! The targets that the command knows.

use isa_core::listing::Assembler;
use isa_core::{Instruction, Named, Target};

use crate::report::Failure;
use crate::{Job, asm, dis, explain};

/// One line for each target and mode: its name, whether it is the `--wave64` mode, and its type.
pub const TARGETS: &[Entry] = &[
    #[cfg(feature = "gfx12")]
    Entry::of::<isa_gfx12::Gfx1200>("gfx1200", false),
    #[cfg(feature = "gfx12")]
    Entry::of::<isa_gfx12::Gfx1200Wave64>("gfx1200", true),
    #[cfg(feature = "sm90")]
    Entry::of::<isa_sm90::Sm90a>("sm_90a", false),
    #[cfg(feature = "gfx9")]
    Entry::of::<isa_gfx9::Gfx942>("gfx942", false),
    #[cfg(feature = "gfx9")]
    Entry::of::<isa_gfx9::Gfx900>("gfx900", false),
    #[cfg(feature = "gfx9")]
    Entry::of::<isa_gfx9::Gfx803>("gfx803", false),
    #[cfg(feature = "xe")]
    Entry::of::<isa_xe::XeHpg>("xe-hpg", false),
];

/// What the command does with a target, without its type.
pub struct Entry {
    pub name: &'static str,
    pub wave64: bool,
    pub run: fn(Job, Option<&str>) -> Result<(), Failure>,
    pub syntaxes: fn() -> Vec<String>,
    /// How many instructions and how many forms it has.
    pub counts: fn() -> (usize, usize),
    /// The index of a syntax in which a line assembles.
    accepts: fn(&str) -> Option<usize>,
}

fn syntaxes<T: Target>() -> Vec<String> {
    T::Syntax::ALL.iter().map(|syntax| syntax.name().to_lowercase()).collect()
}

fn run<T: Target>(job: Job, syntax: Option<&str>) -> Result<(), Failure> {
    let syntax = match syntax {
        None => T::Syntax::default(),
        Some(name) => {
            *T::Syntax::ALL.iter().find(|syntax| syntax.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
                Failure::Usage(format!("{} has no syntax `{name}`; it has {}", T::NAME, syntaxes::<T>().join(" and ")))
            })?
        }
    };
    match job {
        Job::Assemble(options) => asm::run::<T>(&options, syntax),
        Job::Disassemble(options, code) => dis::run::<T>(&options, code, syntax),
        Job::Explain(options) => explain::run::<T>(&options, syntax),
    }
}

impl Entry {
    const fn of<T: Target>(name: &'static str, wave64: bool) -> Self {
        Self {
            name,
            wave64,
            run: run::<T>,
            syntaxes: syntaxes::<T>,
            counts: || (Instruction::<T>::opcode_count(), Instruction::<T>::form_count()),
            accepts: |line| {
                T::Syntax::ALL.iter().position(|&syntax| Assembler::<T>::new().syntax(syntax).assemble(line).is_ok())
            },
        }
    }
}

/// The names, each once.
pub fn names() -> Vec<&'static str> {
    let mut names: Vec<&str> = TARGETS.iter().map(|entry| entry.name).collect();
    names.dedup();
    names
}

pub fn find(name: &str, wave64: bool) -> Option<&'static Entry> {
    TARGETS.iter().find(|entry| entry.name.eq_ignore_ascii_case(name) && entry.wave64 == wave64)
}

/// The options with which a line would assemble.
pub fn accepting(line: &str) -> Vec<String> {
    let options = |entry: &Entry| {
        let syntax = (entry.accepts)(line)?;
        let syntax = if syntax == 0 { String::new() } else { format!(" --syntax {}", (entry.syntaxes)()[syntax]) };
        Some(format!("`--target {}{}{syntax}`", entry.name, if entry.wave64 { " --wave64" } else { "" }))
    };
    TARGETS.iter().filter_map(options).collect()
}
