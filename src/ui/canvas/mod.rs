//! The dungeon in the middle of the window. Drawing it costs in proportion to the window's size,
//! not the dungeon's.

mod art;
mod board;
mod camera;
mod design;
mod figure;
mod inspect;
mod intent;
mod legend;
mod markings;
mod minimap;
mod pixels;
mod play;
mod pointer;
mod results;
mod rulers;
mod shown;
mod thumbnail;
mod tiles;
mod trace;

use egui::{
    Align2, CentralPanel, EventFilter, Frame, Id, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use super::scene::Scene;
use super::theme::color;
use crate::dungeon::{Axis, Pos};
use crate::editor::{Level, LevelId, Mode, ModeKind, Viewpoint, Workspace, Zoom};
use crate::phrasing::signed;
use board::Board;
use camera::{Camera, Lens, Stage, USUAL_SIDE};
use pixels::Pixels;
use play::Stride;
use pointer::Pointer;
use shown::ShownLayer;

pub use art::paint_art;
pub use figure::figure_ui;
pub use thumbnail::paint_thumbnail;

const ZOOM_STEP: f32 = 1.25;
/// A game whose cells would be smaller than this is played close up.
const SMALLEST_PLAYABLE_SIDE: f32 = 24.0;

pub fn id() -> Id {
    Id::unique("canvas")
}

/// The canvas's own state during a game.
struct Playing {
    camera_before: Camera,
    /// The knight's latest move, from the game's first frame on.
    stride: Option<Stride>,
}

pub struct Canvas {
    level: Option<LevelId>,
    camera: Camera,
    pointer: Pointer,
    playing: Option<Playing>,
    /// The cell of the route that the pointer is on in the plot.
    pub plotted: Option<Pos>,
    cells: Pixels,
    minimap: Pixels,
    minimap_corner: Align2,
    /// The rest is as last drawn, which is what the user is pointing at.
    field: Rect,
    rulers: [(Axis, Rect); 2],
    minimap_frame: Option<Rect>,
    pixels_per_point: f32,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            level: None,
            camera: Camera::Fitted,
            pointer: Pointer::default(),
            playing: None,
            plotted: None,
            cells: Pixels::default(),
            minimap: Pixels::default(),
            minimap_corner: Align2::RIGHT_TOP,
            field: Rect::ZERO,
            rulers: [Axis::Rows, Axis::Columns].map(|axis| (axis, Rect::NOTHING)),
            minimap_frame: None,
            pixels_per_point: 1.0,
        }
    }
}

impl Canvas {
    fn stage(&self, workspace: &Workspace) -> Stage {
        let margin = if let Mode::Inspect(lesson) = workspace.level().mode()
            && workspace.own_code().is_none()
            && !workspace.is_asking_why()
        {
            inspect::margin(lesson)
        } else {
            Vec2::ZERO
        };
        Stage {
            field: self.field,
            size: workspace.grid().size(),
            margin,
            pixels_per_point: self.pixels_per_point,
        }
    }

    pub fn lens(&self, workspace: &Workspace) -> Lens {
        self.camera.lens(self.stage(workspace))
    }

    pub fn zoom_percent(&self, workspace: &Workspace) -> f32 {
        self.lens(workspace).side / USUAL_SIDE * 100.0
    }

    /// Keeps the cursor where it is on the screen, if it is in view.
    pub fn zoom(&mut self, workspace: &Workspace, zoom: Zoom) {
        let cursor = if let Mode::Play(game) = workspace.level().mode() {
            game.run().knight().pos
        } else {
            workspace.level().cursor()
        };
        let in_view =
            Some(self.lens(workspace).center(cursor)).filter(|&point| self.field.contains(point));
        let factor = match zoom {
            Zoom::In => ZOOM_STEP,
            Zoom::Out => 1.0 / ZOOM_STEP,
            Zoom::Fit => return self.camera = Camera::Fitted,
        };
        self.camera.zoom(self.stage(workspace), factor, in_view.unwrap_or(self.field.center()));
        if in_view.is_some() {
            self.reveal(workspace, cursor);
        }
    }

