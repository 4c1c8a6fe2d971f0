//! Every command, in the order of the menus.

use super::MenuPlace::{Divided, DividedUnder, Item, Under};
use super::declare::commands;
use super::{
    MenuPlace, OpenInput, Scope, can_show, can_undo, copy_listing, duplicate_level, enter_mode,
    fill_selection, go_to_mistake, rearrange, undo,
};
use crate::built_in::EXAMPLES;
use crate::dungeon::{Anchor, Axis, Cell, Grid, Size, Turn};
use crate::editor::closing::CloseScope;
use crate::editor::dialogs::*;
use crate::editor::effect::Effect;
use crate::editor::file::UndoWay;
use crate::editor::level::{CopyForm, Edit, GameAction, Rearrangement};
use crate::editor::picking::{self, TextFile, Write};
use crate::editor::replacement::find_kindless;
use crate::editor::shelf::make_stamp;
use crate::editor::toolbox::Scatter;
use crate::editor::{
    Action, Difficulty, FileAction, FileChoice, Game, Lesson, LessonAction, LevelAction, LineEdit,
    ModeKind, Opening, Pane, ResultsAction, ShelfAction, TabAction, TestAction, Tool, ToolAction,
    Topic, WindowRequest, Workspace, Zoom, exports, intents, opening,
};
use crate::format::Format;
use crate::format::snippet::Language;
use crate::lesson::{Method, listing};
use crate::render::{Scale, View};
use crate::storage::settings::{Setting, Settings, Theme};

