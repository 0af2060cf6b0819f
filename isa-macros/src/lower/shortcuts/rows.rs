//! The rows of a graph of shortcuts.

use isa_tables::write::{Span, Write};
use isa_tables::{self as rows, Digits, HopCells, Row, StartsCells, ones};

use super::fork::Fork;
use super::hop::{Effect, Hop, Number, Tail};
use crate::lower::Undefined;
use crate::lower::tables::Tables;

/// Whether some text could start both.
fn overlap(a: &Hop, b: &Hop) -> bool {
    let common = a.len.min(b.len);
    (a.head ^ b.head) & ones(8 * common) == 0 && a.bytes_at(common) & b.bytes_at(common) != 0
}

impl Tables<'_, '_> {
    pub fn hops(&mut self, fork: &Fork) -> Span<&'static [u8; rows::Hop::LEN]> {
        let address = fork.address();
        if let Some((_, known)) = self.forks.get(&address) {
            return *known;
        }
        // Any order gives the same, and a hop without a head always has to be looked at.
        let hops = Vec::from_iter(fork.iter().filter(|it| it.len > 0).chain(fork.iter().filter(|it| it.len == 0)));
        let mut bytes = Vec::new();
        for (at, hop) in hops.iter().enumerate() {
            let Number { least, spread, unaligned, range, lows, is_negative, .. } = hop.number;
            let Effect { written, bits, known, context } = hop.effect;
            let stops = if hop.reads_nothing() { !hop.bytes_at(0) } else { hop.stops };
            let cells = HopCells {
                head: hop.head,
                mask: ones(8 * hop.len),
                head_len: hop.len,
                ends_in_gap: hop.tail == Tail::Blanks,
                has_number: matches!(hop.tail, Tail::Number(_)),
                digits: if let Tail::Number(digits) = hop.tail { digits } else { Digits::Integer },
                range,
                least,
                spread,
                unaligned,
                factor: if is_negative { lows.wrapping_neg() } else { lows },
                stops: StartsCells { set: stops.to_le_bytes() },
                kept: !written,
                bits,
                known,
                context,
                has_check: hop.check.is_some(),
                check: hop.check.as_ref().and_then(|all| self.condition(all, Undefined::Fails)),
                then: hop.then.as_ref().map_or(Span::EMPTY, |then| self.hops(then)),
                has_rival: hop.then.is_some() && hops[at + 1..].iter().any(|other| overlap(hop, other)),
            };
            cells.write(&mut bytes);
        }
        let span = self.writer.list(bytes.as_chunks().0);
        self.forks.insert(address, (fork.clone(), span));
        span
    }
}
