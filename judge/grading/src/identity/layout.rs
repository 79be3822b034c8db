//! Splits a manually assembled download: decides which files and directories are submissions, and
//! which directories only group submissions.

use super::attempt::{Attempt, SubmittedFile};
use super::manual_names::{
    LabelParser, NameLabel, get_id_shape, get_stem, is_date_like, is_meeting_time, is_section_name,
    strip_assignment_words,
};
use super::names::{KnownPeople, are_names_compatible, is_long_id, normalize_id};
use super::shared_numbers::create_label_parser;
use crate::ReviewFlag;
use judge_core::files::get_extension;
use judge_runner::archive::{ArchiveEntry, is_archive};
use std::collections::{BTreeMap, HashSet};

/// Extensions of the files that an instructor keeps next to the submissions.
const INSTRUCTOR_EXTENSIONS: [&str; 10] = [
    "csv", "xls", "xlsx", "ods", "html", "md", "txt", "yaml", "yml", "json",
];
/// Extensions of other files that cannot be a program.
const DOCUMENT_EXTENSIONS: [&str; 12] = [
    "pdf", "doc", "docx", "ppt", "pptx", "png", "jpg", "jpeg", "in", "out", "log", "dat",
];
/// Stems that name a part of a project and never a student.
const GENERIC_STEMS: [&str; 9] = [
    "main",
    "solution",
    "src",
    "test",
    "template",
    "starter",
    "sample",
    "example",
    "reference",
];
/// The depth below which directories are not searched for students.
const MAX_DEPTH: usize = 12;

/// A file or directory of the download.
struct LayoutNode<'a> {
    name: &'a str,
    /// The index of `name` among the path components.
    depth: usize,
    /// The node's own entry, if it has one, and all entries below it.
    entries: &'a [ArchiveEntry],
    is_directory: bool,
    label: NameLabel,
}

/// Returns the files and directories at `depth` of the sorted `entries`, which share one parent.
fn list_nodes<'a>(
    entries: &'a [ArchiveEntry],
    depth: usize,
    parser: &LabelParser<'_>,
) -> Vec<LayoutNode<'a>> {
    entries[entries.partition_point(|entry| entry.parts.len() <= depth)..]
        .chunk_by(|a, b| a.parts[depth] == b.parts[depth])
        .map(|entries| LayoutNode::new(entries, depth, parser))
        .collect()
}

fn is_instructor_file_name(name: &str) -> bool {
    INSTRUCTOR_EXTENSIONS.contains(&&*get_extension(name)) || name.eq_ignore_ascii_case("readme")
}

/// Returns whether a file called `name` cannot be a program.
pub fn is_document_name(name: &str) -> bool {
    is_instructor_file_name(name) || DOCUMENT_EXTENSIONS.contains(&&*get_extension(name))
}

impl<'a> LayoutNode<'a> {
    fn new(entries: &'a [ArchiveEntry], depth: usize, parser: &LabelParser<'_>) -> LayoutNode<'a> {
        let name = &entries[0].parts[depth];
        let is_directory = entries
            .iter()
            .any(|entry| entry.parts.len() > depth + 1 || entry.is_directory());
        LayoutNode {
            name,
            depth,
            entries,
            is_directory,
            label: parser.parse(get_stem(name, is_directory)),
        }
    }

    fn list_children(&self, parser: &LabelParser<'_>) -> Vec<LayoutNode<'a>> {
        match self.depth {
            ..MAX_DEPTH => list_nodes(self.entries, self.depth + 1, parser),
            _ => Vec::new(),
        }
    }

    fn is_document(&self) -> bool {
        !self.is_directory && is_document_name(self.name)
    }

    fn has_generic_name(&self) -> bool {
        GENERIC_STEMS.contains(&&*get_stem(self.name, self.is_directory).to_lowercase())
    }

    /// Returns whether the label has a long id, or the name or id of a known person.
    fn identifies_person(&self, known: &KnownPeople) -> bool {
        let NameLabel { id, name, .. } = &self.label;
        (is_long_id(id) && !is_test_fixture(&self.label))
            || known.has_name(name)
            || (name.is_empty() && known.has_id(id))
    }

    fn get_path(&self) -> String {
        self.entries[0].parts[..=self.depth].join("/")
    }
}

