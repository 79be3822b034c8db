//! `grade` and `run` open every supported archive format within the same limits.

use crate::class_support::*;
use crate::support::*;
use std::io::Write;

fn compute_crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// Returns a RAR 4 archive with the uncompressed file `name`. No free tool writes this format.
fn create_rar(name: &str, bytes: &[u8]) -> Vec<u8> {
    let block = |kind: u8, flags: u16, body: &[u8]| {
        let head = [
            &[kind][..],
            &flags.to_le_bytes(),
            &(body.len() as u16 + 7).to_le_bytes(),
            body,
        ]
        .concat();
        [&compute_crc(&head)[..2], &head].concat()
    };
    let (size, name_size) = (
        (bytes.len() as u32).to_le_bytes(),
        (name.len() as u16).to_le_bytes(),
    );
    let file = [
        &size[..],
        &size,
        &[3],
        &compute_crc(bytes),
        &[0, 0, 0x21, 0x58, 20, 0x30],
        &name_size,
        &0o100644u32.to_le_bytes(),
        name.as_bytes(),
    ];
    [
        b"Rar!\x1a\x07\0",
        &block(0x73, 0, &[0; 6])[..],
        &block(0x74, 0x8000, &file.concat()),
        bytes,
        &block(0x7b, 0x4000, &[]),
    ]
    .concat()
}

#[test]
fn every_archive_format_has_the_same_limits() {
    if !require_tools(&["bsdtar", "python3"]) {
        return;
    }
    let context = TestContext::with_suite();
    context.write("hw/run.sh", CORRECT_SCRIPT);
    context.write("class/rar.rar", create_rar("hw\\run.sh", CORRECT_SCRIPT));
    context.write("class/renamed.zip", create_rar("run.sh", CORRECT_SCRIPT));
    context.write(
        "class/x-traversal.rar",
        create_rar("..\\run.sh", CORRECT_SCRIPT),
    );
    let mut oversized_header = tar::Header::new_gnu();
    oversized_header.set_path("zeros").unwrap();
    oversized_header.set_size(1 << 40);
    oversized_header.set_cksum();
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    bomb.write_all(oversized_header.as_bytes()).unwrap();
    context.write("class/x-huge.tgz", bomb.finish().unwrap());
    context.shell_command(
        "for kind in tar tar.gz tar.bz2 tar.xz 7z; do bsdtar -caf class/${kind/./-}.$kind hw; done
         for kind in LZMA BZIP2; do python3 -c \"import zipfile as z; z.ZipFile('class/zip-$kind.zip', 'w', z.ZIP_$kind).write('hw/run.sh')\"; done
         bsdtar -cf class/7z-deflate.7z --format 7zip --options compression=deflate hw
         head -c 60 class/7z.7z > class/x-cut.7z
         ln -s $PWD/hw/run.sh link.sh; bsdtar -caf class/x-link.7z link.sh; bsdtar -caf class/x-symlink.tgz link.sh
         bsdtar -caf class.tar.gz class",
    )
    .assert()
    .success();
    let output = context.run_expect_stdout("grade class.tar.gz --out out --cases suite", 0);
    let graded = read_gradebook(&context, "out", "student score note");
    assert_eq!(graded.len(), 15, "{output}");
    for row in graded {
        let causes = [
            ("x-traversal", "outside its own"),
            ("x-huge", "256 MiB"),
            ("x-cut", "corrupt"),
            ("x-link", "is a link"),
            ("x-symlink", "is a link"),
        ];
        match causes.iter().find(|(name, _)| row.starts_with(name)) {
            Some((_, cause)) => assert_contains(&row, &["||", cause]),
            None => assert!(row.ends_with("|10|"), "{row}"),
        }
    }
    context.run_expect_stdout("run class/7z.7z --cases suite", 0);
    assert_contains(
        context.run_expect_stderr("run class/x-cut.7z --cases suite", 2),
        &["class/x-cut.7z", "corrupt"],
    );
    // Patch the header so that it requests a dictionary of 3 GiB.
    context
        .shell_command(
            "bsdtar -cf large_dictionary.7z --format 7zip --options compression=lzma2 -C hw run.sh",
        )
        .assert()
        .success();
    let mut large_dictionary = std::fs::read(context.path("large_dictionary.7z")).unwrap();
    let coder = large_dictionary
        .windows(3)
        .rposition(|bytes| bytes == b"\x21\x21\x01")
        .unwrap();
    large_dictionary[coder + 3] = 39;
    let header = 32 + usize::from_le_bytes(large_dictionary[12..20].try_into().unwrap());
    for (offset, covered) in [(28, header..large_dictionary.len()), (8, 12..32)] {
        let sum = compute_crc(&large_dictionary[covered]);
        large_dictionary[offset..offset + 4].copy_from_slice(&sum);
    }
    context.write("large_dictionary.7z", large_dictionary);
    assert_contains(
        context.run_expect_stderr("run large_dictionary.7z --cases suite", 2),
        &["large_dictionary.7z was not opened"],
    );

    let context = context.with_env("PATH", "/nowhere");
    assert_contains(
        context.run_expect_stderr("run class/rar.rar --cases suite", 2),
        &["bsdtar is installed"],
    );
}

#[test]
fn moodle_online_text_is_judged() {
    if !require_tools(&["python3"]) {
        return;
    }
    let to_paragraph = |line: &str| {
        format!(
            "<p>{}</p>",
            line.replace('<', "&lt;").replace("  ", "&nbsp; ")
        )
    };
    let page = format!(
        "<!DOCTYPE html><html><body>{}</body></html>",
        create_python_program()
            .lines()
            .map(to_paragraph)
            .collect::<String>()
    );
    let context = TestContext::with_suite();
    context.write(
        "class/Ada_1_assignsubmission_onlinetext/onlinetext.html",
        page,
    );
    context.write(
        "class/Bo_2_assignsubmission_onlinetext/onlinetext.html",
        "<p>Sorry, see the file.</p>",
    );
    context.write(
        "class/Bo_2_assignsubmission_file/run.sh",
        HALF_CORRECT_SCRIPT,
    );
    let output = context.run_expect_stdout("grade class --out out --cases suite", 0);
    assert_eq!(
        read_gradebook(&context, "out", "student score note"),
        ["Ada|10|", "Bo|5|"],
        "{output}"
    );
    context.run_expect_stdout(
        "run class/Ada_1_assignsubmission_onlinetext --cases suite",
        0,
    );
}
