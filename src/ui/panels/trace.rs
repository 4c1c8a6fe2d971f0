//! The user's own code as it runs: the finding, the source, the step and the variables.

use egui::{Align, Align2, Color32, Frame, Label, RichText, Role, ScrollArea, Sense, Ui};
use egui::{CursorIcon, WidgetInfo, vec2};

use crate::editor::{Command, LessonAction, Replay};
use crate::phrasing::{excerpt, grouped, number};
use crate::trace::{Trace, TracedTable, Write};
use crate::ui::scene::Scene;
use crate::ui::{links, theme, widgets};

/// The height that is kept under the source for the step and its variables.
const ROOM_FOR_VARIABLES: f32 = 160.0;
const LEAST_SOURCE_HEIGHT: f32 = 150.0;
/// The most lines that are laid out before the one that runs, and the most after it.
const LINES_IN_REACH: usize = 400;
const LONGEST_LINE: usize = 400;
const WRITES_LISTED: usize = 2;
const CODE_SIZE: f32 = 12.0;
/// The width of the line numbers.
const GUTTER: f32 = 32.0;
/// The width of a space in an indent. A narrow one leaves room for the code.
const INDENT: f32 = 3.5;

/// What is wrong, or else what can be said of the table.
pub fn finding_ui(ui: &mut Ui, scene: &mut Scene<'_>, trace: &Trace) {
    if let Some(finding) = &trace.finding {
        links::callout(ui, scene, scene.colors.warning, &finding.sentence);
    }
    match &trace.table {
        Some(TracedTable { convention: Some(convention), .. }) => drop(ui.weak(convention)),
        None if trace.finding.is_none() => {
            ui.weak("It has no table with an entry for each cell, so only its lines are shown.");
        }
        _ => {}
    }
    if trace.is_cut_short {
        ui.weak(format!("The trace ends after {} steps.", grouped(trace.steps.len() as u64)));
    }
}

/// The source and the step. They share the `height` that is left in the panel.
pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, replay: &Replay, height: f32) {
    let source_height = (height - ROOM_FOR_VARIABLES).max(LEAST_SOURCE_HEIGHT);
    Frame::new().fill(scene.colors.well).corner_radius(theme::RADIUS).inner_margin(4).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().id_salt("source").auto_shrink([false, true]);
            let area = area.max_height(source_height).min_scrolled_height(source_height);
            area.show(ui, |ui| source_ui(ui, scene, replay));
        },
    );
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            if replay.mistake().is_some() {
                let command = Command::GoToMistake;
                scene.control(ui, command, widgets::centered(command.label()));
            }
            ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(place(replay)).weak()).truncate());
            });
        });
    });
    writes_ui(ui, scene, replay);
    variables_ui(ui, scene, replay);
}

fn place(replay: &Replay) -> String {
    let Some(step) = replay.step() else { return "Nothing has run yet.".into() };
    format!("Line {}, in {}", step.line, excerpt(&step.function, 40))
}

fn source_ui(ui: &mut Ui, scene: &mut Scene<'_>, replay: &Replay) {
    let trace = replay.trace();
    let running = replay.step().map(|step| step.line);
    let in_focus = running.or(trace.steps.first().map(|step| step.line)).unwrap_or(1);
    // The lines that a finding blames. The one that only stores their result is not among them.
    let faulty = match &trace.finding {
        Some(finding) if !finding.suspects.is_empty() => finding.suspects.clone(),
        Some(finding) if finding.blames_line => vec![trace.steps[finding.step].line],
        _ => Vec::new(),
    };

    let now = (replay.id(), replay.taken());
    let before = widgets::followed(ui, now);

    let lines = (1..).zip(trace.source.text.lines());
    for (line, code) in lines.skip(in_focus.saturating_sub(LINES_IN_REACH)).take(2 * LINES_IN_REACH)
    {
        let colors = scene.colors;
        let (fill, ink) = if faulty.contains(&line) {
            (colors.bad.fill, colors.bad.ink)
        } else if running == Some(line) {
            (colors.warning.fill, colors.warning.ink)
        } else {
            (Color32::TRANSPARENT, colors.text)
        };
        let row = line_ui(ui, line, code, [fill, ink, colors.faint]);
        if running == Some(line) {
            let edge = egui::Stroke::new(1.0, colors.warning.ink);
            ui.painter().rect_stroke(row.rect, 3.0, edge, egui::StrokeKind::Inside);
        }
        if line == in_focus && before != Some(now) {
            let is_new = before.is_none_or(|(replay, _)| replay != now.0);
            ui.scroll_to_rect(row.rect.expand(24.0), is_new.then_some(Align::Center));
        }
        if row.hovered()
            && let Some(taken) = replay.next_run_of(line)
        {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            if row.clicked() {
                scene.send(LessonAction::GoTo(taken as u64));
            }
        }
    }
}

