//! A fixed address in front of a server that goes away and comes back.

use std::net::SocketAddr;

use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    sync::watch,
};

pub struct Proxy {
    pub address: SocketAddr,
    upstream: watch::Sender<Option<String>>,
}

impl Proxy {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let (upstream, watched) = watch::channel(None::<String>);
        tokio::spawn(async move {
            while let Ok((mut client, _)) = listener.accept().await {
                let mut watched = watched.clone();
                let Some(target) = watched.borrow_and_update().clone() else { continue };
                tokio::spawn(async move {
                    let relay = async {
                        let mut server = TcpStream::connect(target).await?;
                        client.set_nodelay(true).and(server.set_nodelay(true))?;
                        copy_bidirectional(&mut client, &mut server).await
                    };
                    tokio::select! { biased; _ = watched.changed() => {} _ = relay => {} }
                });
            }
        });
        Self { address, upstream }
    }

    pub fn lead_to(&self, address: impl ToString) {
        self.upstream.send_replace(Some(address.to_string()));
    }

    /// Drops every connection, and each new one.
    pub fn cut(&self) {
        self.upstream.send_replace(None);
    }
}
