//! Lowers the options of passes: their types, their enums and their defaults.

use std::sync::{Arc, LazyLock};

use proc_macro2::Literal;
use regex_lite::Regex;

use super::Lowering;
use super::fields::{field_span, text};
use super::identity::ItemKind;
use crate::expr::RustType;
use crate::model::{Docs, Enum, EnumCase, EnumKind, OptionForm, PassOption};
use crate::naming::{self, Scope};
use crate::rust::{Expr, Node, Path};
use crate::tablegen::Record;

/// The type of one value of an option.
enum OptionType {
    Plain(RustType),
    Enum(Arc<Enum>),
}

impl<'r> Lowering<'r, '_> {
    pub(super) fn pass_option(
        &mut self,
        record: Record<'r>,
        fields: &mut Scope,
    ) -> Option<PassOption> {
        let name = self.flag(record, "an option");
        let (is_optional, ty) = self.option_type(record)?;
        let form = match ty {
            _ if record.is_a("ListOption") => OptionForm::List,
            _ if is_optional => OptionForm::Optional,
            OptionType::Plain(RustType::Bool) => OptionForm::Switch,
            _ => OptionForm::Single,
        };
        let default = self.option_default(record, &ty, form);
        let (ty, cases) = match &ty {
            OptionType::Plain(ty) => (ty.owned(), Vec::new()),
            OptionType::Enum(ty) => {
                (ty.path.as_str().into(), ty.cases.iter().map(|case| case.text.clone()).collect())
            }
        };
        let rust_name = fields.claim(naming::snake(text(record, "cppName")));
        let description = text(record, "description").to_owned();
        Some(PassOption { name, rust_name, description, form, ty, cases, default })
    }

    /// Whether the type is a `std::optional`, and the type of the value.
    fn option_type(&mut self, record: Record<'r>) -> Option<(bool, OptionType)> {
        let whole = text(record, "type");
        let inner = whole.trim_start_matches("::").strip_prefix("std::optional<");
        let inner = inner.and_then(|inner| inner.strip_suffix('>'));
        let name = inner.unwrap_or(whole).trim_start_matches("enum ").trim();
        let ty = match (self.option_enum(record, name), self.translator.cpp_type(name)) {
            (Some(enumeration), _) => OptionType::Enum(enumeration),
            (
                _,
                Some(
                    ty @ (RustType::Bool
                    | RustType::Int { .. }
                    | RustType::F32
                    | RustType::F64
                    | RustType::String),
                ),
            ) => OptionType::Plain(ty),
            (_, Some(ty @ RustType::Other { .. })) if self.has_rust_type(name) => {
                OptionType::Plain(ty)
            }
            // The pass reads it with `Pipeline::parse`, since only it knows the passes to allow.
            _ if last_segment(name) == "OpPassManager" => OptionType::Plain(RustType::String),
            _ => {
                let message = format!("an option cannot have the type `{name}`");
                let error = self.error(field_span(record, "type"), message);
                let usual = ["bool", "int", "unsigned", "int64_t", "double", "std::string"];
                self.refuse(error.did_you_mean(name, usual).help(
                    "use `bool`, a number, `std::string`, an enum, or a type with a `RustType`",
                ));
                self.is_import().then_some(OptionType::Plain(RustType::String))?
            }
        };
        Some((inner.is_some(), ty))
    }

    fn has_rust_type(&self, name: &str) -> bool {
        let mut types = self.files.iter().flat_map(|file| file.derived_from("RustType"));
        types.any(|ty| last_segment(text(ty, "cppName")) == last_segment(name))
    }

    /// The enum `name`: a defined one, unless the option lists other cases.
    fn option_enum(&mut self, record: Record<'r>, name: &str) -> Option<Arc<Enum>> {
        let listed = listed_cases(text(record, "additionalOptFlags"));
        let has_listed_cases = |enumeration: &Enum| {
            let cases = enumeration.cases.iter().map(|case| (&*case.symbol, &*case.text));
            cases.eq(listed.iter().map(|case| (case.symbol, case.text)))
        };
        let defined = self.catalog.resolve(name, ItemKind::Enum, self.home);
        let defined = defined.filter(|&id| self.catalog.path(id, self.home).is_some());
        let defined = defined.map(|id| self.enumeration(id));
        let has_all = |enumeration: &Enum| {
            listed.iter().all(|listed| {
                enumeration
                    .cases
                    .iter()
                    .any(|case| case.symbol == listed.symbol && case.text == listed.text)
            })
        };
        if listed.is_empty() || defined.as_deref().is_some_and(has_all) {
            return defined;
        }
        let class = last_segment(name);
        let is_same =
            |(known, other): &&(String, Arc<Enum>)| known == class && has_listed_cases(other);
        if let Some((_, known)) = self.option_enums.iter().find(is_same) {
            return Some(known.clone());
        }
        let (span, mut variants) = (field_span(record, "additionalOptFlags"), Scope::default());
        let cases = (0..).zip(&listed).map(|(value, case)| EnumCase {
            symbol: case.symbol.to_owned(),
            rust_name: variants.claim(naming::camel(case.symbol)),
            text: case.text.to_owned(),
            value,
            span,
        });
        let meanings = listed.iter().filter(|case| !case.meaning.is_empty());
        let meanings = meanings.map(|case| format!("- `{}`: {}\n", case.text, case.meaning));
        let rust_name = self.statics.claim(naming::camel(class));
        let enumeration = Arc::new(Enum {
            path: rust_name.clone(),
            rust_name,
            span,
            docs: Docs {
                summary: format!("the values of the option {}", text(record, "argument")),
                description: meanings.collect(),
            },
            width: u32::BITS,
            kind: EnumKind::Int,
            cases: cases.collect(),
        });
        self.option_enums.push((class.to_owned(), enumeration.clone()));
        Some(enumeration)
    }

    /// The default as Rust and as it is written on a command line, unless it is the type's own.
    fn option_default(
        &mut self,
        record: Record<'r>,
        ty: &OptionType,
        form: OptionForm,
    ) -> Option<(Expr, String)> {
        let given = text(record, "defaultValue");
        // An enum has no default of its own in Rust.
        let first_case = || match (ty, form) {
            (OptionType::Enum(ty), OptionForm::Single) => Some(case_default(ty, ty.cases.first()?)),
            _ => None,
        };
        if matches!(given, "" | "{}" | "std::nullopt") {
            return first_case();
        }
        let symbol = last_segment(given);
        let value = match ty {
            OptionType::Plain(ty) => literal(given, ty),
            OptionType::Enum(ty) => {
                let case = ty.cases.iter().find(|case| case.symbol == symbol);
                case.map(|case| case_default(ty, case))
            }
        };
        if let Some((_, written)) = &value {
            let is_zero = matches!(ty, OptionType::Plain(_))
                && form != OptionForm::Optional
                && match ty {
                    OptionType::Plain(RustType::String) => written.is_empty(),
                    _ => matches!(written.as_str(), "0" | "false"),
                };
            return value.filter(|_| !is_zero);
        }
        let message = format!("`{given}` is no value of `{}`", text(record, "type"));
        let error = self.error(field_span(record, "defaultValue"), message);
        self.refuse(match ty {
            OptionType::Enum(ty) => {
                error.did_you_mean(symbol, ty.cases.iter().map(|case| &case.symbol))
            }
            OptionType::Plain(RustType::String) => {
                error.help(r#"a string has quotes of its own, as in "\"text\"""#)
            }
            OptionType::Plain(_) => error.help("write a literal that the type can hold"),
        });
        first_case()
    }
}

