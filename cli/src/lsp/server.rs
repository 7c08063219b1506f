//! What the server offers, and which function answers each message.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use glassmind_ide::positions::Columns;
use ls_types::notification::{self as told, Notification as _};
use ls_types::request::{self as asked, Request as _};
use ls_types::{
    DidChangeTextDocumentParams, InitializeParams, MessageType, ShowMessageParams, Uri,
    WorkspaceFolder,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, from_value, json};

use super::diagnostics::Diagnostics;
use super::disk::MOST_FOLDERS;
use super::file::File;
use super::navigation::LibraryCopy;
use super::workspace::{Open, Workspace};
use super::{completion, convert, document, navigation};

/// How long typing must pause before the text is checked.
const PAUSE: Duration = Duration::from_millis(100);
/// How often an idle server looks at the disk.
const REST: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Server {
    pub is_shut_down: bool,
    is_initialized: bool,
    takes_snippets: bool,
    has_warned_of_size: bool,
    checking: Checking,
    workspace: Workspace,
    diagnostics: Diagnostics,
    library: LibraryCopy,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Checking {
    #[default]
    Done,
    Due,
    UnderWay,
}

type Reply = Result<Value, (ErrorCode, String)>;

impl Server {
    /// How long to wait for a message before calling [`Self::work`].
    pub fn patience(&self) -> Duration {
        match self.checking {
            Checking::Done => REST,
            Checking::Due => PAUSE,
            Checking::UnderWay => Duration::ZERO,
        }
    }

    /// Does a little of the checking, so that no request has long to wait.
    pub fn work(&mut self) -> Vec<Message> {
        if self.checking != Checking::UnderWay {
            self.refresh();
            if self.checking == Checking::Done || self.is_shut_down {
                return Vec::new();
            }
            self.diagnostics.start_round(&self.workspace);
            self.checking = Checking::UnderWay;
        }
        let Some(reports) = self.diagnostics.step(&self.workspace) else { return Vec::new() };
        self.checking = Checking::Done;
        let mut messages =
            Vec::from_iter(reports.into_iter().map(tell::<told::PublishDiagnostics>));
        if self.workspace.is_partly_seen && !std::mem::replace(&mut self.has_warned_of_size, true) {
            let message = format!(
                "Glassmind looks for scenarios in only the first {MOST_FOLDERS} folders, so a rename may miss some. Open a smaller folder."
            );
            messages.push(tell::<told::ShowMessage>(ShowMessageParams {
                typ: MessageType::WARNING,
                message,
            }));
        }
        messages
    }

    fn refresh(&mut self) {
        if self.workspace.refresh() {
            self.checking = Checking::Due;
        }
    }

    pub fn receive(&mut self, message: Message) -> Option<Message> {
        match message {
            Message::Request(Request { id, method, params }) => {
                let reply = catch_unwind(AssertUnwindSafe(|| self.answer(&method, params)));
                let fault = || {
                    Err((ErrorCode::InternalError, format!("`{method}` met a fault in Glassmind")))
                };
                Some(match reply.unwrap_or_else(|_| fault()) {
                    Ok(result) => Response::new_ok(id, result).into(),
                    Err((code, message)) => Response::new_err(id, code as i32, message).into(),
                })
            }
            Message::Notification(Notification { method, params }) if self.is_initialized => {
                let message =
                    format!("cannot read `{method}`: {}", self.note(&method, params).err()?);
                Some(tell::<told::LogMessage>(ls_types::LogMessageParams {
                    typ: MessageType::ERROR,
                    message,
                }))
            }
            _ => None,
        }
    }

    fn answer(&mut self, method: &str, params: Value) -> Reply {
        let refuse = |code, why: &str| Err((code, why.to_owned()));
        match (self.is_initialized, method) {
            _ if self.is_shut_down => {
                return refuse(ErrorCode::InvalidRequest, "the server is shut down");
            }
            (false, asked::Initialize::METHOD) => {
                return Ok(self.initialize(read::<asked::Initialize>(params)?));
            }
            (false, _) => {
                return refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first");
            }
            (true, asked::Initialize::METHOD) => {
                return refuse(ErrorCode::InvalidRequest, "`initialize` comes once");
            }
            (true, asked::Shutdown::METHOD) => {
                self.is_shut_down = true;
                return Ok(Value::Null);
            }
            (true, _) => self.refresh(),
        }
        let Self { workspace, library, takes_snippets, .. } = &*self;
        macro_rules! routes {
            ($($request:ident => $answer:expr,)*) => {
                match method {
                    $(asked::$request::METHOD => reply::<asked::$request>(workspace, params, $answer),)*
                    _ => refuse(ErrorCode::MethodNotFound, &format!("there is no method `{method}`")),
                }
            };
        }
        routes! {
            Completion => |workspace, params| completion::complete(workspace, *takes_snippets, params),
            HoverRequest => navigation::hover,
            GotoDefinition => |workspace, params| navigation::definition(workspace, library, params),
            References => navigation::references,
            PrepareRenameRequest => navigation::prepare_rename,
            Rename => navigation::rename,
            DocumentSymbolRequest => document::symbols,
            WorkspaceSymbolRequest => document::find_symbols,
            SemanticTokensFullRequest => document::colours,
            Formatting => document::format,
        }
    }

    fn initialize(&mut self, params: InitializeParams) -> Value {
        #[expect(deprecated, reason = "some editors give only this")]
        let root = Vec::from_iter(params.root_uri);
        let folders =
            params.workspace_folders.map(|all| all.into_iter().map(|it| it.uri).collect());
        self.add_folders(folders.unwrap_or(root));
        let item = params.capabilities.text_document.and_then(|it| it.completion?.completion_item);
        self.takes_snippets = item.and_then(|it| it.snippet_support).unwrap_or(false);
        self.is_initialized = true;
        let legend = json!({ "tokenTypes": document::STYLES.map(|it| it.1), "tokenModifiers": [] });
        json!({
            "serverInfo": { "name": "glassmind", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "textDocumentSync": { "openClose": true, "change": ls_types::TextDocumentSyncKind::INCREMENTAL },
                "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
                "completionProvider": { "triggerCharacters": completion::TRIGGERS },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "documentSymbolProvider": true,
                "workspaceSymbolProvider": true,
                "semanticTokensProvider": { "legend": legend, "full": true },
                "documentFormattingProvider": true,
            },
        })
    }

    fn note(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        match method {
            told::DidOpenTextDocument::METHOD => {
                let opened =
                    from_value::<ls_types::DidOpenTextDocumentParams>(params)?.text_document;
                self.set_text(opened.uri, opened.version, &opened.text);
            }
            told::DidChangeTextDocument::METHOD => self.change(from_value(params)?),
            told::DidCloseTextDocument::METHOD => {
                let closed =
                    from_value::<ls_types::DidCloseTextDocumentParams>(params)?.text_document;
                self.workspace.open.remove(&convert::path(&closed.uri));
            }
            told::DidChangeWorkspaceFolders::METHOD => {
                let event = from_value::<ls_types::DidChangeWorkspaceFoldersParams>(params)?.event;
                for WorkspaceFolder { uri, .. } in event.removed {
                    self.workspace.folders.retain(|folder| *folder != convert::path(&uri));
                }
                self.add_folders(event.added.into_iter().map(|it| it.uri).collect());
            }
            _ => return Ok(()),
        }
        self.checking = Checking::Due;
        Ok(())
    }

    fn add_folders(&mut self, uris: Vec<Uri>) {
        self.workspace.folders.extend(uris.iter().map(convert::path).filter(|it| it.is_absolute()));
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(open) = self.workspace.open.get(&convert::path(&params.text_document.uri)) else {
            return;
        };
        let mut text = open.file.text.to_string();
        for change in params.content_changes {
            let columns = Columns::new(&text);
            let ends =
                change.range.map(|it| [it.start, it.end].map(|at| convert::offset(&columns, at)));
            let [start, end] = ends.unwrap_or([0, text.len()]);
            text.replace_range(start.min(end)..start.max(end), &change.text);
        }
        self.set_text(params.text_document.uri, params.text_document.version, &text);
    }

    fn set_text(&mut self, uri: Uri, version: i32, text: &str) {
        let path = convert::path(&uri);
        let file = File::new(&path, text);
        self.workspace.open.insert(path, Open { uri, version, file });
    }
}

fn read<R: asked::Request>(params: Value) -> Result<R::Params, (ErrorCode, String)> {
    from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn reply<R: asked::Request>(
    workspace: &Workspace,
    params: Value,
    answer: impl FnOnce(&Workspace, R::Params) -> Result<R::Result, String>,
) -> Reply {
    let result = answer(workspace, read::<R>(params)?);
    result.map(|it| json!(it)).map_err(|why| (ErrorCode::RequestFailed, why))
}

fn tell<N: told::Notification>(params: N::Params) -> Message {
    Notification::new(N::METHOD.into(), params).into()
}
