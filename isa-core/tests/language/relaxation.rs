//! Random programs whose branches grow. `branches` has the ISA, and the cases at the edges.

use isa_core::{Code, Instruction};
use isa_harness::check;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::branches::{Toy, jump};

/// Each block has a label, a jump to any label, so many bytes of data, another label, and an alignment.
#[test]
fn every_branch_reaches_its_label_and_nothing_else_changes() {
    check(300, vec((any::<Index>(), 0..70_usize, 0..4_u32), 1..12), |blocks| {
        let mut code = Code::<Toy>::new();
        let labels = Vec::from_iter((0..2 * blocks.len()).map(|_| code.label()));
        for (at, (to, len, log)) in blocks.iter().enumerate() {
            code.bind(labels[2 * at]).unwrap();
            code.push(jump(*to.get(&labels))).unwrap();
            code.push_bytes(&vec![at as u8; *len]);
            code.bind(labels[2 * at + 1]).unwrap();
            code.align(1 << log).unwrap();
        }
        let program = code.finish().unwrap();
        let mut rest = program.bytes();
        for (at, (to, len, log)) in blocks.iter().enumerate() {
            let start = program.bytes().len() - rest.len();
            assert_eq!(program.offset_of(labels[2 * at]), Some(start));
            let branch = Instruction::<Toy>::decode(rest).unwrap();
            let distance = program.offset_of(*to.get(&labels)).unwrap() as i64 - start as i64;
            assert_eq!(Vec::from_iter(branch.targets()), [distance]);
            // Padding that shrinks can bring a label back into reach, so only a branch well within it must be short.
            assert!(branch.size() == 2 || distance.abs() > 64);
            let end = start + branch.size() + len;
            assert_eq!(program.offset_of(labels[2 * at + 1]), Some(end));
            let expected = [vec![at as u8; *len], vec![0xee; end.next_multiple_of(1 << log) - end]].concat();
            rest = rest[branch.size()..].strip_prefix(&expected[..]).expect("the data and the padding follow");
        }
        assert!(rest.is_empty());
        Ok(())
    });
}
