//! An interface's trait, its table of methods and its handle, and the `impl`s of interfaces.
//!
//! The trait's `Model` parameter lets a crate that owns neither the trait nor the implementor
//! write an `impl`, with a type of its own as the model.

use super::items::{self, Items};
use super::{hooks, rustdoc};
use crate::model::{Function, Implementation, Interface, InterfaceKind, InterfaceRef, Method};
use crate::rust::{Code, Expr, Fragment, ToFragment, after_commas, code, commas, each, word};

/// The runtime's handle that an interface is about, the trait of its generated kinds, and the
/// macro that completes the interface's handle.
fn words(kind: InterfaceKind) -> [Fragment; 3] {
    match kind {
        InterfaceKind::Op => ["Op", "TypedOp", "op_interface"],
        InterfaceKind::Type => ["Type", "DialectType", "type_interface"],
        InterfaceKind::Attr => ["Attr", "DialectAttr", "attr_interface"],
        InterfaceKind::Dialect => ["&'static rt::DialectInfo", "TypedDialect", "dialect_interface"],
    }
    .map(word)
}

pub fn emit(out: &mut Items, interface: &Interface) {
    let head = &interface.head;
    let noun = match head.kind {
        InterfaceKind::Op => "op",
        InterfaceKind::Type => "type",
        InterfaceKind::Attr => "attribute",
        InterfaceKind::Dialect => "dialect",
    };
    let mut docs = rustdoc::description(&interface.docs.description);
    docs.extend((!docs.is_empty()).then(String::new));
    docs.push(format!(
        "An interface of {noun}s; [`{}`] is any {noun} that implements it.",
        head.handle
    ));
    out.push_documented(&docs, definition(head));
    let ([subject, _, complete], handle, vtable) =
        (words(head.kind), word(&head.handle), word(&head.vtable));
    let condition = interface.class_of.as_ref().map(|_| code!(", classof"));
    out.push_documented(
        &[format!("Any {noun} that implements [`{}`].", head.path)],
        code!(
            "#[derive(Clone, Copy)]
            pub struct $handle($subject, &'static $vtable);
            rt::$complete!($handle, $vtable$condition);",
            handle,
            subject,
            vtable,
            complete,
            condition
        ),
    );
    out.push(handle_methods(interface));
    out.push(upcasts(head));
    out.push(table(head));
}

fn definition(head: &InterfaceRef) -> Fragment {
    let ([_, implementor, _], name) = (words(head.kind), word(&head.path));
    let bases =
        each(head.bases.iter().map(|base| code!(" + $base<Model>", base = word(&base.path))));
    let methods = head.methods.iter().map(|Method { function, is_required, .. }| {
        let (attributes, body) = (attributes(function), &function.body);
        let signature =
            function.signature(Some("self")).using(|name| *is_required || function.uses(name));
        if *is_required {
            code!("$attributes $signature;", attributes, signature)
        } else {
            code!("$attributes $signature {\n$body }", attributes, signature, body)
        }
    });
    let required = head.methods.iter().filter(|method| method.is_required);
    let signatures = required.map(|method| method.function.signature(Some("self")));
    let hint =
        hooks::on_unimplemented(&format!("its implementation of `{name}`"), &head.path, signatures);
    code!(
        "$hint
        pub trait $name<Model = ()>: rt::$implementor$bases { $methods }",
        hint,
        name,
        implementor,
        bases,
        methods = each(methods)
    )
}

fn attributes(function: &Function) -> Fragment {
    let docs = items::function_docs(&function.docs, &format!("The method `{}`.", function.name));
    let lints = items::signature_lints(
        &function.name,
        true,
        function.parameters.iter().map(|(name, _)| name),
    );
    code!("$docs $lints", docs, lints)
}

fn arguments(function: &Function) -> Vec<Fragment> {
    function.parameters.iter().map(|(name, _)| word(name)).collect()
}

/// The field of a table that has an `entry` for each base, if there are any.
fn bases_field(head: &InterfaceRef, entry: fn(&InterfaceRef) -> String) -> Option<Fragment> {
    let entries = commas(head.bases.iter().map(|base| Fragment::word(entry(base))));
    (!head.bases.is_empty()).then(|| code!("bases: ($entries,),", entries))
}

fn table(head: &InterfaceRef) -> Fragment {
    let ([subject, ..], name) = (words(head.kind), word(&head.vtable));
    let bases = bases_field(head, |base| format!("&'static {}", base.vtable));
    let fields = head.methods.iter().map(|Method { function, .. }| {
        let (name, lifetime) =
            (word(&function.name), function.has_lifetime().then(|| code!("for<'a>")));
        let (types, returns) = (
            function.parameters.iter().map(|(_, ty)| ty),
            function.returns.as_ref().map(|ty| code!(" -> $ty", ty)),
        );
        code!(
            "$name: $lifetime fn($subject$types)$returns,",
            name,
            lifetime,
            subject,
            types = after_commas(types),
            returns
        )
    });
    let lints = items::allow(&[("type_complexity", !head.methods.is_empty())]);
    code!(
        "#[doc(hidden)] $lints pub struct $name { $bases $fields }",
        lints,
        name,
        bases,
        fields = each(fields)
    )
}

fn handle_methods(interface: &Interface) -> Fragment {
    let head = &interface.head;
    let (name, handle, table) = (word(&head.path), word(&head.handle), table_value(head));
    let vtable = word(&head.vtable);
    let own = head.methods.iter().map(|Method { function, .. }| {
        let (field, arguments) = (word(&function.name), arguments(function));
        handle_method(
            function,
            code!("(self.1.$field)(self.0$arguments)", field, arguments = after_commas(arguments)),
        )
    });
    let inherited = head.bases.iter().flat_map(|base| {
        base.methods.iter().map(|Method { function, .. }| {
            let (base, method, arguments) =
                (word(&base.handle), word(&function.name), arguments(function));
            handle_method(
                function,
                code!(
                    "$base::from(self).$method($arguments)",
                    base,
                    method,
                    arguments = commas(arguments)
                ),
            )
        })
    });
    let check = interface.verify.as_ref().map(check);
    let class_of = interface.class_of.as_ref().map(|condition| class_of(head.kind, condition));
    code!(
        "impl $handle {
            /// The implementation for `T` under the model `M`, to give to `Context::attach`.
            pub fn model<T: $name<M>, M>() -> rt::Model {
                rt::Model::new(T::INFO, Self::vtable::<T, M>())
            }
            #[doc(hidden)]
            pub const fn vtable<T: $name<M>, M>() -> &'static $vtable {
                &const { $table }
            }
            $check
            $class_of
            $own
            $inherited
        }",
        handle,
        name,
        vtable,
        table,
        check,
        class_of,
        own = each(own),
        inherited = each(inherited)
    )
}

