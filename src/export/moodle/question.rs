//! From the quizzes of a lesson to Moodle's questions.

use std::collections::HashSet;

use super::context;
use super::field::{Field, Fields};
use super::grading::{self, MOST_RIGHT_OPTIONS};
use crate::build::Built;
use crate::html::prose::Prose;
use crate::html::typing_prompt;
use crate::language::{Locale, Script};
use crate::lesson::{Block, Quiz, Text, descendants};
use crate::source::Diagnostic;
use crate::view::{CellOutput, Value};

/// Of a question's words, so many characters become its name in the bank.
const NAME_LENGTH: usize = 70;

pub(super) struct Question {
    pub id: String,
    /// Plain text.
    pub name: String,
    pub text: Field,
    pub explanation: Field,
    pub kind: Kind,
}

pub(super) enum Kind {
    Choice {
        is_single: bool,
        options: Vec<Choice>,
        verdicts: [Field; 3],
    },
    Number(String),
    /// Each accepted spelling.
    Words(Vec<String>),
}

pub(super) struct Choice {
    pub percent: f64,
    pub label: Field,
    pub feedback: Field,
}

pub(super) fn of_page(built: &Built, index: usize, locale: &Locale) -> Result<Vec<Question>, Diagnostic> {
    let (page, done) = (&built.course.pages[index], &built.pages[index]);
    let prose = Prose { course: &built.course, page, outputs: &done.results.outputs };
    let mut maker = Maker { fields: Fields { prose, locale, linked: &done.linked }, ids: HashSet::new() };
    let quizzes = context::quizzes(&page.lesson, &maker.fields);
    quizzes.into_iter().map(|(quiz, above)| maker.question(quiz, above)).collect()
}

struct Maker<'a> {
    fields: Fields<'a>,
    ids: HashSet<String>,
}

impl<'a> Maker<'a> {
    fn question(&mut self, quiz: &'a Quiz, above: Option<&'a Block>) -> Result<Question, Diagnostic> {
        let Fields { prose, locale, .. } = self.fields;
        let fault = |error: Diagnostic| error.at(&prose.page.lesson.file, quiz.opening.clone());
        let (kind, prompt) = match quiz.answer.and_then(|cell| prose.outputs.get(cell)) {
            _ if !quiz.choices.is_empty() => (self.choices(quiz).map_err(fault)?, None),
            Some(CellOutput::Value(value)) => (self.typed(value), Some(locale.word(typing_prompt(value)))),
            _ => return Err(fault(super::pen::not_run())),
        };
        let title = quiz.title.as_ref().map(|title| &title.text);
        let text = self.fields.field(|pen| {
            pen.blocks(above)?;
            title.into_iter().try_for_each(|title| pen.text("h4", title))?;
            pen.blocks(&quiz.question)?;
            prompt.into_iter().for_each(|prompt| pen.words(prompt));
            Ok(())
        });
        let explanation = self.fields.of(&quiz.explanation).map_err(fault)?;
        let first_text = title.or_else(|| descendants(&quiz.question).flat_map(Block::own_texts).next());
        Ok(Question { id: self.id(quiz), name: self.name(first_text), text: text.map_err(fault)?, explanation, kind })
    }

    fn choices(&self, quiz: &'a Quiz) -> Result<Kind, Diagnostic> {
        if quiz.choices.len() < 2 {
            return Err(Diagnostic::error("Moodle refuses a question with only one option").hint("add a wrong option"));
        }
        let rights: Vec<bool> = quiz.choices.iter().map(|choice| choice.correct).collect();
        let percents = grading::percents(&rights).ok_or_else(|| {
            Diagnostic::error(format!("Moodle cannot share a mark among more than {MOST_RIGHT_OPTIONS} right options"))
                .hint("split the quiz in two")
        })?;
        let options = quiz.choices.iter().zip(percents).map(|(choice, percent)| {
            Ok(Choice { percent, label: self.fields.of(&choice.label)?, feedback: self.fields.of(&choice.feedback)? })
        });
        let verdict = |key| self.fields.sentence(self.fields.locale.word(key));
        Ok(Kind::Choice {
            is_single: rights.iter().filter(|&&right| right).count() == 1,
            options: options.collect::<Result<_, Diagnostic>>()?,
            verdicts: ["page.quiz.right", "moodle.partly", "page.quiz.wrong"].map(verdict),
        })
    }

    /// Moodle's numerical question reads only Latin digits, so other scripts list each way to write the number.
    fn typed(&self, value: &Value) -> Kind {
        let locale = self.fields.locale;
        match value {
            Value::Number(number)
                if locale.lang.script() != Script::Arabic && number.parse().is_ok_and(f64::is_finite) =>
            {
                Kind::Number(number.clone())
            }
            _ => Kind::Words(grading::spellings(value, locale)),
        }
    }

    /// Made from the lesson's address and the question as written. So it outlasts a new order, a translation, new
    /// options and new computed values.
    fn id(&mut self, quiz: &Quiz) -> String {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.fields.prose.page.location.address.as_bytes());
        let title = quiz.title.iter().map(|title| &title.text);
        for text in title.chain(descendants(&quiz.question).flat_map(Block::own_texts)) {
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
        let Fields { prose, locale, .. } = self.fields;
        let words = prose.plain(text.unwrap_or(&prose.page.lesson.title.text).shown(&locale.lang));
        let name = match words.char_indices().nth(NAME_LENGTH) {
            Some((end, _)) => format!("{}…", &words[..words[..end].rfind(' ').unwrap_or(end)]),
            None => words,
        };
        // The bank sorts by name.
        format!("{}. {}", locale.number(format!("{:02}", self.ids.len())), locale.plain(&name))
    }
}
