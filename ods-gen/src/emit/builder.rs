//! An op's `build` functions and its builder.
//!
//! Required parts are arguments and optional ones are setters. What needs no context goes into
//! the draft at once, and an op with nothing else has the draft itself as its builder. Ops that
//! hold the same parts share one generic builder.

use proc_macro2::TokenStream;
use quote::quote;

use super::accessors::described;
use super::conversions::Conversion;
use super::items::{self, Items, doc, ident};
use super::layout::Lines;
use super::op::Shared;
use crate::model::{Argument, Arity, AttrSlot, Group, Inference, Op, Presence, ValueGroup};
use crate::naming;
use crate::rust::{Code, Ty};

/// The methods of the runtime's `BuildOp`, which a setter must not hide.
const SHARED_METHODS: &[&str] =
    &["attr", "finish", "insert", "location", "regions", "result_types", "value"];

/// An operand or an attribute that the caller may give.
#[derive(Clone, Copy)]
enum Part<'m> {
    /// It goes into the draft at once.
    Direct(&'m ValueGroup),
    /// The builder holds it until the op is inserted, as it does all attributes.
    Operand(&'m ValueGroup),
    Attribute(usize, &'m AttrSlot),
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

    /// Whether the builder keeps a reference for it.
    fn borrows(self) -> bool {
        match self {
            Self::Direct(_) => false,
            Self::Operand(group) => group.arity.is_list(),
            Self::Attribute(_, slot) => slot.kind.value.input_borrows(),
        }
    }

    /// The type of its value, when it has one.
    fn ty(self) -> Ty {
        match self {
            Self::Direct(group) => group.arity.input("Value"),
            Self::Operand(group) if group.arity == Arity::Optional => "Value".into(),
            Self::Operand(group) => group.arity.input("Value").with_lifetime(),
            Self::Attribute(_, slot) => slot.kind.value.input().with_lifetime(),
        }
    }

    /// The function of the runtime's `add` that gives it to the op.
    fn addition(self, shared: &Shared<'m>) -> String {
        match self {
            Self::Direct(group) | Self::Operand(group) => match group.arity {
                Arity::Single => "operand()",
                Arity::Optional => "optional_operand()",
                Arity::Variadic => "operands()",
                Arity::Nested { .. } => "operand_lists()",
            }
            .to_owned(),
            Self::Attribute(index, slot) => match shared.conversions.of(slot) {
                Conversion::Itself => format!("attr({index})"),
                Conversion::Flag => format!("flag({index})"),
                Conversion::Functions(name) => {
                    let form = if self.is_required() { "value" } else { "option" };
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

    pub fn declaration(&self, shared: &Shared<'m>) -> Declaration {
        let Declaration { mut fields, mut setters } = Declaration::default();
        for part in self.held() {
            let (name, ty) = (part.name(), part.ty().to_string());
            let (held, given) = match part {
                _ if part.is_required() || part.is_flag() => (ty.clone(), ty),
                // `impl Into` would keep `&[1, 2]` from becoming a slice.
                _ if part.borrows() => (format!("Option<{ty}>"), ty),
                _ => (format!("Option<{ty}>"), format!("impl Into<Option<{ty}>>")),
            };
            fields.push(format_args!("{name}: {held} = {},", part.addition(shared)));
            if !part.is_required() {
                setters.doc(&match part {
                    Part::Attribute(_, slot) => format!("Gives the attribute `{}`.", slot.td_name),
                    Part::Direct(group) | Part::Operand(group) => {
                        format!("Gives the {}.", described(group, "operand"))
                    }
                });
                setters.push(format_args!("{}({name}: {given});", self.setter(name)));
            }
        }
        Declaration { fields, setters }
    }

    fn setter(&self, part: &str) -> String {
        match format!("with_{part}") {
            _ if !SHARED_METHODS.contains(&part) => part.to_owned(),
            prefixed if self.op.getters().contains(&prefixed) => format!("{part}_"),
            prefixed => prefixed,
        }
    }

    /// Declares the builder, or names that of `first`, the first op with the same `declaration`.
    pub fn emit(&self, out: &mut Items, declaration: &Declaration, first: &Op) {
        if self.is_draft() {
            return;
        }
        let (owner, mut lines) = (&self.op.rust_name, Lines::default());
        let (generics, lifetime) = match self.borrows() {
            true => ("<'a>", "'a, "),
            false => ("", ""),
        };
        let name = naming::builder(owner) + generics;
        if std::ptr::eq(self.op, first) {
            lines.doc(&format!("An unfinished [`{owner}`], or another op with the same parts."));
            lines.append(&declaration.fields.inside(&format!("{name} for {owner}")));
            lines.append(&declaration.setters);
            lines = lines.inside("rt::builder!");
        } else {
            let first = naming::builder(&first.rust_name);
            lines.doc(&format!("An unfinished [`{owner}`]."));
            lines.push(format_args!("pub type {name} = {first}<{lifetime}{owner}>;"));
        }
        out.push_lines(&lines);
    }

    /// `build`, `build_typed` and the op's own constructors, which start the builder of `first`.
    pub fn constructors(&self, first: &Op) -> Vec<TokenStream> {
        let (op, builder) = (self.op, ident(&naming::builder(&first.rust_name)));
        let returns = match (self.is_draft(), self.borrows()) {
            (true, _) => quote!(rt::Draft<Self>),
            (false, true) => quote!(#builder<'a, Self>),
            (false, false) => quote!(#builder<Self>),
        };
        let results = op.results.iter().map(|group| as_slice(group));
        let results = quote!(&[#(#results),*]);
        let infers = !matches!(op.inference, Inference::None);
        let draft = self.draft((!infers).then_some(&results));
        let fields = self.held().map(|part| {
            let name = ident(part.name());
            match (part.is_required(), part.is_flag()) {
                (true, _) => quote!(#name),
                (false, true) => quote!(#name: false),
                (false, false) => quote!(#name: None),
            }
        });
        let body = match self.is_draft() {
            true => draft,
            false => quote!(#builder { draft: #draft, #(#fields),* }),
        };
        let mut constructors = vec![self.constructor(&op.constructor, !infers, &returns, body)];
        if infers {
            let build = ident(&op.constructor);
            let arguments = self.parameters(false).map(|(name, _)| ident(name));
            let body = quote!(rt::support::typed(Self::#build(#(#arguments),*), #results));
            constructors.push(self.constructor("build_typed", true, &returns, body));
        }
        let written = |builder| {
            items::written_function(
                builder,
                None,
                Ty::Written(Code::new(&returns)),
                "Starts the op.",
            )
        };
        constructors.extend(op.behaviour.builders.iter().map(written));
        constructors
    }

    /// The draft with the parts that need not wait. Without `results`, those are inferred.
    fn draft(&self, results: Option<&TokenStream>) -> TokenStream {
        let operands = self.parts.iter().filter_map(|part| match part {
            Part::Direct(group) => Some(as_slice(group)),
            _ => None,
        });
        let draft = match results {
            Some(results) => quote!(rt::Draft::of(#results, &[#(#operands),*])),
            None => quote!(rt::Draft::inferring(&[#(#operands),*])),
        };
        let successors = self.op.successors.iter().map(|group| as_slice(group));
        quote!(#draft #(.with_successors(#successors))*)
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

    fn constructor(
        &self,
        name: &str,
        takes_types: bool,
        returns: &TokenStream,
        body: TokenStream,
    ) -> TokenStream {
        let docs = doc(match takes_types {
            true if self.op.results.is_empty() => "Starts the op.",
            true => "Starts the op from the types of its results and its required parts.",
            false => "Starts the op, whose result types are inferred.",
        });
        let (names, types): (Vec<_>, Vec<_>) = self.parameters(takes_types).unzip();
        let lints = items::signature_lints(name, false, &names);
        let (name, names) = (ident(name), names.into_iter().map(ident));
        let lifetime = self.borrows().then(|| quote!(<'a>));
        quote!(#docs #[inline] #lints pub fn #name #lifetime(#(#names: #types),*) -> #returns { #body })
    }
}

/// The parameter for `group`, as a slice.
fn as_slice(group: &Group) -> TokenStream {
    let name = ident(&group.rust_name);
    match group.arity {
        Arity::Single => quote!(&[#name]),
        Arity::Optional => quote!(#name.as_slice()),
        Arity::Variadic | Arity::Nested { .. } => quote!(#name),
    }
}
