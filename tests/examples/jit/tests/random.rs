//! Random programs with loops, divergent branches and breaks. Each must compute what its plain meaning says, with few
//! registers and with many. What runs them knows nothing of lives or of virtual registers.

use isa_core::RegisterType;
use isa_harness::amdgpu::emulator::{self, Argument};
use isa_harness::{Random, sample_count};

use super::{arc, sass};
use crate::backend::Source::{self, Integer};
use crate::backend::{Backend, Element, Op, Order, Outcome, Value};
use crate::{gfx9, gfx11, gfx12, nvidia, xe};

pub const THREADS: u32 = 64;
/// The kernel's second argument.
pub const NUMBER: u32 = 0xc001_d00d;

/// Variables are numbered from the outermost, and end with their block.
#[derive(Debug)]
enum Statement {
    /// A new variable: a sum of two, plus a constant.
    Let([usize; 2], u32),
    /// As that, but into one that exists.
    Set(usize, [usize; 2], u32),
    If(Test, Vec<Statement>, Option<Vec<Statement>>),
    /// At most as many turns as a variable's low two bits say.
    Loop(usize, Vec<Statement>),
    Break(Test),
}

/// Whether three bits of a variable, from this one, are below a limit.
#[derive(Clone, Copy, Debug)]
struct Test(usize, u32, u32);

fn block(random: &mut Random, mut variables: usize, depth: u32, is_in_loop: bool) -> Vec<Statement> {
    let mut statements = Vec::new();
    for _ in 0..2 + random.bits() % 4 + 4 * u64::from(depth == 0) {
        let [a, b, c] = [(); 3].map(|()| random.bits() as usize % variables);
        let number = random.bits() as u32;
        let test = Test(c, number % 4, number / 4 % 9);
        statements.push(match random.bits() % 10 {
            0..2 if depth < 4 => {
                let then = block(random, variables, depth + 1, is_in_loop);
                Statement::If(test, then, (a % 2 == 0).then(|| block(random, variables, depth + 1, is_in_loop)))
            }
            2 if depth < 3 => Statement::Loop(a, block(random, variables, depth + 1, true)),
            3 if is_in_loop => Statement::Break(test),
            4..7 => {
                variables += 1;
                Statement::Let([a, b], number)
            }
            // The first variable is the result.
            7 => Statement::Set(0, [0, b], number),
            _ => Statement::Set(c, [a, b], number),
        });
    }
    statements.push(Statement::Set(0, [0, variables - 1], 1));
    statements
}

/// Returns whether it breaks.
fn meaning(statements: &[Statement], variables: &mut Vec<u32>) -> bool {
    let outer = variables.len();
    let holds = |Test(variable, from, limit), variables: &[u32]| variables[variable] >> from & 7 < limit;
    let sum = |[a, b]: [usize; 2], number: u32, all: &[u32]| (all[a] >> 1).wrapping_add(all[b]).wrapping_add(number);
    let breaks = statements.iter().any(|statement| {
        match *statement {
            Statement::Let(terms, number) => variables.push(sum(terms, number, variables)),
            Statement::Set(to, terms, number) => variables[to] = sum(terms, number, variables),
            Statement::If(test, ref then, _) if holds(test, variables) => return meaning(then, variables),
            Statement::If(_, _, ref other) => return other.as_ref().is_some_and(|other| meaning(other, variables)),
            Statement::Loop(turns, ref body) => _ = (0..variables[turns] & 3).any(|_| meaning(body, variables)),
            Statement::Break(test) => return holds(test, variables),
        }
        false
    });
    variables.truncate(outer);
    breaks
}

