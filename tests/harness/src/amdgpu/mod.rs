//! What the tests of AMD's families share: tables of expected values, and comparisons with LLVM.

mod effects;
pub mod emulator;
mod listed;
mod mnemonics;
pub mod objects;
mod rows;
pub mod sources;
mod text;
pub mod waits;

use std::process::Command;

use isa_core::{Instruction, Target};

pub use self::effects::has_the_effects_of_llvm;
pub use self::mnemonics::knows_every_mnemonic_of_llvm_mc;
pub use self::rows::{check_accesses, check_vectors};
pub use self::text::{agrees_with_llvm_mc, lines_of, takes_only_what_llvm_mc_takes};
use crate::timing::Rival;
use crate::{draw, has_text, sample_count, tools};

/// What the tests must know of a chip, besides its type.
#[derive(Clone, Copy, Debug)]
pub struct Chip {
    /// Its names in tables and in lists of differences. One that is like another has that one's name too.
    pub names: &'static str,
    /// What LLVM takes as `--mattr`.
    pub features: &'static str,
    /// Its name, if that is not the target's.
    variant: Option<&'static str>,
}

impl Chip {
    /// A chip with these names, between blanks, in the mode that LLVM assumes.
    pub const fn named(names: &'static str) -> Self {
        Self { names, features: "", variant: None }
    }

    /// Chooses another mode.
    pub const fn with(self, features: &'static str) -> Self {
        Self { features, ..self }
    }

    /// Chooses another chip with the same instructions.
    pub const fn variant(self, name: &'static str) -> Self {
        Self { variant: Some(name), ..self }
    }

    /// What LLVM takes as `--mcpu`.
    fn name<T: Target>(self) -> &'static str {
        self.variant.unwrap_or(T::NAME)
    }

    /// Whether one of these words is a name of the chip, or `all`.
    fn is_in(self, list: &str) -> bool {
        list.split(' ').any(|word| word == "all" || self.names.split(' ').any(|name| name == word))
    }

    fn llvm_mc<T: Target>(self) -> Command {
        let mut command = llvm("llvm-mc");
        command.arg("--triple=amdgcn-amd-amdhsa");
        command.args([format!("--mcpu={}", self.name::<T>()), format!("--mattr={}", self.features)]);
        command
    }
}

/// The command for one of LLVM's tools. Their names end in `LLVM_SUFFIX`, or else in `-22`.
fn llvm(tool: &str) -> Command {
    let mut command = Command::new(format!("{tool}{}", std::env::var("LLVM_SUFFIX").unwrap_or("-22".into())));
    command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
    command
}

/// Instructions with exact text, and those of `rare` that the chip has. `isa-tests` names the forms that have no text.
fn samples<T: Target>(rare: impl IntoIterator<Item = &'static str>) -> Vec<Instruction<T>> {
    let drawn = draw(sample_count(20), has_text).into_iter().flatten();
    drawn.chain(rare.into_iter().filter_map(|text| text.parse().ok())).collect()
}

/// clang (`CLANG`, or else `clang-22`), compiling the examples' saxpy for `T`.
pub fn clang<T: Target>() -> Rival {
    let source = "kernel void saxpy(unsigned n, float a, global const float *x, global float *y, unsigned threads) {
        unsigned first = __builtin_amdgcn_workgroup_id_x() * 256 + __builtin_amdgcn_workitem_id_x();
        for (unsigned i = first; i < n; i += threads)
            y[i] = a * x[i] + y[i];
    }";
    let mut command = Command::new(std::env::var_os("CLANG").unwrap_or("clang-22".into()));
    command.args(["-target", "amdgcn-amd-amdhsa", &format!("-mcpu={}", T::NAME), "-nogpulib", "-O2"]);
    command.args([&tools::file("saxpy.cl", source), "-o", &tools::file("saxpy.co", "")]);
    Rival { name: "clang", variable: "CLANG", command }
}
