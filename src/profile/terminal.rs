//! The report for the terminal: the answer first, then the evidence, on one screen.

use super::frames::LoopTimes;
use super::labels::{Label, Link};
use super::lines::Line;
use super::report::Report;
use super::slow::Cause;
use super::table::{Table, figure, percent, times, wrap};
use super::{ratio, verdict};
use crate::value::Arrange;

const WIDTH: usize = 100;
const BAR: usize = 10;

#[derive(Clone, Copy)]
pub struct Detail {
    /// How many lines are shown, and half as many labels and built-ins.
    pub top: usize,
    /// Whether lines show their statements, and labels their callers and callees.
    pub expand: bool,
}

pub fn summary(report: &Report, detail: Detail) -> String {
    let view = View { report, detail, per: report.passes().unwrap_or(1.0) };
    let mut text = verdict::headline(report) + "\n";
    text.extend(verdict::findings(report).iter().map(|finding| wrap(finding, WIDTH)));
    text += "\n";
    text.extend(report.main_loop.iter().map(|main_loop| view.passes(main_loop)));
    text += &view.totals();
    text.extend([view.lines(), view.labels(), view.builtins()].map(|table| table.show(WIDTH)));
    text.extend(report.main_loop.iter().map(|main_loop| view.slowest(main_loop).show(WIDTH)));
    text
}

struct View<'a> {
    report: &'a Report,
    detail: Detail,
    /// What totals are divided by.
    per: f64,
}

