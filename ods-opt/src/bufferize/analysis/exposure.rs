//! Follows a buffer that an op gives for a tensor, as `to_buffer` does, to the ops that use it.
//!
//! The tensor's memory must keep its contents until the last of those.

use ods_defs::bufferization::{is_buffer_like, is_tensor_like};
use ods_runtime::interfaces::DynViewLikeOpInterface;
use ods_runtime::prelude::*;

use crate::bufferize::Capture;

/// How long a buffer is in use.
pub(super) enum Exposure {
    /// Until these ops have run.
    Until(Vec<Op>),
    /// It is handed on, so until the function returns, and perhaps in its caller.
    Escapes,
    /// It is kept in memory, where anyone may find it at any time.
    Stored,
}

impl Exposure {
    pub fn of(buffer: Value, ir: &Ir) -> Self {
        let (mut users, mut views, mut escapes) = (Vec::new(), vec![buffer], false);
        let holds_memory = |ty: Type| is_buffer_like(ir, ty) || is_tensor_like(ir, ty);
        while let Some(view) = views.pop() {
            for user in view.users(ir) {
                users.push(user);
                if let Some(user) = user.cast::<DynViewLikeOpInterface>(ir) {
                    views.extend((user.view_source(ir) == view).then(|| user.view_dest(ir)));
                } else if Capture::of(user, view, ir) == Some(Capture::Stored) {
                    return Self::Stored;
                } else {
                    escapes |= user.might_have_trait(ir, Traits::TERMINATOR)
                        && user.next_op(ir).is_none()
                        || user.result_types(ir).any(holds_memory);
                }
            }
        }
        if escapes { Self::Escapes } else { Self::Until(users) }
    }
}
