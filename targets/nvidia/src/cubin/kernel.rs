//! The description of a kernel that is written.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::Error;
use crate::Processor;

const MAX_SHARED_ALIGNMENT: u32 = 1024;
const MAX_STACK: u32 = 512 * 1024;

#[derive(Clone, Copy, Debug)]
pub(super) struct Parameter {
    pub(super) offset: u32,
    pub(super) size: u32,
}

/// What the driver must know about a kernel, beside its code.
#[derive(Clone, Debug)]
pub struct Kernel<T> {
    pub(super) name: String,
    pub(super) parameters: Vec<Parameter>,
    /// The end of the static shared memory, and its alignment.
    pub(super) shared: Option<(u32, u32)>,
    pub(super) stack: u32,
    pub(super) registers: Option<u8>,
    pub(super) block_size: Option<[u32; 3]>,
    pub(super) cluster_size: Option<[u32; 3]>,
    target: PhantomData<T>,
}

impl<T: Processor> Kernel<T> {
    /// A kernel without parameters, shared memory or stack.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            parameters: Vec::new(),
            shared: None,
            stack: 0,
            registers: None,
            block_size: None,
            cluster_size: None,
            target: PhantomData,
        }
    }

    pub(super) fn error(&self, message: impl Into<String>) -> Error {
        Error { kernel: Some(self.name.clone()), message: message.into() }
    }

    pub(super) fn parameter_bytes(&self) -> u32 {
        self.parameters.last().map_or(0, |last| last.offset + last.size)
    }

    /// Adds a parameter, and returns where the code finds it.
    ///
    /// # Errors
    /// If the size is zero, the alignment is not a power of two up to 16, or the parameters pass the chip's limit:
    /// 4,352 bytes before Hopper, 32,240 there, and 31,872 on Blackwell.
    pub fn parameter(&mut self, size: u32, alignment: u32) -> Result<T::Constant, Error> {
        if size == 0 || !alignment.is_power_of_two() || alignment > 16 {
            return Err(self.error("a parameter has at least one byte, and an alignment of 1, 2, 4, 8 or 16"));
        }
        let offset = self.parameter_bytes().next_multiple_of(alignment);
        let bank = T::TRAITS.bank();
        let most = bank.end - bank.parameters;
        if offset.saturating_add(size) > most {
            return Err(self.error(format!("the parameters take more than {},{:03} bytes", most / 1000, most % 1000)));
        }
        self.parameters.push(Parameter { offset, size });
        Ok(T::in_bank(0, bank.parameters + offset))
    }

    /// Adds a pointer to global memory, and returns where the code finds it.
    ///
    /// # Errors
    /// If the parameters pass the chip's limit.
    pub fn buffer_parameter(&mut self) -> Result<T::Constant, Error> {
        self.parameter(8, 8)
    }

    /// Adds static shared memory, and returns its address. With a size of zero, that is where dynamic shared memory
    /// starts, if nothing is added later. In a cluster, the code adds `SR_CgaCtaId << 24`.
    ///
    /// # Errors
    /// If the alignment is not a power of two up to 1,024, or the memory passes what a block of the chip can have.
    pub fn shared_memory(&mut self, size: u32, alignment: u32) -> Result<u32, Error> {
        if !alignment.is_power_of_two() || alignment > MAX_SHARED_ALIGNMENT {
            return Err(self.error("shared memory has an alignment that is a power of two up to 1,024"));
        }
        let (end, so_far) = self.shared.unwrap_or((T::TRAITS.reserved_shared(), 1));
        let address = end.next_multiple_of(alignment);
        if address.saturating_add(size) > T::TRAITS.reserved_shared() + T::TRAITS.most_shared * 1024 {
            return Err(self.error(format!("the shared memory is more than {} KiB", T::TRAITS.most_shared)));
        }
        self.shared = Some((address + size, so_far.max(alignment)));
        Ok(address)
    }

    /// Sets the bytes of local memory that each thread needs below its [stack pointer](Processor::stack_pointer).
    pub fn stack(&mut self, bytes: u32) -> &mut Self {
        self.stack = bytes;
        self
    }

    /// Sets how many registers each thread starts with. The code decides that otherwise, unless it has `USETMAXREG`.
    pub fn registers(&mut self, count: u8) -> &mut Self {
        self.registers = Some(count);
        self
    }

    /// Makes the driver refuse any other number of threads in a block.
    pub fn block_size(&mut self, threads: [u32; 3]) -> &mut Self {
        self.block_size = Some(threads);
        self
    }

    /// Sets the number of blocks in a cluster. Chips before Hopper have no clusters.
    pub fn cluster_size(&mut self, blocks: [u32; 3]) -> &mut Self {
        self.cluster_size = Some(blocks);
        self
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let is_name_byte = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$');
        let exceeds = |size: Option<[u32; 3]>, most: u32| {
            size.is_some_and(|size| !(1..=most).contains(&size.into_iter().fold(1, u32::saturating_mul)))
        };
        if self.name.bytes().next().is_none_or(|first| first.is_ascii_digit()) || !self.name.bytes().all(is_name_byte) {
            Err(self.error("a name is made of letters, digits, `_` and `$`, and does not start with a digit"))
        } else if self.stack > MAX_STACK {
            Err(self.error("a stack has at most 512 KiB"))
        } else if exceeds(self.block_size, 1024) {
            Err(self.error("a block has 1 to 1,024 threads"))
        } else if self.cluster_size.is_some() && T::TRAITS.is_ampere() {
            Err(self.error(format!("{} has no clusters", T::NAME)))
        } else if exceeds(self.cluster_size, 16) {
            Err(self.error("a cluster has 1 to 16 blocks"))
        } else {
            Ok(())
        }
    }
}
