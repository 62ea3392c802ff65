//! Parses a new twin on its own, and refuses it if it adds a block, code, a script, a file, a waiver or half
//! of a term.

use std::collections::BTreeSet;

use super::{EditRefusal, TwinChange, refuse_controls, same_words};
use crate::course::Context;
use crate::language::Lang;
use crate::lesson::{self, BlockKind, InlineKind, Layout, Lesson, Markup, ParseOptions, Version, scheme_of};
use crate::source::{Diagnostic, SourceFile};

/// What a twin may hold only if its source, or a twin that is already there, holds it too.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Capability {
    Script(String),
    Value(String),
    File(String),
    BlockHtml,
    Waiver(String),
    Brackets(&'static str),
}

/// Markdown, parsed as the twin of a placeholder paragraph.
struct ParsedTwin {
    lesson: Lesson,
    diagnostics: Vec<Diagnostic>,
}

/// The Markdown of `change` as it is to be written, without indentation.
pub(super) fn checked_markdown(
    context: &Context,
    lesson: &Lesson,
    lang: &Lang,
    change: &TwinChange<'_>,
) -> Result<String, EditRefusal> {
    refuse_controls(change.markdown)?;
    let markdown = change.markdown.trim().replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<&str> = markdown.lines().map(str::trim_start).collect();
    let layout = change.text.source().layout;
    if lines.is_empty() {
        return Ok(String::new());
    } else if layout == Layout::Implied {
        return Err(EditRefusal::NoHeading);
    } else if lines.iter().any(|line| opens_fence(line)) {
        return Err(EditRefusal::AddsFence);
    } else if lines.iter().any(|line| line.starts_with(":::")) {
        return Err(EditRefusal::AddsBlock);
    }

    let mut languages = lesson.languages.clone();
    languages.extend((!languages.contains(lang)).then(|| lang.clone()));
    let rules = ParseOptions { languages: &languages, custom_blocks: &[], nesting: context.settings.limits.nesting };
    let read = |markdown: &str| ParsedTwin::new(&rules, &lesson.macros, lang, markdown);
    let parsed = read(&lines.join("\n"));
    let twin = parsed.only_twin().filter(|twin| same_words(&twin.markdown, &markdown)).ok_or(EditRefusal::AddsBlock)?;
    if let Some(error) = parsed.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        return Err(EditRefusal::Unreadable(error.message.to_string()));
    }
    let mut added = parsed.capabilities();
    for version in &change.text.versions {
        if !added.is_empty() {
            let had = read(&version.markdown.replace('\n', " ")).capabilities();
            added.retain(|capability| !had.contains(capability));
        }
    }
    match (added.pop_first(), layout) {
        (Some(capability), _) => Err(capability.into()),
        (None, Layout::Cell) => Ok(with_escaped_bars(twin).replace('\n', " ")),
        (None, Layout::Heading) => Ok(twin.markdown.replace('\n', " ")),
        (None, _) => Ok(twin.markdown.clone()),
    }
}

fn opens_fence(line: &str) -> bool {
    lesson::opening_fence(line).is_some_and(|fence| line.starts_with(fence))
}

/// A bar ends a cell, unless it stands in a term or a value.
fn with_escaped_bars(twin: &Version) -> String {
    let is_sheltered = |at: usize| {
        let later = twin.inlines.partition_point(|inline| inline.span.start <= twin.span.start + at);
        let around = twin.inlines[..later].last().filter(|inline| twin.span.start + at < inline.span.end);
        around.is_some_and(|inline| matches!(inline.kind, InlineKind::Term(_) | InlineKind::Value(_)))
    };
    let mut escaped = String::new();
    for (at, sign) in twin.markdown.char_indices() {
        if sign == '|' && !escaped.ends_with('\\') && !is_sheltered(at) {
            escaped.push('\\');
        }
        escaped.push(sign);
    }
    escaped
}

impl ParsedTwin {
    fn new(rules: &ParseOptions<'_>, macros: &[String], lang: &Lang, markdown: &str) -> Self {
        let has_command = markdown.contains('\\');
        let macros: String =
            macros.iter().filter(|_| has_command).map(|defined| format!("$${defined}$$\n\n")).collect();
        // Display math that ends only one version would become a block of its own, so the source has some too.
        let file = SourceFile::new("twin.md", format!("{macros}x $$x$$\n@{lang} {markdown}\n"));
        let mut diagnostics = Vec::new();
        Self { lesson: lesson::parse(&file, rules, &mut diagnostics), diagnostics }
    }

    fn only_twin(&self) -> Option<&Version> {
        let [block] = &self.lesson.blocks[..] else { return None };
        let BlockKind::Paragraph(text) = &block.kind else { return None };
        text.versions.get(1).filter(|_| text.versions.len() == 2)
    }

    fn capabilities(&self) -> BTreeSet<Capability> {
        let scripts = self.diagnostics.iter().filter(|warning| warning.rule.as_deref() == Some("unsafe-html"));
        let mut capabilities: BTreeSet<Capability> =
            scripts.map(|warning| Capability::Script(warning.message.to_string())).collect();
        capabilities.extend(
            self.lesson
                .cells
                .iter()
                .map(|cell| Capability::Value(cell.code.text().replace('\n', " ").replace("\\|", "|"))),
        );
        capabilities.extend(self.lesson.waivers.iter().map(|waiver| Capability::Waiver(waiver.rule.clone())));
        let Some(twin) = self.only_twin() else { return capabilities };
        capabilities.extend(twin.has_block_html().then_some(Capability::BlockHtml));
        let words = twin.inlines.iter().filter(|inline| matches!(inline.kind, InlineKind::Text(_)));
        for written in words.map(|inline| &self.lesson.file.text()[inline.span.clone()]) {
            let written = written.replace("\\[", " ").replace("\\]", " ");
            capabilities
                .extend(["[[", "]]"].into_iter().filter(|pair| written.contains(pair)).map(Capability::Brackets));
        }
        // A link to a file publishes that file.
        capabilities.extend(twin.inlines.iter().filter_map(|inline| match &inline.kind {
            InlineKind::Open(markup) if let Markup::Link(target) | Markup::Image(target) = &**markup => {
                let file =
                    target.address.split('#').next().filter(|file| !file.is_empty() && scheme_of(file).is_none());
                file.map(|file| Capability::File(file.to_owned()))
            }
            _ => None,
        }));
        capabilities
    }
}

impl From<Capability> for EditRefusal {
    fn from(capability: Capability) -> Self {
        match capability {
            Capability::Script(warning) => Self::AddsScript(warning.split(", ").next().unwrap_or_default().to_owned()),
            Capability::Value(code) => Self::AddsValue(format!("{{{{ {code} }}}}")),
            Capability::File(address) => Self::AddsFile(address),
            Capability::Brackets(pair) => Self::BreaksTerm(pair),
            Capability::BlockHtml => Self::AddsBlock,
            Capability::Waiver(_) => Self::AddsWaiver,
        }
    }
}
