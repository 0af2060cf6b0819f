//! The back end for `isa-gfx9`. What its chips do differently is in [`Generation`].

use isa_core::Position;
use isa_gfx9::code_object::{self, FLAT_IS_GLOBAL, Input, Kernel};
use isa_gfx9::*;
use isa_kernel::Sequences;

use crate::backend::{Backend, Bits, Compiled, Cooperative, Element, Op, Order, Outcome, Source, Tiling, Value};

type Pushed = Result<Position, BuildError>;

pub trait Generation: Chip {
    const TILING: Option<Tiling> = None;

    fn load(f: &mut Function<Self>, bytes: u32, value: Value, address: Value) -> Pushed;
    fn store(f: &mut Function<Self>, bytes: u32, address: Value, value: Value) -> Pushed;

    fn sums(f: &mut Function<Self>, words: u32) -> Result<Value, BuildError> {
        f.span::<Vgpr>(words)
    }

    fn read_sum(_: &mut Function<Self>, sum: Value) -> Result<Value, BuildError> {
        Ok(sum)
    }

    fn multiply_tiles(_: &mut Function<Self>, _sum: Value, _a: Value, _b: Value) -> Pushed {
        Err(BuildError::message("this chip has no matrix instructions"))
    }
}

/// It has only flat addresses. Our word that they are global lets loads be waited for one by one.
impl Generation for Gfx803 {
    fn load(f: &mut Function<Self>, bytes: u32, value: Value, address: Value) -> Pushed {
        let load = match bytes {
            2 => f.push(flat_load_ushort(value, address)),
            _ => f.push(flat_load_dword(value, address)),
        }?;
        f.assume(load, &FLAT_IS_GLOBAL).map(|()| load)
    }

    fn store(f: &mut Function<Self>, bytes: u32, address: Value, value: Value) -> Pushed {
        let store = match bytes {
            2 => f.push(flat_store_short(address, value)),
            _ => f.push(flat_store_dword(address, value)),
        }?;
        f.assume(store, &FLAT_IS_GLOBAL).map(|()| store)
    }
}

fn load_global<T: Chip + target::Gfx9>(f: &mut Function<T>, bytes: u32, value: Value, address: Value) -> Pushed {
    match bytes {
        2 => f.push(global_load_ushort(value, address, Off::Off)),
        4 => f.push(global_load_dword(value, address, Off::Off)),
        _ => f.push(global_load_dwordx2(value, address, Off::Off)),
    }
}

fn store_global<T: Chip + target::Gfx9>(f: &mut Function<T>, bytes: u32, address: Value, value: Value) -> Pushed {
    match bytes {
        2 => f.push(global_store_short(address, value, Off::Off)),
        _ => f.push(global_store_dword(address, value, Off::Off)),
    }
}

const MFMA: Tiling = Tiling {
    lanes: 64,
    rows: 16,
    factor: [&[Bits { from: 0, count: 4, to: 0 }], &[Bits { from: 4, count: 2, to: 2 }]],
    result: [&[Bits { from: 4, count: 2, to: 2 }], &[Bits { from: 0, count: 4, to: 0 }]],
    step: |register| [register, 0],
};

/// The chips with global addresses, each with its product if it has one.
macro_rules! generations {
    ($($chip:ty $(: $product:ident)?;)*) => {$(
        impl Generation for $chip {
            fn load(f: &mut Function<Self>, bytes: u32, value: Value, address: Value) -> Pushed {
                load_global(f, bytes, value, address)
            }

            fn store(f: &mut Function<Self>, bytes: u32, address: Value, value: Value) -> Pushed {
                store_global(f, bytes, address, value)
            }

            $(
                const TILING: Option<Tiling> = Some(MFMA);

                fn multiply_tiles(f: &mut Function<Self>, sum: Value, a: Value, b: Value) -> Pushed {
                    f.push($product(sum, a, b, sum))
                }
            )?
        }
    )*};
}

generations! {
    Gfx900;
    Gfx906;
    Gfx90a: v_mfma_f32_16x16x16f16;
    Gfx942: v_mfma_f32_16x16x16_f16;
    Gfx950: v_mfma_f32_16x16x16_f16;
}

/// Its products add only to accumulators.
impl Generation for Gfx908 {
    const TILING: Option<Tiling> = Some(MFMA);

    fn load(f: &mut Function<Self>, bytes: u32, value: Value, address: Value) -> Pushed {
        load_global(f, bytes, value, address)
    }

    fn store(f: &mut Function<Self>, bytes: u32, address: Value, value: Value) -> Pushed {
        store_global(f, bytes, address, value)
    }

