//! The files of a course as they are at one moment, and the folders in which a change to them would show.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::cache::{Stamp, stamp};
use crate::course::{CONTEXT_FILES, SOURCE_FOLDERS};
use crate::disk::{is_ignored, real_path, walk_sources};

/// A source has two paths: the one by which the course names it, and the real one, at which the system reports changes.
#[derive(Default)]
pub struct SourceTree {
    /// By the course's paths, each with its real path.
    files: BTreeMap<PathBuf, (PathBuf, Stamp)>,
    by_real_path: HashMap<PathBuf, Vec<PathBuf>>,
    /// Real folders in which any new file is a source.
    source_folders: HashSet<PathBuf>,
    /// Each folder and symbolic link on the way to a source, under its real folder.
    on_the_way: HashSet<PathBuf>,
    /// The real folders to watch.
    pub folders: BTreeSet<PathBuf>,
}

impl SourceTree {
    /// `used` are the files that lessons load or link to. All paths are absolute.
    pub fn scan(root: &Path, used: &BTreeSet<PathBuf>) -> Self {
        let (mut tree, real_root) = (Self::default(), real_path(root));
        for entry in SOURCE_FOLDERS.into_iter().flat_map(|name| walk_sources(&root.join(name))) {
            let is_direct = entry.as_ref().is_ok_and(|entry| entry.depth() > 0 && !entry.path_is_symlink());
            let path = entry.as_ref().map_or_else(walkdir::Error::path, |entry| Some(entry.path()));
            let Some(path) = path else { continue };
            if !is_direct {
                tree.add_way_to(path, &real_root);
            }
            if path.is_dir() {
                tree.source_folders.insert(real(path));
                tree.folders.insert(real(path));
            } else {
                tree.add_file(path);
            }
        }
        for path in used.iter().chain(&CONTEXT_FILES.map(|name| root.join(name))) {
            tree.add_way_to(path, &real_root);
            tree.add_file(path);
        }
        tree
    }

    fn add_file(&mut self, path: &Path) {
        let real = real(path);
        self.by_real_path.entry(real.clone()).or_default().push(path.to_owned());
        self.files.insert(path.to_owned(), (real, stamp(path)));
    }

    /// Replacing a folder around `path`, or changing a link on the way, changes what `path` names.
    fn add_way_to(&mut self, path: &Path, real_root: &Path) {
        for step in path.ancestors() {
            let (Some(folder), Some(name)) = (step.parent().map(real), step.file_name()) else { continue };
            let step = folder.join(name);
            if self.on_the_way.insert(step.clone())
                && let Ok(target) = step.read_link()
            {
                self.add_way_to(&folder.join(target), real_root);
            }
            self.folders.extend(folder.is_dir().then_some(folder));
            if real_root.starts_with(&step) {
                break;
            }
        }
    }

    /// The course's paths of the file at this real path.
    pub fn names_of(&self, real: &Path) -> &[PathBuf] {
        self.by_real_path.get(real).map_or(&[], Vec::as_slice)
    }

    /// Whether a change at this real path may be one to the course.
    pub fn concerns(&self, real: &Path) -> bool {
        let is_in_sources = real.parent().is_some_and(|folder| self.source_folders.contains(folder));
        (is_in_sources && !real.file_name().is_some_and(is_ignored))
            || self.on_the_way.contains(real)
            || self.by_real_path.contains_key(real)
    }

    /// Notes that the file that the course calls `path` was saved.
    pub fn refresh(&mut self, path: &Path) {
        self.files.entry(path.to_owned()).and_modify(|(_, old)| *old = stamp(path));
    }

    /// The course's paths of the files that differ in `newer`, or that only one of the two has.
    pub fn changes<'a>(&'a self, newer: &'a Self) -> impl Iterator<Item = &'a PathBuf> {
        let differ = move |path: &&PathBuf| self.files.get(*path) != newer.files.get(*path);
        self.files.keys().chain(newer.files.keys()).filter(differ)
    }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| real_path(path))
}
