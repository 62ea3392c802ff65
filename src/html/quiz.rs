//! A quiz: a form that `scripts/quiz.js` grades, and whose answer opens on request without it.

use html_escape::encode_double_quoted_attribute as attribute;

use super::outline::push_source;
use super::retry::Question;
use super::writer::Writer;
use super::{answer, key_of, push};
use crate::lesson::{Block, BlockKind, Choice, InlineKind, Quiz, descendants};
use crate::view::{CellOutput, Value};

impl Writer<'_> {
    pub fn quiz(&mut self, quiz: &Quiz, block: &Block, html: &mut String) {
        let computed = quiz.answer.and_then(|cell| match self.prose.outputs.get(cell) {
            Some(CellOutput::Value(value)) => Some(value),
            _ => None,
        });
        let mut choices: Vec<(String, &Choice)> =
            quiz.choices.iter().map(|choice| (key_of(&self.reading(&choice.label)), choice)).collect();
        // Authors tend to write the right option first. This order hides that from readers with no scripts.
        choices.sort_by(|a, b| a.0.cmp(&b.0));
        let key = self.quiz_key(quiz, &choices, computed);
        let id = format!("quiz-{key}");

        let mut form = format!("<form class=\"box quiz\" id=\"{id}\" data-quiz=\"{key}\" autocomplete=\"off\">");
        form.push_str(&self.label("quiz"));
        if let Some(title) = &quiz.title {
            self.heading(title, &mut form);
        }
        push!(form, "<div id=\"", id, "-question\">", self.draw(&quiz.question), "</div>");
        let solution = match computed {
            _ if !choices.is_empty() => Some(self.choices(&id, &choices, &mut form)),
            Some(value) => Some(self.typed(&id, value, &mut form)),
            None => None,
        };
        match solution {
            Some(mut solution) => {
                self.blocks(&quiz.explanation, &mut solution);
                self.grading(&solution, &mut form);
            }
            None => self.not_run(&mut form),
        }
        let start = html.len();
        self.whole_block("quiz", form + "</form>", html);
        let has_views = descendants([block]).any(|inner| matches!(inner.kind, BlockKind::Listing(_)));
        self.questions.push(Question { key, html: html[start..].to_owned(), has_views });
    }

    /// Changes with the question, an option or the answer, but not with their order, twins or explanation.
    fn quiz_key(&mut self, quiz: &Quiz, choices: &[(String, &Choice)], computed: Option<&Value>) -> String {
        let mut content = self.prose.page.lesson.title.text.source().markdown.clone() + &self.reading(&quiz.question);
        for (key, choice) in choices {
            push!(content, key, if choice.correct { "+" } else { "-" });
        }
        content.extend(computed.map(|value| value.text(self.languages.content[0])));
        let key = key_of(&content);
        match self.count("quiz", &key) {
            1 => key,
            repeat => key_of(&format!("{key}{repeat}")),
        }
    }

    /// The source of `blocks` with its computed values.
    fn reading(&self, blocks: &[Block]) -> String {
        let mut reading = String::new();
        for block in descendants(blocks) {
            push_source(block, &mut reading);
            for inline in block.own_texts().into_iter().flat_map(|text| &text.source().inlines) {
                if let InlineKind::Value(cell) = inline.kind
                    && let Some(CellOutput::Value(value)) = self.prose.outputs.get(cell)
                {
                    reading.push_str(&value.text(self.languages.content[0]));
                }
            }
        }
        reading
    }

    /// Draws the options, and gives the right ones as they read in the solution.
    fn choices(&mut self, id: &str, choices: &[(String, &Choice)], html: &mut String) -> String {
        let is_multiple = choices.iter().filter(|(_, choice)| choice.correct).count() > 1;
        let (role, input) = if is_multiple { ("group", "checkbox") } else { ("radiogroup", "radio") };
        if is_multiple {
            push!(html, "<p class=\"aside\">", self.languages.word("page.quiz.choose_all"), "</p>");
        }
        push!(html, "<div class=\"choices\" role=\"", role, "\" aria-labelledby=\"", id, "-question\">");
        let mut solution = String::new();
        for (key, choice) in choices {
            let mut label = String::new();
            match &choice.label[..] {
                [Block { kind: BlockKind::Paragraph(text), .. }] => self.text(["span", "span"], "", text, &mut label),
                blocks => push!(label, "<div>", self.draw(blocks), "</div>"),
            }
            push!(html, "<div class=\"choice\"", if choice.correct { " data-correct" } else { "" }, "><label>");
            push!(html, "<input type=\"", input, "\" name=\"choice\" value=\"", key, "\"");
            html.extend(self.formula_name(choice).map(|name| format!(" aria-label=\"{}\"", attribute(&name))));
            push!(html, ">", label, "</label>");
            if !choice.feedback.is_empty() {
                push!(html, "<div class=\"feedback\">", self.draw(&choice.feedback), "</div>");
            }
            html.push_str("</div>");
            if choice.correct {
                push!(solution, "<div class=\"right-answer\">", label, "</div>");
            }
        }
        html.push_str("</div>");
        solution
    }

    /// A name for an option that is only a formula, since MathML may give its input none.
    fn formula_name(&self, choice: &Choice) -> Option<String> {
        match &choice.label[..] {
            [Block { kind: BlockKind::Math(math), .. }] => Some(math.tex.clone()),
            [Block { kind: BlockKind::Paragraph(text), .. }] if !text.source().has_words() => {
                let has_math = text.source().inlines.iter().any(|inline| matches!(inline.kind, InlineKind::Math(_)));
                has_math.then(|| self.prose.plain(text.source()))
            }
            _ => None,
        }
    }

    /// Draws the field for a typed answer, and gives the answer as it reads in the solution.
    fn typed(&self, id: &str, value: &Value, html: &mut String) -> String {
        let accepted = answer::accepted(value, &self.languages.interface);
        push!(
            html,
            "<label class=\"typed\"><span class=\"aside\">",
            self.languages.word(answer::prompt(value)),
            "</span>"
        );
        push!(html, "<input name=\"typed\" dir=\"auto\" autocapitalize=\"off\" spellcheck=\"false\"");
        push!(html, " aria-describedby=\"", id, "-question\" data-accepted=\"", attribute(&accepted), "\"></label>");
        format!("<div class=\"right-answer\">{}</div>", self.languages.say(|locale| value.text(locale)))
    }

    fn grading(&self, solution: &str, html: &mut String) {
        let word = |key: &str| self.languages.word(&format!("page.quiz.{key}"));
        push!(html, "<div class=\"grading scripted\"><button class=\"button main\">", word("check"), "</button>");
        push!(html, "<button class=\"button\" type=\"reset\" hidden>", word("again"), "</button><p role=\"status\">");
        for verdict in ["right", "wrong", "partly", "empty"] {
            push!(html, "<span data-message=\"", verdict, "\" hidden>", word(verdict), "</span>");
        }
        push!(html, "</p></div><details class=\"reveal solution\"><summary>", word("solution"), "</summary>");
        push!(html, solution, "</details>");
    }
}
