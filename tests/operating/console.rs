//! The console's commands and replies.

use crate::support::{Folder, start, vm};
use flagstone::console::{Console, MAX_LINE};
use flagstone::operating::Cause;
use flagstone::{Flag, Registry};
use serde_json::{Value, json};

#[test]
fn each_command_does_what_help_says() {
    vm!();
    let folder = Folder::new();
    let console = Console::new(folder.start::<Vm>("#\n", ""));
    let (sender, heard) = std::sync::mpsc::channel();
    let _listener = Vm::listen(move |it| sender.send((it.cause(), it.sender())).unwrap());
    let session = [
        ("try limit 5", "limit = 5\napplied: burst: 200 -> 10\nok\n"),
        ("get limit", "limit = 100\nok\n"),
        ("set log  two words \r", "log = two words\nok\n"),
        ("why log", "--log='two words' (live write, console)\nok\n"),
        ("reset log", "log = -\nok\n"),
        ("persist tracing 3", "tracing = 3\nok\n"),
        ("persist port 81", "port = 80\nwaits for a restart: port: 80 -> 81\nok\n"),
        (
            "list p*t",
            "port = 80  (default; 81 waits for a restart)\nprint-flag-fingerprint = false  (default)\nok\n",
        ),
        ("unpersist port", "port = 80\nok\n"),
        ("list TRAC", "tracing = 3  (live; file)\nok\n"),
        ("reload", "ok\n"),
        ("set limit", "error: type `set NAME VALUE`\n"),
        ("set limit 0", "error: --limit=0 (console) is out of range: expected 1 to 1000\n"),
    ];
    for (request, reply) in session {
        assert_eq!(console.execute(request), reply, "{request}");
    }
    let causes = [Cause::Write, Cause::Write, Cause::Persist];
    assert!(heard.try_iter().eq(causes.map(|cause| (cause, Some("console")))));
}

#[test]
fn scripts_get_json() {
    vm!();
    let console = Console::new(start::<Vm>(""));
    let ask = |request: &str| -> Value {
        let reply = console.execute(&format!("json {request}"));
        assert_eq!(reply.lines().count(), 2);
        reply.lines().next().unwrap().parse().unwrap()
    };
    assert_eq!(
        ask("set tracing 5")["applied"],
        json!([{ "name": "tracing", "before": 0, "after": 5 }])
    );
    assert_eq!(ask("list peers")[0]["value"], json!(["a", "b"]));
    assert_eq!(ask("set limit 0")["error"]["expected"], "1 to 1000");
    assert_eq!(ask("get limti")["error"]["suggestions"], json!(["limit"]));
    ask(r#"set log "a\nb\u009b\u202e""#);
    assert_eq!(ask("get log")["value"], "a\nb\u{9b}\u{202e}");
}

#[test]
fn no_reply_has_a_false_end_a_control_character_or_a_secret() {
    vm!();
    let folder = Folder::new();
    let console = Console::new(folder.start::<Vm>("key = hunter2\n", "--password=hunter2"));
    let verbs =
        ["list", "get", "why", "set", "try", "unset", "reset", "persist", "reload", "", "help"];
    let names = [
        "log",
        "peers",
        "password",
        "key",
        "limit",
        "pasword",
        "ok",
        "\x1b[2J",
        "password=hunter2",
        "",
    ];
    let values = [
        "ok",
        "error: x",
        r#""\nok\n""#,
        r#""\rerror: \u001b[0m""#,
        "\u{9b}\u{2028}",
        "\"",
        "",
        "7",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let [form, verb, name] =
            [&["", "json"][..], &verbs, &names].map(|it| it[rng.usize(..it.len())]);
        let is_secret = name.starts_with("pas") || name == "key";
        let value =
            if is_secret && rng.bool() { "hunter2" } else { values[rng.usize(..values.len())] };
        let reply = console.execute(&format!("{form} {verb} {name} {value}"));
        let is_end = |line: &str| line == "ok" || line.starts_with("error:");
        assert_eq!(reply.lines().position(is_end), Some(reply.lines().count() - 1), "{reply}");
        assert!(
            !reply.contains(|it: char| it != '\n' && (it.is_control() || it == '\u{2028}')),
            "{reply}"
        );
        assert!(!reply.contains("hunter2"), "{reply}");
    }
}

#[test]
fn a_line_that_is_too_long_or_cut_short_sets_nothing() {
    vm!();
    let console = Console::new(start::<Vm>(""));
    let input = format!("set log {} set limit 1\nget limit\nset limit 5", " ".repeat(MAX_LINE - 7));
    let mut output = Vec::new();
    console.serve(input.as_bytes(), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    let starts: Vec<_> = output.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!((starts, Limit::get()), (vec!["error", "limit = 100", "ok", "error"], 100));
}

#[test]
fn no_reply_tells_a_right_guess_at_a_secret_from_a_wrong_one() {
    vm!();
    let folder = Folder::new();
    let console = Console::new(folder.start::<Vm>("key = right\npassword = right\n", ""));
    let session = |guess: &str| {
        let requests = [
            "try password ?",
            "json try password ?",
            "set password ?",
            "why password",
            "reset password",
            "set key ?",
            "persist key ?",
            "why key",
            "json get key",
            "unpersist key",
        ];
        requests.map(|request| console.execute(&request.replace('?', guess)))
    };
    assert_eq!(session("right"), session("wrong"));
}
