//! Both kernels: `cargo test -p isa-sm90 --example saxpy_sm90 -- --include-ignored`.

use isa_harness::cuda::{listed, run};
use isa_harness::tools;

use crate::kernels;

#[test]
fn the_examples_are_elf_files_for_cuda() {
    for image in [kernels::saxpy().unwrap(), kernels::wgmma().unwrap()] {
        assert_eq!((&image[..4], image[7], image[18]), (&b"\x7fELF"[..], 0x41, 190));
    }
}

#[test]
#[ignore = "needs cuobjdump and nvdisasm"]
fn the_examples_are_read_without_a_warning() {
    for (name, image, key) in [("saxpy", kernels::saxpy(), "FFMA"), ("wgmma", kernels::wgmma(), "HGMMA.64x8x16.F32")] {
        let path = tools::file(&format!("{name}.cubin"), image.unwrap());
        for listing in [run("nvdisasm", &[], &path), run("cuobjdump", &["-sass"], &path)] {
            assert!(listing.lines().filter_map(listed).any(|(_, text)| text.starts_with(key)), "{listing}");
        }
        assert!(run("cuobjdump", &["-elf"], &path).contains(&format!("\n.nv.info.{name}\n")));
    }
}
