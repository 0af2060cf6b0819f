//! Reading the types that have no fields: numbers, names and registers.

use isa_tables::*;

use super::reader::Reader;
use crate::encode::leaves;
use crate::operand::{IntoOperand, OTHER_KIND, Operand, RegisterRange};
use crate::text::{Wanted, is_name_byte};

impl<const ON_DEMAND: bool> Reader<'_, ON_DEMAND> {
    #[inline(never)]
    pub(super) fn number(&mut self, ty: Type, style: Style) -> Option<Packed> {
        let start = self.cursor.at;
        let packed = match ty.kind() {
            Kind::Flag => leaves::integer(&Operand::integer(self.cursor.styled_integer(style)?), 0, 1, 0, 1).ok(),
            Kind::Integer(it) => {
                let number = self.cursor.styled_integer(style)?;
                let operand = Operand::integer(if it.signed() && style.has(Style::UNSIGNED) {
                    as_signed(number, it.width())
                } else {
                    number
                });
                let fit =
                    |range: Bounds| leaves::integer(&operand, range.least(), range.most(), it.bias(), it.width()).ok();
                it.allowed().iter().find_map(fit)
            }
            Kind::List(width, len) => return self.list(width, len),
            Kind::Offset(offset) => {
                let number = self.cursor.styled_integer(style)?;
                if style.has(Style::ABSOLUTE) {
                    self.is_absolute = true;
                    let distance = (number as u64).wrapping_sub(self.address) as i64;
                    let Some(bits) = offset.stored(distance) else {
                        return self.cursor.refuse(start, "the branch cannot reach this address");
                    };
                    return Some(Packed::whole(bits));
                }
                let number = if style.has(Style::UNSIGNED) { as_signed(number, offset.width) } else { number };
                leaves::offset(&Operand::integer(number), offset.width).ok()
            }
            Kind::Custom(custom) => {
                self.cursor.skip_blanks();
                let bits = (self.isa.custom(custom).parse)(&mut self.cursor)?;
                let found = ty.check()(bits, ANY);
                return if found.is_none() {
                    self.cursor.refuse(start, OTHER_KIND)
                } else {
                    Some(Packed { bits, known: found.used, context: ANY })
                };
            }
            Kind::Union(_) | Kind::Layout(..) | Kind::Modifier(_) | Kind::Register(..) => return None,
        };
        packed.or_else(|| self.cursor.refuse(start, OTHER_KIND))
    }

    #[inline(never)]
    pub(super) fn member(&mut self, ty: Type, group: &'static Group) -> Option<Packed> {
        let start = self.cursor.at;
        let (end, member) = self.longest_member(group)?;
        let code = member.code();
        let context = member.context();
        self.cursor.at = end;
        if ty.check()(code.into(), context).is_none() {
            return self.cursor.refuse(start, OTHER_KIND);
        }
        Some(Packed { bits: code.into(), known: u64::MAX, context })
    }

    fn longest_member(&self, group: &'static Group) -> Option<(usize, Name)> {
        let start = self.cursor.at;
        let first = self.cursor.byte(self.cursor.after_blanks(start)) | 0x20;
        let mut longest = None;
        for member in group.members.iter() {
            if member.bytes().first().is_none_or(|&byte| byte | 0x20 == first || byte == b' ' || byte == b',')
                && let Some(end) = self.cursor.matches(member.bytes())
                && (end == start || !self.cursor.splits_word(end))
                && longest.is_none_or(|(known, _)| end > known)
            {
                longest = Some((end, member));
            }
        }
        longest
    }

    /// A list of flags may be cut short, or go on with zeros, as vendors' text has it.
    fn list(&mut self, width: u8, len: u8) -> Option<Packed> {
        let start = self.cursor.at;
        self.cursor.eat("[").then_some(())?;
        let mut bits = 0;
        let mut count = 0;
        while count == 0 || self.cursor.byte(self.cursor.after_blanks(self.cursor.at)) == b',' && self.cursor.eat(",") {
            let item = self.cursor.integer()?;
            if item >> width != 0 || count >= len && (width > 1 || item != 0 || count >= 4) {
                return self.cursor.refuse(start, OTHER_KIND);
            }
            (bits, count) = (bits | (item as u64) << (count * width), count + 1);
        }
        self.cursor.eat("]").then_some(())?;
        if count < len && width > 1 { self.cursor.refuse(start, OTHER_KIND) } else { Some(Packed::whole(bits)) }
    }

    #[inline(never)]
    pub(super) fn register(&mut self, ty: Type, file: &'static File, sizes: (u8, i16, u8)) -> Option<Packed> {
        self.cursor.skip_blanks();
        let start = self.cursor.at;
        if self.cursor.values.is_some_and(|values| values(&mut self.cursor, Wanted::Symbol).is_some()) {
            return None;
        }
        let is_list = self.cursor.byte(start) == b'[' && file.range.is_some() && self.cursor.syntax.expressions;
        let mut range = if is_list { self.register_list(file)? } else { self.register_range(file)? };
        let count_is_hidden = file.range.is_none() && range.is_numbered();
        if count_is_hidden {
            range.count = sizes.0.max(1);
        }
        match leaves::register(&range.into_operand(), file, sizes, |bits, count| !ty.check()(bits, count).is_none()) {
            Ok(packed) => Some(if count_is_hidden { Packed { context: ANY, ..packed } } else { packed }),
            Err(why) => self.cursor.refuse(start, why),
        }
    }

    #[inline]
    fn register_range(&mut self, file: &'static File) -> Option<RegisterRange> {
        let start = self.cursor.at;
        let other = file.other_prefixes.iter().find_map(|prefix| self.cursor.matches(prefix.as_bytes()));
        if let Some(end) = other.or_else(|| self.cursor.matches(file.prefix.as_bytes())).filter(|_| file.numbered > 0) {
            self.cursor.at = end;
            let numbers = match file.range {
                // With nothing that opens a range, its first number is just like a single register's.
                Some(["", between, close]) if self.cursor.byte(end).is_ascii_digit() => {
                    let first = self.cursor.digits(10, usize::MAX)?;
                    let mut last = first;
                    if let Some(second) =
                        self.cursor.matches(between.as_bytes()).filter(|&at| self.cursor.byte(at).is_ascii_digit())
                    {
                        self.cursor.at = second;
                        last = self.cursor.digits(10, usize::MAX)?;
                        self.cursor.at = self.cursor.matches(close.as_bytes())?;
                    }
                    (!self.cursor.splits_word(self.cursor.at)).then_some((first.into(), last.into()))
                }
                _ if self.cursor.byte(end).is_ascii_digit() => {
                    let index = self.cursor.digits(10, usize::MAX).filter(|_| !self.cursor.splits_word(self.cursor.at));
                    index.map(|index| (index.into(), index.into()))
                }
                Some([open, between, close]) if self.cursor.eat(open) => {
                    let first = self.cursor.integer()?;
                    let last = if self.cursor.eat(between) { self.cursor.integer()? } else { first };
                    self.cursor.eat(close).then_some((first, last))
                }
                _ => None,
            };
            if let Some((first, last)) = numbers {
                if first < 0 || last < first || last - first >= File::MAX_COUNT.into() || last >= file.numbered.into() {
                    return self.cursor.refuse(start, "the register file has no such registers");
                }
                return Some(RegisterRange::__new(file, first as u16, (last - first + 1) as u8));
            }
            self.cursor.at = start;
        }
        self.register_name(file)
    }

    fn register_name(&mut self, file: &'static File) -> Option<RegisterRange> {
        let first = self.cursor.byte(self.cursor.at) | 0x20;
        let names = file.names.iter().filter(|name| name.bytes().first().is_some_and(|byte| byte | 0x20 == first));
        let found = names.filter_map(|name| Some((self.cursor.matches(name.bytes())?, name)));
        let (end, name) = found.filter(|&(end, _)| !self.cursor.splits_word(end)).max_by_key(|&(end, _)| end)?;
        self.cursor.at = end;
        Some(RegisterRange::__new(file, name.code() as u16, name.context()))
    }

    /// `[s2, s3]` for `s[2:3]`.
    fn register_list(&mut self, file: &'static File) -> Option<RegisterRange> {
        self.cursor.at = self.cursor.after_blanks(self.cursor.at + 1);
        let mut range = self.register_range(file).filter(|first| first.count <= 1)?;
        while self.cursor.byte(self.cursor.after_blanks(self.cursor.at)) == b',' && self.cursor.eat(", ") {
            let next = self.register_range(file)?;
            if next.count != 1 || next.index() != range.index() + range.count() || range.count == 0 || range.count > 64
            {
                return None;
            }
            range.count += 1;
        }
        self.cursor.eat("]").then_some(range)
    }

    /// The start and end of a label's name.
    pub(super) fn label(&mut self) -> Option<[usize; 2]> {
        let [open, close] = self.cursor.syntax.label;
        let is_wrapped = !open.is_empty() && self.cursor.eat(open);
        let name = self.cursor.run(is_name_byte)?;
        let span = [self.cursor.at - name.len(), self.cursor.at];
        (!name.starts_with(|first: char| first.is_ascii_digit()) && (!is_wrapped || self.cursor.eat(close)))
            .then_some(span)
    }
}

fn as_signed(number: i128, width: u8) -> i128 {
    if number >> (width - 1) == 1 { number - (1 << width) } else { number }
}
