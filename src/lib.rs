//! wana compiles bilingual Markdown lessons on search into verified, offline pages.
//!
//! Data flows one way: read, parse, run, check, render, write. `docs/architecture.md` is the tour.
//! The [`search`] engine stands alone and can be used as a library.

pub mod build;
mod cache;
mod check;
pub mod cli;
pub mod course;
pub mod disk;
pub mod document;
pub mod exchange;
pub mod export;
pub mod html;
pub mod interpreter;
mod jupyter_output;
mod kernel;
pub mod language;
pub mod lesson;
pub mod limits;
pub mod runner;
pub mod search;
mod serve;
pub mod source;
pub mod templates;
pub mod translate;
pub mod view;
