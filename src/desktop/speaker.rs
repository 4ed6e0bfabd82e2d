//! Plays through the system's sound device. The synthesiser runs on the device's own thread, so a
//! frame that is late leaves no gap.

use super::terminal;
use crate::audio::{Frame, LivePlayer, SoundFont};
use anyhow::{Context, Result};
use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// The samples that the device asks for at a time: 8 ms at 48 kHz. It holds two such periods.
const PERIOD: u32 = 384;
const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
/// Frames beyond this many are dropped while the device is not taking any.
const MAX_WAITING_FRAMES: usize = 64;

pub struct Speaker {
    frames: mpsc::SyncSender<Frame>,
    muted: Arc<AtomicBool>,
    /// Sound stops when this is dropped.
    _device: MixerDeviceSink,
}

impl Speaker {
    /// Opens the default device.
    pub fn open(font: Option<SoundFont>) -> Result<Speaker> {
        // ALSA would print a page about a missing device. This gathers its messages instead.
        #[cfg(target_os = "linux")]
        let _messages = alsa::Output::local_error_handler();

        let mut device = DeviceSinkBuilder::from_default_device()
            .context("there is no sound device")?
            .with_buffer_size(BufferSize::Fixed(PERIOD))
            .with_error_callback(loss_reporter())
            .open_sink_or_fallback()
            .context("the sound device would not open")?;
        device.log_on_drop(false);
        let rate = device.config().sample_rate();
        let (frames, inbox) = mpsc::sync_channel(MAX_WAITING_FRAMES);
        let muted = Arc::new(AtomicBool::new(false));
        let player = LivePlayer::new(rate.get(), font);
        device.mixer().add(Feed { player, inbox, muted: muted.clone(), rate, samples: Vec::new(), next: 0 });
        Ok(Speaker { frames, muted, _device: device })
    }

    /// Never blocks.
    pub fn play(&self, frame: Frame, muted: bool) {
        self.muted.store(muted, Ordering::Relaxed);
        // The player notices a dropped frame by itself.
        let _ = self.frames.try_send(frame);
    }
}

/// Says once that the device has gone. Lesser errors, such as an underrun, mend themselves.
fn loss_reporter() -> impl FnMut(cpal::Error) + Clone + Send {
    let mut reported = false;
    move |error| {
        let is_lost = matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated);
        if is_lost && !std::mem::replace(&mut reported, true) {
            terminal::report("petit: going on without sound: the sound device has gone");
        }
    }
}

/// The endless stream of samples that rodio pulls.
struct Feed {
    player: LivePlayer,
    inbox: mpsc::Receiver<Frame>,
    muted: Arc<AtomicBool>,
    rate: SampleRate,
    samples: Vec<f32>,
    next: usize,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == self.samples.len() {
            self.inbox.try_iter().for_each(|frame| self.player.push(frame));
            self.samples.clear();
            self.samples.extend(self.player.render(self.muted.load(Ordering::Relaxed)).as_flattened());
            self.next = 0;
        }
        self.next += 1;
        Some(self.samples[self.next - 1])
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
