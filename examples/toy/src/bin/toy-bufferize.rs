//! Turns rows into buffers.

use ods_defs::bufferization::{BufferLikeType, DynBufferLikeType};
use ods_defs::bufferization::{DynTensorLikeType, TensorLikeType};
use ods_opt::bufferize::{Alias, Aliases, Bufferizable, DynBufferizable, Facts, Rewriter};
use ods_opt::bufferize::{Hooks, Options, one_shot_bufferize};
use ods_opt::deallocate::{self, deallocate_buffers};
use ods_runtime::pass::PassInfo;
use ods_runtime::prelude::*;
use toy::{AllocOp, BufferType, CastOp, CopyOp, FreeOp, RowType, SortOp};

struct Model;

impl BufferLikeType<Model> for BufferType {
    fn cast_always_holds(self, ctx: &Context, to: Type) -> bool {
        to.is::<BufferType>(ctx)
    }
}

impl TensorLikeType<Model> for RowType {
    fn buffer_type(self, ctx: &Context) -> Result<Type> {
        Ok(*BufferType::new(ctx, 0))
    }

    fn verify_compatible_buffer_type(self, ctx: &Context, buffer: Type) -> Result {
        ensure!(buffer.is::<BufferType>(ctx), "expected a toy buffer");
        Ok(())
    }
}

impl Bufferizable<Model> for SortOp {
    fn writes(self, _: &Ir, _operand: usize, _: &Facts) -> bool {
        true
    }

    fn aliases(self, ir: &Ir, _operand: usize, _: &Facts) -> Aliases {
        self.sorted(ir).map(Alias::equivalent).into_iter().collect()
    }

    fn bufferize(self, rewriter: &mut Rewriter) -> Result {
        rewriter.rewrite_in_place(*self)
    }
}

fn hooks() -> Hooks {
    Hooks::default()
        .allocate(|b, wanted| AllocOp::build(wanted.ty).value(b))
        .deallocate(|b, buffer| FreeOp::build(buffer).insert(b).map(drop))
        .copy(|b, from, to| CopyOp::build(from, to).insert(b).map(drop))
        .cast(|b, buffer, ty| CastOp::build(ty, buffer).value(b))
}

fn bufferize(root: Op, ir: &mut Ir) -> Result {
    let options =
        Options { bufferize_function_boundaries: true, hooks: hooks(), ..Options::default() };
    one_shot_bufferize(root, ir, &options)?;
    deallocate_buffers(root, ir, &deallocate::Options { hooks: hooks(), ..Default::default() })
}

const PASS: PassInfo =
    PassInfo::new("rows", "Turns rows into buffers", |_| Ok(Box::new(bufferize)));

fn register(context: &mut Context) {
    toy::register(context);
    context.attach(DynBufferLikeType::model::<BufferType, Model>());
    context.attach(DynTensorLikeType::model::<RowType, Model>());
    context.attach(DynBufferizable::model::<SortOp, Model>());
}

fn main() -> std::process::ExitCode {
    ods_opt::driver().dialects(register).passes(&[PASS]).main()
}
