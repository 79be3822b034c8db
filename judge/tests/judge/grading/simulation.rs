//! Runs seeded random sequences of commands. After each step, the gradebook must equal both an
//! independent model's and a fresh grading of the same inputs.
//!
//! `JUDGE_MODEL_SEEDS=N` runs N sequences.

use super::model::{Model, ModelDownload, ModelProgram, STUDENTS};
use super::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::process::Stdio;
use std::time::Duration;

const DEFAULT_SEED_COUNT: u64 = 2;
const ROUND_COUNT: usize = 2;

#[derive(Clone, Copy, Debug)]
enum Step {
    Import,
    KilledImport,
    Reimport,
    Withdraw,
    ToggleShortest,
    EditCases,
    DecideScore,
    DecideAttempt,
    ShardAndMerge,
}

const STEPS: [Step; 11] = {
    use Step::*;
    [
        Import,
        Import,
        KilledImport,
        Reimport,
        Withdraw,
        ToggleShortest,
        EditCases,
        DecideScore,
        DecideScore,
        DecideAttempt,
        ShardAndMerge,
    ]
};

struct Simulation {
    context: TestContext,
    rng: ChaCha8Rng,
    model: Model,
    log: Vec<String>,
}

impl Simulation {
    fn start(seed: u64) -> Simulation {
        let mut simulation = Simulation {
            context: TestContext::with_suite(),
            rng: ChaCha8Rng::seed_from_u64(seed),
            model: Model {
                unsolvable_points: 5,
                ..Model::default()
            },
            log: vec![format!("seed {seed}")],
        };
        let name = simulation.create_download(1.0);
        simulation.run(format!("grade {name} --out out --cases suite"));
        simulation
    }

    fn run(&mut self, arguments: String) {
        run(&self.context, &arguments);
        self.log.push(arguments);
    }

    /// Writes a Moodle download that has each student with the given probability, and at least one.
    fn create_download(&mut self, probability: f64) -> String {
        let name = format!("{}.zip", self.model.downloads.len());
        let required = self.rng.random_range(0..STUDENTS.len());
        let programs = std::array::from_fn(|student| {
            let program = [
                ModelProgram::Correct,
                ModelProgram::Long,
                ModelProgram::Half,
                ModelProgram::Missing,
            ]
            .choose(&mut self.rng)
            .copied();
            program.filter(|_| student == required || self.rng.random_bool(probability))
        });
        let mut files = vec![(".DS_Store".to_owned(), name.clone().into_bytes())];
        for (student, (file_name, contents)) in (0..STUDENTS.len())
            .filter_map(|student| Some((student, programs[student].map(ModelProgram::to_file)?)))
        {
            files.push((
                format!(
                    "{}_{}_assignsubmission_file/{file_name}",
                    STUDENTS[student],
                    student + 1
                ),
                contents,
            ));
        }
        self.context.write(
            &name,
            create_zip(&Vec::from_iter(
                files.iter().map(|(name, contents)| (&**name, &**contents)),
            )),
        );
        self.log.push(format!("{name}: {programs:?}"));
        self.model.downloads.push(ModelDownload {
            name: name.clone(),
            programs,
            is_withdrawn: false,
        });
        name
    }

    fn apply(&mut self, step: Step) {
        match step {
            Step::Import | Step::KilledImport => {
                let arguments = format!("grade {} --out out", self.create_download(0.5));
                if matches!(step, Step::KilledImport) {
                    self.kill_at_random_time(&arguments);
                }
                self.run(arguments);
            }
            Step::Reimport => self.reimport(),
            Step::Withdraw => self.withdraw(),
            Step::ToggleShortest => {
                self.model.is_shortest ^= true;
                let flag = if self.model.is_shortest {
                    "--shortest"
                } else {
                    "--unset shortest"
                };
                self.run(format!("grade --out out {flag}"));
            }
            Step::EditCases => {
                let points = self.rng.random_range(1..9);
                self.model.unsolvable_points = points;
                self.context.write(
                    "suite/3.yaml",
                    format!("points: {points}\ncases: [{{board: {UNSOLVABLE_BOARD}}}]"),
                );
                self.run("grade --out out".to_owned());
            }
            Step::DecideScore => {
                let (student, score) = (
                    self.rng.random_range(0..STUDENTS.len()),
                    self.rng.random_range(0..6),
                );
                self.decide_score(student, Some(score));
            }
            Step::DecideAttempt => {
                self.model.counts_best_attempt ^= true;
                let value = if self.model.counts_best_attempt {
                    "best"
                } else {
                    ""
                };
                self.run(format!("decide out --all attempt={value}"));
            }
            Step::ShardAndMerge => {
                self.context
                    .shell_command("cp -r out part-1; mv out part-2")
                    .assert()
                    .success();
                (1..=2).for_each(|index| {
                    self.run(format!(
                        "grade --out part-{index} --shard {index}/2 --regrade"
                    ))
                });
                self.run("merge part-1 part-2 --out out".to_owned());
                self.context
                    .shell_command("rm -r part-1 part-2")
                    .assert()
                    .success();
            }
        }
    }

