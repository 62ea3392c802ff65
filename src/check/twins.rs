//! Every text has its twins, each in its own script, with the source's terms and facts, and cleanly spelt.

use super::Checker;
use super::parity::mismatches;
use super::script::{wrong_direction, wrong_script};
use crate::language::Lang;
use crate::lesson::{Block, BlockKind, Text, descendants};
use crate::source::Diagnostic;
use crate::translate::{Citations, Misspellings, PlainText, term_faults};

impl Checker<'_> {
    pub(super) fn twins(&mut self) {
        let lesson = self.lesson;
        for version in lesson.versions() {
            self.found.diagnostics.extend(Misspellings::in_version(version, &lesson.file).warnings());
        }
        if lesson.languages.len() == 1 {
            self.found.diagnostics.extend(wrong_direction(lesson));
            return;
        }
        let citations = Citations::of(lesson);
        for text in lesson.texts() {
            self.compare_versions(text, citations.hold(text));
        }
        for lang in &lesson.languages[1..] {
            if lesson.texts().any(|text| lacks(text, lang)) {
                let known = self.found.diagnostics.len();
                self.missing_twins(lang);
                if !lesson.has_twins(lang) {
                    let all = self.found.diagnostics.split_off(known);
                    self.no_twins(&all, lang);
                }
            }
        }
    }

    fn compare_versions(&mut self, text: &Text, is_citation: bool) {
        let (lesson, glossary) = (self.lesson, &self.course.context.glossary);
        let source = PlainText::new(text.source(), glossary);
        let script = |version| if is_citation { None } else { wrong_script(version, text.source(), lesson) };
        self.found.diagnostics.extend(script(text.source()));
        for version in &text.versions[1..] {
            if let Some(warning) = script(version).filter(|warning| !lesson.waives_own(warning)) {
                self.found.diagnostics.push(warning);
                continue;
            }
            let twin = PlainText::new(version, glossary);
            self.found.diagnostics.extend(mismatches([&source, &twin], lesson));
            if !is_citation {
                let faults = term_faults([&source, &twin], glossary, &lesson.file);
                self.found.diagnostics.extend(faults.into_iter().map(|fault| fault.warning));
            }
        }
    }

    /// One warning in place of those for `each` text, at the first of them.
    fn no_twins(&mut self, each: &[Diagnostic], lang: &Lang) {
        let spans = each.iter().filter_map(|warning| Some(&warning.place.as_ref()?.span));
        let Some(first) = spans.min_by_key(|span| span.start) else { return };
        let others = self.lesson.languages.iter().filter(|other| *other != lang);
        let others = others.map(Lang::code).collect::<Vec<_>>().join(", ");
        let warning = Diagnostic::warning("missing-twin", format!("this lesson has no `{lang}` twins")).hint(format!(
            "add a line that starts with `@{lang}` under each text, or put `languages: [{others}]` in its front matter"
        ));
        self.report(first, warning);
    }

    fn missing_twins(&mut self, lang: &Lang) {
        let lesson = self.lesson;
        for text in lesson.opening() {
            self.missing_in(&[text], "text", lang);
        }
        let mut waiting: Vec<&Block> = lesson.outer_blocks().collect();
        while let Some(block) = waiting.pop() {
            if matches!(block.kind, BlockKind::List(_) | BlockKind::Listing(_)) {
                let texts: Vec<&Text> = descendants([block]).flat_map(Block::own_texts).collect();
                if texts.iter().all(|text| text.version(lang).is_none()) {
                    self.missing_in(&texts, "list", lang);
                    continue;
                }
            }
            self.missing_in(
                &block.own_texts(),
                if matches!(block.kind, BlockKind::Table(_)) { "table" } else { "text" },
                lang,
            );
            waiting.extend(block.children());
        }
    }

    /// One warning for all of `texts`, which make up a `whole`.
    fn missing_in(&mut self, texts: &[&Text], whole: &str, lang: &Lang) {
        let lesson = self.lesson;
        let is_begun = texts.iter().any(|text| text.version(lang).is_some());
        let (message, hint) = match whole {
            "table" if is_begun => {
                (format!("this cell is empty in the `{lang}` table"), "fill in each cell that has words".to_owned())
            }
            "table" => (
                format!("this table has no `{lang}` twin"),
                format!("put `@{lang}` alone under it, and then the table in that language"),
            ),
            "list" => (
                format!("this list has no `{lang}` twin"),
                format!("add a line that starts with `@{lang}` to each item"),
            ),
            _ => (format!("this text has no `{lang}` twin"), format!("add a line that starts with `@{lang}` under it")),
        };
        // Text in another script is most likely a twin with no marker, and is reported as that.
        let is_source =
            |text: &&&Text| wrong_script(text.source(), text.source(), lesson).is_none_or(|it| lesson.waives_own(&it));
        let warning =
            |text: &&Text| Diagnostic::warning("missing-twin", &message).at(&lesson.file, text.source().span.clone());
        let lacking = texts.iter().filter(|text| lacks(text, lang)).filter(is_source);
        let first = lacking.map(warning).find(|warning| !lesson.waives_own(warning));
        self.found.diagnostics.extend(first.map(|warning| warning.hint(hint)));
    }
}

fn lacks(text: &Text, lang: &Lang) -> bool {
    text.version(lang).is_none() && text.needs_twin()
}
