//! Boolean operations on expressions, which leave nothing that a reader would simplify.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Expr, Node, Operands, Prefix, Relation};

/// `&&` or `||`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Junction {
    /// `&&`.
    All,
    /// `||`.
    Any,
}

impl Junction {
    fn dual(self) -> Self {
        if self == Self::All { Self::Any } else { Self::All }
    }

    /// The operands of `condition` if it is this junction, and else the condition itself.
    pub(super) fn operands(self, condition: &Expr) -> &[Expr] {
        match condition.node() {
            Node::Junction(own, parts) if *own == self => parts,
            _ => std::slice::from_ref(condition),
        }
    }

    /// The junction of `conditions`.
    pub fn join(self, conditions: impl IntoIterator<Item = Expr>) -> Expr {
        let neutral = self == Self::All;
        let mut distinct = IndexSet::<Expr, FxBuildHasher>::default();
        for condition in conditions {
            for part in self.operands(&condition) {
                match *part.node() {
                    Node::Bool(value) if value == neutral => {}
                    Node::Bool(_) => return part.clone(),
                    _ => _ = distinct.insert(part.clone()),
                }
            }
        }
        // `a || (a && b)` is `a`.
        let is_needed = |part: &&Expr| {
            let inner = self.dual().operands(part);
            inner.len() == 1 || !inner.iter().any(|operand| distinct.contains(operand))
        };
        let mut parts: Vec<Expr> = distinct.iter().filter(is_needed).cloned().collect();
        match parts.len() {
            0 | 1 => parts.pop().unwrap_or_else(|| neutral.into()),
            _ => Node::Junction(self, parts).into(),
        }
    }
}

impl Relation {
    /// Each relation with its operator, the method behind that, and its opposite.
    const ALL: [(Self, &str, &str, Self); 6] = [
        (Self::Equal, "==", "eq", Self::NotEqual),
        (Self::NotEqual, "!=", "ne", Self::Equal),
        (Self::Less, "<", "lt", Self::AtLeast),
        (Self::AtMost, "<=", "le", Self::Greater),
        (Self::Greater, ">", "gt", Self::AtMost),
        (Self::AtLeast, ">=", "ge", Self::Less),
    ];

    /// The relation that `operator` stands for.
    pub fn from_operator(operator: &str) -> Option<Self> {
        Self::ALL.iter().find(|row| row.1 == operator).map(|row| row.0)
    }

    pub(super) fn operator(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

impl Expr {
    /// The opposite of this condition.
    pub fn negated(&self) -> Self {
        match self.node() {
            Node::Bool(value) => (!value).into(),
            Node::Prefix(Prefix::Not, inner) => inner.clone(),
            Node::Junction(junction, parts) => {
                junction.dual().join(parts.iter().map(Self::negated))
            }
            Node::Compare(left, relation, right, operands) => {
                let (.., method, opposite) = Relation::ALL[*relation as usize];
                if *operands == Operands::Floats
                    && !matches!(relation, Relation::Equal | Relation::NotEqual)
                {
                    // With a NaN on one side, neither an order nor its opposite holds.
                    let function = super::Path::from("f64").join(method);
                    return Self::call(function, &[&left.borrowed(), &right.borrowed()])
                        .prefixed(Prefix::Not);
                }
                Node::Compare(left.clone(), opposite, right.clone(), *operands).into()
            }
            _ => match (self.receiver_of("is_some"), self.receiver_of("is_none")) {
                (Some(option), _) => option.method("is_none", &[]),
                (_, Some(option)) => option.method("is_some", &[]),
                _ => self.prefixed(Prefix::Not),
            },
        }
    }
}
