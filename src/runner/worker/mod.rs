//! Starlark runs in a child process, because it can hang or abort in ways that no thread survives.
//!
//! `serve` and `memory` are the child's side; `process` and `remote` are the parent's.

mod memory;
mod process;
mod protocol;
mod remote;
mod serve;

pub use memory::LimitedAllocator;
pub use process::Pool;
pub use protocol::{HostCall, WorkerReply, WorkerRequest};
pub use remote::RemoteInterpreter;
pub use serve::worker_main;
