//! The other programs that tasks start: Cargo, and MLIR's tools.

use std::env;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::{Result, root};

/// What to say when MLIR is needed and not found.
const INSTALL_MLIR: &str = "MLIR 22 is not installed. On Debian, install `mlir-22-tools libmlir-22-dev llvm-22`; \
                            elsewhere, set LLVM_CONFIG to the path of its `llvm-config`";

/// An installation of MLIR.
pub struct Mlir {
    programs: PathBuf,
    /// The folder that holds `mlir/IR/OpBase.td`.
    pub include: PathBuf,
    pub libraries: PathBuf,
}

impl Mlir {
    pub fn find() -> Result<Self> {
        let program = env::var_os("LLVM_CONFIG").unwrap_or_else(|| "llvm-config-22".into());
        let folders =
            output_of(Command::new(program).args(["--bindir", "--includedir", "--libdir"]));
        let folders: Vec<PathBuf> =
            folders.unwrap_or_default().lines().map(PathBuf::from).collect();
        let [programs, include, libraries] = folders.try_into().or(Err(INSTALL_MLIR))?;
        // LLVM can be there without MLIR.
        output_of(Command::new(programs.join("mlir-opt")).arg("--version"))
            .or(Err(INSTALL_MLIR))?;
        Ok(Self { programs, include, libraries })
    }

    /// A command such as `mlir-opt`.
    pub fn command(&self, name: &str) -> Command {
        Command::new(self.programs.join(name))
    }
}

/// Where Cargo puts what it builds for the workspace.
pub fn target_dir() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR")
        .map_or_else(|| root().join("target"), |folder| root().join(folder))
}

/// Cargo, started in `folder` with arguments that spaces separate.
pub fn cargo(folder: &Path, arguments: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder).args(arguments.split(' '));
    cargo
}

/// Builds a `binary` of the workspace without optimization, and gives its path.
pub fn build(package: &str, binary: &str) -> Result<PathBuf> {
    run(&mut cargo(root(), &format!("build -p {package} --bin {binary}")))?;
    Ok(target_dir().join("debug").join(binary))
}

/// Runs `command`, which shows its own output.
pub fn run(command: &mut Command) -> Result {
    let status = command.status().map_err(|cause| format!("cannot start {command:?}: {cause}"))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}

/// What `command` makes of `input`, whether or not it succeeds.
pub fn filter(command: &mut Command, input: &[u8]) -> Result<Output> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(command
        .stdin(file)
        .output()
        .map_err(|cause| format!("cannot start {command:?}: {cause}"))?)
}

/// What `command` prints, if it succeeds.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|cause| format!("cannot start {command:?}: {cause}"))?;
    if !output.status.success() {
        return Err(
            format!("{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr)).into()
        );
    }
    Ok(String::from_utf8(output.stdout)?)
}
