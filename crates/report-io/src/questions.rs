//! Putting a run's open questions to the user: as a list, or one by one on a terminal.

use std::io;

use dialoguer::console::Term;
use dialoguer::{Input, MultiSelect, Select};
use intake::text::{clip, printable, shell};
use intake::{Answer, Question};

use crate::messages::{self, Level};

/// Each question, and under it the options that answer it.
pub(crate) fn list(questions: &[Question]) {
    for question in questions {
        messages::say(Level::Question, question);
        for answer in &question.answers {
            messages::emit(&format!("  {}\n", printable(&worded(answer))));
        }
    }
    if questions.iter().any(|question| !question.answers.is_empty()) {
        let help = "add the options that answer, and run it again; on a terminal, you are asked";
        messages::emit(&format!("  help: {help}\n"));
    }
}

/// `--column value=Total  (540.00 | 216.00)`
pub(crate) fn worded(answer: &Answer) -> String {
    let options = typed(&answer.options);
    if answer.meaning.is_empty() { options } else { format!("{options}  ({})", answer.meaning) }
}

/// Words as they are typed in a shell.
pub(crate) fn typed(words: &[String]) -> String {
    words.iter().map(|word| shell(word)).collect::<Vec<_>>().join(" ")
}

/// The options that the user's answers come to, or `None` if they leave.
pub(crate) fn ask(questions: &[Question]) -> Option<Vec<String>> {
    let _cursor = CursorGuard::new();
    let mut options: Vec<String> = Vec::new();
    for question in questions {
        // A column that has just been given a role does not say which rows count.
        let roles = options.windows(2).filter(|pair| pair[0] == "--column");
        let used: Vec<_> =
            roles.filter_map(|pair| Some(format!("{}=", pair[1].split_once('=')?.1))).collect();
        let is_free = |words: &[String]| {
            !used.iter().any(|header| words.iter().any(|word| word.starts_with(header)))
        };
        let mut open = question.clone();
        if !open.ticks.is_empty() {
            open.ticks.retain(|tick| is_free(&tick.options));
            open.answers.retain(|answer| is_free(&answer.options));
        }
        if open.ticks.is_empty() == question.ticks.is_empty() {
            match ask_one(&open) {
                Err(dialoguer::Error::IO(error)) if error.kind() == io::ErrorKind::Interrupted => {
                    // Nothing is written yet, and a signal's handler might come too late to set the status.
                    let _: io::Result<()> = Term::stderr().show_cursor();
                    std::process::exit(130);
                }
                answer => options.extend(answer.ok()??),
            }
        }
    }
    Some(options)
}

fn ask_one(question: &Question) -> dialoguer::Result<Option<Vec<String>>> {
    messages::say(Level::Question, question);
    // A line that wraps would garble the list when it is drawn again.
    let width = usize::from(Term::stderr().size().1).saturating_sub(8);
    let fitted = |text: &str| {
        dialoguer::console::truncate_str(&printable(&clip(text, 200)), width, "…").into_owned()
    };
    if !question.ticks.is_empty() {
        let ticks = question.ticks.iter().map(|tick| (fitted(&tick.label), tick.is_set));
        let list = MultiSelect::new().with_prompt("Space ticks, Enter goes on, Esc leaves");
        let Some(ticked) = list.items_checked(ticks).interact_opt()? else { return Ok(None) };
        let options = ticked.into_iter().flat_map(|index| question.ticks[index].options.clone());
        let options: Vec<_> = options.collect();
        // With nothing ticked, the other answers remain.
        if !options.is_empty() {
            return Ok(Some(options));
        }
    }
    let answers = question.answers.iter().map(|answer| fitted(&worded(answer)));
    let list = Select::new().with_prompt("Enter chooses, Esc leaves").items(answers);
    let Some(chosen) = list.item("other options, to be typed").default(0).interact_opt()? else {
        return Ok(None);
    };
    if let Some(answer) = question.answers.get(chosen) {
        return Ok(Some(answer.options.clone()));
    }
    let line: String = Input::new().with_prompt("Options").allow_empty(true).interact_text()?;
    Ok(shlex::split(&line).filter(|words| !words.is_empty()))
}

/// A list hides the cursor, so Ctrl-C must wait until it is shown again.
struct CursorGuard;

impl CursorGuard {
    fn new() -> Self {
        #[cfg(unix)]
        let _ = nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGINT).thread_block();
        Self
    }
}

impl Drop for CursorGuard {
    fn drop(&mut self) {
        let _: io::Result<()> = Term::stderr().show_cursor();
        #[cfg(unix)]
        let _ = nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGINT).thread_unblock();
    }
}
