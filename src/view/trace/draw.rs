//! Fills a trace table in one language.

use super::{RowUnit, Trace, TraceColumn, levels};
use crate::search::{EntryId, Pass, Priority, Replay, Round, Search};
use crate::view::phrase::Phrase;
use crate::view::run;
use crate::view::sheet::{Cell, Kind, Sheet};
use crate::view::story::{EntryStyle, Teller};
use crate::view::voice::Voice;

/// What one row is about.
struct Row<'a> {
    teller: Teller<'a>,
    /// Counted from 1. The row for OPEN before the first round has none.
    number: Option<usize>,
    rounds: &'a [Round],
    /// How many rounds the row stands for, which for a long pass is more than it holds.
    count: usize,
    is_again: bool,
    /// OPEN and CLOSED after the row.
    lists: &'a Replay<&'a Pass>,
    why: Phrase,
}

struct Writer<'a> {
    trace: &'a Trace,
    voice: Voice<'a>,
    columns: Vec<TraceColumn>,
    notes: &'a [(usize, String)],
    rows: Vec<Vec<Cell>>,
    has_struck: bool,
}

impl Trace {
    /// Each of `notes` is a row's number and the HTML that replaces its `why`.
    pub(in crate::view) fn sheet(&self, voice: Voice<'_>, notes: &[(usize, String)]) -> Sheet {
        let mut columns = self.columns.clone();
        if !notes.is_empty() && !columns.contains(&TraceColumn::Why) {
            columns.push(TraceColumn::Why);
        }
        let mut writer = Writer { trace: self, voice, columns, notes, rows: Vec::new(), has_struck: false };
        match self.unit {
            RowUnit::Round => writer.rounds(),
            RowUnit::Pass => writer.passes(),
            RowUnit::Level => writer.levels(),
        }
        let (search, summary) = (&self.story.search, &self.story.summary);
        let remarks = [
            writer.has_struck.then(|| voice.word("trace.struck")),
            Some(run::rules(voice, search)),
            self.reaches_end.then(|| run::checks(voice, search, summary)),
        ];
        let columns = writer.columns.iter().filter(|_| !writer.rows.is_empty());
        Sheet {
            label: "trace.label",
            kind: if writer.columns.first() == Some(&TraceColumn::Round) { Kind::Numbered } else { Kind::Plain },
            header: columns.map(|&column| self.title(voice, column)).collect(),
            rows: writer.rows,
            verdict: self.reaches_end.then(|| run::result(voice, search, summary)),
            remark: Phrase::sentences(remarks.into_iter().flatten()),
        }
    }

    fn title(&self, voice: Voice<'_>, column: TraceColumn) -> Phrase {
        let search = &self.story.search;
        let is_depth_first = search.deepens() || matches!(search, Search::Dfs | Search::Dls(_));
        let key = match column {
            TraceColumn::G | TraceColumn::H | TraceColumn::F => return Phrase::formula([column.name().into()]),
            TraceColumn::Round => self.unit.name(),
            TraceColumn::Taken if is_depth_first => "visited",
            TraceColumn::Open if self.entries == EntryStyle::Heap => "heap",
            TraceColumn::Open if search.priority() == Priority::Depth => "open_plain",
            TraceColumn::Open if self.entries == EntryStyle::Path => "open_paths",
            _ => column.name(),
        };
        voice.say(&format!("trace.column.{key}"), &[("measure", &run::measure(voice, search))])
    }
}

