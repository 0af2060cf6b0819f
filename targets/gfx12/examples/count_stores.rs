//! Instruments a compiled code object: `cargo run -p isa-gfx12 --example count_stores -- IN KERNEL OUT`.
//!
//! Each lane adds one to a new variable, `stores`, before each of the kernel's own stores to global memory. The host
//! reads it afterwards, as with `hipModuleGetGlobal`. It has not run on a GPU.

use std::error::Error;

use isa_gfx12::address::load_address;
use isa_gfx12::code_object::{Edit, Object};
use isa_gfx12::isa_core::{Data, Named};
use isa_gfx12::*;

/// Code that counts, in registers from these numbers on.
fn counter(scalars: u32, vectors: u32) -> Result<Program<Gfx1200>, BuildError> {
    let base = Sgpr::<2>::at(scalars.next_multiple_of(2))?;
    let saved = Sgpr::new(base.index() + 2)?;
    let zero = Vgpr::new(vectors)?;
    let one = Vgpr::new(vectors + 1)?;
    let mut code = Code::new();
    let stores = code.symbol("stores");
    // The kernel may need `scc` later, and computing an address changes it.
    code.push(s_cselect_b32(saved, 1, 0))?;
    load_address(&mut code, base, stores)?;
    code.push(s_cmp_lg_u32(saved, 0))?;
    code.push(v_mov_b32(zero, 0))?;
    code.push(v_mov_b32(one, 1))?;
    code.push(global_atomic_add_u32(zero, one, base).scope(Scope::Dev))?;
    code.finish()
}

/// The new object, and how many stores it counts.
fn instrument(file: &[u8], name: &str) -> Result<(Vec<u8>, usize), Box<dyn Error>> {
    let mut object = Object::<Gfx1200>::read(file)?;
    let kernel = object.kernels()?.into_iter().find(|kernel| kernel.name == name).ok_or("no kernel has this name")?;
    let count = counter(kernel.scalar_registers, kernel.vector_registers)?;
    let mut variable = Code::new();
    variable.data(Data::zeroed(4).named("stores"))?;
    let variable = variable.finish()?;

    let mut edit = Edit::new();
    edit.define(&variable);
    let mut stores = 0;
    for (location, instruction) in object.instructions(name)? {
        if instruction.opcode().name().starts_with("global_store") {
            edit.insert(location, &count);
            stores += 1;
        } else if instruction.opcode() == Opcode::SClause {
            // A clause is only a hint, and cannot have other instructions inside.
            edit.remove(location);
        }
    }
    object.apply(&edit)?;
    // What the new code must wait for depends on what is around it.
    object.fix()?;
    Ok((object.write()?, stores))
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, kernel, output] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: count_stores IN KERNEL OUT".into());
    };
    let (file, stores) = instrument(&std::fs::read(input)?, kernel)?;
    println!("{stores} stores of `{kernel}` add to `stores`");
    Ok(std::fs::write(output, file)?)
}