/// Returns one label for each person that `nodes` identify, ignoring documents. It descends into
/// directories that identify no person.
fn collect_person_labels(nodes: &[LayoutNode<'_>], parser: &LabelParser<'_>) -> Vec<NameLabel> {
    let mut labels = Vec::new();
    for node in nodes.iter().filter(|node| !node.is_document()) {
        match node.identifies_person(parser.known) {
            true => labels.push(node.label.clone()),
            false => labels.extend(collect_person_labels(&node.list_children(parser), parser)),
        }
    }
    deduplicate_labels(labels, parser.known)
}

/// Keeps one of `labels` for each person. `astar-20240315.py` and `astar-20240316.py` are versions
/// of one program, and `table-181440.c` and `table-362880.c` are parts of one.
fn deduplicate_labels(mut labels: Vec<NameLabel>, known: &KnownPeople) -> Vec<NameLabel> {
    labels.sort_by(|a, b| (&a.id, &a.name).cmp(&(&b.id, &b.name)));
    labels.dedup_by(|a, b| {
        let has_same_name = !a.name.is_empty() && a.name == b.name && !known.has_id(&a.id);
        let lacks_real_id =
            is_date_like(&a.id) || a.id.is_empty() || get_id_shape(&a.id) != get_id_shape(&b.id);
        (a.id == b.id && !a.id.is_empty()) || (has_same_name && lacks_real_id)
    });
    labels
}

/// Returns whether the id in `label` is a board, as in `test_123456780.py`.
fn is_test_fixture(label: &NameLabel) -> bool {
    label.id.len() == 9
        && GENERIC_STEMS.contains(&&*label.name.to_lowercase())
        && ('1'..='8').all(|tile| label.id.contains(tile))
}

/// Returns whether `directory` groups submissions, as a section does, rather than being one.
/// `is_only_child` is true if its siblings are all documents.
fn contains_students(
    directory: &LayoutNode<'_>,
    is_only_child: bool,
    parser: &LabelParser<'_>,
) -> bool {
    let known = parser.known;
    let children = directory.list_children(parser);
    let people = collect_person_labels(&children, parser);
    let mut programs = children.iter().filter(|child| !child.is_document());
    let NameLabel { id, name, .. } = &directory.label;
    // `hw3` and `lab-20240315` name an assignment, but a bare `20240315` can be an id.
    let names_assignment = strip_assignment_words(name).is_empty()
        && (id.is_empty() || is_date_like(id))
        && directory.name != id
        && !known.has_id(id);
    if children.is_empty() {
        false
    } else if directory.identifies_person(known) && !(is_only_child && names_assignment) {
        people.len() > 1 && (is_only_child || people.iter().all(|person| person.id != *id))
    } else if people.len() > 1 || is_section_name(directory.name) || is_meeting_time(directory.name)
    {
        true
    } else if let [person] = &people[..] {
        let has_full_label = !person.name.is_empty() && !is_date_like(&person.id);
        is_only_child || (has_full_label && programs.all(|child| child.identifies_person(known)))
    } else {
        let named = Vec::from_iter(programs.filter(|child| !child.has_generic_name()));
        let is_project = !names_assignment && children.iter().any(LayoutNode::has_generic_name);
        is_only_child
            && !is_project
            && (named.len() > 1 || named.iter().any(|child| child.is_directory))
    }
}

/// Appends to `student_nodes` each node in or below `siblings` that does not group submissions.
/// `section` is the path of the grouping directories above `siblings`.
fn collect_student_nodes<'a>(
    siblings: Vec<LayoutNode<'a>>,
    section: &str,
    parser: &LabelParser<'_>,
    student_nodes: &mut Vec<LayoutNode<'a>>,
) {
    let is_only_child = siblings.iter().filter(|node| !node.is_document()).count() == 1;
    let (groups, students): (Vec<_>, Vec<_>) = siblings
        .into_iter()
        .partition(|node| contains_students(node, is_only_child, parser));
    for group in &groups {
        let is_wrapper = groups.len() == 1 && !is_section_name(group.name);
        let section = match section {
            _ if is_wrapper => section.to_owned(),
            "" => group.name.to_owned(),
            _ => format!("{section}/{}", group.name),
        };
        collect_student_nodes(group.list_children(parser), &section, parser, student_nodes);
    }
    for mut node in students {
        if !section.is_empty() {
            node.label.section = section.to_owned();
        }
        student_nodes.push(node);
    }
}

/// Returns the ids in `paths`, the files of one submission, if they belong to several students.
pub fn find_multiple_student_ids(paths: &[String]) -> Option<Vec<String>> {
    let known = KnownPeople::default();
    let parser = LabelParser::new(&known);
    let programs = paths.iter().filter(|path| !is_document_name(path));
    let names: HashSet<&str> = programs.flat_map(|path| path.split('/')).collect();
    let labels = names
        .into_iter()
        .map(|name| parser.parse(get_stem(name, false)))
        .filter(|label| is_long_id(&label.id) && !is_test_fixture(label));
    let labels = deduplicate_labels(labels.collect(), &known);
    let mut ids = Vec::from_iter(labels.into_iter().map(|label| label.id));
    ids.sort_by(|a, b| get_id_shape(a).cmp(&get_id_shape(b)));
    let mut similar_ids = ids.chunk_by(|a, b| get_id_shape(a) == get_id_shape(b));
    similar_ids
        .find(|ids| ids.len() > 1)
        .map(<[String]>::to_vec)
}

