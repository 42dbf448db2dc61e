//! The numbers that give a file its structure.

/// The first bytes of every file.
pub const MAGIC: [u8; 4] = *b"ML\xEFR";

/// The newest version of the format.
pub const VERSION: u64 = 6;

/// The version in which each feature came.
pub(super) mod since {
    pub const DIALECT_VERSIONS: u64 = 1;
    pub const REGION_SECTIONS: u64 = 2;
    pub const USE_ORDERS: u64 = 3;
    pub const OPTIONAL_ARGUMENT_LOCATIONS: u64 = 4;
    pub const OP_NAME_COUNT: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    pub const PACKED_SEGMENT_SIZES: u64 = 6;
}

/// The id of a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Strings,
    Dialects,
    Entries,
    EntrySizes,
    Ops,
    Resources,
    ResourceSizes,
    DialectVersion,
    Properties,
}

impl Section {
    pub const COUNT: usize = Self::Properties as usize + 1;
    /// Set in the id of a section that asks for an alignment.
    pub const IS_ALIGNED: u8 = 0x80;

    pub fn name(self) -> &'static str {
        match self {
            Self::Strings => "strings",
            Self::Dialects => "dialects",
            Self::Entries => "attributes and types",
            Self::EntrySizes => "offsets of attributes and types",
            Self::Ops => "ops",
            Self::Resources => "resources",
            Self::ResourceSizes => "offsets of resources",
            Self::DialectVersion => "a dialect's version",
            Self::Properties => "properties",
        }
    }
}

/// The byte that fills the gap before aligned data.
pub(super) const PADDING: u8 = 0xCB;

bitflags::bitflags! {
    /// The optional parts that an op has.
    #[derive(Clone, Copy)]
    pub(super) struct Parts: u8 {
        const ATTRIBUTES = 1;
        const RESULTS = 2;
        const OPERANDS = 4;
        const SUCCESSORS = 8;
        const REGIONS = 16;
        const USE_ORDERS = 32;
        const PROPERTIES = 64;
    }
}

/// How the name of the tool that wrote a file starts, if that is this crate.
pub(super) const PRODUCER: &str = "ods ";

/// The number by which the text of an entry calls the distinct attribute at `index` of the table.
///
/// MLIR numbers them anew in each text, and so forgets which are the same. In our files a number
/// means one attribute throughout. It lies above those that kept text may hold.
pub(super) fn distinct_number(index: usize) -> u64 {
    (1 << 32) + index as u64
}
