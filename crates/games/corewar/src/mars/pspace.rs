/// The warriors' private memory, which lasts a battle.
#[derive(Clone, Debug)]
pub(super) struct PSpace {
    /// Seat after seat.
    cells: Vec<u16>,
    size: usize,
    /// By seat, the first seat with the same `PIN`. Such warriors share all but cell 0.
    owners: Vec<usize>,
}

impl PSpace {
    pub(super) fn new(size: u32, pins: &[Option<i64>]) -> Self {
        let owner = |(seat, pin): (usize, &Option<i64>)| {
            pins.iter().position(|other| pin.is_some() && other == pin).unwrap_or(seat)
        };
        let size = size as usize;
        Self {
            cells: vec![0; size * pins.len()],
            size,
            owners: pins.iter().enumerate().map(owner).collect(),
        }
    }

    #[inline(never)]
    pub(super) fn cell(&mut self, seat: usize, index: usize) -> &mut u16 {
        let index = index % self.size;
        let owner = if index == 0 { seat } else { self.owners[seat] };
        &mut self.cells[owner * self.size + index]
    }

    pub(super) fn contents(&self) -> impl Iterator<Item = u16> {
        self.cells.iter().copied()
    }
}