commands! { |w|
    File {
        New { label: "New…", keys: &["Ctrl+N"], menu: Item, run: Effect::ask(NewDialog { size: Size::clamped(8, 12) }) }
        NewFromClipboard { label: "New from Clipboard", menu: Item, run: Effect::Window(WindowRequest::PasteAsNew) }
        Open { label: "Open…", keys: &["Ctrl+O"], menu: Item, run: Effect::Pick(FileChoice::Open) }
        Example(index: usize) in 0..EXAMPLES.len() => {
            label: EXAMPLES[index].title(), context: "Example: ", menu: Under("Examples"),
            run: Opening::BuiltIn(&EXAMPLES[index]),
        }
        Gallery { label: "Puzzle Gallery…", menu: Item, run: Effect::ask(GalleryDialog) }
        Recover {
            label: "Recover Unsaved Work…", menu: Item,
            run: RecoverDialog::offer(w.host()).unwrap_or(Effect::info("There is no unsaved work to recover")),
        }
        NewPuzzle(difficulty: Difficulty) in Difficulty::ALL => {
            label: difficulty.name(), context: "New Puzzle: ", menu: Under("New Puzzle"), run: difficulty.new_puzzle(w.host()),
        }
        Save { label: "Save", keys: &["Ctrl+S"], menu: Divided, run: picking::save(w.file()) }
        SaveAs { label: "Save As…", keys: &["Ctrl+Shift+S"], menu: Item, run: Write::Save(w.file().id()).pick_path() }
        Export(format: Format) in Format::all().filter(|format| !matches!(format, Format::Json | Format::Html)) => {
            label: format!("{}…", format.name()), context: "Export: ", menu: Under("Export"), scope: DesignAndInspect,
            run: exports::export(w.file(), format, w.settings(), w.listing_language()),
        }
        ExportSlides {
            label: "Slides of the Method…", context: "Export: ", menu: Under("Export"), scope: DesignAndInspect,
            run: exports::export_lesson(w.file(), Format::Html, 0, w.listing_language()),
        }
        ExportWorksheet {
            label: "Worksheet…", context: "Export: ", menu: Under("Export"), scope: DesignAndInspect,
            run: exports::export_lesson(w.file(), Format::Png, 0, w.listing_language()),
        }
        ExportTour {
            label: "Slides of the Guided Lesson…", context: "Export: ", menu: Under("Export"), run: Write::Text(TextFile::Tour).pick_path(),
        }
        ExportPuzzle {
            label: "Export as Puzzle…", context: "Web Page (HTML): ", keys: &["Ctrl+E"], menu: Item, scope: DesignAndInspect,
            run: Effect::ask(PuzzleDialog::new(w.file())),
        }
        AddResults { label: "Add Players' Results…", context: "Playtest: ", menu: Item, run: Effect::Pick(FileChoice::Results) }
        TileValues {
            label: "Tile Values…", menu: Item, scope: DesignAndInspect,
            when: w.file().link().is_some_and(|link| link.choices.part.is_some()) && !w.file().is_saving(),
            run: opening::change_tiles(w.file(), w.host()),
        }
        CloseTab { label: "Close Tab", keys: &["Ctrl+W"], menu: Divided, run: CloseScope::Tab(w.file().id()) }
        CloseOtherTabs {
            label: "Close Other Tabs", menu: Item, when: w.tabs().files().len() > 1,
            run: CloseScope::OtherTabs(w.file().id()),
        }
        Quit { label: "Quit", keys: &["Ctrl+Q"], menu: Item, run: CloseScope::Window }
    }
    Edit {
        Undo { label: "Undo", keys: &["Ctrl+Z"], menu: Item, when: can_undo(w), input: LeftOpen, run: undo(w) }
        Redo {
            label: "Redo", keys: &["Ctrl+Shift+Z", "Ctrl+Y"], menu: Item, scope: DesignAndInspect,
            when: w.file().history().redo_label().is_some(), run: FileAction::UndoOrRedo(UndoWay::Redo),
        }
        Cut {
            label: "Cut", keys: &["Ctrl+X"], menu: Divided, scope: Design, input: BlockKept,
            run: LevelAction::Copy(CopyForm::CutSelection),
        }
        Copy {
            label: "Copy", keys: &["Ctrl+C"], menu: Item, scope: DesignAndInspect, input: BlockKept,
            run: LevelAction::Copy(CopyForm::Selection),
        }
        Paste { label: "Paste", keys: &["Ctrl+V"], menu: Item, run: Effect::Window(WindowRequest::Paste) }
        CopyDungeon(language: Language) in Language::ALL => {
            label: language.name(), context: "Copy Dungeon As ", menu: Under("Copy Dungeon As"),
            scope: DesignAndInspect, run: LevelAction::Copy(CopyForm::Dungeon(language)),
        }
        CopyTable(language: Language) in Language::ALL => {
            label: language.name(), context: "Copy Required HP As ", menu: Under("Copy Required HP As"),
            scope: DesignAndInspect, run: LevelAction::Copy(CopyForm::Table(language)),
        }
        SelectAll { label: "Select All", keys: &["Ctrl+A"], menu: Divided, scope: Design, run: LevelAction::SelectAll }
        GoTo {
            label: "Go to Cell…", keys: &["Ctrl+L"], menu: Item, scope: DesignAndInspect,
            run: Effect::ask(GoToDialog { target: w.file().target(), pos: w.level().cursor() }),
        }
        EditCell {
            label: "Edit Cell", keys: &["F2"], menu: Item, scope: DesignAndInspect, when: !w.level().is_quizzing(),
            run: LevelAction::EditCell,
        }
        ToggleWall { label: "Toggle Wall", keys: &["X"], menu: Item, scope: DesignAndInspect, run: Edit::ToggleWall }
        Clear {
            label: "Clear to 0", keys: &["Delete", "Backspace"], menu: Item, scope: DesignAndInspect, input: BlockKept,
            run: Edit::Clear("Clear"),
        }
        FillSelection { label: "Fill with Brush Value", menu: Item, scope: Design, run: fill_selection(w) }
        MakeStamp {
            label: "Make Stamp", keys: &["Ctrl+B"], menu: Item, scope: Design, when: w.level().selection().is_some(),
            run: make_stamp(w.file()),
        }
        Add {
            label: "Add a Number…", menu: Divided, scope: Design,
            run: Effect::ask(AdjustDialog::new(Adjustment::Add, w.file())),
        }
        Scale {
            label: "Scale by a Percentage…", menu: Item, scope: Design,
            run: Effect::ask(AdjustDialog::new(Adjustment::Percent, w.file())),
        }
        ReplaceValue {
            label: "Replace Value…", keys: &["Ctrl+H"], menu: Item, scope: Design,
            run: Effect::ask(ReplaceDialog::new(w.file())),
        }
        NameValue {
            label: "New Kind…", context: "Name a Value: ", menu: Item, scope: Design,
            run: Effect::ask(KindDialog::for_new_kind(w.tools().brush(w.file().kinds()).cell, w.file())),
        }
        FindKindless {
            label: "Find a Cell with No Kind", keys: &["F3"], menu: Item, scope: Design,
            when: !w.file().kinds().is_empty(), run: find_kindless(w.file(), w.host()),
        }
        Flip(axis: Axis) in [Axis::Columns, Axis::Rows] => {
            label: if axis == Axis::Rows { "Flip Top to Bottom" } else { "Flip Left to Right" },
            keys: if axis == Axis::Rows { &["Shift+V"] } else { &["Shift+H"] }, menu: Item, scope: Design,
            input: BlockKept, run: rearrange(w, Rearrangement::Flip(axis)),
        }
        Rotate(turn: Turn) in [Turn::Clockwise, Turn::Anticlockwise] => {
            label: if turn == Turn::Clockwise { "Rotate Clockwise" } else { "Rotate Anticlockwise" },
            keys: if turn == Turn::Clockwise { &["Z"] } else { &["Shift+Z"] }, menu: Item, scope: Design,
            input: BlockKept, run: rearrange(w, Rearrangement::Rotate(turn)),
        }
        Transpose {
            label: "Transpose", menu: Item, scope: Design, input: BlockKept,
            run: rearrange(w, Rearrangement::Transpose),
        }
        Crop {
            label: "Crop to Selection", menu: Item, scope: Design, when: w.level().selection().is_some(),
            run: Edit::Crop,
        }
    }
    Tools {
        Tool(tool: Tool) in Tool::ALL => {
            label: tool.name(), context: "Tool: ", keys: tool.keys(), scope: Design, on: tool == w.tools().tool(),
            input: BlockKept, run: ToolAction::Choose(tool),
        }
        UseTool {
            label: "Use Tool at Cursor", keys: &["Enter"], scope: Design, input: LeftOpen, run: LevelAction::UseTool,
        }
        ToggleScatter {
            label: "Scatter", context: "Brush: ", keys: &["C"], scope: Design, on: w.tools().scatter().is_on,
            run: ToolAction::SetScatter(Scatter { is_on: !w.tools().scatter().is_on, ..w.tools().scatter() }),
        }
        ForgetStamp {
            label: "Forget Stamp", scope: Design, when: w.tools().shelf().stamp().is_some(),
            run: ShelfAction::ForgetStamp,
        }
        BrushSmaller {
            label: "Smaller Brush", keys: &["["], scope: Design, input: LeftOpen,
            run: ToolAction::SetSize(w.tools().size() - w.tools().size_step()),
        }
        BrushLarger {
            label: "Larger Brush", keys: &["]"], scope: Design, input: LeftOpen,
            run: ToolAction::SetSize(w.tools().size() + w.tools().size_step()),
        }
    }
    View {
        Mode(mode: ModeKind) in ModeKind::ALL => {
            label: mode.name(), context: "Mode: ",
            keys: match mode {
                ModeKind::Design => &["Ctrl+1"],
                ModeKind::Inspect => &["Ctrl+2"],
                ModeKind::Play => &["Ctrl+3"],
            },
            on: mode == w.level().mode_kind(), run: enter_mode(w, mode),
        }
        View(view: View) in View::ALL => {
            label: view.name(), context: "View: ", menu: Item, scope: Design,
            on: view == w.level().display().view && w.shown_results().is_none(), input: BlockKept,
            run: Effect::from(LevelAction::SetView(view)).and(Setting::View(view)).and(ResultsAction::Show(false)),
        }
        ShowResults {
            label: "Results", context: "View: ", menu: Item, scope: Design, when: w.playtests().tallies(w.file()).is_some(),
            on: w.shown_results().is_some(), input: BlockKept, run: ResultsAction::Show(true),
        }
        RemoveResults {
            label: "Remove All Results…", context: "Playtest: ", scope: Design, when: w.can_run(Command::ShowResults),
            run: w.playtests().remove_all(w.file()),
        }
        ToggleRoute {
            label: "Route", context: "View: ", menu: Divided, scope: Design, on: w.settings().shows_route,
            run: Setting::ShowsRoute(!w.settings().shows_route),
        }
        ToggleRunnerUp {
            label: "Runner-up", context: "View: ", menu: Item, scope: Design, on: w.settings().shows_runner_up,
            input: BlockKept, run: Setting::ShowsRunnerUp(!w.settings().shows_runner_up),
        }
        ToggleGreedy {
            label: "Greedy play", context: "View: ", menu: Item, scope: Design, on: w.settings().shows_greedy,
            input: BlockKept, run: Setting::ShowsGreedy(!w.settings().shows_greedy),
        }
        ToggleWrongTurn {
            label: "Where a player turns wrong", context: "Foresight: ", menu: Item, scope: Design,
            on: w.level().display().shows_wrong_turn, input: BlockKept,
            run: LevelAction::ShowWrongTurn(!w.level().display().shows_wrong_turn),
        }
        ToggleLogScale {
            label: "Log scale", context: "View: ", menu: Item, scope: DesignAndInspect, on: w.settings().scale == Scale::Log,
            run: Setting::Scale(w.settings().scale.other()),
        }
        ToggleScaleToView {
            label: "Scale to what is visible", context: "View: ", menu: Item, scope: DesignAndInspect,
            on: w.settings().scales_to_view, run: Setting::ScalesToView(!w.settings().scales_to_view),
        }
        ZoomIn {
            label: "Zoom In", keys: &["Ctrl+=", "Ctrl+Plus"], menu: Divided, input: LeftOpen,
            run: Effect::Window(WindowRequest::Zoom(Zoom::In)),
        }
        ZoomOut {
            label: "Zoom Out", keys: &["Ctrl+-"], menu: Item, input: LeftOpen,
            run: Effect::Window(WindowRequest::Zoom(Zoom::Out)),
        }
        ZoomToFit {
            label: "Fit to Window", keys: &["Ctrl+0"], menu: Item, input: LeftOpen,
            run: Effect::Window(WindowRequest::Zoom(Zoom::Fit)),
        }
        NextTab {
            label: "Next Tab", keys: &["Ctrl+Tab"], menu: Divided, when: w.tabs().files().len() > 1,
            run: TabAction::ShowNeighbour(1),
        }
        PreviousTab {
            label: "Previous Tab", keys: &["Ctrl+Shift+Tab"], menu: Item, when: w.tabs().files().len() > 1,
            run: TabAction::ShowNeighbour(-1),
        }
        Theme(theme: Theme) in Theme::ALL => {
            label: theme.name(), context: "Theme: ", menu: DividedUnder("Theme"), on: theme == w.settings().theme,
            run: Setting::Theme(theme),
        }
        InterfaceScale(percent: u16) in Settings::INTERFACE_PERCENTS => {
            label: format!("{percent}%"), context: "Interface Scale: ", menu: Under("Interface Scale"),
            on: percent == w.settings().interface_percent, run: Setting::InterfacePercent(percent),
        }
        SwitchFocus { label: "Switch Canvas and Panels", keys: &["F6"], run: Effect::Window(WindowRequest::SwitchFocus) }
        Menus {
            label: "Go to the Menus", keys: &["F10"], input: BlockKept, run: Effect::Window(WindowRequest::FocusMenus),
        }
    }
    Dungeon {
        Resize {
            label: "Resize…", keys: &["Ctrl+R"], menu: Item, scope: DesignAndInspect,
            run: Effect::ask(ResizeDialog { target: w.file().target(), size: w.grid().size(), anchor: Anchor::default() }),
        }
        MaximumHp {
            label: "Maximum HP…", menu: Item, scope: DesignAndInspect, run: Effect::ask(MaximumDialog::new(w.file())),
        }
        Tune {
            label: "Fit…", context: "Tune to an HP: ", keys: &["Ctrl+T"], menu: Divided, scope: DesignAndInspect,
            run: Effect::ask(FitDialog::new(w.file())),
        }
        MakeUnique {
            label: "Make Unique…", keys: &["Ctrl+U"], menu: Item, scope: Design,
            when: w.level().document().verdict().is_some_and(|verdict| !verdict.is_unique()) || w.level().document().is_broken(),
            run: Effect::ask(FitDialog::for_only_route(w.file(), None)),
        }
        Pin {
            label: "Pin the Solution", context: "Intent: ", keys: &["Ctrl+P"], menu: Item, scope: Design,
            when: w.level().document().verdict().is_some(), run: intents::pin(w.level().document()),
        }
        Unpin {
            label: "Forget the Intent", menu: Item, scope: Design,
            when: w.level().document().details().intent.is_some(), run: intents::forget(),
        }
        ToggleLock {
            label: "Lock or Unlock Cells", keys: &["Shift+L"], menu: Item, scope: Design,
            run: intents::toggle_lock(w.level().document()),
        }
        Generate {
            label: "Generate…", keys: &["Ctrl+G"], menu: Divided, scope: DesignAndInspect,
            run: Effect::ask(GenerateDialog::new(w.file(), w.settings(), w.host())),
        }
        Playtest { label: "Playtest", keys: &["P", "F5"], menu: Item, scope: Design, run: Command::Mode(ModeKind::Play) }
        Rows(edit: LineEdit) in LineEdit::ALL => {
            label: edit.name(Axis::Rows), menu: if edit == LineEdit::InsertBefore { Divided } else { Item },
            scope: DesignAndInspect, run: Edit::Lines(Axis::Rows, edit),
        }
        Columns(edit: LineEdit) in LineEdit::ALL => {
            label: edit.name(Axis::Columns), menu: if edit == LineEdit::InsertBefore { Divided } else { Item },
            scope: DesignAndInspect, run: Edit::Lines(Axis::Columns, edit),
        }
    }
    Levels {
        AddLevel {
            label: "Add Level", keys: &["Ctrl+Shift+N"], menu: Item, scope: DesignAndInspect,
            run: FileAction::AddLevel("Add Level", Box::new(w.file().new_level(Grid::filled(w.grid().size(), Cell::ZERO)))),
        }
        DuplicateLevel {
            label: "Duplicate Level", keys: &["Ctrl+D"], menu: Item, scope: DesignAndInspect, run: duplicate_level(w),
        }
        RenameLevel {
            label: "Rename Level…", menu: Item, scope: DesignAndInspect, when: w.file().pack().is_some(),
            run: Effect::ask(RenameDialog { target: w.file().target(), title: w.level().document().details().title.clone() }),
        }
        DeleteLevel {
            label: "Delete Level", menu: Item, scope: DesignAndInspect, when: w.file().levels().len() > 1,
            run: FileAction::DeleteLevel,
        }
        ImportLevels {
            label: "Import as Levels…", menu: Divided, scope: DesignAndInspect,
            run: Effect::Pick(FileChoice::Levels(w.file().id())),
        }
        ReplaceLevel {
            label: "Replace This Level from a File…", menu: Item, scope: DesignAndInspect,
            when: w.file().pack().is_some(), run: Effect::Pick(FileChoice::Replacement(w.file().target())),
        }
        ExportLevel {
            label: "Export This Level…", menu: Item, scope: DesignAndInspect, when: w.file().pack().is_some(),
            run: exports::export_level(w.file()),
        }
        NextLevel {
            label: "Next Level", keys: &["Ctrl+PageDown"], menu: Divided,
            when: w.file().level_index() + 1 < w.file().levels().len(),
            run: FileAction::ShowLevel(w.file().level_index() + 1),
        }
        PreviousLevel {
            label: "Previous Level", keys: &["Ctrl+PageUp"], menu: Item, when: w.file().level_index() > 0,
            run: FileAction::ShowLevel(w.file().level_index() - 1),
        }
        MoveLevelLater {
            label: "Move Level Later", keys: &["Ctrl+Shift+PageDown"], menu: Item, scope: DesignAndInspect,
            when: w.can_run(Command::NextLevel),
            run: FileAction::MoveLevel { from: w.file().level_index(), to: w.file().level_index() + 1 },
        }
        MoveLevelEarlier {
            label: "Move Level Earlier", keys: &["Ctrl+Shift+PageUp"], menu: Item, scope: DesignAndInspect,
            when: w.can_run(Command::PreviousLevel),
            run: FileAction::MoveLevel { from: w.file().level_index(), to: w.file().level_index() - 1 },
        }
        PinAll {
            label: "Pin Every Unpinned Solution", context: "Intent: ", menu: Divided, scope: Design,
            when: w.file().pack().is_some() && intents::unpinned(w.file()).next().is_some(),
            run: intents::pin_all(w.file()),
        }
        FitBroken {
            label: "Fit Broken Levels…", menu: Item, scope: DesignAndInspect,
            when: w.file().broken_levels().next().is_some(), run: Effect::ask(FitDialog::for_broken_levels(w.file())),
        }
        Overview {
            label: "Overview…", keys: &["Ctrl+Shift+O"], menu: Divided, scope: DesignAndInspect,
            when: w.file().pack().is_some(), run: Effect::ask(OverviewDialog { target: w.file().target() }),
        }
        Compare {
            label: "Compare…", menu: Item, scope: DesignAndInspect,
            when: CompareDialog::choices(w.tabs()).nth(1).is_some(), run: CompareDialog::open(w.tabs()),
        }
    }
    Inspect {
        FirstStep { label: "First Step", keys: &["Home"], scope: Inspect, run: LessonAction::GoTo(0) }
        StepBack { label: "Previous Step", keys: &[",", "PageUp"], scope: Inspect, run: LessonAction::StepBy(-1) }
        PlayPause { label: "Play or Pause", keys: &["P"], scope: Inspect, run: LessonAction::TogglePlayback }
        StepForward { label: "Next Step", keys: &[".", "PageDown"], scope: Inspect, run: LessonAction::StepBy(1) }
        LastStep { label: "Last Step", keys: &["End"], scope: Inspect, run: LessonAction::GoToEnd }
        ToggleQuiz {
            label: "Quiz Me", keys: &["Q"], scope: Inspect, when: w.own_code().is_none(),
            on: w.level().is_quizzing(), run: LessonAction::ToggleQuiz,
        }
        QuizTopic(topic: Topic) in [Topic::Values, Topic::CellsRead] => {
            label: if topic == Topic::Values { "Values" } else { "Cells Read" }, context: "Quiz: Ask for ", scope: Inspect,
            when: w.level().is_quizzing() && !w.level().method().is_walk(),
            on: w.level().lesson().and_then(Lesson::quiz).is_some_and(|quiz| quiz.topic() == topic),
            run: LessonAction::SetTopic(topic),
        }
        PickCell {
            label: "Answer with the Cursor's Cell", context: "Quiz: ", keys: &["Enter"], scope: Inspect,
            when: w.level().lesson().and_then(Lesson::picked).is_some(), run: LessonAction::PickCell,
        }
        Pane(pane: Pane) in Pane::ALL => {
            label: pane.name(), context: "Show: ", keys: if pane == Pane::Why { &["W"] } else { &[] }, scope: Inspect,
            when: can_show(w, pane), on: w.level().lesson().is_some_and(|lesson| lesson.pane() == pane),
            run: LessonAction::Show(pane),
        }
        GoToStepOfCell {
            label: "Go to Its Step", context: "Cell: ", keys: &["G"], scope: Inspect, when: w.own_code().is_none(),
            run: LessonAction::GoToStepOfCell,
        }
        Present {
            label: "Present", keys: &["F11"], scope: Inspect, when: w.own_code().is_none(), on: w.is_presenting(),
            run: Action::Present(!w.is_presenting()),
        }
        Listing(language: listing::Language) in listing::Language::ALL => {
            label: language.name(), context: "Listing: ", scope: Inspect, on: w.listing_language() == language,
            run: Action::SetListingLanguage(language),
        }
        CopyListing { label: "Copy", context: "Listing: ", scope: Inspect, run: copy_listing(w) }
        TestSolution { label: "Test My Solution…", scope: Inspect, run: Effect::Pick(FileChoice::Solution) }
        StopTesting { label: "Stop Testing", scope: Inspect, when: w.tester().run().is_some(), run: TestAction::Stop }
        ShowLesson { label: "Show the Lesson", scope: Inspect, when: w.own_code().is_some(), run: TestAction::ShowLesson }
        ShowMyCode {
            label: "Show My Code", scope: Inspect, when: w.tester().run().is_some() && w.own_code().is_none(),
            run: TestAction::ShowCode,
        }
        ShowFailure {
            label: "Show Where It Fails", context: "My Solution: ", scope: Inspect,
            when: w.tester().run().is_some_and(|run| run.failure().is_some()), run: TestAction::ShowFailure,
        }
        GoToMistake {
            label: "Go to the Mistake", context: "My Solution: ", scope: Inspect,
            when: w.replay().is_some_and(|replay| replay.mistake().is_some_and(|step| replay.index() != Some(step))),
            run: go_to_mistake(w),
        }
        TestFolder { label: "Test a Folder…", scope: Inspect, run: Effect::Pick(FileChoice::Folder) }
        ShowGrades { label: "Back to the Grades", scope: Inspect, when: w.tester().grading().is_some(), run: Effect::ask(GradesDialog) }
        ExportGrades {
            label: "Export as CSV…", context: "Grades: ", scope: Inspect,
            when: w.tester().grading().is_some_and(|it| !it.is_running() && !it.grades().is_empty()),
            run: Write::Grades.pick_path(),
        }
        CheckPasted {
            label: "Paste Code or Table", context: "Check My Table or Solution: ", keys: &["Ctrl+V"], scope: Inspect,
            run: Effect::Window(WindowRequest::Paste),
        }
        CheckFile {
            label: "Open My Table…", context: "Check My Table: ", scope: Inspect,
            run: Effect::Pick(FileChoice::Table(w.file().target())),
        }
        CloseCheck {
            label: "Back to the Lesson", scope: Inspect,
            when: w.level().lesson().is_some_and(|lesson| lesson.check().is_some()), run: LessonAction::CloseCheck,
        }
        Method(method: Method) in Method::ALL => {
            label: method.name(), context: "Method: ", scope: Inspect,
            on: w.own_code().is_none() && w.level().lesson().is_some_and(|lesson| lesson.stepper().method() == method),
            run: Effect::from(TestAction::ShowLesson).and(LevelAction::SetMethod(method)),
        }
    }
    Play {
        MoveBack {
            label: "Step Back", keys: &["Backspace"], scope: Play,
            when: w.level().game().is_some_and(Game::can_take_back), run: GameAction::Undo,
        }
        Restart {
            label: "Restart", keys: &["Home"], scope: Play, when: w.level().game().is_some_and(Game::has_moved),
            run: GameAction::Restart,
        }
        TryAgain {
            label: "Try Again", keys: &["Enter"], scope: Play,
            when: w.level().game().is_some_and(|game| game.is_lost() && game.has_moved()), run: GameAction::Restart,
        }
        Hint {
            label: "Hint", keys: &["H"], scope: Play, when: w.level().game().is_some_and(Game::can_be_helped),
            run: GameAction::AskForHint,
        }
        ShowFatalMove {
            label: "Show Where It Went Wrong", keys: &["W"], scope: Play,
            when: w.level().game().is_some_and(|game| game.can_be_helped() && game.is_lost()),
            run: GameAction::ShowFatalMove,
        }
        GiveUp {
            label: "Give Up", scope: Play, when: w.level().game().is_some_and(Game::can_be_helped),
            run: GameAction::GiveUp,
        }
        NextPuzzle {
            label: "Next Puzzle", keys: &["N"], scope: Play, when: w.player().next_puzzle(w.file()).is_some(),
            run: FileAction::ShowLevel(w.player().next_puzzle(w.file()).unwrap_or_default()),
        }
        GoOn {
            label: "Go On to the Next Level", keys: &["Enter"], scope: Play,
            when: w.player().level_after_win(w.file()).is_some(),
            run: FileAction::ShowLevel(w.player().level_after_win(w.file()).unwrap_or_default()),
        }
        SaveResults { label: "Save My Results…", scope: Play, run: w.player().save_results(w.file()) }
        EndPlaytest {
            label: "Back to Design", keys: &["Esc", "P", "F5"], scope: Play, when: !w.file().hides_solution(),
            run: Command::Mode(ModeKind::Design),
        }
    }
    Help {
        Search {
            label: "Search Commands…", keys: &["Ctrl+K"], menu: Item, input: BlockKept,
            run: Effect::ask(SearchDialog::new(w)),
        }
        Tour { label: "Guided Lesson…", menu: Item, run: Effect::ask(TourDialog::default()).and(Setting::KnowsTour) }
        Shortcuts {
            label: "Keyboard Shortcuts", keys: &["F1"], menu: Item,
            run: Effect::ask(ShortcutsDialog::new(w.level().mode_kind())),
        }
        About { label: "About Dungeon Lab", menu: Item, run: Effect::ask(AboutDialog) }
    }
}
