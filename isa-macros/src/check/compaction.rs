//! What the macro refuses in a compaction.

use crate::ast::compaction::{Block, Compaction, Mapping, Way, mask};
use crate::errors::Errors;

impl Compaction {
    pub fn check(&self, errors: &mut Errors) {
        if !matches!(self.size, 8 | 16 | 24 | 32 | 40 | 48 | 56 | 64) || self.flag >= self.size {
            return errors.add(self.span, "a compaction has whole bytes, at most 64 bits, and its flag among them");
        }
        for (index, (name, _)) in self.tables.iter().enumerate() {
            if self.tables[..index].iter().any(|earlier| earlier.0 == *name) {
                errors.add(name.span(), format!("the table `{name}` is declared twice"));
            }
        }
        self.check_block(&self.root, 1 << self.flag, 1 << self.flag, errors);
    }

    /// `short` and `long` are the bits that the enclosing blocks account for.
    fn check_block(&self, block: &Block, mut short: u128, mut long: u128, errors: &mut Errors) {
        for mapping in &block.mappings {
            let places =
                [(&mut short, &mapping.short[..]), (&mut long, &mapping.long.concat()[..])].map(|(used, bits)| {
                    let is_free = *used & mask(bits) == 0 && mask(bits).count_ones() as usize == bits.len();
                    *used |= mask(bits);
                    is_free
                });
            let fault =
                if places == [true; 2] { self.fault(mapping) } else { Some("these bits are mapped twice".into()) };
            fault.into_iter().for_each(|message| errors.add(mapping.span, message));
        }
        for (condition, case) in &block.cases {
            let known = case.mappings.iter().fold(long, |known, mapping| known | mask(&mapping.long.concat()));
            for place in condition.iter().flat_map(|condition| &condition.places) {
                if mask(place) & !known != 0 || place.len() > 64 {
                    errors.add(case.span, "a case can test up to 64 bits, of those that it or a block around it maps");
                }
            }
            self.check_block(case, short, long, errors);
        }
        if block.cases.is_empty() && short.trailing_ones() < self.size.into() {
            errors.add(block.span, format!("nothing accounts for bit {} of the short form", short.trailing_ones()));
        }
    }

    fn fault(&self, mapping: &Mapping) -> Option<String> {
        let width = mapping.short.len();
        let mut widths = mapping.long.iter().map(Vec::len);
        match &mapping.way {
            _ if mapping.short.iter().any(|&bit| bit >= self.size) => {
                Some(format!("the short form has {} bits", self.size))
            }
            Way::Copy => widths.any(|long| long != width).then(|| "the two sides differ in width".into()),
            Way::SignExtend => widths.any(|long| long < width).then(|| "the long side is the narrower".into()),
            Way::Table(name) => match self.table(name) {
                None => Some(format!("there is no table `{name}`")),
                Some(entries) => (entries.len() as u128 != 1 << width)
                    .then(|| format!("`{name}` has {} entries, and an index of {width} bits", entries.len())),
            },
        }
    }
}
