//! Predicate records as conditions.
//!
//! `And`, `Or` and `Neg` are followed as records, so one leaf that does not translate costs only
//! that leaf. A `Concat` is its text around `$_child`, which is evaluated where it stands.

use super::{Evaluator, SELF, filled};
use crate::diagnostic::Diagnostic;
use crate::expr::conversion::own_conversion;
use crate::expr::names::{Class, Family};
use crate::expr::term::{Form, Sort, Term};
use crate::expr::{AttrValue, RustType, Storage};
use crate::rust::Junction;
use crate::source::Span;
use crate::tablegen::Record;

/// The length, in bytes, beyond which substitution stops.
const MAX_TEXT: usize = 1 << 20;

impl<'r> Evaluator<'_, 'r> {
    /// The condition that a `Pred` is.
    pub fn predicate(&mut self, pred: Record<'r>, positive: bool) -> Term<'r> {
        // A failure has been reported, so its value is never used.
        self.attempt(|this| this.translated_predicate(pred, positive))
            .unwrap_or_else(|| Term::bool(positive))
    }

    /// The condition that the C++ `text` is, unless a part of it is unknown.
    pub fn whole_condition(&mut self, text: &str, span: Span) -> Option<Term<'r>> {
        self.attempt(|this| {
            let condition = this.cpp_predicate(text, span, None, true)?;
            (!condition.calls_hook() && !condition.guesses()).then_some(condition)
        })
    }

    /// The condition that an attribute holds a value of the property `owner`.
    pub fn property_condition(&mut self, owner: Record<'r>, property: &AttrValue) -> Term<'r> {
        let conversion = own_conversion(owner).filter(|_| property.storage == Storage::Itself);
        let converts = conversion.and_then(|code| {
            self.unknown_snippet("converts_to", code.as_str()?, code.span(), &Sort::Bool)
        });
        let holds = self.property_predicate(owner.record("predicate"), property);
        Term::all(converts.map(|converts| converts.closed(true)).into_iter().chain([holds]))
    }

    /// The condition that a property's `Pred` is, on the attribute that holds the property.
    fn property_predicate(&mut self, pred: Option<Record<'r>>, property: &AttrValue) -> Term<'r> {
        let attr = self
            .placeholder(SELF, None)
            .expect("a property is checked in the scope of an attribute");
        let readable =
            attr.derive(Sort::Bool, property.read(&attr, &self.context).method("is_some", &[]));
        let value = self.attr_value(&attr, property).unwrap_or(attr);
        let holds = self.bind(SELF, value, Some(true), |this| {
            Some(pred.map_or_else(|| Term::bool(true), |pred| this.predicate(pred, true)))
        });
        match holds {
            _ if property.ty == RustType::Attr => holds.unwrap_or(readable),
            Some(holds) => Term::all([readable, holds]),
            None => readable,
        }
    }

    fn translated_predicate(&mut self, pred: Record<'r>, positive: bool) -> Option<Term<'r>> {
        if pred.field("rustCode").is_some() {
            return self.rust_predicate(pred, positive);
        }
        if let Some(text) = pred.field("predExpr") {
            let inner = 1..text.as_str()?.len().saturating_sub(1);
            return self.cpp_predicate(text.as_str()?, text.span_of(inner), None, positive);
        }
        let mut children = pred.list("children").records();
        let kind = pred.record("kind").map_or("", Record::name);
        match (kind.trim_start_matches("PredCombiner"), children.clone().next()) {
            ("And", _) => Some(Term::all(self.predicates(&mut children, positive))),
            ("Or", _) => Some(Term::any(self.predicates(&mut children, positive))),
            ("Not", Some(child)) => Some(self.predicate(child, !positive).negated()),
            ("SubstLeaves", Some(child)) => self.substitution(pred, child, positive),
            ("Concat", _) => self.concatenation(pred, positive),
            _ => {
                self.error(
                    Diagnostic::error(pred.span(), "this predicate says nothing")
                        .help("use `RustPred` or `CPred`"),
                );
                None
            }
        }
    }

    fn predicates(
        &mut self,
        preds: &mut dyn Iterator<Item = Record<'r>>,
        positive: bool,
    ) -> Vec<Term<'r>> {
        preds.map(|pred| self.predicate(pred, positive)).collect()
    }

    /// A `SubstLeaves`. One that puts a type or attribute for `$_self` computes it only once.
    fn substitution(
        &mut self,
        pred: Record<'r>,
        child: Record<'r>,
        positive: bool,
    ) -> Option<Term<'r>> {
        let (pattern, replacement) = (pred.string("pattern")?, pred.field("replacement")?);
        let subject = self.attempt(|this| {
            if pattern != SELF || this.substitutions.iter().any(|(outer, _)| *outer != SELF) {
                return None;
            }
            let text = this.substituted(replacement.as_str()?, replacement.span())?;
            let subject = this.snippet(&text, replacement.span(), None)?;
            matches!(subject.sort, Sort::Entity(..)).then_some(subject)
        });
        if let Some(subject) = subject {
            return self.predicate_of(subject, child, positive);
        }
        self.substitutions.push((pattern, replacement.as_str()?));
        let result = self.predicate(child, positive);
        self.substitutions.pop();
        Some(result)
    }

    /// The condition that `pred` holds of `subject`.
    fn predicate_of(
        &mut self,
        subject: Term<'r>,
        pred: Record<'r>,
        positive: bool,
    ) -> Option<Term<'r>> {
        self.bind(SELF, subject, Some(positive), |this| {
            let subject = this.locals.last()?.1.clone();
            this.of_subject(subject, |this| Some(this.remembered_predicate(pred, positive)))
        })
    }

    /// A predicate on a part, which many containers are likely to share.
    fn remembered_predicate(&mut self, pred: Record<'r>, positive: bool) -> Term<'r> {
        // An op's or a definition's variables are its own.
        if self.variables.is_some() {
            return self.predicate(pred, positive);
        }
        let locals = self
            .locals
            .iter()
            .map(|(name, term)| (name.clone(), term.expr.clone(), term.sort.clone()));
        let locals: Vec<_> = locals.collect();
        let mut known = self.memo.parts.get(&(pred, positive)).into_iter().flatten();
        if let Some((_, term)) = known.find(|(own, _)| *own == locals) {
            return term.clone();
        }
        let term = self.predicate(pred, positive);
        // A hook can be forgotten again.
        if !term.calls_hook() {
            self.memo.parts.entry((pred, positive)).or_default().push((locals, term.clone()));
        }
        term
    }

    /// A `Concat`, together with those directly inside it.
    fn concatenation(&mut self, pred: Record<'r>, positive: bool) -> Option<Term<'r>> {
        let (mut prefix, mut suffix, mut inner) = (String::new(), String::new(), pred);
        while inner.is_a("Concat") {
            prefix += inner.string("prefix")?;
            suffix.insert_str(0, inner.string("suffix")?);
            inner = inner.list("children").records().next()?;
        }
        self.cpp_predicate(
            &format!("{prefix}($_child){suffix}"),
            pred.field("prefix")?.span(),
            Some(inner),
            positive,
        )
    }

    fn substituted(&mut self, text: &str, span: Span) -> Option<String> {
        let mut substitutions =
            self.substitutions.iter().rev().filter(|(pattern, _)| !pattern.is_empty());
        let text = substitutions.try_fold(text.to_owned(), |text, (pattern, replacement)| {
            (text.matches(pattern).count() * replacement.len() <= MAX_TEXT)
                .then(|| text.replace(pattern, replacement))
        });
        if text.is_none() {
            self.error(Diagnostic::error(
                span,
                format!("the predicate grows to over {MAX_TEXT} bytes"),
            ));
        }
        text
    }

    fn cpp_predicate(
        &mut self,
        text: &str,
        span: Span,
        child: Option<Record<'r>>,
        positive: bool,
    ) -> Option<Term<'r>> {
        let text = self.substituted(text, span)?;
        Some(self.with_snippet(&text, span, child, |this, tree| match tree {
            Some(expr) => this.condition(expr, positive),
            None => this.unknown_condition(0..text.len(), positive),
        }))
    }

    /// `$_child`, where the text around it uses it as a value.
    pub(super) fn child_value(&mut self, expected: Option<&Sort<'r>>) -> Option<Term<'r>> {
        let child = self.source.child?;
        if let Some(text) = child.field("predExpr") {
            let substituted = self.substituted(text.as_str()?, text.span())?;
            return self.snippet(&substituted, text.span(), expected);
        }
        let condition = self.predicate(child, true);
        self.is_exact(&condition).then_some(condition)
    }

    /// Runs `evaluate` with `subject` for `$_self`, out of reach of the substitutions around it.
    pub(super) fn of_subject(
        &mut self,
        subject: Term<'r>,
        evaluate: impl FnOnce(&mut Self) -> Option<Term<'r>>,
    ) -> Option<Term<'r>> {
        let outer = std::mem::take(&mut self.substitutions);
        let result = self.with_local(SELF, subject, evaluate);
        self.substitutions = outer;
        result
    }

    fn rust_predicate(&mut self, pred: Record<'r>, positive: bool) -> Option<Term<'r>> {
        let span = pred.span();
        let text = self.substituted(SELF, span)?;
        if text == SELF {
            return self.rust_condition(pred, positive);
        }
        let subject = self.snippet(&text, span, Some(&Sort::TYPE)).map(|subject| {
            match subject.sort.clone() {
                Sort::Option(inner) => subject.unwrapped(*inner),
                _ => subject,
            }
        });
        let Some(subject) = subject else {
            let snippet = format!("[](auto part) {{ return $_child; }}({text})");
            return Some(self.with_snippet(&snippet, span, Some(pred), |this, _| {
                this.unknown_condition(0..snippet.len(), positive)
            }));
        };
        let check = |this: &mut Self| {
            let subject = this.locals.last()?.1.clone();
            this.of_subject(subject, |this| this.rust_condition(pred, positive))
        };
        match subject.sort.clone() {
            // The types of a variadic group are checked one by one.
            Sort::List(element) if element.erased() == Sort::TYPE => {
                self.quantified(Junction::All, (subject, *element), SELF, positive, check)
            }
            _ => self.bind(SELF, subject, Some(positive), check),
        }
    }

    fn rust_condition(&mut self, pred: Record<'r>, positive: bool) -> Option<Term<'r>> {
        let code = pred.field("rustCode")?;
        let template = self.template(code.as_str()?, code.span())?;
        let mut values = Vec::new();
        for hole in template.holes.iter().map(|hole| &hole.name) {
            let outer = std::mem::replace(&mut self.source.span, code.span());
            let errors = self.errors.len();
            let value = self.placeholder(&format!("${hole}"), None);
            self.source.span = outer;
            if value.is_none() && self.errors.len() == errors {
                self.error(Diagnostic::error(code.span(), format!("`${hole}` means nothing here")));
            }
            values.push(Term { lenient: false, ..value? });
        }
        let term = filled(&template, Sort::Bool, &values);
        let Some(of_part) = pred.record("partPredicate") else {
            return Some(term.closed(positive));
        };
        let sort = Sort::Entity(Family::named(pred.string("partKind")), Class::Any);
        let check = |this: &mut Self| Some(this.predicate(of_part, positive));
        if pred.is_a("RustPredOfEach") {
            let list = term.unwrapped(Sort::List(Box::new(sort.clone()))).with_form(Form::Computed);
            self.quantified(Junction::All, (list, sort), SELF, positive, check)
        } else {
            self.predicate_of(term.unwrapped(sort), of_part, positive)
        }
    }
}

/// What a predicate says, as one piece of text for a person to read.
pub(super) fn spelled(pred: Record<'_>, room: &mut usize) -> String {
    let Some(left) = room.checked_sub(1) else {
        return "...".to_owned();
    };
    *room = left;
    let field = |name| pred.string(name).unwrap_or("");
    let children = pred.list("children").records().chain(pred.record("partPredicate"));
    let children: Vec<_> = children.map(|child| spelled(child, room)).collect();
    match pred.record("kind").map(|kind| kind.name().trim_start_matches("PredCombiner")) {
        Some("And") => format!("({})", children.join(" && ")),
        Some("Or") => format!("({})", children.join(" || ")),
        Some("Not") => format!("!{}", children.concat()),
        Some("SubstLeaves") => format!(
            "({} where {} is {})",
            children.concat(),
            field("pattern"),
            field("replacement")
        ),
        Some(_) => format!("{}{}{}", field("prefix"), children.concat(), field("suffix")),
        None if children.is_empty() => format!("{}{}", field("predExpr"), field("rustCode")),
        None => format!("({} where $_self is in {})", children.concat(), field("rustCode")),
    }
}
