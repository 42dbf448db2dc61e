//! What ops, types and enum cases need of a target.

use ods_runtime::prelude::*;

use super::{Capability, EnumCodec, Extension, Instruction, Version};

/// What one op or enum case needs, as its definition states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Availability {
    /// The first version that has it.
    pub min_version: Version,
    /// The last version that has it.
    pub max_version: Version,
    /// It needs one of these, if there are any.
    pub extensions: &'static [Extension],
    /// It needs one of these, if there are any.
    pub capabilities: &'static [Capability],
}

impl Availability {
    /// Available on every target.
    pub const ANY: Self = Self {
        min_version: Version::V1_0,
        max_version: Version::V1_6,
        extensions: &[],
        capabilities: &[],
    };

    /// Available only with one of the capabilities.
    pub const fn capabilities(self, capabilities: &'static [Capability]) -> Self {
        Self { capabilities, ..self }
    }

    /// Available only with one of the extensions.
    pub const fn extensions(self, extensions: &'static [Extension]) -> Self {
        Self { extensions, ..self }
    }

    /// Available only from this version on.
    pub const fn since(self, min_version: Version) -> Self {
        Self { min_version, ..self }
    }

    /// Available only up to this version.
    pub const fn until(self, max_version: Version) -> Self {
        Self { max_version, ..self }
    }
}

impl Default for Availability {
    fn default() -> Self {
        Self::ANY
    }
}

/// What some ops and types need together. No list of alternatives is empty or there twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirements {
    /// The first version that has them all.
    pub min_version: Version,
    /// The last version that has them all.
    pub max_version: Version,
    /// One extension of each list is needed.
    pub extensions: Vec<&'static [Extension]>,
    /// One capability of each list is needed.
    pub capabilities: Vec<&'static [Capability]>,
}

impl Default for Requirements {
    fn default() -> Self {
        Self {
            min_version: Availability::ANY.min_version,
            max_version: Availability::ANY.max_version,
            extensions: Vec::new(),
            capabilities: Vec::new(),
        }
    }
}

impl Requirements {
    /// What an op and its enum attributes need, without the types of its operands and results.
    pub fn of_op(op: Op, ir: &Ir) -> Self {
        let mut requirements = Self::default();
        requirements.add_op(op, ir);
        requirements
    }

    /// Adds what [`Requirements::of_op`] gives. An op that is no instruction needs nothing.
    pub fn add_op(&mut self, op: Op, ir: &Ir) {
        let Some(instruction) = Instruction::of(op, ir) else {
            return;
        };
        self.add(instruction.availability);
        if let Some(require) = instruction.require {
            require(op, ir, self);
        }
        for &attr in op.properties(ir).iter().flatten() {
            self.add_attr(attr, ir);
        }
    }

    /// Adds what the case or the flags in an enum attribute need. Other attributes need nothing.
    pub fn add_attr(&mut self, attr: Attr, ctx: &Context) {
        let Some(codec) = attr.vtable::<EnumCodec>(ctx) else {
            return;
        };
        let Some(word) = (codec.word)(attr, ctx) else {
            return;
        };
        let mut add_case = |case| self.add((codec.availability)(case).unwrap_or_default());
        if codec.is_flags {
            let flags = (0..u32::BITS).map(|position| 1 << position);
            flags.filter(|flag| word & flag != 0).for_each(add_case);
        } else {
            add_case(word);
        }
    }

    /// Adds what one op or enum case needs.
    pub fn add(&mut self, availability: Availability) {
        self.min_version = self.min_version.max(availability.min_version);
        self.max_version = self.max_version.min(availability.max_version);
        add_alternatives(&mut self.extensions, availability.extensions);
        add_alternatives(&mut self.capabilities, availability.capabilities);
    }

    /// Asks for one of the extensions.
    pub fn add_extension(&mut self, alternatives: &'static [Extension]) {
        add_alternatives(&mut self.extensions, alternatives);
    }

    /// Asks for one of the capabilities.
    pub fn add_capability(&mut self, alternatives: &'static [Capability]) {
        add_alternatives(&mut self.capabilities, alternatives);
    }
}

fn add_alternatives<T: PartialEq>(lists: &mut Vec<&'static [T]>, alternatives: &'static [T]) {
    if !alternatives.is_empty() && !lists.contains(&alternatives) {
        lists.push(alternatives);
    }
}

impl Capability {
    /// This capability and all that it implies, directly or not, each once.
    pub fn with_implied(self) -> Vec<Self> {
        let mut all = vec![self];
        let mut visited = 0;
        while let Some(capability) = all.get(visited) {
            for implied in capability.implied() {
                if !all.contains(implied) {
                    all.push(*implied);
                }
            }
            visited += 1;
        }
        all
    }
}
