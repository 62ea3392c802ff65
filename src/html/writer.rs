//! Draws a lesson's blocks into a string.

use std::collections::HashMap;

use html_escape::encode_double_quoted_attribute as attribute;

use super::languages::Languages;
use super::prose::Prose;
use super::retry::Question;
use super::{Site, SiteFile, push};
use crate::lesson::{Block, BlockKind, Element, Heading, List};
use crate::source::Diagnostic;

pub(super) struct Writer<'a> {
    pub site: &'a Site<'a>,
    pub prose: &'a Prose<'a>,
    pub languages: &'a Languages<'a>,
    pub standing: crate::translate::PageReview,
    pub downloads: Vec<SiteFile>,
    pub questions: Vec<Question>,
    /// How often each numbered block, quiz and download has come so far. See [`count`](Self::count).
    counts: HashMap<(&'static str, String), usize>,
    pub has_views: bool,
    /// The first figure, or block with a template of the course's, that could not be drawn.
    pub error: Option<Diagnostic>,
    /// The headings that are open, outermost first, by their levels as written.
    open_headings: Vec<u8>,
    /// How many of those belong to what encloses the present block.
    enclosing_headings: usize,
}

impl<'a> Writer<'a> {
    pub fn new(site: &'a Site<'a>, prose: &'a Prose<'a>, languages: &'a Languages<'a>) -> Self {
        Self {
            site,
            prose,
            languages,
            standing: crate::translate::PageReview::of(&site.course.context, prose.page),
            downloads: Vec::new(),
            questions: Vec::new(),
            counts: HashMap::new(),
            has_views: false,
            error: None,
            open_headings: Vec::new(),
            enclosing_headings: 0,
        }
    }

    /// Counts one more thing of this `kind` and `name` on the page, and gives its number, from 1.
    pub fn count(&mut self, kind: &'static str, name: &str) -> usize {
        *self.counts.entry((kind, name.to_owned())).and_modify(|count| *count += 1).or_insert(1)
    }

    pub fn blocks(&mut self, blocks: &[Block], html: &mut String) {
        for block in blocks {
            self.block(block, html);
            html.push('\n');
        }
    }

    pub fn draw(&mut self, blocks: &[Block]) -> String {
        let mut html = String::new();
        self.blocks(blocks, &mut html);
        html
    }

    fn block(&mut self, block: &Block, html: &mut String) {
        match &block.kind {
            BlockKind::Heading(heading) => self.heading(heading, html),
            BlockKind::Paragraph(text) => self.paragraph(text, html),
            BlockKind::List(list) => self.list(list, html),
            BlockKind::Quote(blocks) => push!(html, "<blockquote>", self.draw(blocks), "</blockquote>"),
            BlockKind::Table(table) => self.table(table, html),
            BlockKind::Math(math) => {
                push!(html, "<div class=\"formula scroll\" dir=\"ltr\" tabindex=\"0\">", math.mathml, "</div>");
            }
            BlockKind::Rule => html.push_str("<hr>"),
            BlockKind::Listing(listing) => self.listing(listing, html),
            BlockKind::Container(container) => self.enclosed(|writer| writer.container(container, html)),
            BlockKind::Quiz(quiz) => self.enclosed(|writer| writer.quiz(quiz, block, html)),
            BlockKind::Element(element) => self.element(element, html),
        }
    }

    /// Draws a block whose headings rank below those around it, and end with it.
    fn enclosed(&mut self, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.enclosing_headings, self.open_headings.len());
        draw(self);
        self.open_headings.truncate(self.enclosing_headings);
        self.enclosing_headings = outer;
    }

    /// The tag follows from the heading's depth, because screen readers lose their way where a level is skipped.
    pub fn heading(&mut self, heading: &Heading, html: &mut String) {
        let level = heading.level.max(2);
        let higher = self.open_headings[self.enclosing_headings..].iter().take_while(|&&open| open < level).count();
        self.open_headings.truncate(self.enclosing_headings + higher);
        let tag = ["h2", "h3", "h4", "h5", "h6"][self.open_headings.len().min(4)];
        self.open_headings.push(level);
        self.text([tag, "span"], &format!(" id=\"{}\"", attribute(&heading.id)), &heading.text, html);
    }

    fn list(&mut self, list: &List, html: &mut String) {
        let tag = if list.ordered { "ol" } else { "ul" };
        push!(html, "<", tag, " class=\"list\"");
        if let Some(first) = list.items.first().and_then(|item| item.number).filter(|&first| first != 1) {
            html.push_str(&format!(" start=\"{first}\" style=\"--start:{first}\""));
        }
        html.push('>');
        for item in &list.items {
            match item.checked {
                Some(true) => push!(
                    html,
                    "<li class=\"task done\"><span class=\"unseen\">",
                    self.languages.word("page.task_done"),
                    "</span>"
                ),
                Some(false) => html.push_str("<li class=\"task\">"),
                None => html.push_str("<li>"),
            }
            self.blocks(&item.blocks, html);
            html.push_str("</li>");
        }
        push!(html, "</", tag, ">");
    }

    fn element(&mut self, element: &Element, html: &mut String) {
        push!(html, "<", element.tag.name, element.tag.attributes, ">");
        if let Some(summary) = &element.summary {
            html.push_str("<summary>");
            self.text(["span", "span"], "", summary, html);
            html.push_str("</summary>");
        }
        self.blocks(&element.blocks, html);
        push!(html, "</", element.tag.name, ">");
    }

    pub fn footnotes(&mut self) -> String {
        let mut html = String::new();
        for (at, footnote) in self.prose.page.lesson.footnotes.iter().enumerate() {
            push!(html, format!("<li id=\"fn-{}\">", at + 1), self.draw(&footnote.blocks), "</li>");
        }
        html
    }

    /// The mark on what `--skip-python` left unrun.
    pub fn not_run(&self, html: &mut String) {
        push!(html, "<p class=\"not-run\">", self.languages.word("page.not_run"), "</p>");
    }
}
