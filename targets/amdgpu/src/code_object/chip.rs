//! What the ELF header says about the chip, and the target id that says the same in a source.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::{Header, Module};
use isa_kernel::elf::constants::{EM_AMDGPU, ET_DYN};
use isa_kernel::{Chip, Variant};

use super::descriptor;
use super::processor::{Processor, Traits};
use crate::models::{GENERIC, Model, SRAMECC, XNACK};

const HSA_ABI: u8 = 64;
/// What a target id starts with.
const TRIPLE: &str = "amdgcn-amd-amdhsa--";

/// The chips from the machine number 0x20 on, without `gfx`. A dash is a number that LLVM 22 has reserved.
const GCN: &str = "600 601 700 701 702 703 704 - 801 802 803 810 900 902 904 906 \
    908 909 90c 1010 1011 1012 1030 1031 1032 1033 602 705 805 1035 1034 90a \
    - 1100 1013 1150 1103 1036 1101 1102 1200 1250 1151 - 942 - 1201 950 \
    - 9-generic 10-1-generic 10-3-generic 11-generic 1152 - - 1153 12-generic 1251 - - - - 9-4-generic";
/// The older chips, from the number 1 on.
const R600: &str =
    "r600 r630 rs880 rv670 rv710 rv730 rv770 cedar cypress juniper redwood sumo barts caicos cayman turks";

fn name(machine: usize) -> String {
    let known = match machine.checked_sub(0x20) {
        Some(at) => GCN.split(' ').nth(at).filter(|it| *it != "-").map(|it| format!("gfx{it}")),
        None => R600.split(' ').nth(machine.wrapping_sub(1)).map(String::from),
    };
    known.unwrap_or_else(|| format!("the AMD GPU with the machine number {machine:#x}"))
}

/// The chips that have the target's instructions.
pub fn variants<T: Processor>() -> Vec<Variant> {
    Model::of_target(T::NAME).map(|model| Variant { name: model.name, products: model.products }).collect()
}

/// The name of the one that a module is for.
pub fn variant<T: Processor>(module: &Module) -> &'static str {
    TargetId::of::<T>(module).model.name
}

fn model<T: Processor>(header: Header) -> Option<&'static Model> {
    Model::of_target(T::NAME).find(|model| model.machine == header.flags as u8)
}

/// Which chip a module is for.
pub fn chip<T: Processor>(module: &Module) -> Chip {
    let header = module.header.unwrap_or_default();
    if header.machine != EM_AMDGPU {
        return Chip::Foreign;
    }
    if model::<T>(header).is_none() {
        return Chip::Other(name(header.flags as usize & 0xff));
    }
    let all = descriptor::find(module);
    match all.iter().filter(|it| it.descriptor.lanes(&T::TRAITS) == T::TRAITS.lanes).count() {
        own if own == all.len() => Chip::This,
        0 => Chip::OtherMode,
        _ => Chip::Mixed,
    }
}

/// An object's chip, and what it asks of the chip's settings. With `None`, it runs either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TargetId {
    pub model: &'static Model,
    pub xnack: Option<bool>,
    pub sramecc: Option<bool>,
}

impl TargetId {
    /// The chip that the target is named after, with any settings.
    pub const fn new<T: Processor>() -> Self {
        Self { model: T::TRAITS.model, xnack: None, sramecc: None }
    }

    /// From a source's `amdgcn-amd-amdhsa--gfx942:xnack-`.
    pub fn parse<T: Processor>(text: &str) -> Result<Self, String> {
        Self::named::<T>(text.strip_prefix(TRIPLE).ok_or_else(|| format!("expected `{TRIPLE}{}`", T::NAME))?)
    }

