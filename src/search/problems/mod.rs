//! The built-in kinds of problem. Each is cheap to clone, so a search can replace its start, goals or h.

mod cells;
mod custom;
mod estimates;
mod graph;
mod grid;
mod puzzle;
mod random;
mod tiles;

pub use cells::{Distance, GridOptions};
pub use custom::Custom;
pub use graph::{Graph, GraphBuilder, Roads};
pub use grid::Grid;
pub use puzzle::Puzzle;
pub use random::{random_graph, random_maze};
pub use tiles::{BoardEstimate, BoardFunction, TileDistance, TileTable};
