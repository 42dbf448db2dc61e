//! Rewrites the ops of `tensor`.

mod construction;
mod elements;
mod views;
