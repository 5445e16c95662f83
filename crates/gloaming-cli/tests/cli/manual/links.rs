//! Links lead somewhere, and everything is led to.

use std::path::PathBuf;

use gloaming::formats::resolve;

use super::{PAGES, Page, check_all, files_in, require, root};

/// The file and the heading that a link leads to, unless it leaves the project.
fn destination<'a>(page: &Page, link: &'a str) -> Option<(PathBuf, &'a str)> {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let file = if file.is_empty() { page.path.clone() } else { resolve(&page.path, file) };
    (!link.contains("://")).then_some((file, anchor))
}

/// As code hosts make it.
fn anchor_of(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}

#[test]
fn links_and_pictures_exist() {
    let page_of = |place: &str| {
        let path = root().join(place.rsplit_once(':').unwrap().0);
        PAGES.iter().find(|page| page.path == path).unwrap()
    };
    check_all(PAGES.iter().flat_map(|page| &page.links), |link| {
        let Some((file, anchor)) = destination(page_of(&link.place), &link.text) else {
            return Ok(());
        };
        let mut headings = PAGES.iter().filter(|it| it.path == file).flat_map(|it| &it.headings);
        let has_anchor = anchor.is_empty() || headings.any(|it| anchor_of(it) == anchor);
        require(file.exists() && has_anchor, format!("there is no {}", link.text))
    });
}

#[test]
fn the_readme_leads_to_every_page_and_every_picture_is_shown() {
    let led_to = |page: &'static Page| {
        page.links.iter().filter_map(|link| Some(destination(page, &link.text)?.0))
    };
    for Page { path, .. } in &PAGES[1..] {
        assert!(led_to(&PAGES[0]).any(|it| it == *path), "README.md leaves out {path:?}");
    }
    let (docs, shown) = (root().join("docs"), Vec::from_iter(PAGES.iter().flat_map(led_to)));
    for picture in files_in(&docs, "png") {
        let is_art = picture.starts_with(docs.join("gallery/art"));
        assert!(is_art || shown.contains(&picture), "no page shows {picture:?}");
    }
}
