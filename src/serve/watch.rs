//! Which files of the course have changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::build::Built;
use crate::course::SOURCE_FOLDERS;
use crate::disk::is_hidden;
use crate::source::Diagnostic;

/// The events of one save come closer together than this.
const QUIET: Duration = Duration::from_millis(2);
/// An editor that has emptied or moved a file has usually put the new text there within this.
const MID_SAVE: Duration = Duration::from_millis(80);

/// Watches folders, not files, since a save by rename replaces the file.
pub struct Watcher {
    root: PathBuf,
    notifier: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Files that lessons load or link to from outside the source folders.
    others: BTreeSet<PathBuf>,
}

impl Watcher {
    pub fn new(root: &Path) -> Result<Self, Diagnostic> {
        let fault = |error: notify::Error| Diagnostic::error(format!("cannot watch {}: {error}", root.display()));
        let root = root.canonicalize().map_err(|error| Diagnostic::io("watch", root, &error))?;
        let (sender, events) = mpsc::channel();
        let mut notifier = notify::recommended_watcher(sender).map_err(fault)?;
        notifier.watch(&root, RecursiveMode::NonRecursive).map_err(fault)?;
        for folder in SOURCE_FOLDERS.map(|name| root.join(name)).iter().filter(|folder| folder.is_dir()) {
            notifier.watch(folder, RecursiveMode::Recursive).map_err(fault)?;
        }
        Ok(Self { root, notifier, events, others: BTreeSet::new() })
    }

    /// Also watches what `built` has read from elsewhere in the course.
    pub fn follow(&mut self, built: &Built) {
        for path in built.used_files().into_iter().filter_map(|path| path.canonicalize().ok()) {
            if !self.is_source(&path) {
                let _ = self.notifier.watch(path.parent().unwrap_or(&path), RecursiveMode::NonRecursive);
                self.others.insert(path);
            }
        }
    }

    fn is_source(&self, path: &Path) -> bool {
        let in_sources =
            |path: &Path| SOURCE_FOLDERS.iter().any(|folder| path.starts_with(folder)) && !path.iter().any(is_hidden);
        self.others.contains(path) || path.strip_prefix(&self.root).is_ok_and(in_sources)
    }

    /// Waits for a save, and gives the changed paths relative to the course's folder.
    pub fn wait(&mut self) -> Vec<PathBuf> {
        let mut changed: BTreeSet<PathBuf> = BTreeSet::new();
        loop {
            let is_mid_save = |path: &PathBuf| {
                path.metadata().map_or(path.extension().is_some(), |file| file.is_file() && file.len() == 0)
            };
            let timeout = match changed.iter().filter(|path| crate::course::is_lesson(path)).any(is_mid_save) {
                _ if changed.is_empty() => Duration::MAX,
                true => MID_SAVE,
                false => QUIET,
            };
            match self.events.recv_timeout(timeout) {
                Ok(Ok(event)) if matches!(event.kind, EventKind::Access(_)) => {}
                Ok(Ok(event)) if !event.need_rescan() => {
                    changed.extend(event.paths.into_iter().filter(|path| self.is_source(path)))
                }
                // Events were lost, so anything may have changed.
                Ok(_) => drop(changed.insert(self.root.join("lessons"))),
                Err(_) => break,
            }
        }
        for folder in SOURCE_FOLDERS.map(|name| self.root.join(name)).iter().filter(|folder| changed.contains(*folder))
        {
            let _ = self.notifier.watch(folder, RecursiveMode::Recursive);
        }
        changed.iter().filter_map(|path| path.strip_prefix(&self.root).ok().map(Path::to_owned)).collect()
    }
}
