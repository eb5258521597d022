//! `judge gen`: print one input.

use process::Cancel;
use spec::{InputRequest, Size};

use super::context::{Context, Outcome};
use super::flags::Judging;
use super::inferring::BoundsFlag;
use super::one_problem::{check_pins, parse_pin, random_seed};
use super::programs::{ChosenPrograms, Infer};
use crate::config::InputFiles;
use crate::model::Report;
use crate::report::console::write_data;

/// Print one random input, made from input.spec or by generator.*
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge gen dice --seed 7\n  judge gen dice --set n=4 | judge exec dice")]
pub struct Args {
    /// The problem [default: the problem in this folder]
    problem: Option<String>,
    /// The random seed. The same seed gives the same input [default: a new seed, shown on stderr]
    #[arg(long, value_name = "SEED")]
    seed: Option<u64>,
    /// How large the input is, from 1 (very small) to 100
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u8).range(1..=100))]
    size: u8,
    /// Make the input as large as its bounds allow
    #[arg(long, conflicts_with = "size")]
    max: bool,
    /// Give a variable of input.spec this value, such as n=4 (can be repeated)
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_pin)]
    set: Vec<(String, i64)>,
    #[command(flatten)]
    inputs: InputFiles,
    #[command(flatten)]
    bounds: BoundsFlag,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let console = context.console.on_stderr();
    let mut selection = context.select(args.problem.as_slice());
    selection.flags.files.inputs = args.inputs.clone();
    let plan = crate::formats::load_one(&selection)?;
    let programs = ChosenPrograms::none();
    let pool = Judging::default().pool(&Cancel::default())?;
    let infer = if args.set.is_empty() { Infer::UnlessGenerator(None) } else { Infer::Always };
    let (target, _builds) = programs.build(&console, &plan, &pool, infer, &args.bounds)?;
    check_pins(target.inputs.spec.as_ref(), &args.set)?;
    let seed = args.seed.unwrap_or_else(random_seed);
    let request = InputRequest {
        seed,
        size: if args.max { Size::Largest } else { Size::Scale(args.size) },
        pins: &args.set,
    };
    write_data(&pool.run_alone(|worker| target.inputs.make_valid(worker, request))?)?;
    if args.seed.is_none() {
        console.note(&format!("--seed {seed} gives this input again"));
    }
    Ok(Report::PASSED)
}
