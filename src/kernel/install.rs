//! Registers the kernel with Jupyter.

use std::env;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::KernelError;
use crate::disk::write_atomically;

/// Writes the kernel's description for this user, or under `prefix`, and returns its folder.
pub fn install(prefix: Option<&Path>) -> Result<PathBuf, KernelError> {
    let data = match (prefix, env::var_os("JUPYTER_DATA_DIR").filter(|folder| !folder.is_empty())) {
        (Some(prefix), _) => prefix.join("share").join("jupyter"),
        (None, Some(chosen)) => chosen.into(),
        (None, None) => jupyter_zmq_client::user_data_dir()?,
    };
    let folder = data.join("kernels").join("wana");
    let description = json!({
        "argv": [env::current_exe()?.to_string_lossy(), "kernel", "start", "{connection_file}"],
        "display_name": "wana",
        "language": "starlark",
        "interrupt_mode": "message",
        "metadata": { "debugger": false },
    });
    let path = folder.join("kernel.json");
    write_atomically(&path, format!("{description:#}\n").as_bytes()).map_err(|source| KernelError::File {
        verb: "write",
        path,
        source,
    })?;
    Ok(folder)
}
