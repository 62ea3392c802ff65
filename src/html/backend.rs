//! How a back end differs from the site: where a link goes, how a file is stored, and what an element's id is.

use std::cell::Cell;

use html_escape::encode_double_quoted_attribute as attribute;

use crate::course::relative_url;
use crate::document::Link;

pub trait Backend {
    /// The attributes, each with a space before it, by which the page at `from` names the page or file at `address`.
    /// Both are addresses under the site. Empty if the output has no such page or file.
    fn link(&self, from: &str, role: LinkRole, address: &str, fragment: &str) -> String;

    /// What stands before each id of the page at `address`.
    fn id_prefix(&self, _address: &str) -> String {
        String::new()
    }

    /// Lets another page repeat the HTML from `start` to the end of `html` with no copy of it. It marks that part, and
    /// gives what stands for it. `None` if pages cannot do so.
    fn repeat(&self, _name: &str, _html: &mut String, _start: usize) -> Option<String> {
        None
    }

    /// Whether the URLs and ids that templates write for the site are right as they are.
    fn is_site(&self) -> bool {
        false
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinkRole {
    /// `<a href>`
    Anchor,
    /// `<a href download>`
    Download,
    /// The `src` of any element.
    Source,
    /// The `href` of any other element, such as `<link>`.
    Resource,
}

impl LinkRole {
    pub fn attribute(self) -> &'static str {
        if self == Self::Source { "src" } else { "href" }
    }

    /// The `href` or `src` with this value, and a space before it.
    pub fn with_url(self, url: &str) -> String {
        [" ", self.attribute(), "=\"", &attribute(url), "\""].concat()
    }
}

/// A folder of pages with relative links.
pub struct SiteBackend;

impl Backend for SiteBackend {
    fn link(&self, from: &str, role: LinkRole, address: &str, fragment: &str) -> String {
        let mut url = if address == from && !fragment.is_empty() { String::new() } else { relative_url(from, address) };
        if !fragment.is_empty() {
            url.extend(["#", fragment]);
        }
        role.with_url(&url)
    }

    fn is_site(&self) -> bool {
        true
    }
}

/// Writes the links and ids of HTML that will stand in one page.
pub struct Linker<'a> {
    pub backend: &'a dyn Backend,
    /// The address of that page.
    pub page: &'a str,
    id_prefix: String,
    /// How many links it has written. HTML that needed none can also stand in another page of the site.
    pub(super) links: Cell<usize>,
}

impl<'a> Linker<'a> {
    pub fn new(backend: &'a dyn Backend, page: &'a str) -> Self {
        Self { backend, page, id_prefix: backend.id_prefix(page), links: Cell::new(0) }
    }

    pub fn link(&self, role: LinkRole, link: &Link) -> String {
        match link {
            Link::Absolute(url) => role.with_url(url),
            Link::Site { address, fragment } => {
                self.links.update(|count| count + 1);
                self.backend.link(self.page, role, address, fragment)
            }
        }
    }

    /// The start tag of a link that has no other attributes.
    pub fn anchor(&self, link: &Link) -> String {
        ["<a", &self.link(LinkRole::Anchor, link), ">"].concat()
    }

    /// The id as it stands in the output. It is not escaped.
    pub fn id(&self, id: &str) -> String {
        [&self.id_prefix, id].concat()
    }
}
