//! Finding whether a loop can be batched, and how.

use super::{Batch, Column, Drawing, Element, Ramp, Shape, Step, Store, Stride, Work};
use crate::compile::{Address, Op, Opcode, Slot, TEMPORARIES};
use crate::machine::Screen;

/// In instructions. This keeps the planning quick, and the columns within the processor's cache.
const LONGEST_BODY: usize = 48;

impl Batch {
    /// Plans the loop whose body starts at `body`, in instructions that have not been fused.
    pub fn plan(ops: &[Op], body: Address) -> Option<Batch> {
        let rest = &ops[body as usize..];
        let length = rest.iter().take(LONGEST_BODY).position(|op| effect(op.code).is_none())?;
        let next = Some(rest[length]).filter(|op| matches!(op.code, Opcode::Next | Opcode::NextUp))?;
        let mut planner = Planner::new(&rest[..length], next).filter(|_| next.w == body)?;
        for (address, op) in (body..).zip(&rest[..length]) {
            planner.address = address;
            planner.add(op)?;
        }
        Some(planner.finish(body + length as Address))
    }
}

/// What an instruction that a batch can hold does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    /// It sets `n[a]`, from so many of `n[b]` and `n[c]`.
    Operates(usize),
    /// It sets `n[a]` in another way.
    Gives,
    Acts,
}

fn effect(code: Opcode) -> Option<Effect> {
    use Opcode::*;
    match code {
        Negate | Invert | Floor | Abs | DivBy => Some(Effect::Operates(1)),
        Add | Sub | Mul | Div | Mod | ModBy | And | Or | Xor => Some(Effect::Operates(2)),
        Eq | Ne | Lt | Le | Gt | Ge => Some(Effect::Operates(2)),
        Move | Load | Load2 | Gspoit => Some(Effect::Gives),
        Store | Store2 | Gpage | Gpages | Gpset | Gfill => Some(Effect::Acts),
        _ => None,
    }
}

/// Follows one pass. Each method that gives `None` has found that the loop cannot be batched.
struct Planner {
    batch: Batch,
    address: Address,
    /// The slots that a pass sets, once for each time.
    written: Vec<Slot>,
    /// The column that each slot holds at this point, the newest last.
    held: Vec<(Slot, Column)>,
    /// The variables that have made their stride by this point.
    moved: Vec<Slot>,
    /// For each column, the one that has its value in every pass: itself, unless it is fixed.
    spread: Vec<Option<Column>>,
    loads: Vec<Element>,
}

impl Planner {
    fn new(body: &[Op], next: Op) -> Option<Planner> {
        let giving = || body.iter().filter(|op| effect(op.code) != Some(Effect::Acts));
        let mut written: Vec<Slot> = giving().map(|op| op.a).collect();
        if written.contains(&next.a) {
            return None;
        }
        written.push(next.a);
        if written.contains(&next.b) || written.contains(&next.c) {
            return None;
        }
        let mut strides = vec![Stride { variable: next.a, by: next.c, subtracts: false }];
        strides.extend(giving().filter_map(|op| change(op, &written)).filter(|it| !written.contains(&it.by)));
        let batch = Batch { strides, ..Batch::default() };
        Some(Planner {
            batch,
            address: 0,
            written,
            held: vec![],
            moved: vec![],
            spread: vec![],
            loads: vec![],
        })
    }

