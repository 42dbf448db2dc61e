//! Puts a piece of format in the place of each `custom<..>` that a `FormatDirective` defines.

use rustc_hash::FxHashMap;

use super::tree::{Kind, Node, Source};
use crate::diagnostic::Diagnostic;
use crate::expr::directives_of;
use crate::model::syntax::At;
use crate::tablegen::{Records, Value};

/// How many elements the pieces may add to one format, and how deep they may call each other.
const MAX_ELEMENTS: usize = 10_000;
const MAX_DEPTH: usize = 8;

/// The pieces, by the names of their directives.
#[derive(Debug, Default)]
pub(super) struct Pieces<'r>(FxHashMap<&'r str, Value<'r>>);

impl<'r> Pieces<'r> {
    pub fn new(files: &'r [Records], dialect: &str) -> Self {
        let records = directives_of(files, "FormatDirective", dialect);
        Self(records.filter_map(|(name, record)| Some((name, record.field("format")?))).collect())
    }

    /// The elements of the format `source`, with the pieces in it.
    pub fn parse(&self, source: Source<'r>) -> Result<Vec<Node<'r>>, Diagnostic> {
        let nodes = source.parse()?;
        if self.0.is_empty() {
            return Ok(nodes);
        }
        Expansion { pieces: self, source, room: MAX_ELEMENTS, open: Vec::new() }.expand(nodes)
    }
}

struct Expansion<'p, 'r> {
    pieces: &'p Pieces<'r>,
    source: Source<'r>,
    room: usize,
    /// The directives whose pieces are being expanded. In its own piece, a name is that of a hook.
    open: Vec<&'r str>,
}

impl<'r> Expansion<'_, 'r> {
    fn expand(&mut self, nodes: Vec<Node<'r>>) -> Result<Vec<Node<'r>>, Diagnostic> {
        let mut expanded = Vec::new();
        for mut node in nodes {
            if let Kind::Custom(name, arguments) = &node.kind
                && let Some(&piece) = self.pieces.0.get(name).filter(|_| !self.open.contains(name))
            {
                let mut nodes = Source::new(piece).parse()?;
                self.fill(&mut nodes, arguments, node.at)?;
                if node.is_anchor
                    && let Some(first) =
                        nodes.iter_mut().find(|node| !matches!(node.kind, Kind::Literal(_)))
                {
                    first.is_anchor = true;
                }
                self.open.push(name);
                expanded.extend(self.expand(nodes)?);
                self.open.pop();
                continue;
            }
            for children in node.kind.children() {
                *children = self.expand(std::mem::take(children))?;
            }
            expanded.push(node);
        }
        Ok(expanded)
    }

    /// Gives the `nodes` of a piece their `arguments`, and the place of the directive.
    fn fill(
        &mut self,
        nodes: &mut [Node<'r>],
        arguments: &[Node<'r>],
        at: At,
    ) -> Result<(), Diagnostic> {
        for node in nodes {
            let too_large = || {
                self.source
                    .error(at, "the pieces of format for this directive are too large or too deep")
            };
            self.room = self
                .room
                .checked_sub(1)
                .filter(|_| self.open.len() < MAX_DEPTH)
                .ok_or_else(too_large)?;
            if let Kind::Variable(name) = node.kind
                && let Ok(position) = name.parse::<usize>()
            {
                let missing = || {
                    self.source.error(
                        at,
                        format!("this directive has no argument for the `${name}` of its piece"),
                    )
                };
                *node = Node {
                    is_anchor: node.is_anchor,
                    ..arguments.get(position).ok_or_else(missing)?.clone()
                };
                continue;
            }
            node.at = at;
            for children in node.kind.children() {
                self.fill(children, arguments, at)?;
            }
        }
        Ok(())
    }
}
