//! `turnwright serve`.

use std::io::{self, BufRead, Read, Write};

use turnwright::protocol::{self, MAX_REQUEST_BYTES, Server};

use crate::Grade;

#[cfg(panic = "abort")]
compile_error!("`serve` answers a panic with an error, which takes `panic = \"unwind\"`");

#[derive(clap::Args)]
pub struct Args {
    /// Print the protocol's JSON Schema instead
    #[arg(long)]
    schema: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    if args.schema {
        writeln!(out, "{:#}", protocol::schema())?;
        return Ok(Grade::Passed);
    }
    let (mut server, mut line) = (Server::new(), Vec::new());
    // One byte past the limit is enough for the server to refuse a line; the rest of it is never stored.
    while input.by_ref().take(MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        if line.pop_if(|last| *last == b'\n').is_none() && line.len() > MAX_REQUEST_BYTES {
            input.skip_until(b'\n')?;
        }
        if line.len() > MAX_REQUEST_BYTES || !line.trim_ascii().is_empty() {
            out.write_all((server.handle(&line) + "\n").as_bytes())?;
            out.flush()?;
        }
        line.clear();
    }
    Ok(Grade::Passed)
}
