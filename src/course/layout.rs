//! From the names of files and folders to the order, numbers and addresses of pages.

use std::collections::HashMap;
use std::path::Path;

use walkdir::DirEntry;

use super::{CONTEXT_FILES, Chapter, Context, Page};
use crate::disk::{resolve_inside, walk_sources};
use crate::lesson::{name_in_words, split_number};
use crate::source::Diagnostic;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Location {
    /// Under `lessons`, with `/` between folders: `1-search/6-a-star.md`.
    pub path: String,
    /// Under the site: `search/a-star.html`. It is not percent-encoded.
    pub address: String,
}

impl Location {
    pub fn new(path: String) -> Self {
        let (folders, stem) = split_path(&path);
        let address = format!("{}{}.html", folder_address(folders), slug(stem));
        Self { path, address }
    }

    /// Whether this is the `index.md` of a chapter or of the course.
    pub fn is_index(&self) -> bool {
        self.address.rsplit('/').next() == Some("index.html") && self.address.matches('/').count() <= 1
    }

    /// The folder that this is the `index.md` of, with a final `/`. The course's own index has none.
    pub(super) fn introduced_folder(&self) -> Option<&str> {
        let folder = &self.path[..=self.path.rfind('/')?];
        self.address.ends_with("/index.html").then_some(folder)
    }

    /// A folder's index comes first, then numbered names by number, then the rest by name.
    fn order(&self) -> Vec<(bool, u64, String)> {
        let part = |name: &str| {
            let is_index = name.to_lowercase().starts_with("index.");
            (!is_index, split_number(name).0.unwrap_or(u64::MAX), name.to_lowercase())
        };
        self.path.split('/').map(part).collect()
    }
}

