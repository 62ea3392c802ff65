//! A figure in words: the headings of its panels, and the description for screen readers and terminals.

use super::model::{Boards, Diagram, Ending, Maze, Note, Subject, Walk, slide};
use crate::search::{Cost, Direction, Optimum, Search};
use crate::view::phrase::Phrase;
use crate::view::run::{self, RunReport};
use crate::view::voice::Voice;

/// A longer list is cut short, and a maze with more cells than `LISTED_CELLS` does not list its walls.
const LISTED: usize = 60;
const LISTED_CELLS: usize = 400;

/// What the author calls a run, or else the name of its search.
pub fn title(search: &Search, label: Option<&str>, voice: Voice<'_>) -> Phrase {
    label.map_or_else(|| run::name(voice, search), |label| voice.text(voice.0.name(label)))
}

/// The checks that the runs passed. Of several runs it says only what holds for all.
pub fn checks(runs: &[RunReport], voice: Voice<'_>) -> Phrase {
    let [first, others @ ..] = runs else { return Phrase::EMPTY };
    if others.is_empty() {
        return run::checks(voice, &first.search, &first.summary);
    }
    let mut found = runs.iter().filter(|run| run.summary.cost.is_some()).peekable();
    let paths = found.peek().is_some() && found.all(|run| run.summary.checks.path);
    let optimum = match first.summary.checks.optimum {
        optimum if others.iter().any(|run| run.summary.checks.optimum != optimum) => None,
        Optimum::Cost(least) => Some(voice.say("run.check.least", &[("cost", &voice.number(least))])),
        Optimum::Unreachable => Some(voice.word("run.check.unreachable")),
        Optimum::Unknown => None,
    };
    let passed = paths.then(|| voice.word("figure.checked_paths")).into_iter().chain(optimum);
    let passed = Phrase::join(passed, voice.0.word("run.check.and"));
    if passed.is_empty() { passed } else { voice.say("run.checked", &[("checks", &passed)]) }
}

/// "A* search: 3 moves, 4 expanded, cost 6". No two numbers stand side by side, where they would read as one.
pub fn heading(walk: &Walk, voice: Voice<'_>) -> Phrase {
    let word = |key: &str| voice.word(&format!("figure.heading.{key}"));
    let count = |key: &str, count: usize| voice.count(&format!("figure.heading.{key}"), count, &[]);
    let name = (!walk.is_pass || walk.label.is_some()).then(|| title(&walk.search, walk.label.as_deref(), voice));
    let limit_key = if name.is_some() { "figure.heading.limit" } else { "figure.heading.pass" };
    let limit = walk.limit.map(|limit| voice.say(limit_key, &[("limit", &voice.number(limit))]));
    let work = limit.is_none().then(|| count("expanded", walk.expanded));
    let facts = match walk.ending {
        Ending::Found { cost, moves } => {
            // Where every move costs 1, the cost says nothing more.
            let cost = Some(cost).filter(|cost| cost.whole() != i64::try_from(moves).ok());
            let cost = cost.map(|cost| voice.say("figure.heading.cost", &[("cost", &voice.number(cost))]));
            vec![limit.is_some().then(|| word("found")), Some(count("moves", moves)), work, cost]
        }
        Ending::Failure => vec![Some(word("failure")), work],
        Ending::Cutoff => vec![Some(word("cutoff")), work],
        Ending::Paused(rounds) => vec![Some(count("paused", rounds))],
    };
    let unbroken = facts.into_iter().flatten().map(|fact| voice.unit(vec![fact]));
    Phrase::join([voice.list(name.into_iter().chain(limit)), voice.list(unbroken)], ": ")
}

pub struct Narrator<'a> {
    pub voice: Voice<'a>,
    pub subject: &'a Subject,
}

