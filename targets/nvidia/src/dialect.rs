//! What nvdisasm and cuobjdump print around instructions.

use core::ops::Range;

use isa_core::listing::{Dialect, Directive, Heading};

/// The dialect of both.
pub struct Cuda;

impl Dialect for Cuda {
    fn assigns(&self) -> bool {
        true
    }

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
            ".elftype" => Some(Directive::Listing),
            ".headerflags" | ".sectioninfo" | ".sectionflags" | ".other" => Some(Directive::Description),
            ".kernel" | ".param" | ".shared" | ".stack" | ".registers" | ".block_size" | ".cluster_size" => {
                Some(Directive::Object)
            }
            _ => None,
        }
    }

    /// As in `32@lo(table)` and ``c[R0+`(table)]``, with the plus sign, which a zero does not have.
    fn relocated(&self, text: &str) -> Option<Range<usize>> {
        let open = text.find('(')?;
        let before = match text[..open].strip_suffix('`') {
            Some(before) => before.trim_end_matches('+'),
            None => text[..open].trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '@'),
        };
        let mut depth = 0;
        let len = text[open..].find(|it: char| {
            depth += i32::from(it == '(') - i32::from(it == ')');
            depth == 0
        })?;
        text[before.len()..open].contains(['@', '`']).then_some(before.len()..open + len + 1)
    }

    /// A variant such as `sm_90a` runs the code of its base.
    fn runs(&self, target: &str, named: &str) -> bool {
        target.trim_end_matches(char::is_alphabetic).eq_ignore_ascii_case(named)
    }
}
