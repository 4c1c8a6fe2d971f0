use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::dungeon::{Direction, Pos};
use crate::format::results;
use crate::testing::*;

const CLASSIC: &str = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";
const SMALL: &str = "[[0,-5],[-1,0]]";

fn course(json: &str) -> Course {
    Course::of(&grid(json).into())
}

fn campaign(title: &str, levels: &[&str]) -> Campaign {
    Campaign { title: title.into(), courses: levels.iter().map(|it| Some(course(it))).collect() }
}

fn played(level: usize, course: &Course, start: Hp, attempts: Vec<String>) -> LevelResults {
    let size = [course.grid.size().rows(), course.grid.size().columns()];
    LevelResults { level, id: course.id(start), start_hp: start.get(), size, attempts }
}

/// A player's results for a pack called Crypt, with the attempts at each level between spaces.
fn results_of(id: &str, levels: &[(&str, &str)]) -> Results {
    let level = |(number, &(json, attempts)): (usize, &(&str, &str))| {
        let course = course(json);
        played(
            number,
            &course,
            course.start().unwrap(),
            attempts.split(' ').map(Into::into).collect(),
        )
    };
    Results::new(id.into(), "Crypt".into(), (1..).zip(levels).map(level).collect())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_tally_matches_a_walk_of_every_route((cells, max_hp) in grids_with_maximum(4, 4), spare in 0..3i64) {
        let Some(&least) = route_costs_under(&cells, max_hp).iter().min() else { return Ok(()) };
        let start = Hp::clamped((least + spare).min(max_hp.into()));
        let mut survivors = every_route(&cells);
        survivors.retain(|route| survives_under(&cells, route, start.into(), max_hp));
        let mut walks = every_walk(&cells);
        for walk in &mut walks {
            walk.truncate(hp_under(&cells, walk, start.into(), max_hp).len() + 1);
        }
        walks.retain(|walk| walk.len() > 1);
        prop_assume!(!walks.is_empty());
        let moves = |walk: &Vec<Pos>| walk.windows(2).map(|it| Direction::between(it[0], it[1]).letter()).collect();
        let course = Course::new(cells.clone(), Table::with_max_hp(&cells, Some(max_hp)), None);
        let level = played(1, &course, start, walks.iter().map(moves).collect());
        let campaign = Campaign { title: String::new(), courses: vec![Some(course)] };
        let tally = campaign.replay([&Results::new("a".into(), String::new(), vec![level])]).tallies.remove(0);

        prop_assert_eq!(tally.attempts(), walks.len());
        prop_assert_eq!(tally.wins(), walks.iter().filter(|walk| survivors.contains(walk)).count());
        prop_assert_eq!(tally.first_try_wins(), usize::from(survivors.contains(&walks[0])));
        let mut doomed = BTreeMap::new();
        for walk in &walks {
            let is_lost = |&moves: &usize| !survivors.iter().any(|route| route.starts_with(&walk[..=moves]));
            if let Some(fatal) = (0..walk.len()).find(is_lost) {
                *doomed.entry(walk[fatal]).or_insert(0) += 1;
            }
        }
        let turns = tally.wrong_turns();
        prop_assert!(turns.is_sorted_by(|a, b| a.attempts >= b.attempts));
        prop_assert_eq!(turns.iter().map(|it| (it.into, it.attempts)).collect::<BTreeMap<_, _>>(), doomed);
        for &pos in walks.iter().flatten() {
            prop_assert_eq!(tally.visits(pos), walks.iter().filter(|walk| walk.contains(&pos)).count());
        }
    }
}

#[test]
fn results_follow_a_level_that_has_moved_and_leave_one_that_has_changed() {
    let results = results_of("a", &[(CLASSIC, "D RRDD"), (SMALL, "DR")]);
    let findings = campaign("Renamed", &[SMALL, CLASSIC]).replay([&results]);
    assert_eq!(findings.tallies.iter().map(Tally::attempts).collect::<Vec<_>>(), [1, 2]);

    let findings = campaign("Crypt", &[CLASSIC, "[[0,-6],[-1,0]]"]).replay([&results]);
    assert_eq!(
        findings.standings,
        [(0, Standing { counted: vec![0], set_aside: vec![2], damage: None })]
    );
    assert_eq!((findings.tallies[1].attempts(), findings.tallies[1].set_aside), (0, 1));
    for other in ["[[1,2]]", CLASSIC] {
        assert!(campaign("Another", &[other]).replay([&results]).standings.is_empty());
    }
    let after_deletion = campaign("Crypt", &[SMALL]).replay([&results]).tallies.remove(0);
    assert_eq!((after_deletion.attempts(), after_deletion.set_aside), (1, 0));
}

#[test]
fn a_move_that_cannot_be_made_voids_the_players_results() {
    for impossible in ["RRR", "DD", "RRDDD"] {
        let results = results_of("a", &[(SMALL, "DR"), (CLASSIC, impossible)]);
        let findings = campaign("Crypt", &[SMALL, CLASSIC]).replay([&results]);
        assert!(
            findings.standings[0].1.damage.as_ref().unwrap().starts_with("in level 2, attempt 1")
        );
        assert_eq!(findings.tallies[0].attempts(), 0);
    }
}

#[test]
fn a_start_hp_that_cannot_win_is_damage() {
    let course = course(CLASSIC);
    let level = played(1, &course, Hp::clamped(4), vec!["R".into()]);
    let findings =
        campaign("", &[CLASSIC]).replay([&Results::new("a".into(), String::new(), vec![level])]);
    assert!(findings.standings[0].1.damage.as_ref().unwrap().contains("4 HP"));
}

