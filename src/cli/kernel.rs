//! `wana kernel`

use std::path::PathBuf;

use super::{Status, report};
use crate::kernel;
use crate::source::Diagnostic;

#[derive(clap::Subcommand)]
pub enum KernelCommand {
    /// Register the Jupyter kernel, named `wana`
    Install {
        /// Install under DIR/share/jupyter, such as a virtual environment [default: for this user]
        #[arg(long, value_name = "DIR")]
        prefix: Option<PathBuf>,
    },
    /// Serve a Jupyter client. Jupyter runs this itself
    #[command(hide = true)]
    Start { connection_file: PathBuf },
}

impl KernelCommand {
    pub fn run(self) -> Status {
        let outcome = match self {
            Self::Install { prefix } => kernel::install(prefix.as_deref())
                .map(|folder| report::tell(&format!("Installed the kernel `wana` in {}.", folder.display()))),
            Self::Start { connection_file } => kernel::serve(&connection_file),
        };
        outcome.map_or_else(|error| report::wrong_call(&Diagnostic::error(error.to_string())), |()| Status::Success)
    }
}
