//! Asking the user for a file: through the system's dialog, or through our own where there is none.

use std::path::{Path, PathBuf};

use super::waiting::{Outcome, Task};
use super::{Dialog, Opening, Workspace, closing};
use crate::editor::file::{Link, SaveTo};
use crate::editor::{FileId, OpenFile, Picked, Prompt, Wanted};
use crate::export::{Existing, Export};
use crate::format::Format;
use crate::phrasing::{file_name, slug};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Write {
    Save(FileId),
    Export(Box<Export>),
}

impl Write {
    fn format(&self) -> Format {
        if let Self::Export(export) = self { export.format } else { Format::Json }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    Open,
    Levels,
    Table,
    Solution,
    Write(Write),
}

impl Pick {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a dungeon",
            Self::Levels => "Import as levels",
            Self::Table => "Open your table",
            Self::Solution => "Choose a solution to run",
            Self::Write(Write::Save(_)) => "Save the dungeon",
            Self::Write(Write::Export(_)) => "Export the dungeon",
        }
    }
}

/// A name that the user has given the file stands. Until then, it follows the title.
fn suggested_stem(file: &OpenFile) -> String {
    let from_title = Some(slug(file.title())).filter(|slug| !slug.is_empty());
    let from_name = || Path::new(&file.name()).with_extension("").to_string_lossy().into_owned();
    from_title.filter(|_| file.own_path().is_none()).unwrap_or_else(|| match file.link() {
        Some(_) => from_name(),
        None => slug(&file.label),
    })
}

impl Workspace {
    fn prompt(&self, pick: &Pick) -> Prompt {
        let file = self.file();
        let near = file.link().map(|link| &link.path).or(self.settings.recent.first());
        let folder = near.and_then(|path| path.parent()).filter(|it| self.host.disk.is_special(it));
        let folder = folder.map(Path::to_owned).or_else(|| std::env::current_dir().ok());
        let wanted = match pick {
            Pick::Open | Pick::Levels => Wanted::SomeFiles,
            Pick::Table | Pick::Solution => Wanted::OneFile,
            Pick::Write(write) => {
                let format = write.format();
                let is_puzzle = matches!(write, Write::Export(it) if it.contents.is_puzzle())
                    && matches!(format, Format::Json | Format::Png | Format::Html);
                let suffix = if is_puzzle { "-puzzle" } else { "" };
                let is_one_level = matches!(write, Write::Export(it) if it.is_of_one_dungeon());
                let stem = match file.pack() {
                    Some(_) if is_one_level => slug(&file.level_name(file.level_index())),
                    _ => suggested_stem(file),
                };
                let name = format!("{stem}{suffix}.{}", format.extension());
                Wanted::NewFile { name, format }
            }
        };
        Prompt { title: pick.title().into(), folder: folder.unwrap_or_default(), wanted }
    }

    pub(in crate::editor) fn pick(&mut self, pick: Pick) {
        if let Pick::Write(Write::Save(id)) = pick {
            self.tabs.show(id);
        }
        let (picker, prompt) = (self.host.picker.clone(), self.prompt(&pick));
        self.foreground
            .start(Task::Picking(pick), &self.host, move |_, _| Outcome::Picked(picker(&prompt)));
    }

    /// It asks for a name unless the file has one, or is just being given one.
    pub(in crate::editor) fn save(&mut self, id: FileId) {
        match self.tabs.get(id) {
            Some(file) if file.own_path().is_some() || file.is_saving() => {
                self.tabs.save(id, SaveTo::Own, &self.host)
            }
            Some(_) => self.pick(Pick::Write(Write::Save(id))),
            None => {}
        }
    }

    pub(super) fn write(&mut self, path: PathBuf, write: Write) {
        match write {
            Write::Save(id) => self.tabs.save(id, SaveTo::Path(path), &self.host),
            Write::Export(export) if self.is_own_map(&path, &export) => self.tabs.save(
                self.file().id,
                SaveTo::OwnAnyway(Existing::UpdateInPlace),
                &self.host,
            ),
            Write::Export(export) => self.exports.queue(path, export),
        }
    }

    /// To export a map onto itself is to save it.
    fn is_own_map(&self, path: &Path, export: &Export) -> bool {
        matches!(export.format, Format::Tmj | Format::Tmx)
            && self.file().link().is_some_and(Link::is_to_map)
            && self.file().own_path().is_some_and(|own| self.host.disk.is_same_file(own, path))
            && export.contents == self.file().committed()
    }

    pub(super) fn write_over(&mut self, path: PathBuf, write: Write) {
        match write {
            Write::Save(id) => {
                self.tabs.save(id, SaveTo::OwnAnyway(Existing::Replaced), &self.host)
            }
            Write::Export(export) => self
                .exports
                .queue(path, Box::new(Export { existing: Existing::Replaced, ..*export })),
        }
    }

    pub(super) fn type_path_instead(&mut self) {
        if let Some(Task::Picking(pick)) = self.foreground.give_up() {
            self.use_picked(pick, Picked::Unavailable);
        }
    }

    pub(super) fn use_picked(&mut self, pick: Pick, picked: Picked) {
        match picked {
            Picked::Paths(paths) if paths.is_empty() => self.closing = closing::Phase::No,
            Picked::Paths(paths) => {
                for path in paths {
                    self.use_path(pick.clone(), path.clone(), Some(&path));
                }
            }
            Picked::Unavailable => {
                let Prompt { folder, wanted, .. } = self.prompt(&pick);
                let name =
                    if let Wanted::NewFile { name, .. } = wanted { name } else { String::new() };
                self.ask(Dialog::Path { pick, text: folder.join(name).to_string_lossy().into() });
            }
        }
    }

    pub(super) fn use_typed_path(&mut self, pick: Pick, text: &str) {
        let in_home = text.trim().strip_prefix("~/").zip(std::env::home_dir());
        let typed = in_home.map_or_else(|| text.trim().into(), |(rest, home)| home.join(rest));
        let path = self.prompt(&pick).folder.join(typed);
        self.use_path(pick, path, None);
    }

    /// `confirmed` is the file that the system's dialog has already asked about replacing.
    fn use_path(&mut self, pick: Pick, mut path: PathBuf, confirmed: Option<&Path>) {
        match pick {
            Pick::Open => self.open(Opening::Path(path)),
            Pick::Levels => self.open(Opening::Levels(path, self.file().id)),
            Pick::Solution => self.test_solution(path),
            Pick::Table => self.read_table(file_name(&path), move |disk| disk.load(&path)),
            Pick::Write(write) => {
                if Format::of_path(&path) != Some(write.format()) {
                    path.add_extension(write.format().extension());
                }
                if confirmed != Some(&path) && self.host.disk.fingerprint(&path).is_some() {
                    self.ask(Dialog::Replace(path, write));
                } else {
                    self.write(path, write);
                }
            }
        }
    }
}
