//! Reads ops that look like `func.func`, whole or piece by piece.

use super::{Argument, Arguments, OpParser};
use crate::{
    Attr, Context, Delimiter, FunctionType, OpState, Region, Result, SYMBOL_NAME, SymbolVisibility,
    TokenKind, Type, Types,
};

/// A function's `(%a: type {attributes}, ..) -> (type {attributes}, ..)`.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// The arguments of the body; none if the signature gives only types.
    pub arguments: Arguments,
    /// The type of each argument.
    pub inputs: Types,
    /// The type of each result.
    pub results: Types,
    /// Whether `...` ends the arguments.
    pub is_variadic: bool,
    input_attrs: AttributeLists,
    result_attrs: AttributeLists,
}

/// The dictionaries that are written, each with the position of its argument or result.
type AttributeLists = Vec<(usize, Attr)>;

impl Signature {
    /// Sets the op's `function_type`, and its `arg_attrs` and `res_attrs` if any are written.
    pub fn add_to(&self, state: &mut OpState, context: &Context) {
        let ty = FunctionType::new(context, &self.inputs, &self.results);
        state.set_attr(context, "function_type", Attr::of_type(context, *ty));
        for (name, dictionaries) in
            ["arg_attrs", "res_attrs"].into_iter().zip(self.attributes(context))
        {
            dictionaries.into_iter().for_each(|list| state.set_attr(context, name, list));
        }
    }

    /// The arrays of dictionaries for the arguments and for the results, where any is written.
    pub fn attributes(&self, context: &Context) -> [Option<Attr>; 2] {
        [(&self.input_attrs, self.inputs.len()), (&self.result_attrs, self.results.len())].map(
            |(written, count)| {
                (!written.is_empty()).then(|| {
                    let mut dictionaries = vec![Attr::dictionary(context, &[]); count];
                    written
                        .iter()
                        .for_each(|&(position, dictionary)| dictionaries[position] = dictionary);
                    Attr::array(context, &dictionaries)
                })
            },
        )
    }
}

impl OpParser<'_> {
    /// Reads `private @name(arguments) -> results attributes {..} { body }`, where the visibility,
    /// the results, the attributes and the body may be left out.
    pub fn function(&mut self, state: &mut OpState) -> Result {
        self.function_with(state, Self::signature)
    }

    /// The same, where `signature` reads the arguments and the results.
    pub fn function_with(
        &mut self,
        state: &mut OpState,
        signature: impl FnOnce(&mut Self) -> Result<Signature>,
    ) -> Result {
        self.visibility(state);
        self.defined_symbol(state)?;
        let signature = signature(self)?;
        signature.add_to(state, self.ir);
        self.function_attributes(state)?;
        state.regions.push(self.function_body(&signature.arguments)?);
        Ok(())
    }

    /// Reads `public`, `private` or `nested` into the op's `sym_visibility`, if one comes next.
    pub fn visibility(&mut self, state: &mut OpState) {
        if SymbolVisibility::from_keyword(self.peek().text).is_some() {
            let keyword = self.advance().text;
            state.set_attr(self.ir, SymbolVisibility::ATTRIBUTE, Attr::string(self.ir, keyword));
        }
    }

    /// Reads `@name` into the op's `sym_name`.
    pub fn defined_symbol(&mut self, state: &mut OpState) -> Result {
        let name = self.symbol_name()?;
        state.set_attr(self.ir, SYMBOL_NAME, Attr::string(self.ir, &name));
        Ok(())
    }

    /// Reads a function's arguments, which are all named or all unnamed, and its results.
    pub fn signature(&mut self) -> Result<Signature> {
        self.signature_with(false)
    }

    /// As [`Self::signature`], but `...` may end the arguments.
    pub fn variadic_signature(&mut self) -> Result<Signature> {
        self.signature_with(true)
    }

    fn signature_with(&mut self, allows_variadic: bool) -> Result<Signature> {
        let mut signature = Signature::default();
        self.collect_delimited::<(), ()>(Delimiter::Paren, |parser| {
            if signature.is_variadic {
                return Err(
                    parser.error("variadic arguments must be in the end of the argument list")
                );
            }
            signature.is_variadic = allows_variadic && parser.eat(TokenKind::Ellipsis);
            if signature.is_variadic { Ok(()) } else { parser.signature_argument(&mut signature) }
        })?;
        if !self.eat(TokenKind::Arrow) {
            return Ok(signature);
        }
        if self.at(TokenKind::LParen) {
            self.collect_delimited::<(), ()>(Delimiter::Paren, |parser| {
                let ty = parser
                    .type_with_attributes(signature.results.len(), &mut signature.result_attrs)?;
                signature.results.push(ty);
                Ok(())
            })?;
        } else {
            signature.results.push(self.ty()?);
        }
        Ok(signature)
    }

    /// Reads a function's body if one comes next, and gives an empty region otherwise.
    pub fn function_body(&mut self, arguments: &[Argument]) -> Result<Region> {
        let (start, is_written) = (self.offset(), self.at_region());
        let body = self.optional_region(arguments)?;
        if is_written && body.is_empty(self.ir) {
            return Err(self.error_at(start, "expected non-empty function body"));
        }
        Ok(body)
    }

    fn function_attributes(&mut self, state: &mut OpState) -> Result {
        let start = self.offset();
        let mut written = OpState::new(state.name, state.location);
        self.attr_dict_with_keyword(&mut written)?;
        let is_written = |name: &&str| written.attr(self.ir, name).is_some();
        if let Some(name) =
            [SymbolVisibility::ATTRIBUTE, SYMBOL_NAME, "function_type"].into_iter().find(is_written)
        {
            let message = format!(
                "'{name}' is an inferred attribute and should not be specified in the explicit attribute dictionary"
            );
            return Err(self.error_at(start, message));
        }
        for (slot, property) in written.properties.into_iter().enumerate() {
            state.properties[slot] = property.or(state.properties[slot]);
        }
        state.attributes.extend(written.attributes);
        Ok(())
    }

    fn signature_argument(&mut self, signature: &mut Signature) -> Result {
        let position = signature.inputs.len();
        if position > 0 && self.at_operand() == signature.arguments.is_empty() {
            return Err(self.error(if self.at_operand() {
                "expected type instead of SSA identifier"
            } else {
                "expected SSA identifier"
            }));
        }
        let name = if self.at_operand() { Some(self.value_name()?) } else { None };
        if name.is_some() {
            self.expect(TokenKind::Colon)?;
        }
        let ty = self.type_with_attributes(position, &mut signature.input_attrs)?;
        signature.inputs.push(ty);
        match name {
            Some(name) => signature.arguments.push(self.finish_argument(name, ty)?),
            None => _ = self.optional_location()?,
        }
        Ok(())
    }

    fn type_with_attributes(
        &mut self,
        position: usize,
        lists: &mut AttributeLists,
    ) -> Result<Type> {
        let ty = self.ty()?;
        if self.at(TokenKind::LBrace) {
            let entries = self.dictionary_entries()?;
            if !entries.is_empty() {
                lists.push((position, Attr::dictionary(self.ir, &entries)));
            }
        }
        Ok(ty)
    }
}
