//! A nested pass gives on several threads what it gives on one.

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread::{self, ThreadId};

use ods_runtime::pass::{Diagnostic, Pass, PassInfo, PassManager, Pipeline};
use ods_runtime::prelude::*;
use ods_runtime::transforms;

use crate::demo;
use crate::mutation::{FUNCTION, describe, mutate};

const FUNCTIONS: usize = 1000;

static SCRAMBLING_THREADS: Mutex<Option<HashSet<ThreadId>>> = Mutex::new(None);

/// Changes each function at random, and does `extra` to the one in the middle.
struct Scramble {
    extra: String,
}

const SCRAMBLE: PassInfo = PassInfo::new("scramble", "", |options| {
    Ok(Box::new(Scramble { extra: options.get("extra")?.unwrap_or_default() }))
})
.with_options(&[("extra", "")])
.in_parallel();

impl Pass for Scramble {
    fn run(&self, root: Op, ir: &mut Ir, diagnostics: &mut Vec<Diagnostic>) -> Result {
        let line = root.location(ir).position(ir).unwrap().line;
        let mut rng = fastrand::Rng::with_seed(line.into());
        for _ in 0..8 {
            // Undoes a change that leaves a use of what it erased, and some others.
            _ = ir.attempt(|ir| {
                mutate(root, ir, &mut rng);
                let is_sound = root.walk(ir).all(|op| {
                    op.operands(ir).iter().all(|operand| operand.is_live(ir))
                        && op.successors(ir).iter().all(|successor| successor.is_live(ir))
                });
                (is_sound && rng.u8(..5) > 0).then_some(()).ok_or(())
            });
        }
        let module = root.parent_op(ir).unwrap();
        let mark = module.attr(ir, "mark").is_some();
        diagnostics.push(Diagnostic::remark(root.error(ir, format!("{line} {mark}"))));
        let is_middle = line as usize / FUNCTION.lines().count() == FUNCTIONS / 2;
        match self.extra.as_str() {
            "" => {
                _ = SCRAMBLING_THREADS
                    .lock()
                    .unwrap()
                    .get_or_insert_default()
                    .insert(thread::current().id())
            }
            "fail" if is_middle => bail!("has had enough"),
            "mark" if is_middle => ir.set_attr(module, "mark", Attr::UNIT),
            "count" if is_middle => {
                let count = Attr::int(ir, Type::I64, module.walk(ir).count() as i64);
                ir.set_attr(root, "count", count);
            }
            _ => {}
        }
        Ok(())
    }
}

fn read(text: &str, allow_threads: bool) -> (Ir, Op) {
    let mut context = Context::new();
    demo::register(&mut context);
    context.allow_threads(allow_threads);
    let mut ir = Ir::new(context);
    let module = ods_runtime::parse_source(&mut ir, "many", text).unwrap();
    (ir, module)
}

/// The outcome, the diagnostics and the IR.
fn scrambled(extra: &str, allow_threads: bool) -> Vec<String> {
    let (mut ir, module) = read(&FUNCTION.repeat(FUNCTIONS), allow_threads);
    let pipeline = format!("builtin.module(demo.function(scramble{{extra='{extra}'}}))");
    let mut manager = PassManager::new().verify_each(false);
    let outcome = manager.run(&Pipeline::parse(&pipeline, &[SCRAMBLE]).unwrap(), module, &mut ir);
    let remarks = manager.take_diagnostics().into_iter().map(|remark| remark.content.to_string());
    let description = describe(module, &ir, true);
    let lines = description.lines().map(str::to_owned);
    [format!("{outcome:?}")].into_iter().chain(remarks).chain(lines).collect()
}

fn assert_same_on_threads(extra: &str) {
    let (alone, shared) = (scrambled(extra, false), scrambled(extra, true));
    assert_eq!(alone.iter().zip(&shared).find(|(left, right)| left != right), None);
    assert_eq!(alone.len(), shared.len());
}

#[test]
fn threads_give_the_same_ir_down_to_the_use_lists() {
    assert_same_on_threads("");
    let threads = SCRAMBLING_THREADS.lock().unwrap().take().unwrap().len();
    assert_eq!(threads > 1, thread::available_parallelism().unwrap().get() > 1);
}

#[test]
fn a_pass_may_fail_or_reach_beyond_its_function() {
    ["fail", "mark", "count"].into_iter().for_each(assert_same_on_threads);
}

#[test]
fn plans_that_threads_make_give_the_same_ir_and_counts() {
    let twin = r#"%twin = "demo.add"(%one, %a) {tag} : (i32, i32) -> i32 %pair:2 = "x.nest"(%twin"#;
    let text = FUNCTION.replace(r#"%pair:2 = "x.nest"(%sum"#, twin).repeat(FUNCTIONS);
    let [alone, shared] = [false, true].map(|allow_threads| {
        let (mut ir, module) = read(&text, allow_threads);
        let pipeline = Pipeline::parse("builtin.module(demo.function(cse))", transforms::PASSES);
        let mut manager = PassManager::new();
        manager.run(&pipeline.unwrap(), module, &mut ir).unwrap();
        assert_eq!(manager.statistics().get("cse", "num-cse'd"), Some(FUNCTIONS as u64));
        describe(module, &ir, true)
    });
    assert!(alone == shared);
}
