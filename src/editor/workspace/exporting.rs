//! Exports. They are written in the order that they were asked for, while editing goes on.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::{Dialog, Pick, PuzzleForm, Workspace, Write};
use crate::editor::host::{Errand, Errands};
use crate::export::{self, Export, LessonStep, Look};
use crate::format::Format;
use crate::phrasing::{file_name, io_cause};

#[derive(Default)]
pub(super) struct Exports {
    current: Option<(PathBuf, Errand)>,
    queued: VecDeque<(PathBuf, Box<Export>)>,
    errands: Errands<(Box<Export>, Result<(), export::Error>)>,
}

impl Exports {
    pub fn current(&self) -> Option<(&Path, &Errand)> {
        self.current.as_ref().map(|(path, errand)| (&**path, errand))
    }

    pub fn queue(&mut self, path: PathBuf, export: Box<Export>) {
        self.queued.push_back((path, export));
    }
}

impl Workspace {
    /// A picture shows what the canvas does.
    pub(in crate::editor) fn export(&mut self, format: Format) {
        let (level, settings) = (self.level(), &self.settings);
        let mut export = Export::new(self.file().committed(), format);
        export.level = self.file().level_index();
        export.lesson = level.lesson().map(|lesson| LessonStep {
            method: lesson.stepper.method(),
            step: Some(lesson.stepper.taken()),
            language: self.language,
        });
        if !export.contents.is_puzzle() {
            export.look = Look {
                view: level.view,
                scale: settings.scale,
                shows_route: settings.shows_route,
                hp: level.survival_hp,
            };
        }
        self.pick(Pick::Write(Write::Export(Box::new(export))));
    }

    pub(in crate::editor) fn export_level(&mut self) {
        if let Some(level) = self.file().committed().level(self.file().level_index()) {
            self.pick(Pick::Write(Write::Export(Box::new(Export::new(
                level.into(),
                Format::Json,
            )))));
        }
    }

    /// In a pack, a level that has a start HP of its own keeps it.
    pub(super) fn export_puzzle(&mut self, form: PuzzleForm) {
        let (mut puzzle, is_pack) = (self.file().committed(), self.file().pack().is_some());
        puzzle.details_mut().puzzle = true;
        form.title.trim().clone_into(&mut puzzle.details_mut().title);
        for (dungeon, level) in puzzle.levels_mut().iter_mut().zip(self.file().levels()) {
            let minimum = level.document.answer().hp().filter(|_| form.spare_hp > 0);
            let own = dungeon.details.start_hp.filter(|_| is_pack);
            dungeon.details.start_hp = own.or(minimum.map(|minimum| form.start_hp(minimum)));
        }
        self.pick(Pick::Write(Write::Export(Box::new(Export::new(puzzle, form.format)))));
    }

    pub(super) fn poll_exports(&mut self) {
        loop {
            let exports = &mut self.exports;
            if exports.current.is_none()
                && let Some((path, export)) = exports.queued.pop_front()
            {
                let target = path.clone();
                let errand = exports.errands.start(&self.host, move |disk, progress| {
                    let written = disk.write(&target, &export, progress);
                    (export, written.map(drop))
                });
                exports.current = Some((path, errand));
            }
            let Some((ticket, (export, written))) = exports.errands.take_finished(&self.host)
            else {
                return;
            };
            match (exports.current.take_if(|(_, errand)| errand.ticket == ticket), written) {
                (Some((path, _)), Ok(())) => self.inform(format!("Exported {}", file_name(&path))),
                (Some((path, _)), Err(export::Error::WouldLose(cause))) => {
                    self.ask(Dialog::WouldLose {
                        path,
                        losses: cause.to_string(),
                        write: Write::Export(export),
                    })
                }
                (Some((path, _)), Err(export::Error::Io(cause))) => self.ask(Dialog::WriteFailed {
                    message: format!(
                        "{} could not be written: {}.",
                        path.display(),
                        io_cause(&cause)
                    ),
                    retry: Write::Export(export),
                }),
                (None, _) => {}
            }
        }
    }
}
