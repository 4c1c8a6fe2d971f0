//! The shortcut sheet, in which a click on a command changes its key.

use egui::{
    Align, Align2, Button, Event, FocusDirection, Key, Label, Layout, Margin, RichText, ScrollArea,
    TextEdit, Ui, vec2,
};

use super::form::Form;
use crate::editor::dialogs::{Field, Rebinding, ShortcutsDialog};
use crate::editor::{Command, DialogAction, Group, KeyChange, Keymap, ModeKind, Shortcut};
use crate::ui::keymap::{self, Keystroke};
use crate::ui::{theme, widgets};

const NARROWEST_COLUMN: f32 = 300.0;
const ROW: f32 = 21.0;

/// What is done with the pointer, or with keys that are no single command, and in which modes.
const GESTURES: &[(&str, &str, &[ModeKind])] = {
    use ModeKind::*;
    &[
        ("Use the tool; Esc cancels", "Drag", &[Design]),
        ("Go on from the last stroke", "Shift+click", &[Design]),
        ("Pick a cell's value", "Right-click or Alt+click", &[Design]),
        ("Move the cursor", "Arrows", &[Design, Inspect]),
        ("Move the knight", "Right, down or a click", &[Play]),
        ("Step back", "Left, up or a click", &[Play]),
        ("Move the cursor without painting", "Ctrl+click", &[Design]),
        ("Extend the selection", "Shift+arrows", &[Design]),
        ("Jump", "Home, End, PageUp, Ctrl+arrows", &[Design]),
        ("Move the selected cells", "Alt+arrows", &[Design]),
        ("Duplicate the selected cells", "Ctrl+drag", &[Design]),
        ("Type a value, then Enter or Tab", "A digit or −", &[Design, Inspect]),
        ("Pan", "Wheel, middle-drag or Space+drag", &ModeKind::ALL),
        ("Zoom about the pointer", "Ctrl+wheel or pinch", &ModeKind::ALL),
        ("Go to the menus", "Alt", &ModeKind::ALL),
    ]
};

enum Row {
    Heading(&'static str),
    Gesture(&'static str, &'static str),
    Command(Command),
}

/// The sheet's sections, with the mode's own first. A command stays in its place when its key changes.
fn sections(dialog: &ShortcutsDialog) -> [Vec<Vec<Row>>; 2] {
    let own = match dialog.mode {
        ModeKind::Design => Group::Tools,
        ModeKind::Inspect => Group::Inspect,
        ModeKind::Play => Group::Play,
    };
    let is_searching = !dialog.filter.trim().is_empty();
    let is_listed = |command: &Command| {
        if is_searching { command.matches(&dialog.filter) } else { command.is_in(dialog.mode) }
    };
    let section = |group: Group, has_key: bool| -> Vec<_> {
        let listed = group.commands().into_iter().filter(is_listed);
        let commands = listed.filter(|command| command.declared_keys().is_empty() != has_key);
        [Row::Heading(group.name())].into_iter().chain(commands.map(Row::Command)).collect()
    };
    let groups = || [own].into_iter().chain(Group::ALL.iter().copied().filter(|&it| it != own));
    let mut keyed: Vec<_> = groups().map(|group| section(group, true)).collect();
    if !is_searching {
        let gestures = GESTURES.iter().filter(|(.., modes)| modes.contains(&dialog.mode));
        let gestures = gestures.map(|&(effect, input, _)| Row::Gesture(effect, input));
        keyed.insert(1, [Row::Heading("Canvas")].into_iter().chain(gestures).collect());
    }
    [keyed, groups().map(|group| section(group, false)).collect()]
        .map(|sections| sections.into_iter().filter(|rows| rows.len() > 1).collect())
}

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &ShortcutsDialog) {
    if let Some(rebinding) = &dialog.rebinding {
        listen(ui, form, rebinding);
    }
    ui.heading("Keyboard shortcuts");
    header_ui(ui, form, dialog);
    // It keeps its height, so that nothing moves as the list is filtered.
    let height = (ui.ctx().content_rect().height() - 230.0).clamp(40.0, 640.0);
    let area = ScrollArea::vertical().id_salt((dialog.mode.name(), &dialog.filter));
    let area = area.max_height(height).min_scrolled_height(height).auto_shrink(false);
    widgets::scrolling(ui, area, |ui| {
        ui.set_width(ui.available_width() - 14.0);
        let [keyed, others] = sections(dialog);
        if keyed.is_empty() && others.is_empty() {
            ui.weak("No command has that name.");
        }
        columns_ui(ui, form, dialog, &keyed);
        if !others.is_empty() {
            ui.add_space(12.0);
            ui.label(RichText::new("Commands that come without a key").font(theme::bold(13.5)));
            columns_ui(ui, form, dialog, &others);
        }
        let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
        let lines = presses(Key::ArrowUp) - presses(Key::ArrowDown)
            + 8.0 * (presses(Key::PageUp) - presses(Key::PageDown));
        if lines != 0.0 && ui.ctx().text_edit_focused() {
            ui.scroll_with_delta(vec2(0.0, 40.0 * lines));
        }
    });
    let bar = vec2(ui.available_width(), 44.0);
    ui.allocate_ui_with_layout(bar, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(bar);
        footer_ui(ui, form, dialog);
    });
}

