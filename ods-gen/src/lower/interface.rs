//! Lowers interfaces, whose methods may have Rust or C++ signatures.

use std::sync::Arc;

use super::catalog::ItemId;
use super::fields::{docs, field_span, text};
use super::identity::cpp_name;
use super::rust::{self, FunctionFields};
use super::traits::{interface_kind, plural};
use super::{Lowering, code};
use crate::diagnostic::Diagnostic;
use crate::model::{Docs, Function, Interface, InterfaceKind, InterfaceRef, Method};
use crate::naming::{self, Scope};
use crate::rust::{Code, Path, Ty};
use crate::tablegen::{Record, Value};

/// The functions of every interface's handle, and the fields of its table.
const RESERVED: &[&str] = &[
    "bases",
    "cast",
    "check",
    "check_rules",
    "classof",
    "clone",
    "into",
    "is",
    "model",
    "vtable",
    "wrap",
];

/// The C++ types of the IR's own objects, as a parameter and as a result.
const IR_TYPES: &[(&str, &str, &str)] = &[
    ("ArrayRef<Value>", "&[Value]", "&'a [Value]"),
    ("Block*", "Block", "Block"),
    ("BlockArgument", "Value", "Value"),
    ("IRRewriter&", "&mut rt::Builder<'_>", ""),
    ("ImplicitLocOpBuilder&", "&mut rt::Builder<'_>", ""),
    ("LogicalResult", "Result", "Result"),
    ("Location", "rt::Location", "rt::Location"),
    ("OpBuilder&", "&mut rt::Builder<'_>", ""),
    ("OpResult", "Value", "Value"),
    ("OperandRange", "&[Value]", "&'a [Value]"),
    ("Operation*", "Op", "Op"),
    ("Operation::operand_range", "&[Value]", "&'a [Value]"),
    ("PatternRewriter&", "&mut rt::Builder<'_>", ""),
    ("Region&", "Region", "Region"),
    ("Region*", "Option<Region>", "Option<Region>"),
    ("ResultRange", "&[Value]", "&'a [Value]"),
    ("RewriterBase&", "&mut rt::Builder<'_>", ""),
    ("SmallVector<Value>", "&[Value]", "Vec<Value>"),
    ("Value", "Value", "Value"),
    ("ValueRange", "&[Value]", "&'a [Value]"),
];

/// Where a type stands in a signature.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    Parameter,
    Result,
}

