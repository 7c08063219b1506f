//! The paths of a project's files. Their parts are joined by `/`, on every system.

use super::limits;

pub const EXTENSION: &str = ".glass";

/// A path without `.`, and with `..` only at its start.
pub fn tidy(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !["", "."].contains(part)) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// The file that the one at `from` means by `written`, or why that is no path of a file.
pub fn resolve(from: &str, written: &str) -> Result<String, String> {
    let is_foreign = |c: char| c.is_control() || "\"*:<>?|".contains(c);
    if written.chars().count() > limits::NAME_LENGTH {
        Err(format!("a path may have at most {} letters", limits::NAME_LENGTH))
    } else if written.starts_with('/') || written.get(1..2) == Some(":") {
        Err("a path starts from the folder of the file that names it".into())
    } else if written.contains(['\\', '\n']) {
        Err("the folders of a path are separated by `/`".into())
    } else if written.contains(is_foreign) {
        Err("a path cannot have any of `\" * : < > ? |`".into())
    } else if !written.ends_with(EXTENSION) {
        Err(format!("a path ends in `{EXTENSION}`"))
    } else {
        Ok(tidy(&format!("{}{written}", folder(from))))
    }
}

/// How the file at `from` names the one at `to`.
pub fn relative(from: &str, to: &str) -> String {
    let (mut here, mut up) = (folder(from), String::new());
    while !to.starts_with(here) {
        here = folder(&here[..here.len() - 1]);
        up += "../";
    }
    up + &to[here.len()..]
}

/// With its last `/`, unless it is empty.
pub fn folder(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}

pub fn file_name(path: &str) -> &str {
    &path[folder(path).len()..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_file_has_one_path_however_it_is_written() {
        for written in ["b.glass", "./b.glass", "../cast/b.glass", "x//../b.glass"] {
            assert_eq!(resolve("cast/a.glass", written).as_deref(), Ok("cast/b.glass"));
        }
        assert_eq!(resolve("a.glass", "../../b.glass").as_deref(), Ok("../../b.glass"));
    }

    #[test]
    fn a_relative_path_leads_to_its_file() {
        let all = ["a.glass", "x/a.glass", "x/y/b.glass", "xy/c.glass", "z/é/d.glass"];
        for (from, to) in all.iter().flat_map(|from| all.map(|to| (from, to))) {
            assert_eq!(resolve(from, &relative(from, to)).as_deref(), Ok(to));
        }
        assert_eq!(relative("x/y/b.glass", "x/a.glass"), "../a.glass");
    }
}
