use craps_protocol::limits;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    time,
};

use crate::net::relay::{Relay, RelayNews, RelaySettings};

/// Gives the next client port 4000 and no heartbeat. Returns what it asked.
async fn grant(listener: &TcpListener) -> (String, BufReader<TcpStream>) {
    let (mut socket, mut asked) = (BufReader::new(listener.accept().await.unwrap().0), Vec::new());
    socket.read_until(0, &mut asked).await.unwrap();
    socket.write_all(b"{\"Hello\":4000}\0").await.unwrap();
    (String::from_utf8(asked).unwrap(), socket)
}

#[tokio::test]
async fn a_relay_that_goes_silent_is_dialled_again_for_the_same_port() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let settings = RelaySettings { address: listener.local_addr().unwrap().into(), secret: None };
    let (opened, (asked, _silent)) =
        tokio::join!(Relay::open(settings, None, drop), grant(&listener));
    let (relay, mut news) = opened.unwrap();
    assert_eq!((&*asked, relay.address().port()), ("{\"Hello\":0}\0", 4000));

    time::pause();
    let began = time::Instant::now();
    assert_eq!(news.recv().await, Some(RelayNews::Lost("does not answer".to_owned())));
    assert_eq!(began.elapsed().as_secs(), limits::SILENCE.as_secs());
    time::resume();
    let (asked, _open) = grant(&listener).await;
    assert_eq!((&*asked, news.recv().await), ("{\"Hello\":4000}\0", Some(RelayNews::Back)));
}

#[tokio::test]
async fn a_relay_that_closes_at_once_is_not_taken_for_one_without_a_secret() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().into();
    let settings = RelaySettings { address, secret: "sesame".parse().ok() };
    let closing = async { drop(listener.accept().await) };
    let (opened, ()) = tokio::join!(Relay::open(settings, None, drop), closing);
    let why = opened.err().unwrap().to_string();
    assert!(why.contains("has closed the connection"), "{why}");
}
