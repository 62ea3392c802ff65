//! From the engine's problems and records to the parts of a figure.

mod problem;
pub mod tree;
mod walk;

pub use problem::subject_of;

use super::error::{FigureError, most};
use super::model::{Boards, Part, Places, Subject, Walk};
use super::{FigureOptions, FigureSource};
use crate::search::{Record, Scene, Shape, State};
use crate::view::RunReport;

pub fn parts(
    sources: &[FigureSource<'_>],
    labels: &[String],
    options: &FigureOptions,
) -> Result<Vec<Part>, FigureError> {
    let panels = sources.iter().map(|source| match source {
        FigureSource::Run(record) if !options.together => record.passes.len(),
        _ => 1,
    });
    FigureError::check_panels(panels.sum())?;
    let needs_h = |source: &FigureSource<'_>| !matches!(source, FigureSource::Run(record) if !record.search.uses_h());
    let options = FigureOptions { h: options.h.or(Some(sources.iter().any(needs_h))), ..*options };
    let mut parts: Vec<Part> = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let own = match source {
            FigureSource::Problem(scene) => vec![of_problem(scene, &options)?],
            FigureSource::Run(record) => of_run(record, &options)?,
            FigureSource::Solution(scene, report) => vec![solution(scene, report, &options)?],
        };
        for mut part in own {
            part.panels.iter_mut().flatten().for_each(|walk| walk.label = labels.get(index).cloned());
            match parts.last_mut() {
                Some(last) if last.subject == part.subject => last.panels.extend(part.panels),
                _ => parts.push(part),
            }
        }
    }
    match options {
        // Runs with different estimates can share a graph that shows none.
        FigureOptions { together: true, h: Some(true), .. } if parts.len() > 1 => {
            self::parts(sources, labels, &FigureOptions { h: Some(false), ..options })
        }
        FigureOptions { together: true, .. } => overlaid(parts),
        _ => Ok(parts),
    }
}

fn part(subject: Subject, panels: Vec<Vec<Walk>>, options: &FigureOptions) -> Part {
    // A maze is read by its routes, and numbers in every cell would bury them.
    let numbered = !options.together && options.order.unwrap_or(!matches!(subject, Subject::Maze(_)));
    Part { subject, panels, numbered }
}

fn of_problem(scene: &Scene, options: &FigureOptions) -> Result<Part, FigureError> {
    Ok(part(subject_of(scene, options)?, vec![Vec::new()], options))
}

fn of_run(record: &Record, options: &FigureOptions) -> Result<Vec<Part>, FigureError> {
    match record.scene.shape {
        Shape::Puzzle | Shape::Custom => tree::parts(record, options),
        Shape::Graph(_) | Shape::Grid(_) => {
            let subject = subject_of(&record.scene, options)?;
            let walks = walk::over(&subject, record, options.rounds);
            let panels = match options.together {
                true => vec![
                    walks
                        .last()
                        .map(|last| Walk { is_pass: false, limit: last.limit.filter(|_| !last.is_pass), ..last })
                        .into_iter()
                        .collect(),
                ],
                false => walks.map(|walk| vec![walk]).collect(),
            };
            Ok(vec![part(subject, panels, options)])
        }
    }
}

/// The boards from the start to the goal.
fn solution(
    scene: &Scene,
    RunReport { search, summary }: &RunReport,
    options: &FigureOptions,
) -> Result<Part, FigureError> {
    let subject = match summary.moves() {
        Some(moves) if moves > most::MOVES => return Err(FigureError::LongSolution(moves)),
        Some(_) if scene.shape == Shape::Puzzle => {
            Subject::Boards(Boards { boards: boards(&summary.path), solved: true })
        }
        _ => subject_of(scene, options)?,
    };
    let walk = Walk {
        search: search.clone(),
        label: None,
        is_pass: false,
        limit: None,
        ending: walk::ending(summary.outcome, summary),
        expanded: summary.counts.expanded as usize,
        places: Places::default(),
    };
    Ok(part(subject, vec![vec![walk]], options))
}

fn boards<'a>(states: impl IntoIterator<Item = &'a State>) -> Vec<Vec<u8>> {
    let tiles = |state: &State| if let State::Board(tiles) = state { Some(tiles.clone()) } else { None };
    states.into_iter().filter_map(tiles).collect()
}

/// All the runs in one panel.
fn overlaid(mut parts: Vec<Part>) -> Result<Vec<Part>, FigureError> {
    let [part] = &mut parts[..] else { return Err(FigureError::NotTogether) };
    let walks = part.panels.concat();
    if walks.len() > most::RUNS_TOGETHER || matches!(part.subject, Subject::Boards(_)) {
        return Err(FigureError::NotTogether);
    }
    part.panels = vec![walks];
    Ok(parts)
}
