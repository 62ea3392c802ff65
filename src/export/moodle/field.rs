//! One text of a question: HTML in one language, with the files that it shows.

use std::collections::BTreeMap;

use super::pen::{Drawn, Pen, language};
use crate::check::LinkedFile;
use crate::export::markup::{Tag, follow, rewrite};
use crate::html::prose::Prose;
use crate::language::Locale;
use crate::lesson::{Block, Listing};
use crate::source::{Diagnostic, short_hash};
use crate::view::{CellOutput, View};

#[derive(Default)]
pub(super) struct Field {
    pub html: String,
    /// By the names under which the HTML asks for them.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Field {
    /// Gives the URL of the file.
    pub fn attach(&mut self, ending: &str, bytes: Vec<u8>) -> String {
        let name = format!("{}.{ending}", short_hash(&bytes, 12));
        let url = format!("@@PLUGINFILE@@/{name}");
        self.files.insert(name, bytes);
        url
    }
}

/// Makes the fields of one lesson in one language.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub prose: Prose<'a>,
    pub locale: &'a Locale,
    pub linked: &'a [LinkedFile],
}

impl<'a> Fields<'a> {
    pub fn of(&self, blocks: &'a [Block]) -> Result<Field, Diagnostic> {
        self.field(|pen| pen.blocks(blocks))
    }

    pub fn sentence(&self, words: &str) -> Field {
        Field { html: self.wrapped(&self.locale.html(words)), ..Field::default() }
    }

    /// What `draw` draws, then the footnotes that it used.
    pub fn field(&self, draw: impl FnOnce(&mut Pen<'a>) -> Drawn) -> Result<Field, Diagnostic> {
        let mut pen = Pen::new(*self);
        draw(&mut pen)?;
        let mut field = pen.finish()?;
        let html = rewrite(&std::mem::take(&mut field.html), |tag| self.adapt(tag, &mut field))?;
        Ok(Field { html: if html.is_empty() { html } else { self.wrapped(&html) }, ..field })
    }

    pub fn views(&self, listing: &Listing) -> &'a [View] {
        listing.cell.and_then(|cell| self.prose.outputs.get(cell)).map_or(&[], CellOutput::views)
    }

    /// Moodle's themes align text to the side of their own language.
    fn wrapped(&self, html: &str) -> String {
        format!("<div{} style=\"text-align: start\">{html}</div>", language(&self.locale.lang))
    }

    /// Attaches the course's files, leaves only the words of links into the site, and asks Moodle's theme for rules.
    fn adapt(&self, tag: &mut Tag, field: &mut Field) -> Drawn {
        if tag.name == "table" {
            tag.set("class", "table table-bordered w-auto");
        }
        for name in ["href", "src"] {
            let Some(url) = tag.get(name).filter(|url| !url.starts_with("@@")) else { continue };
            let Some((address, _)) = follow(&self.prose.page.location.address, &url) else { continue };
            match self.linked.iter().find(|file| file.address == address) {
                Some(LinkedFile { path, .. }) => {
                    let bytes = std::fs::read(path).map_err(|error| Diagnostic::io("read", path, &error))?;
                    let ending = path.extension().and_then(|ending| ending.to_str());
                    let ending = ending.filter(|ending| ending.bytes().all(|byte| byte.is_ascii_alphanumeric()));
                    tag.set(name, &field.attach(ending.unwrap_or("bin"), bytes));
                }
                None => tag.remove(name),
            }
        }
        Ok(())
    }
}
