//! The glossary as TBX (ISO 30042:2008), in the `martif` dialect that Weblate and translate-toolkit read.
//!
//! Each term is a `termEntry` with a `langSet` for both languages. Its check codes are `admin` elements.

mod tree;

use std::sync::Arc;

use quick_xml::escape::escape;

use super::check_code::{CheckCode, printable};
use super::export::{Export, ExportRow};
use super::reply::{Reply, ReviewerAnswer};
use crate::course::{Term, TermEntry};
use crate::language::Lang;
use crate::source::{Diagnostic, SourceFile};
use crate::translate::SegmentOrigin;
use tree::XmlElement;

const CHECK_LABEL: &str = "wana-check";
/// Starts the id of each `tig` that lists a form from the glossary, so that one which a reviewer adds stands out.
const LISTED: &str = "listed-";

pub fn write(export: &Export<'_>) -> String {
    let mut tbx = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE martif SYSTEM \"TBXcoreStructV02.dtd\">\n\
         <martif type=\"TBX\" xml:lang=\"{}\">\n  <martifHeader>\n    <fileDesc>\n      \
         <titleStmt><title>{}</title></titleStmt>\n      <sourceDesc><p>wana</p></sourceDesc>\n    </fileDesc>\n  \
         </martifHeader>\n  <text>\n    <body>\n",
        export.source_lang(),
        escape(export.title(export.source_lang())),
    );
    let id_of = |row: &ExportRow<'_>| term_of(row).map(|term| term.id.clone());
    for rows in export.rows.chunk_by(|one, next| id_of(one) == id_of(next)) {
        let Some(term) = term_of(&rows[0]) else { continue };
        tbx += &format!("      <termEntry id=\"term-{}\">\n", term.id);
        for ExportRow { segment, check, .. } in rows {
            tbx += &format!("        <admin type=\"entrySource\">{CHECK_LABEL} {} {check}</admin>\n", segment.id);
        }
        push_language(export.source_lang(), &term.id, Some(term.shown(export.source_lang()).1), &mut tbx);
        push_language(export.lang(), &term.id, term.entries.get(export.lang()), &mut tbx);
        tbx += "      </termEntry>\n";
    }
    tbx + "    </body>\n  </text>\n</martif>\n"
}

fn term_of<'a>(row: &ExportRow<'a>) -> Option<&'a Term> {
    match row.segment.origin {
        SegmentOrigin::Term(term) | SegmentOrigin::Definition(term) => Some(term),
        _ => None,
    }
}

fn push_language(lang: &Lang, id: &str, entry: Option<&TermEntry>, tbx: &mut String) {
    let text = |text: &str| escape(printable(text)).into_owned();
    *tbx += &format!("        <langSet xml:lang=\"{lang}\">\n");
    if let Some(entry) = entry.filter(|entry| !entry.definition.is_empty()) {
        *tbx += &format!("          <descrip type=\"definition\">{}</descrip>\n", text(&entry.definition));
    }
    *tbx += &format!("          <tig><term>{}</term></tig>\n", text(entry.map_or("", |entry| &entry.term)));
    let forms = entry.into_iter().flat_map(|entry| {
        let admitted = entry.forms.iter().map(|form| (form, "admittedTerm-admn-sts"));
        admitted.chain(entry.avoid.iter().map(|form| (form, "deprecatedTerm-admn-sts")))
    });
    for (number, (form, status)) in forms.enumerate() {
        *tbx += &format!(
            "          <tig id=\"{LISTED}{lang}-{id}-{number}\"><term>{}</term>\
             <termNote type=\"administrativeStatus\">{status}</termNote></tig>\n",
            text(form),
        );
    }
    *tbx += "        </langSet>\n";
}

pub fn read(file: &Arc<SourceFile>) -> Result<Reply, Diagnostic> {
    let root = tree::parse(file)?;
    let mut reply = Reply::default();
    for entry in root.all("termEntry") {
        let line = file.line_around(entry.start);
        let codes = entry.all("admin").into_iter().filter_map(|admin| admin.text.trim().strip_prefix(CHECK_LABEL));
        let codes: Vec<_> = codes.map(|code| code.trim().split_once(char::is_whitespace).unwrap_or_default()).collect();
        if codes.is_empty() {
            let warning = Diagnostic::warning("unknown-term", "this entry is not from the export, and is left out");
            reply.warnings.push(warning.at(file, line.clone()).hint("add a new term to lessons/glossary.toml"));
        }
        for (id, code) in codes {
            let refuse =
                |reason| Diagnostic::error(format!("cannot import this entry: {reason}")).at(file, line.clone());
            let place = format!("line {}", file.position(entry.start).line);
            reply.answers.extend(answer(entry, place, id, code.parse().map_err(refuse)?));
        }
    }
    Ok(reply)
}

/// `None` if the entry no longer has the check code's language.
fn answer(entry: &XmlElement, place: String, id: &str, check: CheckCode) -> Option<ReviewerAnswer> {
    let is_target = |set: &&XmlElement| set.attribute("lang").parse().is_ok_and(|lang: Lang| lang == check.lang);
    let language = entry.all("langSet").into_iter().find(is_target)?;
    let text = |element: &XmlElement| element.text.trim().to_owned();
    if !id.starts_with("term:") {
        let is_definition = |descrip: &&XmlElement| ["definition", ""].contains(&descrip.attribute("type"));
        let definition = language.all("descrip").into_iter().find(is_definition).map(text);
        return Some(ReviewerAnswer::new(place, id, check, &definition.unwrap_or_default()));
    }
    let groups = language.children.iter().filter(|child| ["tig", "ntig"].contains(&child.name.as_str()));
    let (avoided, accepted): (Vec<&XmlElement>, Vec<&XmlElement>) = groups.partition(|group| is_avoided(group));
    let is_new = |group: &&XmlElement| !group.attribute("id").starts_with(LISTED);
    let term = |group: &XmlElement| group.all("term").into_iter().next().map(text);
    let chosen = accepted.iter().copied().find(is_new).or(accepted.first().copied());
    let others = accepted.iter().copied().filter(is_new).skip(1).filter_map(term).map(|form| format!("Also: {form}"));
    Some(ReviewerAnswer {
        comment: entry.all("note").into_iter().map(text).chain(others).collect::<Vec<_>>().join("\n"),
        avoid: avoided.into_iter().filter(is_new).filter_map(term).collect(),
        ..ReviewerAnswer::new(place, id, check, &chosen.and_then(term).unwrap_or_default())
    })
}

/// The standard's statuses, and Weblate's.
fn is_avoided(group: &XmlElement) -> bool {
    let statuses = group.all("termNote").into_iter().filter(|note| note.attribute("type") == "administrativeStatus");
    statuses.map(|note| note.text.trim().to_lowercase()).any(|status| {
        ["deprecated", "superseded", "notrecommended", "forbidden", "obsolete"]
            .iter()
            .any(|known| status.starts_with(known))
    })
}