/// Takes this frame's keys for the command that is getting a new one. Tab and Space still work the
/// buttons, Escape cancels, and Enter accepts a change that is waiting.
fn listen(ui: &Ui, form: &mut Form<'_, '_>, rebinding: &Rebinding) {
    let Some(command) = rebinding.command() else { return };
    let workspace = form.scene.workspace;
    let is_waiting = workspace.dialog().is_some_and(|it| it.can_accept(workspace.tabs()));
    let is_taken = |event: &mut Event| match Keystroke::of(event) {
        Some(Keystroke { typed: Key::Tab, held, .. }) => held.ctrl,
        Some(pressed) => !matches!(pressed.typed, Key::Escape | Key::Space),
        None => matches!(event, Event::Text(_)),
    };
    let taken: Vec<_> = ui.input_mut(|input| input.events.extract_if(.., is_taken).collect());
    let Some(key) = taken.iter().filter_map(Keystroke::of).find_map(Keystroke::shortcut) else {
        return;
    };
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    if is_waiting && key.to_string() == "Enter" {
        form.scene.send(DialogAction::Accept);
    } else {
        propose(form, command, vec![key]);
    }
}

/// Gives a command some keys, and asks first if another command would lose one.
fn propose(form: &mut Form<'_, '_>, command: Command, keys: Vec<Shortcut>) {
    let is_free = form.scene.workspace.keymap().conflicts(command, &keys).is_empty();
    rebind(form, Rebinding::Proposed(KeyChange::Bind(command, keys)));
    if is_free {
        form.scene.send(DialogAction::Accept);
    }
}

fn rebind(form: &mut Form<'_, '_>, rebinding: Rebinding) {
    form.scene.send(DialogAction::Set(Field::Rebinding(rebinding)));
}

fn header_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &ShortcutsDialog) {
    let (mut mode, mut filter) = (dialog.mode, dialog.filter.clone());
    ui.horizontal(|ui| {
        for choice in ModeKind::ALL {
            let is_on = filter.trim().is_empty() && choice == mode;
            let button =
                ui.add(widgets::centered(choice.name()).selected(is_on).min_size(vec2(70.0, 28.0)));
            if button.accessible_name(format!("Keys of {}", choice.name())).clicked() {
                mode = choice;
                filter.clear();
            }
        }
        let field = TextEdit::singleline(&mut filter).hint_text("Find a command").return_key(None);
        let field = field.margin(Margin::symmetric(8, 5)).desired_width(ui.available_width());
        form.start_in(&ui.add(field).accessible_name("Find a command"));
    });
    form.set(Field::Mode, &dialog.mode, mode);
    form.set(Field::Text, &dialog.filter, filter);
}

fn columns_ui(
    ui: &mut Ui,
    form: &mut Form<'_, '_>,
    dialog: &ShortcutsDialog,
    sections: &[Vec<Row>],
) {
    ui.spacing_mut().item_spacing = vec2(24.0, 0.0);
    ui.spacing_mut().interact_size.y = ROW;
    ui.spacing_mut().button_padding.y = 0.0;
    ui.columns(((ui.available_width() / NARROWEST_COLUMN) as usize).max(1), |columns| {
        for rows in sections {
            let shortest =
                columns.iter_mut().min_by_key(|column| column.min_rect().height() as u32);
            let Some(column) = shortest else { return };
            for row in rows {
                row_ui(column, form, dialog, row);
            }
        }
    });
}

