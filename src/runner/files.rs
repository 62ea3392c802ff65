//! The files that a lesson's cells `load`.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::RunnerOptions;
use crate::cache::{self, CacheKey};
use crate::disk::{Outside, read_up_to, resolve_inside, without_dots};
use crate::interpreter::{CellError, CodeSpan, Origin, SourceText};
use crate::limits::Limits;
use crate::source::{SourceFile, did_you_mean};

/// One `load`, and what it found.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Dependency {
    from: Option<String>,
    name: String,
    found: CacheKey,
}

#[derive(Debug)]
pub struct LoadedFiles<'n> {
    options: &'n RunnerOptions,
    /// The folder of the lesson.
    folder: PathBuf,
    /// By their path inside the course.
    read: HashMap<String, Arc<SourceFile>>,
    pub dependencies: Vec<Dependency>,
    /// Every file that was asked for, whether or not it could be read.
    pub asked: BTreeSet<PathBuf>,
}

impl<'n> LoadedFiles<'n> {
    pub fn new(options: &'n RunnerOptions, folder: &Path) -> Self {
        Self { options, folder: folder.into(), read: HashMap::new(), dependencies: Vec::new(), asked: BTreeSet::new() }
    }

    pub fn get(&self, path: &str) -> Option<&Arc<SourceFile>> {
        self.read.get(path)
    }

    /// Whether each `load` still finds the same file with the same text.
    pub fn still_match(&mut self, dependencies: &[Dependency]) -> bool {
        dependencies.iter().all(|Dependency { from, name, found }| {
            self.load(from.as_deref(), name).is_ok_and(|loaded| cache::key(&loaded) == *found)
        })
    }

    /// Reads `name` from beside the loaded file `from`, or else from beside the lesson.
    pub fn load(&mut self, from: Option<&str>, name: &str) -> Result<SourceText, CellError> {
        let root = &self.options.root;
        let folder = from.map_or(self.folder.clone(), |from| root.join(from).with_file_name(""));
        let path = folder.join(name);
        let real = resolve_inside(root, &path);
        self.asked.extend(real.as_ref().ok().cloned().or_else(|| std::path::absolute(&path).ok()));
        let real = real.map_err(|outside| load_error(name, &path, &outside))?;
        let real_root = root.canonicalize().unwrap_or_default();
        let inside = real.strip_prefix(real_root).unwrap_or(&real).to_string_lossy().into_owned();
        let shown = without_dots(&root.join(&inside));
        let file = self.read_file(name, &shown)?;
        let source = CodeSpan { origin: Origin::File(inside.clone()), span: 0..0 };
        let loaded = SourceText { text: file.text().to_owned(), source };
        let found = cache::key(&loaded);
        self.dependencies.push(Dependency { from: from.map(str::to_owned), name: name.to_owned(), found });
        self.read.insert(inside, file);
        Ok(loaded)
    }

    fn read_file(&self, name: &str, path: &Path) -> Result<Arc<SourceFile>, CellError> {
        let megabytes = self.options.limits.lesson_mb;
        let cannot = |why: &str| CellError::new(format!("cannot load `{name}`: {why}"));
        read_up_to(path, megabytes.saturating_mul(1_000_000))
            .and_then(|bytes| bytes.map(|bytes| SourceFile::decode(path, &bytes)).transpose())
            .map_err(|error| cannot(&error.message).maybe_hint(error.hint.map(String::from)))?
            .ok_or_else(|| {
                cannot(&format!("it is larger than the limit of {megabytes} MB")).hint(Limits::hint("lesson_mb"))
            })
    }
}

fn load_error(name: &str, path: &Path, outside: &Outside) -> CellError {
    let error = CellError::new(format!("cannot load `{name}`: {outside}"));
    if let Outside::Escapes = outside {
        return error.hint("copy the file into the course");
    }
    let entries = fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten();
    let neighbours: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    let wanted = path.with_extension("star");
    let wanted = wanted.file_name().unwrap_or_default().to_string_lossy();
    error
        .hint("the path starts at the folder of the file that holds the `load`")
        .maybe_hint(did_you_mean(&wanted, neighbours.iter().map(String::as_str)))
}
