//! `glassmind lsp`: what `glassmind_ide::assist` knows, by the Language Server Protocol.

// Each module imports only from those above it.
mod convert;
mod disk;
mod file;

mod workspace;

mod caret;

mod completion;
mod diagnostics;
mod document;
mod navigation;

mod server;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use lsp_server::{ErrorCode, Message};
use serde_json::json;

use crate::Stop;
use server::Server;

/// Answers at once, and checks scenarios whenever the editor has nothing to ask.
pub fn serve(out: &mut impl Write) -> Result<(), Stop> {
    let (inbox, mut server) = (listen(), Server::default());
    loop {
        let replies = match inbox.recv_timeout(server.patience()) {
            Ok(Ok(Message::Notification(it))) if it.method == "exit" => {
                return if server.is_shut_down { Ok(()) } else { Err(Stop::NotShutDown) };
            }
            Ok(Ok(message)) => Vec::from_iter(server.receive(message)),
            Ok(Err(error)) => {
                refuse(&error, out)?;
                continue;
            }
            Err(RecvTimeoutError::Timeout) => server.work(),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        replies.iter().try_for_each(|reply| reply.write(out))?;
    }
}

/// The library's own transport would end at the first message that it cannot read.
fn listen() -> Receiver<io::Result<Message>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let input = &mut io::stdin().lock();
        std::iter::from_fn(|| Message::read(input).transpose())
            .take_while(|read| {
                read.as_ref().err().is_none_or(|it| it.kind() == io::ErrorKind::InvalidData)
            })
            .try_for_each(|read| sender.send(read).ok())
    });
    receiver
}

/// The answer to what cannot be read has no id, which a `Message` must.
fn refuse(error: &io::Error, out: &mut impl Write) -> io::Result<()> {
    let message = glassmind_lang::base::words::shorten(&error.to_string(), 200);
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": message });
    let reply = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(out, "Content-Length: {}\r\n\r\n{reply}", reply.len())?;
    out.flush()
}
