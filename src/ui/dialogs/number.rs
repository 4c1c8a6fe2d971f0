//! A field for a whole number. What isn't valid stays as typed, is explained, and can't be accepted.

use std::fmt::Display;
use std::ops::RangeInclusive;

use egui::{Id, Key, Margin, RichText, Slider, SliderClamping, TextEdit, Ui};

use super::form::{Form, LABEL_WIDTH};
use crate::dungeon::{Cell, Hp, Size};
use crate::phrasing::grouped;
use crate::ui::widgets;

/// What has been typed into a field, and the number that the field held as a result.
pub struct TypedNumber {
    text: String,
    stands_for: i128,
}

fn parse(text: &str) -> Option<i128> {
    text.trim().replace('−', "-").parse().ok()
}

fn spelled(limit: i128) -> String {
    format!("{}{}", if limit < 0 { "−" } else { "" }, grouped(limit.unsigned_abs() as u64))
}

impl Form<'_, '_> {
    /// A row with a number, which up and down step. `beside` draws what else belongs in it.
    pub fn number_with<N>(
        &mut self,
        ui: &mut Ui,
        label: &'static str,
        value: &mut N,
        range: RangeInclusive<N>,
        beside: impl FnOnce(&mut Ui, &mut N),
    ) where
        N: Copy + Display + PartialOrd + Into<i128> + TryFrom<i128>,
    {
        let id = Id::unique(("number", label));
        let valid = |number: i128| N::try_from(number).ok().filter(|number| range.contains(number));
        let is_focused = ui.memory(|memory| memory.has_focus(id));
        if is_focused {
            let step = ui.input(|input| {
                input.num_presses(Key::ArrowUp) as i128 - input.num_presses(Key::ArrowDown) as i128
            });
            *value = valid((*value).into() + step).unwrap_or(*value);
        }
        let earlier = self
            .state
            .numbers
            .remove(label)
            .filter(|earlier| earlier.stands_for == (*value).into());
        let is_untouched = earlier.is_none() || !is_focused;
        let mut text = earlier.map_or(value.to_string(), |earlier| earlier.text);

        let response = widgets::field(ui, label, LABEL_WIDTH, |ui| {
            let response = ui.add(
                TextEdit::singleline(&mut text)
                    .id(id)
                    .margin(Margin::symmetric(8, 5))
                    .desired_width(92.0)
                    .return_key(None),
            );
            let typed = parse(&text).and_then(valid);
            *value = typed.unwrap_or(*value);
            self.state.numbers.insert(label, TypedNumber { text, stands_for: (*value).into() });
            self.is_valid &= typed.is_some();
            beside(ui, value);
            response
        });
        let text = &self.state.numbers[label].text;
        if parse(text).and_then(valid).is_none()
            && !(is_focused && ["", "-"].contains(&text.as_str()))
        {
            let limits = format!(
                "{label}: a whole number from {} to {}",
                spelled((*range.start()).into()),
                spelled((*range.end()).into())
            );
            ui.label(RichText::new(limits).small().color(self.scene.colors.bad.ink));
        }
        if is_untouched && !response.changed() {
            widgets::select_all(ui.ctx(), id, text);
        }
        self.start_in(&response);
    }

    /// A row with a number. The first in a dialog has the keyboard when it opens.
    pub fn number<N>(
        &mut self,
        ui: &mut Ui,
        label: &'static str,
        value: &mut N,
        range: RangeInclusive<N>,
    ) where
        N: Copy + Display + PartialOrd + Into<i128> + TryFrom<i128>,
    {
        self.number_with(ui, label, value, range, |_, _| {});
    }

    /// A row with a number, and a slider that goes over `span`.
    pub fn dragged_number(
        &mut self,
        ui: &mut Ui,
        label: &'static str,
        value: &mut i32,
        range: RangeInclusive<i32>,
        span: RangeInclusive<i32>,
    ) {
        let span = *span.start().max(range.start())..=*span.end().min(range.end());
        self.number_with(ui, label, value, range, |ui, value| {
            let slider = Slider::new(value, span).clamping(SliderClamping::Edits).smart_aim(false);
            ui.vertical(|ui| {
                ui.add_space(5.0);
                widgets::slider(ui, slider, ui.available_width() - 10.0)
                    .accessible_name(format!("{label}, by dragging"));
            });
        });
    }

    /// A row with a cell's value, whose slider reaches well past `around` each way.
    pub fn cell_value(&mut self, ui: &mut Ui, label: &'static str, cell: &mut Cell, around: Cell) {
        let (mut value, middle) = (cell.value().unwrap_or(0), around.value().unwrap_or(0));
        let reach = middle.abs().max(10);
        let span = middle - reach..=middle + reach;
        self.dragged_number(ui, label, &mut value, -Cell::LIMIT..=Cell::LIMIT, span);
        *cell = Cell::clamped(value.into());
    }

    /// A row with an HP. `offer` is a value that a button beside the field fills in.
    pub fn minimum_hp(&mut self, ui: &mut Ui, hp: &mut Hp, offer: Option<Hp>) {
        let mut value = hp.get();
        self.number_with(
            ui,
            "Minimum HP",
            &mut value,
            Hp::MIN.get()..=Hp::MAX.get(),
            |ui, value| {
                if let Some(offer) = offer
                    && ui.button(format!("Use {offer}")).clicked()
                {
                    *value = offer.get();
                }
            },
        );
        *hp = Hp::clamped(value.into());
    }

    pub fn gap(&mut self, ui: &mut Ui, gap: &mut u32) {
        self.number(ui, "Gap, at least", gap, 0..=i32::MAX.unsigned_abs());
    }

    pub fn size(&mut self, ui: &mut Ui, size: &mut Size) {
        let mut sides = [size.rows(), size.columns()].map(|side| side as u64);
        for (label, side) in ["Rows", "Columns"].into_iter().zip(&mut sides) {
            self.number(ui, label, side, 1..=Size::MAX_SIDE as u64);
        }
        *size = Size::clamped(sides[0] as usize, sides[1] as usize);
    }
}
