//! Results kept between builds.
//!
//! The cache is a folder of slots, two for each lesson, so it does not grow with edits. A slot is replaced in one
//! step and starts with a checksum that also covers this build of wana: one that is damaged or foreign reads as empty.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::disk::write_atomically;
use crate::source::short_hash;

/// A hash of everything that a result depends on.
pub type Key = [u8; blake3::OUT_LEN];

pub fn key(inputs: &impl Serialize) -> Key {
    let bytes = postcard::to_stdvec(inputs).expect("the inputs of a key are plain data");
    blake3::hash(&bytes).into()
}

/// Changes when the program at `path` is replaced.
pub fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?.max(SystemTime::UNIX_EPOCH)))
}

fn checksum(payload: &[u8]) -> Key {
    static THIS_BUILD: LazyLock<Key> =
        LazyLock::new(|| key(&(env!("CARGO_PKG_VERSION"), std::env::current_exe().ok().and_then(|exe| stamp(&exe)))));
    blake3::keyed_hash(&THIS_BUILD, payload).into()
}

const SLOTS: &str = "cells";

/// Empties every slot.
pub fn clear(cache: &Path) {
    let _ = fs::remove_dir_all(cache.join(SLOTS));
}

/// One file of the cache. With no cache, it stores nothing.
#[derive(Debug)]
pub struct Slot(Option<PathBuf>);

impl Slot {
    /// The slot for results of one `kind` that belong to the file `owner`.
    pub fn new(cache: Option<&Path>, owner: &Path, kind: &str) -> Self {
        let name = || short_hash(owner.as_os_str().as_encoded_bytes(), 24);
        Self(cache.map(|cache| cache.join(SLOTS).join(format!("{}.{kind}", name()))))
    }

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
