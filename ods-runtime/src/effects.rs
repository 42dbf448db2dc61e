//! What ops do to memory, and what follows for removing and moving them.

use smallvec::SmallVec;

use crate::{Ir, Op, Traits, Value};

/// One way to touch memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    /// Makes new memory.
    Allocate,
    /// Gives memory back.
    Free,
    /// Reads it.
    Read,
    /// Changes it.
    Write,
}

/// One effect of one op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// What happens.
    pub kind: EffectKind,
    /// The value whose memory it happens to, if that is known.
    pub value: Option<Value>,
    /// The name of the resource that the memory is part of.
    pub resource: &'static str,
}

impl Effect {
    /// The resource of effects that name none.
    pub const DEFAULT_RESOURCE: &'static str = "<Default>";

    /// The resource of stack buffers, which last until their `AutomaticAllocationScope` is left.
    pub const STACK_RESOURCE: &'static str = "AutomaticAllocationScopeResource";

    /// An effect on the memory of `value`, in the default resource.
    pub fn on(kind: EffectKind, value: Value) -> Self {
        Self { kind, value: Some(value), resource: Self::DEFAULT_RESOURCE }
    }
}

/// A list of effects that is usually short.
pub type EffectList = SmallVec<[Effect; 2]>;

/// The part of an op that a declared effect applies to.
#[derive(Clone, Copy, Debug)]
pub enum EffectTarget {
    /// No particular value.
    Op,
    /// Each value of the operand group with this index.
    Operand(usize),
    /// Each value of the result group with this index.
    Result(usize),
}

/// An effect as a definition declares it.
#[derive(Clone, Copy, Debug)]
pub struct DeclaredEffect {
    /// What happens.
    pub kind: EffectKind,
    /// What it happens to.
    pub target: EffectTarget,
    /// The name of the resource.
    pub resource: &'static str,
}

impl DeclaredEffect {
    /// An effect in the default resource.
    pub const fn new(kind: EffectKind, target: EffectTarget) -> Self {
        Self { kind, target, resource: Effect::DEFAULT_RESOURCE }
    }
}

/// What a definition says about its op's effects.
#[derive(Clone, Copy)]
pub enum Effects {
    /// Nothing, so the op may do anything.
    Unknown,
    /// It has exactly these.
    Declared(&'static [DeclaredEffect]),
    /// A hook lists them for each op.
    Computed(fn(Op, &Ir) -> EffectList),
}

impl Effects {
    /// The op leaves memory alone.
    pub const NONE: Self = Self::Declared(&[]);
}

impl Op {
    /// The effects of the op itself, without those of the ops inside it; `None` if unknown.
    pub fn own_effects(self, ir: &Ir) -> Option<EffectList> {
        let declared = match self.info(ir).effects {
            Effects::Unknown if self.has_trait(ir, Traits::RECURSIVE_MEMORY_EFFECTS) => &[],
            Effects::Unknown => return None,
            Effects::Declared(declared) => declared,
            Effects::Computed(compute) => return Some(compute(self, ir)),
        };
        let mut effects = EffectList::new();
        for &DeclaredEffect { kind, target, resource } in declared {
            let values = match target {
                EffectTarget::Op => {
                    effects.push(Effect { kind, value: None, resource });
                    continue;
                }
                EffectTarget::Operand(group) => self.operand_group(ir, group),
                EffectTarget::Result(group) => self.result_group(ir, group),
            };
            effects.extend(values.iter().map(|&value| Effect {
                kind,
                value: Some(value),
                resource,
            }));
        }
        Some(effects)
    }

    /// Whether the op itself is known to have this kind of effect on the memory of `value`.
    pub fn has_effect(self, ir: &Ir, kind: EffectKind, value: Value) -> bool {
        let mut effects = self.own_effects(ir).into_iter().flatten();
        effects.any(|effect| effect.kind == kind && effect.value == Some(value))
    }

    /// Whether the effects of the op, with those that it inherits from the ops inside it, are
    /// known and all satisfy `accept`, which also gets the op that has the effect.
    pub fn all_effects(self, ir: &Ir, mut accept: impl FnMut(Op, Effect) -> bool) -> bool {
        self.all_through(ir, Traits::RECURSIVE_MEMORY_EFFECTS, |op| {
            op.own_effects(ir).is_some_and(|own| own.into_iter().all(|effect| accept(op, effect)))
        })
    }

    /// Whether the op is known to leave memory alone.
    pub fn is_memory_effect_free(self, ir: &Ir) -> bool {
        self.all_effects(ir, |_, _| false)
    }

    /// Whether the op may run where it otherwise would not.
    pub fn is_speculatable(self, ir: &Ir) -> bool {
        self.all_through(ir, Traits::RECURSIVELY_SPECULATABLE, |op| {
            let info = op.info(ir);
            let always = Traits::ALWAYS_SPECULATABLE | Traits::RECURSIVELY_SPECULATABLE;
            info.is_speculatable.map_or(info.traits.intersects(always), |decide| decide(op, ir))
        })
    }

    /// Whether the op is speculatable and leaves memory alone.
    pub fn is_pure(self, ir: &Ir) -> bool {
        self.is_speculatable(ir) && self.is_memory_effect_free(ir)
    }

    /// Whether nothing uses the op's results and erasing it changes no behaviour.
    #[inline]
    pub fn is_trivially_dead(self, ir: &Ir) -> bool {
        !self.has_uses(ir) && self.would_be_dead(ir)
    }

    /// Whether the op could be erased if nothing used its results.
    pub fn would_be_dead(self, ir: &Ir) -> bool {
        // What an op does to memory that it has just made is seen only through its result.
        let stays_in_own_result = |op: Op, effect: Effect| {
            let allocates =
                |other: &Effect| other.kind == EffectKind::Allocate && other.value == effect.value;
            effect.value.is_some_and(|value| value.defining_op(ir) == Some(op))
                && (allocates(&effect) || op.own_effects(ir).iter().flatten().any(allocates))
        };
        !self.info(ir).traits.intersects(Traits::TERMINATOR | Traits::SYMBOL)
            && self.all_effects(ir, |op, effect| {
                effect.kind == EffectKind::Read || stays_in_own_result(op, effect)
            })
    }

    /// Whether `accept` holds for the op and for all that it reaches through ops with `recursive`.
    fn all_through(self, ir: &Ir, recursive: Traits, mut accept: impl FnMut(Op) -> bool) -> bool {
        let mut walk = self.walk(ir);
        while let Some(op) = walk.next() {
            if !accept(op) {
                return false;
            }
            if !op.has_trait(ir, recursive) {
                walk.skip_regions();
            }
        }
        true
    }
}
