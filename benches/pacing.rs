//! How well `beigebox line` keeps time by the wall clock, beside a bare sleep loop.
//!
//! `cargo bench --bench pacing [-- SECONDS]` streams for that long at each rate, over loopback, and
//! notes when each byte is read. The rate is the slope of those times, and the deviation is the
//! distance from a line of the ideal slope through their median.

use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const RATES: [u32; 5] = [300, 1200, 2400, 9600, 14_400];
/// 8N1.
const FRAME_BITS: u32 = 10;
const USUAL_SECONDS: u32 = 20;
const LOOPBACK: &str = "127.0.0.1:0";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Run {
    /// When each byte was read, in seconds.
    arrivals: Vec<f64>,
    /// The pacer's, where the system tells of it.
    cpu_time: Option<Duration>,
}

/// A process that is ended with the run.
struct Pacer(Child);

impl Drop for Pacer {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn main() -> Result<()> {
    let seconds = match std::env::args().skip(1).find(|arg| !arg.starts_with("--")) {
        Some(text) => (text.parse().ok())
            .filter(|seconds| (1..=3600).contains(seconds))
            .ok_or("SECONDS must be a whole number from 1 to 3600")?,
        None => USUAL_SECONDS,
    };
    println!(" baud  pacer       rate error   median      p99     CPU");
    for baud in RATES {
        let count = (seconds * baud / FRAME_BITS) as usize;
        report(baud, "line", &through_line(baud, count)?);
        report(baud, "sleep loop", &from_sleep_loop(baud, count)?);
    }
    Ok(())
}

fn through_line(baud: u32, count: usize) -> Result<Run> {
    let service = TcpListener::bind(LOOPBACK)?;
    let mut line = Command::new(env!("CARGO_BIN_EXE_beigebox"));
    line.args(["line", "--listen", LOOPBACK, "--baud", &baud.to_string()]);
    line.args(["--connect", &service.local_addr()?.to_string()]).stderr(Stdio::piped());
    let mut line = Pacer(line.spawn()?);
    let mut log = BufReader::new(line.0.stderr.take().ok_or("it has no standard error")?);
    let mut ready = String::new();
    log.read_line(&mut ready)?;
    let near = TcpStream::connect(ready.trim().strip_prefix("listening on ").ok_or(&*ready)?)?;
    let (mut far, _) = service.accept()?;
    let sender = std::thread::spawn(move || far.write_all(&vec![b'U'; count]).map(|()| far));
    let arrivals = time_arrivals(&near, count)?;
    // Both ends are still open, so the call's thread is still there to be counted.
    let threads = std::fs::read_dir(format!("/proc/{}/task", line.0.id())).ok();
    let cpu_time = threads.and_then(|all| all.map(|one| cpu_time(&one.ok()?.path())).sum());
    sender.join().map_err(|_| "the sender failed")??;
    Ok(Run { arrivals, cpu_time })
}

/// The plainest pacer that does not spin or drift: it sleeps until each byte is due.
fn from_sleep_loop(baud: u32, count: usize) -> Result<Run> {
    let service = TcpListener::bind(LOOPBACK)?;
    let near = TcpStream::connect(service.local_addr()?)?;
    let (mut far, _) = service.accept()?;
    far.set_nodelay(true)?;
    let sender = std::thread::spawn(move || {
        let start = Instant::now();
        for sent in 1..=count as u32 {
            let due = start + Duration::from_secs(FRAME_BITS.into()) * sent / baud;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            far.write_all(b"U")?;
        }
        std::io::Result::Ok(cpu_time("/proc/thread-self".as_ref()))
    });
    let arrivals = time_arrivals(&near, count)?;
    Ok(Run { arrivals, cpu_time: sender.join().map_err(|_| "the sender failed")?? })
}

fn time_arrivals(mut socket: &TcpStream, count: usize) -> Result<Vec<f64>> {
    socket.set_read_timeout(Some(Duration::from_secs(10)))?;
    let (start, mut arrivals, mut buffer) = (Instant::now(), Vec::with_capacity(count), [0; 4096]);
    while arrivals.len() < count {
        let read @ 1.. = socket.read(&mut buffer)? else { return Err("the stream ended".into()) };
        arrivals.extend(std::iter::repeat_n(start.elapsed().as_secs_f64(), read));
    }
    Ok(arrivals)
}

/// How long a thread has run, by Linux's scheduler.
fn cpu_time(thread: &std::path::Path) -> Option<Duration> {
    let figures = std::fs::read_to_string(thread.join("schedstat")).ok()?;
    figures.split(' ').next()?.parse().ok().map(Duration::from_nanos)
}

fn report(baud: u32, pacer: &str, run: &Run) {
    let frame = f64::from(FRAME_BITS) / f64::from(baud);
    let rate_error = 100.0 * (frame / slope(&run.arrivals) - 1.0);
    let offsets: Vec<_> =
        (0..).zip(&run.arrivals).map(|(n, at)| at - f64::from(n) * frame).collect();
    let centre = quantile(&offsets, 0.5);
    let deviations: Vec<_> = offsets.iter().map(|offset| 1e3 * (offset - centre).abs()).collect();
    let [median, p99] = [0.5, 0.99].map(|share| quantile(&deviations, share));
    let length = frame * run.arrivals.len() as f64;
    let cpu = run.cpu_time.map(|time| format!("{:.1}%", 100.0 * time.as_secs_f64() / length));
    let cpu = cpu.as_deref().unwrap_or("-");
    println!("{baud:>5}  {pacer:<10} {rate_error:>+10.5}% {median:>6.3}ms {p99:>6.3}ms {cpu:>7}");
}

/// The step from one value to the next, by least squares.
fn slope(values: &[f64]) -> f64 {
    let middle = (values.len() - 1) as f64 / 2.0;
    let places = || (0..values.len()).map(|index| index as f64 - middle);
    let covariance: f64 = places().zip(values).map(|(place, value)| place * value).sum();
    covariance / places().map(|place| place * place).sum::<f64>()
}

fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}
