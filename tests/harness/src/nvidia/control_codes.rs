//! Our checks on ptxas's control codes, and our fences beside its own.

use isa_core::module::Module;
use isa_core::{BuildError, Code, Instruction};
use isa_nvidia::Processor;
use isa_nvidia::cubin::{self, Finding};
use isa_nvidia::fence::{self, Scope};

use super::control::{self, SHORTEST, WAITS, WHOLE, word};
use super::distances::Distances;
use super::ptx::{self, ptxas};
use super::{is_ampere, is_one_of, library, read};
use crate::assert_none;
use crate::cuda::{listed_bytes, run};

fn instructions<T: Processor>(bytes: &[u8]) -> Vec<Instruction<T>> {
    Instruction::decode_all(bytes).map(|decoded| decoded.unwrap().1).collect()
}

fn change_words<T: Processor>(module: &mut Module, change: impl Fn(u128) -> u128) {
    for section in module.sections.iter_mut().filter(|section| section.is_code()) {
        section.bytes =
            instructions::<T>(&section.bytes).iter().flat_map(|it| change(word(it)).to_le_bytes()).collect();
    }
}

/// Asserts that a check finds nothing in what ptxas makes of a source.
pub fn accepts<T: Processor>(source: &str, level: &str) {
    assert_none(read::<T>(&ptxas::<T>(source, level)).check().iter().map(Finding::to_string));
}

/// With and without optimization.
pub fn nothing_is_found_in_the_code_of_ptxas<T: Processor>() {
    for source in [ptx::POINTERS, ptx::MBARRIERS, &ptx::statements::<T>()] {
        accepts::<T>(source, "-O3");
        accepts::<T>(source, "-O0");
    }
}

/// ptxas's code gets our control codes in place of its own, in which a check has found nothing. No two kinds of
/// instruction may then be closer than ptxas ever leaves them. `CUBINS` can name a directory with more cubins.
pub fn our_stalls_are_never_below_the_least_of_ptxas<T: Processor>() {
    let own = [ptx::statements::<T>(), ptx::pairs::<T>()].map(|source| ptxas::<T>(&source, "-O3"));
    let [mut ours, mut theirs] = [(); 2].map(|()| Distances::default());
    for cubin in own.into_iter().chain(library::<T>()) {
        let object = read::<T>(&cubin);
        assert_none(object.check().iter().map(Finding::to_string));
        let mut module = object.into_module();
        theirs.add_module::<T>(&module);
        change_words::<T>(&mut module, |word| word & !WHOLE | SHORTEST);
        cubin::hazard::fix::<T>(&mut module, None).unwrap();
        ours.add_module::<T>(&module);
    }
    let witnessed = Vec::from_iter(theirs.pairs.iter().filter(|(pair, least)| theirs.is_meant(pair, least)));
    assert!(witnessed.len() > 50, "{}", witnessed.len());
    assert_none(witnessed.into_iter().filter_map(|(pair, theirs)| {
        let ours = ours.pairs.get(pair).filter(|ours| ours.cycles < theirs.cycles)?;
        Some(format!(
            "{pair:?}: we leave {} in `{}`, and ptxas {} in `{}`",
            ours.cycles, ours.example, theirs.cycles, theirs.example
        ))
    }));
}

/// The table is in another section.
pub fn a_jump_is_followed_through_its_table<T: Processor>() {
    let statement = "ld.global.u32 r0, [d0]; table: .branchtargets one, two; brx.idx r1, table; \
        one: add.u32 r2, r2, 7; two: xor.b32 r0, r0, r2;";
    let mut module = read::<T>(&ptxas::<T>(&ptx::kernels_of([statement]), "-O3")).into_module();
    // Without any wait, a finding lies behind the jump and not at it.
    change_words::<T>(&mut module, |word| word & !WAITS);
    let findings = cubin::hazard::check::<T>(&module);
    assert!(findings.iter().any(|it| it.path.iter().any(|(branch, _)| branch.text.contains("BRX"))), "{findings:#?}");
    assert!(findings.iter().all(|it| !it.problem.contains("do not see")), "{findings:#?}");
}

/// For each scope.
pub fn fences_are_those_of_ptxas<T: Processor>() {
    // Stalls depend on the neighbours.
    let describe = |it: &Instruction<T>| {
        let code = control::Code::of(it);
        // A load that acquires waits for itself alone.
        let is_acquiring = is_ampere::<T>() && is_one_of(it, "nop cctl_all") && code.waits != 0;
        (it.to_string(), is_acquiring || code.waits == 0b11_1111, code.stall == 0)
    };
    let compare = |[load, fence, store]: [&str; 3], emit: &dyn Fn(&mut Code<T>) -> Result<(), BuildError>| {
        let source = format!(
            ".version 9.3\n.target CHIP\n.address_size 64\n.entry k(.param .u64 at) {{ .reg .b64 d; .reg .b32 r;
                ld.param.u64 d, [at]; ld.{load}.global.u32 r, [d]; {fence} st.{store}.global.u32 [d+4], r; }}"
        );
        let bytes = listed_bytes(&run("cuobjdump", &["-sass"], &ptxas::<T>(&source, "-O3")));
        let theirs = instructions::<T>(&bytes).into_iter();
        let theirs = theirs.skip_while(|it| !is_one_of(it, "ldg")).skip(1).take_while(|it| !is_one_of(it, "stg"));
        let mut code = Code::new();
        emit(&mut code).unwrap();
        let ours = Vec::from_iter(code.finish().unwrap().instructions().map(|it| describe(&it.unwrap().1)));
        assert_eq!(ours, Vec::from_iter(theirs.map(|it| describe(&it))), "{load} {fence} {store}");
    };
    let relaxed = "relaxed.sys";
    compare([relaxed, "bar.sync 0;", relaxed], &fence::barrier);
    for (scope, name) in [(Scope::Group, "cta"), (Scope::Device, "gpu"), (Scope::System, "sys")] {
        let [acquire, release] = ["acquire", "release"].map(|order| format!("{order}.{name}"));
        let fences = [&acquire, &release].map(|order| format!("fence.{order};"));
        // Before Hopper, only a load can acquire and only a store can release.
        let [acquiring, releasing] = match is_ampere::<T>() {
            true => [[&acquire, "", relaxed], [relaxed, "", &release]],
            false => fences.each_ref().map(|fence| [relaxed, fence, relaxed]),
        };
        compare(acquiring, &|code| fence::acquire(code, scope));
        compare(releasing, &|code| fence::release(code, scope));
    }
}
