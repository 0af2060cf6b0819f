//! What iga64 prints around instructions, and the directives that only a zebin can follow.

use isa_core::listing::{Dialect, Directive, Listed};

pub(crate) struct Iga64;

pub(crate) struct Mesa;

/// The directives that stand between `.kernel` and its code.
pub(crate) const DESCRIBING: [&str; 11] = [
    ".local_ids",
    ".value",
    ".buffer",
    ".surface",
    ".local_buffer",
    ".supplied",
    ".slm",
    ".scratch",
    ".group_size",
    ".large_registers",
    ".entry",
];

fn directive(name: &str) -> Option<Directive> {
    match name {
        ".ze_info" => Some(Directive::Block(".end_ze_info")),
        _ => (name == ".kernel" || DESCRIBING.contains(&name)).then_some(Directive::Object),
    }
}

impl Dialect for Mesa {
    fn assigns(&self) -> bool {
        true
    }

    fn directive(&self, name: &str) -> Option<Directive> {
        directive(name)
    }
}

fn hex(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

impl Dialect for Iga64 {
    fn assigns(&self) -> bool {
        true
    }

    fn directive(&self, name: &str) -> Option<Directive> {
        directive(name)
    }

    /// ``[0020] 00100200`61010061``, which may lack either part.
    fn leading(&self, comment: &str) -> Option<Listed> {
        let mut listed = Listed::default();
        let mut words = comment.trim_ascii();
        if let Some((address, rest)) = words.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            listed = Listed::at(hex(address).filter(|_| address.len() >= 4)?);
            words = rest.trim_ascii();
        }
        for digits in words.rsplit('`').filter(|_| words.contains('`')) {
            listed.push(hex(digits).filter(|_| digits.len() == 8)?, 4);
        }
        Some(listed).filter(|listed| *listed != Listed::default())
    }
}
