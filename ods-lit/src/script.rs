//! Runs the commands of `// RUN:` lines, without a shell.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

use crate::{Outcome, Output, Suite, file_check, tool};

/// What follows each `// RUN:`. A line that ends in a backslash goes on in the next.
pub(crate) fn run_lines(text: &str) -> Vec<String> {
    fn command(line: &str) -> Option<&str> {
        line.split_once("//")?.1.trim_start_matches(['/', ' ', '\t']).strip_prefix("RUN:")
    }
    let joined: String =
        text.lines().filter_map(command).flat_map(|own| [own.trim(), "\n"]).collect();
    joined.replace("\\\n", " ").lines().map(str::to_owned).collect()
}

pub(crate) fn run(suite: &Suite, case: &Path, lines: &[String]) -> Outcome {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let number = COUNT.fetch_add(1, Ordering::Relaxed);
    let scratch = env::temp_dir().join(format!("ods-lit-{}-{number}", process::id()));
    fs::create_dir(&scratch)
        .map_err(|cause| format!("cannot make {}: {cause}", scratch.display()))?;
    let (folder, temporary) = (case.parent().unwrap_or(case), scratch.join("t"));
    let substitute = |word: &String| {
        let paths = [("%s", case), ("%S", folder), ("%t", &temporary)];
        let in_piece = |piece: &str| {
            let replace = |text: String, &(name, path): &(&str, &Path)| {
                text.replace(name, &path.to_string_lossy())
            };
            paths.iter().fold(piece.to_owned(), replace)
        };
        word.split("%%").map(in_piece).collect::<Vec<_>>().join("%")
    };
    let outcome = lines.iter().try_for_each(|line| {
        let words: Vec<String> = words(line)?.iter().map(substitute).collect();
        let mut pipelines = words.split(|word| word == "&&");
        let outcome = pipelines.try_for_each(|pipeline| run_pipeline(suite, pipeline));
        outcome.map_err(|cause| format!("RUN: {line}\n{cause}"))
    });
    _ = fs::remove_dir_all(scratch);
    outcome
}

pub(crate) fn words(line: &str) -> Outcome<Vec<String>> {
    shlex::split(line).ok_or_else(|| format!("RUN: {line}\nhas an open quote"))
}

/// Every command must succeed, or fail if `not` is before it.
fn run_pipeline(suite: &Suite, words: &[String]) -> Outcome {
    let mut commands = words.split(|word| word == "|");
    commands.try_fold(Vec::new(), |input, command| run_command(suite, command, input)).map(drop)
}

/// Gives what the command pipes on.
fn run_command(suite: &Suite, words: &[String], mut input: Vec<u8>) -> Outcome<Vec<u8>> {
    let must_fail = words.first().is_some_and(|word| word == "not");
    let (mut words, mut arguments) = (words[must_fail.into()..].iter(), Vec::new());
    let (mut joins_errors, mut files) = (false, [None, None]);
    while let Some(word) = words.next() {
        let mut file = || words.next().ok_or_else(|| format!("`{word}` needs a file"));
        match word.as_str() {
            "2>&1" => joins_errors = true,
            ">" => files[0] = Some(file()?),
            "2>" => files[1] = Some(file()?),
            "<" => {
                let file = file()?;
                input = fs::read(file).map_err(|cause| format!("cannot read {file}: {cause}"))?;
            }
            "||" | ";" | "&" | ">>" => return Err(format!("`{word}` is not supported")),
            _ => arguments.push(word.clone()),
        }
    }
    let (name, arguments) = arguments.split_first().ok_or("a command is missing")?;
    let Output { status, mut stdout, mut stderr } =
        match suite.tools.iter().find(|(known, _)| known == name) {
            Some((_, tool)) => tool(arguments, &input),
            None if name == "FileCheck" => file_check::command(arguments, &input),
            None => tool::start(Path::new(name), arguments, &input),
        };
    let errors = || String::from_utf8_lossy(&stderr);
    match (status, must_fail) {
        // A panic is no refusal.
        (None | Some(PANIC), _) => return Err(format!("`{name}` does not finish\n{}", errors())),
        (Some(0), true) => return Err(format!("`{name}` succeeds, and should not")),
        (Some(0), false) | (Some(_), true) => {}
        (Some(_), false) => return Err(format!("`{name}` fails\n{}", errors())),
    }
    if joins_errors {
        stdout.splice(..0, stderr.drain(..));
    }
    for (file, stream) in files.into_iter().zip([&mut stdout, &mut stderr]) {
        if let Some(file) = file {
            let written = fs::write(file, std::mem::take(stream));
            written.map_err(|cause| format!("cannot write {file}: {cause}"))?;
        }
    }
    Ok(stdout)
}

/// The exit status of a Rust program that panics.
const PANIC: i32 = 101;
