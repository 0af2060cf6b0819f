//! The sequences that reach a label anywhere in an object: its address, a call, and a far jump.

use isa_core::{
    BuildError, Code, Dynamic, FarJump, Flow, Instruction, IntoOperand, Label, Operand, Register, RegisterRange, Sink,
    Target,
};

/// An AMD target that has these sequences. Only this project's crates implement it.
pub trait Addressing: Target {
    #[doc(hidden)]
    const STEPS: Steps<Self::Opcode>;
}

/// A generation's opcode for each step.
#[doc(hidden)]
pub struct Steps<O> {
    pub scalars: fn(u32, u32) -> Result<RegisterRange, BuildError>,
    pub get_pc: O,
    pub set_pc: O,
    pub swap_pc: O,
    pub branch: O,
    pub add: O,
    pub add_with_carry: O,
    pub test_bit: O,
    pub clear_bit: O,
    /// Where `get_pc` leaves out the sign of the 48-bit address.
    pub extend_sign: Option<O>,
    /// Where a scalar result may be read too early if a vector instruction has read its register before.
    pub wait: Option<(O, fn() -> Operand)>,
}

fn push<T: Addressing>(code: &mut impl Sink<T>, opcode: T::Opcode, operands: &[Operand]) -> Result<(), BuildError> {
    code.push(Dynamic::new(opcode, operands.iter().copied())).map(drop)
}

fn wait<T: Addressing>(code: &mut impl Sink<T>) -> Result<(), BuildError> {
    T::STEPS.wait.map_or(Ok(()), |(opcode, operand)| push(code, opcode, &[operand()]))
}

/// The pair, and its low and its high register.
fn parts<T: Addressing>(pair: RegisterRange) -> Result<[Operand; 3], BuildError> {
    if !pair.shares_file((T::STEPS.scalars)(0, 2)?) || !pair.is_numbered() || pair.count() != 2 {
        return Err(BuildError::message("an address needs a pair of numbered scalar registers"));
    }
    Ok([pair, pair.part(0, 1)?, pair.part(1, 1)?].map(IntoOperand::into_operand))
}

/// Sets the pair to the program counter plus the distance to `target`. `add` is the first of the two additions.
fn reach<T: Addressing>(
    code: &mut impl Sink<T>,
    pair: RegisterRange,
    target: Label,
    add: T::Opcode,
) -> Result<(), BuildError> {
    let [pair, low, high] = parts::<T>(pair)?;
    let here = code.code().label();
    code.code().check_owns(target)?;
    push(code, T::STEPS.get_pc, &[pair])?;
    code.code().bind(here)?;
    wait(code)?;
    T::STEPS.extend_sign.map_or(Ok(()), |extend| push(code, extend, &[high, high]))?;
    push(code, add, &[low, low, (target - here).low().into_operand()])?;
    wait(code)?;
    push(code, T::STEPS.add_with_carry, &[high, high, (target - here).high().into_operand()])?;
    wait(code)
}

/// Puts the address of data or of a function in a pair of scalar registers. It changes `scc`.
///
/// # Errors
/// If the registers are not such a pair, or the label belongs to another buffer.
pub fn load_address<T: Addressing>(
    code: &mut impl Sink<T>,
    pair: impl Register,
    label: Label,
) -> Result<(), BuildError> {
    reach(code, pair.range(), label, T::STEPS.add)
}

/// Calls a function, which returns with `s_setpc_b64(link)`. It changes `scc`.
///
/// # Errors
/// As [`load_address`].
pub fn call<T: Addressing>(code: &mut impl Sink<T>, link: impl Register, function: Label) -> Result<(), BuildError> {
    let link = link.range();
    load_address(code, link, function)?;
    push(code, T::STEPS.swap_pc, &[link.into_operand(); 2])
}

/// For [`Code::lend`]: a branch that cannot reach goes through this pair of scalar registers, which nothing else may
/// use. It keeps `scc`.
///
/// # Errors
/// If the registers are not such a pair.
pub fn far_jump<T: Addressing>(pair: impl Register) -> Result<FarJump<T>, BuildError> {
    if pair.range().is_virtual() {
        return Err(BuildError::message("a far jump needs registers that have numbers"));
    }
    parts::<T>(pair.range()).map(|_| FarJump::new(pair.range(), jump))
}

fn jump<T: Addressing>(
    code: &mut Code<T>,
    branch: Instruction<T>,
    target: Label,
    pair: RegisterRange,
) -> Result<(), BuildError> {
    if branch.accesses().iter().any(|access| access.registers.overlaps(pair)) {
        return Err(BuildError::message("the branch uses the registers that were lent"));
    }
    let over = code.label();
    if branch.flow() != Flow::Jump {
        let taken = code.label();
        code.push_to(branch, taken)?;
        push(code, T::STEPS.branch, &[over.into_operand()])?;
        code.bind(taken)?;
    }
    // Addresses are even, so the first addition can keep `scc` in bit 0.
    reach(code, pair, target, T::STEPS.add_with_carry)?;
    let [pair, low, _] = parts::<T>(pair)?;
    push(code, T::STEPS.test_bit, &[low, 0.into_operand()])?;
    push(code, T::STEPS.clear_bit, &[low, 0.into_operand()])?;
    wait(code)?;
    push(code, T::STEPS.set_pc, &[pair])?;
    code.bind(over)
}
