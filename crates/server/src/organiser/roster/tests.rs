use super::*;

fn roster(bytes: &[u8]) -> Result<Roster, String> {
    parse(bytes, &ColumnChoice::default())
}

/// Each person as `name|id|email|team|section`, and then the lines that were passed over.
fn summary(text: &str, choice: &ColumnChoice) -> (Vec<String>, Vec<u64>) {
    let roster =
        parse(text.as_bytes(), choice).unwrap_or_else(|problem| panic!("{text}: {problem}"));
    let line = |Row { details: it, .. }: Row| {
        [Some(it.name), it.reference, it.email, it.team, it.section]
            .map(Option::unwrap_or_default)
            .join("|")
            .trim_end_matches('|')
            .to_owned()
    };
    (
        roster.rows.into_iter().map(line).collect(),
        roster.passed_over.iter().map(|it| it.line).collect(),
    )
}

fn people(bytes: &[u8]) -> Vec<(String, Option<String>)> {
    roster(bytes)
        .unwrap()
        .rows
        .into_iter()
        .map(|row| (row.details.name, row.details.reference))
        .collect()
}

#[test]
fn a_spreadsheets_file_reads_as_a_clean_one_does() {
    let clean = people("name,id\nZoë Bär,7\nJosé Díaz,8\n".as_bytes());
    assert_eq!(clean[1], ("José Díaz".to_owned(), Some("8".to_owned())));
    let titled =
        "Class 4b, winter;;\r\n;;\r\nID;Name;Room\r\n7;Zoë Bär;1\r\n\r\n;;\r\n8; José Díaz ;2\r\n";
    let utf16 =
        "\u{feff}ID\tNAME\r7\tZoë Bär\r8\tJosé Díaz".encode_utf16().flat_map(u16::to_le_bytes);
    for saved in [
        format!("\u{feff}{titled}").into_bytes(),
        titled.chars().map(|it| u8::try_from(it).unwrap()).collect(),
        utf16.collect(),
        "Team,Red\nName:,Mr Smith\nName,First name,ID\nBär,Zoë,7\nName,First name,ID\nJosé Díaz,José,8".into(),
        "```csv\nPre\u{301}nom,Nom,ID\nZoë,Bär,7\nJosé,Díaz,8\n```".into(),
        "sep=;\nLast name;First name;Student ID\nBär;Zoë;7\nDíaz;José;8".into(),
        "Team\n\n\"id\", \"name\"\n7, \"Zoë Bär\"\n8, \"José Díaz\"".into(),
    ] {
        assert_eq!(people(&saved), clean, "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn one_column_needs_no_heading_and_keeps_its_commas() {
    assert_eq!(people(b"ann\nbob\n"), people(b"Our class\nName\nann\n\nbob"));
    assert_eq!(people(b"Name\nLee, Ann\n")[0].0, "Lee, Ann");
    assert_eq!(people(b"Name,\nann,\n")[0].0, "ann");
    assert_eq!(roster(b"Name\n\n\nann").unwrap().rows[0].line, 4);
}

#[test]
fn what_cannot_be_read_says_why() {
    for (bytes, cause) in [
        (&b"a,b\n1,2"[..], "headed Name"),
        (b"name\n\n", "nobody"),
        (b"PK\x03\x04\0\0", "as CSV"),
        (b"Class 4b\n\nann\nbob", "a title or a name"),
        (b"ann\ncy\nTeam\nbob", "line 3"),
        (b"Name,ID\n\"Ann,1\nBob,2", "close its quotes"),
        (b"Name,ID\nLee, Ann,1", "line 2: it has more cells"),
        (
            b"Name,Familia,ID\nAda,Quill,1\nBo,Marsh,2",
            "--name-column once for each column of the name, in order. The columns are 1 \"Name\", 2 \"Familia\"",
        ),
        (
            b"Nombre,Primer apellido,Segundo apellido\nAna Luz,Pi,Sol",
            "\"Primer apellido\" may hold more",
        ),
        (b"Name,Name,ID\nAda,Quill,1", "two columns are headed"),
        (b"Name,ID\nAda,1.23457E+11", "has rounded the id"),
        (b"Name,ID\nAda,007\nBo,7", "lines 2 and 3 have the same id"),
        (b"Name,ID,Team\nAda,1,Red\nAda,1,Blue", "lines 2 and 3 have the same id"),
        (b"Name,ID\nAda,1\nBo,\nCy,\nDi,", "most rows have nothing"),
        (b"Name,ID\nAda,1\n\nID,Name\n2,Bo", "line 4 has other headings than line 1"),
        (b"Wer;Nr\nAda;1", "1 \"Wer\", 2 \"Nr\""),
    ] {
        let problem = roster(bytes).unwrap_err();
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn course_systems_layouts_give_whole_people_and_list_what_is_left_out() {
    for (text, people, passed_over) in [
        (
            "Student,ID,SIS Login ID,Bot (1)\n,,,Manual Posting\n    Points Possible,,,10.00\n\"Quill, Ada\",501,aquill,\n\"Student, Test\",9,f00,",
            &["Quill, Ada|501"][..],
            &[2, 3, 5][..],
        ),
        (
            "First name,Last name,ID number,Email address\nAda,Quill,,a@example.org",
            &["Ada Quill|a@example.org|a@example.org"],
            &[],
        ),
        (
            "identifier,github_username,github_id,name\naquill,ada-q,1,Ada Quill\nbmarsh,,,",
            &["Ada Quill|aquill", "bmarsh|bmarsh"],
            &[],
        ),
        (
            "Nombre,Apellido(s),Dirección de correo\nAda,Quill,a@example.org",
            &["Ada Quill|a@example.org|a@example.org"],
            &[],
        ),
        (
            "Name,Surname,ID\nAda,Quill,1\nBo Marsh,Marsh,2\nLi,Li,3",
            &["Ada Quill|1", "Bo Marsh|2", "Li Li|3"],
            &[],
        ),
        (
            "Name,ID,Email,Team,Section\nAda,1,a@x,Red,A\nAda,2,b@x,Blue,B\nAda,1,a@x,Red,A",
            &["Ada|1|a@x|Red|A", "Ada|2|b@x|Blue|B"],
            &[4],
        ),
        ("Class 4b\nName,ID\nAda,1\nA guest,\nName,ID\nTotal,1", &["Ada|1"], &[1, 4, 5, 6]),
        (
            "First name,Last name,ID number,Email address\nAda,Quill,1,a@x\nBo,Marsh,,b@x",
            &["Ada Quill|1|a@x", "Bo Marsh|b@x|b@x"],
            &[],
        ),
        (
            "Last Name,First Name,Email Address,Bot\nDate,,,1 Mar\nDue,,,2 Mar\nQuill,Ada,a@x,80",
            &["Ada Quill|a@x|a@x"],
            &[2, 3],
        ),
        (
            "OrgDefinedId,Name,Email,Team\n#1,Ada,n/a,-\n#2,Bo,,No group\n#,Demo,,\nTotal,2,,",
            &["Ada|1", "Bo|2"],
            &[4, 5],
        ),
        (
            "Voornaam;Tussenvoegsel;Achternaam;ID-nummer;Advisor email\nAda;van der;Berg;1;t@x",
            &["Ada van der Berg|1"],
            &[],
        ),
        (
            "Name,ID,Team\nAda,1,Not in a group\n\nStudent name,Student number,Team\nBo,2,",
            &["Ada|1", "Bo|2"],
            &[4],
        ),
        ("Ada\nTotal\nTotal: 2", &["Ada", "Total"], &[3]),
        // These have always been read so.
        ("Team,Students\nRed,\"Ada, Bo\"", &["Red"], &[]),
        ("Team,Email\nRed,r@x\nBlue,", &["Red|r@x|r@x", "Blue"], &[]),
        ("Name,Email\nAda,home@x\nBo,home@x", &["Ada||home@x", "Bo||home@x"], &[]),
        ("Name,Language,Group\nAda,Python,Red\nBo,Rust,Blue", &["Ada", "Bo"], &[]),
        ("Name,Town or village\nAda Quill,Leeds\nBo Marsh,York", &["Ada Quill", "Bo Marsh"], &[]),
    ] {
        let found = summary(text, &ColumnChoice::default());
        assert!(found.0 == people && found.1 == passed_over, "{text}: {found:?}");
    }
}

#[test]
fn flags_choose_columns_by_heading_or_by_number() {
    let choice = |name: &str, id: &str, team: &str, has_no_heading| ColumnChoice {
        name: name.split(' ').map(str::to_owned).collect(),
        id: Some(id.to_owned()),
        team: Some(team.to_owned()),
        has_no_heading,
        ..ColumnChoice::default()
    };
    let (headings, row) = ("Nr;Familia;Name;Group\n", "7;Quill;Ada;Red");
    let with_headings = format!("{headings}{row}");
    assert_eq!(
        summary(&with_headings, &choice("name familia", "NR", "Group", false)).0,
        ["Ada Quill|7||Red"]
    );
    assert_eq!(summary(&with_headings, &choice("3", "none", "none", false)).0, ["Ada"]);
    assert_eq!(summary(row, &choice("3 2", "1", "4", true)).0, ["Ada Quill|7||Red"]);
    let merged = ColumnChoice { fills_down: true, ..ColumnChoice::default() };
    assert_eq!(
        summary("Team,Name\nRed,ada\n,bo\nBlue,cy", &merged).0,
        ["ada|||Red", "bo|||Red", "cy|||Blue"]
    );
    let problem =
        parse(with_headings.as_bytes(), &choice("Name", "Number", "none", false)).unwrap_err();
    assert!(
        problem.starts_with("no column is headed \"Number\"") && problem.contains("4 \"Group\""),
        "{problem}"
    );
}

#[test]
fn what_could_be_meant_otherwise_gets_a_note() {
    let by_section = "Name,ID,Section,Team\nAda,1,A,T1\nBo,2,B,T1\nCy,3,B,T2";
    for (text, note) in [
        (by_section, "--teams-by-section: 2, 3"),
        ("Name,Team\nAda,0\nBo,0\nCy,Red", "called 0"),
        ("ID,Name,Email\n1,Ada,a@x\n2,Ada,A@x", "a person of its own: 2, 3"),
        ("Name,ID,Team\nQuill, Ada,1\nBo,2,Red", "with a comma: 2"),
        ("Team Red\nAda\nBo\n\nTeam Blue\nCy", "add a column for them: 1, 5"),
        ("ID,Name,Your student number\n1,Ada,901", "give it to --id-column"),
        ("Name,ID,Which team are you in?\nAda,1,Red", "give it to --team-column"),
        ("Name,ID,Role\nAda,1,Student\nBo,2,Teacher", "differ under \"Role\""),
    ] {
        let notes = roster(text.as_bytes()).unwrap().notes;
        assert!(notes.iter().any(|it| it.contains(note)), "{text}: {notes:?}");
    }
    for text in [
        "Team Red\nTeam Blue",
        "Name,ID,Team,Section,Role\nAda,1,Red,A,Student\nBo,2,Red,A,Student",
        "Name,ID\nAda,aq\nBo,bm",
    ] {
        assert_eq!(roster(text.as_bytes()).unwrap().notes, [""; 0]);
    }
    let choice = ColumnChoice { has_teams_by_section: true, ..ColumnChoice::default() };
    assert_eq!(summary(by_section, &choice).0, ["Ada|1||A T1|A", "Bo|2||B T1|B", "Cy|3||B T2|B"]);
}
