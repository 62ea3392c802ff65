//! The legend: a small sample of each symbol that the figure used, and what it means.

use super::maze::{WASTED, hatch};
use super::svg::Svg;
use super::{RUN_STYLES, board};
use crate::search::{Cost, Direction, Search};
use crate::view::context::{Drawing, ViewContext};
use crate::view::figure::describe;
use crate::view::figure::geometry::{Point, Shape, point};
use crate::view::figure::text::{COST, SMALL};
use crate::view::phrase::Phrase;
use crate::view::voice::Voice;

#[derive(Debug, Clone, PartialEq)]
pub enum Key {
    Start,
    StartCell,
    Goal,
    Wall,
    Path,
    Order,
    CellOrder,
    Taken,
    TakenCell,
    Wasted,
    /// The wasted cells of one of the runs that share a panel.
    WastedBy(usize, Search, Option<String>),
    Waiting,
    WaitingCell,
    WaitingBack,
    Current,
    Closed,
    Backward,
    BackwardCell,
    Meeting,
    Limit,
    Cut,
    CutCell,
    Skipped,
    Dropped,
    Sum,
    Slide,
    Misplaced,
    /// A kind of ground by its number, with its factor.
    Terrain(usize, Cost),
}

/// The order of the legend, by wording key.
const ORDER: [&str; 22] = [
    "start",
    "goal",
    "wall",
    "terrain",
    "path",
    "current",
    "order",
    "taken",
    "closed",
    "wasted",
    "wasted_by",
    "waiting",
    "backward",
    "waiting_back",
    "meeting",
    "limit",
    "cut",
    "skipped",
    "dropped",
    "sum",
    "slide",
    "misplaced",
];

#[derive(Debug, Default)]
pub struct Legend(Vec<Key>);

impl Legend {
    pub fn add(&mut self, key: Key) {
        if !self.0.contains(&key) {
            self.0.push(key);
        }
    }

    pub fn add_if(&mut self, is_used: bool, key: Key) {
        self.extend(is_used.then_some(key));
    }

    pub fn extend(&mut self, keys: impl IntoIterator<Item = Key>) {
        keys.into_iter().for_each(|key| self.add(key));
    }

    /// Screen readers skip it, since the description says everything in words.
    pub fn html(mut self, context: ViewContext<'_>) -> String {
        let voice = Voice(context.locale);
        // A node with a number is a node that was taken.
        if self.0.contains(&Key::Order) {
            self.0.retain(|key| *key != Key::Taken);
        }
        self.0.sort_by_key(|key| ORDER.iter().position(|name| *name == key.name()));
        let item = |key: &Key| {
            let sample = key.sample(voice).map(|drawing| context.embed(drawing)).unwrap_or_default();
            format!("<span>{sample}{}</span>", key.meaning(voice).html(voice.direction()))
        };
        // A page that takes images has no `figure.css` to set the items apart.
        let gap = if context.images.is_some() { " &nbsp; " } else { "" };
        let items = self.0.iter().map(item).collect::<Vec<_>>().join(gap);
        if items.is_empty() { items } else { format!("<p class=\"fig-legend\" aria-hidden=\"true\">{items}</p>") }
    }

    /// A piece of the line of one of the runs that share a panel.
    pub fn run_sample(run: usize) -> Option<Drawing> {
        sample(|svg| svg.trail(&format!("route {}", RUN_STYLES[run]), |trail| trail.line(ACROSS)))
    }
}

const ACROSS: [Point; 2] = [point(-9.0, 0.0), point(9.0, 0.0)];

fn sample(draw: impl FnOnce(&mut Svg)) -> Option<Drawing> {
    let mut svg = Svg::default();
    draw(&mut svg);
    svg.icon()
}

