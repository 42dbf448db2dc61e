//! What a command of a case can start.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

/// What a tool did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    /// The exit status; `None` if it crashed or did not start.
    pub status: Option<i32>,
    /// What it wrote to standard output.
    pub stdout: Vec<u8>,
    /// What it wrote to standard error.
    pub stderr: Vec<u8>,
}

/// A function of the arguments and the standard input.
pub(crate) type Tool = Box<dyn Fn(&[String], &[u8]) -> Output + Send + Sync>;

pub(crate) fn start(program: &Path, arguments: &[String], input: &[u8]) -> Output {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let finished = command.spawn().and_then(|mut child| {
        let mut stdin = child.stdin.take().expect("the input is piped");
        thread::scope(|scope| {
            // A program need not read its input.
            scope.spawn(move || _ = stdin.write_all(input));
            child.wait_with_output()
        })
    });
    match finished {
        Ok(done) => Output { status: done.status.code(), stdout: done.stdout, stderr: done.stderr },
        Err(cause) => {
            let stderr = format!("cannot start {}: {cause}", program.display()).into();
            Output { stderr, ..Output::default() }
        }
    }
}
