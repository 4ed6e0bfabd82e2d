//! Previews: screenshots of programs, made by running them in the background without touching their saves.

use std::path::{Path, PathBuf};

use crate::message::Result;

use crate::app::front::Environment;
use crate::app::replay::{Event, Header, Script};
use crate::app::screens;
use crate::app::session::{Next, Plan, Session};
use crate::app::speed::Speed;
use crate::app::workspace::Workspace;
use crate::files::{HEIGHT, WIDTH};
use crate::machine::button::{A, START};
use crate::machine::{Input, PanelType};
use crate::project::{self, Saves};

pub const THUMBNAIL: (usize, usize) = (WIDTH * 7 / 32, HEIGHT * 7 / 32);

/// The screens are sampled at this interval, and the picture with the most detail is kept.
const FRAMES_BETWEEN_LOOKS: u64 = 60;
/// The run stops at a picture with this much detail, but not before frame `SOONEST`, so that the title has
/// time to appear.
const GOOD_DETAIL: usize = 1500;
const SOONEST: u64 = 180;
/// The frames at which buttons are pressed for a program that still shows little. The run ends at frame `LATEST`.
const PRESSES: [(u64, u16); 3] = [(250, A), (370, START), (490, A)];
const LATEST: u64 = 720;
const LARGEST_FILE: u64 = 1 << 20;

pub struct Preview {
    /// One screen. It is kept compressed, because a library has hundreds of previews.
    pub png: Vec<u8>,
    pub thumbnail: Vec<u32>,
}

impl Preview {
    /// Whether it is all one colour, as for a program that only makes music.
    pub fn is_blank(&self) -> bool {
        screens::detail(&self.thumbnail) == 0
    }

    fn from_png(png: Vec<u8>) -> Result<Preview> {
        Ok(Preview { thumbnail: shrink(&screens::from_png(&png)?), png })
    }
}

/// Scales a screen down to a thumbnail. Each pixel is the mean of the source pixels that it covers.
fn shrink(screen: &[u32]) -> Vec<u32> {
    let (width, height) = THUMBNAIL;
    let mean = |x: usize, y: usize| {
        let rows = screen.chunks_exact(WIDTH).take((y + 1) * HEIGHT / height).skip(y * HEIGHT / height);
        let pixels = rows.flat_map(|row| &row[x * WIDTH / width..(x + 1) * WIDTH / width]);
        let count = pixels.clone().count() as u32;
        [0, 8, 16]
            .iter()
            .map(|shift| (pixels.clone().map(|pixel| pixel >> shift & 0xFF).sum::<u32>() / count) << shift)
            .sum()
    };
    (0..width * height).map(|index| mean(index % width, index / width)).collect()
}

/// The background run that makes one preview. It can be done in small steps.
pub struct PreviewRun {
    program: PathBuf,
    environment: Environment,
    /// The preview's cache file.
    file: PathBuf,
    session: Option<Session>,
    best: Vec<u32>,
    /// `Some` when the work is over. A program that does not open has no preview.
    pub outcome: Option<Option<Preview>>,
}

impl PreviewRun {
    /// `key` identifies the program in the name of the cache file.
    pub fn new(program: &Path, key: &str, environment: &Environment) -> PreviewRun {
        let disk = project::Options { saves: Saves::Memory, ..super::silent(&environment.disk) };
        let environment = Environment { disk, ..environment.clone() };
        // The name includes the release and the assets, because either may change the picture.
        let name = format!("{key}-{}-{:x}.png", env!("CARGO_PKG_VERSION"), environment.assets.fingerprint());
        let file = environment.disk.data_folder.join("pictures").join(name);
        PreviewRun {
            program: program.into(),
            environment,
            file,
            session: None,
            best: vec![0; WIDTH * HEIGHT],
            outcome: None,
        }
    }

    pub fn work(&mut self, has_time: impl FnMut() -> bool) {
        self.outcome = self.try_work(has_time).map_or(Some(None), |preview| preview.map(Some));
        self.session.take_if(|_| self.outcome.is_some());
    }

    fn try_work(&mut self, mut has_time: impl FnMut() -> bool) -> Result<Option<Preview>> {
        let files = self.environment.disk.files.clone();
        let session = match &mut self.session {
            Some(session) => session,
            None => {
                match files.read(&self.file, LARGEST_FILE).map_err(Into::into).and_then(Preview::from_png) {
                    Ok(kept) => return Ok(Some(kept)),
                    Err(_) => self.session.insert(open(&self.program, &self.environment)?),
                }
            }
        };
        loop {
            let next = session.step(Input::default, &mut has_time, &mut ())?;
            let is_over = matches!(next, Next::End | Next::Library);
            if is_over || next == Next::Frame && session.frame().is_multiple_of(FRAMES_BETWEEN_LOOKS) {
                keep_fuller_screen(session, &mut self.best);
                if is_over || session.frame() >= SOONEST && screens::detail(&self.best) >= GOOD_DETAIL {
                    break;
                }
            }
            if !has_time() {
                return Ok(None);
            }
        }
        let png = screens::png(&self.best)?;
        // Ignore a failure to cache the preview: it will be made again next time.
        let _ = files.write(&self.file, &png);
        Preview::from_png(png).map(Some)
    }
}

fn open(program: &Path, environment: &Environment) -> Result<Session> {
    let workspace = Workspace::open(Some(program), environment.disk.clone())?;
    let tap = |(frame, button)| [(frame, Event::Press(button)), (frame + 10, Event::Release(button))];
    let header = Header { speed: Speed::meant_for(&workspace), ..Header::default() };
    let script = Script { header, events: PRESSES.into_iter().flat_map(tap).collect() };
    let assets = environment.assets.clone();
    Ok(Session::new(Plan {
        workspace,
        assets,
        script,
        live: None,
        frames: Some(LATEST),
        prompt: false,
        profile: false,
    }))
}

/// Replaces `best` with a screen that has more detail. The lower screen counts only if its panel is off and
/// the upper screen shows little.
fn keep_fuller_screen(session: &Session, best: &mut Vec<u32>) {
    let machine = session.computer().machine();
    let both = machine.screens();
    let (upper, lower) = both.split_at(WIDTH * HEIGHT);
    let is_lower_own = machine.panel.kind == PanelType::Off && screens::detail(upper) < GOOD_DETAIL / 3;
    for screen in [upper].into_iter().chain(is_lower_own.then_some(lower)) {
        if screens::detail(screen) > screens::detail(best) {
            *best = screen.to_vec();
        }
    }
}