fn lower<B: Backend>(b: &mut B, statements: &[Statement], outer: &[Value]) -> Outcome {
    let mut variables = outer.to_vec();
    let condition = |b: &mut B, Test(variable, from, limit), variables: &[Value]| {
        let shifted = b.apply(Op::ShiftRight, variables[variable], Integer(from))?;
        let bits = b.apply(Op::And, shifted, Integer(7))?;
        b.compare(Order::Below, bits, Integer(limit))
    };
    let set = |b: &mut B, to: Value, [first, second]: [usize; 2], number: u32, variables: &[Value]| {
        let half = b.apply(Op::ShiftRight, variables[first], Integer(1))?;
        let sum = b.apply(Op::Add, half, Source::Value(variables[second]))?;
        b.compute(Op::Add, to, sum, Integer(number))
    };
    for statement in statements {
        match *statement {
            Statement::Let(terms, number) => {
                let new = b.value(1)?;
                set(b, new, terms, number, &variables)?;
                variables.push(new);
            }
            Statement::Set(to, terms, number) => set(b, variables[to], terms, number, &variables)?,
            Statement::If(test, ref then, ref other) => {
                let holds = condition(b, test, &variables)?;
                b.function().begin_if(holds)?;
                lower(b, then, &variables)?;
                if let Some(other) = other {
                    b.function().begin_else()?;
                    lower(b, other, &variables)?;
                }
                b.function().end_if()?;
            }
            Statement::Loop(turns, ref body) => {
                let turns = b.apply(Op::And, variables[turns], Integer(3))?;
                let done = b.constant(0)?;
                b.function().begin_loop()?;
                let is_over = b.compare(Order::NotBelow, done, Source::Value(turns))?;
                b.function().break_if(is_over)?;
                lower(b, body, &variables)?;
                b.compute(Op::Add, done, done, Integer(1))?;
                b.function().end_loop()?;
            }
            Statement::Break(test) => {
                let holds = condition(b, test, &variables)?;
                b.function().break_if(holds)?;
            }
        }
    }
    Ok(())
}

/// The same address, by way of each kind of sum, with carries. `index` holds `NUMBER`.
fn detour<B: Backend>(b: &mut B, address: Value, index: Value, [far, scale]: [u64; 2]) -> Outcome<Value> {
    let scale = (scale as u32 & 0x8001_0043) >> (far % 32);
    let f = b.function();
    let [sum, addend] = [f.like(address), f.like(address)];
    f.constant(addend, far.to_le_bytes())?;
    f.add_scaled(sum, address, index, scale)?;
    f.add_wide(sum, sum, addend)?;
    f.add_wide(sum, sum, far.wrapping_add(u64::from(NUMBER) * u64::from(scale)).wrapping_neg())?;
    Ok(sum)
}

struct Case {
    statements: Vec<Statement>,
    detours: [u64; 2],
}

impl Case {
    fn all(count: usize) -> impl Iterator<Item = Self> {
        let mut random = Random::seeded();
        (0..sample_count(count))
            .map(move |_| Self { statements: block(&mut random, 2, 0, false), detours: [random.bits(), random.bits()] })
    }

    fn expected(&self) -> Vec<u32> {
        let result = |thread: u32| {
            let mut variables = vec![thread + (thread << 5), thread];
            meaning(&self.statements, &mut variables);
            variables[0]
        };
        (0..THREADS).map(result).collect()
    }

    fn compile<B: Backend>(&self, limit: impl FnOnce(&mut B)) -> Outcome<Vec<u8>> {
        let (mut b, parameters) = B::start("random", THREADS, 1, 1)?;
        limit(&mut b);
        let thread = b.thread()?;
        let shifted = b.apply(Op::ShiftLeft, thread, Integer(5))?;
        let variables = [b.apply(Op::Add, shifted, Source::Value(thread))?, b.apply(Op::Add, thread, Integer(0))?];
        lower(&mut b, &self.statements, &variables)?;
        let out = detour(&mut b, parameters[0], parameters[1], self.detours)?;
        let address = b.address(out, thread, 4)?;
        let number = b.constant(NUMBER)?;
        let address = detour(&mut b, address, number, self.detours)?;
        b.store(Element::F32, address, variables[0])?;
        Ok(b.finish(<B::Chip as isa_core::Target>::NAME)?.object)
    }

