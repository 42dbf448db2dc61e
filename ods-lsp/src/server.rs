//! The loop that answers an editor.
//!
//! It has one thread. Documents are checked once no message waits, or before a question, so a burst
//! of edits costs one check and every answer is about the present text.

use std::io::{self, Read, Write};
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    self, DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{
    self, CodeActionRequest, Completion, DocumentSymbolRequest, GotoDefinition, HoverRequest,
    Initialize, References, Request as _, Shutdown,
};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, Diagnostic,
    DiagnosticSeverity, DocumentSymbolResponse, Hover, HoverContents, MarkupContent, MarkupKind,
    PublishDiagnosticsParams, TextDocumentPositionParams, TextDocumentSyncKind, WorkspaceEdit,
};
use serde_json::{Value, json};

use crate::transport::Transport;
use crate::{Changes, Cursor, Documents, Finding, Findings, Language};

/// Serves `language`, under the program's `name`, until the editor says `exit`.
///
/// # Errors
/// A stream fails or has a broken header, or the editor leaves without asking for a shutdown.
pub fn serve(
    name: &str,
    language: impl Language,
    input: &mut dyn Read,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut server = Server {
        name,
        language,
        transport: Transport::new(input, output),
        phase: Phase::Starting,
        documents: Documents::default(),
        changes: None,
        published: Findings::new(),
    };
    match server.run() {
        _ if server.phase == Phase::ShutDown => Ok(()),
        Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => Err(error),
        _ => Err(io::Error::other("the editor left without asking for a shutdown")),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

type Answer = Result<Value, (ErrorCode, String)>;

struct Server<'s, L> {
    name: &'s str,
    language: L,
    transport: Transport<'s>,
    phase: Phase,
    documents: Documents,
    changes: Option<Changes>,
    published: Findings,
}

impl<L: Language> Server<'_, L> {
    fn run(&mut self) -> io::Result<()> {
        loop {
            match self.transport.receive()? {
                Some(Message::Notification(note)) if note.method == Exit::METHOD => return Ok(()),
                Some(Message::Notification(note)) if self.phase == Phase::Serving => {
                    _ = self.take_in(note);
                }
                Some(Message::Request(request)) => self.respond(request)?,
                _ => {}
            }
            if self.transport.is_idle() {
                self.check()?;
            }
        }
    }

    /// A notification has no answer, so one that is unknown or malformed is dropped.
    fn take_in(&mut self, Notification { method, params }: Notification) -> Option<()> {
        fn of<N: notification::Notification>(params: Value) -> Option<N::Params> {
            serde_json::from_value(params).ok()
        }
        let edited = match method.as_str() {
            DidOpenTextDocument::METHOD => {
                Some(self.documents.open(of::<DidOpenTextDocument>(params)?.text_document))
            }
            DidChangeTextDocument::METHOD => {
                let params = of::<DidChangeTextDocument>(params)?;
                let (document, changes) = (params.text_document, params.content_changes);
                Some(self.documents.edit(&document.uri, document.version, changes)?)
            }
            DidCloseTextDocument::METHOD => {
                self.documents.close(&of::<DidCloseTextDocument>(params)?.text_document.uri);
                None
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => None,
            _ => return None,
        };
        let changes = self.changes.get_or_insert_default();
        changes.edited.extend(edited);
        changes.touch_disk |= method != DidChangeTextDocument::METHOD;
        Some(())
    }

    /// Publishes the diagnostics of each edited document, and of each file in which they differ.
    fn check(&mut self) -> io::Result<()> {
        let Some(changes) = self.changes.take() else { return Ok(()) };
        let findings = contained(|| self.language.check(&self.documents, &changes));
        let findings = findings.unwrap_or_else(|message| {
            let severity = Some(DiagnosticSeverity::ERROR);
            let diagnostic = Diagnostic { message, severity, ..Diagnostic::default() };
            let failure = vec![Finding { diagnostic, fix: None }];
            changes.edited.iter().map(|path| (path.clone(), failure.clone())).collect()
        });
        let old = mem::replace(&mut self.published, findings);
        let differs = |path: &&PathBuf| old.get(*path) != self.published.get(*path);
        let mut due = changes.edited;
        due.extend(old.keys().chain(self.published.keys()).filter(differs).cloned());
        for path in due {
            let findings = self.published.get(&path).into_iter().flatten();
            let params = PublishDiagnosticsParams::new(
                self.documents.uri(&path),
                findings.map(|finding| finding.diagnostic.clone()).collect(),
                self.documents.get(&path).map(|document| document.version),
            );
            self.transport.send(Notification::new(PublishDiagnostics::METHOD.into(), params))?;
        }
        Ok(())
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let refuse = |code, why: &str| Err((code, why.to_owned()));
        let answer = match (self.phase, method.as_str()) {
            (Phase::Starting, Initialize::METHOD) => {
                self.phase = Phase::Serving;
                Ok(self.introduction())
            }
            (Phase::Starting, _) => {
                refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first")
            }
            (Phase::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server is shut down"),
            (_, Initialize::METHOD) => refuse(ErrorCode::InvalidRequest, "the server has started"),
            (_, Shutdown::METHOD) => {
                (self.phase, self.changes) = (Phase::ShutDown, None);
                Ok(Value::Null)
            }
            _ => {
                self.check()?;
                contained(|| self.answer(&method, params))
                    .unwrap_or_else(|message| Err((ErrorCode::InternalError, message)))
            }
        };
        self.transport.send(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        })
    }

    fn introduction(&self) -> Value {
        json!({
            "serverInfo": { "name": self.name, "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync":
                    { "openClose": true, "change": TextDocumentSyncKind::INCREMENTAL, "save": true },
                "completionProvider": { "triggerCharacters": L::TRIGGERS },
                "codeActionProvider": true,
                "definitionProvider": true,
                "documentSymbolProvider": true,
                "hoverProvider": true,
                "referencesProvider": true,
            },
        })
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer {
        let Self { language, documents, published, .. } = self;
        let cursor = |place: TextDocumentPositionParams| {
            let document = documents.named(&place.text_document.uri)?;
            Some(Cursor { documents, document, offset: document.text.offset(place.position) })
        };
        match method {
            GotoDefinition::METHOD => typed::<GotoDefinition>(params, |params| {
                language.definition(cursor(params.text_document_position_params)?).map(Into::into)
            }),
            References::METHOD => typed::<References>(params, |params| {
                let at = cursor(params.text_document_position)?;
                let mut references = language.references(at);
                if !params.context.include_declaration {
                    let definition = language.definition(at);
                    references.retain(|reference| Some(reference) != definition.as_ref());
                }
                Some(references)
            }),
            HoverRequest::METHOD => typed::<HoverRequest>(params, |params| {
                let at = cursor(params.text_document_position_params)?;
                let (name, value) = language.hover(at)?;
                let contents =
                    HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
                Some(Hover { contents, range: Some(at.document.text.range(name)) })
            }),
            Completion::METHOD => typed::<Completion>(params, |params| {
                Some(language.complete(cursor(params.text_document_position)?).into())
            }),
            DocumentSymbolRequest::METHOD => typed::<DocumentSymbolRequest>(params, |params| {
                let document = documents.named(&params.text_document.uri)?;
                Some(DocumentSymbolResponse::Nested(language.outline(document)))
            }),
            CodeActionRequest::METHOD => typed::<CodeActionRequest>(params, |params| {
                let findings = published.get(&documents.named(&params.text_document.uri)?.path)?;
                Some(findings.iter().filter_map(|finding| quick_fix(finding, &params)).collect())
            }),
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not offered"))),
        }
    }
}

fn typed<R: request::Request>(
    params: Value,
    answer: impl FnOnce(R::Params) -> R::Result,
) -> Answer {
    match serde_json::from_value(params) {
        Ok(params) => Ok(json!(answer(params))),
        Err(cause) => Err((ErrorCode::InvalidParams, cause.to_string())),
    }
}

/// The fix of `finding`, if that touches the lines which the editor asks about.
fn quick_fix(finding: &Finding, asked: &CodeActionParams) -> Option<CodeActionOrCommand> {
    let (title, edit) = finding.fix.clone()?;
    let found = finding.diagnostic.range;
    let is_near =
        found.start.line <= asked.range.end.line && asked.range.start.line <= found.end.line;
    let action = CodeAction {
        title,
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![finding.diagnostic.clone()]),
        edit: Some(WorkspaceEdit::new([(asked.text_document.uri.clone(), vec![edit])].into())),
        is_preferred: Some(true),
        ..CodeAction::default()
    };
    is_near.then_some(action.into())
}

/// Runs `work`, which may call a user's hook that panics, and gives the words of such a panic.
fn contained<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let words = payload.downcast_ref::<String>().map(String::as_str);
        let words = words.or_else(|| payload.downcast_ref::<&str>().copied());
        format!("the server panicked: {}", words.unwrap_or("see its standard error"))
    })
}
