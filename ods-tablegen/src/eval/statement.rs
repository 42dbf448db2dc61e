//! Runs statements. One that fails does not stop the next.

use super::{BLANK, Env, Evaluator, Outcome, Slot};
use crate::diagnostic::{Diagnostic, Severity};
use crate::program::{Check, Defm, Expr, MULTICLASS_NAME, Statement, Var};
use crate::store::Data;

impl<'a> Evaluator<'a> {
    /// Runs a statement at the top level, where `globals` variables have been declared so far.
    pub fn run(&mut self, statement: Statement<'a>, globals: u32) {
        self.slots.resize(globals as usize, BLANK);
        self.execute(&[statement], Env::default());
    }

    /// Evaluates a top-level variable now, so that its mistakes are found even if it is unused.
    pub fn force(&mut self, var: Var, value: &Expr) {
        let outcome = self.read(Env::default().slot(var), value.place);
        self.require(outcome, "this variable", value.place);
    }

    fn execute(&mut self, statements: &[Statement<'a>], env: Env) {
        for &statement in statements {
            let (outcome, what, place) = match statement {
                Statement::Def(def) => (self.def(def, env), "the name of this record", def.place),
                Statement::Defm(defm) => {
                    (self.nested(defm.place, |this| this.defm(defm, env)), "this name", defm.place)
                }
                Statement::Foreach { var, values, body } => {
                    let outcome =
                        self.nested(values.place, |this| this.foreach(var, values, body, env));
                    (outcome, "this loop", values.place)
                }
                Statement::If { condition, then, otherwise } => {
                    let outcome = self.nested(condition.place, |this| {
                        let holds = this.eval_int(condition, env)? != 0;
                        this.execute(if holds { then } else { otherwise }, env);
                        Ok(())
                    });
                    (outcome, "this condition", condition.place)
                }
                Statement::Define(var, value) => {
                    self.slots[env.slot(var)] = Slot::Pending(value, env, value.ty);
                    continue;
                }
                Statement::Check(check) => {
                    self.check(check, env);
                    continue;
                }
            };
            self.require(outcome, what, place);
        }
    }

    fn foreach(
        &mut self,
        var: Var,
        values: &'a Expr<'a>,
        body: &[Statement<'a>],
        env: Env,
    ) -> Outcome<()> {
        let values = self.eval(values, env)?;
        let elements = match values.data {
            Data::Int(_) => vec![values],
            _ => self.elements(values)?,
        };
        for element in elements {
            self.spend(body.len(), values.place)?;
            self.slots[env.slot(var)] = Slot::Done(Ok(element));
            self.execute(body, env);
        }
        Ok(())
    }

    fn defm(&mut self, defm: &'a Defm<'a>, env: Env) -> Outcome<()> {
        let name = self.eval(&defm.name, env).and_then(|name| self.stringify(name))?;
        let outer = self.site.replace(self.store.add_site(defm.place, self.site));
        self.additions.push((&defm.additions, env));
        for parent in defm.multiclasses {
            let frame = self.open_frame(parent.template, parent.arguments, env, None);
            self.slots[frame.slot(MULTICLASS_NAME)] = Slot::Done(Ok(name));
            self.execute(parent.template.body, frame);
            self.slots.truncate(frame.frame);
        }
        self.additions.pop();
        self.site = outer;
        Ok(())
    }

    pub(super) fn check(&mut self, check: &'a Check<'a>, env: Env) {
        match check {
            Check::Assert { condition, message } => {
                let outcome = self.eval_int(condition, env);
                if self.require(outcome, "this assertion", condition.place) == Some(0) {
                    self.failed_assertion(condition, message, env);
                }
            }
            Check::Dump(value) => {
                if let Some(text) = self.message(value, env) {
                    self.report(Diagnostic::new(Severity::Note, self.unit.span(value.place), text));
                }
            }
        }
    }

    /// An assertion in a class guards its arguments, so the fault lies with the class's user.
    fn failed_assertion(&mut self, condition: &Expr, message: &'a Expr<'a>, env: Env) {
        let Some(message) = self.message(message, env) else {
            return;
        };
        let message = format!("assertion failed: {message}");
        let assertion = self.unit.span(condition.place);
        let error = match self.users_sites().first() {
            Some(&site) => {
                Diagnostic::error(site, message).note(assertion, "the assertion is here")
            }
            None => Diagnostic::error(assertion, message),
        };
        _ = self.fail_with::<()>(error);
    }

    fn message(&mut self, message: &'a Expr<'a>, env: Env) -> Option<String> {
        let outcome = self.eval(message, env);
        Some(match self.require(outcome, "this message", message.place)?.data {
            Data::String(text) => self.store.str(text).to_owned(),
            data => self.repr(data),
        })
    }
}
