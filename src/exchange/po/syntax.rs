//! The entries of a PO file, as the gettext manual describes them. A line that fits no entry is an error with its
//! place, since skipping it could lose a translation.

use std::sync::Arc;

use crate::source::{Diagnostic, SourceFile};

const ESCAPES: [(char, char); 5] = [('\\', '\\'), ('"', '"'), ('n', '\n'), ('t', '\t'), ('r', '\r')];

#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct PoEntry {
    /// The offset of its first keyword.
    pub start: usize,
    /// The translator's comments, after `# `.
    pub comments: Vec<String>,
    /// The comments that a program wrote, after `#.`.
    pub extracted: Vec<String>,
    pub reference: String,
    pub is_fuzzy: bool,
    pub msgctxt: Option<String>,
    pub msgid: String,
    pub msgstr: String,
}

/// In the order in which they stand in an entry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PoField {
    Comments,
    Context,
    Id,
    Translation,
}

impl PoEntry {
    pub fn push(&self, po: &mut String) {
        po.extend(self.extracted.iter().flat_map(|note| note.lines()).flat_map(|line| ["#. ", line, "\n"]));
        po.extend((!self.reference.is_empty()).then_some(["#: ", &self.reference, "\n"]).into_iter().flatten());
        po.extend(self.is_fuzzy.then_some("#, fuzzy\n"));
        let context = self.msgctxt.iter().map(|context| ("msgctxt", context));
        for (keyword, text) in context.chain([("msgid", &self.msgid), ("msgstr", &self.msgstr)]) {
            po.extend([keyword, if text.contains('\n') { " \"\"\n" } else { " " }]);
            for line in text.split_inclusive('\n').chain(text.is_empty().then_some("")) {
                push_quoted(line, po);
            }
        }
        po.push('\n');
    }

    fn text_of(&mut self, field: PoField) -> Option<&mut String> {
        match field {
            PoField::Comments => None,
            PoField::Context => Some(self.msgctxt.get_or_insert_default()),
            PoField::Id => Some(&mut self.msgid),
            PoField::Translation => Some(&mut self.msgstr),
        }
    }

    fn add_comment(&mut self, comment: &str) {
        match comment.split_at_checked(1).unwrap_or_default() {
            (".", note) => self.extracted.push(note.trim().to_owned()),
            (",", flags) => self.is_fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy"),
            (":" | "|" | "=", _) => {}
            // What came before belongs to this obsolete entry.
            ("~", _) => *self = Self::default(),
            _ => self.comments.push(comment.trim().to_owned()),
        }
    }
}

fn push_quoted(line: &str, po: &mut String) {
    po.push('"');
    for sign in line.chars() {
        match ESCAPES.iter().find(|(_, meant)| *meant == sign) {
            Some(&(letter, _)) => po.extend(['\\', letter]),
            None => po.push(sign),
        }
    }
    po.push_str("\"\n");
}

pub fn parse(file: &Arc<SourceFile>) -> Result<Vec<PoEntry>, Diagnostic> {
    let (mut entries, mut entry, mut field) = (Vec::new(), PoEntry::default(), PoField::Comments);
    let mut end = 0;
    for line in file.text().split_inclusive('\n') {
        let start = end;
        end += line.len();
        let fault = |message: &str| Diagnostic::error(message).at(file, file.line_around(start));
        let line = line.trim_matches(crate::lesson::is_gap);
        let (keyword, quoted) = line.split_at(line.find('"').unwrap_or(line.len()));
        let next = match keyword.trim_end() {
            "" if line.is_empty() => continue,
            "" => None,
            "msgctxt" => Some(PoField::Context),
            "msgid" => Some(PoField::Id),
            "msgstr" => Some(PoField::Translation),
            _ if line.starts_with('#') => Some(PoField::Comments),
            _ => {
                return Err(fault("this line is no part of a PO entry")
                    .hint("wana reads `msgctxt`, `msgid` and `msgstr`, with text in straight quotes"));
            }
        };
        if let Some(next) = next {
            if field == PoField::Translation && next < field {
                entries.push(std::mem::take(&mut entry));
                field = PoField::Comments;
            }
            let is_in_order = if next == PoField::Translation {
                field == PoField::Id
            } else {
                field < next || field == PoField::Comments
            };
            if !is_in_order {
                return Err(fault("this line is out of place")
                    .hint("an entry has its comments, `msgctxt`, `msgid` and `msgstr`, in that order"));
            }
            entry.start = if field == PoField::Comments { start } else { entry.start };
            field = next;
        }
        match (line.strip_prefix('#'), entry.text_of(field)) {
            (Some(comment), _) => entry.add_comment(comment),
            (None, Some(text)) => push_unquoted(quoted, text).map_err(fault)?,
            (None, None) => return Err(fault("this text belongs to no entry")),
        }
    }
    match field {
        PoField::Translation => entries.push(entry),
        PoField::Comments => {}
        _ => return Err(Diagnostic::error("the file ends inside this entry").at(file, file.line_around(entry.start))),
    }
    Ok(entries)
}

fn push_unquoted(quoted: &str, text: &mut String) -> Result<(), &'static str> {
    let inside = quoted.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let mut signs = inside.ok_or("this text needs a straight quote at each end")?.chars();
    while let Some(sign) = signs.next() {
        text.push(match sign {
            '"' => return Err("a quote inside a text is written `\\\"`"),
            '\\' => {
                let escape = signs.next().and_then(|letter| ESCAPES.iter().find(|(known, _)| *known == letter));
                escape.ok_or("a backslash inside a text is written `\\\\`")?.1
            }
            _ => sign,
        });
    }
    Ok(())
}
