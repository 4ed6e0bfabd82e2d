//! Connects the editor to things outside the run: the keyboard, mouse, clipboard, drafts, and files that
//! change on disk.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::drafts::{Draft, Drafts};
use super::menu::{Choice, Menu};
use super::{LaunchKind, Play};
use crate::app::editor::{Buffer, View, is_same_text};
use crate::app::input::Typed;
use crate::app::pace::Clock;
use crate::app::session::{Next, Observer};
use crate::app::ui::Ui;
use crate::app::view::list::Row;
use crate::app::workspace::Saving;
use crate::files::{Name, Program, listing};
use crate::machine::{EditorKey, Input, Key};
use crate::message::{Message, Result, message};
use crate::project::{self, json_file};
use crate::value::charset::{self, LINE_END};

/// How often the draft is written while the user types, and how often the program's file is checked for changes.
const INTERVAL: Duration = Duration::from_millis(500);
const PREFERENCES: &str = "editor.json";
/// How many lines one step of the wheel scrolls, and the most steps that count in one tick.
const WHEEL_LINES: usize = 3;
const MOST_WHEEL_STEPS: usize = 100;
/// A swipe scrolls one line for this many pixels.
const SWIPE_STEP: u8 = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    is_narrow: bool,
}

pub struct Editing {
    pub view: View,
    /// Keys that are queued for the editor.
    keys: VecDeque<Key>,
    /// Where the upper screen is being pressed, and whether a finger has moved from where it came down.
    pointer: Option<((u8, u8), bool)>,
    drafts: Drafts,
    /// The drafts that the menu is showing.
    offered: Vec<Draft>,
    /// The editor's version of a program whose file has changed, while the menu asks which version to keep.
    disputed: Option<(Name, Program)>,
    /// The session's jump count, the buffer's ID and the buffer's text at the last call of `keep_draft`.
    followed: Option<(u64, u32, Arc<[u8]>)>,
    due: Duration,
    has_failed: bool,
    /// The editor's clipboard, as it was last given to the system.
    copied: Arc<[u8]>,
    /// The font choice that is stored in the preferences. It is `None` until the editor has been opened.
    is_narrow: Option<bool>,
    /// The text that was last passed to the web page's own editor.
    #[cfg(any(test, target_arch = "wasm32"))]
    shared: Arc<[u8]>,
}

/// What the user can answer about drafts and changed files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    ListDrafts,
    /// The draft in this row of those that are offered.
    AskAboutDraft(usize),
    OpenDraft(usize),
    DiscardDraft(usize),
    Later,
    TakeFile,
    ReplaceFile,
}

impl Editing {
    pub fn new(drafts: Drafts) -> Editing {
        Editing {
            view: View::default(),
            keys: VecDeque::new(),
            pointer: None,
            drafts,
            offered: Vec::new(),
            disputed: None,
            followed: None,
            due: Duration::ZERO,
            has_failed: false,
            copied: Arc::default(),
            is_narrow: None,
            #[cfg(any(test, target_arch = "wasm32"))]
            shared: Arc::default(),
        }
    }

    pub fn wants_to_open(&self) -> bool {
        self.keys.contains(&Key::Editor(EditorKey::Edit))
    }

    pub fn has_written_a_draft(&self) -> bool {
        self.followed.as_ref().is_some_and(|(_, id, _)| self.drafts.has_one_for(*id))
    }

    /// Moves the queued keys into a frame's input. While recording it moves only one, because a script plays
    /// one key a frame.
    pub fn add_keys(&mut self, mut input: Input, is_recording: bool) -> Input {
        self.keys.extend(input.keys.drain(..));
        input
            .keys
            .extend(self.keys.drain(..if is_recording { self.keys.len().min(1) } else { self.keys.len() }));
        input
    }
}

impl Play {
    /// Whether the user's keys are going to the editor.
    pub fn is_editing(&self) -> bool {
        self.session.editor().is_open() && self.menu.is_none()
    }