    fn kill_at_random_time(&mut self, arguments: &str) {
        let mut judge = self
            .context
            .judge_std_command(arguments)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(Duration::from_millis(self.rng.random_range(0..60)));
        judge.kill().unwrap();
        judge.wait().unwrap();
    }

    /// Gives up to two earlier downloads again, in a random order.
    fn reimport(&mut self) {
        let indices = Vec::from_iter(0..self.model.downloads.len());
        let given = Vec::from_iter(indices.choose_multiple(&mut self.rng, 2).copied());
        let downloads = &mut self.model.downloads;
        let names =
            Vec::from_iter(given.iter().map(|&index| downloads[index].name.clone())).join(" ");
        given
            .iter()
            .for_each(|&index| downloads[index].is_withdrawn = false);
        if let [first, second] = given[..] {
            downloads.swap(first, second.min(first));
        }
        self.run(format!("grade {names} --out out"));
    }

    /// Withdraws a download other than the first, which keeps every student in the class.
    fn withdraw(&mut self) {
        let index = self.rng.random_range(0..self.model.downloads.len());
        let download = &mut self.model.downloads[index];
        if download.name != "0.zip" {
            download.is_withdrawn = true;
            let arguments = format!("grade --out out --withdraw {}", download.name);
            self.run(arguments);
        }
    }

    fn decide_score(&mut self, student: usize, score: Option<u32>) {
        self.model.decided_scores[student] =
            score.map(|score| (score, self.model.get_latest(student)));
        self.run(format!(
            "decide out {} score={}",
            STUDENTS[student],
            score.map_or(String::new(), |score| score.to_string())
        ));
    }

    #[track_caller]
    fn assert_matches_model(&self, directory: &str) {
        assert_eq!(
            read_scores(&self.context, directory),
            self.model.compute_scores(),
            "{:#?}",
            self.log
        );
    }

    /// Confirms or removes each stale decision. A fresh grading cannot know that one is stale.
    fn resolve_stale_decisions(&mut self) {
        for student in 0..STUDENTS.len() {
            if self.model.is_stale(student) {
                let score = self.model.decided_scores[student].map(|(score, _)| score);
                let score = score.filter(|_| self.rng.random());
                self.decide_score(student, score);
                self.assert_matches_model("out");
            }
        }
    }

    fn assert_matches_fresh_grading(&self) {
        _ = std::fs::remove_dir_all(self.context.path("fresh"));
        self.context
            .write("fresh/decisions.yaml", self.context.read(DECISIONS));
        let names =
            Vec::from_iter(self.model.iter_active().map(|download| &*download.name)).join(" ");
        let flag = if self.model.is_shortest {
            "--shortest"
        } else {
            ""
        };
        run(
            &self.context,
            &format!("grade {names} --out fresh --cases suite {flag}"),
        );
        let read = |directory| {
            read_gradebook(
                &self.context,
                directory,
                "student id score max_score verdict judged_score attempt note",
            )
        };
        assert_eq!(read("out"), read("fresh"), "{:#?}", self.log);
    }

    /// Asserts that each row of the history continues the last, and that they end at the present scores.
    fn assert_history_is_complete(&self) {
        let mut scores = STUDENTS.map(|_| String::new());
        for row in read_history(&self.context) {
            let cells = Vec::from_iter(row.split('|'));
            let score = &mut scores[STUDENTS.iter().position(|name| *name == cells[0]).unwrap()];
            assert_eq!(score, cells[2], "{:#?}", self.log);
            *score = cells[3].to_owned();
        }
        assert_eq!(
            read_gradebook(&self.context, "out", "score"),
            scores,
            "{:#?}",
            self.log
        );
    }
}

#[test]
fn gradebook_matches_the_model_and_a_fresh_grading() {
    let seed_count = std::env::var("JUDGE_MODEL_SEEDS")
        .map_or(DEFAULT_SEED_COUNT, |count| count.parse().unwrap());
    for seed in 0..seed_count {
        let mut simulation = Simulation::start(seed);
        let mut steps = STEPS.repeat(ROUND_COUNT);
        steps.shuffle(&mut simulation.rng);
        for step in steps {
            simulation.apply(step);
            simulation.assert_matches_model("out");
            simulation.resolve_stale_decisions();
            simulation.assert_matches_fresh_grading();
            simulation.assert_history_is_complete();
        }
    }
}
