// @generated from tablegen.pest by `cargo xtask regenerate`.

#![allow(dead_code)]
pub struct Grammar;
#[allow(dead_code, non_camel_case_types, clippy::upper_case_acronyms)]
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub enum Rule {
    r#statements,
    r#statement,
    r#def,
    r#defm,
    r#class,
    r#multiclass,
    r#let_in,
    r#foreach,
    r#if_then,
    r#defset,
    r#deftype,
    r#defvar,
    r#assert,
    r#dump,
    r#record_name,
    r#name_part,
    r#parameters,
    r#parameter,
    r#parents,
    r#parent,
    r#arguments,
    r#argument,
    r#named_value,
    r#body,
    r#item,
    r#item_statement,
    r#assignment,
    r#field,
    r#field_keyword,
    r#let_mode,
    r#type_name,
    r#width,
    r#value,
    r#pasted,
    r#suffix,
    r#value_end,
    r#member_name,
    r#elements,
    r#indices,
    r#ranges,
    r#range,
    r#trailing_comma,
    r#primary,
    r#list,
    r#bits,
    r#values,
    r#dag,
    r#dag_argument,
    r#dag_name,
    r#bare_name,
    r#cond,
    r#case,
    r#switch,
    r#operation,
    r#word,
    r#signed,
    r#string,
    r#code,
    r#unset,
    r#word_character,
    r#gap,
    r#statement_keyword,
    r#keyword_in,
    r#semicolon,
    r#equals,
    r#close_brace,
    r#close_angle,
    r#no_argument_end,
    r#no_body,
    r#no_close_angle,
    r#no_close_brace,
    r#no_colon,
    r#no_comma,
    r#no_equals,
    r#no_in,
    r#no_list_end,
    r#no_operand_end,
    r#no_parenthesis,
    r#no_semicolon,
    r#no_then,
    r#never,
}
impl Rule {
    pub fn all_rules() -> &'static [Rule] {
        &[
            Rule::r#statements,
            Rule::r#statement,
            Rule::r#def,
            Rule::r#defm,
            Rule::r#class,
            Rule::r#multiclass,
            Rule::r#let_in,
            Rule::r#foreach,
            Rule::r#if_then,
            Rule::r#defset,
            Rule::r#deftype,
            Rule::r#defvar,
            Rule::r#assert,
            Rule::r#dump,
            Rule::r#record_name,
            Rule::r#name_part,
            Rule::r#parameters,
            Rule::r#parameter,
            Rule::r#parents,
            Rule::r#parent,
            Rule::r#arguments,
            Rule::r#argument,
            Rule::r#named_value,
            Rule::r#body,
            Rule::r#item,
            Rule::r#item_statement,
            Rule::r#assignment,
            Rule::r#field,
            Rule::r#field_keyword,
            Rule::r#let_mode,
            Rule::r#type_name,
            Rule::r#width,
            Rule::r#value,
            Rule::r#pasted,
            Rule::r#suffix,
            Rule::r#value_end,
            Rule::r#member_name,
            Rule::r#elements,
            Rule::r#indices,
            Rule::r#ranges,
            Rule::r#range,
            Rule::r#trailing_comma,
            Rule::r#primary,
            Rule::r#list,
            Rule::r#bits,
            Rule::r#values,
            Rule::r#dag,
            Rule::r#dag_argument,
            Rule::r#dag_name,
            Rule::r#bare_name,
            Rule::r#cond,
            Rule::r#case,
            Rule::r#switch,
            Rule::r#operation,
            Rule::r#word,
            Rule::r#signed,
            Rule::r#string,
            Rule::r#code,
            Rule::r#unset,
            Rule::r#word_character,
            Rule::r#gap,
            Rule::r#statement_keyword,
            Rule::r#keyword_in,
            Rule::r#semicolon,
            Rule::r#equals,
            Rule::r#close_brace,
            Rule::r#close_angle,
            Rule::r#no_argument_end,
            Rule::r#no_body,
            Rule::r#no_close_angle,
            Rule::r#no_close_brace,
            Rule::r#no_colon,
            Rule::r#no_comma,
            Rule::r#no_equals,
            Rule::r#no_in,
            Rule::r#no_list_end,
            Rule::r#no_operand_end,
            Rule::r#no_parenthesis,
            Rule::r#no_semicolon,
            Rule::r#no_then,
            Rule::r#never,
        ]
    }
}
#[allow(clippy::all)]
impl ::pest::Parser<Rule> for Grammar {
    fn parse<'i>(
        rule: Rule,
        input: &'i str,
    ) -> ::std::result::Result<
        ::pest::iterators::Pairs<'i, Rule>,
        ::pest::error::Error<Rule>,
    > {
        mod rules {
            #![allow(clippy::upper_case_acronyms)]
            pub mod hidden {
                use super::super::Rule;
                #[inline]
                #[allow(dead_code, non_snake_case, unused_variables)]
                pub fn skip(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    Ok(state)
                }
            }
            pub mod visible {
                use super::super::Rule;
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#statements(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence(|state| {
                            state
                                .optional(|state| {
                                    self::r#statement(state)
                                        .or_else(|state| { state.match_string("}") })
                                        .or_else(|state| { state.match_string("{") })
                                        .or_else(|state| { state.match_string(";") })
                                        .or_else(|state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("else")
                                                        .and_then(|state| { super::hidden::skip(state) })
                                                        .and_then(|state| { self::r#gap(state) })
                                                })
                                        })
                                        .and_then(|state| {
                                            state
                                                .repeat(|state| {
                                                    state
                                                        .sequence(|state| {
                                                            super::hidden::skip(state)
                                                                .and_then(|state| {
                                                                    self::r#statement(state)
                                                                        .or_else(|state| { state.match_string("}") })
                                                                        .or_else(|state| { state.match_string("{") })
                                                                        .or_else(|state| { state.match_string(";") })
                                                                        .or_else(|state| {
                                                                            state
                                                                                .sequence(|state| {
                                                                                    state
                                                                                        .match_string("else")
                                                                                        .and_then(|state| { super::hidden::skip(state) })
                                                                                        .and_then(|state| { self::r#gap(state) })
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                })
                                        })
                                })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#statement(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#statement,
                            |state| {
                                self::r#def(state)
                                    .or_else(|state| { self::r#class(state) })
                                    .or_else(|state| { self::r#let_in(state) })
                                    .or_else(|state| { self::r#defvar(state) })
                                    .or_else(|state| { self::r#defm(state) })
                                    .or_else(|state| { self::r#multiclass(state) })
                                    .or_else(|state| { self::r#foreach(state) })
                                    .or_else(|state| { self::r#if_then(state) })
                                    .or_else(|state| { self::r#defset(state) })
                                    .or_else(|state| { self::r#deftype(state) })
                                    .or_else(|state| { self::r#assert(state) })
                                    .or_else(|state| { self::r#dump(state) })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#def(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#def,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("def")
                                                        .and_then(|state| { self::r#gap(state) })
                                                        .and_then(|state| { self::r#record_name(state) })
                                                        .and_then(|state| { self::r#parents(state) })
                                                        .and_then(|state| { self::r#body(state) })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#defm(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#defm,
                            |state| {
                                state
                                    .sequence(|state| {
                                        state
                                            .match_string("defm")
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#gap(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#record_name(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#parents(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#semicolon(state) })
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#class(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#class,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("class")
                                                        .and_then(|state| { self::r#gap(state) })
                                                        .and_then(|state| { self::r#word(state) })
                                                        .and_then(|state| { self::r#parameters(state) })
                                                        .and_then(|state| { self::r#parents(state) })
                                                        .and_then(|state| { self::r#body(state) })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#multiclass(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#multiclass,
                            |state| {
                                state
                                    .sequence(|state| {
                                        state
                                            .match_string("multiclass")
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#gap(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#word(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#parameters(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#parents(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| {
                                                state
                                                    .lookahead(
                                                        true,
                                                        |state| {
                                                            state
                                                                .match_string("{")
                                                                .or_else(|state| { state.match_string(";") })
                                                        },
                                                    )
                                                    .or_else(|state| { self::r#no_body(state) })
                                            })
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#let_in(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#let_in,
                            |state| {
                                state
                                    .sequence(|state| {
                                        state
                                            .match_string("let")
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#gap(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#assignment(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| {
                                                state
                                                    .sequence(|state| {
                                                        state
                                                            .optional(|state| {
                                                                state
                                                                    .sequence(|state| {
                                                                        state
                                                                            .match_string(",")
                                                                            .and_then(|state| { super::hidden::skip(state) })
                                                                            .and_then(|state| { self::r#assignment(state) })
                                                                    })
                                                                    .and_then(|state| {
                                                                        state
                                                                            .repeat(|state| {
                                                                                state
                                                                                    .sequence(|state| {
                                                                                        super::hidden::skip(state)
                                                                                            .and_then(|state| {
                                                                                                state
                                                                                                    .sequence(|state| {
                                                                                                        state
                                                                                                            .match_string(",")
                                                                                                            .and_then(|state| { super::hidden::skip(state) })
                                                                                                            .and_then(|state| { self::r#assignment(state) })
                                                                                                    })
                                                                                            })
                                                                                    })
                                                                            })
                                                                    })
                                                            })
                                                    })
                                            })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#keyword_in(state) })
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#foreach(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#foreach,
                            |state| {
                                state
                                    .sequence(|state| {
                                        state
                                            .match_string("foreach")
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#gap(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#word(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#equals(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| {
                                                state
                                                    .sequence(|state| {
                                                        state
                                                            .match_string("{")
                                                            .and_then(|state| { super::hidden::skip(state) })
                                                            .and_then(|state| { self::r#indices(state) })
                                                            .and_then(|state| { super::hidden::skip(state) })
                                                            .and_then(|state| { self::r#close_brace(state) })
                                                    })
                                                    .or_else(|state| { self::r#range(state) })
                                            })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#keyword_in(state) })
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#if_then(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#if_then,
                            |state| {
                                state
                                    .sequence(|state| {
                                        state
                                            .match_string("if")
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#gap(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#value(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| {
                                                state.optional(|state| { state.match_string(" ") })
                                            })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| {
                                                state
                                                    .sequence(|state| {
                                                        state
                                                            .match_string("then")
                                                            .and_then(|state| { super::hidden::skip(state) })
                                                            .and_then(|state| { self::r#gap(state) })
                                                    })
                                                    .or_else(|state| { self::r#no_then(state) })
                                            })
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#defset(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#defset,
                            |state| {
                                state
                                    .sequence(|state| {
                                        state
                                            .match_string("defset")
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#gap(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#type_name(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| {
                                                state.optional(|state| { state.match_string(" ") })
                                            })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#word(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#equals(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| {
                                                state
                                                    .lookahead(true, |state| { state.match_string("{") })
                                                    .or_else(|state| { self::r#no_body(state) })
                                            })
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#deftype(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#deftype,
                            |state| {
                                state
                                    .sequence(|state| {
                                        state
                                            .match_string("deftype")
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#gap(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#word(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#equals(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#type_name(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#semicolon(state) })
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#defvar(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#defvar,
                            |state| {
                                state
                                    .sequence(|state| {
                                        state
                                            .match_string("defvar")
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#gap(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#word(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#equals(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#value(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#semicolon(state) })
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#assert(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#assert,
                            |state| {
                                state
                                    .sequence(|state| {
                                        state
                                            .match_string("assert")
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#gap(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#value(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| {
                                                state
                                                    .match_string(",")
                                                    .or_else(|state| { self::r#no_comma(state) })
                                            })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#value(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#semicolon(state) })
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#dump(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#dump,
                            |state| {
                                state
                                    .sequence(|state| {
                                        state
                                            .match_string("dump")
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#gap(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#value(state) })
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| { self::r#semicolon(state) })
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#record_name(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#record_name,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    self::r#name_part(state)
                                                        .and_then(|state| {
                                                            state
                                                                .repeat(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            state
                                                                                .match_string("#")
                                                                                .and_then(|state| { self::r#name_part(state) })
                                                                        })
                                                                })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#name_part(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#name_part,
                                        |state| {
                                            state
                                                .lookahead(
                                                    true,
                                                    |state| {
                                                        state
                                                            .match_string(":")
                                                            .or_else(|state| { state.match_string(";") })
                                                            .or_else(|state| { state.match_string("{") })
                                                    },
                                                )
                                                .or_else(|state| {
                                                    state
                                                        .sequence(|state| {
                                                            self::r#primary(state)
                                                                .and_then(|state| {
                                                                    state
                                                                        .repeat(|state| {
                                                                            state
                                                                                .sequence(|state| {
                                                                                    state
                                                                                        .match_string(".")
                                                                                        .and_then(|state| { self::r#member_name(state) })
                                                                                })
                                                                                .or_else(|state| {
                                                                                    state
                                                                                        .sequence(|state| {
                                                                                            state
                                                                                                .match_string("[")
                                                                                                .and_then(|state| { self::r#elements(state) })
                                                                                        })
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#parameters(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#parameters,
                                        |state| {
                                            state
                                                .optional(|state| {
                                                    state
                                                        .sequence(|state| {
                                                            state
                                                                .match_string("<")
                                                                .and_then(|state| { self::r#parameter(state) })
                                                                .and_then(|state| {
                                                                    state
                                                                        .repeat(|state| {
                                                                            state
                                                                                .sequence(|state| {
                                                                                    state
                                                                                        .match_string(",")
                                                                                        .and_then(|state| { self::r#parameter(state) })
                                                                                })
                                                                        })
                                                                })
                                                                .and_then(|state| {
                                                                    state
                                                                        .match_string(">")
                                                                        .or_else(|state| { self::r#no_argument_end(state) })
                                                                })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#parameter(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#parameter,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    self::r#type_name(state)
                                                        .and_then(|state| {
                                                            state.optional(|state| { state.match_string(" ") })
                                                        })
                                                        .and_then(|state| { self::r#word(state) })
                                                        .and_then(|state| {
                                                            state
                                                                .optional(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            state
                                                                                .match_string("=")
                                                                                .and_then(|state| { self::r#value(state) })
                                                                        })
                                                                })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#parents(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#parents,
                                        |state| {
                                            state
                                                .optional(|state| {
                                                    state
                                                        .sequence(|state| {
                                                            state
                                                                .match_string(":")
                                                                .and_then(|state| { self::r#parent(state) })
                                                                .and_then(|state| {
                                                                    state
                                                                        .repeat(|state| {
                                                                            state
                                                                                .sequence(|state| {
                                                                                    state
                                                                                        .match_string(",")
                                                                                        .and_then(|state| { self::r#parent(state) })
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#parent(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#parent,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    self::r#word(state)
                                                        .and_then(|state| {
                                                            state
                                                                .optional(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            state
                                                                                .match_string("<")
                                                                                .and_then(|state| { self::r#arguments(state) })
                                                                        })
                                                                })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#arguments(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#arguments,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .optional(|state| {
                                                            state
                                                                .sequence(|state| {
                                                                    self::r#argument(state)
                                                                        .and_then(|state| {
                                                                            state
                                                                                .repeat(|state| {
                                                                                    state
                                                                                        .sequence(|state| {
                                                                                            state
                                                                                                .match_string(",")
                                                                                                .and_then(|state| { self::r#argument(state) })
                                                                                        })
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                        .and_then(|state| {
                                                            state
                                                                .match_string(">")
                                                                .or_else(|state| { self::r#no_argument_end(state) })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#argument(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence(|state| {
                            self::r#value(state)
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| {
                                    state
                                        .optional(|state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("=")
                                                        .and_then(|state| { super::hidden::skip(state) })
                                                        .and_then(|state| { self::r#named_value(state) })
                                                })
                                        })
                                })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#named_value(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#named_value, |state| { self::r#value(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#body(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    state
                        .match_string(";")
                        .or_else(|state| {
                            state
                                .sequence(|state| {
                                    state
                                        .match_string("{")
                                        .and_then(|state| { super::hidden::skip(state) })
                                        .and_then(|state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .optional(|state| {
                                                            self::r#item(state)
                                                                .and_then(|state| {
                                                                    state
                                                                        .repeat(|state| {
                                                                            state
                                                                                .sequence(|state| {
                                                                                    super::hidden::skip(state)
                                                                                        .and_then(|state| { self::r#item(state) })
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                })
                                        })
                                        .and_then(|state| { super::hidden::skip(state) })
                                        .and_then(|state| { self::r#close_brace(state) })
                                })
                        })
                        .or_else(|state| { self::r#no_body(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#item(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    state
                        .sequence(|state| {
                            state
                                .match_string("let")
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| { self::r#gap(state) })
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| { self::r#assignment(state) })
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| { self::r#semicolon(state) })
                        })
                        .or_else(|state| {
                            state
                                .sequence(|state| {
                                    state
                                        .lookahead(false, |state| { state.match_string("}") })
                                        .and_then(|state| { super::hidden::skip(state) })
                                        .and_then(|state| {
                                            self::r#item_statement(state)
                                                .or_else(|state| { self::r#field(state) })
                                        })
                                })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#item_statement(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence(|state| {
                            state
                                .lookahead(
                                    true,
                                    |state| {
                                        state
                                            .match_string("defvar")
                                            .or_else(|state| { state.match_string("assert") })
                                            .or_else(|state| { state.match_string("dump") })
                                    },
                                )
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| {
                                    self::r#defvar(state)
                                        .or_else(|state| { self::r#assert(state) })
                                        .or_else(|state| { self::r#dump(state) })
                                })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#assignment(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#assignment,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .optional(|state| { self::r#let_mode(state) })
                                                        .and_then(|state| { self::r#word(state) })
                                                        .and_then(|state| {
                                                            state
                                                                .optional(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            state
                                                                                .match_string("{")
                                                                                .and_then(|state| { self::r#indices(state) })
                                                                                .and_then(|state| { self::r#close_brace(state) })
                                                                        })
                                                                        .or_else(|state| {
                                                                            state
                                                                                .sequence(|state| {
                                                                                    state
                                                                                        .match_string("<")
                                                                                        .and_then(|state| { self::r#indices(state) })
                                                                                        .and_then(|state| { self::r#close_angle(state) })
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                        .and_then(|state| { self::r#equals(state) })
                                                        .and_then(|state| { self::r#value(state) })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#field(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#field,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .lookahead(
                                                            false,
                                                            |state| { self::r#statement_keyword(state) },
                                                        )
                                                        .and_then(|state| {
                                                            state.optional(|state| { self::r#field_keyword(state) })
                                                        })
                                                        .and_then(|state| { self::r#type_name(state) })
                                                        .and_then(|state| {
                                                            state.optional(|state| { state.match_string(" ") })
                                                        })
                                                        .and_then(|state| { self::r#word(state) })
                                                        .and_then(|state| {
                                                            state
                                                                .optional(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            state
                                                                                .match_string("=")
                                                                                .and_then(|state| { self::r#value(state) })
                                                                        })
                                                                })
                                                        })
                                                        .and_then(|state| { self::r#semicolon(state) })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#field_keyword(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#field_keyword,
                            |state| { state.match_string("field ") },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#let_mode(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#let_mode,
                            |state| {
                                state
                                    .match_string("append ")
                                    .or_else(|state| { state.match_string("prepend ") })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#type_name(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#type_name,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("list<")
                                                        .and_then(|state| { self::r#type_name(state) })
                                                        .and_then(|state| { self::r#close_angle(state) })
                                                })
                                                .or_else(|state| {
                                                    state
                                                        .sequence(|state| {
                                                            state
                                                                .match_string("bits<")
                                                                .and_then(|state| { self::r#width(state) })
                                                                .and_then(|state| { self::r#close_angle(state) })
                                                        })
                                                })
                                                .or_else(|state| { self::r#word(state) })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#width(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#width,
                            |state| {
                                state
                                    .atomic(
                                        ::pest::Atomicity::Atomic,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    self::r#word_character(state)
                                                        .and_then(|state| {
                                                            state.repeat(|state| { self::r#word_character(state) })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#value(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#value,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    self::r#word(state)
                                                        .or_else(|state| { self::r#string(state) })
                                                        .and_then(|state| { self::r#value_end(state) })
                                                })
                                                .or_else(|state| {
                                                    state
                                                        .sequence(|state| {
                                                            self::r#primary(state)
                                                                .and_then(|state| {
                                                                    self::r#value_end(state)
                                                                        .or_else(|state| {
                                                                            state
                                                                                .sequence(|state| {
                                                                                    state
                                                                                        .repeat(|state| { self::r#suffix(state) })
                                                                                        .and_then(|state| {
                                                                                            state
                                                                                                .repeat(|state| {
                                                                                                    state
                                                                                                        .sequence(|state| {
                                                                                                            state
                                                                                                                .match_string("#")
                                                                                                                .and_then(|state| { self::r#pasted(state) })
                                                                                                        })
                                                                                                })
                                                                                        })
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#pasted(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#pasted,
                                        |state| {
                                            state
                                                .lookahead(
                                                    true,
                                                    |state| {
                                                        state
                                                            .match_string(":")
                                                            .or_else(|state| { state.match_string(";") })
                                                            .or_else(|state| { state.match_string("{") })
                                                    },
                                                )
                                                .or_else(|state| {
                                                    state
                                                        .sequence(|state| {
                                                            self::r#primary(state)
                                                                .and_then(|state| {
                                                                    state
                                                                        .lookahead(true, |state| { state.match_string("#") })
                                                                        .or_else(|state| {
                                                                            state.repeat(|state| { self::r#suffix(state) })
                                                                        })
                                                                })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#suffix(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    state
                        .sequence(|state| {
                            state
                                .match_string(".")
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| { self::r#member_name(state) })
                        })
                        .or_else(|state| {
                            state
                                .sequence(|state| {
                                    state
                                        .match_string("[")
                                        .and_then(|state| { super::hidden::skip(state) })
                                        .and_then(|state| {
                                            state.lookahead(false, |state| { state.match_string("{") })
                                        })
                                        .and_then(|state| { super::hidden::skip(state) })
                                        .and_then(|state| { self::r#elements(state) })
                                })
                        })
                        .or_else(|state| {
                            state
                                .sequence(|state| {
                                    state
                                        .match_string("{")
                                        .and_then(|state| { super::hidden::skip(state) })
                                        .and_then(|state| { self::r#indices(state) })
                                        .and_then(|state| { super::hidden::skip(state) })
                                        .and_then(|state| { self::r#close_brace(state) })
                                })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#value_end(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .lookahead(
                            true,
                            |state| {
                                state
                                    .match_string(",")
                                    .or_else(|state| { state.match_string(";") })
                                    .or_else(|state| { state.match_string(">") })
                                    .or_else(|state| { state.match_string(")") })
                                    .or_else(|state| { state.match_string("]") })
                                    .or_else(|state| { state.match_string(":") })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#member_name(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#member_name,
                            |state| {
                                state
                                    .atomic(
                                        ::pest::Atomicity::Atomic,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    self::r#word_character(state)
                                                        .and_then(|state| {
                                                            state.repeat(|state| { self::r#word_character(state) })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#elements(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#elements,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    self::r#ranges(state)
                                                        .and_then(|state| {
                                                            state.optional(|state| { self::r#trailing_comma(state) })
                                                        })
                                                        .and_then(|state| {
                                                            state
                                                                .match_string("]")
                                                                .or_else(|state| { self::r#no_list_end(state) })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#indices(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(Rule::r#indices, |state| { self::r#ranges(state) })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#ranges(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence(|state| {
                            self::r#range(state)
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| {
                                    state
                                        .sequence(|state| {
                                            state
                                                .optional(|state| {
                                                    state
                                                        .sequence(|state| {
                                                            state
                                                                .match_string(",")
                                                                .and_then(|state| { super::hidden::skip(state) })
                                                                .and_then(|state| { self::r#range(state) })
                                                        })
                                                        .and_then(|state| {
                                                            state
                                                                .repeat(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            super::hidden::skip(state)
                                                                                .and_then(|state| {
                                                                                    state
                                                                                        .sequence(|state| {
                                                                                            state
                                                                                                .match_string(",")
                                                                                                .and_then(|state| { super::hidden::skip(state) })
                                                                                                .and_then(|state| { self::r#range(state) })
                                                                                        })
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                })
                                        })
                                })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#range(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#range,
                            |state| {
                                state
                                    .sequence(|state| {
                                        self::r#value(state)
                                            .and_then(|state| { super::hidden::skip(state) })
                                            .and_then(|state| {
                                                state
                                                    .optional(|state| {
                                                        state
                                                            .sequence(|state| {
                                                                state
                                                                    .match_string("...")
                                                                    .or_else(|state| { state.match_string("-") })
                                                                    .and_then(|state| { super::hidden::skip(state) })
                                                                    .and_then(|state| { self::r#value(state) })
                                                            })
                                                    })
                                            })
                                    })
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#trailing_comma(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#trailing_comma,
                            |state| { state.match_string(",") },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#primary(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    state
                        .sequence(|state| {
                            self::r#word(state)
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| {
                                    state
                                        .optional(|state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("<")
                                                        .and_then(|state| { super::hidden::skip(state) })
                                                        .and_then(|state| { self::r#arguments(state) })
                                                })
                                        })
                                })
                        })
                        .or_else(|state| {
                            state
                                .sequence(|state| {
                                    self::r#string(state)
                                        .and_then(|state| { super::hidden::skip(state) })
                                        .and_then(|state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .optional(|state| {
                                                            self::r#string(state)
                                                                .and_then(|state| {
                                                                    state
                                                                        .repeat(|state| {
                                                                            state
                                                                                .sequence(|state| {
                                                                                    super::hidden::skip(state)
                                                                                        .and_then(|state| { self::r#string(state) })
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                })
                                        })
                                })
                        })
                        .or_else(|state| { self::r#operation(state) })
                        .or_else(|state| { self::r#code(state) })
                        .or_else(|state| { self::r#list(state) })
                        .or_else(|state| { self::r#dag(state) })
                        .or_else(|state| { self::r#cond(state) })
                        .or_else(|state| { self::r#switch(state) })
                        .or_else(|state| { self::r#unset(state) })
                        .or_else(|state| { self::r#bits(state) })
                        .or_else(|state| { self::r#signed(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#list(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#list,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .lookahead(false, |state| { state.match_string("[{") })
                                                        .and_then(|state| { state.match_string("[") })
                                                        .and_then(|state| {
                                                            state.optional(|state| { state.match_string(" ") })
                                                        })
                                                        .and_then(|state| { self::r#values(state) })
                                                        .and_then(|state| {
                                                            state
                                                                .match_string("]")
                                                                .or_else(|state| { self::r#no_list_end(state) })
                                                        })
                                                        .and_then(|state| {
                                                            state
                                                                .optional(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            state
                                                                                .match_string("<")
                                                                                .and_then(|state| { self::r#type_name(state) })
                                                                                .and_then(|state| { self::r#close_angle(state) })
                                                                        })
                                                                })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#bits(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#bits,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("{")
                                                        .and_then(|state| { self::r#values(state) })
                                                        .and_then(|state| { self::r#close_brace(state) })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#values(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .optional(|state| {
                            state
                                .sequence(|state| {
                                    self::r#value(state)
                                        .and_then(|state| { super::hidden::skip(state) })
                                        .and_then(|state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .optional(|state| {
                                                            state
                                                                .sequence(|state| {
                                                                    state
                                                                        .match_string(",")
                                                                        .and_then(|state| { super::hidden::skip(state) })
                                                                        .and_then(|state| { self::r#value(state) })
                                                                })
                                                                .and_then(|state| {
                                                                    state
                                                                        .repeat(|state| {
                                                                            state
                                                                                .sequence(|state| {
                                                                                    super::hidden::skip(state)
                                                                                        .and_then(|state| {
                                                                                            state
                                                                                                .sequence(|state| {
                                                                                                    state
                                                                                                        .match_string(",")
                                                                                                        .and_then(|state| { super::hidden::skip(state) })
                                                                                                        .and_then(|state| { self::r#value(state) })
                                                                                                })
                                                                                        })
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                })
                                        })
                                        .and_then(|state| { super::hidden::skip(state) })
                                        .and_then(|state| {
                                            state.optional(|state| { state.match_string(",") })
                                        })
                                })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#dag(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#dag,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("(")
                                                        .and_then(|state| { self::r#value(state) })
                                                        .and_then(|state| {
                                                            state
                                                                .sequence(|state| {
                                                                    state
                                                                        .match_string(":")
                                                                        .and_then(|state| { self::r#dag_name(state) })
                                                                })
                                                                .or_else(|state| {
                                                                    state.lookahead(true, |state| { self::r#code(state) })
                                                                })
                                                                .or_else(|state| {
                                                                    state
                                                                        .lookahead(
                                                                            false,
                                                                            |state| {
                                                                                state
                                                                                    .match_string("[")
                                                                                    .or_else(|state| { state.match_string("{") })
                                                                            },
                                                                        )
                                                                })
                                                        })
                                                        .and_then(|state| {
                                                            state.optional(|state| { state.match_string(" ") })
                                                        })
                                                        .and_then(|state| {
                                                            state
                                                                .optional(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            self::r#dag_argument(state)
                                                                                .and_then(|state| {
                                                                                    state
                                                                                        .repeat(|state| {
                                                                                            state
                                                                                                .sequence(|state| {
                                                                                                    state
                                                                                                        .match_string(",")
                                                                                                        .and_then(|state| { self::r#dag_argument(state) })
                                                                                                })
                                                                                        })
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                        .and_then(|state| {
                                                            state
                                                                .match_string(")")
                                                                .or_else(|state| { self::r#no_operand_end(state) })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#dag_argument(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    state
                        .sequence(|state| {
                            state
                                .lookahead(true, |state| { state.match_string("$") })
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| { self::r#bare_name(state) })
                        })
                        .or_else(|state| {
                            state
                                .sequence(|state| {
                                    self::r#value(state)
                                        .and_then(|state| { super::hidden::skip(state) })
                                        .and_then(|state| {
                                            state
                                                .optional(|state| {
                                                    state
                                                        .sequence(|state| {
                                                            state
                                                                .match_string(":")
                                                                .and_then(|state| { super::hidden::skip(state) })
                                                                .and_then(|state| { self::r#dag_name(state) })
                                                        })
                                                })
                                        })
                                })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#dag_name(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#dag_name,
                            |state| {
                                state
                                    .atomic(
                                        ::pest::Atomicity::Atomic,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("$")
                                                        .and_then(|state| { self::r#word_character(state) })
                                                        .and_then(|state| {
                                                            state.repeat(|state| { self::r#word_character(state) })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#bare_name(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#bare_name,
                            |state| {
                                state
                                    .atomic(
                                        ::pest::Atomicity::Atomic,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("$")
                                                        .and_then(|state| { self::r#word_character(state) })
                                                        .and_then(|state| {
                                                            state.repeat(|state| { self::r#word_character(state) })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#cond(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#cond,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("!cond(")
                                                        .and_then(|state| { self::r#case(state) })
                                                        .and_then(|state| {
                                                            state
                                                                .repeat(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            state
                                                                                .match_string(",")
                                                                                .and_then(|state| { self::r#case(state) })
                                                                        })
                                                                })
                                                        })
                                                        .and_then(|state| {
                                                            state.optional(|state| { state.match_string(",") })
                                                        })
                                                        .and_then(|state| {
                                                            state
                                                                .match_string(")")
                                                                .or_else(|state| { self::r#no_operand_end(state) })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#case(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence(|state| {
                            self::r#value(state)
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| {
                                    state
                                        .match_string(":")
                                        .or_else(|state| { self::r#no_colon(state) })
                                })
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| { self::r#value(state) })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#switch(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#switch,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("!switch(")
                                                        .and_then(|state| { self::r#value(state) })
                                                        .and_then(|state| {
                                                            state
                                                                .match_string(",")
                                                                .or_else(|state| { self::r#no_comma(state) })
                                                        })
                                                        .and_then(|state| { self::r#value(state) })
                                                        .and_then(|state| {
                                                            state
                                                                .repeat(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            state
                                                                                .match_string(":")
                                                                                .and_then(|state| { self::r#value(state) })
                                                                                .and_then(|state| {
                                                                                    state
                                                                                        .match_string(",")
                                                                                        .or_else(|state| { self::r#no_comma(state) })
                                                                                })
                                                                                .and_then(|state| { self::r#value(state) })
                                                                        })
                                                                })
                                                        })
                                                        .and_then(|state| {
                                                            state
                                                                .match_string(")")
                                                                .or_else(|state| { self::r#no_operand_end(state) })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#operation(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .atomic(
                            ::pest::Atomicity::CompoundAtomic,
                            |state| {
                                state
                                    .rule(
                                        Rule::r#operation,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .lookahead(
                                                            false,
                                                            |state| {
                                                                state
                                                                    .match_string("!cond(")
                                                                    .or_else(|state| { state.match_string("!switch(") })
                                                            },
                                                        )
                                                        .and_then(|state| { state.match_string("!") })
                                                        .and_then(|state| { self::r#word(state) })
                                                        .and_then(|state| {
                                                            state
                                                                .optional(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            state
                                                                                .match_string("<")
                                                                                .and_then(|state| { self::r#type_name(state) })
                                                                                .and_then(|state| { self::r#close_angle(state) })
                                                                        })
                                                                })
                                                        })
                                                        .and_then(|state| {
                                                            state
                                                                .match_string("(")
                                                                .or_else(|state| { self::r#no_parenthesis(state) })
                                                        })
                                                        .and_then(|state| { self::r#values(state) })
                                                        .and_then(|state| {
                                                            state
                                                                .match_string(")")
                                                                .or_else(|state| { self::r#no_operand_end(state) })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#word(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#word,
                            |state| {
                                state
                                    .atomic(
                                        ::pest::Atomicity::Atomic,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_range('a'..'z')
                                                        .or_else(|state| { state.match_range('A'..'Z') })
                                                        .or_else(|state| { state.match_string("_") })
                                                        .or_else(|state| { state.match_range('0'..'9') })
                                                        .and_then(|state| {
                                                            state
                                                                .repeat(|state| {
                                                                    state
                                                                        .match_range('a'..'z')
                                                                        .or_else(|state| { state.match_range('A'..'Z') })
                                                                        .or_else(|state| { state.match_string("_") })
                                                                        .or_else(|state| { state.match_range('0'..'9') })
                                                                })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#signed(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#signed,
                            |state| {
                                state
                                    .atomic(
                                        ::pest::Atomicity::Atomic,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("-")
                                                        .or_else(|state| { state.match_string("+") })
                                                        .and_then(|state| { self::r#ASCII_DIGIT(state) })
                                                        .and_then(|state| {
                                                            state.repeat(|state| { self::r#ASCII_DIGIT(state) })
                                                        })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#string(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#string,
                            |state| {
                                state
                                    .atomic(
                                        ::pest::Atomicity::Atomic,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("\"")
                                                        .and_then(|state| {
                                                            let strings = ["\"", "\\"];
                                                            state.skip_until(&strings)
                                                        })
                                                        .and_then(|state| {
                                                            state
                                                                .repeat(|state| {
                                                                    state
                                                                        .sequence(|state| {
                                                                            state
                                                                                .match_string("\\")
                                                                                .and_then(|state| { self::r#ANY(state) })
                                                                                .and_then(|state| {
                                                                                    let strings = ["\"", "\\"];
                                                                                    state.skip_until(&strings)
                                                                                })
                                                                        })
                                                                })
                                                        })
                                                        .and_then(|state| { state.match_string("\"") })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#code(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .rule(
                            Rule::r#code,
                            |state| {
                                state
                                    .atomic(
                                        ::pest::Atomicity::Atomic,
                                        |state| {
                                            state
                                                .sequence(|state| {
                                                    state
                                                        .match_string("[{")
                                                        .and_then(|state| {
                                                            let strings = ["}]"];
                                                            state.skip_until(&strings)
                                                        })
                                                        .and_then(|state| { state.match_string("}]") })
                                                })
                                        },
                                    )
                            },
                        )
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#unset(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#unset, |state| { state.match_string("?") })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#word_character(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    state
                        .match_range('a'..'z')
                        .or_else(|state| { state.match_range('A'..'Z') })
                        .or_else(|state| { state.match_string("_") })
                        .or_else(|state| { state.match_range('0'..'9') })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#gap(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    state
                        .match_string(" ")
                        .or_else(|state| {
                            state
                                .lookahead(false, |state| { self::r#word_character(state) })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#statement_keyword(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence(|state| {
                            state
                                .match_string("defm")
                                .or_else(|state| { state.match_string("def") })
                                .or_else(|state| { state.match_string("class") })
                                .or_else(|state| { state.match_string("multiclass") })
                                .or_else(|state| { state.match_string("foreach") })
                                .or_else(|state| { state.match_string("let") })
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| { self::r#gap(state) })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#keyword_in(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state
                        .sequence(|state| {
                            state
                                .optional(|state| { state.match_string(" ") })
                                .and_then(|state| { super::hidden::skip(state) })
                                .and_then(|state| {
                                    state
                                        .sequence(|state| {
                                            state
                                                .match_string("in")
                                                .and_then(|state| { super::hidden::skip(state) })
                                                .and_then(|state| { self::r#gap(state) })
                                        })
                                        .or_else(|state| { self::r#no_in(state) })
                                })
                        })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#semicolon(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    state
                        .match_string(";")
                        .or_else(|state| { self::r#no_semicolon(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#equals(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    state.match_string("=").or_else(|state| { self::r#no_equals(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#close_brace(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    state
                        .match_string("}")
                        .or_else(|state| { self::r#no_close_brace(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#close_angle(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    let state = state.check_stack_limit()?;
                    state
                        .match_string(">")
                        .or_else(|state| { self::r#no_close_angle(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_argument_end(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_argument_end, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_body(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_body, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_close_angle(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_close_angle, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_close_brace(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_close_brace, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_colon(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_colon, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_comma(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_comma, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_equals(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_equals, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_in(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_in, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_list_end(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_list_end, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_operand_end(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_operand_end, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_parenthesis(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_parenthesis, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_semicolon(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_semicolon, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#no_then(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.rule(Rule::r#no_then, |state| { self::r#never(state) })
                }
                #[inline]
                #[allow(non_snake_case, unused_variables)]
                pub fn r#never(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_string("\n")
                }
                #[inline]
                #[allow(dead_code, non_snake_case, unused_variables)]
                pub fn ANY(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.skip(1)
                }
                #[inline]
                #[allow(dead_code, non_snake_case, unused_variables)]
                pub fn ASCII_DIGIT(
                    state: ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                ) -> ::pest::ParseResult<
                    ::std::boxed::Box<::pest::ParserState<'_, Rule>>,
                > {
                    state.match_range('0'..'9')
                }
            }
            pub use self::visible::*;
        }
        ::pest::state(
            input,
            |state| {
                match rule {
                    Rule::r#statements => rules::r#statements(state),
                    Rule::r#statement => rules::r#statement(state),
                    Rule::r#def => rules::r#def(state),
                    Rule::r#defm => rules::r#defm(state),
                    Rule::r#class => rules::r#class(state),
                    Rule::r#multiclass => rules::r#multiclass(state),
                    Rule::r#let_in => rules::r#let_in(state),
                    Rule::r#foreach => rules::r#foreach(state),
                    Rule::r#if_then => rules::r#if_then(state),
                    Rule::r#defset => rules::r#defset(state),
                    Rule::r#deftype => rules::r#deftype(state),
                    Rule::r#defvar => rules::r#defvar(state),
                    Rule::r#assert => rules::r#assert(state),
                    Rule::r#dump => rules::r#dump(state),
                    Rule::r#record_name => rules::r#record_name(state),
                    Rule::r#name_part => rules::r#name_part(state),
                    Rule::r#parameters => rules::r#parameters(state),
                    Rule::r#parameter => rules::r#parameter(state),
                    Rule::r#parents => rules::r#parents(state),
                    Rule::r#parent => rules::r#parent(state),
                    Rule::r#arguments => rules::r#arguments(state),
                    Rule::r#argument => rules::r#argument(state),
                    Rule::r#named_value => rules::r#named_value(state),
                    Rule::r#body => rules::r#body(state),
                    Rule::r#item => rules::r#item(state),
                    Rule::r#item_statement => rules::r#item_statement(state),
                    Rule::r#assignment => rules::r#assignment(state),
                    Rule::r#field => rules::r#field(state),
                    Rule::r#field_keyword => rules::r#field_keyword(state),
                    Rule::r#let_mode => rules::r#let_mode(state),
                    Rule::r#type_name => rules::r#type_name(state),
                    Rule::r#width => rules::r#width(state),
                    Rule::r#value => rules::r#value(state),
                    Rule::r#pasted => rules::r#pasted(state),
                    Rule::r#suffix => rules::r#suffix(state),
                    Rule::r#value_end => rules::r#value_end(state),
                    Rule::r#member_name => rules::r#member_name(state),
                    Rule::r#elements => rules::r#elements(state),
                    Rule::r#indices => rules::r#indices(state),
                    Rule::r#ranges => rules::r#ranges(state),
                    Rule::r#range => rules::r#range(state),
                    Rule::r#trailing_comma => rules::r#trailing_comma(state),
                    Rule::r#primary => rules::r#primary(state),
                    Rule::r#list => rules::r#list(state),
                    Rule::r#bits => rules::r#bits(state),
                    Rule::r#values => rules::r#values(state),
                    Rule::r#dag => rules::r#dag(state),
                    Rule::r#dag_argument => rules::r#dag_argument(state),
                    Rule::r#dag_name => rules::r#dag_name(state),
                    Rule::r#bare_name => rules::r#bare_name(state),
                    Rule::r#cond => rules::r#cond(state),
                    Rule::r#case => rules::r#case(state),
                    Rule::r#switch => rules::r#switch(state),
                    Rule::r#operation => rules::r#operation(state),
                    Rule::r#word => rules::r#word(state),
                    Rule::r#signed => rules::r#signed(state),
                    Rule::r#string => rules::r#string(state),
                    Rule::r#code => rules::r#code(state),
                    Rule::r#unset => rules::r#unset(state),
                    Rule::r#word_character => rules::r#word_character(state),
                    Rule::r#gap => rules::r#gap(state),
                    Rule::r#statement_keyword => rules::r#statement_keyword(state),
                    Rule::r#keyword_in => rules::r#keyword_in(state),
                    Rule::r#semicolon => rules::r#semicolon(state),
                    Rule::r#equals => rules::r#equals(state),
                    Rule::r#close_brace => rules::r#close_brace(state),
                    Rule::r#close_angle => rules::r#close_angle(state),
                    Rule::r#no_argument_end => rules::r#no_argument_end(state),
                    Rule::r#no_body => rules::r#no_body(state),
                    Rule::r#no_close_angle => rules::r#no_close_angle(state),
                    Rule::r#no_close_brace => rules::r#no_close_brace(state),
                    Rule::r#no_colon => rules::r#no_colon(state),
                    Rule::r#no_comma => rules::r#no_comma(state),
                    Rule::r#no_equals => rules::r#no_equals(state),
                    Rule::r#no_in => rules::r#no_in(state),
                    Rule::r#no_list_end => rules::r#no_list_end(state),
                    Rule::r#no_operand_end => rules::r#no_operand_end(state),
                    Rule::r#no_parenthesis => rules::r#no_parenthesis(state),
                    Rule::r#no_semicolon => rules::r#no_semicolon(state),
                    Rule::r#no_then => rules::r#no_then(state),
                    Rule::r#never => rules::r#never(state),
                }
            },
        )
    }
}
