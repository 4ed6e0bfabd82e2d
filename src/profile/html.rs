//! The report as one page that needs nothing else. The scripts in `page/` draw it from the data put in here.

use super::report::Report;
use super::slow::{Cause, Slow};
use super::stacks::Frame;
use super::{FRAME_MS, verdict};
use crate::syntax;
use crate::value::charset;
use crate::vm::Computer;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;

const SCRIPT: &str = concat!(
    include_str!("page/common.js"),
    include_str!("page/timeline.js"),
    include_str!("page/flame.js"),
    include_str!("page/listing.js"),
    include_str!("page/tables.js"),
    include_str!("page/main.js"),
);

#[derive(Serialize)]
struct Data<'a> {
    report: &'a Report,
    flame: &'a [Frame],
    listings: Vec<Vec<String>>,
    headline: String,
    findings: Vec<String>,
    passes: Option<f64>,
    clock: Option<String>,
    has_host_times: bool,
    bars: Vec<Pass<'a>>,
    passes_in_a_bar: u64,
    unusual: Vec<Pass<'a>>,
    frame_ms: f64,
    screenshot: String,
}

#[derive(Serialize)]
struct Pass<'a> {
    #[serde(flatten)]
    times: &'a Slow,
    causes: Vec<Cause>,
}

fn with_causes(passes: &[Slow]) -> Vec<Pass<'_>> {
    passes.iter().map(|times| Pass { times, causes: times.causes() }).collect()
}

/// `screenshot` is a PNG file's bytes.
pub fn page(report: &Report, computer: &Computer, screenshot: &[u8]) -> serde_json::Result<String> {
    let listing = |source| syntax::lines(source).map(charset::to_string).collect();
    let main_loop = report.main_loop.as_ref();
    let data = Data {
        report,
        flame: &report.flame,
        listings: computer.watched().iter().map(|program| listing(program.source)).collect(),
        headline: verdict::headline(report),
        findings: verdict::findings(report),
        passes: report.passes(),
        clock: report.clock(),
        has_host_times: report.has_host_times(),
        bars: with_causes(main_loop.map_or(&[], |it| &it.bars)),
        passes_in_a_bar: main_loop.map_or(1, |it| it.passes_in_a_bar),
        unusual: with_causes(main_loop.map_or(&[], |it| &it.unusual)),
        frame_ms: FRAME_MS,
        screenshot: BASE64_STANDARD.encode(screenshot),
    };
    // With no `<` in it, nothing in the data can end its element or open a comment.
    let data = serde_json::to_string(&data)?.replace('<', "\\u003c");
    Ok(format!(
        include_str!("page/page.html"),
        style = include_str!("page/page.css"),
        script = SCRIPT,
        data = data
    ))
}
