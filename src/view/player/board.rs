//! The markup of a board. Whatever only a script can work is `hidden` until the script starts.

use std::fmt::Write;

use super::Player;
use crate::search::{EntryId, Pass, Search, Side};
use crate::view::phrase::Phrase;
use crate::view::story::{EntryStyle, LONGEST_LIST, Teller};
use crate::view::voice::Voice;
use crate::view::{ViewContext, run};

/// What differs between the board of a player and that of a practice.
pub(super) struct Fittings<'a> {
    pub title: Phrase,
    /// The markup between the figure and the lists.
    pub controls: String,
    pub shows_open: bool,
    /// The wording key of the summary that opens the narration.
    pub narration: &'static str,
    /// The markup of each entry.
    pub entry: &'a dyn Fn(Teller<'_>, EntryId) -> String,
}

/// The phrase in an element that has no attributes but `attributes`.
pub(super) fn element(voice: Voice<'_>, tag: &str, attributes: &str, phrase: &Phrase) -> String {
    let space = if attributes.is_empty() { "" } else { " " };
    format!("<{tag}{space}{attributes}>{}</{tag}>", phrase.html(voice.direction()))
}

pub(super) fn button(voice: Voice<'_>, action: &str, key: &str) -> String {
    element(voice, "button", &format!("type=\"button\" data-action=\"{action}\""), &voice.word(key))
}

impl Player {
    pub(in crate::view) fn html(&self, canvas: ViewContext<'_>) -> String {
        let voice = Voice(canvas.locale);
        let buttons = ["back", "forward", "play"].map(|action| button(voice, action, &format!("player.{action}")));
        let controls = format!(
            "<div class=\"board-bar\" data-pause=\"{}\" data-live hidden>{}\
             <input type=\"range\" min=\"0\" max=\"{}\" value=\"0\" autocomplete=\"off\" aria-label=\"{}\"></div>\
             <p class=\"board-told\" aria-live=\"polite\" data-live hidden></p>",
            voice.attribute(&voice.word("player.pause")),
            buttons.concat(),
            self.timeline.taken.len() - 1,
            voice.attribute(&voice.word("player.slider")),
        );
        let entry = |teller: Teller<'_>, id| {
            element(voice, "span", "", &teller.name(id)) + &element(voice, "span", "", &teller.entry(id))
        };
        let title = voice.say("player.label", &[("search", &run::name(voice, &self.story.search))]);
        let fittings = Fittings { title, controls, shows_open: true, narration: "player.rounds", entry: &entry };
        format!("<div class=\"view\">{}</div>", self.board(canvas, &fittings))
    }

    /// The narration, a line for each frame.
    pub(in crate::view) fn text(&self, voice: Voice<'_>) -> String {
        let line = |(label, told): (Phrase, Phrase)| Phrase::join([label, told], ": ").text(voice.direction()) + "\n";
        let rules = run::rules(voice, &self.story.search).text(voice.direction());
        rules + "\n" + &self.frames(voice).into_iter().map(line).collect::<String>()
    }

    pub(super) fn board(&self, canvas: ViewContext<'_>, fittings: &Fittings<'_>) -> String {
        let (voice, search) = (Voice(canvas.locale), &self.story.search);
        let mut html = format!(
            "<div class=\"view-board\" role=\"group\" aria-label=\"{}\" data-zero=\"{}\"{} data-player='{}'>",
            voice.attribute(&fittings.title),
            canvas.locale.digits.zero(),
            if self.grows { " data-grows" } else { "" },
            serde_json::to_string(&self.timeline).unwrap_or_default(),
        );
        html += &element(voice, "p", "class=\"board-title\"", &fittings.title);
        html.extend(self.stage.as_ref().and_then(|stage| stage.html(canvas.locale).ok()));
        html += &fittings.controls;
        html += &self.lists(voice, fittings.shows_open);
        html += &element(voice, "p", "class=\"view-remark\"", &run::rules(voice, search));

        let _ = write!(html, "<details>{}<ol>", element(voice, "summary", "", &voice.word(fittings.narration)));
        for (label, told) in self.frames(voice) {
            let _ = write!(html, "<li>{}: {}</li>", element(voice, "b", "", &label), told.html(voice.direction()));
        }
        let checks = element(voice, "p", "class=\"view-remark\"", &run::checks(voice, search, &self.story.summary));
        let _ = write!(html, "</ol>{checks}</details><template data-entries>");
        for chapter in &self.story.chapters {
            for id in 0..chapter.pass.entries.len() {
                let _ = write!(html, "<p>{}</p>", (fittings.entry)(self.teller(voice, &chapter.pass), id));
            }
        }
        html + "</template></div>"
    }

    /// Empty places for OPEN and CLOSED, one of each for each side.
    fn lists(&self, voice: Voice<'_>, shows_open: bool) -> String {
        let search = &self.story.search;
        let closed = if run::has_limit(search) { "trace.column.visited" } else { "player.closed" };
        let is_two_sided = matches!(search, Search::Bidirectional(_));
        let empty = voice.attribute(&voice.word("player.empty"));
        let mut html = String::from("<dl class=\"board-lists\" data-live hidden>");
        for (list, key) in [("open", "player.open"), ("closed", closed)].into_iter().skip(usize::from(!shows_open)) {
            for (number, side) in
                [Side::Forward, Side::Backward].into_iter().enumerate().take(1 + usize::from(is_two_sided))
            {
                let title = Phrase::Lines(
                    [voice.word(key)].into_iter().chain(is_two_sided.then(|| run::side(voice, side))).collect(),
                );
                html += &element(voice, "dt", "", &title);
                let _ = write!(html, "<dd data-list=\"{list}\" data-side=\"{number}\" data-empty=\"{empty}\"></dd>");
            }
        }
        html + "</dl>"
    }

    fn teller<'a>(&'a self, voice: Voice<'a>, pass: &'a Pass) -> Teller<'a> {
        Teller { voice, story: &self.story, pass, style: EntryStyle::State, longest: LONGEST_LIST }
    }

    /// The label and the narration of each frame of the timeline.
    fn frames(&self, voice: Voice<'_>) -> Vec<(Phrase, Phrase)> {
        let mut rounds = Vec::new();
        self.story.walk(|moment| {
            let label = voice.say("player.round", &[("number", &voice.number(moment.number))]);
            rounds.push((label, self.teller(voice, &moment.chapter.pass).why(&moment)));
        });
        let (mut rounds, mut frames) = (rounds.into_iter(), Vec::new());
        for (number, chapter) in (1..).zip(&self.story.chapters) {
            let label = match self.story.chapters.len() {
                1 => voice.word("trace.start"),
                _ => voice.say("player.pass", &[("number", &voice.number(number))]),
            };
            let told = match chapter.length {
                0 => run::result(voice, &self.story.search, &self.story.summary),
                _ => self.teller(voice, &chapter.pass).opening(),
            };
            frames.push((label, told));
            frames.extend(rounds.by_ref().take(chapter.length));
        }
        frames
    }
}
