//! Finds the build that a file belongs to: its other files, its include folders and its options.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, iter};

use ods_lsp::{Documents, identity};

use super::analysis::with_unsaved_text;
use crate::embedded::Embedded;
use crate::source::SourceMap;
use crate::{Build, bundled, settings, tablegen};

const DATABASE: &str = "tablegen_compile_commands.yml";

/// While the user only types, a new build is noticed after this long.
const STALE_AFTER: Duration = Duration::from_secs(2);

/// How many builds are searched for an `include` of a file. LLVM's tree has hundreds.
const MOST_TRIED: usize = 32;

/// How many files that include each other are followed outwards. They may form a circle.
const MOST_INCLUDERS: usize = 8;

pub(super) struct Builds {
    defaults: Build,
    databases: Vec<PathBuf>,
    /// Cargo's builds, the newest first, and then those of the databases.
    known: Vec<Build>,
    read_at: Instant,
    /// Where Cargo builds the package with each manifest.
    target_dirs: BTreeMap<PathBuf, Vec<PathBuf>>,
}

impl Builds {
    pub fn new(defaults: Build, databases: Vec<PathBuf>) -> Self {
        let (known, target_dirs) = Default::default();
        Self { defaults, databases, known, read_at: Instant::now(), target_dirs }
    }

    /// Looks for the builds around `documents`, and tells whether they have changed.
    pub fn refresh(&mut self, documents: &Documents, is_due: bool) -> bool {
        if !is_due && self.read_at.elapsed() < STALE_AFTER {
            return false;
        }
        let (mut targets, mut databases) = (BTreeSet::new(), self.databases.clone());
        // The definitions of an import may lie outside the project, in which the editor starts us.
        let here = env::current_dir().unwrap_or_default();
        let folders = documents.iter().filter_map(|document| document.path.parent());
        for folder in folders.chain([here.as_path()]).collect::<BTreeSet<_>>() {
            let mut manifests = folder.ancestors().map(|folder| folder.join("Cargo.toml"));
            if let Some(manifest) = manifests.find(|manifest| manifest.is_file()) {
                let found =
                    self.target_dirs.entry(manifest).or_insert_with_key(|at| target_dirs(at));
                targets.extend(found.iter().cloned());
            }
            for above in folder.ancestors() {
                databases.extend([above.join(DATABASE), above.join("build").join(DATABASE)]);
            }
        }
        let mut seen = BTreeSet::new();
        let databases = databases.iter().filter(|&path| seen.insert(path));
        let databases = databases.flat_map(fs::read_to_string).flat_map(|text| entries(&text));
        let known: Vec<_> = cargo_builds(&targets).into_iter().chain(databases).collect();
        self.read_at = Instant::now();
        std::mem::replace(&mut self.known, known) != self.known
    }

    /// The build that names the file at `path`, or else the nearest that includes it. Without one,
    /// the outermost of the neighbours that include it stands for a build, or the file itself.
    pub fn holding(&self, path: &Path, documents: &Documents) -> Build {
        let names_it = |build: &&Build| build.files.iter().any(|file| leads_to(file, path));
        if let Some(build) = self.known.iter().find(names_it) {
            return self.completed(build.clone());
        }
        let shared_folders = |build: &Build| {
            let shared = |file: &PathBuf| file.iter().zip(path).take_while(|(a, b)| a == b).count();
            build.files.iter().map(shared).max().unwrap_or(0)
        };
        let mut nearest: Vec<&Build> = self.known.iter().collect();
        nearest.sort_by_key(|build| Reverse(shared_folders(build)));
        let alone = |file: &Path| {
            let neighbour = nearest.first().map_or_else(Build::new, |&build| build.clone());
            let mut build = Build { include_dirs: neighbour.include_dirs, ..Build::new() };
            build.file(file).import(neighbour.options.import);
            self.completed(build)
        };
        let mut known = nearest.iter().take(MOST_TRIED).map(|&it| self.completed(it.clone()));
        known.find(|build| reads(build, path, documents)).unwrap_or_else(|| {
            let includer = |file: &PathBuf| {
                let includes_it = |other: &PathBuf| reads(&alone(other), file, documents);
                mentioning(file, documents).take(MOST_TRIED).find(includes_it)
            };
            let outwards = iter::successors(Some(path.to_owned()), includer).take(MOST_INCLUDERS);
            alone(&outwards.last().expect("the file itself comes first"))
        })
    }

    /// `build`, with what the command line adds.
    fn completed(&self, mut build: Build) -> Build {
        build.include_dirs.extend(self.defaults.include_dirs.iter().cloned());
        build.options.import |= self.defaults.options.import;
        build.options.ports |= self.defaults.options.ports;
        build
    }
}

/// Whether `file` is a path to the file with the identity `path`.
fn leads_to(file: &Path, path: &Path) -> bool {
    file.file_name() == path.file_name() && identity(file) == path
}

