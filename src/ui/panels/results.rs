//! What players' results say of the level on show, and whose they are.

use egui::{Align, Button, Label, Layout, RichText, Ui};
use lucide_icons::Icon;

use crate::dungeon::Direction;
use crate::editor::{Command, ResultsAction};
use crate::phrasing::{capitalised, count, listed, unbroken};
use crate::playtest::{Record, Tally, WrongTurn};
use crate::ui::scene::Scene;
use crate::ui::{links, theme, widgets};

const LISTED_TURNS: usize = 3;
const LISTED_PLAYERS: usize = 200;

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, tally: &Tally) {
    widgets::section(ui, "Results of this level", |ui| {
        if tally.records.is_empty() {
            ui.label("Nobody has played it as it is now.");
        } else {
            findings_ui(ui, scene, tally);
        }
        if tally.set_aside > 0 {
            let players = count(tally.set_aside, "player");
            let text = format!(
                "The level that {players} played here has changed or gone. Those attempts are set aside."
            );
            widgets::callout(ui, scene.colors.warning, text);
        }
    });
    widgets::divider(ui);
    widgets::section(ui, "Players", |ui| players_ui(ui, scene, tally));
    widgets::divider(ui);
}

fn findings_ui(ui: &mut Ui, scene: &mut Scene<'_>, tally: &Tally) {
    let (document, players) = (scene.workspace.level().document(), tally.records.len());
    let first_tries = format!("{} of {players} won at the first try", tally.first_try_wins());
    ui.label(RichText::new(first_tries).font(theme::bold(17.0)));
    let winners = tally.records.iter().filter(|record| record.wins > 0).count();
    ui.weak(format!("{winners} won in the end. {} in all.", count(tally.attempts(), "attempt")));
    let usual = document
        .details()
        .start_hp
        .or(document.answer().hp())
        .map(|hp| document.table().rules().start(hp));
    let starts: std::collections::BTreeSet<_> = tally.records.iter().map(|it| it.start).collect();
    if starts.iter().any(|&start| Some(start) != usual) {
        ui.weak(format!(
            "They started with {} HP.",
            listed(starts.iter().map(ToString::to_string))
        ));
    }
    for (index, turn) in tally.wrong_turns().iter().take(LISTED_TURNS).enumerate() {
        let sentence = unbroken(&sentence(turn));
        if index == 0 {
            links::callout(ui, scene, scene.colors.warning, &sentence);
        } else {
            links::label(ui, scene, &sentence);
        }
    }
}

fn sentence(&WrongTurn { into, fork, other_fork, attempts, players }: &WrongTurn) -> String {
    let (players, attempts) = (count(players, "player"), count(attempts, "attempt"));
    let turn = match other_fork {
        Some(other) => format!("At {fork} and {other}, {players} went"),
        None => format!("At {fork}, {players} went {}", Direction::between(fork, into)),
    };
    format!("{turn} into {into}, which doomed {attempts}.")
}

fn outcome(record: &Record) -> String {
    match record.first_win {
        Some(1) => "won at once".into(),
        Some(number) => format!("won on try {number}"),
        None => format!("no win in {}", record.attempts),
    }
}

fn players_ui(ui: &mut Ui, scene: &mut Scene<'_>, tally: &Tally) {
    let workspace = scene.workspace;
    let (players, level) =
        (workspace.playtests().players(workspace.file()), workspace.file().level_index());
    // The records are in the order of the results that count for this level.
    let mut records = tally.records.iter();
    for (results, standing) in players.iter().take(LISTED_PLAYERS) {
        let record = if standing.counted.contains(&level) { records.next() } else { None };
        let state = match record {
            Some(record) => outcome(record),
            None if standing.damage.is_some() => "damaged".into(),
            None if standing.set_aside.contains(&(level + 1)) => "set aside".into(),
            None => "didn't play it".into(),
        };
        let name = results.player_name();
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let remove = ui.add(Button::new(widgets::icon(Icon::X)).frame(false));
                let label = format!("Remove the results of {name}");
                if remove.accessible_name(&label).on_hover_text(&label).clicked() {
                    scene.send(ResultsAction::AskToRemove(vec![(*results).clone()]));
                }
                let state = ui.weak(state);
                if let Some(damage) = &standing.damage {
                    state.on_hover_text(capitalised(damage));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(&name).truncate())
                });
            });
        });
    }
    if let more @ 1.. = players.len().saturating_sub(LISTED_PLAYERS) {
        ui.weak(format!("and {more} more"));
    }
    ui.horizontal_wrapped(|ui| {
        if workspace.can_run(Command::Overview) {
            scene.control(ui, Command::Overview, widgets::centered("All Levels…"));
        }
        scene.control(ui, Command::RemoveResults, widgets::centered("Remove All…"));
    });
}
