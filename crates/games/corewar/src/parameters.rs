use arena_game::{SettingError, check_range};

/// Addresses are 16 bits, and two lie past the end of the core. It also bounds the processes.
const MAX_CORE_SIZE: u32 = 65_534;
/// As in pMARS.
pub const MAX_WARRIORS: u32 = 36;

/// The numbers of a battle. The defaults are those of pMARS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameters {
    /// Cells in the core.
    pub core_size: u32,
    /// Instructions for each warrior before a round is a tie.
    pub cycles: u32,
    /// The most processes of one warrior.
    pub processes: u32,
    /// The most instructions in a warrior.
    pub length: u32,
    /// The least distance between the warriors' first instructions.
    pub distance: u32,
    /// Cells in each warrior's p-space.
    pub pspace_size: u32,
    pub rounds: u32,
    pub warriors: u32,
    /// The assembler refuses what ICWS'88 does not have.
    pub only_88: bool,
    /// The assembler starts the registers `w` and `s` at the number of warriors. pMARS does that
    /// for a battle's first warrior only, and a hill for all.
    pub presets_registers: bool,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            core_size: 8000,
            cycles: 80_000,
            processes: 8000,
            length: 100,
            distance: 100,
            pspace_size: 500,
            rounds: 1,
            warriors: 2,
            only_88: false,
            presets_registers: true,
        }
    }
}

impl Parameters {
    /// The size of the core over its largest divisor up to 16.
    pub fn default_pspace_size(core_size: u32) -> u32 {
        core_size / (1..=16).rfind(|&divisor| core_size.is_multiple_of(divisor)).unwrap_or(1)
    }

    /// Checks what the assembler and the simulator rely on.
    pub fn validate(&self) -> Result<(), SettingError> {
        check_range("core_size", self.core_size, 2..=MAX_CORE_SIZE)?;
        check_range("cycles", self.cycles, 1..=1_000_000_000)?;
        check_range("processes", self.processes, 1..=MAX_CORE_SIZE)?;
        check_range("warriors", self.warriors, 1..=MAX_WARRIORS)?;
        let share = self.core_size / self.warriors;
        if share == 0 {
            return Err(SettingError::new("core_size", "is less than the number of warriors"));
        }
        check_range("length", self.length, 1..=share)?;
        check_range("distance", self.distance, self.length..=share)?;
        check_range("pspace_size", self.pspace_size, 1..=self.core_size)?;
        check_range("rounds", self.rounds, 0..=100_000_000)
    }
}
