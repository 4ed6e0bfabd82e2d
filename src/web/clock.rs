//! The browser's clock.

use std::time::Duration;

use chrono::{DateTime, NaiveDateTime};
use wasm_bindgen::prelude::*;

use crate::app::pace::Clock;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    type Date;
    #[wasm_bindgen(constructor)]
    fn new() -> Date;
    #[wasm_bindgen(method, js_name = getTime)]
    fn time(this: &Date) -> f64;
    #[wasm_bindgen(method, js_name = getTimezoneOffset)]
    fn minutes_behind(this: &Date) -> f64;
}

pub struct BrowserClock;

impl Clock for BrowserClock {
    fn now(&self) -> Duration {
        Duration::from_nanos((milliseconds() * 1e6) as u64)
    }

    fn date(&self) -> NaiveDateTime {
        let date = Date::new();
        let local = date.time() - date.minutes_behind() * 60_000.0;
        DateTime::from_timestamp_millis(local as i64).unwrap_or_default().naive_utc()
    }
}
