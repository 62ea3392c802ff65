//! The folder that an export of several files writes. People go on to edit those files, so a manifest holds the hash
//! of each, and an export replaces or removes only what is still as it was written.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::disk::{read_if_there, remove_empty_folders, stays_inside, write_atomically};
use crate::source::{Diagnostic, short_hash};

/// A line for each file: its hash, a space and its name.
const MANIFEST: &str = ".wana-export";

fn line(name: &str, bytes: &[u8]) -> String {
    format!("{} {name}\n", short_hash(bytes, 32))
}

/// Makes `folder` hold `files`, and none of `withdrawn`. Unless `force` is set, it changes nothing if that would lose
/// someone's work.
pub fn write_folder(
    folder: &Path,
    files: &BTreeMap<String, Vec<u8>>,
    withdrawn: &[String],
    force: bool,
) -> Result<(), Diagnostic> {
    let manifest = read_if_there(&folder.join(MANIFEST))?.unwrap_or_default();
    let manifest = String::from_utf8_lossy(&manifest);
    let is_unedited = |(entry, name): &(&str, &str)| {
        stays_inside(name.as_ref()) && fs::read(folder.join(name)).is_ok_and(|there| line(name, &there) == *entry)
    };
    let entries =
        manifest.split_inclusive('\n').filter_map(|entry| Some((entry, entry.strip_suffix('\n')?.split_once(' ')?.1)));
    let own: BTreeMap<&str, &str> = entries.filter(is_unedited).map(|(entry, name)| (name, entry)).collect();
    let differs =
        |&(name, bytes): &(&String, &Vec<u8>)| !fs::read(folder.join(name)).is_ok_and(|there| there == *bytes);
    let changed: BTreeMap<&String, &Vec<u8>> = files.iter().filter(differs).collect();

    let is_in_the_way = |name: &&String| !force && !own.contains_key(name.as_str()) && folder.join(name).exists();
    if let Some(name) = changed.keys().copied().find(is_in_the_way) {
        let error = Diagnostic::error(format!("{} already exists", folder.join(name).display()));
        return Err(error.hint("choose another folder, or add `--force`"));
    }
    let withdrawn = withdrawn.iter().filter(|name| !files.contains_key(*name));
    if let Some(name) = withdrawn.clone().find(is_in_the_way) {
        let error =
            Diagnostic::error(format!("{} is a copy of a lesson that is now a draft", folder.join(name).display()));
        return Err(error.hint("it may have been edited; move it away, or add `--force` to delete it"));
    }

    let write = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        write_atomically(&path, bytes).map_err(|error| Diagnostic::io("write", &path, &error))
    };
    let is_own = |name: &String| changed.contains_key(name) || own.contains_key(name.as_str());
    let new: String = files.iter().filter(|(name, _)| is_own(name)).map(|(name, bytes)| line(name, bytes)).collect();
    // While the files change, the manifest knows both versions, in case this is killed.
    write(MANIFEST, (own.values().copied().collect::<String>() + &new).as_bytes())?;
    for name in own.keys().copied().filter(|name| !files.contains_key(*name)).chain(withdrawn.map(String::as_str)) {
        let path = folder.join(name);
        if path.exists() {
            fs::remove_file(&path).map_err(|error| Diagnostic::io("remove", &path, &error))?;
            remove_empty_folders(&path, folder);
        }
    }
    changed.iter().try_for_each(|(name, bytes)| write(name, bytes))?;
    write(MANIFEST, new.as_bytes())
}