/// One numbered line of code, which wraps under its own indent.
fn line_ui(
    ui: &mut Ui,
    line: usize,
    code: &str,
    [fill, ink, faint]: [Color32; 3],
) -> egui::Response {
    let (width, font) = (ui.available_width(), egui::FontId::monospace(CODE_SIZE));
    let blanks = code.chars().take_while(|c| c.is_whitespace());
    let spaces: usize = blanks.map(|blank| if blank == '\t' { 4 } else { 1 }).sum();
    let left = GUTTER + (INDENT * spaces as f32).min(width / 3.0);
    let code = excerpt(&code.trim().replace('\t', " "), LONGEST_LINE);
    let galley = ui.painter().layout(code, font.clone(), ink, width - left - 10.0);
    let (row, response) = ui.allocate_exact_size(vec2(width, galley.size().y + 3.0), Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, format!("Line {line}: {}", galley.text()))
    });
    let painter = ui.painter();
    painter.rect_filled(row, 3.0, fill);
    painter.text(row.min + vec2(GUTTER - 8.0, 1.5), Align2::RIGHT_TOP, line, font, faint);
    painter.galley(row.min + vec2(left, 1.5), galley, ink);
    response
}

fn writes_ui(ui: &mut Ui, scene: &mut Scene<'_>, replay: &Replay) {
    let Some(table) = &replay.trace().table else { return };
    let mut writes: Vec<_> = replay.writes().iter().collect();
    writes.sort_by_key(|write| !write.is_wrong);
    let mut sentences: Vec<_> =
        writes.iter().take(WRITES_LISTED).map(|write| describe(write, table)).collect();
    if writes.len() > WRITES_LISTED {
        sentences.push(format!("It fills {} more.", writes.len() - WRITES_LISTED));
    }
    if sentences.is_empty() {
        ui.weak("No cell gets a value.");
    } else {
        links::label(ui, scene, &sentences.join(" "));
    }
}

fn describe(write: &Write, table: &TracedTable) -> String {
    let gets = format!("{} gets {}", write.cell, write.value);
    match table.right_entry(write.cell) {
        Some(right) if write.is_wrong => format!("{gets}, where {} belongs.", number(right)),
        Some(right) if write.value.number() == Some(right) => format!("{gets}, which is right."),
        _ => format!("{gets}."),
    }
}

fn variables_ui(ui: &mut Ui, scene: &Scene<'_>, replay: &Replay) {
    let Some(step) = replay.step().filter(|step| !step.locals.is_empty()) else { return };
    ui.add_space(6.0);
    ui.label(RichText::new("VARIABLES, AS THE LINE STARTS").font(theme::bold(11.0)).weak());
    let code = |ink| egui::TextFormat::simple(egui::FontId::monospace(CODE_SIZE), ink);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(16.0, 2.0);
        for local in &step.locals {
            let mut text = egui::text::LayoutJob::default();
            text.append(&format!("{} = ", excerpt(&local.name, 30)), 0.0, code(scene.colors.faint));
            text.append(&local.text, 0.0, code(scene.colors.text));
            // Laid out beforehand, a variable goes to the next row whole.
            text.wrap.max_width = ui.max_rect().width();
            ui.label(ui.painter().layout_job(text));
        }
    });
}
