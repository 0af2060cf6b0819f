//! What the models of all targets have in common, on code that no compiler would write.

use isa_core::module::Module;
use isa_core::{Code, Flow, Instruction};
use isa_harness::{check, sample_count, samples};
use isa_kernel::Hazards;
use isa_kernel::hazard::{self, Refusal};
use isa_tests::for_every_target;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

for_every_target! {
    any_instructions_can_be_checked_and_each_cure_can_be_placed,
}

fn module<T: Hazards>(instructions: &[Instruction<T>]) -> Module {
    let mut code = Code::<T>::new();
    instructions.iter().for_each(|&instruction| _ = code.push(instruction).unwrap());
    code.finish().unwrap().module().clone()
}

fn any_instructions_can_be_checked_and_each_cure_can_be_placed<T: Hazards>() {
    let all = samples::<T>(2);
    check(100 * sample_count(1), vec(select(all.clone()), 1..40), |code| {
        let findings = hazard::check::<T>(&module(&code));
        prop_assert!(findings.iter().all(|finding| finding.site.section_offset < module(&code).sections[0].size()));
        Ok(())
    });

    let stays = |it: &Instruction<T>| it.flow_if_taken() == Flow::Next && it.addresses().next().is_none();
    let is_allowed = |it: &Instruction<T>| hazard::fix::<T>(&mut module(&[*it]), None).is_ok();
    let straight = Vec::from_iter(all.into_iter().filter(stays).filter(is_allowed));
    check(100 * sample_count(1), vec(select(straight), 1..40), |code| {
        let mut fixed = module(&code);
        match hazard::fix::<T>(&mut fixed, None) {
            Ok(_) => {
                let once = fixed.sections[0].bytes.clone();
                hazard::fix::<T>(&mut fixed, None).unwrap();
                prop_assert_eq!(&fixed.sections[0].bytes, &once);
            }
            Err(Refusal::Findings(left)) => prop_assert!(left.iter().all(|it| it.cures.is_empty()), "{}", left[0]),
            // An instruction that reads its own address pins the code.
            Err(Refusal::Layout(error)) => prop_assert!(error.message().contains("nothing may move"), "{error}"),
        }
        Ok(())
    });
}
