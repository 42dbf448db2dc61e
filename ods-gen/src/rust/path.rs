//! The names of items.

use std::fmt;
use std::sync::Arc;

/// Identifiers with `::` between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    /// All before the last `::`.
    module: Option<Arc<str>>,
    name: Arc<str>,
}

impl Path {
    /// The item `name` of the runtime.
    pub fn runtime(name: &str) -> Self {
        Self { module: Some("rt".into()), name: name.into() }
    }

    /// The path that `text` spells. Arguments in angle brackets stay with their identifiers.
    pub fn parse(text: &str) -> Option<Self> {
        let parsed: syn::ExprPath = syn::parse_str(text).ok()?;
        let plain = super::Ty::path_from_syn(&parsed.path)
            .filter(|(_, types)| types.is_empty() && parsed.qself.is_none());
        Some(plain.map_or_else(|| Self { module: None, name: text.into() }, |(path, _)| path))
    }

    /// The last identifier.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The module or the type that the item is in, unless it goes by its name alone.
    pub fn parent(&self) -> Option<Self> {
        self.module.as_deref().map(Self::from)
    }

    /// Whether it is an item of `parent`.
    pub fn is_in(&self, parent: &str) -> bool {
        self.module.as_deref() == Some(parent)
    }

    /// Whether it is `name` alone.
    pub fn is(&self, name: &str) -> bool {
        self.module.is_none() && *self.name == *name
    }

    /// The item `name` of this module or type.
    pub fn join(&self, name: &str) -> Self {
        Self { module: Some(self.to_string().into()), name: name.into() }
    }

    /// The path with `module` for a leading `super`.
    pub(super) fn with_super(&self, module: &Self) -> Self {
        match self.parent() {
            Some(parent) => parent.with_super(module).join(&self.name),
            None if self.is("super") => module.clone(),
            None => self.clone(),
        }
    }

    /// The identifiers of `path`, whatever arguments they have.
    pub(super) fn from_syn(path: &syn::Path) -> Self {
        let root = path.leading_colon.as_ref().map(|_| String::new());
        let segments = path.segments.iter().map(|segment| segment.ident.to_string());
        Self::from(root.into_iter().chain(segments).collect::<Vec<_>>().join("::").as_str())
    }
}

impl From<&str> for Path {
    fn from(path: &str) -> Self {
        match path.rsplit_once("::") {
            Some((module, name)) => Self { module: Some(module.into()), name: name.into() },
            None => Self { module: None, name: path.into() },
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(module) = &self.module {
            write!(formatter, "{module}::")?;
        }
        formatter.write_str(&self.name)
    }
}
