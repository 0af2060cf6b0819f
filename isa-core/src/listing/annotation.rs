//! The comments about a statement's past that need no dialect: our own, and those of `encoding_comments`.

use crate::declared::{Listed, ListedPlace};

#[inline]
fn hex(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// `/*0050*/`
#[inline]
pub(super) fn bare_address(comment: &str) -> Option<Listed> {
    Some(Listed::at(hex(comment).filter(|_| comment.len() >= 4)?))
}

/// One of two `/* 0x0123456789abcdef */`.
#[inline]
pub(super) fn half(comment: &str) -> Option<u64> {
    let number = comment.trim_ascii();
    hex(number.strip_prefix("0x").or_else(|| number.strip_prefix("0X")).filter(|digits| digits.len() == 16)?)
}

/// The `000008: fdffa0bf` of `isa asm`.
#[inline]
pub(super) fn ours(comment: &str) -> Option<Listed> {
    let (offset, bytes) = comment.trim_ascii().split_once(':').filter(|(offset, _)| matches!(offset.len(), 6..=8))?;
    let mut listed = Listed { place: ListedPlace::Ours(hex(offset)?), ..Listed::default() };
    for pair in bytes.split_ascii_whitespace().next()?.as_bytes().chunks(2) {
        listed.push(hex(str::from_utf8(pair).ok().filter(|pair| pair.len() == 2)?)?, 1);
    }
    Some(listed)
}
