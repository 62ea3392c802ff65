//! Other forms of a built course: bundles, notebooks and question banks.

mod destination;
pub mod ipynb;
mod markup;
pub mod moodle;
pub mod single;
pub mod zip;

pub use destination::Destination;
