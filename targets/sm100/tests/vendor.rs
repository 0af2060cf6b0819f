//! Comparisons with NVIDIA's tools. They run on request: `cargo test -p isa-sm100 --test vendor -- --ignored`.
//!
//! nvdisasm, cuobjdump, ptxas and nvlink are taken from the directory `CUDA_BIN`, or else from `PATH`.

isa_harness::nvidia_vendor_tests!(sm_100a: isa_sm100::Sm100a, sm_120a: isa_sm100::Sm120a);