    /// From `gfx942:xnack-`.
    pub fn named<T: Processor>(text: &str) -> Result<Self, String> {
        let mut words = text.split(':');
        let name = words.next().unwrap_or(text);
        let model = Model::of_target(T::NAME).find(|model| model.name == name).ok_or_else(|| {
            let names = Vec::from_iter(Model::of_target(T::NAME).map(|model| model.name)).join(" or ");
            format!("this code is for {names}, and not for `{:.200}`", name.escape_debug().collect::<String>())
        })?;
        let mut id = Self { model, ..Self::new::<T>() };
        for word in words {
            let feature = match word {
                "xnack+" | "xnack-" => &mut id.xnack,
                "sramecc+" | "sramecc-" => &mut id.sramecc,
                _ => return Err("a target's features are `sramecc` and `xnack`, each with `+` or `-`".into()),
            };
            if feature.replace(word.ends_with('+')).is_some() {
                return Err("a feature is named twice".into());
            }
        }
        id.check().map(|()| id)
    }

    /// Each feature's name, whether the chip has it, its setting, and where that lies in the header's flags.
    fn features(self) -> [(&'static str, bool, Option<bool>, u32); 2] {
        [("sramecc", self.model.has(SRAMECC), self.sramecc, 10), ("xnack", self.model.has(XNACK), self.xnack, 8)]
    }

    pub fn check(self) -> Result<(), String> {
        let missing = self.features().into_iter().find(|(_, exists, setting, _)| !exists && setting.is_some());
        missing.map_or(Ok(()), |(name, ..)| Err(format!("{} has no `{name}`", self.model.name)))
    }

    pub fn of<T: Processor>(module: &Module) -> Self {
        let header = module.header.unwrap_or_default();
        let id = Self { model: model::<T>(header).unwrap_or(T::TRAITS.model), ..Self::new::<T>() };
        let flags = header.flags;
        let [sramecc, xnack] =
            id.features().map(|(_, exists, _, at)| (exists && flags >> at & 2 != 0).then_some(flags >> at & 1 != 0));
        Self { xnack, sramecc, ..id }
    }

    /// The target's facts, with those of this chip.
    pub fn traits<T: Processor>(self) -> Traits {
        Traits { model: self.model, ..T::TRAITS }
    }

    pub fn text(self) -> String {
        let features = self.features().map(|(name, _, setting, _)| {
            setting.map_or(String::new(), |is_on| format!(":{name}{}", if is_on { '+' } else { '-' }))
        });
        format!("{TRIPLE}{}{}", self.model.name, features.concat())
    }

    /// Whether two scalar registers are kept for replays.
    pub fn reserves_xnack(self) -> bool {
        self.model.has(XNACK) && self.xnack != Some(false)
    }

    /// The first version of code objects that can name the chip.
    pub fn least_version(self) -> u8 {
        if self.model.has(GENERIC) { 6 } else { 4 }
    }

    /// `version` is that of the code object, from 4 on.
    pub fn header(self, version: u8) -> Header {
        let bits = |(_, exists, setting, at): (&str, bool, Option<bool>, u32)| {
            setting.map_or(u32::from(exists), |is_on| 2 + u32::from(is_on)) << at
        };
        // Every generic family is at its first version.
        let family_version = u32::from(self.model.has(GENERIC)) << 24;
        let flags = u32::from(self.model.machine) + self.features().map(bits).iter().sum::<u32>() + family_version;
        Header { kind: ET_DYN, machine: EM_AMDGPU, os_abi: HSA_ABI, abi_version: version - 2, flags }
    }
}

/// The first lines of a source.
pub fn preamble<T: Processor>(module: &Module) -> String {
    let header = module.header.unwrap_or_default();
    let id = TargetId::of::<T>(module);
    let version = header.abi_version.clamp(id.least_version() - 2, 4) + 2;
    let mut text = format!(".amdgcn_target \"{}\"\n", id.text());
    let Header { kind, machine, os_abi, abi_version, flags } = header;
    text += &match (Header { kind, ..id.header(version) }) == header {
        true => format!(".amdhsa_code_object_version {version}\n"),
        false => format!(".elf_header {kind}, {machine}, {os_abi}, {abi_version}, {flags:#x}\n"),
    };
    if T::TRAITS.is_second_wave_size() {
        text += ".wave64\n";
    }
    text
}
