//! Comparisons with NVIDIA's tools. They run on request: `cargo test -p isa-sm80 --test vendor -- --ignored`.
//!
//! nvdisasm, cuobjdump, ptxas and nvlink are taken from the directory `CUDA_BIN`, or else from `PATH`.

isa_harness::nvidia_vendor_tests!(sm_80: isa_sm80::Sm80, sm_86: isa_sm80::Sm86, sm_89: isa_sm80::Sm89);
