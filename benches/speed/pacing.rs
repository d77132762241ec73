//! How well `beigebox line` keeps time by the wall clock, beside DOSBox and a bare sleep loop.
//!
//! Each streams over loopback, and the time at which each byte is read is noted. The rate is the
//! slope of those times, and the deviation is the distance from a line of the ideal slope through
//! their median.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use crate::dosbox::DosBox;
use crate::process::{Process, beigebox, cpu_seconds, cpu_share};
use crate::report::{medians, quantile};
use crate::{LOOPBACK, Result};

const RATES: [u32; 5] = [300, 1200, 2400, 9600, 14_400];
/// 8N1.
const FRAME_BITS: u32 = 10;
const SECONDS: u32 = 4;

/// Its percentage of a core, and when each byte was read, in seconds.
type Pacer = fn(u32, usize) -> Result<(f64, Vec<f64>)>;

pub fn measure() -> Result<()> {
    let pacers: [(_, Pacer); 3] =
        [("line", through_line), ("DOSBox", from_dosbox), ("sleep loop", from_sleep_loop)];
    println!("   baud  pacer       rate error   median      p99     CPU");
    for baud in RATES {
        for (name, pacer) in pacers {
            let [error, median, p99, cpu] = medians(|| judge(pacer, baud))?;
            println!(
                "{baud:>7}  {name:<10} {error:>10.4}% {median:>6.3}ms {p99:>6.3}ms {cpu:>6.1}%"
            );
        }
    }
    Ok(())
}

fn judge(pacer: Pacer, baud: u32) -> Result<[f64; 4]> {
    let (cpu, arrivals) = pacer(baud, (SECONDS * baud / FRAME_BITS) as usize)?;
    let frame = f64::from(FRAME_BITS) / f64::from(baud);
    let rate_error = 100.0 * (frame / slope(&arrivals) - 1.0).abs();
    let offsets: Vec<_> = (0..).zip(&arrivals).map(|(n, at)| at - f64::from(n) * frame).collect();
    let centre = quantile(&offsets, 0.5);
    let deviations: Vec<_> = offsets.iter().map(|offset| 1e3 * (offset - centre).abs()).collect();
    Ok([rate_error, quantile(&deviations, 0.5), quantile(&deviations, 0.99), cpu])
}

fn through_line(baud: u32, count: usize) -> Result<(f64, Vec<f64>)> {
    let service = TcpListener::bind(LOOPBACK)?;
    let ends = format!("--listen {LOOPBACK} --connect {}", service.local_addr()?);
    let (mut line, address) =
        Process::listening(&mut beigebox(&format!("line {ends} --baud {baud}")))?;
    let near = TcpStream::connect(address)?;
    // It stays open to the end, so that the call's thread is still there to be counted.
    let (mut far, _) = service.accept()?;
    far.write_all(&vec![b'U'; count])?;
    cpu_share(&mut [&mut line], || time_arrivals(&near, count))
}

fn from_dosbox(baud: u32, count: usize) -> Result<(f64, Vec<f64>)> {
    let (mut dosbox, mut line) = DosBox::sending(baud, count + 1, "")?;
    line.read_exact(&mut [0])?;
    cpu_share(&mut [&mut dosbox.process], || time_arrivals(&line, count))
}

/// The plainest pacer that does not spin or drift: it sleeps until each byte is due.
fn from_sleep_loop(baud: u32, count: usize) -> Result<(f64, Vec<f64>)> {
    let service = TcpListener::bind(LOOPBACK)?;
    let near = TcpStream::connect(service.local_addr()?)?;
    let (mut far, _) = service.accept()?;
    far.set_nodelay(true)?;
    let sender = std::thread::spawn(move || {
        let start = Instant::now();
        for sent in 1..=count as u32 {
            let due = start + Duration::from_secs(FRAME_BITS.into()) * sent / baud;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            far.write_all(b"U").ok()?;
        }
        cpu_seconds("/proc/thread-self".as_ref()).ok()
    });
    let arrivals = time_arrivals(&near, count)?;
    let seconds = sender.join().ok().flatten().ok_or("the sender failed")?;
    Ok((100.0 * seconds / f64::from(SECONDS), arrivals))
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

/// The step from one value to the next, by least squares.
fn slope(values: &[f64]) -> f64 {
    let middle = (values.len() - 1) as f64 / 2.0;
    let places = || (0..values.len()).map(|index| index as f64 - middle);
    let covariance: f64 = places().zip(values).map(|(place, value)| place * value).sum();
    covariance / places().map(|place| place * place).sum::<f64>()
}
