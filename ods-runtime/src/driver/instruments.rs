//! The flags that show what passes and patterns do, on standard error.

use std::cell::RefCell;
use std::io::Write;

use crate::pass::{PassInfo, PassManager, RunPass};
use crate::rewrite::Trace;
use crate::{Ir, Op, PrintOptions, Result, ensure};

/// Which passes the user wants to watch.
#[derive(Default)]
pub(super) struct Instruments {
    pub print_before: Selection,
    pub print_after: Selection,
    pub only_after_change: bool,
    pub only_after_failure: bool,
    pub debug_patterns: bool,
    pub statistics: bool,
    pub check_passes: bool,
}

/// All passes, or those with some names.
#[derive(Default)]
pub(super) struct Selection {
    pub all: bool,
    names: Vec<String>,
}

impl Selection {
    /// Adds a comma-separated list of names, which must be among `passes`.
    pub fn add(&mut self, list: &str, passes: &[PassInfo]) -> Result {
        for name in list.split(',') {
            let is_known = passes.iter().any(|pass| pass.name == name);
            ensure!(is_known, "'{name}' does not refer to a registered pass");
            self.names.push(name.to_owned());
        }
        Ok(())
    }

    fn is_empty(&self) -> bool {
        !self.all && self.names.is_empty()
    }

    fn holds(&self, pass: &PassInfo) -> bool {
        self.all || self.names.iter().any(|name| name == pass.name)
    }
}

impl Instruments {
    /// Has `manager` write what was asked for to `stderr`.
    pub fn attach<'a>(
        &'a self,
        mut manager: PassManager<'a>,
        options: PrintOptions,
        stderr: &'a RefCell<&mut dyn Write>,
    ) -> PassManager<'a> {
        let prints_after =
            !self.print_after.is_empty() || self.only_after_change || self.only_after_failure;
        if prints_after || !self.print_before.is_empty() {
            manager = manager.around_each(move |pass, op, ir, run| {
                self.print_ir(pass, op, ir, run, options, stderr)
            });
        }
        if self.debug_patterns {
            manager = manager.around_each(|_, _, ir, run| {
                let (outcome, mut trace) = ir.with_listener(Trace::default(), run);
                _ = stderr.borrow_mut().write_all(trace.take_text().as_bytes());
                outcome
            });
        }
        manager
    }

    fn print_ir(
        &self,
        pass: &PassInfo,
        op: Op,
        ir: &mut Ir,
        run: RunPass<'_>,
        options: PrintOptions,
        stderr: &RefCell<&mut dyn Write>,
    ) -> Result {
        let local_scope = options.local_scope || op.parent_op(ir).is_some();
        let options = PrintOptions { local_scope, assume_verified: false, ..options };
        let dump = |when: &str, outcome: &str, text: String| {
            let heading = format!("// -----// IR Dump {when} {}{outcome} //----- //", pass.name);
            _ = writeln!(stderr.borrow_mut(), "{heading}\n{text}\n");
        };
        if self.print_before.holds(pass) {
            dump("Before", "", op.to_text(ir, options));
        }
        // Alone, the flags that narrow the choice stand for all passes.
        let is_chosen = self.print_after.holds(pass)
            || self.print_after.is_empty() && (self.only_after_change || self.only_after_failure);
        let contents = |ir: &Ir| op.to_text(ir, PrintOptions { debug_info: true, ..options });
        let before = (is_chosen && self.only_after_change).then(|| contents(ir));
        let outcome = run(ir);
        if is_chosen && outcome.is_err() {
            dump("After", " Failed", op.to_text(ir, options));
        } else if is_chosen
            && (self.only_after_change || !self.only_after_failure)
            && before.is_none_or(|before| before != contents(ir))
        {
            dump("After", "", op.to_text(ir, options));
        }
        outcome
    }
}
