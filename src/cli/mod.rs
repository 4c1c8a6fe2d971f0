//! The subcommands. None of them needs a display.

mod arguments;
mod files;
mod fit;
mod grading;
mod judging;
mod maximum;
mod output;
mod packs;
mod replace;
mod report;
mod results;
mod tracing;
mod verify;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory as _, Parser as _};

use crate::authoring::{Recipe, RouteChoice, TuneError, Tuning, side_effects};
use crate::dungeon::{Contents, Details, Dungeon, Grid};
use crate::export::{self, Export, LessonStep};
use crate::format::Format;
use crate::judge::{Subject, USUAL_LIMIT};
use crate::lesson::check::TableReport;
use crate::notices::NOTICES;
use crate::phrasing::io_cause;
use crate::solver::{Solved, Table, Verdict};
use arguments::{Arguments, Command};
use files::{bad, open, read_table};
use output::Output;

/// How a command that ran to its end came out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
}

/// Why a command stopped early.
enum Failure {
    /// A target that can't be met.
    Impossible(String),
    BadInput(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Writes to standard error. If that fails, there is nobody left to tell.
fn note(text: impl std::fmt::Display) {
    writeln!(io::stderr(), "dungeonlab: {text}").ok();
}

/// Runs the subcommand on the command line, or else `open_window`. Exit codes follow `diff`.
pub fn main(open_window: impl FnOnce(Vec<PathBuf>) -> Result<(), String>) -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.command {
        None if arguments.notices => printing(write_notices),
        None => open_window(arguments.files).map(|()| Answer::Yes).map_err(Failure::BadInput),
        Some(command) => printing(|out| run(command, out)),
    };
    let (code, message) = match result {
        Ok(Answer::Yes) => (0, None),
        Ok(Answer::No) => (1, None),
        Err(Failure::Impossible(message)) => (1, Some(message)),
        Err(Failure::BadInput(message)) => (2, Some(message)),
        Err(Failure::Output(error)) => (2, Some(format!("standard output: {}", io_cause(&error)))),
    };
    if let Some(message) = message {
        note(message);
    }
    ExitCode::from(code)
}

fn printing(
    work: impl FnOnce(&mut dyn Write) -> Result<Answer, Failure>,
) -> Result<Answer, Failure> {
    let mut out = BufWriter::new(QuietPipe(Some(io::stdout().lock())));
    let answer = work(&mut out)?;
    out.flush()?;
    Ok(answer)
}

fn write_notices(out: &mut dyn Write) -> Result<Answer, Failure> {
    for notice in NOTICES {
        writeln!(out, "== {} ==\n\n{}\n", notice.heading(), notice.text.trim_end())?;
    }
    Ok(Answer::Yes)
}

/// A writer that drops its output once the reader has gone, so `| head` keeps the exit code.
struct QuietPipe<W>(Option<W>);

impl<W: Write> QuietPipe<W> {
    fn unless_closed(&mut self, write: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        match self.0.as_mut().map_or(Ok(()), write) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.0 = None,
            result => result?,
        }
        Ok(())
    }
}

impl<W: Write> Write for QuietPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(W::flush)
    }
}

