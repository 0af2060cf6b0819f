//! Words with the text that nvdisasm 13.5 prints for them.

use isa_core::listing::Assembler;
use isa_harness::{has_text, samples_of_every_form, unhex};
use isa_sm90::*;
use pretty_assertions::assert_eq;

fn rows(kind: &str) -> Vec<(Vec<u8>, &'static str)> {
    let rows = isa_harness::rows(include_str!("../vectors.tsv"), |row| row[0] == kind);
    rows.into_iter().map(|[_, hex, text]| (unhex(hex), text)).collect()
}

fn parse(text: &str) -> Result<Instruction<Sm90a>, String> {
    text.parse().map_err(|error| format!("{text}: {error}"))
}

#[test]
fn words_print_as_nvdisasm_prints_them_and_their_exact_text_gives_them_back() {
    for (word, text) in [rows("both"), rows("lossy")].concat() {
        let instruction = Instruction::<Sm90a>::decode(&word).unwrap();
        assert_eq!(instruction.to_string(), text);
        let exact = format!("{instruction:#}");
        assert!(exact.starts_with("[B"), "{exact}");
        assert_eq!(parse(&exact), Ok(instruction));
    }
}

#[test]
fn nvdisasms_text_behind_a_control_code_gives_the_word() {
    for (word, text) in rows("both") {
        let exact = format!("{:#}", Instruction::<Sm90a>::decode(&word).unwrap());
        assert_eq!(*parse(&format!("{} {text}", exact.split(' ').next().unwrap())).unwrap().bytes(), word, "{text}");
    }
}

#[test]
fn what_nvdisasm_refuses_or_calls_invalid_does_not_decode() {
    for (word, why) in rows("invalid") {
        assert!(Instruction::<Sm90a>::decode(&word).is_err(), "{why}");
    }
}

#[test]
fn text_that_no_word_holds_is_refused() {
    for text in [
        "LDG.E.128 R2, desc[UR4][R4.64]",
        "LDG.E R2, desc[UR4][R5.64]",
        "DADD R1, R2, R4",
        "HGMMA.64x256x16.F32 R200, gdesc[UR4], R200",
        "HGMMA.64x8x32.F32 R24, gdesc[UR4], R24",
        "IMAD.MOV.U32 R0, R1, R2, R3",
        "MOV R0, 0x100000000",
        "MOV R0, c[0x0][0x2]",
        "FADD R0, R1, 16777217",
        "FADD R0, R1, 1e-60",
        "FADD R0, R1, 1e400",
        "FADD R0, R1, 0x3f800000",
        "FADD R0, R1, +SNAN(0x0)",
        "DADD R0, R2, 0.1",
        "BRA 0x2",
        "[B1-----:R-:W-:-:S01] NOP",
        "[B------:R-:W6:-:S01] NOP",
        "[B------:R-:W-:-:S12] NOP",
        "[B------:R0:W-:-:S01] EXIT",
    ] {
        assert!(parse(text).is_err(), "{text}");
    }
}

#[test]
fn a_pasted_listing_supplies_what_its_text_drops() {
    let listing = "
        /*0000*/                   FSEL R0, R1, -QNAN , P0 ;               /* 0xfff0000001007808 */
                                                                           /* 0x000fe40000000000 */
.L_x_0:
        /*0010*/              @!P0 BRA `(.L_x_0) ;                         /* 0xfffffffc00fc8947 */
                                                                           /* 0x000fea000383ffff */
    ";
    let assembly = Assembler::<Sm90a>::new().assemble(listing).unwrap();
    assert_eq!(assembly.bytes(), unhex("087800010000f0ff0000000000e40f004789fc00fcffffffffff830300ea0f00"));
    assert!(assembly.warnings().is_empty());
}

#[test]
fn nvdisasms_notes_are_skipped() {
    assert_eq!(parse(r#"BRX R4 -0xf0   (*"BRANCH_TARGETS .L_x_1,.L_x_2"*);"#).unwrap().to_string(), "BRX R4 -0xf0");
}

#[test]
fn a_line_that_became_another_instruction_drops_the_control_code_of_its_comment() {
    let assembly =
        Assembler::<Sm90a>::new().assemble("EXIT ; /* 0x0000000000007919 */\n/* 0x000e2e0000002100 */").unwrap();
    assert_eq!(format!("{:#}", Instruction::<Sm90a>::decode(assembly.bytes()).unwrap()), "[B012345:R-:W-:Y:S00] EXIT");
}

#[test]
fn a_line_without_a_control_code_gets_the_default_and_a_warning() {
    let assembly = Assembler::<Sm90a>::new().assemble("NOP ;\nEXIT ;").unwrap();
    assert_eq!(format!("{:#}", Instruction::<Sm90a>::decode(assembly.bytes()).unwrap()), "[B012345:R-:W-:Y:S00] NOP");
    assert_eq!(assembly.warnings().len(), 1);
}

#[test]
fn every_form_takes_the_stand_in_and_loses_its_reuse_flags() {
    let mut checked = 0;
    for instruction in samples_of_every_form::<Sm90a>(8, has_text) {
        let text = instruction.to_string();
        let exact = format!("{:#}", parse(&text).unwrap());
        // These cannot wait for a scoreboard, and ptxas never gives them a stall of 0.
        let is_wait = matches!(instruction.opcode(), Opcode::WarpgroupDepbar | Opcode::WarpgroupWait);
        let (control, rest) = exact.split_once(' ').unwrap();
        assert_eq!(control, if is_wait { "[B------:R-:W-:-:S02]" } else { "[B012345:R-:W-:Y:S00]" }, "{text}");
        assert!(!rest.starts_with('[') && !rest.contains("reuse"), "{exact}");
        checked += usize::from(text.contains(".reuse"));
    }
    assert!(checked > 100, "{checked}");
}
