//! Methods that a definition writes out in its `extraClassDeclaration`.

use super::Evaluator;
use crate::expr::cpp::{self, CppKind};
use crate::expr::names::Class;
use crate::expr::term::{Sort, Term};

/// The name of the receiver inside a method.
pub(super) const THIS: &str = "this";

impl<'r> Evaluator<'_, 'r> {
    /// A call of the method `name` of `receiver`, if its body is at hand and needs no hook.
    pub(super) fn member(
        &mut self,
        receiver: &Term<'r>,
        name: &str,
        arguments: &[Term<'r>],
    ) -> Option<Term<'r>> {
        let members = match &receiver.sort {
            Sort::Op => self.members,
            Sort::Entity(_, Class::Def(def)) => def.string("extraClassDeclaration")?,
            _ => return None,
        };
        let text =
            cpp::method_as_lambda(members, name).filter(|text| !self.inlined.contains(text))?;
        self.inlined.push(text.clone());
        let result = self.attempt(|this| {
            this.with_snippet(&text, this.source.span, None, |this, tree| {
                let CppKind::Lambda(lambda) = &tree?.kind else {
                    return None;
                };
                let term = this.bind(THIS, receiver.clone(), None, |this| {
                    this.invoke(lambda, arguments, None, &|this, body| this.value(body))
                })?;
                (!term.calls_hook() && lambda.parameters.len() == arguments.len()).then_some(term)
            })
        });
        self.inlined.pop();
        result
    }
}
