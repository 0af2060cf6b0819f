isa_core::isa! {
    target Toy = "toy";
    enum Select { Nothing, Half }
    enum Unit { Alu }
    property unit: Unit;
    format Alu<Kept: bool = false, Kind: Select = Select::Nothing>: 8 { 0..8 => opcode, syntax "{mnemonic}"; }
    Alu {
        1 => number<Kept = 4>,
        2 => other_enum<Kind = Unit::Alu>,
        3 => misspelt<Kind = Select::Halve>,
        4 => wrong_value { is unit = Select::Half; },
        5 => undeclared { is waits; },
    }
}

fn main() {}
