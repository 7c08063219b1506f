//! The language server, through its protocol.

mod diagnostics;
mod editor;
mod protocol;
mod requests;

const CELLAR: &str = "levels/cellar.glass";
const ATTIC: &str = "levels/attic.glass";
const GUARD: &str = "cast/guard.glass";

/// Two levels share a guard, who chases whomever each calls `hero`. The attic is as Windows saves it.
const GAME: &[(&str, &str)] = &[
    (
        CELLAR,
        "include \"../cast/guard.glass\"\nplayer hero : creature at (1, 1)\nactor bob : guard at (3, 3)\n",
    ),
    (
        ATTIC,
        "\u{feff}include \"../cast/guard.glass\"\r\ntitle \"🙂\"; player hero : creature at (1, 1)\r\nactor ann : guard at (3, 3)\r\n",
    ),
    (
        GUARD,
        "// Keeps watch.\nkind guard : creature {\n  var shifts = 0\n  on see(x) { say \"😀 é\"; pursue chase(hero) }\n}\n",
    ),
    ("apart.glass", "kind guard : item\nplayer hero : creature at (1, 1)\n"),
];