impl View<'_> {
    fn passes(&self, main_loop: &LoopTimes) -> String {
        let &LoopTimes { passes, fps, median_ms, worst_ms, median_dsi_ms, worst_dsi_ms, .. } = main_loop;
        let title = self.report.place(main_loop.program, main_loop.title());
        let speed =
            self.report.clock().map_or(String::new(), |clock| format!(", {} fps {clock}", figure(fps)));
        let left_out = match main_loop.interruptions {
            0 => String::new(),
            count => format!(" ({count} that left the loop for long not counted in the rate)"),
        };
        let spread = |median, worst| format!("median {} ms, worst {} ms", figure(median), figure(worst));
        let (length, work) = (spread(median_ms, worst_ms), spread(median_dsi_ms, worst_dsi_ms));
        let pass = match self.report.clock() {
            Some(clock) => format!("{clock}: {length}\n           its work on a DSi: {work}"),
            None if work == length => length,
            None => format!("{length}; its work: {work}"),
        };
        format!("Main loop  {title}, {} passes{speed}{left_out}\nA pass     {pass}\n", times(passes as f64))
    }

    fn totals(&self) -> String {
        let &Report { frames, from_frame, run_ms, running_ms, waiting_ms, unused_ms, host_ms, .. } =
            self.report;
        let from = if from_frame > 0 { format!(" after the first {from_frame}") } else { String::new() };
        let [run, running, waiting, unused] = [run_ms, running_ms, waiting_ms, unused_ms.abs()].map(figure);
        let rest = match unused_ms {
            0.5.. => format!(" + {unused} unused"),
            ..-0.5 => format!(" - {unused} overdrawn"),
            _ => String::new(),
        };
        let host = match self.report.has_host_times() {
            true => format!(
                "{} ms in BASIC, by {} samples",
                figure(host_ms),
                times(self.report.host_samples as f64)
            ),
            false => "too little time to sample; try more --frames, or a higher --speed".to_owned(),
        };
        let clock = self.report.clock().map_or(String::new(), |clock| format!(" {clock}"));
        let frames = times(frames as f64);
        format!(
            "The run    {frames} frames{from}{clock}, {run} ms = {running} running + {waiting} waiting{rest}\nThis host  {host}\n"
        )
    }

    fn lines(&self) -> Table {
        let mut table = self.table("count", "line");
        let mut lines: Vec<&Line> = self.report.lines.iter().filter(|line| line.dsi_ms > 0.0).collect();
        lines.arrange_by(|a, b| b.dsi_ms.total_cmp(&a.dsi_ms));
        lines.truncate(self.detail.top);
        let place = |line: &Line| self.report.place(line.program, line.line);
        let margin = lines.iter().map(|line| place(line).len()).max().unwrap_or(0);
        for line in lines {
            let text = format!("{:>margin$}  {}", place(line), line.text.trim());
            table.add(self.row(line.dsi_ms, line.count, line.host_ms, text));
            for statement in
                line.statements.iter().filter(|_| self.detail.expand && line.statements.len() > 1)
            {
                let text = format!("{:margin$}  · {}", "", statement.text);
                table.add(self.row(statement.dsi_ms, statement.count, statement.host_ms, text));
            }
        }
        table
    }

    fn labels(&self) -> Table {
        let mut table = self.table("visits", "label");
        let mut labels: Vec<&Label> = self.report.labels.iter().collect();
        labels.arrange_by(|a, b| b.self_dsi_ms.total_cmp(&a.self_dsi_ms));
        for label in labels.into_iter().take(self.detail.top.div_ceil(2)) {
            let total = match label.total_dsi_ms > label.self_dsi_ms {
                true => {
                    format!("  ({} with what it leads to)", percent(self.report.share(label.total_dsi_ms)))
                }
                false => String::new(),
            };
            let text = self.report.place(label.program, &label.label) + &total;
            table.add(self.row(label.self_dsi_ms, label.visits, label.self_host_ms, text));
            for (way, links) in [("from", &label.callers), ("to", &label.callees)] {
                for Link { label, by, count, dsi_ms, .. } in links.iter().filter(|_| self.detail.expand) {
                    let mut row = self.row(*dsi_ms, *count, 0.0, format!("· {by} {way} {label}"));
                    row[4].clear();
                    table.add(row);
                }
            }
        }
        table
    }

    fn builtins(&self) -> Table {
        let mut table = self.table("calls", "built-in, without its arguments");
        for builtin in self.report.builtins.iter().take(self.detail.top.div_ceil(2)) {
            table.add(self.row(builtin.dsi_ms, builtin.calls, builtin.host_ms, builtin.name.to_owned()));
        }
        table
    }

    /// Only the passes that stand out.
    fn slowest(&self, main_loop: &LoopTimes) -> Table {
        let length = self.report.clock().map_or("ms".to_owned(), |clock| format!("ms {clock}"));
        let mut table = Table::new(&[
            "slow pass",
            "frame",
            &length,
            "DSi work",
            "lines, and their ms above a usual pass",
        ]);
        let cause = |&Cause { line, ms, is_wait }: &Cause| {
            format!("{line} ({}+{})", if is_wait { "waits " } else { "" }, figure(ms))
        };
        for pass in main_loop.unusual.iter().take(self.detail.top.div_ceil(3)) {
            let lines: Vec<String> = pass.causes().iter().take(4).map(cause).collect();
            table.add([
                pass.pass.to_string(),
                pass.frame.to_string(),
                figure(pass.ms),
                figure(pass.dsi_ms),
                lines.join(", "),
            ]);
        }
        table
    }

    fn table(&self, count: &str, subject: &str) -> Table {
        let unit = if self.report.passes().is_some() { "pass" } else { "run" };
        Table::new(&[
            "",
            "work",
            &format!("{}ms/{unit}", if self.report.clock().is_some() { "DSi " } else { "" }),
            &format!("{count:>6}/{unit}"),
            "  host",
            subject,
        ])
    }

    fn row(&self, dsi_ms: f64, count: u64, host_ms: f64, text: String) -> [String; 6] {
        let share = self.report.share(dsi_ms);
        let host = match self.report.has_host_times() {
            true => format!("{:.0}%", 100.0 * ratio(host_ms, self.report.host_ms)),
            false => "-".to_owned(),
        };
        let (time, count) = (figure(dsi_ms / self.per), times(self.report.count_each(count)));
        [bar(share), format!("{:>6}", percent(share)), time, count, host, text]
    }
}

fn bar(share: f64) -> String {
    let eighths = (share * (8 * BAR) as f64).round() as usize;
    let part = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!("{:BAR$}", "█".repeat(eighths / 8) + part)
}
