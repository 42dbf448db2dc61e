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
    let (sides, mut costs, start) =
        ([vec![ours], theirs], [Vec::new(), Vec::new()], Instant::now());
    for round in (0..ROUNDS).take_while(|_| start.elapsed() < BUDGET) {
        prepare(round)?;
        for (side, costs) in sides.iter().zip(&mut costs) {
            costs.push(measure(side)?);
        }
    }
    let [ours, theirs] = costs.map(median);
    let (time, memory) = (duration(ours), megabytes(ours));
    if sides[1].is_empty() {
        println!("| {case} | {time} | | | {memory} | |");
    } else {
        let ratio = theirs.seconds / ours.seconds;
        println!(
            "| {case} | {time} | {} | {ratio:.1} | {memory} | {} |",
            duration(theirs),
            megabytes(theirs)
        );
    }
    Ok(())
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
    let mut sides: Vec<(Command, Vec<Cost>)> =
        [ours].into_iter().chain(theirs).map(|command| (command, Vec::new())).collect();
    for _ in 0..ROUNDS {
        for (command, costs) in &mut sides {
            let output = command.output()?;
            let printed = String::from_utf8([output.stdout, output.stderr].concat())?;
            let seconds = seconds(&printed).filter(|_| output.status.success());
            let seconds = seconds.ok_or_else(|| format!("{command:?} failed:\n{printed}"))?;
            costs.push(Cost { seconds, peak_bytes: 0 });
        }
    }
    let times: Vec<f64> = sides.into_iter().map(|(_, costs)| median(costs).seconds).collect();
    report(case, times[0], times.get(1).copied());
    Ok(())
}

/// Prints the row for times that were taken in another way.
pub fn report(case: &str, ours: f64, theirs: Option<f64>) {
    let cost = |seconds| Cost { seconds, peak_bytes: 0 };
    let (ours, theirs) = (cost(ours), theirs.map(cost));
    let beside = theirs.map_or(" | ".to_owned(), |theirs| {
        format!("{} | {:.1}", duration(theirs), theirs.seconds / ours.seconds)
    });
    println!("| {case} | {} | {beside} | | |", duration(ours));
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

fn megabytes(cost: Cost) -> String {
    format!("{} MB", cost.peak_bytes >> 20)
}
