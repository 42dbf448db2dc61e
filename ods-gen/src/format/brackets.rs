//! Checks that the brackets in the format of a type or an attribute pair up.
//!
//! A reader that lacks the dialect finds the end of one by its brackets alone.

use super::Owner;
use super::tree::{Kind, Node};
use crate::diagnostic::Diagnostic;
use crate::model::syntax::At;

const PAIRS: [(&str, &str); 4] = [("<", ">"), ("(", ")"), ("[", "]"), ("{", "}")];

/// A bracket, and where it stands.
type Bracket<'r> = (&'r str, At);

/// The error for a bracket of `nodes` that has no partner, unless a custom directive may print it.
pub(super) fn check(nodes: &[Node<'_>], owner: Owner<'_>) -> Option<Diagnostic> {
    let mut open = Vec::new();
    let (bracket, at) = follow(nodes, &mut open).err().or(open.pop())?;
    let partner = PAIRS.iter().find_map(|&(open, close)| {
        (bracket == open).then_some(close).or((bracket == close).then_some(open))
    })?;
    let error = owner.refusal(at, &format!("this `{bracket}` can lack its `{partner}`"));
    (!has_custom(nodes)).then(|| error.help(format!("add the literal `{partner}`")))
}

fn follow<'r>(nodes: &[Node<'r>], open: &mut Vec<Bracket<'r>>) -> Result<(), Bracket<'r>> {
    for node in nodes {
        match &node.kind {
            &Kind::Literal(text) => {
                match PAIRS.iter().find(|pair| text == pair.0 || text == pair.1) {
                    Some(pair) if text == pair.0 => open.push((text, node.at)),
                    Some(pair) if open.pop_if(|last| last.0 == pair.0).is_none() => {
                        // If this closes an outer bracket, the inner one is at fault.
                        let closes_outer = open.iter().any(|outer| outer.0 == pair.0);
                        return Err(open.pop_if(|_| closes_outer).unwrap_or((text, node.at)));
                    }
                    _ => {}
                }
            }
            Kind::Group(then, otherwise) => {
                let mut other = open.clone();
                follow(then, open)?;
                follow(otherwise, &mut other)?;
                let alike = open.iter().zip(&other).take_while(|(a, b)| a.0 == b.0).count();
                if let Some(&extra) = open.get(alike).or(other.get(alike)) {
                    return Err(extra);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn has_custom(nodes: &[Node<'_>]) -> bool {
    nodes.iter().any(|node| match &node.kind {
        Kind::Group(then, otherwise) => has_custom(then) || has_custom(otherwise),
        kind => matches!(kind, Kind::Custom(..)),
    })
}
