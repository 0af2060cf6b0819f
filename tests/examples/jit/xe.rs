//! The back end for `isa-xe`, with 16 lanes. A word for each takes two registers.

use isa_kernel::Sequences;
use isa_xe::Simd::{S8, S16};
use isa_xe::Type::{F, HF, UD, UW};
use isa_xe::isa_core::IntoOperand;
use isa_xe::zebin::{self, Kernel, Payload};
use isa_xe::*;

use crate::backend::{Backend, Compiled, Element, Op, Order, Outcome, Source, Value};

/// The words of the header that have the group's x and y.
const GROUP_IDS: [u32; 2] = [1, 6];

pub struct Arc {
    kernel: Kernel,
    f: Function<XeHpg>,
    local_ids: Grf<1>,
}

/// An operand names the first of its registers.
fn typed(value: Value, ty: Type) -> Outcome<Operand> {
    Ok(value.part_as::<Grf>(0)?.ty(ty).into_operand())
}

fn size(element: Element) -> DataSize {
    if element == Element::F16 { DataSize::D16U32 } else { DataSize::D32 }
}

impl Arc {
    /// Gives each lane some words of a register.
    fn spread(&mut self, register: Grf<1>, first: u32, words: u32) -> Outcome<Value> {
        let value = self.value(words)?;
        let stride = if words == 2 { Stride::H2 } else { Stride::H1 };
        for (channel, half) in [(Channel::M0, 0), (Channel::M8, 1)] {
            for word in 0..words {
                let to = value.part_as::<Grf>(half * words)?.ty(UD).sub(word).stride(stride);
                self.f.push(mov(S8, to, register.ty(UD).sub(first + word).region(Region::V0W1H0)).channel(channel))?;
            }
        }
        Ok(value)
    }
}

impl Backend for Arc {
    type Chip = XeHpg;

    fn start(name: &str, threads: u32, pointers: usize, numbers: usize) -> Outcome<(Self, Vec<Value>)> {
        let mut kernel = Kernel::new(name, S16)?;
        let [local_ids, ..] = kernel.block_size([threads, 1, 1])?.local_ids()?;
        let mut this = Self { kernel, f: Function::new(), local_ids };
        let mut values = Vec::new();
        for at in 0..pointers + numbers {
            let (payload, words) =
                if at < pointers { (this.kernel.buffer_parameter()?, 2) } else { (this.kernel.parameter(4, 4)?, 1) };
            let Payload { register, byte, .. } = payload;
            values.push(this.spread(register, byte / 4, words)?);
        }
        Ok((this, values))
    }

    fn function(&mut self) -> &mut Function<XeHpg> {
        &mut self.f
    }

    fn value(&mut self, words: u32) -> Outcome<Value> {
        Ok(self.f.span::<Grf>(2 * words)?)
    }

    fn thread(&mut self) -> Outcome<Value> {
        let index = self.value(1)?;
        self.f.push(mov(S16, typed(index, UD)?, self.local_ids.ty(UW)))?;
        Ok(index)
    }

    fn block(&mut self, axis: usize) -> Outcome<Value> {
        self.spread(zebin::HEADER, GROUP_IDS[axis], 1)
    }

    fn compute(&mut self, op: Op, result: Value, a: Value, b: Source) -> Outcome {
        let ty = if matches!(op, Op::AddFloats | Op::MultiplyFloats | Op::LargerFloat) { F } else { UD };
        let [result, a, b] = [typed(result, ty)?, typed(a, ty)?, source(b, ty)?];
        match op {
            Op::Add | Op::AddFloats => self.f.push(add(S16, result, a, b)),
            Op::And => self.f.push(and(S16, result, a, b)),
            Op::ShiftLeft => self.f.push(shl(S16, result, a, b)),
            Op::ShiftRight => self.f.push(shr(S16, result, a, b)),
            Op::MultiplyFloats => self.f.push(mul(S16, result, a, b)),
            Op::LargerFloat => self.f.push(sel(S16, result, a, b).condition(Selection::new(Test::GreaterOrEqual))),
        }?;
        Ok(())
    }

    fn compare(&mut self, order: Order, a: Value, b: Source) -> Outcome<<XeHpg as Sequences>::Condition> {
        let test = match order {
            Order::Below => Test::Less,
            Order::NotBelow => Test::GreaterOrEqual,
        };
        self.f.push(cmp(S16, NULL.ty(UD), typed(a, UD)?, source(b, UD)?).condition(Condition::new(test, F0_0)))?;
        Ok((S16, F0_0).into())
    }

    fn load(&mut self, element: Element, address: Value) -> Outcome<Value> {
        let loaded = self.value(1)?;
        self.f.push(send(S16, loaded, address, NULL, Message::load(Sfid::Ugm, AddressSize::A64, size(element))))?;
        if element == Element::F32 {
            return Ok(loaded);
        }
        let value = self.value(1)?;
        self.f.push(mov(S16, typed(value, F)?, loaded.part_as::<Grf>(0)?.ty(HF).region(Region::V2W1H0)))?;
        Ok(value)
    }

    fn store(&mut self, element: Element, address: Value, mut value: Value) -> Outcome {
        if element == Element::F16 {
            let whole = typed(value, F)?;
            value = self.value(1)?;
            self.f.push(mov(S16, value.part_as::<Grf>(0)?.ty(HF).stride(Stride::H2), whole))?;
        }
        self.f.push(send(S16, NULL, address, value, Message::store(Sfid::Ugm, AddressSize::A64, size(element))))?;
        Ok(())
    }

    fn look_up(&mut self, table: &[u8], index: Value) -> Outcome<Value> {
        let table = self.f.data(Data::constant(table).aligned(4))?;
        let start = self.f.register();
        zebin::load_address(&mut self.f, start, table)?;
        let start = self.spread(start, 0, 2)?;
        let address = self.address(start, index, 4)?;
        self.load(Element::F32, address)
    }

    fn finish(mut self, _: &str) -> Outcome<Compiled> {
        let last = self.f.register::<Grf>();
        self.f.push(mov(S8, last.ty(UD), zebin::HEADER.ty(UD)).no_mask())?;
        self.f.push(send(S8, NULL, last, NULL, Message::gateway(Gateway::Open)).no_mask().eot())?;
        let program = self.f.finish()?;
        Ok(Compiled { object: zebin::write(&[(&self.kernel, &program)])?, usage: Usage::of(&program).to_string() })
    }
}

fn source(source: Source, ty: Type) -> Outcome<Operand> {
    match source {
        Source::Value(value) => typed(value, ty),
        Source::Integer(number) => Ok(Imm::ud(number).into_operand()),
        Source::Float(number) => Ok(Imm::f(number).into_operand()),
    }
}
