//! The knight's HP along the route.

use egui::{Align2, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::dungeon::Pos;
use crate::editor::LevelAction;
use crate::solver::Verdict;
use crate::ui::scene::Scene;
use crate::ui::theme::{self, OUTLINE, RADIUS, color};
use crate::ui::{links, widgets};

/// Draws the HP along the route. Returns the cell of it that the pointer is on.
pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>) -> Option<Pos> {
    let verdict = scene.workspace.level().shown_verdict()?;
    let mut hovered = None;
    widgets::divider(ui);
    widgets::section(ui, "HP along the route", |ui| {
        hovered = chart_ui(ui, scene, verdict);
        ui.spacing_mut().item_spacing.y = 2.0;
        // Where healing is wasted, the peak is the maximum, which the chart shows.
        let peak = verdict.waste_sentence().unwrap_or_else(|| verdict.peak_sentence());
        for sentence in [verdict.lowest_sentence(), peak] {
            links::text(ui, scene, &sentence, 12.0, |_| true);
        }
    });
    hovered
}

fn chart_ui(ui: &mut Ui, scene: &mut Scene<'_>, verdict: &Verdict) -> Option<Pos> {
    let (colors, cells, start) = (scene.colors, verdict.route.cells(), i64::from(verdict.start));
    let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::labeled(
            Role::Image,
            true,
            format!("Plot of HP along the route, from {start} at the start"),
        )
    });
    let (painter, font) = (ui.painter_at(frame), theme::regular(10.5));
    painter.rect_filled(frame, RADIUS, colors.well);

    // A long route is drawn by the extremes of each stretch, so no dip is lost.
    let per_stretch = cells.len().div_ceil(frame.width() as usize / 2 + 1);
    let extremes = |stretch: &[i64]| {
        stretch.iter().fold([i64::MAX, 0], |[low, high], &hp| [low.min(hp), high.max(hp)])
    };
    let stretches: Vec<[i64; 2]> = verdict.hp.chunks(per_stretch).map(extremes).collect();
    let highest = stretches.iter().fold(start, |highest, &[_, high]| highest.max(high));
    let top = painter.text(
        frame.min + vec2(7.0, 12.0),
        Align2::LEFT_CENTER,
        highest,
        font.clone(),
        colors.faint,
    );
    let area = Rect::from_min_max(
        pos2(top.right() + 7.0, frame.top() + 12.0),
        frame.max - vec2(10.0, 12.0),
    );
    painter.text(
        pos2(top.right(), area.bottom()),
        Align2::RIGHT_CENTER,
        0,
        font.clone(),
        colors.faint,
    );
    painter.hline(area.x_range(), area.bottom(), Stroke::new(1.0, colors.control_hovered));

    let point = |entered: usize, hp: i64| {
        area.lerp_inside(vec2(
            entered as f32 / cells.len() as f32,
            1.0 - hp as f32 / highest as f32,
        ))
    };
    if verdict.rules.max_hp.is_some_and(|max_hp| i64::from(max_hp) == highest) {
        let ceiling = [area.left_top(), area.right_top()];
        painter.extend(Shape::dashed_line(&ceiling, Stroke::new(1.0, colors.faint), 3.0, 3.0));
    }
    let stretch_points = |(index, [low, high]): (usize, [i64; 2])| {
        [high, low].map(|hp| point(((index + 1) * per_stretch).min(cells.len()), hp))
    };
    let mut points: Vec<Pos2> = [point(0, start)]
        .into_iter()
        .chain(stretches.into_iter().enumerate().flat_map(stretch_points))
        .collect();
    points.dedup_by(|a, b| a.distance_sq(*b) < 1.0);
    painter.line(points, Stroke::new(1.6, colors.accent.ink));
    let at = |pos: Pos| point(pos.moves() + 1, verdict.hp[pos.moves()]);
    painter.circle(
        at(verdict.lowest.0),
        4.0,
        color(colors.palette.warning),
        Stroke::new(1.0, OUTLINE),
    );

    painter.circle(at(verdict.peak.0), 3.0, colors.accent.ink, Stroke::new(1.0, OUTLINE));

    let entered = |pointer: Pos2| {
        ((pointer.x - area.left()) / area.width() * cells.len() as f32).round() as usize
    };
    let hovered =
        response.hover_pos().map(|pointer| cells[entered(pointer).clamp(1, cells.len()) - 1]);
    if response.clicked()
        && let Some(pos) = hovered
    {
        scene.send(LevelAction::GoTo(pos));
    }
    let on_canvas = scene
        .workspace
        .level()
        .display()
        .hovered(scene.workspace.level().document())
        .filter(|pos| cells.get(pos.moves()) == Some(pos));
    if let Some(pos) = hovered.or(on_canvas) {
        painter.vline(at(pos).x, area.y_range(), Stroke::new(1.0, colors.faint));
        painter.circle_filled(at(pos), 3.5, colors.text);
        let reading = painter.layout_no_wrap(
            format!("{} HP after {pos}", verdict.hp[pos.moves()]),
            font,
            colors.text,
        );
        let side = if at(pos).x < area.center().x { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
        let place = side.align_size_within_rect(reading.size(), area.translate(vec2(0.0, -7.0)));
        painter.rect_filled(place.expand(2.0), 3.0, colors.well);
        painter.galley(place.min, reading, colors.text);
    }
    hovered
}
