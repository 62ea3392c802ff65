//! What is kept between builds to save work: the results of cells, the choice of Python, and what a build last wrote.
//!
//! An entry is one file, named after its owner and not its content, so the cache does not grow with edits. The caller
//! stores a [`CacheKey`] with the value to tell whether it is current. An entry is replaced in one step, and starts with
//! a checksum that also covers this binary: one that is damaged, or that another wana wrote, reads as empty.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::disk::write_atomically;
use crate::source::short_hash;

/// A hash of everything that a result depends on.
pub type CacheKey = [u8; blake3::OUT_LEN];

pub fn key(inputs: &impl Serialize) -> CacheKey {
    let bytes = postcard::to_stdvec(inputs).expect("the inputs of a key are plain data");
    blake3::hash(&bytes).into()
}

/// For a file that was read at `path`. It also changes if a symbolic link on the way leads somewhere else.
pub fn file_key(path: &Path, bytes: &[u8]) -> CacheKey {
    key(&(path.canonicalize().ok().map(PathBuf::into_os_string), blake3::hash(bytes).as_bytes()))
}

/// A file's size and time, which change when it is written or replaced.
pub type Stamp = Option<(u64, SystemTime)>;

pub fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?.max(SystemTime::UNIX_EPOCH)))
}

fn checksum(payload: &[u8]) -> CacheKey {
    static THIS_BUILD: LazyLock<CacheKey> =
        LazyLock::new(|| key(&(env!("CARGO_PKG_VERSION"), std::env::current_exe().ok().and_then(|exe| stamp(&exe)))));
    blake3::keyed_hash(&THIS_BUILD, payload).into()
}

/// The folder of the entries, inside the cache.
const ENTRIES: &str = "cells";

/// Removes every entry.
pub fn clear(cache: &Path) {
    let _ = fs::remove_dir_all(cache.join(ENTRIES));
}

/// One file of the cache. With no cache, it stores nothing.
#[derive(Debug)]
pub struct CacheEntry(Option<PathBuf>);

impl CacheEntry {
    /// The entry of one `kind` that belongs to the path `owner`, in the folder `cache`.
    pub fn new(cache: Option<&Path>, owner: &Path, kind: &str) -> Self {
        let name = || short_hash(owner.as_os_str().as_encoded_bytes(), 24);
        Self(cache.map(|cache| cache.join(ENTRIES).join(format!("{}.{kind}", name()))))
    }

    /// `None` if the entry is missing or cannot be trusted.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let bytes = fs::read(self.0.as_ref()?).ok()?;
        let (sum, payload) = bytes.split_first_chunk()?;
        (*sum == checksum(payload)).then(|| postcard::from_bytes(payload).ok())?
    }

    /// A cache that cannot be written only makes the next build slower, so that is no error.
    pub fn write(&self, value: &impl Serialize) {
        if let Some(path) = &self.0
            && let Ok(payload) = postcard::to_stdvec(value)
        {
            let _ = write_atomically(path, &[&checksum(&payload), &payload[..]].concat());
        }
    }
}
