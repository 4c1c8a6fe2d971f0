//! Seeded random input, through all three modes.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::*;
use crate::editor::{Action, Command, Dialog, DialogAction, ModeKind};
use crate::solver::Table;

const KEYS: [Key; 34] = {
    use Key::*;
    [
        ArrowUp,
        ArrowDown,
        ArrowLeft,
        ArrowRight,
        Enter,
        Escape,
        Tab,
        Delete,
        Backspace,
        Home,
        End,
        Space,
        F2,
        F6,
        Comma,
        Period,
        A,
        B,
        E,
        F,
        G,
        H,
        I,
        L,
        M,
        P,
        Q,
        R,
        T,
        W,
        X,
        Y,
        Z,
        CloseBracket,
    ]
};
const PASTES: [&str; 7] = [
    CLASSIC,
    "[[5]]",
    "1\t-2\nX\t100000",
    "7 5 2\n6 11 5\n1 1 6",
    "1 2\n3 4",
    "[[1,2],[3]]",
    r#"{"puzzle":true,"dungeon":[[0,null],[-1,2]]}"#,
];

struct Monkey(ChaCha8Rng);

impl Monkey {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn input(&mut self, user: &mut User) -> Vec<Event> {
        let (size, window) = (user.workspace().grid().size(), user.0.ctx.content_rect());
        let anywhere = egui::pos2(
            self.below(window.width() as usize) as f32,
            self.below(window.height() as usize) as f32,
        );
        let on_grid = user.at((self.below(size.rows()), self.below(size.columns())));
        let point = self.one_of(&[anywhere, on_grid, on_grid]);
        let none = Modifiers::NONE;
        let modifiers = self.one_of(&[
            none,
            none,
            none,
            none,
            none,
            Modifiers::SHIFT,
            Modifiers::ALT,
            Modifiers::COMMAND,
        ]);
        let which = self.one_of(&[
            PointerButton::Primary,
            PointerButton::Primary,
            PointerButton::Primary,
            PointerButton::Secondary,
            PointerButton::Middle,
        ]);
        let (moved, press, release) = (
            Event::PointerMoved(point),
            button(point, which, true, modifiers),
            button(point, which, false, modifiers),
        );
        match self.below(20) {
            0 if user.workspace().is_modal() => key(Key::Enter, none).into(),
            1..=4 if user.workspace().is_modal() => key(Key::Escape, none).into(),
            0..=2 => vec![moved, press, release],
            3 => vec![moved, press],
            4 => vec![button(point, PointerButton::Primary, false, none), release],
            5..=6 => vec![moved],
            7..=12 => key(self.one_of(&KEYS), modifiers).into(),
            13..=14 => vec![Event::Text(self.one_of(&["1", "7", "-", "i", "é"]).into())],
            15 => vec![Event::Paste(self.one_of(&PASTES).into())],
            16 => {
                key(self.one_of(&[Key::Num1, Key::Num1, Key::Num2, Key::Num3]), Modifiers::COMMAND)
                    .into()
            }
            17 => vec![Event::Zoom(self.one_of(&[0.1, 0.8, 3.0]))],
            _ => {
                // As a menu would send it, which random clicks seldom manage.
                let commands: Vec<_> = Command::all()
                    .filter(|&command| {
                        user.workspace().can_run(command) && !user.workspace().is_modal()
                    })
                    .collect();
                if !commands.is_empty() {
                    user.0.state_mut().workspace.apply(Action::Run(self.one_of(&commands)));
                }
                Vec::new()
            }
        }
    }
}

fn run(seed: u64, inputs: usize) {
    let (mut user, mut monkey) = (User::with(CLASSIC), Monkey(ChaCha8Rng::seed_from_u64(seed)));
    let mut inputs_in = [0; ModeKind::ALL.len()];
    for index in 0..inputs {
        if user.workspace().has_quit() {
            user = User::with(CLASSIC);
        }
        let events = monkey.input(&mut user);
        user.0.input_mut().events.extend(events);
        user.0.step();
        let workspace = &mut user.0.state_mut().workspace;
        // Waiting keeps the run the same whatever the threads do.
        wait_until(|| {
            workspace.poll();
            workspace.wait().is_none()
        });
        assert_eq!(
            workspace.level().document().table(),
            &Table::with_max_hp(workspace.grid(), workspace.level().document().max_hp()),
            "seed {seed}, input {index}"
        );
        inputs_in[workspace.level().mode_kind() as usize] += 1;
        match workspace.dialog() {
            Some(Dialog::Unsaved(_)) if monkey.below(2) == 0 => {
                workspace.apply(DialogAction::Alternative)
            }
            // Typed digits soon ask for millions of cells, which a debug build can't solve in each frame.
            Some(Dialog::New(it)) if it.size.cells() > 2000 => {
                workspace.apply(DialogAction::Dismiss)
            }
            Some(Dialog::Resize(it)) if it.size.cells() > 2000 => {
                workspace.apply(DialogAction::Dismiss)
            }
            Some(Dialog::Generate(it)) if it.recipe.size.cells() > 2000 => {
                workspace.apply(DialogAction::Dismiss)
            }
            _ => {}
        }
    }
    assert!(inputs_in.iter().all(|&count| count > inputs / 50), "{inputs_in:?}");
}

#[test]
fn five_thousand_inputs_keep_the_table_right() {
    run(1, 5000);
}

#[test]
fn five_thousand_more_do_too() {
    run(2, 5000);
}