impl Key {
    fn name(&self) -> &'static str {
        match self {
            Self::Start | Self::StartCell => "start",
            Self::Goal => "goal",
            Self::Wall => "wall",
            Self::Path => "path",
            Self::Order | Self::CellOrder => "order",
            Self::Taken | Self::TakenCell => "taken",
            Self::Wasted => "wasted",
            Self::WastedBy(..) => "wasted_by",
            Self::Waiting | Self::WaitingCell => "waiting",
            Self::WaitingBack => "waiting_back",
            Self::Current => "current",
            Self::Closed => "closed",
            Self::Backward | Self::BackwardCell => "backward",
            Self::Meeting => "meeting",
            Self::Limit => "limit",
            Self::Cut | Self::CutCell => "cut",
            Self::Skipped => "skipped",
            Self::Dropped => "dropped",
            Self::Sum => "sum",
            Self::Slide => "slide",
            Self::Misplaced => "misplaced",
            Self::Terrain(..) => "terrain",
        }
    }

    fn meaning(&self, voice: Voice<'_>) -> Phrase {
        let key = format!("figure.key.{}", self.name());
        match self {
            Self::WastedBy(_, search, label) => {
                voice.say(&key, &[("search", &describe::title(search, label.as_deref(), voice))])
            }
            Self::Terrain(_, factor) => voice.say(&key, &[("factor", &voice.number(factor))]),
            _ => voice.word(&key),
        }
    }

    fn sample(&self, voice: Voice<'_>) -> Option<Drawing> {
        let (centre, corner) = (Point::default(), point(-9.0, -9.0));
        let (disc, square) = (Shape::new(18.0, 18.0, 9.0), Shape::new(18.0, 18.0, 0.0));
        let node = |svg: &mut Svg, class: &str| svg.group(class, "", |svg| svg.shape("body", &disc));
        let badge = |svg: &mut Svg, class: &str, shape: &Shape, text: &str| {
            svg.group(class, "", |svg| {
                svg.shape("", shape);
                svg.text("", centre, SMALL, text);
            });
        };
        let cell = |svg: &mut Svg, side: &str, mark: usize| {
            svg.shape(&format!("taken{side}"), &square);
            svg.trail(&format!("wasted{side}"), |trail| trail.glyph(centre, WASTED[mark]));
        };
        let number = |number: u8| voice.0.number(number);
        let draw = |svg: &mut Svg| match self {
            Self::Start => svg.group("edge entry", "", |svg| {
                svg.trail("", |trail| trail.line([ACROSS[0], centre]));
                svg.trail("tip", |trail| trail.arrowhead(ACROSS[1], point(1.0, 0.0), 9.0));
            }),
            Self::StartCell => svg.group("ends", "", |svg| svg.shape("start", &disc.grown(-2.0))),
            Self::Goal => {
                svg.group("ends", "", |svg| [disc, disc.grown(-3.0)].iter().for_each(|ring| svg.shape("", ring)))
            }
            Self::Wall => svg.shape("wall", &square),
            Self::Path => svg.trail("route", |trail| trail.line(ACROSS)),
            Self::Order => badge(svg, "badge", &disc, &number(1)),
            Self::CellOrder => {
                svg.shape("taken", &square);
                svg.text("small", centre, SMALL, &number(1));
            }
            Self::Taken | Self::Closed => node(svg, "node is-closed"),
            Self::TakenCell | Self::Wasted => cell(svg, "", 0),
            Self::WastedBy(run, ..) => {
                svg.trail(&format!("wasted {}", RUN_STYLES[*run]), |trail| trail.glyph(centre, WASTED[*run]));
            }
            Self::Waiting => node(svg, "node is-open"),
            Self::WaitingCell => svg.shape("waiting", &square),
            Self::WaitingBack => svg.shape("waiting is-back", &Shape::new(18.0, 18.0, 4.0)),
            Self::Current => node(svg, "node is-current"),
            Self::Backward => svg.group("badge is-back", "", |svg| svg.shape("", &Shape::new(16.0, 16.0, 2.0))),
            Self::BackwardCell => cell(svg, " is-back", 1),
            Self::Meeting => svg.shape("halo", &disc.grown(-2.0)),
            Self::Limit => svg.trail("limit", |trail| trail.line([point(-11.0, 0.0), point(11.0, 0.0)])),
            Self::Cut => node(svg, "node is-cut"),
            Self::CutCell => svg.shape("cut", &square),
            Self::Skipped => badge(svg, "badge is-skipped", &disc, "×"),
            Self::Dropped => badge(svg, "badge is-skipped", &disc, "−"),
            Self::Sum => {}
            Self::Slide => {
                svg.text("cost", point(-7.0, 0.0), COST, &number(5));
                svg.trail("move", |trail| trail.arrow(point(4.5, 0.0), Direction::Right));
            }
            Self::Misplaced => board::draw(svg, corner, 18.0, &[5], Some(&[0]), voice.0),
            Self::Terrain(terrain, _) => {
                svg.trail("terrain", |trail| hatch(trail, corner, 18.0, *terrain));
                svg.shape("rough", &square);
            }
        };
        sample(draw)
    }
}