/// Returns one attempt for each student in the sorted `entries`.
pub fn split_manual_download(entries: &[ArchiveEntry], known: &KnownPeople) -> Vec<Attempt> {
    let parser = create_label_parser(entries, known);
    let mut nodes = Vec::new();
    collect_student_nodes(list_nodes(entries, 0, &parser), "", &parser, &mut nodes);
    let id_count = nodes
        .iter()
        .filter(|node| is_long_id(&node.label.id))
        .count();
    let named_nodes = nodes
        .iter()
        .filter(|node| !node.has_generic_name() && !node.is_document());
    let has_named_submissions = id_count > 0 || named_nodes.count() > 1;
    nodes.retain(|node| {
        let is_instructor_file = (!node.is_directory && is_instructor_file_name(node.name))
            || node.name.starts_with('.')
            || (has_named_submissions && node.has_generic_name());
        !is_instructor_file || !node.label.id.is_empty() || node.identifies_person(known)
    });
    let expects_id = id_count * 3 >= nodes.len() * 2;
    let mut attempts =
        Vec::from_iter(group_by_owner(nodes).map(|nodes| build_attempt(nodes, expects_id, known)));
    if let [attempt] = &mut attempts[..] {
        let paths = Vec::from_iter(
            attempt
                .entries()
                .filter(|entry| !entry.is_directory())
                .map(ArchiveEntry::path),
        );
        let can_have_several_programs = paths.iter().filter(|path| !is_document_name(path)).count()
            > 1
            || paths.iter().any(is_archive);
        if can_have_several_programs && !known.has_id(&attempt.id) && !known.has_name(&attempt.name)
        {
            attempt.review_flags.push(ReviewFlag::SingleSubmission);
        }
    }
    attempts
}

/// Groups `nodes` that have the same long id, or else the same short id, name and section.
fn group_by_owner(nodes: Vec<LayoutNode<'_>>) -> impl Iterator<Item = Vec<LayoutNode<'_>>> {
    let names: HashSet<_> = nodes
        .iter()
        .map(|node| (node.label.section.clone(), node.label.name.clone()))
        .collect();
    let mut nodes_by_owner: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for mut node in nodes {
        let NameLabel {
            id, name, section, ..
        } = &mut node.label;
        // `al_report` belongs to `al`, if there is an `al`.
        let base_name = strip_assignment_words(name).to_owned();
        if id.is_empty() && names.contains(&(section.clone(), base_name.clone())) {
            *name = base_name;
        }
        let owner = match is_long_id(id) {
            true => [normalize_id(id), String::new(), String::new()],
            false => [id.clone(), name.clone(), section.clone()],
        };
        nodes_by_owner.entry(owner).or_default().push(node);
    }
    nodes_by_owner.into_values()
}

/// Builds the attempt of one owner's `nodes`. `expects_id` is true if most submissions have an id.
fn build_attempt(mut nodes: Vec<LayoutNode<'_>>, expects_id: bool, known: &KnownPeople) -> Attempt {
    // The shortest name of a program is the one least likely to include a remark.
    nodes.sort_by_key(|node| {
        (
            node.is_document(),
            node.label.name.is_empty(),
            node.label.name.len(),
        )
    });
    let NameLabel {
        id,
        name,
        section,
        other_ids,
    } = nodes[0].label.clone();
    let programs = Vec::from_iter(nodes.iter().filter(|node| !node.is_document()));
    let mut review_flags = Vec::new();
    if programs
        .iter()
        .any(|node| !are_names_compatible(&node.label.name, &name) || node.label.section != section)
    {
        let files = programs.iter().map(|node| node.get_path()).collect();
        review_flags.push(ReviewFlag::SharedId { files });
    }
    if !other_ids.is_empty() {
        review_flags.push(ReviewFlag::OtherIds { ids: other_ids });
    } else if id.is_empty() && expects_id && !known.has_name(&name) {
        review_flags.push(ReviewFlag::NoId);
    }

    let mut files = Vec::new();
    for node in &nodes {
        // Several directories keep their names, so that they remain separate candidates.
        let root_depth = node.depth + usize::from(node.is_directory && programs.len() == 1);
        let entries = node
            .entries
            .iter()
            .filter(|entry| entry.parts.len() > root_depth);
        files.extend(
            entries.map(|entry| SubmittedFile::new(entry, entry.parts[root_depth..].to_vec())),
        );
    }
    let names = [name.as_str(), id.as_str(), nodes[0].name];
    let name = names
        .into_iter()
        .find(|text| !text.is_empty())
        .unwrap_or_default()
        .to_owned();
    Attempt {
        name,
        id,
        section,
        files,
        review_flags,
        ..Attempt::default()
    }
}
