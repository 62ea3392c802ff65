//! `wana serve`

use super::{CourseArgument, RunOptions, Status, report};
use crate::build::BuildOptions;
use crate::course::Drafts;
use crate::serve::Server;

const USUAL_PORT: u16 = 4000;

#[derive(clap::Args)]
pub struct ServeArgs {
    #[command(flatten)]
    course: CourseArgument,
    /// The port on 127.0.0.1 [default: 4000, or any free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    options: RunOptions,
}

impl ServeArgs {
    pub fn run(self) -> Status {
        let server = match self.port.map_or_else(|| Server::bind(USUAL_PORT).or_else(|_| Server::bind(0)), Server::bind)
        {
            Ok(server) => server,
            Err(error) => return report::wrong_call(&error),
        };
        report::print(&format!("Serving at http://{}/ until you press Ctrl-C\n", server.address()));
        let options = BuildOptions { drafts: Drafts::Shown, ..self.options.with_cache(true) };
        let fault = server.run(&self.course.root, options, |built, time| {
            if report::diagnostics(&built.diagnostics) == Status::Success {
                report::tell(&format!("Built in {} ms.", time.as_millis()));
            }
        });
        report::failure(fault)
    }
}
