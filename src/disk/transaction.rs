//! Replaces several files of a course together, or none of them.
//!
//! A plan that names the files is saved first. Each new file is then written beside the one that it replaces, which
//! is the step that a full disk stops. Renaming the plan commits it, and only then are the files renamed into place.
//! Whatever reads the course calls [`settle_interrupted`] first, which drops a plan and completes a commitment.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{read_if_there, stays_inside};
use crate::source::{Diagnostic, SourceFile, short_hash};

const PLAN: &str = ".wana-plan";
const COMMITMENT: &str = ".wana-commitment";
const VERSION: u32 = 1;

/// New contents for one file.
#[derive(Debug, Clone)]
pub struct Replacement {
    pub path: PathBuf,
    /// What the file held when it was read, or `None` if it is new.
    pub old: Option<Vec<u8>>,
    pub new: Vec<u8>,
}

impl Replacement {
    pub fn of(file: &SourceFile, new: Vec<u8>) -> Self {
        Self { path: file.path().to_owned(), old: Some(file.bytes()), new }
    }
}

#[derive(Serialize, Deserialize)]
struct Plan {
    version: u32,
    steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
struct Step {
    /// Under the course's folder, with symbolic links followed.
    path: PathBuf,
    old: Option<String>,
}

/// Writes all of `files`, which lie under `root`, or none. It refuses if one has changed since it was read.
pub fn replace_together(root: &Path, files: &[Replacement]) -> Result<(), Diagnostic> {
    if files.is_empty() {
        return Ok(());
    }
    let _lock = lock(root)?;
    settle(root)?;
    let steps = files.iter().map(|file| Step::new(root, file)).collect::<Result<_, _>>()?;
    let plan = Plan { version: VERSION, steps };
    let staged = plan.stage(root, files);
    let settled = settle(root);
    staged.map_err(|error| error.hint("nothing was changed")).and(settled)
}

/// Leaves the course at `root` as it was before, or as it is after, a replacement that was killed.
pub fn settle_interrupted(root: &Path) -> Result<(), Diagnostic> {
    if !root.join(PLAN).exists() && !root.join(COMMITMENT).exists() {
        return Ok(());
    }
    let _lock = lock(root)?;
    settle(root)
}

fn lock(root: &Path) -> Result<File, Diagnostic> {
    let path = root.join(".wana/writing.lock");
    super::lock(&path).map_err(|error| Diagnostic::io("write", &path, &error))
}

fn settle(root: &Path) -> Result<(), Diagnostic> {
    for name in [PLAN, COMMITMENT] {
        let path = root.join(name);
        let Some(bytes) = read_if_there(&path)? else { continue };
        let plan = serde_json::from_slice::<Plan>(&bytes).ok().filter(Plan::is_sound);
        match plan {
            Some(plan) if name == PLAN => plan.steps.iter().for_each(|step| step.abandon(root)),
            Some(plan) => plan.steps.iter().try_for_each(|step| step.complete(root))?,
            // It was cut short, so nothing was written after it.
            None if name == PLAN => {}
            None => return Err(Diagnostic::error(format!("cannot read {}", path.display())).hint("remove it")),
        }
        fs::remove_file(&path).map_err(|error| Diagnostic::io("remove", &path, &error))?;
    }
    Ok(())
}

impl Plan {
    fn is_sound(&self) -> bool {
        self.version == VERSION && self.steps.iter().all(|step| stays_inside(&step.path))
    }

    fn stage(&self, root: &Path, files: &[Replacement]) -> Result<(), Diagnostic> {
        let plan = root.join(PLAN);
        let saved = serde_json::to_vec(self).map_err(io::Error::other).and_then(|bytes| save(&plan, &bytes, None));
        saved.map_err(|error| Diagnostic::io("write", &plan, &error))?;
        for (step, file) in self.steps.iter().zip(files) {
            let permissions = fs::metadata(&file.path).ok().map(|metadata| metadata.permissions());
            let saved = save(&step.waiting(root), &file.new, permissions);
            saved.map_err(|error| Diagnostic::io("write", &file.path, &error))?;
        }
        for (step, file) in self.steps.iter().zip(files) {
            if !step.is_unchanged(root)? {
                return Err(Diagnostic::error(format!("{} has changed since it was read", file.path.display())));
            }
        }
        fs::rename(&plan, root.join(COMMITMENT)).map_err(|error| Diagnostic::io("write", &plan, &error))
    }
}

impl Step {
    fn new(root: &Path, file: &Replacement) -> Result<Self, Diagnostic> {
        let refuse = |reason: &str| Diagnostic::error(format!("cannot write {}: {reason}", file.path.display()));
        if fs::metadata(&file.path).is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(refuse("it is read-only").hint("nothing was changed"));
        }
        let (real, root) = (super::real_path(&file.path), super::real_path(&root.join(".")));
        let path = real.strip_prefix(root).map_err(|_| refuse("it lies outside the course"))?;
        Ok(Self { path: path.to_owned(), old: file.old.as_deref().map(digest) })
    }

    /// Hidden, so that it is no lesson.
    fn waiting(&self, root: &Path) -> PathBuf {
        let name = self.path.file_name().unwrap_or_default();
        root.join(&self.path).with_file_name(format!(".wana-new-{}", short_hash(name.as_encoded_bytes(), 16)))
    }

    fn is_unchanged(&self, root: &Path) -> Result<bool, Diagnostic> {
        Ok(read_if_there(&root.join(&self.path))?.as_deref().map(digest) == self.old)
    }

    fn abandon(&self, root: &Path) {
        let _ = fs::remove_file(self.waiting(root));
        // The folders of a new file go too; the first that is not empty stops this.
        let folders =
            self.path.ancestors().skip(1).take_while(|folder| self.old.is_none() && folder.parent().is_some());
        let _ = folders.map(|folder| root.join(folder)).try_for_each(fs::remove_dir);
    }

    fn complete(&self, root: &Path) -> Result<(), Diagnostic> {
        let (waiting, path) = (self.waiting(root), root.join(&self.path));
        if !waiting.exists() {
            return Ok(());
        } else if !self.is_unchanged(root)? {
            let message = format!("{} was edited after an import that did not finish", path.display());
            let hint =
                format!("the imported version is {}; take what you need from it, then remove it", waiting.display());
            return Err(Diagnostic::error(message).hint(hint));
        }
        let failed = |error| Diagnostic::io("write", &path, &error).hint("the next wana command will try again");
        fs::rename(&waiting, &path).map_err(failed)
    }
}

fn save(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let _ = fs::remove_file(path);
    let mut file = File::create_new(path)?;
    permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
    file.write_all(bytes)?;
    file.sync_all()
}

fn digest(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}
