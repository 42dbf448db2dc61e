//! Calls of functions and methods.

use super::Evaluator;
use super::member::THIS;
use crate::diagnostic::Diagnostic;
use crate::expr::cpp::{CppExpr, Path};
use crate::expr::is_flag_set;
use crate::expr::names::{Class, Function};
use crate::expr::term::{Form, Sort, Term};
use crate::rust::{Expr, Node};

impl<'r> Evaluator<'_, 'r> {
    pub(super) fn call(
        &mut self,
        whole: &CppExpr,
        path: &Path,
        arguments: &[CppExpr],
        expected: Option<&Sort<'r>>,
    ) -> Option<Term<'r>> {
        if self.is_condition(whole) {
            return self.exact_condition(whole);
        }
        let (written, path) = (path, &*self.names.meant(path));
        match (path.name.as_str(), arguments, path.arguments.first()) {
            ("auto", [value], _) => return self.value_as(value, expected),
            ("equal", [left, right], _) => return self.binary(left, "==", right),
            ("map_range" | "map_to_vector", [list, function], _) => {
                return self.map(list, function);
            }
            (
                "cast" | "cast_or_null" | "cast_if_present" | "static_cast",
                [value],
                Some(target),
            ) => {
                let value = self.value_as(value, self.names.sort(target).as_ref())?;
                let value = self.seen_by(written, value)?;
                return self.cast(target, value);
            }
            ("dyn_cast" | "dyn_cast_or_null" | "dyn_cast_if_present", [value], Some(target)) => {
                let value = self.value(value)?;
                let value = self.seen_by(written, value)?;
                return self.dyn_cast(target, value);
            }
            _ => {}
        }
        let arguments = self.arguments(arguments, Some(path))?;
        let known = self.attempt(|this| this.known_call(path, &arguments));
        let target = path
            .arguments
            .first()
            .filter(|_| path.name.ends_with("cast") && !path.name.contains("dyn"));
        match target.and_then(|target| self.names.sort(target)) {
            // A cast of the dialect's own making gives its class, like any other.
            Some(class @ Sort::Entity(..)) if known.is_none() => {
                Some(self.unknown_call(whole, path, arguments, &class)?.with_sort(class))
            }
            _ => known.or_else(|| self.unknown_call(whole, path, arguments, expected?)),
        }
    }

    /// `value` as the test or cast `function` sees it.
    pub(super) fn seen_by(&mut self, function: &Path, value: Term<'r>) -> Option<Term<'r>> {
        match self.names.seen_through(function) {
            Some(through) => self.function(&through, &[value]),
            None => Some(value),
        }
    }

    /// The values of arguments, without the contexts. A `callee` that is a type hints at theirs.
    fn arguments(&mut self, arguments: &[CppExpr], callee: Option<&Path>) -> Option<Vec<Term<'r>>> {
        let hint = (callee.and_then(|callee| self.names.sort(callee)))
            .filter(|sort| matches!(sort, Sort::Bool | Sort::Int | Sort::Entity(..)));
        let values = arguments.iter().map(|argument| self.value_as(argument, hint.as_ref()));
        let mut values: Vec<_> = values.collect::<Option<_>>()?;
        values.retain(|value| value.sort != Sort::Context);
        Some(values)
    }

    fn known_call(&mut self, path: &Path, arguments: &[Term<'r>]) -> Option<Term<'r>> {
        if let ("getElementTypeOrSelf", [holder]) = (path.name.as_str(), arguments)
            && holder.sort.erased() != Sort::TYPE
        {
            let ty = self.known_method(holder, &Path::bare("getType"), &[])?;
            return self.function(path, &[ty]);
        }
        if let (Some(which), [set, flags]) = (path.name.strip_prefix("bitEnumContains"), arguments)
            && matches!(flags.sort, Sort::Enum(of) if is_flag_set(of) && set.sort == flags.sort)
        {
            let method = if which == "Any" { "intersects" } else { "contains" };
            return Some(Term::new(Sort::Bool, set.method(method, &[flags])).using(arguments));
        }
        if path.namespace.last().is_some_and(|scope| scope == "numeric_limits") {
            return self.limit(path);
        }
        if let Some(result) = self.function(path, arguments) {
            return Some(result);
        }
        if let Some(class) = path.parent().filter(|_| path.name == "get") {
            return self.get(&class, arguments);
        }
        if let Some(result) = self.construct(path, arguments) {
            return Some(result);
        }
        if let Some((list, rest)) = arguments.split_first().filter(|_| path.may_be_standard())
            && let Some(result) = self.list_method(list, &path.name, rest)
        {
            return Some(result);
        }
        match self.local(THIS).or_else(|| self.op.clone()) {
            Some(this) if path.namespace.is_empty() => self.known_method(&this, path, arguments),
            _ => self.accessor(&path.name).filter(|_| arguments.is_empty()),
        }
    }

    /// A call of a function in the table of names.
    pub(super) fn function(&mut self, path: &Path, arguments: &[Term<'r>]) -> Option<Term<'r>> {
        let functions = match path.parent().and_then(|parent| self.names.class(&parent)) {
            Some((_, Class::Builtin(class))) => {
                let inherited =
                    class.ancestors().filter(|base| *base == class || path.name != "get");
                let names = inherited.map(|base| format!("{}::{}", base.name, path.name));
                names.flat_map(|name| self.names.functions(path, Some(&name))).collect()
            }
            _ => self.names.functions(path, path.may_be_standard().then_some(&path.name)),
        };
        functions
            .iter()
            .find_map(|function| self.attempt(|this| this.call_function(function, arguments)))
    }

    fn call_function(
        &mut self,
        function: &Function<'r>,
        arguments: &[Term<'r>],
    ) -> Option<Term<'r>> {
        let span = function.span.unwrap_or(self.source.span);
        if function.parameters.len() != arguments.len() {
            return None;
        }
        let mut sort_named = |name: &str| {
            let sort = self.names.sort_named(name, function.span.is_none());
            if sort.is_none() {
                self.error(Diagnostic::error(
                    span,
                    format!("the table of names has no type `{name}`"),
                ));
            }
            sort
        };
        let result = sort_named(function.result)?;
        let sorts: Vec<_> =
            function.parameters.iter().map(|name| sort_named(name)).collect::<Option<_>>()?;
        let pairs = arguments.iter().zip(&sorts);
        let converted = pairs.map(|(argument, sort)| match (&argument.sort, sort) {
            (Sort::Entity(..) | Sort::Option(_) | Sort::Value, Sort::Bool) => None,
            _ => self.coerce(argument.clone(), sort),
        });
        let mut arguments: Vec<_> = converted.collect::<Option<_>>()?;
        let template = self.template(function.code, span)?;
        let asks_for_element =
            |node: &Node| matches!(node, Node::Method { name, .. } if name == "element_or_self");
        let looks_inside = function.parameters.first() == Some(&"ShapedType")
            || template.expr.contains(asks_for_element);
        if let Some(subject) = arguments.first_mut().filter(|_| looks_inside) {
            *subject = self.unless_shape_is_hidden(subject.clone());
        }
        let view = arguments.first().and_then(|first| match &first.sort {
            Sort::Entity(_, class) => Some(self.viewed(first, &self.names.view(class)?)),
            _ => None,
        });
        // A copy of a shaped type is of the same class.
        let result = match (function.result, arguments.first()) {
            ("ShapedType", Some(first)) if first.sort.erased() == Sort::TYPE => first.sort.clone(),
            _ => result,
        };
        let term = self.fill(&template, result, &arguments, view)?;
        Some(if function.result.contains("SmallVector") { term.with_form(Form::Vec) } else { term })
    }

    pub(super) fn method(
        &mut self,
        whole: &CppExpr,
        receiver: &CppExpr,
        name: &Path,
        arguments: &[CppExpr],
        expected: Option<&Sort<'r>>,
    ) -> Option<Term<'r>> {
        if self.is_condition(whole) {
            return self.exact_condition(whole);
        }
        // What a method of every type is called on is a type.
        let of_types = self
            .names
            .functions(name, Some(&name.name))
            .iter()
            .any(|function| function.parameters.first() == Some(&"Type"));
        let receiver = self.value_as(receiver, of_types.then_some(&Sort::TYPE))?;
        let mut arguments = self.arguments(arguments, None)?;
        self.attempt(|this| this.known_method(&receiver, name, &arguments)).or_else(|| {
            let result =
                self.parameter_sort(&receiver, &name.name).or_else(|| expected.cloned())?;
            arguments.splice(..0, (receiver.sort != Sort::Context).then_some(receiver));
            self.unknown_call(whole, name, arguments, &result)
        })
    }

    pub(super) fn known_method(
        &mut self,
        receiver: &Term<'r>,
        name: &Path,
        arguments: &[Term<'r>],
    ) -> Option<Term<'r>> {
        match (&receiver.sort, name.name.as_str(), name.arguments.first()) {
            (_, "getContext", _) => return Some(self.context_term()),
            (Sort::Context, "getType" | "getAttr", Some(class)) => {
                return self.get(class, arguments);
            }
            (Sort::Context, "getIntegerType", _) => return self.integer_type(arguments),
            (Sort::Context, ..) => return self.function(name, arguments),
            (Sort::Option(_), "has_value", _) => return self.coerce(receiver.clone(), &Sort::Bool),
            (Sort::Option(inner), "value", _) => {
                return Some(receiver.unwrapped((**inner).clone()));
            }
            (Sort::Option(inner), ..) => {
                return self.known_method(&receiver.unwrapped((**inner).clone()), name, arguments);
            }
            (Sort::Value, "getDefiningOp", Some(class)) => {
                let (class, ir) = (self.names.items.op(&class.to_string())?, self.ir_term()?);
                let typed = receiver.generic_method("defined_by", Some(class.into()), &[&ir]);
                let op = typed.method("map", &[&Expr::path("Op::from")]);
                return Some(receiver.derive(Sort::Option(Box::new(Sort::Op)), op));
            }
            (Sort::Op, "getAttrOfType", Some(class)) => {
                let attr = self.known_method(receiver, &Path::bare("getAttr"), arguments)?;
                return self.dyn_cast(class, attr.unwrapped(Sort::ATTR));
            }
            (Sort::Entity(..), "getSplatValue", Some(element)) => {
                let attr =
                    self.function(&Path::bare(&name.name), std::slice::from_ref(receiver))?;
                let class = match element.name.as_str() {
                    "APInt" => "IntegerAttr",
                    "APFloat" => return self.rust("$0.as_float($_ctx)?", Sort::Float, &[attr]),
                    class if class.ends_with("Attr") || class == "Attribute" => class,
                    _ => return None,
                };
                return self.cast(&Path::bare(class), attr);
            }
            (Sort::Entity(..), "cast", Some(target)) => return self.cast(target, receiver.clone()),
            (Sort::Entity(..), "dyn_cast" | "dyn_cast_or_null", Some(target)) => {
                return self.dyn_cast(target, receiver.clone());
            }
            _ => {}
        }
        let getter = match &receiver.sort {
            _ if !arguments.is_empty() => None,
            Sort::Op => self.accessor(&name.name),
            Sort::Entity(_, Class::Def(def)) => self.parameter_of(receiver, *def, &name.name),
            _ => None,
        };
        let all: Vec<_> = std::iter::once(receiver).chain(arguments).cloned().collect();
        getter
            .or_else(|| self.function(&Path::bare(&name.name), &all))
            .or_else(|| self.member(receiver, &name.name, arguments))
            .or_else(|| {
                let is_list_method =
                    ["size", "empty", "at", "front", "back"].contains(&name.name.as_str());
                let is_list = matches!(receiver.sort, Sort::List(_));
                (is_list || is_list_method)
                    .then(|| self.list_method(receiver, &name.name, arguments))?
            })
    }
}
