//! Checks that the tutorial leads to this crate, and that its commands print what it says.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

const TUTORIAL: &str = concat!(
    include_str!("../../../docs/tutorial.md"),
    include_str!("../../../docs/tutorial-compiler.md"),
    include_str!("../../../docs/tutorial-buffers.md"),
);

/// Each line such as "Create `build.rs`:" as its verb and its object, with the code block after it.
fn steps(page: &str) -> Vec<(&str, &str, &str)> {
    let step = |(at, _)| {
        let (verb, object) = page[..at].lines().last()?.split_once(" `")?;
        let (_, block) = page[at..].split_once("```")?.1.split_once('\n')?;
        Some((verb, object, block.split_once("```")?.0))
    };
    page.match_indices("`:\n\n```").map(|found| step(found).expect("a whole step")).collect()
}

#[test]
fn the_steps_give_the_files_of_this_crate() {
    let mut files: BTreeMap<&str, String> = BTreeMap::new();
    for (verb, path, text) in steps(TUTORIAL) {
        match verb {
            "Create" | "Replace" => _ = files.insert(path, text.to_owned()),
            "Add to" => files.get_mut(path).expect("the file exists").extend(["\n", text]),
            _ => assert_eq!(verb, "Run"),
        }
    }
    let manifest = files.get_mut("Cargo.toml").expect("the tutorial has a manifest");
    *manifest = manifest
        .replace("../ods/", "../../")
        .replace("default-run", "publish = false\ndefault-run");
    for (path, text) in files {
        assert_eq!(fs::read_to_string(path).unwrap(), text, "{path}");
    }
}

/// The binary that `cargo run` starts with these flags, if its features are on.
fn binary(flags: &str) -> Option<&'static str> {
    let (path, is_built) = match flags {
        "" => (env!("CARGO_BIN_EXE_toy"), true),
        "--bin toy-opt" => (env!("CARGO_BIN_EXE_toy-opt"), true),
        "--features bufferize --bin toyc" => {
            (env!("CARGO_BIN_EXE_toyc"), cfg!(feature = "bufferize"))
        }
        "--features bufferize --bin toy-bufferize" => {
            (env!("CARGO_BIN_EXE_toy-bufferize"), cfg!(feature = "bufferize"))
        }
        "--features native --bin toy-run" => {
            (env!("CARGO_BIN_EXE_toy-run"), cfg!(feature = "native"))
        }
        "--features kernel --bin toy-kernel" => {
            (env!("CARGO_BIN_EXE_toy-kernel"), cfg!(feature = "kernel"))
        }
        _ => panic!("no binary is known for `cargo run {flags}`"),
    };
    is_built.then_some(path)
}

#[test]
fn the_commands_print_what_the_tutorial_shows() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial");
    fs::create_dir_all(&folder).unwrap();
    for (verb, object, block) in steps(TUTORIAL) {
        if verb == "Create" && !object.contains('/') {
            fs::write(folder.join(object), block).unwrap();
        }
        let Some(command) = object.strip_prefix("cargo run") else { continue };
        let (flags, arguments) = command.split_once(" -- ").unwrap_or((command, ""));
        let Some(binary) = binary(flags.trim()) else { continue };
        let mut is_quoted = false;
        let words = arguments.split_terminator(|character| {
            is_quoted ^= character == '\'';
            character == ' ' && !is_quoted
        });
        let words = words.map(|word| word.replace('\'', ""));
        let output = Command::new(binary).current_dir(&folder).args(words).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let lines = |text: &str| {
            text.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
        };
        assert_eq!(lines(&printed), lines(block), "{object}");
    }
}

#[test]
fn the_readme_shows_definitions_and_commands_of_this_crate() {
    let readme = include_str!("../../../README.md");
    for block in readme.split("```tablegen\n").skip(1) {
        assert!(include_str!("../Toy.td").contains(block.split_once("```").unwrap().0));
    }
    let commands = steps(readme);
    assert!(commands.len() == 2 && commands.iter().all(|step| steps(TUTORIAL).contains(step)));
}
