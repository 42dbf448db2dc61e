//! Marks, set by generated code, for the hooks that a definition asks for.

macro_rules! marks {
    ($($hook:ident: $how:literal,)*) => {$(
        #[doc = concat!("The definition asks for [`", stringify!($hook), "`](super::", stringify!($hook), ").")]
        #[diagnostic::on_unimplemented(
            message = "the definition of `{Self}` does not ask for this hook, so nothing would call it",
            note = $how
        )]
        pub trait $hook {}
    )*};
}

marks! {
    Verify: "add `let hasVerifier = 1;` to the op",
    VerifyRegions: "add `let hasRegionVerifier = 1;` to the op",
    VerifySymbolUses: "add `DeclareOpInterfaceMethods<SymbolUserOpInterface>` to the op's traits",
    InferResultTypes: "add `DeclareOpInterfaceMethods<InferTypeOpInterface>` to the op's traits",
    Fold: "add `let hasFolder = 1;` to the op",
    Evaluate: "add `Evaluates`, from \"ods/Rust.td\", to the op's traits",
    Execute: "add `Executes`, from \"ods/Rust.td\", to the op's traits",
    Syntax: "add `let hasCustomAssemblyFormat = 1;` to the op",
    ResultNames: "declare `getAsmResultNames` of `OpAsmOpInterface` in the op's traits",
    ArgumentNames: "declare `getAsmBlockArgumentNames` of `OpAsmOpInterface` in the op's traits",
    BlockNames: "declare `getAsmBlockNames` of `OpAsmOpInterface` in the op's traits",
    MemoryEffects: "add `DeclareOpInterfaceMethods<MemoryEffectsOpInterface>` to the op's traits",
    Speculation: "add `DeclareOpInterfaceMethods<ConditionallySpeculatable>` to the op's traits",
    VerifyParameters: "add `let genVerifyDecl = 1;` to the type or attribute",
    ParameterSyntax: "add `let hasCustomAssemblyFormat = 1;` to the type or attribute",
    Alias: "declare `getAlias` of `OpAsmTypeInterface` or `OpAsmAttrInterface` in its traits",
    Canonicalize: "add `let hasCanonicalizer = 1;` to the op or the dialect",
    MaterializeConstant: "add `let hasConstantMaterializer = 1;` to the dialect",
    VerifyOpAttribute: "add `let hasOperationAttrVerify = 1;` to the dialect",
    VerifyArgumentAttribute: "add `let hasRegionArgAttrVerify = 1;` to the dialect",
    VerifyResultAttribute: "add `let hasRegionResultAttrVerify = 1;` to the dialect",
}
