//! The command for an ISA that is not ours. This test is that command too, when it is started with `AS_COMMAND`.

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};

isa_core::isa! {
    target Toy = "toy";
    syntax Hash = "hash" comments("#");
    syntax Bare = "bare";
    register Reg "r" 0..16;
    format Step: 16 { 0..8 => opcode, 8..12 => reg: Reg, .. => reserved, syntax "{mnemonic} {reg}"; }
    format Jump: 16 { 0..8 => opcode, 8..16 => to: offset<8, 2, 0>, flow Jump; syntax "{mnemonic} {to}"; }
    Step { 1 => dec }
    Jump { 2 => jump }
}

fn toy(arguments: &str, input: impl AsRef<[u8]>) -> Vec<u8> {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(arguments.split(' ')).env("AS_COMMAND", "1").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success(), "{arguments}");
    done.stdout
}

fn text(arguments: &str, input: impl AsRef<[u8]>) -> String {
    String::from_utf8(toy(arguments, input)).unwrap()
}

fn main() -> ExitCode {
    if std::env::var_os("AS_COMMAND").is_some() {
        return isa_cli::Command::new("toy").target::<Toy>().run();
    }
    let source = "again: dec r3\njump again\n";
    let code = [1, 3, 2, 0xff];
    assert_eq!(toy("asm -o -", source), code);
    assert_eq!(toy("asm -o -", toy("dis --labels", code)), code);
    assert!(text("explain dec r3", "").contains("reg"));

    // Its listings use the syntax's own comments, so they assemble again, and their branches follow an edit.
    assert_eq!(toy("asm --syntax bare -o -", text("asm --syntax bare", source)), code);
    let edited = text("asm", text("dis", code)).replace("    jump", "dec r1\n    jump");
    assert_eq!(toy("asm -o -", edited), [1, 3, 1, 1, 2, 0xfe]);

    let help = text("asm --help", "");
    assert!(
        help.contains("[possible values: toy]") && help.contains("--syntax") && !help.contains("--wave64"),
        "{help}"
    );
    ExitCode::SUCCESS
}
