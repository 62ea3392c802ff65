//! `wana terms`

use super::report::{self, Format, counted};
use super::{CourseArgument, Status};
use crate::language::Lang;
use crate::source::Diagnostic;
use crate::translate::{FormUsage, InLanguage, LessonUsage, TermUsage, Usage};

#[derive(clap::Args)]
pub struct TermsArgs {
    #[command(flatten)]
    course: CourseArgument,
    /// Report only this term
    #[arg(long, value_name = "ID")]
    term: Option<String>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl TermsArgs {
    pub fn run(self) -> Result<Status, Status> {
        let course = self.course.read()?;
        let mut usage = Usage::of(&course);
        if let Some(id) = &self.term {
            let id = &super::selection::term(&course, id).map_err(|error| report::wrong_call(&error))?.id;
            usage.terms.retain(|term| term.id == id);
            usage.unused.retain(|unused| unused == id);
            usage.undefined.clear();
        }
        match self.format {
            Format::Json => report::print_json(&usage),
            Format::Text => report::print(&(lines(&usage, &course.context.settings.languages).join("\n") + "\n")),
        }
        Ok(Status::Success)
    }
}

fn lines(usage: &Usage<'_>, languages: &[Lang]) -> Vec<String> {
    let mut lines: Vec<String> =
        usage.terms.iter().filter(|term| !term.is_unused()).flat_map(|term| term_lines(term, languages)).collect();
    if !usage.unused.is_empty() {
        lines.push(format!("Unused: {}", usage.unused.join(", ")));
    }
    for lang in languages {
        let ids: Vec<&str> =
            usage.terms.iter().filter(|term| term.lacks_definition.contains(&lang)).map(|term| term.id).collect();
        lines.extend((!ids.is_empty()).then(|| format!("No definition in {lang}: {}", ids.join(", "))));
    }
    for (id, places) in &usage.undefined {
        lines.push(format!("Undefined: {id}, at {}", places.join(", ")));
    }
    let faults = usage.terms.iter().map(|term| term.faults.len()).sum();
    let (terms, unused, undefined) = (counted(usage.terms.len(), "term"), usage.unused.len(), usage.undefined.len());
    lines.push(format!("{terms}: {}, {unused} unused, {undefined} undefined.", counted(faults, "fault")));
    lines
}

fn term_lines(term: &TermUsage<'_>, order: &[Lang]) -> Vec<String> {
    let mut languages: Vec<_> = term.languages.iter().collect();
    languages.sort_by_key(|(lang, _)| order.iter().position(|known| known == **lang).unwrap_or(usize::MAX));
    let mut lines = vec![term.id.to_owned()];
    for (lang, InLanguage { term, count, forms, lessons }) in languages {
        lines.push(format!("  {lang}, {}: {}", counted(*count, "use"), term.unwrap_or("(not in the glossary)")));
        // Each form ends its line, where a terminal cannot mix it up with the numbers around it.
        lines.extend(forms.iter().map(|FormUsage { form, count, avoided }| {
            format!("    {count:>5}  {}{form}", if *avoided { "avoided: " } else { "" })
        }));
        lines.extend(lessons.iter().map(|LessonUsage { path, count, avoided }| match avoided {
            0 => format!("    {count:>5}  in {path}"),
            _ => format!("    {count:>5}  in {path}, {avoided} of them avoided"),
        }));
    }
    lines.extend(term.faults.iter().filter_map(|Diagnostic { place, rule, message, .. }| {
        Some(format!("  {}: {}: {message}", place.as_ref()?, rule.as_ref()?))
    }));
    lines.push(String::new());
    lines
}
