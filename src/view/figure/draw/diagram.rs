//! Graphs and trees, with what a run did to them.

use indexmap::IndexMap;

use super::face::{self, Face};
use super::svg::{Svg, Trail};
use super::{Key, Pen, RUN_STYLES};
use crate::language::Locale;
use crate::search::State;
use crate::view::context::Drawing;
use crate::view::figure::FigureError;
use crate::view::figure::geometry::{Curve, Shape, point};
use crate::view::figure::model::{Diagram, Edge, Mark, Note, Part, Placement, Walk};
use crate::view::figure::scene::{ARROW_LENGTH, GOAL_RING, Scene, Sizes};
use crate::view::figure::text::{self, COST, SMALL};

const BADGE: f64 = 18.0;
/// The room for a move's arrow in a label.
const MOVE: f64 = 14.0;
/// A badge lists this many visits, and then gives up.
const MOST_VISITS: usize = 3;

pub fn pictures(pen: &mut Pen<'_>, diagram: &Diagram, part: &Part) -> Result<Vec<Drawing>, FigureError> {
    let faces: Vec<Face<'_>> = diagram.nodes.iter().map(|node| Face::of(node, pen.locale)).collect();
    let sizes = sizes(diagram, part, pen.locale);
    let scene = Scene::arrange(diagram, &sizes)?;
    let panel = |walks: &Vec<Walk>| {
        let limit = limit_depth(diagram, walks).and_then(|depth| sizes.limits.iter().position(|&known| known == depth));
        let marks = super::marks(walks, diagram.nodes.len());
        let panel =
            Panel { diagram, scene: &scene, walks, marks, limit: limit.map(|at| (sizes.limits[at], scene.limits[at])) };
        let mut svg = Svg::default();
        panel.edges(&mut svg, pen);
        panel.limit(&mut svg, pen);
        panel.nodes(&mut svg, pen, &faces);
        panel.badges(&mut svg, pen, part.numbered);
        svg.finish("diagram", &scene.bounds.grown(6.0))
    };
    Ok(part.panels.iter().map(panel).collect())
}

/// The room that the text of every panel needs. A graph keeps room for a visit number at each node, so that it has
/// the same shape with a run and without.
pub fn sizes(diagram: &Diagram, part: &Part, locale: &Locale) -> Sizes {
    let mut badges = vec![diagram.start.map(|_| Shape::new(BADGE, BADGE, BADGE)); diagram.nodes.len()];
    for walks in &part.panels {
        for (room, mark) in badges.iter_mut().zip(super::marks(walks, diagram.nodes.len())) {
            let needed = badge_text(&mark, part.numbered, locale).map(|text| badge_shape(&text, &mark));
            *room = [*room, needed].into_iter().flatten().reduce(|one, other| {
                Shape::new(2.0 * one.half.x.max(other.half.x), BADGE, one.radius.min(other.radius))
            });
        }
    }
    let label = |edge: &Edge| {
        let number = edge.number.map_or(0.0, |number| text::width(&locale.number(number), COST));
        let width = number + edge.arrow.map_or(0.0, |_| MOVE);
        (width > 0.0).then(|| Shape::new(width, 13.0, 2.0))
    };
    let faces: Vec<Face<'_>> = diagram.nodes.iter().map(|node| Face::of(node, locale)).collect();
    Sizes {
        nodes: face::shapes(&faces),
        badges,
        labels: diagram.edges.iter().map(label).collect(),
        limits: part.panels.iter().filter_map(|walks| limit_depth(diagram, walks)).collect(),
    }
}

/// The depth limit, if a line across the diagram can show it: the diagram must be a tree that hangs from the start.
fn limit_depth(diagram: &Diagram, walks: &[Walk]) -> Option<usize> {
    let (Placement::Tree(forest), [walk]) = (&diagram.placement, walks) else { return None };
    let is_within = |limit: &usize| forest.depths.contains(limit) && forest.depths[diagram.start.unwrap_or(0)] == 0;
    walk.depth_limit().filter(is_within)
}

