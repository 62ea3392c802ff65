//! One version of a text as inline HTML.

use std::fmt::Write;

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};

use super::flat::Flat;
use crate::course::{Course, Destination, Page, relative_url};
use crate::language::bidi::{self, BOUNDARY, OPERAND};
use crate::language::{Locale, grouped};
use crate::lesson::{Inline, InlineKind, Markup, Target, TermUse, Version};
use crate::view::{CellOutput, Value};

#[derive(Clone, Copy)]
pub struct Prose<'a> {
    pub course: &'a Course,
    pub page: &'a Page,
    pub outputs: &'a [CellOutput],
}

impl Prose<'_> {
    /// Appends HTML for an element that has the `lang` and `dir` of `version`.
    pub fn push_html(&self, version: &Version, html: &mut String) {
        let direction = version.lang.direction();
        if let [Inline { kind: InlineKind::Text(words), .. }] = &version.inlines[..] {
            return bidi::push_html(words, direction, html);
        }
        self.flatten(version).write(direction, html);
    }

    /// The words alone, in reading order and with values filled in.
    pub fn plain(&self, version: &Version) -> String {
        self.words(&version.inlines, self.course.locale(&version.lang))
    }

    fn words(&self, inlines: &[Inline], locale: &Locale) -> String {
        let value = |cell: usize| self.outputs.get(cell).and_then(|outcome| outcome.text(locale));
        self.course.words(inlines, &locale.lang, value)
    }

    fn flatten(&self, version: &Version) -> Flat {
        let locale = self.course.locale(&version.lang);
        let mut flat = Flat::default();
        let mut rest = &version.inlines[..];
        let mut links = Vec::new();
        while let Some((inline, later)) = rest.split_first() {
            rest = later;
            // HTML has no link inside a link: a browser would end the outer one there.
            let in_link = links.contains(&true);
            match &inline.kind {
                InlineKind::Text(words) => flat.words(words),
                InlineKind::Code(code) => {
                    flat.object(OPERAND, format!("<code dir=\"ltr\">{}</code>", encode_text(code)))
                }
                InlineKind::Math(math) => {
                    let mut after = "";
                    if let [Inline { kind: InlineKind::Text(words), .. }, later @ ..] = rest {
                        (after, rest) = (words, later);
                    }
                    flat.formula(math.mathml.clone(), after);
                }
                InlineKind::Value(cell) => match self.value(*cell, locale) {
                    Some(value) => flat.value(&value),
                    None => flat.object(
                        BOUNDARY,
                        format!("<span class=\"not-run\">{}</span>", locale.html(locale.word("prose.not-run"))),
                    ),
                },
                InlineKind::Term(term) => self.term(term, locale, in_link, &mut flat),
                InlineKind::Footnote(number) => {
                    let shown = locale.number(number);
                    let mark = if in_link { shown } else { format!("<a href=\"#fn-{number}\">{shown}</a>") };
                    flat.object(BOUNDARY, format!("<sup class=\"footnote\">{mark}</sup>"));
                }
                InlineKind::LineBreak => flat.object(BOUNDARY, "<br>".to_owned()),
                InlineKind::Open(markup) => {
                    let is_empty = match &**markup {
                        Markup::Image(target) => {
                            flat.object(
                                BOUNDARY,
                                self.image(target, &self.words(take_enclosed(&mut rest), locale), locale, in_link),
                            );
                            true
                        }
                        Markup::Html(tag) if tag.is_void() => {
                            take_enclosed(&mut rest);
                            flat.object(BOUNDARY, format!("<{}{}>", tag.name, tag.attributes));
                            true
                        }
                        _ => false,
                    };
                    if !is_empty {
                        links.push(matches!(**markup, Markup::Link(_)));
                        self.open(markup, in_link, &mut flat);
                    }
                }
                InlineKind::Close => {
                    links.pop();
                    flat.close();
                }
            }
        }
        flat
    }

    /// A cell's value as a reader sees it.
    fn value(&self, cell: usize, locale: &Locale) -> Option<String> {
        match self.outputs.get(cell)? {
            CellOutput::Value(Value::Number(number)) => Some(grouped(locale.number(number))),
            outcome => outcome.text(locale),
        }
    }

    fn open(&self, markup: &Markup, in_link: bool, flat: &mut Flat) {
        match markup {
            Markup::Emphasis => flat.open("<em>", "</em>"),
            Markup::Strong => flat.open("<strong>", "</strong>"),
            Markup::Strikethrough => flat.open("<del>", "</del>"),
            Markup::Link(_) if in_link => flat.open("<span>", "</span>"),
            Markup::Link(target) | Markup::Image(target) => {
                flat.open(format!("<a href=\"{}\"{}>", self.url(target).0, extras(target)), "</a>");
            }
            Markup::Html(tag) => {
                flat.open(format!("<{}{}>", tag.name, tag.attributes), format!("</{}>", tag.name));
                // No run reaches into a block, or into an element to which the author gave a direction.
                if tag.is_block() || tag.attributes.contains(" dir=") {
                    flat.object(BOUNDARY, String::new());
                }
            }
        }
    }

    fn term(&self, used: &TermUse, locale: &Locale, in_link: bool, flat: &mut Flat) {
        let glossary = &self.course.context.glossary;
        let words = glossary.words(used, &locale.lang);
        let Some(term) = glossary.get(&used.id).filter(|_| !in_link) else { return flat.words(&words) };
        let page = relative_url(&self.page.location.address, "glossary.html");
        flat.open(format!("<a class=\"term\" data-term=\"{0}\" href=\"{page}#{0}\">", term.id), "</a>");
        flat.words(&words);
        flat.close();
    }

    /// A remote image becomes a link, since pages fetch nothing.
    fn image(&self, target: &Target, alternative: &str, locale: &Locale, in_link: bool) -> String {
        let (url, is_remote) = self.url(target);
        if is_remote && !target.is_embedded() {
            let label = locale.html(if alternative.is_empty() { &target.address } else { alternative });
            return if in_link { label } else { format!("<a href=\"{url}\">{label}</a>") };
        }
        format!("<img src=\"{url}\" alt=\"{}\"{}>", attribute(&locale.plain(alternative)), extras(target))
    }

    /// The escaped URL, and whether it leads out of the site.
    fn url(&self, target: &Target) -> (String, bool) {
        let (address, fragment) = match self.course.resolve(self.page, &target.address) {
            Ok(Destination::Page { page, fragment }) => (page.location.address.clone(), fragment),
            Ok(Destination::File { address, fragment, .. }) => (address, fragment),
            Ok(Destination::Remote) => return (attribute(&target.address).into_owned(), true),
            Err(_) => return ("#".to_owned(), false),
        };
        let here = &self.page.location.address;
        let mut url =
            if address == *here && !fragment.is_empty() { String::new() } else { relative_url(here, &address) };
        if !fragment.is_empty() {
            let _ = write!(url, "#{}", attribute(&fragment));
        }
        (url, false)
    }
}

fn extras(target: &Target) -> String {
    let title =
        if target.title.is_empty() { String::new() } else { format!(" title=\"{}\"", attribute(&target.title)) };
    title + &target.attributes
}

/// Takes the inlines up to the `Close` of the markup that was just opened, and that too.
fn take_enclosed<'a>(rest: &mut &'a [Inline]) -> &'a [Inline] {
    let mut depth = 1;
    let is_last = |inline: &Inline| {
        depth +=
            i32::from(matches!(inline.kind, InlineKind::Open(_))) - i32::from(matches!(inline.kind, InlineKind::Close));
        depth == 0
    };
    let (enclosed, later) = rest.split_at(rest.iter().position(is_last).map_or(rest.len(), |close| close + 1));
    *rest = later;
    enclosed
}
