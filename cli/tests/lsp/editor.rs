//! An editor, as far as the server can tell. Files go by their paths in a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ls_types::Uri;
use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use tempfile::TempDir;

/// It only ends a test that hangs.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor {
    folder: TempDir,
    pub server: Child,
    pub input: ChildStdin,
    /// With the text of what is no `Message`.
    pub output: Receiver<Result<Message, String>>,
    texts: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Value>,
}

impl Editor {
    /// With the folder as its workspace.
    pub fn on(files: &[(&str, &str)]) -> Self {
        let mut editor = Self::start(files);
        let folders = json!([{ "uri": editor.uri("."), "name": "game" }]);
        editor.initialize(folders);
        editor
    }

    pub fn start(files: &[(&str, &str)]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_glassmind"));
        let mut server =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut replies) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut all = std::iter::from_fn(|| Message::read(&mut replies).transpose());
            all.try_for_each(|it| sender.send(it.map_err(|error| error.to_string())).ok())
        });
        let (texts, diagnostics) = Default::default();
        let editor =
            Self { folder: TempDir::new().unwrap(), server, input, output, texts, diagnostics };
        files.iter().for_each(|(path, text)| editor.save(path, text));
        editor
    }

    pub fn initialize(&mut self, folders: Value) -> Value {
        let completion = json!({ "completionItem": { "snippetSupport": true } });
        let capabilities = json!({ "textDocument": { "completion": completion } });
        let params = json!({ "capabilities": capabilities, "workspaceFolders": folders });
        let result = self.request("initialize", params).unwrap();
        self.notify("initialized", json!({}));
        result
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("my game #1 城").join(file).components().collect()
    }

    /// What has a `:` is one already.
    pub fn uri(&self, file: &str) -> String {
        if file.contains(':') {
            file.into()
        } else {
            Uri::from_file_path(self.path(file)).unwrap().to_string()
        }
    }

    pub fn save(&self, file: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    fn text(&self, uri: &str) -> String {
        let saved = || fs::read(uri.parse::<Uri>().unwrap().to_file_path().unwrap()).unwrap();
        self.texts
            .get(uri)
            .cloned()
            .unwrap_or_else(|| glassmind_lang::base::decode(&saved()).unwrap())
    }

    pub fn open(&mut self, file: &str) {
        self.open_with(file, &self.text(&self.uri(file)));
    }

    pub fn open_with(&mut self, file: &str, text: &str) {
        let document =
            json!({ "uri": self.uri(file), "languageId": "glass", "version": 1, "text": text });
        self.texts.insert(self.uri(file), text.into());
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, file: &str) {
        self.texts.remove(&self.uri(file));
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(file) } }));
    }

    /// Types over some text, without saving.
    pub fn replace(&mut self, file: &str, old: &str, new: &str) {
        let (uri, text) = (self.uri(file), self.text(&self.uri(file)));
        let start = text.find(old).unwrap();
        let range =
            json!({ "start": position(&text, start), "end": position(&text, start + old.len()) });
        self.texts.insert(uri.clone(), text.replacen(old, new, 1));
        let changes = json!([{ "range": range, "text": new }]);
        let params =
            json!({ "textDocument": { "uri": uri, "version": 2 }, "contentChanges": changes });
        self.notify("textDocument/didChange", params);
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(&mut self.input)
            .unwrap();
        loop {
            if let Message::Response(response) = self.receive().expect("no answer") {
                return response.response_result;
            }
        }
    }

    /// Asks about the place just after some text, with `more` among the parameters.
    pub fn ask(
        &mut self,
        method: &str,
        file: &str,
        after: &str,
        mut more: Value,
    ) -> Result<Value, String> {
        let text = self.text(&self.uri(file));
        more["textDocument"] = json!({ "uri": self.uri(file) });
        more["position"] = position(&text, text.find(after).unwrap() + after.len());
        self.request(&format!("textDocument/{method}"), more).map_err(|error| error.message)
    }

    fn receive(&mut self) -> Option<Message> {
        let message = self.output.recv_timeout(PATIENCE).ok()?.unwrap();
        if let Message::Notification(Notification { method, params }) = &message
            && method == "textDocument/publishDiagnostics"
        {
            self.diagnostics.insert(params["uri"].as_str()?.into(), params["diagnostics"].clone());
        }
        Some(message)
    }

    /// Waits for a report on a file that underlines these texts, and gives its messages.
    #[track_caller]
    pub fn underlines(&mut self, file: &str, wanted: &[&str]) -> Vec<String> {
        let uri = self.uri(file);
        loop {
            let report = self.diagnostics.remove(&uri);
            if let Some(all) = report.as_ref().and_then(Value::as_array) {
                let text = self.text(&uri);
                if all
                    .iter()
                    .map(|it| text.get(bytes(&text, &it["range"])))
                    .eq(wanted.iter().map(|&it| Some(it)))
                {
                    return all.iter().map(|it| it["message"].as_str().unwrap().into()).collect();
                }
                println!("{file} has {all:?}");
            }
            assert!(self.receive().is_some(), "{file} never had {wanted:?}");
        }
    }

    /// The file's name, and the line with the range in `«»`.
    pub fn show(&self, location: &Value) -> String {
        let uri = location["uri"].as_str().unwrap();
        let mut text = self.text(uri);
        let range = bytes(&text, &location["range"]);
        text.insert(range.end, '»');
        text.insert(range.start, '«');
        let line = text.lines().find(|line| line.contains('«')).unwrap();
        format!("{}: {}", uri.rsplit('/').next().unwrap(), line.trim())
    }

    pub fn edited(&self, file: &str, edits: &Value) -> String {
        let mut text = self.text(&self.uri(file));
        for edit in edits.as_array().unwrap().iter().rev() {
            text.replace_range(bytes(&text, &edit["range"]), edit["newText"].as_str().unwrap());
        }
        text
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = Message::from(Notification::new("exit".into(), ())).write(&mut self.input);
        _ = self.server.wait();
    }
}

fn position(text: &str, offset: usize) -> Value {
    let last = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": last.encode_utf16().count() })
}

fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offsets = || text.char_indices().map(|it| it.0).chain([text.len()]);
    let offset =
        |end: &str| offsets().find(|&at| position(text, at) == range[end]).unwrap_or(usize::MAX);
    offset("start")..offset("end")
}
