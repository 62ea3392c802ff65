//! GNU gettext's PO, for Poedit and Weblate.
//!
//! The id is the `msgctxt`, and the ticket an extracted comment. "Fuzzy" is PO's only review state, so it stands for
//! a translation that is not approved.

mod syntax;

use std::sync::Arc;

use super::outgoing::Outgoing;
use super::reply::{Answer, Reply, Verdict};
use super::ticket::{Print, Standing, Ticket};
use crate::language::{Lang, Locale};
use crate::source::{Diagnostic, SourceFile};
use crate::translate::Home;
use syntax::Entry;

const TICKET: &str = "wana-check:";

pub fn write(outgoing: &Outgoing<'_>) -> String {
    let english = Locale::built_in(Lang::english());
    let mut po = String::new();
    Entry { msgstr: header(outgoing), ..Entry::default() }.push(&mut po);
    for row in &outgoing.rows {
        let mut extracted = vec![outgoing.place(row, &english)];
        extracted.extend(outgoing.notes(row, &english));
        extracted.push(format!("{TICKET} {}", row.ticket));
        let line = match row.segment.home {
            Home::Twin { page, text, .. } => format!(":{}", page.lesson.file.position(text.source().span.start).line),
            _ => String::new(),
        };
        // gettext wants both texts to start, and to end, with a line end or without.
        let [msgid, msgstr] = [&row.source, &row.target].map(|text| text.trim_matches('\n').to_owned());
        let entry = Entry {
            extracted,
            reference: row.segment.home.file(outgoing.lang()).replace(char::is_whitespace, "%20") + &line,
            is_fuzzy: row.ticket.standing == Standing::Waiting,
            msgctxt: Some(row.segment.id.clone()),
            msgid,
            msgstr,
            ..Entry::default()
        };
        entry.push(&mut po);
    }
    po
}

/// No date is given, so that the same course gives the same file.
fn header(outgoing: &Outgoing<'_>) -> String {
    let fields = [
        ("Project-Id-Version", outgoing.title(outgoing.source_lang()).replace('\n', " ")),
        ("PO-Revision-Date", String::new()),
        ("Last-Translator", String::new()),
        ("Language-Team", String::new()),
        ("Language", outgoing.lang().to_string()),
        ("MIME-Version", "1.0".to_owned()),
        ("Content-Type", "text/plain; charset=UTF-8".to_owned()),
        ("Content-Transfer-Encoding", "8bit".to_owned()),
        (
            "Plural-Forms",
            format!("nplurals=2; plural=(n {} 1);", if outgoing.lang().is_singular(0) { ">" } else { "!=" }),
        ),
        ("X-Source-Language", outgoing.source_lang().to_string()),
    ];
    fields.iter().map(|(name, value)| format!("{name}: {value}\n")).collect()
}

pub fn read(file: &Arc<SourceFile>) -> Result<Reply, Diagnostic> {
    let mut reply = Reply::default();
    for entry in syntax::parse(file)? {
        if entry.msgctxt.is_none() && entry.msgid.is_empty() {
            reply.reviewer = last_translator(&entry.msgstr);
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
        let code = comments.rsplit_once(TICKET).and_then(|(_, rest)| rest.split_whitespace().next());
        let ticket: Ticket = code.unwrap_or_default().parse().map_err(|reason: String| refuse(&reason))?;
        let place = format!("line {}", file.position(entry.start).line);
        let verdict = verdict(&entry, &ticket);
        let (source, comment) = (Some(entry.msgid), entry.comments.join("\n"));
        reply.answers.push(Answer { source, verdict, comment, ..Answer::new(place, id, ticket, &entry.msgstr) });
    }
    let empty = || Diagnostic::error(format!("{} holds no segment", file.path().display()));
    if reply.answers.is_empty() { Err(empty()) } else { Ok(reply) }
}

/// A first translation is not fuzzy either, but nobody has reviewed it.
fn verdict(entry: &Entry, ticket: &Ticket) -> Option<Verdict> {
    let is_edited = Print::of(&entry.msgstr) != ticket.target;
    match (ticket.standing, entry.is_fuzzy) {
        (Standing::Waiting, false) => Some(Verdict::Approve),
        (Standing::Approved, false) => is_edited.then_some(Verdict::Approve),
        (Standing::Approved, true) => Some(Verdict::Reopen),
        (Standing::Untranslated, _) | (Standing::Waiting, true) => None,
    }
}

/// The name without its address. gettext's tools fill the field with stand-ins.
fn last_translator(header: &str) -> String {
    let field = header.lines().find_map(|line| line.strip_prefix("Last-Translator:")).unwrap_or_default();
    let name = field.split('<').next().unwrap_or_default().trim();
    if ["FULL NAME", "Automatically generated", "Anonymous"].contains(&name) { String::new() } else { name.to_owned() }
}
