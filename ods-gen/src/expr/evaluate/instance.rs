//! Instances of a `TypeDef` or `AttrDef`: making one, and getting its parameters.

use heck::ToUpperCamelCase;

use super::Evaluator;
use crate::expr::names::{Class, Family};
use crate::expr::parameter::{has_checks, has_own_new};
use crate::expr::term::{Form, Sort, Term};
use crate::rust::Expr;
use crate::tablegen::{DagArg, Record};

impl<'r> Evaluator<'_, 'r> {
    /// What the C++ getter `name` gives for `instance`, which is taken to be of `def`.
    pub(super) fn parameter_of(
        &mut self,
        instance: &Term<'r>,
        def: Record<'r>,
        name: &str,
    ) -> Option<Term<'r>> {
        let parameter = parameter_with_getter(def, name).filter(|_| !self.names.keeps_text(def))?;
        let ty = self.parameter_type(parameter)?;
        let getter = self.names.items.getter(def, parameter.name()?);
        let view = self.viewed(instance, &self.names.view(&Class::Def(def))?);
        let form = if ty.is_returned_owned() { Form::Vec } else { Form::Computed };
        Some(self.lift(
            view.derive(Sort::Null, view.method(&getter, &[&self.context])).with_form(form),
            &ty,
        ))
    }

    /// What the C++ getter `name` of `instance` returns, if it is that of a parameter.
    pub(super) fn parameter_sort(&mut self, instance: &Term<'r>, name: &str) -> Option<Sort<'r>> {
        let Sort::Entity(_, Class::Def(def)) = instance.sort else {
            return None;
        };
        let ty = self.names.declared_type(parameter_with_getter(def, name)?)?;
        Some(self.names.sort_of(&ty))
            .filter(|sort| !matches!(sort, Sort::Other(_) | Sort::String | Sort::Option(_)))
    }

    /// The instance of `def` with these parameters, and defaults for the rest.
    pub(super) fn instance(
        &mut self,
        family: Family,
        def: Record<'r>,
        arguments: &[Term<'r>],
    ) -> Option<Term<'r>> {
        let parameters = def.dag("parameters")?.args();
        if arguments.len() > parameters.len() || self.names.keeps_text(def) {
            return None;
        }
        let values = parameters.enumerate().map(|(position, parameter)| {
            let ty = self.parameter_type(parameter)?;
            let value = arguments
                .get(position)
                .cloned()
                .or_else(|| self.written_default(parameter, &ty))?;
            self.lower(value, &ty, false)
        });
        let values: Vec<_> = values.collect::<Option<_>>()?;
        let new =
            self.names.item(def)?.path.join(if has_own_new(def) { "from_parts" } else { "new" });
        let given = values.iter().map(|value| value.expr.clone());
        let mut made = Expr::path(new).apply([self.context.clone()].into_iter().chain(given));
        if has_checks(def) {
            made = made.method("ok", &[]).tried();
        }
        let handle = Expr::call(family.handle().join("from"), &[&made]);
        Some(Term::new(Sort::Entity(family, Class::Def(def)), handle).using(&values))
    }
}

fn parameter_with_getter<'r>(def: Record<'r>, getter: &str) -> Option<DagArg<'r>> {
    let name = getter.strip_prefix("get")?;
    def.dag("parameters")?
        .args()
        .find(|parameter| parameter.name().is_some_and(|own| own.to_upper_camel_case() == name))
}