    /// Queues for the editor what the keyboard has typed so far, followed by `keys`.
    pub fn type_in_editor(&mut self, ui: &mut Ui, keys: Vec<Key>) {
        let typed =
            ui.keyboard.take_typed().filter_map(|it| if let Typed::Key(key) = it { Some(key) } else { None });
        self.editing.keys.extend(typed.chain(keys));
        // Typing into the editor ends a pause.
        if !self.editing.keys.is_empty() {
            (self.is_paused, self.is_waiting) = (false, false);
        }
    }

    /// Gives the editor the keys that were typed just before leaving, so that they reach the draft.
    pub(super) fn finish_typing(&mut self, ui: &mut Ui, observer: &mut dyn Observer) {
        let is_recording = self.session.recorder().is_some();
        while self.is_editing()
            && !self.editing.keys.is_empty()
            && matches!(self.next, Next::Frame | Next::Library)
        {
            let input = self.editing.add_keys(Input::default(), is_recording);
            let next = self.session.step(|| input, || false, observer);
            self.next = next.inspect_err(|error| ui.show_error(error)).unwrap_or(Next::End);
        }
    }

    /// Opens the editor or, from there, runs the program.
    pub(super) fn edit_or_run(&mut self, ui: &mut Ui) {
        if self.menu.as_ref().is_some_and(Menu::is_question) {
            return;
        }
        let key = if self.session.editor().is_open() { EditorKey::Run } else { EditorKey::Edit };
        self.close_menu(ui);
        self.editing.keys.push_back(Key::Editor(key));
    }

    pub fn scroll_editor(&mut self, steps: isize) {
        self.scroll_lines(steps < 0, steps.unsigned_abs().min(MOST_WHEEL_STEPS) * WHEEL_LINES);
    }

    fn scroll_lines(&mut self, is_upwards: bool, lines: usize) {
        let key = Key::Editor(if is_upwards { EditorKey::ScrollUp } else { EditorKey::ScrollDown });
        self.editing.keys.extend(std::iter::repeat_n(key, lines));
    }

    /// A mouse places the cursor and drags to select. A finger taps to place it, and swipes to scroll.
    pub fn point(&mut self, point: Option<(u8, u8)>, is_finger: bool, is_shifted: bool) {
        let before = std::mem::replace(&mut self.editing.pointer, point.map(|point| (point, false)));
        let at = |(x, y)| Key::Editor(EditorKey::Point(x, y));
        match (before, point) {
            _ if !self.is_editing() => self.editing.pointer = None,
            (Some((from, false)), None) if is_finger => self.editing.keys.push_back(at(from)),
            (Some(((x, from), has_moved)), Some((_, to))) if is_finger => {
                let lines = from.abs_diff(to) / SWIPE_STEP;
                let y = if to > from { from + lines * SWIPE_STEP } else { from - lines * SWIPE_STEP };
                self.scroll_lines(to > from, lines.into());
                self.editing.pointer = Some(((x, y), has_moved || lines > 0));
            }
            (_, Some(point)) if !is_finger && before.is_none_or(|(from, _)| from != point) => {
                let selects = (before.is_some() || is_shifted).then_some(Key::Editor(EditorKey::Shift));
                self.editing.keys.extend(selects.into_iter().chain([at(point)]));
            }
            _ => {}
        }
    }

