//! A quiz's options differ from each other, and its ticks agree with its computed answer.

use std::collections::HashMap;

use super::Checker;
use crate::language::{Lang, Locale, ascii_digits};
use crate::lesson::{BlockKind, Choice, InlineKind, Markup, Quiz, descendants};
use crate::source::{Diagnostic, Span};
use crate::view::{CellOutput, Value};

impl Checker<'_> {
    pub(super) fn quizzes(&mut self) {
        let lesson = self.lesson;
        for block in lesson.all_blocks() {
            let BlockKind::Quiz(quiz) = &block.kind else { continue };
            let answer = quiz.answer.and_then(|cell| match &self.outputs[cell] {
                CellOutput::Value(value) => Some((value, lesson.cells[cell].code.whole_span())),
                _ => None,
            });
            if let Some((value, span)) = answer.as_ref().filter(|_| quiz.choices.is_empty()) {
                self.typed_answer(value, span);
            }
            // A fault in the source language would only repeat in the others.
            let faults = self.found.diagnostics.len();
            for lang in &lesson.languages {
                let labels: Option<Vec<String>> = quiz.choices.iter().map(|choice| self.label(choice, lang)).collect();
                let Some(labels) = labels.filter(|_| self.found.diagnostics.len() == faults) else { break };
                self.distinct_options(quiz, &labels, lang);
                if let Some((value, _)) = answer.as_ref().filter(|_| !labels.is_empty()) {
                    self.ticks(quiz, &labels, value, lang);
                }
            }
        }
    }

    /// What an option says in `lang`, unless a value in it is not known.
    fn label(&self, choice: &Choice, lang: &Lang) -> Option<String> {
        let mut parts = Vec::new();
        for block in descendants(&choice.label) {
            match &block.kind {
                BlockKind::Listing(listing) => parts.push(listing.code.text().replace(' ', "·")),
                BlockKind::Math(math) => {
                    math.values
                        .iter()
                        .all(|&(_, cell)| matches!(self.outputs[cell], CellOutput::Value(_)))
                        .then_some(())?;
                    parts.push(self.tex(math));
                }
                _ => {}
            }
            for version in block.own_texts().into_iter().map(|text| text.shown(lang)) {
                version.values().all(|cell| matches!(self.outputs[cell], CellOutput::Value(_))).then_some(())?;
                parts.push(self.words(version));
                parts.extend(version.inlines.iter().filter_map(|inline| match &inline.kind {
                    InlineKind::Open(markup) if let Markup::Image(image) = &**markup => Some(image.address.clone()),
                    _ => None,
                }));
            }
        }
        Some(ascii_digits(&parts.join(" ")).split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn distinct_options(&mut self, quiz: &Quiz, labels: &[String], lang: &Lang) {
        let mut seen = HashMap::new();
        for (choice, label) in quiz.choices.iter().zip(labels) {
            if let Some(first) = seen.insert(label, choice) {
                let error = Diagnostic::error(format!("two options read the same in `{lang}`: {label}"))
                    .see(self.lesson.file.place(first.span.clone()), "this is the other")
                    .hint("a student could not tell them apart; change or remove one");
                self.report(&choice.span, error);
            }
        }
    }

    fn ticks(&mut self, quiz: &Quiz, labels: &[String], answer: &Value, lang: &Lang) {
        let locale = self.course.locale(lang);
        let ticked: Vec<_> = quiz.choices.iter().zip(labels).filter(|(choice, _)| choice.correct).collect();
        let wanted = match answer {
            Value::List(items) if ticked.len() > 1 => &items[..],
            whole => std::slice::from_ref(whole),
        };
        let source = self.course.locale(self.lesson.source_language());
        let says = |label: &str, value: &Value| [locale, source].iter().any(|locale| reads_as(label, value, locale));
        let hint = format!("the computed answer is {}", answer.text(locale));
        let stray = ticked.iter().find(|(_, label)| !wanted.iter().any(|value| says(label, value)));
        let unticked = wanted.iter().find(|value| !ticked.iter().any(|(_, label)| says(label, value)));
        if let Some((choice, label)) = stray {
            self.report(
                &choice.span,
                Diagnostic::error(format!("the ticked option `{label}` is not the answer")).hint(hint),
            );
        } else if let Some(value) = unticked {
            self.report(
                &quiz.opening,
                Diagnostic::error(format!("no ticked option reads {}", value.text(locale))).hint(hint),
            );
        }
    }

    fn typed_answer(&mut self, answer: &Value, span: &Span) {
        let can_be_typed = match answer {
            Value::None | Value::Bool(_) | Value::Dict(_) => false,
            Value::List(items) | Value::Route(items) | Value::Tuple(items) => !items.is_empty(),
            Value::Number(text) | Value::Text(text) => !text.trim().is_empty(),
        };
        if !can_be_typed {
            let shown = answer.text(self.course.locale(self.lesson.source_language()));
            let error = Diagnostic::error(format!("a student cannot type the answer `{shown}`"));
            self.report(
                span,
                error.hint("a typed answer is a number, a name or a list; for anything else, give options"),
            );
        }
    }
}

/// Commas, arrows and capitals do not count, and a number may have its unit beside it.
fn reads_as(label: &str, value: &Value, locale: &Locale) -> bool {
    let parts = |text: &str| -> Vec<String> {
        let text = ascii_digits(text).to_lowercase().replace("->", " ").replace('−', "-");
        let parts = text.split(|sign: char| sign.is_whitespace() || ",،→←()".contains(sign));
        parts.map(|part| part.trim_end_matches('.').to_owned()).filter(|part| !part.is_empty()).collect()
    };
    let mut written = parts(label);
    if matches!(value, Value::Number(_)) {
        written.retain(|part| part.contains(|digit: char| digit.is_ascii_digit()));
    }
    written == parts(&value.text(locale))
}
