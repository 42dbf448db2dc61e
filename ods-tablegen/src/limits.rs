//! How much a `.td` file may ask for. `docs/limits.md` states the same figures.

/// Brackets within brackets, blocks within blocks, or lists and dags within each other.
pub(super) const NESTING: usize = 1_000;
/// Includes within includes.
pub(super) const INCLUDE_DEPTH: usize = 200;
/// `include` statements carried out.
pub(super) const INCLUDES: usize = 200_000;
/// Bytes of source after preprocessing; also bytes of all strings together.
pub(super) const TEXT: usize = 256 << 20;
/// Classes that one record derives from.
pub(super) const SUPERCLASSES: usize = 1_000;
/// Elements of one list, or arguments of one dag.
pub(super) const LIST_LENGTH: usize = 1_000_000;
/// The width of a `bits` type.
pub(super) const BITS: usize = 65_536;
/// Elements and string bytes within one value, however deep.
pub(super) const VALUE_SIZE: usize = 64_000_000;
/// Fields and list elements together.
pub(super) const VALUES: usize = 16_000_000;
/// Records, anonymous ones included.
pub(super) const RECORDS: usize = 1_000_000;
/// Evaluations that wait for each other.
pub(super) const EVALUATION_DEPTH: usize = 10_000;
/// Variables, arguments and fields of the evaluations under way.
pub(super) const SLOTS: usize = 4_000_000;
/// Expressions evaluated and elements visited.
pub(super) const STEPS: usize = 200_000_000;
/// Bytes of text that count as one step when an operator reads through them.
pub(super) const BYTES_PER_STEP: usize = 8;
/// Errors after which the rest of the file is left unread.
pub(super) const ERRORS: usize = 200;
