//! The links and ids in markup that the renderer did not write: that of templates, which a course may replace, and MathML.
//!
//! Such markup is written for the site, so any other back end must read it to find them. What the renderer puts into a
//! template is already right for the back end. It goes in between two marks, and is never read.

use std::borrow::Cow;
use std::ops::Range;

use html_escape::encode_double_quoted_attribute as attribute;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::backend::{LinkRole, Linker};
use crate::course::{moved_url, resolve_url};
use crate::document::Link;

/// No text can be taken for these, since its `<` is always escaped.
const MARKS: [&str; 2] = ["<!--[-->", "<!--]-->"];
/// Attributes whose value is one or more ids.
const IDS: [&str; 6] = ["id", "for", "aria-labelledby", "aria-describedby", "aria-controls", "headers"];

#[derive(Debug, Clone, Default)]
pub struct StartTag {
    /// In lower case.
    pub name: String,
    pub span: Range<usize>,
    /// Where the next end tag of its name stands.
    pub end_tag: Option<Range<usize>>,
    /// Names, with their values as text.
    attributes: Vec<(String, Option<String>)>,
    is_self_closing: bool,
}

impl StartTag {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_deref().unwrap_or_default())
    }

    pub fn set(&mut self, name: &str, value: &str) {
        match self.attributes.iter_mut().find(|(key, _)| key == name) {
            Some((_, old)) => *old = Some(value.to_owned()),
            None => self.attributes.push((name.to_owned(), Some(value.to_owned()))),
        }
    }

    /// The whole element, or only this tag if it has no end tag.
    pub fn element(&self) -> Range<usize> {
        self.span.start..self.end_tag.as_ref().unwrap_or(&self.span).end
    }

    pub fn html(&self) -> String {
        self.html_with(|_, _| None)
    }

    /// `change` may give other attributes in place of a name and its value.
    fn html_with(&self, mut change: impl FnMut(&str, &str) -> Option<String>) -> String {
        let mut html = format!("<{}", self.name);
        for (name, value) in &self.attributes {
            match (value, value.as_ref().and_then(|value| change(name, value))) {
                (_, Some(changed)) => html.push_str(&changed),
                (Some(value), None) => html.extend([" ", name, "=\"", &attribute(value), "\""]),
                (None, None) => html.extend([" ", name]),
            }
        }
        html + if self.is_self_closing { "/>" } else { ">" }
    }

    fn link_role(&self, name: &str) -> Option<LinkRole> {
        match (name, &*self.name) {
            ("src", _) => Some(LinkRole::Source),
            ("href", "a") if self.get("download").is_some() => Some(LinkRole::Download),
            ("href", "a") => Some(LinkRole::Anchor),
            ("href", _) => Some(LinkRole::Resource),
            _ => None,
        }
    }
}

/// The start tags of `html`, without those between marks.
pub fn start_tags(html: &str) -> Vec<StartTag> {
    let (mut tags, mut from) = (Vec::new(), 0);
    while from < html.len() {
        let end = html[from..].find(MARKS[0]).map_or(html.len(), |at| from + at);
        read_tags(&html[from..end], from, &mut tags);
        from = html[end..].find(MARKS[1]).map_or(html.len(), |at| end + at);
    }
    tags
}

fn read_tags(html: &str, offset: usize, tags: &mut Vec<StartTag>) {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut tag = StartTag::default();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        let span = offset + span.start..offset + span.end;
        match event {
            CallbackEvent::OpenStartTag { name } => tag = StartTag { name: text(name), span, ..StartTag::default() },
            CallbackEvent::AttributeName { name } => {
                // An empty value has no event.
                let has_value = html.get(span.end - offset..).is_some_and(|rest| rest.starts_with('='));
                tag.attributes.push((text(name), has_value.then(String::new)));
            }
            CallbackEvent::AttributeValue { value } => tag.attributes.last_mut()?.1 = Some(text(value)),
            CallbackEvent::CloseStartTag { self_closing } => {
                (tag.span.end, tag.is_self_closing) = (span.end, self_closing);
                tags.push(std::mem::take(&mut tag));
            }
            CallbackEvent::EndTag { name } => {
                tags.iter_mut().rfind(|open| open.name.as_bytes() == name)?.end_tag.get_or_insert(span);
            }
            _ => {}
        }
        None::<()>
    });
    // Otherwise the text of a script or a style would be read as tags.
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
}

impl Linker<'_> {
    /// Whether markup that was written for the site's page at `origin` is right as it is.
    fn keeps(&self, origin: &str) -> bool {
        self.backend.is_site() && origin == self.page
    }

    /// The renderer's `html`, ready for a template whose output will be [relocated](Self::relocate) from `origin`.
    pub fn protect<'h>(&self, origin: &str, html: &'h str) -> Cow<'h, str> {
        if html.is_empty() || self.keeps(origin) { html.into() } else { [MARKS[0], html, MARKS[1]].concat().into() }
    }

    /// Markup that was written for the site's page at `origin`, with the links and ids of this page and back end.
    pub fn relocate<'h>(&self, origin: &str, html: &'h str) -> Cow<'h, str> {
        self.links.update(|count| count + 1);
        if self.keeps(origin) {
            return html.into();
        }
        let (mut moved, mut done) = (String::with_capacity(html.len()), 0);
        let push_unmarked = |text: &str, moved: &mut String| {
            moved.extend(text.split(MARKS[0]).flat_map(|piece| piece.split(MARKS[1])));
        };
        for tag in start_tags(html) {
            let mut is_changed = false;
            let written =
                tag.html_with(|name, value| self.relocated(origin, &tag, name, value).inspect(|_| is_changed = true));
            if is_changed {
                push_unmarked(&html[done..tag.span.start], &mut moved);
                moved.push_str(&written);
                done = tag.span.end;
            }
        }
        push_unmarked(&html[done..], &mut moved);
        moved.into()
    }

    fn relocated(&self, origin: &str, tag: &StartTag, name: &str, value: &str) -> Option<String> {
        if IDS.contains(&name) {
            let ids: Vec<String> = value.split_whitespace().map(|id| self.id(id)).collect();
            return Some(format!(" {name}=\"{}\"", attribute(&ids.join(" "))));
        }
        let role = tag.link_role(name)?;
        if self.backend.is_site() && !value.starts_with(['#', '?']) && !value.is_empty() {
            return moved_url(origin, self.page, value).map(|url| role.with_url(&url));
        }
        let (address, fragment) = resolve_url(origin, value)?;
        Some(self.link(role, &Link::to(&address, fragment)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::html::backend::SiteBackend;

    #[test]
    fn only_the_links_of_a_template_move() {
        let linker = Linker::new(&SiteBackend, "top.html");
        let content = linker.protect("a/b.html", r#"<a href="c.html">"#);
        let template = |link: &str, content: &str| {
            format!(
                r#"<p data-x='"a" href="b">'>href="c"{content}<!-- <a href=d> --><script>"<a href='e'>"</script>{link}"#
            )
        };
        let written = template("<A hidden HREF='c%20d.html#x&amp;y'/><img src=//e.org/f.png>", &content);
        let moved =
            template(r#"<a hidden href="a/c%20d.html#x&amp;y"/><img src=//e.org/f.png>"#, r#"<a href="c.html">"#);
        assert_eq!(linker.relocate("a/b.html", &written), moved);
    }
}
