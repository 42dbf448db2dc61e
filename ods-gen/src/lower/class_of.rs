//! Lowers an interface's `extraClassOf`: what an implementor must meet to count as one.

use super::fields::text;
use super::{Lowering, code};
use crate::expr::{RustType, Scope, Variable, VariableKind, Variables};
use crate::model::{Hook, HookKind, InterfaceKind, InterfaceRef, Method, Unwritten};
use crate::naming;
use crate::rust::Expr;
use crate::tablegen::Record;

impl<'r> Lowering<'r, '_> {
    /// The condition, over the handle `self`, its subject, and `ir` or `ctx`.
    pub(super) fn class_of(&mut self, record: Record<'r>, head: &InterfaceRef) -> Option<Expr> {
        let written = record.filled("extraClassOf")?;
        let (span, (context, context_type)) = (written.span(), head.kind.context());
        let name = text(record, "cppInterfaceName");
        if self.is_import() && head.kind != InterfaceKind::Op {
            let message = format!("a constraint `{name}` asks only that a definition lists it");
            let help = "its `extraClassOf` holds for casts, and for all once the import is dropped";
            self.refuse(self.error(span, message).help(help));
        }
        let mut body = written.as_str()?.to_owned();
        for subject in ["$_op", "$_type", "$_attr"] {
            body = body.replace(&format!("{subject}->"), "$_self.").replace(subject, "$_self");
        }
        // A call of one of the interface's own getters becomes a variable.
        let getters = self.getters(record, head).into_iter().filter(|getter| {
            let call = format!("$_self.{}()", getter.name);
            let is_called = body.contains(&call);
            body = body.replace(&call, &format!("${}", getter.name));
            is_called
        });
        let variables: Variables = getters.collect();
        let scope = match head.kind {
            InterfaceKind::Op => Some(Scope::Op { variables: &variables, members: "" }),
            InterfaceKind::Type => Some(Scope::TypeWith(&variables)),
            InterfaceKind::Attr => Some(Scope::AttrWith(&variables)),
            InterfaceKind::Dialect => None,
        };
        let call = format!("[]() {{ {body}\n}}()");
        let translated =
            scope.and_then(|scope| self.translator.exact_condition(record, &call, span, scope));
        if translated.is_some() {
            return translated;
        }
        if self.module.dialect.is_none() {
            let error = self.error(span, format!("the `extraClassOf` of `{name}` needs a hook"));
            self.refuse(
                error.help("define the interface with a dialect, which implements the hook"),
            );
            return None;
        }
        let hook = self.named_hook(Hook {
            span,
            kind: HookKind::Named,
            receiver: None,
            name: naming::snake(&format!("counts_as_{name}")),
            parameters: vec![
                ("candidate".into(), head.handle.as_str().into()),
                (context.into(), context_type.into()),
            ],
            returns: "bool".into(),
            purpose: format!("Tells whether an implementor of `{name}` counts as one."),
            unwritten: Unwritten::Unknown(code("true")),
        });
        Some(hook.apply([Expr::variable("self"), Expr::variable(context)]))
    }

    /// The methods of the interface and its bases that take nothing and give a plain value.
    fn getters(&self, record: Record<'r>, head: &InterfaceRef) -> Vec<Variable> {
        let declaring = std::iter::once(record).chain(record.list("baseInterfaces").records());
        let lowered =
            || head.methods.iter().chain(head.bases.iter().flat_map(|base| &base.methods));
        let getter = |method: Record<'r>| {
            let name = text(method, "name");
            let Method { function, .. } = lowered().find(|known| known.td_name == name)?;
            let ty = self.translator.cpp_type(text(method, "returnType"));
            let ty = ty.filter(|ty| ty.is_copy() || *ty == RustType::String)?;
            let context = Expr::variable(head.kind.context().0);
            (function.parameters.len() == 1).then(|| Variable {
                name: name.to_owned(),
                kind: VariableKind::Parameter(ty),
                code: Expr::variable("self").method(&function.name, &[&context]),
            })
        };
        declaring.flat_map(|owner| owner.list("methods").records()).filter_map(getter).collect()
    }
}
