//! `fit`.

use super::files::{Opened, name};
use super::{Failure, note};
use crate::authoring::Fit;
use crate::dungeon::{Dungeon, Grid, NamedGrid};
use crate::phrasing::count;
use crate::progress::Progress;

/// The most changed cells that are listed for one level.
const MOST_LISTED: usize = 20;

/// Mends the broken intents of the chosen levels, and notes what changes. It fails unless all of
/// them can be mended.
pub(super) fn fit(opened: &mut Opened<'_>, any_values: bool) -> Result<(), Failure> {
    let mut notes = Vec::new();
    let (mut intents, mut failures) = (0, 0);
    for index in opened.chosen_levels() {
        let Some(level) = opened.contents.level(index) else { continue };
        let Some(fit) = Fit::of(&level, any_values) else { continue };
        intents += 1;
        match fit.apply(&level.grid, &Progress::default()) {
            Ok(grid) if grid == level.grid => {}
            Ok(grid) => {
                notes.extend(describe(&opened.level_name(index), &fit, &level, &grid));
                opened.contents.levels_mut()[index].grid = grid;
            }
            Err(cause) => {
                note(format_args!("{}: {cause}", opened.level_name(index)));
                failures += 1;
            }
        }
    }
    let file = name(opened.path);
    if failures > 0 {
        let levels = count(failures, "level");
        return Err(Failure::Impossible(format!(
            "{file}: {levels} can't be mended, so nothing is written"
        )));
    }
    if notes.is_empty() {
        let why = if intents == 0 { "there is no intent to fit" } else { "no intent is broken" };
        note(format_args!("{file}: {why}, so no cell changes"));
    }
    for text in notes {
        note(text);
    }
    Ok(())
}

/// The notes for a level that has been mended: its changed cells, and then the side effects.
fn describe(name: &str, fit: &Fit, level: &Dungeon, grid: &Grid) -> Vec<String> {
    let before = level.named();
    let after = NamedGrid { grid, ..before };
    let changed = || grid.changed_cells(&level.grid);
    let total = changed().count();
    let mut lines = vec![format!("{name}: {} changed", count(total, "cell"))];
    for pos in changed().take(MOST_LISTED) {
        let change = before.change_at(after, pos).replace(char::is_control, " ");
        lines.push(format!("  {pos} {change}"));
    }
    if total > MOST_LISTED {
        lines.push(format!("  and {}", count(total - MOST_LISTED, "other cell")));
    }
    let mut notes = vec![lines.join("\n")];
    let start = level.details.start_hp;
    for effect in fit.side_effects(&level.grid, grid, start) {
        notes.push(format!("{name}: fitting {effect}"));
    }
    if let Some(start) = start
        && start < fit.intent.hp
    {
        notes.push(format!("{name}: start_hp is {start}, which is too low to win"));
    }
    notes
}
