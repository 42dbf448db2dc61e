//! Offers the names in scope after a sigil, and the names of ops where one can start.

use ods_lsp::Cursor;
use ods_lsp::types::{CompletionItem, CompletionItemKind};

use super::names::Names;
use crate::TokenKind;

pub(super) fn at(cursor: Cursor, names: &Names) -> Vec<CompletionItem> {
    let (text, tokens) = (&cursor.document.text, &names.tokens);
    let last = tokens.before(cursor.offset).checked_sub(1);
    let typed = last.filter(|&last| cursor.offset <= tokens[last].end);
    let word = typed.map_or("", |typed| &text[tokens[typed].range()]);
    match typed {
        Some(typed) if word.starts_with(['%', '^', '@', '#', '!']) => {
            in_scope(cursor, typed, names)
        }
        Some(typed) if tokens.kind(typed) == TokenKind::BareId && names.may_start_op(typed) => {
            ops(cursor, tokens[typed].start, names)
        }
        Some(_) => Vec::new(),
        None => {
            let line = text[text.line_around(cursor.offset).start..cursor.offset].trim();
            let may_start_op = line.is_empty() || line.starts_with('%') && line.ends_with('=');
            if may_start_op { ops(cursor, cursor.offset, names) } else { Vec::new() }
        }
    }
}

fn ops(cursor: Cursor, start: usize, names: &Names) -> Vec<CompletionItem> {
    let completion = cursor.completer(start);
    let ops = names.ir.dialects().into_iter().flat_map(|dialect| dialect.ops);
    ops.map(|op| completion(op.name, CompletionItemKind::FUNCTION, "")).collect()
}

fn in_scope(cursor: Cursor, typed: usize, names: &Names) -> Vec<CompletionItem> {
    let (text, tokens, ir) = (&cursor.document.text, &names.tokens, &names.ir);
    let sigil = &text[tokens[typed].range()][..1];
    let depth = if sigil == "^" { 1 } else { usize::MAX };
    let scopes: Vec<_> = tokens.outwards(tokens[typed].scope).take(depth).collect();
    let completion = cursor.completer(tokens[typed].start);
    let offers = names.definitions.iter().filter_map(|&(token, scope)| {
        let name = match &text[tokens[token].range()] {
            quoted if quoted.starts_with('"') => &format!("@{quoted}"),
            name => name,
        };
        let is_early = token < typed || matches!(sigil, "^" | "@") && token != typed;
        (name.starts_with(sigil) && is_early && scopes.contains(&scope)).then(|| {
            let value = names.values.get(&token).and_then(|values| values.first());
            let ty = value.map(|value| value.ty(ir).display(ir)).unwrap_or_default();
            completion(name, CompletionItemKind::VARIABLE, &ty)
        })
    });
    offers.collect()
}
