//! `ods-fuzz TARGET [SECONDS [SEED]]` saves one input for each kind of fault under `target/fuzz`.

use std::collections::HashSet;
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use fastrand::Rng;
use ods_fuzz::{TARGETS, Target, Verdict, run};

const FOLDER: &str = "target/fuzz";
const PATIENCE: Duration = Duration::from_secs(20);

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let number = |index: usize, default: u64| {
        arguments.get(index).map_or(Some(default), |word| word.parse().ok())
    };
    let target =
        TARGETS.iter().find(|(name, _)| arguments.first().is_some_and(|wanted| wanted == name));
    let (Some((name, new_target)), Some(seconds), Some(seed)) =
        (target, number(1, 600), number(2, 0))
    else {
        let names: Vec<&str> = TARGETS.iter().map(|(name, _)| *name).collect();
        eprintln!("usage: cargo xtask fuzz {} [SECONDS [SEED]]", names.join("|"));
        return ExitCode::FAILURE;
    };
    match fuzz(name, &*new_target(), Duration::from_secs(seconds), seed) {
        0 => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

/// Gives the number of kinds of fault.
fn fuzz(name: &str, target: &dyn Target, duration: Duration, seed: u64) -> usize {
    fs::create_dir_all(FOLDER).expect("the target folder is writable");
    let file_for =
        |label: &str| Path::new(FOLDER).join(format!("{name}-{label}.{}", target.extension()));
    let (current, start, mut rng) = (file_for("current"), Instant::now(), Rng::with_seed(seed));
    let heartbeat = watch_for_hangs(&current);
    ods_fuzz::capture_panics();
    let (mut runs, mut accepted, mut kinds) = (0, 0, HashSet::new());
    while start.elapsed() < duration {
        let check = |input: &[u8]| {
            heartbeat.send(()).expect("the watchdog outlives the run");
            run(target, input, &current)
        };
        let input = target.mutant(&mut rng);
        runs += 1;
        match check(&input) {
            Ok(verdict) => accepted += usize::from(verdict == Verdict::Accepted),
            Err(fault) if kinds.insert(kind_of(&fault)) => {
                let small = shrink(input, |input| {
                    check(input).is_err_and(|other| kind_of(&other) == kind_of(&fault))
                });
                let saved = file_for(&kinds.len().to_string());
                println!("{}: {}\n", saved.display(), check(&small).err().unwrap_or(fault));
                fs::write(saved, small).expect("the target folder is writable");
            }
            Err(_) => {}
        }
    }
    println!("{name}: {runs} inputs, {accepted} accepted, {} kinds of fault", kinds.len());
    kinds.len()
}

/// Ends the process if the returned sender falls silent.
fn watch_for_hangs(current: &Path) -> mpsc::Sender<()> {
    let ((heartbeat, beats), current) = (mpsc::channel(), current.to_owned());
    thread::spawn(move || {
        let mut silences =
            std::iter::repeat_with(|| beats.recv_timeout(PATIENCE)).filter_map(Result::err);
        if silences.next() == Some(RecvTimeoutError::Timeout) {
            println!("{}: no end after {PATIENCE:?}", current.display());
            process::exit(1);
        }
    });
    heartbeat
}

/// The first line, which is a panic's place, and the first op's name of a text that differs.
fn kind_of(fault: &str) -> String {
    let mut lines = fault.lines();
    let first = lines.next().unwrap_or_default();
    let is_name = |word: &&str| word.contains('.') && first.ends_with("otherwise");
    let name = lines.next().and_then(|line| line.split([' ', '(']).find(is_name));
    format!("{first}{}", name.unwrap_or_default())
}

/// Drops runs of lines for as long as the fault stays.
fn shrink(input: Vec<u8>, has_fault: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    let mut lines: Vec<&[u8]> = input.split_inclusive(|&byte| byte == b'\n').collect();
    for length in [32, 8, 7, 6, 5, 4, 3, 2, 1] {
        for start in (0..lines.len()).rev() {
            let Some(rest) = lines.get(start + length..) else {
                continue;
            };
            let shorter = [&lines[..start], rest].concat();
            if has_fault(&shorter.concat()) {
                lines = shorter;
            }
        }
    }
    lines.concat()
}
