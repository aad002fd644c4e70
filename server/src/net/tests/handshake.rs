use std::{
    future::pending,
    io::{Read, Write},
    net::TcpStream,
    thread,
    time::Duration,
};

use tokio::{sync::oneshot, time::Instant};

use crate::{Config, Server};

#[tokio::test(start_paused = true)]
async fn a_handshake_that_stalls_is_ended_after_ten_seconds() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = Config::new(folder.path());
    config.listen = "127.0.0.1:0".parse().ok();
    let server = Server::open(&config).unwrap();
    let address = server.address();
    tokio::spawn(server.run(pending()));

    // Nothing at all, and the start of a TLS record.
    for bytes in [&[][..], &[0x16, 3, 1, 0, 200, 1]] {
        let (began, (tell, ended)) = (Instant::now(), oneshot::channel());
        let mut socket = TcpStream::connect(address).unwrap();
        socket.write_all(bytes).unwrap();
        // On a thread, since the paused clock would jump straight to a timeout of tokio's.
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        thread::spawn(move || tell.send(socket.read_to_end(&mut Vec::new())));
        // Bytes that the server has not read yet turn its close into a reset.
        if let Err(why) = ended.await.unwrap() {
            assert_eq!(why.kind(), std::io::ErrorKind::ConnectionReset);
        }
        assert_eq!(began.elapsed().as_secs(), 10);
    }
}
