//! Ties each name of a value, a block, a symbol or an alias to the token that defines it.
//!
//! The parsed IR tells which tokens define something, since only an op's own parser knows. Where
//! the text does not parse, its layout tells. Either way a use finds the innermost definition.

use ods_lsp::types::{DocumentSymbol, SymbolKind};
use ods_lsp::{Text, outline_entry};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Part;
use super::tokens::{Scope, Tokens};
use crate::TokenKind::{self, *};
use crate::symbols::SYMBOL_NAME;
use crate::{Ir, Op, OpInfo, Traits, Values};

/// How many levels of symbols an outline has.
const OUTLINE_DEPTH: usize = 16;

/// What is known about the names of one part. All numbers are positions of tokens.
pub(super) struct Names {
    /// Where the part starts in the document.
    pub start: usize,
    pub tokens: Tokens,
    /// Holds no op if the text does not parse.
    pub ir: Ir,
    pub ops: FxHashMap<usize, Op>,
    /// What each defining name stands for.
    pub values: FxHashMap<usize, Values>,
    /// Each definition, with its scope.
    pub definitions: Vec<(usize, Scope)>,
    /// The name of the op that defines each symbol, in the order of the text.
    symbols: Vec<(usize, usize)>,
    targets: FxHashMap<usize, usize>,
}

impl Names {
    pub fn new(part: &Part) -> Self {
        let tokens = Tokens::new(part);
        let (ir, root) = part.parse(&tokens.without_locations(part));
        let (ops, values, definitions, symbols, targets) = Default::default();
        let names =
            Self { start: part.start, tokens, ir, ops, values, definitions, symbols, targets };
        let mut binder =
            Binder { part, names, bound: FxHashMap::default(), in_label: FxHashSet::default() };
        binder.bind_blocks_and_aliases();
        match root {
            Ok(root) => binder.bind_parsed(root),
            Err(_) => binder.bind_by_layout(),
        }
        binder.resolve_uses();
        binder.names.symbols.sort_unstable();
        binder.names
    }

    pub fn definition(&self, token: usize) -> Option<usize> {
        self.targets.get(&token).copied()
    }

    /// `definition` and its uses, in order.
    pub fn mentions(&self, definition: usize) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(move |&token| self.definition(token) == Some(definition))
    }

    /// The definition of the op whose name is `token`.
    pub fn op_info(&self, token: usize, text: &str) -> Option<&'static OpInfo> {
        if let Some(op) = self.ops.get(&token) {
            return op.is_registered(&self.ir).then(|| op.info(&self.ir));
        }
        let name = text[self.tokens[token].range()].trim_matches('"');
        let named = |prefix| self.ir.op_named(&format!("{prefix}{name}")).ok().flatten();
        let may_be_op = self.ops.is_empty() && self.may_start_op(token);
        may_be_op.then(|| ["", "builtin.", "func."].into_iter().find_map(named))?
    }

    /// Whether the layout lets the name of an op be the token at `position`.
    pub fn may_start_op(&self, position: usize) -> bool {
        self.tokens[position].is_first
            || self.result_names(position).first().is_some_and(|&name| self.tokens[name].is_first)
    }

    /// The names in the `%a, %b:2 =` that ends just before `position`.
    fn result_names(&self, position: usize) -> Vec<usize> {
        let kind = |back: usize| self.tokens.kind(position.wrapping_sub(back));
        let (mut names, mut back) = (Vec::new(), 1);
        while kind(back) == if names.is_empty() { Equal } else { Comma } {
            back += if (kind(back + 1), kind(back + 2)) == (Integer, Colon) { 3 } else { 1 };
            if kind(back) != PercentId {
                break;
            }
            names.push(position - back);
            back += 1;
        }
        names.reverse();
        names
    }

    /// The symbols, each inside the one whose region holds it.
    pub fn outline(&self, text: &Text) -> Vec<DocumentSymbol> {
        let (tokens, mut outline) = (&self.tokens, Vec::<DocumentSymbol>::new());
        for (index, &(op, name)) in self.symbols.iter().enumerate() {
            // A declaration has no region, so the next one is another op's.
            let is_own = |&brace: &usize| {
                self.symbols.get(index + 1).is_none_or(|&(next, _)| brace < next)
                    && self.ops.get(&op).is_none_or(|op| {
                        op.regions(&self.ir).iter().any(|region| !region.is_empty(&self.ir))
                    })
            };
            let end = match tokens.region_after(op).filter(is_own) {
                Some(brace) => tokens[tokens.region_end(brace)].end,
                None => text.line_around(tokens[name].end).end,
            };
            let is_table =
                self.op_info(op, text).is_some_and(|it| it.traits.contains(Traits::SYMBOL_TABLE));
            let kind = if is_table { SymbolKind::MODULE } else { SymbolKind::FUNCTION };
            let detail = text[tokens[op].range()].trim_matches('"');
            let entry =
                outline_entry(text, tokens[name].range(), tokens[op].start..end, kind, detail);
            insert(entry, &mut outline, OUTLINE_DEPTH);
        }
        outline
    }
}

