//! The subcommands, and the options that they share.

use std::collections::BTreeMap;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, Args, CommandFactory, Parser, Subcommand};

use crate::targets::Targets;
use crate::{asm, check, dis, explain, inventory};

/// Assemble, disassemble, explain and check instructions.
#[derive(Parser)]
#[command(after_help = "Exit status: 0 success, 1 bad input or a finding, 2 bad usage.")]
pub struct Arguments {
    #[command(subcommand)]
    pub action: Action,
}

#[derive(Subcommand)]
pub enum Action {
    /// Turn text into bytes
    Asm(asm::Options),
    /// Turn bytes, or the code of an ELF file, into text
    Dis(dis::Options),
    /// Report missing waits, hazards and broken rules of the hardware
    Check(check::Check),
    /// Place the missing waits, nops, control codes or SWSB in an object, or in raw code
    Fix(check::Fix),
    /// Draw an instruction field by field, or show the forms of a mnemonic
    Explain(explain::Options),
    /// List the objects in a file with their kernels, and extract them
    Objects(inventory::Options),
    /// List the supported targets
    Targets,
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

/// The options that choose a target.
#[derive(Args, Clone)]
pub struct Selection {
    /// The target
    #[arg(short, long, ignore_case = true)]
    pub target: Option<String>,
    /// Use waves of 64, on a target that has two wave sizes
    #[arg(long)]
    pub wave64: bool,
    /// The syntax, on a target that has several
    #[arg(long)]
    pub syntax: Option<String>,
}

impl Arguments {
    /// The parser for these targets. Its help leaves out the options that none of them needs.
    pub fn parser(targets: &Targets) -> clap::Command {
        let has_objects = targets.iter().any(|entry| entry.objects.is_some());
        let assumptions = targets.iter().filter_map(|entry| entry.objects).flat_map(|objects| objects.assumptions);
        let assumptions =
            BTreeMap::from_iter(assumptions.map(|it| (it.name, PossibleValue::new(it.name).help(it.meaning))));
        let fitted = |option: Arg| match option.get_id().as_str() {
            "assume" => option.hide(assumptions.is_empty()).value_parser(Vec::from_iter(assumptions.values().cloned())),
            "fix" => option.hide(!has_objects),
            "target" => option.value_parser(PossibleValuesParser::new(targets.names())),
            "wave64" => option.hide(!targets.iter().any(|entry| entry.wave64)),
            "syntax" => option.hide(!targets.iter().any(|entry| entry.syntaxes.len() > 1)),
            _ => option,
        };
        let hide = |parser: clap::Command, name: &str| parser.mut_subcommand(name, |it| it.hide(!has_objects));
        let parser = ["check", "fix", "objects"].into_iter().fold(Self::command(), hide);
        parser.mut_subcommands(|subcommand| subcommand.mut_args(fitted))
    }
}
