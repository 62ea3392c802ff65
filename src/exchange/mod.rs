//! The files that go to a translator, and the import of those that come back.
//!
//! The two directions share only the file formats and the check code:
//!
//! - Out: `export` gathers what a translator is told of each segment, and a format (`desk`, `po`, `sheet`, `tbx`)
//!   writes it. This needs a built course, and changes nothing in it.
//! - In: a format reads a file into a [`Reply`], and [`import`] works out the course's new files. This runs no cell,
//!   and uses nothing of `export`.

mod check_code;
mod desk;
mod export;
mod format;
pub mod import;
mod po;
mod reply;
mod sheet;
mod tbx;
mod xml;

pub use format::FileFormat;
pub use reply::Reply;
