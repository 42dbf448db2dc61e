//! The heads of functions.

use std::fmt;

use super::Ty;
use super::print::Commas;

/// `fn name(receiver, parameters) -> returns`, with `<'a>` if a type names that lifetime.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// The function's name.
    pub name: String,
    /// `self` or `&self`, if it is a method.
    pub receiver: Option<&'static str>,
    /// The names and types of its other parameters.
    pub parameters: Vec<(String, Ty)>,
    /// The type that it returns.
    pub returns: Ty,
}

impl Signature {
    /// The signature with `_` before each parameter that is not `used`.
    pub fn using(mut self, used: impl Fn(&str) -> bool) -> Self {
        for (name, _) in self.parameters.iter_mut().filter(|(name, _)| !used(name)) {
            name.insert(0, '_');
        }
        self
    }

    /// What stands before the parameters, each of those, and what follows them.
    pub fn pieces(&self) -> (String, Vec<String>, String) {
        let mut types = self.parameters.iter().map(|(_, ty)| ty).chain([&self.returns]);
        let generics = if types.any(Ty::has_lifetime) { "<'a>" } else { "" };
        let named = self.parameters.iter().map(|(name, ty)| format!("{name}: {ty}"));
        let end =
            if self.returns.is_unit() { ")".to_owned() } else { format!(") -> {}", self.returns) };
        (
            format!("fn {}{generics}(", self.name),
            self.receiver.map(str::to_owned).into_iter().chain(named).collect(),
            end,
        )
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, parameters, end) = self.pieces();
        write!(out, "{start}{}{end}", Commas(&parameters))
    }
}
