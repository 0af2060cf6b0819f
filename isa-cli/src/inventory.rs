//! `isa objects`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use isa_kernel::container::{self, Kind};
use isa_kernel::{Argument, ArgumentKind, Kernel, elf};

use crate::contained;
use crate::files::{self, Input};
use crate::report::{self, Failure, escaped};
use crate::targets::Targets;

/// The extension for the objects of each ELF machine.
const EXTENSIONS: [(u16, &str); 3] = [(190, "cubin"), (205, "zebin"), (224, "hsaco")];

#[derive(clap::Args)]
pub struct Options {
    /// An object, a fatbin, an offload bundle, or a program or library that embeds those [default: standard input]
    file: Option<PathBuf>,
    /// Also write each object to this directory, named by its number
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

struct Inventory<'a> {
    options: &'a Options,
    targets: &'a Targets,
    input: &'a Input,
}

pub fn perform(options: &Options, targets: &Targets) -> Result<(), Failure> {
    let mut input = Input::open(options.file.as_deref())?;
    let mut file = Vec::new();
    input.read_rest(&mut file)?;
    let inventory = Inventory { options, targets, input: &input };
    if container::is_container(&file) {
        inventory.container(&file)
    } else if elf::is_elf(&file) {
        contained::refuse_host(&input.name, &file)?;
        inventory.object(1, &input.name, None, &file)
    } else {
        let what = container::unsupported(&file).unwrap_or("neither an object file nor a container of them");
        Err(Failure::Input(format!("{} is {what}", input.name)))
    }
}

impl Inventory<'_> {
    /// A damaged object does not keep the others from being listed.
    fn container(&self, file: &[u8]) -> Result<(), Failure> {
        let mut outcome = Ok(());
        for found in contained::numbered(&self.input.name, file) {
            let (number, entry) = found?;
            if entry.kind() != Kind::Object {
                self.print(&format!("{number}: {} for {}, skipped\n", entry.kind(), escaped(entry.target())))?;
                continue;
            }
            let name = format!("entry {number} of {}", self.input.name);
            let bytes = entry.bytes().map_err(|error| Failure::in_file(&name, &error));
            match bytes.and_then(|bytes| self.object(number, &name, Some(entry.target()), &bytes)) {
                Err(Failure::Input(message)) => {
                    report::say("error", &message);
                    outcome = Err(Failure::Reported);
                }
                other => other?,
            }
        }
        outcome
    }

    /// A reader that has stopped, as `head` does, must not end an extraction halfway.
    fn print(&self, text: &str) -> io::Result<()> {
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.options.output.is_some() => Ok(()),
            written => written,
        }
    }

    /// `named` is what its container calls its target.
    fn object(&self, number: usize, name: &str, named: Option<&str>, bytes: &[u8]) -> Result<(), Failure> {
        let module = elf::read(bytes).map_err(|error| Failure::in_file(name, &error))?.module;
        let machine = module.header.unwrap_or_default().machine;
        let extension = EXTENSIONS.iter().find(|(known, _)| *known == machine).map(|(_, extension)| *extension);
        let target = self.targets.of(&module);
        let chip = named.unwrap_or(target.as_ref().map_or_else(String::as_str, |target| target.variant(&module)));
        let mut line = format!("{number}: object for {}, {} bytes", escaped(chip), bytes.len());
        line.extend(target.is_err().then_some(", not supported"));
        if let Some(directory) = &self.options.output {
            let path = directory.join(format!("{number}.{}", extension.unwrap_or("elf")));
            fs::create_dir_all(directory)
                .map_err(|error| Failure::Input(format!("cannot make {}: {error}", directory.display())))?;
            self.input.protect_from(&path)?;
            files::write(&path, bytes)?;
            line += &escaped(&format!(" -> {}", path.display()));
        }
        self.print(&(line + "\n"))?;
        let Some(objects) = target.ok().and_then(|target| target.objects) else { return Ok(()) };
        let kernels = (objects.kernels)(bytes).map_err(|error| Failure::in_file(name, &error))?;
        Ok(kernels.iter().try_for_each(|kernel| self.print(&kernel_lines(kernel)))?)
    }
}

fn kernel_lines(kernel: &Kernel) -> String {
    let counts = [
        (kernel.lanes, "lanes"),
        (kernel.vector_registers, "registers"),
        (kernel.scalar_registers, "scalar registers"),
        (kernel.shared_memory, "bytes of shared memory"),
        (kernel.stack, "bytes of stack"),
        (kernel.most_threads.unwrap_or(0), "threads at most"),
    ];
    let resources = counts.iter().filter(|(count, _)| *count != 0).map(|(count, what)| format!("{count} {what}"));
    let block = kernel.block_size.map(|[x, y, z]| format!("blocks of {x} x {y} x {z}"));
    let head = format!("  {}: {}\n", escaped(&kernel.name), Vec::from_iter(resources.chain(block)).join(", "));
    [head].into_iter().chain(kernel.arguments.iter().map(argument_line)).collect()
}

fn argument_line(Argument { name, offset, size, kind, .. }: &Argument) -> String {
    let kind = match kind {
        ArgumentKind::Buffer => "buffer".into(),
        ArgumentKind::Hidden(what) => format!("{what}, from the driver"),
        ArgumentKind::Other(what) => what.clone(),
        _ => "value".into(),
    };
    let name = name.as_ref().map_or(String::new(), |name| format!(" `{name}`"));
    escaped(&format!("    at {offset}, {size} bytes: {kind}{name}")) + "\n"
}
