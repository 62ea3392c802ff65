//! A puzzle's boards: its start and goals, or each step of a solution.

use super::legend::{DrawContext, Symbol};
use crate::view::context::Drawing;
use crate::view::figure::geometry::{Point, RoundedBox, point};
use crate::view::figure::svg::Svg;
use crate::view::figure::text::{self, COST, SMALL};
use crate::view::figure::tiles::{self, TILE};
use crate::view::path::figure::model::{Boards, slide};

/// Each board under its caption: "start", "goal", or the number of the move with its tile and arrow.
pub fn draw(context: &mut DrawContext<'_>, boards: &Boards) -> Vec<Drawing> {
    let (locale, all) = (context.locale, &boards.boards);
    let goal = if boards.solved { all.last() } else { all.get(1) }.map(Vec::as_slice);
    let words = ["figure.key.start", "figure.key.goal"].map(|key| locale.word(key));
    let mut drawings = Vec::new();
    for (index, tiles) in all.iter().enumerate() {
        let side = tiles::side(tiles, TILE);
        let (mut svg, caption) = (Svg::default(), point(side / 2.0, -13.0));
        match index.checked_sub(1).filter(|_| boards.solved).and_then(|before| slide(&all[before], tiles)) {
            Some((tile, direction)) => {
                let count = locale.number(format_args!("{index}."));
                svg.text("sub", point(text::width(&count, SMALL) / 2.0, caption.y), SMALL, &count);
                svg.text("cost", caption, COST, &locale.number(tile));
                svg.draw_path("move", |data| data.arrow(caption + point(17.0, 0.0), direction));
                context.legend.add(Symbol::Slide);
            }
            None => svg.text("cost", caption, COST, words[index.min(1)]),
        }
        let goal = goal.filter(|_| boards.solved || index == 0);
        context.legend.add_if(goal.is_some_and(|goal| tiles != goal), Symbol::Misplaced);
        tiles::draw(&mut svg, Point::default(), TILE, tiles, goal, locale);
        let half = side.max(text::widest(&words, COST)) / 2.0 + 2.0;
        let one = svg.finish(
            "boards",
            &RoundedBox::around([point(caption.x - half, -26.0), point(caption.x + half, side + 2.0)]),
        );
        drawings.push(one);
    }
    drawings
}
