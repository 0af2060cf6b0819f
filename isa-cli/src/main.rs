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
    #[cfg(feature = "sm90")]
    let command = command.gpu::<isa_sm90::Sm90a>();
    #[cfg(feature = "gfx9")]
    let command = command.gpu::<isa_gfx9::Gfx942>().gpu::<isa_gfx9::Gfx900>().gpu::<isa_gfx9::Gfx803>();
    #[cfg(feature = "xe")]
    let command = command.gpu::<isa_xe::XeHpg>();
    command.run()
}