    pub fn reveal(&mut self, workspace: &Workspace, pos: Pos) {
        self.camera.reveal(self.stage(workspace), self.lens(workspace).cell(pos));
    }

    /// Reveals a cell, from close enough to read it.
    pub fn close_in(&mut self, workspace: &Workspace, pos: Pos) {
        if self.lens(workspace).side < tiles::SMALLEST_FULL_TILE {
            let stage = self.stage(workspace);
            let center = [pos.column, pos.row].map(|line| line as f64 + 0.5);
            self.camera = Camera::close_to(stage, center);
        }
        self.reveal(workspace, pos);
    }

    pub fn reset_view(&mut self) {
        self.camera = Camera::Fitted;
        if self.playing.is_some() {
            self.playing = Some(Playing { camera_before: Camera::Fitted, stride: None });
        }
    }

    /// Takes up the view of a level that has just come on show, and returns whether one has.
    pub fn follow_level(&mut self, level: &Level) -> bool {
        let is_another = self.level.replace(level.id()) != Some(level.id());
        if is_another {
            self.camera = level.display().viewpoint.into();
            self.playing = None;
        }
        self.follow_mode(level);
        is_another
    }

    /// The viewpoint, if `level` doesn't know it yet.
    pub fn moved_viewpoint(&self, level: &Level) -> Option<Option<Viewpoint>> {
        let camera = self.playing.as_ref().map_or(self.camera, |playing| playing.camera_before);
        (self.level == Some(level.id()) && camera != level.display().viewpoint.into())
            .then(|| camera.viewpoint())
    }

    /// A game has a view of its own, and gives the old one back.
    fn follow_mode(&mut self, level: &Level) {
        if level.mode_kind() == ModeKind::Play {
            self.playing.get_or_insert_with(|| Playing {
                camera_before: std::mem::take(&mut self.camera),
                stride: None,
            });
        } else if let Some(playing) = self.playing.take() {
            self.camera = playing.camera_before;
        }
    }

    fn follow_knight(&mut self, workspace: &Workspace, now: f64) -> Option<Stride> {
        let stage = self.stage(workspace);
        let (Mode::Play(game), Some(playing)) = (workspace.level().mode(), &mut self.playing)
        else {
            return None;
        };
        if playing.stride.is_none() && stage.fitted_side() < SMALLEST_PLAYABLE_SIDE {
            self.camera = Camera::close_to(stage, [0.0; 2]);
        }
        let stride = *playing.stride.insert(Stride::to(game.run().knight(), playing.stride, now));
        if stride.is_walking(now) {
            let knight = stride.knight_on_screen(self.camera.lens(stage), now);
            self.camera.reveal(stage, Rect::from_center_size(knight, stage.field.size() * 0.7));
        }
        Some(stride)
    }

    pub fn ui(&mut self, ui: &mut Ui, scene: &mut Scene<'_>) {
        CentralPanel::no_frame()
            .frame(Frame::new().fill(color(scene.colors.palette.background)))
            .show(ui, |ui| {
                let (workspace, area) = (scene.workspace, ui.max_rect());
                let has_legend = workspace.level().mode_kind() != ModeKind::Play
                    && area.height() > 5.0 * legend::HEIGHT;
                let below = if has_legend { legend::HEIGHT } else { 14.0 };
                let corner = area.min + vec2(rulers::WIDTH + 6.0, rulers::HEIGHT + 2.0);
                self.field = Rect::from_min_max(corner, (area.max - vec2(20.0, below)).max(corner));
                self.pixels_per_point = ui.pixels_per_point();

                let response = ui.interact(self.field, id(), Sense::click_and_drag());
                response.widget_info(|| {
                    WidgetInfo::labeled(Role::Canvas, true, description(workspace))
                });
                let every_key = EventFilter {
                    tab: true,
                    horizontal_arrows: true,
                    vertical_arrows: true,
                    escape: true,
                };
                ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), every_key));

