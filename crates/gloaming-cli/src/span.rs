//! A moment, or a stretch of seconds or hours, and the frames that it makes.

use clap::Args;

/// More would be minutes of film, which is a video's job.
const MOST_FRAMES: u32 = 10_000;
/// Hours alone last this many frames: one for each quarter of an hour of a whole day.
const FRAMES_FOR_HOURS: u32 = 96;
const DEFAULT_FPS: u32 = 20;

/// `A`, or `A..B`. B is left out, so that a film of a whole loop has no frame twice.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: f64,
    length: Option<f64>,
}

impl Span {
    fn parse(text: &str, number: impl Fn(&str) -> Result<f64, String>) -> Result<Self, String> {
        let (start, end) = text.split_once("..").map_or((text, None), |(a, b)| (a, Some(b)));
        let start = number(start)?;
        Ok(Self { start, length: end.map(number).transpose()?.map(|end| end - start) })
    }

    pub fn of_seconds(text: &str) -> Result<Self, String> {
        Some(Self::parse(text, crate::args::number)?)
            .filter(|span| span.length.is_none_or(|length| length > 0.0))
            .ok_or_else(|| "a span must end after it starts, as in 0..4".into())
    }

    /// One that ends before it starts goes through midnight.
    pub fn of_hours(text: &str) -> Result<Self, String> {
        let hour = |text: &str| gloaming::formats::parse_hour(text).map_err(|bad| bad.to_string());
        let span = Self::parse(text, |text| hour(text).map(f64::from))?;
        Ok(Self { length: span.length.map(|hours| 24.0 - (-hours).rem_euclid(24.0)), ..span })
    }

    pub fn is_moment(self) -> bool {
        self.length.is_none()
    }
}

/// How a span is cut into frames.
#[derive(Args, Clone, Copy)]
pub struct Pace {
    /// For a span: how many frames. By default as its seconds say, or 96 for hours alone
    #[arg(long, value_name = "N", value_parser = 1..=i64::from(MOST_FRAMES))]
    frames: Option<i64>,
    /// For a span: frames a second, up to 50 [default: 20]
    #[arg(long, value_name = "N", value_parser = 1..=50)]
    fps: Option<i64>,
}

/// The moments that a command draws.
pub struct Timeline {
    time: Span,
    hour: Option<Span>,
    pub count: u32,
    pub fps: u32,
}

impl Timeline {
    pub fn new(time: Span, hour: Option<Span>, pace: Pace) -> Result<Self, String> {
        let fps = pace.fps.map_or(DEFAULT_FPS, |fps| fps as u32);
        let mut timeline = Self { time, hour, count: 1, fps };
        if timeline.is_still() {
            return match pace.frames.or(pace.fps) {
                Some(_) => Err("--frames and --fps need a span, such as --hour 6..20".into()),
                None => Ok(timeline),
            };
        }
        let by_seconds = time.length.map(|seconds| (seconds * f64::from(fps)).round().max(1.0));
        let count = pace.frames.map(|frames| frames as f64).or(by_seconds);
        timeline.count = count.map_or(FRAMES_FOR_HOURS, |count| count as u32);
        match timeline.count <= MOST_FRAMES {
            true => Ok(timeline),
            false => Err(format!("that span is over {MOST_FRAMES} frames: give fewer --frames")),
        }
    }

    pub fn is_still(&self) -> bool {
        self.time.is_moment() && self.hour.is_none_or(Span::is_moment)
    }

    /// A frame's seconds, and its hour if one was given. Without a span of their own, seconds pass
    /// as the film plays.
    pub fn at(&self, frame: u32) -> (f64, Option<f32>) {
        let share = f64::from(frame) / f64::from(self.count);
        let played = f64::from(frame) / f64::from(self.fps);
        let hour = self.hour.map(|hour| hour.start + hour.length.unwrap_or(0.0) * share);
        let seconds = self.time.length.map_or(played, |seconds| seconds * share);
        (self.time.start + seconds, hour.map(|hour| hour as f32))
    }
}
