//! Code that gets its registers allocated and its waits placed.

mod blocks;
mod sequences;
mod stand_ins;
mod values;

use alloc::string::ToString;
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};
use core::panic::Location;
use core::sync::atomic::{AtomicU32, Ordering};

use isa_core::__private::Virtual;
use isa_core::module::Error;
use isa_core::{
    Address, Build, BuildError, Code, Operand, Position, Program, Register, RegisterRange, RegisterType, Sink,
};

use self::blocks::Blocks;
pub use self::sequences::{Addend, Block, Conditions, Sequences, Step};
use self::stand_ins::StandIns;
use crate::allocate::{self, Machine, Pending, Plan, Value};
use crate::hazard;

/// A [`Code`] whose builders also take virtual registers. When it is finished they get numbers, and its waits, nops,
/// control codes or SWSB are placed.
///
/// It starts as a kernel does. A symbol that is bound in it starts a function that others call. Whatever numbered
/// registers and waits it is given stay.
#[derive(Debug)]
pub struct Function<T: Machine> {
    code: Code<T>,
    plan: Plan<T>,
    stand_ins: StandIns,
    /// The operands of the builder that is being pushed.
    given: Vec<Operand>,
    open: Blocks,
    /// Where the helper that is running was called.
    helped_at: Option<&'static Location<'static>>,
}

/// Emits a builder with stand-ins in place of the operands that it was given.
type Attempt<'a, T> = &'a mut dyn FnMut(&mut Code<T>, &StandIns, &[Operand]) -> Result<Position, BuildError>;

