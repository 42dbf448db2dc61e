//! The way in for a build script or any other program: runs the stages in order.
//!
//! Every mistake is found by [`Build::load`]; what it returns only has to be written out.

use std::collections::{BTreeSet, VecDeque};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::diagnostic::located::Diagnostic;
use crate::diagnostic::{Diagnostics, Error};
use crate::embedded::Embedded;
use crate::lower::Counterparts;
use crate::model::{self, Model, Module};
use crate::source::SourceMap;
use crate::tablegen::{self, Records};
use crate::threads::with_deep_stack;
use crate::watch::watch;
use crate::{emit, lower, overlay, ports};

/// Which definitions to generate Rust from, and how.
///
/// ```no_run
/// // build.rs
/// fn main() -> Result<(), ods_gen::Error> {
///     ods_gen::Build::new().file("Toy.td").generate()
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Build {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) sources: Vec<(PathBuf, String)>,
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) options: model::Options,
}

impl Build {
    /// A build with no files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a `.td` file. Each is evaluated alone, and their definitions are merged. One that
    /// cannot stand alone is passed over if another includes it.
    pub fn file(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.files.push(path.as_ref().to_owned());
        self
    }

    /// Gives the text of the file at `path`, which is then not read from disk and need not be
    /// there. [`Self::file`] and `include` find it as they find any other.
    ///
    /// ```
    /// let text = r#"include "mlir/IR/OpBase.td"
    ///               def Toy : Dialect { let name = "toy"; }"#;
    /// let definitions = ods_gen::Build::new().source("Toy.td", text).file("Toy.td").load()?;
    /// assert_eq!(definitions.modules().next().unwrap().name(), "toy");
    /// # Ok::<(), ods_gen::Error>(())
    /// ```
    pub fn source(&mut self, path: impl AsRef<Path>, text: impl Into<String>) -> &mut Self {
        self.sources.push((path.as_ref().to_owned(), text.into()));
        self
    }

    /// Adds a folder to look for included files in, after the including file's own folder and
    /// before the prelude.
    pub fn include(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.include_dirs.push(folder.as_ref().to_owned());
        self
    }

    /// Generates the dialect called `name`, and no dialect that is not named this way.
    pub fn dialect(&mut self, name: impl Into<String>) -> &mut Self {
        self.options.dialects.push(name.into());
        self
    }

    /// Whether the dialect's C++ is yet to be ported. If so, hooks are optional, and
    /// [`Generated::report`] lists what goes unchecked without them.
    ///
    /// ```no_run
    /// ods_gen::Build::new()
    ///     .file("include/mlir/Dialect/Tosa/IR/TosaOps.td")
    ///     .include("include")
    ///     .dialect("tosa")
    ///     .import(true)
    ///     .generate()?;
    /// # Ok::<(), ods_gen::Error>(())
    /// ```
    pub fn import(&mut self, import: bool) -> &mut Self {
        self.options.import = import;
        self
    }

    /// Whether an import uses the ports that come with ods, for StableHLO with CHLO, `torch`, `llvm`,
    /// `tosa`, `quant` and CIRCT's core. The crate must then depend on `ods-ports`.
    pub fn ports(&mut self, ports: bool) -> &mut Self {
        self.options.ports = ports;
        self
    }

    /// Writes `DIALECT.rs` for each dialect to `OUT_DIR`, where `include_dialect!` finds it.
    /// Cargo shows the warnings, and runs the script again when a file that was read changes, or
    /// one appears earlier on the include path. The settings are left there too, for `ods-gen lsp`.
    pub fn generate(&self) -> Result<(), Error> {
        let folder = env::var_os("OUT_DIR").ok_or_else(|| {
            Error::unlocated("`OUT_DIR` is not set: outside a build script, call `Build::load`")
        })?;
        let out = Path::new(&folder);
        self.save_settings(out).map_err(|cause| Error::io("write to", out, cause))?;
        // The script is about to end, and freeing all this would take a noticeable part of its time.
        let definitions = ManuallyDrop::new(self.load()?);
        let first = definitions.modules().next().map_or("", Generated::name);
        let links = out.join(format!("{first}.watched"));
        watch(&definitions.files(), definitions.sources.missing_paths(), &links)
            .map_err(|cause| Error::io("write", &links, cause))?;
        for line in definitions.warnings().iter().flat_map(|warning| warning.lines()) {
            println!("cargo::warning={line}");
        }
        for module in definitions.modules() {
            let (path, rust) = (out.join(format!("{}.rs", module.name())), module.rust());
            if !fs::read(&path).is_ok_and(|old| old == rust.as_bytes()) {
                fs::write(&path, rust).map_err(|cause| Error::io("write", &path, cause))?;
            }
        }
        Ok(())
    }

