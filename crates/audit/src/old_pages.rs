//! Checks the pages of an earlier edition, which this build cannot write again to compare them.
//!
//! A page may have only the kinds of markup that arena writes, so that it runs nothing but its
//! edition's scripts and hides nothing. The leaderboard's table must show the standings.

use std::path::Path;

use arena_site::{Page, Site};
use arena_text::{excerpt, printable};
use arena_tournament::{Format, Standing};

use scraper::{ElementRef, Html};

use crate::edition::Edition;
use crate::files::read_if_within;

/// The largest leaderboard takes half of this.
const MAX_PAGE_BYTES: u64 = 64 << 20;
const ELEMENTS: &str = "a b bdi body circle code dd div dl dt g h1 h2 h3 head header html i li line link main meta nav ol \
    p polyline pre script section small span strong svg table tbody td text th thead title tr ul";
/// What a rules page has besides, since it is made from Markdown.
const PROSE_ELEMENTS: &str = "blockquote br details em h4 h5 h6 hr img summary";
const ATTRIBUTES: &str = "aria-current aria-hidden aria-label charset class content cx cy data-poster data-rank data-viewer defer \
    download href id lang name points r rel role scope src style tabindex title viewBox x x1 x2 y y1 y2";

/// `name` is the path of the page from the top of the site.
pub(crate) fn check(path: &Path, name: &str, edition: &Edition, site: &Site) -> Result<(), String> {
    let is_leaderboard = name == site.path(Page::Leaderboard);
    if !path.exists() {
        // The edition may not have had such a page.
        return if is_leaderboard { Err("it is missing".to_owned()) } else { Ok(()) };
    }
    let bytes = read_if_within(path, MAX_PAGE_BYTES).ok_or("it is not a page that arena wrote")?;
    let page = Html::parse_document(&arena_text::decode(&bytes).map_err(|it| it.to_string())?);
    let to_top = "../".repeat(name.matches('/').count());
    let elements = || page.root_element().descendent_elements();
    let is_rules = name == site.path(Page::Rules);
    let is_allowed =
        |it: &ElementRef| is_ours(*it, edition, &to_top) || (is_rules && is_prose(*it));
    if let Some(foreign) = elements().find(|it| !is_allowed(it)) {
        return Err(format!(
            "arena did not write this part of it: {}",
            excerpt(foreign.html(), 120)
        ));
    }
    if is_leaderboard
        && !elements().filter(|it| it.value().name() == "tr").map(cells).eq(rows(site))
    {
        return Err("its table does not show the standings".to_owned());
    }
    Ok(())
}

fn is_ours(node: ElementRef, edition: &Edition, to_top: &str) -> bool {
    let element = node.value();
    // Within a drawing, a script ignores its `src` and runs its `href` or its text.
    let is_link_to_script =
        element.attr("src").is_some() && element.attr("href").is_none() && !node.has_children();
    let is_among = |words: &str, word: &str| words.split(' ').any(|it| it == word);
    let is_asset =
        |url: &str| edition.assets.iter().any(|&(name, _)| url.strip_prefix(to_top) == Some(name));
    let is_allowed = |(key, value): (&str, &str)| match (element.name(), key) {
        ("link", "href") if element.attr("rel") == Some("icon") => value.starts_with("data:"),
        ("link", "href") | (_, "src") => is_asset(value),
        (_, "href") => is_within_site(value),
        (_, "style") => value
            .split(';')
            .filter_map(|it| it.split(':').next())
            .all(|it| is_among("flex --low --at --high", it)),
        // The viewer runs the engine that these name.
        (_, "data-viewer" | "data-poster") => serde_json::from_str::<serde_json::Value>(value)
            .is_ok_and(|sources| {
                sources["engine"].as_str().is_some_and(is_asset)
                    && sources["replay"].as_str().is_some_and(is_within_site)
            }),
        _ => is_among(ATTRIBUTES, key),
    };
    is_among(ELEMENTS, element.name())
        && element.attrs().all(is_allowed)
        && (element.name() != "script" || is_link_to_script)
}

/// Whether a game's rules may have it, which can link to other sites and hold pictures.
fn is_prose(node: ElementRef) -> bool {
    let (name, mut attributes) = (node.value().name(), node.value().attrs());
    let is_allowed = |(key, value): (&str, &str)| match (name, key) {
        ("a", "href") => ["https://", "http://", "mailto:"].iter().any(|it| value.starts_with(it)),
        ("img", "src") => value.starts_with("data:image/"),
        ("td" | "th", "style") => {
            ["left", "center", "right"].iter().any(|it| value == format!("text-align: {it}"))
        }
        _ => ["alt", "start", "title"].contains(&key),
    };
    PROSE_ELEMENTS.split(' ').chain(["a", "ol", "td", "th"]).any(|it| it == name)
        && attributes.all(is_allowed)
}

