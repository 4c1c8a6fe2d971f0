//! The table of the user's own solution, as far as it has been filled.

use egui::{Color32, vec2};

use super::board::Board;
use crate::dungeon::{Grid, Pos};
use crate::editor::{Replay, Workspace};
use crate::phrasing::{excerpt, number, signed};
use crate::render::{Face, Layer, Legend, Palette, Pattern, Rgb};
use crate::trace::{TracedTable, Value, Write};
use crate::ui::theme::color;

/// The most characters of a value that a cell shows.
const LONGEST_VALUE: usize = 12;
/// The side of a cell that has room for a chip under its value.
const ROOM_FOR_CHIP: f32 = 110.0;

/// How a cell's value compares with the one that belongs there.
#[derive(Clone, Copy)]
enum Standing {
    Right,
    FirstWrong,
    Wrong,
    /// It is replaced later, or the table is of a sort that can't be judged.
    Unjudged,
}

/// What the solution has written once the step at `index` has run.
pub struct TraceLayer<'a> {
    grid: &'a Grid,
    table: &'a TracedTable,
    index: Option<usize>,
    first_wrong: Option<Pos>,
    palette: &'a Palette,
}

impl<'a> TraceLayer<'a> {
    /// The layer of a replay, if the solution keeps a table.
    pub fn of(replay: &'a Replay, grid: &'a Grid, palette: &'a Palette) -> Option<Self> {
        let table = replay.trace().table.as_ref()?;
        let first_wrong = table.first_wrong().map(|write| write.cell);
        Some(Self { grid, table, index: replay.index(), first_wrong, palette })
    }

    fn standing(&self, write: &Write) -> Standing {
        if write.is_wrong && self.first_wrong == Some(write.cell) {
            Standing::FirstWrong
        } else if write.is_wrong {
            Standing::Wrong
        } else if self.table.right_entry(write.cell).map(Value::Number).as_ref()
            == Some(&write.value)
        {
            Standing::Right
        } else {
            Standing::Unjudged
        }
    }

    fn look(&self, standing: Standing, main: String, corner: String) -> Face {
        let Palette { floor, doomed, healing, faint_text, .. } = *self.palette;
        let (fill, pattern) = match standing {
            Standing::Right => (Palette::mix(floor, healing, 0.35), Pattern::Solid),
            Standing::FirstWrong => (doomed, Pattern::Framed),
            Standing::Wrong => (doomed, Pattern::Hatched),
            Standing::Unjudged => (Palette::mix(floor, faint_text, 0.3), Pattern::Solid),
        };
        Face { pattern, ..Face::new(fill, main, corner) }
    }
}

impl Layer for TraceLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    fn fill(&self, pos: Pos) -> Rgb {
        self.face(pos).fill
    }

    fn face(&self, pos: Pos) -> Face {
        let corner = self.grid.value(pos).map(signed).unwrap_or_default();
        match self.index.and_then(|index| self.table.shown(index, pos)) {
            Some(write) => {
                let value = excerpt(&write.value.to_string(), LONGEST_VALUE);
                self.look(self.standing(write), value, corner)
            }
            None => Face::new(self.palette.floor, String::new(), corner),
        }
    }

    fn legend(&self) -> Legend {
        if self.table.quantity.is_none() {
            return Legend::Caption("What your code has written, which can't be judged".into());
        }
        let key = |standing| self.look(standing, String::new(), String::new());
        Legend::Keys(vec![
            (key(Standing::Right), "Right"),
            (key(Standing::FirstWrong), "First wrong"),
            (key(Standing::Wrong), "Wrong"),
            (key(Standing::Unjudged), "Not final"),
        ])
    }
}

/// Marks the cells that the step has written, and says what belongs in a wrong one.
pub fn paint(board: &Board<'_>, workspace: &Workspace) {
    let lens = board.lens;
    board.outline(lens.cell(workspace.level().cursor()), Color32::from_gray(200));
    board.labels();
    let replay = workspace.replay();
    let writes = replay.map_or(&[][..], Replay::writes);
    for write in writes {
        board.highlight(lens.cell(write.cell), color(board.colors.palette.warning));
    }
    board.start_and_goal();
    if let Some(wrong) = writes.iter().find(|write| write.is_wrong)
        && let Some(table) = replay.and_then(|replay| replay.trace().table.as_ref())
        && let Some(right) = table.right_entry(wrong.cell)
    {
        let down = if lens.side >= ROOM_FOR_CHIP { -12.0 } else { 12.0 };
        let anchor = lens.cell(wrong.cell).center_bottom() + vec2(0.0, down);
        board.chip(anchor, format!("Should be {}", number(right)), board.colors.good);
    }
}
