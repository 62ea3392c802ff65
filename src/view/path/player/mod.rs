//! The player and the practice of path search: the words around a run's [`frames`].

mod frames;

use serde::{Deserialize, Serialize};

use self::frames::{EntryLabel, LabelForm, ListKind, Mode, Reason, RunFrames};
use super::excerpt::RunExcerpt;
use super::figure::LiveFigure;
use super::narration::{EntryStyle, LONGEST_LIST, Narrator};
use super::run;
use crate::search::{EntryId, Pass, Priority, Record, Search, Side};
use crate::view::context::ViewContext;
use crate::view::labels::Labels;
use crate::view::localizer::Localizer;
use crate::view::phrase::Phrase;
use crate::view::player::{
    Feedback, Frames, PlayerContent, PracticeContent, Verdict, player_html, practice_html, slot,
};

/// Steps through a run, round by round.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    excerpt: RunExcerpt,
    /// A space too large or too crowded to draw is played with its lists alone.
    figure: Option<LiveFigure>,
    mode: Mode,
    frames: Frames<EntryLabel>,
}

/// Asks the student for each next entry of some runs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Practice {
    problems: Vec<Player>,
    /// Whether each button shows the numbers that its priority is made of.
    hints: bool,
}

impl Player {
    pub fn new(record: &Record) -> Self {
        Self::in_mode(record, Mode::Player)
    }

    fn in_mode(record: &Record, mode: Mode) -> Self {
        let figure = LiveFigure::of(record).ok();
        let frames = RunFrames::new(record, figure.as_ref(), mode).iter().collect();
        Self { excerpt: RunExcerpt::new(record, |_| usize::MAX), figure, mode, frames }
    }

    pub(in crate::view) fn add_labels<'a>(&'a self, labels: &mut Labels<'a>) {
        self.figure.iter().for_each(|figure| figure.add_labels(labels));
        self.excerpt.add_labels(labels);
    }

    pub fn has_figure(&self) -> bool {
        self.figure.is_some()
    }

    pub fn html(&self, context: ViewContext<'_>) -> String {
        let localizer = Localizer::new(context.locale);
        let title = localizer.say("player.label", &[("search", &run::name(localizer, &self.excerpt.search))]);
        player_html(&self.content(localizer, title, false), localizer)
    }

    /// The rules, and a line of narration for each frame.
    pub fn text(&self, localizer: Localizer<'_>) -> String {
        let narration = self.narration(localizer).into_iter().map(|(label, text)| Phrase::join([label, text], ": "));
        let lines = [run::rules(localizer, &self.excerpt.search)].into_iter().chain(narration);
        lines.map(|line| line.text(localizer.direction()) + "\n").collect()
    }

    fn content(&self, localizer: Localizer<'_>, title: Phrase, hints: bool) -> PlayerContent {
        let search = &self.excerpt.search;
        let say = |&EntryLabel { pass, entry, form }: &EntryLabel| {
            let narrator = self.narrator(localizer, &self.excerpt.passes[pass].pass);
            match form {
                LabelForm::Name => narrator.name(entry),
                LabelForm::InOpen => narrator.entry(entry),
                LabelForm::Hint => hint(narrator, entry, hints),
                LabelForm::Priority => run::priority(localizer, search, narrator.pass.entries[entry].priority),
            }
        };
        let list = |(kind, side): (ListKind, Side)| {
            let (name, key) = match kind {
                ListKind::Open => ("open", "player.open"),
                ListKind::Closed if search.has_limit() => ("closed", "trace.column.visited"),
                ListKind::Closed => ("closed", "player.closed"),
            };
            let side = matches!(search, Search::Bidirectional(_)).then(|| run::side(localizer, side));
            (name, Phrase::Lines([localizer.word(key)].into_iter().chain(side).collect()))
        };
        PlayerContent {
            title,
            figure: self.figure.as_ref().and_then(|figure| figure.html(localizer.locale).ok()),
            frames: self.frames.encode(say),
            lists: frames::lists(search, self.mode).into_iter().map(list).collect(),
            narration: self.narration(localizer),
            rules: run::rules(localizer, search),
            checks: run::checks(localizer, search, &self.excerpt.summary),
        }
    }

    fn narrator<'a>(&'a self, localizer: Localizer<'a>, pass: &'a Pass) -> Narrator<'a> {
        Narrator { localizer, excerpt: &self.excerpt, pass, style: EntryStyle::State, longest: LONGEST_LIST }
    }

    /// The label and the sentences of each frame.
    fn narration(&self, localizer: Localizer<'_>) -> Vec<(Phrase, Phrase)> {
        let mut rounds = Vec::new();
        self.excerpt.each_round(|cursor| {
            let label = localizer.say("player.round", &[("number", &localizer.number(cursor.number))]);
            rounds.push((label, self.narrator(localizer, &cursor.within.pass).why(&cursor)));
        });
        let (mut rounds, mut frames) = (rounds.into_iter(), Vec::new());
        for (number, shown) in (1..).zip(&self.excerpt.passes) {
            let label = match self.excerpt.passes.len() {
                1 => localizer.word("trace.start"),
                _ => localizer.say("player.pass", &[("number", &localizer.number(number))]),
            };
            let opening = match shown.length {
                0 => run::result(localizer, &self.excerpt.search, &self.excerpt.summary),
                _ => self.narrator(localizer, &shown.pass).opening(),
            };
            frames.push((label, opening));
            frames.extend(rounds.by_ref().take(shown.length));
        }
        frames
    }
}

