//! An op's `build` functions and its builder.
//!
//! Required parts are arguments and optional ones are setters. What needs no context goes into
//! the draft at once, and an op with nothing else has the draft itself as its builder. Ops that
//! hold the same parts share one generic builder, and each gives it a name of its own.

use super::accessors::described;
use super::conversions::{Conversion, Conversions};
use super::items::{self, Items};
use super::layout::Lines;
use super::shapes;
use crate::model::{Argument, Arity, AttrSlot, Group, Inference, Op, Presence, ValueGroup};
use crate::naming;
use crate::rust::{Expr, Signature, Ty};

/// The methods of the runtime's `BuildOp`, which a setter must not hide.
const SHARED_METHODS: &[&str] =
    &["attr", "finish", "insert", "location", "regions", "result_types", "value"];

/// Makes a call of `build` a compile error until the inference is written. Without `for`, the
/// compiler would refuse the definition instead.
const WRITTEN_INFERENCE: &str = " where for<'any> Self: rt::hooks::WrittenInference";

/// An operand or an attribute that the caller may give.
#[derive(Clone, Copy)]
enum Part<'m> {
    /// It goes into the draft at once.
    Direct(&'m ValueGroup),
    /// The builder holds it until the op is inserted, as it does all attributes.
    Operand(&'m ValueGroup),
    Attribute(usize, &'m AttrSlot),
}

/// How a builder keeps what it is lent, so that the lender is free by the time of `insert`.
enum Keeping {
    /// There is no reference, or one that is too deep to copy.
    AsGiven,
    /// As a copy, of this type, of what the reference points to.
    Copied(Ty),
    /// As a list of copies, of this type, of what the references in a slice point to.
    EachCopied(Ty),
}

impl Keeping {
    fn of(given: &Ty) -> Self {
        let owned = |ty: &Ty| match ty {
            Ty::Reference { target, .. } if !target.borrows() => Some(match &**target {
                Ty::Slice(element) => (**element).clone().vec(),
                text if text.is("str") => "String".into(),
                other => other.clone(),
            }),
            _ => None,
        };
        match given {
            Ty::Reference { target, .. } => match &**target {
                Ty::Slice(element) if element.borrows() => {
                    owned(element).map_or(Self::AsGiven, |ty| Self::EachCopied(ty.vec()))
                }
                _ => owned(given).map_or(Self::AsGiven, Self::Copied),
            },
            _ => Self::AsGiven,
        }
    }

    /// The function that makes the copy.
    fn function(&self) -> Option<&'static str> {
        match self {
            Self::AsGiven => None,
            Self::Copied(_) => Some("ToOwned::to_owned"),
            Self::EachCopied(_) => Some("rt::support::copy_each"),
        }
    }
}

impl<'m> Part<'m> {
    fn name(self) -> &'m str {
        match self {
            Self::Direct(group) | Self::Operand(group) => &group.rust_name,
            Self::Attribute(_, slot) => &slot.rust_name,
        }
    }

    fn is_required(self) -> bool {
        match self {
            Self::Direct(group) | Self::Operand(group) => group.arity != Arity::Optional,
            Self::Attribute(_, slot) => slot.presence == Presence::Required,
        }
    }

    fn is_flag(self) -> bool {
        matches!(self, Self::Attribute(_, slot) if slot.is_flag())
    }

    /// The type of its value, when it has one, with no lifetime named.
    fn input(self) -> Ty {
        match self {
            Self::Operand(group) if group.arity == Arity::Optional => "Value".into(),
            Self::Direct(group) | Self::Operand(group) => group.arity.input("Value"),
            Self::Attribute(_, slot) => slot.kind.value.input(),
        }
    }

    fn keeping(self) -> Keeping {
        Keeping::of(&self.input())
    }

    /// Whether the builder keeps a reference for it.
    fn borrows(self) -> bool {
        matches!(self.keeping(), Keeping::AsGiven) && self.input().borrows()
    }

    /// The type in which it is given.
    fn ty(self) -> Ty {
        if self.borrows() { self.input().with_lifetime() } else { self.input() }
    }

    /// The function of the runtime's `add` that gives it to the op.
    fn addition(self, conversions: &Conversions<'m>) -> String {
        match self {
            Self::Direct(group) | Self::Operand(group) => match group.arity {
                Arity::Single => "operand()",
                Arity::Optional => "optional_operand()",
                Arity::Variadic => "operands()",
                Arity::Nested { .. } => "operand_lists()",
            }
            .to_owned(),
            Self::Attribute(index, slot) => match conversions.of(slot) {
                Conversion::Itself => format!("attr({index})"),
                Conversion::Flag => format!("flag({index})"),
                Conversion::Functions(name) => {
                    let form = match self.keeping() {
                        Keeping::Copied(_) => "copied",
                        Keeping::EachCopied(_) => "each_copied",
                        Keeping::AsGiven if self.is_required() => "value",
                        Keeping::AsGiven => "option",
                    };
                    format!("{form}({index}, write_{name})")
                }
            },
        }
    }
}

