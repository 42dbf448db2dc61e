//! Deallocation with a user's buffer type and hooks.

use ods_opt::bufferize::Hooks;
use ods_opt::deallocate::{Options, deallocate_buffers};
use ods_runtime::prelude::*;
use ods_runtime::{parse_source, verify};
use ods_tests::depot::{self, AllocOp, CastOp, FreeOp};

use super::{memory_hooks, models};

/// The loop owns its buffer from the second iteration on, and the result may still be the argument.
const CASE: &str = "!b = !depot.buffer<4>
    func.func @f(%given: !b, %n: index) -> !b {
      %r = scf.for %i = %n to %n step %n iter_args(%old = %given) -> !b {
        %new = depot.alloc() : !b
        depot.copy %old, %new : !b to !b
        scf.yield %new : !b
      }
      return %r : !b
    }";

fn deallocate(hooks: Hooks) -> Result<String> {
    let mut context = Context::new();
    ods_opt::register_all(&mut context);
    depot::register(&mut context);
    models::attach(&mut context);
    let mut ir = Ir::new(context);
    let module = parse_source(&mut ir, "case.mlir", CASE)?;
    deallocate_buffers(module, &mut ir, &Options { hooks, ..Options::default() })?;
    verify(&ir, module).map(|()| module.display(&ir))
}

fn freeing(hooks: Hooks) -> Hooks {
    hooks.deallocate(|builder, buffer| FreeOp::build(buffer).insert(builder).map(drop))
}

#[test]
fn a_users_buffer_is_freed_under_a_flag_and_cloned_through_the_hooks() {
    let printed = deallocate(freeing(memory_hooks())).unwrap();
    assert!(printed.contains("scf.if %arg4 {\n        depot.free %arg3"), "{printed}");
    assert!(printed.contains("depot.copy %0#0, "), "{printed}");
    assert!(!printed.contains("memref"), "{printed}");
}

#[test]
fn the_clone_hook_takes_the_place_of_an_allocation_and_a_copy() {
    let hooks = Hooks::default().clone(|builder, buffer, ty| {
        let clone = AllocOp::build(ty, &[]).value(builder)?;
        CastOp::build(ty, buffer).insert(builder).map(|_| clone)
    });
    let printed = deallocate(freeing(hooks)).unwrap();
    assert!(printed.contains("depot.cast %0#0") && !printed.contains("copy %0#0"), "{printed}");
}

#[test]
fn a_missing_or_failing_hook_is_an_error_at_the_op() {
    let message = |hooks| deallocate(hooks).unwrap_err().message().to_owned();
    assert!(message(memory_hooks()).starts_with("'depot.alloc' op makes a buffer that"));
    assert!(message(freeing(Hooks::default())).starts_with("'func.return' op needs to allocate"));
    let failing = memory_hooks().deallocate(|_, _| bail!("finds no bin"));
    assert_eq!(message(failing), "'scf.for' op finds no bin");
}
