//! The small things that the page asks of the browser.

use std::cell::Cell;

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element, window};
use wasm_bindgen::JsCast;
use web_sys::{HtmlAnchorElement, Storage};

use crate::model::Shelf;

const THEME_KEY: &str = "glassmind.theme";

/// Milliseconds since the page opened.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// None where the browser blocks it.
fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

/// The browser's storage.
pub struct LocalShelf;

impl Shelf for LocalShelf {
    fn load(&self, key: &str) -> Option<String> {
        storage()?.get_item(key).ok()?
    }

    fn store(&self, key: &str, text: Option<&str>) -> bool {
        storage().is_some_and(|storage| {
            text.map_or_else(|| storage.remove_item(key), |text| storage.set_item(key, text))
                .is_ok()
        })
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = storage() else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }

    fn now(&self) -> f64 {
        js_sys::Date::now()
    }

    fn protect(&self) {
        thread_local!(static HAS_ASKED: Cell<bool> = const { Cell::new(false) });
        let manager = window().navigator().storage();
        // A site without HTTPS has no manager. If the browser says no, the work is kept as before.
        if !HAS_ASKED.replace(true) && !manager.is_undefined() {
            let _ = manager.persist();
        }
    }
}

/// Keeps nothing, for a page that is embedded in another.
pub struct NoShelf;

impl Shelf for NoShelf {
    fn load(&self, _: &str) -> Option<String> {
        None
    }

    fn store(&self, _: &str, _: Option<&str>) -> bool {
        true
    }

    fn keys(&self) -> Vec<String> {
        Vec::new()
    }

    fn now(&self) -> f64 {
        js_sys::Date::now()
    }
}

fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|media| media.matches())
}

pub fn prefers_calm() -> bool {
    matches_media("(prefers-reduced-motion: reduce)")
}

/// The user's last choice, or else the system's.
pub fn prefers_dark() -> bool {
    let chosen = storage().and_then(|storage| storage.get_item(THEME_KEY).ok().flatten());
    chosen.map_or_else(|| matches_media("(prefers-color-scheme: dark)"), |theme| theme == "dark")
}

pub fn show_theme(is_dark: bool) {
    let _ = document_element().set_attribute("data-theme", theme_name(is_dark));
}

pub fn remember_theme(is_dark: bool) {
    // Without storage the choice lasts until the page is closed, which is no loss of work.
    let _ = storage().map(|storage| storage.set_item(THEME_KEY, theme_name(is_dark)));
}

fn theme_name(is_dark: bool) -> &'static str {
    if is_dark { "dark" } else { "light" }
}

pub fn download(file_name: &str, text: &str) {
    download_blob(file_name, Blob::new(text));
}

pub fn download_blob(file_name: &str, blob: Blob) {
    let Ok(link) = document().create_element("a") else { return };
    let (link, url) = (link.unchecked_into::<HtmlAnchorElement>(), ObjectUrl::from(blob));
    link.set_href(&url);
    link.set_download(file_name);
    link.click();
    // The address must outlive the start of the download.
    Timeout::new(60_000, move || drop(url)).forget();
}
