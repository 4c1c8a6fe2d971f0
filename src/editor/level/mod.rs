//! One dungeon as it is being worked on. A level knows nothing of files or history: it leaves
//! [`Commit`]s for its file to take.

mod action;
mod block;
mod cell_difference;
mod clipboard;
mod design;
mod display;
mod document;
mod edit;
mod edit_result;
mod entry;
mod ink;
mod inspect;
mod mode;
mod place;
mod play;
mod reshaping;
mod snapshot;
mod stroke;

use super::effect::Effect;
use super::jobs::Purpose;
use super::{Host, LevelId, Revision, Wait, WindowRequest};
use crate::dungeon::{Details, Dungeon, Grid, Hp, Pos, Region};
use crate::format::text::parse_typed;
use crate::lesson::Method;
use crate::lesson::check::TableReport;
use crate::render::View;
use crate::solver::{Table, Verdict};
use crate::storage::last_tabs::SavedTab;

pub use action::{Context, Detail, LevelAction, Press};
pub use block::Block;
pub use cell_difference::CellDifference;
pub use clipboard::CopyForm;
pub use design::{Design, ViewKey, WhatIf};
pub use display::LevelDisplay;
pub use document::{ChangedCells, Commit, Document, UndoJoin};
pub use edit::{Edit, LineEdit, Overhang, Rearrangement};
pub use edit_result::EditResult;
pub use entry::{Advance, Entry};
pub use ink::{Ink, Values, random_at};
use inspect::Bookmark;
pub use inspect::{Lesson, LessonAction, Pane, Playback, Topic};
pub use mode::{Mode, ModeKind};
pub use place::{ArrowMoves, Motion, Place};
pub use play::{Game, GameAction, ShownHelp};
pub use snapshot::NewCells;
pub use stroke::Spot;

/// A dungeon's document, how it is displayed, and the state of the mode that it is in.
pub struct Level {
    id: LevelId,
    document: Document,
    display: LevelDisplay,
    mode: Mode,
    /// Where Inspect opens.
    bookmark: Bookmark,
    entry: Entry,
}