    fn add(&mut self, op: &Op) -> Option<()> {
        let column = match (op.code, effect(op.code)?) {
            (_, Effect::Acts) => return self.act(op),
            _ if self.stride_of(op.a).is_some() => {
                self.moved.push(op.a);
                self.held.retain(|&(slot, _)| slot != op.a);
                return Some(());
            }
            _ if let Some(Stride { variable, by, subtracts }) = change(op, &self.written) => {
                let terms = self.in_each_pass(by)?;
                self.step(Work::Total { variable, terms, subtracts }, true)
            }
            (_, Effect::Operates(count)) => {
                let operands = [self.column(op.b)?, self.column(if count == 2 { op.c } else { op.b })?];
                match self.shifted_ramp(op.code, operands) {
                    Some(ramp) => self.step(Work::Ramp(ramp), true),
                    None => {
                        let (operands, varies) = self.alike(operands);
                        self.step(Work::Operate(*op, operands), varies)
                    }
                }
            }
            (Opcode::Move, _) => self.column(op.b)?,
            (Opcode::Gspoit, _) => {
                let at = [self.in_each_pass(op.b)?, self.in_each_pass(op.c)?];
                let page = self.step(Work::DrawPage, false);
                self.batch.pages_read.push(page);
                self.step(Work::Pixel { page, at }, true)
            }
            _ => self.load(op)?,
        };
        self.held.push((op.a, column));
        Some(())
    }

    /// What a sum or a difference comes to, if it is a plain ramp moved by a fixed number.
    fn shifted_ramp(&self, code: Opcode, [left, right]: [Column; 2]) -> Option<Ramp> {
        let (ramp, offset) = match code {
            Opcode::Add | Opcode::Sub if !self.varies(right) => (left, right),
            Opcode::Add if !self.varies(left) => (right, left),
            _ => return None,
        };
        match self.batch.varying.iter().find(|step| step.column == ramp)?.work {
            Work::Ramp(ramp @ Ramp { offset: None, .. }) => {
                Some(Ramp { offset: Some((offset, code == Opcode::Sub)), ..ramp })
            }
            _ => None,
        }
    }

    fn load(&mut self, op: &Op) -> Option<Column> {
        let is_grid = op.code == Opcode::Load2;
        let subscripts = [self.column(op.b)?, self.column(if is_grid { op.d() } else { op.b })?];
        let ([first, second], varies) = self.alike(subscripts);
        let element = Element { array: op.c, first, second: is_grid.then_some(second) };
        self.loads.push(element);
        (!self.is_stored(op.c)).then(|| self.step(Work::Load(element), varies))
    }

    fn act(&mut self, op: &Op) -> Option<()> {
        let screen = Screen::numbered(op.k.into());
        match op.code {
            Opcode::Gpage => _ = self.step(Work::Select { screen: screen?, pages: None }, false),
            Opcode::Gpages => {
                let pages = [self.column(op.b)?, self.column(op.c)?];
                if pages.iter().any(|&page| self.varies(page)) {
                    return None;
                }
                self.step(Work::Select { screen: screen?, pages: Some(pages) }, false);
            }
            Opcode::Gpset => {
                let (x, y) = (self.in_each_pass(op.a)?, self.in_each_pass(op.b)?);
                self.draw(Shape::Point, [x, y, x, y], op.c)?;
            }
            Opcode::Gfill => {
                let rows = [self.column(op.b)?, self.column(op.d())?];
                let ([y1, y2], varies) = self.alike(rows);
                let corners = [self.in_each_pass(op.a)?, y1, self.in_each_pass(op.c)?, y2];
                self.draw(if varies { Shape::Block } else { Shape::BlockInRow }, corners, op.e())?;
            }
            _ => self.store(op)?,
        }
        Some(())
    }

    /// Two drawing commands would have to take turns, so there may be only one.
    fn draw(&mut self, shape: Shape, corners: [Column; 4], colour: Slot) -> Option<()> {
        let (colour, page) = (self.in_each_pass(colour)?, self.step(Work::DrawPage, false));
        let drawing = Drawing { address: self.address, page, shape, corners, colour };
        self.batch.drawing.replace(drawing).is_none().then_some(())
    }

