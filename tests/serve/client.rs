use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::support::Course;

pub struct Server {
    process: Child,
    address: String,
}

impl Server {
    pub fn start(course: &Course) -> Self {
        let mut process =
            course.command(&["serve", "--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let address = line.split('/').nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Self { process, address }
    }

    /// With its headers.
    pub fn response(&self, address: &str, host: &str) -> Vec<u8> {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET /{address} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        response
    }

    pub fn get(&self, address: &str, host: &str) -> (u16, Vec<u8>) {
        let mut response = self.response(address, host);
        let body = response.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        (str::from_utf8(&response[9..12]).unwrap().parse().unwrap(), response.split_off(body))
    }

    pub fn page(&self, address: &str) -> String {
        String::from_utf8(self.get(address, &self.address).1).unwrap()
    }

    pub fn news(&self) -> serde_json::Value {
        serde_json::from_str(&self.page(".wana/news/0/index.html")).unwrap()
    }

    /// Waits until every thread sleeps, and none has run since the last look. A thread that only lacks a core counts
    /// as running, so a busy machine cannot make the server seem idle.
    #[cfg(target_os = "linux")]
    pub fn wait_until_idle(&self) {
        let mut last = Vec::new();
        crate::support::eventually("the server is idle", || {
            let threads = std::fs::read_dir(format!("/proc/{}/task", self.process.id())).unwrap();
            let statuses: String =
                threads.flat_map(|thread| std::fs::read_to_string(thread.unwrap().path().join("status"))).collect();
            let lines = |key: &'static str| statuses.lines().filter(move |line| line.contains(key));
            let switches: Vec<String> = lines("ctxt_switches").map(str::to_owned).collect();
            std::mem::replace(&mut last, switches) == last && lines("State:").all(|state| state.contains("sleeping"))
        });
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}
