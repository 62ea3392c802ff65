//! The practice: a board for each problem, with a sentence for each way in which a pick can be right or wrong.

use serde::{Deserialize, Serialize};

use super::Player;
use super::board::{Fittings, button, element};
use crate::search::{EntryId, Priority, Search};
use crate::view::phrase::Phrase;
use crate::view::story::Teller;
use crate::view::voice::Voice;
use crate::view::{ViewContext, run};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Practice {
    pub problems: Vec<Player>,
    /// Whether each choice shows the numbers that its priority is made of.
    pub hints: bool,
}

impl Practice {
    pub(in crate::view) fn html(&self, canvas: ViewContext<'_>) -> String {
        let voice = Voice(canvas.locale);
        let entry = |teller: Teller<'_>, id: EntryId| {
            let priority = run::priority(voice, &teller.story.search, teller.pass.entries[id].priority);
            let parts = [("span", teller.name(id)), ("small", self.hint(teller, id)), ("span", priority)];
            parts.map(|(tag, phrase)| element(voice, tag, "", &phrase)).concat()
        };
        let board = |(at, problem): (usize, &Player)| {
            let (title, controls) = (self.title(voice, at), self.controls(voice, &problem.story.search));
            let fittings =
                Fittings { title, controls, shows_open: false, narration: "player.practice.solution", entry: &entry };
            problem.board(canvas, &fittings)
        };
        format!(
            "<div class=\"view\" data-practice>{}</div>",
            self.problems.iter().enumerate().map(board).collect::<String>()
        )
    }

    /// Each task with its solution.
    pub(in crate::view) fn text(&self, voice: Voice<'_>) -> String {
        let solved = |(at, problem): (usize, &Player)| {
            let task = Phrase::join([self.title(voice, at), voice.word("player.practice.task")], ". ");
            format!("{}\n{}", task.text(voice.direction()), problem.text(voice))
        };
        self.problems.iter().enumerate().map(solved).collect::<Vec<_>>().join("\n")
    }

    fn title(&self, voice: Voice<'_>, at: usize) -> Phrase {
        let title =
            voice.say("player.practice.label", &[("search", &run::name(voice, &self.problems[at].story.search))]);
        let (number, count) = (voice.number(at + 1), voice.number(self.problems.len()));
        let place = voice.say("player.practice.problem", &[("number", &number), ("count", &count)]);
        Phrase::join([title].into_iter().chain((self.problems.len() > 1).then_some(place)), " · ")
    }

    /// What stands under a choice. It never gives f, which is the student's to work out.
    fn hint(&self, teller: Teller<'_>, id: EntryId) -> Phrase {
        let (voice, search, entry) = (teller.voice, &teller.story.search, &teller.pass.entries[id]);
        let side = matches!(search, Search::Bidirectional(_)).then(|| run::side(voice, entry.side));
        let numbers = match search.priority() {
            _ if !self.hints => None,
            Priority::Depth | Priority::G => Some(run::priority(voice, search, entry.priority)),
            Priority::H | Priority::F(_) => {
                Some(Phrase::formula([voice.equation("g", entry.g), ", ".into(), voice.equation("h", entry.h)]))
            }
        };
        voice.list(side.into_iter().chain(numbers))
    }

    fn controls(&self, voice: Voice<'_>, search: &Search) -> String {
        let key = |name: &str| format!("player.practice.{name}");
        let question = voice.word(&key("question"));
        let actions = ["reveal", "restart", "another"].into_iter().take(if self.problems.len() > 1 { 3 } else { 2 });
        format!(
            "{}{}<div class=\"board-bar board-choices\" role=\"group\" aria-label=\"{}\" data-live hidden></div>\
             <p class=\"board-told\" aria-live=\"polite\" tabindex=\"-1\" data-live hidden></p>\
             <div class=\"board-bar\" data-live hidden>{}</div><template data-feedback>{}</template>",
            element(voice, "p", "data-still", &voice.word(&key("task"))),
            element(voice, "p", "data-question data-live hidden", &question),
            voice.attribute(&question),
            actions.map(|action| button(voice, action, &key(action))).collect::<String>(),
            feedback(voice, search),
        )
    }
}

/// Each sentence that the script may show, under the name by which it asks for it.
fn feedback(voice: Voice<'_>, search: &Search) -> String {
    let not_next = match search {
        Search::BestFirst(_) | Search::Bidirectional(_) => "higher",
        Search::Beam(_) | Search::HillClimbing => "later",
        Search::Dfs | Search::Dls(_) | Search::Iddfs | Search::IdaStar => "buried",
    };
    let closed = if run::has_limit(search) { "not_open" } else { "closed" };
    let slots = ["pick", "priority", "mistakes", "shown"];
    let slots = slots.map(|name| (name, Phrase::Markup(format!("<span data-slot=\"{name}\"></span>"))));
    let rule = run::ties(voice, search);
    let values: Vec<_> = slots.iter().map(|(name, slot)| (*name, slot)).chain([("rule", &rule)]).collect();
    let plain =
        ["right", "revealed", "tie", "other_side", "goal_waits", "stale", "not_open", "done"].map(|key| (key, key));
    let sentence = |(name, key): (&str, &str)| {
        element(voice, "span", &format!("data-name=\"{name}\""), &voice.say(&format!("player.practice.{key}"), &values))
    };
    plain.into_iter().chain([("not_next", not_next), ("closed", closed)]).map(sentence).collect()
}
