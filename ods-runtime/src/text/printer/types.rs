//! Writes types, lists of types, and the wrapping that a dialect's types and attributes share.

use super::Printer;
use super::memo::Form;
use crate::support::KeptText;
use crate::{Attr, FunctionType, Signedness, Type, TypeKind};

impl Printer<'_> {
    /// Prints a type, or its alias.
    #[inline]
    pub fn ty(&mut self, ty: impl Into<Type>) {
        self.print(ty.into().into(), Form::Full);
    }

    /// Prints a dialect's type without `!dialect.name`, unless it has an alias or nothing would be left.
    pub fn stripped_type(&mut self, ty: impl Into<Type>) {
        self.print(ty.into().into(), Form::Stripped);
    }

    /// Prints a type, without `!dialect.` if it is of `dialect`.
    pub fn type_in(&mut self, dialect: &str, ty: Type) {
        let context = self.context;
        match ty.kind(context) {
            TypeKind::Dialect(parameters) if parameters.info().dialect == dialect => {
                self.write(parameters.info().mnemonic);
                (parameters.info().print)(ty, self);
            }
            TypeKind::Opaque { dialect: own, data }
                if own.as_str(context) == dialect && data.starts_with(char::is_alphabetic) =>
            {
                self.write(data)
            }
            _ => self.ty(ty),
        }
    }

    /// Prints types with commas between them.
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.comma_separated(types, Self::ty);
    }

    /// Prints `(inputs) -> results`.
    pub fn functional_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) {
        self.delimited("(", ")", inputs, Self::ty);
        self.arrow_type_list(results);
    }

    /// Prints ` -> type`, or ` -> (types)` unless there is just one that is no function type.
    pub fn arrow_type_list(&mut self, types: impl IntoIterator<Item = Type>) {
        let mut types = types.into_iter();
        self.write(" -> ");
        match [types.next(), types.next()] {
            [Some(only), None] if !only.is::<FunctionType>(self.context) => self.ty(only),
            first => self.delimited("(", ")", first.into_iter().flatten().chain(types), Self::ty),
        }
    }

    /// As [`arrow_type_list`](Self::arrow_type_list), but prints nothing if there are no types.
    pub fn optional_arrow_type_list(&mut self, types: impl IntoIterator<Item = Type>) {
        let mut types = types.into_iter().peekable();
        if types.peek().is_some() {
            self.arrow_type_list(types);
        }
    }

    pub(super) fn spell_type(&mut self, ty: Type, form: Form) {
        match ty.kind(self.context) {
            TypeKind::Integer { width, signedness } => {
                self.write(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.integer(*width);
            }
            TypeKind::Index => self.write("index"),
            TypeKind::Float(kind) => self.write(kind.name()),
            TypeKind::None => self.write("none"),
            TypeKind::Complex(element) => self.delimited("complex<", ">", [*element], Self::ty),
            TypeKind::Tuple(types) => {
                self.delimited("tuple<", ">", types.iter().copied(), Self::ty)
            }
            TypeKind::Function { inputs, results } => {
                self.functional_type(inputs.iter().copied(), results.iter().copied())
            }
            TypeKind::Vector { shape, element, scalable } => self.vector(shape, scalable, *element),
            TypeKind::RankedTensor { encoding, .. } => {
                self.shaped("tensor<", ty, [*encoding, None], Form::Full)
            }
            TypeKind::UnrankedTensor { .. } => self.shaped("tensor<", ty, [None, None], Form::Full),
            TypeKind::MemRef { layout, memory_space, .. } => {
                self.shaped("memref<", ty, [*layout, *memory_space], Form::WithoutDefaultType)
            }
            TypeKind::UnrankedMemRef { memory_space, .. } => {
                self.shaped("memref<", ty, [None, *memory_space], Form::WithoutDefaultType)
            }
            TypeKind::Opaque { dialect, data } => {
                self.qualified("!", dialect.as_str(self.context), data, |_| {})
            }
            TypeKind::Dialect(parameters) => {
                let info = parameters.info();
                let body = |printer: &mut Self| (info.print)(ty, printer);
                if !self.try_stripped(form, parameters.get(), body) {
                    self.qualified("!", info.dialect, info.mnemonic, body);
                }
            }
        }
    }

    fn vector(&mut self, shape: &[i64], scalable: &[bool], element: Type) {
        self.write("vector<");
        for (&size, &is_scalable) in shape.iter().zip(scalable) {
            let (open, close) = if is_scalable { ("[", "]x") } else { ("", "x") };
            self.delimited(open, close, [size], Self::integer);
        }
        self.ty(element);
        self.write(">");
    }

    fn shaped(&mut self, open: &str, ty: Type, attrs: [Option<Attr>; 2], form: Form) {
        self.write(open);
        match ty.shape(self.context) {
            Some(shape) => self.dimension_prefix(shape),
            None => self.write("*x"),
        }
        self.ty(ty.element_or_self(self.context));
        for attr in attrs.into_iter().flatten() {
            self.write(", ");
            self.print(attr.into(), form);
        }
        self.write(">");
    }

    /// Prints only `body` if the form asks for that, and tells whether this gave any text.
    pub(super) fn try_stripped(
        &mut self,
        form: Form,
        kept: Option<&KeptText>,
        body: impl FnOnce(&mut Self),
    ) -> bool {
        let mark = self.mark();
        match (form, kept) {
            (Form::Stripped, Some(kept)) => self.write(kept.stripped().unwrap_or_default()),
            (Form::Stripped, None) => body(self),
            _ => {}
        }
        self.has_printed_since(mark)
    }

    /// Prints `!dialect.name<..>` where that reads back, and else `!dialect<name..>`.
    pub(super) fn qualified(
        &mut self,
        sigil: &str,
        dialect: &str,
        name: &str,
        body: impl FnOnce(&mut Self),
    ) {
        self.write(sigil);
        self.write(dialect);
        let dot = self.output.text.len();
        self.write(".");
        self.write(name);
        body(self);
        let data = &self.output.text[dot + 1..];
        let rest =
            data.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.' || c == '_');
        let is_pretty = data.starts_with(|first: char| first.is_ascii_alphabetic())
            && (rest.is_empty() || rest.starts_with('<') && rest.ends_with('>'));
        // After a dash, the closing bracket would read as an arrow.
        if !is_pretty && !data.ends_with('-') {
            self.output.text.replace_range(dot..=dot, "<");
            self.write(">");
        }
    }
}