/// Whether a file of `build` includes the one at `path`, directly or not.
fn reads(build: &Build, path: &Path, documents: &Documents) -> bool {
    let mut sources = SourceMap::new(&Embedded, &with_unsaved_text(build, documents).sources);
    for file in &build.files {
        if let Ok(file) = sources.read(file, None) {
            tablegen::read_includes(&mut sources, file, &build.include_dirs);
        }
    }
    sources.files().any(|file| leads_to(sources.path(file), path))
}

/// The other files that hold the name of `path`, among the open ones and those of its folder and
/// of the folder above.
fn mentioning(path: &Path, documents: &Documents) -> impl Iterator<Item = PathBuf> {
    let name = format!("{}\"", path.file_name().unwrap_or_default().display());
    let near: BTreeSet<_> = path.ancestors().skip(1).take(2).flat_map(children).collect();
    let near =
        near.into_iter().filter(|it| it.extension().is_some_and(|it| it == "td") && it.is_file());
    let open = documents.iter().map(|document| document.path.clone());
    open.chain(near.map(|file| identity(&file))).filter(move |file| match documents.get(file) {
        _ if file == path => false,
        Some(document) => document.text.contains(&name),
        None => fs::read_to_string(file).is_ok_and(|text| text.contains(&name)),
    })
}

/// A build that reads the embedded file `name`, for a user who has followed a name there.
pub(super) fn around_embedded(name: &Path) -> Build {
    let name = name.to_string_lossy().replace('\\', "/");
    let (mut build, path) = (Build::new(), "/unsaved/prelude.td");
    build.source(path, format!("include \"mlir/IR/OpBase.td\"\ninclude \"{name}\"")).file(path);
    build
}

/// A build that generates the bundled `dialect`, as `ods-defs` does.
pub(super) fn of_bundled(dialect: &str) -> Option<Build> {
    let (mut build, root) = (Build::new(), Path::new("/unsaved"));
    for (name, text) in bundled::FILES {
        build.source(root.join(name), *text);
    }
    build.file(root.join(bundled::main_file(dialect)?.0)).include(root.join("ods_defs"));
    Some(build)
}

pub(super) fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// What Cargo says, since a workspace or a configuration can move the folder. An editor may lack
/// Cargo on its `PATH`, so the usual places count too.
fn target_dirs(manifest: &Path) -> Vec<PathBuf> {
    let package = manifest.parent().unwrap_or(manifest);
    let output = Command::new("cargo")
        .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
        .env("RUSTUP_AUTO_INSTALL", "0")
        .current_dir(package)
        .stdin(Stdio::null())
        .output();
    let stdout = output.map(|output| output.stdout).unwrap_or_default();
    let metadata: serde_json::Value = serde_json::from_slice(&stdout).unwrap_or_default();
    let told = ["target_directory", "build_directory"].map(|key| metadata[key].as_str());
    let usual = package.ancestors().filter(|folder| folder.join("Cargo.toml").is_file());
    told.into_iter().flatten().map(PathBuf::from).chain(usual.map(|it| it.join("target"))).collect()
}

/// The settings in `TARGET/[PLATFORM/]PROFILE/build/PACKAGE/out`, the newest first.
fn cargo_builds(targets: &BTreeSet<PathBuf>) -> Vec<Build> {
    let profiles = targets.iter().flat_map(|target| children(target)).flat_map(|folder| {
        let is_profile = folder.join("build").is_dir();
        if is_profile { vec![folder] } else { children(&folder).collect() }
    });
    let packages = profiles.flat_map(|profile| children(&profile.join("build")));
    let mut files: Vec<PathBuf> = packages
        .flat_map(|package| children(&package.join("out")))
        .filter(|file| file.extension().is_some_and(|it| it == settings::EXTENSION))
        .collect();
    files.sort_by_cached_key(|file| Reverse(fs::metadata(file).and_then(|it| it.modified()).ok()));
    let mut builds: Vec<Build> = Vec::new();
    for build in files.iter().flat_map(fs::read_to_string).map(|it| Build::from_settings(&it)) {
        if builds.iter().all(|newer| newer.files != build.files) {
            builds.push(build);
        }
    }
    builds
}

/// The entries of a database, as LLVM's CMake files write them. They are of dialects for C++.
fn entries(database: &str) -> Vec<Build> {
    let mut builds: Vec<Build> = Vec::new();
    for line in database.lines() {
        let (key, value) = line.split_once(':').unwrap_or((line, ""));
        let value = value.trim().trim_matches(['"', '\'']);
        if key.trim_start_matches('\u{feff}').starts_with("---") {
            builds.push(Build::new().import(true).clone());
        }
        match (key.trim(), builds.last_mut()) {
            ("filepath", Some(build)) => _ = build.file(value),
            ("includes", Some(build)) => {
                let folders = value.split(';').filter(|folder| !folder.is_empty());
                build.include_dirs.extend(folders.map(PathBuf::from));
            }
            _ => {}
        }
    }
    builds.retain(|build| !build.files.is_empty());
    builds.dedup();
    builds
}