fn row_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &ShortcutsDialog, row: &Row) {
    let (keymap, colors) = (form.scene.workspace.keymap(), form.scene.colors);
    let size = vec2(ui.available_width(), ROW);
    let (rect, name, keys, ink) = match *row {
        Row::Heading(name) => {
            ui.add_space(10.0);
            ui.label(RichText::new(name.to_uppercase()).font(theme::bold(11.0)).weak());
            return ui.add_space(3.0);
        }
        Row::Gesture(effect, input) => {
            (ui.allocate_space(size).1, effect.into(), keymap::for_platform(input), colors.faint)
        }
        Row::Command(command) => {
            let is_chosen = dialog.rebinding.as_ref().and_then(Rebinding::command) == Some(command);
            let (name, keys) = (command.search_name(), keymap::keys_of(keymap, command));
            let button = ui.add(Button::selectable(is_chosen, "").min_size(size));
            let button = button.accessible_name(format!("{name}: {}", or_none(&keys)));
            if button.clicked() {
                rebind(form, Rebinding::Listening(command));
            }
            let (keys, ink) = match (is_chosen, keymap.is_changed(command)) {
                (true, _)
                    if let Some(Rebinding::Proposed(KeyChange::Bind(_, new))) =
                        &dialog.rebinding =>
                {
                    let new: Vec<_> = new.iter().copied().map(keymap::spell).collect();
                    (format!("{}? See below", new.join(" or ")), colors.warning.ink)
                }
                (true, _) => ("Press a key…".into(), colors.accent.ink),
                (false, true) => (or_none(&keys).into(), colors.accent.ink),
                (false, false) => (keys, colors.text),
            };
            (button.rect, name, keys, ink)
        }
    };
    let rect = rect.shrink2(vec2(5.0, 0.0));
    let keys = ui.painter().text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        keys,
        theme::regular(11.5),
        ink,
    );
    let name = widgets::one_line(
        ui,
        name,
        theme::regular(13.0),
        colors.text,
        keys.left() - rect.left() - 8.0,
    );
    ui.painter().galley(rect.left_center() - vec2(0.0, name.size().y / 2.0), name, colors.text);
}

fn or_none(keys: &str) -> &str {
    if keys.is_empty() { "No key" } else { keys }
}

/// Why a proposal can't be taken, or whose key it would take.
fn objection(keymap: &Keymap, command: Command, keys: &[Shortcut]) -> String {
    if let Some((key, fixed)) = keys.iter().find_map(|&key| Some((key, key.fixed_use(command)?))) {
        return format!(
            "{} {fixed}, and that can't be changed. Press another key.",
            keymap::spell(key)
        );
    }
    let holder = |(other, key): (Command, _)| {
        format!("{} is the key of {}.", keymap::spell(key), other.search_name())
    };
    let holders: Vec<_> = keymap.conflicts(command, keys).into_iter().map(holder).collect();
    format!("{} Give it to {}?", holders.join(" "), command.search_name())
}

/// The buttons, from the right, and a line on what to do next.
fn footer_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &ShortcutsDialog) {
    let (workspace, colors) = (form.scene.workspace, form.scene.colors);
    let keymap = workspace.keymap();
    let mut button = |label: &str, is_enabled: bool| {
        ui.add_enabled(is_enabled, widgets::centered(label).min_size(vec2(76.0, 30.0))).clicked()
    };
    if button(if dialog.rebinding.is_some() { "Cancel" } else { "Close" }, true) {
        form.scene.send(DialogAction::Dismiss);
    }
    let (text, ink) = match &dialog.rebinding {
        None => {
            if button("Reset All", keymap.has_changes()) {
                rebind(form, Rebinding::Proposed(KeyChange::ResetAll));
            }
            ("Click a command to change its key.".into(), colors.faint)
        }
        Some(Rebinding::Listening(command)) => {
            if button("Reset", keymap.is_changed(*command)) {
                propose(form, *command, command.default_keys());
            }
            if button("No Key", keymap.keys(*command).next().is_some()) {
                propose(form, *command, Vec::new());
            }
            let (name, id) = (command.search_name(), command.id());
            (
                format!("Press the new key for {name}. Its id in keys.json is {id}."),
                colors.accent.ink,
            )
        }
        Some(Rebinding::Proposed(change)) => {
            let (label, text) = match change {
                KeyChange::Bind(command, keys) => {
                    ("Take the Key", objection(keymap, *command, keys))
                }
                KeyChange::ResetAll => ("Reset", "Put every key back to its default?".into()),
            };
            if button(label, workspace.dialog().is_some_and(|it| it.can_accept(workspace.tabs()))) {
                form.scene.send(DialogAction::Accept);
            }
            (text, colors.warning.ink)
        }
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(RichText::new(text).color(ink)).wrap());
    });
}
