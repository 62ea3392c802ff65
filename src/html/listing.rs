//! A code fence: its highlighted lines, what it showed, and its notes.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};

use super::writer::Writer;
use super::{SiteFile, highlight, push};
use crate::course::relative_url;
use crate::language::Locale;
use crate::lesson::{BlockKind, Listing, Note, descendants};
use crate::source::Diagnostic;
use crate::view::{CellOutput, View, ViewContext};

/// Up to this many bytes of a download also stand in the page, from where a script can save them under `file://`.
const EMBEDDED_DOWNLOAD: usize = 64_000;

impl Writer<'_> {
    pub fn listing(&mut self, listing: &Listing, html: &mut String) {
        let outcome = listing.cell.and_then(|cell| self.prose.outputs.get(cell));
        let views = outcome.map_or(&[][..], CellOutput::views);
        let has_trace = views.iter().any(|view| view.explainable_rounds().is_some());
        let (round_notes, line_notes): (Vec<&Note>, Vec<&Note>) =
            listing.notes.iter().partition(|note| has_trace && note.lines.is_empty());
        // Text that a listing printed is part of its box. Tables and figures stand free below it.
        let is_text = |view: &&View| listing.shows_code && matches!(view, View::Printed(_) | View::Raised(_));
        let printed = views.iter().take_while(is_text).count();
        if listing.shows_code {
            html.push_str("<div class=\"listing\">");
            self.code(listing, html);
            self.printed(&views[..printed], html);
            self.line_notes(&line_notes, html);
            html.push_str("</div>");
        } else {
            self.line_notes(&line_notes, html);
        }
        if let Some(CellOutput::NotRun) = outcome {
            self.not_run(html);
        }
        for view in &views[printed..] {
            if let Err(error) = self.view(view, &round_notes, html) {
                self.error.get_or_insert(error.at(&self.prose.page.lesson.file, listing.fence.clone()));
            }
        }
    }

    fn code(&mut self, listing: &Listing, html: &mut String) {
        let code = listing.code.text();
        let name = listing.file.as_ref().unwrap_or(&listing.language);
        push!(html, "<div class=\"listing-bar\"><code dir=\"ltr\">", encode_text(name), "</code>");
        push!(html, "<button type=\"button\" class=\"scripted\" data-copy><span>", self.languages.word("page.copy"));
        push!(html, "</span><span hidden>", self.languages.word("page.copied"), "</span></button>");
        if let Some(file) = &listing.file {
            let link = self.offer(file, &format!("{}\n", code.trim_end_matches('\n')));
            push!(html, "<a", link, ">", self.languages.word("page.download"), "</a>");
        }
        html.push_str("</div><pre class=\"code\" dir=\"ltr\" tabindex=\"0\"><code>");
        for (at, line) in highlight::lines(&listing.language, code).iter().enumerate() {
            let starts_here = |note: &&Note| note.lines.iter().any(|lines| *lines.start() == at + 1);
            match listing.notes.iter().find(starts_here) {
                Some(note) => html.push_str(&format!("<span data-note=\"{}\">", note.number)),
                None => html.push_str("<span>"),
            }
            push!(html, line, "\n</span>");
        }
        html.push_str("</code></pre>");
        if let Some(file) = listing.file.as_ref().filter(|_| listing.language == "python") {
            let quote = if file.contains(' ') { "\"" } else { "" };
            push!(html, "<p class=\"command\">", self.languages.word("page.terminal"), " <kbd dir=\"ltr\">python3 ");
            push!(html, quote, encode_text(file), quote, "</kbd></p>");
        }
    }

    fn printed(&self, views: &[View], html: &mut String) {
        for view in views {
            let (class, label, text) = match view {
                View::Printed(text) => ("printed", "page.output", text),
                View::Raised(text) => ("printed raised", "page.raised", text),
                _ => continue,
            };
            push!(html, "<div class=\"", class, "\"><p>", self.languages.word(label), "</p>");
            // A parser drops a line end that directly follows `<pre>`.
            push!(html, "<pre dir=\"ltr\" tabindex=\"0\">\n", encode_text(text.trim_end()), "</pre></div>");
        }
    }

    fn line_notes(&mut self, notes: &[&Note], html: &mut String) {
        if notes.is_empty() {
            return;
        }
        let mut list = format!("<div class=\"notes\">{}<ol>", self.label("notes"));
        for note in notes {
            let lines: Vec<String> = note.lines.iter().cloned().flatten().map(|line| line.to_string()).collect();
            list.push_str(&format!("<li data-lines=\"{}\">", lines.join(" ")));
            if !lines.is_empty() {
                let words = self.languages.say(|locale| name_lines(&note.lines, locale));
                push!(list, format!("<button type=\"button\" data-note=\"{}\">", note.number), words, "</button>");
            }
            push!(list, self.draw(&note.blocks), "</li>");
        }
        self.whole_block("notes", list + "</ol></div>", html);
    }

    fn view(&mut self, view: &View, notes: &[&Note], html: &mut String) -> Result<(), Diagnostic> {
        match view {
            View::Download { name, text } => self.download(name, text, html),
            View::Printed(_) | View::Raised(_) => {
                html.push_str("<div class=\"listing\">");
                self.printed(std::slice::from_ref(view), html);
                html.push_str("</div>");
            }
            _ => return self.drawing(view, notes, html),
        }
        Ok(())
    }

    fn download(&mut self, name: &str, text: &str, html: &mut String) {
        push!(html, "<p><a class=\"button\"", self.offer(name, text));
        if text.len() <= EMBEDDED_DOWNLOAD {
            push!(html, " data-text=\"", attribute(&serde_json::Value::from(text).to_string()), "\"");
        }
        push!(
            html,
            ">",
            self.languages.word("page.download"),
            " <code dir=\"ltr\">",
            encode_text(name),
            "</code></a></p>"
        );
    }

    /// A table, a figure or a widget, once in each language.
    fn drawing(&mut self, view: &View, notes: &[&Note], html: &mut String) -> Result<(), Diagnostic> {
        self.has_views = true;
        let mut outcome = Ok(());

        let draw = |locale: &Locale, html: &mut String| {
            let notes: Vec<_> = notes.iter().map(|note| (note.number, self.round_note(note, locale))).collect();
            match view.html(ViewContext { notes: &notes, ..ViewContext::new(locale) }) {
                Ok(drawn) => html.push_str(&drawn),
                Err(error) => outcome = Err(error),
            }
        };
        html.push_str("<div class=\"shown twins wide\">");
        self.languages.push_each("div", html, draw);
        html.push_str("</div>");
        outcome
    }

    /// A note as it reads in a cell of the trace table.
    fn round_note(&self, note: &Note, locale: &Locale) -> String {
        let pieces = descendants(&note.blocks).flat_map(|block| match &block.kind {
            BlockKind::Math(math) => vec![math.mathml.clone()],
            BlockKind::Listing(listing) => vec![format!("<pre dir=\"ltr\">{}</pre>", encode_text(listing.code.text()))],
            _ => block.own_texts().into_iter().map(|text| self.inline(text, &locale.lang)).collect(),
        });
        pieces.collect::<Vec<_>>().join("<br>")
    }

    /// Adds a file to the site, and gives the attributes of a link to it.
    fn offer(&mut self, name: &str, text: &str) -> String {
        let page = &self.prose.page.location.address;
        let name: Cow<str> = match name.rsplit(['/', '\\']).next() {
            None | Some("" | "." | "..") => "download".into(),
            Some(name) => name.replace(|letter: char| letter.is_control() || "<>:\"|?*".contains(letter), "_").into(),
        };
        let folder = format!("downloads/{}", page.trim_end_matches(".html"));
        let mut address = format!("{folder}/{name}");
        // A lesson may show several versions of one file.
        if self.count("download", &address.to_lowercase()) > 1 {
            address = format!("{folder}/{}/{name}", self.downloads.len() + 1);
        }
        let link = format!(" href=\"{}\" download=\"{}\"", relative_url(page, &address), attribute(&name));
        self.downloads.push(SiteFile::new(address, text));
        link
    }
}

/// "Line 3" or "Lines 4–11, 15".
fn name_lines(lines: &[RangeInclusive<usize>], locale: &Locale) -> String {
    let names = lines.iter().map(|range| match (range.start(), range.end()) {
        (first, last) if first == last => locale.number(first),
        (first, last) => locale.number(format!("{first}–{last}")),
    });
    let key = if lines.iter().cloned().flatten().nth(1).is_some() { "page.lines" } else { "page.line" };
    locale.say(key, &[("lines", &locale.list(names))])
}
