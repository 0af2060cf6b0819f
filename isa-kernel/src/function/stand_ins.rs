//! Numbers for the virtual registers of one instruction, so that it can be encoded at once.
//!
//! Its mistakes then show where it is pushed, and its effects can be read from its bits as any other's are.

use alloc::vec::Vec;

use isa_core::{Build, BuildError, Operand, RegisterRange, Target};

use crate::allocate::{BANKS, Value, Zone};

/// A stand-in starts at a multiple of its count, rounded up to a power of two, or of this.
const MAX_ALIGNMENT: u32 = 8;

/// The banks of more values are not searched.
const MAX_SEARCHED: usize = 6;

#[derive(Debug)]
pub(super) struct StandIns {
    /// What tells this function's values from others'.
    pub tag: u32,
    /// They touch neither each other nor a numbered register of the instruction.
    pub zones: Vec<Zone>,
    numbered: Vec<RegisterRange>,
}

impl StandIns {
    pub fn new(tag: u32) -> Self {
        Self { tag, zones: Vec::new(), numbered: Vec::new() }
    }

    /// Gives each value among these operands the lowest numbers that are free.
    pub fn choose(&mut self, operands: &[Operand], values: &[Value]) -> Result<(), BuildError> {
        self.zones.clear();
        self.numbered.clear();
        let mut is_foreign = false;
        let mut note = |registers: RegisterRange| {
            let name = registers.__place().1;
            let is_own = |&number: &usize| values.get(number).is_some_and(|it| it.registers.overlaps(registers));
            match name.number(self.tag).filter(is_own) {
                Some(value) if self.zones.iter().any(|zone| zone.value == value) => {}
                Some(value) => self.zones.push(Zone { value, registers: values[value].registers }),
                None if registers.is_virtual() => is_foreign = true,
                None => self.numbered.push(registers),
            }
            registers
        };
        operands.iter().for_each(|operand| _ = operand.map_registers(&mut note));
        if is_foreign {
            return Err(BuildError::message("a virtual register is another function's, or this has over four million"));
        }
        self.lay_out(None);
        Ok(())
    }

    /// `banks` has a digit for each value.
    fn lay_out(&mut self, banks: Option<u32>) {
        for at in 0..self.zones.len() {
            let registers = self.zones[at].registers;
            let bank = banks.map_or(0, |banks| banks / BANKS.pow(at as u32) % BANKS);
            let step =
                registers.count().next_power_of_two().clamp(if banks.is_some() { BANKS } else { 1 }, MAX_ALIGNMENT);
            let taken = || self.numbered.iter().copied().chain(self.zones[..at].iter().map(|zone| zone.registers));
            let mut candidate = Zone::moved(registers, bank);
            while let Some(other) = taken().find(|other| other.overlaps(candidate)) {
                candidate = Zone::moved(registers, (other.index() + other.count()).next_multiple_of(step) + bank);
            }
            self.zones[at].registers = candidate;
        }
    }

    /// Tries the values in all banks, as a pair of operations in one instruction may need.
    pub fn search<R>(&mut self, mut attempt: impl FnMut(&Self) -> Option<R>) -> Option<R> {
        let choices = if self.zones.len() <= MAX_SEARCHED { BANKS.pow(self.zones.len() as u32) } else { 0 };
        // An odd stride comes to every choice, and changes all values at each step.
        (0..choices).find_map(|step| {
            self.lay_out(Some(step.wrapping_mul(0x9e5) % choices));
            attempt(self)
        })
    }

    pub fn in_place_of(&self, operand: Operand) -> Operand {
        let stand_in = |registers: RegisterRange| {
            let (offset, name) = registers.__place();
            let zone = self.zones.iter().find(|zone| name.number(self.tag) == Some(zone.value));
            zone.map_or(registers, |zone| Zone::moved(registers, zone.registers.index() + u32::from(offset)))
        };
        if operand.is_virtual() { operand.map_registers(stand_in) } else { operand }
    }

    /// `given` are the operands that the builder had at first.
    pub fn substitute<T: Target>(&self, builder: &mut dyn Build<T>, given: &[Operand]) {
        let mut given = given.iter();
        builder.visit_operands(&mut |operand| {
            if let Some(&given) = given.next().filter(|given| given.is_virtual()) {
                *operand = self.in_place_of(given);
            }
        });
    }
}
