//! A quiz: a form that `scripts/quiz.js` grades, and whose answer opens on request without it.

use html_escape::encode_double_quoted_attribute as attribute;

use super::{QuizCopy, Renderer};
use crate::document::{Block, Choice, Inline, Quiz};
use crate::html::backend::Linker;
use crate::html::push;
use crate::lesson::ContainerKind;
use crate::view::{Answer, Value};

impl Renderer<'_> {
    pub(super) fn quiz(&mut self, quiz: &Quiz, html: &mut String) {
        let (start, links) = (html.len(), self.linker.links.get());
        self.form(quiz, html);
        let Some(page) = self.quiz_page else { return };
        let mut copy = String::new();
        if let Some(reference) = self.linker.backend.repeat(&quiz.key, html, start) {
            copy = reference;
        } else if self.linker.backend.is_site() && self.linker.links.get() == links {
            copy.push_str(&html[start..]);
        } else {
            let linker = Linker::new(self.linker.backend, page);
            Self { linker, ..Self::new(self.document, self.languages, self.linker.backend, self.presentation) }
                .form(quiz, &mut copy);
        }
        self.quizzes.push(QuizCopy { key: quiz.key.clone(), html: copy, needs: quiz.needs });
    }

    fn form(&mut self, quiz: &Quiz, html: &mut String) {
        let id = format!("quiz-{}", quiz.key);
        let question_id = attribute(&self.linker.id(&format!("{id}-question"))).into_owned();
        let mut form = format!(
            "<form class=\"box quiz\"{} data-quiz=\"{}\" autocomplete=\"off\">",
            self.id_attribute(&id),
            quiz.key
        );
        form.push_str(&self.label(&ContainerKind::Quiz, None));
        quiz.title.iter().for_each(|title| self.heading(title, &mut form));
        push!(form, "<div id=\"", question_id, "\">", self.draw(&quiz.question), "</div>");
        let solution = match quiz.answer {
            _ if !quiz.choices.is_empty() => Some(self.choices(&question_id, quiz.mixed_choices(), &mut form)),
            Some(value) => Some(self.typed(&question_id, value, quiz.written.tolerance, &mut form)),
            None => None,
        };
        match solution {
            Some(mut solution) => {
                self.blocks(&quiz.explanation, &mut solution);
                self.grading(&solution, &mut form);
            }
            None => self.not_run(&mut form),
        }
        self.whole_block(&ContainerKind::Quiz, form + "</form>", html);
    }

    /// Draws the options, and gives the right ones as they read in the solution.
    fn choices(&mut self, question_id: &str, choices: Vec<&Choice>, html: &mut String) -> String {
        let is_multiple = choices.iter().filter(|choice| choice.is_correct).count() > 1;
        let (role, input) = if is_multiple { ("group", "checkbox") } else { ("radiogroup", "radio") };
        if is_multiple {
            push!(html, "<p class=\"aside\">", self.languages.word("page.quiz.choose_all"), "</p>");
        }
        push!(html, "<div class=\"choices\" role=\"", role, "\" aria-labelledby=\"", question_id, "\">");
        let mut solution = String::new();
        for choice in choices {
            let mut label = String::new();
            match &choice.label[..] {
                [Block::Paragraph(text)] => self.text(["span", "span"], "", text, &mut label),
                blocks => push!(label, "<div>", self.draw(blocks), "</div>"),
            }
            push!(html, "<div class=\"choice\"", if choice.is_correct { " data-correct" } else { "" });
            push!(html, if choice.is_fixed { " data-fixed" } else { "" }, "><label>");
            push!(html, "<input type=\"", input, "\" name=\"choice\" value=\"", choice.key, "\"");
            html.extend(formula_name(choice).map(|name| format!(" aria-label=\"{}\"", attribute(name))));
            push!(html, ">", label, "</label>");
            if !choice.feedback.is_empty() {
                push!(html, "<div class=\"feedback\">", self.draw(&choice.feedback), "</div>");
            }
            html.push_str("</div>");
            if choice.is_correct {
                push!(solution, "<div class=\"right-answer\">", label, "</div>");
            }
        }
        html.push_str("</div>");
        solution
    }

    /// Draws the field for a typed answer, and gives the answer as it reads in the solution.
    fn typed(&self, question_id: &str, value: &Value, tolerance: Option<f64>, html: &mut String) -> String {
        let answer = Answer::new(value, tolerance, &self.languages.interface);
        let (accepted, prompt) = (serde_json::json!(answer).to_string(), answer.prompt());
        push!(html, "<label class=\"typed\"><span class=\"aside\">", self.languages.word(prompt), "</span>");
        push!(html, "<input name=\"typed\" dir=\"auto\" autocapitalize=\"off\" spellcheck=\"false\"");
        push!(html, " aria-describedby=\"", question_id, "\" data-accepted=\"", attribute(&accepted), "\"></label>");
        format!(
            "<div class=\"right-answer\">{}</div>",
            self.languages.say(|locale| Answer::new(value, tolerance, &[locale]).key(locale))
        )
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

/// A name for an option that is only a formula, since MathML may give its input none.
fn formula_name<'c>(choice: &'c Choice) -> Option<&'c str> {
    match &choice.label[..] {
        [Block::Math(math)] => Some(math.tex.as_str()),
        [Block::Paragraph(text)] if !text.has_words => {
            let source = text.source();
            source.inlines.iter().any(|inline| matches!(inline, Inline::Math(_))).then_some(&source.plain)
        }
        _ => None,
    }
}
