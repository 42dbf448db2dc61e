//! A declared pass.

use super::Docs;
use crate::rust::{Expr, Ty};

/// One `Pass` or `InterfacePass`.
#[derive(Debug)]
pub struct Pass {
    /// Its name in pipelines.
    pub name: String,
    /// The name of its struct.
    pub rust_name: String,
    /// The summary and the description.
    pub docs: Docs,
    /// What it runs on.
    pub anchor: Anchor,
    /// Its options.
    pub options: Vec<PassOption>,
    /// Its counters.
    pub statistics: Vec<Statistic>,
}

/// The ops that a pass runs on.
#[derive(Debug)]
pub enum Anchor {
    /// Any op.
    Any,
    /// One kind of op.
    Op {
        /// Its name in the IR.
        name: String,
        /// The path of its handle, if that is at hand.
        path: Option<String>,
    },
    /// The ops that implement an interface.
    Interface {
        /// The interface's name.
        name: String,
        /// The path of its handle.
        path: String,
    },
}

impl Anchor {
    /// The Rust type of the op that the pass is given.
    pub fn root_type(&self) -> &str {
        match self {
            Self::Op { path: Some(path), .. } | Self::Interface { path, .. } => path,
            Self::Any | Self::Op { path: None, .. } => "Op",
        }
    }
}

/// An `Option` or a `ListOption`.
#[derive(Debug)]
pub struct PassOption {
    /// Its name on the command line.
    pub name: String,
    /// The name of its field.
    pub rust_name: String,
    /// What it means.
    pub description: String,
    /// How it is written.
    pub form: OptionForm,
    /// The type of its value, or of each value of a list.
    pub ty: Ty,
    /// The spellings that it takes, if it is of an enum.
    pub cases: Vec<String>,
    /// Its default as Rust and as it is written, unless that is the type's own.
    pub default: Option<(Expr, String)>,
}

/// How an option is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionForm {
    /// Its name alone turns it on.
    Switch,
    /// `name=value`.
    Single,
    /// `name=value`, for a field that is `None` without it.
    Optional,
    /// `name=a,b`.
    List,
}

/// A counter of a pass.
#[derive(Debug)]
pub struct Statistic {
    /// Its name in the report.
    pub name: String,
    /// The name of its field.
    pub rust_name: String,
    /// What it counts.
    pub description: String,
}
