//! Reading a file or the clipboard, and making the result the document.

use std::path::PathBuf;

use super::{Read, Source, Task, file_name};
use crate::built_in::BuiltIn;
use crate::dungeon::{Dungeon, Pos};
use crate::editor::{Dialog, Document, Editor, ModeKind, WindowRequest};
use crate::format::text::{self, Sheet};
use crate::format::{self, Origin, Reading};
use crate::job::Job;
use crate::lesson::check;
use crate::progress::Progress;
use crate::storage::Stamp;

/// What a dungeon is being read for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open(PathBuf, Option<Stamp>),
    Restore(PathBuf),
    New,
    Paste,
}

pub(super) fn read_stamped(path: &std::path::Path, progress: &Progress) -> Read {
    // Taken first, so that a change made during the reading is noticed afterwards.
    let stamp = Stamp::of(path);
    Ok((format::read_path(path, progress)?, stamp))
}

impl Editor {
    pub(super) fn open(&mut self, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        self.read_file(path.clone(), Purpose::Open(path, None));
    }

    pub(super) fn read_file(&mut self, path: PathBuf, purpose: Purpose) {
        let name = file_name(&path);
        let job = Job::spawn(&self.waker, move |progress| read_stamped(&path, progress));
        self.files.task = Some(Task::Reading { name, purpose, job });
    }

    pub(in crate::editor) fn read_text(&mut self, text: String, purpose: Purpose) {
        let job = Job::spawn(&self.waker, move |progress| {
            Ok((format::read_with(text.as_bytes(), None, progress)?, None))
        });
        self.files.task = Some(Task::Reading { name: "the clipboard".into(), purpose, job });
    }

    pub(super) fn use_read(&mut self, name: &str, mut purpose: Purpose, read: Read) {
        match read {
            Ok((mut readings, read_at)) => {
                if let Purpose::Open(_, stamp) = &mut purpose {
                    *stamp = read_at;
                }
                if readings.len() == 1 {
                    self.use_reading(readings.swap_remove(0), purpose);
                } else {
                    self.dialogs.push(Dialog::Readings { readings, chosen: 0, purpose });
                }
            }
            Err(cause) => self.report_problem(format!("Can't read {name}"), cause),
        }
    }

    pub(in crate::editor) fn use_reading(&mut self, reading: Reading, purpose: Purpose) {
        let summary = reading.summary.clone();
        match purpose {
            Purpose::Paste => self.paste(reading),
            Purpose::Restore(path) => self.restore(&path, reading.dungeon),
            Purpose::New => {
                self.open_untitled(reading.dungeon);
                self.document.set_saved(None);
                self.inform(format!("Pasted: {summary}"));
            }
            Purpose::Open(path, stamp) => {
                let mut source = Source { name: file_name(&path), ..Source::default() };
                if reading.origin == Origin::Native {
                    (source.path, source.stamp) = (Some(path.clone()), stamp);
                }
                self.receive(reading.dungeon, source);
                if reading.origin == Origin::Imported {
                    self.inform(format!("Imported: {summary}"));
                }
                self.change_settings(|settings| settings.remember(&path));
            }
        }
    }

    pub fn open_untitled(&mut self, dungeon: Dungeon) {
        self.receive(dungeon, Source { name: "Untitled".into(), ..Source::default() });
    }

    pub(super) fn open_built_in(&mut self, built_in: &'static BuiltIn) {
        self.receive(built_in.dungeon(), Source::of_built_in(built_in));
    }

    /// A puzzle opens in Play.
    fn receive(&mut self, dungeon: Dungeon, source: Source) {
        let is_sealed = dungeon.details.puzzle;
        self.install(dungeon, Source { is_sealed, ..source });
    }

    pub(super) fn install(&mut self, dungeon: Dungeon, source: Source) {
        let mode = match self.mode_kind() {
            _ if source.is_sealed => ModeKind::Play,
            ModeKind::Inspect => ModeKind::Inspect,
            _ => ModeKind::Design,
        };
        self.document = Document::new(dungeon);
        self.set_source(source);
        self.cursor = Pos::START;
        self.survival_hp = None;
        self.notice = None;
        self.tools.last_spot = None;
        self.enter(mode);
        self.requests.push(WindowRequest::ResetView);
    }

    pub(in crate::editor) fn read_table(
        &mut self,
        name: String,
        load: impl FnOnce() -> Result<Vec<u8>, format::Error> + Send + 'static,
    ) {
        let size = self.grid().size();
        let job = Job::spawn(&self.waker, move |progress| {
            let sheets = load().and_then(|bytes| text::table_sheets(&bytes, progress));
            check::fitting(size, sheets.map_err(|cause| cause.to_string())?)
        });
        self.files.task = Some(Task::ReadingTable { name, job });
    }

    pub(super) fn use_tables(&mut self, name: &str, sheets: Result<Vec<Sheet>, String>) {
        match sheets {
            Ok(mut sheets) if sheets.len() == 1 => self.check_table(sheets.swap_remove(0)),
            Ok(sheets) => self.dialogs.push(Dialog::Tables { sheets, chosen: 0 }),
            Err(cause) => self.report_problem(format!("Can't check the table in {name}"), cause),
        }
    }
}
