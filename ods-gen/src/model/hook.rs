//! What a definition leaves to hand-written Rust.

use crate::rust::{Code, Signature, Ty};
use crate::source::Span;

/// One function that the user writes.
#[derive(Clone, Debug)]
pub struct Hook {
    /// What asks for it.
    pub span: Span,
    /// Where it is written.
    pub kind: HookKind,
    /// The function's name.
    pub name: String,
    /// `self` or `&self`, if it is a method.
    pub receiver: Option<&'static str>,
    /// The names and types of its other parameters.
    pub parameters: Vec<(String, Ty)>,
    /// The type that it returns.
    pub returns: Ty,
    /// What it must do, as one sentence.
    pub purpose: String,
    /// What stands in for it until it is written.
    pub unwritten: Unwritten,
}

impl Hook {
    /// The function's head.
    pub fn signature(&self) -> Signature {
        let (name, parameters) = (self.name.clone(), self.parameters.clone());
        Signature { name, receiver: self.receiver, parameters, returns: self.returns.clone() }
    }
}

/// What stands in for a hook that nobody has written yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unwritten {
    /// An error that names the hook.
    Fails,
    /// This body, which drops no check: it folds nothing, say, or prints the generic form.
    Harmless(Code),
    /// In an imported dialect this body, which means "unknown", and else an error.
    Unknown(Code),
    /// In an import this body, with which the rules that call the hook decline, and else an error.
    Declines(Code),
}

/// Where a hook is written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum HookKind {
    /// In the dialect's `Hooks` trait, where it is called as `<ToyDialect as Hooks>::name(..)`.
    Named,
    /// In an `impl` of an interface for a generated type. If the interface requires no method,
    /// there is one hook without a name.
    Interface {
        /// The interface's path.
        path: String,
        /// The generated type.
        owner: String,
    },
    /// In an `impl` of one of the runtime's hook traits for a generated type.
    Trait {
        /// The trait's path.
        path: String,
        /// The generated type.
        owner: String,
    },
}

/// A trait of `ods_runtime::hooks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StandardHook {
    /// The trait's name.
    pub name: &'static str,
    /// The trait's methods.
    pub methods: &'static [StandardMethod],
}

/// A method of a [`StandardHook`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct StandardMethod {
    /// Its name.
    pub name: &'static str,
    /// The function of `hooks::table` that calls it, and the field of the table that it fills.
    pub entry: &'static str,
    parameters: &'static [(&'static str, &'static str)],
    returns: &'static str,
    harmless: Option<&'static str>,
    purpose: &'static str,
}

const SELF: (&str, &str) = ("self", "Self");
const IR: (&str, &str) = ("ir", "&Ir");
const CONTEXT: (&str, &str) = ("ctx", "&Context");
const ATTR: (&str, &str) = ("attr", "rt::NamedAttr");
const NAME: (&str, &str) = ("name", "&mut dyn FnMut(Value, &str)");
const OPERANDS: (&str, &str) = ("operands", "&[rt::eval::Datum]");
const OF_FUNCTION: &[(&str, &str)] = &[("function", "Op"), IR, ("index", "usize"), ATTR];

macro_rules! standard_hooks {
    ($($constant:ident = $hook:ident {$(
        $purpose:literal
        $entry:ident: fn $name:ident $parameters:tt -> $returns:literal $(else $harmless:literal)?;
    )+})*) => {
        impl StandardHook {
            $(
                #[doc = concat!("`", stringify!($hook), "`.")]
                pub const $constant: Self = Self {
                    name: stringify!($hook),
                    methods: &[$(StandardMethod {
                        name: stringify!($name),
                        entry: stringify!($entry),
                        parameters: standard_hooks!(@parameters $parameters),
                        returns: $returns,
                        harmless: standard_hooks!(@option $($harmless)?),
                        purpose: $purpose,
                    }),+],
                };
            )*

            /// The hook whose trait is called `name`.
            pub fn named(name: &str) -> Option<Self> {
                [$(Self::$constant),*].into_iter().find(|hook| hook.name == name)
            }
        }
    };
    (@parameters ($($parameter:expr),*)) => { &[$($parameter),*] };
    (@parameters [$all:expr]) => { $all };
    (@option) => { None };
    (@option $value:literal) => { Some($value) };
}