#[test]
fn a_player_counts_once_in_whatever_order_their_saves_come() {
    let early = results_of("a", &[(CLASSIC, "D")]);
    let late = results_of("a", &[(CLASSIC, "D RRDD"), (SMALL, "DR")]);
    for (first, second, addition) in
        [(&early, &late, Addition::Later), (&late, &early, Addition::Known)]
    {
        let mut collection = Collection::default();
        assert_eq!([first, second].map(|it| collection.add(it.clone())), [Addition::New, addition]);
        assert_eq!(collection.all(), std::slice::from_ref(&late));
        assert_eq!(collection.add(results_of("b", &[(CLASSIC, "D")])), Addition::New);
    }
}

#[test]
fn a_player_counts_once_though_levels_have_changed_or_moved_between_their_saves() {
    const CHANGED: &str = "[[0,-6],[-1,0]]";
    let early = results_of("a", &[(CLASSIC, "D"), (SMALL, "R")]);
    let late = results_of("a", &[(CHANGED, "DR"), (CLASSIC, "D RRDD")]);
    for order in [[&early, &late], [&late, &early]] {
        let mut collection = Collection::default();
        assert_eq!(order.map(|it| collection.add(it.clone())), [Addition::New, Addition::Later]);
        let tallies = campaign("Crypt", &[CHANGED, CLASSIC]).replay(collection.all()).tallies;
        let counts: Vec<_> = tallies.iter().map(|it| (it.records.len(), it.attempts())).collect();
        assert_eq!(counts, [(1, 1), (1, 2)]);
    }
}

#[test]
fn earlier_versions_of_its_levels_do_not_part_results_from_a_retitled_pack() {
    let mut collection = Collection::default();
    collection.add(results_of("a", &[("[[1,2]]", "R"), ("[[3,4]]", "R")]));
    collection.add(results_of("a", &[(CLASSIC, "D"), (SMALL, "R")]));
    let findings = campaign("Retitled", &[CLASSIC, SMALL]).replay(collection.all());
    assert_eq!(findings.standings[0].1.counted, [0, 1]);
}

#[test]
fn a_wrong_turn_names_each_fork_that_it_was_taken_from() {
    const PIT: &str = "[[0,0,0],[0,-9,0],[0,0,0]]";
    let results = results_of("a", &[(PIT, "DR RD DR")]);
    let turn = campaign("Crypt", &[PIT]).replay([&results]).tallies[0].wrong_turns().remove(0);
    assert_eq!((turn.fork, turn.other_fork), (Pos::new(1, 0), Some(Pos::new(0, 1))));
}

#[test]
fn a_players_id_never_changes_and_differs_from_pack_to_pack() {
    assert_eq!(player_id(7, "Crypt"), "de83bb2129f8452c");
    assert_ne!(player_id(7, "Crypt"), player_id(7, "Cave"));
}

#[test]
fn a_dungeon_that_holds_results_is_a_dungeon() {
    let results = results_of("a", &[(CLASSIC, "D")]).text();
    let file = format!(r#"{{"playtests": [{results}], "dungeon": {CLASSIC}}}"#);
    assert_eq!(crate::format::read(file.as_bytes()).unwrap().len(), 1);
}

#[test]
fn results_are_found_in_what_a_chat_or_another_program_makes_of_them() {
    let saved = results_of("a", &[(CLASSIC, "D RRDD")]);
    let (text, value) = (saved.text(), serde_json::to_value(&saved).unwrap());
    const MARK: &str = "\"format\":\"dungeonlab-results\",";
    let curly = text
        .split('"')
        .enumerate()
        .map(|(index, part)| if index % 2 == 1 { format!("“{part}”") } else { part.into() })
        .collect::<String>();
    for variant in [
        format!("Here you go {{smile}}:\n```json\n{text}\n```\nFun!"),
        format!("\u{feff}{}\r\n{}", &text[..30], &text[30..]),
        serde_json::to_string_pretty(&value).unwrap(),
        curly.clone(),
        format!(
            ":{{ {}",
            text.replace(MARK, "")
                .replace("]}]}", &format!("]}}],{}}}", MARK.trim_end_matches(',')))
        ),
    ] {
        assert!(results::are_in(&variant), "{variant}");
        assert_eq!(results::read(variant.as_bytes()).unwrap(), std::slice::from_ref(&saved));
    }
    let named = text.replace("\"pack\"", "\"player\":\"“Al”\",\"pack\"");
    for chat in [[&text, &named], [&curly, &named], [&named, &curly]] {
        let found =
            results::read(format!("{}\nand mine: {}", chat[0], chat[1]).as_bytes()).unwrap();
        assert!(found.len() == 2 && found.iter().any(|it| it.player == "“Al”"), "{chat:?}");
    }
    assert!(!results::are_in(&serde_json::json!({ "notes": text, "dungeon": [[1]] }).to_string()));
}

#[test]
fn damaged_results_are_refused_with_the_cause() {
    let text = results_of("a", &[(CLASSIC, "D RRDD")]).text();
    for (damaged, cause) in [
        (text[..text.len() - 9].to_owned(), "cut off"),
        (text.replace("RRDD", "RUDD"), "“RUDD” in level 1"),
        (text.replace("\"level\":1", "\"level\":0"), "no pack has a level 0"),
        (text.replace("\"version\":1", "\"version\":2"), "newer"),
        (text.replace("\"start_hp\":7,", ""), "start_hp"),
        (text.replace("\"D\",", &"\"D\",".repeat(1000)), "limit of 1,000 attempts"),
        (text.clone() + &" ".repeat(4 << 20), "4 MiB"),
    ] {
        let message = results::read(damaged.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