/// The folders, and the file's name without its ending.
fn split_path(path: &str) -> (&str, &str) {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    (folders, name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

fn slug(name: &str) -> String {
    split_number(name).1.to_lowercase().split_whitespace().collect::<Vec<_>>().join("-")
}

/// The address of folders under `lessons`, with a final `/` unless it is empty.
pub(super) fn folder_address(folders: &str) -> String {
    folders.split('/').filter(|folder| !folder.is_empty()).map(|folder| slug(folder) + "/").collect()
}

pub fn is_lesson(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ["md", "markdown", "ipynb"].iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub(super) fn find_lessons(context: &Context, diagnostics: &mut Vec<Diagnostic>) -> Vec<Location> {
    let folder = context.lessons_folder();
    let hint = "a course is a folder that holds `lessons`, with at least one .md file in it";
    if !folder.is_dir() {
        diagnostics.push(Diagnostic::error(format!("there is no folder {}", folder.display())).hint(hint));
        return Vec::new();
    }
    let mut locations = Vec::new();
    for entry in walk_sources(&folder) {
        match entry.map_err(unreadable).and_then(|entry| locate(context, &entry)) {
            Ok(location) => locations.extend(location),
            Err(error) => diagnostics.push(error),
        }
    }
    let beside = CONTEXT_FILES.iter().map(|name| context.root.join(name)).filter(|path| path.is_file());
    diagnostics.extend(beside.filter_map(|path| misnamed(context, &path)));
    if locations.is_empty() {
        diagnostics.push(Diagnostic::error(format!("{} holds no lesson", folder.display())).hint(hint));
    }
    locations.sort_by_cached_key(|location| (location.order(), location.path.clone()));
    locations
}

fn unreadable(error: walkdir::Error) -> Diagnostic {
    match (error.path(), error.io_error()) {
        (Some(path), Some(cause)) => Diagnostic::io("read", path, cause),
        _ => Diagnostic::error(error.to_string()),
    }
}

fn locate(context: &Context, entry: &DirEntry) -> Result<Option<Location>, Diagnostic> {
    let path = entry.path();
    if !entry.file_type().is_file() {
        return Ok(None);
    } else if !is_lesson(path) {
        return misnamed(context, path).map_or(Ok(None), Err);
    }
    let refuse = |reason: &str| Diagnostic::error(format!("cannot read {}: {reason}", path.display()));
    resolve_inside(context.folder(), path).map_err(|reason| refuse(&reason.to_string()))?;
    let parts: Option<Vec<&str>> =
        path.iter().skip(context.lessons_folder().iter().count()).map(|part| part.to_str()).collect();
    Ok(Some(Location::new(parts.ok_or_else(|| refuse("its name is not UTF-8"))?.join("/"))))
}

/// Warns of a file that its author takes for a source: Notepad adds a hidden `.txt`, capitals matter on some disks,
/// and other tools give Markdown other endings.
fn misnamed(context: &Context, path: &Path) -> Option<Diagnostic> {
    let name = path.file_name()?.to_str()?.to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    let meant = match name {
        _ if CONTEXT_FILES.contains(&name) => context.lessons_folder().join(name),
        _ if is_lesson(Path::new(name)) => path.with_extension(""),
        _ if [".qmd", ".rmd", ".mdx", ".myst", ".mdown", ".mkd"].iter().any(|ending| name.ends_with(ending)) => {
            path.with_extension("md")
        }
        _ => return None,
    };
    let warning = Diagnostic::warning("misnamed-file", format!("{} is not read", path.display()));
    (!meant.exists()).then(|| warning.hint(format!("rename it to {}", meant.display())))
}

pub(super) fn check_addresses(pages: &[Page], diagnostics: &mut Vec<Diagnostic>) {
    let mut taken: HashMap<&str, &Page> = HashMap::new();
    for page in pages {
        if let Some(first) = taken.insert(&page.location.address, page) {
            diagnostics.push(
                Diagnostic::error(format!("two lessons have the address {}", page.location.address))
                    .at(&page.lesson.file, 0..0)
                    .see(first.lesson.file.place(0..0), "this is the other")
                    .hint("leading numbers stay out of addresses, so rename one of the files"),
            );
        }
    }
}

/// Gives each page its chapter and number. A name with no number continues the count.
pub(super) fn number(pages: &mut [Page]) -> Vec<Chapter> {
    let mut chapters: Vec<Chapter> = Vec::new();
    let mut last_in_folder: HashMap<String, u64> = HashMap::new();
    for (index, page) in pages.iter_mut().enumerate() {
        let (folders, stem) = split_path(&page.location.path);
        let mut numbers = Vec::new();
        let mut parent = String::new();
        for name in folders.split('/').filter(|name| !name.is_empty()) {
            let inside = format!("{parent}{name}/");
            if !last_in_folder.contains_key(&inside) {
                last_in_folder.insert(inside.clone(), 0);
                count(&mut last_in_folder, &format!("{parent}/"), name);
            }
            numbers.push(last_in_folder[&format!("{parent}/")]);
            parent = inside;
        }
        if let Some(folder) = folders.split('/').next().filter(|folder| !folder.is_empty()) {
            if chapters.last().is_none_or(|chapter| chapter.folder != folder) {
                let name = name_in_words(folder);
                chapters.push(Chapter { folder: folder.to_owned(), number: numbers[0], name, index: None });
            }
            page.chapter = Some(chapters.len() - 1);
        }
        if !page.location.is_index() {
            numbers.push(count(&mut last_in_folder, &parent, stem));
            page.number = Some(numbers.iter().map(u64::to_string).collect::<Vec<_>>().join("."));
        } else if let Some(chapter) = page.chapter {
            chapters[chapter].index = Some(index);
        }
    }
    chapters
}

/// The number of `name`: its own, or one more than the last under `key`.
///
/// Files are counted under their folder's key, and folders under that key and a `/`.
fn count(last: &mut HashMap<String, u64>, key: &str, name: &str) -> u64 {
    let last = last.entry(key.to_owned()).or_default();
    *last = split_number(name).0.unwrap_or(last.saturating_add(1));
    *last
}