                let stride = self.follow_knight(workspace, ui.input(|input| input.time));
                let lens = self.lens(workspace);
                let shown = ShownLayer::of(workspace, scene.colors.palette, lens.visible());
                self.rulers =
                    self.rulers.map(|(axis, _)| (axis, rulers::ui(ui, scene, lens, axis)));
                self.paint(ui, scene, &shown, stride);
                self.minimap_frame =
                    (!lens.shows_everything()).then(|| self.minimap_ui(ui, scene, lens, &shown));
                if has_legend {
                    let top =
                        (lens.whole().bottom() + self.stage(workspace).margin.y * lens.side + 8.0)
                            .min(self.field.bottom() + 2.0);
                    legend::ui(
                        ui,
                        Rect::from_x_y_ranges(area.x_range(), top..=top + legend::HEIGHT),
                        &shown.layer.legend(),
                        scene.colors,
                    );
                }
            });
    }

    fn paint(
        &mut self,
        ui: &Ui,
        scene: &Scene<'_>,
        shown: &ShownLayer<'_>,
        stride: Option<Stride>,
    ) {
        let (workspace, now) = (scene.workspace, ui.input(|input| input.time));
        let lens = self.lens(workspace);
        // Where the grid's edge is in view, marks on the outer cells may reach past it.
        let (mut clip, whole, room) = (self.field, lens.whole().shrink(1.0), ui.max_rect());
        for axis in [0, 1] {
            if whole.min[axis] >= clip.min[axis] {
                clip.min[axis] = room.min[axis];
            }
            if whole.max[axis] <= clip.max[axis] && self.stage(workspace).margin == Vec2::ZERO {
                clip.max[axis] = room.max[axis];
            }
        }
        let board = Board::new(ui.painter_at(clip), lens, &*shown.layer, scene.colors);
        if board.has_tiles() {
            board.grounds();
        } else {
            self.cells.paint(&board.painter, lens, shown, workspace.level().document());
            board.grid_lines();
        }
        match (workspace.level().mode(), stride) {
            (Mode::Design(design), _) => {
                design::paint(&board, workspace, design, self.pointer.position(), self.plotted)
            }
            (Mode::Inspect(_), _) if workspace.own_code().is_some() => {
                trace::paint(&board, workspace)
            }
            (Mode::Inspect(lesson), _) => inspect::paint(&board, workspace, lesson, self.plotted),
            (Mode::Play(game), Some(stride)) => play::paint(&board, workspace, game, stride, now),
            (Mode::Play(_), None) => {}
        }
        if let Some(text) = workspace.level().entry().text() {
            let asked = if let Mode::Inspect(lesson) = workspace.level().mode() {
                lesson.question()
            } else {
                None
            };
            board.entry(asked.map_or(workspace.level().cursor(), |step| step.pos), text);
        }
    }
}

/// The canvas in words, for a screen reader.
fn description(workspace: &Workspace) -> String {
    let grid = workspace.grid();
    let value = |pos: Pos| {
        grid.get(pos).map_or("the edge".into(), |cell| cell.value().map_or("a wall".into(), signed))
    };
    if let Mode::Play(game) = workspace.level().mode() {
        let pos = game.run().knight().pos;
        let [down, right] = crate::Direction::BOTH.map(|direction| value(pos.step(direction)));
        return format!(
            "Dungeon: the knight is at {pos}, value {}; right is {right}, down is {down}",
            value(pos)
        );
    }
    let cell = format!(
        "Dungeon: cursor at {}, value {}",
        workspace.level().cursor(),
        value(workspace.level().cursor())
    );
    if workspace.level().is_quizzing() {
        cell
    } else {
        format!(
            "{cell}, required HP {}",
            workspace.level().shown_table().required(workspace.level().cursor())
        )
    }
}
