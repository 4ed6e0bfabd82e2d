//! The app, wrapped for the web page's worker.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::clock::BrowserClock;
use super::tree::{LIBRARY, Tree, store_path};
use super::wording::set_language;
use super::{Answer, PageMessage, audience, from_js, from_ts, parsed, ts};
use crate::app::input::{Event, Key, Keymap, Stick};
use crate::app::pace::Clock;
use crate::app::preferences::Preferences;
use crate::app::profiler::Overlay;
use crate::app::view::Rectangle;
use crate::app::{App, Environment, LaunchKind, Request};
use crate::assets::Assets;
use crate::audio::LivePlayer;
use crate::message::{Audience, Language, Result};
use crate::project::{Files, earlier};

/// Changes to the key bindings. A browser needs Tab to move the focus and F5 to reload, and there is no window to quit.
const KEYS: &str =
    "fast-forward = Backquote\ngif =\nquit =\nfull-screen = F11 Shift+F11\nsave-state = Shift+F6";
/// How much of each tick the library's slow work may take.
const TASK_TIME: Duration = Duration::from_millis(8);
/// When this many frames of sound are queued, nobody is listening, so no more are queued.
const LONGEST_BACKLOG: f64 = 120.0;

/// An [`Event`], with keys and controls named as in a key file.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    Down(String),
    Up(String),
    Text(String),
    /// An input method's unfinished text. It replaces the previous unfinished text.
    Composing(String),
    Paste(String),
    /// The pixel of the upper screen that is being pressed, if any.
    Point(#[tsify(type = "[number, number] | undefined")] Option<(u8, u8)>),
    Blur,
    Touch(u8, u8),
    Lift,
    Wheel(isize),
    /// The position of a gamepad's stick. Positive values are right and down.
    Stick(f32, f32),
    Control(String, bool),
}

