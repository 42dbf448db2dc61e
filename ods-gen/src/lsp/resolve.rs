//! Finds what a name stands for, among the files of one build.
//!
//! The order is TableGen's: variables and template arguments, then fields, then records and classes.

use std::ops::Range;
use std::ptr;
use std::rc::Rc;

use ods_lsp::Document;

use super::analysis::Analysis;
use super::files::{File, Files};
use super::index::{Kind, Symbol};
use super::tokens::{TokenKind, whole_words, word_around};
use crate::bundled;

/// How far back the bracket around a token is looked for, in tokens.
const REACH: usize = 2000;

/// A symbol, with its file.
#[derive(Clone, Copy)]
pub(super) struct Declared<'f> {
    pub file: &'f File,
    position: usize,
}

impl<'f> Declared<'f> {
    pub fn symbol(self) -> &'f Symbol {
        &self.file.index().symbols[self.position]
    }

    pub fn name(self) -> &'f str {
        self.file.name(self.symbol())
    }

    /// Its type, its constraint or its first parent.
    pub fn ty(self) -> &'f str {
        self.symbol().types.first().map_or("", |ty| &self.file.text[ty.clone()])
    }

    pub fn members(self) -> impl Iterator<Item = Self> {
        self.file.index().members(self.position).map(move |position| Self { position, ..self })
    }

    pub fn owner(self) -> Option<Self> {
        self.symbol().owner.map(|position| Self { position, ..self })
    }
}

impl PartialEq for Declared<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.symbol(), other.symbol())
    }
}

/// A place before a token, from which to look at the tokens around.
#[derive(Clone, Copy)]
pub(super) struct Place<'f> {
    pub file: &'f File,
    pub offset: usize,
    token: usize,
}

impl<'f> Place<'f> {
    pub fn new(file: &'f File, offset: usize) -> Self {
        Self { file, offset, token: file.index().tokens_before(offset) }
    }

    /// The text of the token that is `distance` further on; empty if there is none.
    pub fn spelling(self, distance: isize) -> &'f str {
        let token = self.file.index().tokens.get(self.token.wrapping_add_signed(distance));
        token.map_or("", |token| &self.file.text[token.range()])
    }

    fn back(self, distance: usize) -> Option<Self> {
        let token = self.token.checked_sub(distance)?;
        Some(Self { token, offset: self.file.index().tokens[token].start, ..self })
    }

    /// The places before this one in its statement, the nearest first.
    pub fn earlier(self) -> impl Iterator<Item = Self> {
        let places = (1..REACH).map_while(move |distance| self.back(distance));
        places.take_while(|place| place.spelling(0) != ";")
    }

    /// The innermost bracket that is open here.
    pub fn bracket(self) -> Option<Self> {
        let mut depth = 0;
        self.earlier().find(|place| {
            depth += i32::from(matches!(place.spelling(0), ")" | "]" | "}" | ">"));
            depth -= i32::from(matches!(place.spelling(0), "(" | "[" | "{" | "<"));
            depth < 0
        })
    }

    /// The record that holds the place.
    pub fn record(self) -> Option<Declared<'f>> {
        let position = self.file.index().records_around(self.offset).0?;
        Some(Declared { file: self.file, position })
    }

    /// The record whose field a `let` here sets: that around it, or else the next.
    pub fn assigned_record(self) -> Option<Declared<'f>> {
        let (around, next) = self.file.index().records_around(self.offset);
        Some(Declared { file: self.file, position: around.or(next)? })
    }

    pub fn follows_let(self) -> bool {
        self.spelling(-1) == "let"
            || self.spelling(-2) == "let" && matches!(self.spelling(-1), "append" | "prepend")
    }

    /// Whether a parent of a record stands here.
    pub fn is_parent(self) -> bool {
        let in_header = |record: Declared| {
            let start = record.symbol().extent.start;
            self.offset <= record.symbol().header_end
                && self.bracket().is_none_or(|bracket| bracket.offset < start)
        };
        matches!(self.spelling(-1), ":" | ",") && self.record().is_some_and(in_header)
    }

    /// Those of `symbols` that are variables or template arguments in scope, the innermost first.
    pub fn locals(
        self,
        symbols: impl DoubleEndedIterator<Item = usize>,
    ) -> impl Iterator<Item = Declared<'f>> {
        let all = symbols.rev().map(move |position| Declared { file: self.file, position });
        all.filter(move |it| it.symbol().scope.as_ref().is_some_and(|it| it.contains(&self.offset)))
    }
}

/// The files of a build, seen from an open document.
pub(super) struct Scope<'a> {
    pub analysis: &'a Analysis,
    pub document: Rc<File>,
    files: Vec<Rc<File>>,
}

