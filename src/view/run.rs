//! What any view says of a run as a whole: its name, its rules, its result and the checks that it passed.

use serde::{Deserialize, Serialize};

use super::phrase::Phrase;
use super::sheet::Sheet;
use super::voice::Voice;
use crate::search::{By, Cost, GoalTest, Optimum, Outcome, Priority, Repeats, Rules, Search, Side, Summary, Tie};

/// A path with more states than this is given by its ends.
const LONGEST_PATH: usize = 12;

/// A run shown bare: a few sentences on how it went.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunReport {
    pub search: Search,
    pub summary: Summary,
}

impl RunReport {
    pub(super) fn sheet(&self, voice: Voice<'_>) -> Sheet {
        let Self { search, summary } = self;
        let counts = [("expanded", summary.counts.expanded), ("generated", summary.counts.generated)];
        let counts = counts.map(|(key, count)| (key, voice.number(count)));
        let work = voice.say("run.work", &counts.each_ref().map(|(key, count)| (*key, count)));
        let heading = Phrase::Sequence(vec![name(voice, search), ".".into()]);
        Sheet {
            verdict: Some(Phrase::sentences([heading, result(voice, search, summary), work])),
            remark: checks(voice, search, summary),
            ..Sheet::default()
        }
    }
}

/// "Uniform-cost search".
pub(super) fn name(voice: Voice<'_>, search: &Search) -> Phrase {
    voice.word(&format!("run.name.{}", search.name()))
}

pub(super) fn side(voice: Voice<'_>, side: Side) -> Phrase {
    voice.word(if side == Side::Forward { "trace.forward" } else { "trace.backward" })
}

/// Whether the search goes depth first within a limit. Such a search keeps no CLOSED list.
pub(super) fn has_limit(search: &Search) -> bool {
    search.deepens() || matches!(search, Search::Dls(_))
}

/// "f = 5", or "depth 2".
pub(super) fn priority(voice: Voice<'_>, search: &Search, value: Cost) -> Phrase {
    match search.priority() {
        Priority::Depth => voice.say("run.at_depth", &[("depth", &voice.number(value))]),
        other => voice.equation(symbol(other), value),
    }
}

/// "f", or "depth".
pub(super) fn measure(voice: Voice<'_>, search: &Search) -> Phrase {
    match search.priority() {
        Priority::Depth => voice.word("run.depth"),
        other => Phrase::formula([symbol(other).into()]),
    }
}

fn symbol(priority: Priority) -> &'static str {
    match priority {
        Priority::Depth | Priority::G => "g",
        Priority::H => "h",
        Priority::F(_) => "f",
    }
}

/// The path with its cost, or why there is none.
pub(super) fn result(voice: Voice<'_>, search: &Search, summary: &Summary) -> Phrase {
    let (Some(cost), Some(moves)) = (summary.cost, summary.moves()) else {
        return voice.word(match summary.outcome {
            Outcome::Cutoff => "run.cutoff",
            _ if summary.counts.taken == 0 && !search.deepens() => "run.unsolvable",
            _ => "run.failure",
        });
    };
    voice.count("run.found", moves, &[("path", &path(voice, summary)), ("cost", &voice.number(cost))])
}

/// The path that was found. The middle of a long one is left out.
pub(super) fn path(voice: Voice<'_>, summary: &Summary) -> Phrase {
    match summary.path.as_slice() {
        [first, second, .., before, last] if summary.path.len() > LONGEST_PATH => {
            let [first, second, before, last] = [first, second, before, last].map(|state| voice.state(state));
            voice.route(vec![first, second, "…".into(), before, last])
        }
        states => voice.path(states),
    }
}

/// The rules on which textbooks differ, as this run followed them.
pub(super) fn rules(voice: Voice<'_>, search: &Search) -> Phrase {
    let with = |key: &str, name: &str, number: Phrase| voice.say(key, &[(name, &number)]);
    let sentences = match search {
        Search::BestFirst(rules) => {
            let clause = |key, clause: Phrase| with(key, "rule", clause);
            Phrase::sentences([
                with("run.rule.lowest", "measure", formula(voice, search)),
                clause("run.rule.ties", ties(voice, search)),
                clause("run.rule.repeats", repeats(voice, rules)),
                clause("run.rule.goal_test", goal_test(voice, rules.goal_test)),
            ])
        }
        Search::Dls(limit) => with("run.rule.dls", "limit", voice.number(limit)),
        Search::Beam(width) => with("run.rule.beam", "width", voice.number(width)),
        Search::Bidirectional(By::Steps) => voice.word("run.rule.by_steps"),
        Search::Bidirectional(By::Cost) => voice.word("run.rule.by_cost"),
        other => voice.word(&format!("run.rule.{}", other.name())),
    };
    voice.say("run.rules", &[("search", &name(voice, search)), ("rules", &sentences)])
}

