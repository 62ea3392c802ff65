//! The text of `review.toml`.
//!
//! wana writes TOML, with one event on each line. A merge may repeat the other lines or put them anywhere, so the
//! reader skips them. An entry of version 1 is read wherever it stands, and so a branch from before the upgrade merges.

use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde::Deserialize;

use super::event::{Event, EventKind, TermWordings, Timestamp};
use crate::language::Lang;
use crate::source::{Diagnostic, SourceFile};

const VERSION: &str = "2";
const HEADER: &str = "# Written by `wana translations`. To settle a merge conflict, keep the lines of both sides.\n";

/// A line around the entries.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\s*(?:version\s*=\s*([0-9]+)|(?:events|approvals|comments)\s*=\s*\[\s*\]?|\])\s*(?:#.*\s*)?$")
        .expect("the pattern is valid")
});

/// A code span, or a comment of the author's. Version 1 took both for part of a twin.
static CODE_OR_COMMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\\.|`+[^`]*`+)|<!--.*?-->").expect("the pattern is valid"));

#[derive(Deserialize)]
struct StoredEvents {
    events: Vec<StoredEvent>,
}

/// An entry of version 1 has no `kind` and no `event`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredEvent {
    lang: Lang,
    #[serde(default)]
    id: String,
    #[serde(alias = "on")]
    at: Timestamp,
    kind: Option<EventKind>,
    event: Option<String>,
    by: String,
    #[serde(default)]
    source: String,
    #[serde(default)]
    target: String,
    #[serde(default)]
    terms: TermWordings,
    text: Option<String>,
    until: Option<Timestamp>,
    #[serde(default)]
    near: String,
    #[serde(default)]
    sent: String,
}

pub fn parse(file: &Arc<SourceFile>) -> Result<Vec<Event>, Diagnostic> {
    const OPENING: &str = "events = [";
    // Skipped lines become spaces, so that an error keeps its place.
    let (mut entries, mut has_version) = (OPENING.to_owned(), false);
    for line in file.text().split_inclusive('\n') {
        let start = entries.len() - OPENING.len();
        let Some(frame) = FRAME.captures(line) else {
            entries += line;
            continue;
        };
        if let Some(version) = frame.get(1).map(|found| found.as_str()).filter(|found| !["1", VERSION].contains(found))
        {
            let message = format!("this record has version {version}, and this wana reads versions up to {VERSION}");
            return Err(Diagnostic::error(message)
                .at(file, file.line_around(start))
                .hint("install the wana that wrote it"));
        }
        has_version |= frame.get(1).is_some();
        entries.extend(std::iter::repeat_n(' ', line.len()));
    }
    let stored: StoredEvents = toml::from_str(&(entries + "\n]")).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start.saturating_sub(OPENING.len()));
        let at = file.text().floor_char_boundary(at);
        let hint = file.text().lines().any(|line| line.starts_with("<<<<<<<"));
        let hint = hint.then(|| "remove the marks of the merge conflict, and keep the lines of both sides".to_owned());
        Diagnostic::error(error.message().to_owned()).at(file, at..at).maybe_hint(hint)
    })?;
    if !has_version {
        let error = Diagnostic::error("this record has no `version` line, so it may be damaged").at(file, 0..0);
        return Err(error.hint("restore it from version control, or delete it to start again"));
    }
    Ok(stored.events.into_iter().map(Event::from).collect())
}

impl From<StoredEvent> for Event {
    fn from(stored: StoredEvent) -> Self {
        let StoredEvent { lang, id, at, kind, event, by, source, target, terms, text, until, near, sent } = stored;
        let kind = kind.unwrap_or(if text.is_some() { EventKind::Comment } else { EventKind::Approve });
        let (event, text) = (event.unwrap_or_default(), text.unwrap_or_default());
        let mut event = Self { lang, id, at, kind, event, by, source, target, terms, text, until, near, sent };
        if !event.event.is_empty() {
            return event;
        } else if event.is_about_twin() {
            for text in [&mut event.source, &mut event.target] {
                *text = CODE_OR_COMMENT.replace_all(text, "$1").split_ascii_whitespace().collect::<Vec<_>>().join(" ");
            }
        }
        event.identified()
    }
}

pub fn write<'a>(events: impl Iterator<Item = &'a Event>) -> String {
    format!("{HEADER}version = {VERSION}\n\nevents = [\n{}]\n", events.map(line).collect::<String>())
}

fn line(Event { lang, id, at, kind, event, by, source, target, terms, text, until, near, sent }: &Event) -> String {
    let field = |key: &str, text: &str| (!text.is_empty()).then(|| format!("{key} = {}", quoted(text)));
    let term =
        |(id, [from, to]): (&String, &[String; 2])| format!("{} = [{}, {}]", quoted(id), quoted(from), quoted(to));
    let terms: Vec<String> = terms.iter().map(term).collect();
    let fields = [
        field("lang", lang.code()),
        field("id", id),
        field("at", &at.to_string()),
        Some(format!("kind = {}", serde_json::json!(kind))),
        Some(format!("by = {}", quoted(by))),
        field("source", source),
        field("target", target),
        (!terms.is_empty()).then(|| format!("terms = {{ {} }}", terms.join(", "))),
        field("text", text),
        until.and_then(|until| field("until", &until.to_string())),
        field("near", near),
        field("sent", sent),
        field("event", event),
    ];
    format!("  {{ {} }},\n", fields.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// TOML writers spread text with line ends over several lines. A JSON string stays on one, and is TOML but for DEL.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7F}', "\\u007F")
}
