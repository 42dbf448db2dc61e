//! Carries out `include` and the `#` directives, and drops comments and blanks.
//!
//! The output has a blank, a single space, only where two tokens would otherwise run together.
//! Its strings and code blocks are closed and its brackets nest within the limit, so the grammar
//! needs no rules for whitespace and its recursion is bounded.

use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::limits;
use super::token::{Unclosed, blank_end, is_word_byte, line_end, token_end, word_end};
use super::unit::Unit;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::{FileId, SourceMap, Span};

/// The text of `file` and its includes; incomplete if an error was reported.
pub(super) fn preprocess(
    sources: &mut SourceMap,
    file: FileId,
    include_dirs: &[PathBuf],
    diagnostics: &mut Diagnostics,
) -> Unit {
    let mut preprocessor = Preprocessor {
        sources,
        include_dirs,
        diagnostics,
        unit: Unit::default(),
        macros: FxHashSet::default(),
        open_files: Vec::new(),
        includes: 0,
        bundled: FxHashSet::default(),
        found: FxHashMap::default(),
        region_ends: FxHashMap::default(),
        brackets: 0,
    };
    let outcome = preprocessor.file(file);
    preprocessor.diagnostics.report(outcome);
    preprocessor.unit
}

#[derive(Clone, Copy, PartialEq)]
enum Directive {
    Define,
    IfDefined,
    IfNotDefined,
    Else,
    EndIf,
}

/// An `#ifdef` or an `#ifndef` that is open.
struct Conditional {
    span: Span,
    is_past_else: bool,
}

/// A position in one file.
struct Cursor<'t> {
    file: FileId,
    text: &'t str,
    at: usize,
    conditionals: Vec<Conditional>,
}

impl<'t> Cursor<'t> {
    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    fn unclosed(&self, Unclosed { what, at }: Unclosed) -> Diagnostic {
        Diagnostic::error(self.span(at..at + 1), format!("this {what} is never closed"))
    }

    fn skip_blanks(&mut self) -> Result<(), Diagnostic> {
        self.at = blank_end(self.text, self.at).map_err(|unclosed| self.unclosed(unclosed))?;
        Ok(())
    }

    fn token(&mut self) -> Result<&'t str, Diagnostic> {
        let start = self.at;
        self.at = token_end(self.text, start).map_err(|unclosed| self.unclosed(unclosed))?;
        Ok(&self.text[start..self.at])
    }

    /// The directive at the cursor, and its span.
    fn directive(&self) -> Option<(Directive, Span)> {
        if self.text.as_bytes().get(self.at) != Some(&b'#') {
            return None;
        }
        let end = word_end(self.text, self.at + 1);
        let directive = match &self.text[self.at + 1..end] {
            "define" => Directive::Define,
            "ifdef" => Directive::IfDefined,
            "ifndef" => Directive::IfNotDefined,
            "else" => Directive::Else,
            "endif" => Directive::EndIf,
            _ => return None,
        };
        // In the middle of a line, `#` pastes.
        let before = self.text[..self.at].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n') || before.ends_with("*/");
        starts_line.then(|| (directive, self.span(self.at..end)))
    }

    fn macro_name(&mut self, directive: Span) -> Result<&'t str, Diagnostic> {
        let start = self.text.len() - self.text[self.at..].trim_start_matches([' ', '\t']).len();
        self.at = word_end(self.text, start);
        if start == self.at {
            return Err(Diagnostic::error(directive, "this directive needs a macro name"));
        }
        Ok(&self.text[start..self.at])
    }

    /// Moves to the `#else` or `#endif` that ends the present region, or to the end of the file.
    fn skip_region(&mut self) -> Result<(), Diagnostic> {
        let mut depth = 0;
        while self.at < self.text.len() {
            self.at = line_end(self.text, self.at);
            self.skip_blanks()?;
            match self.directive().map(|(directive, _)| directive) {
                Some(Directive::IfDefined | Directive::IfNotDefined) => depth += 1,
                Some(Directive::Else | Directive::EndIf) if depth == 0 => break,
                Some(Directive::EndIf) => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }
}

struct Preprocessor<'a> {
    sources: &'a mut SourceMap,
    include_dirs: &'a [PathBuf],
    diagnostics: &'a mut Diagnostics,
    unit: Unit,
    macros: FxHashSet<String>,
    /// The files being read, each with the number of macros defined when it was opened.
    open_files: Vec<(FileId, usize)>,
    includes: usize,
    /// The files of bundled dialects that have been read.
    bundled: FxHashSet<FileId>,
    /// What is at each path that has been tried.
    found: FxHashMap<PathBuf, Option<FileId>>,
    /// Where the region after a directive ends, so that a guarded file is searched only once.
    region_ends: FxHashMap<Span, usize>,
    brackets: usize,
}

