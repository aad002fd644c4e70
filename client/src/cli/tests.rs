//! Whole commands, run side by side in this process on terminals of their own.

use std::{
    io::{self, BufRead, Write},
    sync::{Arc, Mutex},
};

use clap::Parser;
use crossterm::event::{Event, KeyCode, KeyEvent};
use futures_util::future::BoxFuture;
use jiff::tz::TimeZone;
use ratatui::layout::Size;
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use super::{
    args::{Cli, Command},
    command::run,
};
use crate::{
    data::DataDir,
    environment::{Access, Environment, FullScreen, Terminal, Variables},
    plan::Setup,
};

/// A terminal in memory. Its clones are the same terminal.
#[derive(Clone)]
struct Emulator {
    display: Arc<watch::Sender<vt100::Parser>>,
    printed: Arc<Mutex<String>>,
    frames: Arc<Mutex<u128>>,
    keyboard: mpsc::UnboundedSender<Event>,
    keys: Arc<tokio::sync::Mutex<mpsc::UnboundedReceiver<Event>>>,
}

impl Emulator {
    fn new(columns: u16, rows: u16) -> Self {
        let (keyboard, keys) = mpsc::unbounded_channel();
        let [rows, columns] = [rows, columns].map(|size| size.try_into().unwrap());
        let display = watch::Sender::new(vt100::Parser::new(rows, columns, 0));
        Self {
            display: display.into(),
            printed: Arc::default(),
            frames: Arc::default(),
            keyboard,
            keys: Arc::new(keys.into()),
        }
    }

    async fn run(&self, command: &str, variables: &[(&str, &str)]) {
        let folder = tempfile::tempdir().unwrap();
        let cli = Cli::parse_from(command.split(' '));
        let variable =
            |wanted: &str| Some(variables.iter().find(|(name, _)| *name == wanted)?.1.to_owned());
        let env = Environment {
            terminal: Arc::new(self.clone()),
            variables: Variables::read(variable, None, TimeZone::UTC),
            flags: cli.flags,
            data: DataDir::new(folder.path().to_owned()),
            access: Access::Owner(|line, env| Box::pin(super::guest::run(line, env))),
        };
        run(cli.command, &env).await.unwrap();
    }

    fn press(&self, key: KeyCode) {
        self.keyboard.send(Event::Key(KeyEvent::from(key))).unwrap();
    }

    /// Waits for `text`, and returns the screen that shows it.
    async fn shows(&self, text: &str) -> vt100::Screen {
        let mut display = self.display.subscribe();
        let shown = display.wait_for(|parser| parser.screen().contents().contains(text));
        let shown = tokio::time::timeout(std::time::Duration::from_secs(60), shown).await;
        shown.expect(text).unwrap().screen().clone()
    }
}

impl Terminal for Emulator {
    fn input_is_interactive(&self) -> bool {
        true
    }

    fn output_is_interactive(&self) -> bool {
        true
    }

    fn input(&self) -> Box<dyn BufRead + Send> {
        Box::new(io::empty())
    }

    fn write_output(&self, text: &str) -> io::Result<()> {
        self.printed.lock().unwrap().push_str(text);
        Ok(())
    }

    fn write_error(&self, text: &str) -> io::Result<()> {
        self.write_output(text)
    }

    fn hide_input(&self) -> io::Result<Box<dyn Send>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn catch_interrupts(&self) -> io::Result<CancellationToken> {
        Ok(CancellationToken::new())
    }

    fn full_screen(&self) -> io::Result<Box<dyn FullScreen>> {
        Ok(Box::new(self.clone()))
    }
}

impl FullScreen for Emulator {
    /// Each drawing of a whole page asks this once.
    fn capture_mouse(&mut self, _: bool) -> io::Result<()> {
        *self.frames.lock().unwrap() += 1;
        Ok(())
    }

    fn size(&self) -> io::Result<Size> {
        let (rows, columns) = self.display.borrow().screen().size();
        Ok(Size::new(columns.get(), rows.get()))
    }

    fn next_events(&mut self) -> BoxFuture<'_, Option<Vec<Event>>> {
        Box::pin(async { Some(vec![self.keys.lock().await.recv().await?]) })
    }
}