fn is_within_site(url: &str) -> bool {
    !url.starts_with('/')
        && url.chars().all(|it| it.is_ascii_alphanumeric() || "./-#=".contains(it))
}

/// The pieces of text in a row.
fn cells(row: ElementRef) -> Vec<String> {
    row.text().filter(|it| !it.trim().is_empty()).map(str::to_owned).collect()
}

/// The [`cells`] of each row of the leaderboard, as every release so far has written them.
fn rows(site: &Site) -> Vec<Vec<String>> {
    let entry = |&entrant: &usize| {
        let it = &site.manifest.entrants[entrant];
        [&it.name]
            .into_iter()
            .chain(&it.author)
            .map(|it| printable(it))
            .filter(|it| !it.trim().is_empty())
            .collect::<Vec<_>>()
    };
    let (format, has_opponents) = (site.manifest.round.format(), site.has_opponents());
    let of_entrant = |entrant: &usize| {
        let Standing { rank, points, record, rating, faults, seeded, bye, buchholz, .. } =
            site.standing(*entrant);
        let is_house_bot = site.is_house_bot(*entrant);
        let is_unranked = is_house_bot && format == Format::Gauntlet;
        let mut cells = vec![if is_unranked { "–".to_owned() } else { rank.to_string() }];
        cells.extend(entry(entrant));
        cells.extend(is_house_bot.then(|| "house bot".to_owned()));
        cells.extend(seeded.map(|it| format!("seed {it}")));
        cells.extend(bye.map(|_| "bye".to_owned()));
        let numbers = (format != Format::Knockout).then_some(*points).into_iter().chain(*buchholz);
        cells.extend(numbers.map(|it| ((f64::from(it) * 100.0).round() / 100.0).to_string()));
        if has_opponents {
            cells.push(format!("{}–{}–{}", record.wins, record.ties, record.losses));
            cells.extend(
                rating
                    .iter()
                    .flat_map(|it| [it.elo.to_string(), format!("{}–{}", it.low, it.high)]),
            );
        }
        cells.push(faults.to_string());
        cells
    };
    let result = |entrant: &usize| {
        let Standing { rank, previous_rank, record, .. } = site.standing(*entrant);
        let moved = previous_rank
            .filter(|it| it != rank)
            .map(|it| format!("{}{}", if it > *rank { '▲' } else { '▼' }, it.abs_diff(*rank)));
        [format!("{}–{}", record.wins, record.losses)].into_iter().chain(moved)
    };
    let of_hill = |line: &[usize]| {
        let right = line[1..].iter().flat_map(|it| entry(it).into_iter().chain(result(it)));
        result(&line[0])
            .chain(entry(&line[0]))
            .chain(site.standing(line[0]).title.clone())
            .chain(right)
            .collect()
    };
    let headings = match format {
        _ if site.hill().is_some() => "Result 1st Rank 2nd Result",
        _ if !has_opponents => "Rank Bot Points Faults",
        Format::Swiss => "Rank Bot Points Buchholz Won–tied–lost Rating Faults",
        Format::Knockout => "Rank Bot Won–tied–lost Rating Faults",
        _ => "Rank Bot Points Won–tied–lost Rating Faults",
    };
    let rows = match site.hill() {
        Some(_) => site.order.chunks(2).map(of_hill).collect(),
        None => site.order.iter().map(of_entrant).collect(),
    };
    [vec![headings.split(' ').map(str::to_owned).collect()], rows].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rules_page_may_have_all_that_markdown_gives_and_nothing_that_runs() {
        let edition = Edition::released("6ae082f8e341ec34").unwrap();
        let passes = |html: &str| {
            Html::parse_fragment(html)
                .root_element()
                .descendent_elements()
                .all(|it| is_ours(it, edition, "") || is_prose(it))
        };
        let markdown = "#### a\n> *b*  \n[c](https://x.test 'd') ![e](data:image/png;base64,AA)\n\n---\n2. f\n\n|g|\n|-:|\n|h|\n```json\n1\n```";
        assert!(passes(&arena_site::markdown::render(markdown).0));
        for html in [
            "<a href='javascript:a'>",
            "<img src='https://x.test'>",
            "<img onerror=a>",
            "<details hidden>",
        ] {
            assert!(!passes(html), "{html}");
        }
    }
}
