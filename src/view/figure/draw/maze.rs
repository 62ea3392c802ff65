//! Mazes: walls, ground that costs more, routes, and the cells that a search spent time on.

use super::svg::{Svg, Trail};
use super::{Key, Pen, RUN_STYLES};
use crate::search::Cost;
use crate::view::context::Drawing;
use crate::view::figure::PHONE_WIDTH;
use crate::view::figure::geometry::{Point, Shape, point};
use crate::view::figure::model::{Mark, Maze, Walk};
use crate::view::figure::text::{self, SMALL};

/// The room for the numbers of the rows and columns.
const MARGIN: f64 = 20.0;

/// A cross, a ring and a triangle, each about its centre, for the wasted cells of runs that share a panel.
pub const WASTED: [&str; 3] = ["m-3-3 6 6m0-6-6 6", "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m0-3.5 3.5 6h-7z"];

pub fn picture(pen: &mut Pen<'_>, maze: &Maze, walks: &[Walk], numbered: bool) -> Drawing {
    let marks = super::marks(walks, maze.factors.len());
    let numbers: Vec<Option<String>> = marks
        .iter()
        .map(|mark| mark.rounds.first().filter(|_| numbered).map(|round| pen.locale.number(round)))
        .collect();
    let widest = numbers.iter().flatten().map(|number| text::width(number, SMALL)).reduce(f64::max);
    let least = widest.map_or(if pen.live || walks.len() > 1 { 26.0 } else { 16.0 }, |widest| widest.max(15.0) + 15.0);
    let fitting = ((PHONE_WIDTH - MARGIN) / maze.columns as f64).min(32.0);
    let plan = Plan { maze, cell: (fitting.max(least) / 2.0).floor() * 2.0, numbered: widest.is_some() };

    let mut svg = Svg::default();
    plan.tints(&mut svg, pen, &marks);
    plan.ground(&mut svg, pen);
    plan.rulers(&mut svg, pen);
    match walks {
        [walk] => plan.walk(&mut svg, pen, walk, &marks),
        _ => plan.runs(&mut svg, pen, walks),
    }
    plan.ends(&mut svg, pen);
    svg.group("small", "", |svg| {
        for (place, number) in numbers.iter().enumerate().filter_map(|(place, number)| Some((place, number.as_ref()?)))
        {
            svg.text(if place == maze.start { "inverse" } else { "" }, plan.centre(place), SMALL, number);
        }
    });
    pen.legend.add_if(plan.numbered, Key::CellOrder);
    svg.finish("maze", &Shape::around([point(-MARGIN - 2.0, -MARGIN), plan.size() + point(2.0, 2.0)]))
}

/// Strokes across a square, in a pattern that differs for each kind of ground.
pub fn hatch(trail: &mut Trail, corner: Point, side: f64, terrain: usize) {
    let count = 2 + terrain / 4;
    for share in (0..count).map(|stroke| (stroke as f64 + 0.5) / count as f64) {
        let rising = [[(0.0, share), (share, 0.0)], [(share, 1.0), (1.0, share)]];
        let falling = rising.map(|ends| ends.map(|(x, y)| (1.0 - x, y)));
        let dashes = [[(0.15, share), (0.4, share)], [(0.6, share), (0.85, share)]];
        let patterns: [&[_]; 4] = [&[rising], &[rising, falling], &[dashes], &[falling]];
        for ends in patterns[terrain % 4].iter().flatten() {
            trail.line(ends.map(|(x, y)| corner + point(x, y) * side));
        }
    }
}

struct Plan<'a> {
    maze: &'a Maze,
    cell: f64,
    numbered: bool,
}

