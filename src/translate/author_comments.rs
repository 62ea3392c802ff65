//! An author's `<!-- comments -->` inside a text. They are no part of what is translated, sent out or approved.

use std::borrow::Cow;

use crate::lesson::{Lesson, Version};
use crate::source::Span;

/// Where each comment stands in the Markdown of `version`.
fn spans(lesson: &Lesson, version: &Version) -> Vec<Span> {
    let comments = &lesson.comments[lesson.comments.partition_point(|comment| comment.start < version.span.start)..];
    if comments.first().is_none_or(|comment| comment.start >= version.span.end) {
        return Vec::new();
    }
    // The Markdown lacks the file's indentation, but has the same openings. Some of them may stand in code.
    let openings =
        lesson.file.text()[version.span.clone()].match_indices("<!--").map(|(at, _)| version.span.start + at);
    let span = |(in_file, (start, _)): (usize, (usize, &str))| {
        comments.binary_search_by_key(&in_file, |comment| comment.start).ok()?;
        Some(start..start + version.markdown[start..].find("-->")? + "-->".len())
    };
    openings.zip(version.markdown.match_indices("<!--")).filter_map(span).collect()
}

pub fn author_comments<'a>(lesson: &Lesson, version: &'a Version) -> Vec<&'a str> {
    spans(lesson, version).into_iter().map(|span| &version.markdown[span]).collect()
}

/// The Markdown of `version` without its comments.
pub fn without_comments<'a>(lesson: &Lesson, version: &'a Version) -> Cow<'a, str> {
    let spans = spans(lesson, version);
    if spans.is_empty() {
        return Cow::Borrowed(&version.markdown);
    }
    let mut markdown = version.markdown.clone();
    for Span { start, end } in spans.into_iter().rev() {
        let is_between_gaps = markdown[..start].ends_with(' ') && markdown[end..].starts_with([' ', '\n']);
        markdown.replace_range(start - usize::from(is_between_gaps)..end, "");
    }
    Cow::Owned(markdown.trim_ascii().to_owned())
}
