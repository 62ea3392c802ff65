//! Lets `wana build` see quickly that nothing has changed since the last one.
//!
//! A fingerprint holds a hash of all that a build read and of what it left in the output folder. If both still match, the
//! build would write nothing, and only its warnings need repeating.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::{BuildOptions, Built, OutputFolder};
use crate::cache::{CacheEntry, CacheKey, key, stamp};
use crate::disk::is_hidden;
use crate::runner::python_key;
use crate::source::CellKind;

/// Larger files, such as videos, are told apart by their size and time alone.
const LARGEST_HASHED: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub struct Fingerprint {
    pub pages: usize,
    /// Rendered, in colour.
    pub warnings: Vec<String>,
    sources: CacheKey,
    /// The files that lessons load or link to, which may lie anywhere in the course.
    used: Vec<PathBuf>,
    addresses: Vec<String>,
    runs_python: bool,
    /// A hash of the used files, of the written ones, and of the Python that ran.
    rest: CacheKey,
}

/// The fingerprints of one course and one output folder.
pub struct Fingerprints<'a> {
    output: &'a OutputFolder,
    cache: PathBuf,
    entry: CacheEntry,
    /// Taken before the build reads anything, so that a save during the build is seen by the next.
    sources: CacheKey,
}

impl<'a> Fingerprints<'a> {
    pub fn new(root: &Path, options: &BuildOptions, output: &'a OutputFolder) -> Self {
        let is_visible = |entry: &DirEntry| !is_hidden(entry.file_name());
        let walk = |name| {
            WalkDir::new(root.join(name)).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible)
        };
        let entries: Vec<_> = crate::course::SOURCE_FOLDERS.into_iter().flat_map(walk).collect();
        let entry_key = |entry: &walkdir::Result<DirEntry>| match entry {
            Ok(entry) => key(&(
                entry.path().to_string_lossy(),
                entry.path_is_symlink().then(|| entry.path().canonicalize().ok()),
                contents(entry.path()),
            )),
            Err(error) => key(&error.to_string()),
        };
        let sources =
            key(&(options.strict, options.skip_python, entries.par_iter().map(entry_key).collect::<Vec<_>>()));
        let cache = root.join(crate::course::CACHE_FOLDER);
        Self { entry: CacheEntry::new(Some(&cache), output.folder(), "fingerprint"), output, cache, sources }
    }

    /// The last build's fingerprint, if it still holds.
    pub fn valid(&self) -> Option<Fingerprint> {
        self.entry.read().filter(|fingerprint: &Fingerprint| {
            fingerprint.sources == self.sources && fingerprint.rest == self.rest(fingerprint)
        })
    }

    /// Records a build whose files have just been written.
    pub fn save(&self, built: &Built) {
        let mut cells = built.course.pages.iter().flat_map(|page| &page.lesson.cells);
        let mut fingerprint = Fingerprint {
            pages: built.pages.len(),
            warnings: built.diagnostics.iter().map(|warning| warning.render(true)).collect(),
            sources: self.sources,
            used: built.used_files().into_iter().map(Path::to_owned).collect(),
            addresses: built.files().iter().map(|file| file.address.to_owned()).collect(),
            runs_python: cells.any(|cell| matches!(cell.kind, CellKind::Python { .. })),
            rest: CacheKey::default(),
        };
        fingerprint.rest = self.rest(&fingerprint);
        self.entry.write(&fingerprint);
    }

    fn rest(&self, fingerprint: &Fingerprint) -> CacheKey {
        let used: Vec<_> = fingerprint.used.par_iter().map(|path| contents(path)).collect();
        let addresses = fingerprint.addresses.iter().map(String::as_str).chain([super::output::MANIFEST]);
        let written: Vec<_> = addresses.map(|address| stamp(&self.output.folder().join(address))).collect();
        key(&(used, written, fingerprint.runs_python.then(|| python_key(&self.cache))))
    }
}

fn contents(path: &Path) -> Option<CacheKey> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    if metadata.len() > LARGEST_HASHED {
        return Some(key(&stamp(path)));
    }
    Some(blake3::Hasher::new().update_reader(File::open(path).ok()?).ok()?.finalize().into())
}
