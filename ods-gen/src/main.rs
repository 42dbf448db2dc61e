//! The `ods-gen` command.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, Command, value_parser};
use ods_gen::diagnostic::Diagnostics;
use ods_gen::source::SourceMap;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let matches = Command::new("ods-gen")
        .arg(
            Arg::new("file")
                .required(true)
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            Arg::new("include")
                .short('I')
                .action(ArgAction::Append)
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            Arg::new("dump-json")
                .long("dump-json")
                .required(true)
                .action(ArgAction::SetTrue),
        )
        .get_matches();
    let includes: Vec<PathBuf> = matches
        .get_many("include")
        .into_iter()
        .flatten()
        .cloned()
        .collect();
    let path: &PathBuf = matches.get_one("file").expect("the file is required");
    let (mut sources, mut diagnostics) = (SourceMap::new(), Diagnostics::new());
    let mut run = || -> Result<(), Box<dyn std::error::Error>> {
        let file = sources.read(path, None)?;
        let records = ods_gen::tablegen::load(&mut sources, file, &includes, &mut diagnostics);
        diagnostics
            .finish(&sources)?
            .iter()
            .for_each(|warning| eprintln!("{warning}"));
        Ok(std::io::stdout().write_all(records.to_json(&sources).as_bytes())?)
    };
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
