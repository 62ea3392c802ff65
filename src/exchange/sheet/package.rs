//! The parts of a workbook that calamine does not read: the notes on its cells, and when it was saved (ECMA-376).

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::super::xml::{self, XmlElement};
use crate::course::Timestamp;
use crate::source::SourceFile;

const MOST_BYTES: u64 = 64_000_000;
const WORKBOOK: &str = "xl/workbook.xml";
/// The date of an export, which a program that keeps no dates leaves as it is.
const NEVER_SAVED: &str = "2000-01-01";

/// By row, counted from 0.
pub type CellNotes = BTreeMap<u32, Vec<String>>;

pub struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

struct Relationship {
    id: String,
    kind: String,
    part: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        ZipArchive::new(Cursor::new(bytes)).map(Self).map_err(|error| error.to_string())
    }

    pub fn saved(&mut self) -> Result<Option<Timestamp>, String> {
        let properties = self.part("docProps/core.xml", "coreProperties")?;
        let date = properties.all("modified").first().map(|date| date.text.trim().to_owned());
        Ok(date.filter(|date| !date.starts_with(NEVER_SAVED)).and_then(|date| date.try_into().ok()))
    }

    /// The notes and the threaded comments of the sheet with this `name`.
    pub fn notes(&mut self, name: &str) -> Result<CellNotes, String> {
        let workbook = self.part(WORKBOOK, "workbook")?;
        let id = workbook.all("sheet").into_iter().find(|sheet| sheet.attribute("name") == name);
        let id = id.map_or("", |sheet| sheet.attribute("id"));
        let mut notes = CellNotes::new();
        let Some(sheet) = self.relationships(WORKBOOK)?.into_iter().find(|link| link.id == id) else {
            return Ok(notes);
        };
        let (mut threads, mut plain) = (BTreeMap::<String, Vec<String>>::new(), BTreeMap::new());
        for Relationship { kind, part, .. } in self.relationships(&sheet.part)? {
            let (cells, root, element, words) = match kind.as_str() {
                "threadedComment" => (&mut threads, "ThreadedComments", "threadedComment", "text"),
                "comments" => (&mut plain, "comments", "comment", "t"),
                _ => continue,
            };
            for note in self.part(&part, root)?.all(element) {
                let text = note.all(words).iter().map(|run| &*run.text).collect();
                cells.entry(note.attribute("ref").to_owned()).or_default().push(text);
            }
        }
        // Excel repeats each thread as a note, for programs that know no threads.
        plain.append(&mut threads);
        for (cell, texts) in plain {
            let row = cell.trim_start_matches(|sign: char| !sign.is_ascii_digit()).parse::<u32>().unwrap_or(1);
            notes.entry(row.saturating_sub(1)).or_default().extend(texts);
        }
        Ok(notes)
    }

    fn relationships(&mut self, part: &str) -> Result<Vec<Relationship>, String> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let relationship = |link: &XmlElement| {
            let target = link.attribute("Target");
            let mut path: Vec<&str> = if target.starts_with('/') { Vec::new() } else { folder.split('/').collect() };
            for step in target.split('/').filter(|step| !["", "."].contains(step)) {
                if step == ".." { path.truncate(path.len().saturating_sub(1)) } else { path.push(step) }
            }
            let kind = link.attribute("Type").rsplit('/').next().unwrap_or_default().to_owned();
            Relationship { id: link.attribute("Id").to_owned(), kind, part: path.join("/") }
        };
        let links = self.part(&format!("{folder}/_rels/{name}.rels"), "Relationships")?;
        Ok(links.all("Relationship").into_iter().map(relationship).collect())
    }

    /// Empty if the workbook has no such part.
    fn part(&mut self, name: &str, root: &str) -> Result<XmlElement, String> {
        let mut bytes = Vec::new();
        match self.0.by_name(name) {
            Ok(part) => part.take(MOST_BYTES).read_to_end(&mut bytes).map_err(|error| format!("{name}: {error}"))?,
            Err(ZipError::FileNotFound) => return Ok(XmlElement::default()),
            Err(error) => return Err(format!("{name}: {error}")),
        };
        let tree = SourceFile::decode(name.as_ref(), &bytes).and_then(|file| xml::parse(&file, root));
        tree.map_err(|error| format!("{name}: {}", error.message))
    }
}