impl Practice {
    pub(in crate::view) fn add_labels<'a>(&'a self, labels: &mut Labels<'a>) {
        self.problems.iter().for_each(|problem| problem.add_labels(labels));
    }

    pub fn new<'a>(records: impl IntoIterator<Item = &'a Record>, hints: bool) -> Self {
        Self { problems: records.into_iter().map(|record| Player::in_mode(record, Mode::Practice)).collect(), hints }
    }

    pub fn has_figure(&self) -> bool {
        self.problems.iter().any(Player::has_figure)
    }

    pub fn html(&self, context: ViewContext<'_>) -> String {
        let localizer = Localizer::new(context.locale);
        let content = |(at, problem): (usize, &Player)| {
            let search = &problem.excerpt.search;
            PracticeContent {
                player: problem.content(localizer, self.title(localizer, at), self.hints),
                task: localizer.word("player.practice.task"),
                question: localizer.word("player.practice.question"),
                no_choice: sentence(localizer, search, "not_open"),
                feedback: Reason::ALL.map(|reason| feedback(localizer, search, reason)).into(),
            }
        };
        practice_html(&self.problems.iter().enumerate().map(content).collect::<Vec<_>>(), localizer)
    }

    /// Each task with its solution.
    pub fn text(&self, localizer: Localizer<'_>) -> String {
        let solved = |(at, problem): (usize, &Player)| {
            let task = Phrase::join([self.title(localizer, at), localizer.word("player.practice.task")], ". ");
            format!("{}\n{}", task.text(localizer.direction()), problem.text(localizer))
        };
        self.problems.iter().enumerate().map(solved).collect::<Vec<_>>().join("\n")
    }

    fn title(&self, localizer: Localizer<'_>, at: usize) -> Phrase {
        let search = run::name(localizer, &self.problems[at].excerpt.search);
        let title = localizer.say("player.practice.label", &[("search", &search)]);
        let (number, count) = (localizer.number(at + 1), localizer.number(self.problems.len()));
        let place = localizer.say("player.practice.problem", &[("number", &number), ("count", &count)]);
        Phrase::join([title].into_iter().chain((self.problems.len() > 1).then_some(place)), " · ")
    }
}

/// The small print on a button. It never gives f, which is the student's to work out.
fn hint(narrator: Narrator<'_>, id: EntryId, with_numbers: bool) -> Phrase {
    let (localizer, search, entry) = (narrator.localizer, &narrator.excerpt.search, &narrator.pass.entries[id]);
    let side = matches!(search, Search::Bidirectional(_)).then(|| run::side(localizer, entry.side));
    let numbers = with_numbers.then(|| match search.priority() {
        Priority::Depth | Priority::G => run::priority(localizer, search, entry.priority),
        Priority::H | Priority::F(_) => {
            Phrase::formula([localizer.equation("g", entry.g), ", ".into(), localizer.equation("h", entry.h)])
        }
    });
    localizer.list(side.into_iter().chain(numbers))
}

fn feedback(localizer: Localizer<'_>, search: &Search, reason: Reason) -> Feedback {
    let say = |key| sentence(localizer, search, key);
    let not_next = match search {
        Search::BestFirst(_) | Search::Bidirectional(_) => "higher",
        Search::Beam(_) | Search::HillClimbing => "later",
        Search::Dfs | Search::Dls(_) | Search::Iddfs | Search::IdaStar => "buried",
    };
    let sentence = match reason {
        Reason::Ties => say("tie"),
        Reason::NotNext => say(not_next),
        Reason::GoalWaits => Phrase::sentences([say(not_next), say("goal_waits")]),
        Reason::OtherSide => say("other_side"),
        Reason::Closed => say(if search.has_limit() { "not_open" } else { "closed" }),
        Reason::Stale => say("stale"),
    };
    Feedback { verdict: if reason == Reason::Ties { Verdict::Neutral } else { Verdict::Wrong }, sentence }
}

/// A sentence of feedback, with slots for what the student picked.
fn sentence(localizer: Localizer<'_>, search: &Search, key: &str) -> Phrase {
    let values = [("pick", &slot("name")), ("priority", &slot("detail")), ("rule", &run::ties(localizer, search))];
    localizer.say(&format!("player.practice.{key}"), &values)
}