fn case_default(enumeration: &Enum, case: &EnumCase) -> (Expr, String) {
    (Expr::path(Path::from(enumeration.path.as_str()).join(&case.rust_name)), case.text.clone())
}

fn last_segment(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name).trim()
}

/// A `clEnumValN(Type::Symbol, "text", "meaning")`, or a `clEnumVal(Symbol, "meaning")`.
struct ListedCase<'a> {
    symbol: &'a str,
    text: &'a str,
    meaning: String,
}

fn listed_cases(flags: &str) -> Vec<ListedCase<'_>> {
    static CASE: LazyLock<Regex> = LazyLock::new(|| {
        let (symbol, strings) = (r"\s*([\w:\s]+?)\s*,\s*", r#"((?:"(?:\\.|[^"\\])*"\s*)*)"#);
        Regex::new(&format!(r#"clEnumVal(?:N\({symbol}"([^"]*)"\s*,\s*|\({symbol}){strings}"#))
            .expect("the pattern is valid")
    });
    let cases = CASE.captures_iter(flags).filter_map(|parts| {
        let symbol = last_segment(parts.get(1).or(parts.get(3))?.as_str());
        let text = parts.get(2).map_or(symbol, |text| text.as_str());
        Some(ListedCase { symbol, text, meaning: string(&parts[4]).unwrap_or_default() })
    });
    cases.collect()
}

/// The text of one or more string literals in a row.
fn string(literals: &str) -> Option<String> {
    let tokens = literals.parse::<proc_macro2::TokenStream>().ok()?.into_iter();
    tokens.map(|token| Some(syn::parse2::<syn::LitStr>(token.into()).ok()?.value())).collect()
}

/// The C++ constant `text` of type `ty`, as Rust and as it is written on a command line.
fn literal(text: &str, ty: &RustType) -> Option<(Expr, String)> {
    let member = |name: &str| Expr::path(Path::from(ty.owned().to_string().as_str()).join(name));
    Some(match *ty {
        RustType::Bool => {
            let value: bool = text.parse().ok().or_else(|| Some(integer(text)? != 0))?;
            (Expr::from(value), value.to_string())
        }
        RustType::Int { signed, bits } => {
            let least = if signed { -(1 << (bits - 1)) } else { 0 };
            let most = least + (1i128 << bits) - 1;
            let value = match last_segment(text) {
                "max()" => most,
                "min()" | "lowest()" => least,
                // As in C++, `-1` is the largest unsigned number.
                _ => integer(text).map(|n| if n < 0 && !signed { n + most + 1 } else { n })?,
            };
            let constant = if value == most {
                member("MAX")
            } else {
                Expr::written(Literal::i128_unsuffixed(value))
            };
            ((least..=most).contains(&value).then_some(constant)?, value.to_string())
        }
        RustType::F32 | RustType::F64 => {
            let value = text.trim_end_matches(['f', 'F']).parse::<f64>().ok();
            let value = value.filter(|value| value.is_finite())?;
            (Node::Float(value.to_bits()).into(), value.to_string())
        }
        RustType::String => {
            let value = string(text)?;
            (Expr::string(&value).method("to_owned", &[]), value)
        }
        _ => {
            let case = syn::parse_str::<syn::Ident>(last_segment(text)).ok()?.to_string();
            (member(&case), case)
        }
    })
}

fn integer(text: &str) -> Option<i128> {
    let text = text.trim_end_matches(['u', 'U', 'l', 'L']).replace('\'', "");
    match text.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}
