//! The life of a tool, from its arguments to its exit status.

use std::ffi::OsString;
use std::io::{self, BufRead, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use intake::open::is_stdin;
use intake::{Intake, Problem, Question, Usage};

use crate::format::{Format, SettingsList};
use crate::inspect::Inspection;
use crate::messages::{self, Level};
use crate::options::Options;
use crate::output::Output;
use crate::questions;
use crate::session::{Session, Unanswered};
use crate::settings_file;
use crate::tool::Tool;

/// How one attempt at the job ends.
enum End {
    Done(ExitCode),
    /// With questions to put to the user at the terminal.
    Asks(Vec<Question>),
}

/// Parses the command line, and has `run` do the tool's job.
pub fn main<T: Tool>(run: impl Fn(&T, Session<'_>) -> Result<ExitCode>) -> ExitCode {
    until_answered(run).unwrap_or_else(|error| {
        match error.downcast_ref::<Problem>() {
            Some(problem) => messages::show(Level::Error, problem),
            None => messages::say(Level::Error, &format_args!("{error:#}")),
        }
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}

/// An answer is some more options, so the job starts again with them.
fn until_answered<T: Tool>(run: impl Fn(&T, Session<'_>) -> Result<ExitCode>) -> Result<ExitCode> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let typed = arguments.len();
    loop {
        let questions = match attempt(&run, arguments.clone())? {
            End::Asks(questions) => questions,
            End::Done(status) => {
                if arguments.len() > typed && status == ExitCode::SUCCESS {
                    show_command::<T>(&arguments);
                }
                return Ok(status);
            }
        };
        let Some(answers) = questions::ask(&questions) else { return Ok(ExitCode::FAILURE) };
        let end = arguments.iter().position(|word| word == "--").unwrap_or(arguments.len());
        arguments.splice(end..end, answers.into_iter().map(OsString::from));
    }
}

fn show_command<T: Tool>(arguments: &[OsString]) {
    let mut words = vec![T::command().get_name().to_owned()];
    words.extend(arguments.iter().skip(1).map(|word| word.to_string_lossy().into_owned()));
    let is_saved = words.iter().any(|word| word.starts_with("--save-settings"));
    let saving = if is_saved { "" } else { ", and --save-settings FILE keeps the answers" };
    messages::say(Level::Note, &format!("this command needs no questions{saving}:"));
    messages::emit(&format!("  {}\n", intake::text::printable(&questions::typed(&words))));
}

fn attempt<T: Tool>(
    run: impl Fn(&T, Session<'_>) -> Result<ExitCode>,
    arguments: Vec<OsString>,
) -> Result<End> {
    let (tool, routine) = settings_file::parse::<T>(arguments)?;
    let options = tool.options();
    let inputs = options.inputs();
    let mut read = inputs.clone();
    read.extend(tool.other_input().map(Path::to_owned));
    let from_stdin = read.iter().filter(|path| is_stdin(path)).count();
    if from_stdin > 1 {
        return Err(Usage("standard input can be read only once".into()).into());
    }
    let is_at_hand = read.iter().all(|path| !is_stdin(path) && path.is_file())
        && io::stdin().is_terminal()
        && io::stderr().is_terminal();
    read.extend(routine.file().map(Path::to_owned));

    let detailed = tool.detailed_option().or(options.days.comparison());
    let default = if detailed.is_some() { Format::Table } else { Format::Plain };
    let mut output = Output::new(&options.output, default, T::PERSON_FIELD, &read)?;
    if let Some(option) = detailed.filter(|_| !output.wants_details()) {
        return Err(Usage(format!("{option} has no plain form; choose another --format")).into());
    }
    routine.check_outputs(&output)?;
    routine.check_saving(&read, &output, T::ROLES)?;
    if let Some(document) = self_description::<T>(options)? {
        output.write_bytes(&document)?;
        return Ok(End::Done(ExitCode::SUCCESS));
    }
    let is_unfit = |format| options.inspect && output.wants(format);
    if [Format::Csv, Format::Html, Format::Xlsx].into_iter().any(is_unfit) {
        return Err(Usage("--inspect writes text, or JSON with --format json".into()).into());
    }

    let mut spec = options.table.spec(options.days.period(tool.each())?);
    spec.allowed.clone_from(&options.allow);
    (spec.seen, spec.saves_values) = (routine.seen.clone(), routine.is_saved());
    if !options.inspect && spec.period.span().is_none() && tool.each().is_none() {
        output.check_needs_no_period()?;
    }
    if from_stdin == 1 {
        widen_pipe();
    }
    let is_typed = from_stdin == 1 && io::stdin().is_terminal();
    let typed = is_typed.then(read_typed::<T>).transpose().context("cannot read the terminal")?;
    let mut intake = Intake::new(inputs, spec, options.reading(typed), T::ROLES)?;
    let listed = SettingsList::default();
    let session =
        Session { intake: &mut intake, listed, output: &mut output, options, routine: &routine };
    let mut error = match run(&tool, session) {
        Ok(status) => return Ok(End::Done(status)),
        Err(error) => Some(error).filter(|error| !error.is::<Unanswered>()),
    };
    let problem = error.as_ref().and_then(|error| error.downcast_ref::<Problem>());
    if problem.is_some_and(|problem| intake.notes.ask_instead(problem)) {
        error = None;
    }
    let questions = intake.open_questions();

    if options.inspect && (error.is_none() || intake.history.first.is_some()) {
        let (table, decisions) = (intake.history.first.as_ref(), intake.notes.decisions());
        let inspection =
            Inspection { table, decisions, questions: &questions, arguments: routine.arguments() };
        let text = if output.wants(Format::Json) { inspection.json()? } else { inspection.text() };
        output.write_bytes(text.as_bytes())?;
        if error.is_none() {
            routine.save(&intake)?;
            return Ok(End::Done(ExitCode::SUCCESS));
        }
    }
    let may_ask = is_at_hand && !options.strict && !options.check && !options.inspect;
    if may_ask
        && !questions.is_empty()
        && questions.iter().all(|question| !question.answers.is_empty())
    {
        return Ok(End::Asks(questions));
    }
    questions::list(&questions);
    error.map_or(Ok(End::Done(ExitCode::FAILURE)), Err)
}

/// With the usual 64 KiB, the writer and we would spend most of the time waking each other.
fn widen_pipe() {
    // It fails if the input is no pipe, which is as good.
    #[cfg(target_os = "linux")]
    let _ = nix::fcntl::fcntl(io::stdin(), nix::fcntl::FcntlArg::F_SETPIPE_SZ(1 << 20));
}

fn read_typed<T: Tool>() -> io::Result<Vec<u8>> {
    let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
    messages::say(Level::Note, &format!("waiting for {}; {key} ends it; see --help", T::PROMPT));
    let mut typed = Vec::new();
    loop {
        let start = typed.len();
        let count = io::stdin().lock().read_until(b'\n', &mut typed)?;
        if count == 0 || T::is_last_line(&String::from_utf8_lossy(&typed[start..])) {
            return Ok(typed);
        }
    }
}

/// The completion script or manual page, if one was asked for.
fn self_description<T: Tool>(options: &Options) -> Result<Option<Vec<u8>>> {
    // `generate` panics on a write error, which a buffer cannot have.
    let mut document = Vec::new();
    if let Some(shell) = options.completions {
        let name = T::command().get_name().to_owned();
        clap_complete::generate(shell, &mut T::command(), name, &mut document);
    } else if options.man {
        // The NAME section takes one line, and the examples and roles are aligned by hand.
        let about = T::command().get_about().map(ToString::to_string).unwrap_or_default();
        let summary = about.lines().next().unwrap_or_default().to_owned();
        clap_mangen::Man::new(T::command().about(summary).long_about(about))
            .render(&mut document)?;
        let unfilled =
            |page: String, section: &&str| page.replace(section, &format!("{section}.nf\n"));
        let page = String::from_utf8(document)?;
        document = [".SH DESCRIPTION\n", ".SH EXTRA\n"].iter().fold(page, unfilled).into();
    }
    Ok((!document.is_empty()).then_some(document))
}
