//! Answering questions on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use nix::poll::{PollFd, PollFlags, poll};
use nix::pty::{Winsize, openpty};
use nix::sys::termios::{InputFlags, LocalFlags, SetArg, tcgetattr, tcsetattr};

use crate::command;
use crate::scratch::Scratch;

const SALES: &str =
    "Venditore;Stato;Importo\nAnn;Perso;5\nAnn;Vinto;6\nAnn;Perso;7\nBob;Vinto;9\nBob;Vinto;3\n";

/// A tool whose input and messages are on a terminal.
struct Terminal {
    tool: Child,
    keyboard: File,
    screen: String,
}

impl Terminal {
    fn start(folder: &Scratch, line: &str) -> Self {
        let size = Winsize { ws_row: 40, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        // Keys that come before the tool reads them must not be edited as a line.
        let mut modes = tcgetattr(&pty.slave).unwrap();
        modes.local_flags.remove(LocalFlags::ICANON | LocalFlags::ECHO | LocalFlags::ISIG);
        modes.input_flags.remove(InputFlags::ICRNL);
        tcsetattr(&pty.slave, SetArg::TCSANOW, &modes).unwrap();
        let mut command = command(line);
        command.current_dir(folder.path("")).env("NO_COLOR", "1").stdout(Stdio::piped());
        let tool = command.stdin(pty.slave.try_clone().unwrap()).stderr(pty.slave).spawn().unwrap();
        Self { tool, keyboard: pty.master.into(), screen: String::new() }
    }

    /// Waits for a text to appear, and types some keys.
    #[track_caller]
    fn on(&mut self, text: &str, keys: &str) {
        let mut buffer = [0; 4096];
        while !self.screen.contains(text) {
            // A tool that waits for another key must fail the test, and not hang it.
            let mut waited = [PollFd::new(self.keyboard.as_fd(), PollFlags::POLLIN)];
            let is_ready = poll(&mut waited, 60_000_u16).unwrap() > 0;
            let length = if is_ready { self.keyboard.read(&mut buffer).unwrap_or(0) } else { 0 };
            assert!(length > 0, "{text} is not in {}", self.screen);
            self.screen += &String::from_utf8_lossy(&buffer[..length]);
        }
        self.screen = self.screen.split_once(text).unwrap().1.to_owned();
        if !keys.is_empty() {
            self.keyboard.write_all(keys.as_bytes()).unwrap();
        }
    }

    /// The status as a shell gives it, and the standard output.
    fn end(self) -> (i32, String) {
        let output = self.tool.wait_with_output().unwrap();
        let status = output.status.code().or(output.status.signal().map(|signal| 128 + signal));
        (status.unwrap(), String::from_utf8(output.stdout).unwrap())
    }
}

#[test]
fn answers_give_the_report_the_command_and_the_settings() {
    let folder = Scratch::with(&[("in.csv", SALES)]);
    let mut terminal = Terminal::start(&folder, "agents in.csv --save-settings s.toml");
    terminal.on("agent=Venditore", "\r");
    terminal.on("value=Importo", "\r");
    terminal.on("Stato=Vinto", "j \r");
    for word in ["needs", "agent=Venditore", "value=Importo", "Stato=Vinto"] {
        terminal.on(word, "");
    }
    assert_eq!(terminal.end(), (0, "Bob\n".into()));
    let again = folder.run("agents in.csv --settings s.toml");
    assert_eq!((&*again.stdout, &*again.stderr), ("Bob\n", ""));
}

#[test]
fn leaving_writes_nothing_and_shows_the_cursor_again() {
    for (key, status) in [("q", 1), ("\x03", 130)] {
        let folder = Scratch::with(&[("in.csv", SALES)]);
        let line = "agents in.csv -o best.html --save-settings s.toml";
        let mut terminal = Terminal::start(&folder, line);
        terminal.on("agent=Venditore", key);
        terminal.on("\x1b[?25h", "");
        assert_eq!(terminal.end(), (status, String::new()));
        assert_eq!(folder.names(), ["in.csv"]);
    }
}

#[test]
fn strict_lists_the_questions_and_does_not_wait() {
    let folder = Scratch::with(&[("in.csv", SALES)]);
    let mut terminal = Terminal::start(&folder, "agents in.csv --strict");
    terminal.on("help: add the options that answer", "");
    assert_eq!(terminal.end(), (1, String::new()));
}
