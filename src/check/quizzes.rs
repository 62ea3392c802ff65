//! A quiz's options differ from each other, and its ticks agree with its computed answer.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::Checker;
use crate::language::{Lang, ascii_digits};
use crate::lesson::{BlockKind, Choice, InlineKind, Markup, Quiz, descendants};
use crate::source::{Diagnostic, Span};
use crate::view::{Answer, CellOutput, MINUS_WORDS, Value};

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
            if let Some((value, span)) = answer.as_ref().filter(|_| quiz.tolerance.is_some())
                && !Answer::new(value, None, &[]).has_number()
            {
                let error = Diagnostic::error("this quiz has a `tolerance`, but its answer holds no number");
                self.report(span, error.hint("remove `tolerance`"));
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
        let locales = [lang, self.lesson.source_language()].map(|lang| self.course.locale(lang));
        let (ticked, unticked): (Vec<_>, Vec<_>) = options(quiz, labels).partition(|option| option.choice.correct);
        let (values, needs_all) = match answer {
            Value::List(items) | Value::Set(items) if ticked.len() > 1 => (&items[..], true),
            Value::AnyOf(alternatives) => (&alternatives[..], false),
            whole => (std::slice::from_ref(whole), true),
        };
        let wanted: Vec<_> = values.iter().map(|value| (value, Answer::new(value, quiz.tolerance, &locales))).collect();
        let stray = ticked.iter().find(|option| !wanted.iter().any(|(_, answer)| option.gives(answer)));
        let missing = wanted.iter().find(|(_, answer)| needs_all && !ticked.iter().any(|option| option.gives(answer)));
        // Beside an option that is the very text of the value, `5` may differ from `5.0`, and `a` from `A`.
        let is_ticked_as_written =
            |value: &Value| ticked.iter().any(|option| option.label == ascii_digits(&value.text(locales[0])));
        let open: Vec<_> = wanted.iter().filter(|(value, _)| !is_ticked_as_written(value)).collect();
        let also_right =
            unticked.iter().find(|option| open.iter().any(|(_, answer)| answer.accepts_bare(&from_tex(option.label))));
        let (span, message) = match (stray, missing, also_right) {
            (Some(option), ..) => {
                (&option.choice.span, format!("the ticked option `{}` is not the answer", option.label))
            }
            (_, Some((value, _)), _) => (&quiz.opening, format!("no ticked option reads {}", value.text(locales[0]))),
            (.., Some(option)) => {
                (&option.choice.span, format!("the option `{}` is the answer, but is not ticked", option.label))
            }
            _ => return,
        };
        let key = Answer::new(answer, quiz.tolerance, &locales).key(locales[0]);
        self.report(span, Diagnostic::error(message).hint(format!("the computed answer is {key}")));
    }

    fn typed_answer(&mut self, answer: &Value, span: &Span) {
        if !can_be_typed(answer) {
            let shown = answer.text(self.course.locale(self.lesson.source_language()));
            let error = Diagnostic::error(format!("a student cannot type the answer `{shown}`"));
            self.report(
                span,
                error.hint("a typed answer is a number, a name or a list; for anything else, give options"),
            );
        }
    }
}

fn can_be_typed(answer: &Value) -> bool {
    match answer {
        Value::None | Value::Bool(_) | Value::Dict(_) => false,
        Value::List(items) | Value::Route(items) | Value::Tuple(items) | Value::Set(items) => !items.is_empty(),
        Value::AnyOf(alternatives) => alternatives.iter().all(can_be_typed),
        Value::Number(digits) => digits != "nan",
        Value::Text(text) => !text.trim().is_empty(),
    }
}

/// An option as it reads in one language.
struct OptionText<'a> {
    choice: &'a Choice,
    label: &'a str,
    /// The label without the words that every option has, such as those of "At most 5" beside "At most 9".
    own_words: String,
}

impl OptionText<'_> {
    fn gives(&self, answer: &Answer) -> bool {
        // A name may itself be a formula.
        let other = if let Answer::Number(_) = answer { from_tex(&self.own_words) } else { self.label.to_owned() };
        answer.accepts(&from_tex(self.label)) || answer.accepts(&other)
    }
}

fn options<'a>(quiz: &'a Quiz, labels: &'a [String]) -> impl Iterator<Item = OptionText<'a>> {
    let frame =
        |label: &str| label.split(' ').filter(|word| !word.contains(char::is_numeric)).collect::<Vec<_>>().join(" ");
    let is_sign = |word: &str| MINUS_WORDS.split('|').any(|minus| word.to_lowercase().replace('ە', "ه") == minus);
    let first = frame(&labels[0]);
    let is_framed = labels.len() > 1 && labels.iter().all(|label| frame(label) == first);
    quiz.choices.iter().zip(labels).map(move |(choice, label)| {
        let own_words = label.split(' ').filter(|word| !is_framed || word.contains(char::is_numeric) || is_sign(word));
        OptionText { choice, label, own_words: own_words.collect::<Vec<_>>().join(" ") }
    })
}

/// Writes the fractions, arrows and signs of a formula as they would be typed.
fn from_tex(label: &str) -> String {
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}|\{,\}|\\([a-zA-Z]+|[,{}])").expect("a valid pattern")
    });
    let plain = |found: &regex::Captures<'_>| match (found.get(1), found.get(3).map_or(",", |name| name.as_str())) {
        (Some(above), _) => {
            let follows_number = label[..found.get_match().start()].ends_with(char::is_numeric);
            format!("{}{}/{}", if follows_number { " " } else { "" }, above.as_str(), &found[2])
        }
        (_, "to" | "rightarrow") => "→".to_owned(),
        (_, "gets" | "leftarrow") => "←".to_owned(),
        (_, "infty") => "∞".to_owned(),
        (_, "le" | "leq") => "≤".to_owned(),
        (_, "ge" | "geq") => "≥".to_owned(),
        (_, "ne" | "neq") => "≠".to_owned(),
        (_, "lt") => "<".to_owned(),
        (_, "gt") => ">".to_owned(),
        (_, "times" | "cdot") => "×".to_owned(),
        (_, "pm") => "±".to_owned(),
        (_, "pi") => "π".to_owned(),
        (_, "sqrt") => "√".to_owned(),
        (_, sign @ ("," | "{" | "}")) => sign.to_owned(),
        _ => found[0].to_owned(),
    };
    COMMAND.replace_all(label, plain).into_owned()
}
