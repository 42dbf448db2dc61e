//! The end of an op's parser: the types that the text does not show, then operands and results.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Subject;
use super::op::OpSubject;
use crate::expr::TypeExpr;
use crate::model::syntax::Place;
use crate::model::{Arity, GroupSizes, TypeSource, TypeStep, Typed};
use crate::rust::{Expr, Fragment, ToFragment, code, commas, each};

/// The types of one group of values.
#[derive(Clone)]
enum Types {
    /// A `Type` that each value has.
    Each { ty: Fragment, can_fail: bool },
    /// A `&[Type]`.
    List(Fragment),
}

impl Types {
    fn first(self) -> Self {
        match self {
            Self::List(list) => {
                Self::Each { ty: code!("parser.first_type($list)?", list), can_fail: true }
            }
            each => each,
        }
    }

    /// What `expression` makes of `source`.
    fn of(expression: &TypeExpr, source: Fragment) -> Self {
        let code = expression.code.code_with(&[source]);
        if expression.list {
            Self::List(code!("&$code", code))
        } else {
            Self::Each { ty: code.to_fragment(), can_fail: expression.is_fallible() }
        }
    }

    fn code(self) -> Fragment {
        match self {
            Self::Each { ty: code, .. } | Self::List(code) => code,
        }
    }
}

fn place_of(typed: Typed) -> Place {
    match typed {
        Typed::Operand(group) => Place::OperandTypes(Some(group)),
        Typed::Result(group) => Place::ResultTypes(Some(group)),
        Typed::Attribute(slot) => Place::Attribute(slot),
    }
}

/// Whether the op is told the size of each group, to store or to compare.
fn needs_sizes(sizes: GroupSizes) -> bool {
    matches!(sizes, GroupSizes::Segments { .. } | GroupSizes::Equal)
}

/// The types that steps have given so far.
type Derived = FxHashMap<Typed, Types>;