/// The body of a builder, as the runtime's `builder!` takes it.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Declaration {
    fields: Lines,
    setters: Lines,
}

pub struct Builder<'m> {
    op: &'m Op,
    parts: Vec<Part<'m>>,
}

impl<'m> Builder<'m> {
    pub fn new(op: &'m Op) -> Self {
        // Groups are added in order, so all after the first that must wait do too.
        let is_direct =
            |group: &&ValueGroup| matches!(group.arity, Arity::Single | Arity::Variadic);
        let direct = op.operands.iter().take_while(is_direct).count();
        let parts = op.arguments.iter().filter_map(|&argument| match argument {
            Argument::Operand(index) if index < direct => Some(Part::Direct(&op.operands[index])),
            Argument::Operand(index) => Some(Part::Operand(&op.operands[index])),
            Argument::Attribute(index) => {
                let slot = &op.attributes[index];
                (!slot.role.is_computed()).then_some(Part::Attribute(index, slot))
            }
        });
        Self { op, parts: parts.collect() }
    }

    fn held(&self) -> impl Iterator<Item = Part<'m>> {
        let parts = self.parts.iter().copied();
        parts.filter(|part| !matches!(part, Part::Direct(_)))
    }

    fn is_draft(&self) -> bool {
        self.held().next().is_none()
    }

    fn borrows(&self) -> bool {
        self.held().any(Part::borrows)
    }

    /// The body of its builder, unless that is the draft.
    pub fn declaration(&self, conversions: &Conversions<'m>) -> Option<Declaration> {
        let Declaration { mut fields, mut setters } = Declaration::default();
        for part in self.held() {
            let (name, ty, keeping) = (part.name(), part.ty(), part.keeping());
            let kept = match &keeping {
                Keeping::AsGiven => &ty,
                Keeping::Copied(owned) | Keeping::EachCopied(owned) => owned,
            };
            let (held, given) = match part {
                _ if part.is_required() || part.is_flag() => (kept.to_string(), ty.to_string()),
                // `impl Into` would keep `&[1, 2]` from becoming a slice.
                _ if ty.borrows() => (format!("Option<{kept}>"), ty.to_string()),
                _ => (format!("Option<{ty}>"), format!("impl Into<Option<{ty}>>")),
            };
            fields.push(format_args!("{name}: {held} = {},", part.addition(conversions)));
            if !part.is_required() {
                setters.doc(&match part {
                    Part::Attribute(_, slot) => format!("Gives the attribute `{}`.", slot.td_name),
                    Part::Direct(group) | Part::Operand(group) => {
                        format!("Gives the {}.", described(group, "operand"))
                    }
                });
                let copy = keeping.function().map_or_else(String::new, |copy| format!(" = {copy}"));
                setters.push(format_args!("{}({name}: {given}){copy};", self.setter(name)));
            }
        }
        (!self.is_draft()).then_some(Declaration { fields, setters })
    }

    fn setter(&self, part: &str) -> String {
        match format!("with_{part}") {
            _ if !SHARED_METHODS.contains(&part) => part.to_owned(),
            prefixed if self.op.getters().contains(&prefixed) => format!("{part}_"),
            prefixed => prefixed,
        }
    }

    fn generics(&self) -> &'static str {
        if self.borrows() { "<'a>" } else { "" }
    }

    /// The type that its constructors return.
    pub fn ty(&self) -> Ty {
        let lifetime = self.borrows().then(|| Ty::Lifetime("'a".to_owned()));
        match self.is_draft() {
            true => "rt::Draft<Self>".into(),
            false => Ty::Named(
                naming::builder(&self.op.rust_name).as_str().into(),
                Vec::from_iter(lifetime),
            ),
        }
    }

    /// What the builder is called if several ops share it.
    pub fn shape_name(&self) -> String {
        naming::builder(&naming::camel(&shapes::phrase(self.held().map(Part::name))))
    }

    /// Declares the op's builder, or gives its name to the `shared` one.
    pub fn emit(&self, out: &mut Items, declaration: &Declaration, shared: Option<&str>) {
        let owner = &self.op.rust_name;
        let name = naming::builder(owner) + self.generics();
        let mut lines = Lines::docs(&[format!("An unfinished [`{owner}`].")]);
        let Some(shared) = shared else {
            return declaration.emit(out, lines, &format!("{name} for {owner}"));
        };
        let lifetime = if self.borrows() { "'a, " } else { "" };
        lines.push(format_args!("pub type {name} = {shared}<{lifetime}{owner}>;"));
        out.push_lines(&lines);
    }

    /// Declares the builder `name`, for this op and others with the same `declaration`.
    pub fn emit_shared(&self, out: &mut Items, declaration: &Declaration, name: &str) {
        let docs =
            Lines::docs(&["An unfinished op of the kind `Op`, which has these parts.".to_owned()]);
        declaration.emit(out, docs, &format!("{name}{}", self.generics()));
    }

    /// How the op is built: a line for each constructor, and then for each setter.
    #[cfg(feature = "lsp")]
    pub fn outline(&self) -> Vec<String> {
        let call = |name: &str, parameters: Vec<String>| {
            format!("{}::{name}({})", self.op.rust_name, parameters.join(", "))
        };
        let required = |takes_types| {
            self.parameters(takes_types).map(|(name, ty)| format!("{name}: {ty}")).collect()
        };
        let infers = !matches!(self.op.inference, Inference::None);
        let custom = self.op.behaviour.builders.iter().map(|custom| {
            let parameters = custom.parameters.iter().map(|(name, ty)| format!("{name}: {ty}"));
            call(&custom.name, parameters.collect())
        });
        let setters = self.held().filter(|part| !part.is_required()).map(|part| {
            format!("    .{}({}: {})", self.setter(part.name()), part.name(), part.input())
        });
        (custom.chain(infers.then(|| call("build_typed", required(true)))))
            .chain([call(&self.op.constructor, required(!infers))])
            .chain(setters)
            .collect()
    }

    /// `build` and `build_typed`.
    pub fn constructors(&self) -> Lines {
        let op = self.op;
        let results = slices(op.results.iter().map(|group| &group.group));
        if matches!(op.inference, Inference::None) {
            return self.constructor(&op.constructor, true, self.start(Some(results)));
        }
        let arguments: Vec<_> = self.parameters(false).map(|(name, _)| name).collect();
        let inferred = format!("Self::{}({})", op.constructor, arguments.join(", "));
        let typed = match op.may_lack_inference {
            true => self.start(Some(results)),
            false => Lines::list(2, "rt::support::typed(", &[inferred, results], ")"),
        };
        let mut lines = self.constructor(&op.constructor, false, self.start(None));
        lines.append(&self.constructor("build_typed", true, typed));
        lines
    }

    /// The builder with its required parts. Without `results`, those are inferred.
    fn start(&self, results: Option<String>) -> Lines {
        let operands = self.parts.iter().filter_map(|part| match part {
            Part::Direct(group) => Some(&group.group),
            _ => None,
        });
        let function = if results.is_some() { "rt::Draft::of(" } else { "rt::Draft::inferring(" };
        let arguments: Vec<_> = results.into_iter().chain([slices(operands)]).collect();
        let successors = self.op.successors.iter().map(|group| as_slice(group));
        let end = successors
            .fold(")".to_owned(), |end, blocks| format!("{end}.with_successors({blocks})"));
        if self.is_draft() {
            return Lines::list(2, function, &arguments, &end);
        }
        let fields = self.held().map(|part| match (part.is_required(), part.is_flag()) {
            (true, _) => match (part.name(), part.keeping()) {
                (name, Keeping::AsGiven) => name.to_owned(),
                (name, Keeping::Copied(_)) => format!("{name}: {name}.to_owned()"),
                (name, Keeping::EachCopied(_)) => format!("{name}: rt::support::copy_each({name})"),
            },
            (false, true) => format!("{}: false", part.name()),
            (false, false) => format!("{}: None", part.name()),
        });
        let fields: Vec<_> = ["draft".to_owned()].into_iter().chain(fields).collect();
        let mut lines =
            Lines::list(2, &format!("let draft = {function}"), &arguments, &(end + ";"));
        lines.append(&Lines::fields(2, &naming::builder(&self.op.rust_name), &fields));
        lines
    }

    /// The names and types of the required parts, after those of the results if it `takes_types`.
    fn parameters(&self, takes_types: bool) -> impl Iterator<Item = (&'m str, Ty)> {
        let of_group = |group: &'m Group, element| {
            let ty = group.arity.input(element);
            (group.rust_name.as_str(), ty)
        };
        let results = self.op.results.iter().filter(move |_| takes_types);
        let required = self.parts.iter().filter(|part| part.is_required());
        let successors = self.op.successors.iter();
        (results.map(move |group| of_group(group, "Type")))
            .chain(required.map(|part| (part.name(), part.ty())))
            .chain(successors.map(move |group| of_group(group, "Block")))
    }

    fn constructor(&self, name: &str, takes_types: bool, body: Lines) -> Lines {
        let mut attributes = Lines::default();
        attributes.doc(match takes_types {
            true if self.op.results.is_empty() => "Starts the op.",
            true => "Starts the op from the types of its results and its required parts.",
            false => "Starts the op, whose result types are inferred.",
        });
        let parameters: Vec<_> =
            self.parameters(takes_types).map(|(name, ty)| (name.to_owned(), ty)).collect();
        attributes.push(format_args!("#[inline]"));
        attributes.allow(&items::signature_lints(
            name,
            false,
            parameters.iter().map(|(name, _)| name),
        ));
        let signature =
            Signature { name: name.to_owned(), receiver: None, parameters, returns: self.ty() };
        let mut lines = attributes.indented();
        let bound = (!takes_types && self.op.may_lack_inference).then_some(WRITTEN_INFERENCE);
        lines.append(&Lines::method_head(&signature, bound.unwrap_or_default()));
        lines.append(&body);
        lines.push(format_args!("    }}"));
        lines
    }
}

impl Declaration {
    fn emit(&self, out: &mut Items, mut docs: Lines, head: &str) {
        docs.append(&self.fields.inside(head));
        docs.append(&self.setters);
        out.push_lines(&docs.inside("rt::builder!"));
    }
}

/// The parameters for `groups`, as a slice of slices.
fn slices<'g>(groups: impl Iterator<Item = &'g Group>) -> String {
    Expr::array(groups.map(as_slice)).borrowed().to_string()
}

/// The parameter for `group`, as a slice.
fn as_slice(group: &Group) -> Expr {
    let name = Expr::variable(&group.rust_name);
    match group.arity {
        Arity::Single => Expr::array([name]).borrowed(),
        Arity::Optional => name.method("as_slice", &[]),
        Arity::Variadic | Arity::Nested { .. } => name,
    }
}
