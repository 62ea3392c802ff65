//! A square board of numbered tiles.

use super::geometry::{Point, point};
use super::svg::{PathData, Svg};
use super::text::{NAME, SMALL};
use crate::language::Locale;

/// The side of a tile at full size, in pixels.
pub const TILE: f64 = 26.0;

/// The width of a board.
pub fn side(tiles: &[u8], tile: f64) -> f64 {
    tiles.len().isqrt() as f64 * tile
}

/// A tile that is not where `goal` has it is shaded, with a folded corner.
pub fn draw(svg: &mut Svg, corner: Point, tile: f64, tiles: &[u8], goal: Option<&[u8]>, locale: &Locale) {
    let across = tiles.len().isqrt();
    let corner_of = |index: usize| point((index % across) as f64, (index / across) as f64) * tile;
    let numbered = || tiles.iter().enumerate().filter(|(_, number)| **number != 0);
    let (mut placed, mut misplaced, mut folds) = (PathData::default(), PathData::default(), PathData::default());
    for (index, number) in numbered() {
        let is_misplaced = goal.is_some_and(|goal| goal[index] != *number);
        if is_misplaced { &mut misplaced } else { &mut placed }.rectangle(corner_of(index), tile, tile);
        if is_misplaced {
            folds.glyph(corner_of(index), "h6l-6 6");
        }
    }
    let (class, size) = if tile < TILE { ("board small", SMALL) } else { ("board", NAME) };
    svg.group(class, &format!(" transform=\"translate({} {})\"", corner.x, corner.y), |svg| {
        svg.draw_path("gap", |data| data.rectangle(Point::default(), side(tiles, tile), side(tiles, tile)));
        svg.path("", &placed);
        svg.path("misplaced", &misplaced);
        svg.path("fold", &folds);
        for (index, number) in numbered() {
            svg.text("", corner_of(index) + point(tile, tile) * 0.5, size, &locale.number(number));
        }
    });
}
