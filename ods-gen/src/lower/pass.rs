//! Lowers passes: their names, the ops that they run on, and their statistics.

use super::Lowering;
use super::fields::{docs, field_span, text};
use super::identity::{ItemKind, class_name, cpp_name, op_name};
use super::repeats::repeats;
use crate::diagnostic::Diagnostic;
use crate::model::{Anchor, Hook, HookKind, Pass, Statistic, Unwritten};
use crate::naming::{self, Scope};
use crate::source::Span;
use crate::tablegen::Record;

/// The bundled ops that a pass can name without an `include`: the C++ class, the name in the IR,
/// and the handle in `ods_defs`.
const BUNDLED_ANCHORS: [[&str; 3]; 6] = [
    ["ModuleOp", "builtin.module", "builtin::ModuleOp"],
    ["func::FuncOp", "func.func", "func::FuncOp"],
    ["gpu::GPUFuncOp", "gpu.func", "gpu::FuncOp"],
    ["gpu::GPUModuleOp", "gpu.module", "gpu::ModuleOp"],
    ["spirv::FuncOp", "spirv.func", "spirv::FuncOp"],
    ["spirv::ModuleOp", "spirv.module", "spirv::ModuleOp"],
];

/// The interface that nearly every `InterfacePass` names, with no `include`.
const FUNCTION_INTERFACE: &str = "FunctionOpInterface";

