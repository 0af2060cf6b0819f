//! Virtual registers, on a machine that is small enough to run.

mod run;
mod toy;

use isa_core::IntoOperand;
use isa_kernel::{Function, Usage};
use toy::*;

type Done = Result<(), BuildError>;

fn finished(build: impl FnOnce(&mut Function<Toy>) -> Done) -> Result<Program<Toy>, String> {
    let mut f = Function::new();
    build(&mut f).and_then(|()| f.push(end())).map_err(|error| error.to_string())?;
    f.finish().map_err(|error| error.to_string())
}

fn count(build: impl FnOnce(&mut Function<Toy>) -> Done) -> u32 {
    Usage::of(&finished(build).unwrap()).count::<Reg>()
}

#[track_caller]
fn assert_refused(parts: &[&str], build: impl FnOnce(&mut Function<Toy>) -> Done) {
    let error = finished(build).unwrap_err();
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn a_result_takes_the_register_of_a_source_that_dies() {
    let program = finished(|f| {
        let mut last: Reg = f.register();
        f.push(set(last, 1))?;
        for _ in 0..100 {
            let next: Reg = f.register();
            f.push(mix(next, -last, last))?;
            last = next;
        }
        Ok(())
    });
    let program = program.unwrap();
    assert_eq!(program.instructions().nth(7).unwrap().unwrap().1.to_string(), "mix r0, -r0, r0");
    assert_eq!(Usage::of(&program).to_string(), "1 Reg, occupancy 64");
}

#[test]
fn an_early_result_does_not() {
    let swaps = |f: &mut Function<Toy>| {
        let [a, b]: [Reg<2>; 2] = f.registers();
        f.push(set(a.part::<1>(0)?, 1))?;
        f.push(set(a.part::<1>(1)?, 2))?;
        f.push(swap(b, a)).map(drop)
    };
    assert_eq!(count(swaps), 4);
}

#[test]
fn an_input_keeps_its_register_up_to_its_last_use() {
    let program = finished(|f| {
        let [a, b]: [Reg; 2] = f.registers();
        f.push(set(a, 1))?;
        f.push(mix(b, r![0], a))?;
        f.push(mix(a, a, b)).map(drop)
    });
    let lines = Vec::from_iter(program.unwrap().instructions().map(|it| it.unwrap().1.to_string()));
    assert_eq!(lines, ["set r1, 1", "mix r0, r0, r1", "mix r1, r1, r0", "end"]);
}

#[test]
fn a_value_of_one_turn_does_not_live_around_its_loop() {
    let looping = |is_paired: bool| {
        count(|f| {
            let top = f.label();
            f.bind(top)?;
            for _ in 0..10 {
                let value: Reg = f.register();
                let saved: Mask = f.register();
                f.push(set(value, 1))?;
                f.push(save(saved))?;
                let narrows = f.push(keep_odd(value))?;
                let restores = f.push(restore(saved))?;
                if is_paired {
                    f.pair_masks(narrows, restores);
                }
                f.push(show(value))?;
            }
            f.push(again(top)).map(drop)
        })
    };
    assert_eq!([true, false].map(looping), [1, 10]);
}

#[test]
fn an_operand_that_reaches_few_registers_gets_one_of_them() {
    let crowded = |f: &mut Function<Toy>| {
        let many: [Reg; 20] = f.registers();
        let low: Reg = f.register();
        many.iter().try_for_each(|&it| f.push(set(it, 1)).map(drop))?;
        f.push(set_low(low, 2))?;
        many.iter().try_for_each(|&it| f.push(mix(low, low, it)).map(drop))
    };
    assert_eq!(count(crowded), 21);
}

#[test]
fn a_long_chain_of_banks_is_solved_and_an_odd_cycle_is_not() {
    let ring = |f: &mut Function<Toy>, len: usize| {
        let all = Vec::from_iter((0..len).map(|_| f.register::<Reg>()));
        let order = (0..len).step_by(2).chain((1..len).step_by(2));
        order.into_iter().try_for_each(|at| f.push(pair(all[at], r![0], Move::new(all[(at + 1) % len]))).map(drop))
    };
    assert!(count(|f| ring(f, 50)) <= 52);
    assert_refused(&["`pair` at", "banks"], |f| ring(f, 5));
}

#[test]
fn too_much_pressure_names_the_place_and_what_is_live() {
    assert_refused(
        &["`set` at isa-kernel/tests/allocation/main.rs:", "5 `Reg` of at most 4", "r%0 from", "r%4 from"],
        |f| {
            f.budget::<Reg>(4);
            let all: [Reg; 5] = f.registers();
            all.iter().try_for_each(|&it| f.push(set(it, 1)).map(drop))?;
            all.iter().try_for_each(|&it| f.push(show(it)).map(drop))
        },
    );
    assert_refused(&["r9", "budget of 4"], |f| {
        f.budget::<Reg>(4);
        f.push(show(r![9])).map(drop)
    });
}

#[test]
fn a_register_that_nothing_has_written_is_refused() {
    assert_refused(&["`swap` at", "r%0[1:1]", "before anything writes it"], |f| {
        let [a, b]: [Reg<2>; 2] = f.registers();
        f.push(set(a.part::<1>(0)?, 1))?;
        f.push(swap(b, a)).map(drop)
    });
    let summing = |f: &mut Function<Toy>, can_skip: bool| {
        let sum: Reg = f.register();
        let [top, over] = [f.label(), f.label()];
        f.bind(top)?;
        if can_skip {
            f.push(if_none(over))?;
        }
        f.push(show(sum))?;
        f.bind(over)?;
        f.push(set(sum, 1))?;
        f.push(again(top)).map(drop)
    };
    assert_refused(&["`show` at", "before anything"], |f| summing(f, false));
    assert_eq!(count(|f| summing(f, true)), 1);
}

#[test]
fn a_value_cannot_live_across_a_call_that_is_not_seen() {
    assert_refused(&["r%0", "across the call"], |f| {
        let kept: Reg = f.register();
        f.push(set(kept, 1))?;
        f.push(call_far())?;
        f.push(show(kept)).map(drop)
    });
    let passing = |f: &mut Function<Toy>| {
        let other: Reg = f.register();
        f.reserve(r![1]);
        f.push(set(r![0], 1))?;
        f.push(set(other, 2))?;
        f.push(call_far()).map(drop)
    };
    assert_eq!(count(passing), 3);
}

#[test]
fn a_virtual_register_belongs_to_one_function() {
    let stray: Reg = Function::<Toy>::new().register();
    assert_refused(&["another function's"], |f| {
        let _own: Reg = f.register();
        f.push(show(stray)).map(drop)
    });
    let mut code = Code::<Toy>::new();
    let errors = [
        code.push(mix(r![0], -stray, r![0])),
        code.push(grow(r![0], [r![1], stray])),
        code.push(pair(r![0], r![0], Move::new(r![1]).from(stray))),
    ];
    errors.iter().for_each(|error| assert!(error.unwrap_err().to_string().contains("only a `Function`")));
    assert!(Reg::new(stray.index()).is_err());
}

#[test]
fn a_mistake_shows_where_it_is_pushed() {
    assert_refused(&["swap: `from` cannot be r%1[0:2]"], |f| {
        let wide: Reg<2> = f.register();
        let wider = f.span::<Reg>(3)?;
        f.push(Dynamic::new(Opcode::Swap, [wide.into_operand(), wider.into_operand()])).map(drop)
    });
    assert_refused(&["cannot be patched"], |f| {
        let value: Reg = f.register();
        let at = f.push(set(value, 1))?;
        f.patch(at, Field::To, r![7])
    });
}
