//! The system's window: pictures out, keys and the mouse in.

use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Result, anyhow};
use minifb::{InputCallback, Key, MouseButton, MouseMode, ScaleMode, WindowOptions};

use super::keyboard::Event;
use super::layout::{Layout, Placement};
use crate::desktop::capture::{Screens, blank_screens};

/// minifb does not tell when a covered window is laid bare, so a still picture is sent this often.
const REFRESH_FRAMES: u8 = 15;

pub struct Surface {
    window: minifb::Window,
    events: Receiver<Event>,
    focused: bool,
    title: String,
    layout: Layout,
    placement: Placement,
    /// The screens last sent, the window's picture of them, and the frames until it is sent again.
    shown: Box<Screens>,
    picture: Vec<u32>,
    fresh_for: u8,
    /// While the mouse button is down: whether it went down on the lower screen.
    stroke: Option<bool>,
}

/// Polling would miss a tap shorter than a frame; the callback sees every event.
struct Listener(Sender<Event>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            let _ = self.0.send(Event::Char(character));
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let _ = self.0.send(if down { Event::Down(key) } else { Event::Up(key) });
    }
}

impl Surface {
    pub fn open(layout: Layout, scale: usize) -> Result<Surface> {
        let (width, height) = layout.size(scale);
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let mut window = minifb::Window::new("petit", width, height, options).map_err(|error| {
            anyhow!(
                "there is no display to open a window on; `petit run PROGRAM --headless` needs none ({error})"
            )
        })?;
        // minifb's own limiter drifts: `Pace` does the waiting.
        window.set_target_fps(0);
        let (sender, events) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        let placement = Placement::fit(layout, (width, height));
        Ok(Surface {
            window,
            events,
            focused: false,
            title: String::new(),
            layout,
            placement,
            shown: blank_screens(),
            picture: placement.backdrop(),
            fresh_for: 0,
            stroke: None,
        })
    }

    /// Changes to the other layout at the same scale. minifb cannot resize a window, so this opens a new one.
    pub fn switch_layout(&mut self) -> Result<()> {
        *self = Surface::open(self.layout.other(), self.placement.scale)?;
        Ok(())
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    /// The keyboard's events since the last poll.
    pub fn poll(&mut self) -> Vec<Event> {
        self.window.update();
        let mut events: Vec<Event> = self.events.try_iter().collect();
        let was_focused = std::mem::replace(&mut self.focused, self.window.is_active());
        if was_focused && !self.focused {
            events.push(Event::Blur);
        }
        events
    }

    /// Where the mouse touches the lower screen. A stroke must begin there, and may then leave it.
    pub fn touch(&mut self) -> Option<(u8, u8)> {
        if !self.window.get_mouse_down(MouseButton::Left) {
            self.stroke = None;
            return None;
        }
        let (nearest, within) =
            self.placement.nearest_touch(self.window.get_unscaled_mouse_pos(MouseMode::Pass)?);
        self.stroke.get_or_insert(within).then_some(nearest)
    }

    /// Which way the mouse wheel turned in the last poll: -1 up, 1 down.
    pub fn wheel(&self) -> isize {
        self.window.get_scroll_wheel().map_or(0, |(_, up)| isize::from(up < 0.0) - isize::from(up > 0.0))
    }

    /// Shows the screens, if they or the window's size have changed.
    pub fn present(&mut self, screens: &Screens) -> Result<()> {
        let placement = Placement::fit(self.layout, self.window.get_size());
        if placement != self.placement {
            (self.placement, self.picture) = (placement, placement.backdrop());
        } else if self.fresh_for > 0 && *screens == *self.shown {
            self.fresh_for -= 1;
            return Ok(());
        }
        self.fresh_for = REFRESH_FRAMES;
        self.shown.copy_from_slice(screens);
        placement.draw(screens, &mut self.picture);
        Ok(self.window.update_with_buffer(&self.picture, placement.size.0, placement.size.1)?)
    }
}
