//! Checks that the tutorial leads to this crate, and that its commands print what it says.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");

/// Each line such as "Create `build.rs`:" as its verb and its object, with the code block after it.
fn steps() -> Vec<(&'static str, &'static str, &'static str)> {
    let step = |(at, _)| {
        let (verb, object) = TUTORIAL[..at].lines().last()?.split_once(" `")?;
        let (_, block) = TUTORIAL[at..].split_once("```")?.1.split_once('\n')?;
        Some((verb, object, block.split_once("```")?.0))
    };
    TUTORIAL.match_indices("`:\n\n```").map(|found| step(found).expect("a whole step")).collect()
}

#[test]
fn the_steps_give_the_files_of_this_crate() {
    let mut files: BTreeMap<&str, String> = BTreeMap::new();
    for (verb, path, text) in steps() {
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

/// Runs `binary` for each command that is `prefix` and some arguments.
fn check_commands(prefix: &str, binary: &str) {
    let runs = steps().into_iter().filter_map(|(_, command, shown)| {
        let arguments = command.strip_prefix(prefix)?;
        Some((arguments, shown)).filter(|_| !arguments.contains("--bin"))
    });
    let runs: Vec<_> = runs.collect();
    assert!(!runs.is_empty());
    for (arguments, shown) in runs {
        let words = arguments.split_whitespace().map(|word| word.trim_matches('\''));
        let output = Command::new(binary).args(words).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(printed.trim_end(), shown.trim_end(), "{prefix}{arguments}");
    }
}

#[test]
fn the_commands_print_what_the_tutorial_shows() {
    check_commands("cargo run", env!("CARGO_BIN_EXE_toy"));
    check_commands("cargo run --bin toy-opt --", env!("CARGO_BIN_EXE_toy-opt"));
}

#[cfg(feature = "bufferize")]
#[test]
fn bufferization_prints_what_the_tutorial_shows() {
    check_commands(
        "cargo run --features bufferize --bin toy-bufferize --",
        env!("CARGO_BIN_EXE_toy-bufferize"),
    );
    check_commands("cargo run --features bufferize --bin toyc --", env!("CARGO_BIN_EXE_toyc"));
}

#[test]
fn the_readme_shows_a_definition_of_this_crate() {
    let (_, block) = include_str!("../../../README.md").split_once("```tablegen\n").unwrap();
    assert!(include_str!("../Toy.td").contains(block.split_once("```").unwrap().0));
}
