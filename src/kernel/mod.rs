//! The Jupyter kernel, which drives the same session as a build.
//!
//! `wire` owns the sockets and answers the control channel. Shell requests go, one at a time, to a thread of their
//! own (`shell`), so that a running cell can be interrupted. `execute` runs cells.

mod execute;
mod history;
mod install;
mod message;
mod shell;
mod wire;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use install::install;

#[derive(Debug, thiserror::Error)]
pub enum KernelError {
    #[error("cannot {verb} {}: {source}", path.display())]
    File { verb: &'static str, path: PathBuf, source: io::Error },
    #[error("the connection file asks for the signature scheme `{0}`, and wana has only hmac-sha256")]
    Scheme(String),
    #[error(transparent)]
    Jupyter(#[from] jupyter_zmq_client::RuntimeError),
    #[error(transparent)]
    System(#[from] io::Error),
}

/// Serves the client that wrote `connection_file`, until it asks for a shutdown.
pub fn serve(connection_file: &Path) -> Result<(), KernelError> {
    let connection: jupyter_protocol::ConnectionInfo = fs::read(connection_file)
        .and_then(|bytes| Ok(serde_json::from_slice(&bytes)?))
        .map_err(|source| KernelError::File { verb: "read", path: connection_file.to_owned(), source })?;
    if !connection.key.is_empty() && connection.signature_scheme != "hmac-sha256" {
        return Err(KernelError::Scheme(connection.signature_scheme));
    }
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(wire::serve(&connection))
}