/// What the window and the other parts read.
impl Level {
    pub fn id(&self) -> LevelId {
        self.id
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn grid(&self) -> &Grid {
        self.document.grid()
    }

    pub fn cursor(&self) -> Pos {
        self.document.place().cursor
    }

    pub fn selection(&self) -> Option<Region> {
        self.document.place().selection
    }

    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    pub fn display(&self) -> LevelDisplay {
        self.display
    }

    /// The cell whose recurrence is shown.
    pub fn examined(&self) -> Pos {
        self.design().and(self.display.hovered(&self.document)).unwrap_or(self.cursor())
    }

    /// The table that is on show. Inspect's is that of the classic problem, with no maximum HP.
    pub fn shown_table(&self) -> &Table {
        self.lesson().map_or(self.document.solved(), |it| it.classic(&self.document)).table()
    }

    /// The verdict for the slider's HP while that is in use, and otherwise for the minimum.
    pub fn shown_verdict(&self) -> Option<&Verdict> {
        match self.display.chosen_hp() {
            _ if let Some(lesson) = self.lesson() => lesson.verdict(&self.document),
            None => self.document.verdict(),
            Some(_) => self.design()?.analysis().verdict(),
        }
    }

    /// The method that Inspect shows, or would.
    pub fn method(&self) -> Method {
        self.bookmark.method
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn mode_kind(&self) -> ModeKind {
        self.mode.kind()
    }

    pub fn design(&self) -> Option<&Design> {
        if let Mode::Design(design) = &self.mode { Some(design) } else { None }
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        if let Mode::Inspect(lesson) = &self.mode { Some(lesson) } else { None }
    }

    pub fn game(&self) -> Option<&Game> {
        if let Mode::Play(game) = &self.mode { Some(game) } else { None }
    }

    /// Whether typing answers the quiz rather than changing a cell.
    pub fn is_quizzing(&self) -> bool {
        self.lesson().is_some_and(|lesson| lesson.quiz().is_some())
    }

    pub fn is_in_gesture(&self) -> bool {
        self.design().is_some_and(Design::is_in_gesture)
    }

    /// Whether a gesture has begun or a block is floating.
    pub fn is_mid_edit(&self) -> bool {
        self.is_in_gesture() || self.design().is_some_and(|design| design.floating().is_some())
    }

    pub fn has_open_input(&self) -> bool {
        self.is_mid_edit() || self.entry.text().is_some()
    }

    pub(super) fn is_working(&self) -> bool {
        self.design().is_some_and(Design::is_working)
            || self.lesson().is_some_and(Lesson::is_working)
    }

    /// A slow drag that has been released, which the user has to wait for.
    pub(super) fn wait(&self, host: &Host) -> Option<Wait> {
        self.design()?.wait(host)
    }
}

/// What its file calls.
impl Level {
    pub(super) fn new(dungeon: Dungeon, pack_max_hp: Option<Hp>) -> Self {
        Self {
            id: LevelId::next(),
            document: Document::new(dungeon, pack_max_hp),
            display: LevelDisplay::default(),
            mode: Mode::Design(Box::default()),
            bookmark: Bookmark::at_start(Method::Table),
            entry: Entry::default(),
        }
    }

    /// Ends whatever is in hand that `action` can't go on from.
    pub(super) fn prepare_for(&mut self, action: &LevelAction) -> Effect {
        use LevelAction::*;
        let is_selected = |spot| self.document.place().selection_under(spot).is_some();
        match *action {
            // A floating block can be dragged with any tool, and any other press drops it.
            Press(spot, self::Press::Use) if is_selected(spot) => self.finish_stroke(),
            Press(..) | GoTo(_) | Select(_) | SetDetail(_) | Enter(_) | FinishInput => {
                self.finish_input()
            }
            FinishStroke => self.finish_stroke(),
            Type(_) | Commit(_) if !self.is_in_gesture() => {
                self.mode.drop_block(&mut self.document);
                Effect::None
            }
            _ => Effect::None,
        }
    }

    pub(super) fn act(&mut self, action: LevelAction, context: &Context) -> Effect {
        let document = &mut self.document;
        match action {
            LevelAction::Hover(hover) => self.display.hover = hover,
            LevelAction::Arrow(motion, moved) => return self.arrow(motion, moved, context),
            LevelAction::GoTo(pos) => {
                document.go_to(Place::at(pos));
                return Effect::Window(WindowRequest::CloseIn(self.cursor()));
            }
            LevelAction::Select(region) => self.go_to(Place::selecting(region)),
            LevelAction::SelectAll => document.select_all(),
            LevelAction::Deselect => document.deselect(),
            LevelAction::Type(c) => return self.type_char(c),
            LevelAction::Backspace => self.entry.backspace(),
            LevelAction::Commit(advance) => return self.commit_and_advance(advance),
            LevelAction::EditCell => {
                self.entry = Entry::editing(document.grid()[document.place().cursor].to_string())
            }
            LevelAction::Edit(edit) => return self.start_edit(edit, Effect::None, context),
            LevelAction::Copy(copied) => return clipboard::copy(copied, document, context),
            LevelAction::Paste(pasted) => {
                return clipboard::paste(pasted.0, pasted.1, document, context);
            }
            LevelAction::EditAndSay(edit, text) => {
                return self.start_edit(edit, Effect::info(text), context);
            }
            LevelAction::SetDetail(detail) => {
                let (label, mut details) = (detail.label(), document.details().clone());
                detail.apply_to(&mut details);
                document.commit_with(label, details, UndoJoin::SameField);
            }
            LevelAction::Enter(mode) => self.enter(mode),
            LevelAction::SetView(view) => self.display.view = view,
            LevelAction::SetViewpoint(viewpoint) => self.display.viewpoint = viewpoint,
            LevelAction::SetSurvivalHp(hp) => self.display.survival_hp = hp,
            LevelAction::ShowWrongTurn(is_on) => self.display.shows_wrong_turn = is_on,
            LevelAction::SetMethod(method) => {
                self.bookmark = Bookmark::at_start(method);
                return LessonAction::Restart(method).into();
            }
            LevelAction::FinishStroke | LevelAction::FinishInput => {}
            LevelAction::CancelInput => {
                self.entry = Entry::default();
                return self.mode.act(LevelAction::CancelInput, document, context);
            }
            for_mode => return self.mode.act(for_mode, document, context),
        }
        Effect::None
    }

    fn start_edit(&self, edit: Edit, afterwards: Effect, context: &Context) -> Effect {
        let floating = self.design().and_then(Design::floating);
        let (purpose, cost) = (Purpose::Command(edit.label()), edit.cost(&self.document));
        Effect::Wait(purpose, edit.start(cost, &self.document, floating, context, afterwards))
    }

    pub(super) fn finish_edit(&mut self, edited: EditResult) -> Effect {
        let place_before = self.document.place();
        self.document.preview(edited.cells);
        self.go_to(edited.place.unwrap_or(self.document.place()));
        edited.ending.carry_out(&mut self.document, &mut self.mode, place_before).and(edited.effect)
    }

    /// Shows the check of someone's table, with the cursor on its first wrong cell.
    pub(super) fn show_check(&mut self, report: TableReport) -> Effect {
        let cursor = report.first_wrong.unwrap_or(self.cursor());
        if let Mode::Inspect(lesson) = &mut self.mode {
            lesson.show_check(report);
        }
        self.go_to_cell(cursor)
    }

    /// Takes the edits that have been finished, and brings the mode into step with them.
    pub(super) fn take_commits(&mut self) -> Vec<Commit> {
        self.mode.follow(&self.document);
        self.document.take_commits()
    }

    pub(super) fn rewrite(&mut self, cells: NewCells, details: Details) {
        self.document.rewrite(cells, details);
    }

    pub(super) fn set_pack_max_hp(&mut self, max_hp: Option<Hp>) {
        self.document.set_pack_max_hp(max_hp);
    }

    pub(super) fn join_pack(&mut self, max_hp: Option<Hp>) {
        self.document.join_pack(max_hp);
    }

    pub(super) fn swap_grid(&mut self, grid: &mut Grid) {
        self.document.swap_grid(grid);
    }

    /// Goes to the place of an undo step, which has changed the cells `since` that revision.
    pub(super) fn return_to(&mut self, place: Place, since: Revision) -> Effect {
        self.go_to(place);
        // A cursor that had nothing to do with the step must not pull the view away from it.
        match self.document.change_since(since) {
            ChangedCells::Within(region) if region.last() == place.cursor => {
                Effect::reveal(place.cursor)
            }
            _ => Effect::None,
        }
    }

    /// Comes on show in this mode and view, and if there is a `method` opens Inspect on that.
    pub(super) fn take_over(&mut self, mode: ModeKind, view: View, method: Option<Method>) {
        self.display.view = view;
        self.bookmark = method.map_or(self.bookmark, Bookmark::at_start);
        if self.mode_kind() != mode {
            self.enter(mode);
        }
        self.mode.follow(&self.document);
    }

    pub(super) fn take_up_saved(&mut self, saved: &SavedTab) {
        self.display.viewpoint = saved.viewpoint;
        self.document.move_cursor(Pos::new(saved.cursor[0], saved.cursor[1]));
    }

    /// Ends all input, since another level is coming on show.
    pub(super) fn leave(&mut self) -> Effect {
        self.hide();
        self.finish_input()
    }

    /// Lets go of all that was worked out only to be shown.
    pub(super) fn hide(&mut self) {
        self.display.hover = None;
        self.mode.hide();
    }

    pub(super) fn finish_input(&mut self) -> Effect {
        let effect = self.finish_stroke();
        self.mode.drop_block(&mut self.document);
        effect
    }

    fn finish_stroke(&mut self) -> Effect {
        self.mode.end_gesture(&mut self.document);
        let effect = if self.is_quizzing() { Effect::None } else { self.commit_typing() };
        self.entry = Entry::default();
        effect
    }

    fn enter(&mut self, mode: ModeKind) {
        self.document.deselect();
        self.bookmark = self.lesson().map_or(self.bookmark, Lesson::bookmark);
        self.mode = Mode::new(mode, self.bookmark, &self.document);
    }

    /// Moves the cursor and the selection, of which only Design has one.
    fn go_to(&mut self, place: Place) {
        self.document.go_to(if self.design().is_some() { place } else { Place::at(place.cursor) });
    }

    fn go_to_cell(&mut self, pos: Pos) -> Effect {
        self.document.go_to(Place::at(pos));
        Effect::reveal(self.cursor())
    }

    fn arrow(&mut self, motion: Motion, moved: ArrowMoves, context: &Context) -> Effect {
        let effect = self.commit_typing();
        if self.entry.text().is_some() {
            return effect;
        }
        self.entry = Entry::default();
        self.mode.act(LevelAction::Arrow(motion, moved), &mut self.document, context)
    }

    fn type_char(&mut self, c: char) -> Effect {
        if self.game().is_some() || self.is_in_gesture() {
            return Effect::None;
        }
        if self.entry.is_past_end() {
            return Effect::warning(entry::PAST_END);
        }
        let begins_in_cell = self.entry.text().is_none() && !self.is_quizzing();
        self.entry.push(c);
        if begins_in_cell { Effect::reveal(self.cursor()) } else { Effect::None }
    }

    /// Takes what was typed. If that is no valid entry, it says why, and typing goes on.
    fn commit_typing(&mut self) -> Effect {
        let document = &mut self.document;
        let result = self.entry.commit(|text| match &mut self.mode {
            Mode::Inspect(lesson) if lesson.quiz().is_some() => lesson.answer_quiz(text, document),
            _ => {
                let mut grid = document.grid().clone();
                grid.set(document.place().cursor, parse_typed(text)?);
                document.preview(grid.into());
                document.commit("Typing");
                Ok(())
            }
        });
        result.map_or_else(Effect::warning, |()| Effect::None)
    }

    fn commit_and_advance(&mut self, advance: Advance) -> Effect {
        let has_typed = self.entry.text().is_some();
        let effect = self.commit_typing();
        if self.has_open_input() || self.is_quizzing() || self.game().is_some() {
            return effect;
        }
        let next = self.entry.advance(advance, has_typed, self.cursor(), self.grid().size());
        self.go_to_cell(next)
    }
}
