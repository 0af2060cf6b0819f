//! The back end for `isa-gfx11` and for `isa-gfx12`, with either size of wave. Each one's module says what differs.

use isa_kernel::Sequences;

use super::family::code_object::{self, Input, Kernel};
use super::family::*;
use super::{BLOCK_Y_MASK, factor_words, larger_float, tiling};
use crate::backend::{Backend, Compiled, Cooperative, Element, Op, Order, Outcome, Source, Tiling, Value};

pub struct Rdna<T: Chip> {
    kernel: Kernel<T>,
    f: Function<T>,
    thread: Value,
    blocks: [Value; 2],
}

impl<T: Chip> Backend for Rdna<T> {
    type Chip = T;

    fn start(name: &str, threads: u32, pointers: usize, numbers: usize) -> Outcome<(Self, Vec<Value>)> {
        let mut kernel = Kernel::new(name);
        kernel.block_size([threads, 1, 1]);
        let [base, thread, x, y] = kernel.inputs([Input::Parameters, Input::ThreadX, Input::BlockX, Input::BlockY])?;
        let mut f = Function::new();
        let mut values = Vec::new();
        for at in 0..pointers + numbers {
            let value = f.span::<Sgpr>(if at < pointers { 2 } else { 1 })?;
            if at < pointers {
                f.push(s_load_b64(value, base).offset(kernel.buffer_parameter()?))?;
            } else {
                f.push(s_load_b32(value, base).offset(kernel.parameter(4, 4)?))?;
            }
            values.push(value);
        }
        Ok((Self { kernel, f, thread, blocks: [x, y] }, values))
    }

    fn function(&mut self) -> &mut Function<T> {
        &mut self.f
    }

    fn value(&mut self, words: u32) -> Outcome<Value> {
        Ok(self.f.span::<Vgpr>(words)?)
    }

    /// With one row of threads, the other coordinates in its register are zero.
    fn thread(&mut self) -> Outcome<Value> {
        Ok(self.thread)
    }

    fn block(&mut self, axis: usize) -> Outcome<Value> {
        let index = self.value(1)?;
        self.f.push(v_mov_b32(index, self.blocks[axis]))?;
        match BLOCK_Y_MASK.filter(|_| axis == 1) {
            Some(mask) => self.apply(Op::And, index, Source::Integer(mask)),
            None => Ok(index),
        }
    }

    fn compute(&mut self, op: Op, result: Value, a: Value, b: Source) -> Outcome {
        let b = b.operand();
        match op {
            Op::Add => self.f.push(v_add_nc_u32(result, b, a)),
            Op::And => self.f.push(v_and_b32(result, b, a)),
            Op::ShiftLeft => self.f.push(v_lshlrev_b32(result, b, a)),
            Op::ShiftRight => self.f.push(v_lshrrev_b32(result, b, a)),
            Op::AddFloats => self.f.push(v_add_f32(result, b, a)),
            Op::MultiplyFloats => self.f.push(v_mul_f32(result, b, a)),
            Op::LargerFloat => self.f.push(larger_float(result, b, a)),
        }?;
        Ok(())
    }

    fn compare(&mut self, order: Order, a: Value, b: Source) -> Outcome<<T as Sequences>::Condition> {
        let mask = self.f.condition();
        match order {
            Order::Below => self.f.push(v_cmp_lt_u32(mask, a, b.operand())),
            Order::NotBelow => self.f.push(v_cmp_ge_u32(mask, a, b.operand())),
        }?;
        Ok(mask.into())
    }

    fn load(&mut self, element: Element, address: Value) -> Outcome<Value> {
        let value = self.value(1)?;
        if element == Element::F16 {
            self.f.push(global_load_u16(value, address, Off::Off))?;
            self.f.push(v_cvt_f32_f16(value, value))?;
        } else {
            self.f.push(global_load_b32(value, address, Off::Off))?;
        }
        Ok(value)
    }

    fn store(&mut self, element: Element, address: Value, value: Value) -> Outcome {
        if element == Element::F16 {
            let half = self.value(1)?;
            self.f.push(v_cvt_f16_f32(half, value))?;
            self.f.push(global_store_b16(address, half, Off::Off))?;
        } else {
            self.f.push(global_store_b32(address, value, Off::Off))?;
        }
        Ok(())
    }

    fn look_up(&mut self, table: &[u8], index: Value) -> Outcome<Value> {
        let table = self.f.data(Data::constant(table).aligned(4))?;
        let start = self.f.span::<Sgpr>(2)?;
        address::load_address(&mut self.f, start, table)?;
        let address = self.address(start, index, 4)?;
        self.load(Element::F32, address)
    }

    fn finish(mut self, chip: &str) -> Outcome<Compiled> {
        self.f.push(s_endpgm())?;
        let program = self.f.finish()?;
        let object = code_object::write_for(chip, &[(&self.kernel, &program)])?;
        Ok(Compiled { object, usage: Usage::of(&program).to_string() })
    }
}

impl<T: Chip> Cooperative for Rdna<T> {
    const TILING: Option<Tiling> = Some(tiling(T::LANES));

    fn share(&mut self, bytes: u32) -> Outcome<u32> {
        Ok(self.kernel.shared_memory(bytes, 4)?)
    }

    fn load_shared(&mut self, address: Value, offset: u32) -> Outcome<Value> {
        let value = self.value(1)?;
        self.f.push(ds_load_b32(value, address).offset(offset))?;
        Ok(value)
    }

    fn store_shared(&mut self, address: Value, offset: u32, value: Value) -> Outcome {
        self.f.push(ds_store_b32(address, value).offset(offset))?;
        Ok(())
    }

    fn barrier(&mut self) -> Outcome {
        Ok(fence::barrier(&mut self.f)?)
    }

    fn multiply(&mut self, a: Value, b: Value) -> Outcome<Value> {
        let product = self.value(1)?;
        self.f.push(v_mul_lo_u32(product, a, b))?;
        Ok(product)
    }

    fn load_tile(&mut self, _: bool, addresses: &[Value]) -> Outcome<Value> {
        let tile = self.value(factor_words(T::LANES))?;
        for first in (0..tile.count()).step_by(4) {
            match tile.count() {
                2 => self.f.push(global_load_b64(tile, addresses[0], Off::Off)),
                _ => self.f.push(global_load_b128(tile.part(first, 4)?, addresses[0], Off::Off).offset(4 * first)),
            }?;
        }
        Ok(tile)
    }

    fn multiply_tiles(&mut self, sum: Value, a: Value, b: Value) -> Outcome {
        self.f.push(v_wmma_f32_16x16x16_f16(sum, a, b, sum))?;
        Ok(())
    }
}
