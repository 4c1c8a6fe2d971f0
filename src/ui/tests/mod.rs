//! The real app, driven through egui_kittest. It needs no display.

mod keys;
mod layout;
mod monkey;
mod screens;
mod tools;

use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::App;
use crate::dungeon::{Dungeon, Pos};
use crate::editor::{Host, Picked, Workspace};
use crate::testing::{grid, wait_until};
use crate::waker::Waker;

const CLASSIC: &str = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";
const BLANK: &str = "[[0,0,0,0],[0,0,0,0],[0,0,0,0]]";

type Place = (usize, usize);

struct User(Harness<'static, App>);

fn button(pos: Pos2, button: PointerButton, pressed: bool, modifiers: Modifiers) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers }
}

fn key(key: Key, modifiers: Modifiers) -> [Event; 4] {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    [
        Event::ModifiersChanged(modifiers),
        event(true),
        event(false),
        Event::ModifiersChanged(Modifiers::NONE),
    ]
}

/// Runs a frame as eframe does, in the whole window and not within the harness's margin.
fn run_frame(ui: &mut egui::Ui, app: &mut App) {
    use eframe::App as _;
    let mut frame = eframe::Frame::_new_kittest();
    let mut window = ui.new_child(egui::UiBuilder::new().max_rect(ui.ctx().content_rect()));
    app.logic(ui.ctx(), &mut frame);
    app.ui(&mut window, &mut frame);
}

impl User {
    fn sized(dungeon: Dungeon, size: [f32; 2]) -> Self {
        let host =
            Host::new(None, None, Arc::new(|_| Picked::Paths(Vec::new())), Waker::new(|| {}));
        let mut user = Self::on(host, dungeon, size);
        user.settle();
        user
    }

    fn on(host: Host, dungeon: Dungeon, size: [f32; 2]) -> Self {
        // The harness makes its own context, which gets the fonts and styles below.
        let mut app = App::new(&egui::Context::default(), host, Vec::new());
        app.workspace.open_untitled(dungeon.into());
        let builder = Harness::builder()
            .with_size(size)
            .with_accessibility_check(true)
            .with_context_setup(super::theme::install);
        Self(builder.build_ui_state(run_frame, app))
    }

    fn with(json: &str) -> Self {
        Self::sized(grid(json).into(), [1280.0, 800.0])
    }

    fn workspace(&self) -> &Workspace {
        &self.0.state().workspace
    }

    fn settle(&mut self) -> &mut Self {
        wait_until(|| {
            self.0.run_steps(3);
            !self.workspace().is_busy() && self.workspace().wait().is_none()
        });
        self
    }

    /// Runs a frame with the events that the app has held back, as eframe would.
    fn run_backlog(&mut self) {
        let (ctx, mut input) = (self.0.ctx.clone(), egui::RawInput::default());
        eframe::App::raw_input_hook(self.0.state_mut(), &ctx, &mut input);
        self.0.input_mut().events.extend(input.events);
        self.0.run_steps(1);
    }

    /// All within one frame.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.0.input_mut().events.extend(events);
        self.settle()
    }

    fn at(&self, (row, column): Place) -> Pos2 {
        self.0.state().screen_from_cell(Pos::new(row, column))
    }

    fn hover(&mut self, place: Place) -> &mut Self {
        self.send([Event::PointerMoved(self.at(place))])
    }

    fn drag_with(
        &mut self,
        which: PointerButton,
        modifiers: Modifiers,
        path: &[Place],
    ) -> &mut Self {
        let points: Vec<Pos2> = path.iter().map(|&place| self.at(place)).collect();
        let press = [Event::PointerMoved(points[0]), button(points[0], which, true, modifiers)];
        let release = button(points[points.len() - 1], which, false, modifiers);
        self.send(
            press
                .into_iter()
                .chain(points[1..].iter().copied().map(Event::PointerMoved))
                .chain([release]),
        )
    }

    fn drag(&mut self, path: &[Place]) -> &mut Self {
        self.drag_with(PointerButton::Primary, Modifiers::NONE, path)
    }

    fn press(&mut self, pressed: Key) -> &mut Self {
        self.send(key(pressed, Modifiers::NONE))
    }

    fn ctrl(&mut self, pressed: Key) -> &mut Self {
        self.send(key(pressed, Modifiers::COMMAND))
    }

    /// As a keyboard sends it: the key, and then its text.
    fn write(&mut self, text: &str) -> &mut Self {
        let keystroke = |c: char| {
            Key::from_name(&c.to_string())
                .into_iter()
                .flat_map(|pressed| key(pressed, Modifiers::NONE))
                .chain([Event::Text(c.into())])
        };
        self.send(text.chars().flat_map(keystroke))
    }

    fn click(&mut self, label: &str) -> &mut Self {
        let is_control =
            |node: &egui_kittest::Node<'_>| node.accesskit_node().role() != egui::Role::Label;
        self.0
            .get_all_by_label(label)
            .rfind(is_control)
            .unwrap_or_else(|| panic!("no control is called {label}"))
            .click();
        self.settle()
    }

    fn search(&mut self, command: &str) -> &mut Self {
        self.ctrl(Key::K).write(command).press(Key::Enter)
    }

    /// All that a screen reader is told.
    fn spoken(&self) -> String {
        let texts = |node: egui_kittest::Node<'_>| {
            [
                node.accesskit_node().label(),
                node.accesskit_node().value(),
                node.accesskit_node().description(),
            ]
        };
        self.0.root().children_recursive().flat_map(texts).flatten().collect::<Vec<_>>().join("\n")
    }

    /// Each piece of text on the screen, with where it is and what it is clipped to.
    fn painted(&self) -> Vec<(String, egui::Rect, egui::Rect)> {
        fn collect(
            shape: &egui::Shape,
            clip: egui::Rect,
            found: &mut Vec<(String, egui::Rect, egui::Rect)>,
        ) {
            match shape {
                egui::Shape::Vec(shapes) => {
                    shapes.iter().for_each(|shape| collect(shape, clip, found))
                }
                egui::Shape::Text(text) if !text.galley.is_empty() => {
                    found.push((text.galley.text().into(), text.visual_bounding_rect(), clip))
                }
                _ => {}
            }
        }
        let mut found = Vec::new();
        self.0
            .output()
            .shapes
            .iter()
            .for_each(|clipped| collect(&clipped.shape, clipped.clip_rect, &mut found));
        found
    }

    #[track_caller]
    fn assert_shows(&mut self, part: &str) -> &mut Self {
        let texts: Vec<_> = self.painted().into_iter().map(|(text, ..)| text).collect();
        assert!(texts.iter().any(|text| text.contains(part)), "{part} is not among {texts:?}");
        self
    }

    #[track_caller]
    fn assert_grid(&mut self, json: &str) -> &mut Self {
        assert_eq!(self.workspace().grid(), &grid(json));
        self
    }
}
