//! Users keep seeds, so `judge gen --seed S` must give what it gave in release 0.1.0.

use crate::support::Workspace;

const NUMBERS: &str = r#"n: int(1, 300) k: int(1, n) int(-9e18, 9e18) int(2, 40, step=2)
let m = int(0, min(n, 50) * 2 - 1)
real(-0.5, k, 3) choice("ADD", -7, true)
ints(n, -1e9, 1e9)
distinct(k, 1, max(n, 500))
sorted(m, 0, 9)
permutation(n / 2 + 1)
"#;

const TEXT: &str = r##"n: int(1, 40) m: int(1, n)
string(n, "a-z") string(m, "a-z") string(2 * m, "()") string(3, "가-힣")
grid(n, m, ".#")
"##;

const GRAPHS: &str = r#"n: int(2, 60) m: int(0, 200) c: int(n - 1, 100)
tree(n) int(1, 1e6)
graph(n, m)
graph(n, c, connected) string(1, "RB")
"#;

const BLOCKS: &str = r#"t: int(1, 20)
repeat t as i {
  n: int(1, 30) int(1, n - 1)
  either { choice("ADD") int(i, 99) } or { ints(n, 0, 1) }
}
"#;

const FUNCTION: &str = "function = \"f\"\n";

const SIZES: [&[&str]; 5] = [&[], &["--size", "3"], &["--size", "60"], &["--size", "100"], &["--max"]];

/// FNV-1a.
fn digest(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn a_seed_gives_the_released_input() {
    // The digests are of the released binary's output. Never update them.
    let table = [
        (NUMBERS, "", 0x12c5_07b8_9c29_0581),
        (TEXT, "", 0x82a3_722a_917f_9782),
        (GRAPHS, "", 0x48eb_5d6b_c297_9bf7),
        (BLOCKS, "", 0x0ac2_0516_05e5_40a7),
        (NUMBERS, FUNCTION, 0xcc0e_9488_feb0_107f),
        (BLOCKS, FUNCTION, 0x80f1_3fa6_aab8_790d),
    ];
    for (spec, settings, released) in table {
        let workspace = Workspace::bare();
        workspace.file("problems/p/input.spec", spec).file("problems/p/problem.toml", settings);
        workspace.file("problems/p/main.rs", "fn main() {}").case("p/1", "1\n", "1\n");
        let mut inputs = String::new();
        for seed in 0..16 {
            let command = ["gen", "p", "--seed", &seed.to_string()];
            inputs += &workspace.judge(&[&command, SIZES[seed % SIZES.len()]].concat()).exits(0).stdout;
        }
        assert_eq!(digest(&inputs), released, "{settings}{spec}");
    }
}
