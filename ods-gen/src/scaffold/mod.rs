//! Writes the crate of `ods-gen new`: a library with one module a dialect, a driver, and tests.
//!
//! The crate refers to the `.td` files where they are. No existing file is overwritten.

mod files;

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};

use crate::model::Options;
use crate::{Build, Definitions, Error, Generated};

/// The names that Cargo refuses for a binary, or that would hide a crate that the driver needs.
const RESERVED_NAMES: [&str; 13] = [
    "alloc",
    "build",
    "core",
    "deps",
    "examples",
    "incremental",
    "ods_defs",
    "ods_gen",
    "ods_lit",
    "ods_runtime",
    "proc_macro",
    "std",
    "test",
];

/// The bundled dialects that a driver may know.
pub(crate) fn bundled_dialects(options: &Options) -> &'static [&'static str] {
    // The IR that exists for an imported dialect is mixed with MLIR's core dialects.
    const FOR_IMPORT: &[&str] = &[
        "affine",
        "arith",
        "bufferization",
        "builtin",
        "cf",
        "complex",
        "func",
        "index",
        "linalg",
        "math",
        "memref",
        "scf",
        "tensor",
        "ub",
        "vector",
    ];
    if options.import { FOR_IMPORT } else { &["builtin", "func"] }
}

/// The bundled dialects that can be registered beside `modules`.
fn bundled_beside<'d>(modules: &[Generated<'d>], options: &Options) -> Vec<&'d str> {
    // Their ops hold attributes of the bundled `arith`, and would refuse those of another.
    const NEED_ARITH: [&str; 4] = ["complex", "linalg", "math", "vector"];
    let is_own = |name| modules.iter().any(|module| module.is_dialect() && module.name() == name);
    let clashes = |name| is_own(name) || NEED_ARITH.contains(&name) && is_own("arith");
    let named = modules.iter().flat_map(|module| &module.model().bundled_dialects);
    let all: BTreeSet<&str> =
        bundled_dialects(options).iter().copied().chain(named.map(String::as_str)).collect();
    all.into_iter().filter(|&name| !clashes(name)).collect()
}

/// The files of a crate that is yet to be written.
pub(crate) struct NewCrate {
    folder: PathBuf,
    files: Vec<(PathBuf, String)>,
}

impl NewCrate {
    /// A crate in `folder` that runs `build`, and depends on `checkout` by path if there is one.
    pub(crate) fn plan(
        folder: &Path,
        build: &Build,
        definitions: &Definitions,
        checkout: Option<&Path>,
    ) -> Result<Self, Error> {
        let home = resolve(folder)?;
        let (package, library) = names(&home)?;
        let checkout = checkout.map(find_checkout).transpose()?;
        let seen_from_crate = |paths: &[PathBuf]| -> Result<Vec<_>, Error> {
            paths
                .iter()
                .map(|path| resolve(path).and_then(|path| seen_from(&home, &path)))
                .collect()
        };
        let is_ported = definitions.modules().any(Generated::is_ported);
        let script = files::build_script(
            &seen_from_crate(&build.files)?,
            &seen_from_crate(&build.include_dirs)?,
            &Options { ports: is_ported, ..build.options.clone() },
        );
        let modules: Vec<_> = definitions.modules().collect();
        let bundled = bundled_beside(&modules, &build.options);
        let mut files = vec![
            (
                "Cargo.toml".into(),
                files::manifest(&package, &bundled, is_ported, checkout.as_deref()),
            ),
            (".gitignore".into(), "/target\n".to_owned()),
            ("build.rs".into(), script),
            ("src/lib.rs".into(), files::library(&modules)),
            ("src/main.rs".into(), files::driver(&library, &bundled, &modules)),
            ("tests/lit.rs".into(), files::case_runner(&package)),
            ("tests/cases/first.mlir".into(), files::first_case(&package, &bundled, &modules)),
        ];
        let check = files::rule_check(&library, &bundled, &modules);
        files.extend(check.map(|check| ("tests/rules.rs".into(), check)));
        for module in modules {
            let hooks = Some(module.hook_skeletons()).filter(|hooks| !hooks.is_empty());
            let folder = Path::new("src").join(files::module_name(module));
            files.push((folder.join("mod.rs"), files::module(module, hooks.is_some())));
            files.extend(hooks.map(|hooks| (folder.join("hooks.rs"), hooks)));
        }
        Ok(Self { folder: folder.to_owned(), files })
    }

    pub(crate) fn write(self) -> Result<(), Error> {
        let files = self.files.iter().map(|(path, text)| (self.folder.join(path), text));
        // A folder that is under version control already has its own list.
        let files: Vec<_> =
            files.filter(|(path, _)| !(path.ends_with(".gitignore") && path.exists())).collect();
        if let Some((taken, _)) = files.iter().find(|(path, _)| path.exists()) {
            return Err(Error::unlocated(format!("`{}` exists already", taken.display())));
        }
        for (path, text) in files {
            let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
            folder
                .and_then(|()| fs::write(&path, text))
                .map_err(|cause| Error::io("write", &path, cause))?;
        }
        Ok(())
    }
}

/// `path` from the root, without `..` and links if it exists.
fn resolve(path: &Path) -> Result<PathBuf, Error> {
    fs::canonicalize(path)
        .or_else(|_| path::absolute(path))
        .map_err(|cause| Error::io("find", path, cause))
}

/// `path` as the crate in `home` writes it: relative if it lies inside.
fn seen_from(home: &Path, path: &Path) -> Result<String, Error> {
    match path.strip_prefix(home).unwrap_or(path).to_str() {
        Some("") => Ok(".".to_owned()),
        Some(text) => Ok(text.to_owned()),
        None => Err(Error::unlocated(format!("the path `{}` is not valid UTF-8", path.display()))),
    }
}

fn find_checkout(checkout: &Path) -> Result<PathBuf, Error> {
    if !checkout.join("ods-gen/Cargo.toml").is_file() {
        let checkout = checkout.display();
        return Err(Error::unlocated(format!(
            "`{checkout}` is no checkout of ods: it lacks `ods-gen/Cargo.toml`"
        )));
    }
    resolve(checkout)
}

/// The names of the package in `home` and of its library.
fn names(home: &Path) -> Result<(String, String), Error> {
    let package = home.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let library = package.replace('-', "_");
    let is_name = syn::parse_str::<syn::Ident>(&library).is_ok_and(|name| name == library)
        && library.is_ascii();
    if !is_name || package.starts_with('-') || RESERVED_NAMES.contains(&library.as_str()) {
        return Err(Error::unlocated(format!(
            "`{package}` cannot name a crate: choose a folder name such as `toy-opt`"
        )));
    }
    Ok((package, library))
}