    /// With the least budget that is enough, and with none, and with holes in the file.
    fn run<B: Backend, R: RegisterType>(&self, holes: &[R], run: impl Fn(&[u8]) -> Vec<u32>) {
        let within = |budget: u32| self.compile::<B>(|b| b.function().budget::<R>(budget));
        let least = Vec::from_iter(0..128).partition_point(|&budget| within(budget).is_err()) as u32;
        let roomy = self.compile::<B>(|b| holes.iter().for_each(|&hole| b.function().reserve(hole)));
        let [tight, roomy] = [within(least).unwrap(), roomy.unwrap()];
        assert_ne!(tight, roomy);
        for object in [tight, roomy] {
            assert_eq!(run(&object), self.expected(), "{:?}", self.statements);
        }
    }
}

#[test]
fn on_nvidia_they_compute_what_they_mean() {
    use isa_sm90::{Reg, Sm90a, r};
    use {isa_sm80::Sm86, isa_sm100::Sm120a};
    let holes = [r![0], r![3], r![6]];
    for case in Case::all(12) {
        case.run::<nvidia::sm_86::Sass, Reg>(&holes, |cubin| sass::run::<Sm86>(cubin, [0x118, 0x160]));
        case.run::<nvidia::sm_90a::Sass, Reg>(&holes, |cubin| sass::run::<Sm90a>(cubin, [0x208, 0x210]));
        case.run::<nvidia::sm_120a::Sass, Reg>(&holes, |cubin| sass::run::<Sm120a>(cubin, [0x358, 0x380]));
    }
}

#[test]
fn on_xe_they_compute_what_they_mean() {
    use isa_xe::{Grf, r};
    Case::all(12).for_each(|case| case.run::<xe::Arc, Grf>(&[r![7], r![12], r![21]], arc::run));
}

fn emulate(object: &[u8]) -> Vec<u32> {
    let mut out = vec![u32::MAX; THREADS as usize];
    emulator::run(object, "random", [1, THREADS], &mut [Argument::Buffer(&mut out), Argument::Word(NUMBER)]);
    out
}

#[test]
#[ignore = "needs the emulator"]
fn on_amd_they_compute_what_they_mean() {
    use isa_gfx9::{Gfx90a, Gfx803, Gfx900, Gfx908, Gfx942, Vgpr, v};
    use isa_gfx11::{Gfx1100, Gfx1100Wave64};
    use isa_gfx12::{Gfx1200, Gfx1200Wave64};
    let runs = [
        |case: &Case, holes: &[Vgpr]| case.run::<gfx11::Rdna<Gfx1100>, _>(holes, emulate),
        |case: &Case, holes: &[Vgpr]| case.run::<gfx11::Rdna<Gfx1100Wave64>, _>(holes, emulate),
        |case: &Case, holes: &[Vgpr]| case.run::<gfx12::Rdna<Gfx1200>, _>(holes, emulate),
        |case: &Case, holes: &[Vgpr]| case.run::<gfx12::Rdna<Gfx1200Wave64>, _>(holes, emulate),
        |case: &Case, holes: &[Vgpr]| case.run::<gfx9::Gcn<Gfx942>, _>(holes, emulate),
        |case: &Case, holes: &[Vgpr]| case.run::<gfx9::Gcn<Gfx90a>, _>(holes, emulate),
        |case: &Case, holes: &[Vgpr]| case.run::<gfx9::Gcn<Gfx908>, _>(holes, emulate),
        |case: &Case, holes: &[Vgpr]| case.run::<gfx9::Gcn<Gfx900>, _>(holes, emulate),
        |case: &Case, holes: &[Vgpr]| case.run::<gfx9::Gcn<Gfx803>, _>(holes, emulate),
    ];
    Case::all(10).zip(runs.iter().cycle()).for_each(|(case, run)| run(&case, &[v![1], v![4], v![7]]));
}