impl<'a> Writer<'a> {
    fn teller(&self, pass: &'a Pass) -> Teller<'a> {
        let Trace { story, entries, longest, .. } = self.trace;
        Teller { voice: self.voice, story, pass, style: *entries, longest: *longest }
    }

    fn rounds(&mut self) {
        let (trace, tells_why) = (self.trace, self.columns.contains(&TraceColumn::Why));
        trace.story.walk(|mut moment| {
            if !trace.rows.contains(&moment.number) {
                return;
            }
            let teller = self.teller(&moment.chapter.pass);
            self.initial(teller, moment.lists, moment.index);
            let why = if tells_why { teller.why(&moment) } else { Phrase::EMPTY };
            moment.finish();
            let (number, rounds) = (Some(moment.number), std::slice::from_ref(moment.round()));
            self.push(&Row { teller, number, rounds, count: 1, is_again: moment.is_again, lists: moment.lists, why });
        });
    }

    fn passes(&mut self) {
        let trace = self.trace;
        for (number, chapter) in (1..).zip(&trace.story.chapters).filter(|(number, _)| trace.rows.contains(number)) {
            let (teller, lists) = (self.teller(&chapter.pass), &chapter.pass.replay(&trace.story.search));
            let (rounds, count, why) = (&chapter.pass.rounds, chapter.length, teller.ending());
            self.push(&Row { teller, number: Some(number), rounds, count, is_again: false, lists, why });
        }
    }

    fn levels(&mut self) {
        let trace = self.trace;
        let Some(chapter) = trace.story.chapters.first() else { return };
        let (teller, mut lists) = (self.teller(&chapter.pass), chapter.pass.replay(&trace.story.search));
        let mut done = 0;
        for (number, rounds) in (1..).zip(levels(&chapter.pass)) {
            let count = rounds.len();
            if trace.rows.contains(&number) {
                self.initial(teller, lists.seek(done), done);
                let why = if done + count == chapter.length { teller.ending() } else { self.voice.word("why.apart") };
                let lists = lists.seek(done + count);
                self.push(&Row { teller, number: Some(number), rounds, count, is_again: false, lists, why });
            }
            done += count;
        }
    }

    /// Adds the row for OPEN before the first row, if that is asked for. `done` rounds of the pass lie before it.
    fn initial(&mut self, teller: Teller<'_>, lists: &Replay<&Pass>, done: usize) {
        if self.trace.initial && self.rows.is_empty() {
            let why = if done == 0 { teller.opening() } else { Phrase::EMPTY };
            self.push(&Row { teller, number: None, rounds: &[], count: 0, is_again: false, lists, why });
        }
    }

    fn push(&mut self, row: &Row<'_>) {
        let shows_stale = self.trace.stale && self.columns.contains(&TraceColumn::Open);
        self.has_struck = self.has_struck || (shows_stale && row.lists.open().any(|id| row.lists.is_stale(id)));
        self.rows.push(self.columns.iter().map(|&column| self.cell(row, column)).collect());
    }

    fn cell(&self, row: &Row<'_>, column: TraceColumn) -> Cell {
        let (voice, teller) = (self.voice, row.teller);
        let entry = row.rounds.first().map(|round| &teller.pass.entries[round.entry]);
        let is_start = *self.trace.rows.start() == 1;
        let value = match column {
            TraceColumn::Round => Some(match row.number {
                Some(number) => voice.number(number),
                None => voice.word(if is_start { "trace.start" } else { "trace.before" }),
            }),
            TraceColumn::Taken if self.trace.unit != RowUnit::Round => return Cell::list(visited(row)),
            TraceColumn::Taken => row.rounds.first().map(|round| taken(row, round.entry)),
            TraceColumn::G => entry.map(|entry| voice.number(entry.g)),
            TraceColumn::H => entry.map(|entry| voice.number(entry.h)),
            TraceColumn::F => entry.map(|entry| voice.number(entry.priority)),
            TraceColumn::Depth => entry.map(|entry| voice.number(entry.depth)),
            TraceColumn::Side => entry.map(|entry| run::side(voice, entry.side)),
            TraceColumn::Limit => teller.pass.limit.map(|limit| voice.number(limit)),
            TraceColumn::Count => row.number.map(|_| voice.number(row.count)),
            TraceColumn::Pushed => return Cell::list(teller.entries(row.rounds.iter().flat_map(Round::pushed))),
            TraceColumn::Open => return Cell::list(teller.open(row.lists, self.trace.stale)),
            TraceColumn::Closed => return Cell::list(teller.closed(row.lists)),
            TraceColumn::Sums => return Cell::list(sums(row, is_start)),
            TraceColumn::Why => {
                let note = self.notes.iter().find(|(number, _)| Some(*number) == row.number);
                return Cell::prose(note.map_or_else(|| row.why.clone(), |(_, html)| Phrase::Markup(html.clone())));
            }
        };
        value.unwrap_or_else(|| "—".into()).into()
    }
}

fn taken(row: &Row<'_>, id: EntryId) -> Phrase {
    let teller = row.teller;
    match teller.style {
        EntryStyle::State if row.is_again => teller.voice.say("trace.again", &[("state", &teller.name(id))]),
        EntryStyle::State | EntryStyle::Path => teller.subject(id),
        EntryStyle::Heap => teller.entry(id),
    }
}

fn visited(row: &Row<'_>) -> Phrase {
    let (teller, shown) = (row.teller, row.rounds.len().min(row.teller.longest));
    let names = row.rounds[..shown].iter().map(|round| teller.name(round.entry));
    teller.voice.list(names.chain(teller.voice.more(row.count - shown)))
}

/// The sum of each entry that the row made. Before the first round, those are the entries of OPEN.
fn sums(row: &Row<'_>, is_start: bool) -> Phrase {
    let roots = row.lists.open().take_while(|_| is_start && row.number.is_none());
    let made = row.rounds.iter().flat_map(Round::made);
    Phrase::Lines(row.teller.voice.some(roots.chain(made), row.teller.longest, |id| row.teller.sum(id)))
}
