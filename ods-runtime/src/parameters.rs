//! Holds the parameters of a dialect's type or attribute, whatever their Rust type.
//!
//! Two values are equal when they have the same definition and equal parameters.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use crate::{Result, ensure};

/// The definition of a dialect's type or attribute, with the parameters of one instance.
pub struct Parameters<Info: 'static> {
    info: &'static Info,
    values: Box<dyn Values>,
}

trait Values: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, state: &mut dyn Hasher);
}

impl<P: Any + Eq + Hash + Send + Sync> Values for P {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

impl<Info> Parameters<Info> {
    /// The definition.
    pub fn info(&self) -> &'static Info {
        self.info
    }

    /// The parameters, if they have the Rust type `P`.
    pub fn get<P: Any>(&self) -> Option<&P> {
        self.as_any().downcast_ref()
    }

    pub(crate) fn as_any(&self) -> &dyn Any {
        &*self.values
    }
}

impl<Info> PartialEq for Parameters<Info> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.info, other.info) && (*self.values).equals(&*other.values)
    }
}

impl<Info> Eq for Parameters<Info> {}

impl<Info> Hash for Parameters<Info> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.info, state);
        (*self.values).hash_into(state);
    }
}

impl<Info> fmt::Debug for Parameters<Info> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parameters").finish_non_exhaustive()
    }
}

/// Parameters that are not boxed yet, to look up.
pub(crate) struct Key<Info: 'static, P>(pub &'static Info, pub P);

impl<Info, P: Any + Eq + Hash + Send + Sync> Key<Info, P> {
    pub(crate) fn matches(&self, known: &Parameters<Info>) -> bool {
        std::ptr::eq(self.0, known.info) && known.get() == Some(&self.1)
    }

    pub(crate) fn into_parameters(self) -> Parameters<Info> {
        Parameters { info: self.0, values: Box::new(self.1) }
    }
}

impl<Info, P: Hash> Hash for Key<Info, P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
        self.1.hash(state);
    }
}

/// The part of a named type's parameters that is set after the type exists, so that it can refer to
/// the type itself. It takes no part in equality or hashing.
#[derive(Clone, Debug)]
pub struct Body<T>(OnceLock<T>);

impl<T> Body<T> {
    /// The contents, once they are set.
    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }

    /// Sets the contents.
    ///
    /// # Errors
    /// They are set already, to something else.
    pub fn set(&self, contents: T) -> Result
    where
        T: PartialEq,
    {
        let refused = self.0.set(contents).err();
        ensure!(
            refused.is_none_or(|new| self.get() == Some(&new)),
            "the name is already defined with a different body"
        );
        Ok(())
    }
}

impl<T> Default for Body<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> PartialEq for Body<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Body<T> {}

impl<T> Hash for Body<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
