//! The HTML around the drawings: panels that wrap, each with its heading and description, and then the legend.

use std::fmt::Write;

use super::FigureError;
use super::describe::{self, Narrator};
use super::draw::{Legend, Pen};
use super::model::{Part, Walk};
use crate::view::context::{Drawing, ViewContext};
use crate::view::phrase::Phrase;
use crate::view::voice::Voice;

/// A wider drawing may have to scroll on a small phone, so the keyboard must be able to reach its box.
const ALWAYS_FITS: u32 = 320;

/// The sentences on each panel. Only the first describes the subject that they share.
pub fn descriptions(part: &Part, voice: Voice<'_>) -> Vec<Vec<Phrase>> {
    let narrator = Narrator { voice, subject: &part.subject };
    let panel = |(index, walks): (usize, &Vec<Walk>)| {
        let subject = if index == 0 || walks.is_empty() { narrator.subject() } else { Vec::new() };
        subject.into_iter().chain(walks.iter().flat_map(|walk| narrator.walk(walk))).collect()
    };
    part.panels.iter().enumerate().map(panel).collect()
}

pub fn html(
    parts: &[Part],
    mut pen: Pen<'_>,
    checks: &Phrase,
    context: ViewContext<'_>,
) -> Result<String, FigureError> {
    let voice = Voice(pen.locale);
    let mut html = String::from("<div class=\"fig\"><div class=\"fig-panels\">");
    for part in parts {
        for ((walks, picture), sentences) in part.panels.iter().zip(pen.pictures(part)?).zip(descriptions(part, voice))
        {
            let label = voice.attribute(&Phrase::sentences(sentences));
            push_panel(&mut html, walks, picture, &label, context);
        }
    }
    html += "</div>";
    html += &pen.legend.html(context);
    if !checks.is_empty() {
        let _ = write!(html, "<p class=\"fig-checks\">{}</p>", checks.html(voice.direction()));
    }
    Ok(html + "</div>")
}

fn push_panel(html: &mut String, walks: &[Walk], drawings: Vec<Drawing>, label: &str, context: ViewContext<'_>) {
    let voice = Voice(context.locale);
    html.push_str("<div class=\"fig-panel\">");
    for (run, walk) in walks.iter().enumerate() {
        let sample = if walks.len() > 1 { Legend::run_sample(run) } else { None };
        let sample = sample.map(|drawing| context.embed(drawing)).unwrap_or_default();
        let heading = describe::heading(walk, voice).html(voice.direction());
        let _ = write!(html, "<p class=\"fig-heading\" aria-hidden=\"true\">{sample}{heading}</p>");
    }
    let focus = if drawings.iter().any(|drawing| drawing.width > ALWAYS_FITS) { " tabindex=\"0\"" } else { "" };
    let drawings: String = drawings.into_iter().map(|drawing| context.embed(drawing)).collect();
    let _ = write!(html, "<div class=\"fig-box\" role=\"img\" aria-label=\"{label}\"{focus}>{drawings}</div></div>");
}
