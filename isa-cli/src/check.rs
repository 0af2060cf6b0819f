//! `isa check` and `isa fix`.

use std::io::ErrorKind;
use std::path::PathBuf;

use annotate_snippets::Level;
use isa_core::module::{Module, Section};
use isa_kernel::{container, elf};

use crate::arguments::Selection;
use crate::files::{self, Input};
use crate::findings::{Promises, Reporter};
use crate::includes::Includes;
use crate::objects::Objects;
use crate::report::{Failure, Source};
use crate::targets::Targets;
use crate::{asm, contained, progress};

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    selection: Selection,
    /// An object, a file that contains objects, or a source [default: standard input]
    file: Option<PathBuf>,
    /// The input is raw code
    #[arg(long)]
    raw: bool,
    /// Print each finding as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    includes: Includes,
    #[command(flatten)]
    promises: Promises,
}

#[derive(clap::Args)]
pub struct Fix {
    #[command(flatten)]
    selection: Selection,
    /// An object [default: standard input]
    file: Option<PathBuf>,
    /// The input is raw code
    #[arg(long)]
    raw: bool,
    /// Write to this file, or with `-` to standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    promises: Promises,
}

fn raw_module(bytes: Vec<u8>) -> Module {
    let mut module = Module::new();
    module.sections.push(Section { bytes, ..Section::new(".text") });
    module
}

impl Check {
    pub fn perform(&self, targets: &Targets) -> Result<(), Failure> {
        let mut input = Input::open(self.file.as_deref())?;
        let mut bytes = Vec::new();
        input.read_rest(&mut bytes)?;
        let name = &input.name;
        progress::show(|| format!("checking {name}"));
        if self.raw {
            self.module(raw_module(bytes), &Reporter::new(name, None), targets.objects(&self.selection)?)
        } else if let Some(kind) = container::unsupported(&bytes) {
            Err(Failure::Input(format!("{name} is {kind}; `--raw` reads it as code")))
        } else if container::is_container(&bytes) {
            self.container(name, &bytes, targets)
        } else if elf::is_elf(&bytes) {
            contained::refuse_host(name, &bytes)?;
            self.object(name, &bytes, targets)
        } else {
            let text = files::text(name, &bytes).ok().filter(|text| !text.contains('\0'));
            let neither = || Failure::Input(format!("{name} is neither an object nor text; `--raw` reads it as code"));
            self.source(&Source { name, text: &text.ok_or_else(neither)? }, targets)
        }
    }

    /// It goes on after an object with findings.
    fn container(&self, name: &str, file: &[u8], targets: &Targets) -> Result<(), Failure> {
        let (_, numbers) = contained::choose(name, file, self.selection.target.as_deref(), targets)?;
        let mut outcome = Ok(());
        for found in contained::numbered(name, file) {
            let (number, entry) = found?;
            if let Ok(done) = numbers.binary_search(&number) {
                progress::show(|| format!("checking object {} of {} in {name}", done + 1, numbers.len()));
                let name = format!("entry {number} of {name}");
                match self.object(&name, &entry.bytes().map_err(|error| Failure::in_file(&name, &error))?, targets) {
                    Ok(()) => {}
                    Err(failure @ (Failure::Input(_) | Failure::Reported)) => outcome = Err(failure.shown()),
                    Err(failure) => return Err(failure),
                }
            }
        }
        outcome
    }

    fn object(&self, name: &str, file: &[u8], targets: &Targets) -> Result<(), Failure> {
        let (selection, _) = targets.of_file(&self.selection, name, file)?;
        let (objects, syntax) = targets.objects(&selection)?;
        let module = (objects.read)(file).map_err(|error| Failure::in_file(name, &error))?;
        self.module(module, &Reporter::new(name, None), (objects, syntax))
    }

    /// Only an object's source has kernels and functions, and only that of raw code may be a vendor's listing.
    fn source(&self, source: &Source<'_>, targets: &Targets) -> Result<(), Failure> {
        let (objects, syntax) = targets.objects(&asm::select(&self.selection, source, true, targets)?)?;
        let includes = self.includes.beside(self.file.as_deref());
        let text = includes.source(source.text, self.selection.target.as_deref());
        let read = (objects.assemble)(text, syntax, self.selection.target.as_deref()).or_else(|as_object| {
            let further =
                |as_raw: Vec<_>| if asm::reach(&as_raw) >= asm::reach(&as_object) { as_raw } else { as_object };
            (objects.assemble_raw)(text, syntax).map_err(further)
        });
        let is_wrong_alone =
            |line: &str| (objects.assemble_raw)(line.into(), syntax).is_err() && !asm::is_directive(line);
        let (module, warnings) = read.map_err(|errors| asm::refuse(&errors, source, targets, is_wrong_alone))?;
        warnings.iter().for_each(|warning| source.show(Level::WARNING, warning, None));
        self.module(module, &Reporter::new(source.name, Some(source.text)), (objects, syntax))
    }

    fn module(&self, mut module: Module, reporter: &Reporter<'_>, target: (Objects, usize)) -> Result<(), Failure> {
        let (objects, syntax) = target;
        self.promises.make(&mut module, objects)?;
        let findings = (objects.check)(&module, syntax);
        if findings.is_empty() {
            Ok(())
        } else if self.json {
            progress::hide();
            // A reader that has gone away must not turn findings into success.
            let failed = reporter.list(&findings).err().filter(|error| error.kind() != ErrorKind::BrokenPipe);
            Err(failed.map_or(Failure::Reported, Failure::Output))
        } else {
            Err(reporter.refuse(&findings, ""))
        }
    }
}

impl Fix {
    pub fn perform(&self, targets: &Targets) -> Result<(), Failure> {
        let mut input = Input::open(self.file.as_deref())?;
        let mut bytes = Vec::new();
        input.read_rest(&mut bytes)?;
        let name = &input.name;
        progress::show(|| format!("fixing {name}"));
        let fix = |module: &mut Module, (objects, syntax): (Objects, usize)| {
            self.promises.make(module, objects)?;
            Reporter::new(name, None).fix(module, objects, syntax)
        };
        if self.raw {
            let mut module = raw_module(bytes);
            fix(&mut module, targets.objects(&self.selection)?)?;
            return files::write(&self.output, &module.sections[0].bytes);
        }
        if container::is_container(&bytes) {
            return Err(Failure::Input(format!(
                "{name} contains objects; `fix` takes one, which `objects -o DIR` extracts"
            )));
        }
        if !elf::is_elf(&bytes) {
            return Err(Failure::Input(format!(
                "{name} is not an object; `--raw` takes code, and `asm --fix` a source"
            )));
        }
        contained::refuse_host(name, &bytes)?;
        let (objects, syntax) = targets.objects(&targets.of_file(&self.selection, name, &bytes)?.0)?;
        let mut module = (objects.read)(&bytes).map_err(|error| Failure::in_file(name, &error))?;
        fix(&mut module, (objects, syntax))?;
        let kind = (objects.kind)(&module);
        let file = (objects.update)(&mut module).and_then(|()| (objects.write)(module, kind));
        files::write(&self.output, &file.map_err(|error| Failure::in_file(name, &error))?)
    }
}
