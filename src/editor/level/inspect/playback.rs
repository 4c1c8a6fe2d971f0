//! Playing steps at a chosen speed.

/// The speed at which steps are played, and whether they are.
#[derive(Clone, Copy)]
pub struct Playback {
    /// The steps that are played in a second.
    speed: f64,
    /// The part of a step that has gone by, while playing.
    part: Option<f64>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 3.0, part: None }
    }
}

impl Playback {
    pub fn speed(self) -> f64 {
        self.speed
    }

    pub fn is_playing(self) -> bool {
        self.part.is_some()
    }

    pub(in crate::editor) fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
    }

    pub(in crate::editor) fn play(&mut self) {
        self.part = Some(0.0);
    }

    pub(in crate::editor) fn pause(&mut self) {
        self.part = None;
    }

    /// Lets time go by, and returns the number of steps that have become due.
    pub(in crate::editor) fn elapse(&mut self, seconds: f64) -> u64 {
        let Some(part) = &mut self.part else { return 0 };
        let steps = *part + seconds * self.speed;
        *part = steps.fract();
        steps as u64
    }
}