fn handle_method(function: &Function, call: Fragment) -> Fragment {
    let (attributes, signature) = (attributes(function), function.signature(Some("self")));
    code!("$attributes #[inline] pub $signature {\n$call }", attributes, signature, call)
}

/// The table of `T`'s methods under the model `M`.
fn table_value(head: &InterfaceRef) -> Fragment {
    let vtable = word(&head.vtable);
    let bases = bases_field(head, |base| format!("{}::vtable::<T, M>()", base.handle));
    let fields = head.methods.iter().map(|Method { function, .. }| {
        let (method, arguments) = (word(&function.name), arguments(function));
        let parameters =
            each(function.parameters.iter().map(|(name, _)| Fragment::word(format!(", {name}"))));
        code!(
            "$method: |receiver$parameters| T::$method(T::wrap(receiver)$arguments)",
            method,
            parameters,
            arguments = after_commas(arguments)
        )
    });
    code!("$vtable { $bases $fields }", vtable, bases, fields = commas(fields))
}

fn check(body: &Code) -> Fragment {
    let ir = items::binding("ir", body.uses("ir"));
    code!(
        "/// Checks the interface's rules, if `op` implements it.
        pub fn check(op: Op, ir: &Ir) -> Result {
            op.cast::<Self>(ir).map_or(Ok(()), |op| op.check_rules(ir))
        }
        fn check_rules(self, $ir: &Ir) -> Result { $body }",
        ir,
        body
    )
}

fn class_of(kind: InterfaceKind, condition: &Expr) -> Fragment {
    let (context, ty) = kind.context();
    let (context, ty) = (items::binding(context, condition.uses(context)), word(ty));
    let subject = ["op", "ty", "attr"].into_iter().filter(|name| condition.uses(name));
    let subject = subject.map(|name| code!("let $name = self.0;", name = word(name)));
    code!(
        "fn classof(self, $context: $ty) -> bool { $subject $condition }",
        context,
        ty,
        subject = each(subject),
        condition
    )
}

fn upcasts(head: &InterfaceRef) -> Fragment {
    let handle = word(&head.handle);
    let upcasts = head.bases.iter().enumerate().map(|(index, base)| {
        let (base, index) = (word(&base.handle), index);
        code!(
            "impl From<$handle> for $base {
                fn from(derived: $handle) -> Self { Self::wrap(derived.0, derived.1.bases.$index) }
            }",
            handle,
            base,
            index
        )
    });
    upcasts.collect()
}

/// The `impl`s that the generator writes for `owner`.
pub fn implementations(out: &mut Items, owner: &Fragment, implementations: &[Implementation]) {
    let written = implementations.iter().filter_map(|implementation| {
        let (name, items) = (word(&implementation.interface.path), implementation.items.as_ref()?);
        Some(code!("impl $name for $owner { $items }", name, owner, items))
    });
    out.push(written.collect());
}

/// The entries of the list of interfaces in the table of `owner`.
pub fn vtables(
    owner: &str,
    implementations: &[Implementation],
    constants: &[Expr],
) -> impl Iterator<Item = Fragment> {
    let handles = implementations.iter().map(|own| &own.interface.handle);
    let tables =
        handles.map(move |handle| Fragment::word(format!("{handle}::vtable::<{owner}, ()>()")));
    let constants = constants.iter().map(|constant| constant.borrowed().to_fragment());
    tables.chain(constants)
}
