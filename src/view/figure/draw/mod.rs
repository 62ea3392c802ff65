//! Draws the parts of a figure in one language.

mod board;
mod diagram;
mod face;
mod legend;
mod maze;
mod svg;

#[cfg(test)]
pub use diagram::sizes;
pub use legend::{Key, Legend};

use super::FigureError;
use super::model::{Mark, Part, Subject, Walk};
use crate::language::Locale;
use crate::view::context::Drawing;

/// The styles of line for runs that share a panel: a thin line, a wide band and dots.
const RUN_STYLES: [&str; 3] = ["run-a", "run-b", "run-c"];

/// What every drawing needs, and the legend that they fill as they use each symbol.
pub struct Pen<'a> {
    pub locale: &'a Locale,
    /// Whether each place and edge is an element of its own, for a script to mark.
    pub live: bool,
    pub legend: Legend,
}

impl Pen<'_> {
    /// The drawings of each panel. Only a panel of boards has more than one.
    pub fn pictures(&mut self, part: &Part) -> Result<Vec<Vec<Drawing>>, FigureError> {
        Ok(match &part.subject {
            Subject::Diagram(diagram) => {
                diagram::pictures(self, diagram, part)?.into_iter().map(|drawing| vec![drawing]).collect()
            }
            Subject::Maze(maze) => {
                part.panels.iter().map(|walks| vec![maze::picture(self, maze, walks, part.numbered)]).collect()
            }
            Subject::Boards(boards) => part.panels.iter().map(|_| board::picture(self, boards)).collect(),
        })
    }

    /// The attribute by which a script finds a place.
    fn handle(&self, place: usize) -> String {
        if self.live { format!(" data-node=\"{place}\"") } else { String::new() }
    }
}

/// The marks of a panel's only walk. Runs that share a panel mark no places.
fn marks(walks: &[Walk], places: usize) -> Vec<Mark> {
    match walks {
        [walk] => walk.places.marks(places),
        _ => vec![Mark::default(); places],
    }
}
