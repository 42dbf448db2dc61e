//! Lowers the methods by which a symbol departs from the usual rules.

use quote::{format_ident, quote};

use super::fields::{field_span, text};
use super::op_traits::variables;
use super::traits::Trait;
use super::{Lowering, code};
use crate::expr::{self, Scope};
use crate::model::{Hook, HookKind, Op, Unwritten};
use crate::naming;
use crate::rust::Expr;
use crate::tablegen::Record;

/// A method of `SymbolOpInterface`.
struct SymbolMethod {
    cpp_name: &'static str,
    /// Its field of `rt::SymbolMethods`.
    field: &'static str,
    /// The answer that refuses and erases nothing.
    lenient: &'static str,
    purpose: &'static str,
}

const METHODS: [SymbolMethod; 3] = [
    SymbolMethod {
        cpp_name: "isOptionalSymbol",
        field: "is_optional",
        lenient: "true",
        purpose: "Tells whether the op may lack a name.",
    },
    SymbolMethod {
        cpp_name: "isDeclaration",
        field: "is_declaration",
        lenient: "false",
        purpose: "Tells whether the symbol is defined elsewhere.",
    },
    SymbolMethod {
        cpp_name: "canDiscardOnUseEmpty",
        field: "can_discard_on_use_empty",
        lenient: "false",
        purpose: "Tells whether the symbol may be erased once nothing refers to it.",
    },
];

/// What `FunctionOpInterface` adds to a class, for the methods above to call.
const FUNCTION_MEMBERS: &str = "bool isExternal() { return getRegion(0).empty(); }";

impl<'r> Lowering<'r, '_> {
    /// Makes `op` a symbol, with the methods that it declares.
    pub(super) fn symbol(&mut self, op: &mut Op, record: Record<'r>, traits: &[Trait<'r>]) {
        let listings = || traits.iter().filter(|listed| listed.name() == "SymbolOpInterface");
        if listings().next().is_none() {
            return;
        }
        op.behaviour.add_flag("SYMBOL");
        let mut members = text(record, "extraClassDeclaration").to_owned();
        if op.has_trait("FunctionOpInterface") && !expr::declares_method(&members, "isExternal") {
            members = format!("{members}\n{FUNCTION_MEMBERS}");
        }
        let is_declared = |method: &&SymbolMethod| {
            let mut overridden = listings().flat_map(|listed| listed.overridden());
            expr::declares_method(&members, method.cpp_name)
                || overridden.any(|name| name.as_str() == Some(method.cpp_name))
        };
        let fields = METHODS.iter().filter(is_declared).map(|method| {
            let (field, body) = (
                format_ident!("{}", method.field),
                self.symbol_method(op, record, method, &members),
            );
            let [op, ir] =
                ["op", "ir"].map(|name| if body.uses(name) { name } else { "_" }).map(code);
            quote!(#field: Some(|#op, #ir| #body))
        });
        let fields: Vec<_> = fields.collect();
        if !fields.is_empty() {
            let rest = (fields.len() < METHODS.len()).then(|| quote!(..rt::SymbolMethods::USUAL));
            op.behaviour
                .vtables
                .push(Expr::written(quote!(rt::SymbolMethods { #(#fields,)* #rest })));
        }
    }

    /// The answer of `method`, over `op` and `ir`: that of its C++ if it translates, or a hook's.
    fn symbol_method(
        &mut self,
        op: &Op,
        record: Record<'r>,
        method: &SymbolMethod,
        members: &str,
    ) -> Expr {
        let span = field_span(record, "extraClassDeclaration");
        let scope = Scope::Op { variables: &variables(op), members };
        let call = format!("$_op.{}()", method.cpp_name);
        self.translator.exact_condition(record, &call, span, scope).unwrap_or_else(|| {
            let hook = self.named_hook(Hook {
                span,
                kind: HookKind::Named,
                receiver: None,
                name: naming::snake(&format!("{}_{}", op.rust_name, method.cpp_name)),
                parameters: vec![
                    ("op".into(), op.rust_name.as_str().into()),
                    ("ir".into(), "&Ir".into()),
                ],
                returns: "bool".into(),
                purpose: method.purpose.to_owned(),
                unwritten: Unwritten::Unknown(code(method.lenient)),
            });
            hook.apply([
                Expr::call(op.rust_name.as_str(), &[&Expr::variable("op")]),
                Expr::variable("ir"),
            ])
        })
    }
}
