//! The pages in a real browser: `chromium` or `google-chrome` on the `PATH`, or the one that `KITH_BROWSER` names.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::{env, thread};

use serde_json::{Value, json};

use crate::html::{page, with_text_everywhere};
use crate::knobs::pack;
use crate::support::Sandbox;

/// It runs a script and fetches a picture, if it gets out of an element's text, an attribute or an SVG.
const HOSTILE: &str = "\"'></title></text></svg><script>window.ran=1</script><img src=/fetched onerror=window.ran=1>";

/// Loads each page in a frame, and writes down what it finds there.
const INSPECTOR: &str = r#"<!doctype html><link rel="icon" href="data:,"><pre></pre>FRAMES<script>
onload = () => {
    const inspect = ({ contentWindow: window, contentDocument: page }) => {
        const all = selector => [...page.querySelectorAll(selector)];
        const texts = selector => all(selector).map(element => element.textContent.trim());
        const isDrawn = element => element.getBoundingClientRect().width > 0;
        return {
            ran: window.ran === 1,
            foreign: all("script, img").length,
            names: texts(".node > title").sort(),
            edges: all(".edge").filter(isDrawn).length,
            charts: all(".chart").filter(chart => [...chart.querySelectorAll("polyline")].some(isDrawn)).length,
            change: texts('#changes tr:nth-child(2) td').slice(0, 3),
            row: texts('#measures tr:nth-child(2) td').slice(0, 5),
            headline: texts(".headline")[0],
            dots: all(".chart circle").filter(isDrawn).length,
            bars: all(".effect rect").map(bar => Math.round(bar.getBBox().width)),
            cells: texts("td"),
            styled: window.getComputedStyle(page.body).maxWidth !== "none",
            fits: page.documentElement.scrollWidth <= window.innerWidth,
        };
    };
    const found = JSON.stringify([...document.querySelectorAll("iframe")].map(inspect));
    document.querySelector("pre").textContent = new TextEncoder().encode(found).join();
};
</script>"#;

/// What the browser found on each page, and all else that it asked the server for.
fn visit(pages: &[String]) -> (Vec<Value>, Vec<String>) {
    let frames: String =
        (1..=pages.len()).map(|at| format!("<iframe src=/{at} width=1000 height=800></iframe>")).collect();
    let pages: Arc<[String]> =
        [INSPECTOR.replace("FRAMES", &frames)].into_iter().chain(pages.iter().cloned()).collect();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, fetched) = (listener.local_addr().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let log = fetched.clone();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let (pages, log) = (pages.clone(), log.clone());
            thread::spawn(move || answer(&stream, &pages, &log));
        }
    });
    let dom = dump_dom(&format!("http://{address}/0"));
    let (bytes, _) = dom.split_once("<pre>").unwrap().1.split_once("</pre>").unwrap();
    let bytes: Vec<u8> = bytes.split(',').map(|byte| byte.parse::<u8>().unwrap()).collect();
    (serde_json::from_slice(&bytes).unwrap(), fetched.lock().unwrap().clone())
}

fn answer(mut stream: &TcpStream, pages: &[String], log: &Mutex<Vec<String>>) {
    let request: Vec<_> =
        BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let Some(path) = request.first().and_then(|line| line.split(' ').nth(1)) else { return };
    let body = path[1..].parse().ok().and_then(|at: usize| pages.get(at)).map_or("", |page| page);
    if body.is_empty() {
        log.lock().unwrap().push(path.to_owned());
    }
    let head =
        format!("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: {}\r\nConnection: close", body.len());
    _ = write!(stream, "{head}\r\n\r\n{body}");
}