impl<T: Machine> Function<T> {
    /// One with no code yet.
    pub fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let stand_ins = StandIns::new(NEXT.fetch_add(1, Ordering::Relaxed));
        let code = Code::with_stand_ins();
        Self { code, plan: Plan::new(), stand_ins, given: Vec::new(), open: Blocks::default(), helped_at: None }
    }

    /// Runs a helper, so that errors name the line that called it.
    #[track_caller]
    fn helping<R>(&mut self, helper: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.helped_at;
        self.helped_at = outer.or(Some(Location::caller()));
        let result = helper(self);
        self.helped_at = outer;
        result
    }

    /// A new virtual register, or a tuple of them: `let sum: Vgpr = f.register()`. It may be written many times.
    #[track_caller]
    pub fn register<R: RegisterType>(&mut self) -> R {
        R::__of(self.like(R::FIRST))
    }

    /// Several, each on its own: `let [x, y]: [Vgpr; 2] = f.registers()`.
    #[track_caller]
    pub fn registers<R: RegisterType, const N: usize>(&mut self) -> [R; N] {
        let made_at = Location::caller();
        core::array::from_fn(|_| R::__of(self.value(R::FIRST, made_at)))
    }

    /// A new tuple of the file of `R`, whose count is known only at run time.
    ///
    /// # Errors
    /// If the file has no tuple of that count.
    #[track_caller]
    pub fn span<R: RegisterType>(&mut self, count: u32) -> Result<RegisterRange, BuildError> {
        Ok(self.like(R::FIRST.__spanning(count)?))
    }

    /// New registers of the same file and count as these.
    #[track_caller]
    pub fn like(&mut self, registers: impl Register) -> RegisterRange {
        self.value(registers.range(), Location::caller())
    }

    fn value(&mut self, like: RegisterRange, made_at: &'static Location<'static>) -> RegisterRange {
        // Past the limit it gets a name that no value has, which `push` refuses.
        let number = self.plan.values.len().min(Virtual::MAX - 1);
        let registers = like.__at((0, Virtual::new(number, self.stand_ins.tag)), like.count() as u8);
        let made_at = self.helped_at.unwrap_or(made_at);
        self.plan.values.extend((number < Virtual::MAX - 1).then_some(Value { registers, made_at }));
        registers
    }

    /// Keeps all the code to so many registers of the file of `R`, counted from the first. On Xe, a budget above 128
    /// is how a kernel with large registers gets them.
    pub fn budget<R: RegisterType>(&mut self, count: u32) {
        self.plan.budgets.retain(|(file, _)| !file.shares_file(R::FIRST));
        self.plan.budgets.push((R::FIRST, count));
    }

    /// Keeps virtual registers out of these, such as those that a caller expects to get back unchanged.
    pub fn reserve(&mut self, registers: impl Register) {
        self.plan.reserved.push(registers.range());
    }

    /// Says how two writes of the lane mask go together: the first only turns lanes off, and the second turns on only
    /// lanes that were on before the first. The helpers for `if` and loops call this.
    ///
    /// Without it, a lane that comes on is taken to need values from an earlier turn of a loop, which costs registers.
    pub fn pair_masks(&mut self, narrows: Position, restores: Position) {
        self.plan.masks.push([narrows, restores]);
    }

    /// Appends an instruction.
    ///
    /// # Errors
    /// As [`Code::push`], whatever numbers its virtual registers would get, and if one is another function's.
    #[track_caller]
    pub fn push(&mut self, mut instruction: impl Build<T>) -> Result<Position, BuildError> {
        self.push_any(&mut instruction)
    }

    #[track_caller]
    fn push_any(&mut self, instruction: &mut dyn Build<T>) -> Result<Position, BuildError> {
        let is_forced = self.take_operands(instruction);
        self.emit(is_forced, &mut |code, stand_ins, given| {
            stand_ins.substitute(instruction, given);
            code.push(instruction.encoded(true))
        })
    }

    /// As [`Code::push_with`].
    ///
    /// # Errors
    /// As that, and as [`push`](Self::push).
    #[track_caller]
    pub fn push_with<B: Build<T>>(
        &mut self,
        address: impl Into<Address>,
        instruction: impl Fn(u32) -> B,
    ) -> Result<Position, BuildError> {
        let address = address.into();
        let is_forced = self.take_operands(&mut instruction(0));
        self.emit(is_forced, &mut |code, stand_ins, _| {
            code.push_with(address, |number| {
                let mut builder = instruction(number);
                builder.visit_operands(&mut |operand| *operand = stand_ins.in_place_of(*operand));
                builder
            })
        })
    }

    /// Returns whether the builder names its encoding.
    fn take_operands(&mut self, instruction: &mut dyn Build<T>) -> bool {
        self.given.clear();
        instruction.visit_operands(&mut |operand| self.given.push(*operand));
        instruction.is_forced()
    }

    #[track_caller]
    fn emit(&mut self, is_forced: bool, attempt: Attempt<'_, T>) -> Result<Position, BuildError> {
        let Self { code, plan, stand_ins, given, helped_at, .. } = self;
        if !given.iter().any(Operand::is_virtual) {
            return attempt(code, stand_ins, given);
        }
        let offset = code.len();
        stand_ins.choose(given, &plan.values).map_err(|error| error.__in_function(offset, |operand| operand))?;
        let first = attempt(code, stand_ins, given).map_err(|error| {
            let original = |operand: Operand| given.iter().copied().find(|&it| stand_ins.in_place_of(it) == operand);
            error.__in_function(offset, |operand| original(operand).unwrap_or(operand))
        });
        let has_banks = first.is_err();
        let position = first.or_else(|error| stand_ins.search(|it| attempt(code, it, given).ok()).ok_or(error))?;
        let instruction = code.instruction_at(position)?;
        let start = plan.zones.len();
        plan.zones.extend(&stand_ins.zones);
        let zones = start..plan.zones.len();
        plan.pending.push(Pending {
            position,
            instruction,
            zones,
            is_forced,
            has_banks,
            pushed_at: helped_at.unwrap_or(Location::caller()),
        });
        Ok(position)
    }

    /// Resolves the labels, allocates the registers, and places the waits. [`Usage`](crate::Usage) then says how many
    /// registers it has taken.
    ///
    /// # Errors
    /// As [`Code::finish`]. Also if a block is open, a virtual register is read where nothing has written it, more are live than the
    /// budget allows, or the code breaks a rule of the hardware that no wait mends.
    pub fn finish(self) -> Result<Program<T>, Error> {
        self.open.check_all_have_ended()?;
        let program = self.code.finish().map_err(|error| Error::new(error.to_string()))?;
        hazard::fix_program(allocate::allocate(program, &self.plan)?)
    }
}

impl<T: Machine> Sink<T> for Function<T> {
    #[track_caller]
    fn push(&mut self, instruction: impl Build<T>) -> Result<Position, BuildError> {
        Function::push(self, instruction)
    }

    #[track_caller]
    fn push_with<B: Build<T>>(
        &mut self,
        address: impl Into<Address>,
        instruction: impl Fn(u32) -> B,
    ) -> Result<Position, BuildError> {
        Function::push_with(self, address, instruction)
    }

    fn code(&mut self) -> &mut Code<T> {
        &mut self.code
    }
}

impl<T: Machine> Default for Function<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Machine> Deref for Function<T> {
    type Target = Code<T>;

    fn deref(&self) -> &Code<T> {
        &self.code
    }
}

impl<T: Machine> DerefMut for Function<T> {
    fn deref_mut(&mut self) -> &mut Code<T> {
        &mut self.code
    }
}
