use glassmind_import::art::Artwork;

use super::tiled::{layer, objects, tmx};
use super::*;

/// As much of a GIF as tells its size.
fn gif(width: u16, height: u16) -> Vec<u8> {
    [&b"GIF89a"[..], &width.to_le_bytes(), &height.to_le_bytes(), &[0; 20]].concat()
}

fn level() -> Level {
    let set = r#"<tileset firstgid="1" tilewidth="10" tileheight="10" margin="1" spacing="2">
                 <image source="art/a.gif" trans="ff00ff"/></tileset>"#;
    let hidden = layer("Collisions", "1,1,1,1,1,1").replace("<layer", r#"<layer visible="0""#);
    let tiles =
        layer("Ground", "0,2147483652,0,0,0,0").replace("<layer", r#"<layer opacity="0.5""#);
    let sprites = r#"<object gid="1" y="20" type="guard"/><object gid="2" y="20" type="table"/>"#;
    read(&tmx(&[set, &hidden, &tiles, &objects("O", sprites)].concat()))
}

#[test]
fn what_is_visible_and_stays_put_is_cut_from_its_sheet() {
    let sheet = gif(24, 24);
    let art = Artwork::of(&level(), &|_| Some(&sheet)).unwrap();
    assert_eq!(art.images, [("art/a.gif".into(), Some(0xff00ff))]);
    let flipped = [0.0, 13.0, 13.0, 10.0, 10.0, -10.0, 0.0, 0.0, 10.0, 20.0, 0.0, 0.5];
    let table = [0.0, 13.0, 1.0, 10.0, 10.0, 10.0, 0.0, 0.0, 10.0, 0.0, 10.0, 1.0];
    assert_eq!(art.strokes, [flipped, table]);
}

#[test]
fn an_image_that_is_missing_too_large_or_no_image_is_named() {
    assert_eq!(Artwork::of(&level(), &|_| None).unwrap().missing, ["art/a.gif"]);
    for (bytes, cause) in [
        (gif(9000, 2), "`a.gif` is 9000 by 2 pixels"),
        (b"Dear diary, today".into(), "is not a PNG"),
    ] {
        let why = Artwork::of(&level(), &|_| Some(&bytes)).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }
}
