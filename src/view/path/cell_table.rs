//! A maze as a table of numbers, as it is solved on paper.

use serde::{Deserialize, Serialize};

use super::run;
use crate::search::{Cost, Priority, Record, Round, Shape, Side, State};
use crate::view::localizer::Localizer;
use crate::view::phrase::Phrase;
use crate::view::table::{PhraseTable, TableCell, TableKind};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CellTable {
    /// `None` is a wall.
    rows: Vec<Vec<Option<Square>>>,
    /// Whether each cell reached lists G, H and F, as is usual with diagonal moves.
    spells_out: bool,
    /// What h is multiplied by in F.
    weight: Cost,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Square {
    h: Cost,
    /// The cheapest way to it that went into OPEN.
    g: Option<Cost>,
    is_start: bool,
    is_goal: bool,
    is_on_path: bool,
}

impl CellTable {
    /// The maze after `rounds` rounds of the last pass, or at the end. `None` unless the run searched a grid.
    pub fn new(record: &Record, rounds: Option<usize>) -> Option<Self> {
        let (Shape::Grid(grid), Some(pass)) = (&record.scene.shape, record.passes.last()) else { return None };
        let blank = |tile: &crate::search::Tile| tile.factor.map(|_| Square { h: tile.h, ..Square::default() });
        let mut table = Self {
            rows: grid.rows.iter().map(|row| row.iter().map(blank).collect()).collect(),
            spells_out: grid.diagonal.is_some(),
            weight: if let Priority::F(weight) = record.search.priority() { weight } else { Cost::ONE },
        };
        let done = pass.rounds.iter().take(rounds.unwrap_or(usize::MAX));
        let made = done.clone().flat_map(Round::made);
        for entry in made.map(|id| &pass.entries[id]).filter(|entry| entry.side == Side::Forward) {
            table.edit(&entry.state, |square| square.g = Some(square.g.map_or(entry.g, |g| g.min(entry.g))));
        }
        table.edit(&record.scene.start, |square| (square.is_start, square.g) = (true, Some(Cost::ZERO)));
        record.scene.goals.iter().for_each(|goal| table.edit(goal, |square| square.is_goal = true));
        if done.len() == pass.rounds.len() {
            record.summary.path.iter().for_each(|state| table.edit(state, |square| square.is_on_path = true));
        }
        Some(table)
    }

    pub fn squares(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    fn edit(&mut self, state: &State, change: impl FnOnce(&mut Square)) {
        if let State::Cell(row, column) = *state
            && let Some(Some(square)) = self.rows.get_mut(row as usize).and_then(|row| row.get_mut(column as usize))
        {
            change(square);
        }
    }

    pub fn to_table(&self, localizer: Localizer<'_>) -> PhraseTable {
        let columns = (0..self.rows.first().map_or(0, Vec::len)).map(|column| localizer.number(column));
        let row = |(number, squares): (usize, &Vec<Option<Square>>)| {
            [localizer.number(number).into()]
                .into_iter()
                .chain(squares.iter().map(|&square| self.cell(localizer, square)))
                .collect()
        };
        let sum = match self.spells_out {
            true => Phrase::formula(["F = G + ".into(), run::weighted(localizer, self.weight, "H".into())]),
            false => Phrase::formula(["h + g".into()]),
        };
        let key = localizer.say(if self.spells_out { "cells.key_spelled" } else { "cells.key" }, &[("sum", &sum)]);
        let has_path = self.rows.iter().flatten().flatten().any(|square| square.is_on_path);
        // Only a page can box a cell.
        let path_key = has_path
            .then(|| Phrase::Markup(format!(" {}", localizer.word("cells.key_path").html(localizer.locale.flow()))));
        PhraseTable {
            label: "cells.label",
            kind: TableKind::Grid,
            header: [localizer.word("cells.row")].into_iter().chain(columns).collect(),
            rows: self.rows.iter().enumerate().map(row).collect(),
            remark: Phrase::Sequence(vec![key, path_key.unwrap_or_default()]),
            ..PhraseTable::default()
        }
    }

    fn cell(&self, localizer: Localizer<'_>, square: Option<Square>) -> TableCell {
        let Some(square) = square else { return TableCell { phrase: "#".into(), style: "wall" } };
        let end = match (square.is_start, square.is_goal) {
            (true, _) => Some("cells.start"),
            (_, is_goal) => is_goal.then_some("cells.goal"),
        };
        let mut lines: Vec<Phrase> = end.map(|key| localizer.text(localizer.locale.word(key))).into_iter().collect();
        let named = |name: &str, cost: Cost| Phrase::Sequence(vec![name.into(), " ".into(), localizer.number(cost)]);
        match (square.g, self.spells_out) {
            (Some(g), true) => {
                lines.extend([named("G", g), named("H", square.h), named("F", g + square.h.times(self.weight))])
            }
            (Some(g), false) => {
                lines.push(Phrase::Sequence(vec![localizer.number(square.h), "+".into(), localizer.number(g)]))
            }
            (None, true) => lines.push(named("H", square.h)),
            (None, false) => lines.push(localizer.number(square.h)),
        }
        let style = match (square.is_on_path, square.g) {
            (true, _) => "on-path",
            (_, Some(_)) => "reached",
            (_, None) => "unreached",
        };
        TableCell { phrase: Phrase::Lines(lines), style }
    }
}
