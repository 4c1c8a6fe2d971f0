//! The editor as a whole. It hands each action and each effect to the part that owns what it changes.

mod queries;

use std::time::Duration;

use super::closing::{CloseAction, Closer};
use super::commands;
use super::dialogs::{Dialogs, FitDialog, KindDialog, RecoverDialog};
use super::effect::Effect;
use super::exports::{self, Exports};
use super::file::Source;
use super::jobs::Foreground;
use super::last_tabs::LastTabs;
use super::opening::{self, Opener};
use super::own_files::OwnFileWriter;
use super::player::Player;
use super::playtests::Playtests;
use super::preferences::Preferences;
use super::tabs::{NewTab, Tabs};
use super::testing::Tester;
use super::{
    Action, Dialog, FileChoice, Host, LevelAction, Notice, Opening, Toolbox, WindowRequest,
};
use crate::dungeon::Contents;
use crate::lesson::listing::Language;

/// One window's editor: its parts, and the little state that belongs to none of them.
pub struct Workspace {
    tabs: Tabs,
    tools: Toolbox,
    dialogs: Dialogs,
    preferences: Preferences,
    player: Player,
    playtests: Playtests,
    tester: Tester,
    last_tabs: LastTabs,
    opener: Opener,
    closer: Closer,
    exports: Exports,
    own_files: OwnFileWriter,
    foreground: Foreground,
    notice: Option<Notice>,
    listing_language: Language,
    wants_to_present: bool,
    requests: Vec<WindowRequest>,
    host: Host,
}

/// What the window calls to make things happen.
impl Workspace {
    /// An editor that opens `to_open`, or with nothing to open comes back as it was left.
    pub fn new(host: Host, to_open: Vec<Opening>) -> Self {
        let preferences = Preferences::new(&host);
        let last_tabs =
            if to_open.is_empty() { LastTabs::reopening(&host) } else { LastTabs::default() };
        let mut workspace = Self {
            tabs: Tabs::new(preferences.settings().view, &host),
            tools: Toolbox::default(),
            dialogs: Dialogs::default(),
            preferences,
            player: Player::default(),
            playtests: Playtests::default(),
            tester: Tester::default(),
            last_tabs,
            opener: Opener::default(),
            closer: Closer::default(),
            exports: Exports::default(),
            own_files: OwnFileWriter::default(),
            foreground: Foreground::default(),
            notice: None,
            listing_language: Language::default(),
            wants_to_present: false,
            requests: Vec::new(),
            host,
        };
        for opening in to_open {
            workspace.opener.add(opening);
        }
        workspace.handle(RecoverDialog::offer(&workspace.host).unwrap_or_default());
        workspace.apply(Action::WindowFocused);
        workspace
    }

    pub fn apply(&mut self, action: impl Into<Action>) {
        let action = action.into();
        if !self.has_quit() {
            if action.clears_notice() {
                self.notice = None;
            }
            self.handle(action);
            self.poll();
        }
    }

    /// Gives `contents` a tab, for the tests and the benchmarks.
    pub(crate) fn open_untitled(&mut self, contents: Contents) {
        self.handle(NewTab::opened(Source::Nowhere, contents));
    }

    pub fn take_requests(&mut self) -> Vec<WindowRequest> {
        std::mem::take(&mut self.requests)
    }

