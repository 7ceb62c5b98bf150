//! What the headings of a roster's columns mean. Within each list, the earlier is preferred.
//!
//! They are written without case, spaces or punctuation, as [`plain`] gives them.

pub(super) const NAME: &str =
    "name fullname studentname contestant username student nom nombre nome naam";
/// Beside a team, these hold all its members.
pub(super) const NAMES: &str = "names students";
/// Some lists give these to the whole name, and others to a part of it.
pub(super) const WHOLE_OR_PART: &str = "name nom nombre nome naam";
pub(super) const FIRST_NAME: &str = "firstname givenname forename prénom vorname voornaam";
pub(super) const LAST_NAME: &str = "lastname surname familyname nachname familienname nomdefamille apellidos apellido cognome sobrenome achternaam";
/// Stands between the two, as Dutch `van der` does.
pub(super) const PARTICLE: &str = "tussenvoegsel";
/// A heading that holds one of these is of some part of a name.
pub(super) const PART_OF_NAME: &str =
    "surname lastname familyname nachname apellido cognom sobrenome";
pub(super) const ID: &str = "reference id studentid idnumber studentnumber identifier studentno sid sisuserid sisloginid orgdefinedid userid \
idnummer studentnummer matrikelnummer matrnr númerodeid numérodidentification numéroétudiant nétudiant codiceidentificativo matricola";
pub(super) const EMAIL: &str = "email emailaddress mail emailadresse";
/// A heading that holds one of these is of someone else's address.
pub(super) const OF_OTHERS: &str =
    "advis tutor teacher parent guardian mentor supervis instructor coach";
pub(super) const TEAM: &str = "teamname team teams equipo équipe";
pub(super) const SECTION: &str = "section sectionname sections labsection sección";
/// A heading that holds one of these could be of teams or of sections.
pub(super) const GROUP: &str = "group grupp grupo groep team";
/// A heading that holds one of these is of ids, even among other words.
pub(super) const PART_OF_ID: &str = "studentid studentnumber studentno matrikel";
/// These may mark rows that are not of contestants.
pub(super) const STANDING: &str = "role roles status enrollmentstatus enrolmentstatus";
/// Their cells may look like names, and are not.
pub(super) const OTHER: &str = "affiliation bot campus city class club college comment comments country course department faculty house institution lab language level major \
nickname note notes organisation organization program programme role room school status subject teacher town tutor university";

/// What course systems and teachers put in the place of a name.
pub(super) const NOT_A_PERSON: &str = "pointspossible points date studenttest teststudent zzdemostudent total totals average classaverage";
/// What people write in a cell that has no value.
pub(super) const NOTHING: &str = "na none tbd tba nogroup noteam solo anonymous unassigned notassigned ungrouped notinagroup notinateam";

pub(super) fn plain(text: &str) -> String {
    text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "")
}

pub(super) fn is_among(list: &str, text: &str) -> bool {
    let text = plain(text);
    list.split_whitespace().any(|it| it == text)
}

pub(super) fn holds_one_of(list: &str, text: &str) -> bool {
    let text = plain(text);
    list.split_whitespace().any(|it| text.contains(it))
}
