use crate::support::{Course, Finished};

#[test]
fn a_new_course_builds_clean_even_without_python() {
    let folder = Course::empty();
    folder.wana(&["new", "mine"]).exits(0);
    Finished::from(folder.command(&["build", "--strict", "mine"]).env("PATH", "")).exits(0);
    assert!(folder.read("mine/site/start/castle.html").contains("It takes 7 minutes"));

    folder.wana(&["new", "other"]).exits(0);
    let id = |name| folder.read(&format!("{name}/lessons/course.toml")).parse::<toml::Table>().unwrap()["id"].clone();
    assert_ne!(id("mine"), id("other"));

    folder.replace("mine/lessons/1-start/2-program.md", "```python file=", "```python run file=");
    folder.replace(
        "mine/lessons/1-start/2-program.md",
        "expect(ucs",
        "expect(output(\"total.py\").strip(), \"7\")\nexpect(ucs",
    );
    folder.wana(&["build", "--strict", "mine"]).exits(0);
}

#[test]
fn new_overwrites_nothing_without_force() {
    let course = Course::empty();
    course.write("lessons/names.toml", "# mine").wana(&["new", "."]).exits(1).reports("--force");
    assert_eq!(course.files("").into_keys().collect::<Vec<_>>(), ["lessons/names.toml"]);
    course.wana(&["new", ".", "--force"]).exits(0);
    assert!(course.read("lessons/names.toml").contains("Castle"));
}

#[test]
fn bash_completes_commands_and_options() {
    let course = Course::empty();
    course.write("wana.bash", course.wana(&["completions", "bash"]).exits(0).stdout);
    let script =
        "source wana.bash; COMP_WORDS=(wana build --sk); COMP_CWORD=2; _wana wana --sk build; echo ${COMPREPLY[@]}";
    Finished::from(std::process::Command::new("bash").args(["-c", script]).current_dir(course.root()))
        .prints("--skip-python");
}
