//! The thumbnails of a pack's levels. Only those in view cost anything.

use std::collections::HashMap;

use egui::{
    Align2, Color32, ColorImage, Frame, Id, Margin, Panel, Rect, Response, Role, ScrollArea, Sense,
    StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use super::scene::Scene;
use super::theme::{self, Colors, RADIUS, color};
use super::widgets;
use crate::editor::{Command, FileAction, Level, LevelId, Revision};
use crate::render::{Palette, Sampling, Scale, ValuesLayer};

const CARD: Vec2 = vec2(112.0, 86.0);
const PITCH: f32 = CARD.x + 6.0;
const MOST_TEXELS_A_SIDE: usize = 64;
/// The height of window below which the cards are their captions alone.
const ROOM_FOR_PICTURES: f32 = 420.0;
const CAPTION_HEIGHT: f32 = 34.0;

#[derive(Default)]
pub struct LevelStrip {
    thumbnails: HashMap<LevelId, (Revision, Palette, TextureHandle)>,
    /// The level that was last scrolled to, and where it was.
    followed: Option<(LevelId, usize)>,
    /// The index of the level that is being dragged.
    dragged: Option<usize>,
}

impl LevelStrip {
    pub fn ui(&mut self, ui: &mut Ui, scene: &mut Scene<'_>) {
        if scene.workspace.file().pack().is_none() {
            return *self = Self::default();
        }
        let height =
            if ui.available_height() >= ROOM_FOR_PICTURES { CARD.y } else { CAPTION_HEIGHT + 4.0 };
        let frame = Frame::new().fill(scene.colors.panel).inner_margin(Margin::symmetric(8, 7));
        Panel::bottom("levels").exact_size(height + 16.0).resizable(false).frame(frame).show(
            ui,
            |ui| {
                ui.horizontal_top(|ui| {
                    if scene.workspace.can_run(Command::AddLevel) {
                        let layout = if height == CARD.y {
                            egui::Layout::top_down(egui::Align::Min)
                        } else {
                            *ui.layout()
                        };
                        ui.allocate_ui_with_layout(vec2(36.0, height), layout, |ui| {
                            ui.spacing_mut().button_padding.x = 4.0;
                            scene.icon_button(ui, Command::AddLevel, Icon::Plus);
                            scene.icon_button(ui, Command::Overview, Icon::ChartLine);
                        });
                    }
                    ui.style_mut().always_scroll_the_only_direction = true;
                    let area = ScrollArea::horizontal()
                        .id_salt(scene.workspace.file().id())
                        .auto_shrink(false);
                    area.show(ui, |ui| self.cards_ui(ui, scene, height));
                });
            },
        );
    }

    fn cards_ui(&mut self, ui: &mut Ui, scene: &mut Scene<'_>, height: f32) {
        let file = scene.workspace.file();
        let (levels, current) = (file.levels(), file.level_index());
        let (_, row) = ui.allocate_space(vec2(PITCH * levels.len() as f32, height));
        let card = |index: usize| {
            Rect::from_min_size(row.min + vec2(PITCH * index as f32, 0.0), vec2(CARD.x, height))
        };
        let index_at =
            |x: f32| (((x - row.left()) / PITCH).max(0.0) as usize).min(levels.len() - 1);
        if self.followed != Some((file.level().id(), current)) {
            self.followed = Some((file.level().id(), current));
            ui.scroll_to_rect(card(current), None);
        }
        let (shown, mut kept) = (ui.clip_rect(), HashMap::new());
        for (index, level) in
            levels.iter().enumerate().take(index_at(shown.right()) + 1).skip(index_at(shown.left()))
        {
            let response = card_ui(ui, scene, index, card(index));
            if height == CARD.y {
                let room = card(index).shrink(6.0);
                let thumbnail = self.thumbnail(ui, level, scene.colors);
                paint_picture(
                    ui,
                    room.with_max_y(room.bottom() - CAPTION_HEIGHT + 4.0),
                    &thumbnail.2,
                );
                kept.insert(level.id(), thumbnail);
            }
            if response.drag_started() && scene.workspace.can_run(Command::AddLevel) {
                self.dragged = Some(index);
            }
        }
        self.thumbnails = kept;

        let Some((from, pointer)) = self.dragged.zip(ui.ctx().pointer_latest_pos()) else { return };
        let to = index_at(pointer.x);
        if !ui.input(|input| input.pointer.primary_down()) {
            self.dragged = None;
            return scene.send(FileAction::MoveLevel { from, to });
        }
        let edge = if to > from {
            card(to).right() + 3.0
        } else {
            (card(to).left() - 3.0).max(row.left() + 1.5)
        };
        ui.painter().vline(edge, row.y_range(), (3.0, scene.colors.accent.ink));
        let beyond = pointer.x - pointer.x.max(shown.left() + 30.0).min(shown.right() - 30.0);
        if beyond != 0.0 {
            ui.scroll_with_delta(vec2(-beyond / 3.0, 0.0));
        }
    }

    fn thumbnail(
        &mut self,
        ui: &Ui,
        level: &Level,
        colors: &Colors,
    ) -> (Revision, Palette, TextureHandle) {
        let (revision, palette, size) =
            (level.document().revision(), *colors.palette, level.grid().size());
        let known =
            self.thumbnails.remove(&level.id()).filter(|it| (it.0, it.1) == (revision, palette));
        known.unwrap_or_else(|| {
            let stride = size.rows().max(size.columns()).div_ceil(MOST_TEXELS_A_SIDE);
            let layer = ValuesLayer::new(level.grid(), &palette, Scale::Linear);
            let image = Sampling::covering(size.region(), stride).image(&layer);
            let image =
                ColorImage::from_rgb([image.width, image.height], image.pixels.as_flattened());
            (revision, palette, ui.ctx().load_texture("level", image, TextureOptions::NEAREST))
        })
    }
}

fn paint_picture(ui: &Ui, room: Rect, texture: &TextureHandle) {
    let size = (texture.resolution_vec2() * (room.size() / texture.resolution_vec2()).min_elem())
        .max(Vec2::splat(2.0));
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().image(
        texture.id(),
        Rect::from_center_size(room.center(), size),
        whole,
        Color32::WHITE,
    );
}

/// The line under a level's name. A player is told only what has been solved.
fn status(scene: &Scene<'_>, index: usize) -> (String, Color32) {
    let (file, colors) = (scene.workspace.file(), scene.colors);
    let player = scene.workspace.player();
    let document = file.levels()[index].document();
    match document.answer().hp() {
        _ if file.hides_solution() && player.has_solved(file, index) => {
            (widgets::stars(player.stars(file, index)), colors.warning.ink)
        }
        _ if file.hides_solution() => (document.grid().size().to_string(), colors.faint),
        None => ("No route".into(), colors.bad.ink),
        Some(hp) if document.is_start_hp_too_low() => {
            (format!("{hp} HP, start too low"), colors.warning.ink)
        }
        Some(hp) if let Some(breach) = document.breaches().first() => {
            (format!("{hp} HP · {}", breach.label()), colors.warning.ink)
        }
        Some(hp) => (format!("{hp} HP"), colors.faint),
    }
}

fn card_ui(ui: &mut Ui, scene: &mut Scene<'_>, index: usize, rect: Rect) -> Response {
    let (file, colors) = (scene.workspace.file(), scene.colors);
    let (name, (status, ink), is_current) =
        (file.level_name(index), status(scene, index), index == file.level_index());
    let response = ui.interact(
        rect,
        Id::unique(("level", file.levels()[index].id())),
        Sense::click_and_drag(),
    );
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_current, format!("{name}, {status}"))
    });
    let painter = ui.painter();
    painter.rect_filled(
        rect,
        RADIUS,
        if response.hovered() { colors.control } else { color(colors.palette.background) },
    );
    if is_current {
        painter.rect_stroke(rect, RADIUS, (1.5, colors.accent.ink), StrokeKind::Inside);
    }
    let document = file.levels()[index].document();
    if document.details().intent.is_some() && !file.hides_solution() {
        let (icon, ink) = if document.is_broken() {
            (Icon::TriangleAlert, colors.warning.ink)
        } else {
            (Icon::Pin, colors.faint)
        };
        painter.text(
            rect.right_top() + vec2(-5.0, 6.0),
            Align2::RIGHT_TOP,
            icon.unicode(),
            theme::icons(13.0),
            ink,
        );
    }
    let lines =
        [(name, theme::bold(11.5), colors.text, 17.0), (status, theme::regular(10.5), ink, 4.0)];
    for (text, font, ink, rise) in lines {
        let line = widgets::one_line(ui, text, font, ink, rect.width() - 8.0);
        let place =
            Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom() - vec2(0.0, rise), line.size());
        painter.galley(place.min, line, ink);
    }
    if response.clicked() || response.secondary_clicked() {
        scene.send(FileAction::ShowLevel(index));
    }
    if response.double_clicked() {
        scene.send(Command::RenameLevel);
    }
    response.context_menu(|ui| {
        use Command::*;
        scene.menu_items(
            ui,
            [
                RenameLevel,
                DuplicateLevel,
                MoveLevelEarlier,
                MoveLevelLater,
                Compare,
                ExportLevel,
                DeleteLevel,
            ],
        );
    });
    response
}
