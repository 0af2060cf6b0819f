//! What the ELF header says about the chip, and the target id that says the same in a source.

use alloc::format;
use alloc::string::String;

use isa_core::module::{Header, Module};
use isa_kernel::Chip;
use isa_kernel::elf::constants::{EM_AMDGPU, ET_DYN};

use super::descriptor;
use super::processor::{Family, Processor};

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

/// Which chip a module is for.
pub fn chip<T: Processor>(module: &Module) -> Chip {
    let header = module.header.unwrap_or_default();
    if header.machine != EM_AMDGPU {
        return Chip::Foreign;
    }
    if header.flags & 0xff != T::TRAITS.machine {
        return Chip::Other(name(header.flags as usize & 0xff));
    }
    let all = descriptor::find(module);
    match all.iter().filter(|it| it.descriptor.lanes(&T::TRAITS) == T::TRAITS.lanes).count() {
        own if own == all.len() => Chip::This,
        0 => Chip::OtherMode,
        _ => Chip::Mixed,
    }
}

/// What an object asks of the chip's settings. With `None`, it runs either way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TargetId {
    pub xnack: Option<bool>,
    pub sramecc: Option<bool>,
}

impl TargetId {
    pub fn parse<T: Processor>(text: &str) -> Result<Self, String> {
        let rest = text.strip_prefix(TRIPLE).ok_or_else(|| format!("expected `{TRIPLE}{}`", T::NAME))?;
        let mut words = rest.split(':');
        if words.next() != Some(T::NAME) {
            return Err(format!("this source is not for {}", T::NAME));
        }
        let mut id = Self::default();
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
        id.check::<T>().map(|()| id)
    }

    /// Each feature's name, whether the chip has it, its setting, and where that lies in the header's flags.
    fn features<T: Processor>(self) -> [(&'static str, bool, Option<bool>, u32); 2] {
        [("sramecc", T::TRAITS.has_sramecc, self.sramecc, 10), ("xnack", T::TRAITS.has_xnack, self.xnack, 8)]
    }

    pub fn check<T: Processor>(self) -> Result<(), String> {
        let missing = self.features::<T>().into_iter().find(|(_, exists, setting, _)| !exists && setting.is_some());
        missing.map_or(Ok(()), |(name, ..)| Err(format!("{} has no `{name}`", T::NAME)))
    }

    pub fn of<T: Processor>(module: &Module) -> Self {
        let flags = module.header.unwrap_or_default().flags;
        let [sramecc, xnack] = Self::default()
            .features::<T>()
            .map(|(_, exists, _, at)| (exists && flags >> at & 2 != 0).then_some(flags >> at & 1 != 0));
        Self { xnack, sramecc }
    }

    pub fn text<T: Processor>(self) -> String {
        let features = self.features::<T>().map(|(name, _, setting, _)| {
            setting.map_or(String::new(), |is_on| format!(":{name}{}", if is_on { '+' } else { '-' }))
        });
        format!("{TRIPLE}{}{}", T::NAME, features.concat())
    }

    /// Whether two scalar registers are kept for replays.
    pub fn reserves_xnack<T: Processor>(self) -> bool {
        T::TRAITS.has_xnack && self.xnack != Some(false)
    }

    /// `version` is that of the code object, from 4 on.
    pub fn header<T: Processor>(self, version: u8) -> Header {
        let bits = |(_, exists, setting, at): (&str, bool, Option<bool>, u32)| {
            setting.map_or(u32::from(exists), |is_on| 2 + u32::from(is_on)) << at
        };
        let flags = T::TRAITS.machine + self.features::<T>().map(bits).iter().sum::<u32>();
        Header { kind: ET_DYN, machine: EM_AMDGPU, os_abi: HSA_ABI, abi_version: version - 2, flags }
    }
}

/// The first lines of a source.
pub fn preamble<T: Processor>(module: &Module) -> String {
    let header = module.header.unwrap_or_default();
    let id = TargetId::of::<T>(module);
    let version = header.abi_version.clamp(2, 4) + 2;
    let mut text = format!(".amdgcn_target \"{}\"\n", id.text::<T>());
    let Header { kind, machine, os_abi, abi_version, flags } = header;
    text += &match (Header { kind, ..id.header::<T>(version) }) == header {
        true => format!(".amdhsa_code_object_version {version}\n"),
        false => format!(".elf_header {kind}, {machine}, {os_abi}, {abi_version}, {flags:#x}\n"),
    };
    if T::TRAITS.family == Family::Rdna4 && T::TRAITS.lanes == 64 {
        text += ".wave64\n";
    }
    text
}
