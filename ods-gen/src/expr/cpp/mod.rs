//! The syntax of C++ expressions and type names.
//!
//! No tree is deeper than a few hundred nodes, so it can be walked by recursion.

mod members;
mod parse;

use std::fmt;
use std::ops::Range;

pub use members::declares_method;
pub(super) use members::method_as_lambda;
pub(super) use parse::{expression, type_name};

/// An expression, and where it stands in its snippet.
#[derive(Clone, Debug)]
pub(super) struct CppExpr {
    pub kind: CppKind,
    pub range: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum CppKind {
    Int(i64),
    Float(f64),
    String(String),
    /// `$name`, with its `$`.
    Placeholder(String),
    Name(Path),
    /// `{a, b}`.
    Braces(Vec<CppExpr>),
    /// A call of a function or a constructor, or a cast in C's style.
    Call(Path, Vec<CppExpr>),
    /// A call of what an expression gives.
    Apply(Box<CppExpr>, Vec<CppExpr>),
    Method(Box<CppExpr>, Path, Vec<CppExpr>),
    Field(Box<CppExpr>, String),
    Unary(char, Box<CppExpr>),
    Binary(Box<CppExpr>, &'static str, Box<CppExpr>),
    /// `a && b && c`.
    All(Vec<CppExpr>),
    /// `a || b || c`.
    Any(Vec<CppExpr>),
    Conditional(Box<[CppExpr; 3]>),
    Lambda(Lambda),
    /// A local variable, its value, and the rest of its lambda.
    Let(String, Box<CppExpr>, Box<CppExpr>),
}

/// A lambda, with its statements rewritten as one expression.
#[derive(Clone, Debug)]
pub(super) struct Lambda {
    pub parameters: Vec<(Path, String)>,
    pub body: Box<CppExpr>,
}

/// A name such as `::llvm::ArrayRef<int64_t>`, without `const`, `&` and `*`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Path {
    pub absolute: bool,
    pub namespace: Vec<String>,
    pub name: String,
    pub arguments: Vec<Path>,
}

impl Path {
    /// The path of an unqualified name.
    pub fn bare(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// What stands before the last `::`.
    pub fn parent(&self) -> Option<Self> {
        let (name, namespace) = self.namespace.split_last()?;
        Some(Self {
            absolute: self.absolute,
            namespace: namespace.to_vec(),
            name: name.clone(),
            arguments: Vec::new(),
        })
    }

    /// The path, and those of its arguments, in the namespace `::mlir`.
    pub fn in_mlir(self) -> Self {
        Self {
            absolute: true,
            namespace: vec!["mlir".to_owned()],
            name: self.name,
            arguments: self.arguments.into_iter().map(Self::in_mlir).collect(),
        }
    }

    /// Whether both paths may lead to one namespace, since one is the end of the other.
    pub fn may_share_namespace(&self, other: &Self) -> bool {
        self.namespace.ends_with(&other.namespace) || other.namespace.ends_with(&self.namespace)
    }

    /// Whether it may name something of MLIR's, LLVM's or the standard library's own.
    pub fn may_be_standard(&self) -> bool {
        let standard = ["mlir", "llvm", "std", "OpTrait", "util"];
        self.namespace.iter().all(|part| standard.contains(&part.as_str()))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for part in &self.namespace {
            write!(formatter, "{part}::")?;
        }
        formatter.write_str(&self.name)?;
        if !self.arguments.is_empty() {
            let arguments: Vec<_> = self.arguments.iter().map(Self::to_string).collect();
            write!(formatter, "<{}>", arguments.join(", "))?;
        }
        Ok(())
    }
}
