//! The first byte of an input chooses the target and the syntax.

macro_rules! fuzz_every_target {
    ($check:ident) => {
        fn in_syntax<T: isa_core::Target>(choice: u8, input: &[u8]) {
            let all: &[T::Syntax] = <T::Syntax as isa_core::Named>::ALL;
            $check::<T>(all[usize::from(choice >> 3) % all.len()], input);
        }

        libfuzzer_sys::fuzz_target!(|data: &[u8]| {
            let Some((&choice, input)) = data.split_first() else { return };
            match choice % 8 {
                0 => in_syntax::<isa_gfx12::Gfx1200>(choice, input),
                1 => in_syntax::<isa_gfx12::Gfx1200Wave64>(choice, input),
                2 => in_syntax::<isa_gfx9::Gfx942>(choice, input),
                3 => in_syntax::<isa_gfx9::Gfx900>(choice, input),
                4 => in_syntax::<isa_gfx9::Gfx803>(choice, input),
                5 => in_syntax::<isa_sm90::Sm90a>(choice, input),
                _ => in_syntax::<isa_xe::XeHpg>(choice, input),
            }
        });
    };
}
