//! A pack's difficulty curve: each level's foresight, with its minimum HP as a second line.

use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::form::Form;
use super::preview;
use crate::editor::{DialogAction, Document, FileAction};
use crate::solver::Foresight;
use crate::ui::theme::{self, Colors};

/// With more levels than this, only those with a remark get a mark.
const MOST_DOTTED: usize = 60;

/// What the curve shows of one level.
struct Point {
    /// Its foresight, with one more than the most for any that is further.
    foresight: Option<usize>,
    hp: Option<i32>,
    is_easier: bool,
    has_tie: bool,
}

fn points<'a>(documents: impl Iterator<Item = &'a Document>) -> Vec<Point> {
    let mut before = None;
    let point = |document: &Document| {
        let foresight = document.foresight();
        let is_easier = foresight.zip(before).is_some_and(|(own, before)| own < before);
        before = foresight.or(before);
        Point {
            foresight: foresight.map(|it| it.number().into()),
            hp: document.answer().finite(),
            is_easier,
            has_tie: document.verdict().is_some_and(|verdict| !verdict.has_gap(1)),
        }
    };
    documents.map(point).collect()
}

impl Point {
    fn remarks(&self) -> impl Iterator<Item = &'static str> {
        let all = [
            (self.foresight.is_none(), "can't be won"),
            (self.is_easier, "easier than the one before"),
            (self.has_tie, "two routes tie"),
        ];
        all.into_iter().filter(|&(is_so, _)| is_so).map(|(_, remark)| remark)
    }
}

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>) {
    let (file, colors) = (form.scene.workspace.file(), form.scene.colors);
    let frame = preview::frame(ui, colors, 150.0);
    let response = ui.interact(frame, ui.scope_id().with("curve"), Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Difficulty curve"));
    let points = points(file.levels().iter().map(|level| level.document()));
    let furthest = points.iter().filter_map(|it| it.foresight).fold(4, usize::max);
    let highest = points.iter().filter_map(|it| it.hp).fold(1, i32::max);

    let painter = &ui.painter_at(frame);
    let top = frame.top() + 40.0;
    let furthest_label =
        if furthest > Foresight::MOST_MOVES { "12+".into() } else { furthest.to_string() };
    let left = write(
        painter,
        pos2(frame.left() + 8.0, top),
        Align2::LEFT_CENTER,
        &furthest_label,
        colors.accent.ink,
    );
    let right = write(
        painter,
        pos2(frame.right() - 8.0, top),
        Align2::RIGHT_CENTER,
        &format!("{highest} HP"),
        colors.faint,
    );
    let area = Rect::from_min_max(
        pos2(left.right() + 10.0, top),
        pos2(right.left() - 10.0, frame.bottom() - 14.0),
    );
    write(painter, pos2(left.right(), area.bottom()), Align2::RIGHT_CENTER, "0", colors.faint);
    painter.hline(area.x_range(), area.bottom(), (1.0, colors.control_hovered));
    legend(painter, frame, colors);

    let at = |index: usize, height: f32| {
        area.lerp_inside(vec2((index as f32 + 0.5) / points.len() as f32, 1.0 - height))
    };
    let on_curve =
        |index: usize| at(index, points[index].foresight.unwrap_or(0) as f32 / furthest as f32);
    let by_hp = (0..points.len())
        .filter_map(|index| Some(at(index, points[index].hp? as f32 / highest as f32)));
    painter.extend(Shape::dashed_line(
        &Vec::from_iter(by_hp),
        Stroke::new(1.2, colors.faint),
        4.0,
        3.0,
    ));
    let winnable = (0..points.len()).filter(|&index| points[index].foresight.is_some());
    painter.line(winnable.map(on_curve).collect(), Stroke::new(1.8, colors.accent.ink));
    for (index, point) in points.iter().enumerate() {
        if point.foresight.is_none() {
            painter.circle_filled(on_curve(index), 3.5, colors.bad.ink);
        } else if point.is_easier {
            easier_mark(painter, on_curve(index), colors);
        } else if points.len() <= MOST_DOTTED {
            painter.circle_filled(on_curve(index), 3.5, colors.accent.ink);
        }
        if point.has_tie {
            tie_mark(painter, on_curve(index), colors);
        }
    }

    let Some(pointer) = response.hover_pos() else { return };
    let index = (((pointer.x - area.left()) / area.width() * points.len() as f32) as usize)
        .min(points.len() - 1);
    painter.circle_stroke(on_curve(index), 10.0, (1.5, colors.text));
    let document = file.levels()[index].document();
    let figures = document
        .foresight()
        .map(|it| format!("foresight {}, {} HP", it.label(), document.answer()));
    let facts: Vec<_> =
        figures.into_iter().chain(points[index].remarks().map(String::from)).collect();
    if response
        .on_hover_text_at_pointer(format!("{}: {}", file.level_name(index), facts.join("; ")))
        .clicked()
    {
        form.scene.send(DialogAction::Dismiss);
        form.scene.send(FileAction::ShowLevel(index));
    }
}

fn write(painter: &Painter, at: Pos2, align: Align2, text: &str, ink: Color32) -> Rect {
    painter.text(at, align, text, theme::regular(11.0), ink)
}

fn easier_mark(painter: &Painter, at: Pos2, colors: &Colors) {
    let corners = [vec2(-5.5, -4.0), vec2(5.5, -4.0), vec2(0.0, 5.5)].map(|corner| at + corner);
    painter.add(Shape::convex_polygon(corners.into(), colors.warning.ink, Stroke::NONE));
}

fn tie_mark(painter: &Painter, at: Pos2, colors: &Colors) {
    painter.circle_stroke(at, 7.5, (1.5, colors.bad.ink));
}

/// The keys along the top, as far as there is room for them.
fn legend(painter: &Painter, frame: Rect, colors: &Colors) {
    let stroke = |at: Pos2| [at - vec2(7.0, 0.0), at + vec2(7.0, 0.0)];
    let keys: [(&str, &dyn Fn(Pos2)); 4] = [
        ("Foresight", &|at| _ = painter.line_segment(stroke(at), (1.8, colors.accent.ink))),
        ("Minimum HP", &|at| {
            painter.extend(Shape::dashed_line(&stroke(at), (1.2, colors.faint), 4.0, 3.0))
        }),
        ("Easier than the one before", &|at| easier_mark(painter, at, colors)),
        ("Two routes tie", &|at| tie_mark(painter, at, colors)),
    ];
    let mut at = frame.min + vec2(18.0, 15.0);
    for (name, mark) in keys {
        let text = painter.layout_no_wrap(name.into(), theme::regular(11.0), colors.faint);
        let place = Align2::LEFT_CENTER.anchor_size(at + vec2(12.0, 0.0), text.size());
        if place.right() > frame.right() {
            return;
        }
        mark(at);
        painter.galley(place.min, text, colors.faint);
        at.x = place.right() + 24.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;
    use crate::ui::App;

    #[test]
    fn a_level_is_marked_if_it_is_easier_than_the_last_that_can_be_won_or_has_a_tie() {
        let levels = ["[[0,0,0],[1,null,0],[-9,-9,0]]", "[[null]]", "[[0,0],[0,0]]"];
        let app = App::detached(&Default::default(), levels.map(|it| grid(it).into()).into(), None);
        let points = points(app.workspace.file().levels().iter().map(|level| level.document()));
        let remarks: Vec<Vec<_>> = points.iter().map(|it| it.remarks().collect()).collect();
        assert_eq!(
            remarks,
            [&[][..], &["can't be won"], &["easier than the one before", "two routes tie"]]
        );
    }
}
