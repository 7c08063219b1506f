use std::io::Write;

use lsp_server::ErrorCode::{self, *};
use serde_json::{Value, json};

use crate::editor::Editor;
use crate::{GAME, GUARD};

#[track_caller]
fn refuses(editor: &mut Editor, method: &str, params: Value, code: ErrorCode) {
    assert_eq!(editor.request(method, params).unwrap_err().code, code as i32);
}

#[test]
fn what_is_malformed_or_out_of_turn_is_refused_and_the_server_goes_on() {
    let editor = &mut Editor::start(GAME);
    refuses(editor, "textDocument/hover", json!({}), ServerNotInitialized);
    refuses(editor, "initialize", json!(7), InvalidParams);
    editor.initialize(Value::Null);
    for body in ["{\"id\": 1, \"meth", "[]", "{\"method\": \"\\ud83d\"}"] {
        write!(editor.input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        assert!(editor.output.recv().unwrap().unwrap_err().contains("-32700"));
    }
    refuses(editor, "initialize", json!({ "capabilities": {} }), InvalidRequest);
    refuses(editor, "textDocument/dance", json!({}), MethodNotFound);
    let at = |uri: &str, line: i64| json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": 99 } });
    let uri = &editor.uri(GUARD);
    refuses(editor, "textDocument/hover", at(uri, -1), InvalidParams);
    refuses(editor, "textDocument/hover", at("not a uri", 0), InvalidParams);
    refuses(editor, "textDocument/hover", at(uri, 0), RequestFailed);
    editor.notify("textDocument/didOpen", json!({ "textDocument": 7 }));
    editor.open(GUARD);
    assert_eq!(
        editor.request("textDocument/hover", at(uri, u32::MAX.into())).unwrap(),
        Value::Null
    );

    assert_eq!(editor.request("shutdown", Value::Null).unwrap(), Value::Null);
    refuses(editor, "textDocument/hover", at(uri, 0), InvalidRequest);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

#[test]
fn to_exit_without_shutting_down_is_a_failure() {
    let mut editor = Editor::on(&[]);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
}

#[test]
fn every_request_is_answered_at_each_key_of_a_text() {
    let mut editor = Editor::on(GAME);
    let text =
        "include \"é\"\ngoal g(a) {\r\n  state s { say \"😀{a.hp}\"; goto s }\n}\ntest \"\" {}";
    let more = json!({
        "context": { "triggerKind": 1, "includeDeclaration": true },
        "options": { "tabSize": 2, "insertSpaces": true },
        "newName": "other",
    });
    for (end, _) in text.char_indices() {
        editor.open_with(GUARD, &text[..end]);
        let methods =
            "completion hover definition references documentSymbol semanticTokens/full formatting";
        for method in methods.split(' ') {
            editor.ask(method, GUARD, &text[..end], more.clone()).expect(&text[..end]);
        }
        let renamed = editor.ask("rename", GUARD, &text[..end], more.clone());
        assert!(!renamed.is_err_and(|why| why.contains("fault")), "{}", &text[..end]);
    }
}
