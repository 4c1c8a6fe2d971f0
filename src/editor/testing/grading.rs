//! Test a Folder: a grade for each solution in it.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use super::{TestAction, Work};
use crate::editor::Host;
use crate::editor::dialogs::Question;
use crate::editor::effect::Effect;
use crate::editor::exports::Report;
use crate::editor::jobs::{Job, Purpose, SLOW};
use crate::editor::picking::Write;
use crate::judge::grades::{self, Grade, Grader};
use crate::judge::{self, Failure};
use crate::phrasing::{file_name, io_cause};
use crate::trace::name_mistake;

/// The grading of a folder, with the grades that it has given so far.
pub struct Grading {
    folder: PathBuf,
    paths: Vec<PathBuf>,
    /// In their groups, and each with its path from the folder.
    grades: Vec<Grade>,
    arriving: mpsc::Receiver<Grade>,
    work: Work<()>,
}

impl Grading {
    /// Looks for the solutions in `folder`, and asks before they are run. It may hold more than
    /// the user thinks.
    pub(super) fn offer(folder: PathBuf, host: &Host) -> Effect {
        let name = file_name(&folder);
        let title = format!("Can't test {name}");
        let job = Job::start(host, SLOW, move |_| {
            Effect::ask(match judge::solutions_in(&folder) {
                Ok(paths) if paths.is_empty() => {
                    Question::problem(title, "it holds no .py, .js, .java, .cpp or .rs file")
                }
                Ok(paths) => Question::run_folder(folder, paths),
                Err(cause) => Question::problem(title, io_cause(&cause)),
            })
        });
        Effect::Wait(Purpose::Reading(name), job)
    }

    pub(super) fn start(folder: PathBuf, paths: Vec<PathBuf>, host: &Host) -> Self {
        let (sender, arriving) = mpsc::channel();
        let to_grade = paths.clone();
        let work = Work::start(host, move |progress| {
            let name_mistake =
                &|path: &Path, failure: &Failure| name_mistake(path, failure, progress).ok()?;
            let grader = Grader { limit: judge::USUAL_LIMIT, name_mistake, progress };
            // A grade that was cancelled on the way may lack its mistake.
            for grade in grader.grade(&to_grade).map_while(Result::ok) {
                if progress.check().is_err() || sender.send(grade).is_err() {
                    break;
                }
            }
        });
        Self { folder, paths, grades: Vec::new(), arriving, work }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn grades(&self) -> &[Grade] {
        &self.grades
    }

    /// The number of solutions, graded or not.
    pub fn total(&self) -> usize {
        self.paths.len()
    }

    pub fn is_running(&self) -> bool {
        self.work.result().is_none()
    }

    pub(super) fn poll(&mut self) {
        self.work.poll();
        for mut grade in self.arriving.try_iter() {
            if let Ok(path) = grade.path.strip_prefix(&self.folder) {
                grade.path = path.to_owned();
            }
            let index = self.grades.partition_point(|other| other.group() <= grade.group());
            self.grades.insert(index, grade);
        }
    }

    pub(super) fn cancel(&self) {
        self.work.cancel();
    }

    pub(super) fn shut_down(self) {
        self.work.shut_down();
    }

    /// Writes the grades as CSV. The solutions and the `open_files` are guarded against it.
    pub(super) fn export(
        &self,
        path: PathBuf,
        overwrite: bool,
        open_files: Vec<PathBuf>,
        host: &Host,
    ) -> Effect {
        let inputs = [open_files, self.paths.clone()].concat();
        let anyway = TestAction::ExportGrades { path: path.clone(), overwrite: true }.into();
        let report =
            Report { write: Write::Grades, text: grades::csv(&self.grades), inputs, anyway };
        report.write_to(path, overwrite, host)
    }
}
