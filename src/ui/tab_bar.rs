//! The row of tabs, which appears with a second file.

use egui::{
    Align2, Frame, Id, Panel, Rect, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use super::scene::Scene;
use super::theme::{self, RADIUS, color};
use crate::editor::{Action, CloseScope, Command, OpenFile, TabAction};
use crate::phrasing::{excerpt, file_name};

const HEIGHT: f32 = 32.0;
const PADDING: f32 = 14.0;
const CLOSE_BUTTON: f32 = 20.0;

pub fn ui(ui: &mut Ui, scene: &Scene<'_>) -> Vec<Action> {
    let (files, mut actions) = (scene.workspace.tabs().files(), Vec::new());
    if files.len() < 2 {
        return actions;
    }
    let frame = Frame::new().fill(color(scene.colors.palette.background));
    Panel::top("tabs").exact_size(HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let tabs = ui.horizontal(|ui| {
                files.iter().map(|file| tab_ui(ui, scene, file, &mut actions)).collect::<Vec<_>>()
            });
            let dragged = tabs.inner.iter().position(Response::dragged);
            if let Some((from, pointer)) = dragged.zip(ui.ctx().pointer_interact_pos()) {
                let is_passed = |&(index, tab): &(usize, &Response)| {
                    index != from && tab.rect.center().x < pointer.x
                };
                let to = tabs.inner.iter().enumerate().filter(is_passed).count();
                if to != from {
                    actions.push(TabAction::Move(files[from].id(), to).into());
                }
            }
        });
    });
    actions
}

/// A tab's name, with its folder where another tab has the same one.
fn caption(scene: &Scene<'_>, file: &OpenFile) -> String {
    let (name, files) = (file.name(), scene.workspace.tabs().files());
    let has_namesake = files.iter().any(|other| other.id() != file.id() && other.name() == name);
    match file.link().and_then(|link| link.path.parent()) {
        Some(folder) if has_namesake => {
            format!("{}/{}", excerpt(&file_name(folder), 16), excerpt(&name, 28))
        }
        _ => excerpt(&name, 28),
    }
}

fn tab_ui(ui: &mut Ui, scene: &Scene<'_>, file: &OpenFile, actions: &mut Vec<Action>) -> Response {
    let (colors, is_active) = (scene.colors, file.id() == scene.workspace.file().id());
    let (id, caption) = (Id::unique(("tab", file.id())), caption(scene, file));
    let ink = if is_active { colors.text } else { colors.faint };
    let text = ui.painter().layout_no_wrap(caption.clone(), theme::regular(13.0), ink);
    let (_, rect) =
        ui.allocate_space(vec2(text.size().x + PADDING + CLOSE_BUTTON + 12.0, HEIGHT - 1.0));
    let tab = ui.interact(rect, id, Sense::click_and_drag());
    let spoken = format!("{caption}{}", if file.looks_unsaved() { ", unsaved" } else { "" });
    tab.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_active, &spoken));
    let corner = pos2(rect.right() - CLOSE_BUTTON / 2.0 - 6.0, rect.center().y);
    let close = Rect::from_center_size(corner, egui::Vec2::splat(CLOSE_BUTTON));
    let close = ui.interact(close, id.with("close"), Sense::CLICK);
    close.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {caption}")));

    let (painter, is_hovered) = (ui.painter(), tab.hovered() || close.hovered());
    if is_active {
        painter.rect_filled(rect, 0.0, colors.panel);
        painter.rect_filled(rect.with_min_y(rect.bottom() - 2.0), 0.0, colors.accent.ink);
    } else if is_hovered {
        painter.rect_filled(rect, 0.0, colors.control);
    }
    painter.vline(rect.right() - 0.5, rect.y_range(), (1.0, colors.border));
    painter.galley(pos2(rect.left() + PADDING, rect.center().y - text.size().y / 2.0), text, ink);
    if close.hovered() {
        painter.rect_filled(close.rect, RADIUS, colors.control_hovered);
    }
    if file.looks_unsaved() && !close.hovered() {
        painter.circle_filled(corner, 3.5, ink);
    } else if is_active || is_hovered {
        painter.text(corner, Align2::CENTER_CENTER, Icon::X.unicode(), theme::icons(13.0), ink);
    }

    let was_active =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, false), is_active));
    if is_active && !was_active {
        tab.scroll_to_me(None);
    }
    if close.clicked() || tab.middle_clicked() {
        actions.push(CloseScope::Tab(file.id()).into());
    } else if tab.clicked() || tab.drag_started() || tab.secondary_clicked() {
        actions.push(TabAction::Show(file.id()).into());
    }
    tab.context_menu(|ui| {
        let mut menu = Scene { actions: Vec::new(), ..*scene };
        menu.menu_items(ui, [Command::CloseTab, Command::CloseOtherTabs]);
        actions.append(&mut menu.actions);
    });
    match file.link() {
        Some(link) => tab.on_hover_text(link.path.to_string_lossy()),
        None => tab,
    }
}
