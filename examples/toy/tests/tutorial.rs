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
    TUTORIAL
        .match_indices("`:\n\n```")
        .map(|found| step(found).expect("a whole step"))
        .collect()
}

#[test]
fn the_steps_give_the_files_of_this_crate() {
    let mut files: BTreeMap<&str, String> = BTreeMap::new();
    for (verb, path, text) in steps() {
        match verb {
            "Create" | "Replace" => _ = files.insert(path, text.to_owned()),
            "Add to" => files
                .get_mut(path)
                .expect("the file exists")
                .extend(["\n", text]),
            _ => assert_eq!(verb, "Run"),
        }
    }
    let manifest = files
        .get_mut("Cargo.toml")
        .expect("the tutorial has a manifest");
    *manifest = manifest
        .replace("../ods/", "../../")
        .replace("default-run", "publish = false\ndefault-run");
    for (path, text) in files {
        assert_eq!(fs::read_to_string(path).unwrap(), text, "{path}");
    }
}

#[test]
fn the_commands_print_what_the_tutorial_shows() {
    let runs: Vec<_> = steps()
        .into_iter()
        .filter(|(verb, ..)| *verb == "Run")
        .collect();
    assert!(!runs.is_empty());
    for (_, command, shown) in runs {
        let output = match command.strip_prefix("cargo run --bin toy-opt -- ") {
            Some(arguments) => Command::new(env!("CARGO_BIN_EXE_toy-opt"))
                .args(arguments.split(' '))
                .output(),
            None => Command::new(env!("CARGO_BIN_EXE_toy")).output(),
        };
        let output = output.unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
    }
}