impl<'r> Lowering<'r, '_> {
    pub(super) fn interface(&mut self, id: ItemId) -> Interface {
        let record = self.catalog.items[id].record;
        let head = self.interface_ref(id).expect("a generated interface has a path");
        let check = record.filled("rustVerify");
        if let Some(check) = check.filter(|_| head.kind != InterfaceKind::Op) {
            self.report(
                self.error(check.span(), "only an interface of ops can have a `RustVerify`"),
            );
        }
        let verify = check.and_then(|check| self.diagnostics.report(rust::statements(check)));
        let class_of = self.class_of(record, &head);
        Interface { head, docs: Docs { summary: String::new(), ..docs(record) }, verify, class_of }
    }

    /// The interface `id`, if it has a Rust trait.
    pub(super) fn interface_ref(&mut self, id: ItemId) -> Option<Arc<InterfaceRef>> {
        if let Some(known) = self.interfaces.get(&id) {
            return Some(known.clone());
        }
        let item = &self.catalog.items[id];
        let path = self.catalog.path(id, self.home)?;
        let outer = self.owner.replace(item.record);
        let kind = interface_kind(item.record);
        let bases = self.bases(item.record, kind);
        let tolerated = self.module.tolerated.len();
        let mut methods = self.methods(item.record, kind, &bases);
        // The module that defines the interface reports on it.
        if !self.catalog.is_in(id, self.home) {
            self.module.tolerated.truncate(tolerated);
        }
        if let Some(module) = Path::from(path.as_str()).parent() {
            methods.iter_mut().for_each(|method| seen_from_outside(&mut method.function, &module));
        }
        let interface = Arc::new(InterfaceRef {
            kind,
            path,
            is_complete: item.original.is_none()
                && methods.len() == item.record.list("methods").len()
                && bases.iter().all(|base| base.is_complete),
            handle: self.catalog.path_beside(id, &naming::handle(&item.rust_name), self.home)?,
            vtable: self.catalog.path_beside(id, &naming::vtable(&item.rust_name), self.home)?,
            methods,
            bases,
        });
        self.owner = outer;
        self.interfaces.insert(id, interface.clone());
        Some(interface)
    }

    fn bases(&mut self, record: Record<'r>, kind: InterfaceKind) -> Vec<Arc<InterfaceRef>> {
        let mut bases: Vec<Arc<InterfaceRef>> = Vec::new();
        for listed in record.list("baseInterfaces") {
            let id = listed.as_record().and_then(|base| self.catalog.find(base));
            let id = id.filter(|&id| self.catalog.items[id].record != record);
            let Some(base) = id.and_then(|id| self.interface_ref(id)) else {
                continue;
            };
            if base.kind != kind {
                let message = format!(
                    "`{}` is an interface of {}, not of {}",
                    base.path,
                    plural(base.kind),
                    plural(kind)
                );
                self.refuse(self.error(listed.span(), message));
                continue;
            }
            for base in base.bases.iter().chain([&base]) {
                if !bases.iter().any(|known| Arc::ptr_eq(known, base)) {
                    bases.push(base.clone());
                }
            }
        }
        bases
    }

    fn methods(
        &mut self,
        interface: Record<'r>,
        kind: InterfaceKind,
        bases: &[Arc<InterfaceRef>],
    ) -> Vec<Method> {
        let mut names = Scope::new(RESERVED);
        for method in bases.iter().flat_map(|base| &base.methods) {
            names.claim(method.function.name.clone());
        }
        let methods = interface.list("methods").filter_map(|listed| {
            let record = listed.as_record()?;
            let mut method = if record.is_a("RustMethod") {
                self.rust_method(record)?
            } else {
                self.cpp_method(record, listed)?
            };
            let function = &mut method.function;
            if record.is_a("RustMethod") && !names.is_free(&function.name) {
                self.report(self.error(
                    listed.span(),
                    format!("the interface already has a method `{}`", function.name),
                ));
            }
            // C++ tells methods of one name apart by their parameters.
            function.name = names.claim(std::mem::take(&mut function.name));
            if record.bool("takesContext") != Some(false) {
                let is_command = !record.is_a("RustMethod")
                    && function.returns.is_none()
                    && !method.td_name.starts_with("get");
                add_context(function, kind, is_command);
            }
            Some(method)
        });
        methods.collect()
    }

    fn rust_method(&mut self, record: Record<'r>) -> Option<Method> {
        const FIELDS: FunctionFields =
            FunctionFields { parameters: "arguments", body: "defaultBody", summary: "description" };
        let function = self.diagnostics.report(rust::function(record, &FIELDS))?;
        let mut types = function.parameters.iter().map(|(_, ty)| ty).chain(&function.returns);
        if types.any(|ty| ty.uses("impl") || ty.uses("Self")) {
            let message = format!(
                "method `{}` is called through a table, so its types cannot use `impl` or `Self`",
                function.name
            );
            self.report(self.error(field_span(record, "name"), message));
        }
        Some(Method {
            function,
            td_name: text(record, "name").to_owned(),
            is_required: text(record, "defaultBody").is_empty(),
        })
    }

    /// A method with C++ types. One with a type that has no Rust form is left out, with a warning.
    fn cpp_method(&mut self, record: Record<'r>, listed: Value<'r>) -> Option<Method> {
        let td_name = text(record, "name");
        let default = [text(record, "body"), text(record, "defaultBody")]
            .into_iter()
            .find(|body| !body.is_empty());
        match self.cpp_signature(record) {
            Ok(function) => {
                let body = default.and_then(|body| plain_body(body, function.returns.as_ref()));
                Some(Method {
                    td_name: td_name.to_owned(),
                    is_required: body.is_none(),
                    function: Function { body: body.unwrap_or(function.body.clone()), ..function },
                })
            }
            Err(ty) => {
                let message = format!(
                    "method `{td_name}` is left out, since its type `{ty}` has no Rust form"
                );
                let warning = Diagnostic::warning(listed.span(), message);
                self.refuse(warning.help("use `RustMethod`, or name the type with `RustType`"));
                None
            }
        }
    }

    fn cpp_signature(&mut self, record: Record<'r>) -> Result<Function, &'r str> {
        let mut names = Scope::new(&["ctx", "ir"]);
        let arguments = record.dag("arguments").into_iter().flat_map(|dag| dag.args());
        let parameters = arguments.map(|argument| {
            let cpp = argument
                .value
                .as_str()
                .or_else(|| argument.value.as_record()?.string("type"))
                .unwrap_or_default();
            let name = names.claim(naming::snake(argument.name().unwrap_or("argument")));
            Ok((name, self.cpp_type(cpp, Position::Parameter).ok_or(cpp)?))
        });
        let parameters: Vec<_> = parameters.collect::<Result<_, &'r str>>()?;
        let has_builder = parameters.iter().any(|(_, ty)| ty.uses("Builder"));
        let name = text(record, "name");
        let noun = name.strip_prefix("get").filter(|noun| noun.starts_with(char::is_uppercase));
        Ok(Function {
            name: naming::snake(noun.unwrap_or(name)),
            docs: Docs { summary: String::new(), ..docs(record) },
            parameters,
            returns: match text(record, "returnType") {
                "void" => None,
                cpp => Some(self.cpp_type(cpp, Position::Result).ok_or(cpp)?)
                    .map(|ty| if has_builder { ty.into_owned() } else { ty }),
            },
            body: code(""),
            deprecation: None,
        })
    }

    fn cpp_type(&mut self, cpp: &str, position: Position) -> Option<Ty> {
        let name = cpp_name(cpp).trim_start_matches("llvm::").replace(' ', "");
        let name = name.replace("<::", "<").replace("<mlir::", "<");
        if let Some((_, parameter, result)) = IR_TYPES.iter().find(|(known, ..)| *known == name) {
            return Some(if position == Position::Result { result } else { parameter })
                .filter(|ty| !ty.is_empty())
                .map(|&ty| ty.into());
        }
        let ty = self.translator.cpp_type(cpp)?;
        let owns = name.contains("SmallVector") || name.contains("std::");
        Some(match position {
            Position::Result if owns => ty.owned(),
            Position::Result => ty.returned().with_lifetime(),
            Position::Parameter => ty.borrowed(),
        })
    }
}

