//! What one file declares, found from its tokens.
//!
//! No text is refused. A record that is never closed ends at the next keyword that no record can hold.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{Token, TokenKind, tokens};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Class,
    Multiclass,
    /// A `def` or a `defm`. Without a name, it goes by its keyword.
    Def,
    /// A `deftype`.
    Type,
    Field,
    Parameter,
    /// A `defvar`, a `defset`, or the variable of a loop.
    Variable,
    /// The first `$name` in a record's dags: an operand, say, or what a rule binds.
    Part,
}

pub(super) struct Symbol {
    pub kind: Kind,
    pub name: Range<usize>,
    /// Its whole declaration.
    pub extent: Range<usize>,
    /// Where the body of a record starts, and else the end of its extent.
    pub header_end: usize,
    /// Where the name can be used, unless it is global or a member.
    pub scope: Option<Range<usize>>,
    /// The position of the record that declares it. Members directly follow their record.
    pub owner: Option<usize>,
    /// The names of a record's parents, or the type of anything else.
    pub types: Vec<Range<usize>>,
}

impl Symbol {
    pub fn is_record(&self) -> bool {
        matches!(self.kind, Kind::Class | Kind::Multiclass | Kind::Def)
    }
}

pub(super) struct Index {
    pub tokens: Vec<Token>,
    pub symbols: Vec<Symbol>,
    /// The positions of the symbols with each name.
    by_name: FxHashMap<String, Vec<usize>>,
    /// The positions of the records, in the order of the text.
    records: Vec<usize>,
}

impl Index {
    pub fn new(text: &str) -> Self {
        let tokens = tokens(text);
        let mut reader = Reader { text, tokens: &tokens, at: 0, symbols: Vec::new() };
        reader.statements();
        let symbols = reader.symbols;
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (position, symbol) in symbols.iter().enumerate() {
            by_name.entry(text[symbol.name.clone()].to_owned()).or_default().push(position);
        }
        let records = (0..symbols.len()).filter(|&at| symbols[at].is_record()).collect();
        Self { tokens, symbols, by_name, records }
    }

    /// The positions of the symbols called `name`.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// How many tokens end at `offset` or before.
    pub fn tokens_before(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.end <= offset)
    }

    /// The token that holds the byte at `offset`.
    pub fn token_at(&self, offset: usize) -> Option<Token> {
        self.tokens.get(self.tokens_before(offset)).copied().filter(|token| token.start <= offset)
    }

    /// The position of the record whose header or fields hold `offset`, and of the next record.
    pub fn records_around(&self, offset: usize) -> (Option<usize>, Option<usize>) {
        let count = self.records.partition_point(|&at| self.symbols[at].extent.start <= offset);
        let holds = |&at: &usize| match &self.symbols[at] {
            multiclass @ Symbol { kind: Kind::Multiclass, .. } => offset < multiclass.header_end,
            record => offset < record.extent.end,
        };
        (self.records[..count].last().copied().filter(holds), self.records.get(count).copied())
    }

    /// The positions of the symbols that the record at `position` declares.
    pub fn members(&self, position: usize) -> impl Iterator<Item = usize> + use<'_> {
        let later = position + 1..self.symbols.len();
        later.take_while(move |&at| self.symbols[at].owner == Some(position))
    }
}

/// The keywords that start a statement which no record can hold.
const STATEMENTS: [&str; 9] =
    ["class", "def", "defm", "multiclass", "defset", "deftype", "foreach", "if", "include"];

struct Reader<'t> {
    text: &'t str,
    tokens: &'t [Token],
    at: usize,
    symbols: Vec<Symbol>,
}

/// How far a record has been read.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Name,
    Parameters,
    Parents,
    Body,
}