/// "f = g + h", or else the plain measure.
fn formula(voice: Voice<'_>, search: &Search) -> Phrase {
    match search.priority() {
        Priority::F(weight) => Phrase::formula(["f = g + ".into(), weighted(voice, weight, "h".into())]),
        _ => measure(voice, search),
    }
}

/// "2 × h", or just "h" where the weight is 1.
pub(super) fn weighted(voice: Voice<'_>, weight: Cost, h: Phrase) -> Phrase {
    if weight == Cost::ONE { h } else { Phrase::Sequence(vec![voice.number(weight), " × ".into(), h]) }
}

/// The tie rules that can decide anything, in order. The last of them settles every tie.
pub(super) fn tie_rules(search: &Search) -> Vec<Tie> {
    let given = if let Search::BestFirst(rules) = search { rules.ties.as_slice() } else { &[] };
    let last = given.iter().position(|tie| matches!(tie, Tie::Fifo | Tie::Lifo));
    last.map_or_else(|| [given, &[Tie::Fifo]].concat(), |last| given[..=last].to_vec())
}

pub(super) fn tie_key(tie: Tie) -> &'static str {
    match tie {
        Tie::Fifo => "fifo",
        Tie::Lifo => "lifo",
        Tie::Name => "name",
        Tie::LowG => "low_g",
        Tie::LowH => "low_h",
    }
}

/// "lowest g first, then oldest entry first".
pub(super) fn ties(voice: Voice<'_>, search: &Search) -> Phrase {
    let each = tie_rules(search).into_iter().map(|tie| voice.word(&format!("run.tie.{}", tie_key(tie))));
    let sides = (*search == Search::Bidirectional(By::Cost)).then(|| voice.word("run.tie.forward"));
    Phrase::join(sides.into_iter().chain(each), voice.0.word("run.tie.then"))
}

pub(super) fn repeats(voice: Voice<'_>, rules: &Rules) -> Phrase {
    voice.word(match rules.repeats {
        Repeats::Cheaper if rules.reopen => "run.repeats.cheaper",
        Repeats::Cheaper => "run.repeats.no_reopening",
        Repeats::Never => "run.repeats.never",
        Repeats::Unexpanded => "run.repeats.unexpanded",
        Repeats::Always => "run.repeats.always",
    })
}

pub(super) fn goal_test(voice: Voice<'_>, test: GoalTest) -> Phrase {
    voice.word(if test == GoalTest::Removal { "run.goal_test.removal" } else { "run.goal_test.generation" })
}

/// What the independent checker confirmed. Empty if it could confirm nothing.
pub(super) fn checks(voice: Voice<'_>, search: &Search, summary: &Summary) -> Phrase {
    let optimum = match (summary.checks.optimum, summary.cost) {
        (Optimum::Unknown, _) => None,
        (Optimum::Unreachable, _) => Some(voice.word("run.check.unreachable")),
        (Optimum::Cost(least), Some(cost)) if least == cost => Some(voice.word("run.check.cheapest")),
        (Optimum::Cost(least), _) => Some(voice.say("run.check.least", &[("cost", &voice.number(least))])),
    };
    let admissible = summary.checks.admissible.filter(|_| search.uses_h());
    let passed: Vec<Phrase> = (summary.checks.path.then(|| voice.word("run.check.path")).into_iter())
        .chain(optimum)
        .chain(admissible.map(|is| voice.word(if is { "run.check.admissible" } else { "run.check.inadmissible" })))
        .collect();
    if passed.is_empty() {
        return Phrase::EMPTY;
    }
    voice.say("run.checked", &[("checks", &Phrase::join(passed, voice.0.word("run.check.and")))])
}
