//! Offers what can stand at the cursor: classes, fields, values, a format's variables, or files.

use ods_lsp::Cursor;
use ods_lsp::types::{CompletionItem, CompletionItemKind};
use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use super::builds::children;
use super::index::Kind;
use super::resolve::{Declared, Place, Scope};
use super::tokens::{TokenKind, word_around};
use crate::tablegen::Record;
use crate::{format, prelude};

const STATEMENTS: &[&str] = &[
    "assert",
    "class",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "foreach",
    "if",
    "include",
    "let",
    "multiclass",
];
const ITEMS: &[&str] =
    &["assert", "bit", "bits", "code", "dag", "defvar", "int", "let", "list", "string"];

/// The fields whose dags name the parts of an op, a type or an attribute.
const DAGS: [&str; 5] = ["arguments", "results", "regions", "successors", "parameters"];

/// A label, its kind and a detail.
type Offer = (String, CompletionItemKind, String);

pub(super) fn at(scope: &Scope, cursor: Cursor) -> Vec<CompletionItem> {
    let (file, offset) = (&*scope.document, cursor.offset);
    let mut start = word_around(&file.text[..offset], offset).start;
    let last_token = file.index().token_at(offset.saturating_sub(1));
    let string = last_token.and_then(|token| token.inside(&file.text));
    let offers = match string.filter(|inside| inside.start <= offset && offset <= inside.end) {
        Some(inside) => {
            let place = Place::new(file, inside.start - 1);
            match place.spelling(-1) {
                "include" => {
                    start = inside.start;
                    files(scope, &file.text[start..offset])
                }
                _ if file.text[start..offset].starts_with('$') => parts(scope, place),
                _ if is_format(place) => {
                    let typed = |c: char| c.is_ascii_alphanumeric() || c == '-';
                    start = file.text[..offset].trim_end_matches(typed).len();
                    [parts(scope, place), directives(scope, place)].concat()
                }
                _ => Vec::new(),
            }
        }
        None if is_in_code(scope, start) => in_code(scope, Place::new(file, start)),
        None => Vec::new(),
    };
    let (completion, mut seen) = (cursor.completer(start), FxHashSet::default());
    let distinct = offers.iter().filter(|(label, ..)| seen.insert(label));
    distinct.map(|(label, kind, detail)| completion(label, *kind, detail)).collect()
}

/// Whether `offset` is in no comment and no directive.
fn is_in_code(scope: &Scope, offset: usize) -> bool {
    let (text, index) = (&scope.document.text, scope.document.index());
    if let Some(token) = index.token_at(offset) {
        return token.kind != TokenKind::Directive;
    }
    let last = index.tokens[..index.tokens_before(offset)].last();
    let blank = &text[last.map_or(0, |token| token.end)..offset];
    blank.rfind("//") <= blank.rfind('\n') && blank.rfind("/*") <= blank.rfind("*/")
}

fn in_code<'s>(scope: &'s Scope, place: Place<'s>) -> Vec<Offer> {
    let fields = |record: Option<Declared<'s>>| {
        record.into_iter().flat_map(|record| scope.members(record, Kind::Field))
    };
    let globals = |kinds: &'static [Kind]| {
        scope.globals().filter(|&it| kinds.contains(&it.symbol().kind) && can_be_named(it))
    };
    let (record, before) = (place.record(), place.spelling(-1));
    match before {
        _ if place.spelling(0).starts_with('$') => parts(scope, place),
        _ if place.follows_let() => offers(fields(place.assigned_record())),
        "." => offers(fields(scope.receiver(place))),
        "def" | "defm" | "class" | "multiclass" | "defvar" | "foreach" => Vec::new(),
        _ if place.is_parent() && record.is_some_and(is_defm) => {
            offers(globals(&[Kind::Multiclass, Kind::Class]))
        }
        _ if place.is_parent() => offers(globals(&[Kind::Class])),
        ";" | "{" if record.is_some() => {
            [keywords(ITEMS), offers(globals(&[Kind::Class]))].concat()
        }
        _ if record.is_none()
            && (matches!(before, "" | ";" | "{" | "}" | "in")
                || place.spelling(-2) == "include") =>
        {
            keywords(STATEMENTS)
        }
        _ => {
            let locals = place.locals(0..place.file.index().symbols.len());
            let globals = globals(&[Kind::Def, Kind::Class, Kind::Variable]);
            [offers(locals.chain(fields(record)).chain(globals)), evaluated(scope)].concat()
        }
    }
}

fn is_defm(record: Declared) -> bool {
    record.file.text[record.symbol().extent.start..].starts_with("defm")
}

