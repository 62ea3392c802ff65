//! One text of a question: HTML in one language, with the files that it shows.

use indexmap::IndexSet;

use super::attachments::{AttachedFiles, Attachments};
use super::filters::without_emoticons;
use crate::check::LinkedFile;
use crate::document::{Block, Document, Inline, Languages, Text, descendants};
use crate::export::css::Rule;
use crate::html::{Presentation, Renderer, push_language};
use crate::language::Locale;
use crate::source::Diagnostic;

/// Moodle's themes are built on Bootstrap.
const TABLE_CLASS: &str = "table table-bordered w-auto";

#[derive(Default)]
pub(super) struct Field {
    pub html: String,
    pub files: AttachedFiles,
}

/// What a field holds, in order.
pub(super) enum FieldItem<'a> {
    Block(&'a Block<'a>),
    Title(&'a Text<'a>),
    /// Plain text.
    Sentence(&'a str),
}

/// Makes the fields of one lesson in one language.
#[derive(Clone, Copy)]
pub(super) struct FieldWriter<'a> {
    pub document: &'a Document<'a>,
    pub locale: &'a Locale,
    pub linked: &'a [LinkedFile],
    pub figure_styles: &'a [Rule<'a>],
}

pub(super) fn not_run() -> Diagnostic {
    Diagnostic::error("this quiz needs a value that Python has not computed").hint("export without `--skip-python`")
}

impl<'a> FieldWriter<'a> {
    pub fn blocks(&self, blocks: &'a [Block<'a>]) -> Result<Field, Diagnostic> {
        self.field(&blocks.iter().map(FieldItem::Block).collect::<Vec<_>>())
    }

    pub fn sentence(&self, words: &str) -> Field {
        Field { html: self.wrapped(&self.locale.html(words)), ..Field::default() }
    }

    /// The items, then the footnotes that they use.
    pub fn field(&self, items: &[FieldItem<'a>]) -> Result<Field, Diagnostic> {
        let (languages, attachments) =
            (Languages::only(self.locale), Attachments::new(self.linked, self.figure_styles));
        let presentation =
            Presentation::Plain { table_class: TABLE_CLASS, images: &|drawing| attachments.image(drawing) };
        let mut renderer = Renderer::new(self.document, &languages, &attachments, presentation);
        let (mut html, mut footnotes) = (String::new(), IndexSet::new());
        for item in items {
            match *item {
                FieldItem::Block(block) => {
                    self.inspect_block(block, &mut footnotes)?;
                    renderer.blocks([block], &mut html);
                }
                FieldItem::Title(text) => {
                    self.inspect_text(text, &mut footnotes)?;
                    renderer.single_text("h4", text, &mut html);
                }
                FieldItem::Sentence(words) => html.extend(["<p>", &self.locale.html(words), "</p>"]),
            }
        }
        // A footnote may use another.
        let mut drawn = 0;
        while let Some(&number) = footnotes.get_index(drawn) {
            let blocks = self.document.footnotes.get(number - 1).map_or(&[][..], Vec::as_slice);
            blocks.iter().try_for_each(|block| self.inspect_block(block, &mut footnotes))?;
            renderer.numbered(number, blocks, &mut html);
            drawn += 1;
        }
        renderer.check()?;
        Ok(Field { html: if html.is_empty() { html } else { self.wrapped(&html) }, files: attachments.finish()? })
    }

    /// Notes the footnotes that `block` uses, and fails if a part of it has not run.
    fn inspect_block(&self, block: &Block, footnotes: &mut IndexSet<usize>) -> Result<(), Diagnostic> {
        descendants([block]).try_for_each(|block| match block {
            Block::Listing(listing) if listing.is_skipped => Err(not_run()),
            Block::Math(math) if !math.values.is_empty() => Err(not_run()),
            _ => block.own_texts().into_iter().try_for_each(|text| self.inspect_text(text, footnotes)),
        })
    }

    fn inspect_text(&self, text: &Text, footnotes: &mut IndexSet<usize>) -> Result<(), Diagnostic> {
        for inline in &text.shown(&self.locale.lang).inlines {
            match *inline {
                Inline::NotRun => return Err(not_run()),
                Inline::Footnote(number) => drop(footnotes.insert(number)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Moodle's themes align text to the side of their own language.
    fn wrapped(&self, html: &str) -> String {
        let mut wrapped = String::from("<div");
        push_language(&self.locale.lang, &mut wrapped);
        without_emoticons(wrapped + " style=\"text-align: start\">" + html + "</div>")
    }
}
