//! Writes `y[i] += a * x[i]` as a zebin: `cargo run -p isa-xe --example saxpy_xe -- OUT`.
//!
//! In OpenCL it is `saxpy(float a, uint n, global float *x, global float *y)`. It has not run on hardware.

use std::error::Error;

use isa_xe::Simd::*;
use isa_xe::Type::*;
use isa_xe::zebin::{self, HEADER, Kernel, Payload, Supplied};
use isa_xe::*;

fn saxpy() -> Result<(Kernel, Program<XeHpg>), Box<dyn Error>> {
    let mut kernel = Kernel::new("saxpy", S16)?;
    let [local_ids, ..] = kernel.local_ids()?;
    let a = kernel.parameter(4, 4)?;
    let n = kernel.parameter(4, 4)?;
    let surfaces = [kernel.surface()?, kernel.surface()?];
    let group_size = kernel.supplied(Supplied::EnqueuedLocalSize)?;
    let grid_size = kernel.supplied(Supplied::GlobalSize)?;
    let scalar = |at: Payload, ty: Type, size: u32| at.register.ty(ty).sub(at.byte / size).region(Region::V0W1H0);
    let access = |message: Message| message.address_type(AddressType::Bti);
    let load = access(Message::load(Sfid::Ugm, AddressSize::A32, DataSize::D32));
    let store = access(Message::store(Sfid::Ugm, AddressSize::A32, DataSize::D32));

    let mut f = Function::new();
    let [first, last]: [Grf; 2] = f.registers();
    // A word for each of 16 lanes takes two registers, and an operand of the ALU names the first.
    let [index, offset, x, y]: [Grf<2>; 4] = f.registers();
    let typed = |pair: Grf<2>, ty: Type| pair.part::<1>(0).map(|first| first.ty(ty));
    let index = typed(index, UD)?;

    let group = HEADER.ty(UD).sub(1).region(Region::V0W1H0);
    f.push(mul(S1, first.ty(UD), group, scalar(group_size, UW, 2)).no_mask())?;
    f.push(add(S16, index, first.ty(UD).region(Region::V0W1H0), local_ids.ty(UW)))?;

    f.begin_loop()?;
    f.push(cmp(S16, NULL.ty(UD), index, scalar(n, UD, 4)).condition(Condition::new(Test::GreaterOrEqual, F0_0)))?;
    f.break_if((S16, F0_0))?;
    f.push(shl(S16, typed(offset, UD)?, index, Imm::uw(2)))?;
    for (data, surface) in [x, y].into_iter().zip(surfaces) {
        f.push(send(S16, data, offset, NULL, load).surface(Surface::table(surface)))?;
    }
    let a = a.register.ty(F).sub(a.byte / 4).strides(Strides::V0H0);
    f.push(mad(S16, typed(y, F)?, typed(y, F)?, a, typed(x, F)?))?;
    f.push(send(S16, NULL, offset, y, store).surface(Surface::table(surfaces[1])))?;
    f.push(add(S16, index, index, scalar(grid_size, UD, 4)))?;
    f.end_loop()?;

    f.push(mov(S8, last.ty(UD), HEADER.ty(UD)).no_mask())?;
    f.push(send(S8, NULL, last, NULL, Message::gateway(Gateway::Open)).no_mask().eot())?;
    Ok((kernel, f.finish()?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: saxpy_xe OUT")?;
    let (kernel, program) = saxpy()?;
    for decoded in program.instructions() {
        let (offset, instruction) = decoded?;
        println!("{offset:4}  {}", instruction.display().syntax(Syntax::Iga));
    }
    Ok(std::fs::write(path, zebin::write(&[(&kernel, &program)])?)?)
}
