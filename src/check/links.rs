//! Every link leads somewhere, and every image is part of the course.

use std::path::PathBuf;

use super::Checker;
use crate::course::{BrokenLink, Destination, Page};
use crate::disk::Outside;
use crate::lesson::{InlineKind, Markup};
use crate::source::{Diagnostic, Place, Span, did_you_mean};

#[derive(Debug, Clone)]
pub struct LinkedFile {
    pub path: PathBuf,
    /// Where it goes in the site.
    pub address: String,
    pub link: Place,
}

impl Checker<'_> {
    pub(super) fn links(&mut self) {
        let lesson = self.lesson;
        for inline in lesson.inlines() {
            let InlineKind::Open(markup) = &inline.kind else { continue };
            match &**markup {
                Markup::Link(target) => drop(self.link(&target.address, &inline.span)),
                Markup::Image(target) if !target.is_embedded() => self.image(&target.address, &inline.span),
                _ => {}
            }
        }
        for related in lesson.front.related.iter().flatten() {
            let span = lesson.front.span_of(&lesson.file, related);
            if let Some(Destination::Remote | Destination::File { .. }) = self.link(related, &span) {
                let error = Diagnostic::error(format!("`{related}` is not a lesson"));
                self.report(&span, error.hint("`related` names lessons, such as `2-greedy.md`"));
            }
        }
    }

    fn image(&mut self, address: &str, span: &Span) {
        let diagnostic = match self.link(address, span) {
            Some(Destination::Remote) => {
                Diagnostic::warning("remote-image", "a remote image would not show offline, so it becomes a link")
            }
            Some(Destination::Page { .. }) => Diagnostic::error("this image names no picture"),
            _ => return,
        };
        self.report(span, diagnostic.hint("save the picture in the course, and give its path from the lesson"));
    }

    fn link(&mut self, address: &str, span: &Span) -> Option<Destination<'_>> {
        let destination = self.course.resolve(self.page, address);
        match &destination {
            Ok(Destination::Remote) => {}
            Ok(Destination::Page { page, fragment }) => self.fragment(page, fragment, span),
            Ok(Destination::File { path, address, .. }) => {
                let link = self.lesson.file.place(span.clone());
                self.found.files.push(LinkedFile { path: path.clone(), address: address.clone(), link });
            }
            Err(broken) => {
                if let BrokenLink::NoFile { path } = broken {
                    self.found.missing_files.push(path.clone());
                }
                let hint = match broken {
                    BrokenLink::Draft => "remove `draft` from that lesson, or remove this link",
                    BrokenLink::Hidden | BrokenLink::File(Outside::Escapes) => "copy the file next to the lesson",
                    _ => {
                        "a path starts from this lesson's folder and names a source file; a web address starts with https://"
                    }
                };
                let meant = match broken {
                    BrokenLink::NoLesson { path } => self.suggestion(|| self.course.suggest(self.page, path)),
                    _ => None,
                };
                let error = Diagnostic::error(format!("cannot link to `{address}`: {broken}"));
                self.report(span, error.hint(hint).maybe_hint(meant));
            }
        }
        destination.ok()
    }

    fn fragment(&mut self, page: &Page, id: &str, span: &Span) {
        if !id.is_empty() && !page.lesson.ids.contains(id) {
            let error = Diagnostic::error(format!("{} has no heading with the id `{id}`", page.location.path))
                .hint(format!("end the heading with `{{#{id}}}`"))
                .maybe_hint(self.suggestion(|| did_you_mean(id, page.lesson.ids.iter().map(String::as_str))));
            self.report(span, error);
        }
    }
}
