//! The files that go to a translator, and the import of those that come back.
//!
//! An `Outgoing` gathers what every form says of each segment, including a `Ticket` that records what it read when
//! it left. Each form has a module that writes it, and that reads it back into a [`Reply`]. [`import`] compares a reply
//! with the course as it is by then, and works out the new files.

mod desk;
pub mod import;
mod outgoing;
mod po;
mod reply;
mod sheet;
mod tbx;
mod ticket;

use std::path::Path;

pub use reply::Reply;

use crate::build::Built;
use crate::source::Diagnostic;
use crate::translate::Catalogue;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Desk,
    Po,
    Workbook,
    Tbx,
}

impl Form {
    pub const ENDINGS: [&str; 4] = ["html", "po", "xlsx", "tbx"];

    /// The form that the ending of `path` picks.
    pub fn of(path: &Path) -> Result<Self, Diagnostic> {
        match ending(path).as_str() {
            "html" => Ok(Self::Desk),
            "po" => Ok(Self::Po),
            "xlsx" => Ok(Self::Workbook),
            "tbx" => Ok(Self::Tbx),
            _ => Err(Diagnostic::error(format!("cannot tell what kind of file {} is to be", path.display()))
                .hint("end it with .html for the review desk, .po, .xlsx or .tbx")),
        }
    }

    /// The file for `catalogue`, which is of the course that was `built`.
    pub fn write(self, built: &Built, catalogue: &Catalogue<'_>) -> Result<Vec<u8>, Diagnostic> {
        let outgoing = outgoing::Outgoing::new(built, catalogue);
        match self {
            Self::Desk => desk::write(&outgoing).map(String::into_bytes),
            Self::Po => Ok(po::write(&outgoing).into_bytes()),
            Self::Workbook => sheet::write(&outgoing),
            Self::Tbx => Ok(tbx::write(&outgoing).into_bytes()),
        }
    }
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
