//! `wana new`

use std::path::PathBuf;

use super::{Status, report};
use crate::course::{Timestamp, event_id};
use crate::disk::write_new_files;
use crate::templates::Templates;

const STARTER: &str = "new/";

#[derive(clap::Args)]
pub struct NewArgs {
    /// The folder of the new course
    dir: PathBuf,
    /// Overwrite files that are already there
    #[arg(long)]
    force: bool,
}

impl NewArgs {
    pub fn run(self) -> Status {
        let templates = Templates::built_in();
        let file = |name: &str| Some((name[STARTER.len()..].to_owned(), templates.bytes(name)?.to_vec()));
        let mut files: Vec<_> = templates.names(STARTER).filter_map(file).collect();
        // Courses that start from the same files must not share their students' progress or their reviewers' work.
        let id = event_id(&(Timestamp::now().millis(), std::process::id()));
        if let Some((_, settings)) = files.iter_mut().find(|(name, _)| name == "lessons/course.toml") {
            let note = "# Keep this id. Students' progress and reviewers' work are saved under it.";
            settings.splice(0..0, format!("{note}\nid = \"{id}\"\n").bytes());
        }
        if !self.dir.join(".gitattributes").exists() {
            files.push((".gitattributes".to_owned(), b"lessons/review.toml merge=union\n".to_vec()));
        }
        if !self.dir.join(".gitignore").exists() {
            files.push((".gitignore".to_owned(), b"/site\n/.wana\n".to_vec()));
        }
        let done = format!("Wrote a small course. To see it as you edit, run: wana serve {}", self.dir.display());
        report::outcome(write_new_files(&self.dir, files, self.force), &done)
    }
}