    /// Takes in the work that has finished and the changes on disk, and starts what was waiting.
    /// Each step comes after those that can give it something to do.
    pub fn poll(&mut self) {
        if self.has_quit() {
            return self.drain(|w| w.own_files.poll(&w.host));
        }
        // First all that changes the cells or opens a tab, since the rest follows from those.
        self.drain(|w| w.tabs.act_on_level(LevelAction::CatchUp, &w.tools, &w.host));
        self.drain(Self::poll_foreground);
        let is_modal = self.is_modal();
        self.drain(|w| w.tester.poll(&w.tabs, is_modal, &w.host));
        // Then the disk. Whether a file may be reloaded depends on whether the window is still modal.
        self.drain(|w| w.exports.poll(&w.host));
        // Only once, since a file that is being rewritten without end always has more to tell.
        let from_disk = self.tabs.poll(self.is_modal(), &self.host);
        self.handle(from_disk);
        // Any of the above may have begun a game, ended a lesson or left a dialog's level.
        self.drain(|w| w.player.poll(w.tabs.active()));
        self.wants_to_present = self.is_presenting();
        if self.foreground.is_idle() {
            self.drain(|w| w.dialogs.show_target(&w.tabs));
        }
        // Recovery copies the files as they now are. It goes before closing, which discards the
        // copies for good, and which needs to know what is still unsaved.
        if !self.is_modal() && self.opener.is_empty() {
            self.host.recovery.release();
        }
        self.tabs.keep_recovery(&self.host);
        self.drain(Self::poll_closer);
        // Last, since every step may have had something to store.
        self.drain(|w| w.own_files.poll(&w.host));
    }

    /// Brings up to date all that is worked out only to be shown. The window calls it once a frame.
    pub fn refresh(&mut self) {
        self.handle(LevelAction::Refresh { can_click: !self.is_modal() });
        let is_modal = self.is_modal();
        self.drain(|w| w.tester.refresh(&w.tabs, is_modal, &w.host));
        self.playtests.refresh(self.tabs.active(), &self.host);
        self.dialogs.refresh(&self.tabs, &self.host);
    }

    /// Writes out what would otherwise be lost when the process ends. The recovery copies go first,
    /// since there may not be time for more.
    pub fn shut_down(&mut self) {
        if !self.has_quit() {
            self.handle(Effect::from(CloseAction::CallOff).and(LevelAction::FinishInput));
            self.tabs.keep_recovery(&self.host);
        }
        self.host.recovery.flush();
        self.tester.shut_down();
        while !self.has_quit() && self.writing().is_some() {
            std::thread::sleep(Duration::from_millis(10));
            self.poll();
        }
        self.handle(Effect::StoreTabs);
        self.own_files.flush(&self.host);
        self.host.recovery.flush();
    }

    /// Repeats a step for as long as it has an effect.
    fn drain(&mut self, step: impl Fn(&mut Self) -> Effect) {
        while let effect = step(self)
            && !effect.is_none()
        {
            self.handle(effect);
        }
    }

    /// Finishes the job that the user waits for, or else starts on the next thing to open.
    fn poll_foreground(&mut self) -> Effect {
        if !self.foreground.is_idle() {
            return self.foreground.poll(self.file().version(), &self.host);
        }
        if self.closer.is_under_way() || self.dialogs.holds_up_opening() {
            return Effect::None;
        }
        let reopened = self.last_tabs.next(&self.host);
        if reopened.is_none() { self.opener.next(&self.tabs, &self.host) } else { reopened }
    }

    fn poll_closer(&mut self) -> Effect {
        if self.dialog().is_some() || !self.foreground.is_idle() {
            return Effect::None;
        }
        self.closer.poll(&self.tabs, self.exports.is_writing())
    }

