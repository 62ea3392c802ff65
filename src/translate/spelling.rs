//! Look-alike letters in a course's prose, and their safe repairs.

use std::collections::HashSet;
use std::sync::Arc;

use super::TomlText;
use crate::course::{Course, Destination, Page};
use crate::disk::Replacement;
use crate::language::{Lang, LookAlike, words};
use crate::lesson::{Inline, InlineKind, Markup, Version};
use crate::source::{Diagnostic, Edit, SourceFile, Span};

const RULE: &str = "look-alike";

/// The look-alikes of one version of a text, or of one entry.
pub struct Misspellings<'a> {
    file: &'a Arc<SourceFile>,
    /// Their ranges are in the file.
    found: Vec<LookAlike>,
}

impl<'a> Misspellings<'a> {
    /// Code, math, values, addresses, ids and text marked with a `lang` of its own are not prose.
    pub fn in_version(version: &Version, file: &'a Arc<SourceFile>) -> Self {
        let mut misspellings = Self { file, found: Vec::new() };
        let mut open: Vec<TextRole> = Vec::new();
        for inline in &version.inlines {
            let role = open.last().copied().unwrap_or(TextRole::Prose);
            let written = &file.text()[inline.span.clone()];
            let skipped = match &inline.kind {
                InlineKind::Text(_) => 0,
                InlineKind::Term(_) => written.find(['|', ']']).unwrap_or(0),
                InlineKind::Open(markup) => {
                    open.push(role.max(TextRole::of(markup, written)));
                    continue;
                }
                InlineKind::Close => {
                    open.pop();
                    continue;
                }
                _ => continue,
            };
            if role != TextRole::Verbatim {
                misspellings.scan(&version.lang, inline.span.start + skipped..inline.span.end, role == TextRole::Prose);
            }
        }
        misspellings
    }

    pub fn in_entry(entry: &TomlText<'a>) -> Self {
        let mut misspellings = Self { file: entry.file, found: Vec::new() };
        if !entry.waives(RULE) {
            misspellings.scan(&entry.lang, entry.span.clone(), true);
        }
        misspellings
    }

    fn scan(&mut self, lang: &Lang, span: Span, may_repair: bool) {
        for found in lang.spelling().look_alikes(&self.file.text()[span.clone()]) {
            let range = span.start + found.range.start..span.start + found.range.end;
            self.found.push(LookAlike { range, is_safe: found.is_safe && may_repair, ..found });
        }
    }

    /// One warning for each cause, at its first word.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut causes = std::collections::BTreeSet::new();
        self.found.iter().filter(|found| causes.insert(found.cause)).map(|found| self.warning(found)).collect()
    }

    fn warning(&self, found: &LookAlike) -> Diagnostic {
        let line = self.file.line_around(found.range.start);
        let text = &self.file.text()[line.clone()];
        let word = words(text).find(|word| line.start + word.end > found.range.start).unwrap_or_default();
        let others = match self.found.iter().filter(|other| other.cause == found.cause).count() - 1 {
            0 => String::new(),
            more => format!(", and this text has {more} more"),
        };
        let hint = match found.meant {
            Some(meant) if found.is_safe => format!("`wana translations fix` makes it `{meant}`"),
            Some(meant) => format!("did you mean `{meant}`? Only a reader can tell, so no tool changes it"),
            None => "type the word again".to_owned(),
        };
        let message = format!("`{}` has {}{others}", &text[word], found.cause);
        Diagnostic::warning(RULE, message).at(self.file, found.range.clone()).hint(hint)
    }

    fn edits(&self) -> impl Iterator<Item = Edit> {
        let safe = self.found.iter().filter(|found| found.is_safe);
        safe.filter_map(|found| Some(Edit { span: found.range.clone(), text: found.meant?.to_string() }))
    }
}

/// How freely the words inside some markup may be respelt, from the most free to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TextRole {
    Prose,
    /// They are also the label of a reference link, which a change would break.
    Label,
    Verbatim,
}

impl TextRole {
    fn of(markup: &Markup, written: &str) -> Self {
        match markup {
            Markup::Html(tag) if ["code", "kbd", "samp", "pre", "var"].contains(&&*tag.name) => Self::Verbatim,
            Markup::Html(tag) if tag.attributes.contains(" lang=") => Self::Verbatim,
            Markup::Image(_) if written.starts_with('<') => Self::Verbatim,
            Markup::Link(_) if written.starts_with('<') && !written.contains(' ') => Self::Verbatim,
            Markup::Link(_) | Markup::Image(_) if written.ends_with("[]") => Self::Label,
            Markup::Link(_) | Markup::Image(_) if written.ends_with(']') && !written.contains("][") => Self::Label,
            _ => Self::Prose,
        }
    }
}

/// The safe repairs of one file.
pub struct Repairs {
    pub file: Arc<SourceFile>,
    pub edits: Vec<Edit>,
}

impl Repairs {
    pub fn replacement(&self) -> Replacement {
        Replacement::of(&self.file, self.file.edited(self.edits.clone()))
    }
}

/// Every safe repair that no waiver forbids, in `lang` or in all languages.
pub fn repairs(course: &Course, lang: Option<&Lang>) -> Vec<Repairs> {
    let is_wanted = |found: &Lang| lang.is_none_or(|lang| lang == found);
    let linked = linked_headings(course);
    let mut all: Vec<Repairs> = Vec::new();
    let mut add = |misspellings: Misspellings<'_>| {
        if all.last().is_none_or(|last| !Arc::ptr_eq(&last.file, misspellings.file)) {
            all.push(Repairs { file: Arc::clone(misspellings.file), edits: Vec::new() });
        }
        all.last_mut().into_iter().for_each(|last| last.edits.extend(misspellings.edits()));
    };
    for Page { lesson, location, .. } in &course.pages {
        // The id of such a heading comes from its spelling.
        let fixed: Vec<&Span> = lesson
            .headings()
            .filter(|heading| !heading.id.is_ascii() && linked.contains(&(&*location.path, heading.id.clone())))
            .map(|heading| &heading.text.source().span)
            .collect();
        for version in lesson.versions().filter(|version| is_wanted(&version.lang)) {
            let misspellings = Misspellings::in_version(version, &lesson.file);
            let is_waived =
                misspellings.found.first().is_some_and(|found| lesson.waives_own(&misspellings.warning(found)));
            if !is_waived && !fixed.contains(&&version.span) {
                add(misspellings);
            }
        }
    }
    TomlText::all(&course.context)
        .iter()
        .filter(|entry| is_wanted(&entry.lang))
        .map(Misspellings::in_entry)
        .for_each(add);
    all.retain(|repairs| !repairs.edits.is_empty());
    all
}

/// The path of the lesson and the id of each heading that a link names.
fn linked_headings(course: &Course) -> HashSet<(&str, String)> {
    let mut linked = HashSet::new();
    for page in &course.pages {
        for Inline { kind, .. } in page.lesson.inlines() {
            if let InlineKind::Open(markup) = kind
                && let Markup::Link(target) = &**markup
                && let Ok(Destination::Page { page, fragment }) = course.resolve(page, &target.address)
            {
                linked.insert((page.location.path.as_str(), fragment));
            }
        }
    }
    linked
}