/// Lets the types of `function`, which were written for `module`, be used in another.
fn seen_from_outside(function: &mut Function, module: &Path) {
    let types = function.parameters.iter_mut().map(|(_, ty)| ty);
    for ty in types.chain(&mut function.returns) {
        *ty = std::mem::take(ty).with_super(module);
    }
}

/// Makes the IR or the context the first parameter of `function`, unless a builder gives it.
///
/// A command returns nothing, so it can only be there to change the IR.
fn add_context(function: &mut Function, kind: InterfaceKind, is_command: bool) {
    let (name, ty) = match kind.context() {
        ("ir", _) if is_command => ("ir", "&mut Ir"),
        usual => usual,
    };
    if function.parameters.iter().any(|(known, ty)| known == name || ty.uses("Builder")) {
        return;
    }
    // With one reference among the parameters, the lifetime of the result goes without saying.
    if function.parameters.iter().all(|(_, ty)| !ty.borrows()) {
        function.returns = function.returns.take().map(Ty::without_lifetime);
    }
    let ty = if function.has_lifetime() { Ty::from(ty).with_lifetime() } else { ty.into() };
    function.parameters.insert(0, (name.to_owned(), ty));
}

/// The Rust for a C++ body that does nothing or returns a constant.
fn plain_body(cpp: &str, returns: Option<&Ty>) -> Option<Code> {
    let returned = cpp.trim_end_matches(';').strip_prefix("return").map(str::trim);
    let returns = match returns {
        None => "",
        Some(Ty::Named(path, arguments)) if arguments.is_empty() => path.name(),
        Some(_) => return None,
    };
    let is_integer = ["i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"].contains(&returns);
    match (returns, returned.unwrap_or(cpp)) {
        ("", "" | ";") => Some(code("")),
        ("bool", value @ ("true" | "false")) => Some(code(value)),
        ("Result", value) if cpp_name(value).trim_start_matches("llvm::") == "success()" => {
            Some(code("Ok(())"))
        }
        (_, value) if is_integer => value
            .parse::<i8>()
            .ok()
            .filter(|&value| value >= 0)
            .map(|value| code(&value.to_string())),
        _ => None,
    }
}