impl Narrator<'_> {
    /// The sentences on the graph, tree, maze or boards themselves.
    pub fn subject(&self) -> Vec<Phrase> {
        match self.subject {
            Subject::Diagram(diagram) if diagram.is_search_tree => self.tree(diagram),
            Subject::Diagram(diagram) => self.graph(diagram),
            Subject::Maze(maze) => self.maze(maze),
            Subject::Boards(boards) => self.boards(boards),
        }
    }

    /// The sentences on what a search did.
    pub fn walk(&self, walk: &Walk) -> Vec<Phrase> {
        let places = &walk.places;
        let mut sentences = vec![Phrase::Sequence(vec![heading(walk, self.voice), ".".into()])];
        if let Subject::Maze(maze) = self.subject {
            let marks = places.marks(maze.factors.len());
            let wasted: Vec<usize> = (0..marks.len()).filter(|&place| marks[place].is_wasted()).collect();
            sentences.extend(self.route("turns", &maze.turns(&places.path)));
            sentences.extend(self.listing(if places.path.is_empty() { "taken_cells" } else { "wasted" }, &wasted));
        } else {
            sentences.extend(self.listing("taken", &places.taken));
            sentences.extend(self.route("path", &places.path));
        }
        let lists = [
            ("backward", &places.backward[..]),
            ("meeting", places.meeting.as_slice()),
            ("waiting", &places.waiting),
            ("cut", &places.cut),
            ("skipped", &places.skipped),
            ("dropped", &places.dropped),
        ];
        sentences.extend(lists.into_iter().filter_map(|(key, places)| self.listing(key, places)));
        sentences
    }

    fn graph(&self, diagram: &Diagram) -> Vec<Phrase> {
        let voice = self.voice;
        let nodes = voice.count("figure.say.nodes", diagram.nodes.len(), &[]);
        let edges = voice.count("figure.say.edges", diagram.edges.len(), &[]);
        let (kind, edge_key) = if diagram.directed { ("directed", "one_way") } else { ("undirected", "two_way") };
        let all = || 0..diagram.nodes.len();
        let goals: Vec<usize> = all().filter(|&node| diagram.nodes[node].goal).collect();
        let is_lone = |&node: &usize| diagram.edges.iter().all(|edge| edge.from != node && edge.to != node);
        let each_edge = diagram.edges.iter().map(|edge| {
            let ends = self.say(edge_key, &[("from", &self.name(edge.from)), ("to", &self.name(edge.to))]);
            with_aside(ends, edge.number.map(|cost| voice.number(cost)))
        });
        let noted = all().filter(|&node| diagram.nodes[node].note.is_some());
        let sentences = [
            Some(self.say(kind, &[("nodes", &nodes), ("edges", &edges)])),
            self.listing("start", diagram.start.as_slice()),
            self.listing("goal", &goals),
            self.sentence("edge_list", each_edge.collect()),
            self.listing("lone", &all().filter(is_lone).collect::<Vec<_>>()),
            self.sentence("estimates", noted.map(|node| self.noted(diagram, node)).collect()),
        ];
        sentences.into_iter().flatten().collect()
    }

    fn tree(&self, diagram: &Diagram) -> Vec<Phrase> {
        let nodes = self.voice.count("figure.say.nodes", diagram.nodes.len(), &[]);
        let families = diagram.edges.chunk_by(|one, next| one.from == next.from).take(LISTED).map(|edges| {
            let children = self.voice.list(edges.iter().map(|edge| self.noted(diagram, edge.to)));
            self.say("children", &[("parent", &self.name(edges[0].from)), ("list", &children)])
        });
        [self.say("tree", &[("nodes", &nodes), ("root", &self.noted(diagram, 0))])]
            .into_iter()
            .chain(families)
            .collect()
    }

    fn maze(&self, maze: &Maze) -> Vec<Phrase> {
        let voice = self.voice;
        let size = [("rows", &voice.number(maze.rows())), ("columns", &voice.number(maze.columns))];
        let mut sentences = vec![self.say("maze", &size)];
        sentences.extend(maze.diagonal.then(|| self.say("diagonal", &[])));
        sentences.extend(self.listing("start", &[maze.start]).into_iter().chain(self.listing("goal", &maze.goals)));
        if maze.factors.len() <= LISTED_CELLS {
            sentences.extend(self.rows_with(maze, None).map(|rows| self.say("walls", &[("list", &rows)])));
            sentences.extend(maze.terrains().into_iter().filter_map(|factor| {
                let rows = self.rows_with(maze, Some(factor))?;
                Some(self.say("terrain", &[("factor", &voice.number(factor)), ("list", &rows)]))
            }));
        }
        sentences
    }

    /// "row 0 (1, 3, 5), row 2 (4)": the columns of the cells with a factor.
    fn rows_with(&self, maze: &Maze, factor: Option<Cost>) -> Option<Phrase> {
        let voice = self.voice;
        let rows = maze.factors.chunks(maze.columns).enumerate().filter(|(_, row)| row.contains(&factor));
        let rows: Vec<Phrase> = rows
            .map(|(number, row)| {
                let columns = (0..row.len()).filter(|&column| row[column] == factor).map(|column| voice.number(column));
                with_aside(self.say("row", &[("row", &voice.number(number))]), Some(voice.list(columns)))
            })
            .collect();
        (!rows.is_empty()).then(|| voice.list(rows))
    }

    fn boards(&self, boards: &Boards) -> Vec<Phrase> {
        let count = boards.boards.len();
        let goals: Vec<usize> = if boards.solved { vec![count - 1] } else { (1..count).collect() };
        let slides = boards.boards.windows(2).filter(|_| boards.solved).filter_map(|pair| slide(&pair[0], &pair[1]));
        let moves = slides.map(|(tile, direction)| {
            let key = match direction {
                Direction::Up => "up",
                Direction::Down => "down",
                Direction::Left => "left",
                _ => "right",
            };
            self.say(key, &[("tile", &self.voice.number(tile))])
        });
        let moves = Some(self.voice.list(moves)).filter(|moves| !moves.is_empty());
        let sentences = [
            Some(self.say("puzzle", &[])),
            self.listing("start", &[0]),
            self.listing("goal", &goals),
            moves.map(|moves| self.say("moves", &[("list", &moves)])),
        ];
        sentences.into_iter().flatten().collect()
    }

    fn say(&self, key: &str, values: &[(&str, &Phrase)]) -> Phrase {
        self.voice.say(&format!("figure.say.{key}"), values)
    }

    /// The sentence with its `{list}`, unless that is empty.
    fn sentence(&self, key: &str, items: Vec<Phrase>) -> Option<Phrase> {
        (!items.is_empty()).then(|| self.say(key, &[("list", &self.voice.list(items))]))
    }

    fn listing(&self, key: &str, places: &[usize]) -> Option<Phrase> {
        self.sentence(key, self.voice.some(places, LISTED, |&place| self.name(place)))
    }

    fn route(&self, key: &str, places: &[usize]) -> Option<Phrase> {
        // The two trees of a bidirectional search both hold the meeting.
        let mut stops: Vec<Phrase> = places.iter().map(|&place| self.name(place)).collect();
        stops.dedup();
        (!stops.is_empty()).then(|| self.say(key, &[("route", &self.voice.route(stops))]))
    }

    fn name(&self, place: usize) -> Phrase {
        self.voice.state(&self.subject.state(place))
    }

    fn noted(&self, diagram: &Diagram, node: usize) -> Phrase {
        let note = diagram.nodes[node].note.map(|note| match note {
            Note::Value(symbol, value) => self.voice.equation(&symbol.to_string(), value),
            Note::Sum { g, h } => {
                let [g, h, f] = [g, h, g + h].map(|value| self.voice.number(value));
                Phrase::formula([g, " + ".into(), h, " = ".into(), f])
            }
        });
        with_aside(self.name(node), note)
    }
}

fn with_aside(phrase: Phrase, aside: Option<Phrase>) -> Phrase {
    Phrase::Sequence(
        [phrase].into_iter().chain(aside.into_iter().flat_map(|aside| [" (".into(), aside, ")".into()])).collect(),
    )
}
