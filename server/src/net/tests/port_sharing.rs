use std::future::pending;

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::mpsc,
};

use crate::{Config, server::open_host};

#[tokio::test]
async fn a_host_hands_over_ssh_clients_unread_whether_they_speak_or_wait() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = Config::new(folder.path());
    config.listen = "127.0.0.1:0".parse().ok();
    let (hook, mut guests) = mpsc::channel(1);
    let (server, _) = open_host(&config, false, Some(hook)).unwrap();
    let address = server.address();
    tokio::spawn(server.run(pending()));

    let mut tls = TcpStream::connect(address).await.unwrap();
    tls.write_all(&[0x16]).await.unwrap();
    for first in ["SSH-2.0-Test\r\n", "SS", ""] {
        let mut client = TcpStream::connect(address).await.unwrap();
        client.write_all(first.as_bytes()).await.unwrap();
        let mut guest = guests.recv().await.unwrap();
        assert_eq!(guest.source.to_string(), client.local_addr().unwrap().to_string());
        drop(client);
        let mut read = String::new();
        guest.socket.read_to_string(&mut read).await.unwrap();
        assert_eq!(read, first);
    }
}
