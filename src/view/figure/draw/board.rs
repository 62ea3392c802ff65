//! Boards of sliding tiles: one alone, or a solution from start to goal.

use super::svg::{Svg, Trail};
use super::{Key, Pen};
use crate::language::Locale;
use crate::view::context::Drawing;
use crate::view::figure::geometry::{Point, Shape, point};
use crate::view::figure::model::{Boards, slide};
use crate::view::figure::text::{self, COST, NAME, SMALL};

const TILE: f64 = 26.0;

/// The width of a board.
pub fn side(tiles: &[u8], tile: f64) -> f64 {
    tiles.len().isqrt() as f64 * tile
}

/// A tile that is not where `goal` has it is shaded, with a folded corner.
pub fn draw(svg: &mut Svg, corner: Point, tile: f64, tiles: &[u8], goal: Option<&[u8]>, locale: &Locale) {
    let across = tiles.len().isqrt();
    let corner_of = |index: usize| point((index % across) as f64, (index / across) as f64) * tile;
    let numbered = || tiles.iter().enumerate().filter(|(_, number)| **number != 0);
    let (mut placed, mut misplaced, mut folds) = (Trail::default(), Trail::default(), Trail::default());
    for (index, number) in numbered() {
        let is_misplaced = goal.is_some_and(|goal| goal[index] != *number);
        if is_misplaced { &mut misplaced } else { &mut placed }.rectangle(corner_of(index), tile, tile);
        if is_misplaced {
            folds.glyph(corner_of(index), "h6l-6 6");
        }
    }
    let (class, size) = if tile < TILE { ("board small", SMALL) } else { ("board", NAME) };
    svg.group(class, &format!(" transform=\"translate({} {})\"", corner.x, corner.y), |svg| {
        svg.trail("gap", |trail| trail.rectangle(Point::default(), side(tiles, tile), side(tiles, tile)));
        svg.path("", &placed);
        svg.path("misplaced", &misplaced);
        svg.path("fold", &folds);
        for (index, number) in numbered() {
            svg.text("", corner_of(index) + point(tile, tile) * 0.5, size, &locale.number(number));
        }
    });
}

/// Each board under its caption: "start", "goal", or the number of the move with its tile and arrow.
pub fn picture(pen: &mut Pen<'_>, boards: &Boards) -> Vec<Drawing> {
    let (locale, all) = (pen.locale, &boards.boards);
    let goal = if boards.solved { all.last() } else { all.get(1) }.map(Vec::as_slice);
    let words = ["figure.key.start", "figure.key.goal"].map(|key| locale.word(key));
    let mut drawings = Vec::new();
    for (index, tiles) in all.iter().enumerate() {
        let side = side(tiles, TILE);
        let (mut svg, caption) = (Svg::default(), point(side / 2.0, -13.0));
        match index.checked_sub(1).filter(|_| boards.solved).and_then(|before| slide(&all[before], tiles)) {
            Some((tile, direction)) => {
                let count = locale.number(format_args!("{index}."));
                svg.text("sub", point(text::width(&count, SMALL) / 2.0, caption.y), SMALL, &count);
                svg.text("cost", caption, COST, &locale.number(tile));
                svg.trail("move", |trail| trail.arrow(caption + point(17.0, 0.0), direction));
                pen.legend.add(Key::Slide);
            }
            None => svg.text("cost", caption, COST, words[index.min(1)]),
        }
        let goal = goal.filter(|_| boards.solved || index == 0);
        pen.legend.add_if(goal.is_some_and(|goal| tiles != goal), Key::Misplaced);
        draw(&mut svg, Point::default(), TILE, tiles, goal, locale);
        let half = side.max(text::widest(&words, COST)) / 2.0 + 2.0;
        let one =
            svg.finish("boards", &Shape::around([point(caption.x - half, -26.0), point(caption.x + half, side + 2.0)]));
        drawings.push(one);
    }
    drawings
}
