//! The glossary as TBX (ISO 30042:2008), in the `martif` dialect that Weblate and translate-toolkit read.
//!
//! Each term is a `termEntry` with a `langSet` for both languages. Its check codes are `admin` elements.
//!
//! Weblate 5.14 saves an entry by removing every `descrip` and `note` in it, which fails unless they are children of
//! the `termEntry`. It then writes one `descrip` for the source's explanation and one `<note from="translator">` for
//! the translation's. So the two definitions stand there.

use std::sync::Arc;

use quick_xml::escape::escape;

use super::check_code::{CheckCode, TextHash, printable};
use super::export::{Export, ExportRow};
use super::reply::{Reply, ReviewerAnswer};
use super::xml::{self, XmlElement};
use crate::course::{Term, TermEntry};
use crate::language::Lang;
use crate::source::{Diagnostic, SourceFile};
use crate::translate::SegmentOrigin;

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
        for row in rows.iter().filter(|row| matches!(row.segment.origin, SegmentOrigin::Definition(_))) {
            tbx += &format!("        <descrip type=\"definition\">{}</descrip>\n", escape(&row.source));
            if !row.target.is_empty() {
                tbx += &format!("        <note from=\"translator\">{}</note>\n", escape(&row.target));
            }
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
    *tbx += &format!("          <tig><term>{}</term></tig>\n", text(entry.map_or("", |entry| &entry.term)));
    let forms = entry.into_iter().flat_map(|entry| {
        let admitted = entry.forms.iter().map(|form| (form, "admittedTerm-admn-sts"));
        // Weblate 5.14 hides a whole entry if one of its forms is "deprecated".
        admitted.chain(entry.avoid.iter().map(|form| (form, "supersededTerm-admn-sts")))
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
    let root = xml::parse(file, "martif")?;
    let mut reply = Reply::default();
    for entry in root.all("termEntry") {
        let line = file.line_around(entry.start);
        let codes = entry.all("admin").into_iter().filter_map(|admin| admin.text.trim().strip_prefix(CHECK_LABEL));
        let codes: Vec<_> = codes.map(|code| code.trim().split_once(char::is_whitespace).unwrap_or_default()).collect();
        if codes.is_empty() {
            let warning = Diagnostic::warning("unknown-term", "this entry is not from the export, and is left out");
            reply.warnings.push(warning.at(file, line.clone()).hint("add a new term to lessons/glossary.toml"));
        }
        let refuse = |reason| Diagnostic::error(format!("cannot import this entry: {reason}")).at(file, line.clone());
        let codes = codes.into_iter().map(|(id, code)| Ok((id, code.parse().map_err(refuse)?)));
        let codes: Vec<(&str, CheckCode)> = codes.collect::<Result<_, Diagnostic>>()?;
        reply.answers.extend(answers(entry, &format!("line {}", file.position(entry.start).line), &codes));
    }
    Ok(reply)
}

fn text(element: &XmlElement) -> String {
    element.text.trim().to_owned()
}

/// What `entry` says of its term and of its definition. Tools drop what they do not know, so a field that is missing
/// or empty says nothing.
fn answers(entry: &XmlElement, place: &str, codes: &[(&str, CheckCode)]) -> Vec<ReviewerAnswer> {
    let code = |kind: &str| codes.iter().find(|(id, _)| id.starts_with(kind));
    let Some((_, CheckCode { lang, .. })) = codes.first() else { return Vec::new() };
    let is_target = |set: &&XmlElement| set.attribute("lang").parse().is_ok_and(|own: Lang| own == *lang);
    let language = entry.all("langSet").into_iter().find(is_target);
    let inside = |name| language.into_iter().flat_map(move |language| language.all(name));
    let answer = |(id, check): &(&str, CheckCode), target: Option<String>| ReviewerAnswer {
        can_decide: false,
        is_left_out: target.is_none(),
        ..ReviewerAnswer::new(place.to_owned(), id, check.clone(), &target.unwrap_or_default())
    };
    let is_filled = |text: &String| !text.is_empty();
    let mut notes: Vec<String> = entry.all("note").into_iter().map(text).collect();

    let definition = code("definition:").map(|code @ (_, check)| {
        let is_definition = |descrip: &&XmlElement| ["definition", ""].contains(&descrip.attribute("type"));
        // In a file from wana 0.1, the definitions stand in the `langSet`s, and every note is a comment.
        let own = |name: &'static str| {
            entry.children.iter().filter(move |child| child.name == name && check.context.is_some())
        };
        let explanations = inside("note").filter(|_| check.context.is_some()).chain(own("note"));
        let explanations = explanations.filter(|note| note.attribute("from") == "translator");
        let target = inside("descrip").filter(is_definition).chain(explanations).map(text).find(is_filled);
        notes.retain(|note| Some(note) != target.as_ref() && TextHash::of(note) != check.target);
        ReviewerAnswer { source: own("descrip").find(is_definition).map(text), ..answer(code, target) }
    });
    let term = code("term:").map(|code| {
        let groups = language.into_iter().flat_map(|language| &language.children);
        let is_new = |group: &&XmlElement| !group.attribute("id").starts_with(LISTED);
        let (avoided, accepted): (Vec<&XmlElement>, Vec<&XmlElement>) =
            groups.filter(is_new).partition(|group| is_avoided(group));
        let [avoid, accepted] = [avoided, accepted].map(|groups| {
            groups.into_iter().filter_map(|group| group.all("term").into_iter().next()).map(text).filter(is_filled)
        });
        let accepted: Vec<String> = accepted.collect();
        notes.extend(accepted.iter().skip(1).map(|form| format!("Also: {form}")));
        ReviewerAnswer { comments: notes, avoid: avoid.collect(), ..answer(code, accepted.first().cloned()) }
    });
    term.into_iter().chain(definition).collect()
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
