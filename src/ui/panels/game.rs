//! The puzzle's text, how the run stands, and the help on offer.

use egui::{RichText, Ui, vec2};

use crate::editor::{Command, Difficulty, Game, ShownHelp, Workspace};
use crate::phrasing::{count, excerpt, number, signed};
use crate::play::{Help, Hint, RunState};
use crate::ui::scene::Scene;
use crate::ui::theme::{self, Colors, Tone};
use crate::ui::{links, widgets};

fn state(workspace: &Workspace, game: &Game, colors: &Colors) -> (String, Tone) {
    let (run, knight) = (game.run(), game.run().knight());
    match game.state() {
        _ if workspace.level().document().verdict().is_none() => {
            let cause = match run.max_hp() {
                Some(max_hp) => format!("there is no route under its maximum of {max_hp} HP"),
                None => "walls close every way".into(),
            };
            (format!("This dungeon can't be won: {cause}."), colors.bad)
        }
        _ if !run.is_winnable(workspace.level().document().table()) => {
            (format!("This dungeon can't be won with {} HP.", run.start()), colors.bad)
        }
        RunState::Walking => {
            let mut rules = format!("The knight sets out with {} HP. ", run.start());
            rules += "Move right or down to the princess, and never let it fall to 0.";
            if let Some(max_hp) = run.max_hp() {
                rules += &format!(" It never rises above {max_hp}.");
            }
            (rules, Tone { ink: colors.text, fill: colors.well })
        }
        RunState::Won => {
            let reward =
                if workspace.file().hides_solution() { reward(game.help()) } else { String::new() };
            (
                format!("You won! He reaches the princess with {} HP.{reward}", knight.hp),
                colors.good,
            )
        }
        RunState::Dead => (format!("The knight has fallen at {}.", knight.pos), colors.bad),
        RunState::Stuck => {
            (format!("A dead end: there is no way on from {}.", knight.pos), colors.bad)
        }
    }
}

fn reward(help: Help) -> String {
    let remark = match (help.has_had_hint, help.has_stepped_back) {
        _ if help.has_given_up => "Giving up cost two.",
        (false, false) => "No hint, and no step back.",
        (true, false) => "A hint cost one.",
        (false, true) => "Stepping back cost one.",
        (true, true) => "A hint and a step back cost one each.",
    };
    format!("\n{}  {remark}", widgets::stars(help.stars()))
}

fn help(game: &Game) -> Option<String> {
    Some(match game.reveal() {
        Some(ShownHelp::Hint(Hint::Go(direction))) => format!("It is safe to go {direction}."),
        Some(ShownHelp::Hint(Hint::StepBack(moves))) => {
            format!("This run can't be won. Step back {}.", count(moves, "move"))
        }
        Some(ShownHelp::FatalMove(number)) => {
            format!("The run was doomed by move {number}, into {}.", game.run().trail()[number].pos)
        }
        None if game.has_just_restarted() => "Step Back undoes the restart.".into(),
        None if game.help().has_given_up => "The yellow line is a route that survives.".into(),
        None => return None,
    })
}

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, game: &Game) {
    let (workspace, details) = (scene.workspace, &scene.workspace.level().document().details());
    widgets::section(
        ui,
        if workspace.file().hides_solution() { "Puzzle" } else { "Playtest" },
        |ui| {
            let title =
                if details.title.is_empty() { "Rescue the princess" } else { &details.title };
            ui.label(RichText::new(excerpt(title, 200)).font(theme::bold(20.0)));
            if !details.author.is_empty() {
                ui.weak(format!("by {}", excerpt(&details.author, 200)));
            }
            if !details.notes.is_empty() {
                egui::ScrollArea::vertical()
                    .max_height(160.0)
                    .show(ui, |ui| ui.label(widgets::manageable(&details.notes)));
            }
        },
    );
    widgets::divider(ui);
    widgets::section(ui, "This run", |ui| {
        let (text, tone) = state(workspace, game, scene.colors);
        links::callout(ui, scene, tone, &text);
        let knight = game.run().knight();
        if let Some(value) = workspace.grid().value(knight.pos) {
            let kind = workspace.file().named(workspace.level()).kind_at(knight.pos);
            let name = kind.map(|it| excerpt(&it.name, 40) + ", ").unwrap_or_default();
            let (before, after) = (game.run().hp_on_arrival(), number(knight.hp));
            let mut line = format!("His cell is {name}{}: {before} HP → {after} HP", signed(value));
            if let wasted @ 1.. = game.run().wasted(workspace.grid()) {
                line += &format!(", with {wasted} wasted");
            }
            ui.weak(line);
        }
        let offer = [Command::TryAgain, Command::GoOn]
            .into_iter()
            .find(|&command| workspace.can_run(command));
        if let Some(command) = offer {
            scene.control(
                ui,
                command,
                widgets::primary(&command.label(), scene.colors)
                    .min_size(vec2(ui.available_width(), 30.0)),
            );
        }
        if workspace.can_run(Command::ShowFatalMove) {
            priced_row(ui, scene, game, &[Command::ShowFatalMove]);
        }
        priced_row(ui, scene, game, &[Command::MoveBack, Command::Restart]);
        priced_row(ui, scene, game, &[Command::Hint, Command::GiveUp]);
        if let Some(help) = help(game) {
            links::callout(ui, scene, scene.colors.warning, &help);
        }
    });
    widgets::divider(ui);
    if !workspace.file().hides_solution() {
        return widgets::section(ui, "More", |ui| scene.button_row(ui, &[Command::EndPlaytest]));
    }
    widgets::section(ui, "More", |ui| {
        scene.button_row(ui, &[Command::SaveResults]);
        scene.button_row(ui, &[Command::Gallery]);
    });
    widgets::divider(ui);
    widgets::section(ui, "New puzzle", |ui| {
        scene.button_row(ui, &Difficulty::ALL.map(Command::NewPuzzle))
    });
}

/// Buttons of equal width, each with the stars that it would cost now.
fn priced_row(ui: &mut Ui, scene: &mut Scene<'_>, game: &Game, commands: &[Command]) {
    let (workspace, width) = (scene.workspace, widgets::share_of_width(ui, commands.len()));
    ui.horizontal(|ui| {
        for &command in commands {
            let cost = workspace.player().cost(workspace.file(), |help| match command {
                Command::MoveBack => help.has_stepped_back |= game.run().trail().len() > 2,
                Command::Hint | Command::ShowFatalMove => help.has_had_hint = true,
                Command::GiveUp => help.has_given_up = true,
                _ => {}
            });
            let mut label = command.label().to_string();
            if cost > 0 && workspace.can_run(command) {
                label += &format!("  −{cost}★");
            }
            scene.control(ui, command, widgets::centered(label).min_size(vec2(width, 28.0)));
        }
    });
}
