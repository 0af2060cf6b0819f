//! Parameter loads and exports.

isa_core::part! { graphics {
    Dsdir {
        0 => lds_param_load<Attribute = true>,
        1 => lds_direct_load<Attribute = false>,
    }

    Export { 0b111110 => exp }
} }