fn run(command: Command, out: &mut dyn Write) -> Result<Answer, Failure> {
    match command {
        Command::Solve { input, style, table, method } => {
            let opened = open(&input.file, &input.choice)?;
            if method.is_some() {
                opened.note_maximum_set_aside()?;
            }
            report::solution(&opened.dungeon()?, method, table, style.into(), out)
        }
        Command::Analyze { input, hp, margins, style } => {
            let dungeon = open(&input.file, &input.choice)?.dungeon()?;
            Ok(report::analysis(&dungeon, hp, margins, style.into(), out)?)
        }
        Command::Completions { shell } => {
            // The generator panics if it can't write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dungeonlab", &mut script);
            out.write_all(&script)?;
            Ok(Answer::Yes)
        }
        Command::ManPages { folder } => {
            clap_mangen::generate_to(Arguments::command(), &folder)
                .map_err(|cause| bad(&folder, io_cause(&cause)))?;
            Ok(Answer::Yes)
        }
        Command::Results { input, results, style } => {
            results::results(&open(&input.file, &input.choice)?, &results, style.into(), out)
        }
        Command::Check { input, table, pick_table } => {
            let opened = open(&input.file, &input.choice)?;
            opened.note_maximum_set_aside()?;
            let grid = opened.dungeon()?.grid;
            let theirs = read_table(&table, pick_table, grid.size())?;
            let right = Table::new(&grid);
            let report = TableReport::new(&grid, &right, theirs);
            writeln!(out, "{}", report.headline(grid.size()))?;
            if let Some(pos) = report.first_wrong {
                writeln!(out, "{}", report.explain(&grid, &right, pos))?;
            }
            if let Some(diagnosis) = report.diagnosis() {
                writeln!(out, "{diagnosis}")?;
            }
            Ok(if report.wrong == 0 { Answer::Yes } else { Answer::No })
        }
        Command::Judge { sources, style, time_limit, output, overwrite, .. }
            if sources.len() > 1 || sources.iter().any(|source| source.is_dir()) =>
        {
            let limit = time_limit.unwrap_or(USUAL_LIMIT);
            grading::grade(&sources, limit, style.into(), output, overwrite.overwrite, out)
        }
        Command::Judge { mut sources, command, style, time_limit, output, overwrite } => {
            let source = sources.pop();
            // Any word of a command may name the program's file.
            let inputs: Vec<_> =
                source.iter().cloned().chain(command.iter().map(Into::into)).collect();
            let output =
                output.map(|path| Output::new(Some(path), &overwrite, &inputs)).transpose()?;
            let subject = source.map_or(Subject::Command(command), Subject::Source);
            judging::judge(&subject, time_limit.unwrap_or(USUAL_LIMIT), style.into(), output, out)
        }
        Command::Trace { source, file, choice, style } => {
            let opened = file.as_deref().map(|file| open(file, &choice)).transpose()?;
            tracing::trace(&source, opened, style.into(), out)
        }
        Command::Lesson {
            file: Some(file),
            choice,
            method: Some(method),
            step,
            output,
            overwrite,
            ..
        } => {
            let lesson = LessonStep { method, step, language: Default::default() };
            let opened = open(&file, &choice)?;
            let output = Output::for_lesson(output, &overwrite, &file, lesson)?;
            let level = Some(opened.one_level()?);
            opened.note_maximum_set_aside()?;
            output.write(&Export { level, lesson: Some(lesson), ..output.export_of(opened)? }, out)
        }
        Command::Lesson { output, overwrite, .. } => {
            if Format::of_path(&output) != Some(Format::Html) {
                return Err(bad(&output, "the guided lesson is written as .html"));
            }
            output::write_report(&output, &export::tour_slides(), &[], overwrite.overwrite)?;
            Ok(Answer::Yes)
        }
        Command::Cases { output, seed } => judging::write_cases(&output, seed),
        Command::Convert { input, output, overwrite, view, hp } => {
            let output = Output::new(Some(output), &overwrite, &[&input.file])?;
            let mut opened = open(&input.file, &input.choice)?;
            let is_part = opened.level.is_some() && matches!(opened.contents, Contents::Pack(_));
            if let Some(level) = opened.level.take().and_then(|index| opened.contents.level(index))
            {
                opened.contents = level.into();
            }
            let mut export = output.export_of(opened)?;
            if is_part {
                export.source = None;
            }
            export.look.view = view.map_or(export.look.view, Into::into);
            export.look.hp = hp;
            output.write(&export, out)
        }
        Command::Tune { input, hp, route, gap, output, overwrite } => {
            let output = Output::new(Some(output), &overwrite, &[&input.file])?;
            let mut opened = open(&input.file, &input.choice)?;
            let route = route.or(gap.map(|_| RouteChoice::Keep)).unwrap_or(RouteChoice::Any);
            let Details { max_hp, locked, .. } = opened.dungeon()?.details;
            let tuning = Tuning { route, gap: gap.unwrap_or(0), max_hp, locked, ..Tuning::new(hp) };
            let index = opened.one_level()?;
            let level = &mut opened.contents.levels_mut()[index];
            level.grid = tune(&level.grid, &tuning, &files::name(&input.file))?;
            if let Some(start) = level.details.start_hp.filter(|&start| start < hp) {
                note(format_args!("start_hp is {start}, which is now too low to win"));
            }
            output.write(&output.export_of(opened)?, out)
        }
        Command::Verify { inputs, style } => verify::verify(&inputs, style.into(), out),
        Command::Fit { input, any_values, output, overwrite } => {
            let output = Output::new(Some(output), &overwrite, &[&input.file])?;
            let mut opened = open(&input.file, &input.choice)?;
            if !output.holds_packs() {
                opened.one_level()?;
            }
            fit::fit(&mut opened, any_values)?;
            output.write(&output.export_of(opened)?, out)
        }
        Command::Pack { inputs, title, output: path, overwrite } => {
            let output = Output::new(Some(path.clone()), &overwrite, &inputs.files)?;
            if !output.holds_packs() {
                return Err(bad(&path, "this format can't hold a pack; use .json"));
            }
            output.write(&packs::join(&inputs, title, &output)?, out)
        }
        Command::List { inputs, style } => packs::list(&inputs, style.into(), out),
        Command::Replace { input, from, to, output, overwrite } => {
            let output = Output::new(Some(output), &overwrite, &[&input.file])?;
            let mut opened = open(&input.file, &input.choice)?;
            replace::replace(&mut opened, &from, to)?;
            output.write(&output.export_of(opened)?, out)
        }
        Command::Generate {
            size,
            hp,
            max_hp,
            seed,
            unique,
            tricky,
            foresight,
            deceptive,
            gap,
            values,
            walls,
            output,
            overwrite,
        } => {
            let output = Output::new(output, &overwrite, &[] as &[PathBuf])?;
            let recipe = Recipe {
                size,
                hp,
                wall_percent: walls,
                seed,
                unique,
                tricky,
                gap,
                values,
                max_hp,
                foresight,
                deceptive,
            };
            let grid = recipe.generate().map_err(|cause| Failure::Impossible(cause.to_string()))?;
            let dungeon = Dungeon::new(grid, Details { max_hp, ..Details::default() });
            output.write(&output.export(dungeon.into()), out)
        }
    }
}

/// Tunes `grid`, and notes the side effects before anything is written.
fn tune(grid: &Grid, tuning: &Tuning, name: &str) -> Result<Grid, Failure> {
    let tuned = tuning.apply(grid).map_err(|cause| match cause {
        TuneError::NotARoute(_) => Failure::BadInput(format!("--route: {cause}")),
        _ => Failure::Impossible(format!("{name}: {cause}")),
    })?;
    let tuned = Solved::with_max_hp(tuned, tuning.max_hp);
    let was = Verdict::new(grid, &Table::with_max_hp(grid, tuning.max_hp), None);
    for effect in side_effects(grid, was.as_ref(), &tuned, tuning) {
        note(format_args!("{name}: tuning {effect}"));
    }
    Ok(tuned.grid().clone())
}
