//! Mistakes that must not compile, each with its message. `TRYBUILD=overwrite` records new ones.

#[test]
fn mistakes_do_not_compile() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/declarations/*.rs");
    cases.compile_fail("tests/builders/*.rs");
}
