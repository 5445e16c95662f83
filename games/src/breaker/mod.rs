//! A dreamlike breakout. Its bricks are rigid bodies on springs, and its ball is the lamp.

mod art;
mod dream;
mod field;
mod levels;

use gloaming::{
    prelude::*,
    window::{Button, Event, Frame, Key},
};

use self::{
    dream::Dream,
    field::{BALL, Ball, Bounce, Field, HEIGHT, PADDLE, PADDLE_Y},
};
pub use self::{
    field::METRE,
    levels::{Form, Home, LEVELS, Level},
};
use crate::{Entry, Game, TICK, pilot, ui};

/// How the shell starts it.
pub const ENTRY: Entry = Entry {
    name: "breaker",
    title: "Breaker",
    aim: "Keep the light in the air until every brick has melted. Stars set more lights free.",
    controls: &[("Mouse or arrows", "move"), ("Click or Space", "serve")],
    touch_controls: &[("Drag", "move"), ("Tap", "serve")],
    accent: Color::hex(0xf4b0dc),
    view: None,
    start: |seed, frame| Box::new(Breaker::new(seed, frame, &LEVELS)),
};

const LIVES: u32 = 3;
const MOST_LIVES: u32 = 5;
const MOST_BALLS: usize = 5;

/// One run.
pub struct Breaker {
    field: Field,
    dream: Dream,
    levels: &'static [Level],
    random: fastrand::Rng,
    balls: Vec<Ball>,
    /// Whether the one ball waits on the paddle.
    is_serving: bool,
    /// Where the paddle is going, and where the pointer was last.
    target: f32,
    pointer: Option<Vec2>,
    level: usize,
    /// How many bricks the level began with, and the seconds since.
    bricks: usize,
    seconds: f32,
    lives: u32,
    /// How many bricks have broken since a ball touched the paddle.
    streak: u32,
    score: u32,
}

impl Breaker {
    /// Starts on the first of some levels, in a field that has the window's shape.
    pub fn new(seed: u64, frame: &mut Frame, levels: &'static [Level]) -> Self {
        frame.camera.projection = Projection::TopDown;
        let screen = frame.camera.size.max(UVec2::ONE).as_vec2();
        let field = Field::new((screen.x / screen.y * 9.0).clamp(7.0, 16.0));
        let mut game = Self {
            dream: Dream::new(&mut frame.scene, &field),
            field,
            levels,
            random: fastrand::Rng::with_seed(seed),
            balls: Vec::new(),
            is_serving: true,
            target: 0.0,
            pointer: None,
            level: 0,
            bricks: 0,
            seconds: 0.0,
            lives: LIVES,
            streak: 0,
            score: 0,
        };
        game.begin_level(&mut frame.scene);
        game.show(frame);
        game
    }

    /// How many levels have been cleared.
    pub fn level(&self) -> usize {
        self.level
    }

    /// How many bricks are still whole.
    pub fn bricks_left(&self) -> usize {
        self.field.standing().count()
    }

    /// Where the balls are, in metres.
    pub fn balls(&self) -> impl Iterator<Item = Vec2> {
        self.balls.iter().map(|ball| ball.at)
    }

    fn begin_level(&mut self, scene: &mut Scene) {
        let (_, homes) = self.levels[self.level % self.levels.len()];
        homes(self.field.half).into_iter().for_each(|home| self.field.add(home));
        self.dream.enter(scene, self.level);
        (self.bricks, self.seconds, self.is_serving) = (self.bricks_left(), 0.0, true);
    }

    fn steer(&mut self, frame: &Frame) {
        let (input, paddle) = (&frame.input, self.field.position(self.field.paddle));
        // A mouse that lies still does not fight the keys.
        if std::mem::replace(&mut self.pointer, input.pointer()) != input.pointer() {
            self.target = frame.pointer_at(0.0).map_or(self.target, |at| at.x / METRE);
        }
        if input.direction().x != 0.0 {
            self.target = paddle.x + input.direction().x.signum() * 1.5 * self.field.half * TICK;
        }
        self.field.step(self.target);
        if self.is_serving && self.lives > 0 {
            let at = self.field.position(self.field.paddle) + Vec2::Y * (BALL + 0.3);
            let heading = vec2(self.random.f32() * 0.5 - 0.25, 1.0).normalize();
            self.balls = vec![Ball { at, heading, number: 0 }];
            self.is_serving = !(input.pressed(Key::Space) || input.clicked(Button::Left));
        }
    }

