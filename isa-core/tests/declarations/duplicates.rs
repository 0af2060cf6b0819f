isa_core::isa! {
    target Toy = "toy";
    modifier Size: 2 { Byte = 0, Half = 0, Word = 2, Word = 3 }
    modifier Side: 1 { Left "l", Low "L" }
    let Narrow = u4;
    let Narrow = u3;
    register Reg "r" 0..4 { SP = 4 "sp", SP = 5 "fp" }
    format Twice: 8 { 0..4 => opcode, 4..8 => a: u4, 4..8 => a: u4, syntax "{mnemonic} {a}"; }
    Twice { 0 => push }
}

fn main() {}
