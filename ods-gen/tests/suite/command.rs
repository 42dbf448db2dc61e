//! `ods-gen FILE` and `Build`: what they read, what they write, and what they leave alone.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use ods_gen::Build;

use crate::{DEMO, Run, folder_with};

const OTHER: &str = "include \"demo.td\"\ndef Other : Dialect { let name = \"other\"; }\ndef Other_RestOp : Op<Other, \"rest\">;";

#[test]
fn the_command_and_the_library_give_the_same_code() {
    let folder = folder_with(&[("demo.td", DEMO)]);
    let definitions = Build::new().file(folder.path().join("demo.td")).load().unwrap();
    let modules: Vec<_> =
        definitions.modules().map(|module| (module.name(), module.rust())).collect();
    let printed = Run::new(&folder, &["demo.td"]).output();
    assert!(printed.contains("pub struct PourOp"), "{printed}");
    assert_eq!(modules, [("demo", printed)]);
}

#[test]
fn a_file_as_editors_save_it_gives_the_same_code() {
    let generate = |text: &str| Run::new(folder_with(&[("demo.td", text)]), &["demo.td"]).output();
    let clean = generate(DEMO);
    for variant in [
        &DEMO.replace('\n', "\r\n"),
        &format!("// Old line ends.\n{DEMO}").replace('\n', "\r"),
        &format!("\u{feff}{DEMO}"),
        DEMO.trim_end(),
    ] {
        assert_eq!(generate(variant), clean);
    }
}

#[test]
fn each_kind_of_output_is_offered() {
    let folder = folder_with(&[("demo.td", DEMO)]);
    for (flag, expected) in
        [("--docs", "Café au lait."), ("--hooks", "fn verify("), ("--report", "demo.td:")]
    {
        let output = Run::new(&folder, &["demo.td", flag]).output();
        assert!(output.contains(expected), "{flag} gave: {output}");
    }
    assert!(
        Run::new(&folder, &["demo.td", "--docs", "--hooks"])
            .errors()
            .contains("cannot be used with")
    );
}

#[test]
fn one_of_several_dialects_must_be_chosen() {
    let folder = folder_with(&[("demo.td", DEMO), ("other.td", OTHER)]);
    let errors = Run::new(&folder, &["other.td"]).errors();
    assert_eq!(errors, "error: choose one of the dialects `demo`, `other` with `--dialect`\n");
    let chosen = Run::new(&folder, &["other.td", "--dialect", "other"]).output();
    assert!(chosen.contains("RestOp") && !chosen.contains("PourOp"), "{chosen}");
}

#[test]
fn a_dialect_that_is_not_defined_cannot_be_chosen() {
    let folder = folder_with(&[("demo.td", DEMO), ("other.td", OTHER)]);
    assert_eq!(
        Run::new(&folder, &["other.td", "--dialect", "dmeo"]).errors(),
        "error: there is no dialect `dmeo`, only `demo`, `other`\n"
    );
}

#[test]
fn the_library_lists_the_files_that_it_read() {
    let folder = folder_with(&[("shared/demo.td", DEMO), ("other.td", OTHER)]);
    let root = folder.path();
    let definitions =
        Build::new().file(root.join("other.td")).include(root.join("shared")).load().unwrap();
    assert_eq!(definitions.files(), [root.join("other.td"), root.join("shared/demo.td")]);
}

#[test]
fn an_output_file_changes_only_when_its_text_does() {
    let folder =
        folder_with(&[("demo.td", DEMO), ("broken.td", "not ( valid"), ("out.rs", "earlier")]);
    let out = folder.path().join("out.rs");
    Run::new(&folder, &["broken.td", "-o", "out.rs"]).errors();
    assert_eq!(fs::read_to_string(&out).unwrap(), "earlier");

    Run::new(&folder, &["demo.td", "-o", "out.rs"]).output();
    assert_eq!(fs::read_to_string(&out).unwrap(), Run::new(&folder, &["demo.td"]).output());

    File::options().append(true).open(&out).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    Run::new(&folder, &["demo.td", "-o", "out.rs"]).output();
    assert_eq!(fs::metadata(&out).unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_path_that_cannot_be_used_is_named() {
    let folder = folder_with(&[("demo.td", DEMO)]);
    assert!(
        Run::new(&folder, &["absent.td"]).errors().starts_with("error: cannot read `absent.td`")
    );
    let errors = Run::new(&folder, &["demo.td", "-o", "absent/out.rs"]).errors();
    assert!(errors.starts_with("error: cannot write `absent/out.rs`"), "{errors}");
}

#[test]
fn no_file_that_was_read_is_overwritten() {
    let folder = folder_with(&[("demo.td", DEMO), ("other.td", OTHER)]);
    for arguments in [&["demo.td"][..], &["other.td", "--report"], &["other.td", "--dump-json"]] {
        let errors = Run::new(&folder, &[arguments, &["-o", "./demo.td"]].concat()).errors();
        assert_eq!(errors, "error: cannot write `./demo.td`: it is one of the inputs\n");
    }
    assert_eq!(fs::read_to_string(folder.path().join("demo.td")).unwrap(), DEMO);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = folder_with(&[("demo.td", DEMO)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_ods-gen"));
    let output =
        command.current_dir(&folder).arg("demo.td").stdout(Stdio::from(writer)).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