    /// Reads and checks the definitions. It prints nothing, writes nothing and needs no Cargo.
    ///
    /// ```no_run
    /// for module in ods_gen::Build::new().file("Toy.td").load()?.modules() {
    ///     println!("{}", module.rust());
    /// }
    /// # Ok::<(), ods_gen::Error>(())
    /// ```
    ///
    /// The mistakes are data too:
    ///
    /// ```
    /// let error = ods_gen::Build::new().source("Toy.td", "def A : Missing;").file("Toy.td").load();
    /// let error = error.err().unwrap();
    /// let place = error.diagnostics()[0].location.as_ref().unwrap();
    /// assert_eq!((place.start.line, place.start.column, place.end.column), (1, 9, 16));
    /// ```
    pub fn load(&self) -> Result<Definitions, Error> {
        with_deep_stack(|| {
            let (mut sources, mut diagnostics) =
                (SourceMap::new(&Embedded, &self.sources), Diagnostics::new());
            let (records, model) = self.analyze(&mut sources, &mut diagnostics)?;
            let diagnostics = diagnostics.finish(&sources)?;
            let warnings = diagnostics.iter().map(ToString::to_string).collect();
            self.check_dialects(&records)?;
            Ok(Definitions { model, sources, diagnostics, warnings })
        })
    }

    /// The records and the model, as far as the mistakes in `diagnostics` allow.
    pub(crate) fn analyze(
        &self,
        sources: &mut SourceMap,
        diagnostics: &mut Diagnostics,
    ) -> Result<(Vec<Records>, Model), Error> {
        let mut records = self.evaluate(sources, diagnostics)?;
        let unused = overlay::apply(&mut records);
        let ours = Counterparts::load(&mut records, sources, &self.options, diagnostics);
        let mut model = lower::lower(&records, &ours, sources, &self.options, diagnostics);
        let tolerated = model.modules.iter().flat_map(|module| &module.tolerated);
        diagnostics.extend(overlay::warnings(&records, tolerated));
        match model.modules.last_mut().filter(|_| self.options.import) {
            Some(module) => module.tolerated.extend(unused),
            None => diagnostics.extend(unused),
        }
        Ok((records, model))
    }

    /// Checks that the files define each dialect that is asked for.
    fn check_dialects(&self, files: &[Records]) -> Result<(), Error> {
        let dialects = files.iter().flat_map(|file| file.derived_from("Dialect"));
        let defined: BTreeSet<_> = dialects.filter_map(|dialect| dialect.string("name")).collect();
        let mut wanted = self.options.dialects.iter();
        let Some(name) = wanted.find(|name| !defined.contains(name.as_str())) else {
            return Ok(());
        };
        let others: Vec<_> = defined.iter().map(|name| format!("`{name}`")).collect();
        Err(Error::unlocated(match others.is_empty() {
            true => format!("there is no dialect `{name}`, nor any other"),
            false => format!("there is no dialect `{name}`, only {}", others.join(", ")),
        }))
    }

    /// The records of each file as a line of JSON, the warnings, and the files.
    #[cfg(feature = "cli")]
    pub(crate) fn dump_json(&self) -> Result<(String, Vec<String>, SourceMap), Error> {
        with_deep_stack(|| {
            let (mut sources, mut diagnostics) =
                (SourceMap::new(&Embedded, &self.sources), Diagnostics::new());
            let records = self.evaluate(&mut sources, &mut diagnostics)?;
            let warnings = diagnostics.finish(&sources)?.iter().map(ToString::to_string).collect();
            Ok((
                records.iter().map(|records| records.to_json(&sources)).collect(),
                warnings,
                sources,
            ))
        })
    }

