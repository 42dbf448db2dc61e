//! The Rust types of getters and setters, which interfaces match their methods against.

use rustc_hash::FxHashSet;

use super::{Arity, AttrSlot, Def, Group, Op, Presence};
use crate::expr::Storage;
use crate::naming;
use crate::rust::Ty;

/// A getter or a setter.
#[derive(Debug)]
pub struct Accessor {
    /// Its name.
    pub name: String,
    /// The types of its parameters after `self`, and then the one that it returns, if any.
    pub types: Vec<Ty>,
}

impl Accessor {
    fn new<const N: usize>(name: String, types: [Ty; N]) -> Self {
        Self { name, types: types.into() }
    }
}

/// The names of an op's getters.
pub struct Getters<'o>(FxHashSet<&'o str>);

impl Getters<'_> {
    /// Whether a getter is called `name`.
    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// The name of the setter that goes with `getter`, unless another getter has it.
    pub fn setter(&self, getter: &str) -> Option<String> {
        Some(naming::setter(getter)).filter(|setter| !self.contains(setter))
    }
}

impl Arity {
    /// The type in which a group of `element`s is read.
    pub fn output(self, element: &str) -> Ty {
        match self {
            Self::Nested { .. } => Ty::from(element).slice().vec(),
            _ => self.input(element),
        }
    }

    /// The type in which a group of `element`s is given.
    pub fn input(self, element: &str) -> Ty {
        let element = Ty::from(element);
        match self {
            Self::Single => element,
            Self::Optional => element.option(),
            Self::Variadic => element.slice(),
            Self::Nested { .. } => element.slice().slice(),
        }
    }
}

impl AttrSlot {
    /// Whether its value is a `bool` that says if the attribute is there.
    pub fn is_flag(&self) -> bool {
        self.kind.value.storage == Storage::Unit
    }

    /// Whether its getter gives an `Option`, and its setter takes one.
    pub fn is_option(&self) -> bool {
        self.presence == Presence::Optional && !self.is_flag()
    }

    /// The type that its getter gives.
    pub fn output(&self) -> Ty {
        self.optional(self.kind.value.output())
    }

    /// The type that its setter takes.
    pub fn input(&self) -> Ty {
        self.optional(self.kind.value.input())
    }

    fn optional(&self, ty: Ty) -> Ty {
        if self.is_option() { ty.option() } else { ty }
    }
}

impl Op {
    /// The operands, results, regions and successors, each with the Rust type of one of its members.
    fn groups(&self) -> impl Iterator<Item = (&Group, &'static str)> {
        let values =
            self.operands.iter().chain(&self.results).map(|values| (&values.group, "Value"));
        let regions = self.regions.iter().map(|regions| (&regions.group, "Region"));
        values.chain(regions).chain(self.successors.iter().map(|blocks| (&blocks.group, "Block")))
    }

    /// The names of the getters of all parts.
    pub fn getters(&self) -> Getters<'_> {
        let groups = self.groups().map(|(group, _)| &group.rust_name);
        let slots = self.attributes.iter().map(|slot| &slot.rust_name);
        Getters(groups.chain(slots).map(String::as_str).collect())
    }

    /// The getters of all parts, and the setters of operands and attributes.
    pub fn accessors(&self) -> Vec<Accessor> {
        let mut accessors = Vec::new();
        for (group, element) in self.groups() {
            let ty = group.arity.output(element);
            accessors.push(Accessor::new(group.rust_name.clone(), ["&Ir".into(), ty]));
        }
        let mut set = Vec::new();
        for group in &self.operands {
            set.push((&group.rust_name, group.arity.input("Value")));
        }
        for slot in self.attributes.iter().filter(|slot| !slot.role.is_computed()) {
            accessors.push(Accessor::new(slot.rust_name.clone(), ["&Ir".into(), slot.output()]));
            set.push((&slot.rust_name, slot.input()));
        }
        let getters = self.getters();
        let setters = set.into_iter().filter_map(|(getter, ty)| {
            Some(Accessor::new(getters.setter(getter)?, ["&mut Ir".into(), ty]))
        });
        accessors.into_iter().chain(setters).collect()
    }
}

impl Def {
    /// The getters of the parameters.
    pub fn accessors(&self) -> Vec<Accessor> {
        let getters = self.parameters.iter().map(|parameter| {
            Accessor::new(
                parameter.rust_name.clone(),
                ["&Context".into(), parameter.value.ty.returned()],
            )
        });
        getters.collect()
    }
}
