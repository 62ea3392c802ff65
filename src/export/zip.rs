//! The site as a zip file, the same to the byte for the same course.

use std::fs::File;
use std::io::Cursor;

use rayon::prelude::*;
use zip::result::ZipError;
use zip::write::{PreparedZipFile, SimpleFileOptions};
use zip::{DateTime, System, ZipArchive, ZipWriter};

use crate::build::{Built, OutputFile};
use crate::course::INDEX;
use crate::html::SEARCH_INDEX;
use crate::source::Diagnostic;

/// `index.html` stands at the top, where hosts and learning platforms look for it.
pub fn archive(built: &Built) -> Result<Vec<u8>, Diagnostic> {
    let failed = |error: ZipError| Diagnostic::error(format!("cannot make the zip file: {error}"));
    let options =
        SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT).system(System::Unix).unix_permissions(0o644);
    let compress =
        |file: &OutputFile<'_>| PreparedZipFile::from_data(file.address, options, &file.bytes()?).map_err(failed);
    let compressed: Vec<PreparedZipFile> = built.files().par_iter().map(compress).collect::<Result<_, _>>()?;
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.add_prepared_files(compressed).and_then(|()| writer.finish()).map(Cursor::into_inner).map_err(failed)
}

/// Whether `file` is what [`archive`] gave. A file that someone has added to it has a date.
pub fn is_export(file: File) -> bool {
    ZipArchive::new(file).is_ok_and(|mut zip| {
        let count = zip.len();
        let is_undated = |at| zip.by_index_raw(at).is_ok_and(|entry| entry.last_modified() == Some(DateTime::DEFAULT));
        (0..count).all(is_undated) && [INDEX, SEARCH_INDEX].iter().all(|name| zip.index_for_name(name).is_some())
    })
}