impl<'a> Scope<'a> {
    pub fn new(analysis: &'a Analysis, document: &Document, known: &Files) -> Self {
        let document = known.get(&document.path, &document.text);
        let mut files = vec![Rc::clone(&document)];
        // A string that is not closed yet keeps the generator from all later includes.
        for (_, file) in analysis.with_last_sound().flat_map(|analysis| &analysis.files) {
            if files.iter().all(|known| known.path != file.path) {
                files.push(Rc::clone(file));
            }
        }
        Self { analysis, document, files }
    }

    /// Every class, record and global variable.
    pub fn globals(&self) -> impl Iterator<Item = Declared<'_>> {
        let all = self.files.iter().flat_map(|file| {
            (0..file.index().symbols.len()).map(move |position| Declared { file, position })
        });
        all.filter(|it| it.symbol().owner.is_none() && it.symbol().scope.is_none())
    }

    fn named(&self, name: &str) -> impl Iterator<Item = Declared<'_>> {
        self.files.iter().rev().flat_map(move |file| {
            file.index().named(name).iter().map(move |&position| Declared { file, position })
        })
    }

    /// The global called `name`, as `from` sees it. A class may share its name with a record.
    fn global(&self, name: &str, is_class: bool, from: &File) -> Option<Declared<'_>> {
        let global = self
            .named(name)
            .filter(|it| it.symbol().owner.is_none() && it.symbol().scope.is_none());
        // An import reads both MLIR's base files and ours, and a class may be declared ahead.
        global.max_by_key(|it| {
            (
                matches!(it.symbol().kind, Kind::Class | Kind::Multiclass | Kind::Type) == is_class,
                it.file.is_embedded == from.is_embedded,
                it.members().next().is_some() || !it.symbol().types.is_empty(),
                ptr::eq(it.file, from),
            )
        })
    }

    /// `record` and all that it derives from, each once and the nearest first.
    pub fn lineage<'s>(&'s self, record: Declared<'s>) -> Vec<Declared<'s>> {
        let (mut lineage, mut done) = (vec![record], 0);
        while let Some(&next) = lineage.get(done) {
            for parent in &next.symbol().types {
                let parent = self.global(&next.file.text[parent.clone()], true, next.file);
                lineage.extend(parent.filter(|parent| !lineage.contains(parent)));
            }
            done += 1;
        }
        lineage
    }

    /// The members of a `kind` that `record` declares or inherits.
    pub fn members<'s>(
        &'s self,
        record: Declared<'s>,
        kind: Kind,
    ) -> impl Iterator<Item = Declared<'s>> {
        let members = self.lineage(record).into_iter().flat_map(Declared::members);
        members.filter(move |member| member.symbol().kind == kind)
    }

    /// The record, or the class of the value, before the `.` that `place` follows.
    pub fn receiver<'s>(&'s self, place: Place<'s>) -> Option<Declared<'s>> {
        let class_of = |value: Declared<'s>| match value.symbol().is_record() {
            true => Some(value),
            false => self.global(value.ty(), true, value.file),
        };
        // In `a.b.c.`, go back to `a`, and from there follow the fields.
        let (mut first, mut fields) = (place.back(2)?, Vec::new());
        while first.spelling(-1) == "." {
            fields.push(first.spelling(0));
            first = first.back(2)?;
        }
        let owner = match first.spelling(0) {
            ">" => self.global(first.bracket()?.spelling(-1), true, place.file)?,
            name => class_of(self.value(first, name)?)?,
        };
        fields.into_iter().try_rfold(owner, |owner, name| class_of(self.field(owner, name)?))
    }

    /// The field called `name`, if only one record declares such a field.
    fn only_field(&self, name: &str) -> Option<Declared<'_>> {
        let mut fields = self.named(name).filter(|it| it.symbol().kind == Kind::Field);
        fields.next().filter(|_| fields.next().is_none())
    }

    fn field<'s>(&'s self, record: Declared<'s>, name: &str) -> Option<Declared<'s>> {
        self.members(record, Kind::Field).find(|field| field.name() == name)
    }

    fn value<'s>(&'s self, place: Place<'s>, name: &str) -> Option<Declared<'s>> {
        let bundled =
            || bundled::own_names(name).find_map(|own| self.global(&own, false, place.file));
        (place.locals(place.file.index().named(name).iter().copied()).next())
            .or_else(|| self.field(place.record()?, name))
            .or_else(|| self.global(name, false, place.file))
            .or_else(|| bundled().filter(|found| found.file.is_embedded))
    }

    /// What the name at `word` of `file` stands for.
    pub fn resolve<'s>(&'s self, file: &'s File, word: Range<usize>) -> Option<Declared<'s>> {
        let (index, name) = (file.index(), &file.text[word.clone()]);
        let (token, place) = (index.token_at(word.start)?, Place::new(file, word.start));
        let part = |name: &str| {
            let mut parts = self.members(place.record()?, Kind::Part);
            parts.find(|part| part.name()[1..] == *name)
        };
        match (token.kind, name.strip_prefix('$')) {
            (TokenKind::String | TokenKind::Variable, Some(name)) => return part(name),
            // As in `AllTypesMatch<["lhs", "rhs"]>`.
            (TokenKind::String, None) if token.inside(&file.text) == Some(word.clone()) => {
                return place.bracket().filter(|it| it.spelling(0) == "[").and_then(|_| part(name));
            }
            (TokenKind::Word, _) => {}
            _ => return None,
        }
        let declares = |&&position: &&usize| index.symbols[position].name == word;
        if let Some(&position) = index.named(name).iter().find(declares) {
            return Some(Declared { file, position });
        }
        // In a name that is pasted together, only a variable is more than its text.
        if let Some(record) = place.record().filter(|it| it.symbol().name.contains(&word.start)) {
            return place.locals(index.named(name).iter().copied()).next().or(Some(record));
        }
        let is_assigned = place.spelling(1) == "=";
        match place.bracket().filter(|_| is_assigned) {
            Some(bracket) if bracket.spelling(0) == "<" && !place.follows_let() => {
                let class = self.global(bracket.spelling(-1), true, file)?;
                class.members().find(|parameter| parameter.name() == name)
            }
            _ if is_assigned || place.follows_let() => self.field(place.assigned_record()?, name),
            _ if place.spelling(-1) == "." => match self.receiver(place) {
                Some(record) => self.field(record, name),
                // No type is written for a `defvar` or the variable of a loop.
                None => self.only_field(name),
            },
            _ if names_class(place) => self.global(name, true, file),
            _ => self.value(place, name),
        }
    }

    /// Where the name or the `include` at `offset` of the document leads.
    pub fn definition(&self, offset: usize) -> Option<(&File, Range<usize>)> {
        let (file, word) = (&*self.document, word_around(&self.document.text, offset));
        if Place::new(file, offset).spelling(-1) == "include" {
            let name = file.index().token_at(offset)?.inside(&file.text)?;
            return Some((self.included(&file.text[name])?, 0..0));
        }
        if let Some(found) = self.resolve(file, word.clone()) {
            return Some((found.file, found.symbol().name.clone()));
        }
        // A `defm` or a loop has pasted this name together.
        file.index().token_at(word.start).filter(|token| token.kind == TokenKind::Word)?;
        let record = self.analysis.record(&file.text[word])?;
        let span = record.instantiated_at().last().unwrap_or(record.span());
        Some((self.analysis.file(span.file()), span.range()))
    }

    fn included(&self, name: &str) -> Option<&File> {
        let folders = self.document.path.parent().into_iter();
        let folders = folders.chain(self.analysis.build.include_dirs.iter().map(AsRef::as_ref));
        let mut paths = folders.map(|folder| ods_lsp::identity(&folder.join(name)));
        let embedded = bundled::find(name).map_or(name, |(own, _)| own);
        let files = || self.files.iter().map(|file| &**file);
        (paths.find_map(|path| files().find(|file| file.path == path)))
            .or_else(|| files().find(|file| file.is_embedded && file.path.ends_with(embedded)))
    }

    /// All mentions of what the name at `offset` of the document stands for.
    pub fn references(&self, offset: usize) -> Vec<(&File, Range<usize>)> {
        let word = word_around(&self.document.text, offset);
        let target = self.resolve(&self.document, word.clone());
        let name = target.map_or(&self.document.text[word], Declared::name).trim_start_matches('$');
        if name.is_empty() || target.is_none() && self.definition(offset).is_none() {
            return Vec::new();
        }
        let mut mentions = Vec::new();
        for file in self.files.iter().map(|file| &**file) {
            for word in whole_words(&file.text, name).map(|at| word_around(&file.text, at)) {
                let token = file.index().token_at(word.start);
                let is_word = token.is_some_and(|token| token.kind == TokenKind::Word);
                if (target.is_some() || is_word) && self.resolve(file, word.clone()) == target {
                    mentions.push((file, word));
                }
            }
        }
        mentions
    }
}

/// Whether only a class or a type can stand at `place`.
fn names_class(place: Place) -> bool {
    let index = place.file.index();
    let is_argument_of_type = place.spelling(-1) == "<"
        && (place.spelling(-2) == "list" || place.spelling(-2).starts_with('!'));
    let is_type_of_next = index.named(place.spelling(1)).iter().any(|&next| {
        index.symbols[next].kind != Kind::Part && index.symbols[next].extent.start == place.offset
    });
    place.spelling(1) == "<" || is_argument_of_type || is_type_of_next || place.is_parent()
}
