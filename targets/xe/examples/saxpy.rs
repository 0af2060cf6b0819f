//! Writes `y[i] += a * x[i]` as a zebin: `cargo run -p isa-xe --features object --example saxpy -- OUT`.
//!
//! In OpenCL it is `saxpy(float a, uint n, global float *x, global float *y)`. It has not run on hardware.

use std::error::Error;

use isa_xe::zebin::{self, Kernel, Payload, Supplied};
use isa_xe::*;

/// Hands out registers, as a real allocator would.
struct Registers(u32);

impl Registers {
    fn take(&mut self, count: u32) -> u32 {
        self.0 += count;
        self.0 - count
    }
}

/// Appends an instruction, in 8 bytes where the compaction tables allow.
fn emit(code: &mut Code<XeHpg>, instruction: impl Build<XeHpg>) -> Result<(), BuildError> {
    code.push(Instruction::new(instruction)?.compact_if_possible()).map(drop)
}

fn saxpy() -> Result<(Kernel, Program<XeHpg>), Box<dyn Error>> {
    use {Simd::*, Type::*};

    let mut kernel = Kernel::new("saxpy", S16)?;
    let header = r![0];
    let [local_ids, ..] = kernel.local_ids()?;
    let a = kernel.value(4, 4)?;
    let n = kernel.value(4, 4)?;
    let surfaces = [kernel.surface()?, kernel.surface()?];
    let group_size = kernel.supplied(Supplied::EnqueuedLocalSize)?;
    let grid_size = kernel.supplied(Supplied::GlobalSize)?;
    let scalar = |at: Payload, ty: Type, size: u32| at.register.ty(ty).sub(at.byte / size).region(Region::V0W1H0);
    let [n, grid_size] = [n, grid_size].map(|at| scalar(at, UD, 4));
    let mut free = Registers(kernel.first_free_register());
    let [first, index, offset, x, y] = [1, 2, 2, 2, 2].map(|count| free.take(count));
    let one = Grf::<1>::new;
    let two = Grf::<2>::at;
    let first = one(first)?;
    let index = one(index)?;
    let access = |message: Message| message.address_type(AddressType::Bti);
    let load = access(Message::load(Sfid::Ugm, AddressSize::A32, DataSize::D32));
    let store = access(Message::store(Sfid::Ugm, AddressSize::A32, DataSize::D32));

    let mut function = Function::new();
    let code = &mut *function;
    let top = code.label();
    let bottom = code.label();

    let group_id = header.ty(UD).sub(1).region(Region::V0W1H0);
    emit(code, mul(S1, first.ty(UD), group_id, scalar(group_size, UW, 2)).no_mask())?;
    emit(code, add(S16, index.ty(UD), first.ty(UD).region(Region::V0W1H0), local_ids.ty(UW)))?;

    code.bind(top)?;
    let past_the_end = Condition::new(Test::GreaterOrEqual, F0_0);
    emit(code, cmp(S16, NULL.ty(UD), index.ty(UD), n).condition(past_the_end))?;
    code.push(r#break(S16, bottom, bottom).predicate(F0_0))?;
    emit(code, shl(S16, one(offset)?.ty(UD), index.ty(UD), Imm::uw(2)))?;
    for (data, surface) in [x, y].into_iter().zip(surfaces) {
        emit(code, send(S16, two(data)?, two(offset)?, NULL, load).surface(Surface::table(surface)))?;
    }
    emit(
        code,
        mad(S16, one(y)?.ty(F), one(y)?.ty(F), a.register.ty(F).sub(a.byte / 4).strides(Strides::V0H0), one(x)?.ty(F)),
    )?;
    emit(code, send(S16, NULL, two(offset)?, two(y)?, store).surface(Surface::table(surfaces[1])))?;
    emit(code, add(S16, index.ty(UD), index.ty(UD), grid_size))?;
    code.bind(bottom)?;
    code.push(r#while(S16, top))?;

    // A thread ends with a message from the top of the register file.
    emit(code, mov(S8, r![127].ty(UD), header.ty(UD)).no_mask())?;
    emit(code, send(S8, NULL, r![127], NULL, Message::gateway(Gateway::Open)).no_mask().eot())?;
    Ok((kernel, function.finish()?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: saxpy OUT")?;
    let (kernel, program) = saxpy()?;
    for decoded in program.instructions() {
        let (offset, instruction) = decoded?;
        println!("{offset:4}  {}", instruction.display().syntax(Syntax::Iga));
    }
    Ok(std::fs::write(path, zebin::write(&[(&kernel, &program)])?)?)
}