    fn store(&mut self, op: &Op) -> Option<()> {
        let is_grid = op.code == Opcode::Store2;
        let second = if is_grid { Some(self.in_each_pass(op.d())?) } else { None };
        let element = Element { array: op.c, first: self.in_each_pass(op.a)?, second };
        let counter = self.batch.strides[0].variable;
        let is_at_counter = op.a == counter || is_grid && op.d() == counter;
        for &load in self.loads.iter().filter(|load| load.array == op.c) {
            if load != element || !is_at_counter {
                return None;
            }
            self.batch.updates_in_place = true;
        }
        let store = Store { address: self.address, element, values: self.in_each_pass(op.b)? };
        (!self.is_stored(op.c)).then(|| self.batch.stores.push(store))
    }

    fn finish(mut self, next: Address) -> Batch {
        // What acts first may stop at an error of its own. The others must be known to have none.
        for index in usize::from(self.batch.drawing.is_none())..self.batch.stores.len() {
            let Store { address, element, .. } = self.batch.stores[index];
            self.address = address;
            self.step(Work::Load(element), true);
        }
        for slot in self.written.clone() {
            let is_kept = !TEMPORARIES.contains(&slot.0) && self.stride_of(slot).is_none();
            if is_kept && let Some(column) = self.in_each_pass(slot) {
                self.batch.results.push((slot, column));
            }
        }
        Batch { next, ..self.batch }
    }

    /// The column that a slot holds at this point.
    fn column(&mut self, slot: Slot) -> Option<Column> {
        if let Some(&(_, column)) = self.held.iter().rfind(|(held, _)| *held == slot) {
            return Some(column);
        }
        let column = match self.stride_of(slot) {
            Some(stride) => self
                .step(Work::Ramp(Ramp { stride, is_after: self.moved.contains(&slot), offset: None }), true),
            None if self.written.contains(&slot) => return None,
            None => {
                let column = self.new_column(false);
                self.batch.inputs.push((slot, column));
                column
            }
        };
        self.held.push((slot, column));
        Some(column)
    }

    /// The same, with a value for each pass.
    fn in_each_pass(&mut self, slot: Slot) -> Option<Column> {
        self.column(slot).map(|column| self.spread(column))
    }

    /// Two columns that are both fixed, or both have a value for each pass, which gives `true`.
    fn alike(&mut self, [first, second]: [Column; 2]) -> ([Column; 2], bool) {
        let varies = self.varies(first) || self.varies(second);
        (if varies { [self.spread(first), self.spread(second)] } else { [first, second] }, varies)
    }

    fn spread(&mut self, column: Column) -> Column {
        let spread =
            self.spread[usize::from(column)].unwrap_or_else(|| self.step(Work::Spread(column), true));
        *self.spread[usize::from(column)].insert(spread)
    }

    fn step(&mut self, work: Work, varies: bool) -> Column {
        let step = Step { address: self.address, column: self.new_column(varies), work };
        if varies { &mut self.batch.varying } else { &mut self.batch.fixed }.push(step);
        self.batch.columns - 1
    }

    fn new_column(&mut self, varies: bool) -> Column {
        self.spread.push(varies.then_some(self.batch.columns));
        self.batch.columns += 1;
        self.batch.columns - 1
    }

    fn varies(&self, column: Column) -> bool {
        self.spread[usize::from(column)] == Some(column)
    }

    fn stride_of(&self, slot: Slot) -> Option<Stride> {
        self.batch.strides.iter().copied().find(|stride| stride.variable == slot)
    }

    fn is_stored(&self, array: Slot) -> bool {
        self.batch.stores.iter().any(|store| store.element.array == array)
    }
}

/// `V=V+X` or `V=V-X`, if the pass sets `V` nowhere else.
fn change(op: &Op, written: &[Slot]) -> Option<Stride> {
    let by = match op.code {
        Opcode::Add | Opcode::Sub if op.b == op.a => op.c,
        Opcode::Add if op.c == op.a => op.b,
        _ => return None,
    };
    let is_alone = written.iter().filter(|&&slot| slot == op.a).count() == 1;
    is_alone.then_some(Stride { variable: op.a, by, subtracts: op.code == Opcode::Sub })
}
