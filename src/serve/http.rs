//! Answers requests from the site in memory, so no address can reach any other file.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use serde::Serialize;
use tiny_http::{Header, Method, Request, Response};

use super::latest::{LatestBuild, Snapshot};
use crate::build::Contents;
use crate::course::{INDEX, relative_url};

/// A request for this path and `VERSION/ADDRESS` is answered once the latest build has another version.
/// No page can have this address, since a site has no hidden folder.
const BUILD_STATUS: &str = ".wana/news/";
const SCRIPT: &str = ".wana/live.js";
const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";
const MISSING_PAGE: &str = include_str!("../../templates/live/missing.html");

type HttpReply<'a> = (u16, &'static str, Cow<'a, [u8]>);

#[derive(Serialize)]
struct BuildStatus<'a> {
    version: u64,
    building: bool,
    fingerprint: String,
    errors: &'a [String],
}

pub fn answer(request: Request, latest: &LatestBuild) {
    let header = |name: &'static str| {
        request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
    };
    let path = request.url().split('?').next().unwrap_or_default();
    let path = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
    let mut location = None;
    let (status, media_type, body) = if !header("Host").is_some_and(is_local) {
        (403, TEXT, b"wana serves only to localhost\n".into())
    } else if !matches!(request.method(), Method::Get | Method::Head) {
        (405, TEXT, b"wana serves only GET and HEAD\n".into())
    } else if path == SCRIPT {
        (200, media_type(SCRIPT), include_bytes!("../../templates/live/live.js").into())
    } else if let Some((version, page)) = path.strip_prefix(BUILD_STATUS).and_then(|rest| rest.split_once('/')) {
        build_status(&latest.other_than(version.parse().unwrap_or(0)), &address_of(page))
    } else {
        // During a slow first build, a browser gets a page that says so, and that refreshes itself.
        let for_browser = header("Accept").is_some_and(|types| types.contains("text/html"));
        let snapshot = if for_browser { latest.other_than(0) } else { latest.built() };
        location = folder_url(&snapshot, &path, request.url());
        if location.is_some() { (302, TEXT, b"".into()) } else { file(&snapshot, &address_of(&path), for_browser) }
    };
    let headers = [("Content-Type", media_type), ("Cache-Control", "no-store"), ("X-Content-Type-Options", "nosniff")];
    let headers = headers.into_iter().chain(location.as_deref().map(|url| ("Location", url)));
    let headers = headers.flat_map(|(name, value)| Header::from_bytes(name, value)).collect();
    let _ = request.respond(
        Response::new(status.into(), headers, &*body, Some(body.len()), None).with_chunked_threshold(usize::MAX),
    );
}

/// Any other host name could be a web site's own that resolves to this machine (DNS rebinding).
fn is_local(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["localhost", "127.0.0.1"].iter().any(|local| name.eq_ignore_ascii_case(local))
}

fn address_of(path: &str) -> String {
    if path.is_empty() || path.ends_with('/') { format!("{path}index.html") } else { path.to_owned() }
}

/// Where `path` leads if it names a folder with an index but lacks its slash, without which relative links break.
fn folder_url(snapshot: &Snapshot, path: &str, url: &str) -> Option<String> {
    let index = format!("{path}/{INDEX}");
    let query = url.find('?').map_or("", |at| &url[at..]);
    let has_index = snapshot.site.as_ref()?.course.pages.iter().any(|page| page.location.address == index);
    has_index.then(|| format!("/{}/{query}", relative_url(INDEX, path)))
}

fn build_status(snapshot: &Snapshot, address: &str) -> HttpReply<'static> {
    let build_status = BuildStatus {
        version: snapshot.version,
        building: snapshot.is_building,
        fingerprint: fingerprint(snapshot, address),
        errors: &snapshot.errors,
    };
    (200, "application/json", serde_json::to_vec(&build_status).unwrap_or_default().into())
}

/// Changes when the page at `address` does, or a style, script or picture that it may show.
fn fingerprint(snapshot: &Snapshot, address: &str) -> String {
    let mut hasher = blake3::Hasher::new();
    for file in snapshot.site.iter().flat_map(|site| site.files()) {
        match file.contents {
            Contents::Bytes(bytes) if file.address == address => hasher.update(bytes),
            Contents::Bytes(_) => continue,
            Contents::CopyOf(path) => {
                hasher.update(format!("{:?}", path.metadata().and_then(|file| file.modified())).as_bytes())
            }
        };
    }
    if let Some(templates) = snapshot.site.as_ref().map(|site| &site.course.context.templates) {
        for name in templates.names("").filter(|name| templates.is_from_course(name)) {
            hasher.update(templates.bytes(name).unwrap_or_default());
        }
    }
    hasher.finalize().to_hex()[..16].to_owned()
}

/// A browser's page gets the script that refreshes it. Anything else is served as a build would write it.
fn file(snapshot: &Snapshot, address: &str, for_browser: bool) -> HttpReply<'static> {
    let bytes = snapshot
        .site
        .as_ref()
        .and_then(|site| site.files().iter().find(|file| file.address == address)?.bytes().ok().map(Cow::into_owned));
    let (status, media_type, bytes) = match bytes {
        Some(bytes) => (200, media_type(address), bytes),
        None => (404, HTML, MISSING_PAGE.into()),
    };
    if !for_browser || media_type != HTML {
        return (status, media_type, bytes.into());
    }
    let script = format!("<script src=\"/{SCRIPT}\" data-live=\"{}\"></script>", fingerprint(snapshot, address));
    let at = memchr::memmem::find(&bytes, b"</head>").unwrap_or(bytes.len());
    (status, media_type, [&bytes[..at], script.as_bytes(), &bytes[at..]].concat().into())
}

fn media_type(address: &str) -> &'static str {
    match mime_guess::from_path(address).first_raw().unwrap_or("application/octet-stream") {
        "text/html" => HTML,
        "text/plain" => TEXT,
        other => other,
    }
}
