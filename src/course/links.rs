//! Where a link or an image in a lesson leads.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::layout::folder_address;
use super::{Course, Page, is_lesson};
use crate::disk::{Outside, resolve_inside};
use crate::lesson::scheme_of;
use crate::source::did_you_mean;

#[derive(Debug, Clone)]
pub enum Destination<'a> {
    /// Another site, or an address such as `mailto:`.
    Remote,
    /// `fragment` is decoded, and empty if there is none.
    Page { page: &'a Page, fragment: String },
    /// A file of the course that is copied to `address` in the site.
    File { path: PathBuf, address: String, fragment: String },
}

#[derive(Debug, thiserror::Error)]
pub enum BrokenLink {
    #[error("there is no such lesson")]
    NoLesson { path: String },
    #[error("it is a draft")]
    Draft,
    #[error("hidden files are never published")]
    Hidden,
    #[error(transparent)]
    File(#[from] Outside),
}

impl Course {
    /// Resolves an address as written in `from`. A leading `/` stands for the `lessons` folder.
    pub fn resolve<'a>(&'a self, from: &'a Page, address: &str) -> Result<Destination<'a>, BrokenLink> {
        if scheme_of(address).is_some() || address.starts_with("//") {
            return Ok(Destination::Remote);
        }
        let (path, fragment) = address.split_once('#').unwrap_or((address, ""));
        let [path, fragment] = [path, fragment].map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned());
        if path.is_empty() {
            return Ok(Destination::Page { page: from, fragment });
        }
        let in_course = join(&from.location.path, &path).ok_or(Outside::Escapes)?;
        let in_lessons = in_course.strip_prefix("lessons/");
        if let Some(path) = in_lessons.filter(|path| is_lesson(Path::new(path))) {
            // A link outlives the change of its lesson from Markdown to a notebook, or back.
            let other_form = |ending| self.by_path.get(&format!("{}.{ending}", path.rsplit_once('.')?.0));
            let index = self.by_path.get(path).or_else(|| ["ipynb", "md"].into_iter().find_map(other_form));
            let index = index.ok_or_else(|| BrokenLink::NoLesson { path: path.to_owned() })?;
            return Ok(Destination::Page { page: &self.pages[index.ok_or(BrokenLink::Draft)?], fragment });
        }
        if in_course.split('/').any(|part| part.starts_with('.')) {
            return Err(BrokenLink::Hidden);
        }
        let path = resolve_inside(self.context.folder(), &self.context.root.join(&in_course))?;
        let address = match in_lessons.map(|path| path.rsplit_once('/').unwrap_or(("", path))) {
            Some((folders, name)) => folder_address(folders) + name,
            None => format!("files/{in_course}"),
        };
        Ok(Destination::File { path, address, fragment })
    }

    /// The link that `from` may have meant by the path of a [`BrokenLink::NoLesson`].
    pub fn suggest(&self, from: &Page, missing: &str) -> Option<String> {
        let relative = |path: &str| relative_path(&from.location.path, path);
        let known: Vec<String> = self.pages.iter().map(|page| relative(&page.location.path)).collect();
        did_you_mean(&relative(missing), known.iter().map(String::as_str))
    }
}

/// The path under the course's folder that `link` names, unless it climbs out of it.
fn join(lesson: &str, link: &str) -> Option<String> {
    let mut parts = vec!["lessons"];
    if !link.starts_with('/') {
        parts.extend(lesson.split('/'));
        parts.pop();
    }
    for part in link.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn relative_path(from: &str, to: &str) -> String {
    let (from, to): (Vec<&str>, Vec<&str>) = (from.split('/').collect(), to.split('/').collect());
    let shared = from[..from.len() - 1].iter().zip(&to[..to.len() - 1]).take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - 1 - shared) + &to[shared..].join("/")
}

/// The URL by which the page at the address `from` names the file at `to`. It needs no further escaping in HTML.
pub fn relative_url(from: &str, to: &str) -> String {
    const UNSAFE: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'#')
        .add(b'%')
        .add(b'&')
        .add(b'\'')
        .add(b':')
        .add(b'<')
        .add(b'>')
        .add(b'?')
        .add(b'\\');
    utf8_percent_encode(&relative_path(from, to), UNSAFE).to_string()
}
