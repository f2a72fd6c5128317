//! A temporary folder in which to run the tools on files.

use std::fs;
use std::path::PathBuf;

use crate::{Outcome, command};

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    /// A folder with files of these names and contents.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<std::ffi::OsString> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names
    }

    pub fn run(&self, line: &str) -> Outcome {
        command(line).current_dir(&self.0).output().unwrap().into()
    }

    /// Runs a script with the tools on its path.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Outcome {
        let tool = PathBuf::from(command("agents").get_program());
        let path =
            format!("{}:{}", tool.parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script]).env("PATH", path).current_dir(&self.0).output().unwrap().into()
    }

    #[track_caller]
    pub fn assert_usage_error(&self, line: &str, message: &str) {
        let outcome = self.run(line);
        assert!(outcome.status == Some(2) && outcome.stderr.contains(message), "{outcome:?}");
    }
}
