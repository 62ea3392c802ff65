//! A user's text file: decoded, with `\n` line ends, and able to take edits without disturbing any other byte.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::ipynb::Ipynb;
use super::{Diagnostic, Place, did_you_mean};

/// A range of bytes in [`SourceFile::text`].
pub type Span = Range<usize>;

/// All counted from 1. Columns count characters, and in a notebook the lines are those of the cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Position {
    pub cell: Option<usize>,
    pub line: usize,
    pub column: usize,
}

/// Replaces `span` with `text`, whose line ends are `\n`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

#[derive(Debug)]
pub struct SourceFile {
    path: PathBuf,
    text: String,
    encoding: &'static Encoding,
    has_bom: bool,
    /// Each line end that was not saved as `\n`: its offset in `text`, and what stood there.
    line_ends: Vec<(usize, &'static str)>,
    line_starts: OnceLock<Vec<usize>>,
    /// Set if `text` is the Markdown of a notebook.
    ipynb: Option<Ipynb>,
}

impl SourceFile {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self::normalised(path.into(), text.into(), UTF_8, false))
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark. The text of an `.ipynb` file is its cells as Markdown.
    pub fn read(path: &Path) -> Result<Arc<Self>, Diagnostic> {
        Self::read_up_to(path, u64::MAX).map(|file| file.expect("no file passes u64::MAX bytes"))
    }

    /// Like [`read`](Self::read), but gives `None` for a file of more than `max_bytes`.
    pub fn read_up_to(path: &Path, max_bytes: u64) -> Result<Option<Arc<Self>>, Diagnostic> {
        crate::disk::read_up_to(path, max_bytes)?.map(|bytes| Self::decode(path, &bytes)).transpose()
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Arc<Self>, Diagnostic> {
        let (text, encoding, malformed) = UTF_8.decode(bytes);
        let has_bom = Encoding::for_bom(bytes).is_some();
        let file = Arc::new(Self::normalised(path.to_owned(), text.into_owned(), encoding, has_bom));
        let unreadable = if malformed { file.text.find('\u{FFFD}') } else { file.text.find('\0') };
        match unreadable {
            Some(at) => Err(Diagnostic::error("this file is not UTF-8 text")
                .at(&file, at..at)
                .hint("save it again with the encoding UTF-8")),
            None if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ipynb")) => {
                let (markdown, ipynb) = Ipynb::read(file)?;
                Ok(Arc::new(Self { ipynb: Some(ipynb), ..Self::normalised(path.to_owned(), markdown, UTF_8, false) }))
            }
            None => Ok(file),
        }
    }

    fn normalised(path: PathBuf, mut text: String, encoding: &'static Encoding, has_bom: bool) -> Self {
        let mut line_ends = Vec::new();
        if text.contains('\r') {
            let saved = std::mem::take(&mut text);
            let mut pieces = saved.split('\r');
            text.extend(pieces.next());
            for piece in pieces {
                let after_line_feed = piece.strip_prefix('\n');
                line_ends.push((text.len(), if after_line_feed.is_some() { "\r\n" } else { "\r" }));
                text.extend(["\n", after_line_feed.unwrap_or(piece)]);
            }
        }
        Self { path, text, encoding, has_bom, line_ends, line_starts: OnceLock::new(), ipynb: None }
    }

