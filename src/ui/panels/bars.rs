//! The controls over the canvas: the views, the stepper, or the HP bar.

use egui::{
    Align2, Button, Rect, RichText, Role, Sense, Slider, SliderClamping, Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use crate::dungeon::Hp;
use crate::editor::{Command, Game, Lesson, LessonAction, LevelAction, Mode, Playback, Replay};
use crate::phrasing::grouped;
use crate::ui::scene::Scene;
use crate::ui::theme::{self, color};
use crate::ui::widgets;

const ROOM_FOR_VIEWS: f32 = 640.0;
const ROOM_FOR_RESULTS: f32 = 60.0;
const ROOM_FOR_SWITCHES: f32 = 360.0;
const ROOM_FOR_SLIDER: f32 = 170.0;

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    match scene.workspace.level().mode() {
        Mode::Design(_) => views_ui(ui, scene),
        Mode::Inspect(_) if scene.workspace.own_code().is_some() => {
            replay_ui(ui, scene, scene.workspace.replay())
        }
        Mode::Inspect(lesson) => lesson_ui(ui, scene, lesson),
        Mode::Play(game) => hp_bar_ui(ui, scene, game),
    }
}

/// One row whatever the view, so that the grid stays where it is.
fn views_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    use Command::*;
    let (view, room) = (scene.workspace.level().display().view, ui.available_width());
    let shows_results = ShowResults.is_on(scene.workspace);
    let menu = |name| (name, widgets::icon(Icon::ChevronDown));
    ui.horizontal(|ui| {
        widgets::group(ui, scene.colors.panel, |ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = scene.colors.panel;
            ui.spacing_mut().button_padding.x = 8.0;
            let mut views = crate::render::View::ALL.map(View).to_vec();
            let mut room_for_views = ROOM_FOR_VIEWS;
            if scene.workspace.can_run(ShowResults) {
                views.push(ShowResults);
                room_for_views += ROOM_FOR_RESULTS;
            }
            if room < room_for_views {
                let name = if shows_results { "Results" } else { view.name() };
                ui.menu_button(menu(name), |ui| scene.menu_items(ui, views));
            } else {
                for view in views {
                    scene.choice(ui, view);
                }
            }
            // They are in the View menu too.
            if room >= ROOM_FOR_SWITCHES {
                let switches = [
                    ToggleRoute,
                    ToggleRunnerUp,
                    ToggleGreedy,
                    ToggleWrongTurn,
                    ToggleLogScale,
                    ToggleScaleToView,
                ];
                ui.menu_button(menu("Show"), |ui| scene.menu_items(ui, switches));
            }
        });
        if view.has_starting_hp() && !shows_results {
            starting_hp_ui(ui, scene);
        }
    });
}

fn starting_hp_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let workspace = scene.workspace;
    let before = workspace.level().display().start_hp(workspace.level().document()).get();
    // With the table's highest entry and more, the picture hardly changes any further.
    let highest =
        workspace.level().document().table().finite_range().map_or(0, |range| *range.end());
    let top = highest
        .max(workspace.level().document().answer().hp().map_or(0, Hp::get).saturating_mul(2))
        .max(10);
    let top = workspace.level().document().max_hp().map_or(top, Hp::get);
    let mut hp = before;
    let room = ui.available_width();
    if room >= ROOM_FOR_SLIDER {
        ui.add_space(4.0);
        ui.weak("HP");
        let slider = Slider::new(&mut hp, 1..=top).clamping(SliderClamping::Edits);
        widgets::slider(ui, slider, (room - 150.0).clamp(30.0, 280.0))
            .accessible_name("Starting HP");
    }
    // With no route there is no minimum, and the most HP is too long a number to show.
    let is_endless = before == i32::MAX;
    let spelled = move |hp: f64, _| if is_endless { "∞".into() } else { hp.to_string() };
    let exact = widgets::number(ui, &mut hp, |ui, number| {
        ui.add(number.range(1..=i32::MAX).speed(0.2).custom_formatter(spelled))
    });
    exact.accessible_name("Starting HP, exactly").on_hover_text("The starting HP");
    if room >= ROOM_FOR_SLIDER {
        let reset = Button::new(widgets::icon(Icon::RotateCcw)).frame(false);
        let reset = ui.add_enabled(workspace.level().display().survival_hp.is_some(), reset);
        if reset.accessible_name("Minimum").on_hover_text("Back to the minimum").clicked() {
            scene.send(LevelAction::SetSurvivalHp(None));
        }
    }
    if hp != before {
        scene.send(LevelAction::SetSurvivalHp(Some(Hp::clamped(hp.into()))));
    }
}