impl Preprocessor<'_> {
    fn file(&mut self, file: FileId) -> Result<(), Diagnostic> {
        let text = self.sources.shared_text(file);
        let mut cursor = Cursor { file, text: &text, at: 0, conditionals: Vec::new() };
        self.open_files.push((file, self.macros.len()));
        cursor.skip_blanks()?;
        while cursor.at < text.len() {
            match cursor.directive() {
                Some((directive, span)) => self.directive(directive, span, &mut cursor)?,
                None => self.token(&mut cursor)?,
            }
            cursor.skip_blanks()?;
        }
        self.open_files.pop();
        match cursor.conditionals.pop() {
            Some(open) => Err(Diagnostic::error(open.span, "this conditional has no `#endif`")),
            None => Ok(()),
        }
    }

    fn token(&mut self, cursor: &mut Cursor) -> Result<(), Diagnostic> {
        let start = cursor.at;
        let token = cursor.token()?;
        match token.as_bytes() {
            b"include" => return self.include(cursor),
            b"(" | b"[" | b"{" | b"<" => self.brackets += 1,
            b")" | b"]" | b"}" | b">" => self.brackets = self.brackets.saturating_sub(1),
            // No value holds a `;`, so a bracket left open by mistake is forgotten here.
            b";" => self.brackets = 0,
            _ => {}
        }
        let refuse = |message| Err(Diagnostic::error(cursor.span(start..cursor.at), message));
        if self.brackets > limits::NESTING {
            return refuse(format!("brackets nest more than {} deep", limits::NESTING));
        }
        if self.unit.text.len() > limits::TEXT {
            return refuse(format!("the source is larger than {} MiB", limits::TEXT >> 20));
        }
        if let ([.., last], [first, ..]) = (self.unit.text.as_bytes(), token.as_bytes())
            && (is_word_byte(*last) && is_word_byte(*first) || (*last, *first) == (b'[', b'{'))
        {
            self.unit.push(" ", cursor.file, start);
        }
        self.unit.cut_before(token);
        self.unit.push(token, cursor.file, start);
        Ok(())
    }

    fn directive(
        &mut self,
        directive: Directive,
        span: Span,
        cursor: &mut Cursor,
    ) -> Result<(), Diagnostic> {
        cursor.at = span.range().end;
        let active = match directive {
            Directive::Define => {
                self.macros.insert(cursor.macro_name(span)?.to_owned());
                true
            }
            Directive::IfDefined | Directive::IfNotDefined => {
                cursor.conditionals.push(Conditional { span, is_past_else: false });
                let defined = self.macros.contains(cursor.macro_name(span)?);
                defined == (directive == Directive::IfDefined)
            }
            Directive::Else => {
                return self.start_else(span, cursor).and_then(|()| self.skip(span, cursor));
            }
            Directive::EndIf => {
                let stray = || Diagnostic::error(span, "this `#endif` closes nothing");
                cursor.conditionals.pop().ok_or_else(stray)?;
                true
            }
        };
        if active { Ok(()) } else { self.skip(span, cursor) }
    }

    fn start_else(&mut self, span: Span, cursor: &mut Cursor) -> Result<(), Diagnostic> {
        cursor.at = span.range().end;
        match cursor.conditionals.last_mut() {
            Some(open) if !open.is_past_else => {
                open.is_past_else = true;
                Ok(())
            }
            _ => Err(Diagnostic::error(span, "this `#else` follows no `#ifdef` or `#ifndef`")),
        }
    }

    /// Passes over the region that `directive` starts, and over an `#else` that ends it.
    fn skip(&mut self, directive: Span, cursor: &mut Cursor) -> Result<(), Diagnostic> {
        match self.region_ends.get(&directive) {
            Some(&end) => cursor.at = end,
            None => cursor.skip_region()?,
        }
        self.region_ends.insert(directive, cursor.at);
        match cursor.directive() {
            Some((Directive::Else, span)) => self.start_else(span, cursor),
            _ => Ok(()),
        }
    }

    fn include(&mut self, cursor: &mut Cursor) -> Result<(), Diagnostic> {
        cursor.skip_blanks()?;
        let start = cursor.at;
        let token = cursor.token()?;
        let span = cursor.span(start..cursor.at);
        let refuse = |message| Diagnostic::error(span, message);
        let Some(name) = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
            return Err(refuse("expected a file name in quotes after `include`".into()));
        };
        self.includes += 1;
        if self.includes > limits::INCLUDES {
            return Err(refuse(format!("there are more than {} includes", limits::INCLUDES)));
        }
        if self.open_files.len() > limits::INCLUDE_DEPTH {
            return Err(refuse(format!("includes nest more than {} deep", limits::INCLUDE_DEPTH)));
        }
        let found = self.find(name, span);
        let Some(file) = self.diagnostics.report(found) else {
            return Ok(());
        };
        // A bundled file is read once, with a guard or without.
        if self.sources.bundled_dialect(file).is_some() && !self.bundled.insert(file) {
            return Ok(());
        }
        if self.open_files.contains(&(file, self.macros.len())) {
            let guard = "put its text between `#ifndef NAME`, `#define NAME` and `#endif`";
            return Err(refuse(format!("`{name}` includes itself")).help(guard));
        }
        self.file(file)
    }

    /// Looks beside the including file, then in the include folders, then in the library.
    fn find(&mut self, name: &str, span: Span) -> Result<FileId, Diagnostic> {
        let (library, includer) = (self.sources.library(), self.sources.embedded_name(span.file()));
        if let Some((name, text)) = includer.and_then(|from| library.find_beside(from, name)) {
            return Ok(self.sources.embed(name, text, span));
        }
        let beside = self.sources.path(span.file()).parent().filter(|_| !span.in_prelude());
        let beside = beside.map(Path::to_owned);
        for folder in beside.iter().chain(self.include_dirs) {
            if let Some(file) = self.read(folder.join(name), span)? {
                return Ok(file);
            }
        }
        if let Some((name, text)) = library.find(name) {
            return Ok(self.sources.embed(name, text, span));
        }
        let mut error = Diagnostic::error(span, format!("cannot find the included file `{name}`"));
        if let Some(meant) = library.file_like(name) {
            error = error.meant(name, meant);
        }
        Err(error.help("name the folder that holds it with `-I`, or with `Build::include`"))
    }

    fn read(&mut self, path: PathBuf, span: Span) -> Result<Option<FileId>, Diagnostic> {
        if let Some(&file) = self.found.get(&path) {
            return Ok(file);
        }
        let file =
            self.sources.exists(&path).then(|| self.sources.read(&path, Some(span))).transpose();
        let file = file.map_err(|cause| {
            Diagnostic::error(span, format!("cannot read `{}`: {cause}", path.display()))
        })?;
        if file.is_none() {
            self.sources.note_missing(&path);
        }
        self.found.insert(path, file);
        Ok(file)
    }
}
