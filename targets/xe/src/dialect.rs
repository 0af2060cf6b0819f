//! What iga64 prints around instructions.

use isa_core::listing::{Dialect, Listed};

pub(crate) struct Iga64;

fn hex(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

impl Dialect for Iga64 {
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