    /// Hands an action to its owner, and returns what follows from it.
    fn act(&mut self, action: Action) -> Effect {
        let host = &self.host;
        match action {
            Action::Run(command) if self.can_run(command) => {
                self.handle(command.preparation());
                return command.effect(self);
            }
            Action::Run(_) => {}
            Action::Level(LevelAction::Lesson(action))
                if self.tester.takes(&action, &self.tabs) =>
            {
                self.tester.step(&action);
            }
            Action::Level(action) => return self.tabs.act_on_level(action, &self.tools, host),
            Action::File(action) => return self.tabs.act_on_file(action, host),
            Action::Tabs(action) => return self.tabs.act(action),
            Action::Tools(action) => return self.tools.act(action, self.tabs.active().kinds()),
            Action::Dialog(action) => return self.dialogs.act(action, &self.tabs, host),
            Action::Test(action) => return self.tester.act(action, &self.tabs, host),
            Action::Results(action) => return self.playtests.act(action, &self.tabs),
            Action::Set(setting) => return self.preferences.set(setting),
            Action::Keys(change) => return self.preferences.change_keys(change),
            Action::Open(opening) => self.opener.add(opening),
            Action::Drop(path) if matches!(self.dialog(), Some(Dialog::Kind(_))) => {
                return Action::LoadPicture(path).into();
            }
            Action::Drop(path) => self.opener.add(Opening::Path(path)),
            Action::Close(closing) => {
                self.foreground.give_up();
                self.dialogs.clear();
                self.tabs.look_at_disk(host);
                return Effect::from(LevelAction::FinishInput).and(CloseAction::Begin(closing));
            }
            Action::Cancel => return commands::escape(self),
            Action::Paste(text) => {
                self.handle(LevelAction::FinishInput);
                return opening::paste(text, self.file(), &self.host);
            }
            Action::ClipboardEmpty => return Effect::warning("there is no text on the clipboard"),
            Action::EditKind(occupant) => return KindDialog::of(occupant, self.file()).open(),
            Action::PickPicture => return Effect::Pick(FileChoice::Picture),
            Action::LoadPicture(path) => return KindDialog::load_picture(path, host),
            Action::FitRoute(moves) => {
                return Effect::ask(FitDialog::for_only_route(self.file(), Some(moves)));
            }
            Action::WriteText { file, path, overwrite } => {
                return exports::write_text(file, path, overwrite, self.tabs.paths(), host);
            }
            Action::Present(is_on) => self.wants_to_present = is_on,
            Action::SetListingLanguage(language) => self.listing_language = language,
            Action::DiscardRecovery(copy) => host.recovery.discard_claimed(&copy),
            Action::StopWaiting => {
                // A write is never cancelled, only the closing that was to follow it.
                self.foreground.give_up();
                return Effect::from(CloseAction::CallOff).and(LevelAction::CancelReleased);
            }
            Action::TypePathInstead => return self.foreground.type_path_instead(),
            Action::WindowFocused => {
                let stored = self.own_files.up_to_date(host);
                self.tools.reload(&stored);
                self.playtests.reload(&stored);
                let reloaded = self.preferences.reload(&stored);
                return reloaded.and(self.player.reload(self.preferences.settings(), &stored));
            }
        }
        Effect::None
    }

    /// Carries out an effect, and all that follows from it.
    fn handle(&mut self, effect: impl Into<Effect>) {
        let mut effect = effect.into();
        while !effect.is_none() {
            effect = self.hand_on(effect);
        }
    }

    /// Hands an effect to its owner, and returns what follows from it.
    fn hand_on(&mut self, effect: Effect) -> Effect {
        let (host, settings) = (&self.host, self.preferences.settings());
        let file = self.tabs.active();
        match effect {
            Effect::None => {}
            Effect::Many(effects) => {
                for effect in effects {
                    self.handle(effect);
                }
            }
            Effect::Act(action) => return self.act(action),
            Effect::ActOn(target, action) => {
                return self.tabs.bring_on_show(target).map_or(Effect::None, |it| it.and(action));
            }
            Effect::Notice(notice) => self.notice = Some(notice),
            Effect::Window(request) => self.requests.push(request),
            Effect::Ask(dialog) => self.dialogs.open(*dialog),
            Effect::Wait(purpose, job) => {
                return self.foreground.start(purpose, job, file.version());
            }
            Effect::Finish(prepared) => return self.tabs.finish(*prepared),
            Effect::Pick(pick) => return pick.ask(file, &settings.recent, host),
            Effect::AddTab(tab) => {
                self.notice = None;
                return self.tabs.add(*tab, settings.view, host);
            }
            Effect::RemoveTabs(closing) => return self.tabs.remove(closing, settings.view, host),
            Effect::Closing(action) => return self.closer.act(action, &self.tabs),
            Effect::Save(request) => return self.tabs.save(request, host),
            Effect::Export(path, export) => {
                return self.exports.add(path, export, &self.tabs, host);
            }
            Effect::Store(update) => self.own_files.add(update),
            Effect::StoreTabs => return self.last_tabs.store(&self.tabs),
            Effect::NotReopened(name, cause) => self.last_tabs.note_failure(name, cause),
            Effect::Played { attempt } => return self.player.record(file, attempt),
        }
        Effect::None
    }
}
