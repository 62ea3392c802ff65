//! Finds the machine's Python.
//!
//! The `python3` on the path is often a version manager's script, which takes 100 ms to start. It is asked once for
//! the real interpreter, and the answer is cached for as long as nothing that steers the choice changes.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};

use crate::cache::{self, CacheEntry, CacheKey};
use crate::interpreter::CellError;
use crate::runner::platform;

/// The variables without which some installations cannot start.
const NEEDED_VARIABLES: [&str; 4] = ["LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT"];

/// What pyenv, asdf and mise read to choose an interpreter: variables, files in the current folder or above, and
/// files in the home folder.
const CHOOSING_VARIABLES: [&str; 5] =
    ["PATH", "PYENV_VERSION", "PYENV_ROOT", "ASDF_PYTHON_VERSION", "MISE_PYTHON_VERSION"];
const CHOOSING_FILES: [&str; 4] = [".python-version", ".tool-versions", "mise.toml", ".mise.toml"];
const CHOOSING_HOME_FILES: [&str; 3] = [".pyenv/version", ".tool-versions", ".config/mise/config.toml"];

const PROBE: &str = "import sys; assert sys.version_info >= (3, 9), 'wana needs Python 3.9 or newer'; \
                     own = {sys.prefix, sys.base_prefix} - {'/', '/usr', '/usr/local'}; \
                     print(sys.executable, sys.hexversion, *filter(None, sys.path), *sorted(own), sep='\\n')";

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Installation {
    executable: String,
    version: String,
    /// The folders that it imports from, and those that it is installed in if it has them to itself.
    libraries: Vec<String>,
}

impl Installation {
    pub fn find(remembered: &CacheEntry) -> Result<Self, CellError> {
        let launcher = launcher().ok_or_else(|| missing("there is no `python3` on the path"))?;
        let choice = choice(&launcher);
        if let Some((key, known)) = remembered.read::<(CacheKey, Self)>()
            && key == cache::key(&(choice, known.key()))
        {
            return Ok(known);
        }
        let found = Self::ask(&launcher)?;
        remembered.write(&(cache::key(&(choice, found.key())), &found));
        Ok(found)
    }

    fn ask(launcher: &Path) -> Result<Self, CellError> {
        let broken = |why: &str| missing(&format!("{} does not work: {why}", launcher.display()));
        let mut command = Command::new(launcher);
        command.args(["-X", "utf8", "-c", PROBE]).env_remove("PYTHONPATH").stdin(Stdio::null());
        let output = command.output().map_err(|error| broken(&error.to_string()))?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let mut lines = printed.lines().map(str::to_owned);
        match (lines.next(), lines.next()) {
            (Some(executable), Some(version)) => Ok(Self { executable, version, libraries: lines.collect() }),
            _ => {
                Err(broken(String::from_utf8_lossy(&output.stderr).trim().lines().last().unwrap_or("it said nothing")))
            }
        }
    }

    /// Changes with the interpreter, and when a package is added to it or removed.
    pub fn key(&self) -> CacheKey {
        let paths = self.libraries.iter().chain([&self.executable]);
        cache::key(&(self, paths.map(|path| cache::stamp(Path::new(path))).collect::<Vec<_>>()))
    }

    /// The interpreter in an environment that is the same on every machine.
    pub fn command(&self) -> Command {
        let own_folder = Path::new(&self.executable).parent();
        let path = env::join_paths(own_folder.into_iter().chain(platform::SYSTEM_PATH.iter().map(Path::new)));
        let mut command = Command::new(&self.executable);
        command.args(["-B", "-u", "-X", "utf8"]).env_clear();
        command.envs(NEEDED_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.env("PATH", path.unwrap_or_default());
        command.envs([("PYTHONHASHSEED", "0"), ("PYTHONUTF8", "1"), ("TZ", "UTC"), ("OPENBLAS_NUM_THREADS", "1")]);
        command
    }

    /// Takes this machine's paths out of text that Python wrote in the folder `scratch`.
    pub fn scrub(&self, text: &str, scratch: &Path) -> String {
        let scratch = scratch.to_string_lossy();
        let mut text = text.replace(&format!("{scratch}{}", std::path::MAIN_SEPARATOR), "").replace(&*scratch, ".");
        text = text.replace(&self.executable, "python3");
        let mut libraries: Vec<&String> = self.libraries.iter().collect();
        libraries.sort_by_key(|library| std::cmp::Reverse(library.len()));
        for library in libraries {
            text = text.replace(library, "<python>");
        }
        text
    }
}

fn missing(why: &str) -> CellError {
    CellError::new(format!("this cell needs Python, but {why}"))
        .hint("install Python 3, or pass `--skip-python` to leave Python cells unrun")
}

fn launcher() -> Option<PathBuf> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
    let candidates = platform::PYTHON_NAMES.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    candidates.into_iter().find(|candidate| candidate.is_file())
}

/// A hash of what decides which interpreter `launcher` starts.
fn choice(launcher: &Path) -> CacheKey {
    let variables: Vec<Option<OsString>> =
        CHOOSING_VARIABLES.iter().chain(&NEEDED_VARIABLES).map(env::var_os).collect();
    let (here, home) = (env::current_dir().unwrap_or_default(), env::home_dir().unwrap_or_default());
    let nearby = here.ancestors().flat_map(|folder| CHOOSING_FILES.map(|name| folder.join(name)));
    let files: Vec<Vec<u8>> =
        nearby.chain(CHOOSING_HOME_FILES.map(|name| home.join(name))).flat_map(fs::read).collect();
    cache::key(&(launcher.as_os_str(), cache::stamp(launcher), variables, files))
}