impl<'t> Reader<'t> {
    /// The text of the token at `position`; empty past either end.
    fn spelling(&self, position: usize) -> &'t str {
        self.tokens.get(position).map_or("", |token| &self.text[token.range()])
    }

    fn is_name(&self, position: usize) -> bool {
        self.tokens.get(position).is_some_and(|token| token.kind == TokenKind::Word)
            && !STATEMENTS.contains(&self.spelling(position))
            && !matches!(self.spelling(position), "let" | "defvar")
    }

    /// Where the token at `position` starts; past the end of the text if there is none.
    fn start(&self, position: usize) -> usize {
        self.tokens.get(position).map_or(self.text.len() + 1, |token| token.start)
    }

    /// Declares the token at `name`, whose declaration starts with the token at `first`.
    fn declare(&mut self, kind: Kind, first: usize, name: usize, owner: Option<usize>) -> usize {
        let name = self.tokens[name].range();
        let (extent, header_end) = (self.start(first)..name.end, name.end);
        let (scope, types) = (None, Vec::new());
        self.symbols.push(Symbol { kind, name, extent, header_end, scope, owner, types });
        self.symbols.len() - 1
    }

    fn statements(&mut self) {
        // The symbols whose scope each open block is, and those that wait for their statement.
        let (mut blocks, mut waiting) = (Vec::<Vec<usize>>::new(), Vec::new());
        while self.at < self.tokens.len() {
            let (first, keyword) = (self.at, self.spelling(self.at));
            self.at += 1;
            match keyword {
                "class" | "def" | "defm" => {
                    let kind = if keyword == "class" { Kind::Class } else { Kind::Def };
                    let record = self.record(kind, first);
                    self.end_scopes(waiting.drain(..), self.symbols[record].extent.end);
                }
                "multiclass" => {
                    let multiclass = self.record(Kind::Multiclass, first);
                    waiting.extend(multiclass..self.symbols.len());
                }
                "defset" => {
                    let mut later = (self.at..self.tokens.len()).take(8);
                    let name = later.find(|&at| self.is_name(at) && self.spelling(at + 1) == "=");
                    name.map(|name| self.declare(Kind::Variable, first, name, None));
                }
                "deftype" if self.is_name(self.at) => {
                    self.declare(Kind::Type, first, self.at, None);
                }
                "defvar" | "foreach" if self.is_name(self.at) => {
                    let variable = self.declare(Kind::Variable, first, self.at, None);
                    let group =
                        if keyword == "defvar" { blocks.last_mut() } else { Some(&mut waiting) };
                    group.into_iter().for_each(|group| group.push(variable));
                }
                // The braces of a range are no block.
                "{" if self.spelling(first.wrapping_sub(1)) == "=" => blocks.push(Vec::new()),
                "{" => blocks.push(std::mem::take(&mut waiting)),
                "}" => self.end_scopes(blocks.pop().into_iter().flatten(), self.tokens[first].end),
                _ => self.bind_in_operator(first, None),
            }
        }
        self.end_scopes(blocks.into_iter().flatten().chain(waiting), self.text.len() + 1);
    }

    fn end_scopes(&mut self, symbols: impl Iterator<Item = usize>, end: usize) {
        for position in symbols {
            match &mut self.symbols[position] {
                multiclass @ Symbol { kind: Kind::Multiclass, .. } => multiclass.extent.end = end,
                symbol => symbol.scope = Some(symbol.name.start..end),
            }
        }
    }

    /// Reads what follows the keyword of a record, and gives its position. Of a multiclass it reads
    /// only the header.
    fn record(&mut self, kind: Kind, keyword: usize) -> usize {
        let name = if self.is_name(self.at) { self.at } else { keyword };
        let record = self.declare(kind, keyword, name, None);
        // `depth` counts the brackets that are open within the item that starts at `item`.
        let (mut section, mut depth, mut item) = (Section::Name, 0_usize, self.at);
        let (mut header_end, mut parts) = (None, FxHashSet::default());
        let end = loop {
            let (at, token) = (self.at, self.spelling(self.at));
            if token.is_empty() || STATEMENTS.contains(&token) {
                break self.start(at);
            }
            let opens_body = token == "let" || token == "{" && depth == 0;
            if section != Section::Body && opens_body {
                header_end = Some(self.start(at));
                if kind == Kind::Multiclass {
                    break self.start(at);
                }
                (section, depth, item) = (Section::Body, 0, at + 1);
                self.at += usize::from(token == "{");
                continue;
            }
            self.at += 1;
            match (section, token) {
                (Section::Body, ";" | "let") => (depth, item) = (0, at + usize::from(token == ";")),
                (Section::Body, "}") if depth == 0 => break self.tokens[at].end,
                (_, ";") => break self.tokens[at].end,
                (Section::Name, "<") if kind != Kind::Def => {
                    (section, item) = (Section::Parameters, at + 1);
                }
                (Section::Parameters, ">") if depth == 0 => section = Section::Name,
                (Section::Parameters, ",") if depth == 0 => item = at + 1,
                (Section::Name, ":") if depth == 0 => section = Section::Parents,
                (_, "(" | "[" | "{" | "<") => depth += 1,
                (_, ")" | "]" | "}" | ">") => depth = depth.saturating_sub(1),
                (Section::Name, _) if name != keyword => {
                    self.symbols[record].name.end = self.tokens[at].end;
                }
                (Section::Parents, _) if depth == 0 && self.is_name(at) => {
                    self.symbols[record].types.push(self.tokens[at].range());
                }
                _ if self.tokens[at].kind == TokenKind::Variable && token != "$" => {
                    // The arguments of builders and methods are no parts of the op.
                    let is_own = !matches!(self.spelling(item + 1), "builders" | "methods");
                    if is_own && parts.insert(token) {
                        self.part(at, record);
                    }
                }
                (Section::Parameters | Section::Body, _) if depth == 0 && self.is_name(at) => {
                    self.member(section, item, at, record);
                }
                _ => self.bind_in_operator(at, Some(record)),
            }
        };
        let symbol = &mut self.symbols[record];
        (symbol.extent.end, symbol.header_end) = (end, header_end.unwrap_or(end));
        for member in &mut self.symbols[record + 1..] {
            if matches!(member.kind, Kind::Parameter | Kind::Variable) {
                member.scope.get_or_insert(member.name.start..end);
            }
        }
        record
    }

    /// Declares the name at `at`, if all that stands before it in its `item` is a type or `defvar`.
    fn member(&mut self, section: Section, item: usize, at: usize, record: usize) {
        let is_type = |part| self.is_name(part) || matches!(self.spelling(part), "<" | ">");
        let kind = match self.spelling(item) {
            _ if item >= at || !matches!(self.spelling(at + 1), "=" | ";" | "," | ">") => return,
            "defvar" if item + 1 == at => Kind::Variable,
            "assert" | "dump" => return,
            _ if !(item..at).all(is_type) => return,
            _ if section == Section::Parameters => Kind::Parameter,
            _ => Kind::Field,
        };
        let (member, ty) = (self.declare(kind, item, at, Some(record)), self.start(item));
        if kind != Kind::Variable {
            self.symbols[member].types.push(ty..self.tokens[at - 1].end);
        }
    }

    /// Declares the `$name` at `at`, with the constraint before its colon.
    fn part(&mut self, at: usize, record: usize) {
        const LONGEST_CONSTRAINT: usize = 200;
        let mut depth = 0;
        let first = (0..at).rev().take(LONGEST_CONSTRAINT).find(|&before| {
            let token = self.spelling(before);
            depth += i32::from(matches!(token, ")" | "]" | ">"));
            depth -= i32::from(matches!(token, "(" | "[" | "<"));
            depth < 0
                || depth == 0 && (token == "," || self.spelling(before.wrapping_sub(1)) == "(")
        });
        let first = first.map_or(at, |before| before + 1);
        let part = self.declare(Kind::Part, first, at, Some(record));
        if first + 1 < at {
            let constraint = self.start(first)..self.tokens[at - 2].end;
            self.symbols[part].types.push(constraint);
        }
    }

    /// Declares the variables of the operator at `at`, if it binds any.
    fn bind_in_operator(&mut self, at: usize, owner: Option<usize>) {
        let bound: &[usize] = match self.spelling(at) {
            "!foreach" | "!filter" | "!sort" => &[0],
            "!foldl" => &[2, 3],
            _ => return,
        };
        let (mut depth, mut operand, mut names, mut last) = (0, 0, Vec::new(), at);
        while depth > 0 || last == at {
            last += 1;
            match self.spelling(last) {
                "(" | "[" | "{" | "<" => depth += 1,
                ")" | "]" | "}" | ">" => depth -= 1,
                "," if depth == 1 => operand += 1,
                "" | ";" => break,
                _ if depth == 1 && bound.contains(&operand) && self.is_name(last) => {
                    names.push(last)
                }
                _ => {}
            }
        }
        for name in names {
            let variable = self.declare(Kind::Variable, name, name, owner);
            self.symbols[variable].scope = Some(self.start(name)..self.start(last));
        }
    }
}
