//! A parsed statement as one flat list of nodes, which unlike pest's pairs can go to another thread.

use pest::Token;

use super::syntax::Rule;
use super::unit::Place;

/// A rule that has matched. The nodes of the rules within it follow it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    rule: Rule,
    pub place: Place,
    descendants: u32,
}

impl Node {
    /// How many nodes its tree has.
    pub fn size(self) -> usize {
        self.descendants as usize + 1
    }
}

/// The nodes of `pairs`, whose text starts at `origin`.
pub(super) fn flatten(pairs: pest::iterators::Pairs<'_, Rule>, origin: usize) -> Vec<Node> {
    let tokens = pairs.tokens();
    let mut nodes: Vec<Node> = Vec::with_capacity(tokens.len() / 2);
    // Until a node is closed, `descendants` holds the position of the open node around it.
    let mut open = 0;
    for token in tokens {
        match token {
            Token::Start { rule, pos } => {
                nodes.push(Node {
                    rule,
                    place: Place::new(origin + pos.pos()..origin),
                    descendants: open as u32,
                });
                open = nodes.len() - 1;
            }
            Token::End { pos, .. } => {
                let descendants = (nodes.len() - 1 - open) as u32;
                let node = &mut nodes[open];
                node.place.end += pos.pos() as u32;
                open = std::mem::replace(&mut node.descendants, descendants) as usize;
            }
        }
    }
    nodes
}

/// A node with those within it.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a>(&'a [Node]);

impl<'a> Pair<'a> {
    pub fn rule(self) -> Rule {
        self.0[0].rule
    }

    pub fn place(self) -> Place {
        self.0[0].place
    }

    pub fn into_inner(self) -> Pairs<'a> {
        Pairs(&self.0[1..])
    }
}

/// Trees that follow each other.
#[derive(Clone)]
pub(super) struct Pairs<'a>(pub &'a [Node]);

impl<'a> Pairs<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the last one, if it is a `rule`.
    pub fn last_if(&mut self, rule: Rule) -> Option<Pair<'a>> {
        let last = self.clone().last().filter(|last| last.rule() == rule)?;
        self.0 = &self.0[..self.0.len() - last.0.len()];
        Some(last)
    }
}

impl<'a> Iterator for Pairs<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.split_off(..self.0.first()?.size()).map(Pair)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.clone().count();
        (count, Some(count))
    }
}

impl ExactSizeIterator for Pairs<'_> {}

/// The next child of a pair, where the grammar promises one.
pub(super) fn child<'a>(pairs: &mut Pairs<'a>) -> Pair<'a> {
    pairs.next().expect("the grammar gives the rule this child")
}

/// The next child of a pair, if it is a `rule`.
pub(super) fn optional_child<'a>(pairs: &mut Pairs<'a>, rule: Rule) -> Option<Pair<'a>> {
    (pairs.0.first()?.rule == rule).then(|| child(pairs))
}
