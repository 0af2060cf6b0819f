//! Parameter loads and exports.

isa_core::part! { graphics {
    Dsdir {
        0 => ds_param_load<Attribute = true> alias lds_param_load,
        1 => ds_direct_load<Attribute = false> alias lds_direct_load,
    }

    Export { 0b111110 => export alias exp }
} }