fn badge_text(mark: &Mark, numbered: bool, locale: &Locale) -> Option<String> {
    if mark.skipped || mark.dropped {
        return Some(if mark.skipped { "×" } else { "−" }.to_owned());
    }
    if !numbered {
        // A blank square still tells the two sides of a bidirectional search apart, without colour.
        return (mark.backward && !mark.rounds.is_empty()).then(String::new);
    }
    let rounds = mark.rounds.iter().take(MOST_VISITS).map(|round| locale.number(round));
    let rounds: Vec<String> = rounds.chain((mark.rounds.len() > MOST_VISITS).then(|| "...".to_owned())).collect();
    (!rounds.is_empty()).then(|| rounds.join(", "))
}

/// Round, or square for the search from the goal.
fn badge_shape(text: &str, mark: &Mark) -> Shape {
    // A comma hangs down into the round end.
    let padding = if text.contains(',') { 12.0 } else { 8.0 };
    Shape::new((text::width(text, SMALL) + padding).max(BADGE), BADGE, if mark.backward { 2.0 } else { BADGE })
}

struct Panel<'a> {
    diagram: &'a Diagram,
    scene: &'a Scene,
    walks: &'a [Walk],
    marks: Vec<Mark>,
    /// The depth of the limit's line, and its `y`.
    limit: Option<(usize, f64)>,
}

