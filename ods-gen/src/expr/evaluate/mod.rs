//! Evaluates C++ expressions and predicate records to [`Term`]s.
//!
//! `None` means "does not translate"; whoever asked then falls back on a hook.

mod bind;
mod call;
mod class;
mod condition;
mod construct;
mod convert;
mod defaults;
mod instance;
mod list;
mod member;
mod operator;
mod predicate;
mod rule;
mod unknown;
mod variable;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(super) use unknown::on_one_line;

use super::cpp::{self, CppExpr, CppKind};
use super::hook::Hooks;
use super::names::Names;

use super::term::{Sort, Term};
use super::{Variable, Variables};
use crate::diagnostic::Diagnostic;
use crate::rust::{Expr, Node, Template};
use crate::source::Span;
use crate::tablegen::Record;

/// How deep predicates and their expressions may nest, taken together.
const MAX_DEPTH: usize = 128;
/// How many parts one predicate may expand to.
const MAX_STEPS: usize = 100_000;

/// The name by which a snippet refers to its subject.
pub(super) const SELF: &str = "$_self";

/// The name, the value and the sort of each local variable.
type Locals<'r> = Vec<(String, Expr, Sort<'r>)>;

/// What has been parsed or translated already.
#[derive(Default)]
pub(super) struct Memo<'r> {
    /// Predicates on parts, by their record and polarity.
    parts: FxHashMap<(Record<'r>, bool), Vec<(Locals<'r>, Term<'r>)>>,
    snippets: FxHashMap<Rc<str>, Option<Rc<CppExpr>>>,
    templates: FxHashMap<String, Rc<Template>>,
}

/// The C++ text being evaluated.
#[derive(Clone)]
struct Source<'r> {
    text: Rc<str>,
    span: Span,
    /// What `$_child` stands for, in the text that a `Concat` puts around it.
    child: Option<Record<'r>>,
}

/// The state of translating one predicate, transform or default.
pub(super) struct Evaluator<'a, 'r> {
    names: &'a Names<'r>,
    hooks: &'a mut Hooks,
    memo: &'a mut Memo<'r>,
    /// The record that is being translated.
    owner: Record<'r>,
    /// The Rust variable that gives the `&Context`: `ctx`, or `ir` where there is one.
    context: Expr,
    op: Option<Term<'r>>,
    variables: Option<&'a Variables>,
    /// The `extraClassDeclaration` of the op.
    members: &'a str,
    /// The methods whose bodies are being evaluated.
    inlined: Vec<String>,
    /// C++ names, innermost last.
    locals: Vec<(String, Term<'r>)>,
    /// The patterns and replacements of the enclosing `SubstLeaves`, innermost last.
    substitutions: Vec<(&'r str, &'r str)>,
    source: Source<'r>,
    depth: usize,
    steps: usize,
    errors: Vec<Diagnostic>,
}

impl<'a, 'r> Evaluator<'a, 'r> {
    pub fn new(
        names: &'a Names<'r>,
        hooks: &'a mut Hooks,
        memo: &'a mut Memo<'r>,
        owner: Record<'r>,
    ) -> Self {
        Self {
            names,
            hooks,
            memo,
            owner,
            context: Expr::variable("ctx"),
            op: None,
            variables: None,
            members: "",
            inlined: Vec::new(),
            locals: Vec::new(),
            substitutions: Vec::new(),
            source: Source { text: "".into(), span: owner.span(), child: None },
            depth: 0,
            steps: 0,
            errors: Vec::new(),
        }
    }

    /// The mistakes that were found.
    pub fn into_errors(self) -> Vec<Diagnostic> {
        self.errors
    }

    fn variables(&self) -> &'a [Variable] {
        self.variables.map_or(&[], |variables| variables)
    }

    fn error(&mut self, error: Diagnostic) {
        let used_here = error.note(self.owner.span(), "it is used here");
        if !self.errors.contains(&used_here) {
            self.errors.push(used_here);
        }
    }

    /// `span`, unless it is in another file than the owner, such as one of MLIR's base files.
    fn users_span(&self, span: Span) -> Span {
        let owner = self.owner.span();
        if span.file() == owner.file() || owner.in_prelude() { span } else { owner }
    }

    /// Notes something that an import leaves open, and that no hook stands for.
    fn tolerate(&mut self, span: Span, message: String, help: &str) {
        self.hooks.tolerated.insert(Diagnostic::error(span, message).help(help));
    }

