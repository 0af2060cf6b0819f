//! Runs the few instructions of the random programs from their text, one thread at a time.

use std::collections::HashMap;

use isa_sm90::Processor;
use isa_sm90::cubin::Object;

use super::random::{NUMBER, THREADS};

/// Its low half is near a carry.
const OUT: u64 = 0x7f12_ffff_ff80;

#[derive(Default)]
struct Thread {
    registers: HashMap<String, u32>,
    /// What the driver has put in bank 0.
    constants: HashMap<String, u64>,
    /// The convergence barriers that it has joined, from the first.
    barriers: Vec<String>,
}

/// The name of the next register.
fn next(name: &str) -> String {
    let (file, number) = name.split_at(name.find(|it: char| it.is_ascii_digit()).unwrap());
    format!("{file}{}", number.parse::<u32>().unwrap() + 1)
}

impl Thread {
    fn get(&self, operand: &str) -> u32 {
        match operand {
            "RZ" | "URZ" => 0,
            "PT" | "UPT" => 1,
            _ if operand.starts_with('!') => self.get(&operand[1..]) ^ 1,
            _ if operand.starts_with("-0x") => self.get(&operand[1..]).wrapping_neg(),
            _ if operand.starts_with("0x") => u32::from_str_radix(&operand[2..], 16).unwrap(),
            _ => *self.registers.get(operand).unwrap_or_else(|| panic!("nothing has written {operand}")),
        }
    }

    fn pair(&self, name: &str) -> u64 {
        u64::from(self.get(&next(name))) << 32 | u64::from(self.get(name))
    }

    fn set(&mut self, name: &str, value: u32) {
        self.registers.insert(name.into(), value);
    }

    fn set_pair(&mut self, name: &str, value: u64) {
        self.set(name, value as u32);
        self.set(&next(name), (value >> 32) as u32);
    }

    fn sum(&self, terms: &[&str]) -> u64 {
        terms.iter().map(|term| u64::from(self.get(term))).sum()
    }

    /// Returns where it has stored, and what.
    fn run(&mut self, index: u32, lines: &[String]) -> (u64, u32) {
        let mut stored = None;
        let mut pc = 0;
        for _ in 0..100_000 {
            let mut words = Vec::from_iter(lines[pc].split([' ', ',']).filter(|word| !word.is_empty()));
            pc += 1;
            if words[0].starts_with('@') && self.get(&words.remove(0)[1..]) == 0 {
                continue;
            }
            // Blackwell prints the carries that nothing takes.
            if words[0].contains("IADD3") {
                words.retain(|word| !matches!(*word, "PT" | "UPT"));
            }
            match words[..] {
                ["ULDC.64" | "LDCU.64", d, constant] => self.set_pair(d, self.constants[constant]),
                ["ULDC" | "LDCU", d, constant] => self.set(d, self.constants[constant] as u32),
                ["S2R", d, "SR_TID.X"] => self.set(d, index),
                ["MOV" | "UMOV", d, a] => self.set(d, self.get(a)),
                ["IADD3", d, a, b, c] => self.set(d, self.sum(&[a, b, c]) as u32),
                ["IADD3" | "UIADD3", d, carry, a, b, c] => {
                    let sum = self.sum(&[a, b, c]);
                    self.set(d, sum as u32);
                    self.set(carry, (sum >> 32) as u32);
                }
                ["IADD3.X" | "UIADD3.X", d, ref terms @ ..] => self.set(d, self.sum(terms) as u32),
                ["IMAD.WIDE.U32" | "UIMAD.WIDE.U32", d, a, b, c] => {
                    self.set_pair(d, (self.sum(&[a]) * self.sum(&[b])).wrapping_add(self.pair(c)));
                }
                ["LOP3.LUT", d, a, b, "RZ", "0xc0", "!PT"] => self.set(d, self.get(a) & self.get(b)),
                ["SHF.L.U32", d, a, b, "RZ"] => self.set(d, self.get(a) << self.get(b)),
                ["SHF.R.U32.HI", d, "RZ", b, a] => self.set(d, self.get(a) >> self.get(b)),
                ["ISETP.LT.U32.AND", d, "PT", a, b, "PT"] => self.set(d, (self.get(a) < self.get(b)).into()),
                ["ISETP.GE.U32.AND", d, "PT", a, b, "PT"] => self.set(d, (self.get(a) >= self.get(b)).into()),
                ["BRA", target] => pc = self.get(target) as usize / 16,
                ["BSSY", barrier, after] => {
                    assert_eq!(lines[self.get(after) as usize / 16 - 1], format!("BSYNC {barrier}"));
                    assert!(self.barriers.iter().all(|joined| joined != barrier));
                    self.barriers.push(barrier.into());
                }
                ["BSYNC" | "BREAK", barrier] => assert_eq!(self.barriers.pop().unwrap(), barrier),
                ["STG.E", address, value] => {
                    let base = address.rsplit_once('[').unwrap().1.strip_suffix(".64]").unwrap();
                    stored = Some((self.pair(base), self.get(value)));
                }
                ["NOP"] => {}
                ["EXIT"] if self.barriers.is_empty() => return stored.unwrap(),
                _ => panic!("cannot run {words:?}"),
            }
        }
        panic!("the thread does not end");
    }
}

/// Takes the offsets at which ptxas's code finds the descriptor of memory and the parameters.
pub fn run<T: Processor>(cubin: &[u8], [descriptor, parameters]: [u32; 2]) -> Vec<u32> {
    let code = Object::<T>::read(cubin).unwrap().instructions("random").unwrap();
    let line = |((_, instruction), at): (&(_, isa_core::Instruction<T>), u64)| {
        instruction.display().at(16 * at).to_string().replace(".reuse", "")
    };
    let lines = Vec::from_iter(code.iter().zip(0..).map(line));
    let constants = [(descriptor, 0), (parameters, OUT), (parameters + 8, NUMBER.into())];
    let constants = HashMap::from(constants.map(|(offset, value)| (format!("c[0x0][{offset:#x}]"), value)));
    let result = |index: u32| {
        let (address, value) = Thread { constants: constants.clone(), ..Thread::default() }.run(index, &lines);
        assert_eq!(address, OUT + 4 * u64::from(index));
        value
    };
    (0..THREADS).map(result).collect()
}