fn insert(entry: DocumentSymbol, outline: &mut Vec<DocumentSymbol>, depth: usize) {
    match outline.last_mut().filter(|outer| depth > 1 && entry.range.end < outer.range.end) {
        Some(outer) => insert(entry, outer.children.get_or_insert_default(), depth - 1),
        None => outline.push(entry),
    }
}

struct Binder<'p> {
    part: &'p Part<'p>,
    names: Names,
    bound: FxHashMap<(Scope, TokenKey<'p>), usize>,
    /// The tokens between the parentheses of the blocks' labels.
    in_label: FxHashSet<usize>,
}

/// The sigil and the name, which are equal for `@f`, `@"f"` and the `"f"` of a generic op.
type TokenKey<'p> = (u8, &'p str);

impl<'p> Binder<'p> {
    fn kind(&self, position: usize) -> TokenKind {
        self.names.tokens.kind(position)
    }

    fn spelling(&self, token: usize) -> &'p str {
        &self.part.document[self.names.tokens[token].range()]
    }

    fn key(&self, token: usize) -> TokenKey<'p> {
        match self.spelling(token).split_at(1) {
            ("@" | "\"", name) => (b'@', name.trim_matches('"')),
            (sigil, name) => (sigil.as_bytes()[0], name),
        }
    }

    /// Makes `token` a definition in `scope`. The first of its name wins, but for one that stands
    /// before the region, and may be of an earlier op that has none.
    fn bind(&mut self, token: usize, scope: Scope) {
        let bound = self.bound.entry((scope, self.key(token))).or_insert(token);
        if scope.is_some_and(|brace| *bound < brace.min(token)) {
            *bound = token;
        }
        self.names.targets.insert(token, token);
        self.names.definitions.push((token, scope));
    }

    fn bind_here(&mut self, token: usize) {
        self.bind(token, self.names.tokens[token].scope);
    }

    /// An argument stands in its block's label, or in its op's own syntax before the region.
    fn bind_argument(&mut self, token: usize) {
        match self.names.tokens.region_after(token) {
            _ if self.in_label.contains(&token) => self.bind_here(token),
            Some(region) => self.bind(token, Some(region)),
            // A region as small as `{}` passes for a dictionary.
            None => _ = self.names.targets.insert(token, token),
        }
    }

    fn lookup(&self, token: usize) -> Option<usize> {
        let (tokens, key) = (&self.names.tokens, self.key(token));
        tokens
            .outwards(tokens[token].scope)
            .find_map(|scope| self.bound.get(&(scope, key)).copied())
    }

    fn bind_blocks_and_aliases(&mut self) {
        // A successor can stand before a colon too, but seldom first in its line.
        for is_first in [true, false] {
            for at in 0..self.names.tokens.len() {
                let (tokens, token) = (&self.names.tokens, self.names.tokens[at]);
                match token.kind {
                    CaretId if token.is_first == is_first => {
                        let has_arguments = self.kind(at + 1) == LParen;
                        let last =
                            if has_arguments { tokens.closing_paren(at + 1) } else { Some(at) };
                        let is_new = !self.bound.contains_key(&(token.scope, self.key(at)));
                        if let Some(last) =
                            last.filter(|&last| is_new && self.kind(last + 1) == Colon)
                        {
                            self.bind_here(at);
                            self.in_label.extend(at..last);
                        }
                    }
                    HashId | BangId if is_first && self.defines_alias(at) => self.bind_here(at),
                    _ => {}
                }
            }
        }
    }

    fn defines_alias(&self, token: usize) -> bool {
        self.names.tokens[token].scope.is_none()
            && self.kind(token + 1) == Equal
            && !self.spelling(token).contains('.')
    }

    fn bind_parsed(&mut self, root: Op) {
        for op in root.walk(&self.names.ir).collect::<Vec<_>>() {
            let Names { ir, tokens, .. } = &self.names;
            let token_at = |location| {
                let offset = self.part.offset(location, ir)?;
                Some(tokens.before(offset))
                    .filter(|&at| tokens.get(at).is_some_and(|it| it.start == offset))
            };
            let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
            let arguments = blocks.flat_map(|block| block.arguments(ir));
            let arguments =
                arguments.filter_map(|&value| Some((token_at(value.location(ir))?, value)));
            let arguments: Vec<_> =
                arguments.filter(|&(at, _)| self.kind(at) == PercentId).collect();
            // An op that is not written has the place of the one around it, or line 0.
            let is_written = op.location(ir).position(ir).is_some_and(|at| at.line > 0);
            let name = token_at(op.location(ir)).filter(|&at| {
                is_written
                    && matches!(self.kind(at), BareId | String)
                    && !self.names.ops.contains_key(&at)
            });
            if let Some(name) = name {
                self.bind_op(name, op);
            }
            for (token, value) in arguments {
                self.bind_argument(token);
                self.names.values.entry(token).or_insert_with(|| Values::from_slice(&[value]));
            }
        }
    }

    fn bind_op(&mut self, name: usize, op: Op) {
        self.names.ops.insert(name, op);
        let mut results = op.results(&self.names.ir).to_vec().into_iter();
        for token in self.names.result_names(name) {
            let count =
                (self.kind(token + 1) == Colon).then(|| self.spelling(token + 2).parse().ok());
            self.names
                .values
                .insert(token, results.by_ref().take(count.flatten().unwrap_or(1)).collect());
            self.bind_here(token);
        }
        if op.symbol_name(&self.names.ir).is_some() {
            self.bind_symbol(name);
        }
    }

    /// Binds the name of the symbol that the op at `op` defines: in the custom form the first that
    /// follows, and in the generic form its attribute.
    fn bind_symbol(&mut self, op: usize) {
        let (tokens, is_generic) = (&self.names.tokens, self.kind(op) == String);
        let mut at = op + 1;
        while at < tokens.len()
            && !(tokens[at].is_first && matches!(self.kind(at), PercentId | CaretId))
        {
            let is_attribute =
                || self.kind(at - 1) == Equal && self.spelling(at - 2) == SYMBOL_NAME;
            match self.kind(at) {
                AtId if !is_generic => break,
                String if is_attribute() => break,
                LBrace if tokens.get(at + 1).is_some_and(|next| next.scope == Some(at)) => {
                    if !is_generic {
                        return;
                    }
                    at = tokens.region_end(at);
                }
                // The next op.
                BareId | String if tokens[at].is_first && self.spelling(at).contains('.') => return,
                _ => {}
            }
            at += 1;
        }
        if matches!(self.kind(at), AtId | String) {
            self.bind_here(at);
            self.names.symbols.push((op, at));
        }
    }

    fn bind_by_layout(&mut self) {
        for at in 0..self.names.tokens.len() {
            let results = self.names.result_names(at + 1);
            if results.first().is_some_and(|&first| self.names.tokens[first].is_first) {
                results.into_iter().for_each(|name| self.bind_here(name));
            }
            if matches!(self.kind(at), BareId | String) && self.names.tokens[at].is_first {
                let is_symbol = match self.names.op_info(at, self.part.document) {
                    Some(info) => info.traits.contains(Traits::SYMBOL),
                    None => [".func", ".module"].iter().any(|end| self.spelling(at).ends_with(end)),
                };
                if is_symbol {
                    self.bind_symbol(at);
                }
            }
        }
        for at in 0..self.names.tokens.len() {
            // The next region is not of this op if another symbol starts before it.
            let Names { tokens, symbols, .. } = &self.names;
            let next_symbol = symbols.get(symbols.partition_point(|&(op, _)| op < at));
            let is_own = |brace| next_symbol.is_none_or(|&(op, _)| brace < op);
            let has_scope =
                || self.in_label.contains(&at) || tokens.region_after(at).is_some_and(is_own);
            let may_declare = match self.kind(at + 1) {
                Colon | Comma | RParen => has_scope(),
                next => next == Equal,
            };
            let is_new = || self.in_label.contains(&at) || self.lookup(at).is_none();
            if self.kind(at) == PercentId && may_declare && is_new() {
                self.bind_argument(at);
            }
        }
    }

    fn resolve_uses(&mut self) {
        for at in 0..self.names.tokens.len() {
            let follows = |kinds: [TokenKind; 3]| {
                at >= 3 && kinds == [3, 2, 1].map(|back| self.kind(at - back))
            };
            let target = match self.kind(at) {
                _ if self.names.targets.contains_key(&at) => continue,
                AtId if follows([AtId, Colon, Colon]) => {
                    self.names.definition(at - 3).and_then(|table| {
                        let region = self.names.tokens.region_after(table)?;
                        self.bound.get(&(Some(region), self.key(at))).copied()
                    })
                }
                PercentId | CaretId | AtId | HashId | BangId => self.lookup(at),
                _ => None,
            };
            self.names.targets.extend(target.map(|target| (at, target)));
        }
    }
}