impl Input {
    fn pass_on(self, events: &mut Vec<Event>, app: &mut App, stick: &mut Stick) {
        match self {
            Input::Paste(text) => app.paste(&text),
            Input::Point(pixel) => app.point(pixel),
            Input::Down(key) => events.extend(Key::named(&key).map(Event::Down)),
            Input::Up(key) => events.extend(Key::named(&key).map(Event::Up)),
            Input::Text(text) => events.extend(text.chars().map(Event::Char)),
            Input::Composing(text) => events.extend(Event::composing(&text)),
            Input::Blur => events.push(Event::Blur),
            Input::Touch(x, y) => events.push(Event::Touch(x, y)),
            Input::Lift => events.push(Event::Lift),
            Input::Wheel(steps) => events.push(Event::Wheel(steps)),
            Input::Stick(across, down) => {
                let before = *stick;
                stick.move_across(across);
                stick.move_down(down);
                let only_in = |one: Stick, other: Stick| {
                    one.keys().filter(move |&key| other.keys().all(|it| it != key))
                };
                events.extend(only_in(before, *stick).map(Event::Up));
                events.extend(only_in(*stick, before).map(Event::Down));
            }
            Input::Control(name, is_held) => {
                events.extend(name.parse().map(|it| Event::Control(it, is_held)))
            }
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Ticked {
    frames: u32,
    is_drawn: bool,
    /// The milliseconds until the next tick is due.
    wait: f64,
    notes: Vec<PageMessage>,
    #[tsify(type = "('full-screen' | 'screenshot')[]")]
    requests: Vec<&'static str>,
    /// Text that the on-screen editor has copied.
    #[tsify(optional)]
    copied: Option<String>,
    status: Status,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    #[tsify(optional)]
    playing: Option<Playing>,
    language: &'static str,
    #[tsify(type = "'stacked' | 'side-by-side' | 'large-upper' | 'upper'")]
    layout: &'static str,
    needs_both: bool,
    whole_steps: bool,
    is_typing: bool,
    is_muted: bool,
    /// Whether keys go to the on-screen editor.
    is_editing: bool,
    /// Where a tap on the lower screen should raise a phone's keyboard.
    #[tsify(optional)]
    search_box: Option<Area>,
}

#[derive(Serialize, Tsify)]
struct Area {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    /// Whether the library lists the built-in programs. A page that holds one game leaves them out.
    with_builtins: bool,
    /// Overrides the remembered language, which in turn overrides the browser's.
    #[tsify(optional)]
    language: Option<String>,
    is_touch_screen: bool,
}

/// How a program starts.
#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Start {
    /// Offers to resume from where the user left the program.
    Offer,
    /// Resumes immediately, as after a reload.
    Resume,
    /// A test run from the editor. It starts from the beginning, and is not autosaved.
    Trial,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Playing {
    name: String,
    /// The path that opens the program. It is absent for the prompt.
    #[tsify(optional)]
    program: Option<String>,
    speed: String,
    model: &'static str,
    is_trial: bool,
}

#[wasm_bindgen]
pub struct Player {
    app: App,
    stick: Stick,
    overlay: Overlay,
    speaker: Option<LivePlayer>,
    is_trial: bool,
    files: Files,
    /// The listing that the on-screen editor is changing. Its earlier version has already been kept.
    edited: Option<PathBuf>,
}

#[wasm_bindgen]
impl Player {
    /// Starts on the library.
    #[wasm_bindgen(constructor)]
    pub fn new(tree: &Tree, setup: Ts<Setup>) -> Answer<Player> {
        let Setup { with_builtins, language, is_touch_screen } = from_ts(setup)?;
        let chosen = language
            .and_then(|code| Language::of_locale(&code))
            .or(Preferences::read(&tree.options()).language());
        let environment = Environment {
            disk: tree.options(),
            assets: Assets::builtin(),
            layout: None,
            model: None,
            audience: Audience { language: chosen.unwrap_or(audience().language), ..audience() },
        };
        let mut app = App::new(environment, Keymap::with_changes(KEYS)?, LIBRARY.into(), with_builtins);
        app.set_touch_screen(is_touch_screen);
        Ok(Player {
            app,
            stick: Stick::default(),
            overlay: Overlay::default(),
            speaker: None,
            is_trial: false,
            files: tree.files(),
            edited: None,
        })
    }

    /// Plays a program, or the prompt. `speed` and `model` override the remembered settings for this run.
    pub fn open(
        &mut self,
        program: Option<String>,
        start: Ts<Start>,
        speed: Option<String>,
        model: Option<String>,
    ) -> Answer<()> {
        let (speed, model) = (parsed(speed.as_deref())?, parsed(model.as_deref())?);
        let start = from_ts(start)?;
        let launch_kind = match start {
            Start::Offer => LaunchKind::Chosen,
            Start::Resume => LaunchKind::Resumed,
            Start::Trial => LaunchKind::Scripted,
        };
        self.app.open(program.as_deref().map(Path::new), launch_kind, &BrowserClock)?;
        (self.overlay, self.is_trial) = (Overlay::default(), start == Start::Trial);
        let Some(session) = self.app.session() else { return Ok(()) };
        speed.map(|speed| session.set_speed(speed)).transpose()?;
        model
            .filter(|&model| model != session.model())
            .map(|model| session.change_model(model))
            .transpose()?;
        Ok(())
    }

    pub fn tick(&mut self, inputs: Vec<Ts<Input>>) -> Answer<Ts<Ticked>> {
        let mut events = Vec::new();
        for input in inputs {
            from_ts(input)?.pass_on(&mut events, &mut self.app, &mut self.stick);
        }
        let output = self.app.tick(&events, &BrowserClock, &mut self.overlay);
        self.store_edits().unwrap_or_else(|cause| self.app.show_error(&cause));
        if self.app.session().is_none() {
            (self.is_trial, self.edited) = (false, None);
        }
        set_language(self.app.audience().language.code());
        if let Some(speaker) = self.speaker.as_mut().filter(|speaker| speaker.backlog() < LONGEST_BACKLOG) {
            output.sound.into_iter().for_each(|frame| speaker.push(frame));
        }
        let name = |request: &Request| match request {
            Request::FullScreen => Some("full-screen"),
            Request::Screenshot => Some("screenshot"),
            _ => None,
        };
        ts(&Ticked {
            frames: output.frames,
            is_drawn: output.is_drawn,
            wait: output.next.saturating_sub(BrowserClock.now()).as_secs_f64() * 1e3,
            notes: output.notes.iter().map(|note| PageMessage::from(note.message())).collect(),
            requests: output.requests.iter().filter_map(name).collect(),
            copied: self.app.take_copied(),
            status: self.present_status(),
        })
    }

    /// Both screens as RGBA, the upper one first.
    pub fn picture(&self) -> Vec<u32> {
        self.app.screens().iter().map(|pixel| (pixel << 8 | 0xFF).swap_bytes()).collect()
    }

    /// Does a little of the library's slow work, if there is any.
    #[wasm_bindgen(js_name = runTask)]
    pub fn run_task(&mut self) {
        if let Some(mut task) = self.app.take_task() {
            let until = BrowserClock.now() + TASK_TIME;
            task.work(|| BrowserClock.now() < until);
            self.app.deliver(task);
        }
    }

    #[wasm_bindgen(js_name = refreshLibrary)]
    pub fn refresh_library(&mut self) {
        self.app.refresh_library();
    }

    /// Writes the autosave and any edits now, as leaving the program would.
    pub fn autosave(&mut self) {
        if let Err(cause) = self.app.autosave(&BrowserClock).and(self.store_edits()) {
            self.app.show_error(&cause);
        }
    }

    /// Makes the on-screen editor reload the file that the web page's editor has changed.
    #[wasm_bindgen(js_name = followFile)]
    pub fn follow_file(&mut self) {
        self.app.follow_file();
    }

    /// Undoes the last restart or restore.
    pub fn undo(&mut self) {
        self.app.undo();
    }

    #[wasm_bindgen(js_name = chooseLanguage)]
    pub fn choose_language(&mut self, code: &str) -> Answer<()> {
        Ok(self.app.choose_language(code.parse()?)?)
    }

    /// Adds the Japanese font for petit's own screens.
    #[wasm_bindgen(js_name = addFont)]
    pub fn add_font(&mut self, font: Vec<u8>) -> Answer<()> {
        Ok(self.app.add_font(font)?)
    }

    /// Sets the labels on the user's keyboard, from a list of pairs of a key's name and its character.
    #[wasm_bindgen(js_name = setLabels)]
    pub fn set_labels(&mut self, labels: JsValue) -> Answer<()> {
        let labels = from_js::<Vec<(String, String)>>(labels)?.into_iter();
        let known = labels.filter_map(|(key, label)| Key::named(&key).zip(label.chars().next()));
        self.app.set_labels(known.collect());
        Ok(())
    }

    /// Starts producing sound, at `rate` samples a second.
    pub fn listen(&mut self, rate: u32) {
        self.speaker = Some(LivePlayer::new(rate, None));
    }

    /// The next `count` or more stereo samples, with left and right interleaved.
    pub fn sound(&mut self, count: usize) -> Vec<f32> {
        let (mut samples, is_muted) = (Vec::new(), self.app.is_muted());
        while let Some(speaker) = self.speaker.as_mut().filter(|_| samples.len() < 2 * count) {
            samples.extend(speaker.render(is_muted).as_flattened());
        }
        samples
    }

    pub fn status(&mut self) -> Answer<Ts<Status>> {
        ts(&self.present_status())
    }

    fn store_edits(&mut self) -> Result<()> {
        let Some((path, text)) = self.app.take_edited_listing() else { return Ok(()) };
        if self.edited.replace(path.clone()).as_ref() != Some(&path) && self.files.about(&path).is_ok() {
            earlier::keep(&self.files, &path)?;
        }
        Ok(self.files.write(&path, text.as_bytes())?)
    }

    fn present_status(&mut self) -> Status {
        let display = self.app.display_options();
        Status {
            playing: self.app.session().map(|session| Playing {
                name: session.workspace().name().to_owned(),
                program: session.workspace().argument().map(store_path),
                speed: session.speed().to_string(),
                model: session.model().name(),
                is_trial: self.is_trial,
            }),
            language: self.app.audience().language.code(),
            layout: display.layout.name(),
            needs_both: display.needs_both,
            whole_steps: display.whole_steps,
            is_typing: self.app.is_typing(),
            is_editing: self.app.is_editing(),
            is_muted: self.app.is_muted(),
            search_box: self.app.search_box().map(|Rectangle { left, top, width, height }| Area {
                left,
                top,
                width,
                height,
            }),
        }
    }
}
