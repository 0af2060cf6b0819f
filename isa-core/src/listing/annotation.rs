//! What the comments of a pasted listing say about a statement: where it was, and what its bytes were.

/// A statement's past.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Listed {
    pub address: Option<u64>,
    /// Its first 16 bytes.
    pub bits: u128,
    /// How many bytes it had, or zero if no comment shows them.
    pub size: u32,
    /// Whether `isa asm` wrote the comment. Its text is complete, and its addresses run on across sections.
    pub is_ours: bool,
}

impl Listed {
    /// Whether these are the bytes that it had.
    pub fn is_now(&self, code: &[u8]) -> bool {
        code.len() == self.size as usize && code.iter().zip(self.bits.to_le_bytes()).all(|(&now, then)| now == then)
    }

    fn push(&mut self, word: u64, size: u32) {
        self.bits |= u128::from(word).checked_shl(self.size.saturating_mul(8)).unwrap_or(0);
        self.size += size;
    }
}

fn hex(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

fn word(digits: &str, size: usize) -> Option<u64> {
    hex(digits).filter(|_| digits.len() == 2 * size)
}

fn without_prefix(number: &str) -> Option<&str> {
    number.strip_prefix("0x").or_else(|| number.strip_prefix("0X"))
}

/// nvdisasm's `/*0050*/`.
pub(super) fn bare_address(comment: &str) -> Option<Listed> {
    Some(Listed { address: Some(hex(comment).filter(|_| comment.len() >= 4)?), ..Listed::default() })
}

/// One of nvdisasm's two `/* 0x0123456789abcdef */`.
pub(super) fn half(comment: &str) -> Option<u64> {
    word(without_prefix(comment.trim_ascii())?, 8)
}

/// iga64's ``/* [0020] 00100200`61010061 */``, which may lack either part.
pub(super) fn leading(comment: &str) -> Option<Listed> {
    let mut listed = Listed::default();
    let mut words = comment.trim_ascii();
    if let Some((address, rest)) = words.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        listed.address = Some(hex(address).filter(|_| address.len() >= 4)?);
        words = rest.trim_ascii();
    }
    if words.contains('`') {
        words.rsplit('`').try_for_each(|digits| word(digits, 4).map(|word| listed.push(word, 4)))?;
    }
    (listed != Listed::default()).then_some(listed)
}

/// A line comment, in which the user may have written something in front of the tool's part.
pub(super) fn trailing(comment: &str) -> Option<Listed> {
    comment.split(['/', ';']).find_map(|part| {
        let (head, rest) = part.split_once(':')?;
        let head = head.trim_ascii();
        let mut listed = Listed::default();
        if head.eq_ignore_ascii_case("encoding") {
            // llvm-mc: `encoding: [0x00,0x00,0xb0,0xbf]`. A letter stands for a byte that a label decides.
            for byte in rest.trim_ascii().strip_prefix('[')?.split_once(']')?.0.split(',') {
                listed.push(without_prefix(byte.trim_ascii()).and_then(hex).unwrap_or(0) & 0xff, 1);
            }
        } else if head.len() >= 12 {
            // llvm-objdump: `000000001810: BFA20011 <one+0x58>`. What is left of a section goes byte by byte.
            listed.address = Some(hex(head)?);
            for digits in rest.split_ascii_whitespace() {
                let size = if digits.len() == 2 { 1 } else { 4 };
                let Some(word) = word(digits, size) else { break };
                listed.push(word, size as u32);
            }
        } else if head.len() >= 6 {
            // `isa asm`: `000008: fdffa0bf`.
            listed.address = Some(hex(head)?);
            listed.is_ours = true;
            for pair in rest.split_ascii_whitespace().next()?.as_bytes().chunks(2) {
                listed.push(word(str::from_utf8(pair).ok()?, 1)?, 1);
            }
        }
        (listed.size != 0).then_some(listed)
    })
}
