//! Chooses among the entries of a container.

use std::collections::{BTreeMap, BTreeSet};

use isa_kernel::container::{self, Entry, Kind};
use isa_kernel::elf;

use crate::report::Failure;
use crate::targets::Targets;

/// The most names that a message lists.
const MAX_NAMED: usize = 64;

/// The ELF machines of x86-64, AArch64, POWER and RISC-V.
const HOSTS: [u16; 4] = [62, 183, 21, 243];

/// Refuses a host's ELF file that is no container. Reading it as an object would blame something else.
pub fn refuse_host(name: &str, file: &[u8]) -> Result<(), Failure> {
    match HOSTS.iter().find(|machine| file.get(18..20) == Some(&machine.to_le_bytes())) {
        Some(machine) => Err(Failure::Input(format!(
            "{name} is for the ELF machine {machine}, which is not supported, and embeds no GPU code"
        ))),
        None => Ok(()),
    }
}

/// The entries of the file of this name, each with its number from 1.
pub fn numbered<'a>(name: &str, file: &'a [u8]) -> impl Iterator<Item = Result<(usize, Entry<'a>), Failure>> {
    let entries = container::entries(file).zip(1..);
    entries.map(|(entry, number)| entry.map(|entry| (number, entry)).map_err(|error| Failure::in_file(name, &error)))
}

/// The supported target of an object: the one that its container names, or else the one that it names itself.
fn target_of(entry: &Entry<'_>, targets: &Targets) -> Option<&'static str> {
    let chip = entry.target().split(':').next().unwrap_or("");
    let is_word = chip.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    let running = || targets.iter().find(|target| is_word && (target.is_named)(chip)).map(|target| target.name);
    targets.iter().find_map(|target| target.variant_named(chip)).or_else(running).or_else(|| {
        let module = elf::read(&entry.bytes().ok()?).ok()?.module;
        Some(targets.of(&module).ok()?.variant(&module))
    })
}

/// The target that is asked for, or else the only supported one that the file has, and the numbers of its objects.
pub fn choose(
    name: &str,
    file: &[u8],
    asked: Option<&str>,
    targets: &Targets,
) -> Result<(&'static str, Vec<usize>), Failure> {
    let mut known = BTreeMap::new();
    let mut others = BTreeSet::new();
    let mut supported = BTreeMap::<&str, Vec<usize>>::new();
    for found in numbered(name, file) {
        let (number, entry) = found?;
        match entry.kind() {
            Kind::Object => {
                let target = *known.entry(entry.target().to_owned()).or_insert_with(|| target_of(&entry, targets));
                target.into_iter().for_each(|target| supported.entry(target).or_default().push(number));
            }
            Kind::Host => {}
            kind => _ = others.insert(format!("{kind} for {}", entry.target())),
        }
    }
    supported.retain(|target, _| asked.is_none_or(|asked| asked.eq_ignore_ascii_case(target)));
    if supported.len() > 1 {
        let names = Vec::from_iter(supported.into_keys()).join(", ");
        return Err(Failure::Input(format!("{name} has objects for {names}; choose one with `--target`")));
    }
    supported.pop_first().ok_or_else(|| {
        let mut all = Vec::from_iter(known.into_keys().chain(others).take(MAX_NAMED + 1));
        all.iter_mut().skip(MAX_NAMED).for_each(|last| *last = "and more".into());
        let has = if all.is_empty() { "no GPU code".into() } else { all.join(", ") };
        Failure::Input(format!("{name} has no object for {}; it has {has}", asked.unwrap_or("a supported target")))
    })
}
