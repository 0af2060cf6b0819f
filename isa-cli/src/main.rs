//! The `isa` command, with the GPUs that its features name.

use std::process::ExitCode;

fn main() -> ExitCode {
    let command = isa_cli::Command::new("isa").version(env!("CARGO_PKG_VERSION"));
    #[cfg(feature = "gfx12")]
    let command = command.gpu::<isa_gfx12::Gfx1200>().wave64::<isa_gfx12::Gfx1200Wave64>();
    #[cfg(feature = "gfx11")]
    let command = command.gpu::<isa_gfx11::Gfx1150>().wave64::<isa_gfx11::Gfx1150Wave64>();
    #[cfg(feature = "gfx11")]
    let command = command.gpu::<isa_gfx11::Gfx1100>().wave64::<isa_gfx11::Gfx1100Wave64>();
    #[cfg(feature = "sm100")]
    let command = command.gpu::<isa_sm100::Sm120a>().gpu::<isa_sm100::Sm100a>();
    #[cfg(feature = "sm90")]
    let command = command.gpu::<isa_sm90::Sm90a>();
    #[cfg(feature = "sm80")]
    let command = command.gpu::<isa_sm80::Sm89>().gpu::<isa_sm80::Sm86>().gpu::<isa_sm80::Sm80>();
    #[cfg(feature = "gfx9")]
    let command = {
        use isa_gfx9::*;
        let cdna = command.gpu::<Gfx950>().gpu::<Gfx942>().gpu::<Gfx90a>().gpu::<Gfx908>();
        cdna.gpu::<Gfx906>().gpu::<Gfx900>().gpu::<Gfx803>()
    };
    #[cfg(feature = "xe")]
    let command = command.gpu::<isa_xe::XeHpg>();
    command.run()
}
