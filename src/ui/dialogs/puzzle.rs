//! Exporting a puzzle, after seeing how it will play.

use egui::Ui;

use super::form::{Buttons, Form, LABEL_WIDTH};
use crate::editor::OpenFile;
use crate::editor::dialogs::{Field, PuzzleDialog};
use crate::format::Format;
use crate::phrasing::{capitalised, count, excerpt};
use crate::render::Diagram;
use crate::solver::{Greedy, Verdict};
use crate::ui::widgets;

/// How the puzzle will play, and whether each finding is as a puzzle should be. Where a level has
/// no route, there are none.
fn findings(file: &OpenFile, puzzle: &PuzzleDialog) -> Vec<(bool, String)> {
    let mut verdicts = Vec::new();
    for (number, level) in (1..).zip(file.levels()) {
        let Some(start) = puzzle.start_hp(file, level.document()) else { return Vec::new() };
        match Verdict::new(level.grid(), level.document().table(), Some(start)) {
            Some(verdict) => verdicts.push(verdict),
            None => {
                return vec![(
                    false,
                    format!("Level {number} can't be won with its start HP of {start}"),
                )];
            }
        }
    }
    let is_tricky = |verdict: &Verdict| verdict.greedy != Greedy::Survives;
    if let [only] = &verdicts[..] {
        return vec![
            (true, format!("It can be won with {} HP", only.start)),
            (only.is_unique(), only.routes_sentence()),
            (is_tricky(only), only.greedy.to_string()),
        ];
    }
    let finding = |holds: fn(&Verdict) -> bool, of_all: &str, of_others: &str| {
        let others = (1..).zip(&verdicts).filter(|(_, verdict)| !holds(verdict));
        let numbers: Vec<_> = others.map(|(number, _)| format!("{number}")).collect();
        match numbers.len() {
            0 => (true, of_all.into()),
            1 => (false, format!("{of_others} level {}", numbers[0])),
            _ => (false, format!("{of_others} levels {}", excerpt(&numbers.join(", "), 40))),
        }
    };
    vec![
        (true, format!("All {} can be won", count(verdicts.len(), "level"))),
        finding(Verdict::is_unique, "One route survives in each", "Several routes survive in"),
        finding(is_tricky, "Greedy play fails in each", "Greedy play survives"),
    ]
}

pub fn export_puzzle_ui(ui: &mut Ui, form: &mut Form<'_, '_>, puzzle: &PuzzleDialog) {
    let (mut title, mut spare_hp, mut format) =
        (puzzle.title.clone(), puzzle.spare_hp, puzzle.format);
    let (workspace, colors) = (form.scene.workspace, form.scene.colors);
    let (file, document) = (workspace.file(), workspace.level().document());
    form.show(ui, "Export as a puzzle", Buttons::Accept("Export…"), |ui, form| {
        if let (None, None, Some(problem)) = (file.pack(), document.verdict(), puzzle.problem(file))
        {
            let closed = format!("{}. Open a route first.", capitalised(&problem));
            return widgets::callout(ui, colors.bad, closed);
        }
        let field = form.text(ui, "Title", &mut title, "What the player will see first");
        form.start_in(&field);
        form.number(ui, "Spare HP", &mut spare_hp, 0..=i32::MAX);
        widgets::field(ui, "Format", LABEL_WIDTH, |ui| {
            ui.horizontal(|ui| {
                ui.radio_value(&mut format, Format::Html, "Web page");
                ui.radio_value(&mut format, Format::Json, "JSON file");
                ui.radio_value(&mut format, Format::Png, "PNG picture");
            })
            .response
        });
        for (is_good, sentence) in findings(file, puzzle) {
            widgets::callout(ui, if is_good { colors.good } else { colors.warning }, sentence);
        }
        if let Some((start, granted)) =
            puzzle.start_hp(file, document).zip(document.details().start_hp)
            && start != document.table().rules().start(granted)
        {
            ui.weak(format!(
                "The puzzle gets {start} HP in place of this dungeon's start HP of {granted}."
            ));
        }
        if puzzle.format == Format::Png && !Diagram::has_numbers(workspace.grid().size()) {
            widgets::callout(
                ui,
                colors.warning,
                "At this size the picture has no numbers, so it can be played only in Dungeon Lab.",
            );
        }
        if let Some(problem) = puzzle.problem(workspace.file()) {
            widgets::callout(ui, colors.bad, capitalised(&problem));
        }
        ui.weak(match puzzle.format {
            Format::Html => {
                "One file that plays in any browser, on a phone too. It needs no network. Players can save their results in it, and send them to you."
            }
            Format::Png => "It shows the cell values only, and opens into Play in Dungeon Lab.",
            _ => "It opens straight into Play in Dungeon Lab.",
        });
    });
    form.set(Field::Text, &puzzle.title, title);
    form.set(Field::Number, &puzzle.spare_hp, spare_hp);
    form.set(Field::Format, &puzzle.format, format);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;
    use crate::ui::App;

    #[test]
    fn the_findings_for_a_pack_cover_every_level() {
        let levels = ["[[0,2,-9],[1,-9,0],[0,0,0]]", "[[0,0],[0,0]]", "[[0,-5],[0,0]]"];
        let app = App::detached(&Default::default(), levels.map(|it| grid(it).into()).into(), None);
        let puzzle = PuzzleDialog::new(app.workspace.file());
        let expected = [
            (true, "All 3 levels can be won"),
            (false, "Several routes survive in level 2"),
            (false, "Greedy play survives levels 2, 3"),
        ];
        assert_eq!(findings(app.workspace.file(), &puzzle), expected.map(|(a, b)| (a, b.into())));
    }
}
