//! The `isa` command.

mod asm;
mod batch;
mod dis;
mod elf;
mod explain;
mod files;
mod report;
mod targets;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Args, CommandFactory, Parser, Subcommand};

use report::Failure;
use targets::TARGETS;

/// Assemble, disassemble and explain GPU instructions.
#[derive(Parser)]
#[command(name = "isa", version, after_help = "Exit status: 0 success, 1 bad input, 2 bad usage.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Turn text into bytes
    Asm(asm::Options),
    /// Turn bytes, or the code of an ELF file, into text
    Dis(dis::Options),
    /// Draw an instruction field by field, or show the forms of a mnemonic
    Explain(explain::Options),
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
struct Selection {
    /// The GPU
    #[arg(short, long, ignore_case = true, value_parser = PossibleValuesParser::new(targets::names()))]
    target: Option<String>,
    /// Use waves of 64, on a target that has two wave sizes
    #[arg(long)]
    wave64: bool,
    /// The syntax, on a target that has several: `brw` or `iga` on xe-hpg
    #[arg(long)]
    syntax: Option<String>,
}

/// A command whose target is still to be applied.
enum Job {
    Assemble(asm::Options),
    Disassemble(dis::Options, dis::Code),
    Explain(explain::Options),
}

impl Selection {
    fn run(self, job: Job) -> Result<(), Failure> {
        let missing = || Failure::Usage(format!("`--target` is needed: one of {}", targets::names().join(", ")));
        let name = self.target.ok_or_else(missing)?;
        let entry = targets::find(&name, self.wave64)
            .ok_or_else(|| Failure::Usage(format!("`--wave64` does not apply to {name}, which has one mode")))?;
        (entry.run)(job, self.syntax.as_deref())
    }
}

fn list_targets() -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{:<18}{:>12}{:>8}  syntax", "target", "instructions", "forms")?;
    for entry in TARGETS {
        let name = format!("{}{}", entry.name, if entry.wave64 { " --wave64" } else { "" });
        let (instructions, forms) = (entry.counts)();
        writeln!(out, "{name:<18}{instructions:>12}{forms:>8}  {}", (entry.syntaxes)().join(", "))?;
    }
    Ok(())
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Asm(options) => options.selection.clone().run(Job::Assemble(options)),
        Command::Dis(options) => {
            let (selection, code) = dis::open(&options)?;
            selection.run(Job::Disassemble(options, code))
        }
        Command::Explain(options) => options.selection.clone().run(Job::Explain(options)),
        Command::Targets => Ok(list_targets()?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "isa", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn main() -> ExitCode {
    let (message, status) = match run(Cli::parse().command).and_then(|()| Ok(io::stdout().flush()?)) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Output(error)) => (format!("cannot write the output: {error}"), 1),
        Err(Failure::Input(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    report::say("error", &message);
    ExitCode::from(status)
}
