//! The heads of functions.

use std::fmt;

use super::print::Commas;
use super::{Fragment, ToFragment, Ty, code, commas, word};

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

    fn generics(&self) -> &'static str {
        let mut types = self.parameters.iter().map(|(_, ty)| ty).chain([&self.returns]);
        if types.any(Ty::has_lifetime) { "<'a>" } else { "" }
    }

    /// What stands before the parameters, each of those, and what follows them.
    pub fn pieces(&self) -> (String, Vec<String>, String) {
        let generics = self.generics();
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

impl ToFragment for Signature {
    fn to_fragment(&self) -> Fragment {
        let named =
            self.parameters.iter().map(|(name, ty)| code!("$name: $ty", name = word(name), ty));
        let parameters = commas(self.receiver.map(word).into_iter().chain(named));
        let name = Fragment::word(self.name.clone() + self.generics());
        match &self.returns {
            unit if unit.is_unit() => code!("fn $name($parameters)", name, parameters),
            returns => code!("fn $name($parameters) -> $returns", name, parameters, returns),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, parameters, end) = self.pieces();
        write!(out, "{start}{}{end}", Commas(&parameters))
    }
}
