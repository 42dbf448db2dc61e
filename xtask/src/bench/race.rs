//! Runs two sides in turn, and prints their medians as a row of a table.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::{Result, root, tools};

pub const HEADER: &str = "| Case | Ours | Theirs | Theirs / ours | Our memory | Their memory |\n|---|--:|--:|--:|--:|--:|";

/// The task that [`print_cost`] does.
pub const MEASURE: &str = "measure";

const ROUNDS: usize = 5;
/// No further round of a case starts after this long.
const BUDGET: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Default)]
struct Cost {
    seconds: f64,
    peak_bytes: u64,
}

impl Cost {
    fn of_time(seconds: f64) -> Self {
        Self { seconds, peak_bytes: 0 }
    }
}

/// Times `ours` against all of `theirs`, one after the other.
pub fn race(case: &str, ours: Command, theirs: Vec<Command>) -> Result {
    race_after(case, |_| Ok(()), ours, theirs)
}

/// The same, with untimed work before each round.
pub fn race_after(
    case: &str,
    prepare: impl Fn(usize) -> Result,
    ours: Command,
    theirs: Vec<Command>,
) -> Result {
    let sides = [vec![ours], theirs].into_iter().filter(|side| !side.is_empty()).collect();
    run_rounds(case, prepare, sides, |side| measure(side))
}

/// Times one step of two programs, each of which prints the seconds that it took.
pub fn race_reported(case: &str, ours: Command, theirs: Option<Command>) -> Result {
    race_clocked(case, ours, theirs, |printed| printed.trim().parse().ok())
}

/// The same, where `seconds` finds the time in all that a program prints.
pub fn race_clocked(
    case: &str,
    ours: Command,
    theirs: Option<Command>,
    seconds: impl Fn(&str) -> Option<f64>,
) -> Result {
    let clock = |command: &mut Command| {
        let output = command.output()?;
        let printed = String::from_utf8([output.stdout, output.stderr].concat())?;
        let seconds = seconds(&printed).filter(|_| output.status.success());
        Ok(Cost::of_time(seconds.ok_or_else(|| format!("{command:?} failed:\n{printed}"))?))
    };
    run_rounds(case, |_| Ok(()), [ours].into_iter().chain(theirs).collect(), clock)
}

/// Prints the row for times that were taken in another way.
pub fn report(case: &str, ours: f64, theirs: Option<f64>) {
    print_row(case, Cost::of_time(ours), theirs.map(Cost::of_time));
}

/// Runs our side, and theirs if there is one, in turn.
fn run_rounds<Side>(
    case: &str,
    prepare: impl Fn(usize) -> Result,
    mut sides: Vec<Side>,
    run: impl Fn(&mut Side) -> Result<Cost>,
) -> Result {
    let (mut costs, start) = (vec![Vec::new(); sides.len()], Instant::now());
    for round in (0..ROUNDS).take_while(|_| start.elapsed() < BUDGET) {
        prepare(round)?;
        for (side, costs) in sides.iter_mut().zip(&mut costs) {
            costs.push(run(side)?);
        }
    }
    let medians: Vec<Cost> = costs.into_iter().map(median).collect();
    print_row(case, medians[0], medians.get(1).copied());
    Ok(())
}

fn print_row(case: &str, ours: Cost, theirs: Option<Cost>) {
    let cells = [
        Some(duration(ours)),
        theirs.map(duration),
        theirs.map(|theirs| format!("{:.1}", theirs.seconds / ours.seconds)),
        megabytes(ours),
        theirs.and_then(megabytes),
    ];
    let cells = cells.map(|cell| cell.map_or(" |".to_owned(), |text| format!(" {text} |")));
    println!("| {case} |{}", cells.concat());
}

/// On Linux a child's peak memory starts at its parent's, so a fresh process starts each command.
fn measure(commands: &[Command]) -> Result<Cost> {
    let mut cost = Cost::default();
    for command in commands {
        let mut starter = Command::new(std::env::current_exe()?);
        starter.arg(MEASURE).arg(command.get_program()).args(command.get_args());
        starter.current_dir(command.get_current_dir().unwrap_or(root()));
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => starter.env(name, value),
                None => starter.env_remove(name),
            };
        }
        let printed = tools::output_of(&mut starter)?;
        let (seconds, bytes) = printed.trim().split_once(' ').ok_or("no cost was printed")?;
        cost.seconds += seconds.parse::<f64>()?;
        cost.peak_bytes = cost.peak_bytes.max(bytes.parse()?);
    }
    Ok(cost)
}

/// Runs `program`, and prints its seconds and its peak in bytes.
pub fn print_cost(program: &str, arguments: &[String]) -> Result {
    let (mut command, start) = (Command::new(program), Instant::now());
    let usage =
        command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
    if !usage.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    println!("{} {}", start.elapsed().as_secs_f64(), usage.rusage.maxrss);
    Ok(())
}

fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|first, second| first.seconds.total_cmp(&second.seconds));
    costs[costs.len() / 2]
}

fn duration(cost: Cost) -> String {
    match cost.seconds {
        seconds @ ..0.01 => format!("{:.1} ms", seconds * 1e3),
        seconds @ ..1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

fn megabytes(cost: Cost) -> Option<String> {
    (cost.peak_bytes > 0).then(|| format!("{} MB", cost.peak_bytes >> 20))
}
