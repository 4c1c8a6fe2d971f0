//! The results that players have sent, and what they say of the file on show.
//!
//! They are kept among the application's own files, and never in a pack. Which pack they are for is
//! worked out from its levels, so they follow it under any name.

use std::collections::HashSet;
use std::sync::Arc;

use super::dialogs::Question;
use super::effect::Effect;
use super::file::FileVersion;
use super::id::FileId;
use super::jobs::Cache;
use super::own_files::{self, UpToDateFiles};
use super::tabs::Tabs;
use super::{FileAction, Host, Level, ModeKind, OpenFile, Revision, TabAction};
use crate::format::results::Results;
use crate::phrasing::count;
use crate::playtest::{Addition, Campaign, Collection, Course, Findings, Standing, Tally};
use crate::progress::Progress;
use crate::storage::own::Update;

/// The most players and moves that are kept, in all packs together.
const MOST_PLAYERS: usize = 2000;
const MOST_MOVES: usize = 10_000_000;
const LIMITS: &str = "up to 2,000 players and 10 million moves are kept. Remove some results first";
/// The work of replaying a move, in cells.
const COST_OF_MOVE: usize = 50;

/// Something that the user does with results.
#[derive(Clone, Debug, PartialEq)]
pub enum ResultsAction {
    Add(Vec<Results>),
    /// Has Design show them, or else the level's view.
    Show(bool),
    AskToRemove(Vec<Results>),
    Remove(Vec<Results>),
}

/// The findings on a file, with the results that their indices are into.
struct Report {
    findings: Findings,
    collection: Arc<Collection>,
    id: Revision,
}

pub struct Playtests {
    collection: Arc<Collection>,
    /// The collection's revision, which changes whenever it does.
    revision: Revision,
    moves: usize,
    is_shown: bool,
    /// The last pack that the user was asked to open.
    asked_for: Option<String>,
    report: Cache<(FileId, FileVersion, Revision), Report>,
}

impl Default for Playtests {
    fn default() -> Self {
        Self {
            collection: Arc::default(),
            revision: Revision::next(),
            moves: 0,
            is_shown: false,
            asked_for: None,
            report: Cache::default(),
        }
    }
}

/// A file as it is now, without the levels that `results` can't be for.
fn campaign(file: &OpenFile, results: &[Results]) -> Campaign {
    let sizes: HashSet<_> =
        results.iter().flat_map(|it| &it.levels).map(|level| level.size).collect();
    let course = |level: &Level| {
        let (document, size) = (level.document(), level.grid().size());
        let start = document.details().start_hp;
        let new = || Course::new(document.grid().clone(), document.table().clone(), start);
        sizes.contains(&[size.rows(), size.columns()]).then(new)
    };
    Campaign { title: file.title().into(), courses: file.levels().iter().map(course).collect() }
}

/// For each of some results, the open file that they fit best: where most of them count, and then
/// one that is no puzzle.
fn homes<'t>(all: &[Results], tabs: &'t Tabs) -> Vec<Option<(&'t OpenFile, Standing)>> {
    let rank = |(file, standing): &(&OpenFile, Standing)| {
        let is_active = file.id() == tabs.active().id();
        (standing.damage.is_some(), standing.counted.len(), !file.hides_solution(), is_active)
    };
    let mut homes = vec![None; all.len()];
    for file in tabs.files() {
        for (index, standing) in campaign(file, all).replay(all).standings {
            let home = (file, standing);
            if homes[index].as_ref().is_none_or(|best| rank(&home) > rank(best)) {
                homes[index] = Some(home);
            }
        }
    }
    homes
}

impl Playtests {
    fn report(&self, file: &OpenFile) -> Option<&Report> {
        let ((id, ..), report) = self.report.latest()?;
        let is_current = *id == file.id() && report.findings.tallies.len() == file.levels().len();
        (is_current && !report.findings.standings.is_empty()).then_some(report)
    }

    /// What they say of each of a file's levels, if there are any for it.
    pub fn tallies(&self, file: &OpenFile) -> Option<&[Tally]> {
        Some(&self.report(file)?.findings.tallies)
    }

    /// The results that are for a file, each with how it stands.
    pub fn players(&self, file: &OpenFile) -> Vec<(&Results, &Standing)> {
        let Some(Report { findings, collection, .. }) = self.report(file) else {
            return Vec::new();
        };
        findings
            .standings
            .iter()
            .map(|(index, standing)| (&collection.all()[*index], standing))
            .collect()
    }

    /// The tally of the level on show, while Design shows results.
    pub fn shown(&self, file: &OpenFile) -> Option<&Tally> {
        let is_shown = self.is_shown && file.level().mode_kind() == ModeKind::Design;
        if is_shown { self.tallies(file)?.get(file.level_index()) } else { None }
    }

    /// What tells one picture of the results from another.
    pub fn shown_revision(&self) -> Option<Revision> {
        self.report.latest().map(|(_, report)| report.id)
    }

