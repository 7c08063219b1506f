//! Line numbers are those of the draft.

use glassmind_studio::debug::Breakpoint;
use glassmind_studio::views::paused_at;

use super::{Action, Page};
use crate::model::Stop;

const TEXT: &str = r#"map open 9 by 5
actor ann : creature at (1, 2) { pursue talk() }
goal talk {
  say "one"
  wait 1s
  say "two"
}"#;

fn mark(page: &mut Page, line: u32) {
    page.send(Action::ToggleBreakpoint(Stop::Line(line.to_string())));
}

fn marks(page: &Page) -> Vec<u32> {
    page.debugger.breakpoints.iter().filter_map(Breakpoint::on_line).map(|it| it.line).collect()
}

#[test]
fn a_mark_follows_its_statement_as_the_user_types() {
    let mut page = Page::load(TEXT);
    mark(&mut page, 6);
    assert_eq!(marks(page.type_over("map", "\nmap")), [7]);
    let stop = (0..20).find_map(|_| page.step(1).debugger.stopped.clone());
    assert_eq!((stop.unwrap(), page.world().tick()), ("Stopped: ann ran line 7.".into(), 11));
}

#[test]
fn a_mark_is_set_on_the_draft_and_stays_through_apply_and_rewind() {
    let mut page = Page::load(TEXT);
    page.step(3).type_over("map", "\nmap");
    mark(&mut page, 7);
    mark(&mut page, 5);
    assert_eq!(marks(&page), [7, 5]);
    assert_eq!(marks(page.send(Action::Apply { restart: false })), [7, 5]);
    assert_eq!(marks(page.scrub(0)), [7, 5]);
    assert_eq!(page.step(1).debugger.stopped.as_deref(), Some("Stopped: ann ran line 5."));
}

#[test]
fn a_link_to_a_running_line_leads_to_where_it_is_now() {
    let mut page = Page::load(TEXT);
    page.step(2);
    let wait = paused_at(page.reader(), page.id("ann")).next().unwrap();
    page.type_over("map", "// A comment.\nmap").send(Action::Reveal(wait));
    assert_eq!(page.line_of(wait), Some((wait.file, 6)));
    assert_eq!(&page.draft.text()[page.revealed.unwrap().0.bytes()], "wait 1s");
    page.type_over("  wait 1s\n  say \"two\"\n", "").send(Action::Reveal(wait));
    assert_eq!((page.line_of(wait), page.told()), (None, "That line is no longer in the text."));
}
