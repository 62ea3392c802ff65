//! The glossary page, and the key terms at the end of a lesson.

use std::collections::{BTreeMap, HashMap};

use html_escape::encode_double_quoted_attribute as attribute;
use tera::Context;

use super::{PageInfo, PageSpec, Site};
use crate::course::{GLOSSARY, Page, Term};
use crate::document::{Languages, Link};
use crate::html::languages::{embedded_text, interface_html};
use crate::html::render::push_entry;
use crate::html::templates::record;
use crate::html::{Linker, SiteFile, push};
use crate::language::{Lang, Locale, alphabet_key};
use crate::source::Diagnostic;
use crate::view::Needs;

/// A term used in more lessons than this lists them by their numbers alone.
const TITLED_USES: usize = 6;

/// List items for the terms of the page at `address`. `scripts/terms.js` also shows them beside a term that is tapped.
pub(super) fn key_terms<'a>(
    site: &Site,
    address: &str,
    ids: impl IntoIterator<Item = &'a str>,
    languages: &Languages,
) -> String {
    let (linker, mut html) = (site.linker(address), String::new());
    for term in ids.into_iter().filter_map(|id| site.resolver.course.context.glossary.get(id)) {
        push!(html, "<li data-defines=\"", attribute(&term.id), "\">");
        let link = linker.anchor(&Link::to(GLOSSARY, &term.id));
        push_entry(term, [&format!("<dfn>{link}"), "</a></dfn>"], languages, &mut html);
        html.push_str("</li>\n");
    }
    html
}

pub(super) fn render(site: &Site, pages: &[(&Page, &PageInfo)]) -> Result<SiteFile, Diagnostic> {
    let languages = Languages::of_course(site.resolver.course);
    let terms: Vec<&Term> = site.resolver.course.context.glossary.terms().collect();
    let ranks: Vec<Vec<usize>> = languages.interface.iter().map(|locale| ranks(&terms, &locale.lang)).collect();
    let linker = site.linker(GLOSSARY);
    let uses = uses(pages, &languages, &linker);
    let entries = terms.iter().enumerate().map(|(at, term)| {
        let mut entry = String::new();
        push_entry(term, ["<dfn>", "</dfn>"], &languages, &mut entry);
        let rank: Vec<String> = ranks.iter().map(|ranks| ranks[at].to_string()).collect();
        let record = record([
            ("id", &attribute(&term.id)),
            ("ranks", &rank.join(" ")),
            ("definition", &entry),
            ("others", &other_names(term, &languages)),
            ("uses", &linker.protect(GLOSSARY, uses.get(term.id.as_str()).map_or("", String::as_str))),
        ]);
        (ranks[0][at], record)
    });
    let mut context = Context::new();
    context.insert_value("entries", entries.collect::<BTreeMap<_, _>>().into_values().collect::<Vec<_>>().into());
    let name = |locale: &Locale| locale.say("page.glossary", &[]);
    let template = "pages/glossary.html";
    let needs = Needs::for_math(pages.iter().any(|(_, info)| info.card.title_has_math && !info.terms.is_empty()));
    site.fill(&PageSpec { template, address: GLOSSARY, languages: &languages, name: &name, needs }, context)
}

/// The place of each term in the alphabet of `lang`.
fn ranks(terms: &[&Term], lang: &Lang) -> Vec<usize> {
    let mut order: Vec<usize> = (0..terms.len()).collect();
    order.sort_by_cached_key(|&at| alphabet_key(&terms[at].shown(lang).1.term, lang));
    let mut ranks = vec![0; terms.len()];
    for (rank, at) in order.into_iter().enumerate() {
        ranks[at] = rank;
    }
    ranks
}

/// The term in the languages that are not being read, since a student meets it in those too.
fn other_names(term: &Term, languages: &Languages) -> String {
    interface_html(languages.interface.iter().copied(), |locale| {
        let others = term.entries.keys().filter(|&lang| lang != term.shown(&locale.lang).0);
        let name = |lang| embedded_text(&term.entries[lang].term, lang, &locale.lang);
        others.map(name).collect::<Vec<_>>().join(locale.lang.comma())
    })
}

/// For each term, links to its first use in each page.
fn uses<'a>(pages: &[(&Page, &'a PageInfo)], languages: &Languages, linker: &Linker) -> HashMap<&'a str, String> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for (term, _) in pages.iter().flat_map(|(_, info)| &info.terms) {
        *counts.entry(term).or_default() += 1;
    }
    let mut uses: HashMap<&str, String> = HashMap::new();
    for (page, info) in pages {
        let number = page.number.as_ref().map(|number| languages.number(number)).unwrap_or_default();
        for (term, step) in &info.terms {
            let html = uses.entry(term).or_default();
            push!(html, " ", linker.anchor(&Link::to(&page.location.address, step)), number);
            if number.is_empty() || counts[term.as_str()] <= TITLED_USES {
                push!(html, " ", info.card.name);
            }
            html.push_str("</a>");
        }
    }
    uses
}
