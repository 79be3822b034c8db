//! Commits the inputs of a command, and derives the grades from them.

use super::students::ResolvedClass;
use super::{GradedClass, Pipeline, Progress};
use crate::config::{Config, ConfigSource};
use crate::decisions;
use crate::digest::Digest;
use crate::final_score::ManualPart;
use crate::finalize::{CaseFileSummary, GradeContext, find_proven_files};
use crate::gradebook::{Gradebook, GradebookHeader};
use crate::history::{ScoreFactors, ScoreHistory};
use crate::judged::JudgedStudent;
use crate::judging::{ClassJudge, ReusePolicy, map_parallel};
use crate::lms::Rosters;
use crate::notice::Notice;
use crate::selection::DecidedStudent;
use crate::shard::Shard;
use crate::sheets::store_sheets;
use crate::sources::SourceWriter;
use crate::store::PathBase;
use crate::unpack::ClassUnpacker;
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::text::escape_control_characters;
use judge_runner::session::Session;

const SCHEMA_FILE: &str = "decisions.schema.json";

#[derive(Debug, thiserror::Error)]
#[error(
    "this directory was graded with {0}, and the version that wrote it did not store the values. \
     Give them to `judge grade` once more, or name each with --unset to grade without it"
)]
struct MissingFlags(String);

impl Pipeline {
    /// Validates and commits the inputs, and derives the grades from them.
    pub fn run(mut self, reuse: ReusePolicy, progress: &dyn Progress) -> Result<GradedClass> {
        let config = self.load_config(reuse)?;
        let session = Session::new(&config.options, &config.suite)?;
        store_sheets(
            &self.directory,
            &mut self.inputs,
            self.given.list_sheet_paths(),
        )?;
        let manual_parts = list_manual_parts(&config);
        let class = self.resolve_class(&manual_parts, &config, reuse)?;
        let history = ScoreHistory::read(&self.directory)?;

        self.directory.mark_started()?;
        self.decisions.save()?;
        self.inputs.save(&self.directory)?;
        self.directory
            .write(SCHEMA_FILE, decisions::generate_schema().as_bytes())?;

        let header = GradebookHeader {
            directory: self.directory.root().to_owned(),
            suite: config.suite.label.clone(),
            suite_digest: config.suite_digest.clone(),
            groups: config
                .suite
                .groups
                .iter()
                .map(|group| group.config.clone())
                .collect(),
            manual_parts,
            sandbox: session.scheduler.sandbox.into(),
            shard: self.inputs.options.shard,
            class_digest: class.compute_digest()?,
            imports: self.inputs.imports.clone(),
            unassigned_files: class.unassigned_files.clone(),
            class_decision: self.decisions.file.class.clone(),
        };
        let gradebook = self
            .grade(header, &class, &config, &session, reuse, progress)
            .map_err(|error| format!("{error}. `judge grade --out DIR` continues from here"))
            .or_host_error("finish", self.directory.root())?;
        self.publish(gradebook, history, class.rosters, &config)
    }

    fn load_config(&mut self, reuse: ReusePolicy) -> Result<Config> {
        if !self.inputs.missing_flags.is_empty() {
            let flags = Vec::from_iter(self.inputs.missing_flags.iter().cloned()).join(", ");
            return Err(JudgeError::user(MissingFlags(escape_control_characters(
                &flags,
            ))));
        }
        let source = if reuse == ReusePolicy::SameInputs {
            ConfigSource::Stored
        } else {
            ConfigSource::Current
        };
        let mut config =
            Config::load(&self.directory, &mut self.inputs, source, &mut self.notices)?;
        config.options.jobs = self.given.judge.jobs;
        config.options.no_sandbox = self.given.judge.no_sandbox;
        let base = PathBase::new(self.directory.root());
        let mut private_paths = Vec::from_iter(
            self.inputs
                .imports
                .iter_active()
                .map(|import| base.to_local(&import.path)),
        );
        private_paths.retain(|path| path.exists());
        private_paths.push(self.directory.root().to_owned());
        config.options.ensure_unreadable(&private_paths)?;
        Ok(config)
    }