impl OpSubject<'_> {
    pub fn add_values(&self) -> Fragment {
        let mut code = self.join_nested();
        let steps = self.format.steps.iter().copied();
        let sources: FxHashSet<Typed> =
            steps.clone().filter_map(|step| self.op.source_of_step(step)).collect();
        let mut derived = Derived::default();
        for step in steps {
            let types = self.derive(step, &derived, &sources, &mut code);
            derived.insert(step.target, types);
        }
        code.push(self.add_operands(&derived));
        code.push(self.add_results(&derived));
        code
    }

    /// Makes one list of each variadic of variadics.
    fn join_nested(&self) -> Fragment {
        let mut code = Fragment::default();
        for (group, operands) in self.op.operands.iter().enumerate() {
            let Arity::Nested { sizes } = operands.arity else {
                continue;
            };
            let (values, types) = (Place::Operands(Some(group)), Place::OperandTypes(Some(group)));
            if self.reads(values) {
                let (variable, sizes) = (self.variable(values), sizes);
                code.push(code!(
                    "let $variable = parser.join_operands(state, $sizes, &$variable);",
                    variable,
                    sizes
                ));
            }
            if self.reads(types) {
                let variable = self.variable(types);
                code.push(code!("let $variable = $variable.concat();", variable));
            }
        }
        code
    }

    fn types(&self, typed: Typed, derived: &Derived) -> Types {
        if let Some(types) = derived.get(&typed) {
            return types.clone();
        }
        let place = place_of(typed);
        let (groups, index) = match typed {
            Typed::Operand(group) => (code!("operands"), group),
            Typed::Result(group) => (code!("results"), group),
            Typed::Attribute(slot) => {
                return Types::Each {
                    ty: code!("parser.property_type(state, $slot)?", slot),
                    can_fail: true,
                };
            }
        };
        let (variable, all) = (self.variable(place), self.variable(place.all()));
        match self.op.arity(typed) {
            _ if !self.reads(place) => Types::List(code!(
                "rt::ValueGroup::share(state.info().$groups, &$all, $index)",
                groups,
                all,
                index
            )),
            Arity::Single => Types::Each { ty: variable.to_fragment(), can_fail: false },
            _ => Types::List(self.slice(place)),
        }
    }

    /// The types that `step` gives, after what it adds to `code`. Other steps read `sources`.
    fn derive(
        &self,
        step: TypeStep,
        derived: &Derived,
        sources: &FxHashSet<Typed>,
        code: &mut Fragment,
    ) -> Types {
        let (op, variable) = (self.op, self.variable(place_of(step.target)));
        let types = match step.source {
            TypeSource::FirstOf(source) => self.types(source, derived).first(),
            TypeSource::SameAs(source) => self.types(source, derived),
            TypeSource::Buildable => {
                let buildable =
                    op.buildable(step.target).expect("the solver builds only buildable types");
                Types::of(buildable, Fragment::default())
            }
            TypeSource::Transform(index) => {
                let (from, transform) = op.transform(index);
                match (op.arity(from), self.types(from, derived)) {
                    (Arity::Optional, Types::List(sources))
                        if op.arity(step.target) != Arity::Single && !transform.list =>
                    {
                        let ty = transform.apply(Expr::variable("source"));
                        code.push(code!("let $variable = if let &[source] = $sources { Some($ty) } else { None };", variable, sources, ty));
                        return Types::List(code!("$variable.as_slice()", variable));
                    }
                    (Arity::Single | Arity::Optional, source) => {
                        Types::of(transform, source.first().code())
                    }
                    (_, Types::List(sources)) => {
                        code.push(code!("let sources: &[Type] = $sources;", sources));
                        Types::of(transform, code!("sources"))
                    }
                    (_, each) => Types::of(transform, each.code()),
                }
            }
        };
        let is_single = op.arity(step.target) == Arity::Single;
        match if is_single { types.first() } else { types } {
            each @ Types::Each { can_fail: false, .. } if !sources.contains(&step.target) => each,
            types => self.keep(step.target, types, code),
        }
    }

    /// Computes `types` once, and only if `target` has a value.
    fn keep(&self, target: Typed, types: Types, code: &mut Fragment) -> Types {
        let variable = self.variable(place_of(target));
        let is_single = self.op.arity(target) == Arity::Single;
        let (value, kept) = match (types, target) {
            (Types::Each { ty, .. }, _) if is_single => {
                (ty, Types::Each { ty: variable.to_fragment(), can_fail: false })
            }
            (Types::Each { ty, .. }, Typed::Operand(group)) => {
                let (has_operands, operands) = (self.has_operands(group), self.operand_list(group));
                let repeated = code!(
                    "if $has_operands { rt::Types::from_elem($ty, $operands.len()) } else { rt::Types::new() }",
                    has_operands,
                    ty,
                    operands
                );
                (repeated, Types::List(code!("&$variable", variable)))
            }
            (Types::Each { ty, .. }, _) => {
                (code!("[$ty]", ty), Types::List(code!("&$variable", variable)))
            }
            (Types::List(list), _) => (
                code!("rt::Types::from_slice($list)", list),
                Types::List(code!("&$variable", variable)),
            ),
        };
        code.push(code!("let $variable = $value;", variable, value));
        kept
    }

    fn add_operands(&self, derived: &Derived) -> Fragment {
        let groups = 0..self.op.operands.len();
        let resolve_all = code!("state.operands = parser.resolve_all(&operands, &operand_types)?;");
        match (self.reads(Place::Operands(None)), self.reads(Place::OperandTypes(None))) {
            (true, true) => resolve_all,
            (true, false) => {
                let types = groups.map(|group| self.append_operand_types(group, derived));
                let mutable = (!self.op.operands.is_empty()).then(|| code!("mut"));
                code!(
                    "let $mutable operand_types = rt::Types::new(); $types $resolve_all",
                    mutable,
                    types = each(types),
                    resolve_all
                )
            }
            (false, true) => {
                let groups = groups.map(|group| self.slice(Place::Operands(Some(group))));
                code!(
                    "parser.resolve_groups(state, &[$groups], &operand_types)?;",
                    groups = commas(groups)
                )
            }
            (false, false) => groups.map(|group| self.add_operand_group(group, derived)).collect(),
        }
    }

    fn append_operand_types(&self, group: usize, derived: &Derived) -> Fragment {
        match self.types(Typed::Operand(group), derived) {
            Types::List(list) => code!("operand_types.extend_from_slice($list);", list),
            Types::Each { ty, .. } if self.op.operands[group].arity == Arity::Single => {
                code!("operand_types.push($ty);", ty)
            }
            Types::Each { ty, .. } => {
                let operands = self.operand_list(group);
                code!(
                    "operand_types.extend(std::iter::repeat_n($ty, $operands.len()));",
                    ty,
                    operands
                )
            }
        }
    }

    fn add_operand_group(&self, group: usize, derived: &Derived) -> Fragment {
        let place = Place::Operands(Some(group));
        let (variable, operands) = (self.variable(place), self.slice(place));
        let is_counted = needs_sizes(self.op.operand_sizes);
        let values = match (self.types(Typed::Operand(group), derived), self.op.arity_of(place)) {
            (Types::Each { ty, .. }, Arity::Single) if !is_counted => {
                return code!(
                    "state.operands.push(parser.resolve($variable, $ty)?);",
                    variable,
                    ty
                );
            }
            (Types::Each { ty, .. }, Arity::Single) => {
                code!("[parser.resolve($variable, $ty)?]", variable, ty)
            }
            (Types::Each { ty, .. }, _) => {
                code!("parser.resolve_all_as($operands, $ty)?", operands, ty)
            }
            (Types::List(types), _) => {
                code!("parser.resolve_all($operands, $types)?", operands, types)
            }
        };
        if is_counted {
            code!("state.add_operand_group(&$values);", values)
        } else {
            code!("state.operands.extend($values);", values)
        }
    }

    fn add_results(&self, derived: &Derived) -> Fragment {
        if self.format.infers_results {
            return code!("state.infer_result_types = true;");
        } else if self.reads(Place::ResultTypes(None)) {
            return code!("state.result_types.extend(result_types);");
        }
        let is_counted = needs_sizes(self.op.result_sizes);
        let groups = (0..self.op.results.len()).map(|group| {
            match self.types(Typed::Result(group), derived) {
                Types::Each { ty, .. } if is_counted => {
                    code!("state.add_result_group(&[$ty]);", ty)
                }
                Types::Each { ty, .. } => code!("state.result_types.push($ty);", ty),
                Types::List(types) if is_counted => code!("state.add_result_group($types);", types),
                Types::List(types) => code!("state.result_types.extend_from_slice($types);", types),
            }
        });
        groups.collect()
    }
}