impl Panel<'_> {
    fn is_beyond_limit(&self, node: usize) -> bool {
        let Placement::Tree(forest) = &self.diagram.placement else { return false };
        self.limit.is_some_and(|(limit, _)| forest.depths[node] > limit)
    }

    fn follows(&self, path: &[usize], edge: &Edge) -> bool {
        let is_step =
            |step: &[usize]| step == [edge.from, edge.to] || (!self.diagram.directed && step == [edge.to, edge.from]);
        path.windows(2).any(is_step)
    }

    fn edge_class(&self, edge: &Edge) -> &'static str {
        let [forward, backward] = if let [walk] = self.walks { walk.places.halves() } else { [&[][..]; 2] };
        if self.follows(forward, edge) {
            "edge is-path"
        } else if self.follows(backward, edge) {
            "edge is-path is-back"
        } else if self.marks[edge.to].skipped {
            "edge is-skipped"
        } else if self.is_beyond_limit(edge.from) || self.is_beyond_limit(edge.to) {
            "edge is-beyond"
        } else {
            "edge"
        }
    }

    fn edges(&self, svg: &mut Svg, pen: &mut Pen<'_>) {
        let edges = || self.diagram.edges.iter().zip(&self.scene.edges);
        // Edges that look alike share one element.
        let mut groups: IndexMap<(&str, String), Vec<usize>> = IndexMap::new();
        for (index, edge) in self.diagram.edges.iter().enumerate() {
            let handle =
                if pen.live { format!(" data-from=\"{}\" data-to=\"{}\"", edge.from, edge.to) } else { String::new() };
            groups.entry((self.edge_class(edge), handle)).or_default().push(index);
        }
        groups.sort_by_cached_key(|(class, _), _| class.contains("is-path"));
        let route = |svg: &mut Svg, run: usize| {
            let Some(walk) = self.walks.get(run).filter(|_| self.walks.len() > 1) else { return };
            let steps = edges().filter(|(edge, _)| self.follows(&walk.places.path, edge));
            svg.trail(&format!("route {}", RUN_STYLES[run]), |trail| steps.for_each(|(_, curve)| trail.curve(curve)));
        };
        route(svg, 1);
        for ((class, handle), members) in &groups {
            svg.group(class, handle, |svg| {
                lines(svg, members.iter().map(|&index| &self.scene.edges[index]), self.diagram.directed);
                self.labels(svg, pen, members);
            });
            pen.legend.add_if(class.contains("is-path"), Key::Path);
        }
        route(svg, 0);
        route(svg, 2);
        if let Some(entry) = &self.scene.entry {
            svg.group("edge entry", "", |svg| lines(svg, [entry], true));
            pen.legend.add(Key::Start);
        }
    }

    fn limit(&self, svg: &mut Svg, pen: &mut Pen<'_>) {
        if let Some((_, y)) = self.limit {
            svg.trail("limit", |trail| trail.line(self.scene.bounds.grown(4.0).corners().map(|end| point(end.x, y))));
            pen.legend.add(Key::Limit);
        }
    }

    fn nodes(&self, svg: &mut Svg, pen: &mut Pen<'_>, faces: &[Face<'_>]) {
        for (index, (node, shape)) in self.diagram.nodes.iter().zip(&self.scene.nodes).enumerate() {
            let (mark, is_taken) = (&self.marks[index], !self.marks[index].rounds.is_empty());
            let waiting = if mark.backward { Key::WaitingBack } else { Key::Waiting };
            let roles = [
                (is_taken, " is-closed", Some(Key::Taken)),
                (mark.waiting && !is_taken && !mark.on_path, " is-open", Some(waiting)),
                (mark.backward && !mark.meeting, " is-back", Some(Key::Backward)),
                (mark.on_path, " is-path", None),
                (mark.cut && !mark.on_path, " is-cut", Some(Key::Cut)),
                (mark.skipped, " is-skipped", Some(Key::Skipped)),
                (mark.dropped, "", Some(Key::Dropped)),
                (self.is_beyond_limit(index), " is-beyond", None),
            ];
            let mut class = String::from("node");
            for (_, name, key) in roles.into_iter().filter(|(applies, ..)| *applies) {
                class += name;
                pen.legend.extend(key);
            }
            svg.group(&class, &pen.handle(index), |svg| {
                if mark.meeting {
                    svg.shape("halo", shape);
                }
                if node.goal {
                    svg.shape("ring", &shape.grown(GOAL_RING - 0.5));
                }
                svg.shape("body", shape);
                faces[index].draw(svg, shape.centre, self.diagram, pen.locale);
            });
            pen.legend.add_if(mark.meeting, Key::Meeting);
            pen.legend.add_if(node.goal, Key::Goal);
            pen.legend.add_if(matches!(node.note, Some(Note::Sum { .. })), Key::Sum);
            if let (State::Board(tiles), Some(goal)) = (&node.state, &self.diagram.goal_board) {
                pen.legend.add_if(tiles != goal, Key::Misplaced);
                pen.legend.add(Key::Slide);
            }
        }
    }

    fn labels(&self, svg: &mut Svg, pen: &Pen<'_>, edges: &[usize]) {
        let mut arrows = Trail::default();
        svg.group("cost", "", |svg| {
            for &index in edges {
                let (edge, Some(label)) = (&self.diagram.edges[index], self.scene.labels[index]) else { continue };
                let shift = edge.arrow.map_or(0.0, |_| MOVE / 2.0);
                if let Some(number) = edge.number {
                    svg.text("", label.centre - point(shift, 0.0), COST, &pen.locale.number(number));
                }
                if let Some(direction) = edge.arrow {
                    arrows.arrow(label.centre + point(label.half.x - shift + 1.0, 0.0), direction);
                }
            }
        });
        svg.path("move", &arrows);
    }

    fn badges(&self, svg: &mut Svg, pen: &mut Pen<'_>, numbered: bool) {
        for (mark, room) in self.marks.iter().zip(&self.scene.badges) {
            let (Some(text), Some(room)) = (badge_text(mark, numbered, pen.locale), room) else { continue };
            let class = match mark {
                Mark { rounds, .. } if rounds.is_empty() => "badge is-skipped",
                Mark { backward: true, .. } => "badge is-back",
                _ => "badge",
            };
            svg.group(class, "", |svg| {
                svg.shape("", &badge_shape(&text, mark).at(room.centre));
                svg.text("", room.centre, SMALL, &text);
            });
            pen.legend.add_if(numbered && !mark.rounds.is_empty(), Key::Order);
        }
    }
}

/// The curves, and their arrowheads. A line stops inside its head, so that a thick one does not blunt the tip.
fn lines<'a>(svg: &mut Svg, curves: impl IntoIterator<Item = &'a Curve>, directed: bool) {
    let (mut lines, mut heads) = (Trail::default(), Trail::default());
    for curve in curves {
        if directed {
            let tip = Shape::new(2.0 * ARROW_LENGTH, 2.0 * ARROW_LENGTH, ARROW_LENGTH).at(curve.at(1.0));
            let shaft = curve.until(&tip);
            let heading = (tip.centre - shaft.at(1.0)).unit();
            lines.curve(&shaft);
            heads.arrowhead(tip.centre - heading * 1.5, heading, ARROW_LENGTH - 1.0);
        } else {
            lines.curve(curve);
        }
    }
    svg.path("", &lines);
    svg.path("tip", &heads);
}
