//! What the tests of builders and of code objects share.

use isa_amdgpu::code_object::{self, Kernel, Processor};
use isa_core::{Build, Code, Instruction, Target};

pub fn hex<T: Target>(builder: impl Build<T>) -> String {
    Instruction::new(builder).unwrap().bytes().iter().map(|byte| format!("{byte:02x}")).collect()
}

#[track_caller]
pub fn refuses<T: Target>(builder: impl Build<T>, words: &str) {
    let message = Instruction::new(builder).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

/// Why the kernel cannot be written with these lines as its code, or nothing.
pub fn objection<T: Processor>(kernel: &Kernel<T>, lines: &[&str]) -> String {
    let mut code = Code::new();
    for line in lines {
        code.push(line.parse::<Instruction<T>>().unwrap()).unwrap();
    }
    code_object::write(&[(kernel, &code.finish().unwrap())]).err().map_or(String::new(), |error| error.to_string())
}
