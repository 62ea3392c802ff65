//! Files, byte spans and diagnostics.
//!
//! Every phase points at text with a [`Span`] into a [`SourceFile`], and reports by adding a [`Diagnostic`] to a
//! list, so that one run finds every fault.

mod cell;
mod diagnostic;
mod excerpt;
mod file;
mod hash;
mod ipynb;
mod report;
mod suggest;

pub use cell::{Cell, CellId, CellKind};
pub use diagnostic::{Diagnostic, Place, Severity, abridge, has_errors};
pub use excerpt::Excerpt;
pub use file::{Edit, Position, SourceFile, Span};
pub use hash::short_hash;
pub use ipynb::FenceMetadata;
pub use suggest::did_you_mean;
