//! Casts, and tests of membership in a class.

use std::collections::BTreeSet;

use heck::ToSnakeCase;

use super::{Evaluator, SELF};
use crate::expr::cpp::Path;
use crate::expr::enum_width;
use crate::expr::names::{Class, Family, Test, UNLESS_SHAPE_IS_HIDDEN};
use crate::expr::term::{Sort, Term};
use crate::rust::{self, Expr, Node};
use crate::tablegen::Record;

impl<'r> Evaluator<'_, 'r> {
    /// `cast<target>(value)`. The getters of the class check that the cast was right.
    pub(super) fn cast(&mut self, target: &Path, value: Term<'r>) -> Option<Term<'r>> {
        let (family, class) = match (self.names.sort(target), entity(&value.sort)) {
            (Some(Sort::Entity(family, class)), _) => (family, class),
            (None, Some(family)) => (family, Class::Foreign(target.clone().into())),
            _ => return self.construct_from(target, value),
        };
        self.assume(value, family, class)
    }

    pub(super) fn dyn_cast(&mut self, target: &Path, value: Term<'r>) -> Option<Term<'r>> {
        let value = self.cast(target, value)?;
        let test = self.isa(target, value.clone().with_sort(value.sort.erased()), true)?;
        let sort = Sort::Option(Box::new(value.sort.clone()));
        self.is_exact(&test).then(|| value.derive(sort, test.method("then_some", &[&value])))
    }

    /// The condition that `value` belongs to the class `target`, or has the trait `target`.
    pub(super) fn isa(
        &mut self,
        target: &Path,
        value: Term<'r>,
        positive: bool,
    ) -> Option<Term<'r>> {
        let Some(family) = entity(&value.sort) else {
            return self.isa_in_ir(target, value, positive);
        };
        let value =
            Term { lenient: value.lenient && !matches!(value.sort, Sort::Option(_)), ..value };
        let value = self.coerce(value, &Sort::Entity(family, Class::Any))?;
        let class = match self.names.class(target) {
            Some((own, _)) if own != family => return None,
            Some((_, class)) => class,
            None => Class::Foreign(target.clone().into()),
        };
        self.bind(SELF, value, Some(positive), |this| {
            let subject = this.placeholder(SELF, None)?;
            let test = this.membership(&class, &subject, positive)?;
            Some(test.closed(positive))
        })
    }

    /// The condition that `value`, if it is an op, has the trait `target`.
    pub(super) fn op_has_trait(
        &mut self,
        target: &Path,
        value: Term<'r>,
        positive: bool,
    ) -> Option<Term<'r>> {
        let (ir, op) = (self.ir_term()?, self.coerce(value, &Sort::Op)?);
        let flag = self.names.items.trait_flag(&target.name).map(|flag| {
            op.method("has_trait", &[&ir, &Expr::path(rust::Path::from("rt::Traits").join(flag))])
        });
        // Others of MLIR's own traits leave no mark on an op.
        let marker = (!target.may_be_standard())
            .then(|| op.method("has_marker", &[&ir, &Expr::string(&target.name)]));
        let tests: Vec<_> = flag.into_iter().chain(marker).collect();
        (!tests.is_empty())
            .then(|| op.derive(Sort::Bool, rust::Junction::Any.join(tests)).closed(positive))
    }

    /// The condition that an op is of the class `target`, or that a value is of that kind.
    fn isa_in_ir(&mut self, target: &Path, value: Term<'r>, positive: bool) -> Option<Term<'r>> {
        let ir = self.ir_term()?;
        let test = match (&value.sort, target.name.as_str()) {
            (Sort::Value, "BlockArgument") => {
                value.method("defining_op", &[&ir]).method("is_none", &[])
            }
            (Sort::Value, "OpResult") => value.method("defining_op", &[&ir]).method("is_some", &[]),
            _ => {
                let class = self.names.items.op(&target.to_string())?;
                let op = self.coerce(value.clone(), &Sort::Op)?;
                op.generic_method("is", Some(class.into()), &[&ir])
            }
        };
        Some(value.derive(Sort::Bool, test).closed(positive))
    }

    fn membership(
        &mut self,
        class: &Class<'r>,
        subject: &Term<'r>,
        positive: bool,
    ) -> Option<Term<'r>> {
        let subjects = std::slice::from_ref(subject);
        let context = self.context.clone();
        let is = |view: rust::Path| {
            subject.derive(Sort::Bool, subject.generic_method("is", Some(view.into()), &[&context]))
        };
        match class {
            Class::Any => Some(Term::bool(true)),
            Class::Builtin(builtin) => {
                let test = match builtin.test {
                    Test::View => is(self.names.view(class)?),
                    Test::Constant(code) => {
                        self.rust(&format!("$0 == {code}"), Sort::Bool, subjects)?
                    }
                    Test::Template(code) => self.rust(code, Sort::Bool, subjects)?,
                };
                let is_trait = builtin.is_only_listed() || (self.names.import && builtin.is_open());
                let others = if is_trait {
                    self.any_of_defs(builtin.name, subject, positive)?
                } else {
                    Term::bool(false)
                };
                Some(Term::any([test, others]))
            }
            Class::Def(def) => match self.names.view(class) {
                // The dialect's C++ may write it by another name than the one that we made up.
                Some(view) if positive && self.names.import && def.string("mnemonic").is_none() => {
                    let dialect = dialect_name(*def)?;
                    let message = format!(
                        "`{}` has no mnemonic, so whatever only C++ defines in `{dialect}` passes for it",
                        def.name()
                    );
                    self.tolerate(def.span(), message, "give it one");
                    let test = Expr::call(
                        "rt::constraints::is_opaque_in",
                        &[subject, &context, &Expr::string(dialect)],
                    );
                    Some(Term::any([is(view), subject.derive(Sort::Bool, Node::Guess(test))]))
                }
                Some(view) => Some(is(view)),
                None => {
                    let [dialect, mnemonic] =
                        [dialect_name(*def)?, def.string("mnemonic")?].map(Expr::string);
                    let test = Expr::call(
                        "rt::constraints::is_spelled",
                        &[subject, &context, &dialect, &mnemonic],
                    );
                    Some(subject.derive(Sort::Bool, test))
                }
            },
            Class::IntEnum(enumeration) => {
                let ty = self.integer_type(&[Term::int(enum_width(*enumeration))])?;
                let item = self.names.item(*enumeration)?;
                let typed =
                    self.rust("$0.ty($_ctx) == Some($1)", Sort::Bool, &[subject.clone(), ty])?;
                let known = item.case_in(subject, &context).method("is_some", &[]);
                Some(Term::all([typed, subject.derive(Sort::Bool, known)]))
            }
            Class::Declared(record) => {
                let predicate = record.record("predicate")?;
                self.of_subject(subject.clone(), |this| Some(this.predicate(predicate, positive)))
            }
            Class::Interface(interface) => match self.names.view(class) {
                Some(view) => Some(is(view)),
                None => {
                    let name = interface.string("cppInterfaceName")?;
                    self.implements(&Path::bare(name), subject, positive)
                }
            },
            Class::Foreign(path) => self.implements(path, subject, positive),
        }
    }

    /// `ty`, or "cannot tell" if it is an imported shaped type, whose shape only C++ knows.
    pub(super) fn unless_shape_is_hidden(&mut self, ty: Term<'r>) -> Term<'r> {
        let may_be_hidden =
            matches!(&ty.sort, Sort::Entity(Family::Type, class) if class.may_hold_definitions());
        if !may_be_hidden || self.names.imported_shaped_types().is_empty() {
            return ty;
        }
        let function = rust::Path::runtime("constraints").join(UNLESS_SHAPE_IS_HIDDEN);
        let shown = ty.derive(Sort::Null, Node::Guess(Expr::call(function, &[&ty, &self.context])));
        Term { lenient: true, ..shown.unwrapped(ty.sort) }
    }

    /// Whether `subject` is an instance of a definition that lists the interface or trait `name`.
    fn any_of_defs(&mut self, name: &str, subject: &Term<'r>, positive: bool) -> Option<Term<'r>> {
        let defs = self
            .names
            .implementers(name)
            .into_iter()
            .filter(|def| Some(Family::of(*def)) == entity(&subject.sort));
        let tests: Vec<_> = defs
            .map(|def| self.membership(&Class::Def(def), subject, positive))
            .collect::<Option<_>>()?;
        Some(Term::any(tests))
    }

    /// Membership in a class that has no view: an interface, a trait or a base class that
    /// definitions list, or else a class that only C++ knows.
    fn implements(&mut self, class: &Path, subject: &Term<'r>, positive: bool) -> Option<Term<'r>> {
        let defs = self.names.implementers(&class.name);
        let listed = self.any_of_defs(&class.name, subject, positive).filter(|_| !defs.is_empty());
        let unlisted = match listed {
            Some(_) if !self.names.import => return listed,
            Some(_) if self.names.is_listed_in_full(class, &defs) => {
                self.unlisted_member_of(class, &defs, subject, positive)
            }
            // C++ can attach an interface to any class, and a `classof` can admit anything.
            _ => {
                let name = format!("is_{}", class.name.to_snake_case());
                let (key, snippet) = (class.to_string(), format!("isa<{class}>($_self)"));
                self.hook(&name, &key, &snippet, vec![subject.clone()], &Sort::Bool)?
                    .closed(positive)
            }
        };
        Some(Term::any(listed.into_iter().chain([unlisted])))
    }

    /// Membership in `class` of what the dialects of its listed `members` do not define.
    fn unlisted_member_of(
        &mut self,
        class: &Path,
        members: &[Record<'r>],
        subject: &Term<'r>,
        positive: bool,
    ) -> Term<'r> {
        let message =
            format!("whatever is neither builtin nor defined here may be a `{}`", class.name);
        self.tolerate(members[0].span(), message, "say what is with a `RustClass`");
        if !positive {
            return Term::bool(false);
        }
        let dialects: BTreeSet<_> = members.iter().filter_map(|&def| dialect_name(def)).collect();
        let dialects = Expr::array(dialects.into_iter().map(Expr::string)).borrowed();
        let test =
            Expr::call("rt::constraints::is_defined_outside", &[subject, &self.context, &dialects]);
        subject.derive(Sort::Bool, Node::Guess(test))
    }
}

fn entity(sort: &Sort<'_>) -> Option<Family> {
    match sort {
        Sort::Entity(family, _) => Some(*family),
        Sort::Option(inner) => entity(inner),
        _ => None,
    }
}

fn dialect_name(def: Record<'_>) -> Option<&str> {
    def.record("dialect")?.string("name")
}
