//! `craps gateway`: this client, served over ssh in front of one server.

use std::{net::SocketAddr, time::Duration};

use craps_protocol::{Address, Code, Invite, Password};
use craps_server::internal::{
    Incoming, Relay, RelayNews, bind, bind_everywhere, reach_advice, reachable,
};
use serde_json::json;
use tokio::{net::TcpListener, sync::mpsc};

use super::{
    args::{GATEWAY_PORT, GatewayArgs},
    gateway_web::Web,
};
use crate::{
    connection::{Query, page_link},
    data::GatewayPort,
    environment::Environment,
    failure::{Failure, GIVE_PASSWORD, Kind},
    line::json,
    ssh::{Settings, SshServer},
};

pub(super) async fn run(args: GatewayArgs, env: &Environment) -> Result<(), Failure> {
    let stop = env.catch_interrupts()?;
    let Some(opened) = stop.run_until_cancelled(open(args, env)).await else { return Ok(()) };
    let Gateway { ssh, bound, web, mut incoming, mut news } = opened?;
    announce(&ssh, bound, web.as_ref(), env);
    loop {
        tokio::select! {
            accepted = incoming.next() => ssh.accept(accepted),
            Some(news) = news.recv() => if let RelayNews::Moved(address) = news
                && address != ssh.invite().address
            {
                ssh.move_to(address);
                announce(&ssh, bound, web.as_ref(), env);
            },
            () = stop.cancelled() => break,
        }
    }
    ssh.stop(Duration::ZERO).await;
    Ok(())
}

struct Gateway {
    ssh: SshServer,
    bound: SocketAddr,
    web: Option<Web>,
    incoming: Incoming,
    news: mpsc::Receiver<RelayNews>,
}

async fn open(args: GatewayArgs, env: &Environment) -> Result<Gateway, Failure> {
    let program = env.program_for_guests()?;
    let password = args.password.get();
    let server = check_server(args.server, password.clone(), env).await?;
    let (bound, listener) = listen(args.hosting.listen, env)?;
    let (relay, news) = match args.hosting.relay() {
        Some(settings) => {
            let data = env.data.clone();
            let keep_port = move |port| data.remember_port(GatewayPort::Relay, port);
            let opened = Relay::open(settings, env.data.last_port(GatewayPort::Relay), keep_port);
            let (relay, news) = opened.await.map_err(|why| cannot(why.to_string()))?;
            (Some(relay), news)
        }
        None => (None, mpsc::channel(1).1),
    };
    let address = match (&relay, &args.hosting.advertise) {
        (Some(relay), _) => relay.address().clone(),
        (None, Some(host)) => {
            Address::parse(host, bound.port()).map_err(|why| cannot(why.to_string()))?
        }
        (None, None) => reachable(bound),
    };
    let advertise = args.hosting.advertise.as_deref();
    let web = args.web.start(&server, password.as_ref(), bound, advertise, env)?;
    let settings = Settings {
        folder: env.data.gateway(),
        server,
        is_host: false,
        // A summary is pasted anywhere, and a secret path opens every page.
        pages: web
            .as_ref()
            .filter(|_| password.is_none())
            .map(|web| web.url.clone())
            .filter(|url| page_link::travels(url)),
        password,
        max_connections: args.max_connections,
        max_per_address: args.max_per_address,
        program,
    };
    let ssh = SshServer::open(settings, address, relay.is_some())?;
    Ok(Gateway { ssh, bound, web, incoming: Incoming::new(listener, relay), news })
}

/// Tries the server, and pins its key for the guests. One that is down may only be starting.
async fn check_server(
    mut server: Invite,
    password: Option<Password>,
    env: &Environment,
) -> Result<Invite, Failure> {
    server.table = None;
    match Query::open(&server, password, &env.data).await {
        Ok(query) => server.key = Some(query.remote.key),
        Err(why) if why.is_temporary() => {
            env.warn(format!("{why} Guests can play once it answers."))
        }
        Err(why) => return Err(why.advising(Code::PasswordNeeded, GIVE_PASSWORD)),
    }
    Ok(server)
}

fn listen(
    address: Option<SocketAddr>,
    env: &Environment,
) -> Result<(SocketAddr, TcpListener), Failure> {
    let listener = match address {
        Some(address) => bind(address, env.data.last_port(GatewayPort::Own)),
        None => bind_everywhere(GATEWAY_PORT),
    };
    let listening = listener.and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (bound, listener) = listening.map_err(|why| {
        let place = address.map_or(format!("port {GATEWAY_PORT}"), |address| address.to_string());
        cannot(format!("Cannot listen on {place}: {why}. Choose another with --listen."))
    })?;
    env.data.remember_port(GatewayPort::Own, bound.port());
    Ok((bound, listener))
}

/// The gateway serves on even if nobody reads this.
fn announce(ssh: &SshServer, bound: SocketAddr, web: Option<&Web>, env: &Environment) {
    let invite = ssh.invite();
    if env.flags.json {
        let mut body =
            json!({"address": bound, "ssh": invite.command(), "fingerprint": invite.fingerprint});
        if let Some(web) = web {
            body["web"] = json!(web.url);
            body["web_address"] = json!(web.bound);
        }
        let _ = env.print(json::object("listening", body));
        return;
    }
    let lines = [
        format!("The gateway is listening on {bound}. Guests run this, with their own NAME:"),
        format!("\n{}\n", invite.command()),
        invite.fingerprint_advice(),
    ];
    let advice = reach_advice("command", &invite.address, bound);
    let pages = web.map(|web| format!("\nAnyone can watch in a browser at {}", web.url));
    let passing_on = ssh.pages().map(|url| {
        format!("To tell the players, run at the server: craps-server admin say \"Watch at {url}\"")
    });
    let _ = env.print_all(lines.into_iter().chain(advice).chain(pages).chain(passing_on));
}

fn cannot(why: String) -> Failure {
    Failure::new(Kind::CannotHost, why)
}
