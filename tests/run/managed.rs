//! C#, TypeScript and Ruby: crashes and limits, and the languages that users defined in their place.

use super::echo::needs;
use crate::support::Workspace;

/// The program reads a word and prints `한`. Before that, given `crash` it fails at `place`, given `deep` it goes
/// 100,000 calls deep, given `garbage` it drops 400 MB, and given `full` it keeps them.
fn check(extension: &str, source: &str, module: &str, place: &str) {
    let workspace = Workspace::new();
    workspace.file("judge.toml", "time_limit = 20\nmemory_limit = 200");
    workspace.file(&format!("problems/it's 합/main.{extension}"), source);
    workspace.file(&format!("problems/it's 합/word.{extension}"), module);
    for name in ["crash", "deep", "full", "garbage"] {
        workspace.case(&format!("it's 합/{name}"), name, "한");
    }
    let outcome = workspace.report(&[]);
    assert_eq!(outcome.cases(), ["crash RE", "deep AC", "full MLE", "garbage AC"], "{}", outcome.text());
    workspace.judge(&["--case", "crash"]).says(place);

    workspace.file(&format!("problems/it's 합/main.{extension}"), "\n)(");
    workspace.report(&[]).exits(1).gives(&format!("main.{extension}"), "CE");
}

#[test]
fn csharp() {
    needs!("dotnet");
    let source = r#"var word = Console.ReadLine();
        if (word == "crash") Console.Write(1 / (word.Length - 5));
        if (word == "deep") Depth(100000);
        var kept = new List<byte[]>();
        for (int i = 0; i < 400 && word is "full" or "garbage"; i++) {
            var block = new byte[1000000];
            Array.Fill(block, (byte) 1);
            if (word == "full") kept.Add(block);
        }
        Console.WriteLine(Word.Text);
        static int Depth(int n) => n == 0 ? 0 : Depth(n - 1) + 1;"#;
    check("cs", source, "static class Word { public const string Text = \"한\"; }", "main.cs:2");
}

#[test]
fn typescript() {
    needs!("tsc", "node");
    let source = r#"import { Word } from "./word"; interface Unused {}
        const word: string = require("fs").readFileSync(0, "utf8").trim();
        const depth = (n: number): number => (n ? depth(n - 1) + 1 : 0);
        if (word == "crash") throw new Error("no");
        if (word == "deep") depth(100000);
        const kept: number[][] = [];
        for (let i = 0; i < 400 && ["full", "garbage"].includes(word); i++) {
            kept[word == "full" ? i : 0] = new Array(125000).fill(0.5);
        }
        if (require.main === module) console.log(Word.Text);"#;
    check("ts", source, "export enum Word { Text = \"한\" }", "main.ts:4");
}

#[test]
fn ruby() {
    needs!("ruby");
    let source = r#"require_relative "word"
        def depth(n) n.zero? ? 0 : depth(n - 1) + 1 end
        word = gets.chomp
        puts 1 / 0 if word == "crash"
        depth(100_000) if word == "deep"
        kept = []
        400.times { |i| kept[word == "full" ? i : 0] = "x" * 1_000_000 } if %w[full garbage].include?(word)
        puts WORD"#;
    check("rb", source, "WORD = '한'", "main.rb:4");
}

#[test]
fn a_ruby_checker_that_crashes_rejects_nothing() {
    needs!("ruby");
    let workspace = Workspace::new();
    workspace
        .file("problems/p/main.rb", "puts 1")
        .file("problems/p/checker.rb", "1 / 0")
        .case("p/1", "", "1");
    workspace.report(&[]).exits(2).says("stopped with an error");
}

#[test]
fn a_users_own_language_keeps_its_id_and_its_extensions() {
    needs!("cat");
    let languages = "[languages.mono]\nextensions = ['cs']\nrun = ['cat', '{source}']
        [languages.TypeScript]\nextensions = ['ts']\nrun = ['cat', '{source}']";
    let workspace = Workspace::new();
    workspace.file("judge.toml", languages).case("p/1", "", "not code");
    workspace.file("problems/p.cs", "not code").file("problems/p.ts", "not code");
    workspace.report(&[]).exits(0).gives("p.cs", "AC").gives("p.ts", "AC");
}
