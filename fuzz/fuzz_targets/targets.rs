//! The first byte of an input chooses the target and the syntax.

macro_rules! fuzz_every_target {
    ($check:ident) => {
        fn in_syntax<T: isa_kernel::Hazards>(choice: usize, input: &[u8]) {
            let all = <T::Syntax as isa_core::Named>::ALL;
            $check::<T>(all[choice % all.len()], input);
        }

        const TARGETS: &[fn(usize, &[u8])] = &[
            in_syntax::<isa_gfx12::Gfx1200>,
            in_syntax::<isa_gfx12::Gfx1200Wave64>,
            in_syntax::<isa_gfx11::Gfx1150>,
            in_syntax::<isa_gfx11::Gfx1150Wave64>,
            in_syntax::<isa_gfx11::Gfx1100>,
            in_syntax::<isa_gfx11::Gfx1100Wave64>,
            in_syntax::<isa_gfx9::Gfx950>,
            in_syntax::<isa_gfx9::Gfx942>,
            in_syntax::<isa_gfx9::Gfx90a>,
            in_syntax::<isa_gfx9::Gfx908>,
            in_syntax::<isa_gfx9::Gfx906>,
            in_syntax::<isa_gfx9::Gfx900>,
            in_syntax::<isa_gfx9::Gfx803>,
            in_syntax::<isa_sm80::Sm89>,
            in_syntax::<isa_sm90::Sm90a>,
            in_syntax::<isa_sm100::Sm100a>,
            in_syntax::<isa_sm100::Sm120a>,
            in_syntax::<isa_xe::XeHpg>,
        ];

        libfuzzer_sys::fuzz_target!(|data: &[u8]| {
            let Some((&choice, input)) = data.split_first() else { return };
            let choice = usize::from(choice);
            TARGETS[choice % TARGETS.len()](choice / TARGETS.len(), input);
        });
    };
}
