//! Exporting a file as a puzzle.

use super::{DialogModel, Field};
use crate::dungeon::Hp;
use crate::editor::effect::Effect;
use crate::editor::tabs::Tabs;
use crate::editor::{Document, FileChoice, Host, OpenFile, Target};
use crate::export::{Export, too_large_for_page};
use crate::format::Format;
use crate::phrasing::listed;

/// The dialog that exports a copy which opens in Play.
pub struct PuzzleDialog {
    target: Target,
    pub title: String,
    /// The HP that the player gets beyond the minimum.
    pub spare_hp: i32,
    pub format: Format,
}

impl PuzzleDialog {
    pub fn new(file: &OpenFile) -> Self {
        let document = file.level().document();
        let spare_hp = match (file.pack(), document.details().start_hp, document.answer().hp()) {
            (None, Some(start), Some(minimum)) => (start.get() - minimum.get()).max(0),
            _ => 0,
        };
        Self { target: file.target(), title: file.title().into(), spare_hp, format: Format::Html }
    }

    /// Why this file can't be sent in this format.
    pub fn problem(&self, file: &OpenFile) -> Option<String> {
        let levels = file.levels();
        let has_no_route = |&index: &usize| levels[index].document().answer().hp().is_none();
        let closed: Vec<_> = (0..levels.len()).filter(has_no_route).collect();
        if let Some(&first) = closed.first() {
            let numbers = listed(closed.iter().map(|index| (index + 1).to_string()));
            let subject = match (file.pack(), closed.len()) {
                (None, _) => "it".into(),
                (Some(_), 1) => format!("level {numbers}"),
                (Some(_), _) => format!("levels {numbers}"),
            };
            Some(match levels[first].document().max_hp() {
                Some(_) => {
                    format!("{subject} can't be won: there is no route under the maximum HP")
                }
                None => format!("{subject} can't be won: walls close every way"),
            })
        } else if self.format == Format::Html {
            too_large_for_page(levels.iter().map(|level| level.grid().size()))
        } else {
            None
        }
    }

    /// The HP that the player gets on a level that has a route. In a pack, a level that has a start
    /// HP of its own keeps it.
    pub fn start_hp(&self, file: &OpenFile, document: &Document) -> Option<Hp> {
        let granted = Hp::clamped(i64::from(document.answer().hp()?) + i64::from(self.spare_hp));
        let own = file.pack().and(document.details().start_hp);
        Some(document.table().rules().start(own.unwrap_or(granted)))
    }
}

impl DialogModel for PuzzleDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Text(title) = field {
            self.title = title;
        } else if let Field::Number(spare_hp) = field {
            self.spare_hp = spare_hp;
        } else if let Field::Format(format) = field {
            self.format = format;
        }
    }

    fn can_accept(&self, tabs: &Tabs) -> bool {
        tabs.get(self.target.file).is_some_and(|file| self.problem(file).is_none())
    }

    fn accept(self, tabs: &Tabs, _: &Host) -> Effect {
        let Some(file) = tabs.get(self.target.file) else { return Effect::None };
        let mut puzzle = file.committed();
        puzzle.details_mut().puzzle = true;
        puzzle.details_mut().title = self.title.trim().into();
        for (dungeon, level) in puzzle.levels_mut().iter_mut().zip(file.levels()) {
            if file.pack().is_none() || dungeon.details.start_hp.is_none() {
                let granted = self.start_hp(file, level.document());
                dungeon.details.start_hp = if self.spare_hp > 0 { granted } else { None };
            }
        }
        FileChoice::export(Export::new(puzzle, self.format))
    }
}
