//! What a batch does last, because it cannot be undone: drawing, and storing in arrays.

use super::{Funds, PASSES, Values, Workshop};
use crate::compile::batch::{Batch, Drawing, Shape, Store};
use crate::machine::band::Band;
use crate::machine::cost::{self, Ticks};
use crate::machine::graphics::Graphics;
use crate::value::Fixed;
use crate::vm::array::{Array, Index};

impl Workshop<'_> {
    /// Acts for up to so many passes. Says for how many it did, and what their pixels cost.
    pub(super) fn act(&mut self, batch: &Batch, mut passes: usize, funds: Funds) -> (usize, Ticks) {
        let mut pixels = 0;
        if let Some(drawing) = &batch.drawing
            && passes > 0
        {
            self.show(drawing.address);
            let mut painter = Painter { funds, made: 0, passes };
            let (columns, page) = (&self.columns.0, self.columns.0[usize::from(drawing.page)][0].int());
            self.graphics.on_page(page as usize, |graphics| painter.draw(drawing, columns, graphics));
            passes = painter.made;
            pixels = funds.budget - painter.funds.budget - passes as Ticks * funds.cost;
        }
        for store in &batch.stores {
            self.show(store.address);
            passes =
                store_each(store, &self.columns.0, &mut self.arrays[store.element.array.index()], passes);
        }
        (passes, pixels)
    }
}

/// Draws for one pass after another, while the budget pays for them.
struct Painter {
    funds: Funds,
    made: usize,
    passes: usize,
}

impl Painter {
    #[inline(never)]
    fn draw(&mut self, drawing: &Drawing, columns: &[Values], graphics: &mut Graphics) {
        let [x1, y1, x2, y2] = drawing.corners.map(|column| &columns[usize::from(column)]);
        let colours = &columns[usize::from(drawing.colour)];
        match drawing.shape {
            Shape::Point => {
                self.each(colours, |pass, colour| Some(graphics.pset(x1[pass].int(), y1[pass].int(), colour)))
            }
            Shape::Block => self.blocks([x1, y1, x2, y2], usize::MAX, colours, graphics),
            Shape::BlockInRow => {
                self.band([x1, x2], [y1[0].int(), y2[0].int()], colours, graphics);
                if self.made < self.passes {
                    self.blocks([x1, y1, x2, y2], 0, colours, graphics);
                }
            }
        }
    }

    /// Draws as many of a row's blocks as form a band.
    #[inline(never)]
    fn band(
        &mut self,
        [x1, x2]: [&Values; 2],
        [y1, y2]: [i32; 2],
        colours: &Values,
        graphics: &mut Graphics,
    ) {
        let mut line = [0; _];
        if let Some(mut band) = Band::new(&mut line, x1[0].int(), y1, y2).filter(|_| !graphics.xor) {
            self.each(colours, |pass, colour| band.fill(x1[pass].int(), x2[pass].int(), colour));
            band.paint(graphics);
        }
    }

    /// The pass's number is masked with `rows` to find its top and bottom.
    #[inline(never)]
    fn blocks(
        &mut self,
        [x1, y1, x2, y2]: [&Values; 4],
        rows: usize,
        colours: &Values,
        graphics: &mut Graphics,
    ) {
        self.each(colours, |pass, colour| {
            let corners @ [x1, y1, x2, y2] =
                [x1[pass].int(), y1[pass & rows].int(), x2[pass].int(), y2[pass & rows].int()];
            Some(
                graphics
                    .fill_narrow(corners, colour)
                    .unwrap_or_else(|| graphics.fill(x1, y1, x2, y2, colour)),
            )
        });
    }

    /// Goes on until `draw`, which gives the pixels that it wrote, declines.
    #[inline(always)]
    fn each(&mut self, colours: &Values, mut draw: impl FnMut(usize, u8) -> Option<u32>) {
        let (Funds { budget, cost }, mut pass, passes) = (self.funds, self.made, self.passes.min(PASSES));
        // What the next pass would leave, before its pixels.
        let mut spare = budget - cost;
        while pass < passes
            && spare >= 0
            && let Ok(colour) = colours[pass].byte()
            && let Some(pixels) = draw(pass, colour)
        {
            spare -= cost + Ticks::from(pixels) * cost::PIXEL;
            pass += 1;
        }
        (self.funds.budget, self.made) = (spare + cost, pass);
    }
}

/// Stores for one pass after another, up to the first whose element does not exist.
#[inline(never)]
fn store_each(store: &Store, columns: &[Values], array: &mut Array<Fixed>, passes: usize) -> usize {
    #[inline(always)]
    fn by(index: impl Fn(usize) -> Index, array: &mut Array<Fixed>, values: &[Fixed]) -> usize {
        let mut pass = 0;
        while pass < values.len()
            && let Some(element) = array.get(index(pass))
        {
            *element = values[pass];
            pass += 1;
        }
        pass
    }
    let (first, values) =
        (&columns[usize::from(store.element.first)], &columns[usize::from(store.values)][..passes]);
    match store.element.second.map(|second| &columns[usize::from(second)]) {
        None => by(|pass| Index::one(first[pass]), array, values),
        Some(second) => by(|pass| Index::two(first[pass], second[pass]), array, values),
    }
}