    /// The path as the user gave it, which is also how diagnostics name the file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn place(self: &Arc<Self>, span: Span) -> Place {
        Place { file: Arc::clone(self), span }
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1)).collect()
        })
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line_at = |offset| self.line_starts().partition_point(|&start| start <= offset);
        let (cell, first) = self.ipynb.as_ref().and_then(|ipynb| ipynb.cell_at(offset)).unzip();
        let line = line_at(offset).saturating_sub(line_at(first.unwrap_or(0))) + 1;
        Position { cell, line, column: self.text[self.line_around(offset).start..offset].chars().count() + 1 }
    }

    /// The `data:` address of a picture that is pasted into the notebook cell at `offset`.
    pub fn attachment(&self, offset: usize, name: &str) -> Option<&str> {
        self.ipynb.as_ref()?.attachment(offset, name)
    }

    /// The line that holds `offset`, without its line end.
    pub fn line_around(&self, offset: usize) -> Span {
        let starts = self.line_starts();
        let next = starts.partition_point(|&start| start <= offset);
        starts[next - 1]..starts.get(next).map_or(self.text.len(), |start| start - 1)
    }

    /// The bytes of this file as it was saved.
    pub fn bytes(&self) -> Vec<u8> {
        self.edited(Vec::new())
    }

    /// The bytes of this file after `edits`, which must not overlap. The encoding and the line ends stay as saved.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        if let Some(ipynb) = &self.ipynb {
            return ipynb.json.edited(ipynb.json_edits(&self.text, &edits));
        }
        let line_end = self.line_ends.first().map_or("\n", |&(_, saved)| saved);
        let mut text = String::from(if self.has_bom { "\u{FEFF}" } else { "" });
        let mut kept_from = 0;
        for edit in edits {
            self.push_as_saved(kept_from..edit.span.start, &mut text);
            text.push_str(&edit.text.replace('\n', line_end));
            kept_from = edit.span.end;
        }
        self.push_as_saved(kept_from..self.text.len(), &mut text);
        match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }

    fn push_as_saved(&self, span: Span, out: &mut String) {
        let first = self.line_ends.partition_point(|&(at, _)| at < span.start);
        let mut from = span.start;
        for &(at, saved) in self.line_ends[first..].iter().take_while(|&&(at, _)| at < span.end) {
            out.extend([&self.text[from..at], saved]);
            from = at + 1;
        }
        out.push_str(&self.text[from..span.end]);
    }

    /// Parses the whole file as TOML.
    pub fn toml<T: DeserializeOwned>(self: &Arc<Self>) -> Result<T, Diagnostic> {
        self.toml_in(0..self.text.len())
    }

    /// Parses a part of the file as TOML.
    pub fn toml_in<T: DeserializeOwned>(self: &Arc<Self>, part: Span) -> Result<T, Diagnostic> {
        toml::from_str(&self.text[part.clone()]).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let span = part.start + span.start..part.start + span.end;
            let line = &self.text[self.line_around(span.start)];
            // serde words this as: unknown field `found`, expected one of `a`, `b`
            let mut quoted = error.message().split('`').skip(1).step_by(2);
            let hint = match quoted.next() {
                Some(found) if error.message().starts_with("unknown") => did_you_mean(found, quoted),
                _ => typing_slip(line).map(str::to_owned),
            };
            Diagnostic::error(error.message().trim_end()).at(self, span).maybe_hint(hint)
        })
    }
}

/// What a word processor or a Kurdish keyboard may have put in a `line` that is not TOML.
fn typing_slip(line: &str) -> Option<&'static str> {
    line.split('"').step_by(2).flat_map(str::chars).find_map(|sign| match sign {
        '“' | '”' | '‘' | '’' | '«' | '»' => Some("TOML needs straight quotes: \"text\""),
        '،' => Some("TOML needs the Latin comma `,` between items"),
        '\u{A0}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202F}' | '\u{FEFF}' => {
            Some("this line has an invisible character outside its quotes; type the line again")
        }
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edit(saved: &[u8], old: &str, new: &str) -> Vec<u8> {
        let file = SourceFile::decode(Path::new("a.md"), saved).unwrap();
        let start = file.text().find(old).unwrap();
        file.edited(vec![Edit { span: start..start + old.len(), text: new.to_owned() }])
    }

    #[test]
    fn an_edit_keeps_the_mark_and_every_line_end() {
        let saved = "\u{FEFF}one\r\ntwo\nthree\rfour\r\n";
        assert_eq!(edit(saved.as_bytes(), "two", "2\nدوو"), "\u{FEFF}one\r\n2\r\nدوو\nthree\rfour\r\n".as_bytes());
    }

    #[test]
    fn an_edit_keeps_utf16() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        assert_eq!(edit(&utf16("\u{FEFF}ڕێگە\r\n"), "ە", "ا"), utf16("\u{FEFF}ڕێگا\r\n"));
    }

    #[test]
    fn a_legacy_encoding_is_refused_at_its_first_bad_byte() {
        let error = SourceFile::decode(Path::new("a.md"), b"one\ncaf\xe9 x").unwrap_err();
        assert_eq!(error.place.unwrap().position(), Position { cell: None, line: 2, column: 4 });
    }
}
