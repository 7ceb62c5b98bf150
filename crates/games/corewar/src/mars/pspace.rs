/// Both warriors' private memory, which lasts a battle.
#[derive(Clone, Debug, Default)]
pub(super) struct PSpace {
    /// By seat.
    cells: [Vec<u16>; 2],
    /// The warriors have the same `PIN`, and so share all but cell 0.
    is_shared: bool,
    /// The seat that moves first in this round.
    pub first_seat: usize,
}

impl PSpace {
    pub(super) fn new(size: u32, is_shared: bool) -> Self {
        Self { cells: [(); 2].map(|()| vec![0; size as usize]), is_shared, first_seat: 0 }
    }

    /// Of the warrior that moves first, if `mover` is 0, or else of the other.
    pub(super) fn cell(&mut self, mover: usize, index: usize) -> &mut u16 {
        let index = index % self.cells[0].len();
        &mut self.cells[if self.is_shared && index > 0 { 0 } else { mover ^ self.first_seat }]
            [index]
    }

    pub(super) fn contents(&self) -> impl Iterator<Item = u16> {
        self.cells.iter().flatten().copied()
    }
}
