//! Random programs, run along every path by a machine that shares nothing with the model.

use std::collections::BTreeSet;

use isa_kernel::hazard;
use proptest::prelude::*;

use crate::module;
use crate::toy::*;

/// Deeper calls are not run.
const MAX_DEPTH: usize = 3;

fn races(code: &[u8]) -> bool {
    let mut seen = BTreeSet::new();
    let mut work = vec![(0_usize, 0_u8, Vec::new())];
    while let Some((at, mut pending, mut stack)) = work.pop() {
        let Some(&[opcode, a, b, c]) = code.get(at..at + 4).filter(|_| seen.insert((at, pending, stack.clone())))
        else {
            continue;
        };
        let target = at.wrapping_add_signed((i32::from_le_bytes([0, a, b, c]) >> 8) as isize);
        let mut next = Some(at + 4);
        match opcode {
            2 => pending = 0,
            5 => pending |= 1 << a,
            6 if pending & 1 << a != 0 => return true,
            8 => next = Some(target),
            9 => work.push((target, pending, stack.clone())),
            10 => {
                stack.push(at + 4);
                next = Some(target).filter(|_| stack.len() <= MAX_DEPTH);
            }
            11 => next = stack.pop(),
            13 => next = None,
            _ => {}
        }
        work.extend(next.map(|next| (next, pending, stack)));
    }
    false
}

/// Lines of the first so many kinds. Those of the first six leave none of the program unreached.
fn programs(kinds: usize) -> impl Strategy<Value = String> {
    prop::collection::vec((0..kinds, 0..64_usize), 1..24).prop_map(|lines| {
        let line = |(at, &(kind, number)): (usize, &(usize, usize))| {
            let register = format!(" r{}", number % 4);
            let label = format!(" l{}", number % lines.len());
            let mnemonic = ["load", "consume", "wait", "nop", "branch", "branch", "jump", "call", "ret", "end"][kind];
            let operand = [&*register, &register, "", "", &label, &label, &label, &label, "", ""][kind];
            format!("l{at}: {mnemonic}{operand},")
        };
        lines.iter().enumerate().map(line).collect::<String>() + "end"
    })
}

#[test]
fn without_calls_a_check_finds_exactly_the_programs_that_race() {
    isa_harness::check(2000, programs(6), |source| {
        let module = module(&source);
        prop_assert_eq!(races(&module.sections[0].bytes), !hazard::check::<Toy>(&module).is_empty());
        Ok(())
    });
}

#[test]
fn a_race_is_always_found_and_a_fix_leaves_none() {
    isa_harness::check(2000, programs(10), |source| {
        let mut module = module(&source);
        let before = module.sections[0].bytes.clone();
        prop_assert!(!races(&before) || !hazard::check::<Toy>(&module).is_empty());
        hazard::fix::<Toy>(&mut module, None).unwrap();
        let after = module.sections[0].bytes.clone();
        prop_assert!(!races(&after));
        let others = |code: &[u8]| Vec::from_iter(code.chunks(4).map(|word| word[0]).filter(|&opcode| opcode != 2));
        prop_assert_eq!(others(&before), others(&after));
        hazard::fix::<Toy>(&mut module, None).unwrap();
        prop_assert_eq!(&module.sections[0].bytes, &after);
        Ok(())
    });
}