    /// Runs `evaluate` one level deeper. If it fails, the hooks that it asked for are forgotten.
    fn attempt<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.steps += 1;
        if self.depth >= MAX_DEPTH || self.steps > MAX_STEPS {
            let message = format!(
                "the predicate nests deeper than {MAX_DEPTH} or has over {MAX_STEPS} parts"
            );
            self.error(Diagnostic::error(self.owner.span(), message));
            return None;
        }
        let hooks = self.hooks.len();
        self.depth += 1;
        let result = evaluate(self);
        self.depth -= 1;
        if result.is_none() {
            self.hooks.truncate(hooks);
        }
        result
    }

    /// Runs `evaluate` on the tree of `text`, or on none if it does not parse.
    fn with_snippet<T>(
        &mut self,
        text: &str,
        span: Span,
        child: Option<Record<'r>>,
        evaluate: impl FnOnce(&mut Self, Option<&CppExpr>) -> T,
    ) -> T {
        let text: Rc<str> = text.into();
        let known = self.memo.snippets.entry(text.clone());
        let tree = known.or_insert_with(|| cpp::expression(&text).map(Rc::new)).clone();
        let outer = std::mem::replace(&mut self.source, Source { text, span, child });
        let result = evaluate(self, tree.as_deref());
        self.source = outer;
        result
    }

    /// The value of the C++ in `text`. An unknown function gives what is `expected`.
    pub fn snippet(
        &mut self,
        text: &str,
        span: Span,
        expected: Option<&Sort<'r>>,
    ) -> Option<Term<'r>> {
        self.with_snippet(text, span, None, |this, tree| this.value_as(tree?, expected))
    }

    /// The checked form of Rust `code`; a mistake in it is reported at `span`.
    fn template(&mut self, code: &str, span: Span) -> Option<Rc<Template>> {
        if !self.memo.templates.contains_key(code) {
            let error =
                |error| Diagnostic::error(span, format!("this is not a Rust expression: {error}"));
            let template = Template::parse(code).map_err(|cause| self.error(error(cause))).ok()?;
            self.memo.templates.insert(code.to_owned(), Rc::new(template));
        }
        self.memo.templates.get(code).cloned()
    }

    /// Fills one of our own templates, whose holes are `$0`, `$1`, ... and `$_ctx`.
    fn rust(&mut self, code: &str, sort: Sort<'r>, arguments: &[Term<'r>]) -> Option<Term<'r>> {
        let template = self.template(code, self.source.span)?;
        self.fill(&template, sort, arguments, None)
    }

    fn fill(
        &self,
        template: &Template,
        sort: Sort<'r>,
        arguments: &[Term<'r>],
        view: Option<Term<'r>>,
    ) -> Option<Term<'r>> {
        let value_of = |hole: &str| match hole {
            "view" => view.clone(),
            "_ctx" => Some(self.context_term()),
            "_ir" => self.ir_term(),
            position => arguments.get(position.parse::<usize>().ok()?).cloned(),
        };
        let values = template.holes.iter().map(|hole| value_of(&hole.name));
        Some(filled(template, sort, &values.collect::<Option<Vec<_>>>()?))
    }

    fn context_term(&self) -> Term<'r> {
        Term::new(Sort::Context, self.context.clone())
    }

    /// The `&Ir`, where there is one.
    fn ir_term(&self) -> Option<Term<'r>> {
        self.context.uses("ir").then(|| self.context_term())
    }

    fn value(&mut self, expr: &CppExpr) -> Option<Term<'r>> {
        self.value_as(expr, None)
    }

    /// The value of `expr`. `expected` is a hint, which only an unknown function takes up.
    fn value_as(&mut self, expr: &CppExpr, expected: Option<&Sort<'r>>) -> Option<Term<'r>> {
        self.attempt(|this| match &expr.kind {
            CppKind::Int(value) => Some(Term::int(*value)),
            CppKind::Float(value) => Term::float(*value),
            CppKind::String(text) => Some(Term::new(Sort::String, Expr::string(text))),
            CppKind::Placeholder(name) => this.placeholder(name, expected),
            CppKind::Name(path) => this.name(path, expected),
            CppKind::Braces(elements) => this.braces(elements),
            CppKind::Call(path, arguments) => this.call(expr, path, arguments, expected),
            CppKind::Method(receiver, name, arguments) => {
                this.method(expr, receiver, name, arguments, expected)
            }
            CppKind::Field(owner, name) => this.field(owner, name),
            CppKind::Apply(callee, arguments) => this.apply(callee, arguments, expected),
            CppKind::Unary('!', _) | CppKind::All(_) | CppKind::Any(_) => {
                this.exact_condition(expr)
            }
            CppKind::Unary(operator, operand) => this.unary(*operator, operand),
            CppKind::Binary(left, operator, right) => this.binary(left, operator, right),
            CppKind::Conditional(parts) => this.conditional(parts, expected),
            CppKind::Let(name, value, body) => {
                let value = this.value(value)?;
                this.bind(name, value, None, |this| this.value_as(body, expected))
            }
            CppKind::Lambda(_) => None,
        })
    }
}

/// `template` as a term of `sort`, with one of `values` in each hole.
fn filled<'r>(template: &Template, sort: Sort<'r>, values: &[Term<'r>]) -> Term<'r> {
    if let (Node::Hole(_), [only]) = (template.expr.node(), values) {
        return only.clone().with_sort(sort);
    }
    let arguments =
        template.holes.iter().zip(values).map(|(hole, value)| {
            if hole.is_argument { value.argument() } else { value.expr.clone() }
        });
    Term::new(sort, template.expr.fill(&arguments.collect::<Vec<_>>())).using(values)
}