    /// Judges and finalizes the students of this shard, and saves their records and sources.
    fn grade(
        &mut self,
        header: GradebookHeader,
        class: &ResolvedClass,
        config: &Config,
        session: &Session<'_>,
        reuse: ReusePolicy,
        progress: &dyn Progress,
    ) -> Result<Gradebook> {
        let students =
            select_graded_students(&class.students, header.shard.unwrap_or(Shard::WHOLE));
        let targets = students.iter().map(|student| {
            student.select_targets(&header.class_decision, &self.inputs.replacements)
        });
        let directory = &self.directory;
        let unpacker = ClassUnpacker::new(directory, session, &class.students);
        let judge = ClassJudge {
            directory,
            shards: &self.shards,
            config,
            session,
            unpacker: &unpacker,
            reuse,
        };
        progress.start(students.len());
        let judged =
            judge.judge_class(&students, &Vec::from_iter(targets), &|| progress.advance())?;
        let unchanged_count = judged.iter().filter(|student| is_reused(student)).count();
        self.notices
            .extend((unchanged_count > 0).then_some(Notice::Unchanged(unchanged_count)));

        let worksheet = self
            .inputs
            .options
            .moodle_worksheet
            .as_ref()
            .and_then(|path| self.inputs.sheets.get(path));
        let context = GradeContext {
            header: &header,
            class_decision: &header.class_decision,
            covered_imports: worksheet
                .map(|sheet| sheet.covered_imports.clone())
                .unwrap_or_default(),
            proven_files: find_proven_files(&judged),
            case_files: summarize_case_files(config),
        };
        let grades = students
            .into_iter()
            .zip(judged)
            .map(|(student, judged)| context.finalize(student, judged));
        let grades = Vec::from_iter(grades);

        let sources = SourceWriter {
            directory,
            unpacker: &unpacker,
            includes_all_files: !header.manual_parts.is_empty(),
        };
        map_parallel(session.scheduler.jobs, grades.len(), |index| {
            let (grade, mut record) = (&grades[index], grades[index].judged.to_record());
            record.sources_digest = sources.restore(
                &grade.student().slug,
                grade.get_counted_target(),
                record.sources_digest,
            )?;
            record.save(directory, grade.student())
        })?;
        Ok(Gradebook {
            header,
            students: grades,
        })
    }

    /// Records the score changes in `gradebook`.
    fn publish(
        self,
        gradebook: Gradebook,
        mut history: ScoreHistory,
        rosters: Rosters,
        config: &Config,
    ) -> Result<GradedClass> {
        let time = chrono::Local::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, false);
        history.update(&gradebook, self.collect_settings(config)?, &time);
        history.save(&self.directory)?;
        Ok(GradedClass {
            directory: self.directory,
            gradebook,
            history,
            ledger: self.ledger,
            rosters,
            options: self.inputs.options,
            job_count: config.options.get_job_count(),
            sandbox: config.options.create_sandbox()?,
            notices: self.notices,
        })
    }

    /// Returns the class-wide values that a score change can be attributed to.
    fn collect_settings(&self, config: &Config) -> Result<ScoreFactors> {
        let mut flags = self.inputs.options.to_flags()?;
        flags.retain(|flag, _| {
            !["--lang", "--marks", "--assignment", "--assignment-points"].contains(&&**flag)
        });
        let mut settings = ScoreFactors::from_iter(
            flags
                .into_iter()
                .map(|(flag, value)| (flag, value.to_string())),
        );
        let problem_digest = Digest::from_json(&config.suite.label.problem)?;
        let digests = [
            ("problem", &problem_digest),
            ("suite", &config.suite_digest),
            ("build settings", &config.environment_digest),
        ];
        settings.extend(digests.map(|(name, digest)| (name.to_owned(), digest.to_string())));
        Ok(settings)
    }
}

fn list_manual_parts(config: &Config) -> Vec<ManualPart> {
    let parts = config
        .suite
        .label
        .problem
        .parts
        .iter()
        .filter(|part| part.is_manual());
    parts
        .map(|part| ManualPart {
            name: part.name.clone(),
            points: part.points,
        })
        .collect()
}

/// Returns the students of `shard` who are not excluded.
fn select_graded_students(students: &[DecidedStudent], shard: Shard) -> Vec<DecidedStudent> {
    let students = students.iter().enumerate();
    let graded = students.filter(|(index, student)| {
        shard.includes(*index) && student.decision.exclude != Some(true)
    });
    graded.map(|(_, student)| student.clone()).collect()
}

fn is_reused(student: &JudgedStudent) -> bool {
    !student.has_run()
        && student
            .targets
            .iter()
            .any(|target| target.judged.outcome.result.is_some())
}

fn summarize_case_files(config: &Config) -> Vec<CaseFileSummary> {
    let summaries = config.suite.groups.iter().filter_map(|group| {
        Some(CaseFileSummary {
            path: config.get_original_path(&group.document.as_ref()?.path),
            rules: group.config.rules,
            has_solvable: group.instances().any(|instance| instance.is_solvable()),
            has_unsolvable: group.instances().any(|instance| !instance.is_solvable()),
        })
    });
    summaries.collect()
}