    fn sums(f: &mut Function<Self>, words: u32) -> Result<Value, BuildError> {
        f.span::<Agpr>(words)
    }

    fn read_sum(f: &mut Function<Self>, sum: Value) -> Result<Value, BuildError> {
        let value = f.span::<Vgpr>(1)?;
        f.push(v_accvgpr_read_b32(value, sum)).map(|_| value)
    }

    fn multiply_tiles(f: &mut Function<Self>, sum: Value, a: Value, b: Value) -> Pushed {
        f.push(v_mfma_f32_16x16x16f16(sum, a, b, sum))
    }
}

pub struct Gcn<T: Generation> {
    kernel: Kernel<T>,
    f: Function<T>,
    thread: Value,
    blocks: [Value; 2],
}

impl<T: Generation> Backend for Gcn<T> {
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
                f.push(s_load_dwordx2(value, base).offset(kernel.buffer_parameter()?))?;
            } else {
                f.push(s_load_dword(value, base).offset(kernel.parameter(4, 4)?))?;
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

    /// With one row of threads, any other coordinates in its register are zero.
    fn thread(&mut self) -> Outcome<Value> {
        Ok(self.thread)
    }

    fn block(&mut self, axis: usize) -> Outcome<Value> {
        let index = self.value(1)?;
        self.f.push(v_mov_b32(index, self.blocks[axis]))?;
        Ok(index)
    }

    fn compute(&mut self, op: Op, result: Value, a: Value, b: Source) -> Outcome {
        let b = b.operand();
        match op {
            Op::Add => self.f.push(v_add_co_u32(result, VCC, b, a)),
            Op::And => self.f.push(v_and_b32(result, b, a)),
            Op::ShiftLeft => self.f.push(v_lshlrev_b32(result, b, a)),
            Op::ShiftRight => self.f.push(v_lshrrev_b32(result, b, a)),
            Op::AddFloats => self.f.push(v_add_f32(result, b, a)),
            Op::MultiplyFloats => self.f.push(v_mul_f32(result, b, a)),
            Op::LargerFloat => self.f.push(v_max_f32(result, b, a)),
        }?;
        Ok(())
    }

    /// Only the encoding that writes `vcc` takes a literal.
    fn compare(&mut self, order: Order, a: Value, b: Source) -> Outcome<<T as Sequences>::Condition> {
        match order {
            Order::Below => self.f.push(v_cmp_gt_u32(VCC, b.operand(), a)),
            Order::NotBelow => self.f.push(v_cmp_le_u32(VCC, b.operand(), a)),
        }?;
        Ok(VCC.into())
    }

    fn load(&mut self, element: Element, address: Value) -> Outcome<Value> {
        let value = self.value(1)?;
        T::load(&mut self.f, element.bytes(), value, address)?;
        if element == Element::F16 {
            self.f.push(v_cvt_f32_f16(value, value))?;
        }
        Ok(value)
    }

    fn store(&mut self, element: Element, address: Value, mut value: Value) -> Outcome {
        if element == Element::F16 {
            let half = self.value(1)?;
            self.f.push(v_cvt_f16_f32(half, std::mem::replace(&mut value, half)))?;
        }
        T::store(&mut self.f, element.bytes(), address, value)?;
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

impl<T: Generation> Cooperative for Gcn<T> {
    const TILING: Option<Tiling> = T::TILING;

    fn share(&mut self, bytes: u32) -> Outcome<u32> {
        // gfx803 takes `m0` for the end of shared memory.
        self.f.constant(M0, u32::MAX.to_le_bytes())?;
        Ok(self.kernel.shared_memory(bytes, 4)?)
    }

    fn load_shared(&mut self, address: Value, offset: u32) -> Outcome<Value> {
        let value = self.value(1)?;
        self.f.push(ds_read_b32(value, address).offset(offset))?;
        Ok(value)
    }

    fn store_shared(&mut self, address: Value, offset: u32, value: Value) -> Outcome {
        self.f.push(ds_write_b32(address, value).offset(offset))?;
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
        let tile = self.value(2)?;
        T::load(&mut self.f, 8, tile, addresses[0])?;
        Ok(tile)
    }

    fn sums(&mut self, words: u32) -> Outcome<Value> {
        Ok(T::sums(&mut self.f, words)?)
    }

    fn read_sum(&mut self, sum: Value) -> Outcome<Value> {
        Ok(T::read_sum(&mut self.f, sum)?)
    }

    fn multiply_tiles(&mut self, sum: Value, a: Value, b: Value) -> Outcome {
        T::multiply_tiles(&mut self.f, sum, a, b)?;
        Ok(())
    }
}
