//! Gives Python's result where Starlark would silently give another.
//!
//! Starlark's operators and methods cannot be changed. So [`rewrite`] turns their uses into calls of the functions in
//! [`runtime`], which also replaces some builtins. What Starlark refuses with an error stays an error.

mod equality;
mod numbers;
mod rewrite;
mod runtime;
mod text;

pub use equality::equals_by;
pub use numbers::{floor_div, modulo, numeric};
pub use rewrite::{Edits, rewrite};
pub use runtime::extend;
pub use text::repr;
