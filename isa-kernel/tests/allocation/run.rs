//! Random programs give the same results with their own variables as with the registers that they are given.

use isa_core::Register;
use isa_kernel::{Function, Usage};
use proptest::prelude::*;

use crate::toy::*;

const LANES: usize = 4;
/// Variables come in pairs, which are one tuple each.
const VARIABLES: usize = 16;
/// So many backward branches are taken in all.
const TURNS: usize = 12;

#[derive(Clone, Debug)]
enum Statement {
    Set(usize, u16),
    Mix([usize; 3]),
    Grow([usize; 3]),
    Swap([usize; 2]),
    Pair([usize; 4]),
    Show(usize),
    /// The flags say whether it branches over an arm that no lane takes, and whether its masks are paired.
    If(usize, [bool; 2], Vec<Statement>, Vec<Statement>),
    /// Lanes leave once the variable is even.
    Loop(usize, Vec<Statement>),
}

fn statements() -> impl Strategy<Value = Vec<Statement>> {
    let variable = || 0..VARIABLES;
    let simple = prop_oneof![
        4 => (variable(), any::<u16>()).prop_map(|(to, value)| Statement::Set(to, value)),
        3 => [variable(), variable(), variable()].prop_map(Statement::Mix),
        1 => [variable(), variable(), variable()].prop_map(Statement::Grow),
        1 => [0..4_usize, 0..4].prop_map(Statement::Swap),
        1 => [variable(), variable(), variable(), variable()].prop_map(Statement::Pair),
        3 => variable().prop_map(Statement::Show),
    ];
    let any = simple.prop_recursive(4, 40, 6, move |inner| {
        let body = || prop::collection::vec(inner.clone(), 0..6);
        prop_oneof![
            (variable(), any::<[bool; 2]>(), body(), body())
                .prop_map(|(test, how, yes, no)| Statement::If(test, how, yes, no)),
            (variable(), body()).prop_map(|(test, body)| Statement::Loop(test, body)),
        ]
    });
    prop::collection::vec(any, 1..10)
}

/// Emits a program either with virtual registers, or with a numbered one for each variable.
struct Emitter {
    f: Function<Toy>,
    /// The first eight are the parts of `pairs`.
    variables: Vec<Reg>,
    pairs: Vec<Reg<2>>,
    is_virtual: bool,
    /// A variable that is read before any write gets one there, as a front end would give it.
    is_written: [bool; VARIABLES],
    depth: u32,
}

impl Emitter {
    fn program(statements: &[Statement], budget: Option<u32>) -> Result<Program<Toy>, String> {
        let mut f = Function::new();
        let is_virtual = budget.is_some();
        let pairs = Vec::from_iter((0..4).map(|at| if is_virtual { f.register() } else { Reg::at(2 * at).unwrap() }));
        let variable = |at: u32| match pairs.get(at as usize / 2) {
            Some(pair) => pair.part(at % 2).unwrap(),
            None if is_virtual => f.register(),
            None => Reg::new(at).unwrap(),
        };
        let variables = (0..VARIABLES as u32).map(variable).collect();
        f.budget::<Reg>(budget.unwrap_or(64));
        let mut emitter = Self { f, variables, pairs, is_virtual, is_written: [false; VARIABLES], depth: 0 };
        emitter.all(statements).unwrap();
        emitter.f.push(end()).unwrap();
        emitter.f.finish().map_err(|error| error.to_string())
    }

    fn read(&mut self, variable: usize) -> Reg {
        if !self.is_written[variable] {
            let register = self.written(variable);
            self.f.push(set(register, 3 * variable as u16 + 1)).unwrap();
        }
        self.variables[variable]
    }

    fn written(&mut self, variable: usize) -> Reg {
        self.is_written[variable] = true;
        self.variables[variable]
    }

    fn all(&mut self, statements: &[Statement]) -> Result<(), BuildError> {
        self.depth += 1;
        statements.iter().try_for_each(|statement| self.one(statement))?;
        self.depth -= 1;
        Ok(())
    }

    fn saved_mask(&mut self) -> Result<Mask, BuildError> {
        let saved = if self.is_virtual { self.f.register() } else { Mask::new(self.depth)? };
        self.f.push(save(saved)).map(|_| saved)
    }

    fn one(&mut self, statement: &Statement) -> Result<(), BuildError> {
        match *statement {
            Statement::Set(to, value) => {
                let to = self.written(to);
                self.f.push(set(to, value))
            }
            Statement::Mix([to, a, b]) => {
                let [a, b, to] = [self.read(a), self.read(b), self.written(to)];
                self.f.push(mix(to, -a, b))
            }
            Statement::Grow(all) => {
                let [to, a, b] = all.map(|variable| self.read(variable));
                self.f.push(grow(to, [a, b]))
            }
            Statement::Swap([to, from]) => {
                let _ = [self.read(2 * from), self.read(2 * from + 1), self.written(2 * to), self.written(2 * to + 1)];
                self.f.push(swap(self.pairs[to], self.pairs[from]))
            }
            Statement::Pair([x, y, a, b]) => {
                let [a, b, x, y] = [self.read(a), self.read(b), self.written(x & !1), self.written(y | 1)];
                self.f.push(pair(x, a, Move::new(y).from(b)))
            }
            Statement::Show(from) => {
                let from = self.read(from);
                self.f.push(show(from))
            }
            Statement::If(test, [skips, is_paired], ref yes, ref no) => {
                let test = self.read(test);
                let saved = self.saved_mask()?;
                let narrows = self.f.push(keep_odd(test))?;
                for (arm, is_last) in [(yes, false), (no, true)] {
                    let over = self.f.label();
                    if skips {
                        self.f.push(if_none(over))?;
                    }
                    self.all(arm)?;
                    self.f.bind(over)?;
                    let restores = if is_last { self.f.push(restore(saved)) } else { self.f.push(flip(saved)) }?;
                    if is_paired {
                        self.f.pair_masks(narrows, restores);
                    }
                }
                return Ok(());
            }
            Statement::Loop(test, ref body) => {
                let saved = self.saved_mask()?;
                let top = self.f.label();
                self.f.bind(top)?;
                self.all(body)?;
                let test = self.read(test);
                let narrows = self.f.push(keep_odd(test))?;
                self.f.push(again(top))?;
                let restores = self.f.push(restore(saved))?;
                self.f.pair_masks(narrows, restores);
                return Ok(());
            }
        }
        .map(drop)
    }
}