fn dump_dom(url: &str) -> String {
    let profile = Sandbox::empty();
    let mut browser = Command::new(browser());
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    browser.args(["--disable-background-networking", "--disable-component-update"]);
    // Chromium won't start as root with its sandbox on.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&profile.path("").metadata().unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", profile.path("").display()));
    let output = browser.args(["--dump-dom", url]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn browser() -> PathBuf {
    let names = ["chromium", "chromium-browser", "google-chrome", "chrome"]
        .map(|name| name.to_owned() + env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut candidates = env::split_paths(&folders).flat_map(|folder| names.each_ref().map(|name| folder.join(name)));
    let named = env::var_os("KITH_BROWSER").map(PathBuf::from);
    named.or_else(|| candidates.find(|path| path.is_file())).expect("no Chromium on the PATH; set KITH_BROWSER to one")
}

fn without_policy(page: &str) -> String {
    page.replace("Content-Security-Policy", "nothing")
}

#[test]
#[ignore = "needs a browser"]
fn the_page_shows_its_findings_runs_nothing_and_fetches_nothing() {
    let sandbox = with_text_everywhere(HOSTILE);
    let comparison = page(&sandbox);
    sandbox.kith(&["run", "s.ron", "--mod", "labels", "--html", "p.html"]).exits(1);
    let run = page(&sandbox);
    // Escaping must be enough without the policy.
    let (found, fetched) = visit(&[without_policy(&comparison), without_policy(&run), comparison, run]);
    assert_eq!(fetched, [""; 0]);
    for page in &found {
        let checks = ["ran", "foreign", "styled", "fits"].map(|key| &page[key]);
        assert_eq!(json!(checks), json!([false, 0, true, true]), "{page}");
        assert_eq!(page["charts"], 3, "{page}");
    }
    assert_eq!(found[2]["names"], json!([HOSTILE, HOSTILE, "Ben", "Ben"]));
    assert_eq!(found[2]["change"], json!(["values.step", "1", "2"]));
    assert_eq!(found[2]["row"], json!([format!("{HOSTILE}: first tick"), "10", "5", "-5", "on every seed"]));
    assert_eq!((&found[2]["edges"], &found[3]["edges"]), (&json!(2), &json!(1)));
}

#[test]
#[ignore = "needs a browser"]
fn the_pages_of_sweep_knobs_and_tune_draw_their_figures_and_keep_names_as_text() {
    // A measure's name can't hold an `=`, and a target's can't end in `>`.
    let name = "\"'></title></svg><script>fetch('/fetched')</script><img>end";
    let sections = format!(
        r#"values: {{"gain": 10, "loss": 5}},
        stats: {{"sum": (of: World, terms: {{"a": "gain", {name:?}: "-loss * 1"}})}}"#
    );
    let sandbox = pack(&sections, &format!(r#"{name:?}: "world.sum""#));
    let target = format!("{name}=12");
    let commands = [
        &["sweep", "--vary", "gain=0..20", "--steps", "5"][..],
        &["knobs", "--measure", name],
        &["tune", "--vary", "gain=0..20", "--target", &target],
    ];
    let pages = commands.map(|command| {
        sandbox.kith(&[command, &["--seeds", "2", "--html", "p.html"]].concat()).exits(0);
        without_policy(&page(&sandbox))
    });
    let (found, fetched) = visit(&pages);
    assert_eq!(fetched, [""; 0]);
    for page in &found {
        let checks = ["foreign", "styled", "fits"].map(|key| &page[key]);
        assert_eq!(json!(checks), json!([0, true, true]), "{page}");
    }
    let [sweep, knobs, tune] = &found[..] else { panic!("{found:?}") };
    assert_eq!(json!([sweep["charts"], sweep["dots"], sweep["cells"][1]]), json!([1, 5, "-5"]));
    // The effects are 2, -1 and -1, and the longest bar takes half of the width.
    assert_eq!(knobs["bars"], json!([49, 25, 25]));
    assert!(knobs["headline"].as_str().unwrap().starts_with(&format!("{name} is 5.")), "{knobs}");
    assert_eq!(tune["headline"], "To meet the target, change gain from 10 to 17.");
    assert_eq!(json!([tune["charts"], tune["cells"][0], tune["cells"][3]]), json!([1, name, "12"]));
}

/// It also shows that the tests above would notice.
#[test]
#[ignore = "needs a browser"]
fn the_policy_would_stop_a_name_that_got_through() {
    let broken = page(&with_text_everywhere("MARK")).replace("MARK", HOSTILE);
    let unguarded = without_policy(&broken).replace("/fetched", "/unguarded");
    let (found, mut fetched) = visit(&[broken, unguarded]);
    fetched.dedup();
    assert_eq!(
        (&found[0]["ran"], &found[1]["ran"], fetched),
        (&json!(false), &json!(true), vec!["/unguarded".to_owned()])
    );
}
