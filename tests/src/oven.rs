//! A dialect whose hooks are all skeletons, as `ods-gen new` leaves them.

#[rustfmt::skip]
#[path = "../golden/oven.rs"]
mod generated;
#[rustfmt::skip]
#[path = "../golden/oven_skeletons.rs"]
mod hooks;

pub use generated::*;
