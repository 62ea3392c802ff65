//! All that depends on the operating system: process groups and signals.

#[cfg(not(unix))]
pub use portable::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command, Stdio};

    /// The names under which Python 3 may be installed, best first.
    pub const PYTHON_NAMES: &[&str] = &["python3"];
    /// Where the system keeps the programs that a Python cell may expect to find.
    pub const SYSTEM_PATH: &[&str] = &["/usr/bin", "/bin"];

    /// Keeps Ctrl-C from reaching the child, so that its parent decides what an interrupt means.
    pub fn shield_from_terminal(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    /// Changes when the parent process ends.
    pub fn parent_id() -> u32 {
        std::os::unix::process::parent_id()
    }

    /// Raises `KeyboardInterrupt` in a Python process.
    pub fn interrupt(child: &Child) {
        // SAFETY: `kill` takes no pointer, and the id is that of our own child, which has not been waited for.
        unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGINT) };
    }

    /// A process group that ends when this is dropped, or when wana ends in any way.
    ///
    /// Its leader is a shell that waits on a pipe from wana. The pipe closes only if wana is killed, and then the
    /// shell removes the scratch folder and kills the group.
    #[derive(Debug)]
    pub struct ProcessGroup(Child);

    impl ProcessGroup {
        pub fn new(scratch: &Path) -> io::Result<Self> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", r#"trap '' INT HUP TERM; read -r _; /bin/rm -rf -- "$0"; kill -s KILL 0"#]).arg(scratch);
            shell.env_clear().stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            shell.process_group(0).spawn().map(Self)
        }

        pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            command.process_group(self.0.id() as libc::pid_t).spawn()
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            // SAFETY: `killpg` takes no pointer, and the group's leader has not been waited for, so the id is ours.
            unsafe { libc::killpg(self.0.id() as libc::pid_t, libc::SIGKILL) };
            let _ = self.0.wait();
        }
    }
}

/// Without signals, a Python cell that has to stop is killed, and the processes that it started are left alone.
#[cfg(not(unix))]
mod portable {
    use std::io;
    use std::path::Path;
    use std::process::{Child, Command};

    pub const PYTHON_NAMES: &[&str] = &["py.exe", "python.exe", "python3.exe"];
    pub const SYSTEM_PATH: &[&str] = &[];

    pub fn shield_from_terminal(command: &mut Command) -> &mut Command {
        command
    }

    pub fn parent_id() -> u32 {
        0
    }

    pub fn interrupt(_child: &Child) {}

    #[derive(Debug)]
    pub struct ProcessGroup;

    impl ProcessGroup {
        pub fn new(_scratch: &Path) -> io::Result<Self> {
            Ok(Self)
        }

        pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            command.spawn()
        }
    }
}