impl<'r> Lowering<'r, '_> {
    pub(super) fn passes(&mut self, records: &[Record<'r>]) -> Vec<Pass> {
        self.check_distinct(records, "a pass", "argument");
        records.iter().map(|&record| self.pass(record)).collect()
    }

    fn pass(&mut self, record: Record<'r>) -> Pass {
        self.owner = Some(record);
        let name = self.flag(record, "a pass");
        let wanted = if record.is_anonymous() { &name } else { record.name() };
        let rust_name = self.statics.claim(naming::camel(wanted));
        let anchor = self.anchor(record);
        let mut fields = Scope::default();
        let options: Vec<_> = record.list("options").records().collect();
        self.check_distinct(&options, "an option", "argument");
        let options = options.iter().filter_map(|&option| self.pass_option(option, &mut fields));
        let options = options.collect();
        let statistics: Vec<_> = record.list("statistics").records().collect();
        self.check_distinct(&statistics, "a statistic", "name");
        let statistics = statistics.iter().map(|&statistic| Statistic {
            name: text(statistic, "name").to_owned(),
            rust_name: fields.claim(naming::snake(text(statistic, "cppName"))),
            description: text(statistic, "description").to_owned(),
        });
        let statistics = statistics.collect();
        let parameters = [("root", anchor.root_type()), ("ir", "&mut Ir")];
        self.module.hooks.push(Hook {
            span: record.span(),
            kind: HookKind::Trait { path: "rt::pass::Run".to_owned(), owner: rust_name.clone() },
            name: "run".to_owned(),
            receiver: Some("&self"),
            parameters: parameters.map(|(name, ty)| (name.to_owned(), ty.into())).into(),
            returns: "Result".into(),
            purpose: format!("Does the work of `--{name}`."),
            unwritten: Unwritten::Fails,
        });
        Pass { name, rust_name, docs: docs(record), anchor, options, statistics }
    }

    /// The `argument` of `record`, which must be fit to stand in a pipeline.
    pub(super) fn flag(&mut self, record: Record<'r>, what: &str) -> String {
        let name = text(record, "argument");
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        if name.is_empty() || name.starts_with('-') || !name.chars().all(is_plain) {
            let message = format!("`{name}` cannot be the name of {what}");
            let error = self.error(field_span(record, "argument"), message);
            self.refuse(error.help("use letters, digits, `-`, `_` and `.`, with no dash in front"));
        }
        name.to_owned()
    }

    fn check_distinct(&mut self, records: &[Record<'r>], what: &str, field: &str) {
        for (&again, &first) in repeats(records, |&record| text(record, field)) {
            let message = format!("there is already {what} `{}`", text(again, field));
            let error = Diagnostic::error(field_span(again, field), message);
            self.refuse(error.note(field_span(first, field), "it is declared here"));
        }
    }

    fn anchor(&mut self, record: Record<'r>) -> Anchor {
        let base = record.field("baseClass").expect("a pass has a base class");
        let whole = base.as_str().unwrap_or_default();
        let (Some(open), Some(close)) = (whole.find('<'), whole.rfind('>')) else {
            return Anchor::Any;
        };
        let name = whole.get(open + 1..close).unwrap_or_default().trim();
        let span = base.span_of(open + 1..close);
        match name {
            "" => Anchor::Any,
            _ if whole[..open].ends_with("InterfacePass") => self.interface_anchor(name, span),
            _ if name.contains('.') => Anchor::Op { name: name.to_owned(), path: None },
            _ => self.op_anchor(name, span),
        }
    }

    fn op_anchor(&mut self, class: &str, span: Span) -> Anchor {
        let catalog = self.catalog;
        let bundled = BUNDLED_ANCHORS.iter().find(|[known, ..]| *known == cpp_name(class));
        let defined = catalog.resolve(class, ItemKind::Op, self.home);
        if let Some(id) = defined {
            let (name, path) = (op_name(catalog.items[id].record), catalog.path(id, self.home));
            if path.is_some() || bundled.is_none() {
                return Anchor::Op { name, path };
            }
        }
        if let Some([_, name, path]) = bundled {
            let path = self.bundled_path(path);
            return Anchor::Op { name: (*name).to_owned(), path: Some(path) };
        }
        // A project's pass files rarely include its ops, whose names nearly always follow this rule.
        let (dialect, op) = cpp_name(class).rsplit_once("::").unwrap_or(("builtin", class));
        let dialect = dialect.rsplit("::").next().unwrap_or(dialect).to_lowercase();
        let name = format!("{dialect}.{}", naming::snake(op.trim_end_matches("Op")));
        let known = (catalog.ops().map(|(_, op)| class_name(op, ItemKind::Op)))
            .chain(BUNDLED_ANCHORS.iter().map(|[known, ..]| *known));
        let error = self.error(span, format!("there is no op `{class}`"));
        self.refuse(error.did_you_mean(cpp_name(class), known).help(format!(
            "include the file that defines it, or give its name in the IR, such as \"{name}\""
        )));
        Anchor::Op { name, path: None }
    }

    fn interface_anchor(&mut self, class: &str, span: Span) -> Anchor {
        let catalog = self.catalog;
        let name = cpp_name(class).to_owned();
        let handle = |id: usize| {
            let item = &catalog.items[id];
            let path = catalog.path_beside(id, &naming::handle(&item.rust_name), self.home);
            path.filter(|_| item.record.is_a("OpInterface"))
        };
        let standard = || format!("rt::interfaces::{}", naming::handle(FUNCTION_INTERFACE));
        let path = (catalog.resolve(class, ItemKind::Interface, self.home).and_then(handle))
            .or_else(|| (name == FUNCTION_INTERFACE).then(standard));
        if let Some(path) = path {
            return Anchor::Interface { name, path };
        }
        let error = self.error(span, format!("there is no op interface `{class}`"));
        let error = error.did_you_mean(&name, [FUNCTION_INTERFACE]);
        self.refuse(error.help("include the file that defines it"));
        Anchor::Any
    }

    /// The whole path of `dialect::Item` in `ods_defs`, which the module then needs.
    fn bundled_path(&mut self, path: &str) -> String {
        let (dialect, _) = path.split_once("::").expect("the path starts with a dialect");
        self.module.bundled_dialects.insert(dialect.to_owned());
        format!("ods_defs::{path}")
    }
}
