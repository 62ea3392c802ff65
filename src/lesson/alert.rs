//! GitHub's alerts: a quotation whose first line is `[!NOTE]` is a call-out.

use super::outline::{Raw, RawKind};
use super::{Attribute, Container, ContainerKind, is_gap, trim};
use crate::source::Span;

/// The attribute under which a call-out keeps its marker.
const KEY: &str = "alert";

impl Container {
    /// Its `[!NOTE]` as written, if it is an alert.
    pub fn alert_marker(&self) -> Option<&str> {
        let marker = self.attribute(KEY).filter(|marker| marker.span == self.opening)?;
        Some(&marker.value)
    }
}

/// Takes an alert's marker out of the blocks of a quotation, and gives the call-out, still with no blocks.
pub(super) fn take_alert(quoted: &mut Vec<Raw>) -> Option<Container> {
    let Raw { kind: RawKind::Lines(lines), .. } = quoted.first_mut()? else { return None };
    let line = lines.text().lines().next()?;
    let marker = line.trim_matches(is_gap).to_owned();
    let kind = match &*marker.strip_prefix("[!")?.strip_suffix(']')?.to_lowercase() {
        "note" | "important" => ContainerKind::Note,
        "tip" => ContainerKind::Tip,
        "warning" | "caution" => ContainerKind::Warning,
        _ => return None,
    };
    let opening: Span = lines.span(0..line.len());
    *lines = lines.part(trim(lines.text(), line.len()..lines.text().len()));
    if lines.text().is_empty() {
        quoted.remove(0);
    }
    let attributes = vec![Attribute { key: KEY.to_owned(), value: marker, span: opening.clone() }];
    Some(Container { kind, opening, attributes, title: None, blocks: Vec::new() })
}
