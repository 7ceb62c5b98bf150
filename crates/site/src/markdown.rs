//! Shows a stranger's Markdown, with nothing in it that runs or is fetched from elsewhere.

use arena_text::printable;
use maud::{Markup, PreEscaped};
use pulldown_cmark::{CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

/// Its headings go one level down, below the page's own. HTML in it is shown as text.
pub fn render(markdown: &str) -> Markup {
    let text = printable(&arena_text::with_unix_newlines(markdown));
    // For each link and image that is open, whether it is kept. Of the others only the text is.
    let mut open = Vec::new();
    let events = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::Heading { level, .. }) => {
            let (id, classes, attrs) = Default::default();
            Some(Event::Start(Tag::Heading { level: below(level), id, classes, attrs }))
        }
        Event::End(TagEnd::Heading(level)) => Some(Event::End(TagEnd::Heading(below(level)))),
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            open.push(has_prefix(dest_url, &["https://", "http://", "mailto:"]));
            open.last()?.then_some(event)
        }
        Event::Start(Tag::Image { ref dest_url, .. }) => {
            open.push(has_prefix(dest_url, &["data:image/"]));
            open.last()?.then_some(event)
        }
        Event::End(TagEnd::Link | TagEnd::Image) => open.pop()?.then_some(event),
        _ => Some(event),
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    // All text in it is escaped, so these can only be its own tags.
    let page = page.replace("<table>", "<div class=\"scroll\" tabindex=\"0\"><table>");
    PreEscaped(page.replace("</table>", "</table></div>"))
}

fn below(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from(level as usize + 1).unwrap_or(HeadingLevel::H6)
}

fn has_prefix(url: &CowStr, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|it| url.starts_with(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_it_runs_or_is_fetched() {
        for (markdown, page) in [
            ("# A\r\n*b*", "<h2>A</h2>\n<p><em>b</em></p>\n"),
            ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
            ("a <img src=x onerror=y>", "<p>a &lt;img src=x onerror=y&gt;</p>\n"),
            ("[a](JavaScript:alert(1)) <javascript:b>", "<p>a javascript:b</p>\n"),
            (
                "[![a](https://x.test/a.png)](https://x.test)",
                "<p><a href=\"https://x.test\">a</a></p>\n",
            ),
            (
                "![a](data:image/png;base64,AA)",
                "<p><img src=\"data:image/png;base64,AA\" alt=\"a\" /></p>\n",
            ),
        ] {
            assert_eq!(render(markdown).0, page);
        }
    }
}