    pub(super) fn remove_all(&self, file: &OpenFile) -> ResultsAction {
        ResultsAction::AskToRemove(
            self.players(file).into_iter().map(|(it, _)| it.clone()).collect(),
        )
    }

    pub fn is_working(&self) -> bool {
        self.report.is_pending()
    }

    pub(super) fn reload(&mut self, files: &UpToDateFiles<'_>) {
        if let Some(stored) = files.load::<Collection>()
            && stored != *self.collection
        {
            self.replace(stored);
        }
    }

    fn replace(&mut self, collection: Collection) {
        self.moves = collection.moves();
        self.collection = Arc::new(collection);
        self.revision = Revision::next();
    }

    pub(super) fn refresh(&mut self, file: &OpenFile, host: &Host) {
        let key = (self.moves > 0).then(|| (file.id(), file.version(), self.revision));
        let cells: usize = file.levels().iter().map(|level| level.grid().size().cells()).sum();
        self.report.follow(key, cells + COST_OF_MOVE * self.moves, host, |_| {
            let collection = self.collection.clone();
            let campaign = campaign(file, collection.all());
            move |_: &Progress| Report {
                findings: campaign.replay(collection.all()),
                collection,
                id: Revision::next(),
            }
        });
    }

    pub(super) fn act(&mut self, action: ResultsAction, tabs: &Tabs) -> Effect {
        match action {
            ResultsAction::Add(all) => self.add(all, tabs),
            ResultsAction::Show(is_on) => {
                self.is_shown = is_on;
                Effect::None
            }
            ResultsAction::AskToRemove(all) => Effect::ask(Question::remove_results(all)),
            ResultsAction::Remove(all) => {
                let notice =
                    Effect::info(format!("Removed the results of {}", count(all.len(), "player")));
                let mut collection = Collection::clone(&self.collection);
                let store = own_files::change(&mut collection, move |own| {
                    all.iter().for_each(|it| own.remove(it))
                });
                self.replace(collection);
                store.and(notice)
            }
        }
    }

    /// Adds all the results of one file or paste, or else none.
    fn add(&mut self, all: Vec<Results>, tabs: &Tabs) -> Effect {
        let refusal = |whose: &str, cause: &str| {
            Effect::ask(Question::problem(format!("Can't add the results of {whose}"), cause))
        };
        let whose = Results::whose(&all);
        if all.len() > MOST_PLAYERS {
            return refusal(&whose, LIMITS);
        }
        let homes = homes(&all, tabs);
        for (results, home) in all.iter().zip(&homes) {
            if let Some((_, Standing { damage: Some(damage), .. })) = home {
                return refusal(&results.player_name(), &format!("they are damaged: {damage}"));
            }
        }
        let mut collection = Collection::clone(&self.collection);
        let additions: Vec<_> = all.iter().map(|it| collection.add(it.clone())).collect();
        if collection.all().len() > MOST_PLAYERS || collection.moves() > MOST_MOVES {
            return refusal(&whose, LIMITS);
        }
        self.replace(collection);
        self.is_shown = true;

        let homeless = all.iter().zip(&homes).find(|(_, home)| home.is_none());
        let question = homeless.map_or(Effect::None, |(results, _)| self.ask_for_pack(results));
        let told = if additions.iter().all(|&it| it == Addition::Known) {
            format!("The results of {whose} were there already")
        } else if additions.contains(&Addition::New) {
            format!("Added the results of {whose}")
        } else {
            format!("Brought the results of {whose} up to date")
        };
        let showing = homes.iter().flatten().next().map_or(Effect::None, |(file, standing)| {
            let notice = match homes.iter().flatten().find_map(|(_, it)| it.caveat()) {
                Some(caveat) => Effect::warning(format_args!("{told}; {caveat}")),
                None if file.hides_solution() => Effect::info(format!("{told}. Design shows them")),
                None => Effect::info(told),
            };
            bring_on_show(file, standing).and(notice)
        });
        let store = Update::new(move |stored: &mut Collection| {
            for results in &all {
                stored.add(results.clone());
            }
        });
        Effect::Store(store).and(showing).and(question)
    }

    /// Says which pack some results are waiting for. A pile of files for one pack asks only once.
    fn ask_for_pack(&mut self, results: &Results) -> Effect {
        let (name, pack) = (results.player_name(), results.pack_name());
        let notice = Effect::warning(format_args!(
            "the results of {name} are kept for {pack}, which isn't open"
        ));
        if self.asked_for.replace(pack.clone()).as_ref() == Some(&pack) {
            return notice;
        }
        notice.and(Effect::ask(Question::pack_needed(&name, &pack)))
    }
}

/// Shows a level for which some results count. A puzzle stays in Play, since they give it away.
fn bring_on_show(file: &OpenFile, standing: &Standing) -> Effect {
    let mut effect = Effect::from(TabAction::Show(file.id()));
    if file.hides_solution() {
        return effect;
    }
    if let Some(&first) = standing.counted.first()
        && !standing.counted.contains(&file.level_index())
    {
        effect = effect.and(FileAction::ShowLevel(first));
    }
    effect.and(super::Command::Mode(ModeKind::Design))
}
