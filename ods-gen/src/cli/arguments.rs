//! What the command line accepts.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::Build;

pub(super) fn command() -> Command {
    let instead = |name, help| flag(name, help).group("instead");
    let new = Command::new("new")
        .about("Writes a crate with a build script, a driver like ods-opt, and hooks to fill in")
        .arg(path("folder", "DIR", "The crate's folder, which also names it").required(true))
        .args(inputs())
        .arg(flag("no-ports", "Do not use the ports that come with ods"))
        .arg(
            path("ods-path", "CHECKOUT", "Depend on this checkout of ods by path").long("ods-path"),
        );
    Command::new("ods-gen")
        .about("Generates a Rust dialect from MLIR's op-definition language")
        .version(env!("CARGO_PKG_VERSION"))
        .args(inputs())
        .arg(
            path("output", "OUT", "Write to this file, unless it already holds the same")
                .short('o'),
        )
        .arg(
            flag("ports", "Use the ports that come with ods; the code then needs `ods-ports`")
                .requires("import"),
        )
        .arg(instead("docs", "Write the dialect's reference in Markdown"))
        .arg(instead("hooks", "Write skeletons of the hooks"))
        .arg(instead(
            "report",
            "List what is left to hooks; with .mlir files, rank what blocks them",
        ))
        .arg(instead("dump-json", "Write the records as llvm-tblgen does"))
        .subcommand(new)
        .subcommand(lsp())
        .disable_help_subcommand(true)
        .args_conflicts_with_subcommands(true)
        .subcommand_negates_reqs(true)
        .arg_required_else_help(true)
}

/// The long flags are those that editors give to `tblgen-lsp-server`.
fn lsp() -> Command {
    let database = "Take include folders from this `tablegen_compile_commands.yml`, if it exists";
    Command::new("lsp")
        .about("Serves an editor on the standard streams")
        .args(
            inputs().into_iter().filter(|it| matches!(it.get_id().as_str(), "include" | "import")),
        )
        .mut_arg("include", |include| include.alias("tablegen-extra-dir"))
        .arg(flag("ports", "Use the ports that come with ods").requires("import"))
        .arg(
            path("databases", "FILE", database)
                .long("tablegen-compilation-database")
                .action(ArgAction::Append),
        )
}

/// The arguments that [`build`] reads.
fn inputs() -> [Arg; 4] {
    [
        path("files", "FILE.td", "The definitions; each file is evaluated alone")
            .required(true)
            .num_args(1..),
        path("include", "DIR", "Look for included files here").short('I').action(ArgAction::Append),
        Arg::new("dialect")
            .long("dialect")
            .value_name("NAME")
            .action(ArgAction::Append)
            .help("Generate only this dialect"),
        flag("import", "Make hooks optional, for a dialect whose C++ is not ported yet"),
    ]
}

fn path(name: &'static str, placeholder: &'static str, help: &'static str) -> Arg {
    Arg::new(name).value_name(placeholder).value_parser(value_parser!(PathBuf)).help(help)
}

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

pub(super) fn build(matches: &ArgMatches) -> Build {
    let paths = |name| matches.get_many(name).into_iter().flatten().cloned().collect();
    let mut build = Build { files: paths("files"), include_dirs: paths("include"), ..Build::new() };
    for dialect in matches.get_many::<String>("dialect").into_iter().flatten() {
        build.dialect(dialect);
    }
    build.import(matches.get_flag("import"));
    build
}
