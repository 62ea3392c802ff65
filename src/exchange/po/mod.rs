//! GNU gettext's PO, for Poedit and Weblate.
//!
//! The id is the `msgctxt`, and the check code is an extracted comment. "Fuzzy" is PO's only review state, so it
//! stands for a translation that is not approved.

mod syntax;

use std::sync::Arc;

use super::check_code::{CheckCode, SentState, TextHash};
use super::export::Export;
use super::reply::{Decision, Reply, ReviewerAnswer};
use crate::course::Timestamp;
use crate::language::Lang;
use crate::source::{Diagnostic, SourceFile};
use crate::templates::Templates;
use crate::translate::SegmentOrigin;
use syntax::PoEntry;

const CHECK_LABEL: &str = "wana-check:";

pub fn write(export: &Export<'_>) -> String {
    let english = Templates::built_in_locale(Lang::english());
    let mut po = String::new();
    PoEntry { msgstr: header(export), ..PoEntry::default() }.push(&mut po);
    for row in &export.rows {
        let mut extracted = vec![export.place(row, &english)];
        extracted.extend(export.notes(row, &english));
        extracted.push(format!("{CHECK_LABEL} {}", row.check));
        let line = match row.segment.origin {
            SegmentOrigin::Twin { page, text, .. } => {
                format!(":{}", page.lesson.file.position(text.source().span.start).line)
            }
            _ => String::new(),
        };
        // gettext wants both texts to start, and to end, with a line end or without.
        let [msgid, msgstr] = [&row.source, &row.target].map(|text| text.trim_matches('\n').to_owned());
        let entry = PoEntry {
            extracted,
            reference: row.segment.origin.file(export.lang()).replace(char::is_whitespace, "%20") + &line,
            is_fuzzy: row.check.state == SentState::Waiting,
            msgctxt: Some(row.segment.id.clone()),
            msgid,
            msgstr,
            ..PoEntry::default()
        };
        entry.push(&mut po);
    }
    po
}

/// No date is given, so that the same course gives the same file.
fn header(export: &Export<'_>) -> String {
    let fields = [
        ("Project-Id-Version", export.title(export.source_lang()).replace('\n', " ")),
        ("PO-Revision-Date", String::new()),
        ("Last-Translator", String::new()),
        ("Language-Team", String::new()),
        ("Language", export.lang().to_string()),
        ("MIME-Version", "1.0".to_owned()),
        ("Content-Type", "text/plain; charset=UTF-8".to_owned()),
        ("Content-Transfer-Encoding", "8bit".to_owned()),
        (
            "Plural-Forms",
            format!("nplurals=2; plural=(n {} 1);", if export.lang().is_singular(0) { ">" } else { "!=" }),
        ),
        ("X-Source-Language", export.source_lang().to_string()),
    ];
    fields.iter().map(|(name, value)| format!("{name}: {value}\n")).collect()
}

pub fn read(file: &Arc<SourceFile>) -> Result<Reply, Diagnostic> {
    let mut reply = Reply::default();
    for entry in syntax::parse(file)? {
        if entry.msgctxt.is_none() && entry.msgid.is_empty() {
            (reply.reviewer, reply.saved) = (last_translator(&entry.msgstr), revision_date(&entry.msgstr));
            continue;
        }
        let refuse = |reason: &str| {
            let error = Diagnostic::error(format!("cannot import this entry: {reason}"))
                .at(file, file.line_around(entry.start));
            error.hint("import a file that `wana translations export` wrote, with its `msgctxt` and `#.` lines")
        };
        let id = entry.msgctxt.as_deref().ok_or_else(|| refuse("it has no `msgctxt`"))?;
        // Some tools wrap long comments.
        let comments = entry.extracted.join(" ");
        let code = comments.rsplit_once(CHECK_LABEL).and_then(|(_, rest)| rest.split_whitespace().next());
        let check: CheckCode = code.unwrap_or_default().parse().map_err(|reason: String| refuse(&reason))?;
        let place = format!("line {}", file.position(entry.start).line);
        let decision = decision(&entry, &check);
        let (source, comments) = (Some(entry.msgid), vec![entry.comments.join("\n")]);
        reply.answers.push(ReviewerAnswer {
            source,
            decision,
            comments,
            ..ReviewerAnswer::new(place, id, check, &entry.msgstr)
        });
    }
    let empty = || Diagnostic::error(format!("{} holds no segment", file.path().display()));
    if reply.answers.is_empty() { Err(empty()) } else { Ok(reply) }
}

/// A first translation is not fuzzy either, but nobody has reviewed it.
fn decision(entry: &PoEntry, check: &CheckCode) -> Option<Decision> {
    let is_edited = TextHash::of(&entry.msgstr) != check.target;
    match (check.state, entry.is_fuzzy) {
        (SentState::Waiting, false) => Some(Decision::Approve),
        (SentState::Approved, false) => is_edited.then_some(Decision::Approve),
        (SentState::Approved, true) => Some(Decision::Reopen),
        (SentState::Untranslated, _) | (SentState::Waiting, true) => None,
    }
}

fn header_field<'a>(header: &'a str, name: &str) -> &'a str {
    header.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')).unwrap_or_default().trim()
}

fn revision_date(header: &str) -> Option<Timestamp> {
    let date = chrono::DateTime::parse_from_str(header_field(header, "PO-Revision-Date"), "%Y-%m-%d %H:%M%z");
    Some(date.ok()?.to_utc().into())
}

/// The name without its address. gettext's tools fill the field with placeholders.
fn last_translator(header: &str) -> String {
    let name = header_field(header, "Last-Translator").split('<').next().unwrap_or_default().trim();
    if ["FULL NAME", "Automatically generated", "Anonymous"].contains(&name) { String::new() } else { name.to_owned() }
}
