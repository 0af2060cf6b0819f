isa_core::isa! {
    target Toy = "toy";
    format Long: 32 { 0..4 => opcode, 7 => short: bool, 8..32 => a: u24, .. => reserved, syntax "{mnemonic} {a}" short(" short"); }
    Long { 0 => push }

    compaction: 16 flag 7 {
        0..4 => 0..5,
        3..6 => 8..11,
        8..10 => sizes(16..20),
        10..12 => absent(20..24),
        case 30 in [1] { 12..16 => 24..28 }
        table sizes [1, 2, 4];
    }
}

fn main() {}
