//! Exports. They are written in the order that they were asked for, while editing goes on.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::dialogs::Question;
use super::effect::Effect;
use super::file::{Access, SaveRequest, SaveTo};
use super::jobs::{Job, Purpose, SLOW};
use super::picking::{TextFile, Write};
use super::tabs::Tabs;
use super::{Action, FileChoice, Host, OpenFile, Wait};
use crate::export::{self, Export, LessonStep, Look};
use crate::format::Format;
use crate::lesson::listing::Language;
use crate::phrasing::file_name;
use crate::storage::settings::Settings;

/// The export that is being written, and those that wait for it.
#[derive(Default)]
pub struct Exports {
    current: Option<(PathBuf, Job<Effect>)>,
    queued: VecDeque<(PathBuf, Box<Export>)>,
}

impl Exports {
    /// Queues an export, against which the open files are guarded. To export a map or a project
    /// onto itself is to save it.
    pub fn add(
        &mut self,
        path: PathBuf,
        mut export: Box<Export>,
        tabs: &Tabs,
        host: &Host,
    ) -> Effect {
        if let Some(file) = tabs.showing_path(&path, host).filter(|file| is_save_of(file, &export))
        {
            return Effect::Save(SaveRequest {
                file: file.id(),
                to: SaveTo::Own,
                overwrite: export.overwrite,
            });
        }
        export.inputs = tabs.paths();
        self.queued.push_back((path, export));
        Effect::None
    }

    pub fn is_writing(&self) -> bool {
        self.current.is_some() || !self.queued.is_empty()
    }

    pub fn wait(&self, host: &Host) -> Option<Wait> {
        let (path, job) = self.current.as_ref()?;
        Some(Wait::Writing { name: file_name(path), fraction: job.fraction_to_show(host) })
    }

    /// Starts the next export if none is being written, and tells how one has ended.
    pub fn poll(&mut self, host: &Host) -> Effect {
        if self.current.is_none()
            && let Some((path, export)) = self.queued.pop_front()
        {
            self.current = Some((path.clone(), write(path, export, host)));
        }
        let result = self.current.as_ref().and_then(|(_, job)| job.poll_patiently(host));
        if result.is_some() {
            self.current = None;
        }
        result.unwrap_or_default()
    }
}

fn write(path: PathBuf, export: Box<Export>, host: &Host) -> Job<Effect> {
    let disk = host.disk.clone();
    Job::start(host, SLOW, move |progress| match disk.write(&path, &export, progress) {
        Ok(written) => match written.remark {
            Some(remark) => {
                Effect::warning(format_args!("exported {}. {remark}", file_name(&path)))
            }
            None => Effect::info(format!("Exported {}", file_name(&path))),
        },
        Err(cause) => {
            let agreed = Box::new(Export { overwrite: true, ..(*export).clone() });
            let anyway = Effect::Export(path.clone(), agreed);
            Effect::ask(Question::not_written(&path, cause, Write::Export(export), anyway))
        }
    })
}

/// Whether `export` writes into the file behind a tab just what Save would.
fn is_save_of(file: &OpenFile, export: &Export) -> bool {
    let is_own_format = match file.link().map(|link| link.access) {
        Some(Access::Map { .. }) => matches!(export.format, Format::Tmj | Format::Tmx),
        Some(Access::Project) => export.format == Format::Ldtk,
        Some(Access::Own | Access::Imported { .. }) | None => false,
    };
    is_own_format && file.own_path().is_some() && export.contents == file.committed()
}

/// Asks where to export `file`. A picture shows what the canvas does.
pub fn export(file: &OpenFile, format: Format, settings: &Settings, language: Language) -> Effect {
    let level = file.level();
    if let Some(lesson) = level.lesson()
        && matches!(format, Format::Png | Format::Svg)
    {
        return export_lesson(file, format, lesson.stepper().taken(), language);
    }
    let mut export = file.export(format);
    export.level = Some(file.level_index());
    if !export.contents.is_puzzle() {
        export.look = Look {
            view: level.display().view,
            scale: settings.scale,
            shows_route: settings.shows_route,
            hp: level.display().survival_hp,
        };
    }
    FileChoice::export(export)
}

/// Asks where to export a `step` of the level's method as a picture, or all of them as a page.
pub fn export_lesson(file: &OpenFile, format: Format, step: u64, language: Language) -> Effect {
    let (size, most) = (file.level().grid().size(), LessonStep::READABLE_SIDE);
    if size.rows().max(size.columns()) > most {
        let cause = format!(
            "the dungeon is {size}, and on a slide the numbers can be read only up to {most} × {most}"
        );
        return Effect::ask(Question::problem("Too large for a slide".into(), cause));
    }
    let lesson = LessonStep { method: file.level().method(), step: Some(step), language };
    FileChoice::export(Export {
        level: Some(file.level_index()),
        lesson: Some(lesson),
        ..file.export(format)
    })
}

pub(super) fn write_text(
    file: TextFile,
    path: PathBuf,
    overwrite: bool,
    open_files: Vec<PathBuf>,
    host: &Host,
) -> Effect {
    let anyway =
        Action::WriteText { file: file.clone(), path: path.clone(), overwrite: true }.into();
    let text = match &file {
        TextFile::Tour => export::tour_slides(),
        TextFile::Results(results) => results.text() + "\n",
    };
    let report = Report { write: Write::Text(file), text, inputs: open_files, anyway };
    report.write_to(path, overwrite, host)
}

/// A file that holds no dungeon, on its way to the disk.
pub(super) struct Report {
    pub write: Write,
    pub text: String,
    /// The files that are guarded against it.
    pub inputs: Vec<PathBuf>,
    /// What writes it even though something would be lost.
    pub anyway: Effect,
}

impl Report {
    pub fn write_to(self, path: PathBuf, overwrite: bool, host: &Host) -> Effect {
        let disk = host.disk.clone();
        let job = Job::start(host, SLOW, move |_| {
            match disk.write_report(&path, &self.text, &self.inputs, overwrite) {
                Ok(()) => Effect::info(format!("Exported {}", file_name(&path))),
                Err(cause) => {
                    Effect::ask(Question::not_written(&path, cause, self.write, self.anyway))
                }
            }
        });
        Effect::Wait(Purpose::Command("Export"), job)
    }
}

/// Asks where to export the level on show as a file of its own.
pub fn export_level(file: &OpenFile) -> Effect {
    let Some(level) = file.committed().level(file.level_index()) else { return Effect::None };
    FileChoice::export(Export::new(level.into(), Format::Json))
}