/// What each lane shows and tests, and each mask that a test gives. A register that a lane has not written has no value.
/// Such a test may go either way, so a second run takes the first one's masks as its `script`.
fn run(program: &Program<Toy>, script: Option<&[u8]>) -> (Vec<Option<u32>>, Vec<u8>) {
    let code = Vec::from_iter(program.instructions().map(|it| it.unwrap().1));
    let mut registers = [[None::<u32>; LANES]; 64];
    let mut saved = [0_u8; 16];
    let mut mask = 0b1111_u8;
    let (mut shown, mut masks) = (Vec::new(), Vec::new());
    let (mut at, mut turns) = (0, 0);
    loop {
        let it = code[at];
        let number = |path: &[Field]| {
            it.get_part::<Operand>(path).unwrap().unmarked().get::<RegisterRange>().unwrap().range().index() as usize
        };
        let on = mask;
        let lanes = || (0..LANES).filter(move |lane| on >> lane & 1 != 0);
        let both = |a: Option<u32>, b: Option<u32>| Some(a?.wrapping_mul(0x9e37_79b9).rotate_left(7) ^ b?);
        let mut is_taken = false;
        match it.opcode() {
            Opcode::Set => lanes().for_each(|lane| {
                registers[number(&[Field::To])][lane] = Some(it.get::<u32>(Field::Value).unwrap() + lane as u32)
            }),
            Opcode::Mix => {
                let [to, a, b] = [Field::To, Field::A, Field::B].map(|field| number(&[field]));
                lanes().for_each(|lane| registers[to][lane] = both(registers[a][lane], registers[b][lane]));
            }
            Opcode::Grow => {
                let [a, b] = [Field::First, Field::Second].map(|field| number(&[Field::By, field]));
                let to = number(&[Field::To]);
                lanes().for_each(|lane| {
                    registers[to][lane] = both(registers[to][lane], both(registers[a][lane], registers[b][lane]))
                });
            }
            Opcode::Swap => {
                let [to, from] = [Field::To, Field::From].map(|field| number(&[field]));
                for half in 0..2 {
                    lanes().for_each(|lane| registers[to + half][lane] = registers[from + 1 - half][lane]);
                }
            }
            Opcode::Pair => {
                let [x, a] = [Field::To, Field::From].map(|field| number(&[field]));
                let [y, b] = [Field::To, Field::From].map(|field| number(&[Field::Second, field]));
                assert_ne!(x % 2, y % 2);
                lanes().for_each(|lane| {
                    (registers[x][lane], registers[y][lane]) = (registers[a][lane], registers[b][lane])
                });
            }
            Opcode::Show => shown.extend(lanes().map(|lane| registers[number(&[Field::From])][lane])),
            Opcode::KeepOdd => {
                let tested = registers[number(&[Field::From])];
                shown.extend(lanes().map(|lane| tested[lane]));
                let own = lanes().filter(|&lane| tested[lane].is_none_or(|it| it % 4 != 0)).map(|lane| 1 << lane).sum();
                mask = script.map_or(own, |script| script[masks.len()]);
                masks.push(mask);
            }
            Opcode::Save => saved[number(&[Field::To])] = mask,
            Opcode::Restore => mask = saved[number(&[Field::From])],
            Opcode::Flip => mask = saved[number(&[Field::From])] & !mask,
            Opcode::IfNone => is_taken = mask == 0,
            Opcode::Again => {
                turns += 1;
                is_taken = mask != 0 && turns % (TURNS / 4) != 0 && turns < TURNS * 4;
            }
            _ => return (shown, masks),
        }
        at = if is_taken { at.wrapping_add_signed(it.targets().next().unwrap() as isize / 4) } else { at + 1 };
    }
}

#[test]
fn allocation_keeps_every_value_at_any_budget() {
    isa_harness::check(300 * isa_harness::sample_count(1), statements(), |statements| {
        let (expected, masks) = run(&Emitter::program(&statements, None).unwrap(), None);
        let roomy = Emitter::program(&statements, Some(64)).map_err(TestCaseError::fail)?;
        let most = Usage::of(&roomy).count::<Reg>();
        let tighter =
            (1..=most).rev().map_while(|budget| Some((budget, Emitter::program(&statements, Some(budget)).ok()?)));
        for (budget, program) in tighter.chain([(64, roomy)]) {
            prop_assert!(Usage::of(&program).count::<Reg>() <= budget);
            let (shown, _) = run(&program, Some(&masks));
            prop_assert_eq!(shown.len(), expected.len());
            prop_assert!(expected.iter().zip(&shown).all(|(expected, shown)| expected.is_none() || expected == shown));
        }
        Ok(())
    });
}
