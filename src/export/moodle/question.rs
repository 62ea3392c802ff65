//! From the quizzes of a lesson to Moodle's questions.

use std::collections::HashSet;

use super::context;
use super::field::{Field, FieldItem, FieldWriter, not_run};
use super::grading::{self, MOST_RIGHT_OPTIONS};
use crate::document::{Block, Quiz, Text, descendants};
use crate::html::typing_prompt;
use crate::language::Script;
use crate::lesson;
use crate::source::Diagnostic;
use crate::view::Value;

/// Of a question's words, so many characters become its name in the bank.
const NAME_LENGTH: usize = 70;

pub(super) struct Question {
    pub id: String,
    /// Plain text.
    pub name: String,
    pub text: Field,
    pub explanation: Field,
    pub kind: QuestionKind,
}

pub(super) enum QuestionKind {
    Choice {
        is_single: bool,
        options: Vec<AnswerOption>,
        verdicts: [Field; 3],
    },
    Number(String),
    /// Each accepted spelling.
    Words(Vec<String>),
}

pub(super) struct AnswerOption {
    pub percent: f64,
    pub label: Field,
    pub feedback: Field,
}

pub(super) fn of_lesson(fields: FieldWriter) -> Result<Vec<Question>, Diagnostic> {
    let mut writer = QuestionWriter { fields, ids: HashSet::new() };
    context::quizzes(fields.document).into_iter().map(|(quiz, above)| writer.question(quiz, above)).collect()
}

struct QuestionWriter<'a> {
    fields: FieldWriter<'a>,
    ids: HashSet<String>,
}

impl<'a> QuestionWriter<'a> {
    fn question(&mut self, quiz: &'a Quiz<'a>, above: Option<&'a Block<'a>>) -> Result<Question, Diagnostic> {
        let FieldWriter { document, locale, .. } = self.fields;
        let fault = |error: Diagnostic| error.at(&document.page.lesson.file, quiz.written.opening.clone());
        let (kind, prompt) = match quiz.answer {
            _ if !quiz.choices.is_empty() => (self.choices(quiz).map_err(fault)?, None),
            Some(value) => (self.typed(value), Some(locale.word(typing_prompt(value)))),
            None => return Err(fault(not_run())),
        };
        let title = quiz.title.as_ref().map(|title| &title.text);
        let mut items: Vec<_> = above.map(FieldItem::Block).into_iter().chain(title.map(FieldItem::Title)).collect();
        items.extend(quiz.question.iter().map(FieldItem::Block).chain(prompt.map(FieldItem::Sentence)));
        let text = self.fields.field(&items).map_err(fault)?;
        let explanation = self.fields.blocks(&quiz.explanation).map_err(fault)?;
        let first_text = title.or_else(|| descendants(&quiz.question).flat_map(Block::own_texts).next());
        Ok(Question { id: self.id(quiz.written), name: self.name(first_text), text, explanation, kind })
    }

    fn choices(&self, quiz: &'a Quiz<'a>) -> Result<QuestionKind, Diagnostic> {
        if quiz.choices.len() < 2 {
            return Err(Diagnostic::error("Moodle refuses a question with only one option").hint("add a wrong option"));
        }
        let rights: Vec<bool> = quiz.choices.iter().map(|choice| choice.is_correct).collect();
        let percents = grading::percents(&rights).ok_or_else(|| {
            Diagnostic::error(format!("Moodle cannot share a mark among more than {MOST_RIGHT_OPTIONS} right options"))
                .hint("split the quiz in two")
        })?;
        let options = quiz.choices.iter().zip(percents).map(|(choice, percent)| {
            Ok(AnswerOption {
                percent,
                label: self.fields.blocks(&choice.label)?,
                feedback: self.fields.blocks(&choice.feedback)?,
            })
        });
        let verdict = |key| self.fields.sentence(self.fields.locale.word(key));
        Ok(QuestionKind::Choice {
            is_single: rights.iter().filter(|&&right| right).count() == 1,
            options: options.collect::<Result<_, Diagnostic>>()?,
            verdicts: ["page.quiz.right", "moodle.partly", "page.quiz.wrong"].map(verdict),
        })
    }

    /// Moodle's numerical question reads only Latin digits, so other scripts list each way to write the number.
    fn typed(&self, value: &Value) -> QuestionKind {
        let locale = self.fields.locale;
        match value {
            Value::Number(number)
                if locale.lang.script() != Script::Arabic && number.parse().is_ok_and(f64::is_finite) =>
            {
                QuestionKind::Number(number.clone())
            }
            _ => QuestionKind::Words(grading::spellings(value, locale)),
        }
    }

    /// Made from the lesson's address and the question as written. So it outlasts a new order, a translation, new
    /// options and new computed values.
    fn id(&mut self, quiz: &lesson::Quiz) -> String {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.fields.document.page.location.address.as_bytes());
        let title = quiz.title.iter().map(|title| &title.text);
        for text in title.chain(lesson::descendants(&quiz.question).flat_map(lesson::Block::own_texts)) {
            hasher.update(text.source().markdown.split_whitespace().collect::<String>().as_bytes());
        }
        loop {
            let id = format!("wana-{}-{}", &hasher.finalize().to_hex()[..12], self.fields.locale.lang);
            if self.ids.insert(id.clone()) {
                return id;
            }
            hasher.update(b"+");
        }
    }

    fn name(&self, text: Option<&Text>) -> String {
        let FieldWriter { document, locale, .. } = self.fields;
        let text = text.unwrap_or(&document.title.text);
        let words = &text.version(&locale.lang).unwrap_or(text.source()).plain;
        let name = match words.char_indices().nth(NAME_LENGTH) {
            Some((end, _)) => format!("{}…", &words[..words[..end].rfind(' ').unwrap_or(end)]),
            None => words.to_string(),
        };
        // The bank sorts by name.
        format!("{}. {}", locale.number(format!("{:02}", self.ids.len())), locale.plain(&name))
    }
}