/// Whether users call the global by the name that is written. The prelude's helpers start with `_`.
fn can_be_named(global: Declared) -> bool {
    let (name, start) = (global.name(), global.symbol().name.start);
    let namesakes = global.file.index().named(name).iter().copied();
    let is_computed = is_defm(global)
        || name.contains('#')
        || Place::new(global.file, start).locals(namesakes).next().is_some();
    let is_helper = global.file.is_embedded && name.starts_with('_');
    start > global.symbol().extent.start && !is_computed && !is_helper
}

/// The records of the last evaluations, among them those that loops and `defm`s make.
fn evaluated(scope: &Scope) -> Vec<Offer> {
    let records = scope.analysis.with_last_sound().flat_map(Analysis::all_records);
    let offer = |record: Record| {
        let class = record.superclasses().next_back().unwrap_or_default();
        (record.name().to_owned(), CompletionItemKind::CONSTANT, class.to_owned())
    };
    records.filter(|it| !it.is_anonymous() && !it.name().starts_with('_')).map(offer).collect()
}

fn offers<'f>(symbols: impl Iterator<Item = Declared<'f>>) -> Vec<Offer> {
    let offer = |declared: Declared| {
        let kind = match declared.symbol().kind {
            Kind::Class | Kind::Multiclass | Kind::Type => CompletionItemKind::CLASS,
            Kind::Def => CompletionItemKind::CONSTANT,
            Kind::Field => CompletionItemKind::FIELD,
            Kind::Parameter | Kind::Variable | Kind::Part => CompletionItemKind::VARIABLE,
        };
        let parameters = declared.members().filter(|it| it.symbol().kind == Kind::Parameter);
        let parameters: Vec<_> =
            parameters.map(|it| format!("{} {}", it.ty(), it.name())).collect();
        let detail = match parameters.is_empty() {
            true => declared.ty().to_owned(),
            false => format!("<{}>", parameters.join(", ")),
        };
        (declared.name().to_owned(), kind, detail)
    };
    symbols.map(offer).collect()
}

fn keywords(words: &[&str]) -> Vec<Offer> {
    words.iter().map(|&word| (word.into(), CompletionItemKind::KEYWORD, String::new())).collect()
}

fn is_format(string: Place) -> bool {
    string.earlier().any(|place| place.spelling(0) == "assemblyFormat" && place.spelling(1) == "=")
}

/// The `$name`s of the record at `place`: those that are written, and those that it computes.
fn parts<'s>(scope: &'s Scope, place: Place<'s>) -> Vec<Offer> {
    let Some(record) = place.record() else { return Vec::new() };
    let is_typed = |part: &Declared| {
        *part.file.path == *place.file.path && part.symbol().name.start == place.offset
    };
    let mut found = offers(scope.members(record, Kind::Part).filter(|part| !is_typed(part)));
    let evaluated = scope.analysis.with_last_sound().find_map(|it| it.record(record.name()));
    let dags = DAGS.iter().filter_map(|field| evaluated?.dag(field));
    let names = dags.flat_map(|dag| dag.args().filter_map(|argument| argument.name()));
    found.extend(
        names.map(|name| (format!("${name}"), CompletionItemKind::VARIABLE, String::new())),
    );
    found
}

fn directives<'s>(scope: &'s Scope, place: Place<'s>) -> Vec<Offer> {
    let lineage = place.record().map_or_else(Vec::new, |record| scope.lineage(record));
    let is_def = lineage.iter().any(|class| matches!(class.name(), "TypeDef" | "AttrDef"));
    keywords(if is_def { format::DEF_DIRECTIVES } else { format::OP_DIRECTIVES })
}

/// The prelude's files, and what lies in the folder of `typed` on the include path.
fn files(scope: &Scope, typed: &str) -> Vec<Offer> {
    let subfolder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
    let folders = scope.document.path.parent().into_iter();
    let folders = folders.chain(scope.analysis.build.include_dirs.iter().map(AsRef::as_ref));
    let on_disk = folders.flat_map(|folder| children(&folder.join(subfolder))).filter_map(|path| {
        let name = path.file_name()?.to_str()?;
        let is_other_file = name.ends_with(".td") && path != scope.document.path;
        let end = if path.is_dir() { "/" } else { is_other_file.then_some("")? };
        Some(format!("{subfolder}{name}{end}"))
    });
    let embedded = prelude::paths().filter(|path| !path.starts_with("ods/prelude/"));
    let paths = on_disk.chain(embedded.map(str::to_owned));
    paths.map(|path| (path, CompletionItemKind::FILE, String::new())).collect()
}