    fn fly(&mut self, scene: &mut Scene) {
        let speed = (12.5 + self.level as f32 * 0.9 + (self.seconds * 0.05).min(4.0)).min(26.0);
        for index in 0..self.balls.len() {
            match self.field.fly(&mut self.balls[index], speed * TICK) {
                Some(Bounce::Paddle) => self.streak = 0,
                Some(Bounce::Brick(brick)) => self.hit(scene, brick),
                None => {}
            }
        }
        self.balls.retain(|ball| ball.at.y > -1.0);
        if self.bricks_left() == 0 {
            self.level += 1;
            self.score += 100 * self.level as u32 * self.balls.len() as u32;
            self.lives = (self.lives + 1).min(MOST_LIVES);
            self.begin_level(scene);
        } else if self.balls.is_empty() {
            (self.lives, self.is_serving, self.streak) = (self.lives - 1, true, 0);
        }
    }

    fn hit(&mut self, scene: &mut Scene, index: usize) {
        let at = self.field.position(self.field.bricks[index].body);
        let brick = &mut self.field.bricks[index];
        let Some(hits_left) = brick.hits_left.checked_sub(1) else { return };
        brick.hits_left = hits_left;
        self.dream.sparkle(scene, brick, at);
        if hits_left > 0 {
            return;
        }
        self.streak += 1;
        self.score += 10 * self.streak.min(10);
        match brick.home.form {
            Form::Nova => {
                self.field.blast(at, 2.6).into_iter().for_each(|near| self.hit(scene, near))
            }
            Form::Star => {
                let is_free = |number: &usize| self.balls.iter().all(|ball| ball.number != *number);
                let heading = vec2(self.random.f32() - 0.5, 0.6).normalize();
                let ball = (0..MOST_BALLS).find(is_free).map(|number| Ball { at, heading, number });
                self.balls.extend(ball);
            }
            _ => {}
        }
    }

    fn show(&mut self, frame: &mut Frame) {
        let half = self.field.half + 0.5;
        frame
            .camera
            .fit(Bounds { min: vec2(-half, -0.6) * METRE, max: vec2(half, HEIGHT + 0.6) * METRE });
        self.dream.show(&mut frame.scene, &self.field, &self.balls);
        let (name, _) = self.levels[self.level % self.levels.len()];
        let cleared = 1.0 - self.bricks_left() as f32 / self.bricks as f32;
        let lives = self.lives as f32 / MOST_LIVES as f32;
        ui::gauge(frame, 0, &format!("{}. {name}", self.level + 1), cleared, ENTRY.accent);
        ui::gauge(frame, 1, &format!("Lights {}", self.lives), lives, Color::hex(0xffd8a0));
        ui::banner(frame, name, 2.0 - self.seconds);
    }
}

impl Game for Breaker {
    fn update(&mut self, frame: &mut Frame) {
        self.seconds += TICK;
        self.steer(frame);
        if !self.is_serving {
            self.fly(&mut frame.scene);
        }
        self.show(frame);
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn ending(&self) -> Option<&'static str> {
        (self.lives == 0).then_some("You wake")
    }

    /// Meets the ball that will come down first, and sends it at a brick.
    fn pilot(&mut self, frame: &Frame) -> Vec<Event> {
        if self.is_serving {
            return pilot::tap(Key::Space).into_iter().filter(|_| self.seconds > 0.64).collect();
        }
        let way_down = |ball: &Ball| (ball.at.y - PADDLE_Y - 0.5) / -ball.heading.y;
        let falling = self.balls.iter().filter(|ball| ball.heading.y < 0.0 && ball.at.y > PADDLE_Y);
        let Some(ball) = falling.min_by(|one, other| way_down(one).total_cmp(&way_down(other)))
        else {
            return Vec::new();
        };
        // Bounces between the walls fold its straight path.
        let (x, reach) = (ball.at.x + ball.heading.x * way_down(ball), self.field.half - BALL);
        let meeting =
            vec2(((x - reach).rem_euclid(4.0 * reach) - 2.0 * reach).abs() - reach, PADDLE_Y);
        let brick = self.field.standing().next().map_or(Vec2::Y, |it| self.field.position(it.body));
        let lean = (brick - meeting).angle_to(Vec2::Y).clamp(-0.7, 0.7);
        let paddle = self.field.position(self.field.paddle);
        let next = paddle.move_towards(meeting - Vec2::X * lean * PADDLE / 1.05, 0.6);
        vec![pilot::point(frame, next * METRE)]
    }
}
