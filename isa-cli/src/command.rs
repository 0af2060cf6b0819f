//! From the process's arguments to its exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::FromArgMatches;
use isa_core::Target;
use isa_kernel::Format;

use crate::arguments::{Action, Arguments};
use crate::objects::Objects;
use crate::report::{self, Failure};
use crate::targets::{Job, Targets};
use crate::{asm, dis, inventory, progress};

/// A command with `asm`, `dis`, `check`, `fix`, `explain`, `objects`, `targets` and `completions`. With one target, it needs no
/// `--target`.
#[must_use]
pub struct Command {
    name: &'static str,
    version: Option<&'static str>,
    targets: Targets,
}

impl Command {
    /// A command of this name, with no targets yet.
    pub fn new(name: &'static str) -> Self {
        Self { name, version: None, targets: Targets::default() }
    }

    /// Gives it `--version`.
    pub fn version(self, version: &'static str) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Adds a target, under its declared name.
    pub fn target<T: Target>(mut self) -> Self {
        self.targets.add::<T>(false, None);
        self
    }

    /// Adds a target that has object files too.
    pub fn gpu<T: Format>(mut self) -> Self {
        self.targets.add::<T>(false, Some(Objects::of::<T>()));
        self
    }

    /// Adds what `--wave64` selects in place of the target of the same name.
    pub fn wave64<T: Format>(mut self) -> Self {
        self.targets.add::<T>(true, Some(Objects::of::<T>()));
        self
    }

    /// Does what the process's arguments say. Bad usage and `--help` end the process here.
    pub fn run(self) -> ExitCode {
        let arguments = Arguments::from_arg_matches(&self.parser().get_matches()).unwrap_or_else(|error| error.exit());
        let done = self.perform(arguments.action);
        progress::hide();
        let (message, status) = match done.and_then(|()| Ok(io::stdout().flush()?)) {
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

    fn parser(&self) -> clap::Command {
        let parser = Arguments::parser(&self.targets).name(self.name);
        self.version.into_iter().fold(parser, clap::Command::version)
    }

    fn perform(&self, action: Action) -> Result<(), Failure> {
        let targets = &self.targets;
        match action {
            Action::Asm(options) => {
                let (selection, text) = asm::open(&options, targets)?;
                targets.run(&selection, Job::Assemble(&options, text))
            }
            Action::Dis(options) => dis::perform(&options, targets),
            Action::Check(options) => options.perform(targets),
            Action::Fix(options) => options.perform(targets),
            Action::Objects(options) => inventory::perform(&options, targets),
            Action::Explain(options) => targets.run(&options.selection, Job::Explain(&options)),
            Action::Targets => Ok(targets.list(&mut io::stdout().lock())?),
            Action::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut self.parser(), self.name, &mut script);
                Ok(io::stdout().write_all(&script)?)
            }
        }
    }
}