fn lesson_ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson) {
    let stepper = lesson.stepper();
    let length = match stepper.length() {
        Some(Ok(length)) => grouped(length),
        Some(Err(_)) => "over 50 million".into(),
        None => "…".into(),
    };
    playback_ui(ui, scene, lesson.playback());
    let is_endless = !matches!(stepper.length(), Some(Ok(_)));
    scrubber_ui(ui, scene, lesson.target(), stepper.horizon(), is_endless);
    caption_ui(ui, format!("Step {} of {length}", grouped(stepper.taken())));
}

/// The same controls for the user's own code. They keep their room while there is no trace.
fn replay_ui(ui: &mut Ui, scene: &mut Scene<'_>, replay: Option<&Replay>) {
    let [taken, length] =
        replay.map_or([0, 1], |it| [it.taken(), it.trace().steps.len()]).map(|it| it as u64);
    ui.add_enabled_ui(replay.is_some(), |ui| {
        playback_ui(ui, scene, replay.map(Replay::playback).unwrap_or_default());
        scrubber_ui(ui, scene, taken, length, false);
        let caption = match replay {
            Some(_) => format!("Step {} of {}", grouped(taken), grouped(length)),
            None => "No steps".into(),
        };
        caption_ui(ui, caption);
    });
}

fn playback_ui(ui: &mut Ui, scene: &mut Scene<'_>, playback: Playback) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = scene.colors.panel;
        scene.icon_button(ui, Command::FirstStep, Icon::SkipBack);
        scene.icon_button(ui, Command::StepBack, Icon::ChevronLeft);
        scene.icon_button(
            ui,
            Command::PlayPause,
            if playback.is_playing() { Icon::Pause } else { Icon::Play },
        );
        scene.icon_button(ui, Command::StepForward, Icon::ChevronRight);
        scene.icon_button(ui, Command::LastStep, Icon::SkipForward);
        ui.add_space(12.0);
        let mut speed = playback.speed();
        let slider = Slider::new(&mut speed, 1.0..=1_000_000.0).logarithmic(true).max_decimals(0);
        if widgets::slider(ui, slider, 80.0).accessible_name("Speed").changed() {
            scene.send(LessonAction::SetSpeed(speed));
        }
        ui.add_space(5.0);
        ui.add(
            egui::Label::new(
                RichText::new(format!("{} a second", grouped(speed as u64))).small().weak(),
            )
            .extend(),
        );
    });
}

fn scrubber_ui(ui: &mut Ui, scene: &mut Scene<'_>, mut step: u64, last: u64, is_endless: bool) {
    let scrubber = Slider::new(&mut step, 0..=last).logarithmic(is_endless).smart_aim(false);
    if widgets::slider(ui, scrubber, ui.available_width()).accessible_name("Step").changed() {
        scene.send(LessonAction::GoTo(step));
    }
}

fn caption_ui(ui: &mut Ui, caption: String) {
    ui.add_space(-3.0);
    ui.label(RichText::new(caption).small().weak());
}

fn hp_bar_ui(ui: &mut Ui, scene: &Scene<'_>, game: &Game) {
    let (colors, hp) = (scene.colors, game.run().knight().hp.max(0));
    let run = game.run();
    let peak = || run.trail().iter().map(|stop| stop.hp).fold(run.start().into(), i64::max);
    let most = run.max_hp().map_or_else(peak, i64::from);
    let of_maximum = run.max_hp().map(|max_hp| format!(" / {max_hp}")).unwrap_or_default();
    let text = format!("{hp}{of_maximum} HP");
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &text));
    let share = ui.ctx().animate_value_with_time(response.id, hp as f32 / most as f32, 0.25);
    let is_low = hp * 4 <= most;
    let (fill, ink) = if is_low {
        (colors.palette.damage, colors.bad.ink)
    } else {
        (colors.palette.healing, colors.healing.ink)
    };

    let row = Rect::from_center_size(row.center(), vec2(row.width().min(520.0), row.height()));
    let painter = ui.painter();
    painter.text(
        row.left_center(),
        Align2::LEFT_CENTER,
        Icon::Heart.unicode(),
        theme::icons(22.0),
        ink,
    );
    painter.text(row.right_center(), Align2::RIGHT_CENTER, text, theme::bold(20.0), ink);
    let number_width = 46.0 + 13.0 * (most.to_string().len().max(2) + of_maximum.len()) as f32;
    let track = Rect::from_x_y_ranges(
        row.left() + 32.0..=(row.right() - number_width).max(row.left() + 32.0),
        row.center().y - 8.0..=row.center().y + 8.0,
    );
    painter.rect_filled(track, 8.0, colors.control_hovered);
    if share > 0.0 {
        painter.rect_filled(
            track.with_max_x(track.left() + (track.width() * share).max(8.0)),
            8.0,
            color(fill),
        );
    }
}
