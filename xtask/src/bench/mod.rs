//! Times whole processes beside MLIR's on the same files, and prints a table for each group.
//!
//! Without MLIR, only our side is timed.

mod checks;
mod editors;
mod generator;
mod imports;
mod interpreter;
mod ir;
mod lowerings;
mod native;
mod programs;
mod race;
mod rules;
mod transforms;

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub use self::race::{MEASURE, print_cost};
use crate::tools::{self, Mlir};
use crate::{Result, root};

type Group = fn(&Bench) -> Result;

const GROUPS: &[(&str, Group)] = &[
    ("generate", generator::generate),
    ("crate", generator::user_crate),
    ("editors", editors::editors),
    ("checks", checks::checks),
    ("text", ir::text),
    ("bytecode", ir::bytecode),
    ("imports", imports::imports),
    ("library", ir::library),
    ("passes", ir::passes),
    ("transforms", transforms::transforms),
    ("lowerings", lowerings::lowerings),
    ("rules", rules::rules),
    ("interpreter", interpreter::interpreter),
    ("native", native::native),
    ("bufferize", ir::bufferize),
    ("binary", ir::binary),
];

/// What the groups share.
struct Bench {
    mlir: Option<Mlir>,
    folder: PathBuf,
}

pub fn run(wanted: &[String]) -> Result {
    let names: Vec<&str> = GROUPS.iter().map(|(name, _)| *name).collect();
    if wanted.iter().any(|name| !names.contains(&name.as_str())) {
        return Err(format!("usage: cargo xtask bench [{}]...", names.join("|")).into());
    }
    let build = "build --release -p ods-gen -p ods-opt -p ods-run -p ods-bench";
    tools::run(&mut tools::cargo(root(), build))?;
    let mlir = Mlir::find().inspect_err(|advice| eprintln!("{advice}")).ok();
    let bench = Bench { mlir, folder: tools::target_dir().join("bench") };
    fs::create_dir_all(&bench.folder)?;
    for (name, group) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n### {name}\n\n{}", race::HEADER);
            group(&bench)?;
        }
    }
    Ok(())
}

impl Bench {
    /// One of our optimized programs, started in the folder of inputs.
    fn ours(&self, name: &str, arguments: &[&str]) -> Command {
        self.prepared(Command::new(tools::target_dir().join("release").join(name)), arguments)
    }

    /// The same for one of MLIR's; empty if that is not installed.
    fn theirs(&self, name: &str, arguments: &[&str]) -> Vec<Command> {
        self.mlir.iter().map(|mlir| self.prepared(mlir.command(name), arguments)).collect()
    }

    /// The C++ compiler, with MLIR's headers; empty if they are not installed.
    fn compiler(&self, arguments: &[&str]) -> Vec<Command> {
        let compiler = |mlir: &Mlir| {
            let mut compiler = Command::new("c++");
            compiler
                .args(["-std=c++17", "-I.", "-I"])
                .arg(&mlir.include)
                .arg("-L")
                .arg(&mlir.libraries);
            compiler.arg(format!("-Wl,-rpath,{}", mlir.libraries.display()));
            self.prepared(compiler, arguments)
        };
        self.mlir.iter().map(compiler).collect()
    }

    /// Runs `ods-gen new` with `arguments`, in place of an older crate `name`, and gives its folder.
    fn new_crate(&self, name: &str, arguments: &[impl AsRef<OsStr>]) -> Result<PathBuf> {
        let folder = self.folder.join(name);
        _ = fs::remove_dir_all(&folder);
        let mut new = self.ours("ods-gen", &["new", name]);
        tools::output_of(new.args(arguments).arg("--ods-path").arg(root()))?;
        Ok(folder)
    }

    fn prepared(&self, mut command: Command, arguments: &[&str]) -> Command {
        command.current_dir(&self.folder).args(arguments);
        command
    }

    fn write(&self, name: &str, text: &str) -> Result {
        let path = self.folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(fs::write(path, text)?)
    }
}
