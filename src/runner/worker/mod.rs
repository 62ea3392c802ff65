//! Starlark runs in a child process, because it can hang or abort in ways that no thread survives.
//!
//! `serve` and `memory` are the child's side; `process` and `remote` are the host's.

mod memory;
mod process;
mod remote;
mod serve;

pub use memory::Budgeted;
pub use process::Pool;
pub use remote::Remote;
pub use serve::worker_main;
