//! Reading only inside a course, and writing so that no file is ever half there.

mod transaction;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

pub use transaction::{Replacement, recover_interrupted, replace_together};

use crate::source::{Diagnostic, SourceFile};

#[derive(Debug, thiserror::Error)]
pub enum Outside {
    #[error("there is no such file")]
    Missing,
    #[error("it lies outside the course")]
    Escapes,
}

/// The real path of the file `path`, with symbolic links followed, provided that it lies inside `root`.
pub fn resolve_inside(root: &Path, path: &Path) -> Result<PathBuf, Outside> {
    let real = path.canonicalize().ok().filter(|real| real.is_file()).ok_or(Outside::Missing)?;
    let root = root.canonicalize().map_err(|_| Outside::Missing)?;
    if real.starts_with(root) { Ok(real) } else { Err(Outside::Escapes) }
}

/// Whether `path`, joined to a folder, cannot climb out of it.
pub fn stays_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_)))
}

/// `path` with no `.` in it, as messages name it. The current folder becomes the empty path.
pub fn without_dots(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// `None` for a file of more than `max_bytes`.
pub fn read_up_to(path: &Path, max_bytes: u64) -> Result<Option<Vec<u8>>, Diagnostic> {
    let read = || {
        let mut file = File::open(path)?;
        if file.metadata()?.len() > max_bytes {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    };
    read().map_err(|error| Diagnostic::io("read", path, &error))
}

pub fn read_text(path: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
    SourceFile::decode(path, &fs::read(path).map_err(|error| Diagnostic::io("read", path, &error))?)
}

pub fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, Diagnostic> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Diagnostic::io("read", path, &error)),
    }
}

/// Waits until no other process holds the lock file `path`, and holds it until the result is dropped.
pub fn lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::options().create(true).append(true).open(path)?;
    file.lock().map(|()| file)
}

/// Marks a step of a writer, at which a test can stop the process as a kill would.
///
/// With `WANA_FAIL_POINT=N`, a debug build prints the name of the Nth point that it reaches, and exits with no clean-up.
/// In a release build this does nothing.
#[cfg_attr(not(debug_assertions), expect(unused_variables))]
pub fn fail_point(name: &str) {
    #[cfg(debug_assertions)]
    {
        use std::sync::atomic::{AtomicUsize, Ordering};
        static REACHED: AtomicUsize = AtomicUsize::new(0);
        let number = REACHED.fetch_add(1, Ordering::Relaxed) + 1;
        if std::env::var("WANA_FAIL_POINT").is_ok_and(|wanted| wanted.parse() == Ok(number)) {
            eprintln!("fail point: {name}");
            std::process::exit(137);
        }
    }
}

/// Replaces or creates `path` and its folders in one step, keeping the permissions of a file that was there.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `File::create_new` honours the umask, where a plain temporary file would be private to its owner.
    let mut file = tempfile::Builder::new().prefix(".wana-").make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path)?;
    Ok(())
}

/// Writes `files` under `folder`. Unless `force` is set, it writes none if one would replace something different.
pub fn write_new_files(
    folder: &Path,
    files: impl IntoIterator<Item = (String, Vec<u8>)>,
    force: bool,
) -> Result<(), Diagnostic> {
    let mut files: Vec<_> = files.into_iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
    files.retain(|(path, bytes)| !fs::read(path).is_ok_and(|there| there == *bytes));
    if let Some((path, _)) = files.iter().find(|(path, _)| !force && path.exists()) {
        return Err(Diagnostic::error(format!("{} already exists", path.display()))
            .hint("choose another folder, or add `--force`"));
    }
    files.iter().try_for_each(|(path, bytes)| {
        write_atomically(path, bytes).map_err(|error| Diagnostic::io("write", path, &error))
    })
}

/// Like `canonicalize`, for a path whose end need not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}