    /// Types text from the system's clipboard, and warns about any characters that the device lacks.
    pub fn paste(&mut self, text: &str, ui: &mut Ui) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if text == as_unicode(self.session.editor().clipboard()) {
            return self.type_in_editor(ui, vec![Key::Editor(EditorKey::Paste)]);
        }
        let (notation, mut codes) = (listing::Notation::shown_by(&text).unwrap_or_default(), Vec::new());
        let mut lacking = String::new();
        for character in text.chars().take(crate::files::limits::LISTING_BYTES) {
            if character == '\n' {
                codes.push(LINE_END);
            } else if !notation.push_codes(character, &mut codes) {
                codes.push(b'?');
                lacking.push(character);
            }
        }
        if let Some(first) = lacking.chars().find(|it| !it.is_control()).map(String::from) {
            ui.warn(&message!("editor-pasted-lacking", count = lacking.chars().count(), first));
        }
        self.type_in_editor(ui, codes.into_iter().map(Key::Char).collect());
    }

    /// What has been copied or cut since the last call.
    pub fn take_copied(&mut self) -> Option<String> {
        let clipboard = self.session.editor().clipboard();
        let before = std::mem::replace(&mut self.editing.copied, clipboard.clone());
        (!Arc::ptr_eq(&before, clipboard) && !clipboard.is_empty() && self.is_editing())
            .then(|| as_unicode(clipboard))
    }

    /// Handles the editor's saves, font, draft and changes to its file. Call it after each frame.
    pub(super) fn follow_editor(&mut self, ui: &mut Ui, clock: &dyn Clock) -> Result<()> {
        match self.session.workspace_mut().take_saving() {
            Some(Saving::Done(news)) => {
                ui.notify(&news);
                self.keep_draft(clock, true)?;
                self.follow_new_version(ui, clock)?;
            }
            Some(Saving::Refused(path, name, program)) => self.ask_about_file(&path, name, program, ui),
            None => {}
        }
        let editor = self.session.editor();
        let Some(buffer) = editor.buffer() else { return Ok(()) };
        if let Some((jumps, id, _)) = self.editing.followed
            && (jumps, true) == (self.session.jumps(), id != buffer.id)
            && self.editing.drafts.has_one_for(id)
        {
            ui.notify(&message!("editor-draft-is-kept"));
        }
        let (is_open, is_due) = (editor.is_open(), clock.now() >= self.editing.due);
        if is_open {
            self.follow_font(&ui.environment.disk)?;
        }
        if is_due {
            self.editing.due = clock.now() + INTERVAL;
        }
        // Wait until the typing stops: a question about the file would receive keys that were meant for the text.
        if is_due && !self.session.editor().is_being_typed_in() {
            self.follow_file(ui);
        }
        // Update the draft in every frame while the editor is closed, because NEW or LOAD may replace the
        // text at any moment.
        let is_other = |(jumps, id, _): &(u64, u32, _)| {
            (*jumps, Some(*id)) != (self.session.jumps(), self.session.editor().buffer().map(|it| it.id))
        };
        if is_due || !is_open || self.editing.followed.as_ref().is_none_or(is_other) {
            let kept = self.keep_draft(clock, false);
            return kept.or_else(|error| {
                if std::mem::replace(&mut self.editing.has_failed, true) { Ok(()) } else { Err(error) }
            });
        }
        Ok(())
    }

    /// Applies the stored font choice when the editor first opens, and stores any later change.
    fn follow_font(&mut self, disk: &project::Options) -> Result<()> {
        let (is_narrow, path) = (self.session.editor().is_narrow(), disk.data_folder.join(PREFERENCES));
        match self.editing.is_narrow.replace(is_narrow) {
            _ if self.launch_kind == LaunchKind::Scripted => {}
            None if json_file::read::<Preferences>(&disk.files, &path).is_narrow != is_narrow => {
                self.editing.keys.push_front(Key::Editor(EditorKey::Font))
            }
            Some(before) if before != is_narrow => {
                return json_file::write(&disk.files, &path, &Preferences { is_narrow });
            }
            _ => {}
        }
        Ok(())
    }

    /// Writes the draft if the text has changed, or removes the draft if the text equals that of its file.
    pub fn keep_draft(&mut self, clock: &dyn Clock, is_synchronous: bool) -> Result<()> {
        let (Editing { drafts, followed, .. }, jumps) = (&mut self.editing, self.session.jumps());
        let buffer = self.session.editor().buffer();
        let before =
            std::mem::replace(followed, buffer.map(|buffer| (jumps, buffer.id, buffer.text().clone())));
        let has_jumped = before.as_ref().map_or(0, |(before, ..)| *before) != jumps;
        if has_jumped {
            // Rewinding or restoring an older text must not write it over a newer draft.
            drafts.set_aside(buffer);
        }
        let Some(buffer) = buffer else { return Ok(()) };
        let is_changed = before.is_none_or(|(.., text)| !Arc::ptr_eq(&text, buffer.text()));
        let has_draft = drafts.has_one_for(buffer.id);
        if (is_changed || has_draft) && self.session.is_text_saved() {
            drafts.release(buffer);
            Ok(())
        } else if buffer.is_edited && (is_changed && !has_jumped || has_draft && is_synchronous) {
            drafts.write(buffer, clock.date(), is_synchronous)
        } else {
            Ok(())
        }
    }

    /// Reloads the program's file if something else has changed it. If there is unsaved text, it asks first.
    pub fn follow_file(&mut self, ui: &mut Ui) {
        let is_free = self.menu.is_none() && self.session.can_take_text();
        let Some(buffer) = self.session.editor().buffer().filter(|_| is_free) else { return };
        let (Some(name), own, was_saved) = (buffer.name, buffer.text().clone(), self.session.is_text_saved())
        else {
            return;
        };
        let Some((path, text)) = self.session.workspace_mut().sources().take_change(name) else { return };
        if is_same_text(&text, &own) {
            self.session.workspace_mut().sources().accept(name, text);
        } else if was_saved {
            self.take_file(name, text);
            ui.show_setting(&message!("editor-file-reread", path));
        } else {
            let text = self.session.editor().buffer().map(Buffer::program_text).unwrap_or_default();
            self.ask_about_file(&path, name, Program { text, package: Vec::new() }, ui);
        }
    }

    fn take_file(&mut self, name: Name, text: Vec<u8>) {
        self.session.give_text(Some(name), &text);
        self.session.workspace_mut().sources().accept(name, text);
        #[cfg(any(test, target_arch = "wasm32"))]
        self.session
            .editor()
            .buffer()
            .into_iter()
            .for_each(|buffer| self.editing.shared = buffer.text().clone());
    }

    /// The listing's path and new text, if the user has edited it since the last call. The page shows and stores it.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn take_edited_listing(&mut self) -> Option<(std::path::PathBuf, String)> {
        let editor = self.session.editor();
        let buffer = editor.buffer().filter(|buffer| buffer.is_edited && !editor.is_being_typed_in())?;
        let is_new =
            !Arc::ptr_eq(&std::mem::replace(&mut self.editing.shared, buffer.text().clone()), buffer.text());
        let (name, text) = (buffer.name.filter(|_| is_new)?, buffer.program_text());
        let sources = self.session.workspace_mut().sources();
        let listing = sources.listing_with(name, &text)?;
        sources.accept(name, text);
        Some(listing)
    }

    fn ask_about_file(&mut self, path: &Path, name: Name, program: Program, ui: &mut Ui) {
        self.editing.disputed = Some((name, program));
        let rows = [
            (message!("editor-file-decide-later"), Answer::Later),
            (message!("editor-file-take"), Answer::TakeFile),
            (message!("editor-file-replace"), Answer::ReplaceFile),
        ];
        self.ask_about_text(message!("editor-file-heading"), message!("editor-file-changed", path), rows, ui);
    }

    fn ask_about_text<const N: usize>(
        &mut self,
        heading: Message,
        question: Message,
        rows: [(Message, Answer); N],
        ui: &mut Ui,
    ) {
        let rows = rows.map(|(label, answer)| Row::plain(label, Choice::Answer(answer)));
        self.show_menu(Menu::about_text(heading, Some(question), rows.into()), ui);
        ui.keyboard.ignore_held_keys();
    }

    pub(super) fn has_drafts(&self) -> bool {
        !self.editing.drafts.others(self.session.editor().buffer()).is_empty()
    }

    /// Asks about the latest draft, if there is one.
    pub(super) fn offer_draft(&mut self, ui: &mut Ui) {
        let (drafts, workspace) = (&self.editing.drafts, self.session.workspace());
        let is_saved = |draft: &Draft| {
            let saved = draft.name.and_then(|name| workspace.saved_text(name));
            saved.is_some_and(|saved| drafts.read(draft).is_ok_and(|text| is_same_text(&text, saved)))
        };
        self.editing.offered = Vec::from_iter(drafts.others(None).into_iter().find(|draft| !is_saved(draft)));
        if self.launch_kind != LaunchKind::Scripted && !self.editing.offered.is_empty() {
            self.ask_about_draft(0, ui);
        }
    }

    fn ask_about_draft(&mut self, row: usize, ui: &mut Ui) {
        let draft = &self.editing.offered[row];
        let question = message!("editor-draft-question", name = name_of(draft), time = time_of(draft));
        let rows = [
            (message!("editor-draft-open"), Answer::OpenDraft(row)),
            (message!("editor-draft-later"), Answer::Later),
            (message!("editor-draft-discard"), Answer::DiscardDraft(row)),
        ];
        self.ask_about_text(message!("editor-draft-heading"), question, rows, ui);
    }

    pub(super) fn answer(&mut self, answer: Answer, ui: &mut Ui, clock: &dyn Clock) -> Result<()> {
        self.close_menu(ui);
        self.keep_draft(clock, true)?;
        let disputed = self.editing.disputed.take();
        match answer {
            Answer::ListDrafts => {
                self.editing.offered = self.editing.drafts.others(self.session.editor().buffer());
                let row = |(row, draft)| Row {
                    value: Some(Message::verbatim(time_of(draft))),
                    ..Row::plain(name_of(draft), Choice::Answer(Answer::AskAboutDraft(row)))
                };
                let back = Row::plain(message!("menu-back"), Choice::Answer(Answer::Later));
                let rows = self.editing.offered.iter().enumerate().map(row).chain([back]).collect();
                self.show_menu(Menu::about_text(message!("editor-draft-heading"), None, rows), ui);
            }
            Answer::AskAboutDraft(row) => self.ask_about_draft(row, ui),
            Answer::OpenDraft(row) => {
                let draft = &self.editing.offered[row];
                self.session.open_editor_with(draft.name, &self.editing.drafts.read(draft)?)?;
                self.session
                    .editor()
                    .buffer()
                    .into_iter()
                    .for_each(|buffer| self.editing.drafts.adopt(draft, buffer));
            }
            Answer::DiscardDraft(row) => self.editing.drafts.discard(&self.editing.offered[row])?,
            Answer::Later => {}
            Answer::TakeFile => {
                let Some((name, _)) = disputed else { return Ok(()) };
                let text = self.session.workspace_mut().sources().present_text(name)?;
                self.session.open_editor_with(Some(name), &text)?;
                self.editing.drafts.set_aside(None);
                self.take_file(name, text);
                ui.notify(&message!("editor-draft-is-kept"));
            }
            Answer::ReplaceFile => {
                _ = disputed
                    .map(|(name, program)| self.session.workspace_mut().save_program(name, &program, true))
            }
        }
        if self.session.frame() == 0 && matches!(answer, Answer::Later | Answer::DiscardDraft(_)) {
            self.offer_place(ui, clock);
        }
        Ok(())
    }
}

fn as_unicode(text: &[u8]) -> String {
    text.iter().map(|&code| if code == LINE_END { '\n' } else { charset::to_char(code) }).collect()
}

fn name_of(draft: &Draft) -> Message {
    draft.name.map_or(message!("editor-draft-unnamed"), Message::verbatim)
}

fn time_of(draft: &Draft) -> String {
    draft.time.format("%Y-%m-%d %H:%M").to_string()
}
