//! Checkpoints, and the versions that they assess. Lists have the oldest first.

use super::{Result, Tables};
use crate::data::{Assessment, Checkpoint};

impl Tables<'_> {
    pub fn checkpoints(&self) -> Result<Vec<Checkpoint>> {
        self.all("SELECT record FROM checkpoints ORDER BY id", [])
    }

    pub fn checkpoint(&self, id: u32) -> Result<Option<Checkpoint>> {
        self.one("SELECT record FROM checkpoints WHERE id = ?", [id])
    }

    /// Gives it an id if it has none.
    pub fn save_checkpoint(&self, checkpoint: &mut Checkpoint) -> Result<()> {
        checkpoint.id = self.id_or_next("checkpoints", checkpoint.id)?;
        self.save("checkpoints", checkpoint.id, checkpoint)
    }

    pub fn assessment(&self, id: u32) -> Result<Option<Assessment>> {
        self.one("SELECT record FROM assessments WHERE id = ?", [id])
    }

    pub fn assessments_in(&self, checkpoint: u32) -> Result<Vec<Assessment>> {
        self.all("SELECT record FROM assessments WHERE checkpoint = ? ORDER BY id", [checkpoint])
    }

    pub fn count_assessments_in(&self, checkpoint: u32) -> Result<u64> {
        self.count("SELECT json(count(*)) FROM assessments WHERE checkpoint = ?", [checkpoint])
    }

    pub fn assessments_of_user(&self, user: u32) -> Result<Vec<Assessment>> {
        self.all("SELECT record FROM assessments WHERE owner = ? ORDER BY checkpoint, id", [user])
    }

    /// Those of whichever team they were in at the time.
    pub fn assessments_of_person(&self, person: u32) -> Result<Vec<Assessment>> {
        self.all("SELECT record FROM assessed JOIN assessments ON id = assessment WHERE person = ? ORDER BY checkpoint, id", [person])
    }

    /// Gives it an id if it has none.
    pub fn save_assessment(&self, assessment: &mut Assessment) -> Result<()> {
        assessment.id = self.id_or_next("assessments", assessment.id)?;
        self.save("assessments", assessment.id, assessment)
    }

    /// Makes an assessment that has been saved count for `person`.
    pub fn credit(&self, person: u32, assessment: u32) -> Result<()> {
        self.execute("INSERT INTO assessed VALUES (?, ?)", (person, assessment))
    }

    /// Each person that a checkpoint counts for, with the assessment.
    pub fn credits_in(&self, checkpoint: u32) -> Result<Vec<(u32, u32)>> {
        self.all("SELECT json_array(person, id) FROM assessed JOIN assessments ON id = assessment WHERE checkpoint = ?", [checkpoint])
    }

    pub fn delete_assessment(&self, id: u32) -> Result<()> {
        self.execute("DELETE FROM assessments WHERE id = ?", [id])
    }
}