impl Write for Emulator {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.display.send_modify(|parser| parser.process(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[tokio::test]
async fn two_screens_of_different_sizes_and_locales_run_at_once() {
    crossterm::style::force_color_output(true);
    let (small, large) = (Emulator::new(80, 24), Emulator::new(120, 40));
    let people = async {
        let plain = small.shows("q leave").await;
        let rich = large.shows("q leave").await;
        let coloured =
            |screen: &vt100::Screen| screen.cell(0, 1).unwrap().fgcolor() != vt100::Color::Default;
        assert!(!coloured(&plain) && coloured(&rich));
        assert!(plain.contents().is_ascii() || cfg!(windows), "{}", plain.contents());
        assert!(rich.contents().contains('╭'), "{}", rich.contents());
        assert_eq!([&plain, &rich].map(|screen| screen.contents().lines().count()), [24, 40]);

        for terminal in [&small, &large] {
            terminal.shows("Your wager").await;
        }
        large.press(KeyCode::Char('7'));
        large.shows("Your wager:  7 ").await;
        assert!(small.shows("Ana").await.contents().contains("Your wager:  1 "));
        small.press(KeyCode::Char('q'));
        small.press(KeyCode::Enter);
        small.shows("Leave the table?").await;
        small.press(KeyCode::Char('y'));
        small.press(KeyCode::Enter);
        large.press(KeyCode::Backspace);
        large.press(KeyCode::Char('q'));
        large.press(KeyCode::Enter);
        large.shows("Leave the table?").await;
        large.press(KeyCode::Char('y'));
        large.press(KeyCode::Enter);
    };
    tokio::join!(
        small.run("craps solo --chips 30", &[("USER", "Ana"), ("LANG", "C"), ("NO_COLOR", "1")]),
        large.run("craps solo --chips 40", &[("USER", "Bo"), ("LANG", "de_DE.UTF-8")]),
        people,
    );
    assert!(small.printed.lock().unwrap().contains("Ana: 0 wins, 0 losses, 30 chips"));
    assert!(large.printed.lock().unwrap().contains("Bo: 0 wins, 0 losses, 40 chips"));
}

#[tokio::test]
async fn a_flood_of_keys_and_resizes_draws_few_frames_and_loses_no_key() {
    let (terminal, start) = (Emulator::new(320, 100), std::time::Instant::now());
    let flood = async {
        terminal.shows("Your wager").await;
        for _ in 0..3000 {
            terminal.press(KeyCode::Right);
            terminal.keyboard.send(Event::Resize(320, 100)).unwrap();
        }
        terminal.shows("Your wager:  3001 ").await;
    };
    tokio::select! {
        () = terminal.run("craps solo --chips 9000", &[]) => panic!("the player left"),
        () = flood => {}
    }
    assert!(*terminal.frames.lock().unwrap() <= start.elapsed().as_millis() / 32 + 1);
}

#[tokio::test]
async fn hosting_from_the_menu_takes_the_password_from_the_environment() {
    let [host, guest] = [(); 2].map(|()| Emulator::new(100, 24));
    let paste = |terminal: &Emulator, text: &str| {
        terminal.keyboard.send(Event::Paste(text.to_owned())).unwrap();
    };
    let people = async {
        host.shows("Host a table").await;
        host.press(KeyCode::Char('4'));
        host.shows("Listen on").await;
        (0..4).for_each(|_| host.press(KeyCode::BackTab));
        paste(&host, "127.0.0.1:0");
        host.shows("127.0.0.1:0").await;
        host.press(KeyCode::Enter);
        let invitation = host.shows("craps join craps://").await.contents();

        guest.shows("Join a table").await;
        guest.press(KeyCode::Char('5'));
        guest.shows("Paste the invite").await;
        let command = invitation.lines().find(|line| line.contains("craps://")).unwrap();
        paste(&guest, &format!("Come and play: `{command}`!"));
        guest.shows("`!").await;
        guest.press(KeyCode::Enter);
        guest.shows("This server has a password").await;
        paste(&guest, "sesame");
        guest.shows("******").await;
        guest.press(KeyCode::Enter);
        guest.shows("Choose your name").await;
        guest.press(KeyCode::Enter);
        guest.shows("Chance to win").await;
    };
    tokio::select! {
        () = host.run("craps", &[("CRAPS_PASSWORD", "sesame")]) => panic!("the host left"),
        () = guest.run("craps", &[]) => panic!("the guest left"),
        () = people => {}
    }
}

#[test]
fn an_address_without_a_port_gets_the_usual_one_of_its_command() {
    let listen = |command: &[&str]| {
        let line = [&["craps"], command, &["--listen", "127.0.0.1"]].concat();
        match Cli::try_parse_from(line).unwrap().command {
            Some(Command::Gateway(args)) => args.hosting.listen,
            Some(Command::Visit(Setup::Host(args))) => args.hosting.listen,
            _ => None,
        }
    };
    assert_eq!(listen(&["gateway", "localhost"]).unwrap().port(), 7722);
    assert_eq!(listen(&["host"]).unwrap().port(), 7711);
}
