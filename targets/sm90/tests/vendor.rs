//! Comparisons with NVIDIA's tools. They run on request: `cargo test -p isa-sm90 --test vendor -- --ignored`.
//!
//! nvdisasm, cuobjdump, ptxas and nvlink are taken from the directory `CUDA_BIN`, or else from `PATH`.

isa_harness::nvidia_vendor_tests!(sm_90a: isa_sm90::Sm90a);

#[test]
#[ignore = "needs CUDA's tools"]
fn nothing_is_found_in_the_kernels_for_the_gpu() {
    for level in ["-O3", "-O0"] {
        accepts::<isa_sm90::Sm90a>(include_str!("run_on_gpu.ptx"), level);
    }
}
