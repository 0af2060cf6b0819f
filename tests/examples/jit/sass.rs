//! The back end for one of NVIDIA's chips, which `nvidia.rs` names.

use isa_core::Register;
use isa_kernel::Sequences;
use isa_nvidia::cubin::Kernel;

use super::family::*;
use super::{Gpu, load_uniform};
use crate::backend::{Backend, Bits, Compiled, Cooperative, Element, Op, Order, Outcome, Source, Tiling, Value};

/// The truth table of `LOP3` for its first two sources.
const AND: u8 = 0xf0 & 0xcc;

pub struct Sass {
    kernel: Kernel<Gpu>,
    f: Function<Gpu>,
    memory: UReg<2>,
}

impl Sass {
    fn special(&mut self, special: Special) -> Outcome<Value> {
        let value = self.value(1)?;
        self.f.push(s2r(value, special))?;
        Ok(value)
    }
}

impl Backend for Sass {
    type Chip = Gpu;

    fn start(name: &str, threads: u32, pointers: usize, numbers: usize) -> Outcome<(Self, Vec<Value>)> {
        let mut kernel = Kernel::new(name);
        kernel.block_size([threads, 1, 1]);
        let mut f = Function::new();
        let memory = f.register();
        f.push(load_uniform(memory, Gpu::memory_descriptor()).size(Size::B64))?;
        let mut values = Vec::new();
        for at in 0..pointers + numbers {
            let (bytes, size) = if at < pointers { (8, Size::B64) } else { (4, Size::B32) };
            let value = f.span::<UReg>(bytes / 4)?;
            f.push(load_uniform(value, kernel.parameter(bytes, bytes)?).size(size))?;
            values.push(value);
        }
        Ok((Self { kernel, f, memory }, values))
    }

    fn function(&mut self) -> &mut Function<Gpu> {
        &mut self.f
    }

    fn value(&mut self, words: u32) -> Outcome<Value> {
        Ok(self.f.span::<Reg>(words)?)
    }

    fn thread(&mut self) -> Outcome<Value> {
        self.special(Special::TidX)
    }

    fn block(&mut self, axis: usize) -> Outcome<Value> {
        self.special([Special::CtaIdX, Special::CtaIdY][axis])
    }

    fn compute(&mut self, op: Op, result: Value, a: Value, b: Source) -> Outcome {
        let b = b.operand();
        match op {
            Op::Add => self.f.push(iadd3(result, a, b, RZ)),
            Op::And => self.f.push(lop3(result, a, b, RZ, AND)),
            Op::ShiftLeft => self.f.push(shf(Direction::Left, ShiftType::U32, result, a, b, RZ)),
            Op::ShiftRight => self.f.push(shf(Direction::Right, ShiftType::U32, result, RZ, b, a).high()),
            Op::AddFloats => self.f.push(fadd(result, a, b)),
            Op::MultiplyFloats => self.f.push(fmul(result, a, b)),
            Op::LargerFloat => self.f.push(fmnmx(result, a, b, !PT)),
        }?;
        Ok(())
    }

    fn compare(&mut self, order: Order, a: Value, b: Source) -> Outcome<<Gpu as Sequences>::Condition> {
        let holds = self.f.condition();
        let compare = match order {
            Order::Below => Compare::Lt,
            Order::NotBelow => Compare::Ge,
        };
        self.f.push(isetp(compare, holds, a, b.operand()).unsigned())?;
        Ok(holds.into())
    }

    fn load(&mut self, element: Element, address: Value) -> Outcome<Value> {
        let value = self.f.register::<Reg>();
        let load = ldg(value, address).descriptor(self.memory);
        if element == Element::F16 {
            self.f.push(load.size(Size::U16))?;
            self.f.push(hadd2_f32(value, -RZ, value.swizzle(Swizzle::H0H0)))?;
        } else {
            self.f.push(load)?;
        }
        Ok(value.range())
    }

    fn store(&mut self, element: Element, address: Value, value: Value) -> Outcome {
        if element == Element::F16 {
            let half = self.value(1)?;
            self.f.push(f2fp_pack_ab(PackedType::F16, half, RZ, value))?;
            self.f.push(stg(address, half).descriptor(self.memory).size(Size::U16))?;
        } else {
            self.f.push(stg(address, value).descriptor(self.memory))?;
        }
        Ok(())
    }

    fn look_up(&mut self, table: &[u8], index: Value) -> Outcome<Value> {
        let table = cubin::constant(&mut self.f, table, 4)?;
        let offset = self.apply(Op::ShiftLeft, index, Source::Integer(2))?;
        let value = self.value(1)?;
        self.f.push(ldc(value, table).index(offset))?;
        Ok(value)
    }

    fn finish(mut self, _: &str) -> Outcome<Compiled> {
        self.f.push(exit())?;
        let program = self.f.finish()?;
        Ok(Compiled { object: cubin::write(&[(&self.kernel, &program)])?, usage: Usage::of(&program).to_string() })
    }
}

/// A tile is two products of 16 by 8, side by side.
impl Cooperative for Sass {
    const TILING: Option<Tiling> = Some(Tiling {
        lanes: 32,
        rows: 8,
        factor: [&[Bits { from: 2, count: 3, to: 0 }], &[Bits { from: 0, count: 2, to: 2 }]],
        result: [&[Bits { from: 2, count: 3, to: 0 }], &[Bits { from: 0, count: 2, to: 1 }]],
        step: |register| [register / 2 % 2 * 8, register / 4 * 8 + register % 2],
    });

    fn share(&mut self, bytes: u32) -> Outcome<u32> {
        Ok(self.kernel.shared_memory(bytes, 4)?)
    }

    fn load_shared(&mut self, address: Value, offset: u32) -> Outcome<Value> {
        let value = self.value(1)?;
        self.f.push(lds(value, address).offset(offset))?;
        Ok(value)
    }

    fn store_shared(&mut self, address: Value, offset: u32, value: Value) -> Outcome {
        self.f.push(sts(address, value).offset(offset))?;
        Ok(())
    }

    fn barrier(&mut self) -> Outcome {
        Ok(fence::barrier(&mut self.f)?)
    }

    fn multiply(&mut self, a: Value, b: Value) -> Outcome<Value> {
        let product = self.value(1)?;
        self.f.push(imad(product, a, b, RZ))?;
        Ok(product)
    }

    /// The first factor's registers take the two rows in turns, and the second's one after the other.
    fn load_tile(&mut self, is_first_factor: bool, addresses: &[Value]) -> Outcome<Value> {
        let tile = self.value(4)?;
        for (&address, row) in addresses.iter().zip(0..) {
            for word in 0..2 {
                let register = tile.part(if is_first_factor { 2 * word + row } else { 2 * row + word }, 1)?;
                self.f.push(ldg(register, address).descriptor(self.memory).offset(4 * word))?;
            }
        }
        Ok(tile)
    }

    fn multiply_tiles(&mut self, sum: Value, a: Value, b: Value) -> Outcome {
        for half in 0..2 {
            let sum = sum.part(4 * half, 4)?;
            self.f.push(hmma(HmmaShape::M16N8K16, Accumulator::F32, sum, a, b.part(2 * half, 2)?, sum))?;
        }
        Ok(())
    }
}
