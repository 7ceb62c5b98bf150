/// A game's own wire protocol, for clients that were written before it came here.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// The seat `SCHEME:PORT` listens for such a client.
    pub scheme: &'static str,
    /// Gives the translator for one seat of one game.
    pub translator: fn() -> Box<dyn Translator>,
}

/// Stands between the referee and a client.
pub trait Translator {
    /// Tells `client` what a JSON `message` says, and gives the JSON answer if that needs one.
    fn relay(&mut self, message: &[u8], client: &mut dyn Client) -> Option<String>;
}

/// The other end of a connection that carries lines.
pub trait Client {
    /// `line` has no ending.
    fn send(&mut self, line: &str);

    /// The next line, without its ending, or else why there is none.
    fn receive(&mut self) -> Result<String, String>;

    /// Writes to the seat's log.
    fn log(&mut self, line: &str);
}