standard_hooks! {
    VERIFY = Verify {
        "Checks what the definition cannot say."
        verify: fn verify(SELF, IR) -> "Result";
    }
    VERIFY_REGIONS = VerifyRegions {
        "Checks the op once the ops inside it are verified."
        verify_regions: fn verify_regions(SELF, IR) -> "Result";
    }
    VERIFY_SYMBOL_USES = VerifySymbolUses {
        "Checks the symbols that the op refers to."
        verify_symbol_uses: fn verify_symbol_uses(SELF, IR, ("symbols", "&mut rt::SymbolTables")) -> "Result";
    }
    INFER = InferResultTypes {
        "Gives the types of the results."
        infer: fn infer_result_types(SELF, IR) -> "Result<rt::Types>";
    }
    FOLD = Fold {
        "Simplifies the op, given the operands that are constants."
        fold: fn fold(SELF, ("ir", "&mut Ir"), ("constants", "&[Option<Attr>]"))
            -> "rt::hooks::Folded" else "rt::hooks::Folded::Unchanged";
    }
    EVALUATE = Evaluate {
        "Computes the results from the values of the operands."
        evaluate: fn evaluate(SELF, IR, OPERANDS) -> "Result<rt::eval::Data>";
    }
    EXECUTE = Execute {
        "Runs the op, and gives the values of its results."
        execute: fn execute(SELF, IR, OPERANDS, ("interpreter", "&mut rt::interpret::Interpreter<'_>"))
            -> "Result<rt::eval::Data>";
    }
    SYNTAX = Syntax {
        "Reads what follows the op's name."
        parse: fn parse(("parser", "&mut rt::OpParser<'_>"), ("state", "&mut rt::OpState")) -> "Result";
        "Prints what follows the op's name."
        print: fn print(SELF, ("printer", "&mut rt::OpPrinter<'_>")) -> "()" else "printer.use_generic_form();";
    }
    RESULT_NAMES = ResultNames {
        "Names the results in text."
        result_names: fn result_names(SELF, IR, NAME) -> "()" else "";
    }
    ARGUMENT_NAMES = ArgumentNames {
        "Names the block arguments in text."
        argument_names: fn argument_names(SELF, IR, NAME) -> "()" else "";
    }
    BLOCK_NAMES = BlockNames {
        "Names the blocks in text."
        block_names: fn block_names(SELF, IR, ("name", "&mut dyn FnMut(Block, &str)")) -> "()" else "";
    }
    EFFECTS = MemoryEffects {
        "Lists what the op does to memory."
        effects: fn effects(SELF, IR) -> "rt::EffectList";
    }
    SPECULATION = Speculation {
        "Tells whether the op may run where it otherwise would not."
        is_speculatable: fn is_speculatable(SELF, IR) -> "bool" else "false";
    }
    VERIFY_PARAMETERS = VerifyParameters {
        "Checks the parameters."
        verify_parameters: fn verify_parameters(SELF, CONTEXT) -> "Result";
    }
    PARAMETER_SYNTAX = ParameterSyntax {
        "Reads what follows the mnemonic."
        parse_parameters: fn parse(("parser", "&mut rt::Parser<'_>")) -> "Result<Self>";
        "Prints what follows the mnemonic."
        print_parameters: fn print(SELF, ("printer", "&mut rt::Printer<'_>")) -> "()";
    }
    ALIAS = Alias {
        "Gives a short name to use in text."
        alias: fn alias(SELF, CONTEXT) -> "Option<String>" else "None";
    }
    MATERIALIZE_CONSTANT = MaterializeConstant {
        "Builds an op that yields a constant."
        materialize_constant: fn materialize_constant(
            ("builder", "&mut rt::Builder<'_>"), ("value", "Attr"), ("ty", "Type")
        ) -> "Option<Value>" else "None";
    }
    VERIFY_OP_ATTRIBUTE = VerifyOpAttribute {
        "Checks an attribute with the dialect's prefix on any op."
        verify_op_attribute: fn verify_op_attribute(("op", "Op"), IR, ATTR) -> "Result";
    }
    VERIFY_ARGUMENT_ATTRIBUTE = VerifyArgumentAttribute {
        "Checks an attribute with the dialect's prefix on a function's argument."
        verify_argument_attribute: fn verify_argument_attribute[OF_FUNCTION] -> "Result";
    }
    VERIFY_RESULT_ATTRIBUTE = VerifyResultAttribute {
        "Checks an attribute with the dialect's prefix on a function's result."
        verify_result_attribute: fn verify_result_attribute[OF_FUNCTION] -> "Result";
    }
}

impl StandardHook {
    /// The functions that `owner` must have because of what stands at `span`.
    pub fn functions(self, owner: &str, span: Span) -> impl Iterator<Item = Hook> {
        let owned = |&(name, ty): &(&str, &str)| (name.to_owned(), ty.into());
        self.methods.iter().map(move |method| Hook {
            span,
            kind: HookKind::Trait {
                path: format!("rt::hooks::{}", self.name),
                owner: owner.to_owned(),
            },
            name: method.name.to_owned(),
            receiver: method.parameters.contains(&SELF).then_some("self"),
            parameters: method.parameters.iter().filter(|&&own| own != SELF).map(owned).collect(),
            returns: method.returns.into(),
            purpose: method.purpose.to_owned(),
            unwritten: (method.harmless.and_then(Code::parse))
                .map_or(Unwritten::Fails, Unwritten::Harmless),
        })
    }
}
