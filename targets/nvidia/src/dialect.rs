//! What nvdisasm and cuobjdump print around instructions.

use isa_core::listing::{Dialect, Directive, Heading};

/// The dialect of both.
pub struct Cuda;

impl Dialect for Cuda {
    fn heading<'a>(&self, line: &'a str) -> Option<Heading<'a>> {
        let mut words = line.split_whitespace();
        match [(); 4].map(|()| words.next().unwrap_or("")) {
            ["Function", ":", _, ""] => Some(Heading::Function),
            ["code", "for", target, ""] => Some(Heading::Target(target)),
            ["..........", "", ..] => Some(Heading::Remark),
            _ => None,
        }
    }

    fn directive(&self, name: &str) -> Option<Directive> {
        match name {
            ".headerflags" | ".elftype" | ".sectioninfo" | ".sectionflags" | ".other" => Some(Directive::Description),
            ".kernel" | ".param" | ".shared" | ".stack" | ".registers" | ".block_size" | ".cluster_size" => {
                Some(Directive::Object)
            }
            _ => None,
        }
    }

    /// A variant such as `sm_90a` runs the code of its base.
    fn runs(&self, target: &str, named: &str) -> bool {
        target.trim_end_matches(char::is_alphabetic).eq_ignore_ascii_case(named)
    }
}