    fn evaluate(
        &self,
        sources: &mut SourceMap,
        diagnostics: &mut Diagnostics,
    ) -> Result<Vec<Records>, Error> {
        if self.files.is_empty() {
            return Err(Error::unlocated("there is no file to read: name one with `Build::file`"));
        }
        let evaluate = |path: &PathBuf| {
            let file = sources.read(path, None).map_err(|cause| Error::io("read", path, cause))?;
            let mut found = Diagnostics::new();
            let records = tablegen::load(sources, file, &self.include_dirs, &mut found);
            Ok((file, records, found))
        };
        let mut pending: VecDeque<_> =
            self.files.iter().map(evaluate).collect::<Result<_, Error>>()?;
        let mut files: Vec<Records> = Vec::new();
        while let Some((file, records, found)) = pending.pop_front() {
            // Such a file may rely on what stands before its `include`. If not, its errors show there.
            let mut others = files.iter().chain(pending.iter().map(|(_, other, _)| other));
            if !(found.has_errors() && others.any(|other| other.draws_on(file))) {
                diagnostics.append(found);
                files.push(records);
            }
        }
        if self.options.import {
            ports::load(&mut files, &self.options, sources, diagnostics);
        }
        Ok(files)
    }
}

/// Definitions that have passed every check.
pub struct Definitions {
    model: Model,
    sources: SourceMap,
    diagnostics: Vec<Diagnostic>,
    warnings: Vec<String>,
}

impl Definitions {
    /// One module for each dialect, or a single one if the files define no dialect.
    pub fn modules(&self) -> impl ExactSizeIterator<Item = Generated<'_>> {
        self.model.modules.iter().map(|module| Generated { module, sources: &self.sources })
    }

    /// The warnings, and the notes of `dump` statements.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The text of each warning, with its source line.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The files that were read from disk, included ones too.
    pub fn files(&self) -> Vec<&Path> {
        self.sources.paths_on_disk()
    }
}

/// What can be generated for one dialect.
#[derive(Clone, Copy)]
pub struct Generated<'d> {
    module: &'d Module,
    sources: &'d SourceMap,
}

impl<'d> Generated<'d> {
    /// The name of the dialect or, without one, of the first file.
    pub fn name(self) -> &'d str {
        &self.module.name
    }

    /// Whether the module uses one of the [ports](Build::ports).
    pub fn is_ported(self) -> bool {
        self.module.is_ported
    }

    /// Whether the module has a dialect to register, and not only enums and interfaces.
    pub fn is_dialect(self) -> bool {
        self.module.dialect.is_some()
    }

    /// The module's model.
    #[cfg(feature = "cli")]
    pub(crate) fn model(self) -> &'d Module {
        self.module
    }

    /// The file that defines each op.
    #[cfg(feature = "cli")]
    pub(crate) fn op_files(self) -> impl ExactSizeIterator<Item = &'d Path> {
        self.module.ops.iter().map(|op| self.sources.path(op.span.file()))
    }

    /// The module's code.
    pub fn rust(self) -> String {
        with_deep_stack(|| emit::module(self.module))
    }

    /// A child module to write the hooks in, each giving an error until it is filled in; empty
    /// if there are no hooks.
    pub fn hook_skeletons(self) -> String {
        with_deep_stack(|| emit::hook_skeletons(self.module))
    }

    /// The dialect's reference, in Markdown.
    pub fn docs(self) -> String {
        emit::docs(self.module)
    }

    /// How much is left to hooks, in a few words.
    pub fn summary(self) -> String {
        emit::summary(self.module)
    }

    /// Each hook, with the place that asks for it.
    pub fn report(self) -> String {
        emit::report(self.module, self.sources)
    }

    /// The lines of the report that keep any of these texts of IR from being read, those that
    /// block the most first.
    pub fn ranking(self, texts: &[String]) -> String {
        emit::ranking(self.module, self.sources, texts)
    }

    /// The name of each op, and how many of its operands, results and attributes need no hook.
    pub fn constraint_counts(self) -> impl Iterator<Item = (&'d str, model::ConstraintCounts)> {
        self.module.ops.iter().map(|op| (op.name.as_str(), model::ConstraintCounts::of(op)))
    }

    /// The dialects whose types or attributes are used here, but are not generated.
    pub fn missing_dialects(self) -> &'d [String] {
        &self.module.missing_dialects
    }
}
