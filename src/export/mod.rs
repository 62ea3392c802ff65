//! Other forms of a built course: bundles, notebooks and question banks.

mod css;
mod folder;
pub mod ipynb;
pub mod moodle;
mod path;
pub mod single;
pub mod zip;

pub use path::ExportPath;
