//! The bar along the top: the menus, the modes and the search.

use egui::containers::menu::{MenuBar, MenuConfig, menu_style};
use egui::{
    Align, Button, Event, FocusDirection, Frame, Id, Key, Layout, Margin, Modifiers, Panel, Popup,
    Rect, ScrollArea, Style, Ui, UiBuilder, vec2,
};
use lucide_icons::Icon;

use super::scene::Scene;
use super::{keymap, widgets};
use crate::editor::{Action, Command, Group, MenuPlace, ModeKind, Opening};
use crate::phrasing::{excerpt, file_name};

const MODE_WIDTH: f32 = 78.0;
/// The width of window below which the menus fold into one.
const ROOM_FOR_MENUS: f32 = 690.0;
const ROOM_FOR_SEARCH_TEXT: f32 = 890.0;

fn roomy(style: &mut Style) {
    menu_style(style);
    style.spacing.button_padding = vec2(9.0, 3.0);
    style.spacing.item_spacing.y = 1.0;
    style.spacing.interact_size.y = 24.0;
}

/// Draws the menus, the modes and the search. Returns the first menu's button.
pub fn top_bar_ui(ui: &mut Ui, scene: &mut Scene<'_>) -> Id {
    // Left to itself, egui would go to whatever is nearest, even if that is under the menu.
    for (key, direction) in
        [(Key::ArrowDown, FocusDirection::Next), (Key::ArrowUp, FocusDirection::Previous)]
    {
        if Popup::is_any_open(ui.ctx()) && ui.input(|input| input.key_pressed(key)) {
            ui.memory_mut(|memory| memory.move_focus(direction));
        }
    }
    let frame = Frame::new().fill(scene.colors.panel).inner_margin(Margin::symmetric(8, 0));
    let bar = Panel::top("top bar").exact_size(42.0).resizable(false).frame(frame).show(ui, |ui| {
        let bar = ui.max_rect();
        let mut menus = ui.new_child(
            UiBuilder::new()
                .max_rect(Rect::from_center_size(bar.center(), vec2(bar.width(), 24.0))),
        );
        let (first, right) = MenuBar::new()
            .style(roomy)
            .config(MenuConfig::new().style(roomy))
            .ui(&mut menus, |ui| {
                let first = if bar.width() < ROOM_FOR_MENUS {
                    submenu(ui, "Menu", &mut |ui| {
                        menus_ui(ui, scene);
                    })
                } else {
                    menus_ui(ui, scene)
                };
                (first, ui.cursor().left())
            })
            .inner;

        let size = vec2(3.0 * MODE_WIDTH + 9.0, 30.0);
        let modes = Rect::from_center_size(bar.center(), size);
        let modes = modes.translate(vec2((right - modes.left()).max(0.0), 0.0));
        modes_ui(&mut ui.new_child(UiBuilder::new().max_rect(modes)), scene);

        let search = if bar.width() < ROOM_FOR_SEARCH_TEXT {
            Button::new(widgets::icon(Icon::Search).weak())
        } else {
            Button::new((
                widgets::icon(Icon::Search).weak(),
                egui::RichText::new("Search commands").weak(),
            ))
            .shortcut_text(keymap::key_of(scene.workspace.keymap(), Command::Search))
        };
        let mut end = ui
            .new_child(UiBuilder::new().max_rect(bar).layout(Layout::right_to_left(Align::Center)));
        scene.control(&mut end, Command::Search, search.frame_when_inactive(false));
        first
    });
    bar.inner
}

fn modes_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    widgets::group(ui, scene.colors.control, |ui| {
        for command in ModeKind::ALL.map(Command::Mode) {
            let button = if command.is_on(scene.workspace) {
                widgets::primary(&command.label(), scene.colors).selected(true)
            } else {
                widgets::centered(command.label()).selected(false)
            };
            scene.control(ui, command, button.min_size(vec2(MODE_WIDTH, 26.0)));
        }
    });
}

/// Draws the menus. Returns the first one's button.
fn menus_ui(ui: &mut Ui, scene: &mut Scene<'_>) -> Id {
    let first = ui.next_auto_id();
    for group in Group::ALL {
        let mut commands = group.commands();
        commands.retain(|command| command.menu() != MenuPlace::Unlisted);
        if !commands.is_empty() {
            submenu(ui, group.name(), &mut |ui| menu_ui(ui, scene, &commands));
        }
    }
    first
}

fn menu_ui(ui: &mut Ui, scene: &mut Scene<'_>, commands: &[Command]) {
    let parent = |command: &Command| match command.menu() {
        MenuPlace::Under(name) | MenuPlace::DividedUnder(name) => Some(name),
        _ => None,
    };
    for run in commands.chunk_by(|a, b| parent(a).is_some() && parent(a) == parent(b)) {
        if matches!(run[0].menu(), MenuPlace::Divided | MenuPlace::DividedUnder(_)) {
            ui.separator();
        }
        match parent(&run[0]) {
            Some(name) => {
                submenu(ui, name, &mut |ui| scene.menu_items(ui, run.iter().copied()));
            }
            None => scene.menu_items(ui, run.iter().copied()),
        }
        if run == [Command::Open] {
            recent_ui(ui, scene);
        }
    }
}

/// A menu, which scrolls where the window is too low for it.
fn submenu(ui: &mut Ui, name: &str, contents: &mut dyn FnMut(&mut Ui)) -> Id {
    let height = ui.ctx().content_rect().height() - 60.0;
    let button = ui.next_auto_id();
    // In the bar, Down opens a menu as Enter does.
    let is_closed = ui.memory(|memory| memory.has_focus(button)) && !Popup::is_any_open(ui.ctx());
    if is_closed && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::ArrowDown)) {
        let (key, modifiers) = (Key::Enter, Modifiers::NONE);
        let enter = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        ui.input_mut(|input| input.events.push(enter));
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    let menu = ui.menu_button(name, |ui| {
        ui.set_min_width(180.0);
        if ui.is_enabled() && !ui.is_sizing_pass() && ui.memory(|memory| memory.has_focus(button)) {
            // Opened by a key, it hands the keyboard on to its first item.
            ui.memory_mut(|memory| {
                memory.surrender_focus(button);
                memory.move_focus(FocusDirection::Next);
            });
        }
        widgets::scrolling(
            ui,
            ScrollArea::vertical().max_height(height).min_scrolled_height(height),
            contents,
        );
    });
    menu.response.accessible_name(name).id
}

fn recent_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let recent = &scene.workspace.settings().recent;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        submenu(ui, "Open Recent", &mut |ui| {
            for path in recent {
                let button = ui.button(excerpt(&file_name(path), 48));
                if button.on_hover_text(path.to_string_lossy()).clicked() {
                    scene.send(Action::Open(Opening::Path(path.clone())));
                }
            }
        })
    });
}
