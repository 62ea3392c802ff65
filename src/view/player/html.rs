//! The markup of players and practices. Whatever needs a script is `hidden` until the script starts.

use std::fmt::Write;

use super::frames::EncodedFrames;
use crate::view::localizer::Localizer;
use crate::view::phrase::Phrase;

/// A player in one language.
pub struct PlayerContent {
    pub title: Phrase,
    /// The HTML of a figure whose elements the frames refer to.
    pub figure: Option<String>,
    pub frames: EncodedFrames,
    /// A name for style sheets and a title, for each list of the frames.
    pub lists: Vec<(&'static str, Phrase)>,
    /// For each frame, a short label such as "Round 3", and what happened. Never empty.
    pub narration: Vec<(Phrase, Phrase)>,
    /// The conventions that the run followed. They are always shown.
    pub rules: Phrase,
    /// What was verified. It stands after the narration, since it can give the result away.
    pub checks: Phrase,
}

/// One problem of a practice in one language. Its sentences may hold [`slot`]s.
pub struct PracticeContent {
    pub player: PlayerContent,
    /// The whole exercise, for a page without scripts.
    pub task: Phrase,
    /// What is asked in each frame.
    pub question: Phrase,
    /// For a touch on a node that no choice has.
    pub no_choice: Phrase,
    /// What choices and markings refer to by number.
    pub feedback: Vec<Feedback>,
}

pub struct Feedback {
    pub verdict: Verdict,
    pub sentence: Phrase,
}

/// What follows a pick.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// The practice goes on.
    Right,
    /// The pick is no mistake, but the practice goes on with its own answer.
    Neutral,
    /// The mistake is counted, and the question stays.
    Wrong,
}

/// A gap in a sentence, which `practice.js` fills: with the `name` or the `detail` of the choice that was picked, or
/// with the number of `mistakes` or of answers `shown`.
pub fn slot(name: &str) -> Phrase {
    Phrase::Markup(format!("<span data-slot=\"{name}\"></span>"))
}

pub fn player_html(content: &PlayerContent, localizer: Localizer<'_>) -> String {
    let buttons = ["back", "forward", "play"].map(|action| button(localizer, action, &format!("player.{action}")));
    let controls = format!(
        "<div class=\"board-bar\" data-pause=\"{}\" data-live hidden>{}\
         <input type=\"range\" min=\"0\" max=\"{}\" value=\"0\" autocomplete=\"off\" aria-label=\"{}\"></div>\
         <p class=\"board-told\" aria-live=\"polite\" data-live hidden></p>",
        localizer.attribute(&localizer.word("player.pause")),
        buttons.concat(),
        content.narration.len() - 1,
        localizer.attribute(&localizer.word("player.slider")),
    );
    format!("<div class=\"view\">{}</div>", with_controls(content, &controls, "player.rounds", localizer))
}

pub fn practice_html(problems: &[PracticeContent], localizer: Localizer<'_>) -> String {
    let actions = &["reveal", "restart", "another"][..if problems.len() > 1 { 3 } else { 2 }];
    let buttons: String =
        actions.iter().map(|action| button(localizer, action, &format!("player.practice.{action}"))).collect();
    let problem = |content: &PracticeContent| {
        let controls = format!(
            "{}{}<div class=\"board-bar board-choices\" role=\"group\" aria-label=\"{}\" data-live hidden></div>\
             <p class=\"board-told\" aria-live=\"polite\" tabindex=\"-1\" data-live hidden></p>\
             <div class=\"board-bar\" data-live hidden>{buttons}</div><template data-feedback>{}</template>",
            element(localizer, "p", " data-still", &content.task),
            element(localizer, "p", " data-question data-live hidden", &content.question),
            localizer.attribute(&content.question),
            sentences(content, localizer),
        );
        with_controls(&content.player, &controls, "player.practice.solution", localizer)
    };
    format!("<div class=\"view\" data-practice>{}</div>", problems.iter().map(problem).collect::<String>())
}

/// Each sentence that `practice.js` may show, under the name or number by which it asks for it.
fn sentences(content: &PracticeContent, localizer: Localizer<'_>) -> String {
    let sentence = |name: &str, verdict: Verdict, phrase: &Phrase| {
        let verdict = match verdict {
            Verdict::Right => "right",
            Verdict::Neutral => "neutral",
            Verdict::Wrong => "wrong",
        };
        element(localizer, "span", &format!(" data-name=\"{name}\" data-verdict=\"{verdict}\""), phrase)
    };
    let slots = [("pick", &slot("name")), ("mistakes", &slot("mistakes")), ("shown", &slot("shown"))];
    let common = [("right", Verdict::Right), ("revealed", Verdict::Neutral), ("done", Verdict::Neutral)]
        .map(|(name, verdict)| sentence(name, verdict, &localizer.say(&format!("player.practice.{name}"), &slots)));
    let own = content.feedback.iter().enumerate();
    let own = own.map(|(number, feedback)| sentence(&number.to_string(), feedback.verdict, &feedback.sentence));
    common.into_iter().chain([sentence("no-choice", Verdict::Wrong, &content.no_choice)]).chain(own).collect()
}

/// `controls` stand between the figure and the lists. `summary` is the wording key of the line that opens the narration.
fn with_controls(content: &PlayerContent, controls: &str, summary: &str, localizer: Localizer<'_>) -> String {
    let mut html = format!(
        "<div class=\"view-board\" role=\"group\" aria-label=\"{}\" data-zero=\"{}\" data-player='{}'>",
        localizer.attribute(&content.title),
        localizer.locale.digits.zero(),
        html_escape::encode_single_quoted_attribute(&content.frames.json),
    );
    html += &element(localizer, "p", " class=\"board-title\"", &content.title);
    html.extend([
        content.figure.as_deref().unwrap_or_default(),
        controls,
        "<dl class=\"board-lists\" data-live hidden>",
    ]);
    let empty = localizer.attribute(&localizer.word("player.empty"));
    for (name, title) in &content.lists {
        html += &element(localizer, "dt", "", title);
        let _ = write!(html, "<dd data-list=\"{name}\" data-empty=\"{empty}\"></dd>");
    }
    let remark = |phrase| element(localizer, "p", " class=\"view-remark\"", phrase);
    let summary = element(localizer, "summary", "", &localizer.word(summary));
    let _ = write!(html, "</dl>{}<details>{summary}<ol>", remark(&content.rules));
    for (label, sentences) in &content.narration {
        let _ =
            write!(html, "<li>{}: {}</li>", element(localizer, "b", "", label), sentences.html(localizer.direction()));
    }
    let _ = write!(html, "</ol>{}</details><template data-texts>", remark(&content.checks));
    html.extend(content.frames.texts.iter().map(|text| element(localizer, "span", "", text)));
    html + "</template></div>"
}

/// `attributes` is empty or starts with a space.
fn element(localizer: Localizer<'_>, tag: &str, attributes: &str, phrase: &Phrase) -> String {
    format!("<{tag}{attributes}>{}</{tag}>", phrase.html(localizer.direction()))
}

fn button(localizer: Localizer<'_>, action: &str, key: &str) -> String {
    element(localizer, "button", &format!(" type=\"button\" data-action=\"{action}\""), &localizer.word(key))
}