impl Plan<'_> {
    fn size(&self) -> Point {
        point(self.maze.columns as f64, self.maze.rows() as f64) * self.cell
    }

    fn corner(&self, place: usize) -> Point {
        point((place % self.maze.columns) as f64, (place / self.maze.columns) as f64) * self.cell
    }

    fn centre(&self, place: usize) -> Point {
        self.corner(place) + point(self.cell, self.cell) * 0.5
    }

    fn places(&self, chosen: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.maze.factors.len()).filter(move |&place| chosen(place))
    }

    fn is_end(&self, place: usize) -> bool {
        place == self.maze.start || self.maze.goals.contains(&place)
    }

    /// Fills the chosen cells, with one rectangle for neighbours in a row.
    fn fill(&self, svg: &mut Svg, class: &str, chosen: impl Fn(usize) -> bool) {
        let places: Vec<usize> = self.places(chosen).collect();
        let stretches = places.chunk_by(|&one, &next| next == one + 1 && next % self.maze.columns != 0);
        svg.trail(class, |trail| {
            stretches
                .for_each(|cells| trail.rectangle(self.corner(cells[0]), cells.len() as f64 * self.cell, self.cell));
        });
    }

    fn tints(&self, svg: &mut Svg, pen: &mut Pen<'_>, marks: &[Mark]) {
        let is_taken = |place: usize| !marks[place].rounds.is_empty();
        self.fill(svg, "taken", |place| is_taken(place) && !marks[place].backward);
        self.fill(svg, "taken is-back", |place| is_taken(place) && marks[place].backward);
        pen.legend.add_if(marks.iter().any(|mark| mark.backward), Key::BackwardCell);
        for place in self.places(|place| pen.live && self.maze.factors[place].is_some()) {
            let cell = Shape::new(self.cell - 4.0, self.cell - 4.0, 0.0).at(self.centre(place));
            svg.group("node", &pen.handle(place), |svg| svg.shape("body", &cell));
        }
    }

    fn ground(&self, svg: &mut Svg, pen: &mut Pen<'_>) {
        self.fill(svg, "rough", |place| self.maze.factors[place].is_some_and(|factor| factor != Cost::ONE));
        for (terrain, factor) in self.maze.terrains().into_iter().enumerate() {
            let cells = self.places(|place| self.maze.factors[place] == Some(factor));
            svg.trail("terrain", |trail| cells.for_each(|place| hatch(trail, self.corner(place), self.cell, terrain)));
            pen.legend.add(Key::Terrain(terrain, factor));
        }
        let size = self.size();
        svg.trail("rules", |trail| {
            (1..self.maze.columns).for_each(|column| trail.glyph(self.corner(column), format_args!("v{}", size.y)));
            let rows = (1..self.maze.rows()).map(|row| self.corner(row * self.maze.columns));
            rows.for_each(|corner| trail.glyph(corner, format_args!("h{}", size.x)));
        });
        self.fill(svg, "wall", |place| self.maze.factors[place].is_none());
        pen.legend.add_if(self.maze.factors.contains(&None), Key::Wall);
        svg.trail("border", |trail| trail.rectangle(Point::default(), size.x, size.y));
    }

    fn rulers(&self, svg: &mut Svg, pen: &Pen<'_>) {
        let step = if self.cell < 22.0 { 2 } else { 1 };
        let middle = |index: usize| (index as f64 + 0.5) * self.cell;
        let columns = (0..self.maze.columns).step_by(step).map(|column| (column, point(middle(column), -11.0)));
        let rows = (0..self.maze.rows()).step_by(step).map(|row| (row, point(-12.0, middle(row))));
        svg.group("sub", "", |svg| {
            columns.chain(rows).for_each(|(index, at)| svg.text("", at, SMALL, &pen.locale.number(index)));
        });
    }

    /// A line through the cells or, where they hold numbers, a link across each border between them.
    fn route(&self, svg: &mut Svg, class: &str, path: &[usize]) {
        svg.trail(class, |trail| {
            if self.numbered {
                for step in path.windows(2) {
                    let (from, to) = (self.centre(step[0]), self.centre(step[1]));
                    let (middle, reach) = ((from + to) * 0.5, (to - from) * (3.5 / self.cell));
                    trail.line([middle - reach, middle + reach]);
                }
            } else if path.len() > 1 {
                trail.line(self.maze.turns(path).into_iter().map(|place| self.centre(place)));
            }
        });
    }

    fn walk(&self, svg: &mut Svg, pen: &mut Pen<'_>, walk: &Walk, marks: &[Mark]) {
        let is_plain = |place: usize| !self.is_end(place) && !marks[place].on_path;
        let mut stamp = |class: &str, key: Key, chosen: &dyn Fn(&Mark) -> bool, glyph: &str| {
            let places: Vec<usize> = self.places(|place| is_plain(place) && chosen(&marks[place])).collect();
            svg.trail(class, |trail| places.iter().for_each(|&place| trail.glyph(self.centre(place), glyph)));
            pen.legend.add_if(!places.is_empty(), key);
        };
        let (half, side) = (self.cell / 2.0 - 4.0, self.cell - 8.0);
        let square = format!("m-{half}-{half}h{side}v{side}h-{side}z");
        let is_waiting = |mark: &Mark| mark.waiting && mark.rounds.is_empty();
        stamp("waiting", Key::WaitingCell, &|mark| is_waiting(mark) && !mark.backward, &square);
        stamp("waiting is-back", Key::WaitingBack, &|mark| is_waiting(mark) && mark.backward, &square);
        stamp("cut", Key::CutCell, &|mark| mark.cut, &square);
        if !self.numbered {
            let key = if walk.places.path.is_empty() { Key::TakenCell } else { Key::Wasted };
            stamp("wasted", key, &|mark| mark.is_wasted() && !mark.backward, WASTED[0]);
            stamp("wasted is-back", Key::BackwardCell, &|mark| mark.is_wasted() && mark.backward, WASTED[1]);
        }
        let [forward, backward] = walk.places.halves();
        self.route(svg, "route", forward);
        self.route(svg, "route is-back", backward);
        pen.legend.add_if(walk.places.path.len() > 1, Key::Path);
        if let Some(meeting) = walk.places.meeting {
            svg.shape("halo", &Shape::new(self.cell - 6.0, self.cell - 6.0, self.cell).at(self.centre(meeting)));
            pen.legend.add(Key::Meeting);
        }
    }

    /// Each run has its own style of line, and its own mark in its own corner of the cells that it wasted.
    fn runs(&self, svg: &mut Svg, pen: &mut Pen<'_>, walks: &[Walk]) {
        for run in [1, 0, 2].into_iter().filter(|&run| run < walks.len()) {
            self.route(svg, &format!("route {}", RUN_STYLES[run]), &walks[run].places.path);
        }
        for (run, walk) in walks.iter().enumerate() {
            let marks = walk.places.marks(self.maze.factors.len());
            let corner = [point(-1.0, -1.0), point(1.0, 1.0), point(1.0, -1.0)][run] * (self.cell / 2.0 - 6.0);
            let wasted: Vec<usize> = self.places(|place| marks[place].is_wasted()).collect();
            svg.trail(&format!("wasted {}", RUN_STYLES[run]), |trail| {
                wasted.iter().for_each(|&place| trail.glyph(self.centre(place) + corner, WASTED[run]));
            });
            pen.legend.add_if(!wasted.is_empty(), Key::WastedBy(run, walk.search.clone(), walk.label.clone()));
        }
    }

    fn ends(&self, svg: &mut Svg, pen: &mut Pen<'_>) {
        let across = if self.numbered { self.cell - 2.0 } else { (self.cell * 0.68).max(12.0) };
        let disc = |place: usize| Shape::new(across, across, across).at(self.centre(place));
        svg.group("ends", "", |svg| {
            for &goal in &self.maze.goals {
                svg.shape("", &disc(goal));
                svg.shape("", &disc(goal).grown(-3.0));
            }
            svg.shape("start", &disc(self.maze.start).grown(-2.0));
        });
        pen.legend.extend([Key::StartCell, Key::Goal]);
    }
}
