//! Draws blocks as plain HTML in one language.

use html_escape::encode_text;

use super::field::{Field, Fields};
use super::pictures;
use crate::html::in_language;
use crate::language::Lang;
use crate::lesson::{Block, BlockKind, Container, InlineKind, List, Listing, Table, Text};
use crate::source::Diagnostic;
use crate::view::{CellOutput, View, ViewContext};

pub(super) type Drawn = Result<(), Diagnostic>;

pub(super) fn not_run() -> Diagnostic {
    Diagnostic::error("this quiz needs a value that Python has not computed").hint("export without `--skip-python`")
}

pub(super) fn language(lang: &Lang) -> String {
    format!(" lang=\"{lang}\" dir=\"{}\"", lang.direction().as_str())
}

pub(super) struct Pen<'a> {
    fields: Fields<'a>,
    field: Field,
    /// The numbers of those used so far.
    footnotes: Vec<usize>,
}

impl<'a> Pen<'a> {
    pub fn new(fields: Fields<'a>) -> Self {
        Self { fields, field: Field::default(), footnotes: Vec::new() }
    }

    fn push<const N: usize>(&mut self, pieces: [&str; N]) {
        self.field.html.extend(pieces);
    }

    pub fn words(&mut self, words: &str) {
        self.push(["<p>", &self.fields.locale.html(words), "</p>"]);
    }

    /// A text with no twin stays in its own language and direction.
    pub fn text(&mut self, tag: &str, text: &Text) -> Drawn {
        let Fields { prose, locale, .. } = self.fields;
        let version = in_language(text, &locale.lang);
        for inline in &version.inlines {
            match inline.kind {
                InlineKind::Value(cell) if prose.outputs.get(cell) == Some(&CellOutput::NotRun) => {
                    return Err(not_run());
                }
                InlineKind::Footnote(number) if !self.footnotes.contains(&number) => self.footnotes.push(number),
                _ => {}
            }
        }
        let own = if version.lang == locale.lang { String::new() } else { language(&version.lang) };
        self.push(["<", tag, &own, ">"]);
        prose.push_html(&version, &mut self.field.html);
        self.push(["</", tag, ">"]);
        Ok(())
    }

    pub fn blocks(&mut self, blocks: impl IntoIterator<Item = &'a Block>) -> Drawn {
        blocks.into_iter().try_for_each(|block| self.block(block))
    }

    fn within(&mut self, tag: &str, attributes: &str, draw: impl FnOnce(&mut Self) -> Drawn) -> Drawn {
        self.push(["<", tag, attributes, ">"]);
        draw(self)?;
        self.push(["</", tag, ">"]);
        Ok(())
    }

    fn block(&mut self, block: &'a Block) -> Drawn {
        match &block.kind {
            BlockKind::Heading(heading) => self.text("h5", &heading.text)?,
            BlockKind::Paragraph(text) => self.text(if text.source().has_block_html() { "div" } else { "p" }, text)?,
            BlockKind::List(list) => self.list(list)?,
            BlockKind::Quote(blocks) => self.within("blockquote", "", |pen| pen.blocks(blocks))?,
            BlockKind::Table(table) => self.table(table)?,
            BlockKind::Math(math) => self.push(["<div dir=\"ltr\">", &math.mathml, "</div>"]),
            BlockKind::Rule => self.push(["<hr>"]),
            BlockKind::Listing(listing) => self.listing(listing)?,
            BlockKind::Container(container) => self.container(container)?,

            BlockKind::Element(element) => self.within(&element.tag.name, &element.tag.attributes, |pen| {
                element.summary.iter().try_for_each(|summary| pen.text("summary", summary))?;
                pen.blocks(&element.blocks)
            })?,
            // It becomes a question of its own.
            BlockKind::Quiz(_) => {}
        }
        Ok(())
    }

    fn list(&mut self, list: &'a List) -> Drawn {
        let start = list.items.first().and_then(|item| item.number).map(|first| format!(" start=\"{first}\""));
        self.within(if list.ordered { "ol" } else { "ul" }, &start.unwrap_or_default(), |pen| {
            list.items.iter().try_for_each(|item| pen.within("li", "", |pen| pen.blocks(&item.blocks)))
        })
    }

    fn table(&mut self, table: &Table) -> Drawn {
        self.within("table", "", |pen| {
            table.rows.iter().enumerate().try_for_each(|(at, row)| {
                let tag = if at == 0 { "th" } else { "td" };
                pen.within("tr", "", |pen| row.iter().try_for_each(|cell| pen.text(tag, cell)))
            })
        })
    }

    fn container(&mut self, container: &'a Container) -> Drawn {
        let Fields { prose, locale, .. } = self.fields;
        let opens_on_request = matches!(&*container.name, "hint" | "answer");
        self.within(if opens_on_request { "details" } else { "div" }, "", |pen| {
            if opens_on_request {
                let label = locale.say(&format!("page.blocks.{}", container.name), &[]);
                pen.push(["<summary>", &locale.html(&label), "</summary>"]);
            }
            container.title.iter().try_for_each(|title| pen.text("h5", &title.text))?;
            if let Some(term) = container.attribute("term").and_then(|id| prose.course.context.glossary.get(&id.value))
            {
                let entry = term.shown(&locale.lang).1;
                pen.words(&format!("{}: {}", entry.term, entry.definition));
            }
            if let Some(url) = container.attribute("url").filter(|_| container.name == "video") {
                let url = html_escape::encode_double_quoted_attribute(&url.value);
                pen.push(["<p><a href=\"", &url, "\">", &locale.html(locale.word("page.video.watch")), "</a></p>"]);
            }
            pen.blocks(&container.blocks)
        })
    }

    fn listing(&mut self, listing: &'a Listing) -> Drawn {
        let Fields { prose, locale, .. } = self.fields;
        if listing.cell.is_some_and(|cell| prose.outputs.get(cell) == Some(&CellOutput::NotRun)) {
            return Err(not_run());
        }
        if listing.shows_code {
            self.push(["<pre dir=\"ltr\"><code>", &encode_text(listing.code.text()), "</code></pre>"]);
        }
        let canvas = ViewContext::new(locale);
        for view in self.fields.views(listing) {
            let html = match view {
                // These need scripts.
                View::Player(_) | View::Practice(_) => {
                    view.text(locale).lines().map(|line| format!("<p>{}</p>", locale.html(line))).collect()
                }
                View::Figure(_) => {
                    pictures::attached(&view.html(canvas)?, &prose.course.context.templates, &mut self.field)?
                }
                _ => view.html(canvas)?,
            };
            self.push([&html]);
        }
        listing.notes.iter().try_for_each(|note| self.numbered(note.number, &note.blocks))
    }

    fn numbered(&mut self, number: usize, blocks: &'a [Block]) -> Drawn {
        self.within("ol", &format!(" start=\"{number}\""), |pen| pen.within("li", "", |pen| pen.blocks(blocks)))
    }

    /// Adds the footnotes, each of which may use another.
    pub fn finish(mut self) -> Result<Field, Diagnostic> {
        let mut drawn = 0;
        while let Some(&number) = self.footnotes.get(drawn) {
            let note = self.fields.prose.page.lesson.footnotes.get(number - 1);
            self.numbered(number, note.map_or(&[], |note| &note.blocks))?;
            drawn += 1;
        }
        Ok(self.field)
    }
}
