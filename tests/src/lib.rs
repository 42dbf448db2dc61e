//! The dialects in `dialects`, with their hooks, as a user's crate has them.
//!
//! The tests are a crate of their own, so they own neither these ops nor these interfaces.

pub mod abacus;
pub mod calc;
pub mod chores;
pub mod dock;
pub mod formats;
pub mod hooks;
pub mod imported;
pub mod legacy;
pub mod lowering;
pub mod mail;
pub mod mill;
pub mod oven;
pub mod ported;
pub mod pretty;
pub mod random;
pub mod results;
pub mod unknown;
pub mod values;
pub mod zoo;

// The generated `seq` looks for it here.
use ported::hw;

/// Right and wrong rules.
pub mod algebra {
    ods_runtime::include_dialect!("algebra");
}

/// One op for each constraint.
pub mod checks {
    ods_runtime::include_dialect!("checks");
}

/// An interface with no dialect.
pub mod costs {
    ods_runtime::include_dialect!("costs");
}

/// A tensor, a buffer, a layout and a cast that are not builtin.
pub mod depot {
    ods_runtime::include_dialect!("depot");

    #[cfg(doctest)]
    #[doc = include_str!("../../docs/bufferization.md")]
    struct Manual;
}

/// A dialect that keeps inherent attributes out of its ops' properties.
pub mod diary {
    ods_runtime::include_dialect!("diary");
}

/// Properties of every encoding.
pub mod ledger {
    ods_runtime::include_dialect!("ledger");
}

/// Names and text that Rust would not take as they are.
pub mod names {
    ods_runtime::include_dialect!("names");
}

/// Operands, attributes, properties, regions and successors.
pub mod parts {
    ods_runtime::include_dialect!("parts");
}

/// A dialect that `mail` depends on.
pub mod rail {
    ods_runtime::include_dialect!("rail");
}

/// Interfaces from MLIR's folder.
pub mod vault {
    ods_runtime::include_dialect!("vault");
}

/// The standard traits.
pub mod traits {
    ods_runtime::include_dialect!("traits");
}

/// Two ops of one name. Their golden is compiled, since a build script would warn on every build.
pub mod twins {
    include!("../golden/twins.rs");
}

/// An imported dialect that shares its file with `dock`.
pub mod yard {
    ods_runtime::include_dialect!("yard");

    impl Hooks for YardDialect {}
}

/// The pages of the manual, whose examples run as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/analyses.md")]
    mod analyses {}
    #[doc = include_str!("../../docs/bytecode.md")]
    mod bytecode {}
    #[doc = include_str!("../../docs/declared-passes.md")]
    mod declared_passes {}
    #[doc = include_str!("../../docs/driver.md")]
    mod driver {}
    #[doc = include_str!("../../docs/formats.md")]
    mod formats {}
    #[doc = include_str!("../../docs/hand-written-syntax.md")]
    mod hand_written_syntax {}
    #[doc = include_str!("../../docs/interpreter.md")]
    mod interpreter {}
    #[doc = include_str!("../../docs/language.md")]
    mod language {}
    #[doc = include_str!("../../docs/passes.md")]
    mod passes {}
    #[doc = include_str!("../../README.md")]
    mod readme {}
    #[doc = include_str!("../../docs/rewriting.md")]
    mod rewriting {}
    #[doc = include_str!("../../docs/rules.md")]
    mod rules {}
    #[doc = include_str!("../../docs/runtime.md")]
    mod runtime {}
    #[doc = include_str!("../../docs/tablegen.md")]
    mod tablegen {}
    #[doc = include_str!("../../docs/types-and-attributes.md")]
    mod types_and_attributes {}
}
