//! The back end for NVIDIA, once for each chip.

macro_rules! back_ends {
    ($($name:ident: $family:ident::$chip:ident, $load_uniform:ident;)*) => {$(
        #[path = "."]
        pub mod $name {
            #[allow(clippy::duplicate_mod, reason = "it is compiled against each chip")]
            mod sass;

            use $family::{self as family, $chip as Gpu, $load_uniform as load_uniform};

            pub use self::sass::Sass;
        }
    )*};
}

back_ends! {
    sm_80: isa_sm80::Sm80, uldc;
    sm_86: isa_sm80::Sm86, uldc;
    sm_89: isa_sm80::Sm89, uldc;
    sm_90a: isa_sm90::Sm90a, uldc;
    sm_100a: isa_sm100::Sm100a, ldcu;
    sm_120a: isa_sm100::Sm120a, ldcu;
}
