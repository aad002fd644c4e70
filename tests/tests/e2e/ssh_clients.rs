//! Guests with other names, ciphers, terminals and ssh clients than the usual ones.

use std::sync::Arc;

use russh::{ChannelMsg, client, keys::PublicKeyOrCertificate};

use crate::support::{Program, World};

#[test]
fn the_printed_command_works_for_any_name() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    for (user, name) in [
        ("O_x27_Neil", "O'Neil"),
        ("_x2d_x _x24_y_x3b_", "-x $y;"),
        ("a_x2b_abcdefghijkl", "a+abcdefghijkl"),
        ("Zoë@home%", "Zoë@home%"),
    ] {
        let first = world.ssh_guest(user, &gateway.address).run("solo --auto --json").ok();
        let (_, shown) = first.stderr.split_once("Come back with: ssh").unwrap();
        let pasted = format!("ssh -F ssh_config {} export --json", shown.lines().next().unwrap());
        let again = Program::start(world.command("sh", "guest", &["-c", &pasted])).finish().ok();
        assert_eq!(again.record(), first.record());
        let start = first.events("match_started").remove(0).to_string();
        assert!(start.contains(&format!("\"{name}\"")), "{start}");
    }
}

#[test]
fn an_ssh_with_only_aes_ctr_gets_in() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    for cipher in ["aes128-ctr", "aes256-ctr"] {
        let options = ["-c", cipher, "-m", "hmac-sha2-256"];
        let ssh = world.ssh_guest("Bo", &gateway.address).command(&options, "tables");
        assert!(Program::start(ssh).finish().ok().printed().contains("No public table"));
    }
}

/// The gateway is the test's own.
struct AnyHostKey;

impl client::Handler for AnyHostKey {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

#[tokio::test]
async fn requests_cannot_pile_up_behind_unread_input() {
    let world = World::new();
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let mut ssh = client::connect(Arc::default(), &gateway.address, AnyHostKey).await.unwrap();
    assert!(ssh.authenticate_none("Bo+abcdefghijkl").await.unwrap().success());
    let mut channel = ssh.channel_open_session().await.unwrap();
    // It waits for an opponent, and reads no input.
    channel.exec(false, "join --auto").await.unwrap();
    channel.data_bytes(vec![b'x'; 64 * 1024]).await.unwrap();
    for _ in 0..3 {
        let _ = channel.set_env(true, "X", "x".repeat(100_000)).await;
    }
    let mut answers = 0;
    while let Some(message) = channel.wait().await {
        answers += u8::from(matches!(message, ChannelMsg::Failure));
        assert!(answers < 3, "all of the requests were taken");
    }
}
