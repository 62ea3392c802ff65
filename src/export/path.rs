//! The one file that an export writes. It is never a source of the course, and never half written.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::build::Built;
use crate::course::{CACHE_FOLDER, SOURCE_FOLDERS};
use crate::disk::{real_path, write_atomically};
use crate::source::Diagnostic;

pub struct ExportPath {
    path: PathBuf,
    real: PathBuf,
}

impl ExportPath {
    /// Refuses a folder, a place among the sources of the course at `root`, and a file of another kind than `extensions`.
    pub fn new(path: &Path, root: &Path, extensions: &[&str]) -> Result<Self, Diagnostic> {
        let this = Self { path: path.to_owned(), real: real_path(path) };
        let has_extension =
            |extension: &&str| this.real.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        let holds_it = |name: &&str| {
            let mut entries = WalkDir::new(root.join(name)).follow_links(true).into_iter().flatten();
            this.real.starts_with(real_path(&root.join(name)))
                || entries.any(|entry| entry.path_is_symlink() && this.real.starts_with(real_path(entry.path())))
        };
        let reason = if this.real.is_dir() {
            "it is a folder".to_owned()
        } else if let Some(name) = SOURCE_FOLDERS.into_iter().chain([CACHE_FOLDER]).find(holds_it) {
            format!("it lies inside the course's `{name}`")
        } else if this.real.exists() && !extensions.iter().any(has_extension) {
            format!("it would replace a file that is no .{} file", extensions[0])
        } else {
            return Ok(this);
        };
        Err(this.refusal(&reason).hint(format!("give `--out` a file of its own, such as `course.{}`", extensions[0])))
    }

    pub fn write(&self, built: &Built, bytes: &[u8]) -> Result<(), Diagnostic> {
        if built.used_files().contains(&*self.real) {
            return Err(self.refusal("a lesson uses that file").hint("give `--out` another name"));
        }
        write_atomically(&self.path, bytes).map_err(|error| Diagnostic::io("write", &self.path, &error))
    }

    fn refusal(&self, reason: &str) -> Diagnostic {
        Diagnostic::error(format!("cannot export to {}: {reason}", self.path.display()))
    }
}
